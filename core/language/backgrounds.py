"""Tells the background from other things, and makes the tasks that replace it."""

import re

from ..values.task import Params, Task
from .lexicon import PREPOSITION
from .patterns import has, one_of, without
from .phrases import noun, plain_color

BACKGROUND = one_of(
    "backgrounds? backdrop environment setting surroundings scenery location landscape"
)
_TONES = {"dark": "charcoal", "light": "light gray", "pale": "light gray"}


def is_background(phrase: str) -> bool:
    """True for "the beach setting", and false for "the man in the background"."""
    head = re.split(rf" {PREPOSITION} ", phrase)[0]
    return has(f"{BACKGROUND}(?: images?| picture| scene| area| completely| entire(?:ly)?)?$", head)


def cut_out(clause: str, target: str) -> Task:
    return Task("replace_background", clause, target, Params(content="transparent"))


def new_background(clause: str, result: str) -> Task:
    content = noun(re.sub(r" (?:background|backdrop|one)$", "", result))
    if has("transparent|transparency", content) or content == "clear":
        return cut_out(clause, "background")
    name = without("(?:clean|simple|nice|even|smooth|seamless|studio),?", content)
    color = plain_color(_TONES.get(without("plain|neutral", name), name))
    return Task(
        "replace_background",
        clause,
        "background",
        Params(color=color, content=None if color else content),
    )
