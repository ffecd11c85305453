"""Reads a request clause by clause, each in the context of the steps before it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..errors import BadInput
from ..values.doubt import DONE_CONFIDENCE, OWN_WORDS, UNMEASURED, Doubt
from ..values.kinds import KINDS
from ..values.task import Params, Plan, Task
from .ambiguity import ambiguity
from .clauses import Clause, as_removal, split
from .constraints import Constraint, is_exception, read_constraint
from .dependents import (
    as_one_background,
    as_replacement,
    corrects,
    elaborates,
    goes_with_background,
    repeated,
    shares_exception,
    with_the_rest,
)
from .details import with_details
from .enforcement import constrain, is_met
from .expansion import UNSURE, no_target_warning, unread_warning
from .grammar import parse
from .limits import check_steps
from .moods import with_nearest_look
from .new_text import with_room_for_captions
from .ordering import in_order
from .patterns import has
from .phrases import target_of
from .prohibitions import with_prohibition
from .pronouns import resolve, topic_of
from .puzzles import PUZZLE_WORDS, is_all_puzzle
from .quotes import QUOTE, Quotes, hide_quotes
from .sizing import for_print, in_pixels, print_size
from .spelling import normalized, respell
from .splitting import RETRACTION
from .staging import forbids_staging
from .understanding import clauses_of, is_a_message

_EXAMPLE = 'Say what to change, such as "make the cat brighter".'
_OF_FILES = "A file's format and size are chosen where it is saved."
_SAYS_MORE = Doubt(
    "The request says more than can be measured, so see whether this is what it describes.",
    0.95,
    topic="unmeasured",
    cause=OWN_WORDS,
)
_NUMBERING = re.compile(
    r"(?:^|(?<=[\s,;]))(?:step )?\(?(?:\d{1,2}[.):]|[a-h]\))(?=\s|[a-z]{3})(?! ?$)"
)


@dataclass
class Reader:
    """What has been read so far."""

    steps: list[tuple[Task, str]] = field(default_factory=list)  # each with the words before it
    constraints: list[tuple[Constraint, str]] = field(default_factory=list)  # each as it was said
    warnings: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    is_numbered: bool = False
    lack: str = "is empty."  # why there is no step, if there should be none
    set_aside: Task | None = None  # a step just taken back or forbidden
    topic: str | None = None  # what was spoken of since the last step
    is_a_message: bool = False
    paper: Params = field(default_factory=Params)  # a size for print

    def add(self, task: Task, connector: str) -> None:
        self.steps.append((task, connector))
        self.topic = self.set_aside = None
        check_steps(len(self.steps))

    def read(self, prose: str) -> None:
        hidden, quotes = hide_quotes(prose.strip())
        if re.fullmatch(f"{QUOTE}\\.?", hidden) and (inner := quotes.texts[0]) != prose.strip():
            hidden, quotes = hide_quotes(inner)  # the whole request was put in quotes
        lines = (in_pixels(normalized(line)) for line in hidden.splitlines())
        items = [item for line in lines for item in self._items(line)]
        self.is_a_message = any(map(is_a_message, items))
        self.paper = paper if (paper := print_size(normalized(hidden))).dpi else self.paper
        as_typed = (clause for item in items for clause in split(respell(item)))
        may_be_a_puzzle = has(PUZZLE_WORDS, hidden.lower())
        if may_be_a_puzzle and is_all_puzzle(one.text for one in as_typed if one.role == "step"):
            self.add(Task("solve_puzzle", " ".join(prose.split())), ".")
            return
        clauses = [clause for item in items for clause in clauses_of(item)]
        if len(clauses) == 1 and not self.steps:
            clauses = [as_removal(clauses[0])]
        if clauses and all(clause.role == "remark" for clause in clauses):
            self._read_step(_as_wish(clauses, normalized(hidden)), quotes, prose)
            return
        for clause in clauses:
            if clause.text == RETRACTION and self.steps:
                dropped, _ = self.steps.pop()
                self.set_aside = dropped
                self.warnings.append(f'"{dropped.instruction}" was taken back, so it is no step.')
            elif clause.role == "file":
                said = f'"{quotes.quoted(clause.text)}"'
                self.warnings.append(f"{said} is no step. {_OF_FILES}")
                self._doubt(f"{said} was passed over.", "passed over")
                self.lack = f"asks for no edit. {_OF_FILES}"
            elif clause.role == "step":
                self._read_step(clause, quotes, prose)
            elif clause.role == "constraint":
                self._read_constraint(clause, quotes)
            else:
                self._read_remark(clause, quotes)

    def _read_remark(self, clause: Clause, quotes: Quotes) -> None:
        if (code := re.match(r"#[0-9a-f]{6}\b", clause.text)) and self.steps:
            task, connector = self.steps[-1]
            if task.params.color and "#" not in task.params.color:  # the code is the exact color
                exact = replace(task, params=replace(task.params, color=code[0]))
                self.steps[-1] = exact, connector
                return
        self.topic = topic_of(clause.text) or target_of(clause.topic or "") or self.topic
        said = f'"{quotes.quoted(clause.said or clause.text)}"'
        self.warnings.append(f"{said} was read as a remark, not as a step.")
        if clause.chance < DONE_CONFIDENCE:
            unsure = f"{said} was passed over, and may ask for an edit."
            self._doubt(unsure, "passed over", clause.chance)

    def _items(self, line: str) -> list[str]:
        if not _NUMBERING.match(line) and not re.search(r"\b1[.)] .*\b2[.)] ", line):
            return [line.lstrip("-*•· ")]
        self.is_numbered = True
        return _NUMBERING.split(line)

    def _read_step(self, clause: Clause, quotes: Quotes, typed: str) -> None:
        earlier = [task for task, _ in self.steps]
        text = clause.text
        if earlier and elaborates(earlier[-1], clause.said or text):
            self._append_to_last(quotes.quoted(clause.said or text))
            return
        if earlier and (merged := as_replacement(earlier[-1], text)):
            text, clause = merged, replace(clause, connector=self._take_back(-1))
        elif earlier and (again := repeated(earlier[-1], text)):
            text = again
        elif self.set_aside and corrects(self.set_aside, text):
            text = resolve(text, [self.set_aside], is_joined=True, topic=None)
        else:
            text = resolve(
                text, earlier, is_joined=clause.connector.strip() == "and", topic=self.topic
            )
        task = quotes.restore(parse(text) or Task("other", text), typed)
        if clause.said and task.params.color and task.kind == "object_appearance":
            task = replace(task, target=task.target or "subject")  # "show it in walnut"
        reading = f'"{task.instruction}"'
        if clause.said:
            task = replace(with_details(task), instruction=quotes.quoted(clause.said))
        if clause.chance < 1 and task.kind != "other":
            read_as = reading if clause.said else task.kind
            unsure = f'"{task.instruction}" was read as {read_as}, {UNSURE}'
            task = task.doubting(Doubt(unsure, clause.chance, topic="request", cause="misread"))
            self.warnings += [unsure] * (
                clause.chance < DONE_CONFIDENCE and not ambiguity(task, None)
            )
        task = with_nearest_look(task)
        if self.is_a_message:
            task = task.doubting(_SAYS_MORE)
        if self.steps and (both := as_one_background(self.steps[-1][0], task)):
            task, clause = both, replace(clause, connector=self._take_back(-1))
        while self.steps and goes_with_background(self.steps[-1][0], task):
            clause = replace(clause, connector=self._take_back(-1))
        if task.kind == "other":
            self.warnings.append(unread_warning(task))
        elif KINDS[task.kind].region == "needed" and task.target is None:
            self.warnings.append(no_target_warning(task))
        elif doubt := ambiguity(task, earlier[-1] if earlier else None):
            self.warnings.append(doubt.text)
            self.doubts.append(doubt)
        self.add(task, clause.connector)

    def _take_back(self, place: int) -> str:
        """Drops a step that a later one takes in, with its doubts. Returns its connector."""
        task, connector = self.steps.pop(place)
        said = f'"{task.instruction}"'
        self.warnings = [one for one in self.warnings if not one.startswith(said)]
        self.doubts = [one for one in self.doubts if not one.text.startswith(said)]
        return connector

    def _read_constraint(self, clause: Clause, quotes: Quotes) -> None:
        constraint = read_constraint(clause.text)
        constraint = replace(constraint, things=tuple(map(quotes.bare, constraint.things)))
        said = quotes.quoted(clause.text)
        if clause.chance < DONE_CONFIDENCE:
            unsure = f'"{clause.said or said}" was read as a limit, and may be a wish.'
            self._doubt(unsure, "misread", clause.chance)
        self.lack, self.set_aside = "only says what not to do.", constraint.forbidden
        if self.steps and clause.said != "" and not clause.connector.startswith("."):
            self._append_to_last(said)
        if self.steps and is_exception(clause.text):
            # "Brighten and sharpen it, except the sky" excepts it from both.
            first = len(self.steps) - 1
            while first and shares_exception(*self.steps[first - 1 : first + 1]):
                first -= 1
            tasks, connectors = zip(*self.steps[first:], strict=True)
            self.steps[first:] = zip(
                self._within(constraint, said, list(tasks)), connectors, strict=True
            )
        else:
            self.constraints.append((constraint, said))

    def _within(self, constraint: Constraint, said: str, tasks: list[Task]) -> list[Task]:
        if any(task.kind == "replace_background" for task in tasks) and forbids_staging(said):
            return [with_prohibition(task, said) for task in tasks]
        if not is_met(constraint, tasks):
            self.warnings.append(
                f'The limit "{said}" cannot be enforced, so a step may run as if it had not been '
                f'given. Check the result, or name a thing, as in "leave the face alone".'
            )
            self._doubt(f'Nothing has held the steps to "{said}".', "limit")
        return [with_prohibition(constrain(task, constraint), said) for task in tasks]

    def _doubt(self, text: str, cause: str, chance: float = UNMEASURED) -> None:
        self.doubts.append(Doubt(text, chance, topic="request", cause=cause))

    def _append_to_last(self, words: str) -> None:
        task, connector = self.steps[-1]
        self.steps[-1] = replace(task, instruction=f"{task.instruction}, {words}"), connector

    def finish(self, *, is_sheet: bool) -> Plan:
        if not self.steps:
            raise BadInput(f"The request {self.lack} {_EXAMPLE}")
        tasks = (
            [task for task, _ in self.steps]
            if is_sheet
            else list(with_room_for_captions(in_order(self.steps, is_numbered=self.is_numbered)))
        )
        for constraint, said in self.constraints:
            tasks = self._within(constraint, said, tasks)
        tasks = [for_print(with_the_rest(task, tasks), self.paper) for task in tasks]
        warnings, doubts = dict.fromkeys(self.warnings), dict.fromkeys(self.doubts)
        return Plan(tuple(tasks), tuple(warnings), doubts=tuple(doubts))


def _as_wish(remarks: Sequence[Clause], said: str) -> Clause:
    """A request that only points at a thing ("the sign is an eyesore") may want it gone."""
    things = [topic_of(one.text) for one in remarks if one.text.startswith("there is")]
    if len(things) == 1 and things[0]:
        return Clause(f"remove the {things[0]}", "step", ".", said, UNMEASURED)
    return Clause(said, "step", ".")
