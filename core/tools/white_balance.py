"""Warmer, cooler, and color casts added or taken out."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import torch
from torch import Tensor

from ..errors import AlreadyHolds, Declined, ModelUnavailable
from ..grounding.find import find
from ..imaging import color
from ..imaging.skin import skin_colored
from ..picture.edits import Edit
from ..values import amounts
from ..values.task import Degree, Params, Task
from .sample import sample_of
from .solving import Aim, solve, tried_on
from .strengths import strengths
from .tinting import hue_of, tinting
from .tone_edit import MIREDS, TEMPERATURE_GAINS, TINT_GAINS, VEIL, ToneEdit

LOWEST_KELVIN = 2000.0  # a smaller number is a difference, not a light
LEAST_CAST = 1.2  # in a*b*
# Some of a measured cast is the color of the scene, and a room without any looks cold.
CAST_SHARE: dict[Degree, float] = {"slight": 0.75, "moderate": 0.95, "strong": 1.05}
WHITE, MOST_WHITENING = 92.0, 1.3  # L* of the lit side of a white thing; stops to get there
MODERATE_PERCENT = 20.0  # "20% warmer" is as much as "warmer"

CLIPPED = 0.98  # of a channel
# Natural logs of channel ratios: how far a light usually lies from white. Blue is mostly sky.
USUAL_WARM, USUAL_COOL, USUAL_TINT = 0.8, 0.22, 0.22
NEUTRAL_THING = 4.0  # times those, for a thing that is known to be neutral
REFERENCE_SHARE = 1.1  # of its mean cast, so that its most tinted parts reach gray too
MIN_PORTRAIT, MIN_SKIN = 200, 0.01  # pixels of a side, and the skin's share of the picture
SKIN_WARMTH = 14.5  # the least chroma of skin that looks alive
LAMPLIT = 0.25  # of red over blue. Then the white things are more likely under another light
SAME_SURFACE = 0.4  # likewise, between pixels that count as one color
ALONG = 0.6  # the cosine from which a measured cast is the one that was named
ENOUGH = 0.6  # of the stock amount. The user sees a cast, so a smaller measure has missed it
COOLING_HOLD = 0.6  # "too warm" is mostly a cast, but "cooler" may want whites a little blue
MOST = 2.0  # of a dial
# Of a dial, for each unit of a*b* that a vague request aims at. A picture that is orange already
# falls short of "warmer", rather than being ruined to meet it.
REACH = 0.07


def color_tone(task: Task, pixels: Tensor) -> Sequence[Edit]:
    params = task.params
    if params.control is None and (params.look or not (params.color or params.direction)):
        raise Declined("Tone makes a picture warmer or cooler, and adds or removes a color cast.")
    if params.unit == "kelvin" and params.amount:
        return [ToneEdit(temperature=round(_mireds(params) / MIREDS, 3))]
    share = CAST_SHARE[params.degree or "moderate"] * task.strength
    if params.control == "balance" or (params.control == "cast" and not params.color):
        return [_balancing(task, pixels, share)]
    if task.target and params.color and params.control != "temperature" and params.amount is None:
        return [tinting(task, pixels)]

    sign = params.direction or 1
    shifts = strengths(task, amounts.COLOR_SHIFT)
    aims = [Aim(shift, min(REACH * min(shift, shifts[0]), MOST)) for shift in shifts]
    if params.unit == "percent" and params.amount is not None:
        aims = [Aim(amounts.COLOR_SHIFT["moderate"] * params.amount / MODERATE_PERCENT, MOST)]
    if not params.color or params.control == "temperature":
        way, unit = sign * torch.tensor(amounts.WARM), ToneEdit(temperature=sign)
    else:
        angle = hue_of(params.color)
        way = sign * torch.tensor([math.cos(angle), math.sin(angle)])
        unit = _toward(way, pixels)
    takes_out = sign < 0 and params.control == "cast"
    if params.amount is not None or not (takes_out or (sign < 0 and params.degree != "slight")):
        return _moving(unit, way, pixels, aims)
    # Where the cast is really there, its measured color and size beat the stock ones.
    is_blue = unit.temperature > abs(unit.tint) / 2  # then most of what looks so is sky
    measured = _estimated(task, pixels, share, None if is_blue else unit.log_gains)
    (shift,) = _shifts([measured], pixels)
    along = shift.dot(way).item()
    is_there = along > max(LEAST_CAST, ALONG * shift.norm().item())
    if is_there and shift.norm() > (ENOUGH if takes_out else 1) * shifts[0]:
        return [measured]
    unit = replace(unit, to_gray=1.0 if takes_out else COOLING_HOLD * float(is_there))
    aims = [Aim(goal, reach / (3 if is_blue else 1)) for goal, reach in aims[:2]]
    stock = _moving(unit, way, pixels, aims)
    if not takes_out or along < -ALONG * shift.norm():
        return stock
    # The user wants it neutral: without the green alone, a lamp's light would be left peach.
    more = scaled(stock[0], max(ENOUGH - max(along, 0) / shifts[0], 0.2))
    temperature, tint = measured.temperature + more.temperature, measured.tint + more.tint
    return [scaled(replace(more, temperature=temperature, tint=tint), 1)]


def _balancing(task: Task, pixels: Tensor, share: float) -> ToneEdit:
    """By the thing that is said to be white or gray, or else by an estimate of the light."""
    if task.content_phrase and (found := find(task.version.scene, task.content_phrase, bare=True)):
        thing = sample_of(task.version, found)
        light = _light(thing, None, usual=NEUTRAL_THING)
        edit = scaled(_against(light), REFERENCE_SHARE * task.strength)
        if task.params.color != "white":
            return edit
        top = color.to_lab(edit.map(thing))[0].quantile(0.8).clamp(min=1)
        stops = float(color.from_lightness(top.new_tensor(WHITE)) / color.from_lightness(top))
        return replace(edit, exposure=round(min(max(1.6 * math.log2(stops), 0), MOST_WHITENING), 3))
    is_skin = task.region is not None and skin_colored(color.to_lab(pixels)).float().mean() > 0.6
    lit = sample_of(task.version, None) if is_skin else pixels  # skin is not meant to be gray
    edit = _estimated(task, lit, share)
    if _shifts([edit], pixels).norm() < LEAST_CAST * task.strength:
        raise AlreadyHolds("No color cast was found.")
    return edit


def _estimated(task: Task, pixels: Tensor, share: float, toward: Tensor | None = None) -> ToneEdit:
    """By its color, pale skin is a lamplit wall. So it is looked for, and kept warm."""
    edit, skin = scaled(neutralizing(pixels, toward), share), None
    if edit.temperature < -LAMPLIT and min(task.version.size) >= MIN_PORTRAIT:
        with suppress(ModelUnavailable):
            skin = find(task.version.scene, "skin")
    if skin is None or skin.mask.mean() < MIN_SKIN:
        return edit
    trials = [scaled(edit, step / 10) for step in range(10, 4, -1)]
    after = tried_on(sample_of(task.version, skin), trials)
    warmth = after[:, 1:].norm(dim=1).flatten(1).median(1).values.tolist()
    return trials[min(sum(one < SKIN_WARMTH for one in warmth), len(trials) - 1)]


def neutralizing(pixels: Tensor, toward: Tensor | None = None) -> ToneEdit:
    """Takes the cast out of (3, H, W) sRGB pixels. `toward`: log gains that it should resemble."""
    light = _light(pixels, toward)
    if toward is None and light[0] - light[2] > LAMPLIT:
        light = _light(pixels, -light)
    edit = _against(light)
    if edit.temperature < -abs(edit.tint):  # a warm light is never magenta, but wood and skin are
        return replace(edit, tint=max(edit.tint, -USUAL_TINT / 2))
    return edit


def _against(light: Tensor) -> ToneEdit:
    """Three unknowns for three channels: temperature, tint and a gain that does not matter."""
    dials = torch.tensor([TEMPERATURE_GAINS, TINT_GAINS, (1.0, 1.0, 1.0)]).T
    logs = (light.exp() + VEIL * color.luminance(light.exp().view(3, 1, 1)).item()).log()
    temperature, tint, _ = torch.linalg.solve(dials, -logs).tolist()
    return ToneEdit(temperature=temperature, tint=tint, to_gray=1.0)


def scaled(balance: ToneEdit, factor: float) -> ToneEdit:
    temperature, tint = (round(dial * factor, 3) for dial in (balance.temperature, balance.tint))
    return replace(balance, temperature=temperature, tint=tint)


def _toward(way: Tensor, pixels: Tensor) -> ToneEdit:
    """The mix of temperature and tint that moves the mean color along `way` in a*b*."""
    mix = _shifts([ToneEdit(temperature=0.2), ToneEdit(tint=0.2)], pixels).T.pinverse() @ way
    temperature, tint = (mix / mix.norm().clamp(min=1e-6)).tolist()
    return ToneEdit(temperature=temperature, tint=tint)


def _moving(unit: ToneEdit, way: Tensor, pixels: Tensor, aims: Sequence[Aim]) -> list[ToneEdit]:
    """The multiples of a white balance that move the mean color so far, roughly along `way`."""
    start, way = _mean_color(color.to_lab(pixels)), color.constant(way, pixels)

    def distances(lab: Tensor) -> Tensor:
        shifts = _mean_color(lab) - start
        return shifts.norm(dim=-1).copysign(shifts @ way)

    return solve(lambda value: scaled(unit, value), pixels, distances, aims)


def _mireds(params: Params) -> float:
    """How much warmer "by 500 K" is, or the light of "3200 K" than daylight."""
    kelvin = params.amount or amounts.DAYLIGHT_KELVIN
    if kelvin < LOWEST_KELVIN:
        kelvin = amounts.DAYLIGHT_KELVIN - (params.direction or 1) * kelvin
    mireds = 1e6 / kelvin - 1e6 / amounts.DAYLIGHT_KELVIN
    return mireds if params.direction is None else params.direction * abs(mireds)


def _shifts(edits: Sequence[ToneEdit], pixels: Tensor) -> Tensor:
    """(B, 2), on the CPU: how far each edit moves the mean color."""
    return _mean_color(tried_on(pixels, edits) - color.to_lab(pixels)).cpu()


def _mean_color(lab: Tensor) -> Tensor:
    return lab[..., 1:, :, :].mean((-2, -1))


def _light(rgb: Tensor, toward: Tensor | None, usual: float = 1.0) -> Tensor:
    """(3,) on the CPU: the log color that gray surfaces have in a picture.

    It is the commonest color among the bright pixels that a light could have tinted. A plain
    average would mistake a lawn for green light. `usual` widens the range of lights.
    """
    linear = color.to_linear(rgb).flatten(1).clamp(min=2e-3).cpu()
    logs = linear.log() - linear.log().mean(0)
    warm = (logs[0] - logs[2]) / 2
    green = logs[1] - 0.6 * logs[0] - 0.4 * logs[2] - 0.2 * warm  # off the black-body locus
    warm = warm / torch.where(warm > 0, USUAL_WARM, USUAL_COOL)
    unusual = (warm**2 + (green / USUAL_TINT) ** 2) / usual**2
    prior = color.luminance(linear[:, None])[0, 0].clamp(max=0.35) / (1 + unusual) ** 2
    prior *= torch.where(rgb.flatten(1).amax(0).cpu() < CLIPPED, 1.0, 0.003)
    if toward is not None:  # what is white already, or tinted otherwise, is under another light
        prior *= (-(toward / toward.norm()) @ logs / 0.2).clamp(0.02, 1)
    weight = prior
    for _ in range(4):  # mean shift
        light = logs @ weight / weight.sum()
        weight = prior / (1 + (logs - light[:, None]).square().sum(0) / SAME_SURFACE**2)
    return light
