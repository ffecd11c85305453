"""The moves that the Perceiver proposes from a position, with their priors."""

from collections.abc import Hashable, Sequence
from dataclasses import asdict, dataclass, replace

from ..agent.router import route
from ..imaging import color
from ..tools.local_edits import GradedEdit, ToneMapEdit
from ..tools.tone_edit import ToneEdit
from ..values.directions import Side
from ..values.kinds import EDITOR
from ..values.task import Control, Params, Route, Task
from .dials import STEPS, as_steps, effects, scaled, solve
from .game import Option
from .move import Dials, SearchMove
from .position import Position
from .samples import sample

SOLVED_PIXELS, COMPARED_PIXELS = 512, 256
SAME_PICTURE = 0.35  # mean ΔE between two orders that share a node
MIN_EFFECT = 0.9  # ΔE: a smaller correction is worth less than its step costs
IN_ORDER = 6.0  # the dials are solved for one order, so its next step is the likeliest
TASTE_PRIOR = 0.25  # a correction's prior is the ΔE that it removes
EDITOR_COST = 6.0  # simulations for one of its pictures
CORRECTION_SPREAD, TASTE_SPREAD, FINEST_SPREAD = 0.12, 0.8, 0.1

_DIALED = Route(("tone",), "The dials are known, so only the Tone Tool is asked.")


def dial_move(
    kind: str,
    instruction: str,
    control: Control | None = None,
    side: Side | None = None,
    **dial: float,
) -> SearchMove:
    """The first of `dial` gives the direction. With a `side`, it is a graded filter."""
    amount = next(iter(dial.values()))
    edit: Dials = ToneMapEdit(amount) if control == "tone_map" else ToneEdit(**dial)
    task = _task(kind, instruction, amount, control, side)
    return SearchMove(
        instruction, task, dials=GradedEdit(edit, side) if side else edit, spread=TASTE_SPREAD
    )


def _task(
    kind: str,
    instruction: str,
    sign: float,
    control: Control | None = None,
    side: Side | None = None,
) -> Task:
    params = Params(control, 1 if sign > 0 else -1, graded_from=side)
    return Task(kind, instruction, params=params, author="planner", route=_DIALED)


# What the Perceiver does not aim at, and only the reward can choose.
TASTE_MOVES = (
    dial_move("brightness", "make it brighter", midtones=0.22),
    dial_move("brightness", "make it darker", midtones=-0.22),
    dial_move("contrast", "add contrast", contrast=0.35),
    dial_move("contrast", "soften the contrast", contrast=-0.25),
    dial_move("color_tone", "make it warmer", "temperature", temperature=0.2),
    dial_move("color_tone", "make it cooler", "temperature", temperature=-0.2),
    dial_move("saturation", "strengthen the colors", saturation=0.25),
    dial_move("saturation", "mute the colors", saturation=-0.25),
    dial_move("saturation", "deepen the blues", saturation=0.35, hue=270),
    dial_move("saturation", "freshen the greens", saturation=0.3, hue=125),
    dial_move("brightness", "open the shadows", "shadows", shadows=0.4),
    dial_move("brightness", "deepen the shadows", "shadows", shadows=-0.4),
    dial_move("brightness", "lift the highlights", "highlights", highlights=0.4),
    dial_move("brightness", "hold back the highlights", "highlights", highlights=-0.4),
    dial_move("brightness", "lift the dark areas", "tone_map", stops=0.7),
    dial_move("brightness", "darken the top", side="top", exposure=-0.5),
    dial_move("brightness", "brighten the foreground", side="bottom", exposure=0.6),
)


