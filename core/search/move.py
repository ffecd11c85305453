"""One thing that the search can try, and what its reward is made of."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from ..tools.local_edits import GradedEdit, ToneMapEdit
from ..tools.tone_edit import ToneEdit
from ..values.task import Task

# dial: an edit of tone or color, scored by the ranker.
# request: part of the intent. fix: for a fault that no dial corrects. Both must pass the checks.
# idea: new content, scored by how it looks.
Role = Literal["dial", "request", "fix", "idea"]
Dials = ToneEdit | ToneMapEdit | GradedEdit


@dataclass(frozen=True)
class SearchMove:
    name: str  # the same at any strength
    task: Task
    role: Role = "dial"
    dials: Dials | None = None
    spread: float = 0.0  # how far apart other strengths are tried
    bonus: tuple[str, float] | None = None  # of a request or a fix: reward part, points
    is_correction: bool = False  # a step of the Perceiver's correction

    @property
    def label(self) -> str:
        return self.dials.label if self.dials else self.task.instruction


@dataclass(frozen=True)
class RewardScore:
    """Points gained on the source, by part. A point is about one ΔE of error corrected."""

    preview: Mapping[str, float] = field(default_factory=dict)  # parts that a preview shows
    close: Mapping[str, float] = field(default_factory=dict)  # parts that need the working size

    @property
    def parts(self) -> dict[str, float]:
        return {**self.preview, **self.close}

    @property
    def total(self) -> float:
        return sum(self.parts.values())

    @property
    def shown(self) -> dict[str, float]:
        """The parts that do not round to 0.00."""
        return {name: value for name, value in self.parts.items() if abs(value) >= 0.005}

    def __str__(self) -> str:
        shown = [f"{name} {value:+.2f}" for name, value in self.shown.items()]
        return f"{self.total:+.2f}" + (f" ({', '.join(shown)})" if shown else "")
