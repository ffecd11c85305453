"""Where new paint meets the rest of a picture.

A pixel there is a mixture of the paint and what lies beside it. Blending it with its painted self
would keep some of the old color, as a fringe. So only its share of paint is exchanged.
"""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor

from . import spatial
from .color import constant, length, luminance
from .coordinates import Box
from .smoothing import smoothstep
from .tiles import strips

RIM = 4  # pixels at working size: old paint bleeds this far, in a JPEG most
PLAY = 8.0  # a pixel may hold this many times more of a side than the matte says
RINGING = 0.25  # of the old tint: sharpening leaves this much of its opposite beside it
SIDE_SIGMA, NO_EDGE = 2.0, 9.0  # pixels over which a border's sides are averaged; their ΔE
FAINT = 0.003  # a squared distance in sRGB that says nothing about a mixture or a tint


@dataclass(frozen=True, eq=False)
class PaintMatte:
    """Maps are (1, H, W), at working size."""

    share: Tensor  # how much of each pixel is paint
    stain: Tensor  # where only the paint's tint is exchanged, and not the lightness
    blur: float = 0.0  # σ of the picture's detail that the share lacks

    @property
    def reach(self) -> Tensor:
        return spatial.dilate(self.share + self.stain > 0, RIM).float()


@dataclass(frozen=True, eq=False)
class PaintEdge:
    rgb: Tensor  # the whole source
    matte: PaintMatte
    paint: Callable[[Tensor], Tensor]
    old: Tensor  # the two paints, in sRGB
    new: Tensor

    def joined(self, painted: Tensor, box: Box) -> Tensor:
        """That box of the result. `painted` is the box painted all over, and is overwritten."""
        size, blur = box.frame.working, self.matte.blur
        small, share, stain, reach = (
            spatial.resize(one.to(painted), size)
            for one in (self.rgb, self.matte.share, self.matte.stain, self.matte.reach)
        )
        rest = small.lerp(self._retinted(small), stain)
        sides = [_mean_color(*side, RIM / 2 + blur) for side in ((small, share), (rest, 1 - share))]
        nearby = spatial.gaussian(share, RIM / 2)
        maps = torch.cat([spatial.gaussian(small, blur), *sides, share, nearby, stain])
        zones = spatial.resize_part(reach + spatial.erode(share == 1, 1), box)
        source = self.rgb[:, box.rows, box.columns]
        for rows in strips(zones, 4):
            before, after, zone = source[:, rows], painted[:, rows], zones[0, rows]
            after.lerp_(before, (zone < 1).float())
            y, x = ((zone - 1).abs() < 0.5).nonzero().T
            places = torch.stack([x + box.left, y + box.top + rows.start], -1)[:, None] + 0.5
            beside = spatial.sample_at(maps, 2 * places / constant(box.frame, maps) - 1)
            after[:, y, x] = self._exchanged(before[:, y, x, None], *beside.split(3))[..., 0]
        return painted

    def _exchanged(
        self, rgb: Tensor, seen: Tensor, inner: Tensor, outer: Tensor, matte: Tensor
    ) -> Tensor:
        """`seen` is the picture that the matte was made for."""
        (share, nearby, stain), line = matte.split(1), inner - outer
        faint = FAINT * (1 + self.matte.blur**2)
        finer = ((rgb - seen) * line).sum(0, keepdim=True) / (line.square().sum(0) + faint)
        alpha = (share + finer).clamp(1 - PLAY * (1 - share), PLAY * share).clamp(0, 1)
        own = (rgb + (1 - alpha) * line).clamp(0, 1)
        painted = self.paint(own)
        mixed = rgb + alpha * (painted - own)
        mixed = mixed.lerp(self._retinted(mixed), stain * smoothstep(alpha, 0.9, 0.5))
        expected = outer.lerp(painted, alpha)
        mixed = mixed.lerp(self._despilled(mixed, expected), smoothstep(nearby, 0.03, 0.16))
        # On the edge itself a photo's color is too coarse to unmix, so it is made anew.
        on_edge = smoothstep(nearby, 0.2, 0.4) / (1 + self.matte.blur**2)
        mixed = mixed.lerp(expected + luminance(mixed - expected), on_edge)
        return mixed.lerp(rgb, smoothstep(length(self.paint(rgb) - rgb), 0.06, 0.02))  # a print

    def _retinted(self, rgb: Tensor) -> Tensor:
        """As strongly tinted by the new paint as it was by the old one."""
        own, old, new = (one - luminance(one) for one in (rgb, self.old, self.new))
        return luminance(rgb) + new * (length(own) / length(old).maximum(length(new))).nan_to_num()

    def _despilled(self, rgb: Tensor, expected: Tensor) -> Tensor:
        """What `rgb` has of the old paint's tint, beyond `expected`, is exchanged as paint too."""
        excess, old, new = (one - luminance(one) for one in (rgb - expected, self.old, self.new))
        amount = (excess * old).sum(0, keepdim=True) / (old.square().sum(0) + FAINT)
        strength = (length(old) / (length(new) + 1e-6)).clamp(max=1)
        return rgb - amount.clamp(-RINGING, 1) * old + amount.clamp(0, 1) * strength * new


def _mean_color(rgb: Tensor, share: Tensor, sigma: float) -> Tensor:
    """Near each place, on that side of the edge. Parts too thin to have a core count too."""
    weight = spatial.erode(share, 2) ** 4 + 0.05 * spatial.erode(share, 1) ** 4 + 0.005 * share**4
    sums = spatial.gaussian(torch.cat([rgb, torch.ones_like(share)]) * (weight + 1e-8), sigma)
    return sums[:3] / sums[3:]


def step_across(lab: Tensor, mask: Tensor) -> Tensor:
    """Near the mask's border, the ΔE between the colors on its two sides."""
    layers = torch.cat([lab, torch.ones_like(lab[:1])])
    inner, outer = (spatial.gaussian(layers * side, SIDE_SIGMA) for side in (mask, ~mask))
    return length(inner[:3] / (inner[3:] + 1e-6) - outer[:3] / (outer[3:] + 1e-6))[None]
