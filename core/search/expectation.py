"""The colors that each part of a photo would have in a good photo, judged by what it shows.

DINOv2 is given the photo in gray, at one standard range and brightness. So the answer hardly
depends on the photo's faults: snow is expected white and grass green, however they came out.
"""

import math
from collections.abc import Mapping

import torch
import torch.nn.functional as F
from torch import Tensor

from ..imaging import color
from ..models.dinov2 import Dinov2
from ..picture import Picture
from .cues import quantiles, weighted_mean
from .dials import NARROWEST

PATCHES, PIXELS = 80, 160 * 160
ENDS, MEAN = (0.005, 0.995), 0.45  # the quantiles that become black and white, and the mean gray
UNIT = 20.0  # ΔE in one unit of the networks' inputs and outputs
CHANNELS = 6  # L*, a*, b* and chroma; then the logs of the likely errors of color and of L*


def patch_features(picture: Picture) -> Tensor:
    """(h, w, D) on the CPU."""
    gray = color.luminance(picture.resized(picture.size.within(PIXELS)).flat)
    low, high = gray.quantile(color.constant(ENDS, gray))
    gray = ((gray - low) / (high - low).clamp(min=1e-3)).clamp(1e-3, 0.999)
    for _ in range(3):
        gray = gray ** (math.log(MEAN) / gray.mean().log())
    layers = Dinov2.ready().embed(gray.expand(3, -1, -1), PATCHES).layers.float().cpu()
    tone = F.adaptive_avg_pool2d(gray.cpu(), (layers.shape[2], layers.shape[3]))
    return torch.cat([layers.flatten(0, 1), tone]).permute(1, 2, 0)


def expected_colors(weights: Mapping[str, Tensor], features: Tensor) -> Tensor:
    """(members, N, CHANNELS) for (N, D) features."""
    hidden = F.silu(features @ weights["w1"] + weights["b1"])
    tone = 4 * features[..., -1:] - 2
    hidden = torch.cat([hidden, hidden * tone], -1)
    return hidden @ weights["w2"] + weights["b2"] + tone * weights["tone"]


def expected_map(weights: Mapping[str, Tensor], features: Tensor) -> Tensor:
    """(members, h, w, CHANNELS) for (h, w, D) features."""
    return expected_colors(weights, features.flatten(0, 1)).unflatten(1, features.shape[:2])


def colors(rgb: Tensor) -> Tensor:
    """The first four channels, as they are in (..., 3, H, W) sRGB."""
    lightness, a, b = color.to_lab(rgb).unbind(-3)
    return torch.stack([lightness - 50, a, b, a.hypot(b)], -3) / UNIT


def at(expected: Tensor, places: Tensor) -> Tensor:
    """(CHANNELS, P) of an (h, w, CHANNELS) map, at (2, P) coordinates from 0 to 1."""
    grid = 2 * places.T[None, None] - 1
    planes = expected.permute(2, 0, 1)[None]
    return F.grid_sample(planes, grid, padding_mode="border", align_corners=False)[0, :, 0]


def mismatch(pixels: Tensor, expected: Tensor) -> Tensor:
    """(N, F): how (N, 3, 1, P) pixels differ from what is expected, in each kind of place."""
    low, high = quantiles(pixels.flatten(1), ENDS).T[..., None, None, None]
    seen = colors(((pixels - low) / (high - low).clamp(min=NARROWEST)).clamp(0, 1))[:, :, 0]
    tone, a, b, chroma, color_doubt, tone_doubt = expected
    sure = (-2 * color_doubt).exp()
    kinds = torch.stack([tone, -tone, -a, -b, a + b, chroma]).mul(2).softmax(-1)
    weights = torch.cat([torch.stack([sure, sure**2, (-2 * tone_doubt).exp()]), kinds * sure**0.5])
    excess = weighted_mean((3 * (seen - expected[:4])).asinh()[:, :, None], weights)
    ratio = (seen[:, 3].mean(-1, keepdim=True) + 0.05) / (chroma.mean().clamp(min=0) + 0.05)
    overall = torch.cat([expected.mean(-1), sure.mean().log()[None]]).expand(len(seen), -1)
    return torch.cat([excess.flatten(1), ratio.log(), overall], 1)
