"""Whether the overall color moved the way that was asked, or a cast was taken out."""

import math

from torch import Tensor

from ...grounding.find import find
from ...imaging.color import length
from ...values.amounts import COLOR_SHIFT, DAYLIGHT_KELVIN, WARM
from ...values.record import Finding
from ...values.task import Degree
from ..averages import channel_means, means, medians, picked, quantiles
from ..batch import Batch
from ..case import Case, reading
from ..limits import NEAR_GRAY
from .check import check
from .color import Axis, along, hue_axis, named_color
from .findings import Band, failed, measured, ramp, verified

# The largest shift in a*b* that still counts as "warmer".
MAX_SHIFT: dict[Degree, float] = {"slight": 15.0, "moderate": 25.0, "strong": 36.0}

# Empirical limits: see `limits.py` for their source.
MIN_ALONG_HUE = 0.6  # of the whole shift in a*b*
MIN_ALONG_OWN = 0.25  # likewise, for a thing: yellow grass gets green by a turn of its hue
MAX_TINGE = 4.0  # chroma of a thing that looks neutral
MIN_WHITE = 82  # L* of its lit side, if it looks white
MIN_GRAYS = 0.03  # of the pixels, to measure their shift
MIN_GRAY_SHIFT = 0.15  # of the mean shift
MIN_STATED_SHIFT = 0.3  # in a*b*, for an amount in kelvin or percent
MAX_STATED_SHIFT = 60
DARKEST_GRAY = 20  # L*
LIGHTEST_GRAY = 90  # L*
MIN_REMOVED = 0.5  # of a cast, in a*b*
MAX_OVERSHOOT = 6  # in a*b*
OVERSHOOT_SHARE = 0.25  # of the old cast, allowed on top of that
MAX_LEFT = 11.0  # in a*b*: with so much, a balance is as likely wrong as right
WHITE_PATCH = 0.85  # quantile of L* above which pixels show the light's color
MIN_VARIETY = 0.5  # of the old σ of a*b*
CAST_VARIETY = 0.1  # of a cast: it varies with the light, and takes that much of the σ along


@check("adherence")
def cast(case: Case) -> Finding:
    params, color = case.params, named_color(case)
    kelvin = params.amount if params.unit == "kelvin" else None
    if params.control == "balance" and params.content and (finding := _by_its_thing(case)):
        return finding
    if case.only_exposure:
        return failed(f"{case.subject} changed only in brightness")
    named = color is not None or (params.direction and params.control != "cast") or kelvin
    if params.control == "balance" or not named:
        return _balance(case)
    direction = params.direction or (-1 if kelvin and kelvin > DAYLIGHT_KELVIN else 1)
    if color is None or params.control == "temperature":
        axis, way = WARM, "warm" if direction > 0 else "cool"
    else:
        axis, way = hue_axis(case), str(params.color) if direction > 0 else f"less {params.color}"
    a, b = case.after.a - case.before.a, case.after.b - case.before.b
    moved = (axis[0] * a + axis[1] * b) * direction
    text = f"the color of {case.subject} moved {moved:+.1f} toward {way}"
    if case.task.target and color and not params.amount:  # it goes as far as its own color needs
        is_astray = 1 < moved < MIN_ALONG_OWN * math.hypot(a, b)
        band = Band(1, max(COLOR_SHIFT[case.degree], moved), MAX_SHIFT["strong"])
        return (
            failed(f"{text}, but mostly to another hue") if is_astray else band.grade(moved, text)
        )
    is_nearer_gray = math.hypot(case.after.a, case.after.b) < math.hypot(
        case.before.a, case.before.b
    )
    if direction < 0 and params.control == "cast" and is_nearer_gray and not params.amount:
        if -1 < moved < MIN_ALONG_HUE * math.hypot(a, b):  # the cast had another hue too
            return _balance(case)
    elif 1 < moved < MIN_ALONG_HUE * math.hypot(a, b) and not case.others:
        return failed(f"{text}, but further toward another hue")
    grays, grays_moved = _shift_of_grays(case, axis)
    if moved > 1 and grays > MIN_GRAYS and grays_moved * direction < MIN_GRAY_SHIFT * moved:
        return failed(f"{text}, but its grays did not: that is a change of saturation")
    aim = COLOR_SHIFT[case.degree]
    # Dark pictures hold little color: the same white balance moves them less in a*b*.
    scale = min(max((case.before.brightness + 16) / 60, 0.5), 1.0)
    if params.amount:  # what kelvin or percent mean in a*b* depends on the picture and the program
        return Band(MIN_STATED_SHIFT, aim, MAX_STATED_SHIFT).grade(moved, text)
    most = MAX_SHIFT[case.degree] * scale**0.5
    if direction < 0:  # a cast that is there may go as a whole
        present = -direction * (axis[0] * case.before.a + axis[1] * case.before.b)
        aim, most = aim if case.masked else max(aim, present), max(most, present)
    return Band(scale, aim, most).grade(moved, text)


