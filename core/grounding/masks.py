"""Masks on SAM's grid, as (h, w) logits: above 0 inside."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from ..imaging import spatial
from ..imaging.coordinates import Box, Size
from ..imaging.masks import components, enclosed, piece_sums
from ..picture.region import Region

CERTAIN = 8.0  # the logit given to pixels that a rule, not SAM, decides
SPECK = 0.02  # islands and holes under this share of a mask are noise, unless SAM is sure of them
HOLE = -1.5  # a logit: a shallower hole is a seam between two masks
UNSTABLE, UNSTABLE_BIAS = 0.75, 1.5  # a stability, and a logit; set on the tuning photos


def tidied(logits: Tensor) -> Tensor:
    """Without small islands and holes."""
    from scipy import ndimage

    values = logits.cpu().numpy().copy()
    area = (values > 0).sum()
    for sign in (1, -1):
        labels, count = ndimage.label(sign * values > 0)
        sizes = np.bincount(labels.ravel(), minlength=count + 1)
        sure = np.bincount(labels[sign * values > CERTAIN / 2], minlength=count + 1) > 0
        specks = (sizes < SPECK * area) & ~sure
        specks[0] = False
        values[specks[labels]] = -sign * CERTAIN
    return torch.from_numpy(values).to(logits.device)


def with_holes(logits: Tensor) -> Tensor:
    """Tidied, but a handle's hole stays open, however small."""
    holes = enclosed(logits > 0)
    is_real = (holes > 0) & (piece_sums(holes, (logits < HOLE).float()) > 0)
    return tidied(logits).where(~is_real, logits)


def stability(logits: Tensor) -> Tensor:
    """Near 1 for masks (..., h, w) with a clear edge, lower for those that SAM let fade out."""
    return (logits > 1).sum((-2, -1)) / (logits > -1).sum((-2, -1)).clamp(min=1)


def completed(logits: Tensor, box: Box) -> Tensor:
    """Grows an unstable mask within its box: SAM is unsure of cushions and pillows."""
    if stability(logits) >= UNSTABLE:
        return logits
    box, logits = box.to(spatial.size_of(logits)), logits.clone()
    logits[box.rows, box.columns] += UNSTABLE_BIAS
    return logits


def large_pieces(mask: Tensor, least: float = SPECK) -> list[Tensor]:
    """The connected parts of a boolean mask that hold more than that share of it, largest first."""
    numbered = components(mask, diagonal=True)
    sizes = numbered.flatten().cpu().bincount()[1:]
    order = sizes.argsort(descending=True, stable=True)[: int((sizes > least * sizes.sum()).sum())]
    return [numbered == index + 1 for index in order.tolist()]


def piece_means(numbered: Tensor, values: Tensor) -> Tensor:
    return piece_sums(numbered, values) / piece_sums(numbered, torch.ones_like(values))


def on_border(mask: Tensor) -> float:
    """The share of the picture's border that a boolean mask covers."""
    return float(spatial.border(mask).float().mean())


def box_of(mask: Tensor) -> Box:
    return spatial.bounds(mask[None]) or Box.whole(spatial.size_of(mask))


def hull(mask: Tensor) -> Tensor:
    """The convex hull of a boolean mask."""
    from scipy.spatial import ConvexHull

    y, x = mask.nonzero().cpu().numpy().T
    if not len(x):
        return mask
    corners = np.concatenate([np.stack([x + dx, y + dy], 1) for dx in (0, 1) for dy in (0, 1)])
    sides = torch.tensor(ConvexHull(corners).equations, dtype=torch.float32, device=mask.device)
    centers = (torch.ones_like(mask).nonzero().flip(1) + 0.5) @ sides[:, :2].T + sides[:, 2]
    return (centers.amax(1) <= 0).view_as(mask)


def union(masks: Sequence[Tensor]) -> Tensor:
    """Adding chances, not taking the larger, closes the hairline between things that touch."""
    chance = torch.stack(list(masks)).sigmoid().sum(0)
    return chance.logit(eps=math.exp(-CERTAIN))


def certain(mask: Tensor) -> Tensor:
    """A boolean mask as logits."""
    return torch.where(mask, CERTAIN, -CERTAIN)


def to_region(logits: Tensor, size: Size, origin: str) -> Region | None:
    mask = spatial.resize(logits[None], size) > 0
    return Region(mask.float(), origin, rough=True) if mask.any() else None
