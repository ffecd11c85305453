"""The words of the dials (brightness, contrast and so on), and the words for their direction."""

import re
from dataclasses import dataclass
from typing import Literal

from ..values.task import Control
from .lexicon import ADD, HUE, LOWER, PREPOSITION, RAISE, REMOVE
from .patterns import one_of


@dataclass(frozen=True)
class Dial:
    """A dial's words, by part of speech. A leading "-" marks a word for the low end."""

    kind: str
    control: Control | None = None
    nouns: str = ""
    adjectives: str = ""
    verbs: str = ""
    opposite: str | None = None  # for a dial that only goes up: the kind that goes the other way


_TINT = "(?:tint|cast|hue|tone|tinge|undertone|wash|overlay|filter|coloring|color|shade|channel)s?"
_ISH = "(?:redd|yellow|green|blue?|purpl|pink|orang|brown)(?:ish|er)"

_VEIL = "(?:white|gray|milky)(?:ish)?_(?:tint|overlay|tone|film|cast|wash|veil)"

# What follows "increase the".
DIAL_NOUN = (
    "(?:overall |color )?(?:brightness|contrast|saturation|colors?|exposure|sharpness"
    "|highlights|shadows|vibran|intensity|warmth|temperature|whites|blacks|clarity|light)\\w*"
)

# The first dial that accounts for a whole clause wins, so narrow ones come first.
DIALS = (
    Dial(
        "brightness",
        "highlights",
        "(?:blown(?:[_-]out)?_)?highlights highlight(?=_value|_level) bright_(?:areas|parts)",
    ),
    Dial(
        "brightness",
        "shadows",
        "shadows shadow(?=_value|_level|_tone|_percentage) (?:shadow|dark|darker)_(?:areas|parts)",
    ),
    Dial("brightness", "whites", "whites white_point"),
    Dial("brightness", "blacks", "blacks black_point"),
    Dial("contrast", "clarity", "clarity (?:local|micro|mid-?tone)[_-]?contrast"),
    Dial(
        "contrast",
        "haze",
        f"-haze -haziness -fog -mist -fogginess -{_VEIL}",
        "-hazy -foggy",
        "dehaze defog",
    ),
    Dial(
        "contrast",
        None,
        "(?:color_)?contrasts?",
        "contrasty contrasted contrasting punchy punchier -flat -flatter",
    ),
    Dial(
        "color_tone", "balance", "white_balanc(?:e|ing) color_balance color_cast color_correction"
    ),
    Dial(
        "color_tone",
        "temperature",
        "(?:color_)?temp(?:erature)? warmth warmness -coolness -coldness",
        "warm warmer warming -cool -cooler -cold -colder -cooling",
        "warm -cool",
    ),
    Dial("saturation", "vibrance", "(?:color_)?vibran(?:ce|cy)", "vibrant"),
    Dial(
        "saturation",
        None,
        "(?:color_)?saturation vividness colorfulness color_intensity intensity_of_"
        "(?:the_)?colors? intensity richness -dullness",
        "saturated oversaturated vivid colorful richer deeper intense -desaturated -undersaturated "
        "-muted -dull -duller -washed_out -faded",
        "saturate enrich liven(?=_up) deepen -desaturate -mute -unsaturate",
    ),
    Dial(
        "brightness",
        None,
        "brightness exposure overexposure lightness luminosity luminance illumination "
        "lighting (?:natural_)?light whiteness -darkness -underexposure",
        """bright brighter brightened brightening light lighter lightened exposed overexposed lit
        -dark -darker -darkened -dim -dimmer -underexposed""",
        "brighten lighten whiten illuminate overexpose light(?=_.*up) bright(?=_up|_the) "
        "-underexpose -darken -dim -dark(?=_the)",
    ),
    Dial(
        "sharpen",
        None,
        "sharpness sharpening crispness definition details? focus -blurriness -softness",
        "sharp sharper sharpened sharpen crisp crisper clear clearer detailed focused in_focus",
        "sharpen unblur deblur",
        opposite="blur",
    ),
    Dial(
        "blur",
        None,
        "(?:(?:gaussian|lens|motion|radial|spin|soft)_)?blur(?:ring)? pixelation",
        "blurry blurrier blurred out_of_focus unfocused pixelated",
        "(?:(?:gaussian|lens|motion|radial)_)?blur defocus pixelate",
        opposite="sharpen",
    ),
    Dial(
        "denoise",
        None,
        "-(?:color_|digital_|iso_)?noise -(?:film_)?grain -graininess noise_reduction "
        "-(?:jpe?g|compression)_art[ie]facts",
        "-noisy -grainy",
        "denoise",
    ),
    Dial(
        "color_tone",
        "cast",
        rf"(?:{HUE}|{_ISH})(?:_{_TINT})+ redness yellowness yellowing {HUE}s?",
        f"{_ISH} {HUE}",
    ),
    Dial("saturation", None, "colors?"),
)

