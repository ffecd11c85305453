"""How a request wants its letters to look."""

import re
from dataclasses import dataclass, replace
from typing import Any

from ...errors import Declined
from ...imaging.palette import RGB, parse_color
from .fonts import FAMILIES, Face, covering, installed, ranked
from .typeset import ITALIC_SLANT, Type

FAUX_BOLD = 0.018  # ems, where there is no bolder face

# A pattern, and what it sets. The first to match takes the words.
_WORDS: dict[str, dict[str, Any]] = {
    r"(?:no|without(?: an?y?)?) (?:outline|border|stroke|(?:drop )?shadow)s?": {"bare": True},
    r"twice (?:as (?:big|large)|the size)|double(?: the)? size": {"scale": 2.0},
    r"half (?:as (?:big|large)|(?:the )?size)": {"scale": 0.5},
    r"huge|giant|massive|enormous|(?:very|extra|much) (?:big|large)\w*": {"scale": 2.1},
    r"tiny|(?:very|much) small\w*": {"scale": 0.42},
    r"big(?:ger)?|larger?": {"scale": 1.45},
    r"small(?:er)?|little": {"scale": 0.62},
    r"thin(?:ner)?|regular|not bold|less bold": {"bold": False},
    r"bold(?:er|face)?|thick(?:er)?|heav(?:y|ier)": {"bold": True},
    r"italic(?:s|i[sz]ed?)?|slanted": {"italic": True},
    r"underlined?": {"underline": True},
    r"outlined?|border|stroke": {"outline": True},
    r"(?:drop )?shadow(?:ed)?": {"shadow": True},
    r"upper ?case|all caps|capitals?|caps": {"case": "upper"},
    r"lower ?case": {"case": "lower"},
    r"sans(?: serif)?|modern": {"fonts": FAMILIES["sans"]},
    r"serif|elegant|classic": {"fonts": FAMILIES["serif"]},
    r"mono(?:spaced?)?|typewriter": {"fonts": FAMILIES["mono"]},
    r"narrow|condensed": {"fonts": FAMILIES["narrow"]},
    r"hand ?writ(?:ten|ing)|cursive|script|calligraph\w+": {"fonts": FAMILIES["handwriting"]},
    r"watermark|(?:semi )?transparent|translucent": {"opacity": 0.6},
}
# Fonts that people name, and the free ones that have the same measures.
_TWINS = {
    "arial": ("Arial", "Liberation Sans"),
    "helvetica": ("Helvetica", "Helvetica Neue", "Arial", "Liberation Sans"),
    "times(?: new roman)?": ("Times New Roman", "Times", "Liberation Serif"),
    "courier(?: new)?": ("Courier New", "Courier", "Liberation Mono"),
    "comic sans(?: ms)?": ("Comic Sans MS", "Comic Neue"),
}
_FILLER = (
    r"\b(?:an?|the|and|in|with|to|be|look|more|bit|slightly|fonts?|typeface|letters|style|text"
    r"|nice|clean|clear|simple|plain|block|normal|standard|default|readable|legible|colou?r(?:ed)?)\b"
)


@dataclass(frozen=True)
class Style:
    """What is left unset is chosen to suit the picture, or kept from the text that is there."""

    color: RGB | None = None
    fonts: tuple[str, ...] = ()  # any of these families, best first
    scale: float = 1.0
    pixels: float | None = None  # to the em
    bold: bool | None = None
    italic: bool = False
    underline: bool = False
    case: str = ""  # "upper" or "lower"
    outline: bool = False
    shadow: bool = False
    edge: RGB | None = None  # the color of those two
    bare: bool = False  # neither of them, even where it would help
    opacity: float = 1.0

    def cased(self, text: str) -> str:
        return getattr(text, self.case)() if self.case else text

    def type_for(self, text: str, like: Face | None = None) -> Type:
        """In the asked font, or else in the family of `like`, wherever it has the glyphs."""
        if self.fonts and not _installed(self.fonts):
            raise Declined(f"No such font is installed. Install {' or '.join(self.fonts[-2:])}.")
        bold = self.bold if self.bold is not None else like is None or like.bold
        faces = ranked(self.fonts or ([like.family] if like else []), bold, self.italic)
        if like and not self.fonts and self.bold is None and not self.italic:
            faces.insert(0, like)
        faces = list(covering(text, faces))
        needs_weight = not faces[0].bold or (like is not None and like.bold)
        return Type(
            tuple(faces),
            weight=FAUX_BOLD if self.bold and needs_weight else 0,
            slant=ITALIC_SLANT if self.italic and not faces[0].italic else 0,
            underline=self.underline,
        )


def read_style(words: str) -> tuple[Style, str]:
    """The style that `words` ask for, and those of them that were not understood."""
    style, rest = Style(), re.sub(r"[^\w#]+", " ", words.casefold())

    def take(pattern: str) -> re.Match[str] | None:
        nonlocal rest
        if match := re.search(rf"(?<!\w)(?:{pattern})\b", rest):
            rest = f"{rest[: match.start()]} {rest[match.end() :]}"
        return match

    if size := take(r"(\d+) ?(?:px|pt|pixels?|points?)|size (\d+)"):
        style = replace(style, pixels=float(size[1] or size[2]))
    if share := take(r"([1-9]\d?) (?:percent )?smaller|(\d{1,3}) (?:percent )?(?:bigger|larger)"):
        style = replace(style, scale=1 + (float(share[2] or 0) - float(share[1] or 0)) / 100)
    if opacity := take(r"(\d+) (?:percent )?opa(?:city|que)|opacity (?:of )?(\d+)"):
        style = replace(style, opacity=min(float(opacity[1] or opacity[2]) / 100, 1.0))
    for edge in re.finditer(r"(#?\w+) (?=(?:drop )?shadow|outline|border|stroke)", rest):
        if color := parse_color(edge[1]):
            take(rf"{edge[1]}(?= (?:drop|shadow|outl|bord|str)\w*)")
            style = replace(style, edge=color)
    families = sorted({face.family for face in installed()}, key=lambda name: (-len(name), name))
    named = {re.escape(name.casefold()): (name,) for name in families}
    # A font may be called "Sans" or "Symbol", so one word names a font only before "font".
    named = {key if " " in key else f"{key}(?= font| *$)": value for key, value in named.items()}
    if fonts := next((names for key, names in (named | _TWINS).items() if take(key)), None):
        style = replace(style, fonts=fonts)
    for pattern, fields in _WORDS.items():
        if take(pattern) and not (opacity and "opacity" in fields):
            style = replace(style, **fields)
    rest = " ".join(re.sub(_FILLER, " ", rest).split())
    if color := parse_color(rest):
        return replace(style, color=color), ""
    return style, rest


def _installed(names: tuple[str, ...]) -> bool:
    wanted = {name.casefold() for name in names}
    return names == FAMILIES["sans"] or any(f.family.casefold() in wanted for f in installed())
