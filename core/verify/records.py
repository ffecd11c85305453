"""Writes the records of a task's candidates, in as few batches as they allow."""

from collections.abc import Iterator, Sequence
from functools import partial

from ..picture.version import Version
from ..runtime import remember_each
from ..runtime.digest import digest
from ..values.kinds import kind_of
from ..values.record import Record
from ..values.task import Task
from .batch import Batch
from .case import Case
from .checks import run_checks
from .checks.meaning import NO_MODEL
from .generated import GENERATED, finding_of, is_generated, ranked
from .measures import measures
from .stack import MEASURED_PIXELS, Stack, stacks
from .step import unlocated

TONE_PIXELS = 256 * 256  # enough for the means of a whole picture


def verify_together(tasks: Sequence[Task], results: Sequence[Version]) -> tuple[Record, ...]:
    """One record for each result, which should show all of `tasks` done.

    The tasks share one source, and their regions lie in it. What one step asks for is not counted
    as another's damage.
    """
    return tuple(ranked(tasks, results, unranked_records(tasks, results)))


def unranked_records(tasks: Sequence[Task], results: Sequence[Version]) -> list[Record]:
    """Each of these depends on its own result alone, and so can be cached."""
    source = tasks[0].version
    steps = [(t.kind, t.instruction, t.target, t.params, t.region, t.doubts) for t in tasks]
    asked = digest(source, steps)
    measure = partial(_measured, tuple(tasks))
    return remember_each(results, lambda r: ("record", asked, r.digest), measure, _is_final)


def _is_final(record: Record) -> bool:
    """One that lacked a model is not kept, since the model may yet arrive."""
    return not any(NO_MODEL in finding.text for finding in record.findings)


def _measured(tasks: tuple[Task, ...], results: list[Version]) -> list[Record]:
    pixels = TONE_PIXELS if all(map(_sets_global_tone, tasks)) else MEASURED_PIXELS
    # With a target that was not located, each is measured where its own change lies.
    groups = [[result] for result in results] if any(map(unlocated, tasks)) else [results]
    stacked = (one for group in groups for one in stacks(tasks[0].version, group, tasks, pixels))
    records = dict(pair for stack in stacked for pair in _records(tasks, stack))
    return [records[result.digest] for result in results]


def _sets_global_tone(task: Task) -> bool:
    everywhere = task.region is None and task.target is None
    return kind_of(task).is_tone_dial and everywhere and task.params.look is None


def _records(tasks: tuple[Task, ...], stack: Stack) -> Iterator[tuple[str, Record]]:
    batches = [Batch(task, tasks, stack) for task in tasks]
    by_step = [run_checks(batch, finding_of) for batch in batches]
    for row, pixels in enumerate(stack.after.rgb.cpu().unbind(1)):
        findings = dict.fromkeys(line for step in by_step for line in step[row])  # each one once
        content = digest(stack.placement.candidate, pixels)
        cases = [Case.of(batch, row) for batch in batches]
        numbers = measures(cases[0]) | ({GENERATED: 1.0} if any(map(is_generated, cases)) else {})
        yield stack.results[row].digest, Record(numbers, tuple(findings), content)
