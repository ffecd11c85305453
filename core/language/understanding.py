"""Decides, sentence by sentence, between the grammar's reading and the learned reader's.

A plain command needs no model. Of anything else, the grammar's reading stands unless the learned
reader is sure of another.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ..imaging.palette import parse_color
from ..values.doubt import UNMEASURED
from ..values.kinds import kind_of
from ..values.task import Task
from .ambiguity import ambiguity
from .clauses import Clause, Role, split
from .combining import combined, with_whole_names
from .constraints import is_scope, read_constraint
from .dependents import SAME_AGAIN, elaborates, ends_of
from .dial_words import ALSO_THINGS, DIAL_NOUN, STATING
from .glossary import english_nouns, gloss
from .grammar import parse
from .lexicon import COUNTS, DETERMINER, ORDERS, PREPOSITION, RANKS, SIZES, VERB
from .look_names import find_look
from .moods import mood_tasks
from .nouns import singular
from .patterns import has, one_of, starts, without
from .phrases import content_words, noun
from .pronouns import points_back
from .quantities import take_quantity
from .restating import kept_things, restate
from .spelling import respell
from .splitting import RETRACTION
from .tagger import Wish, tag

CERTAIN = 0.95  # the learned reader overrules even a bare command
SURE = 0.85  # the learned reader overrules the grammar
OVERRULING = 0.5  # the same, where the grammar would send the words to an editor
LIKELY = 0.4  # its reading is better than none
_BEST_CHANCE = 0.97  # the most that it gives, as it is fitted with label smoothing
_SHORT = 8  # words
_NO_GUESSING = ("remove", "remove_text", "crop_out", "resize", "upscale")  # at a thing or a size
_FOR_EDITORS = ("add", "alter", "replace", "editor")
_OPEN_ENDED = (("editor",), ("look",))  # effects
_ROLES: dict[str, Role] = {
    "remark": "remark", "topic": "remark", "file": "file",
    "keep": "constraint", "forbid": "constraint", "gentle": "constraint", "only": "constraint",
}  # fmt: skip
_NARROWING = one_of(
    " ".join((*ORDERS, *COUNTS, *RANKS, *SIZES, "everything but and dark light(?!$)"))
)
# Without a verb or one of these, "kinda dull" may be a wish or a complaint.
_UNMISTAKABLE = one_of(r"more less too up down \w+er \d+\w*")
# The grammar reads these from words of their own, never for want of a better reading.
_NARROW_KINDS = ("lighting", "retouch", "perspective")
_QUALITY = f"(?:{DIAL_NOUN}|noise|haze|colors)"
_CHATTER = one_of(r"i or it them him mine so some real quick too again now a_bit a_touch \w+ly")
_PLAIN_VERBS = one_of("""
    remove delete erase extract make paint color change replace move brighten lighten darken sharpen
    blur pixelate crop flip rotate zoom increase decrease reduce add put
