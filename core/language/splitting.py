"""Cuts a line into sentences, and a sentence at its commas and conjunctions."""

import re
from collections.abc import Iterator

from .dial_words import DIAL_NOUN
from .lexicon import ACTION, DETERMINER, PAINT, REMOVE, SIDE, VERB
from .patterns import one_of
from .phrases import BUT
from .politeness import command
from .quotes import QUOTE
from .tone_ranges import LIFTING_AND_HOLDING

RETRACTION = "scratch that"  # stands for every way to take a step back

# Pairs whose "and" joins no two steps or things.
_PAIRS = "|".join(
    (
        rf"{PAINT}(?:, {PAINT})*,? and (?:light |dark )?{PAINT}\b(?! (?:tint|cast))",
        rf"{SIDE}(?: side)? and (?:the )?{SIDE}\b(?= sides?| edges?| by|$|[,.]| of| and| then)",
        r"between (?:[\w'-]+ ){1,6}?and",
        r"one and a half|(?:light|bright) and airy|dark and (?:moody|stormy)|anything but",
        LIFTING_AND_HOLDING,
        r"(?:try|ahead) and|head and shoulders(?:, (?:square|\d+[:x]\d+))?",
        r"(?<=crop )(?:\w+ ){1,6}?and(?= (?:(?!crop )\w+ ){1,6}out of the frame)",
        one_of("""
            salt_and_pepper fish_and_chips mac(?:aroni)?_and_cheese bread_and_butter rock_and_roll
            up_and_down bow_and_arrow stars_and_stripes peanut_butter_and_jelly cup_and_saucer
            back_and_forth
        """),
    )
)
_SEQUENCE = one_of("""
    then after_that afterwards? finally lastly next(?!_to)(?=,|_[a-z]+_(?:the|it)) followed_by
    before_that before after (?:at_)?first(?:ly)?(?=,|_VERB) (?:second|third)(?:ly)?(?=,|_VERB)
""").replace("VERB", VERB)
_CONJUNCTION = one_of("""
    and but (?<!as_)(?<!even_)(?:al)?though however also plus while as_well_as along_with
    (?:as|so)_long_as provided(?:_that)?
""")
_LIMIT = one_of("""
    without except excluding apart_from other_than aside_from with_the_exception_of keeping leaving
    preserving maintaining especially unless
""")
# A lookbehind has one width, so each word that a comma is often missing after has its own.
_AFTER_PICTURE = one_of("(?<=photo) (?<=image) (?<=picture) (?<=ground)")
_CONNECTORS = (
    rf"(?:[,;]| - | -> | / |(?<![\w'-])(?:{_CONJUNCTION}|(?<!the ){_SEQUENCE})(?![\w'-])) ?",
    rf"(?:{_AFTER_PICTURE}|(?<= it)) (?=(?:leave|keep|don't|do not) )",
    rf"(?<=[a-z]) ?/ ?(?={VERB}\b(?! flop)|{DIAL_NOUN}|warmer|cooler)",  # "sharpen/denoise"
    r"\bwith (?=(?:a bit |a little |slightly )?(?:more|less) |an? (?:\w+ )?vignette)",
    rf" (?={_LIMIT} |[,;])",
)
_CONNECTOR = re.compile(f"((?:{'|'.join(_CONNECTORS)})+)")
SENTENCE_END = re.compile(
    r"(?<!\bmr)(?<!\bmrs)(?<!\bst)(?<!\be\.g)(?:[!?。]+|\.+(?!\d)|(?<=[a-z]{2})\.)"
    r"(?!(?:com?|org|net|uk)\b)"
    r"|: (?=(?:can|could|would) (?:you|\w+one)|is it possible)"
)


_STAYS = one_of("(?:does|do|is|are)(?:n't|_not)_(?:chang|affect) stay remain")
_WHICH = one_of("in on at with wearing holding behind next_to near who that")
# "All the cars but the red one" is one phrase, and "all the cars, but the sky is fine" is not.
_ALL_BUT = (
    rf"(?:everything|all) (?:else )?(?:(?:in|from) the \w+ )?{BUT}\b"
    rf"|(?:all|every\w*)(?: (?!and |then |it )\w+){{0,4}} but"
    rf"(?= (?:{DETERMINER}|me|mine|him|us)\b(?![^,.]*\b{ACTION}\b))"
)
# Wordings that put a connector in the wrong place, or hide one.
_REWRITES = {
    r"\((?:the )?([\w ]+) excluded\)": r", except the \1",
    r"\((?=only |just the |[^()]*\b(?:except|not|don't|without|keep|leave)\b)([^()]*)\)": r", \1",
    rf" so (?:that )?(?=[\w' ]+? {_STAYS})": ", ",
    rf"\beverywhere {BUT}": ", except",
    rf"\b({REMOVE})/(?:crop|edit|cut|{REMOVE})\b": r"\1",
    # Which one is meant
    r"\bthe (?:two|three|four) of us\b": "the people",
    rf"(?<=\w)(?<!you) ?\( ?(?:the one )?({_WHICH} [^()]*?) ?\)": r" \1",
    rf"(?<=\w) ?\(({PAINT} (?:shirt|dress|jacket|hat|coat|top|hoodie))\)": r" in the \1",
    rf"(?<=\w) ?\(({SIDE})\)": r" on the \1",
    rf"\b(the \w+), the one (?={_WHICH} (?![^,.]* is ))": r"\1 ",
    r"(?<=er) (?=not \w+er\b)|(?<=\w)(?<!but)(?<! is)(?<!and)(?<!are)(?<!'s) (?=not the )": ", ",
    # One step in two halves, or two steps in one
    r"\b(?:make|resize) (?:it|this) (?:to )?(square|[\d.]+:[\d.]+),? (?:but )?"
    r"(?:without (?:cropping|cutting)|by (?:extend|padd|outpaint)ing)[^,.]*": r"extend it to \1",
    # Corrections
    rf"\b{PAINT},? (?:sorry|i meant?|no),? (?={PAINT}\b)": "",
    r"[,.]? (?:actually,? no|no,? wait|wait,? no|scratch that)\b[,.]?": f". {RETRACTION}.",
}  # fmt: skip


def sentences(line: str) -> list[str]:
    for wording, plain in _REWRITES.items():
        line = re.sub(wording, plain, line)
    return SENTENCE_END.split(line)


def pieces(sentence: str) -> Iterator[tuple[str, str]]:
    """Each stretch of words between two connectors, with the connector before it."""
    tied = re.sub(
        rf"\b(?:{_PAIRS}|{_ALL_BUT})|\([^()]*\)|(?<=\d),(?=\d{{3}})",
        lambda pair: pair[0].replace(" ", "_~").replace(",", "_^") + "_",
        sentence,
    )
    connector = "."
    for index, piece in enumerate(_CONNECTOR.split(tied)):
        if index % 2:
            connector += piece
            continue
        untied = re.sub(r"(?<=\S)_(?![a-z~^])", "", piece).replace("_~", " ").replace("_^", ",")
        text = untied.strip(" :-")
        if turn := re.fullmatch(rf"({VERB}\b.*?)(?<!the) (first|last)", text):
            text, connector = turn[1], f"{connector} {turn[2]}"
        if re.search(rf"\w|{QUOTE}", command(text)):
            yield text, connector
            connector = ""
