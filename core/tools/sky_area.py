"""A picture taken apart into its sky and what stands in front of it, at any size."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import torch
from torch import Tensor

from ..errors import Declined
from ..grounding.sky import MATTED
from ..imaging import color, spatial
from ..imaging.smoothing import smoothstep
from ..imaging.spreading import spread
from ..imaging.tiles import by_strips
from ..picture import Picture
from ..picture.region import Region
from ..runtime.digest import digest

MAP_PIXELS = 384 * 384
MIN_SKY = 0.003  # of the frame
SPILL = 0.008  # of the long side: how far a lens and JPEG spread the sky's color into things


class Mixture(NamedTuple):
    rgb: Tensor
    alpha: Tensor  # the share of each pixel that is sky
    tinted: Tensor  # the share of the sky's tint in it
    spill: Tensor  # the same, where it has bled from the sky
    sky: Tensor  # the color of the sky behind it

    @property
    def lit(self) -> Tensor:
        """The share of its light that is the sky's. It errs high, which a dark edge hides."""
        darker = color.luminance(self.sky) / color.luminance(self.rgb).clamp(min=0.05)
        return (1.15 * self.alpha * darker.clamp(min=1)).maximum(self.spill).clamp_(max=1)


@dataclass(frozen=True, eq=False)
class SkyArea:
    """The sky of one picture. Its maps cover the whole frame."""

    region: Region
    matte: Tensor  # (4, H, W): at working size, a slope for each channel and an offset
    sure: Tensor  # (1, h, w): clear of the outline
    near: Tensor  # (1, h, w): where things may have taken on some of its color
    colors: Tensor  # (3, h, w): the sky, continued behind what hides it
    horizon: float  # from 0 at the top to 1

    @classmethod
    def of(cls, source: Picture, region: Region) -> "SkyArea":
        rgb, size = source.flat, source.size.within(MAP_PIXELS)
        alpha = region.at(source.size) if region.source == MATTED else region.matte(source)
        is_open = spatial.erode(alpha > 0.95, 1).float()
        sure, mask = spatial.resize(is_open, size), spatial.resize(alpha, size)
        if float(sure.mean()) < MIN_SKY:
            raise Declined("There is too little sky to work on.")
        colors = spread(spatial.resize(rgb * is_open, size) / sure.clamp(min=1e-3), sure)
        # Leaves have the sky's color all through, and a solid thing only on its rim.
        outline = spatial.resize((alpha - spatial.erode(alpha, 1)), size)
        ragged = smoothstep(spatial.gaussian(outline, SPILL * max(size)), 0.08, 0.2)
        near = smoothstep(spatial.gaussian(mask, 0.8), 0.02, 0.3).maximum(ragged)
        near *= region.is_estimate * (1 - region.spared.at(size) if region.spared else 1)
        rows = mask.sum(2).flatten().cumsum(0)
        horizon = (int((rows < 0.99 * rows[-1]).sum()) + 1) / len(rows)
        # As in a guided filter, alpha is locally linear in color, which carries it to any size.
        detail, change = (one - spatial.gaussian(one, 1.5) for one in (rgb, alpha))
        power = spatial.gaussian(detail.square().sum(0, keepdim=True), 1.5) + 1e-3
        slope = spatial.gaussian(detail * change, 1.5) / power
        matte = torch.cat([slope, alpha - (slope * rgb).sum(0, keepdim=True)])
        return cls(region, matte, sure, near, colors, horizon)

    @cached_property
    def digest(self) -> str:
        return digest(self.region, self.colors)

    def mean(self, values: Tensor) -> Tensor:
        return (values * self.sure).sum((1, 2), keepdim=True) / self.sure.sum().clamp(min=1)

    def around(self, values: Tensor, share: float) -> Tensor:
        """The mean of the open sky within about that share of the long side."""
        sigma, weight = share * max(self.sure.shape), self.sure + 1e-3
        return spatial.gaussian(values * weight, sigma) / spatial.gaussian(weight, sigma)

    def repainted(self, source: Picture, paint: Callable[..., Tensor], *maps: Tensor) -> Picture:
        """`paint(mixture, *maps)`, a strip at a time."""

        def apply(rgb: Tensor, matte: Tensor, near: Tensor, sky: Tensor, *rest: Tensor) -> Tensor:
            alpha = ((matte[:3] * rgb).sum(0, keepdim=True) + matte[3:]).clamp_(0, 1)
            tint = tint_of(sky)
            tinted = (tint_of(rgb) * tint).sum(0) / (color.length(tint).square() + 0.003)
            bled = near * smoothstep(tinted, 2.2, 1.1)  # more is its own color
            return paint(
                Mixture(rgb, alpha, tinted.clamp_(0, 1), bled * tinted, sky), *rest
            ).clamp_(0, 1)

        own = self.matte, self.near, self.colors
        return Picture(by_strips(source.rgb, apply, *own, *maps), source.alpha)


def tint_of(rgb: Tensor) -> Tensor:
    return rgb - color.luminance(rgb)
