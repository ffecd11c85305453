"""Reads clauses that change the frame: crop, zoom and extend, besides turns and sizes."""

import re
from dataclasses import replace

from ..values.details import Framing
from ..values.directions import SIDES
from ..values.task import Degree, Params, Task
from .lexicon import PICTURE, REMOVE
from .patterns import has, one_of, starts, without
from .phrases import is_whole, names_thing, plain_color, target_of
from .places import LIES_AT
from .quantities import take_quantity
from .sizing import SHAPE_WORDS, read_resize, take_shape, take_side
from .turning import read_flip, read_leveling, read_rotation, read_viewpoint

_SIDES = one_of(" ".join(SIDES))
_WIDTHS: dict[str, Degree] = {
    "thin": "slight", "narrow": "slight", "small": "slight", "thick": "strong", "wide": "strong",
}  # fmt: skip
_BORDERS = (
    r"(?:the )?(?:two )?"
    r"(?:(?:black|white|gray|empty) (?:borders?|bars|margins?|edges)|borders?|bars)"
)
_AT_THE_ENDS = rf"(?:off|from|on|at) (?:(?:both|the) sides|(?:the )?{_SIDES} and {_SIDES})"
_UNFRAMING = re.compile(
    rf"(?:crop|trim|cut)(?: out| off| away)? {_BORDERS}(?: out| off| (?:that|at|on) .+)?"
    rf"|(?:(?:crop|trim|cut)(?: out| off| away)?|{REMOVE}) {_BORDERS} {_AT_THE_ENDS}"
)
_SLIVER = re.compile(
    r"(?:crop|trim|cut)(?: out| off| away)? (?:the|that) (?:\w+ ){0,2}(?:strip|band|line|bar|border"
    rf"|(?:black|white|dark) edge) (?:on|at|along|from|off|down|across) the ({_SIDES})(?: side)?"
)
_GROUND = "ground|grass|lawn|sand|beach|road|tarmac|pavement|carpet|table"
_LIES_AT = {**LIES_AT, f"of .*(?:{_GROUND})": "bottom"}
_CENTERING = re.compile(
    r"center (?!to |crop)(.+?)(?: in the frame)?"
    r"|crop(?: it| this| in)* (?:so(?: that)?|with) (.+?)(?: is| are| am|'s|'re|'m)? (?:dead )?"
    r"(?:cent(?:er|re)e?d?|in the (?:middle|center))(?: of the frame)?"
)
_NO_THING = "^(?:some )?of|(?:space|room|headroom|part|bit|area|excess)$"
_FROM_THE_MIDDLE = r"^center(?= crop)|(?:from|in|at|around) the (?:center|middle)$"

_HEADSHOT = (
    r"(?:the )?(?:head and shoulders|head ?shot|(?:chest|waist) up)(?: shot| portrait)?(?: of)?"
)
_CROPPING_OUT = re.compile(
    rf"crop (.+) out of (?:the )?(?:frame|shot)|crop out (.+ (?:on|at) the (?:{_SIDES}|edge))"
)
_FRAMINGS: dict[Framing, str] = {
    "centered": "centered (?:on|around)",
    "tight": "tight(?:ly|er)?|close(?:ly|r)?(?= on| around| to| in)|in (?:on|around)",
}


def read_framing(clause: str) -> Task | None:
    readers = (
        read_flip,
        read_rotation,
        read_leveling,
        _zoom,
        _extend,
        _reframe,
        _crop,
        read_resize,
        read_viewpoint,
    )
    return next((task for read in readers if (task := read(clause))), None)


def read_centering(clause: str) -> Task | None:
    text, shape = take_shape(clause)
    if (match := _CENTERING.fullmatch(text)) and names_thing(thing := match[1] or match[2]):
        return Task("crop", clause, target_of(thing), replace(shape, framing="centered"))
    return None


