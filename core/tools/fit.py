"""Brings a picture to another shape without squeezing it, or cutting its subject."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from torch import Tensor

from ..imaging.composition import BREATH, best_window, extent
from ..imaging.coordinates import Box, Size
from ..imaging.ground import clutter, product_mask
from ..imaging.masks import cut_sides
from ..picture import Picture
from ..picture.edits import Canvas, Reframe
from ..picture.version import Version
from ..values.canvas import placed_in, size_for_ratio
from ..values.directions import SIDES
from .frame.margin import padded_plainly
from .reframes import Crop, Resize, largest_within

MAX_TRIM = 0.06  # of a side: a smaller mismatch is cropped, as so thin a margin looks like a fault
LEAST_ROOM = 0.01  # of the window, beyond the subject
MOST_CLUTTER = 6.0  # ΔE, of a side that is padded


@dataclass(frozen=True, eq=False)
class Fit(Reframe):
    steps: tuple[Reframe, ...]

    @classmethod
    def into(cls, source: Version, size: Size) -> "Fit":
        """Exactly that size."""
        frame = source.size
        window = largest_within(frame, size.width / size.height)
        if window.pixels > (1 - MAX_TRIM) * frame.pixels:
            return cls((framing(source, window), Resize(size)))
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


def framing(
    source: Version,
    size: Size,
    subject: Tensor | None = None,
    heads: Sequence[Box] = (),
    *,
    pads_any_ground: bool = False,
) -> Reframe:
    """The best window of that size. Where it cuts the subject, a plain ground is padded first.

    With no `subject`, that is what stands on a plain ground.
    """
    frame, rgb = source.size, source.preview().flat
    product = product_mask(rgb)
    if (subject := product if subject is None else subject) is None:
        return Crop(Box.centered(size, frame))
    crop, whole = Crop(best_window(frame, size, subject, heads)), extent(subject, frame)
    if (
        (product is None and not pads_any_ground)
        or whole is None
        or crop.box.holds(whole.grown(round(LEAST_ROOM * max(size))))
    ):
        return crop
    roomy = whole.grown(round(BREATH * max(whole.size))).size
    wanted = size_for_ratio(roomy, size.width / size.height)
    canvas = Size(*map(max, wanted, frame))
    cut = cut_sides(subject > 0.5)
    unrest = zip(SIDES, clutter(rgb, subject), strict=True)
    calm = [side for side, one in unrest if one < MOST_CLUTTER and side not in cut]
    ends = ("left", "right") if canvas.width > frame.width else ("top", "bottom")
    growing = [side for side in ends if side in calm]
    is_close_up = len(cut) > 1 or (cut and cut[0] not in ends)
    if (is_close_up and not pads_any_ground) or canvas == frame:
        return crop
    x, y = ((canvas[axis] + frame[axis]) / 2 - whole.center[axis] for axis in (0, 1))
    is_one_sided = len(growing) == 1
    placed = placed_in(frame, canvas, growing) if is_one_sided else Box.around(x, y, frame, canvas)
    x, y = placed.left + whole.center[0], placed.top + whole.center[1]
    window = Crop(Box.around(x, y, wanted, canvas))
    return Fit((padded_plainly(source, placed), window))
