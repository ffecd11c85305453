"""Contrast and saturation: the dials that multiply a measure of the picture."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from torch import Tensor

from ..errors import Declined
from ..imaging import color, gamut
from ..picture.edits import Edit
from ..values import amounts
from ..values.amounts import exact_factor
from ..values.task import Degree, Task
from .local_edits import HazeEdit
from .solving import Aim, Measure, deviation, mean_chroma, mean_lightness, solve
from .strengths import spread, strengths
from .tinting import GRAY_CHROMA, hue_of
from .tone_edit import ToneEdit, near_hue

FADED = 18.0  # L* of the darkest tenth of a faded print
PALE = 62.0  # median L* of a faded print
CLEARED: dict[Degree, float] = {"slight": 0.45, "moderate": 0.75, "strong": 0.95}  # of the haze

# How far a dial may go for each doubling that a vague request aims at. A picture that is stark or
# vivid already falls short of the aim, rather than being ruined to meet it.
CONTRAST_REACH = 4.5
SATURATION_REACH = 1.5
VIBRANCE_REACH = 3.5
EXACT_REACH = 6.0


def contrast(task: Task, pixels: Tensor) -> Sequence[Edit]:
    params, lab = task.params, color.to_lab(pixels)
    sign, mean = params.direction or 1, mean_lightness(lab).item()
    if params.control == "haze" and sign > 0 and params.amount is None:
        return [HazeEdit(round(min(one, 1.1), 3)) for one in strengths(task, CLEARED)[:2]]
    is_vague = params.amount is None and params.degree != "slight"
    if sign > 0 and is_vague and not task.region and _is_faded_print(pixels):
        return [HazeEdit(round(min(0.85 * task.strength, 1), 3))]
    gain = amounts.contrast_gain(
        params.degree or "moderate", sign, mean, deviation(lab).item(), task.region is not None
    )
    pivot = mean
    if sign > 0:  # an S-curve about the mean would move it in a lopsided picture
        steep = ToneEdit(contrast=0.5)
        (level,) = solve(
            lambda x: replace(steep, pivot=50 - x), pixels, mean_lightness, [Aim(mean, 48)]
        )
        pivot = level.pivot

    def make(value: float) -> ToneEdit:
        if params.control != "haze" and sign < 0 and params.amount is None:
            # The dial alone turns black and white to gray.
            return ToneEdit(contrast=0.4 * value, highlights=value, shadows=-value, pivot=pivot)
        if params.control != "haze":
            return ToneEdit(contrast=value, pivot=pivot)
        return ToneEdit(contrast=value / 2, dehaze=value / 2, pivot=pivot)

    return _scale(task, make, pixels, deviation, gain, CONTRAST_REACH)


def _is_faded_print(pixels: Tensor) -> bool:
    """Gray and pale. It fades unevenly, so a curve alone would bleach or blacken it."""
    tones = 100 * color.luminance(pixels)
    dark, middle = tones.quantile(tones.new_tensor([0.1, 0.5])).tolist()
    return bool(middle > PALE and dark > FADED and mean_chroma(color.to_lab(pixels)) < GRAY_CHROMA)


def saturation(task: Task, pixels: Tensor) -> list[ToneEdit]:
    params, hue = task.params, None
    if params.color:
        hue = math.degrees(hue_of(params.color))
        lab = color.to_lab(pixels)
        chosen = ((near_hue(lab, hue) > 0.5) & (gamut.chroma(lab) > GRAY_CHROMA / 2)).flatten()
        if chosen.float().mean() < 0.002:
            raise Declined(f"There is nothing {params.color} here.")
        pixels = pixels[..., chosen]
    if (chroma := mean_chroma(color.to_lab(pixels)).item()) < 0.1:
        raise Declined("It has no color to strengthen or weaken. Colorizing needs an editor.")

    if exact_factor(params) == 0:
        return [ToneEdit(saturation=-1.0, hue=hue)]
    sign, is_part = params.direction or 1, task.region is not None or hue is not None
    # A vague "more" is half vibrance, which spares skin and what is vivid already.
    vibrance = 1.0 if params.control == "vibrance" else 0.5 * (sign > 0 and params.amount is None)

    def make(value: float) -> ToneEdit:
        return ToneEdit(saturation=(1 - vibrance) * value, vibrance=vibrance * value, hue=hue)

    gain = amounts.chroma_gain(params.degree or "moderate", sign, chroma, is_part)
    reach = SATURATION_REACH + vibrance * (VIBRANCE_REACH - SATURATION_REACH)
    return _scale(task, make, pixels, mean_chroma, gain, reach)


def _scale(
    task: Task,
    make: Callable[[float], ToneEdit],
    pixels: Tensor,
    measure: Measure,
    gain: float,
    reach: float,
) -> list[ToneEdit]:
    """Edits that multiply `measure` by the task's exact factor, or else by about `gain`."""
    now = measure(color.to_lab(pixels)).item()
    if (factor := exact_factor(task.params)) is not None:
        return solve(make, pixels, measure, [Aim(now * factor, EXACT_REACH)])
    sign = task.params.direction or 1
    doublings = spread(task, math.log2(gain))
    return solve(make, pixels, measure, [Aim(now * 2 ** (sign * n), reach * n) for n in doublings])
