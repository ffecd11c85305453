"""Decides, sentence by sentence, between the grammar's reading and the learned reader's.

A plain command needs no model. Of anything else, the grammar's reading stands unless the learned
reader is sure of another.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..imaging.palette import parse_color
from ..values.doubt import UNMEASURED
from ..values.kinds import kind_of
from ..values.task import Task
from .ambiguity import ambiguity
from .clauses import Clause, Role, split
from .constraints import read_constraint
from .dependents import SAME_AGAIN, elaborates, ends_of
from .dial_words import ALSO_THINGS, STATING
from .glossary import english_nouns, gloss
from .grammar import parse
from .lexicon import COUNTS, DETERMINER, HUE, ORDERS, PICTURE, PREPOSITION, RANKS, SIZES, VERB
from .look_names import find_look
from .moods import mood_tasks
from .nouns import singular
from .patterns import has, one_of, starts, without
from .phrases import content_words
from .restating import kept_things, restate
from .spelling import respell
from .splitting import RETRACTION, SENTENCE_END
from .tagger import CONNECTOR, Wish, tag

SURE = 0.85  # the learned reader overrules the grammar
LIKELY = 0.5  # its reading is better than none
LIKELY_IF_DESTRUCTIVE = 0.75
_BEST_CHANCE = 0.97  # the most that it gives, as it is fitted with label smoothing
_AGREEMENT = 0.05  # the chance that two neighbors have one intent, above which they are one wish
_POINTING = ("fix", "less", "more")  # these need another wish to mean anything
_DESTRUCTIVE = ("remove", "remove_text", "cutout", "backdrop", "crop", "trim", "pixelate")
_ROLES: dict[str, Role] = {
    "remark": "remark", "topic": "remark", "file": "file", "staging": "staging",
    "keep": "constraint", "forbid": "constraint", "gentle": "constraint", "only": "constraint",
}  # fmt: skip
_NARROWING = one_of(
    " ".join((*ORDERS, *COUNTS, *RANKS, *SIZES, "everything but and dark light(?!$)"))
)
# Without a verb or one of these, "kinda dull" may be a wish or a complaint.
_UNMISTAKABLE = one_of(r"more less too up down \w+er \d+\w*")
# The grammar reads these from words of their own, never for want of a better reading.
_NARROW_KINDS = ("lighting", "retouch", "perspective")
_PRAISED_HUE = f"an? (?:rich|punchy|clean|healthy|nice|lovely|vibrant) {HUE}(?! cast| tint)"
_MUST = "should|must|needs? to be"
_WHOLE = f"it|this|things|room|kitchen|interior|{PICTURE}"
_PLAIN_VERBS = one_of("""
    remove delete erase extract make paint color change replace move brighten lighten darken sharpen
    blur pixelate crop flip rotate zoom increase decrease reduce add put
