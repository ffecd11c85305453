"""Tells what a client says in passing from what they ask for: a story, a reason, a true color."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..values.doubt import UNMEASURED
from ..values.kinds import kind_of
from ..values.task import Task
from .clauses import Clause
from .grammar import parse
from .lexicon import VERB
from .patterns import has, one_of, starts
from .phrases import plain_color
from .politeness import command
from .pronouns import topic_of
from .splitting import pieces
from .understanding import SURE

_WISHING = one_of(r"""
    should\w* must needs? wants?(?:ed)? wish like love prefer hop\w+ would could can(?!') will
    \w+'d \w+'ll please go gone so if to_be has_to have_to think\w* looking trying goal idea
""")
_STATEMENT = re.compile(
    r"(?:(?:hi|hello|hey),? )?(?:i|we|why|someone \w+)\b"
    r"|(?:there's|it's|that's|they're)|(?:the|this|that|it|there|my|our|#\w+) .*?\b(?:is|are|was)\b"
)
_TRUE_COLOR = re.compile(
    r"(?:(?P<before>.+), )?(?P<thing>it|they|(?:the|that|my|our) [\w ]+?)"
    r"(?:'s|'re| is| are|(?= sh))"
    r"(?P<mark>(?: (?:really|actually|plain|should be|(?:meant|supposed) to be))*)"
    r"(?: an?)?(?: warm| cool)? (?P<color>[\w -]+?)(?P<end> now| in real life| in reality)?"
)
_GUESS = 0.6  # a reading below this is too weak to make an edit of a story
_NEUTRAL = "white|gray"


def without_asides(clauses: Sequence[Clause]) -> list[Clause]:
    """The clauses with each aside as a remark, provided that a step is left."""
    kept: list[Clause] = []
    for clause in clauses:
        last = kept[-1] if kept else None
        # The learned reader may cut an aside's last word off: "i sew it in blue", "gingham".
        is_tail = last is not None and last.role == "remark" and _is_stray_word(clause)
        passed = _remark(clause, UNMEASURED) if is_tail or _is_aside(clause) else clause
        kept.append(_true_color(clause, last) or passed)
    return kept if any(one.role == "step" for one in kept) else list(clauses)


def _remark(clause: Clause, chance: float) -> Clause:
    return replace(clause, text=clause.said or clause.text, role="remark", chance=chance)


def _task(clause: Clause | None) -> Task | None:
    return parse(clause.text) if clause and clause.role == "step" else None


def _is_stray_word(clause: Clause) -> bool:
    is_attached = not clause.connector.strip() and clause.role == "step"
    return is_attached and " " not in clause.text and _task(clause) is None


def _is_aside(clause: Clause) -> bool:
    said, task = clause.said or clause.text, _task(clause)
    if clause.role != "step" or has(_WISHING, said):
        return False
    if any(starts(VERB, command(piece)) for piece, _ in pieces(said)):
        return False
    if task is None:
        return bool(_STATEMENT.match(said)) or starts("too (?:much|many)", said)
    if not _STATEMENT.match(said):
        return False
    if starts("why", said):
        return clause.chance < SURE
    is_story = starts("i|we|hi|someone", said)
    if task.kind == "object_appearance":
        return clause.chance < SURE or (is_story and not task.target)
    return is_story and clause.chance < _GUESS and not kind_of(task).is_tone_dial


def _true_color(clause: Clause, last: Clause | None) -> Clause | None:
    """ "It's really gray" is the reason for removing a cast, or else asks for that color."""
    said = clause.said or clause.text
    match = _TRUE_COLOR.fullmatch(said) if clause.role in ("step", "remark") else None
    color = match and plain_color(match["color"], color_was_said=True)
    if not (match and color):
        return None
    is_it, is_wish = match["thing"] in ("it", "they"), has("should", said)
    cure = _task(last)
    if cure and cure.params.control in ("cast", "balance") and not match["before"]:
        if has(_NEUTRAL, color) and (is_it or not is_wish):
            return _remark(clause, 1.0)
        return _remark(clause, UNMEASURED) if is_it and match["mark"] else None
    context = match["before"] or (last.text if last and last.role == "remark" else "")
    is_marked = match["end"] or has("really|actually|in real life", f"{context} {said}")
    named = re.search(r"\b(?:the|my|our) (\w+)", context)
    thing = topic_of(context) or (named and named[1])
    if not (is_it and is_marked and thing):
        return None
    text = f"change the color of the {thing} to {color}"
    return Clause(text, "step", clause.connector, said, UNMEASURED)