""")


def clauses_of(line: str) -> list[Clause]:
    """`line` is in lower case, with its quotations hidden."""
    if are_plain(clauses := split(respell(line))):
        return clauses
    if not (wishes := tag(line)):
        return clauses
    is_english = sum(len(w.text) * (1 if w.is_english else -1) for w in wishes) > 0
    if is_english and (corrected := respell(line)) != line:
        wishes = tag(corrected) or wishes
    wishes = with_whole_names([replace(wish, is_english=is_english) for wish in wishes])
    kept = combined(wishes)
    firsts = [n for n, wish in enumerate(wishes) if not n or wish.connector.startswith(".")]
    return [
        clause
        for start, stop in pairwise([*firsts, None])
        for clause in _read(wishes[start:stop], kept[start:stop], is_all=len(firsts) == 1)
    ]


def is_a_message(line: str) -> bool:
    """True if it is long, and the grammar does not know every word."""
    return len(line.split()) > _SHORT and not are_plain(split(respell(line)))


def are_plain(clauses: Sequence[Clause]) -> bool:
    """True if the grammar knows every word. In a list, a complaint turns what follows it."""
    is_list = len(clauses) > 1
    return all(
        _is_plain(clause) and not (is_list and has(f"too|{STATING}", clause.text))
        for clause in _independent(clauses)
    )


def _independent(clauses: Sequence[Clause]) -> Iterator[Clause]:
    """Without those that only take back, repeat or complete the step before them."""
    last = None
    for clause in clauses:
        text = clause.text
        if not (
            text == RETRACTION or SAME_AGAIN.fullmatch(text) or (last and elaborates(last, text))
        ):
            last = parse(text) if clause.role == "step" else last
            yield clause


def _is_plain(clause: Clause) -> bool:
    if clause.role == "constraint":
        limit = read_constraint(clause.text)
        return limit.is_understood and _is_limit(clause) and all(map(_is_known, limit.things))
    if mood_tasks(clause.text):
        return True
    if (task := parse(clause.text)) is None or task.kind == "sky":
        return task is not None
    is_on_a_color = task.kind == "replace_background" and task.params.color
    if task.target == "background" and not has("background|on", clause.text):
        return False  # "make it landscape"
    if (task.kind in _NARROW_KINDS or is_on_a_color) and starts(f"{VERB}|light", clause.text):
        return not task.target or _is_known(task.target)
    if has("so|until", clause.text) and task.kind == "rotate":
        return False
    things = [thing for thing in (task.target, task.params.content) if thing != "transparent"]
    look = task.params.look
    if not any(things) and (task.params.unit == "stops" or (look and find_look(clause.text))):
        return True
    if not starts(VERB, clause.text) and not has(_UNMISTAKABLE, clause.text):
        return not any(things) and len(clause.text.split()) <= 3 and not task.params.direction
    return all(
        _is_known(thing) and starts(_PLAIN_VERBS, clause.text) for thing in things if thing
    ) and (look in (None, "reference") or find_look(look) is not None or _is_known(look))


def _is_limit(clause: Clause) -> bool:
    """Not a wish in a limit's words: "i don't want the bin there"."""
    is_wish = starts("i|we|it", clause.text) or has("go(?! easy)|there", clause.text)
    return clause.role == "constraint" and not is_wish


def _is_known(phrase: str) -> bool:
    for part in re.split(rf" {PREPOSITION} |'s ", phrase):
        words = without(f"{DETERMINER}|{_NARROWING}", part.replace("'s", "")).split()
        name = " ".join(word for word in words if not parse_color(word))
        is_place = not words and not phrase.startswith(part)
        if has(f"{ALSO_THINGS}$", name):
            continue  # the grammar has told it from a dial's word
        if not ({name, singular(name), f"{name}s", part} & english_nouns() or is_place):
            return False
    return True


def _read(said: Sequence[Wish], kept: Sequence[Wish | None], *, is_all: bool) -> list[Clause]:
    """The clauses of one sentence, from its wishes as they were said, and as they were combined."""
    if all(wish.is_english for wish in said):
        sentence = " ".join(f"{wish.connector.lstrip('.')} {wish.text}" for wish in said)
        clauses = split(respell(sentence).replace(" ,", ","))
        is_as_said = all(
            two and _gist(one) == _gist(two) for one, two in zip(said, kept, strict=True)
        )
        is_open = not _is_overruled(clauses, said)
        if is_open and (is_as_said or is_all) and _are_exact(clauses, said):
            return clauses
        if is_open and is_as_said and not any(wish.borrows for wish in said):
            is_plain = are_plain(clauses) and any(clause.role == "step" for clause in clauses)
            if standing := clauses if is_plain else _standing(clauses, said):
                return standing
    clauses, is_alone = [], is_all and sum(wish is not None for wish in kept) == 1
    for wish in filter(None, kept):
        first, *rest = _read_wish(wish, is_alone=is_alone) or [Clause("", "remark", "")]
        connector = wish.connector if wish.is_english else gloss(wish.connector) or "and"
        opening = f".{connector.lstrip('.') if wish.is_english else ''}"
        clauses += [replace(first, connector=connector if clauses else opening), *rest]
    return [clause for clause in clauses if clause.text]


