"""Decides whether to retry a step, and explains its result to the user."""

import math
from collections.abc import Sequence
from dataclasses import replace

from ..values.attempt import Attempt
from ..values.candidate import Candidate
from ..values.doubt import DONE_CONFIDENCE
from ..values.record import RANKER
from ..values.task import Task
from ..values.trace import Step
from .rivals import next_region
from .router import what_to_wire


def worth_retrying(attempts: Sequence[Attempt]) -> bool:
    last = attempts[-1]
    if last.holds or (last.task.problem and not (last.task.editor_may_try and last.candidates)):
        return False
    if (kept := _most_confident(attempts)).winner:
        return _may_settle_doubt(kept, attempts)
    if last.task.route and last.task.route.reserve:
        return True
    return _may_differ(last)


def _may_settle_doubt(kept: Attempt, attempts: Sequence[Attempt]) -> bool:
    """Whether another region, another tool or another seed could turn `review` into `done`."""
    last = attempts[-1]
    doubts = [doubt for doubt in kept.doubts if doubt.chance < DONE_CONFIDENCE]
    if any(doubt.cause == RANKER for doubt in doubts) and _may_differ(last):
        return True  # an editor reads the request itself, so a better sample is always possible
    topics = {doubt.topic for doubt in doubts}
    if not topics or "request" in topics:
        return False
    if (last.task.route and last.task.route.reserve) or next_region(attempts):
        return True
    # With another seed, a built-in tool's fill is as doubtful, and would only try the look's luck.
    is_sampled = any(one.result and one.result.edit.is_foreign for one in last.candidates)
    return ("flaw" in topics or ("meaning" in topics and is_sampled)) and _is_new(last)


def as_step(attempts: Sequence[Attempt]) -> Step:
    """The finished step. If any attempt has a winner, the most confident one counts."""
    if (kept := _most_confident(attempts)).winner:
        attempts = [*(one for one in attempts if one is not kept), kept]
    return Step(tuple(attempts), explain(attempts))


def reverted(step: Step) -> Step:
    """A step that needs review, with its result taken back."""
    *earlier, last = step.attempts
    if step.review is None or last.verdict is None or last.winner is None:
        return step
    marks = tuple(replace(mark, passed=False) for mark in last.verdict.assessments)
    last = replace(last, verdict=replace(last.verdict, assessments=marks))
    return Step((*earlier, last), f"Reverted, as it needed review. {step.review.text}")


def _most_confident(attempts: Sequence[Attempt]) -> Attempt:
    """A verdict is out of date once its winner has been judged again, among more samples."""
    current = [
        one
        for number, one in enumerate(attempts, 1)
        if not any(one.result.digest in _carried(later) for later in attempts[number:])
    ]
    return max(current, key=lambda one: one.verdict.confidence if one.verdict else 0.0)


def _may_differ(attempt: Attempt) -> bool:
    """If no tool failed and the feedback led to no new picture, another attempt will not either."""
    return _is_new(attempt) or any(not candidate.declined for candidate in attempt.dropped)


def _is_new(attempt: Attempt) -> bool:
    return bool(_results(attempt) - attempt.task.tried)


def retry(task: Task, attempts: Sequence[Attempt]) -> Task:
    """`task` for its next attempt: another seed, and the judge's feedback on the last attempt."""
    last = attempts[-1]
    tried = last.task.tried | _results(last)
    task = replace(task, attempt=len(attempts), seed=task.seed + len(attempts), tried=tried)
    task = replace(task, rival=next_region(attempts) or _most_confident(attempts).task.rival)
    task = replace(task, samples=_samples([a for a in attempts if a.task.rival is task.rival]))
    if last.verdict and (best := last.verdict.best) is not None:  # a doubt may ask for more or less
        factor = math.prod(line.strength for line in last.records[best].findings if line.doubt)
        return replace(task, strength=last.task.strength * factor)
    if last.verdict is None or (feedback := last.verdict.feedback) is None:
        return task
    faults = [f for i in last.verdict.ranking[:1] for f in last.records[i].faults]
    return replace(
        task,
        feedback=feedback.text,
        fell_short=tuple(dict.fromkeys(fault.aspect for fault in faults)) or ("adherence",),
        strength=last.task.strength * feedback.strength,
    )


def _samples(attempts: Sequence[Attempt]) -> tuple[Candidate, ...]:
    """The generated pictures that are still in the race."""
    if not attempts or (verdict := (last := attempts[-1]).verdict) is None:
        return ()
    judged = zip(last.candidates, last.records, verdict.assessments, strict=True)
    return tuple(
        replace(candidate, carried=True, cost=0.0, seconds=0.0)
        for candidate, record, assessment in judged
        if assessment.passed and record.chance is not None
    )


def _carried(attempt: Attempt) -> set[str]:
    return {one.result.digest for one in attempt.candidates if one.carried and one.result}


def explain(attempts: Sequence[Attempt]) -> str:
    last = attempts[-1]
    if last.task.problem and not last.winner:
        return last.task.problem
    if last.winner and last.verdict and last.verdict.best is not None:
        note = last.verdict.assessments[last.verdict.best].note
        return f"{last.winner.tool}: {last.winner.label}. {note}"
    if last.holds:
        why = next(candidate.failure for candidate in last.dropped if candidate.holds)
        return f"{_sentence(why)} Nothing was changed."
    causes = [f"{candidate.tool}: {_sentence(candidate.failure)}" for candidate in last.dropped]
    if last.candidates and last.verdict:
        tries = f"{len(attempts)} attempts" if len(attempts) > 1 else "1 attempt"
        closest = last.verdict.assessments[last.verdict.ranking[0]].note
        causes.insert(0, f"No candidate passed in {tries}. The closest: {_sentence(closest)}")
    elif not causes:
        causes.append("No wired tool can do this.")
    if last.task.route is None:
        return "This step was not routed. Wire a Router before the tools."
    answered = {candidate.role for candidate in last.candidates + last.dropped}
    missing = [what_to_wire(tool) for tool in last.task.route.tools if tool not in answered]
    return " ".join(causes + ([f"Wire in {' or '.join(missing)}."] if missing else []))


def _results(attempt: Attempt) -> set[str]:
    return {candidate.result.digest for candidate in attempt.candidates if candidate.result}


def _sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?", ")")) else f"{text}."