def _zoom(clause: str) -> Task | None:
    text, quantity = take_quantity(clause)
    if quantity.amount and quantity.unit == "percent":
        is_level = has(r"to \d+", clause) or (quantity.amount > 100 and not has("by", clause))
        if is_level:
            quantity = replace(quantity, amount=quantity.amount / 100, unit="times")
    if text == "zoom" and quantity.unit == "times" and (quantity.amount or 1) < 1:
        text = "zoom out"
    if re.fullmatch(
        rf"zoom(?: it| the {PICTURE})? out(?: .+)?|(?:pull|move) (?:the camera )?back", text
    ):
        return Task("zoom_out", clause, None, quantity)
    match = re.fullmatch(
        r"(?:(?:make|do) (?:an? )?)?(?:zoom|magnify|(?:get |move )?closer|(?:(?:make|get"
        r"|show)(?: it| me)? )?(?:an? )?close up)"
        rf"(?: it| (?:the |this )?{PICTURE})?(?: in)?(?: closer| more)?(?:(?: on| onto| to"
        rf"| into| of| at| towards?)* (.+?))??(?: in)?",
        text,
    )
    if match is None or not names_thing(match[1] or ""):
        return None
    return Task("zoom_in", clause, target_of(match[1] or ""), quantity)


def _take_sides(text: str) -> tuple[str, str | None]:
    side = rf"(?:the )?{_SIDES}(?: sides?| edges?| part)?"
    match = re.search(
        rf"(?: (?:off|from|on|to|at|of|along|towards?))* {side}(?:(?:,| and) {side})*(?= off$|$)",
        text,
    )
    if match:
        return text[: match.start()], " and ".join(re.findall(_SIDES, match[0]))
    ways = {
        "horizontally|sideways|on both sides|wider": "left and right",
        "vertically|taller": "top and bottom",
        "upwards?|up$": "top",
        "downwards?|down$": "bottom",
    }
    words = next((words for words in ways if has(words, text)), None)
    return (
        (without(words, text), ways[words])
        if words
        else (without("(?:on|in) all (?:sides|directions)|all around", text), None)
    )


def _take_fill(text: str) -> tuple[str, str | None, str | None]:
    """The text without what a new margin should be, then that as a color or as content."""
    margin = "(?:borders?|frame|margins?|padding|bars|background|space|canvas)"
    if added := re.fullmatch(
        rf"(?:add|put) (?:an? |some |of )?(.+?) (?!bars|back){margin}\b(.*)", text
    ):
        fill, where = added[1], added[2]
        around = re.search(r" ?around( it| the \w+)?$", where)
        if around and is_whole(around[1] or ""):
            where = where[: around.start()]
        rest = f"pad{where}"
    elif added := re.fullmatch(rf"(.+?) (?:with|using) (?:an? )?(.+?)(?: {margin})?", text):
        rest, fill = added[1], added[2]
    else:
        return text, None, None
    if color := plain_color(fill):
        return rest, color, None
    named = {"transparent": "transparent", "transparency": "transparent", "blurred": "blurred"}
    if fill in named or not text.startswith(("add", "put")):
        return rest, None, named.get(fill, fill)
    return text, None, None


def _extend(clause: str) -> Task | None:
    text, shape = take_shape(clause)
    text, quantity = take_quantity(text)
    if width := re.search(rf" ({'|'.join(_WIDTHS)})(?= .*(?:border|frame|margin))", text):
        text, quantity = text.replace(width[0], ""), replace(quantity, degree=_WIDTHS[width[1]])
    text, color, content = _take_fill(text)
    quantity = replace(quantity, color=color, content=content)
    text, place = _take_sides(text)
    match = re.fullmatch(
        r"(?:extend|expand|outpaint|uncrop|pad|(widen))(?: (.+))?"
        r"|(?:add|give it) (?:some |more |extra )*(?:space|room|canvas|padding)(?: around(?: it)?)?"
        r"|(?:make|enlarge|increase) the canvas(?: bigger| larger| size)?",
        text,
    )
    if match is None or not (
        is_whole(match[2] or "")
        or re.fullmatch("(?:the )?(?:frame|borders?|edges|background)", match[2])
    ):
        return None
    place = place or ("left and right" if match[1] and not shape.ratio else None)
    params = replace(
        quantity, ratio=shape.ratio, width=shape.width, height=shape.height, place=place
    )
    return Task("extend_canvas", clause, None, params)


