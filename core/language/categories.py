"""What sort of thing a phrase names, where the grammar needs to know."""

import re
from typing import Literal

from .classifier import classify
from .dial_words import ALSO_THINGS
from .lexicon import MATERIAL, PAINT, PICTURE, SHADE
from .patterns import one_of

# thing: "red bus". scenery: "snowy forest". quality: "rusty", "lying down". tone: "luminous".
Sense = Literal["thing", "scenery", "quality", "tone"]
SENSES: tuple[Sense, ...] = ("thing", "scenery", "quality", "tone")

_PLAIN_NOUNS = one_of(f"""
    {PICTURE} it this that sky background foreground subject face skin hair eyes shirt man woman
    person people side left right half corner center middle area colors? tones? hues? lighting light
    shadows highlights can top
""")


def sense(phrase: str) -> Sense | None:
    """None when the model is not available."""
    if re.fullmatch(f"an? {ALSO_THINGS}", phrase):
        return "thing"
    guess = classify("senses", phrase)
    return next((name for name in SENSES if guess and guess[0] == name), None)


def ends_in_noun(phrase: str) -> bool:
    """Tells "the sports car" from "the car metallic", in "make ... blue"."""
    *rest, last = phrase.split()
    if (
        re.fullmatch(f"{_PLAIN_NOUNS}|.*'s?", last)
        or not rest
        or re.fullmatch("the|this|that|my|his|her|their|both|all|.*'s", rest[-1])
    ):
        return True
    if re.fullmatch(f"(?!glass|stone|paper)(?:{MATERIAL}|{PAINT}|{SHADE}|dark|bright)", last):
        return False
    return sense(last) not in ("quality", "tone")
