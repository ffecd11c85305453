"""Gathers the doubts of every stage about each candidate."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

import yaml

from ..grounding.names import name_of
from ..values.attempt import Attempt
from ..values.doubt import OWN_WORDS, Doubt
from ..values.kinds import kind_of
from ..values.looks import GRADES
from ..values.record import Finding, Record
from ..values.task import Task
from ..values.verdict import Assessment

SHIFTS_FILE = Path(__file__).with_suffix(".yaml")
VLM_CHANCES = (0.92, 0.6)  # after a VLM's pass with high marks, and with low. Not fitted
HIGH_MARK = 7
KIND_CHANCE = 0.95  # before any shift


def doubts_about(attempt: Attempt, index: int) -> tuple[Doubt, ...]:
    """Those of the task, of the tool and of the record, and one for what is left TO JUDGE.

    A second look gives the chance that a mask is right, and not that a client takes the result: a
    brighter sky forgives a rough mask, and a new color does not. So the chances of a built-in
    tool's result are shifted, by a fit on whole jobs.
    """
    task, candidate, record = attempt.task, attempt.candidates[index], attempt.records[index]
    doubts = [*task.doubts, *candidate.doubts]
    if kind_of(task).reframes or kind_of(task).moves_subject:  # their places lie in the source
        doubts = [replace(doubt, place=None) for doubt in doubts]
    doubts += [
        replace(line.doubt, cause=line.doubt.cause or line.check)
        for line in record.findings
        if line.doubt
    ]
    unsure = min(open_lines(record), key=lambda line: line.merit, default=None)
    if unsure and not any(doubt.topic == "meaning" for doubt in doubts):
        text = f"No measurement can tell whether this does “{task.instruction}” well."
        what = "grade" if task.params.look_name in GRADES else unsure.check
        cause = f"{what} by {candidate.role.split()[0]}"
        doubts.append(Doubt(text, topic="unmeasured", cause=cause))
    is_foreign = record.chance is not None or (
        candidate.result and candidate.result.edit.is_foreign
    )
    if is_foreign or task.params.shot:  # an editor reads every word, and a shot's are all measured
        doubts = [doubt for doubt in doubts if doubt.cause != OWN_WORDS]
    if is_foreign:
        return tuple(doubts)
    fitted = tuple(_fitted(doubt, task) for doubt in doubts)
    return fitted if _is_exact(task) else with_kind_doubt(fitted, task)


def _is_exact(task: Task) -> bool:
    """True if the request leaves nothing to taste."""
    return kind_of(task).is_lossless or task.params.amount is not None


def shift_terms(doubt: Doubt, task: Task) -> tuple[str, ...]:
    """The names of a doubt's shifts. A cut-out has none, as its chances rest on true masks."""
    is_a_cutout = (task.kind, task.target) == ("replace_background", "background")
    if not doubt.cause or (is_a_cutout and doubt.topic != "request" and doubt.cause != OWN_WORDS):
        return ()
    cause = "kind" if doubt.cause == _kind_cause(task) else doubt.cause
    return cause, f"{cause} in {_family(task)}"


def _family(task: Task) -> str:
    """A cat takes a new tone better than a road or a patch of glare does."""
    if not kind_of(task).is_tone_dial:
        return task.kind
    wanted = task.target_phrase.wanted if task.target_phrase else ()
    return "tone of a thing" if wanted and all(name_of(one.name) for one in wanted) else "tone"


def job_shift(doubt: Doubt, task: Task) -> float:
    return sum(_shifts().get(term, 0.0) for term in shift_terms(doubt, task))


def _fitted(doubt: Doubt, task: Task) -> Doubt:
    return replace(doubt, chance=doubt.shifted(job_shift(doubt, task)).chance)


@cache
def _shifts() -> dict[str, float]:
    return yaml.safe_load(SHIFTS_FILE.read_text("utf-8"))


def open_lines(record: Record) -> list[Finding]:
    """The TO JUDGE lines that have no chance of their own."""
    return [line for line in record.findings if line.status == "TO JUDGE" and not line.doubt]


def with_meaning(doubts: Iterable[Doubt], judged: Doubt) -> tuple[Doubt, ...]:
    """A judge's own doubt about the whole result replaces the earlier ones on that topic."""
    others = (doubt for doubt in doubts if doubt.topic not in ("meaning", "unmeasured"))
    return (*others, replace(judged, topic="meaning"))


def _kind_cause(task: Task) -> str:
    return f"kind {task.kind}"


def with_kind_doubt(doubts: tuple[Doubt, ...], task: Task) -> tuple[Doubt, ...]:
    """Where nothing doubts a result, its kind takes the blame for what is rejected."""
    if any(doubt.topic != "request" for doubt in doubts):
        return doubts
    text = "Edits of this kind are often rejected though they pass every check."
    own = Doubt(text, KIND_CHANCE, topic="unmeasured", cause=_kind_cause(task))
    return (*doubts, _fitted(own, task))


def refined(assessment: Assessment, task: Task, shifts: Mapping[str, float]) -> Assessment:
    """With the chance of each doubt moved by the log odds that `shifts` has for its cause."""
    raised = assessment.doubts
    if _kind_cause(task) in shifts:
        raised = with_kind_doubt(raised, task)
    doubts = (doubt.shifted(shifts.get(doubt.cause, 0.0)) for doubt in raised)
    return replace(assessment, doubts=tuple(doubts))


def vlm_doubt(*marks: float) -> Doubt:
    chance = VLM_CHANCES[min(marks) < HIGH_MARK]
    return Doubt("The VLM passed this result, but saw faults in it.", chance, cause="vlm")
