"""Reads what sort of thing a target is, and which retouching is asked of it."""

import re

from ..values.details import Marks, SkinFix, TargetType
from ..values.task import Task
from .noun_phrase import parse_phrase

_OF_A_BODY = re.compile(
    r"\b(?:\w*shirt|blouse|jacket|coat|dress|suit|sweater|hoodie|vest|pants|trousers|jeans|shorts"
    r"|skirt|clothe|clothing|outfit|uniform|hat|cap|helmet|(?:sun|eye)?glasses|goggles|mask|shoe"
    r"|boot|sneaker|sock|glove|scarf|beard|mustache|hair|fur|head|face|eye|nose|mouth|ear|arm"
    r"|leg)s?$"
)
_OVERLAY = re.compile(r"\b(?:shadow|reflection|glare|flare|fog|mist|smoke|rain|snow)s?$")
_PRIVATE = re.compile(
    r"\b(?:face|head|plate|registration|number|name|address|badge|tag|text|writing|lettering|logo"
    r"|sign|label|screen|monitor|document|photo|tattoo)s?$"
)
_MARKS: dict[str | None, Marks] = {"spots and marks": "spots", "print": "print"}
_SKIN = re.compile(r"blemish|acne|pimple|spot|zit|smooth|wrinkle|skin")


def read_target_type(task: Task) -> TargetType | None:
    target = task.target or ""
    if task.kind == "retouch":
        return "portrait" if target in ("portrait", "selfie", "headshot") else None
    mentions = parse_phrase(target).wanted
    nouns = [one.noun for one in mentions]
    if task.kind == "blur":
        return "private" if any(map(_PRIVATE.search, nouns)) else None
    if task.kind not in ("remove_object", "move_object", "resize_object", "flip", "rotate"):
        return None
    if any(_OF_A_BODY.search(one.noun) and not one.lies_about for one in mentions):
        return "on_body"
    return "overlay" if _OVERLAY.search(target) else None


def read_marks(task: Task) -> Marks | None:
    return _MARKS.get(task.params.content) if task.kind == "retouch" else None


def read_skin_fix(task: Task) -> SkinFix | None:
    """None for retouching of something else, such as "fuller lips"."""
    content = task.params.content or "skin"
    if task.kind != "retouch" or read_marks(task) or not _SKIN.search(content):
        return None
    return "blemishes" if content == "blemishes" else "smoothing"
