"""The lexicon: every direction, amount and class of synonyms that more than one reader needs.

Tables map words to what they mean. Constants made with `one_of` are regular expressions.
"""

import re

from ..values.directions import SIDES, Side
from ..values.phrase import Order, Portion
from ..values.task import Degree, Unit
from .patterns import one_of

# Directions

# Names of a side: "the upper half".
SIDE_NAMES: dict[str, Side] = {side: side for side in SIDES} | {"upper": "top", "lower": "bottom"}
# Toward a side: "move it up".
MOTIONS: dict[str, Side] = {
    "left": "left", "leftward": "left", "leftwards": "left",
    "right": "right", "rightward": "right", "rightwards": "right",
    "up": "top", "upward": "top", "upwards": "top", "higher": "top",
    "down": "bottom", "downward": "bottom", "downwards": "bottom", "lower": "bottom",
}  # fmt: skip
# On one side of a landmark: "above the cat", "light from below".
SIDE_RELATIONS: dict[str, Side] = {
    "left of": "left", "right of": "right",
    "above": "top", "over": "top", "overhead": "top", "on top of": "top",
    "below": "bottom", "beneath": "bottom", "under": "bottom", "underneath": "bottom",
}  # fmt: skip
DIRECTIONS = SIDE_NAMES | MOTIONS | SIDE_RELATIONS

SIDE = one_of(" ".join(SIDE_NAMES))
MOTION = one_of(" ".join(MOTIONS))
DIRECTION = one_of(" ".join(words.replace(" ", "_") for words in DIRECTIONS))
CENTER = one_of("middle center centre central")
NEAR = one_of("next_to close_to beside near by")

# The end from which to count among several things: "the nearest dog".
_ENDS: dict[Order, str] = {
    "left": "leftmost|left most|left hand",
    "right": "rightmost|right most|right hand",
    "top": "topmost|uppermost|highest",
    "bottom": "lowest",
    "middle": "middle|center|centre|central",
    "front": "front|foreground|nearest|nearer|closest|closer",
    "back": "back|rear|background|distance|distant|farthest|furthest|farther|far",
    "largest": "biggest|bigger|largest|larger|tallest|taller|main",
    "smallest": "smallest|smaller|shortest|shorter",
}
ORDERS: dict[str, Order] = {**SIDE_NAMES}
ORDERS |= {word: order for order, words in _ENDS.items() for word in words.split("|")}
SIZES: dict[str, Order] = {
    "big": "largest", "large": "largest", "small": "smallest", "tiny": "smallest",
}  # fmt: skip
PORTIONS: dict[str, Portion] = {
    "half": "half", "third": "third", "quarter": "quarter", "quadrant": "quarter", "side": "side",
    "part": "part", "area": "part", "portion": "part", "section": "part", "region": "part",
    "corner": "corner", "edge": "edge", "border": "edge",
}  # fmt: skip


def sides_in(text: str) -> tuple[Side, ...]:
    """The sides that the text names, each once: ("top", "left") for "upper left corner"."""
    named = re.findall(rf"\b{DIRECTION}\b", " ".join(text.lower().replace("-", " ").split()))
    return tuple(dict.fromkeys(DIRECTIONS[words] for words in named))


# Amounts

BY = "(?:by |to )?(?:just |only |at least |about |around |roughly |approximately )?"
DEGREES: dict[Degree, str] = {
    "slight": BY + one_of("""
        (?:very_|ever_so_)?slight(?:ly)?
        (?:a_)?(?:very_)?(?:little|tiny|wee|small)_(?:bit|amount)(?:_of)?
        a_(?:bit|tad|touch|hint|smidge|notch)(?:_of)? a_little(?=_more|_less|_\\w+er\\b|$) a_little
        little(?=_more|_less|_\\w+er\\b|$) bit subtly subtle gentle gently lightly mildly mild
        (?:very_)?light(?=_retouch|_touch|_vignette|_grain|_blur|_sharpening)
        somewhat barely marginally marginal faintly faint kinda sorta
        (?:a|one|a_few|a_couple(?:_of)?)_(?:shade|notch)e?s?(?!_of)
    """),
    "strong": BY + one_of("""
        quite_a_(?:bit|lot) a_bunch a_few_stops a_(?:whole_)?lot(?:_of)? lots(?:_of)? a_ton
        a_great_deal a_(?:large|huge|great|significant|considerable)_amount
        (?:very_)?(?<!too_)(?<!as_)(?<!so_)much way far(?=_more|_less|_too|_\\w+er\\b) very really
        super extremely significantly greatly strongly drastically dramatically considerably heavily
        substantially massively intensely (?<!too_)strong heavy severely highly max maximum
        significant extreme
    """),
    "moderate": BY + one_of("moderately moderate a_(?:moderate|medium|fair)_amount noticeably"),
}  # fmt: skip

