"""Candidates with the same placement in their source, aligned with it and compared at once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from torch import Tensor

from ..imaging import spatial
from ..imaging.color import length
from ..imaging.coordinates import Size
from ..imaging.registration import Placement
from ..picture.region import Region
from ..picture.version import Edited, Version
from ..values.task import Task
from .averages import totals
from .placement import place
from .view import WINDOW, View

MEASURED_PIXELS = 384 * 384  # enough for stable shares and means
MAX_STACKED = 8  # bounds the memory that a long list of candidates takes
VISIBLE = 8.0  # ΔE76 after a σ=1 blur at working size (EditAgent)
SSIM_C1, SSIM_C2 = 1.0, 9.0  # (0.01 L)² and (0.03 L)², with L = 100


@dataclass(frozen=True, eq=False)
class Stack:
    """`before` is the source carried into the candidates' frame. Maps are (1, B, H, W)."""

    source: Version
    results: tuple[Version, ...]
    placements: tuple[Placement, ...]  # which differ only in how well they match
    before: View
    after: View

    @property
    def placement(self) -> Placement:
        return self.placements[0]

    @property
    def size(self) -> Size:
        return self.after.size

    @cached_property
    def covered(self) -> Tensor:
        """(1, H, W): where the candidates show the source. All but added canvas and its rim."""
        covered = self.placement.covered(self.size, self.after.rgb)
        whole = self.placement.in_place or covered.all()
        return covered if whole else spatial.erode(covered.float(), 2) > 0

    def mask(self, region: Region) -> Tensor:
        mask = region.at(self.source.size.within(MEASURED_PIXELS))
        return self.placement.carry(mask, self.size)

    @cached_property
    def difference(self) -> Tensor:
        """(3, B, H, W), in CIELAB."""
        return self.after.lab - self.before.lab

    @cached_property
    def change(self) -> Tensor:
        """ΔE76 after a blur of one pixel at working size."""
        sigma = min(1.0, self.size.width / self.placement.candidate.working.width)
        return length(spatial.gaussian(self.difference, sigma))[None]

    @cached_property
    def change_as_seen(self) -> Tensor:
        """`change` with the two frames laid on each other as they are, so that a move shows."""
        if self.placement.in_place:
            return self.change
        return length(self.after.lab - View.of_source(self.source, self.size).lab)[None]

    @cached_property
    def visible(self) -> Tensor:
        return (self.change > VISIBLE) & self.covered

    @cached_property
    def drift(self) -> Tensor:
        """ΔE76 of small blocks, in which grain and compression noise cancel."""
        blocks = spatial.resize(self.difference, self.size.scaled(1 / 3))
        return spatial.resize(length(blocks)[None], self.size)

    @cached_property
    def covariance(self) -> Tensor:
        product = spatial.gaussian(self.before.lightness * self.after.lightness, WINDOW)
        return product - self.before.mean * self.after.mean

    @cached_property
    def likeness(self) -> Tensor:
        """SSIM without its brightness term: low where texture came, went or was redrawn."""
        spread = self.before.variance + self.after.variance
        return (2 * self.covariance + SSIM_C2) / (spread + SSIM_C2)

    @property
    def ssim(self) -> Tensor:
        old, new = self.before.mean, self.after.mean
        return self.likeness * (2 * old * new + SSIM_C1) / (old.square() + new.square() + SSIM_C1)

    def detail_left(self, where: Tensor) -> Tensor:
        """The correlation of the old detail with the new. Strong edges count like faint ones."""
        old, new = (view.detail.div_(3).tanh_() * where for view in (self.before, self.after))
        norms = (totals(old.square()) * totals(new.square())).sqrt_()
        return totals(old * new) / (norms + 0.002 * totals(where) + 1e-6)


def stacks(
    source: Version,
    results: Sequence[Version],
    tasks: Sequence[Task],
    pixels: int = MEASURED_PIXELS,
) -> Iterator[Stack]:
    """One for the results of each size that stayed in place, and one for each that did not."""
    # In an order of their own, since a sum's last digit may depend on where it lies in a stack.
    groups: dict[tuple[Size, bool], list[Version]] = defaultdict(list)
    for _, result in sorted({result.digest: result for result in results}.items()):
        groups[result.size, can_sample(source, result)].append(result)
    for group in groups.values():
        for start in range(0, len(group), MAX_STACKED):
            yield from _registered(source, group[start : start + MAX_STACKED], tasks, pixels)


def can_sample(source: Version, result: Version) -> bool:
    """Whether to reduce both before their color edits. Reducing only one would add a difference."""
    return isinstance(result, Edited) and result.fuses and result.parent.digest == source.digest


def _registered(
    source: Version, results: Sequence[Version], tasks: Sequence[Task], pixels: int
) -> Iterator[Stack]:
    size, sampled = results[0].size, can_sample(source, results[0])
    before = View.of_source(source, source.size.within(pixels), sampled)
    after = View.of_versions(results, size.within(pixels), sampled)
    if any(task.params.circular for task in tasks) and source.preview_alpha is None:
        after = View.of([spatial.resize(one.preview().rgb, after.size) for one in results])
    placements = place(before.lightness, after.lightness, source.size, results, tasks)
    still = [row for row, placement in enumerate(placements) if placement.in_place]
    moved = [[row] for row in range(len(results)) if row not in still]
    for rows in [still, *moved] if still else moved:
        view = after if len(rows) == len(results) else after[rows]
        chosen = tuple(results[row] for row in rows), tuple(placements[row] for row in rows)
        yield _aligned(Stack(source, *chosen, before, view), sampled)


def _aligned(stack: Stack, sampled: bool) -> Stack:
    """With both views in the candidates' frame. Neither is enlarged, or it would seem blurred."""
    source, placement, after = stack.source, stack.placement, stack.after
    size = after.size.within(max(1, round(source.size.working.pixels * placement.area)))
    if placement.in_place and source.size.same_shape(placement.candidate):
        size = min(stack.before.size, after.size, key=lambda size: size.pixels)
    if size != after.size:
        after = View.of_versions(stack.results, size, sampled)
    if placement.in_place:
        before = View.of_source(source, size, sampled)
    else:
        before = View.of([placement.carry(source.preview().flat, size)])
    return Stack(source, stack.results, stack.placements, before, after)
