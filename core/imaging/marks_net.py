"""Finds wires, and dust and scratches. The network was fitted on ones drawn into real photos."""

from pathlib import Path

import torch
from torch import Tensor

from .spatial import gaussian, resize, size_of
from .unet import predicted

WEIGHTS_FILE = Path(__file__).with_suffix(".safetensors")


def wire_chance(rgb: Tensor) -> Tensor:
    """(1, H, W), for lines of up to 8 pixels in width. Ledges and seams get some of it too."""
    return predicted(WEIGHTS_FILE, marks_cues(rgb))[:1].sigmoid()


def speck_chance(rgb: Tensor, scale: float = 1.0) -> Tensor:
    """(1, H, W), for specks of up to 7 pixels in the picture at that scale."""
    cues = marks_cues(resize(rgb, size_of(rgb).scaled(scale)))
    return resize(predicted(WEIGHTS_FILE, cues)[1:].sigmoid(), size_of(rgb))


def marks_cues(rgb: Tensor) -> Tensor:
    details = [(gain * (rgb - gaussian(rgb, sigma))).asinh() for gain, sigma in ((30, 1), (12, 4))]
    return torch.cat([4 * (rgb - 0.5), *details], -3)
