"""Fills a hole with a few whole pieces of the picture, joined where their seams show least.

Small patches turn a scene into mush, and large pieces keep its forms (He and Sun 2012). A smooth
guess says roughly what goes where, graph cuts choose among the shifts that fit best, and the seams
are closed in the gradient domain (Pérez et al. 2003).
"""

import math
from collections.abc import Callable, Iterator

import torch
import torch.nn.functional as F
from torch import Tensor

from .color import length
from .grid_solvers import cheapest_labels, least_squares, neighbors
from .rays import guessed
from .spatial import dilate, gaussian, resize, size_of
from .spreading import spread

# Lengths are in the pixels of the reduced picture, and differences in sRGB.
CUT_PIXELS, SEARCH_PIXELS = 3500, 200 * 200  # to which the hole, and the picture, are reduced
ROUGHNESS = 5.0  # its weight beside a color's. Without it, smooth pieces would win
RING = 4  # around the hole: what a piece must match
# σ of each part that shifts are sought for, in sides of the hole.
PARTS = (9.0, 0.5, 0.5, *[0.25] * 5, *[0.12] * 5, *[0.06] * 5)
SHIFTS, APART = 2, 2  # for each part, and the least distance between them
GUIDED = 1.5  # the weight of the guess beside that of the ring
FAR = 1.0  # hole sides higher or lower, at which a piece costs double: texture grows with depth
LOST = 0.1  # the squared misfit of what is barred or outside: in the ring, and twice in the hole
LUCK = 0.03  # in log cost, so that another seed gives another fill
SURE = 0.06  # where the rays disagree by more, their guess counts for little
STRAY, NOISE = 0.04, 0.04  # the cost of a color that no ray meets, and what they always may miss
EDGE, BARRED = 10.0, 40.0  # costs of a pixel: for each unit of misfit on the rim, and if barred
LEVEL = 0.01  # the cost of a pixel from a hole's side higher or lower
STEP = 0.15  # the largest seam that counts as one of light. A thing must not bleed into the fill
HELD, FREE = 3.0, 15.0  # broader colors than these follow a sure guess, and the piece's own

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
    known, excluded = spread(rgb, 1 - hole), hole if excluded.all() else excluded
    hidden = hole if ends_at_excluded else excluded
    values, step = _reduced(known, hole, 1 - dilate(hole, 3))
    gap, barred, unseen = (
        F.max_pool2d(one, step, ceil_mode=True) for one in (hole, excluded, hidden)
    )
    guide, doubt = guess(values, gap if unseen.all() else unseen)
    search = _ShiftSearch(values.lerp(guide, gap), gap, barred, unseen, doubt, seed)
    offsets = _enlarged(search.offsets(), step, hole)
    maps = torch.cat([search.guide[:3], (-doubt / SURE).exp()])
    guide, trust = resize(maps, size_of(hole)).split(3)
    guide = known.lerp(guide, hole)
    return _joined(guide, hole, excluded, hidden, offsets, trust, step), offsets


def offsets_in(rgb: Tensor, hole: Tensor, excluded: Tensor) -> Tensor:
    """As `assembled` gives them, for a hole that is filled already."""
    values, step = _reduced(rgb, hole, torch.ones_like(hole))
    gap, barred = (F.max_pool2d(one, step, ceil_mode=True) for one in (hole, excluded))
    return _enlarged(_ShiftSearch(values, gap, barred, barred, 0 * gap, 0).offsets(), step, hole)


def _reduced(rgb: Tensor, hole: Tensor, sharp: Tensor) -> tuple[Tensor, int]:
    """The colors and their roughness, which is measured where `sharp`, and the factor."""
    step = math.ceil(math.sqrt(max(float(hole.sum()) / CUT_PIXELS, hole.numel() / SEARCH_PIXELS)))
    rough = gaussian((rgb - gaussian(rgb, 1.5)).abs().mean(0, keepdim=True), 2.0)
    values = torch.cat([rgb, ROUGHNESS * spread(rough, sharp)])
    return F.avg_pool2d(values, step, ceil_mode=True), step


def _enlarged(offsets: Tensor, step: int, like: Tensor) -> Tensor:
    offsets = step * offsets.repeat_interleave(step, 1).repeat_interleave(step, 2)
    return offsets[:, : like.shape[1], : like.shape[2]]