_UP = one_of("""
    more higher high strong stronger greater extra additional add added give apply needs? lacks?
    lacking pop increased boosted good decent
""")
_DOWN = one_of(
    "less lower low weak weaker down fewer reduced decreased lowered tone soften cut back ease"
)
AWAY = one_of(
    "remove eliminate delete rid away out off clear clean kill lose cancel neutralize undo"
)
STATING = one_of("is are it's looks? seems? appears? feels? has there's")
FIX = one_of("fix correct adjust adjusted corrected fixed balance even auto better change recover")
_FILLER = one_of("""
    make turn get put set bring take have do use dial pull push let show the a an some any of its
    overall general is are it's be should to looks? appears? seems? feels? become so as too overly
    not isn't aren't enough much there there's has with just even still way that all again by and
    quite pretty kind sort rather well levels? amount filters? effect settings? adjustment values?
    tones? toned ambient in please could would go knock percentage increasing layers? rgb edit
""")
FUNCTION_WORD = f"(?:{RAISE}|{LOWER}|{_UP}|{_DOWN}|{AWAY}|{FIX}|{_FILLER})"

PartOfSpeech = Literal["nouns", "adjectives", "verbs"]


def _compile() -> list[tuple[Dial, PartOfSpeech, int, re.Pattern[str]]]:
    terms = []
    speeches: tuple[PartOfSpeech, ...] = ("verbs", "nouns", "adjectives")
    for dial in DIALS:
        for speech in speeches:
            for sign in (1, -1):
                words = [
                    w.lstrip("-")
                    for w in getattr(dial, speech).split()
                    if w.startswith("-") == (sign < 0)
                ]
                if words:
                    terms.append(
                        (dial, speech, sign, re.compile(rf"\b{one_of(' '.join(words))}(?![\w'-])"))
                    )
    return terms


TERMS = tuple(_compile())

# Adjectives of a dial that also name a thing. They are nouns where they end a noun phrase.
ALSO_THINGS = one_of("cooler lighter warmer dimmer flat")
_AS_A_THING = re.compile(
    rf"(?:\b(?:the|his|my|our|their|its)|^(?!make ).*\ban?"  # "the cooler", not "make it a ..."
    rf"|^(?:{REMOVE} (?:the|this|that|her)|{ADD} an?)(?: \w+){{0,3}}?)"  # "remove the water cooler"
    rf" ({ALSO_THINGS})(?=$| (?:{PREPOSITION}|away|out|off|up|down)\b)"
)


def things_like_dials(text: str) -> set[int]:
    """Where the text has a dial's word that names a thing, as in "remove the lighter"."""
    return {match.start(1) for match in _AS_A_THING.finditer(text)}


def kinds_named(text: str) -> set[str]:
    """The kinds of all the dials that the text has a word of."""
    return {dial.kind for dial, _, _, pattern in TERMS if pattern.search(text)}


@dataclass(frozen=True)
class DialMatch:
    """A dial's word in a clause, with the words around it."""

    dial: Dial
    speech: PartOfSpeech
    sign: int
    term: str
    context: str  # the function words around the term, which give the direction
    thing: str  # the remaining words, which name the target
