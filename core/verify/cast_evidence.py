"""Evidence that a white balance left no cast, by measures that the tool does not use."""

from torch import Tensor

from ..imaging.color import length
from .averages import channel_means, means, picked, quantiles
from .limits import NEAR_GRAY

WHITE_PATCH = 0.85  # quantile of L* above which pixels show the light's color
CAST_SIGNS = ("overall", "lights", "grays", "moved", "drained")


def cast_evidence(before: Tensor, after: Tensor) -> list[Tensor]:
    """Each of `CAST_SIGNS`, for (3, 1, 1, N) and (3, B, 1, N) CIELAB samples."""
    old, new = before[1:], after[1:]
    light = before[0] >= quantiles(before[0], WHITE_PATCH)
    variety = (length(ab.std(-1, correction=0, keepdim=True)) + 1 for ab in (old, new))
    return [
        length(channel_means(new)).log1p(),  # gray world
        length(channel_means(picked(new, light))).log1p(),  # white patch
        means(length(new) < NEAR_GRAY / 2, after[0]),
        length(channel_means(new - old)).log1p(),
        (next(variety) / next(variety)).log(),
    ]
