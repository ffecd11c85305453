"""Reads tone edits of a part: a range of hues, a side of the frame, a room with its windows."""

import re
from dataclasses import replace

from ..values.kinds import KINDS
from ..values.task import Params, Task
from .dials import read_dial
from .lexicon import HUE, SIDE, SIDE_NAMES
from .patterns import has, one_of, without
from .phrases import target_of
from .quantities import take_quantity

_RANGE = rf"\b(?:all )?(?:the )?(?!golds)({HUE})(?:s| tones| hues)\b"
_RANGE_DIALS = ("brightness", "saturation")
_NEON = one_of("neon garish fluorescent lurid acid electric loud")
_TOWARD = re.compile(
    rf"(?:(?:make|shift|turn|push|move|nudge|pull) )?it (?:look )?"
    rf"(?:(?:more|(less)|towards?) ({HUE})(?:ish)?|(warmer)|(cooler))"
)
_FILTER = r"(?:grad(?:ed|uated|ient)?(?: nd)? filter|(?:linear )?gradient|nd grad)"
_GRADED = rf"(?:with|using) an? {_FILTER}|gradually"
_FROM_A_SIDE = re.compile(
    rf"(?: (?:at|on|from|to|towards?))? the ({SIDE})(?: side| part| edge)?\b"
    r"(?! (?:half|third|quarter))"  # which is a region, with an edge
)
_A_FILTER = re.compile(rf"(?:(?:add|apply|use|put) )?(?:an? )?{_FILTER}")

_ROOM = r"(?:the |this )?(?:room|interior|inside|indoors)"
_LIFT = r"(?:brighten|lighten|lift|open|make)(?: up)?"
_BRIGHT_PARTS = r"(?:the )?(?:windows?|highlights|view(?: out\w*(?: the windows?)?)?|outside)"
_HOLDING = (
    rf",? (?:(?:but|and|while) )?(?:(?:keep|hold|protect|preserv)(?:e|ing)?(?: back)?"
    rf"|(?:without|don't|do not) (?:blow|burn|clip|los|overexpos)(?:e|p?ing)?(?: out)?) "
    rf"{_BRIGHT_PARTS}(?: from blowing out)?"
)
# One step, which must not be split at its "but".
LIFTING_AND_HOLDING = rf"(?:brighten|lighten|lift|make(?=[\w ]+ brighter)) [\w ]{{1,40}}?{_HOLDING}"
_TONE_MAPPING = re.compile(
    rf"{_LIFT} (?:{_ROOM}(?: brighter)?(?:{_HOLDING})?"
    rf"|(?:it|this|the (?:image|photo|picture|shadows))(?: up| brighter)?{_HOLDING})"
    r"|(?:(?:apply|add|use) )?(?:local )?tone[ -]?map(?:ping| it)?"
)
_BY_A_THING = re.compile(
    r"(?:fix|correct|set) the (?:white balance|colors?) so(?: that)? (.+?) (?:is|are|looks?)"
    r" (?:(white)|gray|neutral)"
)


def read_neutral(clause: str) -> Task | None:
    """A white balance of the whole picture, by a thing that is white or gray."""
    if (named := _BY_A_THING.fullmatch(clause)) is None:
        return None
    params = Params("balance", color=named[2] or "gray", content=target_of(named[1]))
    return Task("color_tone", clause, None, params)


def read_tone_range(clause: str) -> Task | None:
    return _tone_mapping(clause) or _hue_range(clause) or _graded(clause)


def _tone_mapping(clause: str) -> Task | None:
    text, quantity = take_quantity(clause)
    if not _TONE_MAPPING.fullmatch(text) or has("make", text) != has("brighter", text):
        return None
    return Task("brightness", clause, None, replace(quantity, control="tone_map", direction=1))


def _hue_range(clause: str) -> Task | None:
    if (named := re.search(_RANGE, clause)) is None or read_dial(clause):
        return None
    rest = re.sub(_NEON, "saturated", clause.replace(named[0], "it", 1))
    text, quantity = take_quantity(rest)
    if way := _TOWARD.fullmatch(text):
        toward = way[2] or ("orange" if way[3] else "blue")
        params = replace(quantity, direction=-1 if way[1] else 1, toward=toward)
        kind = "color_tone"
    elif (dial := read_dial(rest)) and not dial.target and dial.kind in _RANGE_DIALS:
        kind, params = dial.kind, dial.params
    else:
        return None
    return Task(kind, clause, None, replace(params, control="hue_range", color=named[1]))


def _graded(clause: str) -> Task | None:
    side = _FROM_A_SIDE.search(clause)
    if side is None and not has(_FILTER, clause):
        return None
    rest = without(_GRADED, clause.replace(side[0], "") if side else clause)
    text, quantity = take_quantity(without("(?:to|on|over) the sky", rest))
    if _A_FILTER.fullmatch(text) and has("filter|grad", text):
        task: Task | None = Task("brightness", clause, None, replace(quantity, direction=-1))
    else:
        task = read_dial(rest)
    if task is None or task.target not in (None, "sky") or not KINDS[task.kind].is_tone_dial:
        return None
    if task.target and not has(_GRADED, clause):
        return None
    params: Params = replace(task.params, graded_from=SIDE_NAMES[side[1]] if side else "top")
    return Task(task.kind, clause, None, params)
