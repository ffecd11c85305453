"""Straight lines in a picture, and their tilt."""

import math
from typing import NamedTuple

import scipy
import torch
from torch import Tensor

from . import spatial
from .color import luminance, to_lab

MAX_LEAN = 25.0  # degrees; a steeper line is a diagonal of the scene, not a tilt of the camera
SEARCH_PIXELS = 640 * 480
ANGLE_STEP = 0.25
ANGLE_SLACK = 4.0  # degrees between an edge pixel's own direction and that of its line
FAINTEST_EDGE = 0.008  # luma per pixel
BORDER = 6  # pixels; frames and scan edges are level whatever the scene does
MAX_LINES = 24
SHORTEST_RUN = 16  # pixels
SHORTEST_LINE = 0.1  # of the picture's mean side

# Chosen on COCO and Kodak photos turned by known angles.
HORIZON_WEIGHT = 1.5
WIDEST_FAN = 24.0  # degrees over a mean side
FAN_PENALTY = 0.15  # how much better a fan must fit than parallel lines do

# The median is trusted if the lines this close to it have enough length and enough weight.
AGREEMENT_DEGREES = 1.5
TRUSTED = (0.45, 0.6)  # their length, and their share of the weight
TRUSTED_IN_PIECES = (0.6, 0.4)

SHORE, LEAST_SEA, ON_THE_LINE = 0.025, 0.2, 0.7  # of the height; of the width; of that part

AXIS_PIXELS = 192 * 192
SYMMETRIC, NOT_ROUND, AS_GOOD = 0.95, 0.1, 0.01  # shares of a mask that its mirror image covers


class StraightLine(NamedTuple):
    lean: float  # degrees clockwise from horizontal or from vertical
    length: float  # in mean sides of the picture
    offset: float  # from the middle of the picture, in mean sides
    upright: bool


def tilt(rgb: Tensor) -> float | None:
    """Degrees clockwise that the near-horizontal and near-vertical lines of a picture lean.

    It is their weighted median. None when they are few or disagree.
    """
    if not (lines := find_lines(rgb)):
        return None
    leans, lengths, offsets, upright = torch.tensor(lines).T
    # Perspective slants most horizontals, so only a long one, like a horizon, counts in full.
    weights = lengths * torch.where(upright > 0, 1.0, HORIZON_WEIGHT * lengths)
    uprighted = _without_convergence(leans, offsets * upright, weights)
    lean = _agreed(uprighted, lengths, weights, *TRUSTED)
    # A partly hidden horizon is found as short pieces, so weigh by length alone.
    return _agreed(leans, lengths, lengths, *TRUSTED_IN_PIECES) if lean is None else lean


def axis_lean(mask: Tensor) -> float | None:
    """Degrees clockwise of the axis about which a (1, H, W) mask is symmetric, if there is one."""
    mask = spatial.resize(mask, spatial.size_of(mask).within(AXIS_PIXELS))[0].cpu() > 0.5
    if not mask.any():
        return None
    points = mask.nonzero().float()
    leans = torch.arange(-MAX_LEAN, MAX_LEAN, ANGLE_STEP)
    across = torch.stack([leans.deg2rad().sin(), leans.deg2rad().cos()], 1)[:, None]
    mirrored = points - 2 * ((points - points.mean(0)) * across).sum(2, keepdim=True) * across
    y, x = mirrored.round().long().unbind(2)
    fit = mask[y.clamp(0, len(mask) - 1), x.clamp(0, mask.shape[1] - 1)].float().mean(1)
    is_clear = fit.max() > SYMMETRIC and fit.max() - fit.min() > NOT_ROUND
    return float(leans[fit > fit.max() - AS_GOOD].mean()) if is_clear else None


def _agreed(
    leans: Tensor, lengths: Tensor, weights: Tensor, length: float, share: float
) -> float | None:
    ordered, order = leans.sort()
    median = ordered[(weights[order].cumsum(0) < weights.sum() / 2).sum()]
    agree = (leans - median).abs() <= AGREEMENT_DEGREES
    enough = lengths[agree].sum() >= length and weights[agree].sum() >= share * weights.sum()
    return median.item() if enough else None


def _without_convergence(leans: Tensor, offsets: Tensor, weights: Tensor) -> Tensor:
    """The leans without perspective: verticals converge if the camera points up or down."""
    fans = torch.linspace(-1, 1, 49)
    trials = leans - WIDEST_FAN * fans[:, None] * offsets
    closeness = (-(trials[:, :, None] - trials[:, None]).square() / 2).exp()
    agreement = (closeness @ weights).amax(1) * (1 - FAN_PENALTY * (fans.abs() > 0.01))
    return trials[agreement.argmax()]


