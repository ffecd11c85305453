"""Long thin things, such as wires: lines that differ alike from what lies on both their sides."""

import math

import torch
import torch.nn.functional as F
from torch import Tensor

from .color import to_lab
from .masks import components
from .spatial import closed, dilate, erode, gaussian, opened, size_of
from .spreading import median

# Lengths are in pixels.
ANGLES = 24
HALF_WIDTHS = (2, 4, 7)  # from the middle of a line to where its sides are read
PIECE, RUN = 11, 45  # colors are averaged along a piece, and a line must hold for a run
DRIFT = 1  # across a run: it sags, and its angle lies between two of those tried
STEP_WEIGHT = 0.35  # of the difference between the two sides, which is an edge and not a line
TEXTURE_WEIGHT = 2.0  # of the variation along the sides, which a line must stand out from
SHOULDER = 0.4  # of the contrast in the middle of a line: where its width ends
CONTRAST, HOLDS = 0.9, 0.8  # the least ΔE, and the share of a run that must have it

# On a plain ground.
WIDEST, CLEARANCE, STRETCH = 2, 3, 21  # half a line's width; from other things; the least length
OFF_GROUND, LEAST_NOISE = 7.0, 0.2  # in L*
FAINTEST, KNOT = 2.5, 220  # times the noise; the most pixels


def thin_lines(rgb: Tensor, allowed: Tensor | None = None, upright: bool = True) -> Tensor:
    """(1, H, W): the contrast in ΔE of each pixel on such a line, or 0.

    With a (1, H, W) weight `allowed`, a line must also lie mostly on what that marks.
    Without `upright`, vertical lines are left out: most are poles.
    """
    width, height = size_of(rgb)
    side = math.ceil(math.hypot(width, height))
    allowed = torch.ones_like(rgb[:1]) if allowed is None else allowed
    channels, found = torch.cat([to_lab(gaussian(rgb, 0.5)), allowed]), torch.zeros_like(rgb[:1])
    for step in range(ANGLES):
        if 2 * step == ANGLES and not upright:
            continue
        angle = math.pi * step / ANGLES
        lab, weight = _turned(channels, angle, side, side).split(3)
        contrast = _level_contrast(lab) * (_mean_along(weight, PIECE) > 0.5)
        on_line = _grown_across((contrast > CONTRAST).float(), DRIFT)
        holds = (_mean_along(on_line, RUN) > HOLDS).float()
        contrast = contrast * (contrast > CONTRAST) * (_mean_along(holds, RUN) > 0)
        found = found.maximum(_turned(contrast, -angle, width, height))
    return found * (found >= SHOULDER * dilate(found, 2))


def lines_on(rgb: Tensor, plain: Tensor) -> tuple[Tensor, Tensor]:
    """Boolean: the dark lines on a plain ground that the mask roughly covers, and that ground.

    There even the faintest shows. They are sought clear of its outline, and then followed up to it.
    """
    lightness, size = to_lab(gaussian(rgb, 0.5))[:1], size_of(rgb)
    ground = closed(lightness, WIDEST)
    usual = median(ground, plain, math.sqrt(size.pixels) / 60)
    is_open = dilate(plain, 4 * WIDEST) & ((ground - usual).abs() < OFF_GROUND)
    depth = gaussian(ground - lightness, 0.6)
    dark = is_open & (depth > FAINTEST * depth[plain].median().clamp(min=LEAST_NOISE))
    solid = opened(usual - lightness > OFF_GROUND, 1) & ~is_open
    pieces = components(~is_open | dilate(solid, 1), diagonal=True)
    is_open = (pieces == 0) | (pieces.flatten().bincount() < KNOT)[pieces]
    knots = is_open & (pieces > 0)  # where lines cross or are clamped
    clear, side = (dark & erode(is_open, CLEARANCE)).float(), math.ceil(math.hypot(*size))
    found = torch.zeros_like(dark)
    for step in range(ANGLES):
        angle = math.pi * step / ANGLES
        holds = (_mean_along(_turned(clear, angle, side, side), STRETCH) > HOLDS).float()
        found |= _turned(_mean_along(holds, 2 * STRETCH + 1), -angle, *size) > 0.02
    return (found & dark) | (knots & dilate(found, STRETCH // 2)), is_open


def _level_contrast(lab: Tensor) -> Tensor:
    """For lines that run along the rows: their contrast beyond the texture of their sides."""
    smooth, best = _mean_along(lab, PIECE), torch.zeros_like(lab[:1])
    texture = _mean_along((lab - smooth).square_().sum(0).sqrt_()[None], 2 * PIECE + 1)
    for reach in HALF_WIDTHS:
        above, below = smooth - smooth.roll(reach, 1), smooth - smooth.roll(-reach, 1)
        both = (above * below).sum(0).clamp_(min=0).sqrt_()
        step = (above - below).square_().sum(0).sqrt_()
        sides = (texture.roll(reach + 1, 1) + texture.roll(-reach - 1, 1)) / 2
        best = best.maximum(both - STEP_WEIGHT * step - TEXTURE_WEIGHT * sides)
    return best


def _mean_along(values: Tensor, length: int) -> Tensor:
    sums = F.pad(values, (length // 2 + 1, length // 2)).cumsum(-1)
    return (sums[..., length:] - sums[..., :-length]) / length


def _grown_across(values: Tensor, reach: int) -> Tensor:
    return torch.stack([values.roll(shift, 1) for shift in range(-reach, reach + 1)]).amax(0)


def _turned(values: Tensor, angle: float, width: int, height: int) -> Tensor:
    """Rotated about the center, onto a canvas of that size. What lies outside is 0."""
    old, cos, sin = size_of(values), math.cos(angle), math.sin(angle)
    rows = [
        [cos * width / old.width, -sin * height / old.width, 0],
        [sin * width / old.height, cos * height / old.height, 0],
    ]
    grid = F.affine_grid(values.new_tensor([rows]), [1, 1, height, width], align_corners=False)
    return F.grid_sample(values[None], grid, align_corners=False)[0]
