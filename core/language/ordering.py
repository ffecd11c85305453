"""The order in which steps run."""

import re
from collections.abc import Sequence

from ..values.kinds import kind_of
from ..values.task import Task
from .lexicon import SIDE
from .patterns import has

_OVERLAYS = ("add_text", "add_logo")
_ORDER_WORDS = (
    "then|first|firstly|before|after|afterwards?|finally|last|lastly|next|followed|second|third"
)


def in_order(steps: Sequence[tuple[Task, str]], *, is_numbered: bool) -> list[Task]:
    """Each step comes with the words that led into it, such as "and", "then" or "but first"."""
    if is_numbered or any(has(_ORDER_WORDS, connector) for _, connector in steps):
        return _as_told(steps)
    tasks = [task for task, _ in steps]
    # New text goes last, so that nothing cuts or tints it, unless another step may be about it.
    is_edited = any(kind_of(task).on_text and task.kind not in _OVERLAYS for task in tasks)
    overlays = [task for task in tasks if task.kind in _OVERLAYS and not is_edited]
    tasks = [task for task in tasks if task not in overlays]
    # Before it comes reframing, since a crop may cut away what a later step looks for.
    settled = max((index for index, task in enumerate(tasks) if _depends_on_frame(task)), default=0)
    return tasks[:settled] + sorted(tasks[settled:], key=_stage) + overlays


def _as_told(steps: Sequence[tuple[Task, str]]) -> list[Task]:
    tasks: list[Task] = []
    goes_before_last = False
    for task, connector in sorted(steps, key=lambda step: has("last", step[1])):
        opens = connector.startswith(".") or has("and|but|then", connector)
        is_early = has("before that", connector) or (has("after(?! that)", connector) and not opens)
        if has("first|firstly", connector):
            tasks.insert(0, task)
        elif (is_early or goes_before_last) and tasks:
            tasks.insert(-1, task)
        else:
            tasks.append(task)
        goes_before_last = opens and has("before(?! that)", connector)  # "Before you crop it, ..."
    return tasks


def _stage(task: Task) -> int:
    """Leveling changes the size, so it comes before the crop that sets it."""
    is_leveling = task.kind == "perspective" or task.params.control == "level"
    return _reframes(task) * (1 if task.params.content == "borders" else 2 if is_leveling else 3)


def _reframes(task: Task) -> bool:
    return kind_of(task).group == "geometry" and not kind_of(task).moves_object


def _depends_on_frame(task: Task) -> bool:
    """True when a step would come out differently had the frame not been changed before it."""
    where = f"{task.target} {task.params.place} {task.params.look}"
    is_placed = re.search(
        rf"\b(?:{SIDE}|center|middle|corner|edge|border|frame|vignette|new|empty)", where
    )
    return not _reframes(task) and bool(
        is_placed or task.kind in ("add_text", "add_object", "other")
    )