def find_lines(rgb: Tensor) -> list[StraightLine]:
    """The longest lines within `MAX_LEAN` of either axis, by a Hough transform of edge pixels."""
    if (luma := search_luma(rgb)) is None:
        return []
    side = luma.numel() ** 0.5
    # A quarter turn makes the horizontal lines vertical, and keeps their lean.
    return _upright_lines(luma, side, True) + _upright_lines(luma.rot90(), side, False)


def search_luma(rgb: Tensor) -> Tensor | None:
    """(H, W), to look for edges in. None for a picture that is too small."""
    size = spatial.size_of(rgb).within(SEARCH_PIXELS)
    if min(size) <= 4 * BORDER:
        return None
    # On the CPU: the search is many small steps, and its sums must not depend on their order.
    return spatial.gaussian(spatial.resize(luminance(rgb), size), 1.2)[0].cpu()


def _upright_lines(luma: Tensor, side: float, upright: bool) -> list[StraightLine]:
    x, y, lean = upright_edges(luma)
    reach = round(ANGLE_SLACK / ANGLE_STEP)
    steps = (lean / ANGLE_STEP).round().long()[:, None] + torch.arange(-reach, reach + 1)
    angles = (steps * ANGLE_STEP).deg2rad()
    offsets = x[:, None] * angles.cos() + y[:, None] * angles.sin()
    if not len(offsets):
        return []
    columns = (offsets - offsets.min()).long()
    cells = (steps - steps.min()) * (int(columns.max()) + 3) + columns
    votes = cells.flatten().bincount(minlength=int(cells.max()) + 2)

    lines = []
    free = torch.ones_like(x, dtype=torch.bool)
    for _ in range(MAX_LINES):
        count, cell = (votes[:-1] + votes[1:]).max(0)  # a line may straddle two cells
        if count < max(SHORTEST_LINE * side, BORDER):
            break
        members = free & ((cells == cell) | (cells == cell + 1)).any(1)
        unbroken = _in_runs(y[members])
        across, along = x[members][unbroken], y[members][unbroken]
        if len(along) >= SHORTEST_LINE * side / 2:
            centered = along - along.mean()
            slope = (((across - across.mean()) * centered).sum() / centered.square().sum()).item()
            middle = across.mean().item() + slope * (len(luma) / 2 - along.mean().item())
            offset = (middle - luma.shape[1] / 2) / side
            lines.append(
                StraightLine(-math.degrees(math.atan(slope)), len(along) / side, offset, upright)
            )
        votes -= cells[members].flatten().bincount(minlength=len(votes))
        free &= ~members
    return [line for line in lines if abs(line.lean) <= MAX_LEAN]


def _in_runs(rows: Tensor) -> Tensor:
    """Which of a line's sorted rows lie in unbroken stretches. Texture lines up by chance."""
    run = (rows.diff(prepend=rows[:1]) > 2).cumsum(0)
    return run.bincount()[run] >= SHORTEST_RUN


def upright_edges(luma: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """x (to a fraction of a pixel), y and lean of the pixels on near-vertical edges."""
    down, right = torch.gradient(luma)
    strength = right.hypot(down)
    before, after = strength.roll(1, 1), strength.roll(-1, 1)
    tensor = spatial.gaussian(torch.stack([2 * right * down, right**2 - down**2]), 2.0)
    lean = torch.atan2(*tensor).rad2deg() / 2
    ridge = (strength > FAINTEST_EDGE) & (strength > before) & (strength >= after)
    ridge &= lean.abs() < MAX_LEAN + ANGLE_SLACK
    y, x = (index + BORDER for index in ridge[BORDER:-BORDER, BORDER:-BORDER].nonzero().T)
    peak = (before - after)[y, x] / (2 * (before + after - 2 * strength)[y, x]).clamp(max=-1e-9)
    return x + peak, y.float(), lean[y, x]


def waterline(rgb: Tensor, sky: Tensor, water: Tensor) -> float | None:
    """The lean of a faint or half-hidden sea horizon. The masks are rough, and of any size."""
    size = spatial.size_of(rgb).within(SEARCH_PIXELS)
    reach = round(SHORE * size.height)
    sky, water = (spatial.resize(one, size) > 0.5 for one in (sky, water))
    if not (band := sky.roll(reach, 1) & water.roll(-reach, 1)).any():
        return None
    lab = spatial.gaussian(to_lab(spatial.resize(rgb, size)), 1.5)
    step = (lab.roll(-reach, 1) - lab.roll(reach, 1))[:, band[0]].mean(1)[:, None, None]
    edges = ((lab.roll(-1, 1) - lab.roll(1, 1)) * step * spatial.dilate(band, 3)).sum(0)
    x = band[0].any(0).nonzero()[:, 0].cpu().numpy()
    if len(x) < LEAST_SEA * size.width:
        return None
    slope, start = scipy.stats.siegelslopes(y := edges.argmax(0).cpu().numpy()[x], x)
    is_straight = (abs(y - slope * x - start) < 1.5).mean() > ON_THE_LINE
    return math.degrees(math.atan(slope)) if is_straight else None
