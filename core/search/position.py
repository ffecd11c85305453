"""A picture as the search reached it, and the task that asks for one move from there."""

from __future__ import annotations

from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

from ..agent.router import route
from ..errors import BadInput
from ..grounding.tasks import ground_task
from ..picture.version import Version
from ..tools.tone import DialedTask
from ..values.candidate import Candidate
from ..values.task import Task
from .move import RewardScore, SearchMove
from .perceiver import Perception

STEP_POINTS = 0.3  # what a step must earn: it keeps recipes short, and good photos as they are
TASTE_POINTS = 0.9  # more for a move of taste: the best of many is partly the luckiest
FIRST_POINTS = 0.5  # more for the first correction: a small gain is not worth touching a photo
POINTS_PER_COST = 0.002  # and more for a costly tool: an editor's step must earn 0.5


@dataclass(frozen=True, eq=False)
class Transition:
    origin: Position
    move: SearchMove
    task: Task
    candidate: Candidate
    merit: float = 1.0  # how well a request or a fix was met, 0 to 1

    @property
    def cost(self) -> float:
        points = STEP_POINTS + POINTS_PER_COST * self.candidate.cost
        if self.move.is_correction:
            return points + FIRST_POINTS * (not self.origin.path)
        return points + TASTE_POINTS * (self.move.role == "dial")


@dataclass(frozen=True, eq=False)
class Position:
    perception: Perception
    version: Version
    transition: Transition | None = None
    score: RewardScore = field(default_factory=RewardScore)

    @cached_property
    def path(self) -> tuple[Position, ...]:
        """Every position after the source, up to this one."""
        return (*self.transition.origin.path, self) if self.transition else ()

    @property
    def transitions(self) -> list[Transition]:
        return [place.transition for place in self.path if place.transition]

    @property
    def names(self) -> frozenset[str]:
        return frozenset(transition.move.name for transition in self.transitions)

    @property
    def base(self) -> Position:
        """The latest position on its path that no dial led to."""
        is_dialed = self.transition and self.transition.move.role == "dial"
        return self.transition.origin.base if self.transition and is_dialed else self

    def leaf(self, move: SearchMove, *, close: bool, **given: Any) -> Leaf:
        """`move` from here, grounded and routed. `given` are fields of the task."""
        task = replace(move.task, source=self.version, step=len(self.path), **given)
        if move.role != "dial":
            task = ground_task(task)
        elif scope := self.perception.intent.scope:
            task = replace(task, target=scope.target, keep=scope.keep, region=self.perception.scope)
        else:
            task = replace(task, region=self.perception.scope)
        known = _task_fields(route(task))
        return Leaf(**known, dials=move.dials, position=self, move=move, close=close)


@dataclass(frozen=True, kw_only=True)
class Leaf(DialedTask):
    """Tools see a task like any other. The Reward also reads where in the search it stands."""

    position: Position = field(repr=False)
    move: SearchMove
    close: bool  # to be scored at working size, on every part

    @staticmethod
    def of(task: Task) -> Leaf:
        if not isinstance(task, Leaf):
            raise BadInput(
                "The Reward scores a search's candidates. Take tasks from a Search Loop."
            )
        return task

    def as_task(self) -> Task:
        """For the trace, which must not hold on to the tree."""
        return Task(**_task_fields(self))


def _task_fields(task: Task) -> dict[str, Any]:
    return {one.name: getattr(task, one.name) for one in fields(Task)}