def _is_overruled(clauses: Sequence[Clause], wishes: Sequence[Wish]) -> bool:
    """True if the learned reader is sure of every wish, and the grammar has a step beyond them."""
    if any(wish.chance < SURE or has("then", wish.text) for wish in wishes):
        return False
    steps = [wish for wish in wishes if wish.intent not in _ROLES]
    own = [task for wish in steps for task in _tasks_of(wish, wish.intent)]
    if not own or len(own) < len(steps) or any(_effect(task) in _OPEN_ENDED for task in own):
        return False
    tasks = [parse(clause.text) for clause in _independent(clauses) if clause.role == "step"]
    if len(tasks) > sum(len((one.target or "").split(" and ")) for one in own):
        return True
    knows_things = all(wish.span_chances["target"] >= SURE for wish in steps)
    return any(
        not any(_is_within(task, one, by_thing=knows_things) for one in own)
        and not (_is_bare(task) and all(wish.chance < CERTAIN for wish in steps))
        for task in filter(None, tasks)
    )


def _is_within(task: Task, other: Task, *, by_thing: bool) -> bool:
    """The grammar may say more of where a thing is: "the sticker on the orange"."""
    kind = kind_of(task)
    if task.kind == other.kind == "add_text":
        return not has("for|as", task.target or "")  # a purpose is no place
    is_named = by_thing and not (kind.on_background or kind.on_text or task.kind == "retouch")
    thing = content_words(re.split(f" (?:{PREPOSITION}|but) ", task.target or "")[0]) - {"rest"}
    return _effect(task) == _effect(other) and (
        not is_named or thing <= content_words(other.target or "")
    )


def _gist(wish: Wish) -> tuple[object, ...]:
    return wish.text, wish.intent, wish.spans


def _are_exact(clauses: Sequence[Clause], wishes: Sequence[Wish]) -> bool:
    """True for bare commands, whose things need not be known: "remove the Coors can"."""
    tasks = [parse(clause.text) for clause in clauses if clause.role == "step"]
    if not tasks or not all(task and _is_bare(task) for task in tasks):
        return False
    if any(wish.borrows and points_back(wish.text) for wish in wishes):
        return False
    effects = {_effect(task) for task in tasks if task}
    for wish in wishes:
        if wish.chance < (CERTAIN if starts(VERB, wish.text) or wish.intent in _ROLES else 0.7):
            continue
        own = None if wish.intent in ("recolor", *_FOR_EDITORS) else _task_of(wish, wish.intent)
        if wish.intent == "remark" or (own and _effect(own) not in effects):
            return False
    return True


def _is_bare(task: Task) -> bool:
    is_short = len(re.split(f" {PREPOSITION} ", task.target or "")[0].split()) <= 3
    is_on_a_thing = starts("remove|delete|erase|add|change|replace", task.instruction)
    is_dial = starts("brighten|darken|sharpen|pixelate", task.instruction) and is_short
    return (is_on_a_thing or is_dial) and not has(_CHATTER, task.target or task.instruction)


def _standing(clauses: Sequence[Clause], wishes: Sequence[Wish]) -> list[Clause]:
    """The grammar's clauses, if it has read them all and the learned reader does not object."""
    steps = [clause.text for clause in _independent(clauses) if clause.role == "step"]
    tasks = [task for step in steps if (task := parse(step))]
    if not tasks or len(tasks) < len(steps):
        return []
    if len(tasks) > len(wishes) == 1 and all(kind_of(task).reframes for task in tasks):
        return []  # "resize it for the shop, 800x600"
    limits = [clause.text for clause in clauses[1:] if _is_limit(clause)]
    readings = [(wish, _task_of(wish, wish.intent)) for wish in wishes]
    effects = {_effect(task) for _, task in readings if task}
    if any(_effect(task) not in effects and not _is_command(task) for task in tasks):
        return []
    is_vague = all(_effect(task) == ("editor",) for task in tasks)
    last = wishes[-1]
    is_described = last.intent in _FOR_EDITORS or (" " not in last.text and _describes(last, tasks))
    if is_vague and is_described and all(map(_is_command, tasks)):
        return list(clauses)
    chance = 1.0
    for wish, own in readings:
        if _is_misplaced(wish, tasks, limits):
            return []
        if own is None or any(wish.text in limit for limit in limits) or _describes(wish, tasks):
            continue
        if content_words(own.instruction) == content_words(wish.text) and not own.target:
            continue  # its command only repeats the words
        alike = [task for task in tasks if _effect(task) == _effect(own)]
        if alike and not _has_other_target(wish, own, alike):
            continue
        if alike or _chance_of(wish) >= (OVERRULING if is_vague else SURE):
            return []
        if not any(limit in wish.text for limit in limits):  # whose words mislead the reader
            chance = min(chance, 1 - wish.chance**2 / 2)
    return [replace(clause, chance=chance) for clause in clauses]


