"""Small heads on DINOv2's patches, which parse a person, a face and a vehicle.

`scripts/fit_parts.py` fits them.
"""

from dataclasses import dataclass
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from ..imaging.coordinates import Box
from ..runtime import remember
from ..runtime.weights import fitted_weights

WEIGHTS_FILE = Path(__file__).with_suffix(".safetensors")
FEATURES, WIDTH = 3 * 384, 128  # DINOv2's three layers, side by side
BODY_PATCHES, CLOSE_UP_PATCHES = 560, 324  # in a view of a whole, and of one part
BODY_CONTEXT = 0.05  # of a box's longer side, added around it


@dataclass(frozen=True)
class Parser:
    name: str
    classes: tuple[str, ...]  # the first is for all that it has no class for
    zoom: int  # its output pixels across one patch

    def logits(self, patches: Tensor) -> Tensor:
        """(classes, zoom·h, zoom·w) for (D, h, w) patches."""
        return remember(("part head", self.name), self._load)(patches[None])[0]

    def _load(self) -> "Head":
        prefix = f"{self.name}."
        stored = fitted_weights(WEIGHTS_FILE).items()
        with torch.device("meta"):  # draws no random weights
            head = Head(self)
        own = {key.removeprefix(prefix): v for key, v in stored if key.startswith(prefix)}
        head.load_state_dict(own, assign=True)
        return head.requires_grad_(False)


BODY = Parser(
    "body",
    (
        "background", "hair", "skin", "top", "coat", "dress", "skirt", "pants", "stockings",
        "shoes", "hat", "glasses", "scarf", "belt", "accessory",
    ),
    zoom=3,
)  # fmt: skip
FACE = Parser("face", ("background", "skin", "eye", "eyebrow", "nose", "lip", "mouth"), zoom=4)
VEHICLE = Parser("vehicle", ("background", "paint"), zoom=4)


class Head(nn.Module):
    def __init__(self, parser: Parser) -> None:
        super().__init__()
        self.zoom = parser.zoom
        self.reduce = nn.Linear(FEATURES, WIDTH)
        self.overall = nn.Linear(WIDTH, WIDTH)  # a dress and a top differ only as a whole
        self.around = nn.Conv2d(WIDTH, WIDTH, 5, padding=2, groups=WIDTH)
        self.mix = nn.Linear(WIDTH, WIDTH)
        self.classify = nn.Linear(WIDTH, len(parser.classes) * parser.zoom**2)

    def forward(self, patches: Tensor) -> Tensor:
        own = F.gelu(self.reduce(F.layer_norm(patches.movedim(1, -1), (FEATURES,))))
        around = self.around(own.movedim(-1, 1)).movedim(1, -1)
        mixed = own + F.gelu(self.mix(around) + self.overall(own.mean((1, 2), keepdim=True)))
        return F.pixel_shuffle(self.classify(mixed).movedim(-1, 1), self.zoom)


def view_of(box: Box, context: float) -> Box:
    """The crop in which the heads see a box. Its frame must have the picture's shape."""
    return box.grown(round(context * max(box.size)))
