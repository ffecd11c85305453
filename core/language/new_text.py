"""Reads clauses that add text: which words, where, and in what color."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from ..values.task import Params, Task
from .lexicon import ADD, PAINT
from .patterns import has, without
from .phrases import target_of
from .quotes import QUOTE
from .text_words import NAMED, POSITION, SAYING, STRIP, TEXT, TYPEFACE, WHERE

_MANNER = "big|large|small|letter(?:s|ing)|text|color|caps|outline|shadow|\\d+ ?p[xt]"
_BESIDE = re.compile(
    r"(?:to the )?((?:(?:left|right) of|next to|beside|above|below|under(?:neath)?|near"
    r"|beneath) (?!the (?:top|bottom|left|right)).+)"
)
_WATERMARK = rf"an? watermark|(?:an?|the|my) (?:[\w-]+ ){{0,3}}watermark(?= (?:{SAYING}|{QUOTE}))"
_EFFECT = r"(?:at|with) \d+ ?% (?:opacity|transparency)|(?:rotated|tilted|upside down).*"
_OPEN_SPACE = rf"{WHERE} (?:the|an?) (?:\w+ )?(?:area|space|part|patch)(?! of the (?!picture))"
_OUTWARD = {"under(?:neath)?|below|beneath": "bottom", "above": "top"}
_STYLING = rf"(?:(?:in|with|and|very) )*(?:(?:{PAINT}|{TYPEFACE}|{_MANNER}) ?)+"


def styles_text(fragment: str) -> bool:
    """True for the "bold" and the "at the bottom" that a comma separates from their text."""
    place = rf"(?:{WHERE} the )?{POSITION}(?: corner)?"
    return re.fullmatch(rf"{_STYLING}|{STRIP}|{place}", fragment) is not None


def with_room_for_captions(tasks: Sequence[Task]) -> Iterator[Task]:
    """Text under a picture with a new border stands on that border, which is made deeper."""
    for task, following in zip_longest(tasks, tasks[1:]):
        yield task
        color, is_next = task.params.color, following and following.kind == "add_text"
        is_border = task.kind == "extend_canvas" and color and not task.params.place
        if is_border and is_next and following.params.place == "bottom" and not following.target:
            deeper = Params(color=color, place="bottom", degree="strong", sides=("bottom",))
            yield Task("extend_canvas", f"add a wide {color} border at the bottom", None, deeper)


def read_new_text(clause: str) -> Task | None:
    if re.fullmatch(rf"{ADD} (?:some )?text", clause):
        return Task("add_text", clause)
    match = re.fullmatch(
        rf"(?P<verb>{ADD}|write|print|type|overlay|stamp|caption|label)(?: it| this)?(?: with)?:? "
        rf"(?P<named>(?:{NAMED}|{_WATERMARK}) ?)?(?:(?P<early>{WHERE} "
        rf"[^\ue000-\uf8ff]+?) (?={SAYING}|{QUOTE}))?(?:{SAYING}:? )?"
        rf"(?P<words>{QUOTE}|.+?)(?: (?:as )?(?:an? )?{TEXT})?(?P<rest> (?:{WHERE}|with"
        rf"|using|next to|beside|underneath) .+|(?<={QUOTE}),? .+)?",
        without(f"{_EFFECT}|{STRIP}", clause),  # `read_text_style` reads those words
    )
    if match is None:
        return None
    is_quoted = re.fullmatch(QUOTE, match["words"])
    is_named = match["named"] and has(
        "text|words?|caption|title|phrase|headline|watermark", match["named"]
    )
    if not (is_quoted or is_named or match["verb"] == "write") or has(
        f"{WHERE}|with", match["manner"] or ""
    ):
        return None
    if not is_quoted and (
        re.search(QUOTE, clause)
        or re.match(rf"(?:{WHERE}|an?|the|some|his|her|my|bubble|box)\b", match["words"])
    ):
        return Task("add_text", clause)  # no words to set: an editor has to make them up
    details = f"{match['manner'] or ''} {match['early'] or ''} {match['rest'] or ''}".replace(
        ",", ""
    )
    paint = re.search(
        rf"(?:^| in | with )\s*(?:(?!(?:the|with|{WHERE}) )[a-z]+ )*?"
        rf"((?:(?:dark|light) )?{PAINT}|#[0-9a-f]{{3,6}})\b(?! (?:drop|shadow|outline|border))",
        details,
    )
    params = Params(text=match["words"], color=paint[1] if paint else None)
    details = without(
        rf"(?:in|with|using) (?:(?!(?:{WHERE}|with) )\S+ )*(?:{PAINT}|#\w+|{TYPEFACE}|{_MANNER})"
        rf"(?= (?:{WHERE}|with) | ?$)",
        details.removeprefix(match["manner"] or ""),
    )
    details = without(_OPEN_SPACE, details)  # which the tool looks for anyway
    for way, side in _OUTWARD.items():
        details = re.sub(rf"^(?:{way})(?: it)?$", side, details)
    if beside := _BESIDE.match(details):
        return Task("add_text", clause, None, replace(params, place=beside[1]))
    place = re.search(
        rf"(?:{WHERE} )?(?:the )?({POSITION})(?: corner| side| edge)?(?= of |$)", details
    )
    if place:
        details = (details[: place.start()] + details[place.end() :]).strip()
    surface = target_of(re.sub(rf"^(?:{_STYLING}$|{WHERE} )", "", details))
    if surface in ("corner", "corners") and not place:
        return Task("add_text", clause, None, replace(params, place="bottom right"))
    where = place[1].replace("-", " ") if place else None
    return Task("add_text", clause, surface, replace(params, place=where))
