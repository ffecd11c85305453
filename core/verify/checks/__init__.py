"""Runs the checks that a task's kind lists. Each is a `@check` function in this folder."""

from collections.abc import Callable
from dataclasses import replace

from ...runtime import Runtime
from ...runtime.discovery import members_of
from ...values.record import Finding
from ..averages import mean
from ..batch import Batch
from ..case import Case
from .check import Check

CHECKS = {one.rule.__name__: one for one in members_of(__name__) if isinstance(one, Check)}

SHARED_AREA = 0.1  # of a step's region: with more overlap, another step may change the same pixels


def check_names(batch: Batch) -> list[str]:
    listed = (*batch.kind.basic_checks, *batch.kind.checks)
    return [name for name in listed if not _is_waived(name, batch)]


def run_checks(batch: Batch, run: Callable[[str, Case], Finding | None]) -> list[list[Finding]]:
    """The findings for each candidate. `run` runs one check on one of them."""

    def finding(name: str, case: Case) -> Finding | None:
        Runtime.current().check_cancelled()
        is_the_edit = name == "frame" and case.kind.frame == "turned"
        aspect = "adherence" if is_the_edit else CHECKS[name].aspect
        return (line := run(name, case)) and replace(line, check=name, aspect=aspect)

    names = check_names(batch)
    costly = [name for name in names if CHECKS[name].needs_model]
    cases = [Case.of(batch, row) for row in range(len(batch.stack.results))]
    found = {
        case: {name: finding(name, case) for name in names if name not in costly} for case in cases
    }
    passing = [
        case for case in cases if not any(f and f.status == "FAILED" for f in found[case].values())
    ]
    for case in passing:
        found[case] |= {name: finding(name, case) for name in costly}
    return [[line for name in names if (line := found[case].get(name))] for case in cases]


def _is_waived(name: str, batch: Batch) -> bool:
    """True if another step, on the same pixels, may change what this check guards."""
    return CHECKS[name].waivable and any(
        other.recolors
        and name not in other.kind.checks
        and mean(other.allowed, batch.inside) > SHARED_AREA
        for other in batch.others
    )
