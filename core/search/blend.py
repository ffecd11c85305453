"""The built-in parts of the reward, each as points gained on the source."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor

from ..imaging import color, spatial
from ..picture.version import Version
from . import semantics
from .position import Position
from .previews import small
from .ranker import ranker_gain

Parts = dict[str, float]

RANKED = "tone and color"  # the ranker's part
MAX_LOGIT = 16.0
MATCH_POINTS = 2.0  # the most that SigLIP's reading of the intent can give or take
IDENTITY_POINTS, FREE_LOSS = 8.0, 0.15  # for all structure lost; new light alone loses a little


@dataclass(frozen=True)
class RewardWeights:
    """Statistics, intent, quality and penalties scale their points. Each of the others is an
    opinion, and can give or take at most its weight: unbounded, it drives toward oversaturation."""

    statistics: float = 1.0
    intent: float = 1.0
    aesthetics: float = 1.0
    quality: float = 0.3  # for noise removed
    penalties: float = 1.0
    scorers: float = 16.0  # each scorer, the learned taste and a wired score
    vlm: float = 6.0


def bounded(logit: float) -> float:
    """From −1 to 1: the chance of being preferred to the source, less the chance of the reverse."""
    return math.tanh(logit / 2)


def tapered(logit: float) -> float:
    """From −1 to 1, like `bounded`, but large logits still differ from each other."""
    return math.copysign(min(math.asinh(abs(logit)) / math.asinh(MAX_LOGIT), 1.0), logit)


def preview_parts(position: Position, weights: RewardWeights) -> Parts:
    """What the ranker gives it, what its steps cost, and what its requests and fixes earn."""
    transitions = position.transitions
    parts = {
        RANKED: weights.statistics * _ranked(position),
        "steps": -weights.penalties * sum(transition.cost for transition in transitions),
    }
    scale = {"intent": weights.intent, "noise": weights.quality}
    for transition in transitions:
        if transition.move.bonus:
            part, points = transition.move.bonus
            points *= scale.get(part, weights.statistics) * transition.merit
            parts[part] = parts.get(part, 0.0) + points
    return parts


def content_parts(position: Position, weights: RewardWeights) -> Parts:
    """SigLIP's opinions and the structure lost. They judge new content, so dials leave them."""
    perception, base = position.perception, position.base
    if base.version is perception.source:
        return {}
    # Each idea with what it was made from. A picture from outside the search counts as one.
    ideas = [
        (one.transition.origin.version, one.version)
        for one in base.path
        if one.transition and one.transition.move.role == "idea"
    ]
    ideas = ideas if base.path else [(perception.source, base.version)]
    parts = {"identity": -weights.penalties * sum(lost_identity(*pair) for pair in ideas)}
    pair = perception.source, base.version
    if perception.has_siglip and weights.aesthetics and ideas:
        before, after = semantics.aesthetics(semantics.embeddings(pair))
        parts["aesthetics"] = weights.aesthetics * bounded(after - before)
    if perception.has_siglip and weights.intent and perception.intent.text:
        before, after = semantics.match(semantics.embeddings(pair), perception.intent.text)
        parts["intent match"] = weights.intent * MATCH_POINTS * bounded(after - before)
    return parts


def lost_identity(source: Version, version: Version) -> float:
    """In points: how much of the source's structure is gone. Tone and color do not count."""
    size = small(source).size
    old, new = (
        _structure(spatial.resize(color.luminance(small(one).flat), size))
        for one in (source, version)
    )
    kept = torch.cosine_similarity(new, old, dim=0).item()
    return IDENTITY_POINTS * max(0.0, 1 - kept - FREE_LOSS)


def _structure(luma: Tensor) -> Tensor:
    """Each pixel less its neighbors' mean, over their deviation."""
    detail = luma - spatial.gaussian(luma, 7 / 6)
    return (detail / (spatial.gaussian(detail.square(), 7 / 6).sqrt() + 4 / 255)).flatten()


def _ranked(position: Position) -> float:
    """Each run of dials is ranked against its start, so that no dial undoes a request."""
    perception, base, transition = position.perception, position.base, position.transition
    if base is not position:
        gain = ranker_gain(base.version, position.version, perception.scope)
        # On a good photo the ranker only holds a scorer's taste in check.
        return _ranked(base) + (min(gain, 0.0) if perception.is_good else gain)
    if transition:
        return _ranked(transition.origin)
    is_source = position.version is perception.source
    return 0.0 if is_source else ranker_gain(perception.source, position.version)
