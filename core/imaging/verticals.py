"""How a picture's vertical lines converge, and the view in which they would not."""

import math
from typing import NamedTuple

import numpy as np
import scipy
import torch
from torch import Tensor

from .lines import search_luma, upright_edges

# Chosen on COCO and Kodak photos. Lengths are in mean sides of the picture.
FOCAL_LENGTH = 1.1  # a 32 mm lens. It changes how tall the result is, but not that it is upright
SEGMENTS = ((24, 1.3), (72, 0.7))  # their length in pixels, and the degrees that they may be off
SHORTEST = 0.6  # of that length
STRAIGHT = 0.2  # pixels: how far a segment's points may lie from its line
FANS, LEANS = (-0.7, 0.7, 71), (-0.2, 0.2, 41)  # slopes: from, to, and how many are tried
REFINEMENTS = 6
LEAST_LENGTH = 0.8  # of the segments that agree
LEAST_SHARE = 0.33  # of the length of all segments
LEAST_SPREAD = 0.09  # the deviation of their places: lines side by side show no convergence


class View(NamedTuple):
    pitch: float  # degrees that the camera points up
    roll: float  # degrees clockwise that the picture leans

    def upright(self) -> Tensor:
        """The homography to a level camera's view, on coordinates from the picture's middle."""
        pitch, roll = math.radians(self.pitch), math.radians(self.roll)
        cos, sin = math.cos(roll), math.sin(roll)
        rolled = torch.tensor([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])
        cos, sin = math.cos(pitch), math.sin(pitch)
        pitched = torch.tensor([[1, 0, 0], [0, cos, -sin], [0, sin, cos]])
        lens = torch.tensor([FOCAL_LENGTH, FOCAL_LENGTH, 1]).diag()
        # The middle keeps its proportions: a true level view is taller, and looks stretched.
        kept = torch.tensor([1, cos, 1]).diag()
        return kept @ lens @ pitched @ rolled @ lens.inverse()


def view_of(rgb: Tensor) -> View | None:
    """From the point that most upright edges run to. None when they are few or disagree."""
    if (luma := search_luma(rgb)) is None:
        return None
    slopes, offsets, lengths, tolerances = _segments(luma)
    if lengths.sum() < LEAST_LENGTH:
        return None

    def votes(fan: Tensor, lean: Tensor) -> Tensor:
        """Lines through one point have slopes that are linear in their offsets."""
        return (-((lean + fan * offsets - slopes) / tolerances).square()).exp() * lengths

    fans, leans = torch.linspace(*FANS), torch.linspace(*LEANS)
    best = int(torch.stack([votes(fan, leans[:, None]).sum(1) for fan in fans]).argmax())
    fan, lean = fans[best // len(leans)], leans[best % len(leans)]
    for _ in range(REFINEMENTS):
        agreeing = votes(fan, lean)
        weights = agreeing / agreeing.sum()
        apart = offsets - weights @ offsets
        if not (spread := weights @ apart.square()) >= LEAST_SPREAD**2:
            return None
        fan = weights @ (apart * slopes) / spread
        lean = weights @ (slopes - fan * offsets)
    least = max(LEAST_LENGTH, LEAST_SHARE * float(lengths.sum()))
    if agreeing.sum() < least or fan.abs() > fans[-1]:
        return None
    pitch = math.atan2(fan * FOCAL_LENGTH, math.hypot(lean, 1))
    return View(round(math.degrees(pitch), 2), round(-math.degrees(math.atan(lean)), 2))


def _segments(luma: Tensor) -> Tensor:
    """(4, N): the slope, offset from the middle, length and tolerance of short straight edges.

    Short ones count, because furniture hides most of a room's corners.
    """
    x, y, _ = upright_edges(luma)
    on_edge, places = np.zeros(luma.shape, bool), (y.long().numpy(), x.round().long().numpy())
    on_edge[places] = True
    labels, count = scipy.ndimage.label(on_edge, np.ones((3, 3)))
    edge = torch.from_numpy(labels[places]).long()
    below_top = (
        y - y.new_zeros(count + 1).scatter_reduce(0, edge, y, "amin", include_self=False)[edge]
    )
    points = torch.stack([x - luma.shape[1] / 2, y - len(luma) / 2])
    side, found = luma.numel() ** 0.5, []
    for rows, degrees in SEGMENTS:
        keys = edge * len(luma) + (below_top // rows).long()
        _, segment, pixels = keys.unique(return_inverse=True, return_counts=True)
        middle = _means(points, segment, pixels)
        across, along = points - middle[:, segment]
        moments = torch.stack([across * across, across * along, along * along])
        xx, xy, yy = _means(moments, segment, pixels)
        slope = xy / yy
        offset = (middle[0] - slope * middle[1]) / side
        tolerance = torch.full_like(slope, math.radians(degrees))
        kept = (pixels >= SHORTEST * rows) & (xx - slope * xy < STRAIGHT**2)
        found.append(torch.stack([slope, offset, pixels / side, tolerance])[:, kept])
    return torch.cat(found, 1)


def _means(values: Tensor, groups: Tensor, counts: Tensor) -> Tensor:
    return values.new_zeros(len(values), len(counts)).index_add_(1, groups, values) / counts
