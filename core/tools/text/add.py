"""Puts new text where it can be read, in a color that stands out there."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import torch
import torch.nn.functional as F
from torch import Tensor

from ...errors import Declined
from ...imaging import color, spatial
from ...imaging.borders import inside_borders
from ...imaging.color import pixel
from ...imaging.coordinates import Box, Size
from ...imaging.palette import RGB, parse_color
from ...lettering.places import Anchor
from ...picture import Picture
from ...picture.version import Version
from ...values.text_style import TextStyle
from ..frame.extend import padded
from .area import SURVEY_PIXELS, TextArea
from .patch import BLACK, OUTLINE, SHADOW, WHITE, Paint, Patch, TextEdit, contrast, opposite
from .typeset import LEADING, Font

USUAL_SIZE = 0.08  # the font size, as a share of the picture's mean side
SIZE_STEP, SIZES_TRIED = 0.87, 5  # of the sizes that fit, each this much smaller
ONE_LINE_SIZE = 0.03  # likewise: text along an edge shrinks to this before it wraps
SMALLEST = 9  # font size in pixels
MARGIN = 0.04  # of the short side
LEGIBLE, CLEAR = 3.0, 4.5  # WCAG's contrast ratios for large and for body text
FAINT = 1.8  # under this ratio, a shadow is not enough on any background
PADDING = 0.45  # ems, from the letters to the rim of their strip
SOLID, VEIL = 0.88, 0.6  # the opacity of a strip that was asked for, and of one that is needed
MAX_VEILED = 0.03  # of a strip that was not asked for may lie on the subject
THIN_BORDER = 0.12  # of a side: text stands inside a thinner border, and not across its edge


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
    paint, backing = _paint(version, box, style, may_back=area.within is None)
    patches = []
    if backing is not None:
        strip, box = _strip(box, round(PADDING * layout.size), _inner(version), area, style)
        cover = torch.full((1, 1, 1), SOLID if style.strip else VEIL)
        patches.append(Patch(strip, Picture(pixel(backing)), cover))
    outer = box.grown(math.ceil(paint.reach * layout.size) + 2)
    letters = padded(spatial.resize(letters, box.size), box.inside(outer))
    summary = f"text in {font.faces[0].family}, {layout.size:.0f} px"
    return TextEdit((*patches, *paint.patches(letters, outer, layout.size)), summary)


def _inner(version: Version) -> Box:
    frame = version.size
    box = inside_borders(version.preview().flat).to(frame)
    left, top, right, bottom = box.relative_edges
    return box if max(left, top, 1 - right, 1 - bottom) < THIN_BORDER else Box.whole(frame)


def _strip(text: Box, pad: int, inner: Box, area: TextArea, style: TextStyle) -> tuple[Box, Box]:
    """The strip, and the letters in it. It runs along the edge, if it was asked for or is clear."""
    across, down = area.anchor or (None, 0.5)
    height = text.size.height + 2 * pad
    y = {0.0: inner.top + height / 2, 1.0: inner.bottom - height / 2}.get(down, text.center[1])
    strip = Box.around(inner.center[0], y, Size(inner.size.width, height), text.frame)
    avoid = torch.zeros(1, 1, 1) if area.avoid is None else area.avoid
    over = strip.to(spatial.size_of(avoid))
    if style.strip or (across == 0.5 and avoid[:, over.rows, over.columns].mean() < MAX_VEILED):
        return strip, Box.around(text.center[0], y, text.size, text.frame)
    return text.grown(pad), text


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
    inner = _inner(version).to(grid)
    room[:, inner.top + y : inner.bottom - y, inner.left + x : inner.right - x] = 1
    if area.within is not None:
        room *= spatial.resize(area.within, grid) > 0.4
    if (bounds := spatial.bounds(room)) is None:
        return
    cover_cost = _cover_cost(version, grid, style, area)

    usual = style.pixels or max(USUAL_SIZE * math.sqrt(frame.pixels) * style.scale, SMALLEST)
    usual /= 1 if style.pixels else max(1, len(text) / 24) ** 0.25
    usual *= SIZE_STEP if style.strip and not style.pixels else 1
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
            if found := _best_place(
                cover_cost, room, bounds, extent, area.anchor, area.within is None
            ):
                cost, x_share, y_share = found
                cost += 0.07 * step * (2 if style.scale != 1 else 1)
                is_early_wrap = may_shrink and size > wraps_below and len(lines) > paragraphs
                cost += 0.06 * len(lines) + is_early_wrap
                yield _Layout(cost, x_share, y_share, size, lines)
                fits |= not is_early_wrap
        fitted += fits


def _cover_cost(version: Version, grid: Size, style: TextStyle, area: TextArea) -> Tensor:
    """What it costs to cover each cell: detail under the letters, and things that they hide."""
    rgb = spatial.resize(version.preview().flat, version.size.within(4 * SURVEY_PIXELS)).cpu()
    lab = color.to_lab(rgb)
    detail = color.delta_e(lab, spatial.gaussian(lab, 3))
    cover_cost = spatial.resize((detail / 8).clamp(max=1.5), grid)
    faint = 1 - contrast(spatial.resize(rgb, grid), pixel(style.rgb or WHITE)) / CLEAR
    cover_cost = cover_cost + (0.6 if style.rgb else 0.2) * faint.clamp(min=0)
    if area.avoid is not None:
        cover_cost = cover_cost + 2.5 * spatial.dilate(spatial.resize(area.avoid, grid), 2)
    if area.near is not None:
        cover_cost = cover_cost + 3 * spatial.resize(area.near, grid)
    return cover_cost


def _best_place(
    cover_cost: Tensor, room: Tensor, bounds: Box, extent: Size, anchor: Anchor | None, free: bool
) -> tuple[float, float, float] | None:
    """The cost and the middle of the best window of `extent` that lies in the room."""
    if extent.width > bounds.size.width or extent.height > bounds.size.height:
        return None
    window = slice(None), bounds.rows, bounds.columns
    cost, inside = (_window_means(values[window], extent) for values in (cover_cost, room))
    y, x = (torch.linspace(0, 1, n) if n > 1 else torch.full((1,), 0.5) for n in cost.shape)
    y = y[:, None]
    if anchor is not None:
        aside = (x - anchor[0]).abs()
        if free and anchor[1] != 0.5 == anchor[0]:  # a corner will do, if a head is in the middle
            aside = aside.minimum(0.25 + x.minimum(1 - x))
        cost = 0.5 * cost + 4 * (aside + (y - anchor[1]).abs())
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
    sums = F.pad(values[0].cumsum(0).cumsum(1), (1, 0, 1, 0))
    sums = sums[extent.height :] - sums[: -extent.height]
    return (sums[:, extent.width :] - sums[:, : -extent.width]) / extent.pixels


def _paint(
    version: Version, box: Box, style: TextStyle, may_back: bool
) -> tuple[Paint, RGB | None]:
    """With its strip's color. Faint letters get a shadow, and fainter ones a strip or outline."""
    under = version.preview().crop(box)
    strip = parse_color(style.strip or "")
    background = pixel(strip) if strip else under.flat.cpu()

    def worst(ink: RGB) -> float:
        return float(contrast(background, pixel(ink)).quantile(0.04))

    # White is the more usual on a photograph, so black has to be clearly better.
    is_black = worst(BLACK) > max(1.5 * worst(WHITE), LEGIBLE) and worst(WHITE) < LEGIBLE
    ink = style.rgb or (BLACK if is_black else WHITE)
    lightness = color.to_lab(background)[:1]
    busy = not strip and float((lightness - spatial.gaussian(lightness, 4)).abs().mean()) > 4
    unknown = under.alpha is not None and float(under.alpha.mean()) < 0.9
    free = not (style.bare or style.outline or style.shadow or strip)
    faint = free and worst(ink) < (LEGIBLE if busy or style.bold is False else FAINT)
    if faint and busy and may_back and style.opacity == 1 and not unknown:
        return Paint(ink), opposite(ink)
    outline = style.outline or (free and unknown) or (faint and style.opacity == 1)
    edge = style.edge_rgb or (
        BLACK if style.shadow and not outline and ink != BLACK else opposite(ink)
    )
    shadow = style.shadow or (
        free and not outline and edge == BLACK and (busy or worst(ink) < CLEAR)
    )
    return Paint(ink, edge, OUTLINE * outline, SHADOW * shadow, style.opacity), strip
