"""The learned part of the reward: how much better an edited photo is than its source.

Small networks read the source's statistics and what it shows, and estimate the good photo pixel by
pixel, how unsure they are of it, and the chance that the source is that photo already. An edit
gains the ΔE by which it is expected to come nearer. They never see the Perceiver's correction.
"""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from ..errors import ModelUnavailable
from ..imaging import color
from ..picture.region import Region
from ..picture.version import Version
from ..runtime import remember
from . import expectation
from .corrector import ORIGINS, Opinions, StateDict, corrections
from .cues import standardized
from .diagnosis import cues_of
from .dials import develop
from .priors import priors
from .samples import coordinates, sample, thumbnail

PIXELS = 1024
PIXEL_INPUTS = 4 + expectation.CHANNELS + 3  # its color, the expected one, and its place


class Estimate(NamedTuple):
    """Each member's, for N photos."""

    good: Tensor  # (members, N, 3, 1, P) CIELAB
    doubt: Tensor  # (members, N, 1, 1): the ΔE by which `good` is likely to be wrong
    intended: Tensor  # (members, N): the chance that the source needs nothing


def ranker_gain(source: Version, version: Version, scope: Region | None = None) -> float:
    """The ΔE by which `version` is expected to be nearer than `source` to the good photo."""
    before, after = (sample(one, scope)[None, ..., :PIXELS] for one in (source, version))
    key = "good photo", source.digest, scope and scope.digest
    seen = remember(key, lambda: _estimate_of(source, before))
    return float(gains(seen, color.to_lab(before), color.to_lab(after)))


def _estimate_of(source: Version, pixels: Tensor) -> Estimate:
    places = coordinates(thumbnail(source.original), PIXELS)
    try:
        features = expectation.patch_features(source.preview())
    except ModelUnavailable:  # the networks were fitted for this too
        expected = torch.zeros(expectation.CHANNELS, PIXELS)
        mismatch = torch.zeros_like(priors("mismatch")["mean"])[None]
    else:
        colors = expectation.expected_map(priors("expectation"), features).mean(0)
        expected = expectation.at(colors, places)
        mismatch = standardized(expectation.mismatch(pixels, expected), priors("mismatch"))
    weights, cues = priors("ranker"), cues_of(source)
    said = corrections(weights, cues._replace(features=torch.cat([cues.features, mismatch], 1)))
    return estimate(weights, said, pixels, places[None], expected[None])


def estimate(
    weights: StateDict, said: Opinions, pixels: Tensor, places: Tensor, expected: Tensor
) -> Estimate:
    """For (N, 3, 1, P) sRGB pixels, their (N, 2, P) places and their (N, 6, P) expected colors.

    Dials give the overall correction. A second layer adds what differs by tone, hue and place.
    """
    members = len(said.dials)
    lab = develop(pixels.repeat(members, 1, 1, 1), said.dials.flatten(0, 1))
    lab = lab.unflatten(0, (members, -1))
    x, y = (4 * places - 2).unbind(1)
    where = torch.cat([expected, torch.stack([x, y, x.hypot(y)], 1)], 1).expand(members, -1, -1, -1)
    lightness, a, b = (lab[..., 0, :].detach() / expectation.UNIT).unbind(-2)
    inputs = torch.cat([torch.stack([lightness - 2.5, a, b, a.hypot(b)], -2), where], -2).mT
    context = said.hidden @ weights["context"] + weights["context bias"]
    hidden = (inputs.flatten(1, 2) @ weights["pixels"]).unflatten(1, (len(pixels), -1))
    local = F.silu(hidden + context[:, :, None]).flatten(1, 2) @ weights["local"]
    good = lab + 2 * local.unflatten(1, (len(pixels), -1)).mT[..., None, :]
    doubt = (said.hidden.detach() @ weights["doubt"] / 4 + 2).exp()[..., None]
    return Estimate(good, doubt, said.origins.softmax(-1)[..., ORIGINS.index("good")])


def gains(seen: Estimate, source: Tensor, edited: Tensor) -> Tensor:
    """(N,), for (N, 3, 1, P) CIELAB pixels.

    It is a difference of distances, so whatever the networks say, an edit gains no more than it
    changes, and loses once it goes far enough in any direction.
    """

    def error(lab: Tensor) -> Tensor:
        return ((lab - seen.good).square().sum(-3) + seen.doubt.square()).sqrt().mean((-2, -1))

    change = color.delta_e(edited, source).mean((1, 2, 3))
    return torch.lerp(error(source) - error(edited), -change, seen.intended).mean(0)