""")


def clauses_of(line: str) -> list[Clause]:
    """`line` is in lower case, with its quotations hidden."""
    if are_plain(clauses := split(respell(line))):
        return clauses
    sentences = [one.strip() for one in SENTENCE_END.split(line) if one.strip()]
    return [clause for one in sentences for clause in _read(one, is_all=len(sentences) == 1)]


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


def _read(sentence: str, *, is_all: bool) -> list[Clause]:
    clauses = split(respell(sentence))
    if are_plain(clauses) or not (wishes := tag(sentence)):
        return clauses
    is_limit = all(one.role == "constraint" and starts("keep|leave", one.text) for one in clauses)
    if clauses and is_limit and all(wish.intent != "gentle" for wish in wishes):
        return clauses
    is_english = sum(len(w.text) * (1 if w.is_english else -1) for w in wishes) > 0
    if is_english and (corrected := respell(sentence)) != sentence:
        wishes = tag(corrected) or wishes
    wishes = [replace(part, is_english=is_english) for wish in wishes for part in _parted(wish)]
    wishes = list(_merged(wishes))
    if is_english and (standing := _standing(clauses, wishes)):
        return standing
    clauses, is_alone = [], is_all and len(wishes) == 1
    for wish in wishes:
        first, *rest = _read_wish(wish, is_alone=is_alone) or [Clause("", "remark", "")]
        connector = wish.connector if is_english else gloss(wish.connector) or "and"
        clauses += [
            replace(first, connector=connector if clauses else f".{first.connector}"),
            *rest,
        ]
    return [clause for clause in clauses if clause.text]


def _parted(wish: Wish) -> list[Wish]:
    """An unsure wish may be two that are sure: "it feels a bit dark and flat"."""
    joints = CONNECTOR.finditer(wish.text) if wish.chances[wish.intent] < SURE else ()
    for joint in (one for one in joints if one.start() and one.end() < len(wish.text)):
        before, after = tag(wish.text[: joint.start()]) or [], tag(wish.text[joint.end() :]) or []
        if before and after and all(one.chances[one.intent] >= SURE for one in before + after):
            first = replace(before[0], connector=wish.connector)
            return [first, *before[1:], replace(after[0], connector=joint[0]), *after[1:]]
    return [wish]


def _merged(wishes: Sequence[Wish]) -> Iterator[Wish]:
    last, *rest = wishes
    for wish in rest:
        if chances := _as_one(last, wish):
            text, spans = f"{last.text}, {wish.text}", wish.spans | last.spans
            last = replace(last, text=text, chances=chances, spans=spans)
        else:
            yield last
            last = wish
    yield last


def _as_one(first: Wish, second: Wish) -> dict[str, float] | None:
    """The chances of both as one wish: a complaint and its remedy, or a wish and "fix it"."""
    if first.intent in _ROLES or second.intent in _ROLES or has("then", gloss(second.connector)):
        return None
    if second.intent in _POINTING or first.intent in _POINTING:
        return (first if second.intent in _POINTING else second).chances
    both = {intent: chance * second.chances[intent] for intent, chance in first.chances.items()}
    agreement = sum(both.values())
    is_listed = first.intent != second.intent and second.connector.strip(" ,、-")
    if is_listed or agreement < _AGREEMENT or first.spans.keys() & second.spans.keys() - {"none"}:
        return None
    return {intent: chance / agreement for intent, chance in both.items()}


def _standing(clauses: Sequence[Clause], wishes: Sequence[Wish]) -> list[Clause]:
    """The grammar's clauses, if it has read them all and the learned reader does not object."""
    steps = [clause.text for clause in _independent(clauses) if clause.role == "step"]
    tasks = [task for step in steps if (task := parse(step))]
    if not tasks or len(tasks) < len(steps):
        return []
    limits = [clause.text for clause in clauses[1:] if _is_limit(clause)]
    readings = [(wish, _task_of(wish, wish.intent)) for wish in wishes]
    effects = {_effect(task) for _, task in readings if task}
    if any(_effect(task) not in effects and not _is_command(task) for task in tasks):
        return []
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
        if alike or wish.chances[wish.intent] >= SURE:
            return []
        if not any(limit in wish.text for limit in limits):  # whose words mislead the reader
            chance = min(chance, 1 - wish.chances[wish.intent] ** 2 / 2)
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
    if wish.intent not in ("remark", "gentle") or wish.chances[wish.intent] < SURE:
        return False
    unread = [limit for limit in limits if not read_constraint(limit).is_understood]
    stated = [limit for limit in limits if has(STATING, limit)]
    taken = [task.target or "" for task in tasks] + (unread if wish.intent == "gentle" else stated)
    return any(wish.text in words for words in taken)


def _has_other_target(wish: Wish, own: Task, alike: Sequence[Task]) -> bool:
    """The grammar takes all the words that are left over: "the dog real quick"."""
    kind = kind_of(own)
    if any(", " in (task.target or task.params.color or "") for task in alike):
        return _effect(own) != ("editor",)
    is_lost = own.target is None and (kind.region == "needed" or not has(_WHOLE, wish.text))
    if own.params.look and any(task.params.look == wish.text for task in alike):
        return own.params.look != wish.text and wish.span_chance >= SURE
    if wish.span_chance < SURE or is_lost or _effect(own) == ("editor",) or kind.on_text:
        return False
    named = " ".join(task.target or "" for task in alike)
    others = content_words(named) - content_words(own.target or "")
    return bool(others & content_words(wish.text)) and not has(f"{PREPOSITION}|but|rest", named)


