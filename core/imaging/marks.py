"""Finds marks that do not belong on a surface: spots and dust, or a print."""

import math

import torch
from torch import Tensor

from .color import length, to_lab
from .masks import components, distance_from, enclosed, side_of
from .spatial import closed, dilate, erode, gaussian
from .spreading import median, spread

SPOT_SIZES = (0.003, 0.007, 0.014)  # in sides of the surface: the scales of its medians
FAINTEST, LONE = 1.1, 2.0  # a spot's least ΔE, and how many times what its surroundings vary by
FEATURE, HIGHLIGHT = 13.0, 6.0  # broad ΔE of a label, a button or an eye; and L* of a highlight
FADED = 0.65  # of that, where a spot ends
LONGEST = 6.0  # scales. Anything longer is an edge, a seam or a highlight
SHADING = 0.5  # the weight of lightness in a print's difference from the cloth, which has folds
PRINTED = 11.0  # ΔE
GAPS = 0.025  # in sides of the cloth: a print's pieces this near are one
LEAST_PIECE = 0.15  # of the largest piece of a print. Smaller ones are folds
MOST_ON_RIM = 0.45  # of a print's outline. With more, it is hair, an arm or shade


def spots(rgb: Tensor, surface: Tensor, sensitivity: float = 1.0) -> Tensor:
    """Small blots that stand alone on the boolean `surface`."""
    side, found = side_of(surface), torch.zeros_like(surface)
    sharp, widest = to_lab(rgb), math.ceil(SPOT_SIZES[-1] * side)
    apart = (sharp - median(sharp, surface, 2 * widest)) * erode(surface, 2)
    features = gaussian(length(apart)[None], 1.3 * widest) > FEATURE
    features |= gaussian(apart[:1], widest) > HIGHLIGHT
    plain = erode(surface, 2) & ~dilate(features, widest)
    for size in SPOT_SIZES:
        scale = max(size * side, 1.0)
        lab, reach = gaussian(sharp, scale / 3), math.ceil(scale)
        ground = median(lab, surface, scale)
        odd = length(lab - ground)[None]
        slope = length(torch.cat(torch.gradient(ground, dim=(1, 2))))[None] * scale
        usual = median(dilate(odd, reach // 2) + slope / 2, surface, 2 * scale)
        excess = sensitivity * odd / (LONE * usual).clamp(min=FAINTEST)
        labels = components(excess > FADED, diagonal=True)
        # Only dust is lighter than its ground.
        is_core = (excess > 1) & ((lab[:1] < ground[:1]) | (size == SPOT_SIZES[0]))
        is_spot = (_count(labels, is_core) > 0) & (_count(labels, ~plain) == 0)
        is_spot &= _extents(labels) < LONGEST * scale
        found |= dilate(is_spot[labels] & (labels > 0), 1 + reach // 2)
    return found & surface


def printed(rgb: Tensor, cloth: Tensor) -> Tensor:
    """All that is unlike the boolean `cloth`, and lies in the middle of it."""
    side, lab = side_of(cloth), to_lab(gaussian(rgb, 0.6))
    gap = max(2, round(GAPS * side))
    # A model's mask may leave the print out.
    cloth = cloth | (enclosed(closed(cloth, gap)) > 0)
    depth = distance_from(~cloth)
    hem = (depth > 1) & (depth < 0.4 * depth.max())
    usual = lab[:, hem[0] if hem.any() else cloth[0]].median(1).values[:, None, None]
    weights = lab.new_tensor([SHADING, 1, 1])[:, None, None]
    is_plain = cloth & (length((lab - usual) * weights) < 1.5 * PRINTED)
    ground = median(spread(lab, is_plain.float()), cloth, max(1.0, side / 16))
    unlike = length((lab - ground) * weights)[None] > PRINTED
    unlike &= depth > gap
    fine = dilate(unlike, 3 * gap) & (length(lab - median(lab, cloth, gap / 2)) > 0.7 * PRINTED)
    whole = closed((unlike | fine) & (depth > gap), gap)
    labels = components(whole | (enclosed(whole) > 0), diagonal=True)
    outline = (labels > 0) & ~erode(labels > 0, 1)
    is_print = _count(labels, outline & (depth < gap + 2)) < MOST_ON_RIM * _count(labels, outline)
    areas = _count(labels, unlike) * is_print
    marks = (areas > LEAST_PIECE * areas.max())[labels]
    # The cloth keeps its own outline, except where the print runs up to it.
    is_ink = length(lab - ground) > 2 * PRINTED
    return dilate(marks, gap + 1) & ((depth > gap) | (cloth & dilate(is_ink & (depth > 2), 2)))


def _count(labels: Tensor, where: Tensor) -> Tensor:
    return labels[where].bincount(minlength=int(labels.max()) + 1)


def _extents(labels: Tensor) -> Tensor:
    """The longer side of each label's box."""
    places, index = torch.ones_like(labels[0]).nonzero(), labels.view(-1, 1).expand(-1, 2)
    blank = places.new_zeros(int(labels.max()) + 1, 2)
    first, last = (
        blank.scatter_reduce(0, index, places, end, include_self=False) for end in ("amin", "amax")
    )
    return (last - first).amax(1)
