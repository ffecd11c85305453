"""The outputs of DETR, DINOv2, SAM and SigLIP for one picture, computed on demand and cached."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import torch
from torch import Tensor

from ..imaging.coordinates import Box, Size
from ..models.detr import Detr
from ..models.dinov2 import PATCHES, Dinov2, PatchFeatures
from ..models.sam import Sam
from ..models.siglip import Siglip
from ..picture.version import Version
from ..runtime import remember, remember_each
from ..runtime.cache import CacheGroup
from .masks import completed, stability, tidied

T = TypeVar("T")

GRID = Size(256, 256)  # SAM's masks, stretched over the whole picture. Grounding works on this.
WHOLE = Box.whole(GRID)
PATCHES_ACROSS = 24
PROMPTS_AT_ONCE = 8  # each takes about 30 MB in the decoder
KEPT_EMBEDDINGS = 3  # of one picture's scenes, at 16 MB each


@dataclass(frozen=True)
class ImageFeatures:
    """Boxes may have any frame. Points are (x, y) from 0 to 1."""

    version: Version

    @cached_property
    def rgb(self) -> Tensor:
        return self.version.preview().flat

    def detections(self) -> tuple[Tensor, dict[str, Tensor]]:
        return self._once("detections", lambda: Detr.ready().detect(self.rgb))

    def embedding(self) -> list[Tensor]:
        group = CacheGroup(("embedding", self.version.original.digest), KEPT_EMBEDDINGS)
        key = "embedding", self.version.digest
        return remember(key, lambda: Sam.ready().embed(self.rgb), group)

    def dinov2(self, box: Box = WHOLE, patches: int = PATCHES) -> PatchFeatures:
        """Of the picture or a crop, cut into about that many patches."""
        box = box.to(self.version.size.working)
        return self._once(
            ("dinov2", box, patches), lambda: Dinov2.ready().embed(self.crop(box), patches)
        )

    def patches(self, box: Box, across: int = PATCHES_ACROSS) -> Tensor:
        """(D, n, n): SigLIP's embedding of each patch of a crop."""
        return self._once(
            ("patches", box, across), lambda: Siglip.ready().embed_patches(self.crop(box), across)
        )

    def tokens(self) -> Tensor:
        """(n, n, D): SigLIP's patches of the picture, for `Siglip.pool`."""
        return self._once("tokens", lambda: Siglip.ready().embed_tokens(self.rgb))

    def crop_embedding(self, box: Box) -> Tensor:
        """(D,): SigLIP's embedding of the whole crop."""
        return crop_embeddings([(self, box)])[0]

    def crop(self, box: Box) -> Tensor:
        box = box.to(self.version.size.working)
        return self.rgb[:, box.rows, box.columns]

    def masks(
        self,
        boxes: Sequence[Box] = (),
        points: Tensor | None = None,
        inside: Tensor | None = None,
        several: bool = False,
    ) -> tuple[Tensor, Tensor]:
        """`Sam.decode`, for any number of prompts."""
        embedding, sam = self.embedding(), Sam.ready()
        corners = embedding[0].new_tensor([box.relative_edges for box in boxes]) if boxes else None
        results = []
        for start in range(0, len(boxes if points is None else points), PROMPTS_AT_ONCE):
            batch = slice(start, start + PROMPTS_AT_ONCE)
            box, point, side = (p if p is None else p[batch] for p in (corners, points, inside))
            results.append(sam.decode(embedding, box, point, side, several))
        logits, quality = zip(*results, strict=True)
        return torch.cat(logits), torch.cat(quality)

    def clean_masks(self, clicks: Tensor, least: float) -> list[tuple[Tensor, float]]:
        """SAM's logits for (N, 2) clicks, where their quality is above `least`. The best first."""
        logits, quality = self.masks(points=clicks[:, None], several=True)
        scores = quality.minimum(stability(logits)).flatten().tolist()
        options = sorted(zip(logits.flatten(0, 1), scores, strict=True), key=lambda pair: -pair[1])
        return [(tidied(option), score) for option, score in options if score > least]

    def outline(self, box: Box) -> Tensor:
        """The logits of the one thing in a box."""
        return self._once(
            ("outline", box), lambda: tidied(completed(self.masks([box])[0][0, 0], box))
        )

    def _once(self, name: object, compute: Callable[[], T]) -> T:
        return remember((name, self.version.digest), compute)


def crop_embeddings(crops: Sequence[tuple[ImageFeatures, Box]]) -> list[Tensor]:
    """SigLIP's embedding of each crop. Those that are not cached run in one batch."""
    return remember_each(crops, lambda crop: ("meaning", crop[0].version.digest, crop[1]), _embed)


def _embed(crops: Sequence[tuple[ImageFeatures, Box]]) -> Sequence[Tensor]:
    return Siglip.ready().embed_images([features.crop(box) for features, box in crops]).unbind()
