"""Makes the sky bluer, deeper or more dramatic with its clouds kept, or puts in another."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import torch
from torch import Tensor

from ..errors import Declined
from ..imaging import color, spatial
from ..imaging.coordinates import Box, Size
from ..imaging.drawn_sky import SKIES, drawn_sky
from ..imaging.fill import fill
from ..imaging.smoothing import smoothstep
from ..imaging.spreading import spread
from ..imaging.tiles import by_strips
from ..picture import Picture
from ..picture.edits import Canvas, Edit
from ..picture.region import Region
from ..picture.version import Version
from ..runtime.digest import digest
from ..values.doubt import Doubt
from ..values.task import Degree, Task
from .backdrops import laid_out
from .landmarks import look_for
from .strengths import at_strength, strengths
from .tool import Tool

MAP_PIXELS = 384 * 384
MIN_SKY = 0.003  # of the frame
RIM = 0.006  # of the long side: how far from the mask's outline the true one may be
GAP, TWIGS = 0.13, 0.4  # in sRGB from the sky: a gap that the mask missed, and more among twigs
MOST_BLOCKED = 0.15  # of a row of a new sky; what stands in it is removed
AZURE = (0.08, 0.54, 1.0)  # sRGB, at 210°. Nearer to pure blue, a pale sky looks lavender
STRENGTH: dict[Degree, float] = {"slight": 0.6, "moderate": 1.0, "strong": 1.45}
LIGHT_FOLLOWS, COLOR_FOLLOWS = 0.35, 0.25  # how far the ground follows a new sky, as exponents


@dataclass(frozen=True)
class Grade:
    blue: float  # share of azure that clear sky takes
    darker: float  # share of its light that clear sky loses
    burn: float = 0.0  # likewise for all of the sky, at its top
    relief: float = 0.0  # added gain on the contrast of clouds
    opens: float = 1.2  # how much of a closed cover counts as clear sky


GRADES = {
    "bluer": Grade(blue=0.32, darker=0.03),
    "deeper": Grade(blue=0.4, darker=0.2),
    "dramatic": Grade(blue=0.16, darker=0.16, burn=0.36, relief=1.7, opens=0.0),
}
# The `control` of a task that asks for each grade. With none, it asks for another sky.
GRADE_BY_CONTROL: dict[str | None, str] = {
    "cast": "bluer", "exposure": "deeper", "clarity": "dramatic",
}  # fmt: skip


@dataclass(frozen=True, eq=False)
class SkyArea:
    """The sky of one picture. Its maps are small, and cover the whole frame."""

    region: Region
    sure: Tensor  # (1, h, w): clear of the outline
    near: Tensor  # (1, h, w): where a pixel may hold some sky
    colors: Tensor  # (3, h, w): the sky, continued behind what hides it
    front: Tensor  # (3, h, w): what hides it, continued over it
    tinted: Tensor  # (1, h, w): how far in sRGB a pixel that holds some sky may be from its color
    horizon: float  # from 0 at the top to 1

    @classmethod
    def of(cls, source: Picture, region: Region) -> "SkyArea":
        small = source.resized(source.size.within(MAP_PIXELS))
        mask, rim = region.at(small.size), max(1, round(RIM * max(small.size)))
        sure = spatial.erode(mask > 0.9, rim + 1).float()
        if float(sure.mean()) < MIN_SKY:
            raise Declined("There is too little sky to work on.")
        near = spatial.dilate(mask > 0.05, rim if region.rough else 0).float()
        rows = mask.sum(2).flatten().cumsum(0)
        horizon = (int((rows < 0.99 * rows[-1]).sum()) + 1) / len(rows)
        colors = spread(small.rgb, sure)
        unlike = smoothstep(color.length(small.rgb - colors)[None] / 0.4) ** 2
        front = spread(small.rgb, spatial.erode(mask < 0.5, 1) * (0.02 + 0.98 * unlike))
        luma, side = color.luminance(small.rgb), max(small.size)
        twigs = spatial.erode(spatial.dilate((luma - spatial.gaussian(luma, 1)).abs(), 1), 3)
        tinted = GAP + TWIGS * smoothstep(spatial.gaussian(twigs, 2) / 0.02)
        tinted = tinted * smoothstep(5 * spatial.gaussian(mask, 0.03 * side)) * region.is_estimate
        return cls(region, sure, near, colors, front, tinted + 1e-4, horizon)

    @cached_property
    def digest(self) -> str:
        return digest(self.region, self.colors)

    def mean(self, values: Tensor) -> Tensor:
        return (values * self.sure).sum((1, 2), keepdim=True) / self.sure.sum().clamp(min=1)

    def repainted(
        self, source: Picture, paint: Callable[..., Tensor], *maps: Tensor, wrap: bool = False
    ) -> Tensor:
        """Each pixel, plus its share of what `paint(sky, *maps)` changes in the sky.

        An edge pixel keeps its own foreground and swaps only the sky in it, so it has no fringe.
        With `wrap`, so does what is near the sky and has much of its color, as gaps and twigs do.
        """

        def apply(rgb: Tensor, matte: Tensor, own: Tensor, *others: Tensor) -> Tensor:
            sure, near, colors, front, tinted = own.split((1, 1, 3, 3, 1))
            if self.region.rough:
                line = colors - front
                contrast = line.square().sum(0, keepdim=True)
                seen = ((rgb - front) * line).sum(0, keepdim=True) / (contrast + 1e-6)
                trust = smoothstep(contrast / 0.08) * near * (1 - sure)
                matte = matte.lerp(smoothstep(seen * 1.1 - 0.05), trust)
            sky = colors.lerp(rgb, smoothstep(10 * matte - 9))
            if wrap:
                likeness = smoothstep(1 - color.length(rgb - colors) / tinted)
                matte = matte.maximum(0.85 * likeness)
            return rgb + matte * (paint(sky, *others) - sky)

        own = torch.cat([self.sure, self.near, self.colors, self.front, self.tinted])
        return by_strips(source.rgb, apply, self.region.matte(source), own, *maps)


@dataclass(frozen=True, eq=False)
class SkyEdit(Edit):
    sky: SkyArea

    @abstractmethod
    def painted(self, source: Picture) -> Tensor: ...

    def render(self, canvas: Canvas) -> Picture:
        return Picture(self.painted(canvas.picture), canvas.picture.alpha)


@dataclass(frozen=True, eq=False)
class SkyGrade(SkyEdit):
    name: str  # a key of `GRADES`
    strength: float = 1.0

    @property
    def label(self) -> str:
        return at_strength(f"{self.name} sky", self.strength)

    def area(self, region: Region | None) -> Region:
        return Region(spatial.dilate(self.sky.near, 1), "the sky", spared=self.sky.region.spared)

    def painted(self, source: Picture) -> Tensor:
        """Decided on the small map, where the sky has no noise to amplify."""
        grade, sky, colors = GRADES[self.name], self.sky, spatial.gaussian(self.sky.colors, 0.8)
        side, luma = max(spatial.size_of(colors)), color.luminance(colors)
        depth = (spatial.centers(colors.shape[1], luma)[:, None] + 1) / 2 / max(sky.horizon, 0.2)
        height = 1 - 0.6 * depth.clamp(max=1)  # the sky pales to the horizon
        base, level = spatial.gaussian(luma, 0.08 * side), sky.mean(luma)
        deviation = sky.mean((luma - level).square()).sqrt() + 0.025
        # Faint clouds need more gain. It ends short of the outline, where mist would form a band.
        inner = smoothstep(2 * spatial.gaussian(sky.sure, 0.02 * side) - 0.8)
        relief = grade.relief * self.strength * inner * (0.1 / deviation).clamp(0.8, 1.6)
        clouds = 0.25 * ((luma - base) / 0.25).tanh() / base.clamp(min=0.3)
        blueness = _blueness(colors)
        bluest = blueness[sky.sure > 0].quantile(0.9).clamp(min=0.02)
        clear = smoothstep((blueness / bluest.clamp(max=0.35) - 0.1) / 0.8)
        # Under a closed cover, blue goes where the cloud is darker than the rest.
        thin = grade.opens * smoothstep(0.7 + (level - luma) / deviation / 3)
        # A sunset's warm light takes no blue, which would turn it gray or lavender.
        cool = smoothstep(1 + (spatial.gaussian(blueness, 0.02 * side) + 0.08) / 0.1)
        overcast = 1 - smoothstep((bluest - 0.06) / 0.14)
        share = self.strength * height * clear.lerp(thin * cool, overcast)
        burn = 1 - grade.burn * self.strength * height.square()
        gain = (1 - grade.darker * share) * burn * (1 + relief * clouds)

        def paint(rgb: Tensor, blue: Tensor, gain: Tensor) -> Tensor:
            azure = rgb.amax(0, keepdim=True) * color.pixel(AZURE, rgb)
            rgb = rgb.lerp(azure, blue)
            pink = ((rgb[:1] + rgb[2:]) / 2 - rgb[1:2]).clamp_(min=0)  # it would become lavender
            rgb[:1] -= 2 * pink * smoothstep(blue / 0.1)
            return rgb.mul_(gain).clamp_(0, 1)

        return sky.repainted(source, paint, (grade.blue * share).clamp(max=0.9), gain)


@dataclass(frozen=True, eq=False)
class SkyReplacement(SkyEdit):
    picture: Picture  # all sky, with its horizon at the bottom
    match_light: float = 1.0  # 0 leaves the ground as it is

    @classmethod
    def fitted(cls, sky: SkyArea, reference: Picture, match_light: float = 1.0) -> "SkyReplacement":
        """If the reference has a ground of its own, the sky above it is used, without towers."""
        if found := look_for(Version.of(reference), "the sky"):
            size = reference.size.within(MAP_PIXELS)
            ground = found.at(size) < 0.5
            blocked = ground[0].float().mean(1) > MOST_BLOCKED
            blocked[: size.height // 20] = False
            rows = int(blocked.float().argmax()) if blocked.any() else size.height
            if rows < size.height // 8:
                raise Declined("The sky picture has no clear band of sky. Crop it to its sky.")
            reference = reference.crop(Box(0, 0, size.width, rows, size))
            towers = spatial.dilate(ground, round(2 * RIM * max(size)))[:, :rows].float()
            reference = Picture(fill(reference.flat, spatial.resize(towers, reference.size)))
        return cls(sky, Picture(reference.flat.contiguous()), match_light)

    @property
    def label(self) -> str:
        return "new sky" + (", with the light matched" if self.match_light else "")

    def area(self, region: Region | None) -> None:
        return None

    def painted(self, source: Picture) -> Tensor:
        frame = source.size.within(4 * self.picture.size.pixels)
        rows = max(1, round(self.sky.horizon * frame.height))
        band = laid_out(self.picture, Size(frame.width, rows), source.rgb).rgb
        new = torch.cat([band, band[:, -1:].expand(-1, frame.height - rows, -1)], 1)
        small = spatial.resize(new, spatial.size_of(self.sky.colors))
        low = small[:, -1:].mean(2, keepdim=True)  # a low sun lights more than the sky overhead
        warmth = 0.7 * smoothstep(-_blueness(low) / 0.4)
        means = self.sky.mean(self.sky.colors), self.sky.mean(small).lerp(low, warmth)
        was, now = (color.to_linear(one) + 0.02 for one in means)
        light = color.luminance(now) / color.luminance(was)
        # A blue sky lights the ground far less than the sun does, so blue is followed least.
        tint = (now / was / light).clamp(0.4, 2.5) ** COLOR_FOLLOWS
        tint = tint ** (1 - 0.7 * smoothstep(_blueness(now) / 0.3))
        light = light.minimum(1.2 - 0.8 * warmth).clamp(min=0.1)
        gain = (light**LIGHT_FOLLOWS * tint) ** (self.match_light / 2.2)
        rgb = self.sky.repainted(source, lambda _, new: new / gain, new, wrap=True)
        return rgb.mul_(gain).clamp_(0, 1)


@dataclass(frozen=True)
class Sky(Tool):
    name = "sky"
    position = 17
    kinds = frozenset({"sky"})
    needs_region = True
    cost = 4.0

    picture: Picture | None = None

    def propose(self, task: Task) -> Sequence[SkyEdit]:
        assert task.region is not None
        sky = SkyArea.of(task.version.preview(), task.region)
        if name := GRADE_BY_CONTROL.get(task.params.control):
            return [SkyGrade(sky, name, round(one, 3)) for one in strengths(task, STRENGTH)]
        if task.params.content in SKIES:
            drawn = drawn_sky(task.params.content).to(sky.colors)
            return [SkyReplacement(sky, Picture(drawn))]
        if self.picture is None:
            raise Declined("Wire a picture of the new sky, or ask for a blue sky or a sunset sky.")
        return [SkyReplacement.fitted(sky, self.picture)]

    def doubts(self, task: Task, edit: Edit) -> tuple[Doubt, ...]:
        fault = "The drawn sky has only thin clouds, which may not be the ones that were meant."
        return (Doubt(fault, cause="clouds"),) if task.params.look else ()


def _blueness(rgb: Tensor) -> Tensor:
    """0 for cloud, about 0.4 for clear sky, and below 0 for warm light."""
    return (rgb[2:] - rgb[:1]) / rgb.amax(0, keepdim=True).clamp_(min=0.1)
