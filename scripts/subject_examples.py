"""The pictures that the subject head is fitted on, as DINOv2's features with their true masks."""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from safetensors.torch import load_file, save_file
from torch import Tensor

from comfyui_loupe.core.grounding.subject_head import CELLS
from comfyui_loupe.core.imaging import spatial
from comfyui_loupe.core.models.dinov2 import Dinov2
from comfyui_loupe.core.picture.pil import from_pil

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))
import corpus

FITTED = {"subjects": 800, "people": 72}  # the first photos of each folder
CLOSE_UPS = {"subjects": 0.25, "people": 0.7}  # the share of them that is cropped


def examples(cache: Path) -> Iterator[dict[str, Tensor]]:
    for folder, count in FITTED.items():
        for path in corpus.in_order(folder)[:count]:
            yield example(path, cache, CLOSE_UPS[folder])


def example(path: Path, cache: Path, close_ups: float = 0.0) -> dict[str, Tensor]:
    stored = cache / f"{path.parent.name}-{path.stem}.safetensors"
    if not stored.exists():
        rgb, mask = from_pil(Image.open(path)).rgb, true_mask(path)
        chance = random.Random(stored.name)
        if chance.random() < close_ups:
            rgb, mask = _close_up(rgb, mask, chance)
        summary, layers = Dinov2.ready().embed(rgb)
        mask = spatial.resize(mask, spatial.size_of(layers).scaled(CELLS))
        values = {"summary": summary, "layers": layers, "mask": mask}
        save_file({name: one.half().cpu().contiguous() for name, one in values.items()}, stored)
    return load_file(stored)


def true_mask(photo: Path) -> Tensor:
    """(1, H, W). The masks of `people` hold a class for each pixel, with 0 for the background."""
    values = torch.from_numpy(np.array(Image.open(photo.with_suffix(".png")).convert("L")))[None]
    return (values > 0).float() if photo.parent.name == "people" else values / 255


def _close_up(rgb: Tensor, mask: Tensor, chance: random.Random) -> tuple[Tensor, Tensor]:
    """Portraits and product shots fill the frame and are cut by it. These photos seldom are."""
    if (box := spatial.bounds(mask > 0.5)) is None:
        return rgb, mask
    width, height = box.size
    kept = chance.uniform(0.22, 0.6) if height > 2 * width else chance.uniform(0.6, 1.0)
    top = max(0, round(box.top - chance.uniform(0, 0.12) * kept * height))
    bottom = round(box.top + kept * height)
    wide = max(width * chance.uniform(0.75, 1.2), (bottom - top) * chance.uniform(0.7, 1.2))
    middle = box.center[0] + chance.uniform(-0.15, 0.15) * wide
    rows, columns = (
        slice(top, bottom),
        slice(max(0, int(middle - wide / 2)), int(middle + wide / 2)),
    )
    return rgb[:, rows, columns], mask[:, rows, columns]
