"""What the subject head sees in a picture, and how far a mask departs from it."""

from torch import Tensor

from ..imaging import spatial
from ..models.dinov2 import Dinov2
from ..runtime import remember
from .features import GRID, ImageFeatures
from .subject_head import subject_logits

FINE_PATCHES, FINE_WEIGHT = 784, 2 / 3
BLUR = 3  # cells of the grid: the head cannot place an edge more exactly


def subject_map(features: ImageFeatures) -> Tensor:
    """The subject head's logits on the grid."""
    coarse, fine = views(features)
    return coarse.lerp(fine, FINE_WEIGHT)


def views(features: ImageFeatures) -> list[Tensor]:
    """The picture, and its mirror image in finer patches. The head errs differently on each."""

    def look() -> list[Tensor]:
        mirrored = Dinov2.ready().embed(features.rgb.flip(-1), FINE_PATCHES)
        maps = subject_logits(features.dinov2()), subject_logits(mirrored).flip(-1)
        return [spatial.resize(one, GRID)[0] for one in maps]

    return remember(("subject views", features.version.digest), look)


def disputed(features: ImageFeatures, mask: Tensor) -> Tensor:
    """For each cell of a boolean mask, the head's chance that it is wrong. 0 along the outline."""
    chance = subject_map(features).sigmoid()
    return chance * ~spatial.dilate(mask, BLUR) + (1 - chance) * spatial.erode(mask, BLUR)


def disputed_share(features: ImageFeatures, mask: Tensor) -> float:
    return float(disputed(features, mask).sum() / mask.sum().clamp(min=1))


def overlap(one: Tensor, other: Tensor) -> float:
    """The IoU of two masks, which may be soft."""
    one, other = one.float(), other.float()
    return float(one.minimum(other).sum() / one.maximum(other).sum().clamp(min=1e-6))