def _is_command(task: Task) -> bool:
    return starts(f"{VERB}|pad", task.instruction) and not ambiguity(task, None)


def _describes(wish: Wish, tasks: Sequence[Task]) -> bool:
    """True for the end of a command that only says how: "add a bike, near the left side"."""
    text = respell(wish.text)
    if starts(VERB, text) or has(f"too|{STATING}", text):
        return False
    is_attached = starts(rf"{PREPOSITION}|\w+ing", text)
    return any(
        starts(VERB, task.instruction)
        and text in task.instruction[1:]
        and (is_attached or _takes_a_description(task))
        for task in tasks
    )


def _takes_a_description(task: Task) -> bool:
    kind = kind_of(task)
    return (
        _effect(task) == ("editor",)
        or kind.on_text
        or (kind.on_background and bool(task.params.content))
    )


def _is_misplaced(wish: Wish, tasks: Sequence[Task], limits: Sequence[str]) -> bool:
    """True for chat that the grammar took for a target or a limit, and for "keep it natural"."""
    if wish.intent not in ("remark", "gentle") or wish.chance < OVERRULING:
        return False
    if (
        wish.intent == "remark"
        and starts("so", wish.text)
        and any(one in wish.text for one in limits)
    ):
        return True
    if wish.intent == "remark" and any(task.instruction in wish.text for task in tasks):
        return not starts(VERB, wish.text) and wish.chances["remark"] >= SURE
    readings = {limit: read_constraint(limit) for limit in limits}
    unread = [limit for limit, one in readings.items() if one.things or not one.is_understood]
    stated = [limit for limit in limits if has(STATING, limit)]
    taken = [f"{task.target} {task.params.content} {task.params.look}" for task in tasks]
    return any(wish.text in one for one in taken + (unread if wish.intent == "gentle" else stated))


def _has_other_target(wish: Wish, own: Task, alike: Sequence[Task]) -> bool:
    """The grammar takes all the words that are left over: "the dog real quick"."""
    kind = kind_of(own)
    if any(", " in (task.target or task.params.color or "") for task in alike):
        return _effect(own) != ("editor",)
    named = " ".join(task.target or "" for task in alike)
    is_attribute = named and not wish.spans and has(f"{re.escape(named)} {_QUALITY}", wish.text)
    if wish.span_chances["target"] >= CERTAIN and (is_attribute or starts("what", named)):
        return True  # "the dust haze", and "what's on the screen"
    is_lost = own.target is None and (kind.region == "needed" or starts(VERB, wish.text))
    if own.params.look and any(_is_unknown_look(task, wish) for task in alike):
        return own.params.look != wish.text and wish.span_chances["value"] >= SURE
    is_unsure = wish.span_chances["target"] < OVERRULING
    if is_unsure or is_lost or _effect(own) == ("editor",) or kind.on_text:
        return False
    if content_words(own.target or "") - content_words(named) and not kind.on_background:
        return True
    others = content_words(named) - content_words(own.target or "")
    return bool(others & content_words(wish.text)) and not has(f"{PREPOSITION}|but|rest", named)


def _is_unknown_look(task: Task, wish: Wish) -> bool:
    look = task.params.look or ""
    is_wordy = starts(PREPOSITION, look) or look == noun(take_quantity(wish.text)[0])
    return look == wish.text or (is_wordy and not find_look(look))


def _tasks_of(wish: Wish, intent: str) -> list[Task]:
    restated = None if intent in _ROLES else restate(wish, intent)
    return [task for text in restated[0].split("; ") if (task := parse(text))] if restated else []


