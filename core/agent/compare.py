"""Verifies pictures that were made elsewhere, so that the judge can pick among them."""

from collections.abc import Sequence
from dataclasses import replace

from ..grounding.tasks import ground_task
from ..picture import Picture
from ..picture.edits import Supplied
from ..picture.region import Region
from ..picture.version import Version
from ..planning import make_plan
from ..values.attempt import Attempt
from ..values.candidate import Candidate
from ..verify import verify_together
from .state import number_steps


def verify_supplied(
    source: Picture, instruction: str, pictures: Sequence[Picture], wired: Region | None = None
) -> Attempt:
    """Each picture should show the whole instruction done, however many steps it has."""
    version, plan = Version.of(source), make_plan(instruction)
    tasks = [ground_task(replace(t, source=version), wired) for t in number_steps(plan.tasks)]
    results = [version.edited(Supplied(picture)) for picture in pictures]
    notes = (note for task in tasks for note in (task.problem, *task.warnings) if note)
    whole = replace(
        tasks[0], instruction=instruction, problem="", warnings=(*plan.warnings, *notes)
    ).doubting(*plan.doubts, *(doubt for task in tasks for doubt in task.doubts))
    candidates = tuple(Candidate(f"picture {index}", one) for index, one in enumerate(results))
    return Attempt(whole, candidates, records=verify_together(tasks, results))
