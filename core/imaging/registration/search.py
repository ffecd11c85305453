"""Chooses a transform: tries rough guesses, refines them from coarse to fine, keeps the best."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from torch import Tensor

from ..color import luminance
from ..spatial import erode, resize, size_of
from . import guesses
from .features import edges, relief, structure
from .placement import Placement, Pose
from .scale_shift import Axis, ScaleShift
from .solver import PRECISE, TOLERANT, agreement, correlations, positions, refine

MIN_SIDE = 12  # pixels; a smaller picture is not refined

# For `ScaleShift`, which is scored by `agreement`.
PYRAMID_PIXELS = (112**2, 256**2, 560**2)
SAME_ASPECT = 0.02  # aspect ratios this close count as equal
MIN_AGREEMENT = 0.06  # unrelated pictures reach 0.02
MIN_AXIS_GAIN = 0.002  # a move along one axis must add this much
DISTORTION_PENALTY = 6.0  # a transform that distorts the picture needs more agreement

# For `Placement`, which is scored by `correlations`.
COARSE_PIXELS, FINE_PIXELS = 64**2, 144**2
EXACT = 0.995  # needs no refining
SURE = 0.93  # ends the search
LIKELY = 0.8  # no other orientation will beat it
CREDIBLE = 0.5  # unrelated photos reach 0.3 after refinement
MIN_GAIN, MIN_GAIN_SHARE = 0.002, 0.12  # a fit always gains a little: it must gain this much


def find_scale_shift(source: Tensor, returned: Tensor) -> ScaleShift:
    """From two (3, H, W) pictures of any sizes. The identity if they share no structure."""
    size, returned_size = size_of(source), size_of(returned)
    sizes = sorted({size.within(min(pixels, returned_size.pixels)) for pixels in PYRAMID_PIXELS})
    sizes = [level for level in sizes if min(level) >= 4]
    if min(*size, *returned_size) < MIN_SIDE or not sizes:
        return ScaleShift()
    lumas = luminance(source), luminance(returned)
    levels = [[structure(resize(luma, level, "bicubic")) for luma in lumas] for level in sizes]
    aspect = size.width * returned_size.height / (size.height * returned_size.width)
    # An editor reaches another aspect ratio by stretching, by cropping or by padding.
    shapes = [(1.0, 1.0)]
    if abs(aspect - 1) > SAME_ASPECT:
        shapes += [(aspect, 1.0), (1.0, 1 / aspect)]

    def score(transform: ScaleShift) -> float:
        return agreement(fixed, transform.overlay(moving, size_of(fixed)))

    # The best overall match may be an object that was moved, so the identity is refined too.
    rivals = [guesses.scaled_and_shifted(levels[0][0], levels[0][1], shapes), ScaleShift()]
    for index, (fixed, moving) in enumerate(levels):
        rivals = [refine(fixed, partial(_overlaid, moving), rival, PRECISE) for rival in rivals]
        if index == 1 or len(levels) == 1:
            rivals = [max(rivals, key=score)]

    (found,) = rivals
    best = score(found)
    # Along a horizon or stripes every move matches, so none is believed.
    for axis in ("x", "y"):
        if score(still := found._replace(**{axis: Axis()})) > best - MIN_AXIS_GAIN:
            found = still
    distortion = min(abs(found.x.scale / found.y.scale * y / x - 1) for x, y in shapes)
    needed = MIN_AGREEMENT + DISTORTION_PENALTY * min(distortion, SAME_ASPECT)
    if best < max(needed, agreement(fixed, moving)):
        return ScaleShift()
    return ScaleShift(found.x.snapped(size.width), found.y.snapped(size.height))


def _overlaid(moving: Tensor, transform: ScaleShift) -> tuple[Tensor, Tensor]:
    xs, ys = positions(moving)
    valid = transform.x.inside(xs) & transform.y.inside(ys)
    return transform.overlay(moving, size_of(moving)), valid


@dataclass(frozen=True)
class Prior:
    """What is expected of a candidate's frame. It decides which guesses are tried."""

    pose: Pose  # in quarter turns
    cropped: bool = False  # it may show a part of the source
    padded: bool = False  # it may show more than the source
    rotated: bool = False  # it may be turned by any angle

    def is_met(self, match: float) -> bool:
        """Whether this match, in the expected pose, leaves nothing to search for."""
        return match >= SURE and not (self.cropped or self.padded or self.rotated)


