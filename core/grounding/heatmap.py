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
from ..imaging.spatial import dilate, gaussian, resize
from ..models.siglip import Siglip
from ..runtime import remember
from .concepts import mean_patch, mean_word, vectors_of, vocabulary, wider_words
from .features import GRID, WHOLE, ImageFeatures
from .masks import box_of

LOGIT_SCALE = 100.0  # about the scale that SigLIP learned for its logits
MEAN_SHARE = 0.75  # of the mean patch, taken off every patch
SYNONYM_SIMILARITY = 0.96  # a rival this near to the noun is a synonym, and does not compete
AFFINITY = 9.0  # how strictly patches share scores only with what DINOv2 sees as alike
FIELD, KEYS = Size(48, 48), Size(24, 24)  # the cells of a map, and those that they take scores from
TILES = [Box(x, y, x + 149, y + 149, GRID) for y in (0, 107) for x in (0, 107)]
TILE_PATCHES, CLOSE_UP_WEIGHT = 14, 2  # across, as SigLIP was trained; against a tile's
CONTEXT = 0.1  # of a crop's longer side, added around it
THUMBNAIL = Size(160, 160)  # names a thing as well as SigLIP's own size does, in half the time
MARGIN, MIN_MARGIN = 0.2, 0.02  # around a mask in a thumbnail: of its side, and of the picture's
FILL_BLUR, FILL_GROWTH, FILL_PRIOR = 12.0, 3, 1e-3  # in a thumbnail's pixels; a weight


@dataclass(frozen=True)
class NounClassifier:
    """Zero-shot. The `labels` count for the noun, and `ignored` words are left out."""

    labels: tuple[str, ...]
    ignored: Collection[str] = ()

    def patch_heat(self, features: ImageFeatures) -> Tensor:
        """(1, n, n): the chance for each patch alone. A wire shows in it, but not to SAM."""
        patches = features.patches(WHOLE)
        return self._chance(_centered(patches).flatten(1)).view(1, *patches.shape[1:])

    def chance_in(self, features: ImageFeatures, box: Box) -> float:
        """The chance that a close-up of `box` is a picture of the noun."""
        return self.chance_of(features.crop_embedding(with_context(box)))

    def likeness(self, embedding: Tensor) -> Tensor:
        """How much more it is like the noun than like any noun, in logits."""
        return LOGIT_SCALE * ((vectors_of(self.labels) - mean_word()) @ embedding).amax(0)

    def chance_of(self, embedding: Tensor) -> float:
        return float(self._chance(embedding))

    def log_odds(self, embeddings: Tensor, scale: float = LOGIT_SCALE) -> Tensor:
        scores, count = scale * self._vectors @ embeddings, len(self.labels)
        return scores[:count].logsumexp(0) - scores[count:].logsumexp(0)

    def _chance(self, embeddings: Tensor) -> Tensor:
        return self.log_odds(embeddings).sigmoid()

    @cached_property
    def _vectors(self) -> Tensor:
        """The labels, then the rival words."""
        excluded = {*self.labels, *self.ignored, *wider_words(self.labels[0])}
        own, rivals = vectors_of(self.labels), vectors_of(sorted({*vocabulary()} - excluded))
        return torch.cat([own, rivals[rivals @ own[0] < SYNONYM_SIMILARITY]])


def with_context(box: Box) -> Box:
    return box.grown(round(CONTEXT * max(box.size)))


def close_look(features: ImageFeatures, mask: Tensor, erased: bool = False) -> Tensor:
    """SigLIP's embedding of a boolean mask in its surroundings, or of those with it filled in."""
    box = box_of(mask).to(features.version.size.working)
    box = box.grown(max(round(MARGIN * max(box.size)), round(MIN_MARGIN * max(box.frame))))
    box = Box.around(*box.center, Size(*(max(s, max(box.size) // 2) for s in box.size)), box.frame)
    crop = resize(features.crop(box), THUMBNAIL)
    if not erased:
        key = "close look", features.version.digest, box
        return remember(key, lambda: Siglip.ready().embed_thumbnail(crop))
    hole = resize(resize(mask[None].float(), box.frame)[:, box.rows, box.columns], THUMBNAIL)
    known = 1 - dilate(hole, FILL_GROWTH)
    fill = gaussian(crop * known, FILL_BLUR) + FILL_PRIOR * crop.mean((1, 2), keepdim=True)
    fill /= gaussian(known, FILL_BLUR) + FILL_PRIOR
    return Siglip.ready().embed_thumbnail(fill.lerp(crop, known))


def _centered(patches: Tensor) -> Tensor:
    return patches - MEAN_SHARE * mean_patch()[:, None, None]


def meanings(features: ImageFeatures, close_up: Box | None = None) -> Tensor:
    """(D, cells of the field). A patch takes on the meaning of all around it, less so in a tile."""
    total = mean_patch().new_zeros(len(mean_patch()), *FIELD)
    for tile, weight in (*((tile, 1) for tile in TILES), (close_up, CLOSE_UP_WEIGHT)):
        if tile:
            box, patches = tile.to(FIELD), features.patches(tile, TILE_PATCHES)
            total[:, box.rows, box.columns] += weight * resize(_centered(patches), box.size)
    return F.normalize(total.flatten(1), dim=0)


def look_alikes(features: ImageFeatures, size: Size) -> Tensor:
    """(D, cells): unit vectors that are near each other for the cells of one thing."""
    seen = features.dinov2().layers[1:].flatten(0, 1)
    return F.normalize(resize(seen - seen.mean((1, 2), keepdim=True), size).flatten(1), dim=0)


def pooled_scores(features: ImageFeatures, scores: Tensor) -> Tensor:
    """Alone, a patch is noisy. DINOv2 knows what belongs together (ProxyCLIP, Lan et al. 2024)."""

    def affinity() -> Tensor:
        cells, keys = (look_alikes(features, size) for size in (FIELD, KEYS))
        return (AFFINITY * cells.T @ keys).softmax(1)

    weights = remember(("affinity", features.version.digest), affinity)
    return (weights @ resize(scores, KEYS).flatten()).view_as(scores)
