"""Takes spots or a print off a thing, and leaves the thing."""

from dataclasses import dataclass

import torch
from torch import Tensor

from ..errors import Declined
from ..imaging import spatial
from ..imaging.fill import Fill
from ..imaging.marks import printed, spots
from ..picture import Picture
from ..picture.edits import Canvas, Edit
from ..picture.region import Region
from ..values.task import Task

ANYWHERE = 0.5  # of the sensitivity on a named thing: a whole scene has small things of its own


@dataclass(frozen=True, eq=False)
class MarksEdit(Edit):
    marks: Tensor
    fill: Fill
    what: str

    @classmethod
    def fitted(cls, task: Task) -> "MarksEdit":
        picture, what = task.version.preview(), task.params.marks or "spots"
        share = task.region.at(picture.size) if task.region else torch.ones_like(picture.rgb[:1])
        surface = share > 0.5 * share.max()
        if what == "print":
            marks = printed(picture.flat, surface)
        else:
            is_aimed = task.target or (task.region and task.region.wired)
            marks = spots(picture.flat, surface, task.strength * (1 if is_aimed else ANYWHERE))
        if not marks.any():
            raise Declined(f"No {what} stood out on the {task.target or 'picture'}.")
        avoid = ~spatial.erode(surface | marks, 2)
        return cls(marks, Fill.solved(picture.rgb, marks, task.seed, avoid), what)

    @property
    def label(self) -> str:
        return f"{self.what} removed"

    def area(self, region: Region | None) -> Region:
        return Region(self.marks.float(), f"the {self.what}", spared=region and region.spared)

    def render(self, canvas: Canvas) -> Picture:
        return Picture(self.fill.onto(canvas.picture.rgb), canvas.picture.alpha)
