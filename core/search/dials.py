"""The seven dials that correct a photo's tone and color, as a vector to fit and solve."""

from collections.abc import Collection
from dataclasses import replace
from typing import cast

import torch
from torch import Tensor

from ..imaging import color
from ..imaging.illuminant import LOG_GAINS
from ..tools.local_edits import GradedEdit, ToneMapEdit
from ..tools.tone_edit import ToneEdit, bend, regamma
from .move import Dials

# The dials of each step, in the order in which the steps act.
STEPS = {
    "balance": ("temperature", "tint"),
    "levels": ("black", "white"),
    "midtones": ("midtones",),
    "contrast": ("contrast",),
    "saturation": ("saturation",),
}
DIALS = tuple(dial for dials in STEPS.values() for dial in dials)
NEUTRAL = torch.tensor([getattr(ToneEdit(), dial) for dial in DIALS])
LOWEST = torch.tensor([-1.5, -1.5, 0.0, 0.04, -1.5, 0.0, -0.65])
HIGHEST = torch.tensor([1.5, 1.5, 0.6, 1.0, 2.0, 1.0, 2.5])
NARROWEST = 0.03  # between the black and the white point

ITERATIONS, NUDGE, DAMPING = 2, 0.01, 4.0  # of the solver

# Above its toe, sRGB is a power of (value + OFFSET), so a gain on light is a gain on that sum.
_POWER, _OFFSET = 2.4, 0.055


def as_steps(dials: Tensor) -> dict[str, ToneEdit]:
    """The edits that a (7,) vector stands for."""
    values = {dial: round(value, 3) for dial, value in zip(DIALS, dials.tolist(), strict=True)}
    return {step: ToneEdit(**{dial: values[dial] for dial in own}) for step, own in STEPS.items()}


def develop(rgb: Tensor, dials: Tensor) -> Tensor:
    """CIELAB of (N, 3, H, W) pixels after (N, 7) dials: `as_steps`, batched and differentiable."""
    temperature, tint, black, white, midtones, contrast, saturation = dials.T[..., None, None, None]
    rgb = (balanced(rgb, temperature, tint) - black) / (white - black).clamp(min=NARROWEST)
    lab = color.to_lab(regamma(rgb.clamp(0, 1), 2**-midtones))
    swing = lab[:, :1] / 50 - 1
    lightness = 50 + 50 * swing.sign() * bend(swing.abs(), 2**contrast)
    gain = ((lightness + 16) / (lab[:, :1] + 16)).sqrt() * (1 + saturation)
    return torch.cat([lightness, lab[:, 1:] * gain], 1)


def balanced(rgb: Tensor, temperature: Tensor, tint: Tensor) -> Tensor:
    """White balance on sRGB values, not clipped. The dials are (N, 1, 1, 1)."""
    warm, magenta = LOG_GAINS[..., None, None]
    gains = (temperature * warm + tint * magenta).exp()
    gains = (gains / color.luminance(gains)) ** (1 / _POWER)
    return rgb * gains + (1.4 * rgb).clamp(max=_OFFSET) * (gains - 1)


def neutralizing(light: Tensor) -> Tensor:
    """(..., 2): the temperature and tint that turn sRGB colors, (..., 3), to gray."""
    # Three unknowns for three channels; the third is a gain that does not matter.
    dials = torch.cat([LOG_GAINS, torch.ones(1, 3)])
    return -(_POWER * (light + _OFFSET).log() @ torch.linalg.inv(dials))[..., :2]


def effects(pixels: Tensor, dials: Tensor) -> dict[str, float]:
    """For each step, the mean ΔE by which (3, 1, N) pixels would differ without it."""
    without = [dials.where(~_own(step), NEUTRAL) for step in STEPS]
    lab = develop(pixels.expand(1 + len(STEPS), -1, -1, -1), torch.stack([dials, *without]))
    return dict(zip(STEPS, (lab[1:] - lab[0]).norm(dim=1).mean((1, 2)).tolist(), strict=True))


def solve(pixels: Tensor, reference: Tensor, steps: Collection[str], guess: Tensor) -> Tensor:
    """The dials of `steps` that fit (3, 1, N) pixels to `reference`, by damped Gauss-Newton."""
    free = torch.stack([_own(step) for step in steps]).any(0)
    dials, wanted = guess.where(free, NEUTRAL), color.to_lab(reference)
    nudges = torch.cat([torch.zeros(1, len(DIALS)), NUDGE * torch.eye(len(DIALS))[free]])
    for _ in range(ITERATIONS):
        lab = develop(pixels.expand(len(nudges), -1, -1, -1), dials + nudges)
        slopes = (lab[1:] - lab[0]).flatten(1) / NUDGE
        curvature = slopes @ slopes.T + DAMPING * pixels.shape[-1] * torch.eye(len(slopes))
        dials[free] += torch.linalg.solve(curvature, slopes @ (wanted - lab[0]).flatten())
        dials = dials.clamp(LOWEST, HIGHEST)
    return dials


def scaled(edit: Dials, factor: float) -> Dials:
    """The same edit, that much stronger."""
    if isinstance(edit, ToneMapEdit):
        return ToneMapEdit(round(factor * edit.stops, 3))
    if isinstance(edit, GradedEdit):
        return replace(edit, edit=scaled(cast(Dials, edit.edit), factor))
    amounts = {*DIALS, "exposure", "shadows", "highlights", "vibrance"}
    moved = {name: round(factor * getattr(edit, name), 3) for name in amounts}
    moved["white"] = round(max(edit.white**factor, moved["black"] + NARROWEST), 3)
    return replace(edit, **moved)


def _own(step: str) -> Tensor:
    return torch.tensor([dial in STEPS[step] for dial in DIALS])
