"""The Verification Record: what code can measure about a candidate, from its pixels alone."""

import logging
import time
from collections.abc import Sequence
from dataclasses import replace

from ..errors import describe
from ..picture.version import Version
from ..values.attempt import Attempt
from ..values.record import Record
from ..values.task import Task
from .pictures import Evidence, evidence_pictures
from .records import verify_together

__all__ = ["Evidence", "evidence_pictures", "verify", "verify_together"]

log = logging.getLogger(__name__)


def verify(attempt: Attempt) -> Attempt:
    """The attempt with a record for each candidate. One that cannot be rendered is dropped."""
    attempt = _with_earlier_samples(attempt)
    results = [candidate.result for candidate in attempt.candidates if candidate.result]
    started = time.perf_counter()
    outcomes = iter(_outcomes(attempt.task, results))
    seconds = (time.perf_counter() - started) / max(len(results), 1)

    kept, records, dropped = [], [], list(attempt.dropped)
    for candidate in attempt.candidates:
        if candidate.result is None:
            dropped.append(candidate)
            continue
        candidate = replace(candidate, seconds=candidate.seconds + seconds)
        if isinstance(outcome := next(outcomes), Record):
            kept.append(candidate)
            records.append(outcome)
        else:
            dropped.append(replace(candidate, result=None, failure=outcome))
    return replace(attempt, candidates=tuple(kept), dropped=tuple(dropped), records=tuple(records))


def _with_earlier_samples(attempt: Attempt) -> Attempt:
    """The ranker tells a good sample by comparing it with the others, so they form one list."""
    new = {one.result.digest for one in attempt.candidates if one.result}
    earlier = (one for one in attempt.task.samples if one.result and one.result.digest not in new)
    candidates = (*attempt.candidates, *earlier)
    return replace(attempt, task=replace(attempt.task, samples=()), candidates=candidates)


def _outcomes(task: Task, results: Sequence[Version]) -> Sequence[Record | str]:
    """A record for each, or the error. After an error, each is measured alone to isolate it."""
    try:
        return verify_together([task], results)
    except Exception as error:
        if len(results) == 1:
            log.warning("Loupe: a candidate was dropped", exc_info=True)
            return [describe(error)]
    return [outcome for result in results for outcome in _outcomes(task, [result])]
