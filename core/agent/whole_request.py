"""How steps bear on each other: one may rest on an earlier one, or undo it."""

from collections.abc import Sequence
from dataclasses import replace

from ..picture.region import Region
from ..values.canvas import shape_of, stated_size
from ..values.doubt import Doubt
from ..values.kinds import kind_of
from ..values.task import Task
from ..values.trace import Step, Trace
from ..verify.survival import survival

LOST = 0.1  # the chance that the user still wants a result from which an edit is missing
MIN_SHOWN = 0.9  # of something that was added or moved
MIN_KEPT = 0.35  # of a step's change
MAX_COLOR_DRIFT = 4.0  # ΔE76 of a background whose color was named


def blocked(task: Task, earlier: Sequence[Step]) -> Task:
    """`task`, with a problem if it rests on a step that was not done."""
    for step in earlier:
        if not step.accepted and not step.stand_ins and _rests_on(task, step.task):
            return replace(
                task, problem=f'It rests on "{step.task.instruction}", which was not done.'
            )
    return task


def _rests_on(task: Task, failed: Task) -> bool:
    size, kind = stated_size(task), kind_of(failed)
    if size and task.kind == "resize":  # the failed step was to give it that shape
        return kind.reframes and not size.same_shape(task.version.size)
    if kind.adds_object and task.target_phrase and failed.content_phrase:
        added = {mention.noun for mention in failed.content_phrase.wanted}
        return any(mention.noun in added for mention in task.target_phrase.wanted)
    return False


def checked_as_a_whole(trace: Trace) -> Trace:
    """The finished trace, with a doubt on each step that a later one has undone or cut."""
    steps = list(trace.steps)
    for place, step in enumerate(steps):
        later = [one for one in steps[place + 1 :] if one.tool]
        if step.accepted and later and (loss := _loss(step, later)):
            doubt = Doubt(loss, LOST, topic="request", cause="lost")
            steps[place] = replace(step, later_doubts=(*step.later_doubts, doubt))
    return replace(trace, steps=tuple(steps))


def _loss(step: Step, later: Sequence[Step]) -> str | None:
    task, kind, final = step.task, kind_of(step.task), later[-1].result
    asked = f'"{task.instruction}"'
    if any(
        one.task.author == "repair" and one.task.instruction == task.instruction for one in later
    ):
        return None
    if kind.reframes:
        is_lost = _frame_is_lost(step, later)
        return f"A later step left the picture {final.size}, against {asked}." if is_lost else None
    if task.author == "planner" or kind.is_fine_detail or task.version.size != step.result.size:
        return None
    # After a new background for a centered subject, nothing lies where it did.
    if any(kind_of(one.task).moves_subject for one in later):
        return None
    found = survival(task.version, step.result, final, [one.task for one in later], _areas(later))
    if found is None:
        return None
    places_a_thing = (kind.adds_object or kind.on_text) and not kind.removes
    if found.shown < MIN_SHOWN and places_a_thing:
        return f"A later step cut off {1 - found.shown:.0%} of what {asked} put there."
    if found.shown and found.kept < MIN_KEPT and not kind.moves_object:
        return f"A later step undid most of {asked}."
    if task.kind == "replace_background" and task.params.color and found.drift > MAX_COLOR_DRIFT:
        return f"A later step changed the {task.params.color} of the background."
    return None


def _frame_is_lost(step: Step, later: Sequence[Step]) -> bool:
    """True if a stated shape or size is gone, and no later step stated another."""
    tasks = [one.task for one in later if kind_of(one.task).reframes]
    if not shape_of(step.task) or not tasks:
        return False
    if any(shape_of(task) or kind_of(task).frame in ("turned", "scaled") for task in tasks):
        return False
    size, final = step.result.size, later[-1].result.size
    return final != size if stated_size(step.task) else not final.same_shape(size)


def _areas(later: Sequence[Step]) -> list[Region]:
    """Where the later steps painted, in the final frame."""
    areas: list[Region] = []
    for step in later:
        winner = step.attempts[-1].winner
        if kind_of(step.task).reframes:
            areas = [step.result.carry(area) for area in areas]
        elif winner and winner.result and winner.result.area:
            areas.append(winner.result.area)
    return areas
