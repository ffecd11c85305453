"""Wordings with two meanings. The plan takes the likelier, and says how to get the other."""

import re

from ..values.doubt import UNMEASURED, Doubt
from ..values.task import Task
from .lexicon import SIDE
from .pronouns import possible_referent
from .sliders import LEVEL

_CUT_OUT = 0.95  # a guess: in the trade, "cut out the jug" seldom means to erase it
# For a kind: the wording, and what the user is told.
_DOUBTS = (
    (
        "remove_object",
        r"cut (?:.+ )?out\b.*",
        'a removal. To keep that thing and lose the rest, say "extract"',
    ),
    (
        "replace_background",
        r"cut (?:\w+ ){0,3}out(?: \w+){0,3}",
        'keeping that thing and losing the rest. To erase it, say "remove"',
    ),
    (
        "remove_object",
        r"crop (?:.+ )?out\b.*",
        'a removal that keeps the frame. To cut the frame, say "crop 20% off the left"',
    ),
    (
        "crop",
        rf"crop the {SIDE} (?:half|third|quarter)",
        'keeping that part. To lose it, say "cut off"',
    ),
    (
        "rotate",
        r"rotate(?!.*(?:\d|left|\bright|clockwise|upside|turn)).* so .+",
        "a quarter turn clockwise. If that is wrong, give the angle and the way",
    ),
    (
        "brightness contrast saturation",
        rf"(?!.* to ){LEVEL.pattern}(?<=%)",
        'a level, where 100% is the picture as it is. For a change, write a sign: "+20%"',
    ),
)


def ambiguity(task: Task, last: Task | None) -> Doubt | None:
    readings = [
        reading
        for kinds, wording, reading in _DOUBTS
        if task.kind in kinds.split() and re.fullmatch(wording, task.instruction)
    ]
    if last and (thing := possible_referent(task, last)):
        readings.insert(0, f"meaning the whole picture. If it means the {thing}, say so")
    if not readings:
        return None
    chance = _CUT_OUT if task.kind == "replace_background" else UNMEASURED
    text = f'"{task.instruction}" was read as {readings[0]}.'
    return Doubt(text, chance, topic="request", cause="ambiguous")
