"""Completes a region that is recolored or removed, with the pieces of its paint that it has missed.

A strap cuts a garment in two, and one flower of twenty is found. Each missed piece has the region's
color, and DINOv2 sees the same stuff in it.
"""

from dataclasses import replace

import torch
import torch.nn.functional as F
from torch import Tensor

from ..imaging import paint, spatial
from ..imaging.color import length, to_lab
from ..imaging.masks import side_of
from ..picture.region import Region
from . import masks
from .features import ImageFeatures
from .heatmap import FIELD, look_alikes

# Set on the tuning photos.
PIXELS = 400 * 400
LEAST_PURITY = 0.1  # of the paint. A gray is the color of too much else
SLACK = 0.02, 0.22  # by which a tint may differ: always, and as a share of the paint's
SHADES = 22.0  # in L*
SURE = 0.7
ALIKE, ALIKE_IF_VIVID = 0.5, 0.33  # cosines
NEAR = 0.12  # of the thing's side: a piece of one thing lies no farther from the rest
LEAST_PIECE, MAX_PIECES = 24, 40  # pixels, and pieces


def with_its_paint(features: ImageFeatures, region: Region, *, is_several: bool) -> Region:
    size = spatial.size_of(features.rgb).within(PIXELS)
    lab = to_lab(spatial.gaussian(spatial.resize(features.rgb, size), 0.7))
    if not (own := region.at(size) > 0.5).any():
        return region
    old = paint.main_paint(lab[:, None, own[0]]).median(1).values.view(3, 1, 1)
    if (purity := float(paint.purity(old))) < LEAST_PURITY:
        return region
    same = length(paint.tint(lab) - paint.tint(old))[None] < SLACK[0] + SLACK[1] * purity
    same &= (lab[:1] - old[:1]).abs() < SHADES
    if is_vivid := purity > paint.VIVID[1]:  # its hue alone tells it, in any light
        same |= (paint.certainty(lab, old) > SURE) & (paint.purity(lab) > SURE * purity)
    same = spatial.opened(same & ~own, 1)
    near = spatial.dilate(own, round(NEAR * side_of(own)))
    pieces = [
        piece
        for piece in masks.large_pieces(same, 0)[:MAX_PIECES]
        if piece.sum() >= LEAST_PIECE and (is_several or (piece & near).any())
    ]
    if not pieces:
        return region
    first, *looks = _looks(features, torch.cat([own, *pieces]))
    least = ALIKE_IF_VIVID if is_vivid else ALIKE
    missed = [one for one, look in zip(pieces, looks, strict=True) if look @ first > least]
    if not missed:
        return region
    more = spatial.dilate(torch.stack(missed).any(0), 1).float()
    mask = region.mask.maximum((spatial.resize(more, spatial.size_of(region.mask)) > 0.5).float())
    return replace(region, mask=mask, origin=f"{region.origin}, and more of its color")


def _looks(features: ImageFeatures, areas: Tensor) -> Tensor:
    cells = spatial.resize(areas.float(), FIELD).flatten(1)
    return F.normalize(cells @ look_alikes(features, FIELD).T, dim=1)
