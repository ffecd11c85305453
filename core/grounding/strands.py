"""Where an outline is hair, fur, feathers or foliage. `scripts/fit_strands.py` fits the probe."""

from pathlib import Path

from torch import Tensor

from ..runtime.weights import fitted_weights
from .features import ImageFeatures

WEIGHTS_FILE = Path(__file__).with_suffix(".safetensors")


def strand_chance(features: ImageFeatures) -> Tensor:
    """(1, h, w) over DINOv2's patches. It means nothing on the background."""
    probe = fitted_weights(WEIGHTS_FILE)
    patches = features.dinov2().patches.movedim(0, -1)
    return (patches @ probe["weight"] + probe["bias"]).sigmoid()[None]
