"""Brightness and contrast, by mean shifts: a right tone edit may have no pixel over ΔE 8."""

import math

from torch import Tensor

from ...imaging.color import from_lightness
from ...values.amounts import (
    LIGHTNESS_SHIFT,
    WELL_EXPOSED,
    contrast_gain,
    exact_factor,
    lightness_shift,
    shadow_shift,
)
from ...values.record import Finding
from ...values.task import Degree
from ..averages import deviations, means, medians, picked, quantiles
from ..batch import Batch
from ..case import Case, reading
from ..limits import DOUBT
from .check import check
from .findings import Band, failed, to_judge

# The largest changes that still count as "brighter" and "more contrast".
MAX_SHIFT: dict[Degree, float] = {"slight": 17.0, "moderate": 28.0, "strong": 40.0}  # mean L*
MAX_STOPS: dict[Degree, float] = {"slight": 2.0, "moderate": 3.0, "strong": 4.2}
MAX_GAIN: dict[Degree, float] = {"slight": 1.6, "moderate": 2.25, "strong": 2.9}

# Empirical limits: see `limits.py` for their source.
FACTOR_TOLERANCE_JOINT = 1.8  # ratio to a stated factor, with other steps in the picture
FACTOR_TOLERANCE = 1.45  # and alone
STOPS_TOLERANCE_JOINT = 1.6  # ratio to stated stops, with other steps in the picture
STOPS_TOLERANCE = 1.35  # and alone
MAX_ROOM = 0.9  # of the L* left before white or black
MAX_OVER_AIM = 1.7  # for a picture that lacks so much that its aim is near the limit
ALWAYS_ALLOWED = 2.0  # L*
MAX_CORRECTION = 2.2  # times the aim, if no direction was given
ALLOWED_CORRECTION = 12.0  # L* that is always allowed then
MAX_AGAINST = 0.2  # of the pixels
MIN_SHIFT = 1.5  # mean L*
MIN_AIM_SHARE = 0.3
AGAINST = 3  # L* in the wrong direction
BLACK_LEVEL = 0.01  # linear light
ROLL_OFF = 0.4  # linear light from which highlights may be compressed
MIN_CLEAR = 0.02  # of the pixels, between those two
MAX_FAR_SHARE = 0.8  # of a zone's shift, at the other end of the tones
MIN_FAR_SHIFT = 3  # L* there that counts
ZONE_SLACK = 1.1  # times the limit for a whole picture
DARK_SHARE = 0.25  # quantile of L*
LIGHT_SHARE = 0.8
SHADOWS = 30  # L*
MID_GRAY = 50  # L*
HIGHLIGHTS = 75  # L*
PIVOT_GAIN = 0.03  # change of contrast from which a pivot can be found
PIVOT_SHIFT = 3  # L*, likewise
MIN_PIVOT = 5  # L*
MAX_HAZE_PIVOT = 200
MAX_PIVOT = 120
FLAT = 0.5  # σ of L*
LESSENING_SLACK = 1.3  # times the limit for more contrast
LOW_CONTRAST = 10  # σ of L*
MIN_CONTRAST_GAIN = 0.025  # as a log
IN_RANGE_LOW = 0.04  # of an sRGB channel
IN_RANGE_HIGH = 0.96


def graded_factor(case: Case, asked: float, readings: list[float], text: str) -> Finding:
    """Programs define a percentage differently, so the nearest of several readings counts."""
    gain = min(readings, key=lambda reading: abs(reading - asked))
    band = Band.exact(abs(asked - 1), FACTOR_TOLERANCE_JOINT if case.others else FACTOR_TOLERANCE)
    amount = (gain - 1) * math.copysign(1, asked - 1)
    return band.grade(amount, f"{text} by {gain - 1:+.0%} where {asked - 1:+.0%} was asked")


@check("adherence")
def brightness(case: Case) -> Finding:
    params, before, after = case.params, case.before, case.after
    if params.control in ("highlights", "shadows"):
        return _zone(case)
    shift = after.brightness - before.brightness
    text = f"the brightness of {case.subject} moved"
    if params.unit == "stops" and params.amount:
        asked = params.amount * (params.direction or 1)
        stops = _stops(case, asked)
        band = Band.exact(params.amount, STOPS_TOLERANCE_JOINT if case.others else STOPS_TOLERANCE)
        text = f"{text} by {stops:+.2f} stops where {asked:+g} was asked"
        return band.grade(stops * (params.direction or 1), text)
    if (times := exact_factor(params)) is not None:
        readings = [after.brightness / max(before.brightness, 0.1)]
        return graded_factor(case, times, [*readings, 2 ** (_stops(case, 0.5) / 2.2)], text)

    direction = params.direction or (1 if before.brightness < WELL_EXPOSED else -1)
    room = 100 - before.brightness if direction > 0 else before.brightness
    aim = lightness_shift(case.degree, direction, before.brightness, before.contrast, case.masked)
    most = max(MAX_SHIFT[case.degree], MAX_OVER_AIM * aim)
    most = min(most, max(MAX_ROOM * room, ALWAYS_ALLOWED))
    if params.direction is None:
        aim = max(abs(WELL_EXPOSED - before.brightness) * 0.7, 3.0)
        most = max(MAX_CORRECTION * aim, ALLOWED_CORRECTION)
    elif direction < 0:  # dark pictures have few L* to lose, so the limit is a ratio too
        most = min(most, (before.brightness + 8) * (1 - 2 ** (-MAX_STOPS[case.degree] / 2.9)))
    against = _moved_against(case, direction)
    if shift * direction > 0 and against > MAX_AGAINST and not case.others:
        return failed(f"{against:.0%} of {case.subject} moved the wrong way")
    band = Band(min(MIN_SHIFT, MIN_AIM_SHARE * aim), aim, most)
    return band.grade(shift * direction, f"{text} by {shift:+.1f} L*")


