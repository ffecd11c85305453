"""Noun phrases: which ones mean the whole picture, which name a thing, and which a color."""

import re

from ..imaging.palette import parse_color
from .lexicon import ACTION, DETERMINER, NEGATION, PICTURE, PREPOSITION
from .patterns import has, one_of, starts, without

PEOPLE = {
    "he": "man", "him": "man", "she": "woman", "her": "woman", "them": "people", "me": "person",
    "us": "people", "i": "person", "we": "people",
}  # fmt: skip
BUT = one_of("except(?:_for)? expect but(?:_not)? besides other_than apart_from aside_from")
_ALL = one_of("entire whole overall full complete original input general current")
_THE_PICTURE = rf"(?:(?:the|this|my|our|that) )?(?:{_ALL} )*{PICTURE}(?:'s?)?"
_WHOLE = re.compile(
    rf"|it|its|it's|this|that|everything|all|it all|things|everywhere|overall|{_THE_PICTURE}"
    rf"|(?:the |this )?(?:{_ALL} )?(?:scene|view|canvas|file|whole thing|surface|interior"
    r"|(?:bed|bath|living |dining )?room|kitchen)"
    rf"|the {_ALL}|an? {PICTURE}"
    r"|(?:this|my|our) (?:ad|advert|advertisement|poster|flyer|banner|thumbnail|design)"
    rf"|(?:the )?(?:sepia|black and white|night|blurry) {PICTURE}"
    rf"|(?:this|my) (?:old |\w+ )?{PICTURE}(?: of .+)?"
)
# "In the photo" says nothing, but "in the picture frame" does.
_IN_THE_PICTURE = re.compile(
    rf" (?:in|from|of|on|to|for|across|throughout|over|within) {_THE_PICTURE}"
    r"(?![\w']| frame| on the wall| of )| in here$"
    rf"|(?:(?<=the)|(?<=this)) {PICTURE}(?:'s)?(?= background| area)"
)
# What is left over of an amount, a manner or a remark, and is no thing to look for.
_LEFTOVER = re.compile(
    r"^(?:[^a-z\ue000-\uf8ff]+|min(?:imum)?|full|zero|go|here|there|last|first|again|same|up|down"
    r"|completely|fully|totally|entirely|properly|evenly|both ways|why|only|third)$"
    r"|^(?:it|it's|that's|same for|using) (?!all$)|(?<![\w-])[+-]\d|="
)
# Abstract nouns, which have no region: "a brighter smile" is not a matter of exposure.
_ABSTRACT = one_of("""
    smiles? grin expressions? mood atmosphere vibes? feel feeling personality future life day story
    weather season climate style pose idea emotions? attitude outlook look time something anything
    situation theme version
""")
_CLAUSE_WORDS = one_of("""
    so because while when if until as than like into then more less too you i there's
""")
_BECOMING = (
    r"(?<!next )(?<!close )(?<!closest )(?<!ed )to(?! (?:the|his|her|my|its) (?:left|right))"
)
# CSS colors that are things first. They count as colors when the request says "color".
_THINGS_FIRST = one_of("""
    snow chocolate tomato salmon wheat linen coral plum olive lime orchid thistle seashell peru rose
    moccasin honeydew bisque firebrick mint peach ginger mustard lavender walnut
""")


def drop_picture(text: str) -> str:
    return _IN_THE_PICTURE.sub("", text)


def is_whole(phrase: str) -> bool:
    return _WHOLE.fullmatch(phrase.strip()) is not None


def noun(phrase: str) -> str:
    """The phrase with no leading article."""
    return re.sub(
        r"^(?:(?:the|a|an|this|that|these|those|my|our|some|any) )+", "", phrase.strip(" ,")
    )


def content_words(phrase: str) -> set[str]:
    """For telling whether two phrases speak of the same thing: "the dogs" and "left dog" do."""
    return {word.removesuffix("s") for word in re.findall(r"\w{3,}", phrase)} - {"the", "and"}


def target_of(phrase: str) -> str | None:
    """What to ground for a phrase; None for the whole picture."""
    phrase = re.sub(r"^(?:only|just) | only$|'s?$", "", phrase.strip(" ,"))
    if is_whole(phrase) or phrase == "the":
        return None
    if phrase in PEOPLE:
        return PEOPLE[phrase]
    phrase = re.sub(rf"^{_THE_PICTURE}(?:(?<=s) | (?=background))", "", phrase)
    phrase = re.sub(r"^(all|both)(?: of)? (?:the|these|those) ", r"\1 ", phrase)
    phrase = re.sub(r"^(?:her|his|my) top$", "shirt", phrase)  # not the top of the frame
    phrase = re.sub(r"^all (?=background)|(?<=skin) tones?$", "", phrase)
    phrase = re.sub(
        rf"^(?:everything|all) (?:else )?{BUT} ",
        "everything but ",
        phrase,
    )
    return (
        re.sub(r"^(?:(?:his|her|their|its|your|entire|whole) )+", "", noun(phrase)).replace(
            "_", " "
        )
        or None
    )


def names_thing(phrase: str) -> bool:
    """True for the whole picture, or for a plain noun phrase with no statement hidden in it."""
    if is_whole(phrase):
        return True
    head = re.split(rf" (?:{PREPOSITION}|that|who|which|wearing|holding)\b", phrase)[0]
    words = noun(head).split()
    return bool(
        words
        and not starts(f"an?|and|or|there|be|could|would|should|{PREPOSITION}", phrase)
        and not re.fullmatch(_ABSTRACT, words[-1])
        and not has(f"{_CLAUSE_WORDS}|{NEGATION}|{_BECOMING}", phrase)
        and not re.search(r"[,:()]|^[/+]|/$", phrase)
        and not _LEFTOVER.search(phrase)
        and not has(f"{ACTION}|it|him|them|an?", " ".join(words[1:]))
        and not (len(words) > 1 and starts(f"it|him|them|{PICTURE} (?!frame)", words[0] + " "))
        and not re.search(rf"\b(?:{PREPOSITION}|{DETERMINER}(?<!her)|and|or|but)$", phrase)
        and not (head != phrase and re.search(rf"(?<!the)(?<!'s) {ACTION}$", phrase))
    )


def plain_color(phrase: str, *, color_was_said: bool = False) -> str | None:
    """The color that the phrase names, when it says nothing else."""
    name = without(
        r"colou?r(?:ed)?|in color|(?:shade|tone) of|shade|hue|all|plain|completely"
        r"|pure|solid|flat|normal|properly|entirely|instead(?: of \w+)?",
        phrase,
    )
    color_was_said |= has("color|colored|shade|hue", phrase)
    bare = noun(name)
    is_thing = re.fullmatch(_THINGS_FIRST, bare) or (bare != name and bare == "orange")
    if (is_thing and not color_was_said) or not bare or parse_color(bare) is None:
        return None
    return bare
