"""Fills unknown pixels smoothly from the known ones."""

import math

import torch.nn.functional as F
from torch import Tensor

from .spatial import gaussian, resize, size_of


def spread(values: Tensor, known: Tensor) -> Tensor:
    """(C, H, W) `values` where the (1, H, W) weight `known` is 1, and their neighbors' elsewhere.

    Gortler's pull-push: gaps take their color from ever smaller copies. With nothing known, 0.
    """
    size = size_of(values)
    if size.pixels == 1:
        return values * (known > 0)
    half = size._replace(width=-(-size.width // 2), height=-(-size.height // 2))
    weight = resize(known, half)
    mean = resize(values * known, half) / weight.clamp(min=1e-12)
    coarse = gaussian(spread(mean, (2 * weight).clamp_(max=1)), 0.6)
    return resize(coarse, size).lerp(values, known)


def median(values: Tensor, known: Tensor, scale: float) -> Tensor:
    """Of the `known` values, in a window of 7 times `scale`. It keeps edges, but not blots."""
    size = size_of(values)
    weight = resize(known.float(), small := size.scaled(1 / scale))
    means = (resize(values * known, small) / weight).where(weight > 0.5, math.nan)
    windows = F.pad(means, (3,) * 4, value=math.nan).unfold(1, 7, 1).unfold(2, 7, 1).flatten(3)
    middle = windows.nanmedian(3).values
    return resize(spread(middle.nan_to_num(), (~middle[:1].isnan()).float()), size)
