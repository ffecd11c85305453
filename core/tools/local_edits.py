"""Tone edits that depend on the place: clarity, local tone mapping, haze and graded filters."""

from abc import abstractmethod
from dataclasses import dataclass

import torch
from torch import Tensor

from ..imaging import color, gamut, spatial
from ..imaging.smoothing import bend, gradient_from, guided, smoothstep
from ..imaging.tiles import by_strips
from ..picture import Picture
from ..picture.edits import Canvas, Edit
from ..picture.region import Region
from ..values.directions import VECTORS, Side

GRID_PIXELS = 192 * 192
LEVELS = 13  # of L*, in the grid
HELD = 92.0  # L* from which tone mapping lifts nothing
LIFTED = 0.22  # of that: up to here it lifts in full
LIFTED_DETAIL = 0.16  # more local contrast for each stop
SHADOWS_END = 0.85  # of L* 100
NOISE_FLOOR = (-2.0, 7.0)  # L* over which a lift sets in. Below, there is little but noise
NOISY = (1.0, 14.0)  # L* over which detail gains on noise
HAZE_PATCH = 0.02  # of a side: within this, a clear view has something dark


class AreaEdit(Edit):
    """Changes each pixel's light by how light its area is. Within an area, the detail stays."""

    sigma, edge = 0.035, 18.0  # of an area: in sides, and in L*, where a larger step is an outline
    colored = -0.1  # a power of the gain. With all of their color, dark casts would glare

    @abstractmethod
    def relit(self, lightness: Tensor, detail: Tensor) -> Tensor:
        """The new luminance, from a pixel's L* and its excess over its area."""

    def render(self, canvas: Canvas) -> Picture:
        """The excess is an unnormalized bilateral filter (Aubry et al. 2014), kept on a small grid
        of places and levels, so the preview and the full size agree.
        """
        source = canvas.picture
        small = source.resized(source.size.within(GRID_PIXELS))
        levels = torch.linspace(0, 100, LEVELS, device=small.rgb.device)[:, None, None]
        excess = levels - color.to_lightness(color.luminance(color.to_linear(small.rgb)))
        excess *= (-0.5 * (excess / self.edge).square()).exp_()
        if small.alpha is not None:
            excess *= small.alpha
        grid = spatial.gaussian(excess, self.sigma * small.size.pixels**0.5)

        def apply(rgb: Tensor, by_level: Tensor) -> Tensor:
            linear = color.to_linear(rgb)
            gray = color.luminance(linear).clamp_(0, 1)
            lightness = color.to_lightness(gray)
            place = lightness * ((LEVELS - 1) / 100)
            below = place.long().clamp_(0, LEVELS - 2)
            detail = by_level.gather(0, below).lerp_(by_level.gather(0, below + 1), place - below)
            gain = self.relit(lightness, detail) / gray.clamp_(min=1e-6)
            # A color stops at the edge of the gamut, as more light would bleach it.
            gain = gain.minimum(1.15 / linear.amax(0, keepdim=True).clamp_(min=1e-6))
            linear = gray.lerp(linear, gain.clamp(min=1) ** self.colored)
            return color.from_linear(gamut.into_gamut(linear.mul_(gain)))

        return Picture(by_strips(source.rgb, apply, grid), source.alpha)

    def map(self, rgb: Tensor) -> Tensor:
        """The grays that even areas of these colors become. For solving."""
        lightness = color.to_lightness(color.luminance(color.to_linear(rgb)))
        return color.from_linear(self.relit(lightness, 0 * lightness)).expand_as(rgb)


@dataclass(frozen=True)
class ClarityEdit(AreaEdit):
    """Contrast between neighboring midtones, with no halo at outlines. −1 to 1 is usual."""

    amount: float

    sigma, edge, colored = 0.014, 13.0, 0.0

    @property
    def label(self) -> str:
        return f"clarity {self.amount:+.2f}"

    def relit(self, lightness: Tensor, detail: Tensor) -> Tensor:
        room = (lightness * (100 - lightness) / 1600).clamp_(0, 1)
        gain = 1.6 * self.amount if self.amount > 0 else max(self.amount, -1.0)
        return color.from_lightness(lightness + gain * room * detail)


