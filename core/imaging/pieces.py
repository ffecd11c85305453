"""Fills a hole with a few whole pieces of the picture, or of its mirror image.

Small patches turn a scene into mush, and large pieces keep its forms (He and Sun 2012). A smooth
guess says roughly what goes where, and graph cuts choose among the shifts that fit best.
"""

import math
from collections.abc import Callable

import torch
import torch.nn.functional as F
from torch import Tensor

from .color import length
from .grid_solvers import cheapest_labels, neighbors
from .rays import guessed
from .seams import bent, folded, joined, square, taken
from .spatial import dilate, gaussian, resize, size_of
from .spreading import spread

# Lengths are in the cells of the reduced picture, and differences in sRGB.
CUT_PIXELS, SEARCH_PIXELS = 3000, 180 * 180  # to which the hole, and the picture, are reduced
ROUGHNESS = 5.0  # its weight beside a color's. Without it, smooth pieces would win
RING = 4  # around the hole: what a piece must match
# σ of each part that shifts are sought for, in sides of the hole.
PARTS = (9.0, 0.5, 0.5, *[0.25] * 5, *[0.12] * 5, *[0.06] * 3)
SHIFTS, APART = 2, 2  # for each part, and the least distance between them
GUIDED = 1.5  # the weight of the guess beside that of the ring
LEAST_TRUST = 0.3  # of that weight, where the guess is unsure
GRAIN = 2.0  # σ: where it is unsure, it says nothing of finer forms
FAR = 1.0  # hole sides higher or lower, at which a piece costs double: texture grows with depth
MIRRORED = 0.5  # hole sides that a mirror image counts as
LOST = 0.1  # the squared misfit of what is barred or outside: in the ring, and twice in the hole
LUCK = 0.03  # in log cost, so that another seed gives another fill
SURE = 0.06  # where the rays disagree by more, their guess counts for little
STRAY, NOISE = 0.015, 0.02  # the cost of a color that no ray meets, and what they always may miss
EDGE, BARRED = 10.0, 40.0  # costs of a pixel: for each unit of misfit on the rim, and if barred
FOLLOW, FLIP = 0.45, 0.05  # and for each unit of misfit to the guess, and if mirrored
LEVEL = 0.03  # and from a hole's side higher or lower, where the guess is unsure

Guess = Callable[[Tensor, Tensor], tuple[Tensor, Tensor]]  # as `rays.guessed`


def assembled(
    rgb: Tensor,
    hole: Tensor,
    excluded: Tensor,
    seed: int,
    guess: Guess = guessed,
    *,
    ends_at_excluded: bool = False,
) -> tuple[Tensor, Tensor]:
    """The filled picture, and (2, H, W) rows and columns from each pixel to where it came from.

    `excluded` covers the hole and what not to copy. With nothing to copy, the guess stands alone.
    It goes on behind what is excluded, or with `ends_at_excluded` continues that too.
    """
    excluded = hole if excluded.all() else excluded
    hidden = hole if ends_at_excluded else excluded
    known = spread(rgb, 1 - hidden)
    values = _reduced(known, hole, 1 - dilate(hidden, 3))
    gap, barred, unseen = (_covered(one, values) for one in (hole, excluded, hidden))
    guide, doubt = guess(values, gap if unseen.all() else unseen)
    search = _ShiftSearch(values.lerp(guide, gap), gap, barred, unseen, doubt, seed)
    shifts = _enlarged(bent(known, excluded, gap > 0, search.shifts(hole)), hole)
    maps = torch.cat([search.guide[:3], (-doubt / SURE).exp()])
    guide, trust = resize(maps, size_of(hole)).split(3)
    cell = hole.shape[2] / gap.shape[2]
    guide = known.lerp(guide, hidden)
    sources = spread(guide, 1 - excluded + hidden)
    filled = rgb.lerp(joined(guide, sources, trust, hole, hidden, shifts, cell), hole)
    outlines = hole * dilate(hidden - hole, 1)  # of what stands in front, which would be jagged
    return filled.lerp(gaussian(filled, 0.8), outlines), _offsets(shifts)


