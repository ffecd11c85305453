"""Fills a hole with what surrounds it.

The layout is solved on a small crop, so the cost hardly grows with the picture. The finer texture
that the crop lacks is then copied, at full size, from the places that the layout resembles.
"""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor

from .coordinates import Box
from .masks import side_of
from .pieces import assembled, offsets_in
from .spatial import bounds, resize, size_of
from .spreading import spread
from .tiles import blank_like, strips

CONTEXT = 1.3  # the margin around the hole, times the square root of the hole's area
MIN_CONTEXT = 32
LAYOUT_PIXELS = 400 * 400

Painter = Callable[[Tensor, Tensor, Tensor, int], Tensor | tuple[Tensor, Tensor]]
"""As `pieces.assembled`. One that does not copy returns the filled picture alone."""


def fill(rgb: Tensor, hole: Tensor, seed: int = 0, *, avoid: Tensor | None = None) -> Tensor:
    """(3, H, W) `rgb` with new pixels wherever the (1, H, W) `hole` is above 0.

    All others are bit-identical, and the hole's old pixels are ignored. `avoid` is never copied.
    """
    return Fill.solved(rgb, hole, seed, avoid).onto(rgb) if (hole > 0).any() else rgb


def smoothly(rgb: Tensor, hole: Tensor, excluded: Tensor, seed: int) -> Tensor:
    """A painter for thin holes in a plain ground."""
    return rgb.lerp(spread(rgb, 1 - excluded), hole)


@dataclass(frozen=True, eq=False)
class Fill:
    """A solved fill, which can be applied to its picture at any size."""

    box: Box  # the hole and its context
    hole: Tensor  # boolean, of the box's size
    layout: Tensor  # the box, reduced and filled
    offsets: Tensor  # from each filled pixel of the layout to where its texture is

    @classmethod
    def solved(
        cls,
        rgb: Tensor,
        hole: Tensor,
        seed: int = 0,
        avoid: Tensor | None = None,
        paint: Painter = assembled,
    ) -> "Fill":
        hole = hole > 0
        reach = max(MIN_CONTEXT, round(CONTEXT * side_of(hole)))
        box = (bounds(hole) or Box.whole(size_of(hole))).grown(reach)
        excluded = hole if avoid is None else hole | (avoid > 0)
        rgb, hole, excluded = (one[:, box.rows, box.columns] for one in (rgb, hole, excluded))
        small, known = box.size.within(LAYOUT_PIXELS), (~hole).float()
        gap, excluded = ((resize(mask.float(), small) > 0).float() for mask in (hole, excluded))
        reduced = resize(rgb * known, small) / resize(known, small).clamp(min=1e-6)
        painted = paint(reduced, gap, excluded, seed)
        if isinstance(painted, Tensor):
            painted = painted, offsets_in(painted, gap, excluded)
        return cls(box, hole.clone(), *painted)

    def onto(self, rgb: Tensor) -> Tensor:
        return self.into(blank_like(rgb).copy_(rgb))

    def into(self, rgb: Tensor) -> Tensor:
        """`onto`, in place."""
        box = self.box.to(size_of(rgb))
        size, small = box.size, size_of(self.layout)
        crop, smooth = rgb[:, box.rows, box.columns], resize(self.layout, size, "bicubic")
        hole = resize(self.hole.float(), size)[0] > 0
        if size == small:
            crop.copy_(smooth.clamp(0, 1).where(hole, crop))
            return rgb
        # One buffer: the layout in the hole, and elsewhere the detail that the layout lacks.
        for strip in strips(crop, 4):
            part = smooth[:, strip]
            part.copy_(part.where(hole[strip], crop[:, strip] - part))
        both, device = smooth.flatten(1), rgb.device
        # Integer division is slow, so it is done once for each row, column and cell.
        row_cells = torch.arange(size.height, device=device) * small.height // size.height
        column_cells = torch.arange(size.width, device=device) * small.width // size.width
        down = (self.offsets[0] * size.height // small.height).flatten()
        across = (self.offsets[1] * size.width // small.width).flatten()
        for strip in strips(crop, 4):
            rows, columns = hole[strip].nonzero().T
            rows += strip.start
            cells = row_cells.take(rows) * small.width + column_cells.take(columns)
            y = (rows + down.take(cells)).clamp_(0, size.height - 1)
            donors = y * size.width + (columns + across.take(cells)).clamp_(0, size.width - 1)
            own, is_known = rows * size.width + columns, ~hole.take(donors)
            for plane, values in zip(crop, both, strict=True):
                filled = values.take(own) + values.take(donors) * is_known
                plane[strip].masked_scatter_(hole[strip], filled.clamp_(0, 1))
        return rgb
