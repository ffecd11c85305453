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
from .findings import measured

# Chosen by eye on tuning photos.
NEON = 55.0  # chroma
MUTED, FULL = 0.75, 0.9  # shares of the most chroma that sRGB has: before, and after
MAX_NEON = 0.12  # of what was edited
HAD_DETAIL = 10.0, 88.0  # the range of L* in which a loss to black or white shows
MAX_LOST = 0.06  # of what was edited
MOST_CHANGED = 0.98  # quantile
MIN_ENHANCED = 9.0  # ΔE there. With no dial named, a client expects to see the difference
LIGHT, MIN_LIGHT = 0.9, 45.0  # a quantile, and its least L*
MIN_THING = 26.0  # likewise, of a thing, which may be black
MIN_MOVED = 4.0  # ΔE that the most changed pixels need, for a client to see it unprompted
MAX_PALE = 0.25  # of what was edited: it had tone, and is now nearly white
PALE = 86.0, 94.0  # L* before and after
MAX_DULLED = 0.15  # of what was edited: it was white, and is now under the first of those
MAX_BLOWN = 0.2  # of what was darkened
MAX_YELLOW = 24.0  # mean b* over a*, of a picture that was brightened. Wood is redder
RETRY = 1.6  # the factor on the strength of the next attempt


@check("quality")
def not_overdone(case: Case) -> Finding | None:
    if case.params.amount is not None or case.degree == "strong":
        return None
    neon, lost, pale, dulled = _excess(case)
    if neon > MAX_NEON:
        text = f"{neon:.0%} of {case.subject} became as vivid as sRGB allows"
        line = measured(text, "The colors may be garish.", "garish", neon / MAX_NEON)
    elif lost > MAX_LOST:
        text = f"{lost:.0%} of {case.subject} had detail and is now black or white"
        fault = "Highlights or shadows may have lost their detail."
        line = measured(text, fault, "clipped", lost / MAX_LOST)
    elif pale > MAX_PALE and case.params.color != "white" and not case.masked:
        text = f"{pale:.0%} of {case.subject} became nearly white"
        line = measured(text, "It may look washed out.", "washed out", pale / MAX_PALE)
    elif dulled > MAX_DULLED and case.task.kind == "brightness":
        text = f"{dulled:.0%} of {case.subject} was blown, and is now a flat tone"
        line = measured(text, "Whites may look gray.", "gray white", dulled / MAX_DULLED)
    else:
        return None
    return replace(line, strength=1 / RETRY)


@reading
def _excess(batch: Batch) -> list[Tensor]:
    old, new = batch.before, batch.after
    neon = new.chroma > (FULL * new.most_chroma).clamp_(min=NEON)
    neon = neon & (old.chroma < MUTED * old.most_chroma)
    had_detail = (old.lightness > HAD_DETAIL[0]) & (old.lightness < HAD_DETAIL[1])
    pale = (old.lightness < PALE[0]) & (new.lightness > PALE[1])
    dulled = old.white & (new.lightness < PALE[0])
    return [means(one) for one in (neon, (new.white | new.black) & had_detail, pale, dulled)]


@check("adherence")
def enough(case: Case) -> Finding | None:
    params = case.params
    if params.amount is not None:
        return None
    (change, lightest), after, is_slight = _reach(case), case.after, case.degree == "slight"
    lifts = case.task.kind in ("brightness", "enhance") and params.direction != -1 and not is_slight
    lifts = lifts and params.control in (None, "exposure", "tone_map")
    blown = case.before.white * (params.control not in ("shadows", "blacks", "tone_map"))
    least = MIN_ENHANCED if case.task.kind == "enhance" else MIN_MOVED
    if change < (least := NOTICEABLE if is_slight else least):
        text = f"hardly a pixel moved by over ΔE {change:.1f}"
        line = measured(text, "The change barely shows.", "faint", least / (change + 0.1))
    elif lifts and (lack := (MIN_THING if case.masked else MIN_LIGHT) - lightest) > 0:
        text = f"{LIGHT:.0%} of {case.subject} is under L* {lightest:.0f}"
        line = measured(text, "It may still be too dark.", "still dark", 1 + lack / 15)
    elif case.task.kind == "brightness" and params.direction != 1 and blown > MAX_BLOWN / 3:
        text = f"{blown:.0%} of {case.subject} was pure white, with no detail to bring back"
        return measured(text, "It may still look blown.", "blown", blown / MAX_BLOWN)
    elif lifts and not case.masked and (yellow := after.b - abs(after.a)) > MAX_YELLOW:
        text = f"the picture is yellow (b* {after.b:.0f})"
        return measured(text, "It may look too yellow.", "yellow", yellow / MAX_YELLOW)
    else:
        return None
    return replace(line, strength=RETRY)


@reading
def _reach(batch: Batch) -> list[Tensor]:
    change = batch.sampled(batch.stack.change)
    return [quantiles(change, MOST_CHANGED), quantiles(batch.after.lightness, LIGHT)]
