"""Skies that are drawn when no picture of one is given: a gradient with thin clouds."""

import torch
from torch import Tensor

from .coordinates import Size
from .smoothing import smoothstep
from .spatial import resize, sample_at

SIZE = Size(960, 480)
# In sRGB, from the top to the horizon: the clear sky, and its clouds.
SKIES = {
    "blue sky": (
        ((78, 138, 210), (108, 163, 222), (155, 195, 232), (208, 225, 238)),
        ((246, 248, 252), (238, 242, 246)),
    ),
    "sunset sky": (
        ((122, 146, 184), (164, 168, 192), (218, 192, 182), (250, 204, 154), (252, 200, 140)),
        ((236, 178, 166), (250, 168, 130), (222, 146, 124), (255, 224, 170)),
    ),
}


def drawn_sky(name: str) -> Tensor:
    clear, cloud = (
        resize(torch.tensor(stops).T[..., None] / 255, SIZE, "bicubic") for stops in SKIES[name]
    )
    random = torch.Generator().manual_seed(1)
    octaves = [
        resize(torch.randn(1, n, n, generator=random), Size(512, 512), "bicubic") * (8 / n) ** 0.8
        for n in (8, 16, 32, 64, 128, 256)
    ]
    noise = torch.stack(octaves).sum(0)
    # The clouds lie in a plane, so they shrink and flatten toward the horizon.
    distance = 1 / torch.linspace(1.3, 0.3, SIZE.height)[:, None]
    across = torch.linspace(-0.45, 0.45, SIZE.width) * distance
    cover = sample_at(noise, torch.stack([across, (0.75 * distance - 1.55).expand_as(across)], -1))
    return clear.lerp(cloud, 0.8 * smoothstep(cover / 2.6 + 0.2)).clamp(0, 1)