NUMBERS = {
    "a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "ten": 10, "fifteen": 15,
    "twenty": 20, "thirty": 30, "forty": 40, "forty five": 45, "forty-five": 45, "fifty": 50,
    "ninety": 90, "half a": 0.5, "a half": 0.5, "half": 0.5, "a third of a": 1 / 3,
    "one and a half": 1.5,
}  # fmt: skip
UNITS: dict[Unit, str] = {
    "stops": "(?:f-)?stops?|ev",
    "percent": "%",
    "degrees": "°|degrees?|degs?",
    "pixels": "px|pixels?",
    "kelvin": "k|kelvins?",
    "times": r"times|x(?! ?\d)",
}

RANKS = {"first": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "last": -1}
RANKS |= {"1st": 0, "2nd": 1, "3rd": 2, "4th": 3, "5th": 4}
COUNTS: dict[str, int | None] = {"all": None, "every": None, "each": None, "any": None}
COUNTS |= {"one": 1, "both": 2, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
COUNTS |= {str(number): number for number in range(1, 10)}

# Word classes and synonyms

PICTURE = one_of("image photo picture pic photograph shot selfie input")
DETERMINER = one_of("the a an this that these those my our his her their its some any all both")
PREPOSITION = one_of("""
    in on at to of from with by near next_to beside behind under underneath beneath below above over
    between around across inside outside along against into onto atop for in_front_of throughout
""")
NEGATION = one_of(r"not no never without neither nor avoid cannot \w+n't")
HUE = one_of("red orange yellow green cyan teal blue purple violet magenta pink brown gold golden")
PAINT = one_of(f"{HUE} black white gray silver beige navy tan")
SHADE = one_of("sage royal hot burnt electric dusty cobalt midnight")  # said before a color
TONES = one_of(f"shadows highlights midtones darks blacks whites {HUE}s")  # ranges, and no things

CHANGE = one_of("""
    change turn convert transform make swap switch replace set alter modify transfer render update
    substitute exchange adjust edit shift
""")
REMOVE = one_of("""
    remove delete erase eliminate get_rid_of take_out take_away take_off edit_out photoshop_out
    cut_out crop_out clear_away clear_out clean_out wipe_out wipe_away paint_out rub_out hide lose
    discard omit exclude filter_out removal_of ditch
""")
ADD = one_of("add insert put place include draw attach introduce hang stick incorporate install")
RAISE = one_of("""
    increase boost raise enhance improve intensify amplify heighten strengthen bump pump crank punch
    amp lift up maximize elevate accentuate emphasize upgrade
""")
LOWER = one_of("decrease reduce lower lessen diminish drop minimize tame subdue weaken downplay")

_OTHER_VERBS = one_of("""
    brighten lighten darken illuminate dim saturate desaturate sharpen unblur deblur denoise dehaze
    blur soften pixelate flip rotate straighten crop resize rescale upscale downscale shrink enlarge
    zoom extend expand outpaint uncrop widen move relocate reposition give apply use fix correct
    restore repair retouch colorize recolor invert write extract isolate solve take get bring let
    have create generate relight whiten deepen stretch squeeze censor heal vectorize cartoonize
    stylize redraw reimagine recreate neutralize recover show fill mute photoshop blend dye
    enrich liven overexpose underexpose
""")
_ALSO_NOUNS = one_of("""
    paint color tint mirror warm cool light tone dial clear clean smooth level scale cut trim touch
    open close cover dress focus center fade balance highlight pad frame tilt spin bend mask wash
""")
# What opens a step. "Paint" does so in "paint the door", and not in "a brush and paint cans".
VERB = (
    f"(?!lower (?:left|right|corner|half|part|third|portion))"
    f"(?:{CHANGE}|{REMOVE}|{ADD}|{RAISE}|{LOWER}|{_OTHER_VERBS}"
    rf"|{_ALSO_NOUNS}(?= (?:{DETERMINER}|it|them|him|up|down|out|off|{PICTURE})\b))"
)

# Words that turn a noun phrase into a statement: "the girl wear" is not a thing to look for.
ACTION = one_of("""
    is are was were be been become becomes has have should would could can(?=_be|_see) will must
    needs? wants? look looks appear appears seem seems feel feels resemble wear wears hold holds
    glow glows shine shines smile smiles laugh frown cry sit stand lie sleep run jump fly swim dance
    eat drink ride carry lift raise say says speak open close bloom burn melt sparkle emit breathe
    spit play walk turn go get make lower wave shake bend kneel wink bark climb kiss hug point stare
    blush
""")
MATERIAL = one_of("""
    wooden wood metal metallic steel glass marble stone brick plastic leather ceramic paper fabric
    denim silk velvet wool rubber chrome copper bronze concrete crystal ice lego porcelain cardboard
    shiny glossy matte rusty furry fluffy striped spotted dotted checkered plaid floral transparent
    translucent glowing sparkly glittery stormy cloudy foggy misty starry wet dirty old young
""")
