"""Lens, motion and radial blur, in linear light, with no halo around what stays sharp."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import cast

import torch
import torch.nn.functional as F
from torch import Tensor

from ..errors import Declined
from ..imaging import color, spatial
from ..imaging.depth import defocus_by_depth, defocus_by_ground
from ..imaging.masks import distance_from
from ..imaging.smoothing import smoothstep
from ..picture import Picture
from ..picture.cutout import Cutout
from ..picture.edits import Canvas, Edit
from ..picture.region import Region
from ..picture.version import Version
from ..runtime import remember
from ..runtime.digest import ADDED
from ..runtime.host_model import HostModel, for_role
from ..values.details import BlurShape
from ..values.doubt import Doubt
from ..values.task import Degree, Task
from .landmarks import cut_out
from .strengths import strengths
from .tool import Tool

RADIUS: dict[Degree, float] = {"slight": 0.005, "moderate": 0.011, "strong": 0.022}  # of a side
STREAK = 2.5  # a streak must be this much longer than a disc is wide to look as blurred
DISC_PIXELS = 6.0  # wider discs are drawn on a reduced copy
STREAK_PIXELS = 4_000_000  # and so are the streaks of pictures larger than this
OVERSAMPLING = 2.0  # light is gathered from a copy this much finer than the one that is blurred
GLARE = 0.75  # white is taken to be 1 / (1 - GLARE) times as bright as the file can say
LAYERS = (1.0, 0.55, 0.25, 0.0)  # of the radius: a blur that varies is blended from these
MAX_THING = 0.15  # of the picture
HIDING = 0.6  # of a face's or a plate's half-width: the radius at which it cannot be read
UNREADABLE = 0.035  # of a side: a radius that hides any writing
FRINGE = 0.004  # of a side: pixels this near to the subject may hold some of its color


@dataclass(frozen=True)
class BlurEdit(Edit):
    radius: float  # full-size pixels: of the disc, or half a streak (at the corners, if radial)
    shape: BlurShape = "lens"
    angle: float = 0.0  # of a motion blur, in degrees clockwise from horizontal
    center: tuple[float, float] = (0.5, 0.5)  # of a radial blur, in widths and heights

    @property
    def label(self) -> str:
        return f"{self.shape} blur, radius {self.radius:.1f} px"

    def render(self, canvas: Canvas) -> Picture:
        source, radius = canvas.picture, self.radius * canvas.scale
        if radius < 0.05:
            return source
        if self.shape == "lens":
            size = source.size.scaled(min(1, DISC_PIXELS / radius))
        else:
            size = source.size.within(STREAK_PIXELS)
        radius = min(radius * math.sqrt(size.pixels / source.size.pixels), 2 * max(size))

        if (enough := max(size.scaled(OVERSAMPLING), source.size.working)) < source.size:
            matte = None if canvas.matte is None else spatial.resize(canvas.matte, enough)
            canvas = Canvas(source.resized(enough), matte)

        # Light and weight are spread alike and then divided, so that nothing is gathered from
        # outside the matte, from under transparency, or from beyond the frame.
        weight = _weight(canvas)
        planes = canvas.picture.rgb.split(1)
        layers = [spatial.resize(_to_light(plane) * weight, size) for plane in planes]
        spread = self._spread(torch.cat([*layers, spatial.resize(weight, size)]), radius)
        rgb = _from_light(spread[:3] / spread[3:].clamp(min=1e-12))
        return Picture(spatial.resize(rgb, source.size, "bicubic"), source.alpha)

    def _spread(self, layers: Tensor, radius: float) -> Tensor:
        if self.shape == "lens":
            return _disc(layers, radius)
        height, width = layers.shape[1:]
        if self.shape == "motion":
            angle = math.radians(self.angle)
            step = layers.new_tensor([math.cos(angle) / width, math.sin(angle) / height])
            return _streak(layers, radius, lambda grid, pixels: grid + 2 * pixels * step)
        center = layers.new_tensor(self.center) * 2 - 1
        corner = math.hypot(width, height) / 2
        return _streak(
            layers, radius, lambda grid, pixels: center.lerp(grid, math.exp(pixels / corner))
        )


@dataclass(frozen=True)
class ThingBlurEdit(BlurEdit):
    """Blurs a thing's outline with it, or a small one would stay as a sharp silhouette."""

    side: float = 1.0  # the square root of the picture's pixels
    spill: float = field(default=1.0, metadata=ADDED)  # beyond the thing, in radii

    def area(self, region: Region | None) -> Region | None:
        if region is None:
            return None
        radius = self.radius / self.side * math.sqrt(region.mask.numel())
        if not (reach := self.spill * radius):  # it fades inward, which also hides a ragged mask
            soft = smoothstep(spatial.gaussian(region.mask, max(radius / 5, 0.5)), 0.45, 0.9)
            return Region(soft, region.origin, spared=region.spared)
        wider = spatial.dilate(region.mask, math.ceil(reach))
        soft = (1.1 * spatial.gaussian(wider, max(reach / 3, 0.5)) - 0.1).clamp_(0, 1)
        return Region(soft, region.origin, spared=region.spared)

    def render(self, canvas: Canvas) -> Picture:
        if self.spill:
            return super().render(canvas)
        # A lens would spread the white of a plate or a page into a blank patch.
        source = canvas.picture
        return Picture(spatial.gaussian(source.rgb, self.radius * canvas.scale / 2), source.alpha)


