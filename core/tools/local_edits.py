"""Tone edits that depend on the place: clarity, local tone mapping and graded filters."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor

from ..imaging import color, gamut, spatial
from ..imaging.smoothing import gradient_from, smoothstep
from ..imaging.tiles import by_strips
from ..picture import Picture
from ..picture.edits import Canvas, Edit
from ..values.directions import VECTORS, Side
from .tone_edit import bend

GRID_PIXELS = 192 * 192
LEVELS = 13  # of L*, in the grid
CLARITY_SIGMA, CLARITY_EDGE = 0.014, 13.0  # of a side, and in L*: a larger step is an outline
BASE_SIGMA, BASE_EDGE = 0.035, 18.0
LIFTED, HELD = 20.0, 92.0  # L* up to which tone mapping lifts in full, and from which not at all


@dataclass(frozen=True)
class ClarityEdit(Edit):
    """Contrast between neighboring midtones, with no halo at outlines. −1 to 1 is usual."""

    amount: float

    @property
    def label(self) -> str:
        return f"clarity {self.amount:+.2f}"

    def render(self, canvas: Canvas) -> Picture:
        def relit(lightness: Tensor, detail: Tensor) -> Tensor:
            room = (lightness * (100 - lightness) / 1600).clamp_(0, 1)
            gain = 1.6 * self.amount if self.amount > 0 else max(self.amount, -1.0)
            return color.from_lightness(lightness + gain * room * detail)

        return _relit(canvas.picture, CLARITY_SIGMA, CLARITY_EDGE, relit)


@dataclass(frozen=True)
class ToneMapEdit(Edit):
    """Lifts dark areas and holds bright ones. Within each area, contrast and color stay."""

    stops: float  # in the darkest areas

    @property
    def label(self) -> str:
        return f"local tone mapping {self.stops:+.2f} stops"

    def render(self, canvas: Canvas) -> Picture:
        def relit(lightness: Tensor, detail: Tensor) -> Tensor:
            gain = 2 ** (self.stops * lift_share(lightness - detail))
            return bend(color.from_lightness(lightness), gain)

        return _relit(canvas.picture, BASE_SIGMA, BASE_EDGE, relit)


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


def lift_share(lightness: Tensor) -> Tensor:
    """How much of its lift tone mapping gives to an area of this L*."""
    return smoothstep((HELD - lightness) / (HELD - LIFTED))


def _relit(
    source: Picture, sigma: float, edge: float, relit: Callable[[Tensor, Tensor], Tensor]
) -> Picture:
    """With the luminance that `relit` gives for each pixel's L* and its excess over its area.

    The excess is an unnormalized bilateral filter (Aubry et al. 2014), kept on a small grid of
    places and levels, so the preview and the full size agree.
    """
    small = source.resized(source.size.within(GRID_PIXELS))
    levels = torch.linspace(0, 100, LEVELS, device=small.rgb.device)[:, None, None]
    excess = levels - color.to_lightness(color.luminance(color.to_linear(small.rgb)))
    excess *= (-0.5 * (excess / edge).square()).exp_()
    if small.alpha is not None:
        excess *= small.alpha
    grid = spatial.gaussian(excess, sigma * small.size.pixels**0.5)

    def apply(rgb: Tensor, by_level: Tensor) -> Tensor:
        linear = color.to_linear(rgb)
        gray = color.luminance(linear).clamp_(0, 1)
        lightness = color.to_lightness(gray)
        place = lightness * ((LEVELS - 1) / 100)
        below = place.long().clamp_(0, LEVELS - 2)
        detail = by_level.gather(0, below).lerp_(by_level.gather(0, below + 1), place - below)
        gain = relit(lightness, detail) / gray.clamp_(min=1e-6)
        # A color stops at the edge of the gamut, as more light would bleach it.
        gain = gain.minimum(1.15 / linear.amax(0, keepdim=True).clamp_(min=1e-6))
        return color.from_linear(gamut.into_gamut(linear.mul_(gain)))

    return Picture(by_strips(source.rgb, apply, grid), source.alpha)