class _ShiftSearch:
    """Compares the hole with the picture under all shifts at once, by FFT."""

    def __init__(
        self, guide: Tensor, hole: Tensor, barred: Tensor, unseen: Tensor, doubt: Tensor, seed: int
    ):
        self.guide, self.hole, self.barred, self.doubt = guide, hole, barred, doubt
        self.seen = 1 - unseen
        self.trust = GUIDED * (0.3 + 0.7 * (-doubt / SURE).exp())
        self.weight = dilate(hole, RING) * self.seen + self.trust * hole
        self.power, self.zone = guide.square().sum(0, keepdim=True), dilate(hole, 1)[0] > 0
        self.shape = [16 * math.ceil(1.7 * side / 16) for side in hole.shape[1:]]
        donors = (1 - barred) * torch.cat([self.power, guide, torch.ones_like(hole)])
        self.donors = torch.fft.rfft2(donors, self.shape)
        down, across = (torch.fft.fftfreq(n, 1 / n).round().to(hole) for n in self.shape)
        self.shifts = torch.stack(torch.meshgrid(down, across, indexing="ij"))
        luck = torch.randn(self.shape, generator=torch.Generator().manual_seed(seed % 2**63))
        far = (down.abs()[:, None] + across.abs() / 6) / (FAR * hole.sum().sqrt())
        self.factor = (1 + far) * (LUCK * luck.to(far)).exp()

    def offsets(self) -> Tensor:
        """(2, H, W): the shift that each pixel of the hole takes.

        Shifts are sought for the whole of it, and then for the parts that are served worst so far.
        """
        inside = self.hole[0] > 0
        places = inside.nonzero().float()
        center, fresh, found = places.mean(0), torch.ones_like(places[:, 0]), []
        for share in PARTS:
            sigma = share * math.sqrt(len(places))
            found += [(one, *self._fit(one)) for one in self._best_for(center, sigma)]
            least = torch.zeros_like(self.hole)
            least[0, inside] = torch.stack([cost for _, cost, _ in found]).amin(0) + 0.1
            center = places[(gaussian(least, 2.0)[0, inside] * fresh).argmax()]
            fresh *= 1 - 0.9 * (-(places - center).square().sum(1) / (len(places) / 16)).exp()
        shifts, costs, colors = (torch.stack(each) for each in zip(*found, strict=True))
        offsets = shifts.new_zeros(2, *inside.shape)
        offsets[:, inside] = shifts[cheapest_labels(costs, colors, neighbors(inside))].T
        return offsets

    def _best_for(self, center: Tensor, sigma: float) -> Iterator[Tensor]:
        """The shifts that fit a part best. None comes twice."""
        y, x = (torch.arange(n).to(center) - center[axis] for axis, n in enumerate(self.zone.shape))
        part = (-(y[:, None] ** 2 + x**2) / (2 * sigma**2)).exp()
        own, inner = (
            F.normalize((part * one).flatten(), 1, 0).view_as(one)
            for one in (self.weight, self.hole)
        )
        terms = own, -2 * own * self.guide, own * (self.power - LOST) - 2 * LOST * inner
        spectrum = (self.donors * torch.fft.rfft2(torch.cat(terms), self.shape).conj()).sum(0)
        misfit = torch.fft.irfft2(spectrum, self.shape) + 3 * LOST + NOISE**2
        for _ in range(SHIFTS):
            shift = self.shifts.flatten(1)[:, (misfit * self.factor).argmin()]
            self.factor[(self.shifts - shift[:, None, None]).abs().amax(0) < APART] = math.inf
            yield shift.long()

    def _fit(self, shift: Tensor) -> tuple[Tensor, Tensor]:
        """For the hole's pixels: what it costs to take that shift, and the colors that it gives."""
        moved, is_barred = taken(self.guide, self.barred, self.zone.nonzero() + shift)
        misfit, inside = torch.zeros_like(self.guide), self.hole[0] > 0
        misfit[:, self.zone] = moved - self.guide[:, self.zone]
        both = torch.cat([misfit, length(misfit) * self.seen])
        broad, rim = F.avg_pool2d(both, 3, 1, 1)[:, inside].split(len(misfit))
        broad, within = length(broad), inside[self.zone]
        stray = (broad / (NOISE + self.doubt[0, inside]) - 2).clamp(min=0).square()
        cost = EDGE * rim[0] + 0.4 * self.trust[0, inside] * broad + STRAY * stray
        cost += LEVEL * (shift[0].abs() / self.hole.sum().sqrt()).clamp(max=1)
        return cost + BARRED * is_barred[within], moved[:, within]


def _joined(
    guide: Tensor,
    hole: Tensor,
    excluded: Tensor,
    hidden: Tensor,
    offsets: Tensor,
    trust: Tensor,
    step: int,
) -> Tensor:
    """The colors whose slopes are nearest to those of the pieces."""
    zone = dilate(hole, 1)[0] > 0
    places, pairs, inside = zone.nonzero(), neighbors(zone), hole[0, zone] > 0
    pairs = pairs[:, inside[pairs].any(0)]
    shifts, own = offsets[:, zone].T, guide[:, zone]
    copy, is_barred = taken(guide, excluded, places + shifts)
    copy = copy.where(inside & ~is_barred, own)
    # Across a seam, each piece says how it would have gone on.
    ends = places[pairs]
    sides = [taken(guide, excluded, ends + shifts[end]) for end in pairs]
    says = torch.stack([~lost.any(0) for _, lost in sides]) & inside[pairs]
    slopes = torch.stack([values[:, 0] - values[:, 1] for values, _ in sides], 1)
    slope = (slopes * says).sum(1) / says.sum(0).clamp(min=1)
    seam = (copy[:, pairs[0]] - copy[:, pairs[1]] - slope).square().mean(0)
    is_rim, is_other = ~inside[pairs].all(0), (hidden - hole)[0, zone][pairs].any(0)
    links = (1 / (1 + seam / STEP**2) ** 2).where(is_rim, 1) * ~is_other
    held = trust[0, zone].square() / (HELD * step) ** 2
    anchors = (held + 1 / (FREE * step) ** 2).where(inside & ~is_barred, 1e3 ** (~inside).float())
    filled = guide.clone()
    filled[:, zone] = least_squares(copy.lerp(own, held / anchors), anchors, pairs, slope, links)
    return guide.lerp(filled.clamp(0, 1), hole)


def taken(values: Tensor, barred: Tensor, places: Tensor) -> tuple[Tensor, Tensor]:
    """The values at (..., 2) rows and columns, and whether those are barred or outside."""
    within = places.clamp(min=0).minimum(places.new_tensor(values.shape[1:]) - 1)
    y, x = within.unbind(-1)
    return values[:, y, x], (barred[0, y, x] > 0) | (within != places).any(-1)
