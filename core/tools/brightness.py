"""Exposure, shadows and highlights, solved for the picture at hand."""

from collections.abc import Sequence
from dataclasses import replace

from torch import Tensor

from ..errors import AlreadyHolds
from ..imaging import color
from ..imaging.skin import skin_colored
from ..picture.edits import Edit
from ..values import amounts
from ..values.amounts import WELL_EXPOSED, exact_factor
from ..values.task import Degree, Task
from .local_edits import ZoneEdit
from .solving import Aim, deviation, mean_lightness, solve
from .strengths import spread, strengths
from .tone_edit import ToneEdit
from .tone_ranges import DIAL, lifting

MOST_STOPS = 6.0
# A low-key picture has its whites already. It gets at most these stops beyond their room.
ROLLED_OFF: dict[Degree, float] = {"slight": 1.0, "moderate": 1.6, "strong": 2.4}
SHADOWS, NEARLY_BLACK = 35.0, 28.0  # L*
PULL: dict[Degree, float] = {"slight": 0.8, "moderate": 1.4, "strong": 2.2}  # stops
LAMPLIGHT = 13.0  # mean b* from which a picture counts as lamplit, and fully so at twice that
BLOWN, MAX_BLOWN = 97.0, 0.04  # L*, and the share of it that may turn gray
DODGE: dict[Degree, float] = {"slight": 1.2, "moderate": 1.7, "strong": 2.6}  # the most stops
FLARE = 0.25  # of a dark thing's darkest tone. Lifted with the rest, it would look milky
THING_LIFT = 1.15  # times the lift of a whole picture's shadows
MOSTLY = 0.6  # of a thing
NO_ROOM = 0.5  # stops below white. Such a thing has its light parts, and lacks only its shadows
SKIN_SHARE = 0.7  # of a thing's shift. With all of it, a face looks like a mask


def brightness(task: Task, pixels: Tensor) -> Sequence[Edit]:
    params, sign = task.params, task.params.direction or 1
    if params.control in ("highlights", "shadows"):
        return _tonal_range(task, pixels)
    if params.unit == "stops" and params.amount is not None:
        return [ToneEdit(exposure=sign * min(params.amount, 20.0))]

    lab = color.to_lab(pixels)
    room = -color.from_lightness(lab[0].quantile(0.98).clamp(min=1)).log2().item()  # in stops
    degree = params.degree or "moderate"
    is_vague_lift = params.direction == 1 and params.amount is None
    if is_vague_lift and task.target and lab[0].quantile(MOSTLY) < WELL_EXPOSED:
        return _dark_thing(task, pixels, room) if room > NO_ROOM else _lifted_shadows(task, pixels)
    (now, _, yellow), reach = lab.mean((1, 2)).tolist(), MOST_STOPS
    is_skin = bool(task.target and skin_colored(lab).float().mean() > 0.6)
    warm = 0.7 * is_skin if task.target else min(max(yellow / LAMPLIGHT - 1, 0.0), 1.0)
    if params.direction is None and params.amount is None and abs(WELL_EXPOSED - now) < 3:
        raise AlreadyHolds("It is well exposed already. Ask for brighter or darker.")
    blown = lab[0, 0] > BLOWN
    darkens = params.direction != 1 and params.amount is None and now > WELL_EXPOSED
    if darkens and not task.region and MAX_BLOWN < blown.float().mean() < 0.98:
        return _under_white(task, pixels[..., ~blown], now)
    if (factor := exact_factor(params)) is not None:
        aims = [Aim(now * factor, reach)]
        return solve(lambda stops: ToneEdit(exposure=stops), pixels, mean_lightness, aims)
    if params.direction is None:
        shares = strengths(task, {"slight": 0.45, "moderate": 0.75, "strong": 0.9})
        goals = [now + (WELL_EXPOSED - now) * share for share in shares]
    else:
        is_part = task.region is not None
        shift = amounts.lightness_shift(degree, sign, now, deviation(lab).item(), is_part)
        shifts = spread(task, SKIN_SHARE * shift)[:2] if is_skin else spread(task, shift)
        goals = [now + sign * one for one in shifts]
        if sign > 0:
            reach = min(room + ROLLED_OFF[degree] * task.strength, reach)
    aims, toe = [Aim(goal, reach) for goal in goals], _toe(task, lab[0]) * is_vague_lift
    return solve(lambda stops: _exposure(stops, room, warm, toe), pixels, mean_lightness, aims)


