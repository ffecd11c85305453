"""Reads the corrections of a face: teeth, red-eye, shine, the skin's color, and shadows."""

import re

from ..values.details import SkinFix
from ..values.task import Params, Task
from .lexicon import REMOVE
from .quantities import take_quantity

_WHOSE = r"(?:(?P<whose>his|her|(?:the )?[\w ]+?'s) |the |my |our |their )?"
_LESSEN = rf"(?:{REMOVE}|fix|correct|reduce|lighten|lift|soften) (?:the |any )?"
_ON = r" (?:on|from|in|of) "
_WORDINGS: dict[SkinFix, tuple[str, ...]] = {
    "teeth": (
        rf"(?:whiten|brighten) {_WHOSE}teeth",
        rf"make {_WHOSE}teeth (?:whiter?|less yellow)",
    ),
    "red_eye": (rf"{_LESSEN}red[ -]?eyes?(?: effect)?(?:{_ON}{_WHOSE}(?:eyes|faces?))?",),
    "shine": (rf"{_LESSEN}(?:oily )?shine(?:{_ON}{_WHOSE}(?:faces?|skin|forehead|nose))?",),
    "under_eyes": (
        rf"(?:(?:brighten|lighten)|{_LESSEN}(?:dark )?(?:circles|bags|shadows)) under {_WHOSE}eyes",
        rf"{_LESSEN}(?:dark circles|eye ?bags|under-eye (?:shadows|circles|bags))",
    ),
    "face_light": (rf"(?:{_LESSEN}|brighten (?:the )?)shadows?{_ON}{_WHOSE}faces?",),
    "redness": (
        rf"(?:{_LESSEN}|even out (?:the )?)(?:redness|pinkness)"
        rf"(?:{_ON}{_WHOSE}(?:faces?|skin|cheeks|nose))?",
    ),
    "pallor": (rf"add (?:some )?color to {_WHOSE}(?:faces?|skin|cheeks)",),
}


def read_portrait(clause: str) -> Task | None:
    text, quantity = take_quantity(clause)
    for fix, wordings in _WORDINGS.items():
        for found in filter(None, (re.fullmatch(wording, text) for wording in wordings)):
            whose = found.groupdict().get("whose")
            params = Params(skin_fix=fix, degree=quantity.degree)
            return Task("retouch", clause, whose and f"{whose} face", params)
    return None
