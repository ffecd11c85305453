"""Warmer, cooler, and more or less of a hue."""

import math
from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor

from ..errors import Declined
from ..imaging import color
from ..picture.edits import Edit
from ..values import amounts
from ..values.task import Params, Task
from .solving import Aim, color_shifts, mean_color, solve
from .strengths import strengths
from .tinting import hue_of, tinting
from .tone_edit import MIREDS, ToneEdit
from .white_balance import LEAST_CAST, balancing, correcting, scaled

LOWEST_KELVIN = 2000.0  # a smaller number is a difference, not a light
MODERATE_PERCENT = 20.0  # "20% warmer" is as much as "warmer"
COOLING_HOLD = 0.6  # "too warm" is mostly a cast, but "cooler" may want whites a little blue
CYAN = 7.0  # how far below 0 the a* of its light half is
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
        return [balancing(task, pixels)]
    if task.target and params.color and params.control != "temperature" and params.amount is None:
        return [tinting(task, pixels)]

    sign = params.direction or 1
    shifts = strengths(task, amounts.COLOR_SHIFT)
    aims = [Aim(shift, min(REACH * min(shift, shifts[0]), MOST)) for shift in shifts]
    if params.unit == "percent" and params.amount is not None:
        aims = [Aim(amounts.COLOR_SHIFT["moderate"] * params.amount / MODERATE_PERCENT, MOST)]
    if not params.color or params.control == "temperature":
        way = sign * torch.tensor(amounts.WARM)
        unit = ToneEdit(temperature=sign, tint=_against_green(pixels) if sign > 0 else 0)
    else:
        angle = hue_of(params.color)
        way = sign * torch.tensor([math.cos(angle), math.sin(angle)])
        unit = _toward(way, pixels)
    if sign > 0 or params.amount is not None:
        return _moving(unit, way, pixels, aims)
    if params.control == "cast":
        return [correcting(task, pixels, unit.balance)]
    # Where a lamp's light is really there, its measured color and size beat the stock ones.
    measured = correcting(task, pixels)
    along = color_shifts([measured], pixels)[0].dot(way).item()
    if along > shifts[0] and params.degree != "slight":
        return [measured]
    unit = replace(unit, to_gray=COOLING_HOLD * (along > LEAST_CAST))
    return _moving(unit, way, pixels, aims[:2])


def _against_green(pixels: Tensor) -> float:
    """The tint that goes with warmth. Without it, a cyan wall or snow turns green."""
    lab = color.to_lab(pixels)[:, 0]
    a, b = lab[1:, lab[0] >= lab[0].median()].median(1).values.tolist()
    return round(min(max(-a / CYAN, 0), 1) * 0.6 * (b < -a), 2)


def _toward(way: Tensor, pixels: Tensor) -> ToneEdit:
    """The mix of temperature and tint that moves the mean color along `way` in a*b*."""
    mix = color_shifts([ToneEdit(temperature=0.2), ToneEdit(tint=0.2)], pixels).T.pinverse() @ way
    temperature, tint = (mix / mix.norm().clamp(min=1e-6)).tolist()
    return ToneEdit(temperature=temperature, tint=tint)


def _moving(unit: ToneEdit, way: Tensor, pixels: Tensor, aims: Sequence[Aim]) -> list[ToneEdit]:
    """The multiples of a white balance that move the mean color so far, roughly along `way`."""
    start, way = mean_color(color.to_lab(pixels)), color.constant(way, pixels)

    def distances(lab: Tensor) -> Tensor:
        shifts = mean_color(lab) - start
        return shifts.norm(dim=-1).copysign(shifts @ way)

    return solve(lambda value: scaled(unit, value), pixels, distances, aims)


def _mireds(params: Params) -> float:
    """How much warmer "by 500 K" is, or the light of "3200 K" than daylight."""
    kelvin = params.amount or amounts.DAYLIGHT_KELVIN
    if kelvin < LOWEST_KELVIN:
        kelvin = amounts.DAYLIGHT_KELVIN - (params.direction or 1) * kelvin
    mireds = 1e6 / kelvin - 1e6 / amounts.DAYLIGHT_KELVIN
    return mireds if params.direction is None else params.direction * abs(mireds)