def find_placements(
    before: Tensor, after: Tensor, still: Placement, prior: Prior, pinned: Sequence[bool]
) -> list[Placement]:
    """From the (1, H, W) L* of a source and the (B, H, W) L* of candidates of one size.

    `still` is the identity between their sizes. All are scored at once in the expected pose. Only
    those that do not match there, and are not `pinned` to it, are searched for.
    """
    expected = still.posed(prior.pose)
    matches = _Level(before, after, FINE_PIXELS, relief).matches(expected)
    return [
        replace(expected, match=match)
        if pinned[row] or prior.is_met(match)
        else _search(before, after[row : row + 1], still, prior)
        for row, match in enumerate(matches)
    ]


def _search(before: Tensor, after: Tensor, still: Placement, prior: Prior) -> Placement:
    """The best credible placement, or else `still`."""
    # Line art and negatives keep a picture's edges, but not which side of them is lighter.
    for feature in (relief, edges):
        fine = _Level(before, after, FINE_PIXELS, feature)
        first = best = fine.scored(still.posed(prior.pose))
        if prior.is_met(best.match):
            return best
        coarse = _Level(before, after, COARSE_PIXELS, feature)
        for guess in coarse.guesses(still, prior):
            found = best if (guess.matrix == best.matrix).all() else fine.scored(guess)
            if found.match < EXACT:
                nearer = coarse.refined(guess)
                if nearer.match < CREDIBLE:
                    continue
                refined = fine.refined(nearer)
                found = refined if _beats(refined, found) else found
            if found.match >= CREDIBLE and _beats(found, best):
                best = found
            if best.match >= SURE:
                break
        # An emboss moves light and shade to one side of each edge, but not the edges.
        if feature is relief and best is not first and best.match < SURE:
            outlines = _Level(before, after, FINE_PIXELS, edges)
            if outlines.scored(first).match > outlines.scored(best).match:
                continue
        if best.match >= CREDIBLE:
            return best
    return fine.scored(still)


def _beats(found: Placement, best: Placement) -> bool:
    return found.match - best.match > MIN_GAIN + MIN_GAIN_SHARE * (1 - best.match)


class _Level:
    """The two pictures, compared at one size of the candidate's frame."""

    def __init__(
        self, before: Tensor, after: Tensor, pixels: int, feature: Callable[[Tensor], Tensor]
    ) -> None:
        self.before, self.after, self.feature = before, after, feature
        self.size = size_of(after).within(pixels)
        self.reduced = resize(before, size_of(before).within(9 * pixels))
        self.fixed = feature(resize(after, self.size))

    def scored(self, placement: Placement) -> Placement:
        return replace(placement, match=self.matches(placement)[0])

    def matches(self, placement: Placement) -> list[float]:
        warped, valid = self._warp(placement)
        return correlations(warped * valid, self.fixed * valid)

    def refined(self, placement: Placement) -> Placement:
        if min(self.size) >= MIN_SIDE:
            placement = refine(self.fixed, self._warp, placement, TOLERANT)
        return self.scored(placement)

    def guesses(self, still: Placement, prior: Prior) -> Iterator[Placement]:
        """The cheapest and most likely come first."""
        expected = still.posed(prior.pose)
        if prior.cropped:
            yield from guesses.crops(self.before, self.after, expected)
        if prior.padded:
            yield from (g.inverse for g in guesses.crops(self.after, self.before, expected.inverse))
        if prior.cropped and prior.padded:
            yield from guesses.overlaps(self.before, self.after, expected)
        if prior.rotated:
            yield guesses.rotated(self.before, self.after, still, prior.pose.mirrored)
        best = self._shifted(expected)
        if best.match < LIKELY:
            poses = (Pose(flip, angle) for flip in (False, True) for angle in (0, 90, 180, 270))
            others = [self._shifted(still.posed(pose)) for pose in poses if pose != prior.pose]
            best = max(best, *others, key=lambda placement: placement.match)
        yield best
        if best.match < LIKELY:
            yield expected

    def _shifted(self, placement: Placement) -> Placement:
        return guesses.shifted(self.fixed, self._warp(placement)[0], placement)

    def _warp(self, placement: Placement) -> tuple[Tensor, Tensor]:
        values = self.reduced if placement.area > 0.5 else self.before
        warped = self.feature(placement.carry(values, self.size))
        return warped, erode(placement.covered(self.size, warped), 2)
