"""Brightness, contrast, saturation and white balance, solved for the picture at hand."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from torch import Tensor

from ..errors import AlreadyHolds, Declined
from ..imaging import color, gamut
from ..imaging.skin import skin_colored
from ..picture.edits import ColorEdit, Edit
from ..runtime.digest import digest
from ..values import amounts
from ..values.amounts import WELL_EXPOSED, exact_factor
from ..values.task import Degree, Task
from .local_edits import GradedEdit, HazeEdit
from .range_edits import GlareEdit
from .sample import sample_of
from .solving import Aim, Measure, mean_lightness, solve, tried_on
from .strengths import spread, strengths
from .tinting import GRAY_CHROMA, hue_of
from .tone_edit import ToneEdit, near_hue
from .tone_ranges import BY_CONTROL, DIAL, lifting
from .tool import Tool
from .white_balance import color_tone

MOST_STOPS = 6.0
# A low-key picture has its whites already. It gets at most these stops beyond their room.
ROLLED_OFF: dict[Degree, float] = {"slight": 1.0, "moderate": 1.6, "strong": 2.4}
GLARE = 12.0  # L* above a thing's own color. With less, the whole thing is too bright
MAX_VEIL = 0.02  # linear light. Lifted with the rest, flare would turn the blacks milky
SHADOWS_END = 70.0  # L*
LAMPLIGHT = 13.0  # mean b* from which a picture counts as lamplit, and fully so at twice that
BLOWN, MAX_BLOWN = 98.5, 0.04  # L*, and the share of it that may turn gray
SKIN_SHARE = 0.7  # of a thing's shift. With all of it, a face looks like a mask
FADED = 18.0  # L* of the darkest tenth of a faded print
PALE = 62.0  # median L* of a faded print
CLEARED: dict[Degree, float] = {"slight": 0.45, "moderate": 0.75, "strong": 0.95}  # of the haze
LEAST_CHANGE = 0.5  # ΔE that the most changed pixels must reach

# How far a dial may go for each doubling that a vague request aims at. A picture that is stark or
# vivid already falls short of the aim, rather than being ruined to meet it.
CONTRAST_REACH = 4.5
SATURATION_REACH = 1.5
VIBRANCE_REACH = 3.5
EXACT_REACH = 6.0


@dataclass(frozen=True)
class DialedTask(Task):
    """A task that may carry solved dials, as the search's tasks do."""

    dials: Edit | None = None

    @property
    def digest(self) -> str:
        return digest(super().digest, self.dials)


@dataclass(frozen=True)
class Tone(Tool):
    name = "tone"
    position = 1
    kinds = frozenset({"brightness", "contrast", "saturation", "color_tone"})

    def propose(self, task: Task) -> Sequence[Edit]:
        if isinstance(task, DialedTask) and task.dials:
            return [task.dials]
        side = task.params.graded_from
        pixels = sample_of(task.version, task.region, side)
        edits = dict.fromkeys(BY_CONTROL.get(task.params.control, _basic)(task, pixels))
        return [edit if side is None else GradedEdit(edit, side) for edit in edits]


def _basic(task: Task, pixels: Tensor) -> Sequence[Edit]:
    if visible := _visible(_SOLVERS[task.kind](task, pixels), pixels):
        return visible
    raise Declined(f"The {task.kind.replace('_', ' ')} cannot be moved any further that way.")


