"""Deals with the parts of the source's frame that an editor cropped away."""

import math

from torch import Tensor

from ..imaging.coordinates import Size
from ..imaging.registration import ScaleShift
from ..imaging.registration.scale_shift import Axis
from ..imaging.spatial import centers
from .overlay import MAX_SLIP

# Of a side. An edit that runs into a lost strip this narrow is continued across it, since a sliver
# of the source would show more. Nothing is put into a wider one.
NARROW = 0.025
FADE = 3  # pixels
MAX_CUT = 0.25  # of a crop's edge: an edit that covers more of it would end in a long seam
MOST = 0.5  # of the frame


def shown(placement: ScaleShift, size: Size, like: Tensor) -> Tensor | None:
    """(1, H, W): 1 where the returned picture shows the source's frame. None: everywhere."""
    if all(max(_lost(axis)) <= NARROW for axis in placement):
        return None
    planes = []
    for axis, length in zip(placement, size, strict=True):
        pixels, plane = (centers(length, like) + 1) * length / 2, like.new_ones(length)
        for lost, depth in zip(_lost(axis), (pixels, length - pixels), strict=True):
            if lost > NARROW:
                plane = plane * ((depth - lost * length) / FADE).clamp(0, 1)
        planes.append(plane)
    return (planes[0] * planes[1][:, None])[None]


def is_cut(changed: Tensor, placement: ScaleShift) -> bool:
    """Whether much of a change, such as a new background, ends where the editor cropped.

    What an accidental slip lost is no reason to give up the source under a smaller edit.
    """
    least = NARROW if changed.float().mean() > MOST else MAX_SLIP
    for axis, lines in zip(placement, (changed[0].T, changed[0]), strict=True):
        for lost, inward in zip(_lost(axis), (lines, lines.flip(0)), strict=True):
            edge = min(round(lost * len(lines)) + FADE, len(lines) - 1)
            near_edge = inward[edge : edge + math.ceil(NARROW * len(lines))].any(0)
            if lost > least and near_edge.float().mean() > MAX_CUT:
                return True
    return False


def filling(placement: ScaleShift) -> ScaleShift:
    """The nearest placement at which the returned picture fills the frame, undistorted."""
    if all(max(_lost(axis)) <= NARROW for axis in placement):
        return placement
    zoom = max(placement.x.scale, placement.y.scale, 1.0)

    def filled(axis: Axis) -> Axis:
        room = (1 - axis.scale / zoom) / 2
        return Axis(axis.scale / zoom, min(max(axis.shift, -room), room))

    return ScaleShift(*map(filled, placement))


def _lost(axis: Axis) -> tuple[float, float]:
    """The shares of the source that are missing at its two ends."""
    return -axis.at(0) / axis.scale, (axis.at(1) - 1) / axis.scale
