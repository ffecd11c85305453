"""The tuning photos that scenes are made of, and what a camera and a segmenter do to a scene."""

import io
import random
import sys
from functools import cache
from pathlib import Path
from random import uniform
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image
from torch import Tensor

from comfyui_loupe.core.imaging.color import luminance, to_linear
from comfyui_loupe.core.imaging.spatial import gaussian

from .drawing import SIDE, SIZE, chance, noise, tensor

sys.path.append(str(Path(__file__).parents[2] / "benchmarks"))
import corpus
import people

CHECKED = {"subjects": range(1180, 1260), "mattes": range(16, 99), "people": range(161, 999)}


class View(NamedTuple):
    """A square of a photo."""

    x: float
    y: float
    side: float

    def of(self, image: Image.Image) -> Tensor:
        side = min(self.side, *image.size)
        left = min(max(self.x - side / 2, 0), image.width - side)
        top = min(max(self.y - side / 2, 0), image.height - side)
        box = left, top, left + side, top + side
        return tensor(image.resize(SIZE, Image.Resampling.BICUBIC, box))


class Thing(NamedTuple):
    photo: Image.Image
    mask: Image.Image

    def view(self, least: float, most: float) -> View:
        """Around a place on its outline, with a side between those."""
        inside = np.array(self.mask.reduce(4)) > 127
        y, x = 4 * random.choice([*np.argwhere(inside[1:] != inside[:-1]), np.zeros(2)])
        side = min(uniform(least, most), *self.photo.size)
        return View(random.gauss(x, side / 8), random.gauss(y, side / 8), side)


def paths(folder: str) -> list[Path]:
    """Without those on which figures are reported, or on which the fitted nets are checked."""
    tuning = [path for path in corpus.photos(folder, reported=False) if path.suffix == ".jpg"]
    return [one for one in tuning if folder not in CHECKED or int(one.stem) not in CHECKED[folder]]


@cache
def opened(path: Path) -> Image.Image:
    return Image.open(path).convert("RGB")


@cache
def things(folder: str) -> list[Thing]:
    def mask(path: Path) -> Image.Image:
        if folder == "people":
            return Image.fromarray(people.labels_of(path) > 0).convert("L")
        return Image.open(path.with_suffix(".png")).convert("L")

    return [Thing(opened(path), mask(path)) for path in paths(folder)]


@cache
def garments() -> list[Thing]:
    found = []
    for path in paths("people"):
        labels = people.labels_of(path)
        for number in np.flatnonzero(np.bincount(labels.ravel()) > 6500):
            if people.label_names()[number] not in ("null", "skin", "hair"):
                found.append(Thing(opened(path), Image.fromarray(labels == number).convert("L")))
    return found


@cache
def backgrounds() -> list[Image.Image]:
    """A photo is listed more often, the more scenery it holds."""
    sources = sorted((corpus.DATA / "contests").glob("*/source.jpg"))
    large = [path for path in sources if not corpus.held_out(path.parent.name)]
    return [*map(opened, paths("subjects") + 2 * paths("people") + 4 * (paths("regions") + large))]


def any_photo(least: float = 150, most: float = 450) -> Tensor:
    photo = random.choice(backgrounds())
    x, y = np.random.rand(2) * photo.size
    return View(x, y, uniform(least, most)).of(photo)


def any_light() -> Tensor:
    return to_linear(any_photo().clamp(0, 1))


def shot(rgb: Tensor, *maps: Tensor) -> tuple[Tensor, ...]:
    """Through a lens, sharpening, noise and JPEG. The `maps` get the lens's blur only."""
    blur = 0.25 + 1.1 * random.random() ** 3
    gray = luminance(rgb := gaussian(rgb, blur))
    sharper = (gray - gaussian(gray, uniform(0.6, 1.5))) * max(0, uniform(-0.5, 1.1))
    rgb = (rgb + sharper + torch.randn_like(gray) * uniform(0, 0.13) ** 2).clamp(0, 1)
    pixels = (rgb * 255).round().byte().permute(1, 2, 0).numpy()
    options = {"quality": random.randint(60, 97), "subsampling": random.choice((0, 2, 2))}
    Image.fromarray(pixels).save(file := io.BytesIO(), "JPEG", **options)
    return tensor(Image.open(file)), *(gaussian(one, blur) for one in maps)


def rough(thing: Tensor, cell: float) -> Tensor:
    """As a segmenter with cells of that size draws it: rounded, a little off, in places wrong."""
    fine, coarse = gaussian(thing, 0.5 * cell), gaussian(thing, uniform(1, 4) * cell)
    field = fine.lerp(coarse, (noise(4) + uniform(-0.5, 0.7)).clamp(0, 1)) + uniform(-0.15, 0.15)
    mask = field + (noise(round(SIDE / 7 / cell)) * uniform(0, 0.17)).clamp(-0.33, 0.33) > 0.5
    if chance(0.4):  # gaps
        reach = uniform(2, 9) * cell
        closed = gaussian((gaussian(mask.float(), reach) > 0.15).float(), reach) > 0.87
        mask |= closed & (noise(3) > -0.4)
    if chance(0.35):  # a bite or a lump
        other = gaussian(mask.float(), uniform(1.5, 5) * cell) + 0.45 * (noise(9) / 1.5).tanh()
        mask = (other > 0.5).where(noise(4) > 0.6, mask)
    return gaussian(mask.float(), 0.5 * cell) > 0.5
