"""Finds a local edit in a picture that the editor also warped, regraded or redrew all over.

The limits were set by eye on the first 48 sets of real editors' outputs in the benchmark.
"""

import torch
from torch import Tensor

from ..imaging.color import length, luminance, mix_channels, pixel
from ..imaging.masks import components
from ..imaging.registration import ScaleShift, find_flow, warped
from ..imaging.registration.features import structure
from ..imaging.registration.solver import correlations
from ..imaging.spatial import closed, gaussian, resize, size_of
from .change import LOOSE, OPPONENTS, Change
from .differences import MAX_DRIFT, Differences
from .drift import fit_drift
from .overlay import Measurement, Overlay
from .shapes import connected, feathered, solid

COMPARED_PIXELS = 400 * 400  # finer detail is always redrawn. Pixels below are at this size
ROUNDS = 2  # the second leaves out what the first found to be edited
GAP = 7  # pixels from either side: parts of an edit that resemble the source are missed
MARGIN, FEATHER = 3, 9  # pixels

# The editor's noise, in ΔE, on texture of a usual contrast. Much of an edit can hide in loud noise,
# so the margin then grows, up to a share of the frame's side.
USUAL_CONTRAST = 4.0
QUIET, LOUD, WIDEST_MARGIN = 4.0, 10.0, 0.18
MIN_STRENGTH = 0.4  # of the strongest change: in loud noise, a weaker one is noise too
LIGHTNESS_WEIGHT = 0.2  # in that strength. Redrawn texture differs mostly in lightness

# Beyond these, the edit is global: if the request says that it is local, and if nothing does.
MAX_NOISE_IF_LOCAL, MAX_DRIFT_IF_LOCAL, MAX_SHARE_IF_LOCAL = 11.0, 0.25, 0.8
MAX_NOISE, MAX_SHARE = 7.0, 0.4
SLIGHT_DRIFT = 0.04  # too little to be an edit, so that the change may be as large as a local one
MIN_PEAK = 20.0  # ΔE: a weaker change may be a part of a color grade
MAX_LIKENESS = 0.7  # of old and new structure: so may a change of color alone


def compare_redrawn(
    source: Tensor,
    returned: Tensor,
    placement: ScaleShift,
    alpha: Tensor | None,
    asked: Tensor | None,
    *,
    local: bool,
) -> Differences | None:
    """Like `compare`, with a smooth flow and looser limits. None if the edit is global."""
    frame = size_of(source)
    size = frame.within(COMPARED_PIXELS)
    source, returned = resize(source, size), resize(returned, size_of(returned).within(size.pixels))
    alpha = None if alpha is None else resize(alpha, size)
    expected = placement.apply(source, size_of(returned))
    known = resize(torch.zeros_like(source[:1]) if asked is None else asked, size) > 0.1
    edited = known
    for _ in range(ROUNDS):
        flow = find_flow(expected, returned, placement.apply(edited.float(), size) < 0.5)
        overlay = Overlay(source, warped(returned, flow), placement, alpha)
        measured = overlay.measure(overlay.usable & overlay.clear_of(edited), LOOSE)
        mask = solid(closed(measured.change.mask, GAP))
        edited = known | mask

    kept = overlay.usable & overlay.clear_of(edited)
    drift, _ = fit_drift(overlay.cells, kept, LOOSE.slack)
    amount, share = overlay.cells.amount(drift, kept), float(edited.float().mean())
    noise = measured.change.noise + USUAL_CONTRAST * measured.change.redrawn
    fits = noise < MAX_NOISE_IF_LOCAL and amount < MAX_DRIFT_IF_LOCAL and share < MAX_SHARE_IF_LOCAL
    if not local:
        fits &= noise < MAX_NOISE and amount < (MAX_DRIFT if share < MAX_SHARE else SLIGHT_DRIFT)
        fits &= _peak(overlay, measured) > MIN_PEAK and _likeness(overlay, mask) < MAX_LIKENESS
    if not (fits and mask.any() and kept.any()):
        return None

    loudness = min(max((noise - QUIET) / (LOUD - QUIET), 0), 1)
    if loudness and asked is None:
        mask = _strongest(mask, overlay, measured, MIN_STRENGTH * loudness)
    margin = MARGIN + loudness * WIDEST_MARGIN * size.pixels**0.5
    return Differences(
        Change(resize(mask.float(), frame) > 0, *measured.change[1:]),
        overlay.cells.leveled(drift, kept),
        amount,
        matte=resize(feathered(mask, margin, 1.4 * margin + FEATHER), frame),
        flow=flow,
    )


def _peak(overlay: Overlay, measured: Measurement) -> float:
    """The largest change, in ΔE."""
    inside = measured.change.mask & overlay.inner
    return float((length(_difference(overlay, measured)) * inside).max())


def _likeness(overlay: Overlay, mask: Tensor) -> float:
    old, new = (structure(luminance(rgb)) * mask for rgb in (overlay.expected, overlay.seen))
    return correlations(old, new)[0]


def _strongest(mask: Tensor, overlay: Overlay, measured: Measurement, share: float) -> Tensor:
    """The parts of `mask` that hold at least this share of the change in the strongest part."""
    weighted = _difference(overlay, measured) * pixel((LIGHTNESS_WEIGHT, 1, 1), measured.undrifted)
    change = weighted.square().sum(0, keepdim=True) * mask
    totals = torch.bincount(components(mask.cpu(), diagonal=True).flatten(), change.cpu().flatten())
    return connected(mask, change, share * float(totals.max()))


def _difference(overlay: Overlay, measured: Measurement) -> Tensor:
    return gaussian(mix_channels(measured.undrifted - overlay.expected, OPPONENTS), 2)
