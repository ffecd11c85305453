"""Settings for the tone edits that act on a part of the colors, or of the picture."""

from collections.abc import Callable, Sequence

from torch import Tensor

from ..errors import AlreadyHolds, Declined
from ..imaging import color, hues
from ..imaging.palette import parse_color
from ..picture.edits import Edit
from ..values import amounts
from ..values.amounts import exact_factor
from ..values.task import Degree, Task
from .local_edits import AreaEdit, ClarityEdit, ToneMapEdit
from .range_edits import BlacksWhitesEdit, HueRangeEdit
from .solving import Aim, mean_lightness, solve
from .strengths import strengths
from .tone_edit import ToneEdit

DIAL: dict[Degree, float] = {"slight": 0.38, "moderate": 0.6, "strong": 0.9}
RANGE_STOPS: dict[Degree, float] = {"slight": 0.4, "moderate": 0.8, "strong": 1.4}
# In stops. More shows only noise, and turns a black thing gray.
MAX_LIFT: dict[Degree, float] = {"slight": 1.8, "moderate": 2.7, "strong": 3.5}
NO_DARKS = 65.0  # mean L*
DIM_WHITE = 0.8  # of L* 100
MIN_RANGE = 0.002  # of the pixels


def dial_settings(task: Task, sign: int) -> list[float]:
    """For a dial that runs from −1 to 1. A percentage is a place on it, as on a slider.

    None is stronger than the usual: a picture that moves less than others is near its limit.
    """
    if task.params.unit == "percent" and task.params.amount is not None:
        return [sign * min(task.params.amount / 100, 1.5)]
    return [round(sign * value, 3) for value in strengths(task, DIAL)[:2]]


def _blacks(task: Task, pixels: Tensor) -> list[BlacksWhitesEdit]:
    return [BlacksWhitesEdit(blacks=x) for x in dial_settings(task, task.params.direction or -1)]


def _whites(task: Task, pixels: Tensor) -> list[Edit]:
    settings = dial_settings(task, task.params.direction or 1)
    top = float(color.to_lab(pixels)[0].quantile(0.99)) / 100
    if top < DIM_WHITE and task.params.amount is None and settings[0] > 0:
        # The dial acts near white, and nothing here is. Levels bring the lightest tones up to it.
        return [ToneEdit(white=round(1 - min(1.5 * x, 1) * (0.95 - top), 3)) for x in settings]
    return [BlacksWhitesEdit(whites=x) for x in settings]


def _clarity(task: Task, pixels: Tensor) -> list[ClarityEdit]:
    return [ClarityEdit(x) for x in dial_settings(task, task.params.direction or 1)]


def lifting(
    task: Task, pixels: Tensor, shift: float, make: Callable[[float], AreaEdit] = ToneMapEdit
) -> list[AreaEdit]:
    """The edit, made from its stops, by which the mean L* of `pixels` gains `shift`."""
    now = mean_lightness(color.to_lab(pixels)).item()
    if now > NO_DARKS:
        raise AlreadyHolds("There are no dark areas to lift.")
    most = MAX_LIFT[task.params.degree or "moderate"]
    aims = [Aim(now + shift * task.strength, min(most * task.strength, 4))]
    return solve(make, pixels, mean_lightness, aims)


def _tone_map(task: Task, pixels: Tensor) -> list[AreaEdit]:
    params = task.params
    if params.direction == -1:
        raise Declined('Tone mapping only lifts. Ask to "darken the shadows".')
    if params.unit == "stops" and params.amount is not None:
        return [ToneMapEdit(min(params.amount, MAX_LIFT["strong"]))]
    tones = color.to_lab(pixels)[0]
    dark = tones[0] <= tones.quantile(0.6)
    mean, deviation = tones.mean().item(), tones.std(correction=0).item()
    shift = amounts.tone_map_shift(params.degree or "moderate", mean, deviation)
    if (factor := exact_factor(params)) is not None:
        shift = tones[0, dark].mean().item() * (factor - 1)
    return lifting(task, pixels[..., dark], shift)


def _hue_range(task: Task, pixels: Tensor) -> list[HueRangeEdit]:
    params, sign = task.params, task.params.direction or 1
    name = _range_named(params.color)
    share = hues.in_range(pixels, name)
    if share.mean() < MIN_RANGE:
        raise Declined(f"There is nothing {params.color} here.")
    factor = exact_factor(params)
    if task.kind == "saturation":
        gains = [1 + x for x in strengths(task, {d: g - 1 for d, g in amounts.CHROMA_GAIN.items()})]
        factors = [gain**sign for gain in gains] if factor is None else [factor]
        return [HueRangeEdit(name, saturation=round(one - 1, 3)) for one in factors]
    if task.kind == "brightness":
        stops = strengths(task, RANGE_STOPS)
        if params.amount is not None:
            stops = [params.amount if factor is None else 3 * abs(factor - 1)]
        return [HueRangeEdit(name, exposure=round(sign * min(one, 4), 3)) for one in stops]
    goal = hues.middle_of(_range_named(params.toward))
    gap = float((hues.turn(hues.hue(pixels), goal) * share).sum() / share.sum())
    shifts = strengths(task, amounts.HUE_SHIFT)
    if params.unit == "degrees" and params.amount is not None:
        shifts = [params.amount]
    elif sign > 0:  # a hue does not go past the one that it should approach
        shifts = [min(shift, abs(gap)) for shift in shifts]
    return [HueRangeEdit(name, round(sign * one * (1 if gap > 0 else -1), 1)) for one in shifts]


def _range_named(name: str | None) -> str:
    rgb = parse_color(name or "")
    if rgb is None or max(rgb) - min(rgb) < hues.FAINT[1]:
        raise Declined(f"Name a range of hues: {', '.join(hues.RANGES)}.")
    return hues.range_of(rgb)


BY_CONTROL: dict[str | None, Callable[[Task, Tensor], Sequence[Edit]]] = {
    "blacks": _blacks,
    "whites": _whites,
    "clarity": _clarity,
    "tone_map": _tone_map,
    "hue_range": _hue_range,
}
