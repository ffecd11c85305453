"""Fits the white balance's estimate of the light, and compares it with published estimators.

    python scripts/fit_illuminant.py

Photos of DUTS and COCO whose own light is near white are given casts by a simulated camera. The
report is on the held-out photos.
"""

import random
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import torch
import torch.nn.functional as F
from PIL import Image
from safetensors.torch import save_file
from torch import Tensor

from comfyui_loupe.core.imaging import color, illuminant
from comfyui_loupe.core.imaging.illuminant import BALANCES, BINS, STEP
from comfyui_loupe.core.picture.pil import from_pil

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))
import corpus

SIDE = 56  # pixels are picked, as the tool picks them
MAX_OWN_YELLOW = 9.0  # b* of a photo's lightest pixels
CASTS, EPOCHS, BATCH = 6, 8, 64
SMOOTHNESS = 2e-4
CAMERA = torch.tensor([(0.62, 0.32, 0.06), (0.09, 0.79, 0.12), (0.02, 0.22, 0.76)])  # from sRGB

Example = tuple[Tensor, Tensor, Tensor]
Estimator = Callable[[Tensor], Tensor]


def photos(reported: bool) -> Iterator[Tensor]:
    for path in corpus.in_order("subjects") + corpus.in_order("regions"):
        if corpus.held_out(path.name) == reported:
            image = Image.open(path)
            image.draft("RGB", (SIDE, SIDE))
            rgb = from_pil(image.convert("RGB").resize((SIDE, SIDE), Image.Resampling.NEAREST)).rgb
            lab = color.to_lab(rgb)
            if lab[2, lab[0] >= lab[0].quantile(0.9)].mean() < MAX_OWN_YELLOW:
                yield rgb


def with_cast(rgb: Tensor, chance: random.Random) -> Example:
    """The photo under another light, the same at its new exposure alone, and its true balance."""
    temperature = chance.choice([0, chance.uniform(-0.8, 0.6), *[chance.uniform(0.2, 2.0)] * 2])
    tint = chance.gauss(0, 0.25) if temperature else 0
    camera = torch.eye(3).lerp(CAMERA, chance.uniform(0.3, 1))
    gains = (
        camera @ illuminant.LOG_GAINS.T @ torch.tensor([temperature, tint], dtype=rgb.dtype)
    ).exp()
    shoulder, exposure = chance.uniform(0.2, 0.8), 2 ** chance.uniform(-1.3, 0.5)

    def shot(linear: Tensor, gains: Tensor) -> Tensor:
        matrix = camera.inverse() @ (exposure * gains / gains[1]).diag() @ camera
        light = color.mix_channels(linear / (1 - shoulder * linear), matrix).clamp(min=0)
        return (light / (1 + shoulder * light)).clamp(max=1)

    linear, card = color.to_linear(rgb), torch.full((3, 1, 1), 0.2)
    cast, true = (color.from_linear(shot(linear, one)) for one in (gains, torch.ones(3)))
    return cast, true, illuminant.graying(shot(card, gains)).flatten()


def fit(examples: list[Example]) -> dict[str, Tensor]:
    counts = torch.stack([illuminant.histograms(cast) for cast, _, _ in examples])
    truths = torch.stack([balance for _, _, balance in examples])
    # Each map is a sum of coarse and fine ones, which converges sooner and stays smooth.
    levels = [
        torch.zeros(1, counts.shape[1] + 1, n, n, requires_grad=True) for n in (8, 16, 32, 64)
    ]

    def weights() -> dict[str, Tensor]:
        maps = torch.cat([F.interpolate(one, BINS, mode="bilinear") for one in levels]).sum(0)
        return {"filters": maps[1:].roll((BINS // 2,) * 2, (1, 2)), "bias": 3 * maps[0]}

    batches = [one for _ in range(EPOCHS) for one in torch.randperm(len(counts)).split(BATCH)]
    optimizer = torch.optim.Adam(levels)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.06, len(batches), pct_start=0.1)
    for batch in batches:
        near = (-torch.cdist(truths[batch], BALANCES).square() / STEP**2).softmax(1)
        loss = F.cross_entropy(illuminant.scores(counts[batch], **weights()), near)
        optimizer.zero_grad()
        (loss + SMOOTHNESS * sum(one.square().sum() for one in levels)).backward()
        optimizer.step()
        schedule.step()
    return {name: values.detach().half().contiguous() for name, values in weights().items()}


def by_light(light: Estimator) -> Estimator:
    """An estimator that gives the balance, from one that gives the linear color of the light."""

    def estimator(rgb: Tensor) -> Tensor:
        found = light(color.to_linear(rgb)).view(3, 1, 1) + 1e-4
        return illuminant.graying(0.3 * found / found.max()).flatten()

    return estimator


def bright_and_dark(linear: Tensor) -> Tensor:
    """Cheng et al. 2014: the main axis of the 3.5% of pixels at each end."""
    pixels = linear.flatten(1)
    order, count = (pixels.mean(1) @ pixels).argsort(), round(0.035 * pixels.shape[1])
    ends = pixels[:, torch.cat([order[:count], order[-count:]])]
    return torch.linalg.eigh(ends @ ends.T).eigenvectors[:, -1].abs()


ESTIMATORS: dict[str, Estimator] = {
    "none": lambda rgb: torch.zeros(2),
    "gray world": by_light(lambda linear: linear.mean((1, 2))),
    "shades of gray": by_light(lambda linear: linear.pow(6).mean((1, 2)) ** (1 / 6)),
    "gray edge": by_light(lambda linear: linear.diff().abs().mean((1, 2))),
    "bright and dark": by_light(bright_and_dark),
    "convolutional": illuminant.estimate,
}


def error(estimator: Estimator, cast: Tensor, true: Tensor) -> Tensor:
    corrected = color.linear_to_lab(illuminant.balanced(color.to_linear(cast), estimator(cast), 1))
    return (corrected - color.to_lab(true))[1:].norm(dim=0).mean()


def main() -> None:
    chance = random.Random(0)
    torch.manual_seed(0)
    tuning = [with_cast(rgb, chance) for rgb in photos(False) for _ in range(CASTS)]
    save_file(fit(tuning), illuminant.WEIGHTS)
    held_out = [with_cast(rgb, chance) for rgb in photos(True)]
    print(f"fitted on {len(tuning) // CASTS} photos, reported on {len(held_out)}")
    for name, estimator in ESTIMATORS.items():
        errors = torch.stack([error(estimator, cast, true) for cast, true, _ in held_out])
        print(f"{name}: median a*b* error {errors.median():.1f}")


if __name__ == "__main__":
    main()
