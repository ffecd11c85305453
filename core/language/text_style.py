"""Reads the style that a text task asks for, and which of the picture's texts it means."""

import re
from dataclasses import replace
from typing import Any

from ..imaging.palette import parse_color
from ..io.fonts import installed
from ..values.kinds import kind_of
from ..values.task import Task
from ..values.text_style import TextRole, TextStyle
from .patterns import has
from .text_words import STRIP

_GRACEFUL = (
    "elegant|fancy|classy|stylish|romantic|pretty|beautiful|lovely|delicate|graceful|decorative"
    "|festive|refined|sophisticated|flowing|postcard"
)
# A pattern, and the fields that it sets. The first pattern to match consumes the words.
_STYLE_WORDS: dict[str, dict[str, Any]] = {
    r"(?:no|without(?: an?y?)?) (?:outline|border|stroke|(?:drop )?shadow)s?": {"bare": True},
    r"twice (?:as (?:big|large)|the size)|double(?: the)? size": {"scale": 2.0},
    r"half (?:as (?:big|large)|(?:the )?size)": {"scale": 0.5},
    r"huge|giant|massive|enormous|(?:very|extra|much) (?:big|large)\w*": {"scale": 2.1},
    r"tiny|(?:very|much) small\w*": {"scale": 0.42},
    r"big(?:ger)?|larger?": {"scale": 1.45},
    r"small(?:er)?|little|subtle|discreet": {"scale": 0.62},
    r"thin(?:ner)?|regular|not bold|less bold": {"bold": False},
    r"bold(?:er|face)?|thick(?:er)?|heav(?:y|ier)": {"bold": True},
    r"italic(?:s|i[sz]ed?)?|slanted": {"italic": True},
    r"dark(?= letter| font| text| *$)": {"color": "black"},
    r"(?:light|pale)(?= letter| text)": {"color": "white"},
    r"underlined?": {"underline": True},
    r"outlined?|border|stroke": {"outline": True},
    r"(?:drop )?shadow(?:ed)?": {"shadow": True},
    r"upper ?case|all caps|capitals?|caps": {"case": "upper"},
    r"lower ?case": {"case": "lower"},
    r"arial": {"font": "arial"},
    r"helvetica": {"font": "helvetica"},
    r"times(?: new roman)?": {"font": "times"},
    r"courier(?: new)?": {"font": "courier"},
    r"comic sans(?: ms)?": {"font": "comic sans"},
    r"sans(?: serif)?|modern|minimal(?:ist)?|fun|playful|friendly|cute|cheerful": {"font": "sans"},
    r"serif|classic|vintage|traditional|formal|rustic|retro|old fashioned": {"font": "serif"},
    _GRACEFUL: {"font": "serif", "italic": True, "bold": False},
    r"mono(?:spaced?)?|typewriter": {"font": "mono"},
    r"narrow|condensed": {"font": "narrow"},
    r"hand ?writ(?:ten|ing)|cursive|script|calligraph\w+": {"font": "handwriting"},
    r"watermark|(?:semi )?transparent|translucent|see.through|faint": {"opacity": 0.6},
}
STYLE_WORD = rf"\b(?!border|times|little)(?:{'|'.join(_STYLE_WORDS)})\b"
_FILLER = (
    r"\b(?:an?|the|and|in|with|to|be|look|more|bit|slightly|fonts?|typeface|letters|style|text"
    r"|nice|clean|clear|simple|plain|block|normal|standard|default|readable|legible|colou?r(?:ed)?"
    r"|tasteful|neat|smart|professional|good|looking|suitable|attractive|understated|soft|very)\b"
)
_ROLES: dict[TextRole, str] = {
    "title": "title|headline|heading",
    "subtitle": "subtitle",
    "caption": "caption|subtitles",
    "watermark": "watermark",
    "number": "numbers?|(?:date|time) ?stamp",
}

# Letters that are objects, made of a material, or turned. A font cannot draw them.
_UNSUPPORTED = re.compile(
    r"\b(?:3-?d|neon(?! (?:green|pink|blue|yellow|orange))|glow\w*|graffiti|engrav\w+|emboss\w+"
    r"|carv\w+|embroider\w+|etch\w+|tattoo\w*|chalk|metallic|chrome|glitter\w*|fiery|flaming"
    r"|rainbow|gradient|curved|arch(?:ed|ing)|(?:speech|thought) bubble|skywrit\w+"
    r"|made (?:out )?(?:of|from))\b"
)
_DRAWN_IN = re.compile(r"\bin (?:the )?(?:sand|snow|smoke|fire|flames|clouds|foam)$")
_TURNED = re.compile(
    r"\b(?:rotated|tilted|diagonal(?:ly)?|upside[ -]down|sideways|mirrored|backwards|at an angle"
    r"|(?<!centered )(?<!centred )vertical(?:ly)?(?! cent))\b"
)
_TWO_COLORS = re.compile(r"\b(?:in|with) (\S+) and (\S+)\b(?! (?:drop|shadow|outl|bord|stro))")
# The words before "font" or "letters" all describe the style, so each must be understood.
_DESCRIBED = re.compile(
    r"\b(?:in|with|using) ((?:(?!(?:in|on|at|with|using|of) )\S+ ){1,6}?)"
    r"(?:font|typeface|letters|lettering)\b"
)
_CREDIT = re.compile(r"©|\(c\)|@\w|www\.|copyright |(?:photo\w*|image|picture)(?: by |: )")
CREDIT_SCALE = 0.45
_MATCHING = re.compile(r"\b(?:same|matching|similar|original|existing)\b")


