"""Fits the edge net, and writes core/imaging/edge_net.safetensors.

It learns from true mattes, on their own and on other backgrounds, from photos with drawn masks,
and from those photos' subjects with drawn hair. The rough masks are true ones, spoiled.
"""

import io
import math
import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from PIL import Image, ImageDraw
from safetensors.torch import save_file
from subject_examples import corpus, true_mask
from torch import Tensor

from comfyui_loupe.core.imaging import edge_net, spatial
from comfyui_loupe.core.imaging.spreading import spread
from comfyui_loupe.core.picture import Picture
from comfyui_loupe.core.picture.cutout import Cutout
from comfyui_loupe.core.picture.pil import from_pil, to_pil

MATTES, PHOTOS, HAIRY = 8, 100, 40  # the first of each folder
BACKGROUNDS, TUFTS = 2, 8  # for each matte; on each outline
STEPS, BATCH, SIDE, LEARNING_RATE = 3500, 12, 40, 6e-3
MARGIN = 4  # of a crop, where the net sees too little

Example = tuple[Tensor, Tensor]  # the cues, the true alpha and the band; and the places to crop at


def example(rgb: Tensor, truth: Tensor) -> Example:
    rough = _spoiled(truth)
    depth = edge_net.signed_depth(rough)
    band = depth.abs() < edge_net.REACH
    cell = edge_net.cell_of(rough)
    cues = edge_net.edge_cues(depth, rgb, *edge_net.sides(depth, rgb, cell), cell)
    hard = (depth.abs() < 1) | (band & ((truth - rough.float()).abs() > 0.2))
    maps = F.pad(torch.cat([cues, truth, band]), (SIDE,) * 4).half()
    return maps, hard[0].nonzero() + SIDE


def of_mattes() -> Iterator[Example]:
    for path in corpus.in_order("mattes")[:MATTES]:
        rgb, truth = _read(path), true_mask(path)
        yield example(rgb, truth)
        fore = Cutout.of(rgb, truth, rough=False).lifted(Picture(rgb)).rgb
        for _ in range(BACKGROUNDS):
            colors = (fore[torch.randperm(3)] ** random.uniform(0.5, 1.2)).lerp(
                fore.mean(0), random.random()
            )
            yield _composed(colors, truth, random.uniform(0.5, 1.1))


def of_photos() -> Iterator[Example]:
    for path in corpus.in_order("subjects")[:PHOTOS]:
        yield example(_read(path), spatial.gaussian(true_mask(path), 0.5))


def of_drawn_hair() -> Iterator[Example]:
    for path in corpus.in_order("subjects")[PHOTOS : PHOTOS + HAIRY]:
        rgb = _read(path)
        size = spatial.size_of(rgb).scaled(random.uniform(1, 2))
        rgb, mask = spatial.resize(rgb, size), spatial.resize(true_mask(path), size)
        colors = spread(rgb, spatial.erode(mask, 3).round())
        body = (spatial.gaussian(mask, 1.5) * 3 - 1).clamp(0, 1)
        truth = body.maximum(_strands(body))
        yield _composed(colors, spatial.gaussian(truth, random.choice((0, 0.5, 1))), 1)


def _composed(fore: Tensor, truth: Tensor, scale: float) -> Example:
    """On a scene that may be out of focus, with grain, and saved as a JPEG."""
    size = spatial.size_of(truth).scaled(scale)
    fore, truth = spatial.resize(fore, size), spatial.resize(truth, size)
    back = spatial.resize(_read(random.choice(corpus.photos("regions", reported=False))), size)
    mixed = spatial.gaussian(back, random.choice((0, 0, 1.5, 5, 30))).lerp(fore, truth)
    mixed = (mixed + torch.randn_like(truth) * random.uniform(0, 0.01)).clamp(0, 1)
    to_pil(Picture(mixed)).save(file := io.BytesIO(), "JPEG", quality=random.randint(80, 98))
    return example(_read(file), truth)


def _strands(body: Tensor) -> Tensor:
    """Tufts of curved hairs along some of an outline."""
    size, cell = spatial.size_of(body), edge_net.cell_of(body)
    page = Image.new("L", size.scaled(3))
    draw, roots = ImageDraw.Draw(page), ((body[0] - 0.5).abs() < 0.4).nonzero()
    for _ in range(TUFTS if len(roots) else 0):
        near = roots[(roots - random.choice(roots)).float().norm(dim=1) < 20 * cell]
        heading, length = random.uniform(0, math.tau), random.uniform(3, 16) * cell
        for y, x in random.choices(near.tolist(), k=random.choice((8, 40, 200))):
            turns = random.gauss(heading, 0.4) + random.gauss(0, 0.15) * np.arange(10)
            steps = np.stack([np.cos(turns), np.sin(turns)], 1) * length * random.random() / 10
            line = 3 * (steps.cumsum(0) + np.array([x, y]))
            draw.line(line.ravel().tolist(), random.randint(150, 255), random.randint(1, 4))
    return torch.from_numpy(np.array(page.reduce(3)))[None] / 255


def fit(*groups: list[Example]) -> edge_net.EdgeNet:
    """Each group fills an equal share of a batch."""
    net = edge_net.EdgeNet().to(memory_format=torch.channels_last)
    optimizer = torch.optim.AdamW(net.parameters(), LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, STEPS, pct_start=0.1)
    for _ in range(STEPS):
        crops = [_crop(random.choice(groups[n % len(groups)])) for n in range(BATCH)]
        batch = torch.stack(crops).float()
        cues = batch[:, :-2].contiguous(memory_format=torch.channels_last)
        inner = (..., slice(MARGIN, -MARGIN), slice(MARGIN, -MARGIN))
        logits, (truth, band) = net(cues)[inner], batch[:, -2:][inner].split(1, 1)
        entropy = F.binary_cross_entropy_with_logits(logits, truth, reduction="none")
        optimizer.zero_grad()
        ((0.5 * entropy + (logits.sigmoid() - truth).abs()) * band).mean().backward()
        optimizer.step()
        schedule.step()
    return net


def _crop(one: Example) -> Tensor:
    maps, places = one
    top, left = (int(at) - random.randrange(8, SIDE - 8) for at in random.choice(places))
    crop = maps[:, top : top + SIDE, left : left + SIDE].rot90(random.randrange(4), (1, 2))
    return crop.flip(-1) if random.random() < 0.5 else crop


def _read(path: Path | io.BytesIO) -> Tensor:
    return from_pil(Image.open(path)).rgb


def _spoiled(truth: Tensor) -> Tensor:
    """As a segmenter would give it: here exact, there without fine parts, and a little off."""
    blur, shift = (
        spatial.resize(torch.randn(1, side, side), spatial.size_of(truth), "bicubic")
        for side in (6, 30)
    )
    fine, coarse = (spatial.gaussian(truth, s * edge_net.cell_of(truth)) for s in (0.7, 2.5))
    bias = 0.16 * shift + random.gauss(0, 0.08)
    return fine.lerp(coarse, blur.clamp(0, 1)) + bias.clamp(-0.45, 0.45) > 0.5


def main() -> None:
    torch.manual_seed(0)
    random.seed(0)
    weights = fit(list(of_mattes()), list(of_photos()), list(of_drawn_hair())).state_dict()
    save_file({k: v.half().contiguous() for k, v in weights.items()}, edge_net.WEIGHTS_FILE)
    print(f"The net is in {edge_net.WEIGHTS_FILE}")


if __name__ == "__main__":
    main()
