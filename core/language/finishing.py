"""Reads clauses that leave the details to the agent: retouch, enhance, solve."""

import re

from ..values.task import Params, Task
from .lexicon import REMOVE, SIDE
from .patterns import has, one_of
from .phrases import PEOPLE, is_whole, names_thing, target_of
from .puzzles import asks_to_solve
from .quantities import take_quantity

_FLAWS = one_of("blemish(?:es)? pimples? acne zits? wrinkles skin_imperfections")
_GOOD = one_of(
    "better nicer good great nice prettier beautiful professional pop stunning amazing its_best"
)


def read_finishing(clause: str) -> Task | None:
    text, quantity = take_quantity(clause)
    if asks_to_solve(clause):
        return Task("solve_puzzle", clause)
    flaws = re.fullmatch(
        rf"(?:{REMOVE}|heal|fix|clear(?: up)?|clean up|reduce|smooth(?: out)?"
        rf"|retouch) (?:\w+ ){{0,2}}?({_FLAWS})(?: (?:on|from|in|of|around) (.+))?",
        text,
    )
    if (
        flaws
        and names_thing(flaws[2] or "")
        and not has("shirt|dress|sheets?|cloth(?:es)?|fabric|paper", text)
    ):
        content = "smooth skin" if flaws[1] == "wrinkles" else "blemishes"
        return Task(
            "retouch",
            clause,
            target_of(flaws[2] or ""),
            Params(content=content, degree=quantity.degree),
        )
    skin = re.fullmatch(
        r"(?:smooth(?:en)?|soften|airbrush|even)(?: out)? (.*\b(?:skin|face))"
        r"|make (.*\b(?:skin|face)) (?:look )?(?:smooth(?:er)?|softer)",
        text,
    )
    if skin and names_thing(thing := skin[1] or skin[2]) and not has("shadows?|light", thing):
        target = target_of(thing)
        return Task(
            "retouch",
            clause,
            None if target == "skin" else target,
            Params(content="smooth skin", degree=quantity.degree),
        )
    touched = re.fullmatch(r"(?:retouch|touch up|airbrush)(?: (.+))?", text)
    if touched and names_thing(touched[1] or ""):
        return Task("retouch", clause, target_of(touched[1] or ""), Params(degree=quantity.degree))
    improved = re.fullmatch(
        r"(?:auto[ -]?)?(?:enhance|improve|beautify|polish|optimize"
        r"|fix)(?: (.*?))??(?: ?(?:the )?(?:overall )?quality)?(?: up)?"
        rf"|make (.+?)(?: look)?(?: more)? {_GOOD}",
        text,
    )
    if improved and improved[2] in PEOPLE:
        return Task("retouch", clause, target_of(improved[2]), Params(degree=quantity.degree))
    if improved and re.fullmatch(rf"the (?:{SIDE} (?:half|side)|foreground)", improved[1] or ""):
        return Task("enhance", clause, target_of(improved[1]), Params(degree=quantity.degree))
    if improved and is_whole(improved[1] or improved[2] or ""):
        return Task("enhance", clause, None, Params(degree=quantity.degree))
    return None
