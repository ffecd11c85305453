"""Restates a wish as a plain command. The grammar still reads its numbers, sizes and colors."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from pathlib import Path
from string import Formatter

import yaml

from ..values.directions import Side
from .glossary import color_in, english_phrase, gloss
from .lexicon import DETERMINER, HUE, PREPOSITION, SIDE, sides_in
from .patterns import has, starts, without
from .phrases import PEOPLE, is_whole, plain_color
from .places import frame_sides
from .quantities import take_quantity
from .quotes import QUOTE
from .shots import SPEC
from .sizing import take_shape
from .spelling import respell
from .tagger import CONNECTOR, Wish

_DEGREES = {"slight": "a bit", "strong": "a lot"}
_UNITS = {"percent": "%", "times": "x"}
_SHARES = {"half": "50%", "third": "33.3%", "quarter": "25%"}
_LIES_AT: dict[str, Side] = {"headroom|ceiling|sky": "top", "floor|foreground": "bottom"}
_DANGLING = rf"(?:{PREPOSITION}|the|an?|and)"
_SPAN_SLACK = 0.3  # a span with one doubtful word mostly still names the right thing
_SHORT = 3  # words. A wish this short speaks of the same thing as the one before it


def restate(wish: Wish, intent: str) -> tuple[str, float] | None:
    """The command, and the chance that its fields are right. None if a field is missing."""
    fields = dict(_exact_fields(wish))
    chances = {}
    for slot in ("target", "keep", "value", "place"):
        if slot in wish.spans:
            fields[slot], chances[slot] = _in_english(wish, slot)
    if is_whole(fields.get("target", "-")):
        del fields["target"]
    target = fields.get("target")
    points_back = has("it|them", wish.text) or len(wish.text.split()) <= _SHORT
    fields["it"] = target or ("it" if points_back else "the picture")
    fields["thing"], fields["of"] = target or "it", f"on {target}" if target else ""
    if color := _color(wish, fields.get("value", "")):
        fields["color"] = fields["value"] = color
        chances["value"] = 1.0
    for command in _commands().get(intent, ()):
        names = {name for _, name, _, _ in Formatter().parse(command) if name}
        if names <= fields.keys():
            text = " ".join(command.format_map(fields).split())
            is_number_lost = _has_a_number(wish, text) and not re.search(r"\d", text)
            used = [chance for slot, chance in chances.items() if fields.get(slot, "\0") in text]
            slack = _SPAN_SLACK if used else _SPAN_SLACK / 2  # a target may have been missed
            spans = wish.span_chance + slack if names - {"amount"} else 1.0
            return text, min([*used, spans, 0.5 if is_number_lost else 1.0])
    return None


def _has_a_number(wish: Wish, command: str) -> bool:
    """Not "his 80th", nor a product shot's canvas, which is read later from the user's words."""
    told = without(SPEC, wish.text) if "background" in command else wish.text
    return re.search(r"\d(?!\d*(?:st|nd|rd|th)\b)", told) is not None


def kept_things(wish: Wish) -> str | None:
    return _in_english(wish, "keep")[0] if "keep" in wish.spans else None


def _in_english(wish: Wish, slot: str) -> tuple[str, float]:
    spans = wish.spans[slot]
    is_thing = slot in ("target", "keep")
    if is_thing and wish.is_english and not _are_listed(spans, wish.text):
        spans = spans[:1]  # "lose the boat, i only want the water"
    if wish.is_english:
        spans = tuple(_completed(span, wish.text) for span in spans)
        trimmed = [re.sub(rf"^(?:is|are) |(?:(?:^| ){_DANGLING})+$", "", span) for span in spans]
        phrases = [(respell(_the(s) if is_thing else s), 1.0) for s in filter(None, trimmed)]
    else:
        phrases = [english_phrase(span) for span in spans]
    texts = [text for text, _ in phrases] or ["it"]
    chance = min((chance for _, chance in phrases), default=0.5)
    if is_thing:
        return " and ".join(texts), chance
    if slot == "place":
        return texts[0] if starts(PREPOSITION, texts[0]) else f"to {texts[0]}", chance
    if wish.is_english:
        return " ".join(texts), chance
    return (texts[0].removeprefix("the ") if chance > 0.5 else spans[0]), 1.0  # for an editor


def _completed(span: str, text: str) -> str:
    """A span cannot end in a possessive: "the jar and its" takes the next word in."""
    longer = re.search(rf"{re.escape(span)} \w+", text) if has("(?:its|their)$", span) else None
    return longer[0] if longer else span


def _are_listed(spans: Sequence[str], text: str) -> bool:
    return re.search(f"(?:{CONNECTOR.pattern})".join(map(re.escape, spans)), text) is not None


def _the(thing: str) -> str:
    bare = re.sub("^(?:an?|some) ", "", thing)
    return bare if starts(DETERMINER, bare) or bare in PEOPLE else f"the {bare}"


def _color(wish: Wish, value: str) -> str | None:
    if wish.is_english:
        return plain_color(value, color_was_said=True)
    said = gloss(" ".join(wish.spans.get("value", ())))
    return color_in(said) if len(said.split()) <= 2 else None


def _exact_fields(wish: Wish) -> Iterator[tuple[str, str]]:
    """What the wish says outside the names of things."""
    text = wish.text
    for span in (*wish.spans.get("target", ()), *wish.spans.get("keep", ())):
        text = text.replace(span, " ")
    text = respell(text) if wish.is_english else gloss(text)
    quantity = take_quantity(text)[1]
    exact = f"{quantity.amount or 0:g}{_UNITS.get(quantity.unit or '', f' {quantity.unit}')}"
    amount = f"by {exact}" if quantity.amount else _DEGREES.get(quantity.degree or "", "")
    number = re.search(r"\d+(?:\.\d+)?", text)
    yield "amount", amount
    yield "angle", f"{number[0]}°" if number else amount
    if share := re.search(rf"\b(?:{'|'.join(_SHARES)})\b", text):
        yield "share", _SHARES[share[0]]
    if hue := re.search(rf"\b(?=(?P<hue>{HUE}))\w+?(?:s|e?r|d?ish|y|ness|ed)?\b|\bbluish", text):
        yield "hue", hue["hue"] or "blue"
    is_each = has(r"(?:all|each|every|both) \w+", text)
    sides = frame_sides(text) if is_each else sides_in(without("it down", text))
    if sides := sides or tuple(side for words, side in _LIES_AT.items() if has(words, text)):
        yield "sides", " and ".join(sides)
    shape = take_shape(text.replace("vertical", "portrait").replace("horizontal", "landscape"))[1]
    if shape.ratio:
        ratio = Fraction(shape.ratio).limit_denominator(100)
        yield "shape", f"{ratio.numerator}:{ratio.denominator}"
    elif shape.width:
        yield "shape", f"{shape.width}x{shape.height}"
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
    quotes, value = re.findall(QUOTE, wish.text), " ".join(wish.spans.get("value", ()))
    new = next(iter(re.findall(QUOTE, value) or quotes[-1:]), value)
    manner = re.sub(rf"\b{SIDE}\b", "", text.replace(value, "") if value else text)
    style = [*re.findall(r"\b(?:big|small|bold|italic)\b", manner), color_in(manner)]
    yield "style", f"in {' '.join(filter(None, style))} letters" if any(style) else ""
    yield "quoted", "".join(quotes[:1])
    if new:
        yield "quote", new
    if old := next((quote for quote in quotes if quote != new), None):
        yield "old", old


@cache
def _commands() -> dict[str, list[str]]:
    return dict(yaml.safe_load(Path(__file__).with_name("intents.yaml").read_text("utf-8")))
