"""A small network that estimates alpha near a rough outline, from color cues.

It is shown distances between colors and never a color itself, so it carries over to any subject.
`scripts/fit_edges.py` fits it, on alphamatting.com (Rhemann et al. 2009) and DUTS (Wang, Lu et al.
2017).
"""

from pathlib import Path
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch.func import functional_call

from ..runtime.weights import fitted_weights
from .masks import distance_from, joined_to
from .outline import cell_of
from .spatial import bounds, gaussian, resize, size_of
from .spreading import spread

WEIGHTS_FILE = Path(__file__).with_name("edge_net.safetensors")
CUES, WIDTH = 13, 16
SNAP = 0.07  # alphas this near to 0 or 1 are noise
PLAIN, BUSY = 0.1, (0.08, 0.4)  # a side's variance over the squared distance between the sides
DIM = (0.05, 0.14)  # a distance between the sides in sRGB, from too faint to clear
GRAIN = 3.0  # times the background's fine detail, as a share of that distance, is no strand

LIKELY = (0.28, 0.5)  # a chance of strands

# Lengths are in the cells of `cell_of`.
REACH = 10.0  # how far from the outline a strand or a gap is looked for
PURE_INSIDE, PURE_OUTSIDE = 2.0, 3.5  # colors this far from the outline are taken as unmixed
LOCAL_SIGMA = 3.0
SAMPLES, NEIGHBORS = 5000, 5  # of each side; and of those, the nearest in color and place
COLOR_PER_CELL = 0.004  # the distance in sRGB that counts as much as one cell
FEATHER = (-0.5, 0.8)  # where hair that cannot be told from its background fades
ALONG = 5.0  # fraying is averaged this far
FRAYED = (0.22, 0.38)  # an edge's mean distance from a smooth line: from noise to hair


class EdgeNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Conv2d(CUES, WIDTH, 1)
        self.layers = nn.ModuleList(
            nn.Conv2d(WIDTH, WIDTH, 3, padding=step, dilation=step) for step in (1, 5, 2, 1)
        )
        self.last = nn.Conv2d(WIDTH, 1, 1)

    def forward(self, cues: Tensor) -> Tensor:
        """(B, 1, H, W) logits, as a correction of the rough mask."""
        state = F.relu(self.first(cues))
        for layer in self.layers:
            state = state + F.relu(layer(state))
        return self.last(state) + 3 * cues[:, :1]


class Side(NamedTuple):
    """The unmixed colors on one side of an outline."""

    pure: Tensor  # where they are
    color: Tensor  # their mean around each pixel
    spread: Tensor  # and their deviation

    @classmethod
    def of(cls, rgb: Tensor, depth: Tensor, margin: float, cell: float) -> "Side":
        """`depth` is above 0 on this side. Where it is too thin to be pure, all of it counts."""
        pure = depth >= min(margin, float(depth.max()) / 2)
        moments = torch.cat([rgb, _length(rgb) ** 2, torch.ones_like(depth)])
        moments *= pure + 0.02 * (depth > 0)
        sums = gaussian(moments, LOCAL_SIGMA * cell) + 0.01 * gaussian(moments, REACH * cell)
        mean, power = (sums[:4] / (sums[4:] + 1e-9)).split(3)
        return cls(pure, mean, (power - _length(mean) ** 2).clamp_(min=0).sqrt_())


def strand_alpha(
    inside: Tensor, drawn: Tensor, rgb: Tensor, strands: Tensor | None
) -> tuple[Tensor, Tensor]:
    """The matte that a rough, boolean mask stands for, and how far its edge is frayed.

    The net decides pixel by pixel, which is right for hair and leaves a cup's rim ragged. So it
    counts only where `strands` are likely, and where it departs from the `drawn` outline's depth.
    """
    cell, soft, frayed = cell_of(inside), inside.float(), torch.zeros_like(drawn)
    likely = torch.ones_like(soft)
    if strands is not None:
        own = spread(strands, resize(soft, size_of(strands)) ** 2)
        likely = _linstep(resize(own, size_of(rgb)), *LIKELY)
    if (box := bounds(likely * (drawn.abs() < 1))) is None:
        return soft, frayed
    box = box.grown(round(REACH * cell))
    at = slice(None), box.rows, box.columns
    soft[at], frayed[at] = _near_outline(signed_depth(inside)[at], drawn[at], rgb[at], cell)
    soft *= joined_to(inside, soft > 0, diagonal=True)  # strands hang on the subject; specks do not
    return soft, _linstep(frayed, 0.5, 1) if strands is None else likely


