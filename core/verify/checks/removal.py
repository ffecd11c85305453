"""Whether a thing is gone, and has left no mark."""

from collections.abc import Callable
from functools import partial

from torch import Tensor

from ...errors import ModelUnavailable
from ...grounding.thin import IN_THE_SKY
from ...imaging import spatial
from ...imaging.color import length
from ...imaging.coordinates import Box
from ...values.doubt import Doubt
from ...values.record import Finding
from ..averages import means, medians, picked, quantiles
from ..batch import NOTICEABLE, Batch
from ..case import Case, reading
from ..chances import Evidence, chance_of
from ..fill_evidence import change_evidence, removal_evidence
from ..limits import GHOST
from .check import check
from .findings import failed, ramp, second_look, suspected, verified

MAX_UNCHANGED = 0.3  # of the thing's detail
OUTLINED = 2.5  # times the detail around it
SMEAR = 0.2  # of the detail of even the smooth parts around it

# Empirical limits: see `limits.py` for their source.
MAX_OUTLINE_LEFT = 0.6  # of the old outline's detail


@check("adherence")
def gone(case: Case) -> Finding | None:
    if not case.masked:
        return None
    left, unchanged = _remains(case)
    if left > GHOST:
        return failed(f"{case.subject} still shows ({left:.0%} of its detail is in place)")
    if unchanged > MAX_UNCHANGED and not _is_in_the_sky(case):
        return failed(f"{unchanged:.0%} of {case.subject} is still there")
    return verified(
        f"the old detail is gone from {case.subject}",
        ramp(left, 0.15, GHOST),
    )


def _is_in_the_sky(case: Case) -> bool:
    """Wires there may be too faint to count as a change, and their ground has no grain."""
    return case.task.region is not None and case.task.region.source == IN_THE_SKY


@reading
def _remains(batch: Batch) -> list[Tensor]:
    """What is unchanged is weighed by its detail: a flat part may have the ground's color."""
    stack = batch.stack
    weight = batch.inside * stack.before.variance.clamp(max=25)
    unchanged = means(spatial.gaussian(stack.change, 1.0) < NOTICEABLE, weight)
    return [stack.detail_left(batch.inside), unchanged]


@check("adherence")
def marks_gone(case: Case) -> Finding:
    changed, before, after = _calming(case)
    if not changed or after >= before:
        return failed(f"{case.subject} is no cleaner than it was")
    return verified(f"the retouched places lost {1 - after / before:.0%} of their contrast")


@reading
def _calming(batch: Batch) -> list[Tensor]:
    stack = batch.stack
    changed = batch.allowed & (stack.change > NOTICEABLE / 2)
    contrasts = (means(length(view.detail), changed) for view in (stack.before, stack.after))
    return [means(changed), *contrasts]


@check("quality", needs_model=True)
def fill_believable(case: Case) -> Finding | None:
    region = case.task.region
    if not (region and case.masked and case.placement.in_place):
        return None
    if _is_in_the_sky(case):
        fault = "Wires may be left, most likely in front of trees and buildings."
        return suspected("only the lines in the open sky were taken out", fault)
    fault = f"The place of {case.named} may look patched, or show its shadow."
    return fill_look("fill", lambda: removal_evidence(case.result, region.mask), fault, region.box)


@check("quality")
def erased_cleanly(case: Case) -> Finding | None:
    if not (case.placement.in_place and (place := spatial.bounds(case.visible))):
        return None
    evidence = partial(change_evidence, case.stack.source, case.result)
    return fill_look("erased", evidence, "The place of the text may look patched.", place)


def fill_look(
    look: str, evidence: Callable[[], Evidence], fault: str, place: Box | None
) -> Finding:
    try:
        chance = chance_of(look, evidence())
    except ModelUnavailable:
        return suspected("DINOv2 is not available to check the fill", fault, "unmeasured")
    text = f"a second look gives the filled place a {chance:.0%} chance of going unnoticed"
    return second_look(text, Doubt(fault, chance, place, "meaning"))


@check("quality")
def blends_in(case: Case) -> Finding | None:
    """The fill shows no outline, and has the same grain as its surroundings."""
    if not case.masked or _is_in_the_sky(case) or not (measured := _blending(case)):
        return None
    old, new, usual, grain = measured
    if new > OUTLINED * usual and new > MAX_OUTLINE_LEFT * old:
        return failed(f"the outline of {case.subject} is still there")
    if grain < SMEAR:
        return failed(f"there is a smear in the place of {case.named}")
    merit = min(ramp(grain, 0.9, SMEAR), ramp(new / usual, 1.1, OUTLINED))
    return verified(f"the fill has {grain:.0%} of the grain of the smooth areas around it", merit)


@reading
def _blending(batch: Batch) -> list[Tensor]:
    """The detail on the outline before and after, that around it, and the share of grain inside."""
    stack, allowed = batch.stack, batch.allowed
    around = batch.grown(allowed, 0.06) & ~batch.grown(allowed, 0.02)
    if not (around.any() and batch.inside.any()):
        return []
    rim = batch.grown(allowed, 0.004) & batch.grown(~allowed, 0.004)
    old, new = (length(view.detail) + 0.3 for view in (stack.before, stack.after))
    grain = stack.after.variance.sqrt() + 0.2
    inner, calm = medians(picked(grain, batch.inside)), quantiles(picked(grain, around), 0.3)
    return [means(old, rim), means(new, rim), means(new, around), inner / calm]
