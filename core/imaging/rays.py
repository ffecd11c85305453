"""A smooth guess at what lies in a hole, which carries edges and lines across it.

From each pixel of the hole, rays run out to the known picture. The pixel is a weighted mean of what
they meet. A small network, fitted by `scripts/fit_fill.py`, gives the weights: it favors a line
along which the picture stays the same, on both sides of the hole.
"""

import math
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import Tensor

from ..runtime.weights import fitted_weights
from .color import constant
from .masks import distance_from
from .spatial import gaussian, resize, size_of
from .spreading import spread

WEIGHTS = Path(__file__).with_suffix(".safetensors")
MOST_PIXELS = 2000  # a larger hole is reduced to this
RAYS, STEPS = 64, 14  # from each pixel; and along each, at most
BEYOND = (0.5, 2.0, 4.0, 7.0, 11.0, 17.0)  # pixels past the hole, at which a ray reads the picture
DECISIVE = 1.6  # a power on the weights: the least error blurs a line, which the patches then lose
NOISE = 1e-4  # variance in sRGB that counts as none


def guessed(values: Tensor, hole: Tensor) -> tuple[Tensor, Tensor]:
    """(C, H, W) `values` with the (1, H, W) `hole` filled, and how far the rays disagree.

    The first three channels are the colors, and the disagreement is their deviation in sRGB.
    """
    small, gap = reduced(values, hole)
    places, doubt = gap[0].nonzero(), torch.zeros_like(small[:1])
    if len(places) and not gap.all():
        cues, met = cast(small, gap, places)
        weights = F.normalize(shares(cues, fitted_weights(WEIGHTS)) ** DECISIVE, 1)
        small[:, gap[0]] = means = (met * weights).sum(-1)
        doubt[gap] = ((met - means[..., None])[:3].square_().mean(0) * weights).sum(-1).sqrt()
    return values.lerp(resize(small, size_of(values)), hole), resize(doubt, size_of(values))


def reduced(values: Tensor, hole: Tensor) -> tuple[Tensor, Tensor]:
    """The values and the boolean hole, at the size at which rays are cast."""
    size = size_of(hole).scaled(min(1, math.sqrt(MOST_PIXELS / max(float(hole.sum()), 1))))
    known = resize(1 - hole, size)
    means = resize(values * (1 - hole), size) / known.clamp(min=1e-6)
    return spread(means, (known > 0.5).float()), known <= 0.5


def cast(values: Tensor, hole: Tensor, places: Tensor) -> tuple[Tensor, Tensor]:
    """For (N, 2) rows and columns: (N, RAYS, cues) on each ray, and the (C, N, RAYS) it meets."""
    angles = torch.arange(RAYS, device=hole.device) * (2 * math.pi / RAYS)
    down, across = angles.sin(), angles.cos()
    height, width = hole.shape[1:]
    rows, columns = places.T[..., None]

    def cells(length: Tensor) -> tuple[Tensor, Tensor]:
        """The pixels that far along the rays, and whether they are in the frame."""
        y, x = (rows + length * down).round_(), (columns + length * across).round_()
        near_y, near_x = y.clamp(0, height - 1), x.clamp(0, width - 1)
        return (near_y * width + near_x).long(), (y == near_y) & (x == near_x)

    depth, length = distance_from(~hole).flatten(), values.new_zeros(len(places), RAYS)
    for _ in range(STEPS):
        length += depth[cells(length)[0]]
    end, in_frame = cells(length)
    lands = (in_frame & (depth[end] == 0)).float()
    samples, inside = cells(length + constant(BEYOND, length)[:, None, None])
    seen = (inside & (depth[samples] == 0)).float()
    met = (values.flatten(1)[:, end] + values.flatten(1)[:, samples[0]]) / 2
    strays = (values[:3].flatten(1)[:, samples] - met[:3, None]).square_().mean(0) * seen
    own = [strays[part].sum(0) / (seen[part].sum(0) + 0.1) for part in (slice(3), slice(3, None))]
    for sigma in (1.0, 3.0):
        yy, xy, xx = _structure(values[:3], hole, sigma).flatten(1)[:, samples[1]]
        own += [yy * down**2 + 2 * xy * down * across + xx * across**2, xx + yy]
    logs = [(one + NOISE).log_() / 4 + 1.5 for one in own]
    cues = torch.stack([lands, length.log() - 2, seen.mean(0), *logs], -1)
    apart = (met[:3] - met[:3].roll(RAYS // 2, -1)).square().mean(0)
    line = [(apart + NOISE).log_() / 4 + 1.5, down.abs() ** 0.5, across.abs() ** 0.5]
    both = torch.stack(torch.broadcast_tensors(*line), -1)
    return torch.cat([cues, cues.roll(RAYS // 2, 1), both], -1), met


def shares(cues: Tensor, weights: dict[str, Tensor]) -> Tensor:
    """(N, RAYS). A ray that leaves the frame gets none, unless all do."""
    hidden = F.linear(cues, weights["first"], weights["bias"]).relu_()
    return (hidden @ weights["second"] + 30 * cues[..., 0]).softmax(-1)


def _structure(rgb: Tensor, hole: Tensor, sigma: float) -> Tensor:
    """The structure tensor of what is known: the local means of the slopes' products."""
    padded = F.pad(rgb[None], (1, 1, 1, 1), mode="replicate")[0]
    y, x = (slope[:, 1:-1, 1:-1] * ~hole for slope in torch.gradient(padded, dim=(1, 2)))
    return gaussian(torch.stack([y * y, x * y, x * x]).mean(1), sigma)
