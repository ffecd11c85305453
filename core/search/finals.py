"""The close look that ends each plan: which first moves get it, and which of them is kept."""

import math
from dataclasses import dataclass

from .dials import STEPS
from .mcts import Mcts
from .move import Move, Score
from .position import Position


@dataclass(frozen=True)
class Finalist:
    move: Move
    planned: Score | None = None  # on its preview
    promise: float = 0.0  # what the best line after it would add


def finalists(plan: Mcts[Position, Move], count: int, reach: float) -> tuple[Finalist, ...]:
    """The first moves that lead furthest, each at its best strength, and none that is hopeless."""
    chosen: dict[str, Finalist] = {}
    bar = -math.inf
    for node in plan.first_moves:
        if (arrival := node.state.arrival) is None:
            continue
        staying = arrival.origin.score.total
        if node.reward + arrival.toll > staying - reach and node.best > max(bar, staying - reach):
            bar = max(bar, node.best - reach)  # the rest must come within reach of the leader
            finalist = Finalist(arrival.move, node.state.score, node.best - node.reward)
            chosen.setdefault(arrival.move.name, finalist)
    # A matter of taste waits until the mending is done, or it would stand in for a part of it.
    mending = [one for name, one in chosen.items() if name in STEPS]
    return tuple(mending or chosen.values())[:count]


def worth(position: Position | None, finalist: Finalist, incumbent: Score) -> float | None:
    """What keeping it would lead to. None unless the picture is better, and the line pays."""
    if position is None or position.arrival is None:
        return None
    gain = position.score.total - incumbent.total
    improves = gain + position.arrival.toll > 0
    return gain + finalist.promise if improves and gain + finalist.promise > 0 else None
