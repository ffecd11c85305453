"""Reads clauses about text in the picture: remove, replace and restyle, besides new text."""

import re
from dataclasses import replace

from ..values.task import Params, Task
from .lexicon import CHANGE, PAINT, REMOVE
from .new_text import read_new_text
from .patterns import has, one_of, starts, without
from .phrases import noun, plain_color, target_of
from .quotes import QUOTE
from .text_words import NAMED, POSITION, SAYING, TEXT, TYPEFACE, WHERE

_READOUT = one_of("(?:license|number)_plate destination name price score date time(?=_o[fn])")
_NOT_LETTERING = "material|color|texture|style|appearance|background|pattern"
_FIGURE = r"[$€£]?\d[\d.,:]*%?|(?:mon|tues|wednes|thurs|fri|satur|sun)day"


def read_lettering(clause: str) -> Task | None:
    readers = (_remove, _restyle, _replace, read_new_text)
    task = next((task for read in readers if (task := read(clause))), None)
    place = task and re.fullmatch(rf"({POSITION})(?: corner| side| edge)?", task.target or "")
    if task and place:  # a part of the frame is not an object to look for
        return replace(task, target=None, params=replace(task.params, place=place[1]))
    return task


def _subject(phrase: str) -> tuple[str | None, str | None] | None:
    """The words and what they are on, for "the text 'SALE' on the sign" or "the sign's text"."""
    quote = re.search(QUOTE, phrase)
    words = quote[0] if quote else None
    rest = without(rf"(?:{SAYING} )?{QUOTE}", phrase)
    named = re.fullmatch(
        rf"{NAMED}(?: (?P<words>(?!{WHERE} ).+?))??(?: (?:written )?{WHERE} (?P<on>.+))?", rest
    )
    if named and not has(f"{WHERE}|with", named["manner"]):
        if not (words or named["words"]) and has(
            "letter (?:on|in) the (?:table|desk|floor|mailbox)", rest
        ):
            return None  # a letter that was mailed
        if (named["words"] and named["manner"]) or (
            named["words"]
            and not named["words"].isdecimal()
            and not has("text|words?|caption|title|phrase", rest.removesuffix(named["words"]))
        ):
            return None  # a letter box, a number plate
        return words or named["words"], target_of(named["on"] or named["manner"])
    if quote and (bare := re.fullmatch(rf"(?:the ?)?(?:{WHERE} (.+))?", rest)):
        return words, target_of(bare[1] or "")
    return None


def _remove(clause: str) -> Task | None:
    match = re.fullmatch(rf"{REMOVE} (.+)", clause)
    if match and (subject := _subject(match[1])):
        return Task("remove_text", clause, subject[1], Params(text=subject[0]))
    return None


def _restyle(clause: str) -> Task | None:
    by_aspect = re.fullmatch(
        rf"{CHANGE} (?:the )?(?:font|color|style|typeface|size) of (.+?) (?:to|into) (.+)", clause
    )
    by_aspect = by_aspect or re.fullmatch(
        rf"{CHANGE} (.+?)(?:'s)? (?:font|color|style|typeface) (?:to|into) (.+)", clause
    )
    match = by_aspect or re.fullmatch(
        rf"(?:make|turn|color|paint) (.*?(?:{TEXT}|{QUOTE})(?: (?:on"
        rf"|in) the \w+)?) (?!say|read|into|to|on|disappear|sign |label |banner "
        rf"|{QUOTE})(.+)",
        clause,
    )
    match = match or re.fullmatch(rf"{CHANGE} (.+?) to ((?:.* )?(?:{TYPEFACE})|{PAINT})", clause)
    if match is None:
        return None
    subject = (
        (None, None)
        if re.fullmatch("the(?: font)?", match[1]) and has("font|typeface", clause)
        else _subject(match[1])
    )
    if subject is None:
        return None
    color = plain_color(match[2])
    params = Params(text=subject[0], color=color, look=None if color else noun(match[2]))
    return Task("text_style", clause, subject[1], params)


def _replace(clause: str) -> Task | None:
    if match := re.fullmatch(
        rf"(?:{CHANGE}|have|let) (.+?) (?:to |so it |so that it )?(?:says?|reads?|spell):? (.+)",
        clause,
    ):
        old, target = _subject(match[1]) or (None, target_of(match[1]))
    elif match := re.fullmatch(
        rf"(?:{CHANGE}|rewrite|correct) (.+?) (?:to|with|into|for|by) (.+)", clause
    ):
        if has("(?:count|material) of", match[1]):
            return None
        source = re.sub(rf" from (?={QUOTE})", " ", match[1])
        is_quoted = re.fullmatch(rf"(?:{NAMED} )?{QUOTE}", match[2])
        if re.fullmatch(_FIGURE, source) and re.fullmatch(_FIGURE, match[2]):
            old, target = source, None
        elif subject := _subject(source):
            old, target = subject
            if not is_quoted and (
                re.search(r"number of .*s$", source) or re.match("an? ", match[2])
            ):
                return None
        elif (
            re.search(rf"\b{_READOUT}(?: (?:of|on) |$)", source)
            and not starts("an?|one|night|day", match[2])
            and not plain_color(match[2])
            and not has("day|year", source)
        ):
            old, target = None, target_of(source)
        elif is_quoted and not has(_NOT_LETTERING, source):
            old, target = (
                None,
                target_of(re.sub(r"^(?:the )?(?:content|logo|label) (?:of|on) ", "", source)),
            )
        else:
            return None
    else:
        return None
    quote = re.search(QUOTE, match[2])
    new_text = quote[0] if quote else re.sub(rf"^(?:the )?{TEXT} ", "", match[2])
    return Task("replace_text", clause, target, Params(text=old, new_text=new_text))
