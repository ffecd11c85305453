"""Sets converging verticals upright."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from ..errors import AlreadyHolds, Declined
from ..imaging.borders import inside_borders
from ..imaging.coordinates import Size
from ..imaging.verticals import View, view_of
from ..picture import Picture
from ..picture.edits import Canvas, Reframe
from ..values.task import Task
from .fit import Fit
from .reframes import LEVEL_ENOUGH, Crop, warped
from .tool import Tool

UPRIGHT_ENOUGH = 1.2  # degrees of pitch


@dataclass(frozen=True)
class Upright(Reframe):
    """A level camera's view, cropped to what the picture covers. No pixels are added."""

    view: View

    @classmethod
    def measured(cls, picture: Picture) -> "Upright":
        if (view := view_of(picture.flat)) is None:
            raise Declined(
                "There are too few vertical lines to go by. Set the Perspective Tool's pitch."
            )
        if abs(view.pitch) < UPRIGHT_ENOUGH and abs(view.roll) < 2 * LEVEL_ENOUGH:
            raise AlreadyHolds("The verticals are upright already.")
        return cls(view)

    @property
    def label(self) -> str:
        return f"upright, from a pitch of {self.view.pitch:+g}° and a roll of {self.view.roll:+g}°"

    def size_after(self, size: Size) -> Size:
        return self._framed(size)[0]

    def render(self, canvas: Canvas) -> Picture:
        return warped(canvas.picture, *self._framed(canvas.picture.size))

    def _framed(self, source: Size) -> tuple[Size, Tensor]:
        """The result's size, and the homography from its pixels to the source's."""
        side = math.sqrt(source.pixels)
        forward = self.view.upright() @ torch.tensor([1 / side, 1 / side, 1]).diag()
        x, y = source.width / 2, source.height / 2
        corners = forward @ torch.tensor([[-x, x, -x, x], [-y, -y, y, y], [1, 1, 1, 1]])
        (_, left, right, _), (_, top, bottom, _) = (corners[:2] / corners[2]).sort().values.tolist()
        if corners[2].min() <= 0 or min(right - left, bottom - top) * side < 0.3 * min(source):
            raise Declined("So strong a correction would leave little of the picture.")
        width, height = right - left, bottom - top
        scale = side / max(1.0, math.sqrt(width * height))
        crop = [[1 / scale, 0, (left + right) / 2], [0, 1 / scale, (top + bottom) / 2], [0, 0, 1]]
        size = Size(max(1, int(width * scale)), max(1, int(height * scale)))
        return size, forward.inverse() @ torch.tensor(crop)


@dataclass(frozen=True)
class Perspective(Tool):
    name = "perspective"
    position = 19
    kinds = frozenset({"perspective"})

    def propose(self, task: Task) -> Sequence[Reframe]:
        picture = task.version.preview()
        inner = inside_borders(picture.flat)
        upright = Upright.measured(picture.crop(inner))
        # A border would end as slanted wedges.
        return [upright if inner.size == picture.size else Fit((Crop(inner), upright))]
