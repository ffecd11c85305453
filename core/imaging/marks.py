"""Finds marks that do not belong on a surface: spots and dust, or a print."""

import torch
from torch import Tensor

from .color import length, to_lab
from .coordinates import Box
from .marks_net import speck_chance
from .masks import components, distance_from, enclosed, joined_to, side_of
from .spatial import bounds, closed, dilate, erode, gaussian, size_of
from .spreading import median, spread

SURE, FADED = 0.3, 0.4  # a spot's least chance; and the share of that at which it ends
SIDES = (640, 240)  # pixels to which a surface is brought, for specks and for blots
HIGHLIGHT = 5.0  # L*
SHADING = 0.5  # the weight of lightness in a print's difference from the cloth, which has folds
PRINTED = 11.0  # ΔE
GAPS = 0.025  # in sides of the cloth: a print's pieces this near are one
LEAST_PIECE = 0.15  # of the largest piece of a print. Smaller ones are folds
MOST_ON_RIM = 0.45  # of a print's outline. With more, it is hair, an arm or shade


def spots(rgb: Tensor, surface: Tensor, sensitivity: float = 1.0) -> Tensor:
    """Small blots that stand alone on the boolean `surface`."""
    box, found = bounds(surface) or Box.whole(size_of(rgb)), torch.zeros_like(surface)
    at, least = (slice(None), box.rows, box.columns), SURE / sensitivity
    scales = [min(side / side_of(surface), 1) for side in SIDES]
    specks, blots = (speck_chance(rgb[at], scale) for scale in (scales[0], min(scales[1], 0.6)))
    # Only dust is lighter than its ground. What is larger, or has a glow, is a highlight.
    light, sigma = to_lab(rgb[at])[:1], 3 / scales[0]
    lighter = light - median(light, surface[at], 2 * sigma)
    is_highlight = dilate(gaussian(lighter, sigma) > HIGHLIGHT, round(sigma))
    chance = specks.maximum(blots * (lighter < 0)) * (erode(surface, 2)[at] & ~is_highlight)
    found[at] = joined_to(chance > least, chance > FADED * least, diagonal=True)
    return dilate(found, 1) & surface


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
