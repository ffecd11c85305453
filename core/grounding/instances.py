"""One of the things that a noun could mean."""

import math
from dataclasses import dataclass, field, replace

from torch import Tensor

from ..imaging import spatial
from ..imaging.coordinates import Box
from ..picture.region import Region
from . import masks
from .features import GRID

# How the source of an instance starts when another model than Loupe's gave it, with no probability.
BY_VLM, BY_SEGMENTER = "boxed by", "masked by"
BY_LOOK = "found by its look"  # its chance is that of its mask being right
BY_HOST = f"{BY_SEGMENTER} ComfyUI's"
SAME_BOX = 0.75  # two boxes that each lie this far in the other are one thing


@dataclass(frozen=True, eq=False)
class Instance:
    box: Box
    chance: float
    label: str
    source: str  # how it was found, in the user's words
    logits: Tensor | None = field(default=None, repr=False)  # None until SAM has outlined the box
    fit: float = 1.0  # how well it matches the description
    among: int = 1  # how many there were to choose from
    region: Region | None = field(default=None, repr=False)  # a mask finer than SAM's grid

    @classmethod
    def of(cls, region: Region, chance: float, label: str, source: str) -> "Instance":
        logits = (2 * region.at(GRID)[0] - 1) * masks.CERTAIN
        box = spatial.bounds(region.mask > 0.5) or Box.whole(GRID)
        return cls(box, chance, label, source, logits, region=region)

    def fitting(self, fit: float) -> "Instance":
        return replace(self, fit=self.fit * fit)

    @property
    def center(self) -> tuple[float, float]:
        return self.box.relative_center

    @property
    def share(self) -> float:
        return self.box.size.pixels / self.box.frame.pixels

    @property
    def prominence(self) -> float:
        """Large, central and sure: what "the dog" means in a picture with several."""
        central = 1.2 - math.dist(self.center, (0.5, 0.5))
        return math.sqrt(self.share) * central * self.chance**4 * self.fit

    def overlap(self, other: "Instance") -> float:
        """The share of this box that lies in the other's."""
        mine, theirs = self.box, other.box.to(self.box.frame)
        width = min(mine.right, theirs.right) - max(mine.left, theirs.left)
        height = min(mine.bottom, theirs.bottom) - max(mine.top, theirs.top)
        return max(width, 0) * max(height, 0) / mine.size.pixels

    def is_same(self, other: "Instance") -> bool:
        return min(self.overlap(other), other.overlap(self)) >= SAME_BOX


def listed_labels(instances: list[Instance]) -> str:
    return ", ".join(dict.fromkeys(one.label for one in instances))
