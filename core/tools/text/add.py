"""Puts new text where it can be read, in a color that stands out there."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import torch
import torch.nn.functional as F
from torch import Tensor

from ...errors import Declined
from ...imaging import color, spatial
from ...imaging.color import pixel
from ...imaging.coordinates import Box, Size
from ...imaging.palette import RGB, parse_color
from ...picture import Picture
from ...picture.version import Version
from ...values.text_style import TextStyle
from ..frame.extend import padded
from .area import SURVEY_PIXELS, TextArea
from .patch import BLACK, OUTLINE, SHADOW, WHITE, Paint, Patch, TextEdit, contrast, opposite
from .typeset import LEADING, Font

USUAL_SIZE = 0.08  # the font size, as a share of the picture's mean side
MODEST, TRANSLUCENT = 0.87, 0.62  # of that, if no size was asked for
SIZE_STEP, SIZES_TRIED = 0.87, 5  # of the sizes that fit, each this much smaller
ONE_LINE_SIZE = 0.03  # likewise: text along an edge shrinks to this before it wraps
SMALLEST = 9  # font size in pixels
MARGIN = 0.04  # of the short side
LEGIBLE, CLEAR = 3.0, 4.5  # WCAG's contrast ratios for large and for body text
FAINT, PALE = 1.8, 7.0  # under this ratio a shadow is not enough; over this, black letters are
PADDING, SOLID = 0.45, 0.88  # ems from the letters to the rim of their strip; its opacity
FADE, DEEPEST = 2.6, 0.5  # ems over which a shade fades out; its most opacity
UNEVEN = 22.0  # a deviation of L* under the letters that costs as much as covering fine detail


@dataclass(frozen=True)
class _Layout:
    cost: float
    x: float  # its middle, in widths and heights
    y: float
    size: float
    lines: tuple[str, ...]


def add_text(version: Version, text: str, font: Font, style: TextStyle, area: TextArea) -> TextEdit:
    frame = version.size
    layout = min(_layouts(version, text, font, style, area), key=lambda s: s.cost, default=None)
    if layout is None:
        where = f"the {frame} picture" if area.within is None else "the place that was asked for"
        raise Declined(f"The text does not fit legibly in {where}. Shorten it or make it smaller.")

    align = area.anchor[0] if area.anchor else 0.5
    letters = font.draw(layout.lines, layout.size, align).mask
    extent = spatial.size_of(letters)
    box = Box.around(layout.x * frame.width, layout.y * frame.height, extent, frame)
    patches, under = [], version.preview().crop(box)
    if strip := parse_color(style.strip or ""):
        band, box = _strip(box, round(PADDING * layout.size), area)
        under = Picture(pixel(strip))
        patches.append(Patch(band, under, torch.full((1, 1, 1), SOLID)))
    paint, depth = _paint(under, style, may_shade=bool(area.inner) and under.alpha is None)
    if depth:
        band, cover = _shade(box, layout.size, area)
        patches.append(Patch(band, Picture(pixel(paint.edge)), depth * cover))
    outer = box.grown(math.ceil(paint.reach * layout.size) + 2)
    letters = padded(spatial.resize(letters, box.size), box.inside(outer))
    summary = f"text in {font.faces[0].family}, {layout.size:.0f} px"
    return TextEdit((*patches, *paint.patches(letters, outer, layout.size)), summary)


def _strip(text: Box, pad: int, area: TextArea) -> tuple[Box, Box]:
    """The strip, which runs along the edge, and the letters in it."""
    inner, down = area.inner or Box.whole(text.frame), area.anchor[1] if area.anchor else 0.5
    height = text.size.height + 2 * pad
    y = {0.0: inner.top + height / 2, 1.0: inner.bottom - height / 2}.get(down, text.center[1])
    strip = Box.around(inner.center[0], y, Size(inner.size.width, height), text.frame)
    return strip, Box.around(text.center[0], y, text.size, text.frame)


def _shade(text: Box, size: float, area: TextArea) -> tuple[Box, Tensor]:
    """A graded filter: full from the letters to the edge that they stand at, and fading inward."""
    inner, (across, down) = area.inner or Box.whole(text.frame), area.anchor or (0.5, 0.5)
    x = torch.linspace(inner.left, inner.right, 256) - text.center[0]
    y = torch.linspace(inner.top, inner.bottom, 256) - text.center[1]
    beside = (x * (1 - 2 * across) - text.size.width / 2) / 2
    beyond = (y.abs() if down == 0.5 else y * (1 - 2 * down)) - text.size.height / 2
    wide, tall = ((gap / (FADE * size)).clamp(0, 1) for gap in (beside, beyond))
    return inner, ((1 - wide**2) * (1 - tall[:, None] ** 2))[None] ** 3


def _layouts(
    version: Version, text: str, font: Font, style: TextStyle, area: TextArea
) -> Iterator[_Layout]:
    """The best place for each size and way of wrapping that fits."""
    frame = version.size
    grid = frame.within(SURVEY_PIXELS)
    cell = frame.width / grid.width, frame.height / grid.height
    margin = MARGIN * min(frame)
    room = torch.zeros(1, grid.height, grid.width)
    x, y = (round(margin / side) for side in cell)
    inner = (area.inner or Box.whole(frame)).to(grid)
    room[:, inner.top + y : inner.bottom - y, inner.left + x : inner.right - x] = 1
    if area.within is not None:
        room *= spatial.resize(area.within, grid) > 0.4
    if (bounds := spatial.bounds(room)) is None:
        return
    ground = _ground(version, grid, style, area)

    scale = style.scale if style.scale != 1 else MODEST if style.opacity == 1 else TRANSLUCENT
    usual = style.pixels or max(USUAL_SIZE * math.sqrt(frame.pixels) * scale, SMALLEST)
    usual /= 1 if style.pixels else max(1, len(text) / 24) ** 0.25
    slack = 0.0 if area.within is None else 0.5  # ems, between the letters and the rim
    is_along_edge = area.within is None and area.anchor in ((0.5, 0), (0.5, 1))
    may_shrink = is_along_edge and not style.pixels and style.scale <= 1
    wraps_below = max(ONE_LINE_SIZE * math.sqrt(frame.pixels), SMALLEST / SIZE_STEP)
    fitted, paragraphs = 0, text.count("\n") + 1
    for step in range(1 if style.pixels else 40):
        size = usual * SIZE_STEP**step
        if size < (1 if style.pixels else SMALLEST) or fitted == SIZES_TRIED:
            return
        wrappings = {}
        for share in (1, 0.6, 0.4):
            lines = tuple(font.wrap(text, share * bounds.size.width * cell[0] / size))
            wrappings[lines] = max(map(font.width, lines)), LEADING * len(lines) - 0.2
        fits = False
        for lines, (width, height) in wrappings.items():
            extent = Size(
                math.ceil((width + slack) * size / cell[0]),
                math.ceil((height + slack) * size / cell[1]),
            )
            if found := _best_place(ground, room, bounds, extent, area):
                cost, x_share, y_share = found
                cost += 0.07 * step * (2 if style.scale != 1 else 1)
                is_early_wrap = may_shrink and size > wraps_below and len(lines) > paragraphs
                cost += 0.08 * len(lines) ** 1.5 + is_early_wrap
                yield _Layout(cost, x_share, y_share, size, lines)
                fits |= not is_early_wrap
        fitted += fits


def _ground(version: Version, grid: Size, style: TextStyle, area: TextArea) -> Tensor:
    """For each cell: the cost of covering its detail and its things, its L*, and that squared."""
    rgb = spatial.resize(version.preview().flat, version.size.within(4 * SURVEY_PIXELS)).cpu()
    lab = color.to_lab(rgb)
    detail = color.delta_e(lab, spatial.gaussian(lab, 3))
    cover_cost = spatial.resize((detail / 8).clamp(max=1.5), grid)
    faint = 1 - contrast(spatial.resize(rgb, grid), pixel(style.rgb or WHITE)) / CLEAR
    cover_cost = cover_cost + (0.6 if style.rgb else 0.1) * faint.clamp(min=0)
    if area.avoid is not None:
        cover_cost = cover_cost + 2.5 * spatial.dilate(spatial.resize(area.avoid, grid), 2)
    if area.near is not None:
        cover_cost = cover_cost + 3 * spatial.resize(area.near, grid)
    lightness = spatial.resize(lab[:1], grid).double()
    return torch.cat([cover_cost, lightness, lightness**2])


def _best_place(
    ground: Tensor, room: Tensor, bounds: Box, extent: Size, area: TextArea
) -> tuple[float, float, float] | None:
    """The cost and the middle of the best window of `extent` that lies in the room."""
    if extent.width > bounds.size.width or extent.height > bounds.size.height:
        return None
    values = torch.cat([ground, room])[:, bounds.rows, bounds.columns]
    cost, mean, square, inside = _window_means(values, extent)
    cost = 0.5 * (cost + (square - mean**2).clamp(min=0).sqrt() / UNEVEN)
    anchor, free = area.anchor, area.within is None
    y, x = (torch.linspace(0, 1, n) if n > 1 else torch.full((1,), 0.5) for n in cost.shape)
    y = y[:, None]
    if anchor is not None:
        aside = (x - anchor[0]).abs()
        if free and anchor[1] != 0.5 == anchor[0]:  # a corner will do, if a head is in the middle
            aside = aside.minimum(0.25 + x.minimum(1 - x))
        cost = cost + 4 * aside + (y - anchor[1]).abs() + 8 * (y - anchor[1]) ** 2
    elif free:  # text looks best centered or aligned to an edge, and near the top or bottom
        cost = cost + 0.5 * (x - 0.5).abs().minimum(0.1 + x.minimum(1 - x)) + 0.4 * y.minimum(1 - y)
    else:
        cost = cost + 0.8 * (x - 0.5).abs() + 0.4 * (y - 0.5).abs()
    cost = cost.masked_fill(inside < 0.985, math.inf)
    row, column = divmod(int(cost.argmin()), cost.shape[1])
    if cost[row, column].isinf():
        return None
    return (
        float(cost[row, column]),
        (bounds.left + column + extent.width / 2) / bounds.frame.width,
        (bounds.top + row + extent.height / 2) / bounds.frame.height,
    )


def _window_means(values: Tensor, extent: Size) -> Tensor:
    sums = F.pad(values.cumsum(1).cumsum(2), (1, 0, 1, 0))
    sums = sums[:, extent.height :] - sums[:, : -extent.height]
    return (sums[..., extent.width :] - sums[..., : -extent.width]) / extent.pixels


def _paint(under: Picture, style: TextStyle, may_shade: bool) -> tuple[Paint, float]:
    """White with a soft shadow, or dark on a pale ground. And the depth of a shade behind them."""
    ground = under.flat.cpu()

    def worst(ink: RGB, ground: Tensor = ground) -> float:
        return float(contrast(ground, pixel(ink)).quantile(0.04))

    def is_lost(ink: RGB) -> bool:  # on nearly all of the ground, so that no shade will do
        return float(contrast(ground, pixel(ink)).quantile(0.9)) < FAINT

    is_pale = is_lost(WHITE) or (worst(BLACK) > PALE and worst(WHITE) < LEGIBLE)
    ink = style.rgb or (BLACK if is_pale else WHITE)
    free = not (style.bare or style.outline or style.shadow or style.strip)
    is_clear = under.alpha is not None and float(under.alpha.mean()) < 0.9
    is_faint = free and style.opacity == 1 and worst(ink) < (LEGIBLE if may_shade else FAINT)
    outline = style.outline or (free and is_clear) or (is_faint and (is_lost(ink) or not may_shade))
    is_cast = style.shadow and not outline and ink != BLACK
    edge = style.edge_rgb or (BLACK if is_cast else opposite(ink))
    shadow = style.shadow or (free and not outline and edge == BLACK and worst(ink) < 2 * CLEAR)
    depths = torch.linspace(0.15, DEEPEST, 8).tolist() if is_faint and not outline else [0.0]
    enough = (one for one in depths if worst(ink, ground.lerp(pixel(edge), one)) > LEGIBLE)
    paint = Paint(ink, edge, OUTLINE * outline, SHADOW * shadow, style.opacity)
    return paint, next(enough, depths[-1])
