"""Zooming in: which part of the frame, and its enlargement back to the frame's size."""

from dataclasses import dataclass

from torch import Tensor

from ...errors import Declined
from ...imaging import spatial
from ...imaging.composition import best_window
from ...imaging.coordinates import Box, Size
from ...imaging.resample import LOBES, resample, sweeps
from ...picture import Picture
from ...picture.edits import Canvas, Reframe
from ...picture.region import Region
from ...values.amounts import ZOOM, exact_factor
from ...values.task import Task

FILLED = 0.85  # of the frame's width or height, by a target that is zoomed in on
TARGET_ZOOMS = (1.08, 4.0)  # less would hardly show, and more leaves too few pixels
COLOR_SIGMA = 3.0  # source pixels: all that is broader than this is the source's


@dataclass(frozen=True, eq=False)
class Zoom(Reframe):
    box: Box
    enlarged: Tensor | None = None  # (3, H, W): a model's version of the box. None: Lanczos's
    method: str = "Lanczos"

    @classmethod
    def matched(cls, source: Picture, box: Box, enlarged: Tensor, method: str) -> "Zoom":
        """With the source's colors put back into an enlargement of the frame's size."""
        error = source.crop(box).rgb - spatial.resize(enlarged, box.size, "bicubic")
        correction = spatial.resize(spatial.gaussian(error, COLOR_SIGMA), source.size)
        return cls(box, (enlarged + correction).clamp_(0, 1), method)

    @property
    def label(self) -> str:
        return f"zoom ×{self.box.frame.width / self.box.size.width:.2g} by {self.method}"

    def render(self, canvas: Canvas) -> Picture:
        source = canvas.picture
        alpha = None if source.alpha is None else self.move_mask(source.alpha)
        if self.enlarged is not None:
            return Picture(spatial.resize(self.enlarged, source.size), alpha)
        window = self.box.grown(LOBES)
        x, y = sweeps(self.box, window)
        cells = x._replace(cells=source.size.width), y._replace(cells=source.size.height)
        part = source.crop(window)
        if part.alpha is None:
            return Picture(resample(part.rgb, *cells).clamp(0, 1))
        # Weighted by alpha, or the colors hidden under transparent pixels would fringe the edges.
        weight = part.alpha + 1e-3
        rgb = resample(part.rgb * weight, *cells).div_(resample(weight, *cells).clamp(min=1e-3))
        return Picture(rgb.clamp_(0, 1), alpha)

    def move_mask(self, mask: Tensor) -> Tensor:
        size = spatial.size_of(mask)
        box = self.box.to(size)
        return spatial.resize(mask[:, box.rows, box.columns], size)


def zoom_box(task: Task) -> Box:
    """The part of the frame that a task asks to see. Raises `Declined` if that is no zoom."""
    params, frame = task.params, task.version.size
    if params.amount is not None:
        if (factor := exact_factor(params)) is None:
            raise Declined('Give the zoom as a factor or a percentage: "zoom in 2x".')
    elif task.region is not None and params.degree is None:
        factor = filling_zoom(frame, task.region) ** task.strength
    else:
        factor = ZOOM[params.degree or "moderate"] ** task.strength
    return box_at(frame, factor, task.region)


def filling_zoom(frame: Size, region: Region | None) -> float:
    if region is None or (subject := region.box) is None:
        raise Declined("There is nothing to zoom in on. Wire a mask that is not empty.")
    width, height = subject.to(frame).size
    least, most = TARGET_ZOOMS
    return min(max(FILLED * min(frame.width / width, frame.height / height), least), most)


def box_at(frame: Size, factor: float, region: Region | None) -> Box:
    if factor <= 1 or (size := frame.scaled(1 / factor)) == frame:
        raise Declined(f"A zoom of ×{factor:g} would not bring a picture of {frame} any closer.")
    return best_window(frame, size, region.mask) if region else Box.centered(size, frame)
