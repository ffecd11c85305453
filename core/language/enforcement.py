"""Applies a constraint to tasks, and tells when that cannot be done."""

import re
from dataclasses import replace

from ..values.kinds import KINDS, kind_of
from ..values.task import Task
from .constraints import Constraint
from .lexicon import HUE, SIDE
from .patterns import has, one_of
from .phrases import content_words

# What a step with a target of its own leaves alone anyway.
_IMPLIED = one_of("background surroundings? environment scene landscape")
_SIDE_KEPT = re.compile(rf"({SIDE})(?: side| part| edge)?")


def constrain(task: Task, constraint: Constraint) -> Task:
    """The task with the constraint applied, if it concerns this task."""
    if constraint.kind not in (None, task.kind):
        return task
    is_over = constraint.most == "slight" or (constraint.most and task.params.degree == "strong")
    if is_over and task.params.amount is None and task.kind != "color_mode":
        task = replace(task, params=replace(task.params, degree=constraint.most))
    if constraint.only and _can_narrow(task, constraint.only):
        return replace(task, target=constraint.only)
    if _spares_a_hue(constraint) and task.kind in ("color_mode", "saturation"):
        return Task("other", task.instruction)  # a tool would desaturate that hue too
    if _can_frame(task, constraint):
        if side := _SIDE_KEPT.fullmatch(constraint.things[0]):
            return replace(task, params=replace(task.params, place=side[1]))
        task = replace(task, target=" and the ".join(constraint.things))
    if task.kind == "crop" and task.params.ratio and task.target and constraint.things:
        return replace(task, keep=constraint.things)  # it is padded if they do not fit
    if KINDS[task.kind].group == "geometry":
        return task
    # More light keeps a skin's tone, and a face without its skin is nothing.
    implied = f"{_IMPLIED}|^skin$" if task.kind == "brightness" else _IMPLIED
    things = [
        _spelled_out(thing, task.target)
        for thing in constraint.things
        if thing != task.target and not (task.target and has(implied, thing))
    ]
    return replace(task, keep=tuple(dict.fromkeys((*task.keep, *things))))


def is_met(constraint: Constraint, tasks: list[Task]) -> bool:
    """False when the tasks would run as if the limit, or a part of it, had not been given."""
    limited = [task for task in tasks if constraint.kind in (None, task.kind)]
    if constraint.things:
        is_followed = all(
            kind_of(task).frame not in ("cropped", "turned") or _can_frame(task, constraint)
            for task in limited
        )
    elif constraint.only:
        is_followed = all(_can_narrow(task, constraint.only) for task in limited)
    else:
        way = constraint.forbidden and constraint.forbidden.params.direction
        limited = [task for task in limited if not way or task.params.direction != -way]
        is_followed = bool(constraint.most) or constraint.kind is None or not limited
    is_followed &= all(_is_guarded(task, one) for task in limited for one in constraint.guards)
    return constraint.is_understood and is_followed and not _spares_a_hue(constraint)


def _spares_a_hue(constraint: Constraint) -> bool:
    """True for "keep the red". Grounding finds things, not hues."""
    return any(re.fullmatch(f"(?!orange){HUE}s?", thing) for thing in constraint.things)


def _can_narrow(task: Task, only: str) -> bool:
    """Not in "lose the table, just the camera", where the camera is what stays."""
    is_part = has("ones?", only) or content_words(only) & content_words(task.target or only)
    return kind_of(task).region != "unused" and bool(is_part or not kind_of(task).removes)


def _can_frame(task: Task, constraint: Constraint) -> bool:
    """A crop to a shape can be placed on what it is to keep: a side, or a thing."""
    has_shape = task.kind == "crop" and (task.params.ratio or task.params.width)
    if not (constraint.things and has_shape and task.target in (None, *constraint.things)):
        return False
    return not task.params.place or bool(_SIDE_KEPT.fullmatch(constraint.things[0]))


def _is_guarded(task: Task, checks: tuple[str, ...]) -> bool:
    kind = kind_of(task)
    return kind.group == "geometry" or bool({*checks, "surroundings"} & {*kind.checks})


def _spelled_out(thing: str, target: str | None) -> str:
    """ "The red one" among "all cars" is the red car."""
    nouns = re.findall(r"\w+(?=s\b)", target or "")
    return re.sub(r"\bone\b", nouns[0], thing) if nouns else thing
