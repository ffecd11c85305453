"""Predicts the dials that correct a photo, from its statistics.

A few small networks, fitted on good photos that were degraded in known ways. They give no dial
directly where a measurement can: they choose how far to trust each end of the histogram and each
estimate of the light. They are fitted for the least ΔE, so they keep what is probably intended.
"""

from collections.abc import Mapping
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from .cues import Cues
from .dials import HIGHEST, LOWEST, balanced

StateDict = Mapping[str, Tensor]

# For each end of the range, how far to go and toward which quantile; midtones, contrast,
# saturation and deeper blacks; trust in the temperature and the tint; the logits of ORIGINS.
OUTPUTS = (4, 4, 2, 3)
ORIGINS = ("good", "rendering", "spoiled")  # a rendering is a raw file with no tone curve yet


class Opinions(NamedTuple):
    """Those of each member, for N photos."""

    dials: Tensor  # (members, N, 7)
    origins: Tensor  # (members, N, len(ORIGINS)) logits
    hidden: Tensor


def opinions(weights: StateDict, cues: Cues) -> Opinions:
    """For standardized cues."""
    hidden = F.silu(cues.features @ weights["w1"] + weights["b1"])
    hidden = F.silu(hidden @ weights["w2"] + weights["b2"])
    out = hidden @ weights["w3"] + weights["b3"]
    ends, free, trust, origins, shares = out.split([*OUTPUTS, cues.casts.shape[-2]], -1)

    balance = 1.3 * (trust - 2).sigmoid() * (shares.softmax(-1)[..., None] * cues.casts).sum(-2)
    low, high = _ends(cues, balance)
    reach, depth = (ends[..., :2] - 1).sigmoid(), ends[..., 2:].sigmoid()
    black = reach[..., 0] * low[..., 0].lerp(low[..., 1], depth[..., 0])
    white = high[..., 0].lerp(high[..., 1], depth[..., 1]) ** (1.1 * reach[..., 1])
    black = black + white * F.softplus(free[..., 3] - 2) / 10  # retouchers crush the last shadows
    rest = free[..., 0] / 2, F.softplus(free[..., 1] - 2) / 2, (free[..., 2] / 3).exp() - 1
    dials = torch.cat([balance, torch.stack([black, white, *rest], -1)], -1)
    return Opinions(dials.clamp(LOWEST, HIGHEST), origins, hidden)


def usual_retouch(habit: Tensor, cues: Cues, balance: Tensor) -> Tensor:
    """(..., N, 7): what a retoucher does to any rendering, after a (..., N, 2) white balance."""
    low, high = _ends(cues, balance)
    crush, reach, *rest = habit
    levels = torch.stack([low[..., 1] + crush * high[..., 1], high[..., 1] ** reach], -1)
    curve = torch.stack(rest).expand(*levels.shape[:-1], -1)
    return torch.cat([balance, levels, curve], -1).clamp(LOWEST, HIGHEST)


def corrections(weights: StateDict, cues: Cues) -> Opinions:
    """The opinions, moved toward the usual retouch as far as the photo looks like a rendering.

    The networks know renderings only from imitations. On real ones, five numbers do better.
    """
    said = opinions(weights, cues)
    chance = said.origins.softmax(-1).mean(0)[:, ORIGINS.index("rendering"), None]
    usual = usual_retouch(weights["habit"], cues, said.dials[..., :2])
    return said._replace(dials=said.dials.lerp(usual, chance))


def _ends(cues: Cues, balance: Tensor) -> tuple[Tensor, Tensor]:
    """The darkest and the brightest quantiles of any channel, once the picture is balanced."""
    temperature, tint = balance.movedim(-1, 0)[..., None, None, None]
    low = balanced(cues.darkest, temperature, tint).amin(-3)[..., 0, :]
    return low, balanced(cues.brightest, temperature, tint).amax(-3)[..., 0, :].clamp(0.02, 1)