def _near_outline(depth: Tensor, drawn: Tensor, rgb: Tensor, cell: float) -> tuple[Tensor, Tensor]:
    fore, back = sides(depth, rgb, cell)
    cues = edge_cues(depth, rgb, fore, back, cell)[None]
    with torch.device("meta"):
        net = EdgeNet()
    inputs = (cues.contiguous(memory_format=torch.channels_last),)
    alpha = functional_call(net, fitted_weights(WEIGHTS_FILE), inputs)[0].sigmoid()
    contrast = _length(fore.color - back.color) ** 2 + 1e-3
    # Between two plain colors, no pixel is more opaque than its place on the line between them.
    plain = 1 - _linstep((fore.spread**2 + back.spread**2) / contrast, 0, PLAIN)
    mixed = _linstep(_mixture(rgb, fore.color, back.color), -1, 1)
    alpha = alpha.lerp(mixed.minimum(alpha), plain * _linstep(1 - alpha, 0, SNAP))
    # A strand must stand out from the background's own grain.
    clear = (back.pure & (alpha < SNAP)) + 1e-4
    grain = gaussian(_detail(rgb) * clear, REACH * cell) / gaussian(clear, REACH * cell)
    faint = (GRAIN * grain / contrast.sqrt()).clamp_(1e-3, 0.5)
    alpha *= _linstep(alpha / faint, 1, 2).maximum(_linstep(depth, -1, 0))
    # On a busy background the net takes twigs for hair, so there the outline holds, feathered.
    busy = _linstep(back.spread**2 / contrast, *BUSY) * _linstep(depth.abs(), 0, 1.5)
    busy = busy.maximum(1 - _linstep(contrast.sqrt(), *DIM))
    far = _linstep(depth.abs(), REACH - 2, REACH)
    feathered, line = _linstep(drawn / cell, *FEATHER), (1 - drawn.abs()).clamp_(min=0)
    alpha = _linstep(alpha.lerp(feathered, busy.maximum(far)), SNAP, 1 - SNAP)
    apart, length = (gaussian(one, ALONG * cell) for one in ((alpha - feathered).abs(), line))
    frayed = _linstep(apart / (length + 1e-3) / cell, *FRAYED).maximum(plain)
    return feathered.lerp(alpha, frayed), frayed


def sides(depth: Tensor, rgb: Tensor, cell: float) -> tuple[Side, Side]:
    return Side.of(rgb, depth, PURE_INSIDE, cell), Side.of(rgb, -depth, PURE_OUTSIDE, cell)


def signed_depth(mask: Tensor) -> Tensor:
    """The distance from the outline in cells, above 0 inside."""
    return torch.where(mask, distance_from(~mask) - 0.5, 0.5 - distance_from(mask)) / cell_of(mask)


def edge_cues(depth: Tensor, rgb: Tensor, fore: Side, back: Side, cell: float) -> Tensor:
    """(CUES, H, W)"""
    (like_fore, to_fore), (like_back, to_back) = (
        _nearest_colors(rgb, side.pure, depth.abs() < REACH, cell) for side in (fore, back)
    )
    sizes = [fore.spread, back.spread, to_fore, to_back, _detail(rgb)]
    sizes += [_length(fore.color - back.color), _length(like_fore - like_back)]
    return torch.cat(
        [
            depth.tanh(),
            (depth / REACH).clamp(-1, 1) * 2,
            _mixture(rgb, fore.color, back.color),
            _mixture(rgb, like_fore, like_back),
            2 * (to_back - to_fore) / (to_back + to_fore + 1e-3),
            _length(rgb - back.color).div(back.spread + 0.01).log1p() - 1,
            *((size + 0.004).log() + 3 for size in sizes),
        ]
    )


def _length(colors: Tensor) -> Tensor:
    return colors.square().sum(0, keepdim=True).sqrt()


def _detail(rgb: Tensor) -> Tensor:
    return _length(rgb - gaussian(rgb, 1.0))


def _mixture(rgb: Tensor, fore: Tensor, back: Tensor) -> Tensor:
    """A pixel's place on the line between two colors: -1 at `back`, 1 at `fore`."""
    line = fore - back
    place = ((2 * rgb - fore - back) * line).sum(0, keepdim=True) / (_length(line) ** 2 + 1e-3)
    return place.clamp_(-1.5, 1.5)


def _linstep(values: Tensor, low: float, high: float) -> Tensor:
    return ((values - low) / (high - low)).clamp_(0, 1)


def _nearest_colors(rgb: Tensor, pure: Tensor, band: Tensor, cell: float) -> tuple[Tensor, Tensor]:
    """For each pixel of the band, the mean color of its nearest `pure` pixels, and their distance.

    As in KNN matting (Chen et al. 2012), near is in color and in place, so that a gap between two
    leaves is matched with the sky farther out.
    """
    from scipy.spatial import KDTree

    def points(where: Tensor) -> Tensor:
        places = where[0].nonzero() * (COLOR_PER_CELL / cell)
        return torch.cat([rgb[:, where[0]].T, places], 1).cpu()

    samples = points(pure & band)
    order = torch.randperm(len(samples), generator=torch.Generator().manual_seed(0))
    samples = samples[order[:SAMPLES]]
    ranks = range(1, min(NEIGHBORS, len(samples)) + 1)
    distances, nearest = KDTree(samples.numpy()).query(points(band).numpy(), list(ranks), eps=1.0)
    found = [samples[torch.from_numpy(nearest), :3], torch.from_numpy(distances).float()[..., None]]
    maps = rgb.new_zeros(4, *rgb.shape[1:])
    maps[:, band[0]] = torch.cat(found, -1).mean(1).T.to(rgb.device)
    return maps[:3], maps[3:]