@dataclass(frozen=True)
class Proposals:
    """The game that the tree search plays, from `root`."""

    root: Position
    rejected: frozenset[str]  # names of moves that were tried, and failed or were rejected
    ideas: bool = False  # they are the first moves, and dials only follow them

    def options(self, state: Position) -> Sequence[Option[SearchMove]]:
        perception = state.perception
        if self.ideas and state is self.root:
            moves = [move for move in perception.moves if move.role == "idea"]
            found = [Option(move, 0.8**n, _cost(move)) for n, move in enumerate(moves)]
        else:
            # Corrections come before taste, and no dial is moved twice, or steps undo each other.
            taken = [one.move for one in state.transitions[len(state.base.path) :]]
            is_correcting = not self.ideas and all(move.is_correction for move in taken)
            moved = set().union(*map(_moved, taken))
            found = _corrections(state, self.rejected) if is_correcting else []
            found += [
                Option(move, TASTE_PRIOR)
                for move in TASTE_MOVES
                if perception.allows(move.task)
                and moved.isdisjoint(_moved(move))
                and (perception.local_moves or isinstance(move.dials, ToneEdit))
            ]
        spent, locked = state.names | self.rejected, perception.intent.locked_kinds
        return [o for o in found if o.move.name not in spent and o.move.task.kind not in locked]

    def variants(self, move: SearchMove) -> Sequence[SearchMove]:
        if move.dials is None or move.spread < FINEST_SPREAD:
            return []
        dials = (scaled(move.dials, (1 + move.spread) ** way) for way in (1, -1))
        return [replace(move, dials=one, spread=move.spread / 2) for one in dials]


def node_key(position: Position, known: dict[Hashable, Position]) -> Hashable:
    """That of a known position with the same picture, or else its own, which is added."""
    key = next((key for key, one in known.items() if _same(position, one)), position.version.digest)
    known.setdefault(key, position)
    return key


def _same(one: Position, other: Position) -> bool:
    if one.names != other.names or abs(one.score.total - other.score.total) > SAME_PICTURE:
        return False
    pixels = (sample(place.version, place.perception.scope) for place in (one, other))
    labs = (color.to_lab(rgb[..., :COMPARED_PIXELS]) for rgb in pixels)
    return bool(color.delta_e(*labs).mean() < SAME_PICTURE)


def _corrections(position: Position, rejected: frozenset[str]) -> list[Option[SearchMove]]:
    """The steps not yet taken, solved together to bring this picture to the reference."""
    perception = position.perception
    left = [step for step in STEPS if step not in position.names | rejected]
    if not left or perception.reference is perception.source:
        return []
    versions = position.version, perception.reference
    pixels, reference = (sample(v, perception.scope)[..., :SOLVED_PIXELS] for v in versions)
    dials = solve(pixels, reference, left, perception.dials) if position.path else perception.dials
    edits, effect = as_steps(dials), effects(pixels, dials)
    steps = [step for step in left if effect[step] > MIN_EFFECT]
    return [
        Option(
            _correction(step, edits[step]), effect[step] * (IN_ORDER if n == 0 else 1), likely=True
        )
        for n, step in enumerate(steps)
    ]


def _correction(step: str, edit: ToneEdit) -> SearchMove:
    if step == "balance":
        task = replace(_task("color_tone", "remove the color cast", 1), params=Params("balance"))
    elif step == "levels":
        kind = "brightness" if 1 - edit.white > 2 * edit.black else "contrast"
        task = _task(kind, "set the black and white points", 1)
    elif step == "midtones":
        verb = "lift" if edit.midtones > 0 else "deepen"
        task = _task("brightness", f"{verb} the midtones", edit.midtones)
    elif step == "contrast":
        task = _task("contrast", "restore the contrast", 1)
    else:
        verb = "revive" if edit.saturation > 0 else "calm"
        task = _task("saturation", f"{verb} the colors", edit.saturation)
    return SearchMove(step, task, dials=edit, spread=CORRECTION_SPREAD, is_correction=True)


def _moved(move: SearchMove) -> set[str]:
    """The dials that it moves in the whole picture."""
    edit, still = move.dials, ToneEdit()
    if not isinstance(edit, ToneEdit) or edit.hue is not None:
        return set()
    return {dial for dial, value in asdict(edit).items() if value != getattr(still, dial)}


def _cost(move: SearchMove) -> float:
    way = route(move.task).route
    return EDITOR_COST if way and EDITOR in way.tools else 1.0
