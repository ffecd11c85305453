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
from .tiles import strips

RIM = 4  # pixels at working size: old paint bleeds this far, in a JPEG most
SOFTNESS, PLAY = 1.3, 8.0  # σ of the mask's edge; how many times more of a side a pixel may hold
RINGING = 0.15  # of the old tint: sharpening leaves this much of its opposite beside it
SIDE_SIGMA, NO_EDGE = 2.0, 9.0  # pixels over which a border's sides are averaged; their ΔE
FAINT = 0.003  # a squared distance in sRGB that says nothing about a mixture or a tint


@dataclass(frozen=True, eq=False)
class PaintEdge:
    rgb: Tensor  # the whole source
    mask: Tensor  # of the paint, at any size
    paint: Callable[[Tensor], Tensor]
    old: Tensor  # the two paints, in sRGB
    new: Tensor
    softness: int = 1  # times the usual width of the edge

    def joined(self, painted: Tensor, box: Box) -> Tensor:
        """That box of the result. `painted` is the box painted all over, and is overwritten."""
        size = box.frame.working
        small, mask = (spatial.resize(one, size) for one in (self.rgb, self.mask.to(painted)))
        sides = [_mean_color(small, side, self.softness) for side in (mask, 1 - mask)]
        maps = torch.cat([*sides, spatial.gaussian(mask, SOFTNESS * self.softness)])
        rim = RIM * self.softness
        zones = spatial.resize_part(spatial.dilate(mask, rim) + spatial.erode(mask, rim), box)
        source = self.rgb[:, box.rows, box.columns]
        for rows in strips(zones, 4):
            before, after, zone = source[:, rows], painted[:, rows], zones[0, rows]
            after.lerp_(before, (zone < 1).float())
            y, x = ((zone - 1).abs() < 0.5).nonzero().T
            places = torch.stack([x + box.left, y + box.top + rows.start], -1)[:, None] + 0.5
            beside = spatial.sample_at(maps, 2 * places / constant(box.frame, maps) - 1)
            after[:, y, x] = self._exchanged(before[:, y, x, None], *beside.split(3))[..., 0]
        return painted

    def _exchanged(self, rgb: Tensor, inner: Tensor, outer: Tensor, outline: Tensor) -> Tensor:
        line = inner - outer
        along = ((rgb - outer) * line).sum(0, keepdim=True)
        faint = FAINT * self.softness**2
        alpha = (along + faint * outline) / (line.square().sum(0, keepdim=True) + faint)
        alpha = alpha.clamp(1 - PLAY * (1 - outline), PLAY * outline).clamp(0, 1)
        own = (rgb + (1 - alpha) * line).clamp(0, 1)
        painted = self.paint(own)
        return self._despilled(rgb + alpha * (painted - own), outer.lerp(painted, alpha))

    def _despilled(self, rgb: Tensor, expected: Tensor) -> Tensor:
        """What `rgb` has of the old paint's tint, beyond `expected`, takes the new one's."""
        excess, old, new = (one - luminance(one) for one in (rgb - expected, self.old, self.new))
        amount = (excess * old).sum(0, keepdim=True) / (old.square().sum(0) + FAINT)
        strength = (length(old) / (length(new) + 1e-6)).clamp(max=1)
        return rgb - amount.clamp(-RINGING, 1) * old + amount.clamp(0, 1) * strength * new


def _mean_color(rgb: Tensor, side: Tensor, scale: int) -> Tensor:
    """Near each place, on that side of the edge. Parts too thin to have a core count too."""
    weight = spatial.erode(side, 2 * scale) + 0.1 * spatial.erode(side, scale) + 0.01 * side + 1e-6
    sums = spatial.gaussian(torch.cat([rgb * weight, weight]), scale * RIM / 2)
    return sums[:3] / sums[3:]


def step_across(lab: Tensor, mask: Tensor) -> Tensor:
    """Near the mask's border, the ΔE between the colors on its two sides."""
    layers = torch.cat([lab, torch.ones_like(lab[:1])])
    inner, outer = (spatial.gaussian(layers * side, SIDE_SIGMA) for side in (mask, ~mask))
    return length(inner[:3] / (inner[3:] + 1e-6) - outer[:3] / (outer[3:] + 1e-6))[None]
