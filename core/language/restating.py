"""Restates a wish as a plain command. The grammar still reads its numbers, sizes and colors."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import prod
from pathlib import Path
from string import Formatter

import yaml

from ..imaging.palette import with_hue
from ..values.doubt import UNMEASURED
from .classifier import classify
from .combining import FRAMING, NEUTRAL, NEW_GROUND
from .dependents import SURROUNDINGS
from .glossary import color_in, english_phrase, gloss
from .lexicon import DETERMINER, HUE, PREPOSITION, SIDE, sides_in
from .patterns import has, starts, without
from .phrases import PEOPLE, is_whole, noun, plain_color
from .places import LIES_AT, frame_sides
from .pronouns import is_a_person
from .quantities import take_quantity
from .quotes import QUOTE
from .shots import SPEC
from .sizing import take_shape
from .spelling import respell
from .tagger import CONNECTOR, Wish
from .text_style import STYLE_WORD

_DEGREES = {"slight": "a bit", "strong": "a lot"}
_UNITS = {"percent": "%", "times": "x"}
_SHARES = {"half": "50%", "third": "33.3%", "quarter": "25%"}
_DANGLING = rf"(?:{PREPOSITION}|the|an?|and)"
_IMPLYING = (*NEW_GROUND, "balance")  # these find their own subject, or need none
_STATED = re.compile(r"(?P<target>.+?) (?:is|are) (?P<value>.+)")
_WRITING = r"text|writ\w+|words?|caption|title|say\w*|reads?|label|watermark|name|add|put"
_SLOT_OF = dict.fromkeys(("it", "thing", "of", "centered"), "target") | {"color": "value"}
_SHORT = 3  # words. A foreign wish this short speaks of the same thing as the one before it


def restate(wish: Wish, intent: str) -> tuple[str, float] | None:
    """The command, and the chance that its fields are right. None if a field is missing."""
    if "value" in wish.spans and has(f"anything but {re.escape(wish.spans['value'])}", wish.text):
        return None
    if intent == "true_color" and not wish.spans and (stated := _STATED.fullmatch(wish.text)):
        wish = replace(wish, spans=stated.groupdict())
    fields, chances = dict(_exact_fields(wish)), dict(wish.span_chances)
    for slot in wish.spans:
        fields[slot], translated = _in_english(wish, slot)
        chances[slot] *= translated
    is_a_guess = wish.spans.get("target", "") not in wish.text or chances["target"] < UNMEASURED
    is_the_ground = intent in NEW_GROUND and _is_old_ground(wish, fields.get("target", ""))
    is_implied = intent in _IMPLYING and "target" in fields and (is_a_guess or is_the_ground)
    is_a_place = intent == "shadows_up" and starts(PREPOSITION, wish.spans.get("target", ""))
    if is_implied or is_a_place or is_whole(fields.get("target", "-")):
        del fields["target"]
    if intent == "recolor" and re.fullmatch(f"the {HUE}", fields.get("target", "")):
        fields["target"] += " parts"
    if target := fields.get("target"):
        target = fields["target"] = re.sub(" behind$", " in the back", target)
    points_back = not wish.is_english and len(wish.text.split()) <= _SHORT
    fields["it"] = target or ("it" if points_back else "the picture")
    fields["of"] = f"on {target}" if target else ""
    if target or intent != "remove" or not starts("no", wish.text):  # the grammar reads "no bins"
        fields["thing"] = target or "it"
    if target and has(r"cent(?:er|r)\w*|middle", wish.text):
        fields["centered"] = target
    if value := fields.get("value"):
        fields["neutral"] = "white" if has("white", value) else "gray"
        fields["sky"] = f"a {without('^an?|^the|^some|sky|one', value)} sky"
    if color := _color(wish, value or ""):
        fields["color"] = fields["value"] = color
        chances["value"] = wish.span_chances["value"]
    for command in _commands().get(_narrowed(intent, fields, wish.text), ()):
        names = {name for _, name, _, _ in Formatter().parse(command) if name}
        if names <= fields.keys():
            text = " ".join(command.format_map(fields).split())
            is_number_lost = _has_a_number(wish) and not re.search(r"\d", text)
            slots = {_SLOT_OF.get(name, name) for name in names} & chances.keys()
            if intent in FRAMING and has("in black and white", wish.text):
                text += "; make it black and white"
            return text, prod(chances[slot] for slot in slots) * (0.5 if is_number_lost else 1)
    return None


def _is_old_ground(wish: Wish, target: str) -> bool:
    said = re.escape(wish.spans.get("target", "-"))
    return has(f"{SURROUNDINGS}$", target) or has(f"(?:swap|replace|change) {said}", wish.text)


def _narrowed(intent: str, fields: dict[str, str], said: str) -> str:
    """The intent that serves these fields best."""
    target, value = fields.get("target", ""), fields.get("value", "")
    if intent == "crop" and fields["waist"] and not target:
        return "headshot"
    if intent == "contrast_down" and has("shadows?", said):
        return "shadows_up"
    if intent == "true_color" and has(NEUTRAL, value):
        return "neutral"
    if intent == "alter" and "color" in fields and has("as if", said):
        return "recolor"
    if intent == "recolor" and is_a_person(target):
        return "alter"  # only an editor can tell what on them is to change
    if intent in ("true_color", "recolor"):
        return "sky_blue" if target == "the sky" and has("blue", value) else "recolor"
    if intent in ("light", "hour") and has("(?:normal|natural|^)(?: ?day)?light", value):
        return "balance"
    if intent == "crop" and "x" in fields.get("shape", ""):
        return "resize"  # a client's size is that of the file, not of a window
    if intent == "remove_text" and has("(?:license|number) plates?", target):
        return "blur"  # most are too small to be read as text
    if intent == "blur" and (behind := re.match("(.+?) (?:behind|in the back$)", target)):
        sense = classify("senses", noun(behind[1]))
        return "bokeh" if sense and sense[0] == "scenery" else intent
    return "backdrop" if intent in NEW_GROUND and "color" in fields else intent


def _has_a_number(wish: Wish) -> bool:
    """Not "his 80th", nor a product shot's canvas, which is read later from the user's words."""
    told = without(SPEC, wish.text) if wish.intent in NEW_GROUND else wish.text
    return re.search(r"\d(?!\d*(?:st|nd|rd|th)\b)", told) is not None


def kept_things(wish: Wish) -> str | None:
    is_another = wish.spans.get("keep") not in (None, wish.spans.get("target"))
    return _in_english(wish, "keep")[0] if is_another else None


def _in_english(wish: Wish, slot: str) -> tuple[str, float]:
    span, is_thing = wish.spans[slot], slot in ("target", "keep")
    if wish.is_english:
        text, chance = respell(re.sub(rf"^(?:is|are) |(?: {_DANGLING})+$|'s$", "", span)), 1.0
        text = re.sub(rf", (?=(?:{SIDE} ?)+$)", " at the ", text)
        text = _the(text.replace(", and ", ", ").replace(", ", " and ")) if is_thing else text
    else:
        phrases = [english_phrase(part) for part in CONNECTOR.split(span)[::2] if part] or [("", 0)]
        text, chance = " and ".join(one for one, _ in phrases), min(one for _, one in phrases)
    if slot == "place":
        return text if starts(f"{PREPOSITION}|across|along", text) else f"to {text}", chance
    if is_thing or wish.is_english:
        return text, chance
    return (text.removeprefix("the ") if chance > 0.5 else span), 1.0  # for an editor


def _the(thing: str) -> str:
    bare = re.sub("^(?:an?|some) ", "", thing)
    return bare if starts(DETERMINER, bare) or bare in PEOPLE else f"the {bare}"


def _color(wish: Wish, value: str) -> str | None:
    if code := re.search(r"#[0-9a-f]{6}\b", wish.text):
        return code[0]
    if wish.is_english:
        ground = re.search(r"\bon (?:an? )?(.+?)(?:,|$| \d| canvas| back)", wish.text)
        if not value and wish.intent in NEW_GROUND:
            value = ground[1] if ground else wish.text.partition(",")[0]
        words = re.split(" (?:and|rather|instead) ", value)[0].split()
        is_paint = wish.intent in ("recolor", "true_color", "border")
        # "Matte charcoal" is charcoal, and "cobalt blue glaze" is cobalt blue.
        parts = [words[at:] for at in range(3)] + [words[:-1]] * (len(words) > 1)
        names = [value, *(with_hue(" ".join(part)) for part in parts if is_paint)]
        return next(filter(None, (plain_color(one, color_was_said=True) for one in names)), None)
    said = gloss(wish.spans.get("value", ""))
    return color_in(said) if len(said.split()) <= 2 else None


def _exact_fields(wish: Wish) -> Iterator[tuple[str, str]]:
    """What the wish says outside the names of things."""
    text = wish.text
    for slot in wish.spans.keys() & {"target", "keep"}:
        text = text.replace(wish.spans[slot], " ")
    text = respell(text) if wish.is_english else gloss(text)
    quantity = take_quantity(text)[1]
    exact = f"{quantity.amount or 0:g}{_UNITS.get(quantity.unit or '', f' {quantity.unit}')}"
    amount = f"by {exact}" if quantity.amount else _DEGREES.get(quantity.degree or "", "")
    number = re.search(r"\d+(?:\.\d+)?", text)
    width = "a lot" * has(r"(?:wide|thick|broad) (?:\w+ )?(?:border|mount|mat|frame)", text)
    yield "amount", amount or ("a bit" if has("thin|narrow", text) else width)
    yield "waist", "from the waist up" if has("waist", wish.text) else ""
    if has("same|(?:keep|leave|preserve|lose) (?:the|its|his|her|my)", text):
        yield "quality", ""
    if quantity.degree or has("much|subtle|light|drastic|overboard|crazy", text):
        yield "little", ""
    yield "clean", "; fix the white balance" if has(r"clean\w*", text) else ""
    yield "unfaded", "; increase the contrast" if has("muddy|murky|faded|washed.out", text) else ""
    yield "tightly", "tightly" if has(r"tight\w*|close\w*|fill\w*|crop in", text) else ""
    yield "angle", f"{number[0]}°" if number else amount
    if share := re.search(rf"\b(?:{'|'.join(_SHARES)})\b", text):
        yield "share", _SHARES[share[0]]
    if has("blu(?:e|ish).green|green(?:ish|y)?.blue", text):
        yield "hue", "teal"
    elif hue := re.search(rf"\b(?=(?P<hue>{HUE}))\w+?(?:s|e?r|d?ish|y|ness|ed)?\b|\bbluish", text):
        yield "hue", hue["hue"] or "blue"
    is_each = has(r"(?:all|each|every|both) \w+", text)
    sides = frame_sides(text) if is_each else sides_in(without("it down", text))
    if sides := sides or tuple(side for words, side in LIES_AT.items() if has(words, text)):
        yield "sides", " and ".join(sides)
        if has("off|los\\w+|less", text):
            yield "lost", " and ".join(sides)
    shape = take_shape(text.replace("vertical", "portrait").replace("horizontal", "landscape"))[1]
    if shape.ratio:
        ratio = Fraction(shape.ratio).limit_denominator(100)
        yield "shape", f"{ratio.numerator}:{ratio.denominator}"
    elif shape.width:
        yield from dict.fromkeys(("shape", "pixels"), f"{shape.width}x{shape.height}").items()
    number = None if shape.ratio else number
    if quantity.unit in _UNITS:
        yield "size", f"{'by' if has('by', text) else 'to'} {exact}"
    elif number and float(number[0]) < 10:
        yield "size", f"{number[0]}x"
    elif number and has("long(?:est)?|max(?:imum)?|at most|no more than|fit", text):
        yield "size", f"the longest side to {number[0]} px"
    elif number:
        yield "size", f"to {number[0]} px {'tall' if has('tall|high|height', text) else 'wide'}"
    yield from _text_fields(wish, text)


def _text_fields(wish: Wish, text: str) -> Iterator[tuple[str, str]]:
    quotes, value = re.findall(QUOTE, wish.text), wish.spans.get("value", "")
    words = re.sub(rf"^an? (?:(?:{STYLE_WORD}|{HUE}) )+", "", value)  # "a big red SOLD"
    new = next(iter(re.findall(QUOTE, value) or quotes[-1:]), words)
    manner = re.sub(rf"\b{SIDE}\b", "", text.replace(words, "") if words else text)
    style = [*re.findall(STYLE_WORD, manner), color_in(manner)]
    yield "style", f"in {' '.join(filter(None, style))} letters" if any(style) else ""
    yield "quoted", "".join(quotes[:1])
    if new and (quotes or not wish.is_english or has(_WRITING, text)):
        yield "quote", new
    if old := next((quote for quote in quotes if quote != new), None):
        yield "old", old


@cache
def _commands() -> dict[str, list[str]]:
    return dict(yaml.safe_load(Path(__file__).with_name("intents.yaml").read_text("utf-8")))
