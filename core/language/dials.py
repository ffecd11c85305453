"""Reads clauses that turn one dial: brighter, less contrast, too warm, sharpen the cat.

Every word must be accounted for, as the dial, a direction, an amount, filler or the target. With
any other word the clause is no dial, so "add a bright lamp" does not brighten.
"""

import re
from dataclasses import replace
from typing import Literal

from ..values.task import Control, Params, Task
from .categories import ends_in_noun
from .dial_meaning import DARKER, LIGHTER, direction_of, is_idiom, read_tonal_range
from .dial_words import AWAY, FUNCTION_WORD, TERMS, DialMatch, things_like_dials
from .lexicon import HUE, LOWER, RAISE, TONES, VERB
from .patterns import has, one_of, starts, without
from .phrases import is_whole, names_thing, target_of
from .quantities import take_quantity
from .sliders import with_unit

_LEADING = re.compile(rf"(?:{FUNCTION_WORD}(?: |$))*")
_TRAILING = re.compile(rf"(?:(?:^| ){FUNCTION_WORD})*$")
_LAST_WORDS = one_of("up down higher lower more less overall again")
_AFTER = re.compile(
    rf"(?P<context>(?:{FUNCTION_WORD}(?: |$))*?)(?:(?:of|on|in|to|for|from|around"
    rf"|at) (?P<thing>.+?))?(?P<end>(?: {_LAST_WORDS})*)"
)
# What a tone adjective may be said of, and still mean the whole picture.
_ASPECT_NOUN = one_of("""
    colors? tones? hues? lighting light color_(?:tones?|palette|pallet|temperature|scheme) palette
    pallet white_balance exposure tint rgb filter
""")
_ASPECT = re.compile(
    rf"(?:(?:the|all|overall|its|image|photo|picture)(?:'s)? )*{_ASPECT_NOUN}(?: (?:of|in"
    rf"|on) (.+))?"
)
_BLUR_LOOKS = {"motion": "motion", "radial|spin": "radial", r"pixelat\w+": "pixelate"}
_UNITS = {
    "brightness": ("stops", "percent", "times"),
    "color_tone": ("kelvin", "percent"),
    "blur": ("pixels", "percent"),
}

_TONAL_RANGES: dict[str, Control | None] = {
    "shadows": "shadows", "darks": "shadows", "blacks": "blacks",
    "highlights": "highlights", "whites": "whites", "midtones": None,
}  # fmt: skip
_OWN_COLORS = {  # what a thing goes back to, when another hue is taken out of it
    "green": one_of("grass lawn trees? leaves foliage hedges? bush(?:es)? plants? fields? forest"),
    "blue": one_of("sky sea ocean water lake pool"),
    "tan": one_of("skin faces? cheeks? nose hands? arms? legs? complexion"),
}
_LOWEST_LIGHT = 2000  # kelvin. A smaller number is a difference


def read_dial(clause: str) -> Task | None:
    spelled = with_unit(clause)
    text, quantity = take_quantity(spelled)
    if quantity.amount is not None and has(r"to \d+ ?%", spelled):  # "to 80%" is 20% less
        change = quantity.amount - 100
        quantity = replace(quantity, amount=abs(change), direction=1 if change > 0 else -1)
    text = re.sub(r"(?: in (?:tone|color)s?| all over| overall)$", "", text)
    things = things_like_dials(text)
    for dial, speech, sign, pattern in TERMS:
        for term in pattern.finditer(text):
            if term.start() in things:
                continue
            before, after = text[: term.start()].strip(), text[term.end() :].strip()
            parts = (
                _around_verb(before, after)
                if speech == "verbs"
                else _around_word(before, after, term[0])
            )
            if parts is None:
                continue
            found = DialMatch(dial, speech, sign, term[0], *parts)
            if task := _task(found, quantity, clause):
                return task
    return None


def lead_in(clause: str) -> str | None:
    """The words before a clause's dial, which a following fragment shares: "make the cat"."""
    text, _ = take_quantity(clause)
    for _, speech, _, pattern in TERMS:
        if speech != "verbs" and (terms := list(pattern.finditer(text))):
            lead = text[: terms[-1].start()].strip()
            if _around_word(lead, text[terms[-1].end() :].strip(), terms[-1][0]):
                return re.sub(r" ?\b(?:more|less)$", "", lead) if speech == "adjectives" else lead
    return None


def _around_verb(before: str, after: str) -> tuple[str, str] | None:
    if without("make|just|only|also|further|do", before):
        return None
    thing = re.sub(
        r"^(?:up|down|out|off)\b ?|(?: ?\b(?:up|down|out|off|more|some|further|again))+$", "", after
    )
    return "", thing


