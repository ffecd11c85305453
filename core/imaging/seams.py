"""Joins the pieces of a fill: bends them until their lines meet, and evens out their light.

Both are least squares on what the pieces differ by along their seams (Pérez et al. 2003).
"""

import torch
import torch.nn.functional as F
from torch import Tensor

from .grid_solvers import least_squares, neighbors
from .spatial import dilate, gaussian, resize, size_of

WINDOW, SLACK = 4, 4  # pixels: the radius that is compared across a seam, and the most it may move
NOISE = 0.015  # in sRGB
MOVING = 0.02  # the cost of a move's square, in log misfit: along a line, all moves fit alike
CHANCE, TIE = (
    0.5,
    6.0,
)  # the gain in log misfit that any texture gives, and the pull of more
STIFF = 40.0  # cells over which a bend dies away
BLACK = 0.15  # light is evened out in log(sRGB + BLACK), so that it lifts no shadows into fog
STEP = 0.25  # the largest seam that counts as one of light, in that log
HELD, FREE = 4.0, 15.0  # cells: broader colors than these follow a sure guess, and the piece's own
FEATHER = 1.0  # cells over which the rest of a seam fades
FINE = 3  # a piece is placed to this fraction of a pixel


def folded(places: Tensor, width: int) -> Tensor:
    """(..., 2) rows and columns. To either side of a picture lies its mirror image."""
    y, x = places.unbind(-1)
    x = x % (2 * width)
    return torch.stack([y, x.minimum(2 * width - 1 - x)], -1)


def taken(values: Tensor, places: Tensor) -> Tensor:
    """The values at (..., 2) whole rows and columns."""
    height, width = values.shape[1:]
    y, x = folded(places, width).unbind(-1)
    return values.flatten(1)[:, y.clamp(0, height - 1) * width + x]


def bent(rgb: Tensor, excluded: Tensor, cells: Tensor, shifts: Tensor) -> Tensor:
    """The (2, h, w) `shifts` of the boolean `cells`, in pixels, corrected so that lines run on."""
    zone = dilate(cells, 1)[0]
    pairs, inside, own = neighbors(zone), cells[0, zone], shifts[:, zone].T
    seams = (own[pairs[0]] != own[pairs[1]]).any(1)
    ends = pairs[:, seams]
    ends = ends.where(inside[ends[0]], ends.flip(0))  # the first is always a piece
    scale = rgb.new_tensor(rgb.shape[1:]) / rgb.new_tensor(zone.shape)
    middles = ((zone.nonzero()[ends].sum(0) + 1) / 2 * scale).long()
    values = torch.cat([gaussian(rgb, 0.8).mean(0, keepdim=True), 1 - excluded])
    moving, fixed = (
        taken(values, (middles + own[end])[:, None, None] + square(radius, middles))
        for end, radius in zip(ends, (WINDOW + SLACK, WINDOW), strict=True)
    )
    moves, sureness = _aligned(moving[0], *fixed)
    jumps, links = rgb.new_zeros(2, len(seams)), rgb.new_ones(len(seams))
    jumps[:, seams], links[seams] = moves.T * (2 * (ends[0] == pairs[0, seams]) - 1), sureness
    anchors = torch.where(inside, 1 / STIFF**2, 1e3)
    result = shifts.float()
    result[:, zone] += least_squares(0 * own.T.float(), anchors, pairs, jumps, links)
    return result * cells


def square(radius: int, like: Tensor) -> Tensor:
    """(side, side, 2) steps from the middle of a window."""
    steps = torch.arange(-radius, radius + 1, device=like.device)
    return torch.stack(torch.meshgrid(steps, steps, indexing="ij"), -1)


def _aligned(moving: Tensor, fixed: Tensor, seen: Tensor) -> tuple[Tensor, Tensor]:
    """For N pairs of windows: the (N, 2) move that matches them best, and how much that matters."""
    side, moves = fixed.shape[-1], square(SLACK, fixed).flatten(0, 1).float()
    weights = F.normalize(seen.flatten(1), 1)[..., None]
    apart = (moving.unfold(1, side, 1).unfold(2, side, 1) - fixed[:, None, None]).flatten(3)
    apart = apart.flatten(1, 2)
    misfit = (apart.square() @ weights - (apart @ weights).square())[..., 0] + NOISE**2
    cost = misfit.log_() + MOVING * moves.square().sum(1)
    gain = misfit.mean(1) - cost.amin(1)
    return (-8 * cost).softmax(1) @ moves, TIE * (gain - CHANCE).clamp(min=0).square()


def joined(
    guide: Tensor,
    sources: Tensor,
    trust: Tensor,
    hole: Tensor,
    hidden: Tensor,
    shifts: Tensor,
    cell: float,
) -> Tensor:
    """The guide, with pieces of `sources` in its hole. No light comes from what is `hidden`."""
    zone, light = dilate(hole, 1)[0] > 0, (guide.clamp(min=0) + BLACK).log()
    places, pairs, inside = zone.nonzero(), neighbors(zone), hole[0, zone] > 0
    pairs = pairs[:, inside[pairs].any(0)]
    fine = resize((sources.clamp(min=0) + BLACK).log(), size_of(light).scaled(FINE), "bicubic")

    def sampled(at: Tensor) -> Tensor:
        return taken(fine, (at * FINE + FINE // 2).round().long())

    own = shifts[:, zone].T * inside[:, None]
    copy = sampled(places + own).where(inside, light[:, zone])
    # Across a seam, each piece says how it would have gone on.
    ahead, behind = (sampled(places[one] + own[other]) for one, other in (pairs, pairs.flip(0)))
    steps = torch.stack([ahead - copy[:, pairs[0]], copy[:, pairs[1]] - behind], 1)
    says = inside[pairs.flip(0)] & ((own[pairs[0]] - own[pairs[1]]).abs().amax(1) > 0.5)
    step = (steps * says).sum(1) / says.sum(0).clamp(min=1)
    lighting = step / (1 + (step.square().mean(0) / STEP**2) ** 2).sqrt()
    links = ((hidden - hole)[0, zone][pairs].amax(0) <= 0).float()
    held = trust[0, zone].square() / (HELD * cell) ** 2
    anchors = (held + 1 / (FREE * cell) ** 2).where(inside, 1e3)
    wanted = (light[:, zone] - copy) * held / anchors
    copy += least_squares(wanted, anchors, pairs, lighting, links)
    anchors = torch.where(inside, 1 / (FEATHER * cell) ** 2, 1e3)
    copy += least_squares(0 * copy, anchors, pairs, step - lighting, links)
    filled = guide.clone()
    filled[:, zone] = (copy.exp() - BLACK).clamp(0, 1)
    return filled
