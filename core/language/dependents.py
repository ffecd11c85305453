"""Clauses that depend on another step: they repeat it, explain it, correct it or complete it."""

import re
from dataclasses import replace

from ..values.kinds import KINDS
from ..values.task import Params, Task
from .details import without_details
from .grammar import DIAL_KINDS, parse
from .lexicon import DETERMINER, PAINT, REMOVE
from .patterns import has, one_of
from .products import stages
from .quotes import QUOTE
from .staging import read_fill

_THE_REST = ("rest", "everything else", "all else", "all rest")
SURROUNDINGS = one_of("walls? floor carpet ground backdrop table(?:cloth|top)? cloth counter")
_WARMTH_AGAINST = {"blue": 1, "yellow": -1, "orange": -1}
SAME_AGAIN = re.compile(
    r"(?:do )?(?:the )?same(?: thing)? (?:for|with|to|on) (.+)|((?:the|his|her|my) [\w']+) too"
)


def shares_exception(earlier: tuple[Task, str], later: tuple[Task, str]) -> bool:
    """True for two dials on the same target that are joined by "and"."""
    (first, _), (second, connector) = earlier, later
    are_dials = first.kind in DIAL_KINDS and second.kind in DIAL_KINDS
    return are_dials and first.target == second.target and connector.strip() == "and"


def with_the_rest(task: Task, tasks: list[Task]) -> Task:
    """ "The rest" is all that the request neither edits otherwise nor leaves alone."""
    others = [other.target for other in tasks if other.target not in (None, task.target)]
    things = tuple(dict.fromkeys(filter(None, (*task.keep, *others))))
    if (task.target or "").partition(" of ")[0] not in _THE_REST or not things:
        return task
    if KINDS[task.kind].region == "optional":
        return replace(task, target=None, keep=things)
    target = "everything but the " + " and the ".join(things)
    if task.kind == "remove_object":
        return Task("replace_background", task.instruction, target, Params(content="transparent"))
    return replace(task, target=target, keep=())


def corrects(set_aside: Task, clause: str) -> bool:
    """True for the second half of "don't darken the sky, brighten it"."""
    task = parse(clause)
    return task is not None and task.kind == set_aside.kind and task.params != set_aside.params


def ends_of(task: Task) -> set[tuple[object, ...]]:
    """What a step may be meant to cure: contrast a dull picture, or warmth a blue one."""
    now = task.params
    ends: set[tuple[object, ...]] = {(task.kind, now.direction, now.color, now.control, now.look)}
    if task.kind == "brightness":
        ends.add(("light", now.direction))
    if task.kind in ("contrast", "saturation") and not now.color:
        ends.add(("punch", now.direction))
    if now.control == "balance":
        ends |= {("warmth", way) for way in (1, -1, None)}
    elif now.control == "temperature":
        ends.add(("warmth", now.direction))
    elif (now.control, now.direction) == ("cast", -1):
        ends.add(("warmth", _WARMTH_AGAINST.get(now.color or "")))
    return ends


def as_one_background(last: Task, task: Task) -> Task | None:
    """ "Cut out the jug" and "put it on white" are one step, in either order."""
    is_plain = all(one.params.color or read_fill(one) for one in (last, task))
    if not (last.kind == task.kind == "replace_background" and is_plain):
        return None
    target = task.target if last.target == "background" else last.target
    params = (last if last.params.color and not task.params.color else task).params
    said = f"{last.instruction}, {task.instruction}"
    return without_details(Task(task.kind, said, target, params))


def goes_with_background(last: Task, task: Task) -> bool:
    """ "Lose the wall" needs no step of its own before "put it on white"."""
    is_plain = task.kind == "replace_background" and bool(task.params.color)
    is_around = all(has(f"{SURROUNDINGS}$", part) for part in (last.target or "").split(" and "))
    return is_plain and last.kind == "remove_object" and is_around


def repeated(last: Task, clause: str) -> str | None:
    """ "Brighten the dog", for "the dog too" after "brighten the cat"."""
    again = SAME_AGAIN.fullmatch(clause)
    if again is None or not last.target or last.target not in last.instruction:
        return None
    old = rf"(?:\b{DETERMINER} )?{re.escape(last.target)}"
    return re.sub(old, lambda _: again[1] or again[2], last.instruction, count=1)


_PARTS_OF_A_REMOVAL = (
    r"(?:fill|patch)\b(?!.* with (?!the (?:back|surr)))",
    r"cover it with what|add the same (?:scenery|background)",
    r"replace (?:it |them )?with (?:\w+ ){0,3}background",
    rf"{REMOVE} (?:his|her|its|their) shadows?$",
    r"(?:he|she|it|they) should(?:n't| not) be there",
    r".*\b(?:was|were) never there$",
)


def elaborates(last: Task, clause: str) -> bool:
    """True for a clause that only says how the last step is to be done."""
    if stages(last, clause):
        return True
    if last.kind == "remove_object" and re.fullmatch(r"\w+ (?:its|his|her|their) shadows?", clause):
        return True
    if last.kind not in ("remove_object", "remove_text", "add_object", "replace_object"):
        return False
    if re.match(
        r"blend|make (?:it|the [\w ]+?) (?:look )?(?:more )?(?:seamless|natural|realistic"
        r"|believable|blend)",
        clause,
    ):
        return True
    if last.kind.startswith("remove"):
        return any(re.match(pattern, clause) for pattern in _PARTS_OF_A_REMOVAL)
    subject = re.match(r"(?:the ([\w ]+?)|it|they|he|she) (?:should|must) ", clause)
    return subject is not None and (subject[1] or "") in (last.params.content or "")


def as_replacement(last: Task, clause: str) -> str | None:
    """ "Remove the cat and replace it with a dog" is one step."""
    is_removal = last.kind == "remove_object" or last.params.content == "transparent"
    match = re.fullmatch(
        r"(?:replace|swap|fill)(?: it| them| him| her)?(?: in)? (?:with|by|for) (.+)|(?:put|add"
        r"|place) (.+) (?:in (?:its|their|his|her) place|instead|there)",
        clause,
    )
    if last.target == "background":
        match = match or re.fullmatch(
            rf"make (?:it |the background )?(?:an? )?((?:\w+ )?(?:{PAINT}|transparent))"
            r"(?: color)?()",
            clause,
        )
    if not (is_removal and match and last.target) or re.search(QUOTE, last.target):
        return None
    return f"replace the {last.target} with {match[1] or match[2]}"