def _around_word(before: str, after: str, term: str) -> tuple[str, str] | None:
    lead = _LEADING.match(before)[0]  # type: ignore[index]
    trail = _TRAILING.search(before[len(lead) :])[0]  # type: ignore[index]
    subject = before[len(lead) : len(before) - len(trail)].strip()
    rest = _AFTER.fullmatch(after)
    if rest is None:
        # "Brighter sky", "warmer colors": a noun may follow when nothing else is said.
        is_bare = (
            not subject
            and not starts("an?|the", before.rpartition(" ")[2])
            and not has("add|give|put|remove", lead)
        )
        fits = (
            _ASPECT.fullmatch(after)
            or is_whole(after)
            or (is_bare and (term.endswith("er") or has("more|less", lead)) and " " not in after)
        )
        is_lamp = after == "light" and has(AWAY, lead)  # "remove the green light"
        return (before, after) if fits and is_whole(subject) and not is_lamp else None
    if rest["thing"] and not (is_whole(subject) or _ASPECT.fullmatch(subject)):
        return None
    if has("change", lead) and subject and (rest["thing"] or trail.strip() == "to"):
        return None  # "Change the light of the signal to green" names a result
    # In "nuke the green cast", what stands first is a verb that the grammar does not know.
    is_verb = has("the", trail) and not has(f"{LIGHTER}|{DARKER}", subject)
    if subject and (is_verb or not ends_in_noun(subject)):
        return None
    context = " ".join(f"{lead} {trail} | {rest['context']} {rest['end']}".split())
    return context, rest["thing"] or subject


def _task(found: DialMatch, quantity: Params, clause: str) -> Task | None:
    dial, thing = found.dial, found.thing
    control, color, look = dial.control, None, None
    if control in ("highlights", "shadows", "blacks", "whites"):
        return read_tonal_range(found, quantity, clause)
    if dial.kind == "brightness" and (tones := thing.removeprefix("the ")) in _TONAL_RANGES:
        control, thing = _TONAL_RANGES[tones], ""
    elif aspect := _ASPECT.fullmatch(thing):
        thing = aspect[1] or ""
    elif owned := re.fullmatch(r"((?:the )?(?:background|foreground|sky)|.+'s) colors?", thing):
        thing = owned[1]
    elif dial.kind == "saturation" and (
        hue := re.fullmatch(rf"(?:the )?({HUE})s?(?: colors?| tones?| hues?)?", thing)
    ):
        color, thing = hue[1], ""
    if dial.kind == "contrast" and found.speech == "adjectives" and has("colors?", found.thing):
        return None  # punchy colors are saturated ones
    if control == "balance" and has("daylight|tungsten|cloudy|shade|flash", thing):
        return None
    if control == "cast":
        color = _hue(found.term)
    direction = direction_of(found, quantity)
    if direction is None or not _is_target(thing) or is_idiom(found, thing, direction):
        return None
    if quantity.unit == "times" and quantity.amount and quantity.amount < 1:
        direction = -found.sign  # "half the contrast"
        if direction > 0:  # "half as dark" has no exact meaning
            quantity = Params(degree="strong")
    if quantity.unit not in (None, *_UNITS.get(dial.kind, ("percent", "times"))):
        return None
    kind = dial.kind
    if kind in ("sharpen", "blur", "denoise"):
        if direction < 0 and dial.opposite is None:
            return None
        kind, direction = (dial.opposite or kind) if direction < 0 else kind, 0
        if kind == "blur":
            look = next(
                (name for words, name in _BLUR_LOOKS.items() if has(words, found.term)), None
            )
    elif re.fullmatch(f"{HUE}s", found.term) and has(f"{RAISE}|{LOWER}|down|too", found.context):
        kind, control = "saturation", None  # "boost the blues" leaves the other colors alone
    elif direction == 0 and kind == "color_tone":
        control, color = "balance", None
    elif direction == 0 and found.term.startswith("color"):
        kind, control = "color_tone", "balance"
    elif direction == 0 and kind != "brightness":
        direction = 1
    signs: dict[int, Literal[-1, 1]] = {1: 1, -1: -1}
    is_a_light = quantity.unit == "kelvin" and (quantity.amount or 0) >= _LOWEST_LIGHT
    is_set = control == "balance" or (is_a_light and found.speech == "nouns")
    way = None if is_set else signs.get(direction)
    params = replace(quantity, control=control, direction=way, color=color, look=look)
    if control == "cast":
        own = (name for name, things in _OWN_COLORS.items() if has(f"{things}$", thing))
        params = replace(params, toward=next(own, None))
    return Task(kind, clause, target_of(thing), params)


def _is_target(thing: str) -> bool:
    """False for what is left of a second step: the "sharpen" of "sharpen add contrast"."""
    other_dials = "brightness|contrast|saturation|vibrance|sharpness|clarity|exposure"
    return names_thing(thing) and not (
        starts(VERB, thing) or has(other_dials, thing) or re.fullmatch(f"(?:the )?{TONES}", thing)
    )


def _hue(term: str) -> str:
    stem = re.sub(r"(?:ish|er|ness|ing|s)$", "", term.split()[0])
    return {"redd": "red", "blu": "blue", "purpl": "purple", "orang": "orange"}.get(stem, stem)
