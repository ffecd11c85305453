"""DINOv2: features of a picture's patches, learned without labels."""

import math
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

from ..imaging.coordinates import Size
from ..imaging.spatial import resize, size_of
from .inputs import standardize
from .model import Model, halved

PATCH_SIDE = 14
PATCHES = 400  # in a picture, unless more are asked for
LAYERS = (6, 9, 12)  # earlier layers hold more of the texture, later ones more of the meaning
MAX_RATIO = 3.0  # a longer picture is squeezed to this


class PatchFeatures(NamedTuple):
    summary: Tensor  # (D,): the class token, for the whole picture
    layers: Tensor  # (len(LAYERS), D, h, w), stretched over the whole picture

    @property
    def patches(self) -> Tensor:
        """(D, h, w): the last layer."""
        return self.layers[-1]


class Dinov2(Model):
    role = "features"

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        from transformers import Dinov2Model

        self.net = Dinov2Model.from_pretrained(folder, use_safetensors=True)

    def embed(self, rgb: Tensor, patches: int = PATCHES) -> PatchFeatures:
        """About that many patches, in the picture's aspect ratio."""
        width, height = size_of(rgb)
        ratio = min(max(width / height, 1 / MAX_RATIO), MAX_RATIO)
        grid = Size(round(math.sqrt(patches * ratio)), round(math.sqrt(patches / ratio)))
        pixels = standardize(resize(rgb, grid.scaled(PATCH_SIDE), "bicubic").to(self.net.device))
        with halved(pixels.device):
            states = self.net(pixel_values=pixels, output_hidden_states=True).hidden_states
        tokens = self.net.layernorm(torch.cat([states[layer] for layer in LAYERS]).float())
        layers = tokens[:, 1:].transpose(1, 2).unflatten(2, (grid.height, grid.width))
        return PatchFeatures(tokens[-1, 0].clone(), layers.contiguous())
