"""Whether colors grew stronger or weaker, by as much as was asked."""

from typing import NamedTuple

from torch import Tensor

from ...values.amounts import chroma_gain, exact_factor
from ...values.record import Finding
from ...values.task import Degree
from ..averages import means
from ..batch import Batch
from ..case import Case, reading
from ..limits import GRAY, NEAR_GRAY
from .check import check
from .color import SAME_HUE, along, hue_axis, named_color
from .findings import Band, failed
from .tone import graded_factor

# The largest gain on chroma that still counts as "more vivid".
MAX_CHROMA: dict[Degree, float] = {"slight": 1.75, "moderate": 2.5, "strong": 3.3}
MIN_ROOM = 0.04  # even a picture with none must show a change

# Empirical limits: see `limits.py` for their source.
MIN_COLOR_SHARE = 0.002  # of the pixels, for a named color
SPREAD_SHARE = 0.7  # of the named color's gain, in the opposite colors
MIN_SPREAD = 0.1  # gain there that counts, less one
MIN_OTHERS = 0.02  # of the pixels, to be measured
MIN_CHROMA = 0.7  # mean
MIN_MUTED = 0.05  # of the pixels that are meant
MAX_SLIGHT_FADE = 0.65  # of the chroma
MAX_FADE = 0.9
MIN_FADE = 0.07  # of the chroma
AIM_FADE = 1.3  # times the inverse of the usual gain
MIN_BOOST = 0.04  # gain, less one
MIN_ROOM_USED = 0.3  # of the room in the gamut
CAPPED = 1.3  # gain from which the gamut hides how strong the edit was
MUTED = 15  # chroma


@check("adherence")
def saturation(case: Case) -> Finding:
    params, color = case.params, named_color(case)
    direction = params.direction or 1
    what = case.subject if color is None else f"the {params.color} in {case.subject}"
    if case.only_exposure:
        return failed(f"{case.subject} changed only in brightness")
    meant, muted, others = (_Chroma(*_chromas(case)[at : at + 3]) for at in (0, 3, 6))
    if color is not None:
        if meant.share < MIN_COLOR_SHARE:
            return failed(f"{case.subject} has no {params.color} to change")
        spread = (others.after - others.before) / (others.before + 1) * direction
        as_much = spread > max(SPREAD_SHARE * (meant.gain - 1) * direction, MIN_SPREAD)
        if others.share > MIN_OTHERS and as_much and not case.others:
            return failed(f"the other colors changed as much as the {params.color}")
    if meant.before < MIN_CHROMA:
        return failed(f"{what} is gray, and has no color to change")
    gain, text = meant.gain, f"the saturation of {what} moved"
    # The gamut caps strong colors, so the muted ones show how strong the edit was.
    dial = muted.gain if muted.share > MIN_MUTED * meant.share else gain
    if (times := exact_factor(params)) is not None:
        return graded_factor(case, times, [gain, dial], text)
    text = f"{text} by {gain - 1:+.0%}"
    aim = chroma_gain(case.degree, direction, meant.before, case.masked or color is not None)
    if direction < 0:
        to_gray = case.degree == "strong" or (
            case.degree == "moderate" and bool(case.params.to_gray)
        )
        most = 1.0 if to_gray or color else {"slight": MAX_SLIGHT_FADE}.get(case.degree, MAX_FADE)
        return Band(MIN_FADE, AIM_FADE * (1 - 1 / aim), most).grade(1 - gain, text)
    room = max(_room(case), MIN_ROOM)
    band = Band(
        min(MIN_BOOST, MIN_ROOM_USED * room), min(aim - 1, room), MAX_CHROMA[case.degree] - 1
    )
    return band.grade(dial - 1 if gain > CAPPED and dial - 1 > band.most else gain - 1, text)


@reading
def _room(batch: Batch) -> Tensor:
    """The share by which the mean chroma could grow before it leaves sRGB."""
    return means(batch.before.most_chroma) / means(batch.before.chroma) - 1


class _Chroma(NamedTuple):
    """Of a part of the pixels."""

    share: float
    before: float
    after: float

    @property
    def gain(self) -> float:
        return self.after / self.before


@reading
def _chromas(batch: Batch) -> list[Tensor]:
    """A `_Chroma` each for the color that is meant, its muted part, and the opposite colors."""
    old, new = batch.before.chroma, batch.after.chroma
    meant, others = old >= 0, old < 0
    if named_color(batch) is not None:
        nearness = along(hue_axis(batch), batch.before.ab) / old.clamp(min=1e-3)
        meant, others = (
            (nearness > SAME_HUE) & (old > NEAR_GRAY),
            (nearness < 0) & (old > NEAR_GRAY),
        )
    parts = meant, meant & (old > GRAY) & (old < MUTED), others
    return [value for part in parts for value in (means(part), means(old, part), means(new, part))]
