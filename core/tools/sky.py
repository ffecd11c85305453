"""Makes the sky bluer, deeper or more dramatic with its clouds kept, or puts in another."""

from collections.abc import Sequence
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
from ..picture import Picture
from ..picture.edits import Canvas, Edit
from ..picture.region import Region
from ..picture.version import Version
from ..values.doubt import Doubt
from ..values.task import Degree, Task
from .backdrops import laid_out
from .landmarks import look_for
from .sky_area import MAP_PIXELS, Mixture, SkyArea, tint_of
from .strengths import at_strength, strengths
from .tool import Tool

RIM = 0.006  # of the long side: how far from the mask's outline the true one may be
SPILLED = 0.4  # of the new sky's tint, where the old one's is taken out
OPENS = 1.4  # how much blue a closed cover takes, against clear sky
MIRRORED = 0.2  # of the change in tint, for all that has the old one: water, glass and shade
MIST = 0.03, 0.3  # of the long side, and in sRGB: how far clouds may reach over the land
MOST_BLOCKED = 0.15  # of a row of a new sky; what stands in it is removed
AZURE = (0.08, 0.54, 1.0)  # sRGB, at 210°. Nearer to pure blue, a pale sky looks lavender
STRENGTH: dict[Degree, float] = {"slight": 0.6, "moderate": 1.0, "strong": 1.45}
LIGHT_FOLLOWS, COLOR_FOLLOWS = 0.35, 0.25  # how far the ground follows a new sky, as exponents


@dataclass(frozen=True)
class Grade:
    blue: float  # share of azure that clear sky takes
    darker: float  # share of its light that clear sky loses
    burn: float = 0.0  # likewise for all of the sky, at its top
    relief: float = 0.0  # share of their light that the darkest clouds lose; and added saturation


GRADES = {
    "bluer": Grade(blue=0.32, darker=0.03),
    "deeper": Grade(blue=0.42, darker=0.14),
    "dramatic": Grade(blue=0.08, darker=0.06, burn=0.14, relief=0.34),
}
# The `control` of a task that asks for each grade. With none, it asks for another sky.
GRADE_BY_CONTROL: dict[str | None, str] = {
    "cast": "bluer", "exposure": "deeper", "clarity": "dramatic",
}  # fmt: skip


@dataclass(frozen=True, eq=False)
class SkyGrade(Edit):
    sky: SkyArea
    name: str  # a key of `GRADES`
    strength: float = 1.0

    @property
    def label(self) -> str:
        return at_strength(f"{self.name} sky", self.strength)

    def area(self, region: Region | None) -> Region:
        reach = (self.sky.region.at(spatial.size_of(self._mist)) + self.sky.near + self._mist) > 0
        return Region(spatial.dilate(reach.float(), 1), "the sky", spared=self.sky.region.spared)

    def render(self, canvas: Canvas) -> Picture:
        """A filter's gain, so that wires, twigs and halos darken with their sky: no fringe."""

        def paint(pixels: Mixture, gain: Tensor, mist: Tensor) -> Tensor:
            mist = mist * smoothstep(color.length(pixels.rgb - pixels.sky), MIST[1], 0)
            return pixels.rgb * (1 + pixels.lit.maximum(mist) * (gain - 1))

        return self.sky.repainted(canvas.picture, paint, self._gain(), self._mist)

    @cached_property
    def _mist(self) -> Tensor:
        """Darker clouds would end in a band where they have no outline."""
        sky, sigma = self.sky, MIST[0] * max(self.sky.sure.shape)
        is_misty = GRADES[self.name].relief > 0 and sky.region.is_estimate
        return is_misty * smoothstep(spatial.gaussian(sky.sure, sigma), 0.02, 0.45)

    def _gain(self) -> Tensor:
        """Decided on the small map, where the sky has no noise to amplify."""
        grade, sky, colors = GRADES[self.name], self.sky, spatial.gaussian(self.sky.colors, 0.8)
        luma, blueness, is_open = color.luminance(colors), _blueness(colors), sky.sure > 0.5
        depth = (spatial.centers(colors.shape[1], luma)[:, None] + 1) / 2 / max(sky.horizon, 0.2)
        height = 1 - 0.6 * depth.clamp(max=1)  # the sky pales to the horizon
        bluest = blueness[is_open].quantile(0.9)
        clear = ((blueness / bluest.clamp(0.2, 0.4) - 0.15) / 0.85).clamp(0, 1)
        # Under a closed cover, all but the lighter clouds take blue. A sunset's warm light takes
        # none, which would turn it gray or lavender.
        lighter = spatial.gaussian(luma, 1.5) - sky.around(luma, 0.08)
        cool = smoothstep(sky.around(blueness, 0.03), -0.22, -0.07)
        thin = OPENS * cool * smoothstep(lighter, 0.12, -0.06) * (not grade.relief)
        cover = smoothstep(bluest, 0.2, 0.08)
        share = self.strength * height * clear.lerp(thin, cover)

        blue = (grade.blue * share).clamp(max=0.9)
        value = colors.amax(0, keepdim=True)
        azure = value.lerp(value.clamp(min=0.9), cover * value) * color.pixel(AZURE, colors)
        richer = colors + grade.relief * self.strength * tint_of(colors)
        new = richer.clamp_(0, 1).lerp(azure, blue)
        pink = ((new[:1] + new[2:]) / 2 - new[1:2]).clamp_(min=0)  # it would become lavender
        new[:1] -= 1.5 * pink * (blue / 0.25).clamp(max=1)
        # Clouds gain relief by darkening alone, so that no highlight burns out.
        relative = luma / sky.around(luma, 0.15).clamp(min=0.05)
        darkest, lightest = relative[is_open].quantile(color.constant((0.05, 0.97), luma))
        shade = ((lightest - relative) / (lightest - darkest).clamp(min=0.2)).clamp(0, 1.1)
        burn = self.strength * height * (grade.burn * height**2 + grade.relief * shade)
        darker = grade.darker * share * (1 - cover)  # gray would turn to slate
        return (new + 0.02) / (colors + 0.02) * (1 - darker) * (-1.2 * burn).exp()


@dataclass(frozen=True, eq=False)
class SkyReplacement(Edit):
    sky: SkyArea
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

    def render(self, canvas: Canvas) -> Picture:
        frame = canvas.picture.size.within(4 * self.picture.size.pixels)
        rows = max(1, round(self.sky.horizon * frame.height))
        band = laid_out(self.picture, Size(frame.width, rows), canvas.picture.rgb).rgb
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
        mirrored = MIRRORED * self.match_light * tint_of(means[1] - means[0])

        def paint(pixels: Mixture, new: Tensor) -> Tensor:
            rgb, alpha, tinted, spill, old = pixels
            front = rgb - alpha * old
            front -= (spill - alpha).clamp_(min=0) * (tint_of(old) - SPILLED * tint_of(new))
            front += (tinted - spill).mul_(1 - alpha) * mirrored
            return gain * front.clamp_(min=0).minimum(1 - alpha) + alpha * new

        return self.sky.repainted(canvas.picture, paint, new)


@dataclass(frozen=True)
class Sky(Tool):
    name = "sky"
    position = 17
    kinds = frozenset({"sky"})
    needs_region = True
    cost = 4.0

    picture: Picture | None = None

    def propose(self, task: Task) -> Sequence[Edit]:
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
