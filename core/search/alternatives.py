"""Other finishes of a search's result, which is the natural one."""

from ..agent.collect import race
from ..tools.tone import Tone
from ..values.trace import Trace
from .proposals import dial_move
from .reward import Reward
from .state import SearchState
from .steps import as_step

FINISHES = {
    "punchy": (
        dial_move("contrast", "punchy: add contrast", contrast=0.45),
        dial_move("saturation", "punchy: strengthen the colors", "vibrance", vibrance=0.4),
    ),
    "soft": (
        dial_move("contrast", "soft: lower the contrast", contrast=-0.25),
        dial_move("saturation", "soft: mute the colors", saturation=-0.15),
    ),
    "bright": (dial_move("brightness", "bright: lift the midtones", midtones=0.35),),
}


def alternatives(search: SearchState) -> list[Trace]:
    """The result with each finish, less the moves that the intent rules out."""
    perception, traces = search.position.perception, []
    for moves in () if perception.problem else FINISHES.values():
        position, steps = search.position, list(search.steps)
        for move in moves:
            if perception.allows(move.task, keep_light=False):
                [told] = Reward()([race(position.leaf(move, close=False), [Tone()])])
                if after := next(iter(told.best), None):
                    steps.append(as_step([after], position.score).renumbered(len(steps)))
                    position = after
        if position is not search.position:
            traces.append(Trace(perception.source, tuple(steps)))
    return traces
