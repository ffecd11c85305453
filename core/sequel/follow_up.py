"""Requests that speak of an earlier result: "a bit less", "more blur", "undo that"."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from ..errors import BadInput
from ..plan import make_plan
from ..plan.limits import MAX_STEPS, check_length
from ..task import Plan, Task
from ..trace import Step, Trace
from ..version import Version
from .amend import amended, amended_together, can_fade
from .turns import Resumed, with_steps

# What "less" and "more" multiply a step's amount by.
FACTORS = {"slight": 1.35, "plain": 1.6, "strong": 2.5}

_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "twice": 2}
_JOINT = re.compile(r"(?:[,;!\n]|\.(?!\d)|\b(?:and|then|but|now)\b|\s(?=[,;]))+", re.IGNORECASE)
_COURTESY = re.compile(
    r"\b(?:please|thanks|thank you|ok(?:ay)?|no|hmm+|oops|sorry|actually|just|maybe|again$|"
    r"(?:can|could) you|(?:that|this|it)(?:'?s| is| was)|make (?:it|that))\b"
)
_THAT = r"(?: (?:that|it|this))?"
_HOW = (
    r"(?:(?P<slight>a (?:little |tiny )?(?:bit|little|touch|tad)|slightly)|"
    r"(?P<strong>much|a lot|way|far)|even|still|some)"
)
_LESS = (
    r"less|weaker|subtler|more subtle|too (?:much|strong|far)|not (?:so|that|as) (?:much|strong)"
)
_MORE = r"more|stronger|further|not enough|too (?:little|weak|subtle)"
_AMOUNT = re.compile(
    rf"(?:(?:still )?{_HOW} )?(?:(?P<less>{_LESS})|{_MORE})(?: of (?:that|it|this)| (?P<of>\w+))?"
)
_EASE = re.compile(rf"(?P<less>(?:tone|dial|turn){_THAT} (?:down|back))(?: {_HOW})?")
_EXACT = {r"half(?: as (?:much|strong)|(?: of)? that)?": 0.5, r"twice as (?:much|strong)": 2.0}
_UNDO = re.compile(rf"(?:undo|revert|go back|take{_THAT} back){_THAT}(?: (?P<what>.+))?")
_RESTART = re.compile(r"start over|(?:go )?back to the (?:start|original)|undo (?:all|everything)")
_BACK = re.compile(r"(?:go back|back|revert) to (?:step|version) (\d{1,3})")
_LAST = re.compile(r"(?:the )?(?:last |previous |a )?(?:(\w+) ?)??(?:steps?|edits?|changes?|one)?")


def job_for(
    start: Trace | Version, request: str, plan: Callable[[str, Version], Plan]
) -> tuple[Version, Plan]:
    """What `Agent.start` takes. `turns.whole` joins its trace to the one that it went on from."""
    if isinstance(start, Trace):
        return follow_up(start, request, plan)
    return start, plan(request, start)


def follow_up(
    trace: Trace, request: str, plan: Callable[[str, Version], Plan]
) -> tuple[Resumed, Plan]:
    """The version to go on from, and what is left to do on it.

    Clauses about earlier steps come first. All after them is planned as any request is.
    """
    check_length(request)
    history, rest = _History([step for step in trace.steps if step.accepted]), request
    while rest.strip():
        clause, *after = _JOINT.split(rest, maxsplit=1)
        if not history.follow(clause):
            break
        rest = "".join(after)
    source = Resumed(with_steps(trace, history.kept), request)
    is_all_read = history.was_changed and not rest.strip()
    made = Plan(()) if is_all_read else plan(rest if history.was_changed else request, source)
    if len(history.again) + len(made.tasks) > MAX_STEPS:
        raise BadInput(
            f"That would redo more than {MAX_STEPS} steps. Go back to a version instead."
        )
    return source, replace(made, tasks=(*history.again, *made.tasks))


@dataclass
class _History:
    kept: list[Step]
    again: list[Task] = field(default_factory=list)  # they stood on a step that has changed
    was_changed: bool = False

    def follow(self, clause: str) -> bool:
        """Whether the clause was about earlier steps."""
        said = _COURTESY.sub(" ", clause.lower().replace("’", "'").strip(" ?\"'\ufeff"))
        if not (said := " ".join(said.split())):
            return True
        if _RESTART.fullmatch(said):
            self.kept, self.again = [], []
        elif back := _BACK.fullmatch(said):
            self.kept, self.again = [s for s in self.kept if s.task.step < int(back[1])], []
        elif undo := _UNDO.fullmatch(said):
            self._undo(undo["what"] or "", said)
        elif amount := _amount(said):
            if not self._amend(*amount, clause.strip()):
                return False
        else:
            return False
        self.was_changed = True
        return True

    def _amend(self, factor: float, name: str | None, words: str) -> bool:
        if name is None and (planned := self._take_planned(can_fade)):
            self.kept.append(amended_together(planned, factor, words))
            return True
        index = self._last(words) if name is None else _step_giving(name, self.kept)
        if index is not None:
            step = self._rewind(index)
            self.kept.append(amended(step, factor, words))
        return index is not None

    def _take_planned(self, fits: Callable[[Task], bool] = lambda task: True) -> list[Step]:
        """After "make it cozy" or a search, "that" is all the steps that the user did not name."""
        taken: list[Step] = []
        while self.kept and self.kept[-1].task.author == "planner" and fits(self.kept[-1].task):
            taken.insert(0, self.kept.pop())
        return taken

    def _undo(self, what: str, said: str) -> None:
        if not what and not self.again and self._take_planned():
            return
        last = _LAST.fullmatch(what)
        count = last and (last[1] or "one")
        if count and (count.isdecimal() or count in _COUNTS):
            for _ in range(_COUNTS.get(count) or int(count)):
                self.again.pop() if self.again else self._rewind(self._last(said))
        elif (index := _step_named(what, self.kept)) is not None:
            self._rewind(index)
        else:
            done = "; ".join(step.task.instruction for step in self.kept) or "none"
            raise BadInput(f'No step fits "{said}". Name one of those that were done: {done}.')

    def _last(self, said: str) -> int:
        if not self.kept:
            raise BadInput(f'There is no step left for "{said}" to change. Ask for a new edit.')
        return len(self.kept) - 1

    def _rewind(self, index: int) -> Step:
        step, *later = self.kept[index:]
        self.again[:0] = (_asked_again(one.task) for one in later)
        del self.kept[index:]
        return step


def _amount(said: str) -> tuple[float, str | None] | None:
    """The factor, and the word for what there should be more or less of."""
    for pattern, factor in _EXACT.items():
        if re.fullmatch(pattern, said):
            return factor, None
    if (match := _EASE.fullmatch(said) or _AMOUNT.fullmatch(said)) is None:
        return None
    factor = FACTORS["slight" if match["slight"] else "strong" if match["strong"] else "plain"]
    return 1 / factor if match["less"] else factor, match.groupdict().get("of")


def _step_giving(name: str, steps: Sequence[Step]) -> int | None:
    """After "less contrast" no step gave contrast, so "more contrast" is a new edit."""

    def aim(task: Task) -> tuple[object, ...]:
        return task.kind, task.params.direction or 1, task.params.control, task.params.color

    try:
        aims = {aim(task) for task in make_plan(f"more {name}").tasks if task.kind != "other"}
    except BadInput:
        return None
    return max((index for index, step in enumerate(steps) if aim(step.task) in aims), default=None)


def _step_named(what: str, steps: Sequence[Step]) -> int | None:
    if number := re.fullmatch(r"step (\d{1,3})", what):
        return next((i for i, s in enumerate(steps) if s.task.step + 1 == int(number[1])), None)
    named = _stems(what)
    fits = [
        (len(named & _stems(f"{step.task.instruction} {step.task.kind}")), index)
        for index, step in enumerate(steps)
    ]
    shared, index = max(fits, default=(0, 0))
    return index if shared else None


def _stems(text: str) -> set[str]:
    return {word[:4] for word in re.findall(r"[a-z]{3,}", text.lower())} - {"the", "make", "and"}


def _asked_again(task: Task) -> Task:
    asked = task.kind, task.instruction, task.target, task.params, task.keep
    return Task(*asked, strength=task.strength)
