"""Connected parts, sizes and distances of boolean masks. SciPy computes them on the CPU."""

import math

import numpy as np
import torch
from torch import Tensor

from .spatial import border

AT_EDGE = 0.004  # of the frame's long side
CUT_LENGTH = 0.08  # of a thing's side: a longer contact with the frame is a cut


def components(mask: Tensor, diagonal: bool = False) -> Tensor:
    """Labels the connected parts of an (H, W) or (1, H, W) mask from 1. The background is 0."""
    from scipy import ndimage

    plane = mask.reshape(mask.shape[-2:]).cpu().numpy()
    labels, _ = ndimage.label(plane, np.ones((3, 3)) if diagonal else None, output=np.int64)
    return torch.from_numpy(labels).view(mask.shape).to(mask.device)


def piece_sums(numbered: Tensor, values: Tensor) -> Tensor:
    """At each pixel, the sum of `values` over its piece. The CPU adds in a fixed order."""
    sums = torch.bincount(numbered.flatten().cpu(), values.flatten().cpu())
    return sums.to(values)[numbered]


def joined_to(seeds: Tensor, mask: Tensor, diagonal: bool = False) -> Tensor:
    """The connected parts of `mask` that hold one of the `seeds`."""
    labels = components(mask, diagonal)
    return mask & torch.isin(labels, labels[seeds].unique())


def enclosed(mask: Tensor) -> Tensor:
    """The holes in a mask, labelled like its parts."""
    around = components(~mask)
    return around.masked_fill(torch.isin(around, border(around)), 0)


def side_of(mask: Tensor) -> float:
    """The square root of its area: a unit for lengths that grow with the thing."""
    return math.sqrt(int(mask.sum()))


def distance_from(mask: Tensor) -> Tensor:
    """The distance in pixels to the nearest true pixel of a (1, H, W) mask."""
    from scipy import ndimage

    distance = ndimage.distance_transform_edt(~mask[0].cpu().numpy())
    return torch.from_numpy(distance).float()[None].to(mask.device)


def without_specks(mask: Tensor, share: float = 0.01) -> Tensor:
    """Without the parts that are smaller than that share of the largest one."""
    labels = components(mask, diagonal=True)
    areas = torch.bincount(labels.flatten().cpu())
    areas[0] = 0
    return (areas > share * areas.max()).to(mask.device)[labels]


def cut_sides(mask: Tensor) -> tuple[str, ...]:
    """Where the frame cuts off a boolean (1, H, W) mask, and does not just touch it."""
    rim, ends = 1 + round(AT_EDGE * max(mask.shape)), {}
    for names, lines in ((("left", "right"), mask[0]), (("top", "bottom"), mask[0].T)):
        least = CUT_LENGTH * lines.any(1).sum()
        for name, edge in zip(names, (lines[:, :rim], lines[:, -rim:]), strict=True):
            ends[name] = edge.any(1).sum() > least
    return tuple(name for name, is_cut in ends.items() if is_cut)