def _reframe(clause: str) -> Task | None:
    """A crop that loses a border or a thing, or makes a headshot."""
    if (sliver := _SLIVER.fullmatch(clause)) or _UNFRAMING.fullmatch(clause):
        return Task("crop", clause, None, Params(content="borders", place=sliver and sliver[1]))
    if (out := _CROPPING_OUT.fullmatch(clause)) and names_thing(thing := out[1] or out[2]):
        return Task("crop", clause, target_of(thing), Params(framing="without"))
    text, shape = take_shape(clause)
    if starts("crop", text) and (has(_HEADSHOT, text) or has("passport", clause)):
        who = re.search(
            rf"(?:to|around|on) (.+)(?:'s| from) {_HEADSHOT}|{_HEADSHOT}(?<= of) (.+)", text
        )
        person = who and target_of(without(_HEADSHOT, who[1] or who[2]))
        degree: Degree | None = "slight" if has("waist", text) else None
        return Task("crop", clause, person, replace(shape, framing="headshot", degree=degree))
    return None


def _crop(clause: str) -> Task | None:
    text, shape = take_shape(without(_FROM_THE_MIDDLE, clause))
    if starts("crop", text) and has("(?:wide|tall|high)$", text):
        text, shape = take_side(text) or (text, shape)
    if shape != Params() and has(_FROM_THE_MIDDLE, clause):
        shape = replace(shape, place="center")
    is_reshaping = re.fullmatch(
        r"(?:(?:make|change|set|convert|resize|use)\b ?)?(.*)",
        without(SHAPE_WORDS + "|the|crop", text),
    )
    if (
        shape.ratio
        and is_reshaping
        and is_whole(is_reshaping[1])
        and (not has("portrait|landscape|panorama", clause) or has(f"crop|{SHAPE_WORDS}", clause))
    ):
        return Task("crop", clause, None, shape)
    text, quantity = take_quantity(text)
    text, place = (
        _take_sides(text)
        if not has(r"crop (?:to|around)|(?:the \w+|man|woman|person) on the", text)
        else (text, None)
    )
    match = re.fullmatch(
        rf"(crop|trim|cut|reframe)(?: it| (?:the |this |my )?{PICTURE})?(?: in| down|( off| away)"
        rf"| tight(?:ly|er)?| close(?:ly|r)?| more)*"
        r"(?:(?: to| on| around| centered| focus| focusing| show| just| only| have)* (.+))?",
        text,
    )
    if (
        match is None
        or not names_thing(thing := match[3] or "")
        or has("out|off|away|borders?|bars", thing)
    ):
        return None
    if match[2] and shape == Params() and not is_whole(thing):  # the thing is what goes
        lies_at = next((at for words, at in _LIES_AT.items() if has(words, thing)), None)
        place = place or lies_at
        if place and (quantity != Params() or lies_at or has(_NO_THING, thing)):
            return Task("crop", clause, None, replace(quantity, place=place))
        if place or match[1] == "crop":
            return Task("crop", clause, target_of(thing), Params(place=place, framing="without"))
    if match[1] in ("trim", "cut") and not (is_whole(thing) and (place or shape != Params())):
        return None
    if (
        quantity == shape == Params()
        and not thing
        and has("tight(?:ly|er)?|closer|^center|in$", clause)
    ):
        quantity = Params(degree="moderate")
    place = place or shape.place
    if (
        shape.ratio
        and has("(?:banner|header|thumbnail|poster|cover)$", thing)
        and has("an?", clause)
    ):
        thing = ""  # the crop's use, and nothing in the picture
    params = replace(
        quantity, ratio=shape.ratio, width=shape.width, height=shape.height, place=place
    )
    if shape != Params():
        framings = (name for name, words in _FRAMINGS.items() if has(words, clause))
        params = replace(params, framing=next(framings, None))
    return Task("crop", clause, target_of(thing.removeprefix("everything but ")), params)