def _task_of(wish: Wish, intent: str) -> Task | None:
    restated = None if intent in _ROLES else restate(wish, intent)
    return parse(restated[0].partition(";")[0]) if restated else None


def _chance_of(wish: Wish) -> float:
    """Of its intent, and of the runners-up that are as good: brighter, or brighter shadows."""
    first, *others = sorted(wish.chances, key=wish.chances.__getitem__, reverse=True)[:3]
    alike = list(_ROLES) if first in _ROLES else [first]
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


def _is_wanted(wish: Wish) -> bool:
    """What follows "i only want" is the one thing that must not be removed."""
    thing = re.escape(wish.spans.get("target", ("\0",))[0])
    return re.search(rf"(?:only|just) (?:want|need) {thing}$", wish.text) is not None


def _is_statement(text: str) -> bool:
    return starts(f"i|i'm|we|we're|they|it|it's|that|{DETERMINER}", text) and not has(_MUST, text)


def _read_wish(wish: Wish, *, is_alone: bool) -> list[Clause]:
    own = split(respell(wish.text)) if wish.is_english else []
    intent, role = wish.intent, _ROLES.get(wish.intent, "step")
    chance = _chance_of(wish)
    if intent == "less_hue" and has(_PRAISED_HUE, wish.text):
        intent = "more_hue"
    if wish.is_english and not own:
        return []
    if not is_alone and (standing := _standing(own, [wish])):
        return standing
    if own and are_plain(own) and (starts(VERB, own[0].text) or not list(_independent(own))):
        return own
    if own and own[0].role == "constraint" and not _is_misplaced(wish, [], [own[0].text]):
        is_wish = role == "step" and chance >= SURE
        if not is_wish or starts(r"don't|do not|never|\w+ing", own[0].text):
            return own
    head = parse(wish.text.partition(",")[0]) if "target" not in wish.spans else None
    if head and head.target and intent in ("recolor", "remove"):  # these cannot do without one
        wish = replace(wish, spans=wish.spans | {"target": (head.target,)})
    if intent == "style" and wish.is_english and find_look(wish.text):  # all of it is the name
        wish = replace(wish, spans=wish.spans | {"value": (wish.text,)})
    text, fields_chance = restate(wish, intent) or (None, 1.0)
    if role != "step":
        if role == "remark" and starts(f"(?:{VERB}|do) (?:it|the|this|that)", wish.text):
            chance = min(chance, UNMEASURED)  # a command is seldom only a remark
        is_mood = role == "remark" and wish.chances[intent] < SURE and starts(VERB, wish.text)
        return own if is_mood else [Clause(text or wish.text, role, "", wish.text, chance)]
    is_destructive = intent in _DESTRUCTIVE
    is_likely = chance >= LIKELY_IF_DESTRUCTIVE if is_destructive else chance >= LIKELY
    if intent == "remove" and _is_wanted(wish):
        is_likely, chance = False, 0.0
    if is_destructive or intent in ("resize", "upscale"):  # no guess at a thing or a size
        is_likely &= fields_chance >= LIKELY_IF_DESTRUCTIVE
    text, *others = (text or "").split("; ")
    if not (is_likely and parse(text)):
        if not is_alone and chance < SURE and _is_statement(wish.text):
            passed = sum(wish.chances[other] for other in _ROLES)
            return [Clause(wish.text, "remark", "", wish.text, passed)]
        unread = own or [Clause(wish.text, "step", "")]
        return [replace(clause, chance=0.5 if parse(clause.text) else 1.0) for clause in unread]
    step = Clause(text, "step", "", wish.text, chance ** (1 + is_destructive) * fields_chance)
    clauses = [step, *(Clause(other, "step", ",") for other in others)]
    kept = kept_things(wish) if intent != "bokeh" else None
    return [*clauses, Clause(f"except {kept}", "constraint", "", "")] if kept else clauses
