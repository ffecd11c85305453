"""Resizing, smoothing and morphology for (..., H, W) tensors of any size, 1×1 included."""

import math

import torch
import torch.nn.functional as F
from torch import Tensor

from .color import constant
from .coordinates import Box, Size

DIRECT_SIGMA = 4.0  # wider blurs run on a reduced copy, so their cost does not grow with sigma
MAX_REDUCTION = 40  # CUDA refuses to reduce by much more at once


def size_of(values: Tensor) -> Size:
    return Size(values.shape[-1], values.shape[-2])


def resize(values: Tensor, size: Size, mode: str = "bilinear") -> Tensor:
    """Antialiased, and not clipped. Returns `values` itself when it has that size already."""
    before = size_of(values)
    if before == size:
        return values
    sides = zip(before, size, strict=True)
    between = Size(*(8 * new if old > MAX_REDUCTION * new else old for old, new in sides))
    if between != before:
        return resize(resize(values, between, mode), size, mode)
    if mode == "bicubic" and _is_large_reduction(values, size):
        values = _reduce_rows(values, size.height)
    shrinks = size.width < before.width or size.height < before.height
    antialias = shrinks or mode == "bicubic"
    resized = F.interpolate(_planes(values), size[::-1], mode=mode, antialias=antialias)
    return resized.reshape(*values.shape[:-2], size.height, size.width)


def _is_large_reduction(values: Tensor, size: Size) -> bool:
    is_large = values.numel() > 1 << 22 and values.shape[-2] > 1.5 * size.height
    return is_large and values.is_cpu and values.is_contiguous()


def _reduce_rows(values: Tensor, count: int) -> Tensor:
    """The vertical half of a bicubic reduction, as sums of whole rows: four times as fast."""
    height, width = values.shape[-2:]
    step = height / count
    centers = (torch.arange(count, dtype=torch.float64)[:, None] + 0.5) * step - 0.5
    rows = (centers - 2 * step).ceil().long() + torch.arange(math.ceil(4 * step))
    apart = ((rows - centers) / step).abs().to(values.dtype)
    near, far = (1.5 * apart - 2.5) * apart**2 + 1, ((2.5 - 0.5 * apart) * apart - 4) * apart + 2
    weights = near.where(apart < 1, far) * ((apart < 2) & (rows >= 0) & (rows < height))
    weights /= weights.sum(1, keepdim=True)
    rows.clamp_(0, height - 1)
    planes = values.view(-1, height, width)
    sums = [
        F.embedding_bag(rows, plane, mode="sum", per_sample_weights=weights) for plane in planes
    ]
    return torch.stack(sums).view(*values.shape[:-2], count, width)


def _planes(values: Tensor) -> Tensor:
    return values.flatten(0, -3)[None]


def resize_part(values: Tensor, box: Box) -> Tensor:
    """That box of `resize(values, box.frame)`. An enlargement makes only the box's pixels."""
    before, frame = size_of(values), box.frame
    if before.width >= frame.width or before.height >= frame.height:
        return resize(values, frame)[:, box.rows, box.columns]
    above, below, down = _neighbors(box.rows, before.height, frame.height, values.device)
    left, right, across = _neighbors(box.columns, before.width, frame.width, values.device)
    top = max(box.top * before.height // frame.height - 1, 0)
    values = values[:, top : box.bottom * before.height // frame.height + 2]
    values = values[..., left].lerp_(values[..., right], across)
    upper, lower = (values.index_select(1, rows - top) for rows in (above, below))
    return upper.lerp_(lower, down[:, None])


def _neighbors(span: slice, old: int, new: int, device: torch.device) -> tuple[Tensor, ...]:
    """For each new pixel, the two old ones that it lies between, and the second one's share."""
    centers = torch.arange(span.start, span.stop, device=device) + 0.5
    places = (centers * (old / new) - 0.5).clamp_(0, old - 1)
    return places.long(), (places.long() + 1).clamp_(max=old - 1), places.frac()


def sample_at(values: Tensor, points: Tensor) -> Tensor:
    """(C, ...) values at (..., 2) points whose x and y run from -1 to 1. The border is repeated."""
    limit = 1 - 1 / constant(size_of(values), points)  # MPS has no padding mode that does this
    grid = points.clamp(-limit, limit).reshape(1, 1, -1, 2)
    sampled = F.grid_sample(values[None], grid, align_corners=False)
    return sampled.view(len(values), *points.shape[:-1])


def gaussian(values: Tensor, sigma: float) -> Tensor:
    """Gaussian blur with the border repeated."""
    if sigma < 0.2:
        return values
    if sigma > DIRECT_SIGMA:
        size, factor = size_of(values), sigma / 2
        # The two resizes blur too: each adds a variance of 1/6 of a reduced pixel.
        reduced = gaussian(resize(values, size.scaled(1 / factor)), math.sqrt(4 - 1 / 3))
        return resize(reduced, size)
    radius = math.ceil(3 * sigma)
    taps = [math.exp(-0.5 * (offset / sigma) ** 2) for offset in range(-radius, radius + 1)]
    height, width = values.shape[-2:]
    padded = F.pad(_planes(values), (radius,) * 4, mode="replicate")
    # Shifted sums beat a grouped convolution on CPUs for kernels this short.
    for axis, length in ((-1, width), (-2, height)):
        total = padded.narrow(axis, 0, length) * (taps[0] / sum(taps))
        for offset, tap in enumerate(taps[1:], 1):
            total.add_(padded.narrow(axis, offset, length), alpha=tap / sum(taps))
        padded = total
    return padded.reshape(values.shape)


def dilate(mask: Tensor, radius: int) -> Tensor:
    """The maximum over a square of side 2·radius + 1."""
    for axis in (-1, -2):
        length, reach = mask.shape[axis], 0
        while reach < min(radius, length - 1):
            step = min(reach + 1, radius - reach, length - 1)
            ahead, behind = (mask.narrow(axis, start, length - step) for start in (step, 0))
            mask = mask.clone()
            for start, shifted in ((0, ahead), (step, behind)):
                window = mask.narrow(axis, start, length - step)
                torch.maximum(window, shifted, out=window)
            reach += step
    return mask


def erode(mask: Tensor, radius: int) -> Tensor:
    """The minimum over a square of side 2·radius + 1."""
    return ~dilate(~mask, radius) if mask.dtype == torch.bool else -dilate(-mask, radius)


def closed(mask: Tensor, radius: int) -> Tensor:
    """Without gaps, or dark lines, of up to twice that width."""
    return erode(dilate(mask, radius), radius)


def opened(mask: Tensor, radius: int) -> Tensor:
    """Without parts, or light lines, of up to twice that width."""
    return dilate(erode(mask, radius), radius)


def border(values: Tensor) -> Tensor:
    """(..., N): the outermost rows and columns."""
    return torch.cat([values[..., 0, :], values[..., -1, :], values[..., 0], values[..., -1]], -1)


def bounds(mask: Tensor) -> Box | None:
    """The box around every non-zero pixel of a (1, H, W) mask, or None when there is none."""
    rows, columns = mask[0].amax(1).nonzero(), mask[0].amax(0).nonzero()
    if not len(rows):
        return None
    left, top, right, bottom = torch.cat([columns[0], rows[0], columns[-1], rows[-1]]).tolist()
    return Box(left, top, right + 1, bottom + 1, size_of(mask))


def centers(length: int, like: Tensor) -> Tensor:
    """The pixel centers of a row that runs from -1 to 1."""
    return (torch.arange(length, device=like.device) * 2 + 1) / length - 1
