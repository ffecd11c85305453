"""Where a noun is, and whether a crop shows it, by SigLIP.

SigLIP's similarities have no scale of their own, so the noun is classified against a vocabulary of
other words. A noun that is not in the picture then scores low everywhere.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import torch
import torch.nn.functional as F
from torch import Tensor

from ..imaging.coordinates import Box, Size
from ..imaging.spatial import resize, size_of
from .concepts import mean_patch, vectors_of, vocabulary, wider_words
from .features import GRID, WHOLE, ImageFeatures

LOGIT_SCALE = 100.0  # about the scale that SigLIP learned for its logits
MEAN_SHARE = 0.75  # of the mean patch, taken off every patch
SYNONYM_SIMILARITY = 0.96  # a rival this near to the noun is a synonym, and does not compete
AFFINITY = 9.0  # how strictly patches share scores only with what DINOv2 sees as alike
HEAT_SCALE = 60.0  # for the patches' mean, which is surer of itself than a close-up
HEAT_SIZE = Size(48, 48)
CONTEXT = 0.1  # of a crop's longer side, added around it


@dataclass(frozen=True)
class NounClassifier:
    """Zero-shot. The `labels` count for the noun, and `ignored` words are left out."""

    labels: tuple[str, ...]
    ignored: Collection[str] = ()

    def heat(self, features: ImageFeatures, box: Box = WHOLE) -> Tensor:
        """On the grid, the chance that each pixel shows the noun. 0 outside `box`."""
        patches = features.patches(box)
        shared = _centered(patches) @ _affinity(features, box, size_of(patches)).T
        chance = self._chance(F.normalize(shared, dim=0), HEAT_SCALE)
        box = box.to(GRID)
        heat = chance.new_zeros(GRID.height, GRID.width)
        heat[box.rows, box.columns] = resize(chance.view(1, *HEAT_SIZE), box.size)[0]
        return heat

    def patch_heat(self, features: ImageFeatures) -> Tensor:
        """(1, n, n): the chance for each patch alone. A wire shows in it, but not to SAM."""
        patches = features.patches(WHOLE)
        return self._chance(_centered(patches)).view(1, *patches.shape[1:])

    def chance_in(self, features: ImageFeatures, box: Box) -> float:
        """The chance that a close-up of `box` is a picture of the noun."""
        return self.chance_of(features.crop_embedding(with_context(box)))

    def chance_of(self, embedding: Tensor) -> float:
        return float(self._chance(embedding))

    def _chance(self, embeddings: Tensor, scale: float = LOGIT_SCALE) -> Tensor:
        return (scale * self._vectors @ embeddings).softmax(0)[: len(self.labels)].sum(0)

    @cached_property
    def _vectors(self) -> Tensor:
        """The labels, then the rival words."""
        excluded = {*self.labels, *self.ignored, *wider_words(self.labels[0])}
        own, rivals = vectors_of(self.labels), vectors_of(sorted({*vocabulary()} - excluded))
        return torch.cat([own, rivals[rivals @ own[0] < SYNONYM_SIMILARITY]])


def with_context(box: Box) -> Box:
    return box.grown(round(CONTEXT * max(box.size)))


def _centered(patches: Tensor) -> Tensor:
    return patches.flatten(1) - MEAN_SHARE * mean_patch()[:, None]


def _affinity(features: ImageFeatures, box: Box, patches: Size) -> Tensor:
    """For each pixel of the heat map, the weights of the patches that it takes its score from.

    Alone, a patch is noisy. DINOv2 knows what belongs together (ProxyCLIP, Lan et al. 2024).
    """
    seen = features.dinov2(box).layers[1:].flatten(0, 1)
    seen = seen - seen.mean((1, 2), keepdim=True)
    pixels, keys = (F.normalize(resize(seen, s).flatten(1), dim=0) for s in (HEAT_SIZE, patches))
    return (AFFINITY * pixels.T @ keys).softmax(1)