def _brightness(task: Task, pixels: Tensor) -> Sequence[Edit]:
    params, sign = task.params, task.params.direction or 1
    if params.control in ("highlights", "shadows"):
        return _tonal_range(task, pixels)
    if params.unit == "stops" and params.amount is not None:
        return [ToneEdit(exposure=sign * min(params.amount, 20.0))]

    lab = color.to_lab(pixels)
    is_vague_lift = params.direction == 1 and params.amount is None
    if is_vague_lift and task.target and lab[0].quantile(0.75) < WELL_EXPOSED:
        return _dark_thing(task, pixels, lab[0, 0])
    (now, _, yellow), reach = lab.mean((1, 2)).tolist(), MOST_STOPS
    is_skin = bool(task.target and skin_colored(lab).float().mean() > 0.6)
    warm = 0.7 * is_skin if task.target else min(max(yellow / LAMPLIGHT - 1, 0.0), 1.0)
    blown = lab[0, 0] > BLOWN
    darkens = params.direction != 1 and params.amount is None and now > WELL_EXPOSED
    if darkens and not task.region and MAX_BLOWN < blown.float().mean() < 1 - MAX_BLOWN:
        return _under_white(task, pixels[..., ~blown], now)
    room = -color.from_lightness(lab[0].quantile(0.98).clamp(min=1)).log2().item()  # in stops
    if (factor := exact_factor(params)) is not None:
        aims = [Aim(now * factor, reach)]
        return solve(lambda stops: ToneEdit(exposure=stops), pixels, mean_lightness, aims)
    if params.direction is None:
        if abs(WELL_EXPOSED - now) < 3:
            raise AlreadyHolds("It is well exposed already. Ask for brighter or darker.")
        shares = strengths(task, {"slight": 0.45, "moderate": 0.75, "strong": 0.9})
        goals = [now + (WELL_EXPOSED - now) * share for share in shares]
    else:
        degree, is_part = params.degree or "moderate", task.region is not None
        shift = amounts.lightness_shift(degree, sign, now, _deviation(lab).item(), is_part)
        shifts = spread(task, SKIN_SHARE * shift)[:2] if is_skin else spread(task, shift)
        goals = [now + sign * one for one in shifts]
        if sign > 0:
            reach = min(room + ROLLED_OFF[degree] * task.strength, reach)
    aims = [Aim(goal, reach) for goal in goals]
    return solve(lambda stops: _exposure(stops, room, warm), pixels, mean_lightness, aims)


def _under_white(task: Task, pixels: Tensor, mean: float) -> Sequence[Edit]:
    """Darkens by curves alone. Less exposure would turn what is blown into a flat gray."""
    now = mean_lightness(color.to_lab(pixels)).item()
    shift = amounts.lightness_shift(task.params.degree or "moderate", -1, mean, 0, part=False)
    aims = [Aim(now - one, 1.5) for one in spread(task, shift)[:2]]
    return solve(lambda x: ToneEdit(highlights=x, midtones=x / 2), pixels, mean_lightness, aims)


def _dark_thing(task: Task, pixels: Tensor, tones: Tensor) -> Sequence[Edit]:
    """Tone mapping leaves no halo on a bright surround.

    It is solved for the thing's lighter part: a face must not bleach for the sake of a black coat.
    """
    lit = tones >= tones.quantile(0.65)
    degree = task.params.degree or "moderate"
    shift = amounts.lightness_shift(degree, 1, tones[lit].mean().item(), 0, part=True)
    return lifting(task, pixels[..., lit], shift, veil=_veil(tones))


def _veil(tones: Tensor) -> float:
    return round(min(color.from_lightness(tones.quantile(0.03)).item() / 2, MAX_VEIL), 4)


def _exposure(stops: float, room: float, warm: float) -> ToneEdit:
    """Partly a gamma, where light alone would flatten the highlights or turn whites gray.

    More light brings more color, which skin and a lamp's yellow must not get.
    """
    curved = 0.65 * stops if stops < 0 else 0.45 * max(stops - room, 0)
    paler = round(warm * (2 ** (-0.3 * max(stops, 0)) - 1), 3)
    return ToneEdit(round(stops - curved, 3), midtones=round(curved / 2, 3), saturation=paler)