@reading
def _moved_against(batch: Batch, direction: int) -> Tensor:
    return means((batch.after.lightness - batch.before.lightness) * direction < -AGAINST)


@reading
def _stops(batch: Batch, asked: float) -> Tensor:
    """The exposure change of the tones that stay clear of black and of a highlight roll-off."""
    old, new = (from_lightness(pixels.lightness) + 1e-4 for pixels in (batch.before, batch.after))
    clear = (old > BLACK_LEVEL) & (old * 2 ** max(asked, 0) < ROLL_OFF)
    where = clear.where(means(clear) > MIN_CLEAR, old <= medians(old))
    return medians(picked((new / old).log2_(), where))


def _zone(case: Case) -> Finding:
    control = case.params.control
    direction = case.params.direction or (1 if control == "shadows" else -1)
    dark, light, *shifts = _zone_shifts(case)
    elsewhere, *readings = (shift * direction for shift in shifts)
    moved = max(readings, key=abs)
    text = f"the {control} moved by {moved * direction:+.1f} L*"
    if case.masked or (light < MID_GRAY if control == "shadows" else dark > MID_GRAY):
        elsewhere = 0  # a blown picture may be all highlights, and a night all shadows
    if moved > 1 and elsewhere > max(MAX_FAR_SHARE * moved, MIN_FAR_SHIFT) and not case.others:
        return failed(f"{text}, but the other end moved by {elsewhere * direction:+.1f} too")
    aim = LIGHTNESS_SHIFT[case.degree] * (1.5 if case.masked else 0.8)
    if control == "shadows" and direction > 0:
        aim = shadow_shift(case.degree, dark)
    return Band(1.0, aim, ZONE_SLACK * MAX_SHIFT[case.degree]).grade(
        moved - max(elsewhere, 0) / 3, text
    )


@reading
def _zone_shifts(batch: Batch) -> list[Tensor]:
    """The L* of both ends, the shift of the far end, and that of the asked end in three readings.

    Curves pin black and white, and photos differ in how much of either they hold.
    """
    old = batch.before.lightness
    dark, light = old <= quantiles(old, DARK_SHARE), old >= quantiles(old, LIGHT_SHARE)
    if batch.params.control == "shadows":
        zones = light & (old > MID_GRAY), dark, old <= medians(old), old < SHADOWS
    else:
        zones = dark, light, old >= medians(old), old > HIGHLIGHTS
    shifts = (means(batch.after.lightness - old, zone) for zone in zones)
    return [means(old, dark), means(old, light), *shifts]


@check("adherence")
def contrast(case: Case) -> Finding:
    params, before, after = case.params, case.before, case.after
    direction = params.direction or 1
    gain, slope = case.contrast_gain, _slope(case)
    text = f"the contrast of {case.subject} moved"
    shift = after.brightness - before.brightness
    if abs(gain - 1) > PIVOT_GAIN and abs(shift) > PIVOT_SHIFT and not case.others:
        pivot = before.brightness - shift / (gain - 1)  # the L* that does not change
        if not MIN_PIVOT < pivot < (MAX_HAZE_PIVOT if params.control == "haze" else MAX_PIVOT):
            return failed(f"{case.subject} changed in brightness ({shift:+.0f} L*), not contrast")
    if (times := exact_factor(params)) is not None:
        return graded_factor(case, times, [gain, slope], text)
    if before.contrast < FLAT:
        return to_judge(f"{case.subject} is flat, and has no contrast to measure", DOUBT)
    most = math.log(MAX_GAIN[case.degree]) * (LESSENING_SLACK if direction < 0 else 1)
    if direction > 0 and before.contrast < LOW_CONTRAST:  # a flat picture can take far more
        most += math.log(LOW_CONTRAST / before.contrast)
    aim = math.log(
        contrast_gain(case.degree, direction, before.brightness, before.contrast, case.masked)
    )
    band = Band(min(MIN_CONTRAST_GAIN, MIN_AIM_SHARE * aim), aim, max(most, MAX_OVER_AIM * aim))
    amount = math.log(gain) * direction
    if amount > band.least and math.log(slope) * direction > most:
        amount = math.log(slope) * direction
    return band.grade(amount, f"{text} by {gain - 1:+.0%}")


@reading
def _slope(batch: Batch) -> Tensor:
    """Clipping caps the deviation, so this is read where the result is still in range."""
    in_range = (batch.after.rgb > IN_RANGE_LOW) & (batch.after.rgb < IN_RANGE_HIGH)
    old, new = (deviations(pixels.rgb, in_range) + 1e-3 for pixels in (batch.before, batch.after))
    return new / old
