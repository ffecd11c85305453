"""Fits the search's networks, for fit_photo_priors.py.

The members of an ensemble are fitted as one batch. Each leaves out a fold of the real pairs.
"""

from collections.abc import Callable, Mapping

import torch
import torch.nn.functional as F
from photo_examples import KEPT, SHARES, Examples
from torch import Tensor

from comfyui_loupe.core.search import corrector, expectation, ranker
from comfyui_loupe.core.search.cues import END_FEATURES, Cues
from comfyui_loupe.core.search.dials import develop

Weights = dict[str, Tensor]
Shapes = Mapping[str, tuple[int, ...]]

MEMBERS, HIDDEN, LOCAL = 2, 96, 24
STEPS, BATCH, DRAWN = 3500, 96, 6  # DRAWN pixels of each example, each step
NAMING = 4.0  # the weight of naming a photo's origin, beside each ΔE of error
BLIND_SHARE = 0.15  # of the ranker's examples lack the picture's features, as a photo does offline
# Without noise, the photos are learned by heart. A histogram's ends say little of the scene and
# much of the fault, so they get the first, smaller amount.
FEATURE_NOISE = 0.04, 0.3
ORIGINS = torch.tensor([{"good": 0, "fivek": 1}.get(kind, 2) for kind in SHARES])


def fit_expectation(features: Tensor, colors: Tensor, halves: Tensor) -> Weights:
    """For (N, D) patches and their (N, 4) colors. Member k never sees those of half k."""
    own = [(halves != half).nonzero()[:, 0] for half in (0, 1)]

    def loss(weights: Weights) -> Tensor:
        rows = torch.stack([one[torch.randint(len(one), (2 * BATCH,))] for one in own])
        patches = features[rows].float()
        patches[..., :-1] = F.dropout(patches[..., :-1], 0.3)
        said = expectation.expected_colors(weights, patches)
        tone, a, b, chroma = (said[..., :4] - colors[rows]).abs().unbind(-1)
        color_loss = (a.hypot(b) + 0.03) / said[..., 4].exp() + said[..., 4]
        return (color_loss + (tone / said[..., 5].exp() + said[..., 5] + chroma) / 2).mean()

    out = expectation.CHANNELS
    shapes = {"w1": (features.shape[1], LOCAL), "b1": (1, LOCAL), "w2": (2 * LOCAL, out)}
    shapes |= {"b2": (1, out), "tone": (1, out)}
    return _fitted(shapes, 2, loss, steps=1500, rate=1.5e-3, decay=1.0)


def fit_habit(cues: Cues, sources: Tensor, truths: Tensor) -> Tensor:
    """The usual retouch of some real pairs. Each pair has a white balance of its own."""
    habit = torch.tensor([0.04, 1.0, 0.4, 0.1, 0.1], requires_grad=True)
    balance = torch.zeros(len(sources), 2, requires_grad=True)
    optimizer = torch.optim.Adam([habit, balance], 0.03)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, 150)
    for _ in range(schedule.T_max):
        optimizer.zero_grad()
        dials = corrector.usual_retouch(habit, cues, balance)
        _distance(develop(sources, dials), truths).mean().backward()
        optimizer.step()
        schedule.step()
    return habit.detach()


def fit_networks(examples: Examples, folds: int, *, is_ranker: bool) -> Weights:
    """Correctors or rankers, for the least ΔE from the truth: MEMBERS without each fold."""
    left_out = torch.arange(folds).repeat_interleave(MEMBERS)[:, None]
    inputs = examples.cues.features.shape[1] + is_ranker * examples.mismatch.shape[1]
    widths = inputs, HIDDEN, HIDDEN, sum(corrector.OUTPUTS) + examples.cues.casts.shape[1]
    shapes = {f"w{n}": (widths[n - 1], widths[n]) for n in (1, 2, 3)}
    shapes |= {f"b{n}": (1, widths[n]) for n in (1, 2, 3)}
    if is_ranker:
        shapes |= {"context": (HIDDEN, LOCAL), "context bias": (1, LOCAL), "doubt": (HIDDEN, 1)}
        shapes |= {"pixels": (ranker.PIXEL_INPUTS, LOCAL), "local": (LOCAL, 3)}
    noise = torch.where(torch.arange(inputs) < END_FEATURES, *FEATURE_NOISE)

    def loss(weights: Weights) -> Tensor:
        rows, drawn = torch.randint(len(examples.kinds), (BATCH,)), torch.randint(KEPT, (DRAWN,))
        cues, sees = Cues(*(cue[rows] for cue in examples.cues)), torch.rand(BATCH, 1) > BLIND_SHARE
        features = torch.cat([cues.features, sees * examples.mismatch[rows]], 1)[:, :inputs]
        features = features + noise * torch.randn(MEMBERS, BATCH, inputs)
        features = features.repeat(folds, 1, 1)
        said = corrector.opinions(weights, cues._replace(features=features))
        source, truth, places, expected = (
            x[rows][..., drawn]
            for x in (examples.sources, examples.truths, examples.places, examples.expected)
        )
        origins = ORIGINS[examples.kinds[rows]]
        if is_ranker:
            seen = ranker.estimate(weights, said, source, places, sees[..., None] * expected)
            error = _distance(seen.good, truth)
            doubt = seen.doubt[..., 0, 0]
            error = error + error.detach() / doubt + doubt.log()
            error = error * torch.where(origins == 0, 0.3, 1)  # `intended` speaks for good photos
        else:
            result = develop(source.repeat(len(features), 1, 1, 1), said.dials.flatten(0, 1))
            error = _distance(result.unflatten(0, (len(features), -1)), truth)
        naming = F.cross_entropy(said.origins.mT, origins.expand_as(error), reduction="none")
        return ((error + NAMING * naming) * (examples.folds[rows] != left_out)).mean()

    return _fitted(shapes, len(left_out), loss)


def _fitted(
    shapes: Shapes,
    members: int,
    loss: Callable[[Weights], Tensor],
    steps: int = STEPS,
    rate: float = 6e-3,
    decay: float = 0.1,
) -> Weights:
    """A weight with one row is a bias."""
    weights = {
        name: torch.randn(members, rows, columns)
        * (rows > 1)
        * rows**-0.5
        * (0.2 if name in ("w3", "local") else 0.7)
        for name, (rows, columns) in shapes.items()
    }
    optimizer = torch.optim.AdamW(
        [value.requires_grad_() for value in weights.values()], weight_decay=decay, fused=True
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, rate, steps, pct_start=0.1)
    for _ in range(steps):
        optimizer.zero_grad()
        loss(weights).backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 5.0, foreach=True)
        optimizer.step()
        schedule.step()
    return {name: value.detach() for name, value in weights.items()}


def _distance(lab: Tensor, other: Tensor) -> Tensor:
    """Mean ΔE of each example, smooth at 0."""
    return ((lab - other).square().sum(-3) + 0.1).sqrt().mean((-2, -1))
