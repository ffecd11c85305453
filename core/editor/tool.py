"""An editor in the race."""

import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

import numpy as np
from PIL import Image

from ..errors import BadInput, LoupeError
from ..picture import Picture
from ..picture.edits import Edit
from ..picture.pil import from_pil, to_pil
from ..runtime import Runtime, remember
from ..runtime.digest import digest
from ..stitching import Stitched
from ..tools.tool import Tool
from ..values.candidate import Candidate, entrant
from ..values.doubt import Doubt
from ..values.kinds import EDITOR, KINDS
from ..values.task import Task
from .identity import identity_of
from .job import Framing, Job
from .jobs import job_for

Role = Literal["editor", "remover", "outpainter", "upscaler"]
ROLES: tuple[Role, ...] = get_args(Role)

EditorFunction = Callable[[Image.Image, str, np.ndarray | None, int], Image.Image]


def new_key() -> str:
    """For an editor with no stable identity, whose results are never reused."""
    return uuid.uuid4().hex


@dataclass(frozen=True)
class Editor(Tool):
    run: Callable[[Job], Picture]
    key: str = field(default_factory=new_key)  # equal keys give equal pictures for equal jobs
    acts_as: Role = "editor"
    label: str = ""  # tells it from its rivals in the trace
    framing: Framing = field(default_factory=Framing)
    identity: str = ""  # the same for as long as its model is. Unset: its label must tell

    name = "editor"
    kinds = frozenset(KINDS)
    cost = 100.0
    finds_its_target = True

    @classmethod
    def calling(cls, function: EditorFunction) -> "Editor":
        """`function(image, prompt, mask, seed)` returns the edited image. `mask` may be None."""
        if not callable(function):
            raise BadInput("The editor must be a function: editor(image, prompt, mask, seed).")

        def run(job: Job) -> Picture:
            mask = job.mask()
            array = None if mask is None else (mask[0] > 0.5).cpu().numpy()
            returned = function(to_pil(job.picture()), job.prompt, array, job.task.seed)
            if not isinstance(returned, Image.Image):
                raise LoupeError(f"The editor returned a {type(returned).__name__}, not an image.")
            return from_pil(returned)

        return cls(run, identity=identity_of(function))

    @property
    def title(self) -> str:
        return f"{self.acts_as}/{self.label}" if self.label else self.acts_as

    @property
    def digest(self) -> str:
        return digest(self.key, self.framing)

    @property
    def entrant(self) -> str:
        return entrant(self.title, self.identity)

    def is_routed(self, task: Task) -> bool:
        """An editor in reserve still offers a cached result, which the user may have picked."""
        held_back = task.route is not None and self.entrant in task.route.reserve
        if self.acts_as == EDITOR and task.editor_may_try:
            task = replace(task, problem="")
        return task.is_routed_to(self.acts_as) and (not held_back or self.has_run(task))

    def has_run(self, task: Task) -> bool:
        """Whether its picture for this task is still stored, so that it need not run again."""
        return Runtime.current().cache.touch(self._result_key(task))

    def propose(self, task: Task) -> Sequence[Edit]:
        job = job_for(task, self.framing)
        # Stored even if it turns out to be NaN or unchanged: sampling it again would not help.
        return [job.finish(remember(self._result_key(task), lambda: self.run(job)))]

    def doubts(self, task: Task, edit: Edit) -> tuple[Doubt, ...]:
        if not isinstance(edit, Stitched) or edit.overflow is None:
            return ()
        text = "The editor's change goes beyond the mask, and was cut off there."
        return (Doubt(text, place=edit.overflow, cause="cut off by the mask"),)

    def _candidates(self, task: Task) -> tuple[Candidate, ...]:
        made = super()._candidates(task)
        # Stored like the picture, so that a picture used again does not count as another outcome.
        sample = remember(("sample", self._result_key(task)), new_key)
        return tuple(replace(one, identity=self.identity, sample=sample) for one in made)

    def _result_key(self, task: Task) -> tuple[str, str]:
        return "returned", digest(task, self)
