"""Color edits of a part of the colors: a range of hues, a thing's color, the ends."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor

from ..imaging import color, gamut, hues
from ..imaging.smoothing import bend, smoothstep
from ..picture.edits import ColorEdit

WIDE_FEATHER = 50.0  # degrees
END_REACH = 0.14  # of the tones: how far a dial of 1 moves black or white

Lab = tuple[float, ...]  # L*, a*, b*


@dataclass(frozen=True)
class HueRangeEdit(ColorEdit):
    """The hue, saturation and lightness of one range of hues. Each dial is neutral at 0."""

    name: str  # a key of `imaging.hues.RANGES`
    shift: float = 0.0  # degrees: up turns red to orange, and green to cyan
    saturation: float = 0.0  # −1 is gray. Down acts most on vivid colors, and up on muted ones
    exposure: float = 0.0  # stops

    @property
    def label(self) -> str:
        dials = {"hue": self.shift, "saturation": self.saturation, "exposure": self.exposure}
        moved = ", ".join(f"{name} {value:+.2f}" for name, value in dials.items() if value)
        return f"{self.name}s: {moved or 'unchanged'}"

    def map(self, rgb: Tensor) -> Tensor:
        share, spread = hues.in_range(rgb, self.name), hues.spread_of(rgb)
        # The hue of a pale color is noisy, and the eye would see that noise in lightness.
        lit = hues.in_range(rgb, self.name, WIDE_FEATHER) * (3 * spread).clamp_(max=1)
        gray = color.luminance(color.to_linear(rgb))
        degrees = hues.hue(rgb) + self.shift * share
        if self.saturation:
            # A power of the gain, so that 0 stays 0 and a vivid color falls furthest.
            power = 0.6 + spread if self.saturation < 0 else (1.3 - spread).clamp_(max=1)
            gain = 1 + share * (max(1 + self.saturation, 0.0) ** power - 1)
            rgb = gamut.into_gamut(color.from_linear(gray).lerp(rgb, gain))
        linear = color.to_linear(hues.with_hue(rgb, degrees))
        wanted = bend(gray, 2 ** (self.exposure * lit))
        scaled = linear * (wanted / color.luminance(linear).clamp_(min=1e-6))
        return color.from_linear(gamut.into_gamut(scaled))


@dataclass(frozen=True)
class TintEdit(ColorEdit):
    """Moves a thing's own color, in light and shade alike, and spares its other colors."""

    own: Lab
    goal: Lab  # at the same L*
    width: float  # in a*b*: how far a color may lie from `own`, and still be the thing's
    evening: float  # at 1, all of those become `goal`

    @property
    def label(self) -> str:
        return "a*b* from {:.0f}, {:.0f} to {:.0f}, {:.0f}".format(*self.own[1:], *self.goal[1:])

    def map(self, rgb: Tensor) -> Tensor:
        lab = color.to_lab(rgb)
        lit = ((lab[:1] + 8) / (self.own[0] + 8)).clamp_(max=1.1)
        own, goal = (color.pixel(one[1:], lab) * lit for one in (self.own, self.goal))
        apart = lab[1:] - own
        share = (-((color.length(apart) / self.width) ** 4)).exp_()
        if math.hypot(*self.own[1:]) > 5:  # then gray is mist, foam or a gap
            share = share * smoothstep(gamut.chroma(lab) / (0.6 * color.length(own) + 1e-3))
        tinted = torch.cat([lab[:1], lab[1:] + share * (goal - own - self.evening * apart)])
        return color.from_linear(gamut.into_gamut(color.lab_to_linear(tinted)))


@dataclass(frozen=True)
class BlacksWhitesEdit(ColorEdit):
    """Moves the ends of the tones, and leaves the midtones. Up is brighter; ±1 is a full move."""

    blacks: float = 0.0
    whites: float = 0.0

    @property
    def label(self) -> str:
        dials = {"blacks": self.blacks, "whites": self.whites}
        return ", ".join(f"{name} {value:+.2f}" for name, value in dials.items() if value)

    def map(self, rgb: Tensor) -> Tensor:
        linear = color.to_linear(rgb)
        gray = color.luminance(linear)
        tones = (color.to_lightness(gray) / 100).clamp_(0, 1)
        moved = tones + END_REACH * (self.blacks * (1 - tones) ** 5 + self.whites * tones**5)
        wanted = color.from_lightness(100 * moved.clamp_(0, 1))
        # Darker is a gain, and lighter adds gray: a gain could not lift black.
        darker = linear * (wanted / gray.clamp(min=1e-6)).clamp_(max=1)
        return color.from_linear(gamut.into_gamut(darker + (wanted - gray).clamp_(min=0)))
