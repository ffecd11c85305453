"""Statistics of a photo's exposure and white balance, from a few thousand pixels."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ..imaging import color
from ..picture import Picture
from .dials import NARROWEST, neutralizing
from .samples import places

NEIGHBOR = 1 / 100  # of the mean side: how far apart a pair of pixels lies
ENDS = (0.0005, 0.003, 0.02)
END_FEATURES = 39  # the first features, which describe the ends of the histogram


class Cues(NamedTuple):
    features: Tensor  # (N, F)
    darkest: Tensor  # (N, 3, 1, len(ENDS)): each channel's low quantiles
    brightest: Tensor
    casts: Tensor  # (N, K, 2): the temperature and tint that each of K estimators asks for


def standardized(features: Tensor, scale: Mapping[str, Tensor]) -> Tensor:
    return ((features - scale["mean"]) / scale["deviation"]).clamp(-4, 4)


def pairs(picture: Picture, count: int) -> Tensor:
    """(3, 2, count) on the CPU: pixels, and a neighbor of each. Averages would dull the ends."""
    width, height = picture.size
    first = places(picture, count)
    step = max(1, round(NEIGHBOR * picture.size.pixels**0.5))
    row, column = first // width, first % width
    row, column = (row + step).clamp(max=height - 1), (column + step).clamp(max=width - 1)
    return picture.rgb[
        :, torch.stack([first // width, row]), torch.stack([first % width, column])
    ].cpu()


def quantiles(values: Tensor, shares: tuple[float, ...]) -> Tensor:
    """Along the last axis of a CPU tensor. NumPy sorts many times faster than torch."""
    ordered = np.sort(values.detach().numpy(), -1)
    return torch.from_numpy(ordered[..., [round(s * (ordered.shape[-1] - 1)) for s in shares]])


def read_cues(sample: Tensor) -> Cues:
    """`sample` is (N, 3, 2, P), from `pairs`."""
    ends = quantiles(sample.flatten(2), (*ENDS, *(1 - end for end in ENDS)))[:, :, None]
    darkest, brightest = ends.chunk(2, -1)
    low, high = darkest[..., 1:2].amin(1, keepdim=True), brightest[..., 1:2].amax(1, keepdim=True)
    # Tones and colors are read after a stretch, so that one fault does not hide the next.
    both = ((sample - low) / (high - low).clamp(min=NARROWEST)).clamp(0, 1)
    pixels, edges = both[:, :, :1], (both[:, :, 0] - both[:, :, 1]).abs()
    luma = color.luminance(pixels)[:, 0, 0]
    # A weight, so that snow, backdrops and night skies count less.
    busy = edges.mean(1).clamp(max=0.08) + 1e-4
    casts, lab = _casts(sample, luma, busy, brightest), color.to_lab(pixels)[:, :, 0]
    features = [
        *(end.flatten(1) for end in _ends(darkest, brightest)),
        (quantiles(sample.mean(1).flatten(1), (0.05, 0.25, 0.5, 0.75, 0.95)) + 0.02).log(),
        _tones(luma, busy),
        _colors(lab, busy),
        _by_tone(lab, edges.mean(1)),
        casts.flatten(1).tanh(),
        casts.norm(dim=-1).sqrt(),
    ]
    return Cues(torch.cat(features, 1), darkest, brightest, casts)


def _ends(darkest: Tensor, brightest: Tensor) -> list[Tensor]:
    # Roots, because the difference between 0.97 and 1 says more than that between 0.5 and 0.53.
    gaps = [darkest, 1 - brightest]
    ends = [(pick(gap, 1) + 0.004).sqrt() for gap in gaps for pick in (torch.amin, torch.amax)]
    tops = brightest[..., :2].clamp(min=0.02).log()
    ends += [tops[:, 0] - tops[:, 2], 2 * tops[:, 1] - tops[:, 0] - tops[:, 2]]
    # Pixels heaped at a channel's end were once clipped, so that end was once white or black.
    heaps = [brightest[..., :1] - brightest[..., 1:], darkest[..., 1:] - darkest[..., :1]]
    ends += [(heap + 0.002).log() for heap in heaps]
    return [*ends, *((gap[..., :1] + 0.004).sqrt() for gap in gaps[::-1])]


def _tones(luma: Tensor, busy: Tensor) -> Tensor:
    spread = quantiles(luma, (0.01, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99))
    mean = weighted_mean(luma, busy)
    deviation = weighted_mean((luma - mean[:, None]).square(), busy).sqrt()
    darker = [
        weighted_mean((luma < tone).float(), busy) for tone in (0.04, 0.12, 0.25, 0.5, 0.75, 0.92)
    ]
    return torch.cat([spread, torch.stack([mean, deviation, luma.std(1), *darker], 1)], 1)


def _colors(lab: Tensor, busy: Tensor) -> Tensor:
    ab, lit = lab[:, 1:], (lab[:, 0] / 30).clamp(0.01, 1)
    chroma = ab.square().sum(1).sqrt()
    about_mean = (ab - ab.mean(2, keepdim=True)).square().sum(1).sqrt()
    levels = [quantiles(chroma, (0.1, 0.5, 0.9, 0.99, 0.999)), quantiles(about_mean, (0.5, 0.95))]
    levels += [weighted_mean(chroma, busy)[:, None]]
    # Nearly every photo without a cast has colors on both sides of gray.
    sides = quantiles(ab * lit[:, None], (0.02, 0.2, 0.8, 0.98)).flatten(1)
    grays = [weighted_mean((chroma < most).float(), lit) for most in (3, 7)]
    return torch.cat(
        [(torch.cat(levels, 1) + 1).log(), (sides / 4).asinh(), torch.stack(grays, 1)], 1
    )


def _by_tone(lab: Tensor, edges: Tensor) -> Tensor:
    """Detail and color from the shadows to the highlights. A wrong curve tilts both."""
    zones = (1 - (lab[:, :1] / 25 - torch.arange(5)[:, None]).abs()).clamp(min=1e-4)
    chroma = lab[:, 1].hypot(lab[:, 2])
    values = torch.stack([(edges + 0.004).log(), (chroma + 2).log(), lab[:, 1], lab[:, 2]], 1)
    return (values @ zones.mT / zones.sum(-1)[:, None]).flatten(1)


def _casts(sample: Tensor, luma: Tensor, busy: Tensor, brightest: Tensor) -> Tensor:
    """Gray world under six weightings, gray edge, and white patch at each quantile."""
    rgb, edges = sample[:, :, 0], (sample[:, :, 0] - sample[:, :, 1]).abs()
    floor = rgb.amin(1) / rgb.amin(1).amax(1, keepdim=True).clamp(min=0.02)
    weights = (torch.ones_like(luma), busy, busy * floor**2, floor**4, floor**16, (1 - luma) ** 4)
    lights = [weighted_mean(rgb, weight[:, None] + 1e-6) for weight in weights]
    gray_edge = edges.mean(2) + 1e-5
    lights += [0.7 * gray_edge / gray_edge.amax(1, keepdim=True), *brightest[:, :, 0].unbind(-1)]
    return neutralizing(torch.stack(lights, 1)).clamp(-2, 2)


def weighted_mean(values: Tensor, weight: Tensor) -> Tensor:
    return (values * weight).sum(-1) / weight.sum(-1)
