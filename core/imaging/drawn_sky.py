"""Skies that are drawn when no picture of one is given: a gradient under a layer of lit clouds."""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from .coordinates import Size
from .smoothing import smoothstep
from .spatial import gaussian, resize, sample_at

SIZE, NOISE = Size(1200, 600), Size(1024, 1024)
GLOW = 0.9  # of the horizon, on the sun's side
Stops = tuple[tuple[int, int, int], ...]  # in sRGB, from the top to the horizon


class Weather(NamedTuple):
    clear: Stops
    lit: Stops  # the clouds
    shaded: Stops
    sun: int  # pixels above a cloud
    gaps: float  # the level of the noise at which clouds begin


SKIES = {
    "blue sky": Weather(
        ((78, 138, 210), (108, 163, 222), (155, 195, 232), (208, 225, 238)),
        ((255, 255, 255), (244, 246, 248)),
        ((206, 216, 234), (208, 220, 234)),
        6,
        0.6,
    ),
    "sunset sky": Weather(
        ((112, 138, 180), (156, 164, 192), (216, 190, 182), (250, 204, 154), (240, 178, 136)),
        ((238, 180, 162), (255, 182, 132), (255, 200, 130), (255, 232, 178)),
        ((128, 122, 152), (150, 126, 144), (196, 144, 136), (232, 176, 138)),
        -6,
        -0.45,
    ),
}


def drawn_sky(name: str) -> Tensor:
    weather = SKIES[name]
    sky, lit, shaded = (
        resize(torch.tensor(one).T[..., None] / 255, SIZE, "bicubic") for one in weather[:3]
    )
    # The clouds lie in a plane, so they shrink and flatten toward the horizon.
    rise = torch.linspace(1.25, 0.22, SIZE.height)[:, None]
    across = torch.linspace(-0.42, 0.42, SIZE.width) / rise.sqrt()
    places = torch.stack([across, (-1.1 * rise.log() - 0.72).expand_as(across)], -1)
    noise = _noise()
    wind = sample_at(gaussian(torch.cat([noise, noise.mT]), 9.0), places).movedim(0, -1)
    depth = sample_at(noise, places + 0.008 * wind) - weather.gaps
    body = gaussian(depth, 2.5)
    light = smoothstep(0.62 + 0.3 * (body - body.roll(weather.sun, 1)) - 0.14 * depth)
    cover = (1 - (-0.55 * F.softplus(depth, 2) ** 1.3).exp()) * smoothstep(rise, 0.1, 0.45)
    sky = sky.lerp(lit[:, -1:], GLOW * (-((across - 0.3) ** 2 * 3 + rise**2 * 4)).exp())
    return sky.lerp(shaded.lerp(lit, light), cover).clamp(0, 1)


def _noise() -> Tensor:
    random = torch.Generator().manual_seed(1)
    octaves = (
        resize(torch.randn(1, n, n, generator=random), NOISE, "bicubic") * (12 / n) ** 0.6
        for n in (12, 24, 48, 96, 192, 384, 768)
    )
    return torch.stack([*octaves]).sum(0)
