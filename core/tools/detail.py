"""Denoise to the measured noise level, and sharpen without halos."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from ..errors import Declined
from ..imaging import color, denoising, spatial
from ..imaging.noise import CLEAN, detail_box, noise_level
from ..imaging.tiles import tiled
from ..picture import Picture
from ..picture.edits import Canvas, Edit
from ..picture.region import Region
from ..picture.version import Version
from ..values.task import Degree, Task
from .strengths import strengths
from .tool import Tool

SMOOTHING: dict[Degree, float] = {"slight": 0.7, "moderate": 1.0, "strong": 1.4}  # measured sigmas
SHARPENING: dict[Degree, float] = {"slight": 0.8, "moderate": 1.5, "strong": 2.6}
MOST_MOTTLE = 7 / 255  # more is texture
OVERSHOOT = 0.12  # how much of a halo is let through; with none, edges look painted
EDGE_RADII = (0.8, 3.0)  # pixels: the least and the most
FEATURELESS = 0.002  # from the darkest luma to the lightest


@dataclass(frozen=True)
class Denoise(Edit):
    luminance: float  # sigma of the noise in brightness, from 0 to 1, at full size
    color: float  # and in color
    coarseness: float = 1.0  # 1 for white noise; more for the clumps that cameras and JPEG leave

    works_on_crops = True

    @classmethod
    def measured(cls, rgb: Tensor) -> "Denoise":
        """The edit for the noise in a crop at native resolution."""
        luminance, chroma, coarseness = denoising.measure(rgb)
        return cls(round(luminance, 5), round(chroma, 5), round(coarseness, 2))

    def scaled(self, strength: float) -> "Denoise":
        luminance, chroma = (round(sigma * strength, 5) for sigma in (self.luminance, self.color))
        return Denoise(luminance, chroma, self.coarseness)

    @property
    def label(self) -> str:
        return f"denoise, σ {255 * self.luminance:.1f} of 255"

    def render(self, canvas: Canvas) -> Picture:
        # A reduction has already averaged the noise down.
        sigmas = self.luminance * canvas.scale, self.color * canvas.scale
        source = canvas.picture
        return Picture(denoising.denoise(source.rgb, *sigmas, self.coarseness), source.alpha)


@dataclass(frozen=True)
class Sharpen(Edit):
    """An unsharp mask on luma, held within the tones that each pixel's neighbors have."""

    amount: float = 1.5
    radius: float = 1.0  # full-size pixels
    threshold: float = 0.0  # detail fainter than this, from 0 to 1, is noise and is left alone

    works_on_crops = True

    @property
    def label(self) -> str:
        return f"sharpen {self.amount:.0%}, radius {self.radius:.1f} px"

    def render(self, canvas: Canvas) -> Picture:
        radius, floor = self.radius * canvas.scale, self.threshold * canvas.scale
        reach = max(1, round(1.5 * radius))

        def sharpen(rgb: Tensor) -> Tensor:
            luma = color.luminance(rgb)
            detail = luma - spatial.gaussian(luma, radius)
            energy = spatial.gaussian(detail.square(), radius)
            sharp = luma + self.amount * detail * energy / (energy + floor**2 + 1e-12)
            held = sharp.clamp(spatial.erode(luma, reach), spatial.dilate(luma, reach))
            return rgb + (held.lerp(sharp, OVERSHOOT) - luma)

        return Picture(tiled(canvas.picture.rgb, sharpen, 6 * reach), canvas.picture.alpha)


@dataclass(frozen=True)
class Detail(Tool):
    name = "detail"
    position = 6
    kinds = frozenset({"denoise", "sharpen"})
    cost = 5.0

    def propose(self, task: Task) -> Sequence[Edit]:
        crop = native_crop(task.version, task.region)
        return _denoise(task, crop) if task.kind == "denoise" else _sharpen(task, crop)


def native_crop(version: Version, region: Region | None) -> Tensor:
    """The (3, h, w) part of the region in which noise and sharpness are best seen."""
    preview = version.preview()
    mask = None if region is None else region.at(preview.size)
    return version.detail(detail_box(preview.flat, version.size, mask)).flat


def _denoise(task: Task, crop: Tensor) -> list[Denoise]:
    noise, mottle = Denoise.measured(crop), min(denoising.mottle(crop), MOST_MOTTLE)
    coarse, fine = noise.luminance * noise.coarseness, mottle / denoising.COARSEST
    # Low frequencies count for half: some of what is measured there is texture.
    if (level := max(noise_level(crop), coarse / 2, fine)) < CLEAN:
        raise Declined(f"There is no noise to remove: it measures {255 * level:.1f} of 255.")
    if mottle > coarse:
        fine = max(noise.luminance, fine)
        noise = Denoise(fine, max(noise.color, mottle), round(mottle / fine, 2))
        return [noise.scaled(strength) for strength in _amounts(task, SMOOTHING)[::2]]
    return [noise.scaled(strength) for strength in _amounts(task, SMOOTHING)]


def _sharpen(task: Task, crop: Tensor) -> list[Sharpen]:
    if task.params.direction == -1:
        raise Declined("Detail only sharpens. Ask for a slight blur.")
    luma = color.luminance(crop)
    if luma.max() - luma.min() < FEATURELESS:
        raise Declined("There are no edges to sharpen.")
    radius, threshold = round(_edge_width(luma), 2), round(1.5 * noise_level(luma), 5)
    softness = radius / EDGE_RADII[0]  # a soft picture has more to gain
    amounts = [round(amount * softness**0.75, 2) for amount in _amounts(task, SHARPENING)]
    return [Sharpen(amount, radius, threshold) for amount in amounts]


def _amounts(task: Task, by_degree: dict[Degree, float]) -> list[float]:
    """A percentage is a place on a slider that has "moderate" in the middle."""
    if task.params.unit == "percent" and task.params.amount:
        return [by_degree["moderate"] * task.params.amount / 50]
    return strengths(task, by_degree)


def _edge_width(luma: Tensor) -> float:
    """The sigma of the sharpest edges' blur, from how much slope they lose when blurred again."""

    def steepest(sigma: float) -> Tensor:
        smooth = spatial.gaussian(luma, sigma)
        steps = [smooth.diff(dim=axis).flatten() for axis in (1, 2) if smooth.shape[axis] > 1]
        return torch.stack([step.abs().quantile(0.995) for step in steps]).max()

    # An edge's slope is inverse to sqrt(its own sigma² + the added sigma²).
    ratio = max(float(steepest(1.0) / steepest(2.0).clamp(min=1e-6)) ** 2, 1.01)
    width = math.sqrt(max(4 - ratio, 0) / (ratio - 1))
    return min(max(width, EDGE_RADII[0]), EDGE_RADII[1])
