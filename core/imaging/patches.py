"""Fills a hole with patches of the picture, from coarse to fine (Wexler et al. 2007).

Patches are also compared by how rough they are, or smooth ones would win (Newson et al. 2014). The
coarsest level tries all donors. A finer one tries only those that it inherits, so large pieces of
texture stay whole.
"""

import math
from collections.abc import Callable, Iterator

import torch
import torch.nn.functional as F
from torch import Tensor

from ..runtime import Runtime
from .rays import guessed
from .spatial import dilate, gaussian
from .spreading import spread

RADIUS = 3  # of a patch
STRIDE = 3  # between the patches of the hole, each of which owns a cell
COARSEST = 600  # pixels of the hole
MOST_PAIRS = 500_000  # of a cell and a donor, at each level
STRANGER = 2.0  # times the cost of a donor that no neighbor has
PULL = 0.5  # the least share of the rays' guess in the layout that patches are matched with
ROUGHNESS = ((1.0, 7.0), (3.0, 2.0))  # σ of a band of detail, and its weight beside a color's
SMOOTH = 0.07  # of the finer band, so weighted: below it, ground has only grain
SURE = 0.06  # in sRGB: where the rays disagree by more, the patches decide the layout
FAR = 0.5  # a donor this share of the picture above or below costs double: texture grows with depth
LUCK, LOTS = 0.22, 64  # in log cost, and the side of the table that gives each offset its own
FINAL = 0.7  # per squared pixel from a patch's center, the weight that is left of its last vote
MOST_GAIN = 1.5
STEP = 0.12  # in sRGB: the largest seam that counts as one of light
AROUND = ((0, 1), (0, -1), (1, 0), (-1, 0))

Guess = Callable[[Tensor, Tensor], tuple[Tensor, Tensor]]  # as `rays.guessed`


def synthesize(
    rgb: Tensor, hole: Tensor, excluded: Tensor, seed: int, guess: Guess = guessed
) -> Tensor:
    """A `Painter`. The patches follow a smooth guess, which stands alone if none can be spared."""
    known = _with_roughness(spread(rgb, 1 - hole), hole)
    guide, doubt = guess(known, hole if excluded.all() else excluded)
    trust = (-doubt / SURE).exp()
    guide, luck, found = known.lerp(guide, hole), _luck(seed, rgb), None
    for both, gap, donors in _levels(torch.cat([guide, trust]), hole, excluded):
        values, pull = both[:-1], (PULL + (1 - PULL) * both[-1:]) * gap
        found = (
            _matched(values, gap, donors, None, luck, True)
            if found is None
            else _enlarged(found, gap)
        )
        for anew in (True, False):
            voted = values.lerp(_vote(values, gap, found, donors), gap)
            wanted = voted + pull * gaussian(values - voted, 2.0)
            found = _matched(wanted, gap, donors, found, luck, anew)
    if found is None:
        return guide[:3]
    voted, roughness = _vote(guide[:4], hole, found, donors, FINAL).split(3)
    # Donors that overlap average some of their grain away.
    gain = roughness / _with_roughness(voted, 0 * hole)[3:4].clamp(min=1e-4)
    voted += (gain.clamp(1, MOST_GAIN) - 1) * (voted - gaussian(voted, 1))
    side = math.sqrt(float(hole.sum()))
    # The rays know the broad colors better, and on smooth ground the finer ones too.
    smooth = (-guide[3:4] / SMOOTH).exp()
    for sigma, share in ((0.2 * side, 0.5 + 0.5 * trust), (max(0.03 * side, 1.5), smooth)):
        voted += share * gaussian((guide[:3] - voted) * hole, sigma)
    # A step in light is evened out. A thing that ends at the hole must not bleed into it.
    step = rgb - voted
    seam = spread(step, (dilate(hole, 1) - hole) * (-step.square().mean(0) / STEP**2).exp())
    return rgb.lerp((voted + seam).clamp(0, 1), hole)


def offsets(rgb: Tensor, hole: Tensor, excluded: Tensor) -> Tensor | None:
    """(2, H, W) rows and columns from each hole pixel to a similar patch outside `excluded`.

    `rgb` is filled already. None if no whole patch lies outside `excluded`.
    """
    luck, found = _luck(0, rgb), None
    for values, gap, donors in _levels(_with_roughness(rgb, 0 * hole), hole, excluded):
        inherited = None if found is None else _enlarged(found, gap)
        found = _matched(values, gap, donors, inherited, luck, True)
    if found is None:
        return None
    height, width = hole.shape[1:]
    return found.repeat_interleave(STRIDE, 1).repeat_interleave(STRIDE, 2)[:, :height, :width]


def _with_roughness(rgb: Tensor, hole: Tensor) -> Tensor:
    """Geometric means, in which a lone line counts for little beside a texture."""
    known, channels = 1 - dilate(hole, 1), [rgb]
    for sigma, weight in ROUGHNESS:
        blurred = gaussian(rgb, sigma)
        band, rgb = ((rgb - blurred).abs().mean(0, keepdim=True) + 1e-3).log(), blurred
        mean = gaussian(band * known, 2.5 * sigma) / gaussian(known, 2.5 * sigma).clamp(min=1e-3)
        channels.append(weight * spread(mean.exp(), known))
    return torch.cat(channels)


