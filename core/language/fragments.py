"""Completes fragments, such as the second half of "remove the cat and the dog"."""

import re

from .dial_words import DIAL_NOUN
from .dials import lead_in, read_dial
from .grammar import parse
from .lexicon import ADD, DETERMINER, PREPOSITION, REMOVE, VERB
from .moods import mood_tasks
from .patterns import has, one_of, starts
from .phrases import drop_picture, names_thing
from .products import stages
from .quotes import QUOTE

_ATTACHING = one_of(
    "with wearing holding including featuring carrying containing showing like as between in"
)
_DESCRIBING = (
    rf"\w+(?:ing|ly)|\w+ed (?:{PREPOSITION})|{PREPOSITION}|so|as|like|which|who|that|where"
    rf"|such|because|especially|or|if|similar|close|facing"
)
_DIRECTING = r"(?: (?:a|bit|little|lot|much|slightly))* (?:more|less)$"


def _has_own_direction(text: str) -> bool:
    return starts("more|less", text) or (has(r"\w+er", text) and read_dial(text) is not None)


def stands_alone(text: str) -> bool:
    """True for a fragment that is a step without a verb: "more contrast", "sepia"."""
    if starts(_DESCRIBING, text) and not starts(
        "slightly|\\w+ly (?:more|less|\\w+er|" + VERB + ")|horizontally|vertically|lighting", text
    ):
        return False
    if mood_tasks(text):
        return True
    task = None if text in ("light", "lighting") else parse(text)
    return task is not None and (
        task.kind not in ("time_of_day", "season", "lighting", "style", "line_art")
        or has("style|filter|effect|look|vignette", text)
    )


def with_shared_words(last: str, text: str, connector: str) -> str | None:
    """The fragment as a full clause, with the verb or subject that it shares with the last."""
    before = parse(last)
    if before is None or (
        has("then|before|after|but|while", connector)
        and not starts(DETERMINER, text)
        and read_dial(text) is None
    ):
        return None
    if before.kind == "crop" and before.target:
        return None  # one frame holds both things
    if stages(before, text):
        return text
    dial = read_dial(drop_picture(last))
    lead = lead_in(drop_picture(last)) if dial else None
    if dial and _has_own_direction(text) and not starts("make", last):
        # "Less contrast, warmer" is not "less warm". Only the target carries over.
        aimed = f"make the {dial.target} {text}"
        return aimed if dial.target and read_dial(aimed) else text
    verb = re.match(rf"(?:{REMOVE}|{ADD}|give \w+(?: \w+)??(?= an? )|{VERB})(?![\w'])", last)
    if lead is not None and not re.match(f"the (?!{DIAL_NOUN})", text):
        if _has_own_direction(text):
            lead = re.sub(_DIRECTING, "", lead)
        degree = re.match(r"\w+ly ", last)  # "slightly raise exposure and contrast"
        shared = f"{degree[0] if degree else ''}{lead} {text}".strip()
        task = parse(shared)
        if (task and read_dial(drop_picture(shared))) or (
            starts("make", lead)
            and not starts(f"{_DESCRIBING}|{DETERMINER}(?<!a)", text)
            and (task or not stands_alone(text))
        ):
            return shared
    if verb is None or (starts(_DESCRIBING, text) and not starts(r"\w+ing$", text)):
        return None
    if verb[0] == "make" and before.kind != "other" and read_dial(text) and not starts("the", text):
        subject = f"the {before.target}" if before.target else "it"
        return (
            f"make {subject} {text}"
            if has(r"\w+er|more|less", text) and read_dial(f"make it {text}")
            else None
        )
    shared = f"{verb[0]} {text}"
    task = parse(shared)
    if task is None:
        return None
    if starts("change|replace|swap|turn|make|paint|color|move", verb[0]):
        is_parallel = starts("the|his|her|their|its", text) and (
            has("to|into|with", text) or not has("to|into|with", last)
        )
        return shared if is_parallel else None
    if before.kind == "add_object":
        is_listed = starts("an?|some|two|three", text) and not has(
            _ATTACHING.replace("|in)", ")"), last
        )
        return shared if is_listed or task.kind != "add_object" else None
    if before.target is None and before.kind != "remove_text":
        is_another = (task.kind, task.params.color) != (before.kind, before.params.color)
        return shared if is_another or starts(f"the|{QUOTE}", text) else None
    if (before.target and has("but", before.target)) or not names_thing(
        drop_picture(text).split(" from ")[0]
    ):
        return None
    if starts(DETERMINER, text):
        return None if has("between|including", last) else shared
    # "The salt and pepper shakers", "the man in a hat and coat"
    is_compound = (
        " " not in (before.target or "")
        and not last.endswith("s")
        and len(re.split(f" {PREPOSITION} ", text)[0].split()) > 1
        and "," not in connector
    )
    return (
        None
        if is_compound or (has(_ATTACHING, drop_picture(last)) and not has("background", last))
        else shared
    )