@dataclass(frozen=True, eq=False)
class DepthBlurEdit(Edit):
    """A lens blur that grows behind the subject."""

    radius: float  # far behind it
    defocus: Tensor  # each pixel's share of that
    source: str
    subject: Cutout | None = field(default=None, metadata=ADDED)  # laid over the blur

    @classmethod
    def behind(
        cls,
        version: Version,
        background: Region,
        radii: Iterable[float],
        models: Sequence[HostModel],
    ) -> list[Edit]:
        """An even blur, where nothing tells how far things are."""
        subject, rgb = 1 - background.at(version.size.working), version.scene.preview().flat
        if model := for_role(models, "depth"):
            depth = remember(("depth", model.digest, version.scene.digest), lambda: model(rgb))
            defocus, source = defocus_by_depth(subject, depth), model.name
        else:
            defocus, source = defocus_by_ground(subject), "the ground under the subject"
        if defocus is None:
            defocus, source = subject.new_ones(1, 1, 1), ""
        is_found = background.rough and bool((subject > 0.5).any())
        cutout = cut_out(version, background.inverted("the subject")) if is_found else None
        return [cls(radius, defocus, source, cutout) for radius in radii]

    def area(self, region: Region | None) -> Region | None:
        if self.subject is None or region is None:
            return region
        return Region(self.subject.touched.float(), region.origin, spared=region.spared)

    @property
    def label(self) -> str:
        if not self.source:
            return BlurEdit(self.radius).label
        return f"lens blur, radius up to {self.radius:.1f} px, with depth from {self.source}"

    def render(self, canvas: Canvas) -> Picture:
        """From the far layer to the near ones, each only where it shows."""
        source = canvas.picture
        defocus, front = spatial.resize(self.defocus, source.size), None
        if self.subject:  # its edge pixels must lose the sharp background that is mixed into them
            front = self.subject.lifted(Picture(source.rgb))
            canvas = replace(canvas, matte=1 - cast(Tensor, front.alpha))
        rgb = BlurEdit(self.radius).render(canvas).rgb.clone()
        for farther, share in pairwise(LAYERS):
            if box := spatial.bounds(defocus < farther):
                wide = box.grown(math.ceil(share * self.radius * canvas.scale))
                layer = BlurEdit(share * self.radius).render(canvas.crop(wide)).rgb
                nearer = (farther - defocus[:, wide.rows, wide.columns]) / (farther - share)
                rgb[:, wide.rows, wide.columns].lerp_(layer, nearer.clamp_(0, 1))
        if front:
            edge = front.rgb.lerp_(source.rgb, (1 - 3 * defocus).clamp_(min=0))
            rgb.lerp_(edge, cast(Tensor, front.alpha))
        return Picture(rgb, source.alpha)


