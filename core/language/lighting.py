"""Reads which light or which time of day a lighting task asks for."""

import re

from ..values.details import HourName, Lamp, Lighting
from ..values.task import Task
from .lexicon import SIDE, sides_in
from .patterns import has, without
from .prohibitions import asked

_SOURCE = f"{SIDE}|above|overhead|below|beneath|underneath"
_LAMPS: dict[Lamp, str] = {
    "spot": r"spot ?light(?:ing|s|ed)?|spotlit",
    "rim": r"rim|edge|hair(?= light)",
    "fill": r"fill",
    "warm": r"warm(?:er|th)?|golden|sun(?:light|shine|ny)|(?:lamp|candle)light|summer",
    "cool": r"cool(?:er)?|cold(?:er)?",
    "soft": r"less (?:harsh|hard|dramatic)|soft(?:er|en)?|diffused?|gentler?",
    "dramatic": r"drama(?:tic)?|moody|moodier|hard(?:er)?|harsh(?:er)?",
    "side": r"side(?:light|lit)?|directional",
}
_HOURS: dict[HourName, str] = {
    "golden hour": r"golden hour|late afternoon|magic hour",
    "blue hour": r"blue hour",
    "dawn": r"dawn|daybreak",
    "sunrise": r"sunrise",
    "morning": r"(?:early )?morning",
    "sunset": r"sunset|sundown",
    "dusk": r"dusk|twilight|evening",
    "night": r"(?:mid)?night(?: ?time)?|moonl(?:ight|it)",
    "noon": r"noon|midday|afternoon|day(?: ?time|light)?",
}

# Words that ask for nothing. A request with any other word wants more than light can give.
_FILLER = re.compile(
    r"\b(?:a|an|the|this|that|it|its|s|my|is|was|were|be|been|of|on|onto|in|into|to|at|from|for|as"
    r"|if|though|like|with|and|so|by|during|around|some|more|bit|little|lot|much|very|slightly"
    r"|please|can|could|you|i|want|make|turn|change|convert|transform|set|shift|adjust|add|apply"
    r"|put|give|use|create|cast|shine|simulate|coming|come|comes|falling|look|looks|appear|feel"
    r"|seem|taken|shot|photo|photograph|picture|image|scene|setting|whole|entire|overall|time"
    r"|of day|light|lights|lighting|lit|relight|illuminate|illumination|source|effect|mood|tones?"
    r"|atmosphere|vibe|version|subtle|strong|stronger|slight|nice|normal"
    r"|natural|window|heavy|side|corner|keep|leave|but|not|do|him|her|them|me|us|except|without|alone|unchanged)\b"
)


def read_lighting(task: Task) -> Lighting | None:
    if task.kind not in ("lighting", "time_of_day"):
        return None
    things, wanted = [task.target or "", *task.keep], asked(task)
    look = _words(f"{task.params.look or wanted} {task.params.place or ''}", things)
    hour = _hour(re.split(r"\b(?:in)?to\b", look)[-1]) or _hour(look)  # "day into night"
    rest = without("|".join(_HOURS.values()), look)
    lamps = {name for name, words in _LAMPS.items() if has(words, rest)}
    if has("less", rest) and "soft" in lamps:
        lamps.discard("dramatic")
    sides = sides_in(" ".join(re.findall(rf"\b(?:{_SOURCE})\b", rest)))
    known = [*_HOURS.values(), *_LAMPS.values()]
    if Lighting(sides=sides).vector:  # with a rim or a spot, it says where those come from
        lamps = lamps - {"side"} if lamps & {"rim", "spot"} else lamps | {"side"}
        known.append(_SOURCE)
    unknown = _FILLER.sub(" ", without("|".join(known), f"{look} {_words(wanted, things)}"))
    return Lighting(tuple(sorted(lamps)), sides, hour, tuple(dict.fromkeys(unknown.split())))


def _hour(text: str) -> HourName | None:
    text = text.replace("of day", "")
    return next((name for name, words in _HOURS.items() if has(words, text)), None)


def _words(text: str, things: list[str]) -> str:
    """The words of the text, without the names of things: "the left dog" is no direction."""
    text = text.lower()
    for thing in filter(None, things):
        text = re.sub(rf"\b{re.escape(thing)}\b", " ", text)
    return " ".join(re.findall(r"\w+", text))
