"""Brings a picture to another shape without squeezing it, or cutting a product."""

from dataclasses import dataclass, replace

from torch import Tensor

from ..imaging.coordinates import Box, Size
from ..imaging.ground import product_box
from ..picture import Picture
from ..picture.edits import Canvas, Reframe
from ..picture.version import Version
from ..values.canvas import size_for_ratio
from .frame.margin import padded_plainly
from .reframes import Crop, Resize, largest_within

MAX_TRIM = 0.06  # of a side: a smaller mismatch is cropped, as so thin a margin looks like a fault


@dataclass(frozen=True, eq=False)
class Fit(Reframe):
    steps: tuple[Reframe, ...]

    @classmethod
    def into(cls, source: Version, size: Size) -> "Fit":
        """Exactly that size."""
        frame = source.size
        window = largest_within(frame, size.width / size.height)
        if window.pixels > (1 - MAX_TRIM) * frame.pixels:
            trimmed = sparing_product(source, Crop(Box.centered(window, frame)))
            return cls((trimmed, Resize(size)))
        inner = largest_within(size, frame.width / frame.height)
        return cls((Resize(inner), padded_plainly(source, Box.centered(inner, size))))

    @property
    def label(self) -> str:
        return ", ".join(step.label for step in self.steps)

    def size_after(self, size: Size) -> Size:
        for step in self.steps:
            size = step.size_after(size)
        return size

    def render(self, canvas: Canvas) -> Picture:
        for step in self.steps:
            canvas = replace(canvas, picture=step.render(canvas))
        return canvas.picture

    def move_mask(self, mask: Tensor) -> Tensor:
        for step in self.steps:
            mask = step.move_mask(mask)
        return mask


def sparing_product(source: Version, crop: Crop) -> Reframe:
    """`crop`, moved to hold a product on a plain ground. If it cannot, the ground is extended."""
    picture, frame, size = source.preview(), source.size, crop.size_after(source.size)
    if (found := product_box(picture.flat)) is None:
        return crop
    product, box = found.to(frame), crop.box.to(frame)
    if box.holds(product):
        return crop
    if (around := Box.around(*product.center, size, frame)).holds(product):
        return Crop(around)
    canvas = size_for_ratio(frame, size.width / size.height)
    return padded_plainly(source, Box.centered(frame, canvas))
