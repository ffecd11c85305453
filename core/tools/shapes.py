"""The shapes in which a tool can be given a task's region. The record checks the region itself."""

from dataclasses import replace
from typing import Literal

import torch

from ..imaging import spatial
from ..picture.region import Region
from ..values.kinds import kind_of
from ..values.task import Task

Shape = Literal["mask", "wide", "box", "whole"]

WIDENING = 0.04  # of the region's longer side


def can_reshape(task: Task) -> bool:
    """False for a mask that the user drew, and for one that only positions a crop or zoom."""
    return kind_of(task).is_masked and task.region is not None and task.region.is_estimate


def other_shapes(task: Task, *, finds_its_target: bool) -> list[Shape]:
    """The shapes to try besides the mask. With `finds_its_target`, also the whole picture."""
    if not can_reshape(task):
        return []
    shapes: list[Shape] = ["wide", "box"] if kind_of(task).fills_hole else []
    return [*shapes, "whole"] if finds_its_target else shapes


def reshaped(task: Task, shape: str) -> Task:
    region = task.region
    if shape == "mask" or not can_reshape(task) or region is None or (box := region.box) is None:
        return task
    if shape == "whole" and region.spared is None:
        return replace(task, region=None)
    mask = torch.full_like(region.mask, shape == "whole")
    if shape == "box":
        mask[:, box.rows, box.columns] = 1
    elif shape == "wide":
        mask = spatial.dilate(region.mask, max(1, round(WIDENING * max(box.size))))
    origin = f"{region.origin} ({shape})"
    return replace(task, region=Region(mask, origin, spared=region.spared, wired=region.wired))
