"""Fits the network that weighs the rays of a fill, and writes core/imaging/rays.safetensors.

Holes of the shapes of DUTS subjects are cut into the COCO and DUTS photos that are kept for tuning.
The loss is the distance of the guess from the photo.
"""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

import torch
from PIL import Image
from safetensors.torch import save_file
from torch import Tensor

from comfyui_loupe.core.imaging import rays, spatial
from comfyui_loupe.core.picture.pil import from_pil

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))
import corpus

PHOTOS, HOLES, PIXELS = 300, 4, 32  # holes in a photo, and pixels of a hole
SIDES, WINDOW = (12, 64), 104  # of a hole, and of the picture around it
HIDDEN, EPOCHS, BATCH, RATE = 24, 14, 128, 0.01
CHECKED = 0.15  # the share of the examples that is not fitted on


def examples() -> Iterator[tuple[Tensor, Tensor, Tensor]]:
    """The cues, what the rays meet and the truth, for some pixels of a hole."""
    chance, subjects = random.Random(0), corpus.photos("subjects", reported=False)
    shapes = [path for path in subjects if path.suffix == ".png"]
    photos = corpus.photos("regions", reported=False) + [p for p in subjects if p.suffix == ".jpg"]
    for path in chance.sample(photos[:PHOTOS], PHOTOS):
        photo = Image.open(path).convert("RGB")
        for _ in range(HOLES):
            small = photo.reduce(chance.choice((1, 2, 2, 3)))
            window = min(WINDOW, *small.size)
            x, y = (chance.randint(0, side - window) for side in small.size)
            rgb = from_pil(small.crop((x, y, x + window, y + window))).rgb
            shape, mask = (
                Image.open(chance.choice(shapes)).convert("L"),
                Image.new("L", (window,) * 2),
            )
            shape = shape.crop(shape.getbbox())
            shape.thumbnail((chance.randint(*SIDES),) * 2)
            x, y = (round(chance.gauss((window - side) / 2, 12)) for side in shape.size)
            mask.paste(shape, (x, y))
            hole = spatial.dilate(from_pil(mask).rgb[:1] > 0.5, 1)
            values, gap = rays.reduced(rgb, hole.float())
            if len(places := gap[0].nonzero()) >= PIXELS:
                places = places[torch.randperm(len(places))[:PIXELS]]
                cues, met = rays.cast(values, gap, places)
                truth = spatial.gaussian(spatial.resize(rgb, spatial.size_of(gap)), 0.6)
                yield cues, met.transpose(0, 1), truth[:, places[:, 0], places[:, 1]].T


def error(shares: Tensor, met: Tensor, truth: Tensor) -> Tensor:
    return ((met * shares[:, None]).sum(-1) - truth).norm(dim=1).mean()


def main() -> None:
    torch.manual_seed(0)
    cues, met, truth = map(torch.cat, zip(*examples(), strict=True))
    count, checked = cues.shape[-1], slice(-round(CHECKED * len(cues)), None)
    weights = {
        "first": torch.randn(HIDDEN, count) / count**0.5,
        "bias": torch.zeros(HIDDEN),
        "second": 0.1 * torch.randn(HIDDEN),
    }
    optimizer = torch.optim.Adam([one.requires_grad_() for one in weights.values()], RATE)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, EPOCHS)
    by_distance = (30 * cues[checked, :, 0] - cues[checked, :, 1]).softmax(-1)
    print(f"by distance alone: {error(by_distance, met[checked], truth[checked]):.4f}")
    for epoch in range(EPOCHS):
        for batch in torch.randperm(len(cues) + checked.start).split(BATCH):
            optimizer.zero_grad()
            error(rays.shares(cues[batch], weights), met[batch], truth[batch]).backward()
            optimizer.step()
        schedule.step()
        left = error(rays.shares(cues[checked], weights), met[checked], truth[checked])
        print(f"epoch {epoch}: {left:.4f}", flush=True)
    save_file({name: one.detach() for name, one in weights.items()}, rays.WEIGHTS)


if __name__ == "__main__":
    main()
