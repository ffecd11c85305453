"""Whether a thing is gone, and has left no mark."""

from torch import Tensor

from ...imaging import spatial
from ...imaging.color import length
from ...record import Finding
from ..averages import mean
from ..batch import NOTICEABLE
from ..case import Case
from ..remains import GHOST, detail, detail_left
from .findings import failed, ramp, verified

SMEAR = 0.2  # of the detail of even the calm parts around it


def gone(case: Case) -> Finding | None:
    if not case.masked:
        return None
    if (left := detail_left(case.pair, case.inside)) > GHOST:
        return failed(f"{case.subject} still shows ({left:.0%} of its detail is in place)")
    if (same := _unchanged_share(case, case.inside)) > 0.3:
        return failed(f"{same:.0%} of {case.subject} is still there")
    return verified(f"nothing of {case.subject} shows any more", ramp(left, 0.15, GHOST))


def blends_in(case: Case) -> Finding | None:
    """What stands where the thing was has no outline, and the grain of what is around it."""
    pair = case.pair
    around = case.grown(case.allowed, 0.06) & ~case.grown(case.allowed, 0.02)
    if not case.masked or not around.any() or not case.inside.any():
        return None
    rim = case.grown(case.allowed, 0.004) & case.grown(~case.allowed, 0.004)
    old, new, usual = (
        mean(length(detail(view)), where) + 0.3
        for view, where in ((pair.before, rim), (pair.after, rim), (pair.after, around))
    )
    if new > 2.5 * usual and new > 0.6 * old:
        return failed(f"the outline of {case.subject} is still there")
    spread = pair.after.variance.sqrt()
    grain = (float(spread[case.inside].median()) + 0.2) / (
        float(spread[around].quantile(0.3)) + 0.2
    )
    if grain < SMEAR:
        return failed(f"a smear stands where {case.subject} was")
    merit = min(ramp(grain, 0.9, SMEAR), ramp(new / usual, 1.1, 2.5))
    return verified(f"its place has {grain:.0%} of the grain of the calm parts around it", merit)


def _unchanged_share(case: Case, where: Tensor) -> float:
    """Of the thing's detail, so that a flat part with the color of the ground does not count."""
    weight = where * case.pair.before.variance.clamp(max=25)
    return mean(spatial.gaussian(case.pair.change, 1.0) < NOTICEABLE, weight)
