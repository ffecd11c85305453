"""Which part of the frame a crop keeps."""

import math

import torch
from torch import Tensor

from ..errors import Declined
from ..imaging.coordinates import Box, Size
from ..imaging.saliency import salient_point
from ..imaging.spatial import size_of
from ..picture.region import Region
from ..values.directions import SIDES, Side, vector_of
from ..values.task import Degree, Task
from .reframes import Crop, largest_within
from .strengths import strengths

TRIM: dict[Degree, float] = {"slight": 0.08, "moderate": 0.15, "strong": 0.3}  # of a side
MARGINS = (0.1, 0.25, 0.03)  # around a thing, in its mean sides
NARROWEST = 9 / 16  # the short side of a crop to a thing, over its long side
RECTANGULAR = 0.99  # a region that fills this much of its box is the frame that is wanted
BAR_TOLERANCE = 0.025  # from 0 to 1: JPEG leaves a bar this uneven


def crops(task: Task) -> list[Crop]:
    params, frame = task.params, task.version.size
    if params.width or params.height:
        size = Size(params.width or frame.width, params.height or frame.height)
        if size.width > frame.width or size.height > frame.height:
            raise Declined(f"A crop of {size} does not fit in {frame}. Resize or extend it first.")
        return [_of_size(task, size)]
    if params.ratio:
        return [_of_size(task, largest_within(frame, params.ratio))]
    if params.content == "borders":
        return [Crop(_inside_borders(task.version.full().flat))]
    boxes = _trimmed(task) if task.region is None else _around(task, task.region)
    return [Crop(box) for box in boxes]


def _of_size(task: Task, size: Size) -> Crop:
    """Around the region, or against the named sides, or else around what stands out."""
    frame = task.version.size
    if task.region is not None:
        return Crop.to_size(frame, size, task.region)
    if task.params.kept_sides is not None:
        x, y = (0.5 + step for step in vector_of(task.params.kept_sides))
    else:
        x, y = salient_point(task.version.preview().flat)
    return Crop(Box.around(x * frame.width, y * frame.height, size, frame))


def _around(task: Task, region: Region) -> list[Box]:
    """A thing gets a margin. A drawn rectangle, or "the left half", is taken exactly."""
    if (box := region.box) is None:
        raise Declined("The region to crop to is empty.")
    filled = (region.at(box.frame)[:, box.rows, box.columns] > 0.5).float().mean()
    box = box.to(task.version.size)
    if not region.rough and filled > RECTANGULAR:
        return [box]
    side = math.sqrt(box.size.pixels)
    margins = MARGINS[:2] if region.is_estimate else MARGINS  # the last may cut what a model missed
    boxes = (box.grown(round(margin / task.strength * side)) for margin in margins)
    return [Box.around(*box.center, _not_a_sliver(box), box.frame) for box in boxes]


def _not_a_sliver(box: Box) -> Size:
    (width, height), frame = box.size, box.frame
    least = round(max(width, height) * NARROWEST)
    return Size(min(max(width, least), frame.width), min(max(height, least), frame.height))


def _inside_borders(rgb: Tensor) -> Box:
    frame = size_of(rgb)
    top, bottom = _between_bars(rgb, 2)
    left, right = _between_bars(rgb[:, top:bottom], 1)
    if (box := Box(left, top, right, bottom, frame)).size == frame:
        raise Declined('No plain borders were found. Say how much: "crop 20 px off the left".')
    return box


def _between_bars(rgb: Tensor, along: int) -> tuple[int, int]:
    """The lines inside letterbox bars. Both ends need one, so a plain sky is not a bar."""
    spread, mean = torch.stack(torch.std_mean(rgb, along, correction=0)).cpu()
    plain = (spread.maximum((mean - mean[:, :1]).abs()) < BAR_TOLERANCE).all(0)
    content = (~plain).nonzero().flatten().tolist()
    return (content[0], content[-1] + 1) if content and plain[-1] else (0, len(plain))


def _trimmed(task: Task) -> list[Box]:
    params, frame, sides = task.params, task.version.size, task.params.sides or ()
    if task.target or not (sides or params.amount or params.degree):
        raise Declined('Say what to crop to: a thing, a ratio such as 16:9, or "10% off the left".')
    if params.amount is None:
        cuts = [(frame.width * share, frame.height * share) for share in strengths(task, TRIM)]
    elif params.unit == "pixels":
        cuts = [(params.amount, params.amount)]
    elif params.unit in ("percent", None):
        cuts = [(frame.width * params.amount / 100, frame.height * params.amount / 100)]
    else:
        raise Declined('Give the cut in pixels or percent: "crop 10% off the left".')
    if not sides:  # "crop by 10%" takes half of that from each edge
        sides, cuts = SIDES, [(across / 2, down / 2) for across, down in cuts]
    boxes = [box for cut in cuts if min((box := _without(frame, sides, *cut)).size) > 0]
    if not boxes:
        raise Declined("That would leave no pixels.")
    return boxes


def _without(frame: Size, sides: tuple[Side, ...], across: float, down: float) -> Box:
    left, right = (round(across) * (side in sides) for side in ("left", "right"))
    top, bottom = (round(down) * (side in sides) for side in ("top", "bottom"))
    return Box(left, top, frame.width - right, frame.height - bottom, frame)
