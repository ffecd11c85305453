"""The final round of each plan: which first moves are rescored at working size, and which wins."""

import math
from dataclasses import dataclass

from .mcts import Mcts
from .move import RewardScore, SearchMove
from .position import Position


@dataclass(frozen=True)
class Finalist:
    move: SearchMove
    planned: RewardScore | None = None  # on its preview
    future_gain: float = 0.0  # what the best path after it would add


def finalists(plan: Mcts[Position, SearchMove], count: int, reach: float) -> tuple[Finalist, ...]:
    """The first moves with the best paths, each at its best strength, if they can still win."""
    chosen: dict[str, Finalist] = {}
    bar = -math.inf
    for node in plan.first_moves:
        if (transition := node.state.transition) is None:
            continue
        staying = transition.origin.score.total
        may_start = transition.move.is_correction or node.reward + transition.cost > staying - reach
        if may_start and node.best > max(bar, staying - reach):
            bar = max(bar, node.best - reach)  # the rest must come within reach of the leader
            finalist = Finalist(transition.move, node.state.score, node.best - node.reward)
            chosen.setdefault(transition.move.name, finalist)
    return tuple(chosen.values())[:count]


def worth(position: Position | None, finalist: Finalist, incumbent: RewardScore) -> float | None:
    """Its expected total gain. None unless that is positive, and the picture is better.

    A correction may lose at first: deeper blacks darken a photo until its midtones are lifted.
    """
    if position is None or position.transition is None:
        return None
    gain = position.score.total - incumbent.total
    improves = position.transition.move.is_correction or gain + position.transition.cost > 0
    return gain + finalist.future_gain if improves and gain + finalist.future_gain > 0 else None
