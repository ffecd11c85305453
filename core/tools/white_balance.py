"""Warmer, cooler, and color casts added or taken out."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import torch
from torch import Tensor

from ..errors import AlreadyHolds, Declined, ModelUnavailable
from ..grounding.find import find
from ..imaging import color, illuminant
from ..imaging.skin import skin_colored
from ..picture.edits import ColorRun, Edit
from ..picture.region import Region
from ..values import amounts
from ..values.task import Degree, Params, Task
from .local_edits import RegionEdit
from .sample import sample_of
from .solving import Aim, solve, tried_on
from .strengths import strengths
from .tinting import hue_of, recentered, tinting
from .tone_edit import MIREDS, ToneEdit

LOWEST_KELVIN = 2000.0  # a smaller number is a difference, not a light
LEAST_CAST = 1.2  # in a*b*
CAST_SHARE: dict[Degree, float] = {"slight": 0.75, "moderate": 1.0, "strong": 1.1}
WHITE, MOST_WHITENING = 0.78, 1.3  # median luminance of a white thing; stops to get there
MODERATE_PERCENT = 20.0  # "20% warmer" is as much as "warmer"

FAINTEST = 0.2  # of a dial. The user sees a cast, so a smaller estimate has missed it
PLAIN_CAST = 0.45  # of a dial
NO_CAST = -2.0  # log odds, since the user sees one
MIN_PORTRAIT, MIN_SKIN = 200, 0.01  # pixels of a side, and the skin's share of the picture
SKIN_WARMTH = 17.0  # the least chroma of skin that looks alive
KEPT_WARMTH = 0.04  # of a lamp's light, for each unit of the dial: a room without any looks cold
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
    if params.control == "balance" or (params.control == "cast" and not params.color):
        return [_balancing(task, pixels)]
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
    if sign > 0 or params.amount is not None:
        return _moving(unit, way, pixels, aims)
    if params.control == "cast":
        return [_correcting(task, pixels, unit.balance)]
    # Where a lamp's light is really there, its measured color and size beat the stock ones.
    measured = _correcting(task, pixels)
    along = _shifts([measured], pixels)[0].dot(way).item()
    if along > shifts[0] and params.degree != "slight":
        return [measured]
    unit = replace(unit, to_gray=COOLING_HOLD * (along > LEAST_CAST))
    return _moving(unit, way, pixels, aims[:2])


def _balancing(task: Task, pixels: Tensor) -> Edit:
    """By the thing that is said to be white or gray, or else by an estimate of the light."""
    if task.content_phrase and (found := find(task.version.scene, task.content_phrase, bare=True)):
        return _by_thing(task, pixels, found)
    is_skin = task.region is not None and skin_colored(color.to_lab(pixels)).float().mean() > 0.6
    edit = _correcting(task, sample_of(task.version, None) if is_skin else pixels)
    if _shifts([edit], pixels).norm() < LEAST_CAST * task.strength:
        raise AlreadyHolds("No color cast was found.")
    return edit


def _by_thing(task: Task, pixels: Tensor, region: Region) -> Edit:
    thing = sample_of(task.version, region)
    balance = illuminant.graying(color.to_linear(thing)).flatten(1).median(1).values.cpu()
    edit = _taking_out(balance * task.strength)
    if task.params.color != "white":
        return edit
    light = color.luminance(color.to_linear(thing)).median().item() + 1e-3
    stops = round(min(max(1.6 * math.log2(WHITE / light), 0), MOST_WHITENING), 3)
    if (illuminant.estimate(pixels) - balance).norm() < balance.norm() - PLAIN_CAST:
        return replace(edit, exposure=stops)
    # The tinge is the thing's own, and a white balance would put its opposite on all else.
    edits = recentered(thing, torch.zeros(2), 0.9), ToneEdit(exposure=stops)
    return RegionEdit(ColorRun(edits), replace(region, soft=True))


def _correcting(task: Task, pixels: Tensor, toward: Tensor | None = None) -> ToneEdit:
    """By its color, pale skin is a lamplit wall. So it is looked for, and kept warm."""
    share = CAST_SHARE[task.params.degree or "moderate"] * task.strength
    edit, skin = scaled(neutralizing(pixels, toward), share), None
    if edit.temperature < -PLAIN_CAST and min(task.version.size) >= MIN_PORTRAIT:
        with suppress(ModelUnavailable):
            skin = find(task.version.scene, "skin")
    if skin is None or skin.mask.mean() < MIN_SKIN:
        return edit
    trials = [scaled(edit, step / 10) for step in range(10, 3, -1)]
    after = tried_on(sample_of(task.version, skin), trials)
    warmth = after[:, 1:].norm(dim=1).flatten(1).median(1).values.tolist()
    return trials[min(sum(one < SKIN_WARMTH for one in warmth), len(trials) - 1)]


def neutralizing(pixels: Tensor, toward: Tensor | None = None) -> ToneEdit:
    """Takes the cast out of (3, H, W) sRGB pixels. `toward`: a balance that it must resemble."""
    prior = NO_CAST * (illuminant.BALANCES.norm(dim=1) < FAINTEST)
    if toward is not None:
        toward, pixels = toward / toward.norm(), pixels.cpu()
        least = (0.6 * illuminant.BALANCES.norm(dim=1)).clamp(min=FAINTEST)
        prior = (illuminant.BALANCES @ toward > least).log()
        tinted = toward @ illuminant.graying(color.to_linear(pixels)).flatten(1) > 1.5 * PLAIN_CAST
        if tinted.float().mean() > 0.5 and illuminant.estimate(pixels) @ toward < FAINTEST:
            pixels = pixels.flatten(1)[:, None, tinted]  # a screen or a window passed for the light
    balance = illuminant.estimate(pixels, prior)
    return _taking_out(balance / (1 + KEPT_WARMTH * (-balance[0]).clamp(min=0)))


def _taking_out(balance: Tensor) -> ToneEdit:
    temperature, tint = (round(dial, 3) for dial in balance.tolist())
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
