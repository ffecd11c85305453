"""A product, cut out and set on a new canvas to a specification."""

from dataclasses import dataclass, replace

import torch
from torch import Tensor

from ..imaging import spatial
from ..imaging.coordinates import Box, Size
from ..imaging.shadows import contact_shadow
from ..imaging.smoothing import smoothstep
from ..picture import Picture
from ..picture.cutout import Cutout
from ..picture.edits import Canvas, Reframe
from ..picture.sprites import over, shaded
from ..picture.version import Version
from ..values.doubt import DONE_CONFIDENCE, Doubt
from .backdrops import Backdrop, backdrop_name, laid_out

FAINT_SHADE = 0.012  # a shadow ends here, so that the ground beyond it is exactly its color
CLEAR_EDGE = 0.04  # of the canvas: a shadow fades out before the frame
SHARPENED, SOFT_GROWTH = 1.4, 3.0  # enlargements from which it is sharpened, and still looks soft


@dataclass(frozen=True, eq=False)
class ProductShot(Reframe):
    cutout: Cutout | None  # None: the picture's own transparency sets the product apart
    backdrop: Backdrop
    product: Box  # in the source, at any size
    placed: Box  # on the new canvas
    cuts: tuple[str, ...] = ()  # the sides where the photo cuts it off, if that shows
    shade: Tensor | None = None  # over the new canvas, at any size

    def with_shadow(self, matte: Tensor, own: Tensor | None) -> "ProductShot":
        """`own` is the product's real shadow in the source. Without one, a shadow is drawn."""
        small = self.placed.frame.working
        shade = (
            contact_shadow(self._moved(matte, small)) if own is None else self._moved(own, small)
        )
        x, y = (smoothstep((1 - spatial.centers(n, shade).abs()) / CLEAR_EDGE / 2) for n in small)
        return replace(self, shade=(shade * x * y[:, None] - FAINT_SHADE).clamp_(min=0))

    @property
    def label(self) -> str:
        shadow = "" if self.shade is None else ", with a shadow"
        return f"{self.placed.frame} product shot, {backdrop_name(self.backdrop)}{shadow}"

    def size_after(self, size: Size) -> Size:
        return self.placed.frame

    def render(self, canvas: Canvas) -> Picture:
        source, frame = canvas.picture, self.placed.frame
        sprite = source if self.cutout is None else self.cutout.lifted(source)
        assert sprite.alpha is not None
        colors, alpha = sprite.rgb, self._moved(sprite.alpha, frame)
        if self.placed.size.width > SHARPENED * self.product.to(source.size).size.width:
            colors = colors.lerp(spatial.gaussian(colors, 0.8), -0.35)
        rgb = self._moved(colors * sprite.alpha, frame).div_(alpha.clamp(min=1e-4))
        alpha = self._crisp(alpha, source)
        under = shaded(laid_out(self.backdrop, frame, rgb), self.shade)
        return over(Picture(rgb.clamp_(0, 1), alpha.clamp_(0, 1)), under)

    def move_mask(self, mask: Tensor) -> Tensor:
        return self._moved(mask, self.placed.frame).clamp_(0, 1)

    def subject_matte(self, source: Picture) -> Tensor:
        """1 on the product, where it is in the result."""
        alpha = (source if self.cutout is None else self.cutout.lifted(source)).alpha
        assert alpha is not None
        return self._crisp(self.move_mask(alpha), source)

    def doubts(self, source: Version) -> tuple[Doubt, ...]:
        doubts, growth = [], self.placed.size.width / self.product.to(source.size).size.width
        if growth > SOFT_GROWTH:
            text = f"The product was enlarged ×{growth:.1f}, so it may look soft."
            chance = DONE_CONFIDENCE * SOFT_GROWTH / growth
            doubts.append(Doubt(text, chance, self.placed, cause="enlarged"))
        if self.cuts:
            text = f"The photo cuts the product off at the {' and '.join(self.cuts)}."
            doubts.append(Doubt(text, 0.3, self.placed, cause="product_cut"))
        return tuple(doubts)

    def _crisp(self, alpha: Tensor, source: Picture) -> Tensor:
        if self.cutout is None or source.alpha is not None:
            return alpha
        scale = self.placed.size.width / self.product.size.width
        return self.cutout.redrawn(alpha, lambda one: self._moved(one, self.placed.frame), scale)

    def _moved(self, values: Tensor, frame: Size) -> Tensor:
        """(C, h, w) values over the source, on a canvas of size `frame`. Zero beyond the source."""
        source = spatial.size_of(values)
        old, new = self.product.relative_edges, self.placed.relative_edges
        kept, shown = [], []
        for axis in (0, 1):
            start, end = old[axis] * source[axis], old[axis + 2] * source[axis]
            scale = (new[axis + 2] - new[axis]) * frame[axis] / (end - start)
            origin = new[axis] * frame[axis] - start * scale
            first = max(int(-origin / scale), 0)
            last = min(int((frame[axis] - origin) / scale) + 1, source[axis])
            kept.append(slice(first, last))
            shown.append((round(origin + first * scale), round(origin + last * scale)))
        (left, right), (top, bottom) = shown
        size = Size(max(right - left, 1), max(bottom - top, 1))
        part = spatial.resize(values[:, kept[1], kept[0]], size, "bicubic")
        margins = left, frame.width - left - size.width, top, frame.height - top - size.height
        return torch.nn.functional.pad(part, margins)
