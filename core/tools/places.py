"""Reads where a request sends a thing: a way, a side of the frame, or a place by another thing."""

import re
from dataclasses import dataclass
from typing import Literal

Relation = Literal["way", "side", "beside", "near", "on", "toward", "away"]

_WAYS = {
    (-1, 0): r"left(?:wards?)?",
    (1, 0): r"right(?:wards?)?",
    (0, -1): r"up(?:wards?|per)?|top|higher|above|over",
    (0, 1): r"down(?:wards?)?|bottom|lower|below|beneath",
}
_WAY = "|".join(_WAYS.values())
_FRAME = r"(?:the )?(?:image|picture|photo|frame|scene|shot|canvas)"
_IN_FRAME = re.compile(
    rf"(?:(?:{_WAY}|center|centre|middle|corner|side|edge|far|hand|very|and|to|the|further"
    rf"|farther|more|part|of {_FRAME}|in|at|on)\b ?)+"
)
_TO_A_THING: dict[Relation, str] = {
    "on": r"on top of|onto|on to|atop|on(?! the (?:left|right))",
    "beside": rf"(?:on |to )?(?:the )?(?:{_WAY})(?: side)? of|above|over|below|beneath",
    "near": r"next to|beside|near|by|close to",
    "toward": r"(?:closer|nearer) to|towards?",
    "away": r"(?:further |farther )?away from|(?:further|farther) from",
}


@dataclass(frozen=True)
class Destination:
    relation: Relation
    way: tuple[int, int]  # right and down; (0, 0) for a side is the center
    landmark: str | None = None

    @classmethod
    def read(cls, place: str | None) -> "Destination | None":
        """None for a place that needs depth: behind, inside, forward."""
        place = (place or "").lower().replace("-", " ").strip()
        if _IN_FRAME.fullmatch(place):
            is_side = re.search(r"top|bottom|cent|middle|corner|side|edge|far\b| of ", place)
            return cls("side" if is_side else "way", _way(place))
        for relation, words in _TO_A_THING.items():
            if match := re.fullmatch(rf"({words}) (?:(?:the|an?) )?(.+)", place):
                return cls(relation, _way(match[1]), match[2])
        return None


def _way(words: str) -> tuple[int, int]:
    named = [way for way, names in _WAYS.items() if re.search(rf"\b(?:{names})\b", words)]
    return sum(way[0] for way in named), sum(way[1] for way in named)
