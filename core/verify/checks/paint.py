"""Whether a new color covers the material that was to get it, and keeps to that."""

from typing import NamedTuple

import torch
from torch import Tensor

from ...imaging import paint, spatial
from ...imaging.color import length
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
SIDE_SIGMA = 2.0  # pixels over which the colors on each side of a border are averaged
FALSE_STEP = 0.3  # the source's step across a border, as a share of the paint's
MAX_FALSE = 0.3  # of the paint's border; set on the tuning photos
NO_EDGE, CLEAR_EDGE = 9.0, 24.0  # ΔE between the two sides of a border
COMMON, AS_PURE = 0.06, 0.75  # of the surroundings; of the old paint's purity
AROUND = 0.03  # of the long side: how far from the paint its leftovers are sought
BLACK, NOT_BLACK, GRAY = 22.0, 44.0, 10.0  # L*, and chroma
SPILL = 2 * VISIBLE


class _Fault(NamedTuple):
    cause: str
    most: float  # set on 40 tuning photos
    text: str
    doubt: str


_FAULTS = (
    _Fault("paint_seam", 0.12, "{:.0%} of the new color's border is an edge that was not there",
           "The new color may end within {}, or run over it."),
    _Fault("paint_left", 0.04, "the old color is left beside the new, on {:.0%} as much area",
           "Some of {} may have kept the old color."),
    _Fault("paint_spill", 0.06, "{:.0%} of what was painted was black, unlike the rest",
           "Dark parts of {}, such as glass or tires, may have been painted too."),
    _Fault("paint_far", 45, "the paint's L* moved by {:.0f}",
           "Between dark and light, {} may look flat or noisy, or have a rough outline."),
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
    value, fault = max(zip(values, _FAULTS, strict=True), key=lambda one: one[0] / one[1].most)
    if value <= fault.most:
        return verified("the new color has no seam, leftover or spill that could be measured")
    doubt = Doubt(fault.doubt.format(case.named), cause=fault.cause)
    return second_look(fault.text.format(value), doubt)


@reading
def _paint_faults(batch: Batch) -> list[Tensor]:
    """A value for each of `_FAULTS`."""
    stack, painted = batch.stack, _painted(batch)
    old_step, new_step = (_step(view.lab, painted) for view in (stack.before, stack.after))
    border = painted & spatial.dilate(~painted, 1)
    seam = means((old_step < NO_EDGE) & (new_step > CLEAR_EDGE), border)

    before = stack.before.lab.expand_as(stack.after.lab)
    old, new = (medians(lab, painted).nan_to_num(posinf=0) for lab in (before, stack.after.lab))
    like = (paint.certainty(before, old) > MASK_LEVEL) & (stack.change < VISIBLE)
    like &= paint.purity(before) > (AS_PURE * paint.purity(old)).clamp(min=paint.COLORFUL[1])
    near, far = (batch.grown(painted | batch.allowed, share) for share in (AROUND, 3 * AROUND))
    # A red road under a red bus is no leftover.
    left = like & near & (batch.allowed | (means(like, far & ~near) < COMMON))

    black = (before[:1] < BLACK) & (length(before[1:])[None] < GRAY) & (old[:1] > NOT_BLACK)
    spilled, area = black & (stack.change > SPILL), means(painted).clamp(min=1e-6)
    shares = [means(part) / area for part in (_without_specks(left), spilled)]
    return [seam, *shares, (new[0] - old[0]).abs()]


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
    old, new = (_step(view.lab, painted) for view in (stack.before, stack.after))
    return [means(border), means((old < FALSE_STEP * new) & ~own, border)]


def _without_specks(mask: Tensor) -> Tensor:
    return spatial.gaussian(mask.float(), SIDE_SIGMA) > MASK_LEVEL


def _step(lab: Tensor, mask: Tensor) -> Tensor:
    """Near the mask's border, the ΔE between the colors on its two sides."""
    layers = torch.cat([lab, torch.ones_like(lab[:1])])
    inner, outer = (spatial.gaussian(layers * side, SIDE_SIGMA) for side in (mask, ~mask))
    return length(inner[:3] / (inner[3:] + 1e-6) - outer[:3] / (outer[3:] + 1e-6))[None]
