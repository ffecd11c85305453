"""Reads a task's `place`: where a thing goes, and which sides of the frame change or stay."""

import re

from ..values.details import Destination, PlaceRelation
from ..values.directions import SIDES, VECTORS, Side
from ..values.task import Task
from .lexicon import CENTER, DIRECTION, NEAR, PICTURE, SIDE, sides_in
from .patterns import has
from .prohibitions import asked

LIES_AT: dict[str, Side] = {"headroom|ceiling|sky": "top", "floor|foreground": "bottom"}
_FRAME = rf"(?:the )?(?:{PICTURE}|frame|scene|canvas)"
_IN_FRAME = re.compile(
    rf"(?:(?:{DIRECTION}(?<! of)|{CENTER}|corner|side|edge|far|hand|very|and|to|the|further"
    rf"|farther|more|part|of {_FRAME}|in|at|on)\b ?)+"
)
_BY_LANDMARK: dict[PlaceRelation, str] = {
    "on": r"on top of|onto|on to|atop|on(?! the (?:left|right))",
    "beside": rf"(?:on |to )?(?:the )?{DIRECTION}(?: side)? of|above|over|below|beneath|under\w*",
    "near": NEAR,
    "toward": r"(?:closer|nearer) to|towards?",
    "away": r"(?:further |farther )?away from|(?:further|farther) from",
}
_SIDE_LIST = rf"{SIDE}(?: sides?| edges?| part)?(?:(?:,| and)? (?:the )?{SIDE})*"
_CUT_OFF = re.compile(
    rf"\b(?:off(?: of| from| at)?|cut(?:ting)?|trim(?:ming)?)(?: away)? (?:the )?{_SIDE_LIST}"
    rf"|\b{_SIDE_LIST} off\b"
)


def read_destination(task: Task) -> Destination | None:
    """None for a place that needs depth: behind, inside, forward."""
    if task.kind in ("crop", "extend_canvas", "zoom_out", "lighting"):
        return None
    place = (task.params.place or "").lower().replace("-", " ").strip()
    if _IN_FRAME.fullmatch(place):
        is_side = has(f"top|bottom|{CENTER}|corner|side|edge|far|of", place)
        return Destination("side" if is_side else "way", sides_in(place), None, has(CENTER, place))
    for relation, words in _BY_LANDMARK.items():
        if match := re.fullmatch(rf"({words}) (?:(?:the|an?) )?(.+)", place):
            return Destination(relation, sides_in(match[1]), match[2])
    return None


def read_sides(task: Task) -> tuple[Side, ...] | None:
    """The sides that are trimmed, or that grow."""
    is_trimmed = task.kind == "crop" and not _has_shape(task)
    if is_trimmed or task.kind in ("extend_canvas", "zoom_out"):
        return frame_sides(task.params.place or "") or None
    return None


def read_kept_sides(task: Task) -> tuple[Side, ...] | None:
    """A square "from the top" keeps the top, and a square "off the top" keeps the bottom."""
    if task.kind != "crop" or not _has_shape(task) or not task.params.place:
        return None
    cut = sides_in(" ".join(_CUT_OFF.findall(asked(task))))
    return tuple(
        _opposite(side) if side in cut else side for side in frame_sides(task.params.place)
    )


def frame_sides(place: str) -> tuple[Side, ...]:
    """The sides that a place names, also by "all" and "both sides"."""
    if has("all|each|every|around|edges|borders?", place.lower()):
        return SIDES
    return sides_in(place) or (("left", "right") if has("sides", place.lower()) else ())


def _has_shape(task: Task) -> bool:
    return bool(task.params.ratio or task.params.width or task.params.height)


def _opposite(side: Side) -> Side:
    x, y = VECTORS[side]
    return next(other for other in SIDES if VECTORS[other] == (-x, -y))
