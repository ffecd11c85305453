"""Whether a new color covers the material that was to get it, and keeps to that."""

from typing import NamedTuple

from torch import Tensor

from ...imaging import paint, spatial
from ...imaging.paint_edge import NO_EDGE, SIDE_SIGMA, step_across
from ...values.doubt import Doubt
from ...values.record import Finding
from ..averages import means, medians
from ..batch import Batch
from ..case import Case, reading
from ..limits import MASK_LEVEL
from ..stack import VISIBLE
from .check import check
from .content import plain
from .findings import failed, ramp, second_look, verified

PAINTED = 0.35  # of the change on the thing. Less is a reflection, or an editor's drift
NEAR = 0.015  # of the long side: a border this near to the region's is the region's own
FALSE_STEP = 0.3  # the source's step across a border, as a share of the paint's
MAX_FALSE = 0.3  # of the paint's border; set on the tuning photos
CLEAR_EDGE = 24.0  # ΔE between the two sides of a border
COMMON, AS_PURE = 0.06, 0.75  # of the surroundings; of the old paint's purity
AROUND = 0.03  # of the long side: how far from the paint its leftovers are sought
UNLIKE, GLOSS = 0.3, 10.0  # likeness to the old paint; L* above it, from which any color is gloss
SPILL = 2 * VISIBLE


class _Fault(NamedTuple):
    cause: str
    even: float  # the value at which a result is as often flawed as not, on 65 tuning photos
    text: str
    doubt: str
    steepness: int = 2


_FAULTS = (
    _Fault("paint_seam", 0.07, "{:.0%} of the new color's border is an edge that was not there",
           "The new color may end within {}, or run over it."),
    _Fault("paint_gray", 0.03, "{:.0%} of the border is an edge that was not there, on a gray",
           "Black, white and gray have no hue to follow, so {} may be painted unevenly."),
    _Fault("paint_left", 0.05, "the old color is left beside the new, on {:.0%} as much area",
           "Some of {} may have kept the old color."),
    _Fault("paint_spill", 0.1, "{:.0%} of what was painted had another color than the rest",
           "Other parts of {}, such as glass or a print, may have been painted too."),
    _Fault("paint_far", 58, "the paint's L* moved by {:.0f}",
           "Between dark and light, {} may look flat or noisy, or have a rough outline.", 5),
)  # fmt: skip


@check("preservation")
def follows_outline(case: Case) -> Finding | None:
    """Paint ends at the region's outline or at an edge in the picture, as a box of it does not.

    The area alone cannot tell: a right edit may cover a part that a guessed region lacks.
    """
    if not case.masked or not plain(case):
        return None
    border, false = _border_shares(case)
    if not border:
        return None
    if false > MAX_FALSE:
        return failed(
            f"the new color does not follow the outline of {case.subject}: "
            f"{false:.0%} of its border lies where the picture has no edge"
        )
    text = f"{1 - false:.0%} of the new color's border lies on the mask's outline or on an edge"
    return verified(text, ramp(false, 0.05, MAX_FALSE))


@check("preservation")
def painted_evenly(case: Case) -> Finding | None:
    """A second look, which asks the pictures and not the mask."""
    if not (case.masked and case.guessed and plain(case)) or case.others:
        return None
    values = _paint_faults(case)
    odds = [(value / one.even) ** one.steepness for value, one in zip(values, _FAULTS, strict=True)]
    _, value, fault = max(zip(odds, values, _FAULTS, strict=True))
    doubt = Doubt(fault.doubt.format(case.named), 1 / (1 + sum(odds)), cause=fault.cause)
    return second_look(fault.text.format(value), doubt)


@reading
def _paint_faults(batch: Batch) -> list[Tensor]:
    """A value for each of `_FAULTS`."""
    stack, painted = batch.stack, _painted(batch)
    old_step, new_step = (step_across(view.lab, painted) for view in (stack.before, stack.after))
    border = painted & spatial.dilate(~painted, 1)
    seam = means((old_step < NO_EDGE) & (new_step > CLEAR_EDGE), border)

    before, area = stack.before.lab.expand_as(stack.after.lab), means(painted).clamp(min=1e-6)
    old, new = (medians(lab, painted).nan_to_num(posinf=0) for lab in (before, stack.after.lab))
    like = (paint.certainty(before, old) > MASK_LEVEL) & (stack.change < VISIBLE)
    like &= paint.purity(before) > (AS_PURE * paint.purity(old)).clamp(min=paint.VIVID[1])
    near, far = (batch.grown(painted | batch.allowed, share) for share in (AROUND, 3 * AROUND))
    # A red road under a red bus is no leftover.
    left = like & near & (batch.allowed | (means(like, far & ~near) < COMMON))
    spilled = (paint.likeness(before, old) < UNLIKE) & (before[:1] < old[:1] + GLOSS)
    spilled = (spilled | paint.is_skin(before, old)) & painted & (stack.change > SPILL)
    shares = [means(_without_specks(part)) / area for part in (left, spilled)]
    return [seam, seam * (1 - paint.colorful(old))[0], *shares, (new[0] - old[0]).abs()]


def _painted(batch: Batch) -> Tensor:
    stack = batch.stack
    usual = means(stack.change, batch.allowed & stack.visible)
    return _without_specks(stack.change > (PAINTED * usual).clamp_(min=VISIBLE))


@reading
def _border_shares(batch: Batch) -> list[Tensor]:
    """The paint's border as a share of the picture, and the share of it that follows nothing."""
    stack, allowed, painted = batch.stack, batch.allowed, _painted(batch)
    seen = stack.covered.clone()
    for other in batch.others:
        if other.recolors:
            seen &= ~batch.grown(other.allowed, NEAR)
    border = painted & spatial.dilate(~painted, 1) & seen
    own = batch.grown(allowed, NEAR) & batch.grown(~allowed, NEAR)
    old, new = (step_across(view.lab, painted) for view in (stack.before, stack.after))
    return [means(border), means((old < FALSE_STEP * new) & ~own, border)]


def _without_specks(mask: Tensor) -> Tensor:
    return spatial.gaussian(mask.float(), SIDE_SIGMA) > MASK_LEVEL
