"""Fits core/grounding/stuff_head.safetensors, on the boxes in stuff_labels.txt.

The things that COCO and DUTS outline count as "other", also inside a box. The score that it prints
is of a first fit, on the third of the photos that this fit has not seen.
"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from PIL import Image, ImageDraw
from safetensors.torch import save_file
from torch import Tensor, nn

from comfyui_loupe.core.grounding.features import ImageFeatures
from comfyui_loupe.core.grounding.stuff_head import SURFACES, WEIGHTS_FILE, head_input, patch_logits
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.picture.version import Version

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))
import corpus
from grounding import Coco

LABELS = Path(__file__).with_name("stuff_labels.txt")
UNLABELLED, SIDE = len(SURFACES), 100
UNCLEAR = ("dining table", "potted plant")
WHITE, BLUE = 215, 170  # levels of blue, at which a pixel in a box of trees is sky
MIN_PURITY = 0.7  # of a patch, with one label
WIDTH, STEPS, BATCH, RATE, DECAY, DROPOUT = 96, 700, 384, 3e-3, 0.3, 0.3

Example = tuple[Tensor, Tensor]  # a photo's labelled patches, and their labels


def label_map(path: Path, boxes: Sequence[str], coco: Coco) -> Tensor:
    labels = Image.new("L", (SIDE, SIDE), UNLABELLED)
    for name, edges in (box.split(":") for box in boxes):
        left, top, right, bottom = map(int, edges.split(","))
        labels.paste(SURFACES.index(name), (left, top, right, bottom))
    photo = Image.open(path).convert("RGB")
    red, green, blue = np.array(photo.resize(labels.size)).astype(int).transpose(2, 0, 1)
    is_sky = (blue > WHITE) | (blue > BLUE) & (blue > np.maximum(red, green))
    in_trees = np.array(labels) == SURFACES.index("trees")
    labels.paste(SURFACES.index("sky"), mask=Image.fromarray(in_trees & is_sky))
    things = Image.new("L", photo.size)
    if path.parent.name == "subjects" and not any(box.startswith("building") for box in boxes):
        things = Image.open(path.with_suffix(".png")).convert("L")
    for name, each in coco.photos[path.name].items():
        for one in (one for one in each if name not in UNCLEAR and not one["iscrowd"]):
            for polygon in one["segmentation"]:
                ImageDraw.Draw(things).polygon(polygon, fill=255)
    labels.paste(0, mask=things.resize(labels.size).point(lambda level: 255 * (level > 127)))
    return torch.from_numpy(np.array(labels)).long()


def examples() -> Iterator[Example]:
    coco, lines = Coco(), LABELS.read_text("utf-8").splitlines()[1:]
    boxed = {corpus.DATA / name: boxes for name, *boxes in map(str.split, lines)}
    for path in dict.fromkeys([*boxed, *corpus.photos("regions", reported=False)]):
        features = ImageFeatures(Version.of(from_pil(Image.open(path)))).dinov2()
        classes = F.one_hot(label_map(path, boxed.get(path, ()), coco), UNLABELLED + 1)
        _, height, width = features.patches.shape
        shares = F.adaptive_avg_pool2d(classes.movedim(-1, 0).float(), (height, width))
        purity, labels = shares.flatten(1).max(0)
        known = (purity > MIN_PURITY) & (labels != UNLABELLED)
        yield head_input(features).cpu()[known], labels[known]


def fitted(photos: Sequence[Example]) -> dict[str, Tensor]:
    """A small surface counts nearly as much as a large one, and a rare class as a common one."""
    torch.manual_seed(0)
    inputs, labels = map(torch.cat, zip(*photos, strict=True))
    shares = torch.cat([own.bincount()[own] ** -0.5 for _, own in photos])
    shares *= labels.bincount(shares)[labels] ** -0.4
    layers = {"hidden": nn.Linear(inputs.shape[1], WIDTH), "out": nn.Linear(WIDTH, len(SURFACES))}
    weights = dict(nn.ModuleDict(layers).named_parameters())
    optimizer = torch.optim.AdamW(weights.values(), weight_decay=DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, total_steps=STEPS)
    for batch in shares.multinomial(STEPS * BATCH, replacement=True).view(STEPS, BATCH):
        kept = (torch.rand(inputs.shape[1]) > DROPOUT) / (1 - DROPOUT)
        logits = patch_logits(weights, inputs[batch] * kept)
        optimizer.zero_grad()
        F.cross_entropy(logits, labels[batch], label_smoothing=0.03).backward()
        optimizer.step()
        schedule.step()
    return {name: values.detach() for name, values in weights.items()}


def main() -> None:
    photos = [one for one in examples() if len(one[1])]
    inputs, labels = map(torch.cat, zip(*photos[::3], strict=True))
    said = patch_logits(fitted([one for n, one in enumerate(photos) if n % 3]), inputs).argmax(1)
    for number, name in enumerate(SURFACES):
        mine, true = said == number, labels == number
        print(f"{name:12}IoU {(mine & true).sum() / (mine | true).sum():.2f}, {true.sum()} patches")
    save_file({name: values.half() for name, values in fitted(photos).items()}, WEIGHTS_FILE)


if __name__ == "__main__":
    main()