def _task_of(wish: Wish, intent: str) -> Task | None:
    return next(iter(_tasks_of(wish, intent)), None)


def _chance_of(wish: Wish) -> float:
    """Of its intent, and of the runners-up that are as good: brighter, or brighter shadows."""
    first, *others = sorted(wish.chances, key=wish.chances.__getitem__, reverse=True)[:3]
    alike = list(_ROLES) if first in _ROLES else [first]
    alike += ["topic"] * (first == "remove" and not wish.is_complaint)
    if (one := _task_of(wish, first)) and kind_of(one).is_tone_dial:
        tasks = {intent: _task_of(wish, intent) for intent in others}
        alike += [intent for intent, task in tasks.items() if task and ends_of(task) & ends_of(one)]
    return min(sum(wish.chances[intent] for intent in alike) / _BEST_CHANCE, 1.0)


def _effect(task: Task) -> tuple[object, ...]:
    """Equal for two readings that the same tool would carry out in the same direction."""
    kind, params = kind_of(task), task.params
    if kind.is_tone_dial and not params.look:
        return task.kind, params.direction, params.control in ("cast", "balance")
    if params.look or task.kind == "line_art":
        return ("blur",) if task.kind == "blur" else ("look",)
    is_painted = kind.adds_object or (kind.repaints_surface and not params.color)
    if is_painted or task.kind == "other":
        return ("editor",)
    return task.kind, params.control == "level", params.content == "transparent"


def _read_wish(wish: Wish, *, is_alone: bool) -> list[Clause]:
    own = split(respell(wish.text)) if wish.is_english else []
    role, chance = _ROLES.get(wish.intent, "step"), _chance_of(wish)
    if wish.is_english and not own:
        return []
    is_open = not wish.borrows and not _is_overruled(own, [wish])
    if is_open and (standing := _standing(own, [wish])):
        return standing
    is_command = len(own) == 1 and starts(VERB, own[0].text) and is_open
    if own and are_plain(own) and (is_command or not list(_independent(own))):
        return own
    if own and own[0].role == "constraint" and not _is_misplaced(wish, [], [own[0].text]):
        is_wish = role == "step" and chance >= (OVERRULING if is_scope(own[0].text) else SURE)
        if not is_wish or starts(r"don't|do not|never|\w+ing", own[0].text):
            return own
    text, fields_chance = restate(wish, wish.intent) or ("", 1.0)
    if role != "step":
        if role == "remark" and starts(f"(?:{VERB}|do) (?:it|the|this|that)", wish.text):
            chance = min(chance, UNMEASURED)  # a command is seldom only a remark
        is_mood = role == "remark" and wish.chance < SURE and starts(VERB, wish.text)
        topic = wish.spans.get("target") if wish.is_english else None
        return own if is_mood else [Clause(text or wish.text, role, "", wish.text, chance, topic)]
    is_likely = chance >= LIKELY
    if wish.intent in _NO_GUESSING:
        is_likely = chance * fields_chance >= LIKELY and chance >= UNMEASURED
    text, *others = text.split("; ")
    if not (is_likely and parse(text)):
        if not is_alone and wish.is_complaint:
            return [Clause(wish.text, "remark", "", wish.text, UNMEASURED)]
        unread = own or [Clause(wish.text, "step", "")]
        return [replace(clause, chance=0.5 if parse(clause.text) else 1.0) for clause in unread]
    step = Clause(text, "step", "", _spelled_out(wish), chance * fields_chance)
    clauses = [step, *(Clause(other, "step", ",") for other in others)]
    kept = kept_things(wish) if wish.intent != "bokeh" else None
    return [*clauses, Clause(f"except {kept}", "constraint", "", "")] if kept else clauses


def _spelled_out(wish: Wish) -> str:
    """Its words with the thing that they point to, as an editor needs them."""
    if (things := wish.spans.get("target", "")) in wish.text:
        return wish.text
    spelled, count = re.subn(r"\b(?:it|them|him)\b(?!')", lambda _: things, wish.text, count=1)
    return spelled if count else f"{wish.text} ({things})"
