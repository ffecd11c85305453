"""The tone tool, which hands each task to the solver of its dial."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from torch import Tensor

from ..errors import Declined
from ..imaging import color
from ..picture.edits import ColorEdit, Edit
from ..runtime.digest import digest
from ..values.task import Task
from .brightness import brightness
from .gains import contrast, saturation
from .local_edits import GradedEdit
from .sample import sample_of
from .solving import tried_on
from .tone_ranges import BY_CONTROL
from .tool import Tool
from .warmth import color_tone

LEAST_CHANGE = 0.5  # ΔE that the most changed pixels must reach
_SOLVERS: dict[str, Callable[[Task, Tensor], Sequence[Edit]]] = {
    "brightness": brightness,
    "contrast": contrast,
    "saturation": saturation,
    "color_tone": color_tone,
}


@dataclass(frozen=True)
class DialedTask(Task):
    """A task that may carry solved dials, as the search's tasks do."""

    dials: Edit | None = None

    @property
    def digest(self) -> str:
        return digest(super().digest, self.dials)


@dataclass(frozen=True)
class Tone(Tool):
    name = "tone"
    position = 1
    kinds = frozenset({"brightness", "contrast", "saturation", "color_tone"})

    def propose(self, task: Task) -> Sequence[Edit]:
        if isinstance(task, DialedTask) and task.dials:
            return [task.dials]
        side = task.params.graded_from
        pixels = sample_of(task.version, task.region, side)
        edits = dict.fromkeys(BY_CONTROL.get(task.params.control, _basic)(task, pixels))
        return [edit if side is None else GradedEdit(edit, side) for edit in edits]


def _basic(task: Task, pixels: Tensor) -> Sequence[Edit]:
    if visible := _visible(_SOLVERS[task.kind](task, pixels), pixels):
        return visible
    raise Declined(f"The {task.kind.replace('_', ' ')} cannot be moved any further that way.")


def _visible(edits: Sequence[Edit], pixels: Tensor) -> Sequence[Edit]:
    if not (colors := [edit for edit in edits if isinstance(edit, ColorEdit)]):
        return edits
    changed = color.delta_e(color.to_lab(pixels), tried_on(pixels, colors)) >= LEAST_CHANGE
    shares = changed.flatten(1).float().mean(1).tolist()
    return [edit for edit, share in zip(colors, shares, strict=True) if share > 0.001]
