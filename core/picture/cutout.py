"""Cuts an object out, with edges that keep none of the background's color."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor

from ..imaging.color import luminance
from ..imaging.masks import without_specks
from ..imaging.matte_net import thing_matte
from ..imaging.matting import FAINT_CONTRAST
from ..imaging.outline import drawn_depth
from ..imaging.smoothing import smoothstep
from ..imaging.spatial import dilate, resize, sample_at, size_of
from ..imaging.spreading import spread
from . import Picture

# In pixels of the matte.
FEATHER = 1.7  # the width of a firm edge. An enlargement widens it by only the root of its scale
RIM = 3.0  # a lens and JPEG carry the background's color this far inside

SURE = 0.93  # an alpha that overrules the rough mask
LIKELY = (0.28, 0.5)  # a chance of strands


@dataclass(frozen=True, eq=False)
class Cutout:
    """A matte with foreground and background colors. It applies to its picture at any size."""

    alpha: Tensor  # (1, h, w)
    fore: Tensor  # the object's colors, extended past its edge
    back: Tensor  # the background's, extended under the object
    # Of a rough mask: the distance inside its drawn outline, and how far that outline holds.
    depth: Tensor | None = None
    firm: Tensor | None = None

    @classmethod
    def of(cls, rgb: Tensor, mask: Tensor, rough: bool, strands: Tensor | None = None) -> "Cutout":
        """`strands` is the chance of hair or fur, at any size. Without it, they may be anywhere."""
        size = size_of(rgb)
        if not rough:
            small = resize(mask, size).clamp(0, 1)  # rounding can leave it over 1, and its root NaN
            return cls(mask, _colors(rgb, small), _colors(rgb, 1 - small))
        inside = without_specks(resize(mask, size) > 0.5)
        soft, frayed = thing_matte(rgb, inside), _frayed(inside, strands)
        # A firm edge is redrawn as a smooth curve, and moves only where the network is sure.
        depth = drawn_depth(without_specks(soft > SURE + (1 - 2 * SURE) * inside), rgb)
        alpha = smoothstep(depth / FEATHER + 0.5).lerp(soft, frayed)
        core = smoothstep(2 * depth / dilate(depth, 3).clamp(0.1, RIM) - 1)  # a stem has one too
        fore = spread(rgb, alpha**4 * (core + 0.02 * frayed))
        return cls(alpha, fore, _colors(rgb, 1 - alpha), depth, 1 - frayed)

    @property
    def touched(self) -> Tensor:
        """Where `lifted` may change a pixel, with one to spare for larger copies of this mask."""
        if self.depth is None:
            return self.alpha < 1
        return dilate((self.alpha < 1) | (self.depth < RIM), 1)

    def redrawn(self, alpha: Tensor, move: Callable[[Tensor], Tensor], scale: float) -> Tensor:
        """`alpha` is a copy that `move` enlarged by `scale`. Its firm edges become crisp again."""
        if self.depth is None or self.firm is None or scale <= 1:
            return alpha
        choke = (scale**0.5 - 1) / 2  # the edge narrows from the outside, where the old color is
        crisp = smoothstep(move(self.depth).mul(scale**0.5 / FEATHER).add_(0.5 - choke / 2))
        return alpha.lerp(crisp, move(self.firm).clamp(0, 1))

    def lifted(self, picture: Picture) -> Picture:
        """The object alone. Beyond `touched`, its pixels are unchanged."""
        size, rgb = picture.size, picture.rgb.clone()
        scale, alpha = size.width / self.alpha.shape[2], resize(self.alpha, size).clamp(0, 1)
        alpha = self.redrawn(alpha, lambda values: resize(values, size), scale)
        edge = alpha < 1 if self.depth is None else (alpha < 1) | (resize(self.depth, size) < RIM)
        rows, columns = (edge & dilate(alpha > 0, 2))[0].nonzero().T
        places = torch.stack([(columns + 0.5) / size.width, (rows + 0.5) / size.height], -1) * 2 - 1
        fore, back = (sample_at(side, places) for side in (self.fore, self.back))
        seen, share, line = rgb[:, rows, columns], alpha[:, rows, columns], fore - back
        depth, firm = (
            torch.zeros_like(share) if one is None else sample_at(one, places)
            for one in (self.depth, self.firm)
        )
        if self.depth is not None:
            # Recover strands finer than the matte: project on the line between the two colors.
            step = ((seen - back.lerp(fore, share)) * line).sum(0) * (1 - firm)
            step = step / (line.square().sum(0) + (3 * FAINT_CONTRAST) ** 2)
            share = (share + step * (6 * share * (1 - share)).clamp_(max=1)).clamp_(0, 1)
            alpha[:, rows, columns] = share
        # Forte's estimate (2021): what the mixture leaves unexplained goes to the nearer side.
        own = share**2 * (seen - back.lerp(fore, share))
        if self.depth is not None:
            # The rim takes its color from farther inside. Light and shade bleed only half as far.
            light = luminance(own[..., None]).view(1, -1)
            shade = light.lerp(light * smoothstep(2 * depth / RIM), firm)
            own = shade + (own - light) * smoothstep(depth / RIM) ** 2
        rgb[:, rows, columns] = (fore + own).clamp_(0, 1)
        return Picture(rgb, alpha if picture.alpha is None else alpha * picture.alpha)


def _frayed(inside: Tensor, strands: Tensor | None) -> Tensor:
    """The chance of strands on the thing, carried out past its edge."""
    if strands is None:
        return torch.ones_like(inside, dtype=torch.float32)
    own = spread(strands, resize(inside.float(), size_of(strands)) ** 2)
    return smoothstep(resize(own, size_of(inside)), *LIKELY)


def _colors(rgb: Tensor, side: Tensor) -> Tensor:
    """Prefers pure pixels. A thin strand has none, so mixed ones get a small weight."""
    return spread(rgb, 1 - dilate(1 - side, 1) ** 0.1 * (1 - 0.02 * side**4))
