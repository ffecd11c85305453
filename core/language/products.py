"""Reads requests for a product shot. `staging` and `shots` read the rest of their words."""

import re

from ..values.task import Params, Task
from .patterns import has
from .phrases import is_whole, plain_color, target_of
from .shots import MARKET, SPEC
from .sizing import PRESET
from .staging import read_centered

_SHADOW = (
    r"(?:(?:its|the|no|soft|subtle|natural|contact|drop|original|real|own|even|light) )*"
    r"(?:shadow|margin)"
)
# One thing that is said of the staging, with the words that lead into it.
_TERM = (
    r"(?:(?:and|with|without|keeping|at|in|on|as) )*(?:an? |the (?=same))?"
    rf"(?:{SPEC}|{_SHADOW}|cent(?:ered|red))"
)
_STAGING = rf"(?:,? {_TERM})*"
_SHOT_NOUN = rf"(?:an? )?(?:{PRESET} )?(?:product (?:shot|photo|image)|pack ?shot)s?"
_COLOR = r"(?:(?:plain|pure|clean|solid) )*([#\w ]+?)(?: studio| seamless)?"
_ON_A_COLOR = re.compile(
    rf"(?:(?:put|place|cent(?:er|re)) (.+?)(?: cent(?:ered|red))? (?:on|against) "
    rf"|(?:(?:make|turn) (?:it|this) (?:into )?)?{_SHOT_NOUN}{_STAGING},? (?:on|with) "
    r"|(?:cent(?:ered|red),? )?on )?"
    rf"(?:an? )?(?:{_TERM} )?{_COLOR}(?: (background|backdrop|canvas))?{_STAGING}"
)
_MADE_A_COLOR = re.compile(
    r"(?:(?:make|change|replace) the background (?:to |with )?"
    r"(?=.*(?:,| and| with| keeping| for))|background:? )"
    rf"{_COLOR}{_STAGING}"
)
_SHOT = re.compile(
    rf"(?:(?:make|turn|create) (?:(?!it )(.+?) |it )??(?:into )?)?{_SHOT_NOUN}{_STAGING}"
    rf"|(?:make|prepare|get) (?:it |this |(.+?) )??(?:ready )?(?:for )?(?:{MARKET})(?:[ -]ready)?"
    rf"{_STAGING}"
)
_AFTERTHOUGHT = re.compile(
    r"(?:(?:add|give it|keep) (?:\w+ ){0,3}shadow(?: (?:under|below|beneath) it)?"
    rf"|cent(?:er|re) (?:it|the (?:product|subject))(?: with (?:\w+ ){{0,2}}margin)?){_STAGING}"
)
_TERMS = re.compile(rf"{_TERM}{_STAGING}")
_NEW_CANVAS = re.compile(rf"(?:make it|(?:resize|crop|pad)(?: it)? to|add|leave) {_TERM}{_STAGING}")
_THE_SUBJECT = (None, "product", "subject", "item", "object")


def read_product(clause: str) -> Task | None:
    thing, color = None, None
    # "On white" alone may be a place. It names a ground with a noun, with some staging, or
    # when a thing is put on it. "On an orange" does not.
    if (match := _ON_A_COLOR.fullmatch(clause)) and (
        match[3]
        or (has("on", clause) and has(f"{_SHOT_NOUN}|{_TERM}", clause))
        or (match[1] and not has("on an?", clause))
    ):
        thing, color = match[1], plain_color(match[2])
    if color is None and (match := _MADE_A_COLOR.fullmatch(clause)):
        color = plain_color(match[1])
    elif color is None and (match := _SHOT.fullmatch(clause)):
        thing, color = match[1] or match[2], "white"
    if color is None:
        return None
    return Task("replace_background", clause, around(thing), Params(color=color))


def around(thing: str | None) -> str:
    """The target that leaves `thing` in front of a new background."""
    subject = None if thing is None or is_whole(thing) else target_of(thing)
    is_everyone = subject in _THE_SUBJECT or has("me|us", subject or "")
    return "background" if is_everyone else f"everything but the {subject}"


def stages(last: Task, clause: str) -> bool:
    """True for "add a shadow" or "square, 10% margin" after a new background."""
    if last.kind != "replace_background":
        return False
    is_plain = last.params.color or last.params.content == "transparent"
    is_staged = read_centered(last) or has(SPEC, last.instruction)
    return bool(
        _AFTERTHOUGHT.fullmatch(clause)
        or (is_plain and _TERMS.fullmatch(clause))
        or (is_plain and is_staged and _NEW_CANVAS.fullmatch(clause))
    )
