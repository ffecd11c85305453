"""What a retoucher would send back though it is what was asked: too much, or too little.

These give a line only when they have a doubt. An amount that the user stated is never doubted.
"""

from dataclasses import replace

from torch import Tensor

from ...values.record import Finding
from ..averages import means, quantiles
from ..batch import NOTICEABLE, Batch
from ..case import Case, reading
from .check import check
from .findings import suspected

# Chosen by eye on tuning photos.
NEON = 55.0  # chroma
MUTED, FULL = 0.75, 0.9  # shares of the most chroma that sRGB has: before, and after
MAX_NEON = 0.12  # of what was edited
HAD_DETAIL = 10.0, 88.0  # the range of L* in which a loss to black or white shows
MAX_LOST = 0.06  # of what was edited
MOST_CHANGED = 0.98  # quantile
MIN_ENHANCED = 9.0  # ΔE there. With no dial named, a client expects to see the difference
LIGHT, MIN_LIGHT = 0.9, 38.0  # a quantile, and its least L*
RETRY = 1.6  # the factor on the strength of the next attempt


@check("quality")
def not_overdone(case: Case) -> Finding | None:
    if case.params.amount is not None or case.degree == "strong":
        return None
    neon, lost = _excess(case)
    if neon > MAX_NEON:
        text = f"{neon:.0%} of {case.subject} became as vivid as sRGB allows"
        fault = "The colors may be garish."
    elif lost > MAX_LOST:
        text = f"{lost:.0%} of {case.subject} had detail and is now black or white"
        fault = "Highlights or shadows may have lost their detail."
    else:
        return None
    return replace(suspected(text, fault), strength=1 / RETRY)


@reading
def _excess(batch: Batch) -> list[Tensor]:
    old, new = batch.before, batch.after
    neon = new.chroma > (FULL * new.most_chroma).clamp_(min=NEON)
    neon = neon & (old.chroma < MUTED * old.most_chroma)
    had_detail = (old.lightness > HAD_DETAIL[0]) & (old.lightness < HAD_DETAIL[1])
    return [means(neon), means((new.white | new.black) & had_detail)]


@check("adherence")
def enough(case: Case) -> Finding | None:
    params = case.params
    if params.amount is not None or case.degree == "slight":
        return None
    change, lightest = _reach(case)
    lifts_all = case.task.kind in ("brightness", "enhance") and params.direction != -1
    if change < (MIN_ENHANCED if case.task.kind == "enhance" else NOTICEABLE):
        text, fault = f"hardly a pixel moved by over ΔE {change:.1f}", "The change barely shows."
    elif lifts_all and not (case.masked or params.control) and lightest < MIN_LIGHT:
        text, fault = f"{LIGHT:.0%} of it is under L* {lightest:.0f}", "It may still be too dark."
    else:
        return None
    return replace(suspected(text, fault), strength=RETRY)


@reading
def _reach(batch: Batch) -> list[Tensor]:
    change = batch.sampled(batch.stack.change)
    return [quantiles(change, MOST_CHANGED), quantiles(batch.after.lightness, LIGHT)]
