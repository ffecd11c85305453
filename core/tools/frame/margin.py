"""What a new margin is filled with."""

from itertools import pairwise

import torch
from torch import Tensor

from ...errors import Declined
from ...imaging import spatial
from ...imaging.color import constant
from ...imaging.coordinates import Box, Size
from ...imaging.fill import Fill
from ...imaging.ground import ground_color, touches_edge
from ...imaging.margins import fill_margin
from ...imaging.palette import flat_color
from ...imaging.tiles import strips
from ...picture import Picture
from ...picture.version import Version
from ...values.canvas import margins
from ..landmarks import noticeable
from .extend import Extend, margin_mask, padded

MOST_CUT = 0.15  # of an edge that grows, may run through a subject
MOST_GROWTH = 4.5  # in pixels; beyond it, there is more repetition than picture
BLURRED_PIXELS = 384 * 384
BLUR_SIGMAS = (1.0, 2.5, 6.0, 15.0, 40.0)  # at that size; each takes over as far out as it is wide
FRAME_LINE, LINE_STEP = 0.015, 0.02  # its most width, in short sides, and its least contrast
JOIN = 0.006  # of the long side: how far into a painted margin the source's edge is eased


def extended(source: Version, placed: Box, how: str | None, seed: int = 0) -> Extend:
    """`how` is a color, "transparent", "blurred" or "patches". None picks what suits the edge."""
    picture = source.preview()
    if how == "transparent" or (how is None and not touches_edge(source.preview_alpha)):
        clear = Picture.from_channels(picture.rgb.new_zeros(4, 1, 1))
        return Extend(placed, clear, "transparent margin")
    if how is None or how == "patches":
        subjects, things = noticeable(source)
        if how is None and not _suits_patches(subjects, placed):
            return _blurred(picture, placed)
        return _patched(picture, placed, things, seed)
    if how == "blurred":
        return _blurred(picture, placed)
    if (color := flat_color(how)) is None:
        raise Declined(f'"{how}" is not a color. Use a name such as dark green, or #rrggbb.')
    return Extend(placed, Picture(constant(color, picture.rgb)[:, None, None]), f"{how} margin")


def padded_plainly(source: Version, placed: Box) -> Extend:
    """With transparency, a plain ground's own color, or else a blur. It needs no model."""
    color, is_plain = ground_color(source.preview().flat)
    if not touches_edge(source.preview_alpha):
        return extended(source, placed, "transparent")
    if is_plain:
        return Extend(placed, Picture(color), "margin of the ground's color")
    return extended(source, placed, "blurred")


def _suits_patches(things: Tensor, placed: Box) -> bool:
    """Patches continue ground, sky and walls. They cannot finish a body that the edge cuts."""
    edges = things[0, :, 0], things[0, :, -1], things[0, 0], things[0, -1]
    cuts = [edge.mean() for edge, room in zip(edges, margins(placed), strict=True) if room]
    is_near = placed.frame.pixels < MOST_GROWTH * placed.size.pixels
    return is_near and float(torch.stack(cuts).max()) < MOST_CUT


def _without_frame_lines(source: Picture, placed: Box) -> tuple[Picture, Box]:
    """A scan often ends in a thin line, which a margin must not continue."""
    rgb, (width, height) = source.flat, source.size
    reach = round(FRAME_LINE * min(width, height))
    if reach < 1:
        return source, placed
    ends = [(one[..., : reach + 1], one[..., -reach - 1 :].flip(2)) for one in (rgb, rgb.mT)]
    # Texture steps both ways along an edge, and a line one way.
    steps = [end.diff().median(1).values.abs().amax(0) for pair in ends for end in pair]
    depths = (torch.stack(steps) > LINE_STEP) * torch.arange(1, reach + 1, device=rgb.device)
    left, right, top, bottom = depths.amax(1).tolist()
    scene = Box(left, top, width - right, height - bottom, source.size)
    full = scene.to(placed.size)
    x, y = placed.left, placed.top
    moved = Box(x + full.left, y + full.top, x + full.right, y + full.bottom, placed.frame)
    return source.crop(scene), moved


def _blurred(source: Picture, placed: Box) -> Extend:
    """The edge's colors run outward, ever less in focus."""
    source, scene = _without_frame_lines(source, placed)
    box = scene.to(placed.frame.within(BLURRED_PIXELS))
    smeared = padded(source.resized(box.size).flat, box, "replicate")
    result = spatial.gaussian(smeared, BLUR_SIGMAS[0])
    away = torch.hypot(*_outside(box, result.device))
    for nearer, sigma in pairwise(BLUR_SIGMAS):
        wider = spatial.gaussian(result, sigma)
        result = result.lerp(wider, ((away - nearer + 1) / (sigma - nearer)).clamp_(0, 1))
    return Extend(placed, Picture(result), "blurred margin")


def _patched(source: Picture, placed: Box, things: Tensor, seed: int) -> Extend:
    """Patches, solved small and laid on with the full-size texture. `things` are not copied."""
    source, scene = _without_frame_lines(source, placed)
    box = _inner(scene, placed.frame.working)
    rgb = source.resized(box.size).flat
    avoid = padded(spatial.resize(things, box.size), box)
    fill = Fill.solved(padded(rgb, box), margin_mask(box, rgb), seed, avoid, fill_margin)
    return Extend(placed, fill, "margin filled by patches from nearby")


def _inner(box: Box, frame: Size) -> Box:
    """The pixels of a reduced frame that lie wholly in `box`, and at least one."""
    (width, height), (new_width, new_height) = box.frame, frame
    left = min(-(-box.left * new_width // width), new_width - 1)
    top = min(-(-box.top * new_height // height), new_height - 1)
    right, bottom = box.right * new_width // width, box.bottom * new_height // height
    return Box(left, top, max(right, left + 1), max(bottom, top + 1), frame)


def joined(source: Picture, placed: Box, painted: Picture) -> Extend:
    """An editor's canvas, blended near the seam so that it matches the source's edge."""
    rgb = painted.resized(placed.frame).rgb
    rgb = rgb.clone() if rgb is painted.rgb else rgb
    error = source.flat - rgb[:, placed.rows, placed.columns]
    reach = max(2.0, JOIN * max(placed.frame))
    broad = spatial.gaussian(error, reach)
    across, down = _outside(placed, rgb.device)
    # For each row and column of the canvas, the nearest one of the source.
    x, y = (torch.arange(side, device=rgb.device) for side in placed.frame)
    x = (x - placed.left).clamp_(0, placed.size.width - 1)
    y = (y - placed.top).clamp_(0, placed.size.height - 1)
    for rows in strips(rgb):
        away = across.hypot(down[rows])
        whole, coarse = (band[:, y[rows]].index_select(2, x) for band in (error, broad))
        for band, width in ((whole - coarse, reach / 2), (coarse, 8 * reach)):
            rgb[:, rows].addcmul_(band, (-away / width).exp_())
    return Extend(placed, Picture(rgb.clamp_(0, 1)), "margin painted by the editor")


def _outside(placed: Box, device: torch.device) -> tuple[Tensor, Tensor]:
    """How many pixels the canvas lies outside the source: a row across, and a column down."""
    x, y = (torch.arange(side, device=device, dtype=torch.float32) for side in placed.frame)
    across = (placed.left - x).maximum(x + 1 - placed.right).clamp_(min=0)
    down = (placed.top - y).maximum(y + 1 - placed.bottom).clamp_(min=0)
    return across[None], down[:, None]
