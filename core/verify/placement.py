"""What the tasks say about where a candidate's frame should lie in its source."""

from collections.abc import Sequence

import numpy as np
from torch import Tensor

from ..imaging.coordinates import Size
from ..imaging.registration import Placement, Pose, Prior, find_placements
from ..imaging.registration.placement import MIRRORS, turn
from ..picture.version import Edited, Version
from ..values.canvas import changes_shape, may_extend
from ..values.kinds import kind_of
from ..values.task import Task

LARGE_OBJECT = 0.02  # of the picture: moving more than this can mislead the registration


def moves_frame(task: Task) -> bool:
    return kind_of(task).frame == "turned"


def rearranges(task: Task) -> bool:
    """Whether so much is meant to move that it could be taken for a move of the frame."""
    if task.region is None or moves_frame(task):
        return False
    is_large = float(task.region.mask.mean()) > LARGE_OBJECT
    return kind_of(task).moves_subject or (kind_of(task).moves_object and is_large)


def cuts(task: Task) -> bool:
    """Whether the new frame holds more or less than the old one."""
    if task.kind == "rotate" and moves_frame(task):
        return task.params.amount is None or task.params.amount % 90 != 0
    return kind_of(task).frame in ("cropped", "widened")


def asked_pose(tasks: Sequence[Task]) -> Pose:
    """What the flips and stated turns among `tasks` add up to."""
    linear = np.eye(2)
    for task in filter(moves_frame, tasks):
        params = task.params
        if task.kind == "flip":
            linear = linear @ MIRRORS[params.axis or "horizontal"]
        elif params.amount is not None:
            linear = linear @ turn(params.amount * (params.direction or 1))
    return Pose.of(linear)


def place(
    before: Tensor, after: Tensor, source: Size, results: Sequence[Version], tasks: Sequence[Task]
) -> list[Placement]:
    """Registers B candidates of one size, from (1, B, H, W) maps of L*."""
    frames, pose = {kind_of(task).frame for task in tasks}, asked_pose(tasks)
    prior = Prior(
        Pose(pose.mirrored, 90 * round(pose.angle / 90)),
        cropped="cropped" in frames or any(t.kind == "resize" and changes_shape(t) for t in tasks),
        padded="widened" in frames or any(map(may_extend, tasks)),
        rotated=any(task.kind == "rotate" and cuts(task) for task in tasks),
    )
    rearranged = any(map(rearranges, tasks)) and not any(map(cuts, tasks))
    pinned = [rearranged or _is_new_text(result, tasks) for result in results]
    still = Placement(np.eye(3), source, results[0].size)
    return find_placements(before[:, 0], after[0], still, prior, pinned)


def _is_new_text(result: Version, tasks: Sequence[Task]) -> bool:
    """On a plain background, text that was redrawn larger would be mistaken for a zoom."""
    in_an_area = isinstance(result, Edited) and result.area is not None
    return in_an_area and all(task.kind in ("replace_text", "text_style") for task in tasks)
