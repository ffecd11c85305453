"""Evidence on whether a filled place will go unnoticed.

A fill is mostly right where its surroundings are calm, and are of a stuff that repeats.
"""

import math

import torch
import torch.nn.functional as F
from torch import Tensor

from ..grounding.features import GRID, ImageFeatures
from ..imaging import spatial
from ..imaging.coordinates import Box
from ..imaging.masks import distance_from, side_of
from ..imaging.rays import guessed
from ..imaging.spreading import spread
from ..picture.version import Version
from .chances import Evidence
from .limits import MASK_LEVEL
from .region_evidence import PATCHES, cropped, surroundings

SIDE, CONTEXT = 40, 0.8  # pixels to which the root of a place's area is reduced, and a share of it
BESIDE = 8  # of those pixels: how far from a removed thing its shade and its parts are looked for
NEIGHBORS = 3.5  # patches: nearer ones always look alike
NOISE = 0.012  # in sRGB
WORST = 0.1  # the share of the pixels that a fault is measured on


def removal_evidence(result: Version, thing: Tensor) -> Evidence:
    """For a (1, H, W) mask of where the thing was. The fill itself uses no model."""
    return {**_in_pixels(result, thing, BESIDE), **_in_patches(result, thing)}


def margin_evidence(result: Version, margin: Tensor) -> Evidence:
    return _in_pixels(result, margin, 1)


def change_evidence(source: Version, result: Version) -> Evidence:
    """Of all that changed: erased letters, or the old and the new place of a moved thing."""
    changed = (source.preview().flat != result.preview().flat).any(0, keepdim=True)
    return _in_pixels(result, changed, 1)


def _in_pixels(result: Version, place: Tensor, reach: int) -> Evidence:
    """How far the surroundings disagree on what lies there, and how far the result departs."""
    rgb = result.preview().flat
    place = _solid(spatial.resize(place.float(), spatial.size_of(rgb)))
    side = side_of(place)
    box = (spatial.bounds(place) or Box.whole(result.size)).grown(round(CONTEXT * side) + BESIDE)
    crop = torch.cat([rgb, place])[:, box.rows, box.columns]
    colors, share = spatial.resize(crop, box.size.scaled(min(1, SIDE / side))).split(3)
    zone = distance_from(_solid(share)) <= reach
    odd, doubt = _oddness(spatial.gaussian(colors, 0.8), zone.float())
    return {
        "clutter": math.log(_worst(doubt[zone]) + 0.01),
        "odd": math.log(_worst(odd[zone]) + 0.3),
    }


def _oddness(colors: Tensor, zone: Tensor) -> tuple[Tensor, Tensor]:
    """How far `zone` departs from what rays predict, and how far they disagree."""
    beyond = spread(colors, 1 - zone)
    forms = spatial.gaussian(_apart(beyond, spatial.gaussian(beyond, 4)) * (1 - zone), 3)
    forms /= spatial.gaussian(1 - zone, 3).clamp(min=1e-3)
    ground, doubt = guessed(torch.cat([colors, forms]), zone)
    return _apart(colors, ground[:3]) / (NOISE + 0.6 * doubt + ground[3:]), doubt


def _apart(one: Tensor, other: Tensor) -> Tensor:
    return (one - other).square().mean(0, keepdim=True).sqrt()


def _in_patches(result: Version, place: Tensor) -> Evidence:
    """By DINOv2: whether its texture is found nowhere else, and whether it means the same."""
    mask = _solid(spatial.resize(place.float(), GRID)[0])
    layers = ImageFeatures(result).dinov2(around := surroundings(mask), PATCHES).layers
    core = _solid(cropped(mask, around, layers[0]))
    near = spatial.dilate(core, 1).flatten()
    texture, meaning = (F.normalize(layers[n].flatten(1), dim=0).T for n in (0, -1))
    cells = torch.ones_like(core[0]).nonzero().float()
    is_apart = (torch.cdist(cells[near], cells) > NEIGHBORS) & ~near
    inside, ground = meaning[core.flatten()].sum(0), meaning[~near].sum(0)
    return {
        "rare": 1 - float((texture[near] @ texture.T * is_apart).amax(1).mean()),
        "blends": float(F.cosine_similarity(inside, ground, 0)),
    }


def _solid(mask: Tensor) -> Tensor:
    """Never empty, though a wire fills no cell."""
    return mask >= MASK_LEVEL * mask.max()


def _worst(values: Tensor) -> float:
    return float(values.topk(math.ceil(WORST * len(values))).values.mean())
