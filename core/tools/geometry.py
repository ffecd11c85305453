"""Flip, rotate, level, resize and crop the whole frame."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..errors import AlreadyHolds, Declined
from ..imaging.ground import touches_edge
from ..picture.edits import Reframe
from ..values.amounts import exact_factor
from ..values.canvas import changes_shape, check_limit, cuts_window, stated_size
from ..values.task import Degree, Task
from .crops import crops
from .fit import Fit
from .reframes import Flip, Resize, Round, Turn
from .strengths import strengths
from .tool import Tool

TURN: dict[Degree, float] = {"slight": 5.0, "moderate": 15.0, "strong": 30.0}  # degrees
GROWTH: dict[Degree, float] = {"slight": 1.2, "moderate": 1.5, "strong": 2.0}


@dataclass(frozen=True)
class Geometry(Tool):
    name = "geometry"
    position = 5
    kinds = frozenset({"flip", "rotate", "resize", "crop"})
    cost = 0.5

    def propose(self, task: Task) -> Sequence[Reframe]:
        if task.target and task.kind != "crop":
            raise Declined(
                f"Geometry can {task.kind} the whole frame, but not {task.target} alone."
            )
        edits, frame = list(dict.fromkeys(_PLANNERS[task.kind](task))), task.version.size
        if task.kind in ("resize", "crop") and not task.params.circular:
            edits = [edit for edit in edits if edit.size_after(frame) != frame]
        if not edits:
            raise AlreadyHolds(f"That would leave the picture as it is, at {frame}.")
        for edit in edits:
            check_limit(edit.size_after(frame))
        return edits


def _flip(task: Task) -> list[Flip]:
    return [Flip(task.params.axis or "horizontal")]


def _rotate(task: Task) -> list[Turn]:
    params, frame = task.params, task.version.size
    if params.control == "level":
        return [Turn.leveling(task.version)]
    if params.amount is not None:
        if params.unit not in ("degrees", None):
            raise Declined('Give the angle in degrees: "rotate 15° clockwise".')
        angles = [params.amount]
    else:
        angles = strengths(task, TURN) if params.degree else [90.0]
    if angles[0] % 360 == 0:
        raise AlreadyHolds(f"A turn of {angles[0]:g}° leaves the picture as it is.")
    return [Turn.fitted(round((params.direction or 1) * angle, 4), frame) for angle in angles]


def _crop(task: Task) -> list[Reframe]:
    """To a size that is no window of the picture, it crops to that shape and then resamples."""
    edits = crops(task)
    if (size := stated_size(task)) and not cuts_window(task):
        check_limit(size)
        edits = [Fit((edit, Resize(size))) for edit in edits]
    return [Fit((edit, Round())) for edit in edits] if task.params.circular else edits


def _resize(task: Task) -> list[Reframe]:
    params, frame = task.params, task.version.size
    if size := stated_size(task):
        check_limit(size)
        if not changes_shape(task):
            return [Resize(size)]
        is_padded = params.fill or not touches_edge(task.version.preview().alpha)
        return [Fit.into(task.version, size)] if is_padded else _crop(task)
    if params.width or params.height:
        factor = (params.width or 0) / frame.width or (params.height or 0) / frame.height
    elif params.amount is not None and params.unit == "pixels" and params.direction is None:
        factor = params.amount / max(frame)
    elif params.amount is not None and params.unit == "percent" and params.direction is None:
        factor = params.amount / 100
    elif (exact := exact_factor(params)) is not None:
        factor = exact
    elif params.direction and params.amount is None:
        factor = GROWTH[params.degree or "moderate"] ** (params.direction * task.strength)
    else:
        raise Declined('Give the new size: "resize to 1024 wide", or "to 50%".')
    if factor <= 0:
        raise Declined("That would leave no pixels.")
    return [Resize(frame.scaled(factor))]


_PLANNERS: dict[str, Callable[[Task], Sequence[Reframe]]] = {
    "flip": _flip,
    "rotate": _rotate,
    "resize": _resize,
    "crop": _crop,
}
