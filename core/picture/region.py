"""The part of a picture that a task is about."""

from dataclasses import dataclass, replace
from functools import cached_property

from torch import Tensor

from ..errors import BadInput
from ..imaging import spatial
from ..imaging.affinity import brushed
from ..imaging.coordinates import Box, Size
from ..imaging.matting import refine_edges
from ..runtime.digest import digest
from . import Picture

BY_USER = "user"  # the `source` of a region that the user marked
PLACEHOLDER_SIZE = Size(64, 64)
EMPTY_MASK = "The mask is empty, so nothing was edited. To edit without a mask, leave it out."


@dataclass(frozen=True, eq=False)
class Region:
    """`mask` is (1, h, w) float32 from 0 to 1, with the picture's aspect ratio, at any size.

    A `rough` mask came from a model, and its edges are fitted to the picture when it is used.
    Any other mask is used as it is. Nothing that `spared` covers belongs to the region.
    `rivals` are what other sources took the same phrase to mean, where they clearly disagree.
    """

    mask: Tensor
    origin: str = ""  # how it was found, in the user's words
    rough: bool = False
    spared: "Region | None" = None
    source: str = ""  # the model that chose it, so that a check can ask another
    rivals: tuple["Region", ...] = ()
    missing: tuple[str, ...] = ()  # what its phrase lists too, and was not found
    wired: bool = False  # the user gave it, as a mask, a box or points
    chance: float | None = None  # that it is right, where its source has a fitted one
    soft: bool = False  # its matte fades out wherever the picture has no edge, for a change of tone

    @classmethod
    def drawn(cls, mask: Tensor, frame: Size) -> "Region | None":
        """A user's mask for a picture of size `frame`. An empty one selects nothing."""
        if is_placeholder(mask):
            return None
        return cls(fit_mask(mask, frame, "Mask"), "the wired mask", wired=True)

    @property
    def is_empty(self) -> bool:
        return not self.mask.any()

    @property
    def is_estimate(self) -> bool:
        """True if a model found it, and no user drew it."""
        return self.rough or bool(self.source)

    @cached_property
    def digest(self) -> str:
        return digest(self.mask, self.rough, self.spared, *["soft"] * self.soft)

    @property
    def box(self) -> Box | None:
        return spatial.bounds(self.at(spatial.size_of(self.mask)) > 0.5)

    def inverted(self, origin: str) -> "Region":
        rivals = tuple(rival.inverted(f"all but {rival.origin}") for rival in self.rivals)
        mask = 1 - self.at(spatial.size_of(self.mask))
        return replace(self, mask=mask, origin=origin, spared=None, rivals=rivals, wired=False)

    def sparing(self, other: "Region") -> "Region":
        spared = other if self.spared is None else other.joined(self.spared)
        rivals = tuple(rival.sparing(other) for rival in self.rivals)
        return replace(self, spared=spared, rivals=rivals, soft=False)  # no fade may reach it

    def joined(self, other: "Region") -> "Region":
        size = max(spatial.size_of(self.mask), spatial.size_of(other.mask))
        mask = self.at(size).maximum(other.at(size))
        origin, rough = f"{self.origin}; {other.origin}", self.rough and other.rough
        chance = self.chance and other.chance and min(self.chance, other.chance)
        return Region(mask, origin, rough, wired=self.wired, chance=chance)

    def at(self, size: Size) -> Tensor:
        """The mask, plainly resized. For measuring; edits go through `matte`."""
        mask = self._resized(size)
        return mask if self.spared is None else mask * (1 - self.spared.at(size))

    def matte(self, picture: Picture) -> Tensor:
        """How much of an edit each pixel of `picture` takes. Exactly 0 beyond its fade."""
        matte = refine_edges(self.mask, picture.flat) if self.rough else self._resized(picture.size)
        if self.spared is not None:
            matte = matte * (1 - self.spared.matte(picture))
        return brushed(matte, picture.flat) if self.soft else matte

    def _resized(self, size: Size) -> Tensor:
        """Rounding can leave a resized mask just over 1, where roots of its rest give NaN."""
        mask = spatial.resize(self.mask, size)
        return mask if mask is self.mask else mask.clamp_(0, 1)


def is_placeholder(mask: Tensor) -> bool:
    """True for what Load Image gives for a file that has no mask."""
    return spatial.size_of(mask) == PLACEHOLDER_SIZE and not mask.any()


def fit_mask(mask: Tensor, frame: Size, name: str) -> Tensor:
    """A (1, h, w) mask from outside, checked against the picture that it is for."""
    size = spatial.size_of(mask)
    if not mask.isfinite().all():
        raise BadInput(f"{name} holds NaN or infinite values. Check the node that made it.")
    if mask.any() and not size.same_shape(frame):
        raise BadInput(
            f"{name} is {size} but the image is {frame}. "
            f"Resize the {name.lower()}, or leave it unconnected."
        )
    return mask.clamp(0, 1)
