"""Splits a line of plain language into clauses, each one a step, a constraint or a remark."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from .constraints import is_constraint, is_scope
from .dependents import SAME_AGAIN
from .dial_words import DIAL_NOUN
from .dials import lead_in, read_dial
from .fragments import stands_alone, with_shared_words
from .grammar import parse
from .lexicon import VERB
from .logos import styles_logo
from .new_text import styles_text
from .patterns import has, one_of, starts
from .phrases import drop_picture, is_whole, names_thing
from .politeness import command, drop_thanks, imperative
from .quantities import take_quantity
from .run_ons import run_ons
from .splitting import pieces, sentences

Role = Literal["step", "constraint", "remark", "file"]  # file: how to save it


@dataclass(frozen=True)
class Clause:
    text: str
    role: Role
    connector: str  # the words between the previous clause and this one; "." for a new sentence
    said: str | None = None  # the user's own words, if `text` restates them
    chance: float = 1.0  # that it was read rightly
    topic: str | None = None  # the thing that a remark speaks of


_DOING = (
    rf"(?:add|remov|eras|delet|increas|decreas|reduc|blurr|cropp|flipp|rotat|replac|chang)ing"
    rf"|(?:{one_of('bright dark light sharp')})ening"
)
_FORMAT = r"(?:an? )?(?:lossless )?\.?(?:png|jpe?g|webp|tiff?|gif|pdf|heic)(?: file| format)?"
_ABOUT_THE_FILE = re.compile(
    rf"(?:(?:convert|save|export|send)(?: \w+){{0,2}} (?:to|as|in)|need|make it) {_FORMAT}"
    r"|compress\b(?! the).*|.* \d+ ?[km]b|(?:make|reduce) the file\b.*"
)


def split(line: str) -> list[Clause]:
    clauses: list[Clause] = []
    for sentence in sentences(line):
        found: list[Clause] = []
        for piece in pieces(drop_thanks(sentence)):
            for text, connector in run_ons(*piece):
                found = _take(found, text, connector)
        clauses += _share_backward(found)
    return clauses


def _take(clauses: list[Clause], raw: str, connector: str) -> list[Clause]:
    """The clauses so far, with the next piece as a new one or as the rest of the last."""
    text = command(raw)
    if has("before|after|while|followed by", connector) or starts(_DOING, text):
        text = imperative(re.sub(r"^you(?:'ve| have)? ", "", text))
    if _ABOUT_THE_FILE.fullmatch(text):
        return [*clauses, Clause(text, "file", connector)]
    if clauses and clauses[-1].role == "step" and is_scope(raw):
        return [*clauses, Clause(raw, "constraint", connector)]
    if is_constraint(text) or (clauses and _rules_out_staging(clauses[-1], text)):
        return [*clauses, Clause(text, "constraint", connector)]
    if not clauses:
        return [Clause(text, "step", connector)]
    last = clauses[-1]
    if last.role == "step" and _goes_on(last.text, text):
        return _extended(clauses, raw, connector)
    if last.role == "step" and SAME_AGAIN.fullmatch(text):
        return [*clauses, Clause(text, "step", connector)]
    if (
        last.role == "step"
        and not starts(VERB, text)
        and (shared := with_shared_words(last.text, text, connector))
    ):
        return [*clauses, Clause(shared, "step", connector)]
    is_negated_too = (
        last.role == "constraint"
        and (connector.strip() == "and" or (starts("no", last.text) and has("n?or", text)))
        and (not starts(VERB, text) or len(last.text.split()) <= 2)
        and not has("rest|else", text)
    )
    if not is_negated_too and (
        starts(VERB, text)
        or (stands_alone(text) and not has("style to", last.text))
        or has("then|after that|finally", connector)
    ):
        return [*clauses, Clause(text, "step", connector)]
    return _extended(clauses, raw, connector)


def _rules_out_staging(last: Clause, text: str) -> bool:
    """After a new background, "no props" says what it is not to have, and removes nothing."""
    task = parse(last.text) if starts("no", text) else None
    return task is not None and task.kind == "replace_background"


def _goes_on(last: str, text: str) -> bool:
    """True for the rest of "make the cat, and the dog, brighter", or of a text's manner."""
    task = parse(last)
    if task is not None:
        return styles_text(text) if task.kind == "add_text" else styles_logo(task, text)
    begun = re.fullmatch("(?:make|turn|paint|put|place) (.+)", last)
    is_begun = begun is not None and names_thing(begun[1]) and not is_whole(begun[1])
    return is_begun and starts("the|my|his|her", text)


def _extended(clauses: list[Clause], text: str, connector: str) -> list[Clause]:
    *earlier, last = clauses
    if connector.strip() == "," and not take_quantity(text)[0]:
        connector = ""  # "Blur it, strongly"
    joined = " ".join(f"{last.text} {connector} {text}".split()).replace(" ,", ",")
    return [*earlier, replace(last, text=joined)]


def _share_backward(clauses: list[Clause]) -> list[Clause]:
    """Gives the first verb of "brighten and sharpen the cat" its object, and so for nouns."""
    for index in range(len(clauses) - 2, -1, -1):
        first, second = clauses[index : index + 2]
        if (
            first.role != "step"
            or second.role != "step"
            or second.connector.strip(", ") not in ("and", "")
        ):
            continue
        tail = None
        if re.fullmatch(rf"{VERB}(?: up)?", first.text) and (
            verb := re.match(rf"{VERB}(?: up)? ", second.text)
        ):
            task = parse(second.text)
            tail = (
                f" the {task.target}"
                if task and task.target and names_thing(take_quantity(second.text[verb.end() :])[0])
                else None
            )
        elif re.search(rf"\b{DIAL_NOUN}$", first.text) and second.text.startswith(
            lead_in(first.text) or ""
        ):
            ending = re.search(rf"\b{DIAL_NOUN}( .+)", second.text)
            tail = ending[1] if ending and read_dial(drop_picture(first.text + ending[1])) else None
        if tail:
            clauses[index] = replace(first, text=first.text + tail)
    return clauses


def as_removal(clause: Clause) -> Clause:
    """ "No people", with nothing else said, asks for a removal."""
    match = re.fullmatch(
        r"(?:no|without(?= the)|leave out) (?!\w+ing |need|change|more)(?:the )?(.+)", clause.text
    )
    task = parse(f"remove the {match[1]}") if match and names_thing(match[1]) else None
    if task is None or task.kind not in ("remove_object", "replace_background"):
        return clause
    return Clause(task.instruction, "step", ".")
