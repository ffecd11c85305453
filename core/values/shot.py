"""The specification of a product shot, and its presets."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

import yaml

from ..errors import Declined
from ..imaging.coordinates import Box, Size
from ..imaging.masks import AT_EDGE

MIN_SHARE = 0.05


@dataclass(frozen=True)
class Shot:
    """A canvas, and a product's place on it. With no size, the long side is the source's."""

    width: int | None = None
    height: int | None = None
    ratio: float | None = None  # width over height
    share: float = 0.8  # of the canvas, along the side that limits it; the rest is margin
    baseline: float | None = None  # from the bottom, as a share of the height. None: centered

    @property
    def margin(self) -> float:
        return round((1 - self.share) / 2, 4)

    def canvas(self, source: Size) -> Size:
        ratio = self.ratio or source.width / source.height
        if not (self.width or self.height):
            width = max(source) * min(ratio, 1)
        else:
            width = self.width or ratio * (self.height or 0)
        size = Size(round(width), self.height or round(width / ratio))
        if min(size) < 1:
            raise Declined(f"A canvas of {size} has no pixels.")
        return size

    def place(self, product: Box, cuts: Collection[str], canvas: Size) -> tuple[Box, Box]:
        """The part of the product that shows, and where. Its photo `cuts` it on those sides."""
        room = self.share if self.baseline is None else 1 - self.baseline - self.margin
        if not MIN_SHARE <= self.share <= 1 or room < MIN_SHARE or (self.baseline or 0) < 0:
            raise Declined(
                "That share, margin and baseline leave the product no place. "
                'Try "filling 80% of the frame, baseline at 10%".'
            )
        if "bottom" in cuts and self.baseline is None and self.margin:
            return self._as_portrait(product, canvas)
        most = self.share * canvas.width, min(self.share, room) * canvas.height
        size = product.size.scaled(min(most[0] / product.size.width, most[1] / product.size.height))
        left, top = (canvas.width - size.width) // 2, (canvas.height - size.height) // 2
        if self.baseline is not None:
            top = max(round((1 - self.baseline) * canvas.height) - size.height, 0)
        return product, Box(left, top, left + size.width, top + size.height, canvas)

    def _as_portrait(self, body: Box, canvas: Size) -> tuple[Box, Box]:
        """Each cut stays on the canvas's edge. Between two of them, what does not fit is lost."""
        gaps = body.left, body.frame.width - body.right, body.top
        left, right, top = (self.margin * (gap > AT_EDGE * max(body.frame)) for gap in gaps)
        across = (1 - left - right) * canvas.width / body.size.width
        down = (1 - top) * canvas.height / body.size.height
        scale = (min if left or right else max)(across, down)
        size = body.size.scaled(scale)
        size = Size(
            min(size.width, canvas.width), min(size.height, round((1 - top) * canvas.height))
        )
        x = 0 if not left else canvas.width / 2 if right else canvas.width
        shown = Box.around(body.center[0], 0, size.scaled(1 / scale), body.frame)
        shown = replace(shown, top=body.top, bottom=min(body.top + shown.bottom, body.bottom))
        return shown, Box.around(x, canvas.height, size, canvas)


_LISTED = yaml.safe_load(Path(__file__).with_name("presets.yaml").read_text("utf-8"))
PRESETS = {name: Shot(**fields) for name, fields in _LISTED.items()}
