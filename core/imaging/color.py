"""Color spaces, for tensors of shape (..., 3, H, W). sRGB runs from 0 to 1; CIELAB is D65."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

LUMINANCE = (0.2126729, 0.7151522, 0.0721750)  # of linear sRGB, IEC 61966-2-1

# Linear sRGB to XYZ over the white point. Each row sums to 1, so gray has no chroma.
_TO_XYZ = torch.tensor(
    [(0.4124564, 0.3575761, 0.1804375), LUMINANCE, (0.0193339, 0.1191920, 0.9503041)],
    dtype=torch.float64,
)
_TO_XYZ /= _TO_XYZ.sum(1, keepdim=True)
_FROM_XYZ = torch.linalg.inv(_TO_XYZ)
_KNEE = 6 / 29


def constant(values: Tensor | Sequence[Any], like: Tensor) -> Tensor:
    """A few numbers, on the device of `like`. `new_tensor` would synchronize with the GPU."""
    numbers = torch.as_tensor(values, dtype=like.dtype)
    return numbers.to(like.device, non_blocking=like.device.type != "mps")  # MPS can race


def pixel(values: Tensor | Sequence[float], like: Tensor | None = None) -> Tensor:
    """(C, 1, 1): a number for each channel, on the device of `like` or else on the CPU."""
    return constant(values, torch.empty(0) if like is None else like).view(-1, 1, 1)


def interpolate(table: Tensor, place: Tensor) -> Tensor:
    """The columns of a (C, N) table at fractional indices, such as the colors of a gradient."""
    below = place.long().clamp_(0, table.shape[1] - 2)
    return table[:, below].lerp(table[:, below + 1], place - below)


def mix_channels(values: Tensor, matrix: Tensor | Sequence[Sequence[float]]) -> Tensor:
    """Multiply every pixel by a matrix with one row per output channel."""
    return (constant(matrix, values) @ values.flatten(-2)).unflatten(-1, values.shape[-2:])


def to_linear(rgb: Tensor) -> Tensor:
    curved = rgb.clamp(min=0.04045).add_(0.055).div_(1.055).log_().mul_(2.4).exp_()
    return _above(rgb, 0.04045, curved, rgb / 12.92)


def from_linear(linear: Tensor) -> Tensor:
    curved = linear.clamp(min=0.0031308).log_().div_(2.4).exp_().mul_(1.055).sub_(0.055)
    return _above(linear, 0.0031308, curved, linear * 12.92)


def luminance(values: Tensor) -> Tensor:
    """Y of linear light, or luma of encoded values. One channel."""
    return mix_channels(values, [LUMINANCE])


def linear_to_lab(linear: Tensor) -> Tensor:
    x, y, z = _compress(mix_channels(linear, _TO_XYZ)).unbind(-3)
    return torch.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], -3)


def lab_to_linear(lab: Tensor) -> Tensor:
    """Not clipped: colors outside sRGB come back below 0 or above 1."""
    lightness, a, b = lab.unbind(-3)
    y = (lightness + 16) / 116
    return mix_channels(_expand(torch.stack([y + a / 500, y, y - b / 200], -3)), _FROM_XYZ)


def to_lab(rgb: Tensor) -> Tensor:
    return linear_to_lab(to_linear(rgb))


def from_lab(lab: Tensor) -> Tensor:
    return from_linear(lab_to_linear(lab).clamp_(0, 1))


def to_lightness(y: Tensor) -> Tensor:
    """L* (0 to 100) of a luminance."""
    return 116 * _compress(y) - 16


def from_lightness(lightness: Tensor) -> Tensor:
    return _expand((lightness + 16) / 116)


def delta_e(lab: Tensor, other: Tensor) -> Tensor:
    """ΔE76 at each pixel. One channel."""
    return (lab - other).square_().sum(-3, keepdim=True).sqrt_()


def length(vectors: Tensor) -> Tensor:
    """The Euclidean norm along the first axis. `norm` is fifty times as slow on a CPU."""
    return vectors.square().sum(0).sqrt_()


def _above(values: Tensor, threshold: float, high: Tensor, low: Tensor) -> Tensor:
    """`torch.where(values > threshold, high, low)` to the bit, and four times as fast on a CPU."""
    return low.lerp(high, values.detach().clone().gt_(threshold))


def _compress(ratio: Tensor) -> Tensor:
    root = ratio.clamp(min=_KNEE**3).log_().div_(3).exp_()
    return _above(ratio, _KNEE**3, root, ratio / (3 * _KNEE**2) + 4 / 29)


def _expand(value: Tensor) -> Tensor:
    return _above(value, _KNEE, value**3, 3 * _KNEE**2 * (value - 4 / 29))
