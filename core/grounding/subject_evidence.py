"""How likely a mask is to be the whole subject, from what several sources see."""

from typing import NamedTuple

import torch
from torch import Tensor

from ..imaging import spatial
from ..models.dinov2 import Dinov2
from ..runtime import remember
from .detected_subject import detected_subjects, outlined
from .features import GRID, ImageFeatures
from .subject_head import subject_logits

FINE_PATCHES, FINE_WEIGHT = 784, 2 / 3
SURE, UNSURE = 0.9, 0.75  # a chance of the head's; an IoU with its map
SETTLED = 0.85  # IoU; set on the tuning photos
EDGE = 2  # cells of the grid


class Evidence(NamedTuple):
    """Each is an IoU, from 0 to 1."""

    head: float  # with the subject head's map, which is soft where the head is unsure
    views: float  # between the head's maps of the picture and of its mirror image
    detector: float  # with the detector's subject; 0 when it sees none, or was not needed

    @classmethod
    def of(cls, features: ImageFeatures, mask: Tensor) -> "Evidence":
        """`mask` is boolean, on the grid."""
        first, second = (view.sigmoid() for view in _views(features))
        detected = _detector_view(features, mask)
        return cls(
            overlap(mask, subject_map(features).sigmoid()),
            overlap(first, second),
            0.0 if detected is None else overlap(mask, detected),
        )

    @property
    def signals(self) -> dict[str, float]:
        """What the chance of a right mask is fitted on."""
        return {"head": self.head, "views": self.views}

    @property
    def agreement(self) -> float:
        return (2 * self.head + self.views) / 3


def is_settled(features: ImageFeatures, mask: Tensor) -> bool:
    """True if both of the head's views agree with the mask so well that no detector is needed."""
    return all(overlap(mask, view.sigmoid()) > SETTLED for view in _views(features))


def is_piece(features: ImageFeatures, mask: Tensor, whole: Tensor) -> bool:
    """True if the head is unsure of its mask, and all that it is sure of lies in `whole`.

    It has then marked the striking part of a thing, such as the blossoms of a plant.
    """
    first, second = (view.sigmoid() for view in _views(features))
    sure = first.minimum(second) > SURE
    is_unsure = overlap(mask, subject_map(features).sigmoid()) < UNSURE
    return is_unsure and bool((sure & whole).sum() > SURE * sure.sum())


def disputed(features: ImageFeatures, mask: Tensor) -> Tensor:
    """Where another view contradicts the mask, by more than the width of an edge."""
    views = [view > 0 for view in _views(features)]
    if (detected := _detector_view(features, mask)) is not None:
        views.append(detected)
    return spatial.dilate(spatial.erode((torch.stack(views) != mask).any(0), EDGE), EDGE)


def subject_map(features: ImageFeatures) -> Tensor:
    """The subject head's logits on the grid."""
    first, second = _views(features)
    return first.lerp(second, FINE_WEIGHT)


def overlap(one: Tensor, other: Tensor) -> float:
    """The IoU of two masks, which may be soft."""
    one, other = one.float(), other.float()
    return float(one.minimum(other).sum() / one.maximum(other).sum().clamp(min=1e-6))


def _views(features: ImageFeatures) -> list[Tensor]:
    """The picture, and its mirror image in finer patches. The head errs differently on each."""

    def look() -> list[Tensor]:
        mirrored = Dinov2.ready().embed(features.rgb.flip(-1), FINE_PATCHES)
        maps = subject_logits(features.dinov2()), subject_logits(mirrored).flip(-1)
        return [spatial.resize(one, GRID)[0] for one in maps]

    return remember(("subject views", features.version.digest), look)


def _detector_view(features: ImageFeatures, mask: Tensor) -> Tensor | None:
    seen = [] if is_settled(features, mask) else detected_subjects(features)
    return outlined(features, seen) > 0 if seen else None