@dataclass(frozen=True)
class ToneMapEdit(AreaEdit):
    """Lifts dark areas and holds bright ones."""

    stops: float  # in the darkest areas

    @property
    def label(self) -> str:
        return f"local tone mapping {self.stops:+.2f} stops"

    def relit(self, lightness: Tensor, detail: Tensor) -> Tensor:
        stops = self.stops * smoothstep((1 - (lightness - detail) / HELD) / (1 - LIFTED))
        return bend(color.from_lightness(_with_detail(lightness, detail, stops)), 2**stops)


def _with_detail(lightness: Tensor, detail: Tensor, stops: Tensor) -> Tensor:
    """What is lifted needs more local contrast. Not near black, where the detail is noise."""
    clean = smoothstep(lightness.minimum(lightness - detail), *NOISY)
    return (lightness + LIFTED_DETAIL * stops * clean * detail).clamp_(0, 100)


@dataclass(frozen=True)
class ZoneEdit(AreaEdit):
    """The shadows and highlights sliders. Midtones move little, so faces do not wash out."""

    shadows: float = 0.0  # stops, in the darkest areas
    highlights: float = 0.0  # and in the lightest

    @property
    def label(self) -> str:
        dials = {"shadows": self.shadows, "highlights": self.highlights}
        return ", ".join(f"{name} {stops:+.2f} stops" for name, stops in dials.items() if stops)

    def relit(self, lightness: Tensor, detail: Tensor) -> Tensor:
        area = ((lightness - detail) / 100).clamp_(0, 1)
        lift = self.shadows * (1 - area / SHADOWS_END).clamp_(min=0) ** 1.8
        pull = self.highlights * smoothstep(area, 0.4, 1.05)
        lightness = _with_detail(lightness, detail, lift - 1.5 * pull)
        lift = lift * smoothstep(50 * area + lightness / 2, *NOISE_FLOOR)
        # Mostly a curve: less light alone would turn what is blown into a flat gray.
        return bend(color.from_lightness(lightness), 2 ** (lift + 0.9 * pull)) * 2 ** (0.1 * pull)


@dataclass(frozen=True)
class HazeEdit(Edit):
    """Takes haze out where it lies, by the dark channel (He et al. 2009). 1 takes all of it."""

    amount: float

    @property
    def label(self) -> str:
        return f"dehaze {self.amount:+.2f}"

    def render(self, canvas: Canvas) -> Picture:
        source = canvas.picture
        small = source.resized(source.size.within(4 * GRID_PIXELS)).rgb
        # An even veil is all that lifts the darkest tones, and levels take it out.
        black = 0.7 * self.amount * color.luminance(small).quantile(0.005)
        small = (small - black) / (1 - black)
        patch, darkest = HAZE_PATCH * small[0].numel() ** 0.5, small.amin(0, keepdim=True)
        air = darkest.quantile(0.98).clamp(min=0.5)
        dark = spatial.opened(darkest, round(patch))
        dark = guided(dark, color.luminance(small), 2 * patch, 2e-3).clamp_(min=0) / air
        # What is as light as the air is sky or a white thing, and would only show its noise.
        veil = self.amount * dark.clamp_(max=0.55)

        def clear(rgb: Tensor, veil: Tensor) -> Tensor:
            rgb = ((rgb - black) / (1 - black)).clamp_(min=0)
            gray = color.luminance(rgb)
            lowered = gray - veil / (1 - veil) * (air - gray).clamp_(min=0)
            # A toe keeps the shadows, and a curve gives back some of the light.
            lowered = bend(lowered.maximum(0.55 * gray), 1 + 0.65 * self.amount)
            return gamut.into_gamut(lowered + (rgb - gray) * (1 + 0.7 * veil))

        return Picture(by_strips(source.rgb, clear, veil), source.alpha)


@dataclass(frozen=True)
class GradedEdit(Edit):
    """A graduated filter: `edit` in full at one side of the frame, and none past the middle."""

    edit: Edit
    side: Side

    @property
    def label(self) -> str:
        return f"{self.edit.label}, graded from the {self.side}"

    def render(self, canvas: Canvas) -> Picture:
        source = canvas.picture
        share = gradient_from(VECTORS[self.side], source.rgb)
        return Picture(source.rgb.lerp(self.edit.render(canvas).rgb, share), source.alpha)


@dataclass(frozen=True)
class RegionEdit(Edit):
    """`edit` in a region of its own, for a task that has none."""

    edit: Edit
    region: Region

    @property
    def label(self) -> str:
        return f"{self.edit.label}, on {self.region.origin}"

    def render(self, canvas: Canvas) -> Picture:
        return self.edit.render(canvas)

    def area(self, region: Region | None) -> Region:
        return self.region
