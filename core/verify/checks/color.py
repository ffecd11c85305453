"""Saturation, casts and recoloring."""

import colorsys
import math
from typing import NamedTuple

import torch
from PIL import ImageColor
from torch import Tensor

from ...amounts import CHROMA_GAIN, COLOR_SHIFT, DAYLIGHT_KELVIN
from ...imaging.color import from_lab, length, to_lab
from ...imaging.palette import RGB, hex_code, parse_color
from ...record import Finding
from ...task import Degree
from ...tools.strengths import exact_factor
from ..averages import channel_means, means, medians, picked, quantiles
from ..batch import Batch
from ..case import Case, reading
from ..step import Step
from .findings import Band, failed, ramp, to_judge, verified
from .tone import graded_factor

# Where "more vivid" and "warmer" stop being what a person meant.
MOST_CHROMA: dict[Degree, float] = {"slight": 1.75, "moderate": 2.5, "strong": 3.3}
MOST_SHIFT: dict[Degree, float] = {"slight": 15.0, "moderate": 25.0, "strong": 36.0}
WARM = (0.3, 0.954)  # in a*b*, along the daylight locus
NEUTRAL = 10.0  # chroma under which a color is called black, white or gray
HUE_NAMES = ("red", "orange", "yellow", "green", "cyan", "blue", "purple", "magenta")

Axis = tuple[float, float]  # a direction in a*b*


def lab_of(color: RGB) -> Tensor:
    """(3,), on the CPU."""
    return to_lab(torch.tensor(color, dtype=torch.float32)[:, None, None]).flatten()


def named_color(step: Step) -> RGB | None:
    return parse_color(step.params.color) if step.params.color else None


def along(axis: Axis, ab: Tensor) -> Tensor:
    return axis[0] * ab[0] + axis[1] * ab[1]


def _hue_axis(color: RGB) -> Axis:
    a, b = torch.nn.functional.normalize(lab_of(color)[1:], dim=0).tolist()
    return a, b


def saturation(case: Case) -> Finding:
    params, color = case.params, named_color(case)
    direction = params.direction or 1
    what = case.subject if color is None else f"the {params.color} in {case.subject}"
    if case.only_exposure:
        return failed(f"{case.subject} changed only in brightness")
    meant, muted, others = (_Chroma(*_chromas(case)[at : at + 3]) for at in (0, 3, 6))
    if color is not None:
        if meant.share < 0.002:
            return failed(f"{case.subject} has no {params.color} to change")
        spread = (others.after - others.before) / (others.before + 1) * direction
        as_much = spread > max(0.7 * (meant.gain - 1) * direction, 0.1)
        if others.share > 0.02 and as_much and not case.others:
            return failed(f"the other colors changed as much as the {params.color}")
    if meant.before < 0.7:
        return failed(f"{what} is gray, and has no color to change")
    gain, text = meant.gain, f"the saturation of {what} moved"
    # The gamut caps strong colors, so the muted ones show how hard the dial was turned.
    dial = muted.gain if muted.share > 0.05 * meant.share else gain
    if (times := exact_factor(params)) is not None:
        return graded_factor(case, times, [gain, dial], text)
    text, aim = f"{text} by {gain - 1:+.0%}", CHROMA_GAIN[case.degree]
    if direction < 0:
        to_gray = case.degree == "strong" or (
            case.degree == "moderate" and "desaturat" in case.task.instruction.lower()
        )
        most = 1.0 if to_gray or color else {"slight": 0.65}.get(case.degree, 0.9)
        return Band(0.07, 1.3 * (1 - 1 / aim), most).grade(1 - gain, text)
    band = Band(0.04, aim - 1, MOST_CHROMA[case.degree] - 1)
    return band.grade(dial - 1 if gain > 1.3 and dial - 1 > band.most else gain - 1, text)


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
    if (color := named_color(batch)) is not None:
        nearness = along(_hue_axis(color), batch.before.ab) / old.clamp(min=1e-3)
        meant, others = (nearness > 0.8) & (old > 6), (nearness < 0) & (old > 6)
    parts = meant, meant & (old > 3) & (old < 15), others
    return [value for part in parts for value in (means(part), means(old, part), means(new, part))]


def cast(case: Case) -> Finding:
    params, color = case.params, named_color(case)
    kelvin = params.amount if params.unit == "kelvin" else None
    if case.only_exposure:
        return failed(f"{case.subject} changed only in brightness")
    named = color is not None or (params.direction and params.control != "cast") or kelvin
    if params.control == "balance" or not named:
        return _balance(case)
    direction = params.direction or (-1 if kelvin and kelvin > DAYLIGHT_KELVIN else 1)
    if color is None or params.control == "temperature":
        axis, way = WARM, "warm" if direction > 0 else "cool"
    else:
        axis, way = _hue_axis(color), str(params.color) if direction > 0 else f"less {params.color}"
    a, b = case.after.a - case.before.a, case.after.b - case.before.b
    moved = (axis[0] * a + axis[1] * b) * direction
    text = f"the color of {case.subject} moved {moved:+.1f} toward {way}"
    if 1 < moved < 0.6 * math.hypot(a, b) and not case.others:
        return failed(f"{text}, but further toward another hue")
    grays, grays_moved = _shift_of_grays(case, axis)
    if moved > 1 and grays > 0.03 and grays_moved * direction < 0.15 * moved:
        return failed(f"{text}, but its grays did not: that is a change of saturation")
    aim = COLOR_SHIFT[case.degree]
    # Dark pictures hold little color: the same white balance moves them less in a*b*.
    scale = min(max((case.before.brightness + 16) / 60, 0.5), 1.0)
    if params.amount:  # what kelvin or percent mean in a*b* depends on the picture and the program
        return Band(0.3, aim, 60).grade(moved, text)
    return Band(scale, aim, MOST_SHIFT[case.degree] * scale**0.5).grade(moved, text)


