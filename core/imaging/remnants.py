"""What a hole would leave orphaned beside it: a paw, a held stick, or the end of a shadow."""

import math
from collections.abc import Iterator

import torch
from torch import Tensor

from .color import length, to_lab
from .coordinates import Box
from .masks import components, distance_from, side_of
from .spatial import bounds, dilate, gaussian, resize, size_of
from .spreading import median, spread

WIDTH = 64  # pixels to which a wider thing is reduced. All lengths are in those
REACH, LEAST_REACH = 1.5, 30  # of its width, and in pixels
SCALES = (2, 4, 8)  # of the medians that stand for the ground
LEVELS = (4, 7, 12, 20)  # ΔE from the ground, at which blots are outlined
RING, NOISE = 8, 1.2  # the ground that a blot must stand out from, and ΔE that is always there
UNEVEN = 0.2  # the weight of that ground's own differences: a blot on a skyline is seldom alone
KIN = 0.04  # of that ground has the color of a blot that is only a piece of something
FAINTEST = 9.0  # ΔE
CLEAR, CLEAR_IF_LARGE = 2.2, 4.8  # times what that ground varies by, up to the thing's own size
SMALL = 0.22  # of the thing's side: anything smaller is not missed
FOOT = 0.45  # of the thing's height: shade lies no higher
TINT = 0.8  # shade differs in color from the ground by less than this share of its darkness
SHADE = 0.6  # of that clearness is enough for shade


def remnants(
    rgb: Tensor, thing: Tensor, hole: Tensor, others: Tensor, width: float
) -> tuple[Tensor, Tensor]:
    """The parts and the shade beside the `hole` of a `thing` that is `width` pixels wide.

    Both are blots that touch the hole and no other subject, and stand alone in their surroundings.
    """
    found = torch.zeros_like(hole).repeat(2, 1, 1)
    box = (bounds(hole) or Box.whole(size_of(hole))).grown(round(max(REACH * width, LEAST_REACH)))
    values = torch.cat([rgb, thing, hole, others])[:, box.rows, box.columns]
    # On the CPU: few values, and a branch for each blot.
    small = resize(values, box.size.scaled(min(1, WIDTH / width))).cpu()
    colors, body, gap, rest = small.split((3, 1, 1, 1))
    known, top = gap < 0.5, bounds(body > 0.3)
    if top is None or known.all() or not known.any():
        return found[:1], found[1:]
    sharp, blots = to_lab(spread(colors, known.float())), torch.zeros_like(small[:2])
    own_colors = to_lab(colors)[:, body[0] >= 0.7 * body.max()]
    beside = dilate(~known, 1) & known
    for scale in SCALES:
        lab = gaussian(sharp, scale / 4)
        ground = median(lab, known, scale)
        odd = length(lab - ground)[None] * known
        for near, blot in _blots(odd, beside, float(body.sum())):
            own, usual, misfit, free, other = (
                one[:, near.rows, near.columns] for one in (lab, ground, odd, known, rest)
            )
            away = distance_from(blot)[0]
            ring = (away > 1.5) & (away <= RING) & free[0]
            if ring.sum() < RING or other[0, away <= 1.5].any():
                continue
            contrast, color = _rms(misfit[blot]), own[:, blot[0]].mean(1, keepdim=True)
            size = math.sqrt(float(blot.sum() / body.sum()))
            kin = float((length(own[:, ring] - color) < contrast / 2).float().mean())
            # Its color shows again on the hole's far side, if it only passes behind the thing.
            rim = beside & (length(lab - color[..., None]) < contrast / 2)
            passes = rim.sum() > 2 * (rim[:, near.rows, near.columns] & blot).sum()
            if size > SMALL and (kin > KIN or passes):
                continue
            varies = _rms(misfit[:, ring]) + UNEVEN * float(usual[:, ring].var(1).sum().sqrt())
            varies += NOISE + kin * contrast / 2
            lost = (usual - own)[:, blot[0]].mean(1)
            is_low = near.center[1] > top.bottom - FOOT * top.size.height
            is_shade = bool(is_low and lost[1:].norm() < TINT * lost[0])
            least = (CLEAR + size * (CLEAR_IF_LARGE - CLEAR)) * (SHADE if is_shade else 1)
            is_alien = not is_shade and length(color - own_colors).quantile(0.1) > contrast / 2
            is_neighbor = is_alien and size > SMALL and _is_whole(blot, free)
            if contrast > max(least * varies, FAINTEST) and not is_neighbor:
                core = blot & (misfit > contrast / 3)  # without what the blur has added
                blots[int(is_shade), near.rows, near.columns][core[0]] = 1
    found[:, box.rows, box.columns] = resize(blots.to(rgb), box.size) > 0.2
    return found[:1], found[1:]


def _blots(odd: Tensor, beside: Tensor, largest: float) -> Iterator[tuple[Box, Tensor]]:
    """Those beside the hole, each with a box around it. What runs out of sight is scenery."""
    for level in LEVELS:
        labels = components(odd > level, diagonal=True)
        areas = labels.flatten().bincount()
        for label in labels[beside & (labels > 0)].unique().tolist():
            if 4 <= areas[label] <= largest and (box := bounds(blot := labels == label)):
                width, height = box.frame
                if min(box.left, box.top, width - box.right, height - box.bottom) > 0:
                    near = box.grown(RING)
                    yield near, blot[:, near.rows, near.columns]


def _is_whole(blot: Tensor, known: Tensor) -> bool:
    """True for a thing of its own: it is compact, and the hole only grazes it."""
    side, contact = side_of(blot), int((dilate(~known, 1) & blot).sum())
    return contact < 1.5 * side and max(blot.shape) - 2 * RING < 2.2 * side


def _rms(values: Tensor) -> float:
    return float(values.square().mean().sqrt())
