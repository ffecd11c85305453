"""The color of a photo's light: how it is estimated, and how it is taken out.

A balance is (2,): the temperature and the tint that correct a cast.
"""

from pathlib import Path

import torch
from torch import Tensor

from ..runtime.weights import fitted_weights
from . import color, gamut
from .smoothing import smoothstep

WEIGHTS = Path(__file__).with_suffix(".safetensors")  # from scripts/fit_illuminant.py
# Natural logs of the linear RGB gains for one unit. Temperature follows the black-body locus.
LOG_GAINS = torch.tensor([(0.37, 0.0, -0.6), (0.2, -0.2, 0.2)])
# Linear sRGB to Bradford's cone responses. Gains in sRGB could give no blue to a full yellow.
CONES = torch.tensor([(0.449, 0.522, 0.029), (0.053, 0.925, 0.022), (0.02, 0.08, 0.9)])
SHOULDER = 0.55  # of a camera's curve, which weakens a cast toward white
BINS, STEP = 64, 0.1  # of the histogram, along each dial
ZONES = (0.25, 0.55, 0.85)  # of a pixel's strongest channel: each has its own histogram
NEAR = 0.45  # of a dial: balances within this of the likeliest are averaged

_STEPS = (torch.arange(BINS) - BINS // 2) * STEP
BALANCES = torch.cartesian_prod(_STEPS, _STEPS)
_TO_DIALS = torch.cat([CONES @ LOG_GAINS.T, torch.ones(3, 1)], 1).inverse()[:2]


def balanced(linear: Tensor, balance: Tensor, hold: float) -> Tensor:
    """Von Kries's adaptation, made on the light as it was before the camera's curve.

    With `hold`, what is bright goes no further than gray: a window is not lit by the lamp.
    """
    balance = color.constant(balance.view(2, 1, 1), linear)
    tinted = (graying(linear) * balance).sum(0, keepdim=True) / (balance.square().sum() + 1e-6)
    peak = linear.amax(0, keepdim=True)
    share = 1 - hold * smoothstep(peak, 0.1, 0.6) * (1 - tinted.clamp_(0, 1))
    cones = _cones(linear)
    adapted = cones * color.mix_channels(balance * share, CONES @ LOG_GAINS.T).exp_()
    adapted *= cones[1:2] / adapted[1:2]
    light = color.mix_channels(adapted, CONES.inverse()).clamp_(min=0)
    result = light / (1 + SHOULDER * light)
    # A red that gains blue would turn mauve, which skin and wood never are.
    most = result[1:2] * (linear[2:] / (linear[1:2] + 1e-4)).clamp_(min=0.78)
    red = smoothstep(result[:1] / (result[1:2] + 1e-4), 1.15, 1.7) * (balance[:1] < 0)
    result[2:] -= hold * red * (result[2:] - most).clamp_(min=0)
    # A clipped channel has lost its part of the cast, so the gains would leave mint and pink.
    top, gray = result.amax(0, keepdim=True) + 1e-6, color.luminance(result) + 1e-6
    pale = smoothstep(result.amin(0, keepdim=True) / top, 0.35, 0.7)
    result = result.lerp(gray, pale * smoothstep(peak, 0.7, 1) * hold * balance.norm().clamp(max=1))
    # White that loses its cast looks gray, so some of its strongest channel's light is kept.
    gain = (color.luminance(linear) / gray).lerp((peak / top).clamp_(max=2), 0.5 * hold)
    return gamut.into_gamut(result * gain)


def graying(linear: Tensor) -> Tensor:
    """(2, H, W): the balance that would make each pixel gray."""
    return color.mix_channels(-_cones(linear).log(), _TO_DIALS)


def estimate(rgb: Tensor, prior: Tensor | float = 0.0) -> Tensor:
    """The balance for a sample of sRGB pixels, on the CPU. `prior` scores each of `BALANCES`.

    This is convolutional color constancy (Barron 2015). A cast shifts the histogram of log colors,
    so a filter that has learned how skin, wood and grass lie around gray finds the shift.
    """
    weights = {name: one.cpu() for name, one in fitted_weights(WEIGHTS).items()}
    chances = (scores(histograms(rgb.cpu()), **weights) + prior).softmax(0)
    chances *= (BALANCES - BALANCES[chances.argmax()]).norm(dim=1) < NEAR
    return chances @ BALANCES / chances.sum()


def histograms(rgb: Tensor) -> Tensor:
    """(zones, BINS, BINS). Roots of the counts, so that a large surface does not outvote all."""
    cells = (graying(color.to_linear(rgb)) / STEP + BINS // 2).round().long().clamp(0, BINS - 1)
    peak, index = rgb.amax(0).flatten(), (cells[0] * BINS + cells[1]).flatten()
    shares = (1 - (peak - torch.tensor(ZONES)[:, None]).abs() / 0.3).clamp(min=0) * (peak < 0.98)
    counts = torch.zeros(len(ZONES), BINS**2).index_add_(1, index, shares).sqrt()
    return (counts / (counts.norm() + 1e-6)).view(-1, BINS, BINS)


def scores(counts: Tensor, filters: Tensor, bias: Tensor) -> Tensor:
    """The logit of each of `BALANCES`."""
    spectrum = (torch.fft.rfft2(counts) * torch.fft.rfft2(filters)).sum(-3)
    return (torch.fft.irfft2(spectrum) + bias).flatten(-2)


def _cones(linear: Tensor) -> Tensor:
    linear = linear.clamp(0, 1)
    return color.mix_channels(linear / (1 - SHOULDER * linear), CONES) + 1e-3
