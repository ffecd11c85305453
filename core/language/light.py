"""Reads clauses that add light or reshape it. A lamp, as a thing to add, is none of them."""

import re

from ..values.task import Params, Task
from .lexicon import SIDE
from .patterns import one_of
from .phrases import names_thing, target_of
from .quantities import take_quantity

_QUALITY = one_of(
    "soft softer gentle diffused hard dramatic moody warm golden cool cold side rim fill window"
)
_WAY = one_of(f"{SIDE} above below side")
_FROM = re.compile(
    r" (?:(?:coming|come|comes|shining|falling) )?from (?:the )?"
    rf"({_WAY}(?:[ -]{_WAY})?)(?: corner)?"
)
_LIGHT = rf"(?:an? |some )?(?P<look>(?:{_QUALITY},? )*(?:light|lighting|sunlight|spot ?light))"
_FORMS = (
    rf"(?:(?:add|put|shine|cast|apply|use|create) )?{_LIGHT}"
    r"(?: (?:on|onto|to|around) (?P<thing>.+))?",
    rf"give (?P<thing>.+?) {_LIGHT}",
    rf"(?:light|relight|illuminate) (?P<thing>.+?) with {_LIGHT}",
    r"(?P<look>spotlight|light|relight|illuminate)(?: (?P<thing>.+))?",
    r"make the (?P<look>light|lighting)(?: (?:on|of) (?P<thing>.+))?",
)
_RESHAPED = (
    r"(?P<look>soften|diffuse) the (?:harsh )?light(?:ing)?(?: (?:on|of) (?P<thing>.+))?",
    r"make the light(?:ing)?(?: (?:on|of) (?P<thing>.+?))? "
    r"(?P<look>softer|gentler|less harsh|more dramatic|dramatic|moodier)",
)


def read_light(clause: str) -> Task | None:
    text, quantity = take_quantity(clause)
    way = _FROM.search(text)
    text = _FROM.sub("", text)
    match = next(filter(None, (re.fullmatch(form, text) for form in _FORMS + _RESHAPED)), None)
    if match is None or not names_thing(thing := match["thing"] or ""):
        return None
    look = match["look"]
    is_bare = re.fullmatch("(?:re)?light(?:ing)?|illuminate", look)
    if is_bare and way is None:  # "add light" is a matter of brightness
        return None
    if "spot" in look and re.search(r"light (?:to|around) ", text) and target_of(thing):
        return None  # "add a spotlight to the ceiling"
    look = "side light" if is_bare else look if "light" in look else f"{look} light"
    params = Params(look=look, place=way[1] if way else None, degree=quantity.degree)
    return Task("lighting", clause, target_of(thing), params)
