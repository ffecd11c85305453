"""Reads clauses about things: extract, remove, move and add, besides changes."""

import re

from ..values.task import Params, Task
from .backgrounds import BACKGROUND, cut_out, is_background, new_background
from .changes import read_change, read_making
from .lexicon import ADD, CENTER, CHANGE, MOTION, PAINT, PREPOSITION, REMOVE, SIDE, TONES
from .patterns import has, one_of, starts, without
from .phrases import PEOPLE, is_whole, noun, target_of
from .quantities import take_quantity
from .transformations import NOT_THINGS

_WAY = one_of(f"{MOTION} forwards? backwards? back closer further farther away")
_SURFACES = one_of("table desk counter floor shelf room street road sky")  # these stay, cleared
_DAMAGE = one_of("holes? cracks? splits? chips? dents? scratch(?:es)? patch(?:es)?")
_LIMBS = one_of("arms? hands? legs? head camera")


def read_object(clause: str) -> Task | None:
    readers = (_extract, _remove, _move, _add, read_change, read_making)
    return next((task for read in readers if (task := read(clause))), None)


def _extract(clause: str) -> Task | None:
    match = re.fullmatch(
        r"(?:extract|isolate|segment|make a cutout of|(?:keep"
        r"|leave) only) (.+?)(?: from (?:the|its) background)?",
        clause,
    )
    if match is None or is_whole(match[1]):
        return None
    return cut_out(clause, f"everything but the {target_of(match[1].split(', ')[0])}")


def _remove(clause: str) -> Task | None:
    text = re.sub(r"^(edit|photoshop|take) (.+) out (in|on|at|to) ", r"\1 out \2 \3 ", clause)
    match = re.fullmatch(
        rf"(?:{REMOVE}|clear(?= the| all)(?! the {_SURFACES})) (.+?)"
        r"|(?:take|edit|photoshop|cut|crop|get|paint|wipe|clone) (.+?) "
        r"(?:out|away|off)(?: of .+| from .+| completely)?"
        rf"|(?:fill in|patch|heal) (the (?:\w+ )?{_DAMAGE}\b.*)|(.+) removal|no (background)",
        text,
    )
    if match is None:
        return None
    if re.fullmatch("cut (?:it|this) out", clause):
        return cut_out(clause, "background")
    phrase = without("completely|entirely|totally", next(filter(None, match.groups())))
    phrase = re.sub("^all (?:of )?(?=(?:the )?background$)", "", phrase)
    if lifted := re.fullmatch(r"(.+) from (?:its|their|his|her) background", phrase):
        return cut_out(clause, f"everything but the {target_of(lifted[1])}")
    if is_background(phrase.partition(" no ")[0]) and not has("and", phrase):
        return cut_out(clause, "background")
    phrase = re.sub(
        r" (?:from|out of|off of|off) (?:the )?(?=\w)",
        lambda m: " in the " if has("background|foreground", m.string[m.end() :]) else " on the ",
        re.split(rf", (?=\w+(?:ing|ed)\b|{PREPOSITION} |which|who)", phrase)[0],
    )
    phrase = re.sub(r"\bon the (his|her|their|my|its|this|behind|a) ", r"on \1 ", phrase)
    phrase = re.sub(r"\bon the (?=(?:under|around|beside|above|below) )", "", phrase)
    target = target_of(phrase)
    if target and target.startswith("everything but"):
        return cut_out(clause, target)
    head = re.split(rf" {PREPOSITION} ", phrase)[0]
    if re.search(rf"\b{NOT_THINGS}$", head) or (
        target is None and phrase not in ("it", "this", "that")
    ):
        return None
    return Task("remove_object", clause, target)


def _move(clause: str) -> Task | None:
    text, quantity = take_quantity(clause)
    match = re.fullmatch(
        rf"{CHANGE} (?:the )?(?:position|location|placement) of (.+?) to (.+)", text
    )
    verbs = "move|shift|relocate|reposition|drag|slide|nudge|push"
    for link in (
        rf"(?:to|towards?|onto|into|next to|(?:closer|further|farther|away) (?:to"
        rf"|from))\b.+|{_WAY}",
        rf"(?!of){PREPOSITION} .+",
    ):
        match = match or re.fullmatch(rf"(?:{verbs}) (.+?)(?: from .+?)?? ((?:{link}))", text)
    match = match or re.fullmatch(r"(?:make|bring) (.+?)(?: look)? (closer to .+)", text)
    if (
        match is None
        or (is_whole(match[1]) and match[1] != "it")
        or has(f"{NOT_THINGS}$", match[1])
        or (has(_LIMBS, match[1]) and not has("position", text))
    ):
        return None
    place = re.sub(r"^(?:to|towards?|into) (?:the )?", "", match[2])
    params = Params(place=place, degree=quantity.degree, amount=quantity.amount, unit=quantity.unit)
    return Task("move_object", clause, target_of(match[1]), params)


def _add(clause: str) -> Task | None:
    if given := re.fullmatch(
        r"give (.+?) ((?:an?|some|two|three) .+)|give (him|her|them|the \w+) (.+)", clause
    ):
        receiver, content = given[1] or given[3], given[2] or given[4]
        place = None if is_whole(receiver) else f"on {receiver}"
    elif match := re.fullmatch(
        rf"(?:{ADD}(?: in)?|create|generate|(?:let|have) there be|there should be) (.+?)(?: ((?!of "
        rf"|with |for ){PREPOSITION} .+))?",
        clause,
    ):
        content, place = match[1], match[2]
    else:
        return None
    if staged := re.fullmatch(
        rf"(?:put|place) (?:.+ )?(?:on|onto|against|in front of) ((?:an? )?(?!the ).*{BACKGROUND})",
        clause,
    ):
        return new_background(clause, staged[1])
    if re.search(rf"\b(?:{NOT_THINGS}|more {PAINT})$", content) or (given and place is None):
        return None
    if content in PEOPLE or has("attention|blur", content):
        return None
    if is_background(content):
        return new_background(clause, content)
    if place and has(f"{TONES}$", place):
        return None
    if starts("put|place", clause) and starts("the|him|her|them|it|me|us", content):
        return None  # moving it, adding it or a new scene around it: an editor can tell which
    place = place and re.sub(rf"^(?:to|in|at|on) the (?=(?:{SIDE}|{CENTER})\b)", "", place)
    return Task("add_object", clause, None, Params(content=noun(content), place=place))
