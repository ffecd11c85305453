"""Finds wires, and dust and scratches. The network was fitted on ones drawn into real photos."""

from pathlib import Path

import torch
from torch import Tensor

from .spatial import gaussian, resize, size_of
from .unet import predicted

WEIGHTS_FILE = Path(__file__).with_suffix(".safetensors")


def marks_chances(rgb: Tensor) -> Tensor:
    """(2, H, W): of a line up to 8 pixels wide, and of a speck up to 7. Seams get some too."""
    return predicted(WEIGHTS_FILE, marks_cues(rgb)).sigmoid()


def speck_chance(rgb: Tensor, scale: float) -> Tensor:
    """(1, H, W), for the picture at that scale."""
    return resize(marks_chances(resize(rgb, size_of(rgb).scaled(scale)))[1:], size_of(rgb))


def marks_cues(rgb: Tensor) -> Tensor:
    details = [(gain * (rgb - gaussian(rgb, sigma))).asinh() for gain, sigma in ((30, 1), (12, 4))]
    return torch.cat([4 * (rgb - 0.5), *details], -3)
