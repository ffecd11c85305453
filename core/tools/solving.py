"""Finds how far to turn a dial, by trying it on a sample of the picture."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol, TypeVar

import torch
from torch import Tensor

from ..imaging.color import to_lab

Measure = Callable[[Tensor], Tensor]  # (B, 3, 1, N) CIELAB samples to one number for each

MOST_ROUNDS = 12
PRECISION = 2**-9  # of the reach. The step that follows is finer still


class Mapping(Protocol):
    def map(self, rgb: Tensor) -> Tensor: ...


Solved = TypeVar("Solved", bound=Mapping)


class Aim(NamedTuple):
    goal: float  # for the measure
    reach: float  # how far the dial may go to either side of 0


def solve(
    make: Callable[[float], Solved], pixels: Tensor, measure: Measure, aims: Sequence[Aim]
) -> list[Solved]:
    """For each aim, `make(x)` for the x at which a rising `measure` comes nearest to its goal.

    The aims are sought together: each round is one batch, and every trial serves them all.
    """
    trials: dict[float, float] = {}
    guesses = [0.0] * len(aims)
    for _ in range(MOST_ROUNDS):
        untried = {
            guess: make(guess)
            for guess, aim in zip(guesses, aims, strict=True)
            if all(abs(guess - tried) > PRECISION * aim.reach for tried in trials)
        }
        if not untried:
            break
        trials.update(
            zip(untried, measure(tried_on(pixels, untried.values())).tolist(), strict=True)
        )
        guesses = [_guess(trials, aim) for aim in aims]
    return [make(round(guess, 3)) for guess in guesses]


def tried_on(pixels: Tensor, edits: Iterable[Mapping]) -> Tensor:
    """(B, 3, 1, N): the sample after each edit, in CIELAB."""
    return to_lab(torch.stack([edit.map(pixels) for edit in edits]))


def mean_lightness(lab: Tensor) -> Tensor:
    return lab[..., 0, 0, :].mean(-1)


def deviation(lab: Tensor) -> Tensor:
    return lab[..., 0, 0, :].std(-1, correction=0)


def mean_chroma(lab: Tensor) -> Tensor:
    return lab[..., 1, 0, :].hypot(lab[..., 2, 0, :]).mean(-1)


def color_shifts(edits: Iterable[Mapping], pixels: Tensor) -> Tensor:
    """(B, 2), on the CPU: how far each edit moves the mean color."""
    return mean_color(tried_on(pixels, edits) - to_lab(pixels)).cpu()


def mean_color(lab: Tensor) -> Tensor:
    return lab[..., 1:, :, :].mean((-2, -1))


def _guess(trials: dict[float, float], aim: Aim) -> float:
    """A secant step from the two nearest trials, or halving where that would leave the bracket."""

    def within_reach(value: float) -> float:
        return min(max(value, -aim.reach), aim.reach)

    misses = {value: measured - aim.goal for value, measured in trials.items()}
    low = within_reach(max((x for x, miss in misses.items() if miss < 0), default=-aim.reach))
    high = within_reach(min((x for x, miss in misses.items() if miss >= 0), default=aim.reach))
    best, *others = sorted(misses, key=lambda value: abs(misses[value]))
    if others and (slope := (misses[best] - misses[others[0]]) / (best - others[0])) > 0:
        guess = within_reach(best - misses[best] / slope)
        if low <= guess <= high:
            return guess
    return (low + high) / 2
