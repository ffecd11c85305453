"""The history of one picture: every task, candidate, record and verdict."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property

from PIL import Image

from ..imaging.coordinates import Box
from ..picture.pil import to_pil
from ..picture.version import Version
from .attempt import Attempt
from .call import Call, calls_text
from .checklist import Item
from .doubt import Doubt, Outcome, confidence_in, gravest, status_of
from .task import Plan, Task

_HEADLINES = {"done": "Done", "review": "REVIEW", "not done": "NOT DONE"}


@dataclass(frozen=True)
class Step:
    attempts: tuple[Attempt, ...]  # the one that counts is last
    reason: str  # why its result was accepted, or why there is none and what would help
    replanned: bool = False  # it failed, and the rest of the plan was revised
    stand_ins: int = 0  # how many of the following steps replace it
    later_doubts: tuple[Doubt, ...] = ()  # raised after its verdict, such as by a later step

    @property
    def task(self) -> Task:
        return self.attempts[-1].task

    @property
    def accepted(self) -> bool:
        """True if a result was kept, or none was needed. It may still need review."""
        return self.attempts[-1].winner is not None or self.attempts[-1].holds

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return (*self.attempts[-1].doubts, *self.later_doubts) if self.accepted else ()

    @property
    def confidence(self) -> float:
        """The chance, from 0 to 1, that its result is right."""
        return confidence_in(self.doubts) if self.accepted else 0.0

    @property
    def status(self) -> Outcome:
        return status_of(self.confidence) if self.accepted else "not done"

    @property
    def review(self) -> Doubt | None:
        """Why and where to look, if the status is `review`."""
        doubt = gravest(self.doubts) if self.status == "review" else None
        return doubt and replace(doubt, place=doubt.place or self._edited_box)

    @property
    def review_text(self) -> str:
        return f"{self.review.text} ({self.confidence:.0%} confidence)" if self.review else ""

    @property
    def _edited_box(self) -> Box | None:
        winner = self.attempts[-1].winner
        area = winner.result.area if winner and winner.result else None
        return area.box if area else None

    @property
    def tool(self) -> str | None:
        winner = self.attempts[-1].winner
        return None if winner is None else winner.tool

    @property
    def result(self) -> Version:
        """The picture after this step: its source, when nothing was accepted."""
        return self.attempts[-1].result

    @property
    def warnings(self) -> tuple[str, ...]:
        verdicts = (attempt.verdict for attempt in self.attempts if attempt.verdict)
        judged = (warning for verdict in verdicts for warning in verdict.warnings)
        return tuple(dict.fromkeys((*self.task.warnings, *judged)))

    @property
    def calls(self) -> tuple[Call, ...]:
        return tuple(call for attempt in self.attempts for call in attempt.calls)

    @property
    def seconds(self) -> float:
        """Time spent in its tools, checks and VLM calls."""
        tried = (c for attempt in self.attempts for c in attempt.candidates + attempt.dropped)
        return sum(c.seconds for c in tried) + sum(c.seconds for c in self.calls if not c.cached)

    @property
    def headline(self) -> str:
        outcome = _HEADLINES[self.status]
        why = {"replan": " (instead)", "repair": " (again, as it was lost)"}.get(self.task.author)
        return f"{self.task.step + 1}. {outcome}: {self.task.instruction}{why or ''}"

    def renumbered(self, number: int) -> "Step":
        attempts = (replace(one, task=replace(one.task, step=number)) for one in self.attempts)
        return replace(self, attempts=tuple(attempts))

    def __str__(self) -> str:
        lines = [self.reason, *(f"Warning: {warning}" for warning in self.warnings)]
        return "\n   ".join(filter(None, [self.headline, self.review_text, *lines]))


@dataclass(frozen=True)
class Trace:
    source: Version
    steps: tuple[Step, ...] = ()
    warnings: tuple[str, ...] = ()  # about the request as a whole
    plan: Plan | None = None  # as it was first made
    checklist: tuple[Item, ...] = ()  # the plan's checklist, with results
    oversight: tuple[Call, ...] = ()  # calls that belong to no step: planning, re-planning, checks
    doubts: tuple[Doubt, ...] = field(default=(), kw_only=True)  # about the request as a whole

    @property
    def calls(self) -> tuple[Call, ...]:
        return self.oversight + tuple(call for step in self.steps for call in step.calls)

    @property
    def result(self) -> Version:
        return self.steps[-1].result if self.steps else self.source

    @cached_property
    def image(self) -> Image.Image:
        """The result at full size."""
        return to_pil(self.result.full())

    @property
    def dpi(self) -> int | None:
        """The resolution to save the result with, if a step sized it for print."""
        asked = (step.task.params.dpi for step in reversed(self.steps) if step.accepted)
        return next(filter(None, asked), None)

    @property
    def done(self) -> bool:
        """True if every step's result was kept. `status` tells whether one needs review."""
        return all(step.accepted for step in self.steps)

    @property
    def confidence(self) -> float:
        """The chance, from 0 to 1, that every step is right and the request was understood."""
        return confidence_in(self.doubts) * math.prod(step.confidence for step in self.steps)

    @property
    def status(self) -> Outcome:
        """That of its worst step. A doubt about the whole request makes it `review`."""
        if not self.done:
            return "not done"
        return "review" if self.review else "done"

    @property
    def review(self) -> Doubt | None:
        """The gravest reason to look at the result, if there is any."""
        doubts = [step.review for step in self.steps] + [self.request_review]
        return gravest(filter(None, doubts))

    @property
    def request_review(self) -> Doubt | None:
        return gravest(self.doubts) if status_of(confidence_in(self.doubts)) == "review" else None

    @property
    def summary(self) -> str:
        statuses = [step.status for step in self.steps]
        to_review = f", {count} to review" if (count := statuses.count("review")) else ""
        lines = [f"{statuses.count('done')} of {len(statuses)} steps done{to_review}."]
        lines += [f"REVIEW: {doubt.text}"] if (doubt := self.request_review) else []
        lines += map(str, self.steps)
        lines += map(str, self.checklist)
        lines += [f"{calls_text(self.calls)}."] if self.calls else []
        return "\n".join(lines + [f"Warning: {warning}" for warning in self.warnings])