@dataclass(frozen=True)
class Blur(Tool):
    name = "blur"
    position = 4
    kinds = frozenset({"blur"})
    cost = 2.0

    def propose(self, task: Task) -> Sequence[Edit]:
        params = task.params
        if params.direction == -1:
            raise Declined("Blur cannot be taken away by blurring. Ask to sharpen.")
        if (shape := params.blur_shape) is None:
            raise Declined(f'"{params.look}" is not a lens, motion or radial blur.')
        side = math.sqrt(task.version.size.pixels) * (1 if shape == "lens" else STREAK)
        if params.amount is not None and params.unit == "pixels":
            radii = [params.amount]
        elif params.amount is not None and params.unit == "percent":
            radii = [side * RADIUS["moderate"] * params.amount / 50]
        else:
            radii = [max(1.0, side * share) for share in strengths(task, RADIUS)]
        if radii[0] < 0.5:
            raise Declined("A blur of under half a pixel cannot be seen.")
        radii = [round(radius, 2) for radius in dict.fromkeys(radii)]
        if shape == "lens" and task.region and _is_behind_subject(task):
            return DepthBlurEdit.behind(task.version, task.region, radii, task.host_models)
        if shape == "lens" and task.region and _is_a_thing(task):
            if params.target_type == "private" and params.amount is None:
                return [_hiding(task, task.region, radii[0], side)]
            return [ThingBlurEdit(radius, side=side) for radius in radii]
        center = _focus(task) if shape == "radial" else (0.5, 0.5)
        angle = params.blur_angle or 0.0
        return [BlurEdit(radius, shape, angle, center) for radius in radii]

    def doubts(self, task: Task, edit: Edit) -> tuple[Doubt, ...]:
        if not isinstance(edit, ThingBlurEdit) or task.params.target_type == "private":
            return ()
        return (Doubt("Amid sharp things, the blur may look like a smudge.", cause="smudge"),)


def _is_a_thing(task: Task) -> bool:
    if task.region is None or not task.region.is_estimate:
        return False
    return task.params.target_type == "private" or float(task.region.mask.mean()) < MAX_THING


def _hiding(task: Task, region: Region, least: float, side: float) -> ThingBlurEdit:
    """By the thickness of its thickest part, as it may hold several faces."""
    outside = region.mask <= 0.5
    radius = HIDING * float(distance_from(outside).max()) * side / math.sqrt(outside.numel())
    wanted = task.target_phrase.wanted if task.target_phrase else ()
    is_a_face = any(one.noun.endswith(("face", "head")) for one in wanted)
    radius = radius if is_a_face else min(radius, UNREADABLE * side)
    spill = 0.35 if is_a_face else 0.0  # a screen or a plate keeps its frame
    return ThingBlurEdit(round(max(least, radius * task.strength), 2), side=side, spill=spill)


def _is_behind_subject(task: Task) -> bool:
    """A drawn mask, or a radius in pixels, asks for an even blur."""
    named = [one.role for one in task.target_phrase.wanted] if task.target_phrase else []
    is_found = task.region is not None and task.region.is_estimate
    return named == ["background"] and is_found and task.params.unit != "pixels"


def _focus(task: Task) -> tuple[float, float]:
    """The middle of what stays sharp."""
    if task.region is None or (box := task.region.inverted("").box) is None:
        return 0.5, 0.5
    return box.relative_center


def _weight(canvas: Canvas) -> Tensor:
    """Each pixel's weight in the blur. Never 0, or a thin region would divide by zero."""
    source = canvas.picture
    weight = torch.ones_like(source.rgb[:1])
    if canvas.matte is not None:
        matte = canvas.matte / canvas.matte.max().clamp(min=1e-6)
        fringe = math.ceil(FRINGE * math.sqrt(source.size.pixels))
        weight = spatial.erode(matte, fringe) ** 4 + 1e-3 * matte
    return (weight if source.alpha is None else weight * source.alpha) + 1e-7


def _to_light(rgb: Tensor) -> Tensor:
    linear = color.to_linear(rgb)
    return linear / (1 - GLARE * linear)


def _from_light(light: Tensor) -> Tensor:
    return color.from_linear(light / (1 + GLARE * light))


def _disc(layers: Tensor, radius: float) -> Tensor:
    """The sum over a disc with a soft rim."""
    reach = math.ceil(radius)
    height, width = layers.shape[1:]
    padded, total = F.pad(layers, (reach,) * 4), torch.zeros_like(layers)
    for row in range(2 * reach + 1):
        for column in range(2 * reach + 1):
            distance = math.hypot(row - reach, column - reach)
            if (cover := min(1.0, max(radius + 0.5, 1 + radius / 2) - distance)) > 0:
                total.add_(padded[:, row : row + height, column : column + width], alpha=cover)
    return total


def _streak(layers: Tensor, radius: float, move: Callable[[Tensor, float], Tensor]) -> Tensor:
    """The sum along a path. Each pass halves the spacing of the copies, down to a pixel."""
    batch = layers[None]
    identity = torch.eye(2, 3, device=layers.device)[None]
    grid = F.affine_grid(identity, list(batch.shape), align_corners=False)
    for halving in range(1, max(2, math.ceil(math.log2(2 * radius))) + 1):
        ahead, behind = (
            F.grid_sample(batch, move(grid, way * radius / 2**halving), "bilinear", "border", False)
            for way in (1, -1)
        )
        batch = ahead.add_(behind)
    return batch[0]