@reading
def _shift_of_grays(batch: Batch, axis: Axis) -> list[Tensor]:
    """Their share of the pixels, and how far they moved along `axis`."""
    old = batch.before
    gray = (old.chroma < 6) & (old.lightness > 20) & (old.lightness < 90)
    return [means(gray), means(along(axis, batch.after.ab - old.ab), gray)]


def _balance(case: Case) -> Finding:
    was, now = case.before, case.after
    light_before, light_after, variety_before, variety_after = _lights_and_variety(case)
    # By the gray-world and the white-patch assumptions.
    overall = math.hypot(was.a, was.b), math.hypot(now.a, now.b)
    old, new = max(overall, (light_before, light_after), key=lambda pair: pair[0] - pair[1])
    text = f"the overall cast went from {old:.1f} to {new:.1f} in a*b*"
    if new > old - 0.5:
        return failed(f"{text}, so none was removed")
    if -(was.a * now.a + was.b * now.b) / max(overall[0], 1e-3) > 6 + 0.25 * overall[0]:
        return failed("the cast was overcorrected into its opposite", 0.5)
    if variety_after < 0.5 * variety_before and not case.others:
        return failed("the colors were drained, not balanced")
    return to_judge(f"{text}, but the true color of the light is unknown", ramp(new / old, 0.2, 1))


@reading
def _lights_and_variety(batch: Batch) -> list[Tensor]:
    """The cast of the lightest pixels, before and after; then the σ of all colors, likewise."""
    light = batch.before.lightness >= quantiles(batch.before.lightness, 0.85)
    colors = batch.before.ab, batch.after.ab
    casts = (length(channel_means(picked(ab, light))) for ab in colors)
    return [*casts, *(length(ab.std(-1, correction=0)) for ab in colors)]


def _hue(color: RGB) -> float:
    """HSV's, since in CIELAB pure blue lies beside purple."""
    return 360 * colorsys.rgb_to_hsv(*color)[0]


def _apart(first: float, second: float) -> float:
    return abs((first - second + 180) % 360 - 180)


def _on_screen(name: str, default: RGB) -> RGB:
    """What CSS calls by this name, which is what most programs paint."""
    if name not in ImageColor.colormap:
        return default
    red, green, blue = (value / 255 for value in ImageColor.getrgb(name)[:3])
    return red, green, blue


def color_reached(case: Case) -> Finding | None:
    if (color := named_color(case)) is None:
        return None
    name, target = case.params.color, lab_of(color)
    typical = torch.tensor(_typical_color(case))
    red, green, blue = from_lab(typical[:, None, None]).flatten().tolist()
    found = hex_code((red, green, blue))
    miss = failed(f"{case.subject} is {found}, which is not {name}")
    chroma, wanted = float(typical[1:].norm()), float(target[1:].norm())
    darker = abs(float(typical[0] - target[0]))
    if wanted < NEUTRAL:
        if chroma > 1.3 * NEUTRAL or darker > 28:
            return miss
    else:
        hue = _hue((red, green, blue))
        error = min(_apart(hue, _hue(reading)) for reading in (color, _on_screen(str(name), color)))
        rivals = [_hue(rgb) for other in HUE_NAMES if (rgb := parse_color(other))]
        nearest = min(_apart(hue, h) for h in rivals if _apart(h, _hue(color)) > 18)
        if error > min(50, max(1.6 * nearest, 12)) or chroma < min(12, 0.45 * wanted):
            return miss
        if darker > 50 or chroma > 2 * wanted + 35:
            return miss
    distance = math.hypot(float((typical - target)[1:].norm()), darker / 2)
    return verified(f"{case.subject} is now {name} ({found})", ramp(distance, 5, 70))


@reading
def _typical_color(batch: Batch) -> list[Tensor]:
    if not batch.guessed:
        return list(medians(batch.after.lab))
    drift = batch.sampled(batch.stack.drift)  # the part that the edit took to be the thing
    return list(medians(batch.after.lab, drift >= 0.3 * means(drift)))


def texture_kept(case: Case) -> Finding | None:
    """A recolored thing keeps its shading. Black and white paint leave less room for it."""
    if named_color(case) is None or case.unlocated:
        return None
    texture, gain = _shading(case)
    if texture < 0.3:
        return None
    if gain < 0.12:
        return failed(f"{case.subject} was painted flat, and lost its shading and texture")
    return verified(f"{case.subject} keeps its shading and texture", ramp(gain, 0.7, 0.1))


@reading
def _shading(batch: Batch) -> list[Tensor]:
    """How much texture there was, and the gain on it."""
    old, new = batch.stack.before.texture, batch.stack.after.texture
    kept = means(old.sign() * new.clamp(-5, 5), batch.inside)
    return [means(old.abs(), batch.inside), kept / means(old.abs().clamp(max=5), batch.inside)]