def _levels(values: Tensor, hole: Tensor, excluded: Tensor) -> Iterator[tuple[Tensor, ...]]:
    """From coarse to fine: the values, the hole, and where a donor's center may be."""
    donors = dilate(F.pad(excluded, (1, 1, 1, 1), value=1.0), RADIUS)[0, 1:-1, 1:-1] == 0
    if not donors.any():
        return
    if hole.sum() > COARSEST:
        half = F.avg_pool2d(values, 2, ceil_mode=True)
        yield from _levels(half, *(F.max_pool2d(m, 2, ceil_mode=True) for m in (hole, excluded)))
    yield values, hole, donors


def _cells(hole: Tensor) -> tuple[Tensor, Tensor]:
    """Which cells touch the hole, and their (N, 2) centers."""
    cells = F.max_pool2d(dilate(hole, 1), STRIDE, ceil_mode=True)[0] > 0
    centers = cells.nonzero() * STRIDE + STRIDE // 2
    return cells, _within(centers, hole)


def _enlarged(found: Tensor, hole: Tensor) -> Tensor:
    height, width = (-(-side // STRIDE) for side in hole.shape[1:])
    return 2 * found.repeat_interleave(2, 1).repeat_interleave(2, 2)[:, :height, :width]


def _matched(
    values: Tensor, hole: Tensor, donors: Tensor, found: Tensor | None, luck: Tensor, anew: bool
) -> Tensor:
    """(2, h, w): each cell's best offset, among its own, its neighbors' and, if `anew`, any."""
    Runtime.current().check_cancelled()
    (cells, centers), windows = _cells(hole), _windows(values)
    wanted = windows[centers[:, 0], centers[:, 1]].flatten(1)

    def best(places: Tensor, distances: Tensor) -> Tensor:
        down, across = (places[..., axis] - centers[:, axis, None] for axis in (0, 1))
        far = 1 + (down.abs() + across.abs() / 4) / (FAR * max(donors.shape))
        least = ((distances + 0.01) * far * luck[down & LOTS - 1, across & LOTS - 1]).argmin(1)
        return places.expand(len(least), -1, -1)[torch.arange(len(least)), least] - centers

    moves = []
    if found is not None:
        moves += [found[:, cells].T + centers.new_tensor(step) for step in ((0, 0), *AROUND)]
        moves += [found.roll((y * n, x * n), (1, 2))[:, cells].T for y, x in AROUND for n in (1, 3)]
    if anew:
        places = donors.nonzero()
        order = torch.randperm(len(places), generator=torch.Generator().manual_seed(0))
        places = places[order[: MOST_PAIRS // len(centers) + 1].to(places.device)]
        known = windows[places[:, 0], places[:, 1]].flatten(1)
        moves.append(best(places[None], torch.cdist(wanted, known).square_()))
    tried = _within(centers[:, None] + torch.stack(moves, 1), donors)
    costs = [
        (windows[y, x].flatten(1) - wanted).square_().sum(1) for y, x in tried.permute(1, 2, 0)
    ]
    result = centers.new_zeros(2, *cells.shape)
    is_usable = donors[tried[..., 0], tried[..., 1]]
    costs[-1] *= STRANGER if anew else 1
    result[:, cells] = best(tried, torch.stack(costs, 1).where(is_usable, torch.inf)).T
    return result


def _luck(seed: int, like: Tensor) -> Tensor:
    """A factor on each offset's cost. Cells then share offsets, and do not repeat one donor."""
    chance = torch.Generator().manual_seed(seed % 2**63)
    return (LUCK * torch.randn(LOTS, LOTS, generator=chance)).exp().to(like)


def _within(places: Tensor, frame: Tensor) -> Tensor:
    return places.clamp(min=0).minimum(places.new_tensor(frame.shape[-2:]) - 1)


def _windows(values: Tensor) -> Tensor:
    """(H, W, side, side * C): the patch around each pixel, with the border repeated."""
    side, channels = 2 * RADIUS + 1, len(values)
    padded = F.pad(values[None], (RADIUS,) * 4, mode="replicate")[0].permute(1, 2, 0).flatten(1)
    return padded.contiguous().unfold(0, side, 1).unfold(1, side * channels, channels)


def _vote(
    values: Tensor, hole: Tensor, found: Tensor, donors: Tensor, falloff: float = 0.85
) -> Tensor:
    """The mean of the donors that overlap each pixel, their centers counting most."""
    (cells, centers), side = _cells(hole), 2 * RADIUS + 1
    y, x = _within(centers + found[:, cells].T, hole).T
    steps = torch.arange(side, device=hole.device)
    weights = falloff ** ((steps - RADIUS) ** 2 + (steps[:, None] - RADIUS) ** 2).flatten()
    patches = _windows(torch.cat([values, torch.ones_like(hole)]))[y, x].view(
        len(y), side * side, -1
    )
    patches = patches * weights[:, None] * donors[y, x, None, None]
    height, width = (length + 2 * RADIUS for length in donors.shape)
    index = (centers[:, :1, None] + steps[:, None]) * width + centers[:, 1:, None] + steps
    total = values.new_zeros(height * width, len(values) + 1).index_add_(
        0, index.flatten(), patches.flatten(0, 1)
    )
    total = total.T.reshape(-1, height, width)[:, RADIUS:-RADIUS, RADIUS:-RADIUS]
    return (total[:-1] / total[-1:].clamp(min=1e-12)).where(total[-1:] > 0, values)