@reading
def _shift_of_grays(batch: Batch, axis: Axis) -> list[Tensor]:
    """Their share of the pixels, and how far they moved along `axis`."""
    old = batch.before
    gray = (
        (old.chroma < NEAR_GRAY) & (old.lightness > DARKEST_GRAY) & (old.lightness < LIGHTEST_GRAY)
    )
    return [means(gray), means(along(axis, batch.after.ab - old.ab), gray)]


def _by_its_thing(case: Case) -> Finding | None:
    """None if the thing that should be neutral is not found."""
    if not (numbers := _thing_colors(case)):
        return None
    old, new, lit = numbers
    name = f"what was taken for the {case.params.content}"
    text = f"the cast of {name} went from {old:.1f} to {new:.1f} in a*b*, at L* {lit:.0f}"
    if new > max(old - MIN_REMOVED, MAX_TINGE):
        return failed(f"{text}, so none was removed")
    if new > MAX_TINGE:
        return measured(text, "A color cast may be left.", "cast left", new / MAX_TINGE)
    if case.params.color == "white" and lit < MIN_WHITE:
        return measured(
            text, "The white may look gray.", "gray white", (100 - lit) / (100 - MIN_WHITE)
        )
    return verified(text, ramp(new, 1, 2 * MAX_TINGE))


@reading
def _thing_colors(batch: Batch) -> list[Tensor]:
    """Its median chroma before and after, and the L* of its lit side."""
    phrase, stack = batch.task.content_phrase, batch.stack
    if not phrase or not (found := find(batch.task.version.scene, phrase, bare=True)):
        return []
    mask = stack.mask(found)
    old, new = (picked(view.lab, mask >= mask.max() / 2) for view in (stack.before, stack.after))
    return [medians(length(old[1:])), medians(length(new[1:])), quantiles(new[0], 0.8)]


def _balance(case: Case) -> Finding:
    was, now = case.before, case.after
    light_before, light_after, variety_before, variety_after = _lights_and_variety(case)
    # By the gray-world and the white-patch assumptions.
    overall = math.hypot(was.a, was.b), math.hypot(now.a, now.b)
    old, new = max(overall, (light_before, light_after), key=lambda pair: pair[0] - pair[1])
    text = f"the overall cast went from {old:.1f} to {new:.1f} in a*b*"
    if new > old - MIN_REMOVED:
        return failed(f"{text}, so none was removed")
    if (
        -(was.a * now.a + was.b * now.b) / max(overall[0], 1e-3)
        > MAX_OVERSHOOT + OVERSHOOT_SHARE * overall[0]
    ):
        return failed("the cast was overcorrected into its opposite", 0.5)
    if variety_after < MIN_VARIETY * variety_before - CAST_VARIETY * old and not case.others:
        return failed("the colors were drained, not balanced")
    return verified(text, ramp(new / old, 0.2, 1))


@check("adherence")
def neutral(case: Case) -> Finding | None:
    """A second look at a cast that was taken out: the true color of the light is unknown."""
    params = case.params
    takes_out = params.control == "cast" and (params.direction == -1 or not params.color)
    if not (takes_out or params.control == "balance") or params.amount or case.masked:
        return None
    if params.content and _thing_colors(case):
        return None
    left = min(math.hypot(case.after.a, case.after.b), _lights_and_variety(case)[1])
    text = f"the mean color, or that of the lightest parts, is {left:.1f} from gray in a*b*"
    return measured(text, "A color cast may be left.", "cast left", left / MAX_LEFT)


@reading
def _lights_and_variety(batch: Batch) -> list[Tensor]:
    """The cast of the lightest pixels, before and after; then the σ of all colors, likewise."""
    light = batch.before.lightness >= quantiles(batch.before.lightness, WHITE_PATCH)
    colors = batch.before.ab, batch.after.ab
    casts = (length(channel_means(picked(ab, light))) for ab in colors)
    return [*casts, *(length(ab.std(-1, correction=0)) for ab in colors)]
