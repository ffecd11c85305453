"""The recipe format: versioned JSON that a person can read and change."""

import json
from collections.abc import Iterator
from dataclasses import asdict, fields
from typing import Annotated, Any

from pydantic import BaseModel, Field, field_validator, model_validator

from ...errors import BadInput
from ...io.text import check_version, parse_json, tidy_keys, validated
from ...language.stored_task import StoredTask
from ...picture.edits import ColorRun, Edit
from ...tools.filters import LookEdit
from ...tools.local_edits import GradedEdit, ToneMapEdit
from ...tools.looks import LOOKS
from ...tools.tone_edit import ToneEdit
from ...values.candidate import Candidate
from ...values.task import Task
from ...values.trace import Trace

VERSION = 1
MAX_STEPS = 64
MAX_CHARACTERS = 1 << 20

_RANGES = {"exposure": 20.0, "pivot": 100.0, "hue": 360.0, "black": 1.0, "white": 2.0}
_DEFAULT_RANGE = 8.0  # limit of every other tone setting


class StoredLook(BaseModel, frozen=True, allow_inf_nan=False, extra="forbid"):
    name: str
    strength: float = Field(1.0, ge=-100, le=100)
    seed: int = Field(0, ge=0, lt=2**63)

    @field_validator("name")
    @classmethod
    def _known(cls, name: str) -> str:
        if (name := " ".join(name.lower().split())) not in LOOKS:
            raise ValueError(f"not a look. Choose from {', '.join(LOOKS)}")
        return name


class RecipeStep(StoredTask, frozen=True, extra="forbid"):
    """A step with `tone`, `tone_map` or `look` is replayed exactly. Any other is rerun."""

    tool: str | None = None  # the winning tool; a replay uses only this one, if it is available
    masked: bool = False  # its region was a wired mask, which a replay must be given too
    tone: dict[str, float] | None = None
    look: StoredLook | None = None
    tone_map: float | None = Field(None, ge=-8, le=8)  # stops

    @property
    def edit(self) -> Edit | None:
        if self.tone is not None:
            side = self.task.params.graded_from
            return GradedEdit(ToneEdit(**self.tone), side) if side else ToneEdit(**self.tone)
        if self.tone_map is not None:
            return ToneMapEdit(self.tone_map)
        return LookEdit(**self.look.model_dump()) if self.look else None

    @field_validator("tone")
    @classmethod
    def _known_dials(cls, tone: dict[str, float] | None) -> dict[str, float] | None:
        dials = [dial.name for dial in fields(ToneEdit)]
        for name, value in (tone or {}).items():
            if name not in dials:
                raise ValueError(f'"{name[:40]}" is not a setting. Choose from {", ".join(dials)}')
            if not abs(value) <= (widest := _RANGES.get(name, _DEFAULT_RANGE)):
                raise ValueError(f"{name} must lie from {-widest:g} to {widest:g}")
        if tone and tone.get("black", 0) >= tone.get("white", 1):
            raise ValueError("black must be less than white")
        return tone

    @model_validator(mode="after")
    def _one_edit(self) -> "RecipeStep":
        if sum(one is not None for one in (self.tone, self.tone_map, self.look)) > 1:
            raise ValueError("a step has a tone or a look, not both. Make it two steps")
        return self


class Recipe(BaseModel, frozen=True):
    steps: Annotated[tuple[RecipeStep, ...], Field(max_length=MAX_STEPS)]

    @classmethod
    def of(cls, trace: Trace) -> "Recipe":
        winners = ((step.task, step.attempts[-1].winner) for step in trace.steps)
        steps = [one for task, winner in winners if winner for one in _steps(task, winner)]
        return validated(cls, {"steps": steps}, "This trace's recipe")

    @classmethod
    def read(cls, text: str, name: str = "The recipe") -> "Recipe":
        if len(text) > MAX_CHARACTERS:
            raise BadInput(f"{name} is over the limit of 1 MB. Check that it is the right file.")
        data = tidy_keys(parse_json(text, name))
        check_version(data, VERSION, name)
        return validated(cls, data, name)

    @property
    def text(self) -> str:
        """One line for each step."""
        steps = (step.model_dump(exclude_defaults=True, exclude_none=True) for step in self.steps)
        lines = ",\n".join(f"    {json.dumps(step, ensure_ascii=False)}" for step in steps)
        return f'{{\n  "version": {VERSION},\n  "steps": [\n{lines}\n  ]\n}}\n'


def settings_of(edit: Edit) -> list[dict[str, Any]]:
    """The settings of each step that reproduces `edit`. Empty if there is none."""
    if isinstance(edit, ToneEdit):
        still = asdict(ToneEdit())
        return [{"tone": {k: v for k, v in asdict(edit).items() if v != still[k]}}]
    if isinstance(edit, GradedEdit):  # its side is in the task
        return settings_of(edit.edit) if isinstance(edit.edit, ToneEdit) else []
    if isinstance(edit, ToneMapEdit) and edit == ToneMapEdit(edit.stops):
        return [{"tone_map": edit.stops}]
    if isinstance(edit, LookEdit):
        return [{"look": asdict(edit)}]
    if isinstance(edit, ColorRun) and all(parts := list(map(settings_of, edit.edits))):
        return [settings for part in parts for settings in part]
    return list(getattr(edit, "settings", ()))  # an edit loaded from a trace file


def _steps(task: Task, winner: Candidate) -> Iterator[dict[str, Any]]:
    drawn = bool(task.region and not task.target and task.region.wired)
    step = StoredTask.of(task).model_dump() | {"tool": winner.role, "masked": drawn}
    for settings in (settings_of(winner.result.edit) if winner.result else []) or [{}]:
        yield step | settings