def _tonal_range(task: Task, pixels: Tensor) -> Sequence[Edit]:
    params, shadows = task.params, task.params.control == "shadows"
    sign = params.direction or (1 if shadows else -1)  # "fix the shadows" opens them

    def make(value: float) -> ToneEdit:
        return ToneEdit(shadows=value) if shadows else ToneEdit(highlights=value)

    lab = color.to_lab(pixels)[:, 0]
    if params.amount is None and shadows and sign > 0:
        dark = lab[0] <= lab[0].quantile(amounts.DARK_SHARE).clamp(max=SHADOWS_END / 2)
        dark = dark if dark.float().mean() > 0.02 else lab[0] <= lab[0].quantile(0.1)
        shift = amounts.shadow_shift(params.degree or "moderate", lab[0, dark].mean().item())
        return lifting(task, pixels[..., dark], shift, SHADOWS_END, _veil(lab[0]))
    if params.amount is None and not shadows and sign < 0 and task.target:
        own = lab[:, lab[0] <= lab[0].quantile(0.7)].median(1).values
        if lab[0].quantile(0.98) - own[0] > GLARE:
            own_color = tuple(round(one, 1) for one in own.tolist())
            return [GlareEdit(own_color, round(min(0.2 + strengths(task, DIAL)[0] / 2, 0.7), 3))]
        # The dial alone holds white in place.
        return [ToneEdit(round(-x / 3, 3), highlights=-x) for x in strengths(task, DIAL)[:2]]
    if params.amount is None:
        return [make(round(sign * value, 3)) for value in strengths(task, DIAL)]
    # An exact amount is met at the quarter tone, where the dial acts most.
    tone = pixels.new_tensor(25.0 if shadows else 75.0).expand(1, 1, 1)
    light = color.from_lightness(tone)
    factor = exact_factor(replace(params, direction=sign))
    stops = sign * min(params.amount, MOST_STOPS)
    goal = color.to_lightness(light * 2**stops) if factor is None else tone * factor
    gray = color.from_linear(light).expand(3, 1, 1)
    return solve(make, gray, mean_lightness, [Aim(goal.item(), 1.5)])


def _contrast(task: Task, pixels: Tensor) -> Sequence[Edit]:
    params, lab = task.params, color.to_lab(pixels)
    sign, mean = params.direction or 1, mean_lightness(lab).item()
    if params.control == "haze" and sign > 0 and params.amount is None:
        return [HazeEdit(round(min(one, 1.1), 3)) for one in strengths(task, CLEARED)[:2]]
    is_vague = params.amount is None and params.degree != "slight"
    if sign > 0 and is_vague and not task.region and _is_faded_print(pixels):
        return [HazeEdit(round(min(0.85 * task.strength, 1), 3))]
    gain = amounts.contrast_gain(
        params.degree or "moderate", sign, mean, _deviation(lab).item(), task.region is not None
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

    return _scale(task, make, pixels, _deviation, gain, CONTRAST_REACH)


def _is_faded_print(pixels: Tensor) -> bool:
    """Gray and pale. It fades unevenly, so a curve alone would bleach or blacken it."""
    tones = 100 * color.luminance(pixels)
    dark, middle = tones.quantile(tones.new_tensor([0.1, 0.5])).tolist()
    return bool(middle > PALE and dark > FADED and _mean_chroma(color.to_lab(pixels)) < GRAY_CHROMA)


def _saturation(task: Task, pixels: Tensor) -> list[ToneEdit]:
    params, hue = task.params, None
    if params.color:
        hue = math.degrees(hue_of(params.color))
        lab = color.to_lab(pixels)
        chosen = ((near_hue(lab, hue) > 0.5) & (gamut.chroma(lab) > GRAY_CHROMA / 2)).flatten()
        if chosen.float().mean() < 0.002:
            raise Declined(f"There is nothing {params.color} here.")
        pixels = pixels[..., chosen]
    if (chroma := _mean_chroma(color.to_lab(pixels)).item()) < 0.1:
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
    return _scale(task, make, pixels, _mean_chroma, gain, reach)


_SOLVERS: dict[str, Callable[[Task, Tensor], Sequence[Edit]]] = {
    "brightness": _brightness,
    "contrast": _contrast,
    "saturation": _saturation,
    "color_tone": color_tone,
}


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


def _visible(edits: Sequence[Edit], pixels: Tensor) -> Sequence[Edit]:
    if not (colors := [edit for edit in edits if isinstance(edit, ColorEdit)]):
        return edits
    changed = color.delta_e(color.to_lab(pixels), tried_on(pixels, colors)) >= LEAST_CHANGE
    shares = changed.flatten(1).float().mean(1).tolist()
    return [edit for edit, share in zip(colors, shares, strict=True) if share > 0.001]


def _deviation(lab: Tensor) -> Tensor:
    return lab[..., 0, 0, :].std(-1, correction=0)


def _mean_chroma(lab: Tensor) -> Tensor:
    return lab[..., 1, 0, :].hypot(lab[..., 2, 0, :]).mean(-1)