def _toe(task: Task, tones: Tensor) -> float:
    """The shadows dial. More light alone leaves what is nearly black as it was."""
    depth = 1 - tones.quantile(amounts.DARK_SHARE).item() / NEARLY_BLACK
    return round(
        max(depth, 0) * DIAL[task.params.degree or "moderate"] * min(task.strength, 1.5), 3
    )


def _dark_thing(task: Task, pixels: Tensor, room: float) -> Sequence[Edit]:
    """It is solved for its lighter part: a face must not bleach for the sake of a black coat."""
    tones, degree = color.to_lab(pixels)[0, 0], task.params.degree or "moderate"
    lit = tones >= tones.quantile(MOSTLY)
    now, black = tones[lit].mean().item(), round(FLARE * tones.quantile(0.02).item() / 100, 3)
    goal = now + amounts.lightness_shift(degree, 1, now, 0, part=True) * task.strength
    aims, toe = [Aim(goal, DODGE[degree] * task.strength)], 1.2 * _toe(task, tones)
    return solve(
        lambda x: _exposure(x, room, 0.3, toe, black), pixels[..., lit], mean_lightness, aims
    )


def _under_white(task: Task, pixels: Tensor, mean: float) -> Sequence[Edit]:
    """Darkens by curves alone. Less exposure would turn what is blown into a flat gray."""
    now = mean_lightness(color.to_lab(pixels)).item()
    shift = amounts.lightness_shift(task.params.degree or "moderate", -1, mean, 0, part=False)
    aims = [Aim(now - one, 1.5) for one in spread(task, shift)[:2]]
    return solve(lambda x: ToneEdit(highlights=x, midtones=x / 2), pixels, mean_lightness, aims)


def _lifted_shadows(task: Task, pixels: Tensor) -> Sequence[Edit]:
    tones = color.to_lab(pixels)[0, 0]
    dark = tones <= tones.quantile(amounts.DARK_SHARE).clamp(max=SHADOWS)
    dark = dark if dark.float().mean() > 0.02 else tones <= tones.quantile(0.1)
    shift = amounts.shadow_shift(task.params.degree or "moderate", tones[dark].mean().item())
    task = replace(task, strength=task.strength * (THING_LIFT if task.target else 1))
    return lifting(task, pixels[..., dark], shift, ZoneEdit)


def _exposure(stops: float, room: float, warm: float, toe: float, black: float = 0.0) -> ToneEdit:
    """Partly a gamma, where light alone would flatten the highlights or turn whites gray.

    More light brings more color, which skin and a lamp's yellow must not get.
    """
    curved = 0.65 * stops if stops < 0 else 0.45 * max(stops - room, 0)
    paler = round(warm * (2 ** (-0.3 * max(stops, 0)) - 1), 3)
    exposure, midtones = round(stops - curved, 3), round(curved / 2, 3)
    return ToneEdit(exposure, shadows=toe, black=black, midtones=midtones, saturation=paler)


def _tonal_range(task: Task, pixels: Tensor) -> Sequence[Edit]:
    params, shadows = task.params, task.params.control == "shadows"
    sign = params.direction or (1 if shadows else -1)  # "fix the shadows" opens them

    def make(value: float) -> ToneEdit:
        return ToneEdit(shadows=value) if shadows else ToneEdit(highlights=value)

    if params.amount is None and shadows and sign > 0:
        return _lifted_shadows(task, pixels)
    if params.amount is None and not shadows and sign < 0 and task.target:
        return [ZoneEdit(highlights=-round(strengths(task, PULL)[0], 3))]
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
