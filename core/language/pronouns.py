"""Finds what "it" and "them" stand for."""

import re
from collections.abc import Sequence
from itertools import takewhile

from ..values.kinds import KINDS, kind_of
from ..values.task import Task
from .grammar import parse
from .lexicon import PREPOSITION
from .patterns import has, one_of
from .phrases import PEOPLE, drop_picture, names_thing, target_of

_PRONOUN = re.compile(
    r"\b(?:(its|their|his|her(?= (?!an? |more|less|look|\w+er\b)\w+ \w)"
    r"|(?<!make )(?<!let )(?<!have )(?<!give )her(?= (?!up|out|more|too|\w+ly)\w+$))"
    r"|it(?!'s)|them|him|her)\b"
)
_OWN_OBJECT = ("add_object", "move_object", "resize_object")
_BEING = one_of("person child dog cat baby kid")
_MALE = one_of("man boy guy dude dad son husband groom")
_FEMALE = one_of("woman girl lady mom daughter wife bride")
_TOPIC = re.compile(
    r"there(?:'s| is| are) (?:an? |some |this )?(.+)|((?:the|that|my|our) .+?) (?:is|are|looks?) .+"
    r"|why (?:is|are) (the .+?)(?: so)? \w+"
)


def topic_of(remark: str) -> str | None:
    """What "there's a bin on the left" or "the pole is ugly" is about."""
    match = _TOPIC.fullmatch(drop_picture(remark))
    thing = match and (match[1] or match[2] or match[3])
    return target_of(thing) if thing and names_thing(thing) else None


def is_a_person(thing: str) -> bool:
    return has(f"(?:{_MALE}|{_FEMALE})$", re.split(f" {PREPOSITION} ", thing)[0])


def points_back(clause: str) -> bool:
    return _pronoun(clause) is not None


def resolve(clause: str, earlier: Sequence[Task], *, is_joined: bool, topic: str | None) -> str:
    """The clause with its pronoun spelled out, unless that stands for the picture.

    `is_joined`: only "and" lies between this clause and the last step. `topic`: what was spoken of
    since that step.
    """
    pronoun = _pronoun(clause)
    if pronoun is None:
        return clause
    thing = topic or (_referent(earlier[-1]) if earlier else None)
    if not thing and earlier and pronoun[0] == "them" and kind_of(earlier[-1]).frame == "cropped":
        thing = earlier[-1].target
    elif thing and pronoun[0] in ("it", "its"):
        is_picture = (
            not _needs_a_thing(clause) if topic else _means_picture(clause, earlier, is_joined)
        )
        thing = None if is_picture else thing
    elif thing and pronoun[0] in ("his", "her", "him"):
        beings = f"{_BEING}|{_FEMALE if pronoun[0] == 'her' else _MALE}"
        if not has(f"(?:{beings})$", re.split(f" {PREPOSITION} ", thing)[0]):
            thing = None if pronoun[1] else PEOPLE[pronoun[0]]
    elif thing and not topic:  # "them" is all that the last steps did the same to
        alike = takewhile(lambda task: task.kind == earlier[-1].kind, reversed(earlier))
        things = dict.fromkeys(filter(None, map(_referent, alike)))
        thing = " and the ".join(reversed(things))
    if thing is None:
        return clause
    spelled = thing if thing.startswith(("everything", "both ", "all ")) else f"the {thing}"
    return (
        clause[: pronoun.start()] + spelled + ("'s" if pronoun[1] else "") + clause[pronoun.end() :]
    )


def possible_referent(task: Task, last: Task) -> str | None:
    """The new object that the task's "it" might have meant, where it was read as the picture."""
    is_open = KINDS[task.kind].region == "optional" and task.target is None
    is_in_doubt = is_open and kind_of(last).adds_object and has("it", task.instruction)
    return last.params.content if is_in_doubt else None


def _pronoun(clause: str) -> re.Match[str] | None:
    """The first pronoun, unless the clause itself names what it stands for."""
    pronoun = _PRONOUN.search(clause)
    before = clause[: pronoun.start()] if pronoun else ""
    return None if has("the|an?", before) and not has("of|to|on", before[-4:]) else pronoun


def _needs_a_thing(clause: str) -> bool:
    task = parse(clause)
    return task is None or KINDS[task.kind].region == "needed" or task.kind in ("blur", "zoom_in")


def _referent(task: Task) -> str | None:
    if kind_of(task).adds_object:
        return task.params.content
    if kind_of(task).on_text and not kind_of(task).removes:
        return "text"
    if kind_of(task).removes or KINDS[task.kind].group == "geometry":
        return None
    return None if task.params.content == "transparent" else task.target


def _means_picture(clause: str, earlier: Sequence[Task], is_joined: bool) -> bool:
    task = parse(clause)
    if task is None or KINDS[task.kind].region == "needed":
        return False
    if KINDS[task.kind].group == "geometry":
        is_about_object = (
            task.kind == "resize"
            and not (task.params.width or task.params.height)
            and earlier[-1].target != "background"
        )
        is_turning_it = (
            task.kind in ("flip", "rotate") and earlier[-1].kind in _OWN_OBJECT and is_joined
        )
        return not (is_about_object or is_turning_it or has("on it|to it|around it", clause))
    if task.kind in ("time_of_day", "season", "enhance", "solve_puzzle", "add_text"):
        return True
    if task.kind in ("color_mode", "style", "line_art", "lighting"):  # mostly said of pictures
        return not is_joined or kind_of(earlier[-1]).adds_object
    # After a new object, or steps on several things, "it" is the picture.
    return not is_joined and (
        kind_of(earlier[-1]).adds_object or len({step.target for step in earlier}) > 1
    )