def offsets_in(rgb: Tensor, hole: Tensor, excluded: Tensor) -> Tensor:
    """As `assembled` gives them, for a hole that is filled already."""
    values = _reduced(rgb, hole, torch.ones_like(hole))
    gap, barred = (_covered(one, values) for one in (hole, excluded))
    search = _ShiftSearch(values, gap, barred, barred, 0 * gap, 0)
    return _offsets(_enlarged(search.shifts(hole).float(), hole))


def _reduced(rgb: Tensor, hole: Tensor, sharp: Tensor) -> Tensor:
    """The colors and their roughness, which is measured where `sharp`."""
    cell = math.sqrt(max(1, float(hole.sum()) / CUT_PIXELS, hole.numel() / SEARCH_PIXELS))
    rough = gaussian((rgb - gaussian(rgb, 1.5)).abs().mean(0, keepdim=True), 2.0)
    values = torch.cat([rgb, ROUGHNESS * spread(rough, sharp)])
    return resize(values, size_of(hole).scaled(1 / cell))


def _covered(mask: Tensor, like: Tensor) -> Tensor:
    return F.adaptive_max_pool2d(mask.cpu(), like.shape[1:]).to(mask)  # MPS has no uneven cells


def _enlarged(shifts: Tensor, like: Tensor) -> Tensor:
    return F.interpolate(shifts[None], like.shape[1:], mode="nearest-exact")[0]


def _offsets(shifts: Tensor) -> Tensor:
    """Without the detour through the mirror image."""
    places = torch.ones_like(shifts[0]).nonzero().view(*shifts.shape[1:], 2)
    return (folded(places + shifts.movedim(0, -1), shifts.shape[2]) - places).movedim(-1, 0)


