"""Replaces a request's steps with their expansions, such as the steps of a mood."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from ..values.checklist import Item
from ..values.kinds import kind_of
from ..values.task import Plan, Task
from .details import with_details
from .limits import check_steps

_UNREAD = "matches no built-in kind of edit, so it goes to the editor as written."
UNSURE = "which may be wrong."
_NO_TARGET = "does not say what it is about. Name the thing, or wire in a region."


@dataclass(frozen=True)
class Expansion:
    tasks: tuple[Task, ...]
    checklist: tuple[Item, ...] = ()
    merit: float | None = None
    warning: str = ""


def unread_warning(task: Task) -> str:
    return f'"{task.instruction}" {_UNREAD}'


def no_target_warning(task: Task) -> str:
    return f'"{task.instruction}" {_NO_TARGET}'


def expanded(plan: Plan, expansions: Sequence[Expansion]) -> Plan:
    """`expansions` has one entry for each of the plan's tasks."""
    tasks = tuple(with_details(task) for expansion in expansions for task in expansion.tasks)
    asked = [_aim(one) for one in tasks if one.author == "user"]
    # "Brighter, and airy" is brightened once.
    tasks = tuple(one for one in tasks if one.author == "user" or _aim(one) not in asked)
    check_steps(len(tasks))
    warnings = [warning for warning in plan.warnings if _still_holds(warning, tasks)]
    merits = [expansion.merit for expansion in expansions if expansion.merit is not None]
    return replace(
        plan,
        tasks=tasks,
        warnings=(*warnings, *(one.warning for one in expansions if one.warning)),
        checklist=tuple(item for expansion in expansions for item in expansion.checklist),
        merit=fmean(merits) if merits else None,
    )


def _aim(task: Task) -> tuple[object, ...]:
    is_a_dial = kind_of(task).is_tone_dial and task.params.direction
    return task.kind, task.target, task.params.direction if is_a_dial else task.params


def _still_holds(warning: str, tasks: Sequence[Task]) -> bool:
    others = [task for task in tasks if task.kind == "other" and task.author == "user"]
    if warning.endswith(_UNREAD):
        return _is_about(warning.removesuffix(_UNREAD), others)
    if warning.endswith(_NO_TARGET):
        return _is_about(warning.removesuffix(_NO_TARGET), [t for t in tasks if not t.target])
    if warning.endswith(UNSURE):
        return any(doubt.text == warning for task in tasks for doubt in task.doubts)
    return True


def _is_about(quotation: str, tasks: Sequence[Task]) -> bool:
    # A later clause may have been appended to the instruction since the warning was written.
    return any(task.instruction.startswith(quotation.strip()[1:-1]) for task in tasks)
