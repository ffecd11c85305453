"""What the tree search needs to know of a game: one player, who may stop after any move."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

S = TypeVar("S")  # a state
M = TypeVar("M")  # a move
S_contra = TypeVar("S_contra", contravariant=True)


@dataclass(frozen=True)
class Option(Generic[M]):
    move: M
    prior: float  # any positive weight
    cost: float = 1.0  # in simulations
    likely: bool = False  # a rollout may play it, and goes on after it even if it loses
    bar: float = -math.inf  # the reward of the move that it varies


@dataclass(frozen=True)
class Evaluation(Generic[S]):
    state: S
    reward: float
    key: Hashable  # equal keys share a node. They must lie equally deep


class Game(Protocol[S_contra, M]):
    def options(self, state: S_contra) -> Sequence[Option[M]]: ...

    def variants(self, move: M) -> Sequence[M]:
        """The same move at other strengths, tried once it has proved good."""