class _ShiftSearch:
    """Compares the hole with the picture and its mirror image under all shifts at once, by FFT."""

    def __init__(
        self, guide: Tensor, hole: Tensor, barred: Tensor, unseen: Tensor, doubt: Tensor, seed: int
    ):
        self.guide, self.hole, self.doubt, self.seen = guide, hole, doubt, 1 - unseen
        # A piece that ran into its own mirror image would look like a butterfly.
        barred = F.pad(barred[..., 1:-1], (1, 1), value=1.0) if hole.shape[2] > 8 else barred
        self.sources, self.inside = torch.cat([guide, barred]), hole[0] > 0
        self.unsure = 1 - (-doubt / SURE).exp()
        self.trust = GUIDED * (1 - (1 - LEAST_TRUST) * self.unsure)
        self.weight = dilate(hole, RING) * self.seen + self.trust * hole
        self.power, self.zone = guide.square().sum(0, keepdim=True), dilate(hole, 1)[0] > 0
        index = (self.zone.flatten().cumsum(0) - 1).view_as(hole)
        self.around = taken(index, self.inside.nonzero() + square(1, hole).view(-1, 1, 2))[0]
        height, width = self.inside.shape
        self.shape = 16 * math.ceil(1.7 * height / 16), 2 * width
        # The guess is smooth, and a piece must not lose for having texture.
        grain = self.power - gaussian(guide, GRAIN).square().sum(0, keepdim=True)
        donors = (1 - barred) * torch.cat([self.power, grain, guide, torch.ones_like(hole)])
        self.donors = torch.fft.rfft2(torch.cat([donors, donors.flip(2)], 2), self.shape)
        down, across = (torch.fft.fftfreq(n, 1 / n).round().to(hole) for n in self.shape)
        self.all = torch.stack(torch.meshgrid(down, across, indexing="ij"), -1).long()
        luck = torch.randn(self.shape, generator=torch.Generator().manual_seed(seed % 2**63))
        self.factor = (LUCK * luck.to(hole)).exp()

    def shifts(self, like: Tensor) -> Tensor:
        """(2, h, w): the shift that each cell of the hole takes, in the pixels of `like`.

        Shifts are sought for the whole of it, and then for the parts that are served worst so far.
        """
        places, least = self.inside.nonzero().float(), torch.zeros_like(self.hole)
        center, fresh, found = places.mean(0), torch.ones_like(places[:, 0]), []
        for share in PARTS:
            best = self._best_for(center, share * math.sqrt(len(places)))
            found.append((best, *self._fit(best)))
            least[0, self.inside] = torch.cat([cost for _, cost, _ in found]).amin(0) + 0.1
            center = places[(gaussian(least, 2.0)[0, self.inside] * fresh).argmax()]
            fresh *= 1 - 0.9 * (-(places - center).square().sum(1) / (len(places) / 16)).exp()
        tried, costs, colors = (torch.cat(each) for each in zip(*found, strict=True))
        scale = like.new_tensor(like.shape[1:]) / like.new_tensor(self.inside.shape)
        chosen = tried[cheapest_labels(costs, colors, neighbors(self.inside))]
        shifts = tried.new_zeros(2, *self.inside.shape)
        shifts[:, self.inside] = (chosen * scale).round().long().T
        return shifts

    def _best_for(self, center: Tensor, sigma: float) -> Tensor:
        """The (SHIFTS, 2) shifts that fit a part best. None comes twice."""
        y, x = (torch.arange(n).to(center) - center[axis] for axis, n in enumerate(self.zone.shape))
        part = (-(y[:, None] ** 2 + x**2) / (2 * sigma**2)).exp()
        own, inner = (
            F.normalize((part * one).flatten(), 1, 0).view_as(one)
            for one in (self.weight, self.hole)
        )
        terms = (
            own,
            -own * self.hole * self.unsure,
            -2 * own * self.guide,
            own * (self.power - LOST) - 2 * LOST * inner,
        )
        spectrum = (self.donors * torch.fft.rfft2(torch.cat(terms), self.shape).conj()).sum(0)
        misfit = torch.fft.irfft2(spectrum, self.shape) + 3 * LOST + (2 * NOISE) ** 2
        lands = center[1] + self.all[0, :, 1]
        source = folded(center + self.all[0], len(x))[:, 1]
        far = (self.all[:, :1, 0].abs() + (source - center[1]).abs() / 6) / self.hole.sum().sqrt()
        unsure = (inner * self.unsure).sum()
        misfit *= 1 + (far * (0.3 + unsure) + MIRRORED * ((source - lands).abs() > 0.5)) / FAR
        best = []
        for _ in range(SHIFTS):
            best.append(shift := self.all.flatten(0, 1)[(misfit * self.factor).argmin()])
            near = torch.arange(1 - APART, APART, device=shift.device)
            rows, columns = ((at + near) % n for at, n in zip(shift, self.shape, strict=True))
            self.factor[rows[:, None], columns] = math.inf
        return torch.stack(best)

    def _fit(self, shifts: Tensor) -> tuple[Tensor, Tensor]:
        """For each shift and each cell of the hole: its cost, and the colors that it gives."""
        places = self.zone.nonzero() + shifts[:, None]
        moved, barred = taken(self.sources, places).transpose(0, 1).split(len(self.guide), 1)
        barred = barred[:, 0] + (places[..., 0] < 0) + (places[..., 0] >= len(self.zone))
        misfit, within = moved - self.guide[:, self.zone], self.inside[self.zone]
        apart = misfit.square().sum(1, keepdim=True).sqrt() * self.seen[:, self.zone]
        means = torch.cat([misfit, apart], 1)[..., self.around].mean(2)
        broad, rim = length(means[:, :-1].transpose(0, 1)), means[:, -1]
        usual = (NOISE + self.doubt[0] + self.guide[3] / 2)[self.inside]
        stray = (length(misfit[:, :3, within].transpose(0, 1)) / usual - 2).clamp(0, 8).square()
        cost = (
            EDGE * rim
            + FOLLOW * (self.trust * (1 - self.unsure / 2))[0, self.inside] * broad
            + STRAY * stray
        )
        cost += (
            LEVEL
            * self.unsure[0, self.inside]
            * (shifts[:, :1].abs() / self.hole.sum().sqrt()).clamp(max=1)
        )
        cost += FLIP * ((places[:, within, 1] < 0) | (places[:, within, 1] >= self.zone.shape[1]))
        return cost + BARRED * barred[:, within], moved[..., within]