def read_text_role(task: Task) -> TextRole | None:
    if not kind_of(task).on_text:
        return None
    words = _unquoted_words(task)
    roles = (role for role, names in _ROLES.items() if has(names, words))
    return "watermark" if _is_credit(task) else next(roles, None)


def _is_credit(task: Task) -> bool:
    is_signed = _CREDIT.match((task.params.text or "").casefold())
    is_named = has("credit|signature|copyright", _unquoted_words(task))
    return task.kind == "add_text" and bool(is_signed or is_named)


def read_text_style(task: Task) -> TextStyle | None:
    if task.kind == "text_style" and task.params.look:
        style = parse_text_style(task.params.look)
        if style.unsupported or style == TextStyle():
            return replace(style, unsupported=task.params.look)
        return style
    if task.kind not in ("add_text", "replace_text"):
        return None
    words = _unquoted_words(task)
    if found := _UNSUPPORTED.search(words) or _DRAWN_IN.search(task.instruction.casefold()):
        return TextStyle(unsupported=found[0])
    if task.kind == "replace_text":  # only what follows "in" is about the new words
        words = _MATCHING.sub("", "".join(words.partition(" in ")[1:]))
    if strip := re.search(STRIP, words):
        words = words.replace(strip[0], "")
    if turned := _TURNED.search(words):
        return TextStyle(unsupported=turned[0])
    if (pair := _TWO_COLORS.search(words)) and all(map(parse_color, pair.groups())):
        return TextStyle(unsupported=" and ".join(pair.groups()))
    described = [parse_text_style(f"{phrase}font") for phrase in _DESCRIBED.findall(words)]
    style = parse_text_style(words)
    if _is_credit(task) and CREDIT_SCALE < style.scale <= 1:
        style = replace(style, scale=CREDIT_SCALE)
    style = replace(
        style,
        color=next((one.color for one in (*described, style) if one.color), None),
        unsupported=next((one.unsupported for one in described if one.unsupported), None),
        strip=strip and _strip_color(strip[1].split()),
    )
    return None if style == TextStyle() else style


def _strip_color(words: list[str]) -> str:
    endings = (" ".join(words[start:]) for start in range(len(words)))
    return next(filter(parse_color, endings), "white" if {"light", "pale"} & {*words} else "black")


def parse_text_style(words: str) -> TextStyle:
    """For "big bold yellow". The words that are not understood go into `unsupported`."""
    fields: dict[str, Any] = {}
    rest = re.sub(r"[^\w#]+", " ", words.casefold())

    def take(pattern: str) -> re.Match[str] | None:
        nonlocal rest
        if match := re.search(rf"(?<!\w)(?:{pattern})\b", rest):
            rest = f"{rest[: match.start()]} {rest[match.end() :]}"
        return match

    if size := take(r"(\d+) ?(?:px|pt|pixels?|points?)|size (\d+)"):
        fields["pixels"] = float(size[1] or size[2])
    if share := take(r"([1-9]\d?) (?:percent )?smaller|(\d{1,3}) (?:percent )?(?:bigger|larger)"):
        fields["scale"] = 1 + (float(share[2] or 0) - float(share[1] or 0)) / 100
    if opacity := take(r"(\d+) (?:percent )?opa(?:city|que)|opacity (?:of )?(\d+)"):
        fields["opacity"] = min(float(opacity[1] or opacity[2]) / 100, 1.0)
    for edge in re.finditer(r"(#?\w+) (?=(?:drop )?shadow|outline|border|stroke)", rest):
        if parse_color(edge[1]):
            take(rf"{edge[1]}(?= (?:drop|shadow|outl|bord|str)\w*)")
            fields["edge_color"] = edge[1]
    for family in sorted({face.family for face in installed()}, key=lambda n: (-len(n), n)):
        # A font may be called "Sans" or "Symbol", so one word names a font only before "font".
        if take(re.escape(family.casefold()) + ("" if " " in family else "(?= font| *$)")):
            fields["font"] = family
            break
    vague: dict[str, Any] = {}
    for pattern, values in _STYLE_WORDS.items():
        while take(pattern):
            vague |= values
    if rest := " ".join(re.sub(_FILLER, " ", rest).split()):
        fields["color" if parse_color(rest) else "unsupported"] = rest
    return TextStyle(**vague | fields)


def _unquoted_words(task: Task) -> str:
    """The instruction without the text that it quotes, its target and its place."""
    words, params = task.instruction.casefold(), task.params
    for part in filter(None, (params.new_text, params.text, task.target, params.place)):
        if (quote := f'"{part.casefold()}"') in words:
            words = words.replace(quote, " ")
        else:
            words = re.sub(rf"(?<!\w){re.escape(part.casefold())}(?!\w)", " ", words, count=1)
    return " ".join(words.split())
