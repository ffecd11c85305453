"""A small network on DINOv2's features that names the surfaces of rooms and landscapes.

SigLIP cannot: it gives a blank patch the meaning of the scene around it, so that the sky over a
street scores as "road", and the wall behind a vase as "flowers". `scripts/fit_stuff.py` fits it.
"""

from collections.abc import Collection, Mapping
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import Tensor

from ..imaging import spatial
from ..models.dinov2 import PatchFeatures
from ..runtime import remember
from ..runtime.weights import fitted_weights
from .features import GRID, ImageFeatures

WEIGHTS_FILE = Path(__file__).with_suffix(".safetensors")
SURFACES = (
    "other", "sky", "water", "grass", "trees", "snow", "dirt", "road", "rocks", "building",
    "wall", "floor", "ceiling", "cabinet", "countertop",
)  # fmt: skip
AFFINITY = 15.0  # how strictly a patch shares its scores only with the patches like it


def surface_chance(features: ImageFeatures, names: Collection[str]) -> Tensor:
    """On the grid, the chance that each pixel shows one of those surfaces."""
    return surface_chances(features)[[SURFACES.index(name) for name in names]].sum(0)


def surface_chances(features: ImageFeatures) -> Tensor:
    def look() -> Tensor:
        logits = stuff_logits(fitted_weights(WEIGHTS_FILE), features.dinov2())
        return spatial.resize(logits, GRID).softmax(0)

    return remember(("surfaces", features.version.digest), look)


def stuff_logits(weights: Mapping[str, Tensor], features: PatchFeatures) -> Tensor:
    """(surfaces, h, w)"""
    own = patch_logits(weights, head_input(features))
    unit = F.normalize(features.patches.flatten(1), dim=0)
    shared = (AFFINITY * unit.T @ unit).softmax(1) @ own
    return own.lerp(shared, 0.5).T.unflatten(1, features.patches.shape[1:])


def head_input(features: PatchFeatures) -> Tensor:
    """(h × w, layers × D + 1). The last is a patch's height in the picture."""
    layers = F.layer_norm(features.layers.movedim(1, -1), features.layers.shape[1:2])
    rows = spatial.centers(layers.shape[1], layers)[:, None, None].expand(-1, layers.shape[2], 1)
    return torch.cat([*layers, 4 * rows], -1).flatten(0, 1)


def patch_logits(weights: Mapping[str, Tensor], inputs: Tensor) -> Tensor:
    hidden = F.gelu(F.linear(inputs, weights["hidden.weight"], weights["hidden.bias"]))
    return F.linear(hidden, weights["out.weight"], weights["out.bias"])
