"""Examples for fitting the search's networks: photos as they came, and as they should be.

An example is a few thousand pixels. Most are good photos that were spoiled here, some of them in
the way that a real pair shows. The rest are crops of the real pairs themselves.
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import spoiling
import torch
from PIL import Image
from torch import Tensor

from comfyui_loupe.core.imaging.color import to_lab
from comfyui_loupe.core.imaging.coordinates import Box, Size
from comfyui_loupe.core.picture import Picture
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.search import expectation
from comfyui_loupe.core.search.cues import Cues, pairs, read_cues
from comfyui_loupe.core.search.samples import coordinates

PAIRS, KEPT = 2048, 96  # pixels that cues are read from, and that are kept
CROPS, COPIES = 2, 11  # of each photo, and versions of each crop
REAL_CROPS = {"fivek": 5, "lol": 3}
SHARES = {"good": 0.23, "spoiled": 0.44, "uneven": 0.03, "fivek": 0.24, "lol": 0.06}

Copy = tuple[str, np.ndarray, np.ndarray]  # its kind; its (3, 2, PAIRS) source and truth


class Examples(NamedTuple):
    cues: Cues
    mismatch: Tensor  # (N, F)
    sources: Tensor  # (N, 3, 1, KEPT) sRGB
    truths: Tensor  # the same pixels, in CIELAB
    places: Tensor  # (N, 2, KEPT)
    expected: Tensor  # (N, CHANNELS, KEPT)
    kinds: Tensor  # (N,): places in SHARES
    folds: Tensor  # (N,): the fold of real pairs that it was made from, or −1


def make_examples(
    photos: Sequence[Path], inputs: Sequence[Path], expected: Mapping[Path, Tensor], fold: int
) -> Examples:
    """`inputs` are those of one fold of the real pairs."""
    return joined([_examples(*crop, fold) for crop in _crops(photos, inputs, expected, fold)])


def joined(parts: Sequence[Examples]) -> Examples:
    cues, *rest = zip(*parts, strict=True)
    return Examples(Cues(*map(torch.cat, zip(*cues, strict=True))), *map(torch.cat, rest))


def opened(path: Path) -> Picture:
    return from_pil(Image.open(path).convert("RGB"))


def pair_of(path: Path) -> tuple[Picture, Picture]:
    return opened(path), opened(path.with_name(path.name.replace("input.png", "target.jpg")))


def _crops(
    photos: Sequence[Path], inputs: Sequence[Path], expected: Mapping[Path, Tensor], seed: int
) -> Iterator[tuple[list[Copy], Tensor, Tensor, bool]]:
    """Each crop's copies, their pixels' places and expected colors, and whether it is a pair's."""
    random = np.random.default_rng(seed)
    real: dict[str, list[tuple[np.ndarray, np.ndarray]]] = {name: [] for name in REAL_CROPS}
    for path in inputs:
        both = pair_of(path)
        family = path.name.partition("_")[0]
        real[family].append((pairs(both[0], PAIRS).numpy(), pairs(both[1], PAIRS).numpy()))
        for _ in range(REAL_CROPS[family]):
            box, places, own = _crop(both[0], expected[path], random)
            source, truth = (pairs(picture.crop(box), PAIRS).numpy() for picture in both)
            copies = [(family, spoiling.reshot(source, random), truth) for _ in range(COPIES - 3)]
            copies += [(family, source, truth), ("good", truth, truth)]
            yield [*copies, ("spoiled", spoiling.spoil(truth, random), truth)], places, own, True
    retouches = {family: spoiling.Retouching.of(own) for family, own in real.items()}
    for path in photos:
        picture = opened(path)
        for _ in range(CROPS):
            box, places, own = _crop(picture, expected[path], random)
            rgb = pairs(picture.crop(box), PAIRS).numpy()
            copies = [_copy(rgb, places.numpy(), retouches, random) for _ in range(COPIES)]
            yield copies, places, own, False


def _crop(
    picture: Picture, expected: Tensor, random: np.random.Generator
) -> tuple[Box, Tensor, Tensor]:
    frame = picture.size
    size = Size(*(round(side * random.triangular(0.55, 1, 1)) for side in frame))
    box = Box.around(random.uniform(0, frame.width), random.uniform(0, frame.height), size, frame)
    places = coordinates(picture.crop(box), PAIRS)
    in_frame = (torch.tensor([box.left, box.top]) + places.T * torch.tensor(box.size)).T
    return box, places, expectation.at(expected, in_frame / torch.tensor(frame)[:, None])


def _copy(
    rgb: np.ndarray,
    places: np.ndarray,
    retouches: dict[str, spoiling.Retouching],
    random: np.random.Generator,
) -> Copy:
    kind = random.choice(list(SHARES), p=list(SHARES.values()))
    if kind in retouches:
        return kind, *retouches[kind].imitate(rgb, random)
    good = spoiling.vary(rgb, random)
    if kind == "uneven":
        return kind, spoiling.unevenly_lit(good, places, random), good
    return kind, spoiling.spoil(good, random) if kind == "spoiled" else good, good


def _examples(
    copies: Sequence[Copy], places: Tensor, expected: Tensor, is_pair: bool, fold: int
) -> Examples:
    kinds = [kind for kind, *_ in copies]
    both = torch.from_numpy(np.array([pair for _, *pair in copies], np.float32)).clamp(0, 1)
    sources = (255 * both[:, 0]).round() / 255
    return Examples(
        read_cues(sources),
        expectation.mismatch(sources[:, :, :1, :512], expected[:, :512]),
        sources[:, :, :1, :KEPT].clone(),
        to_lab(both[:, 1, :, :1, :KEPT]),
        places[:, :KEPT].repeat(len(copies), 1, 1),
        expected[:, :KEPT].repeat(len(copies), 1, 1),
        torch.tensor([list(SHARES).index(kind) for kind in kinds]),
        torch.tensor([fold if is_pair or kind in REAL_CROPS else -1 for kind in kinds]),
    )
