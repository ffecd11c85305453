"""Whether a new background is the one that was asked, and the subject is intact."""

import math
from dataclasses import replace

import torch
from torch import Tensor

from ...imaging import spatial
from ...imaging.color import length
from ...imaging.palette import flat_color
from ...picture.region import Region
from ...values.record import Finding
from ..averages import mean, means, medians
from ..batch import Batch
from ..case import Case, reading
from ..limits import CLEAR_ALPHA
from ..object_match import SAME_THING, SCALES, best_match, sized
from .check import check
from .color import lab_of
from .content import plain
from .findings import failed, ramp, to_judge, verified

MIN_SCALE, MAX_SCALE = 0.49, 2.2  # of a subject that was fitted to the frame

# Empirical limits: see `limits.py` for their source.
MIN_PLAIN = 0.7  # of the background
SAME_COLOR = 12  # ΔE from the background's median color
MIN_OPACITY_GUESSED = 0.6  # of the subject's old opacity, if its region is an estimate
MIN_OPACITY = 0.9
MIN_DETAIL = 0.4  # of the subject's
MIN_SUBJECT = 0.002  # of the picture
AT_EDGE = 0.01  # of the frame: a subject this near the edge was cut by it
MIN_MARGIN = 0.02  # of the frame, around a staged subject
MAX_OFF_CENTER = 0.1  # difference of opposite margins


@check("adherence")
def backdrop(case: Case) -> Finding | None:
    """A plain or transparent background."""
    if not plain(case):
        return None
    if (color := flat_color(case.params.color or "")) is not None:
        share, *typical = _one_color(case)
        text = f"{share:.0%} of {case.subject} is one plain color"
        distance = math.dist(typical, lab_of(color).tolist())
    else:
        alpha = case.result.preview_alpha
        clear = None if alpha is None else spatial.resize(alpha, case.stack.size) < CLEAR_ALPHA
        share, distance = 0.0 if clear is None else mean(clear, case.inside), 0.0
        text = f"{share:.0%} of {case.subject} is transparent"
    if share < MIN_PLAIN:
        return failed(f"only {text}")
    return verified(text, ramp(share, 1, 0.6) * ramp(distance, 5, 100))


@reading
def _one_color(batch: Batch) -> list[Tensor]:
    """The share of the pixels that have the typical color, and its L*, a* and b*."""
    typical = medians(batch.after.lab)
    return [means(length(batch.after.lab - typical) < SAME_COLOR), *typical]


@check("preservation")
def subject_kept(case: Case) -> Finding | None:
    """In front of a new background. It may be lit differently, but must be the same subject."""
    if not case.masked or not (measured := _subject(case)):
        return None
    old, new, kept = measured
    if new < (MIN_OPACITY_GUESSED if case.guessed else MIN_OPACITY) * old:
        return failed(f"{1 - new:.0%} of the subject became transparent")
    if kept < MIN_DETAIL:
        return failed(f"only {kept:.0%} of the subject's detail is kept")
    return verified(f"{kept:.0%} of the mask's detail is kept", ramp(kept, 0.95, MIN_DETAIL))


@reading
def _subject(batch: Batch) -> list[Tensor]:
    """Clear of its outline: its opacity before and after, and the share of it that is kept."""
    stack, core = batch.stack, ~batch.grown(batch.allowed, 0.02)
    if mean(core) < MIN_SUBJECT:
        return []
    opaque = torch.ones_like(core, dtype=torch.float32)
    alphas = [version.preview_alpha for version in (stack.source, *stack.results)]
    sized_alphas = [opaque if a is None else spatial.resize(a, stack.size) for a in alphas]
    opacity = means(torch.cat(sized_alphas), core)
    return [opacity[:1], opacity[1:], stack.detail_left(core).maximum(means(~stack.visible, core))]


@check("adherence")
def staged(case: Case) -> Finding | None:
    """A product shot: the subject in the middle, whole, on the background that was asked."""
    if not case.masked:
        return None
    poses = sized(scale for scale in SCALES if MIN_SCALE <= scale <= MAX_SCALE)
    found = best_match(case, ~case.allowed, poses, in_changed=False)
    if found.likeness < SAME_THING:
        return to_judge("the subject could not be found again as it was", 0.45)
    old = (spatial.bounds(~case.allowed) or found.box).relative_edges
    new = found.box.relative_edges
    for axis in (0, 1):
        was_cut = min(old[axis], 1 - old[axis + 2]) < AT_EDGE
        gaps = new[axis], 1 - new[axis + 2]
        if not was_cut and (min(gaps) < MIN_MARGIN or abs(gaps[0] - gaps[1]) > MAX_OFF_CENTER):
            return failed("the subject is not in the middle, with a margin")
    rest = Region((~case.grown(found.mask, 0.02)).float())
    task = replace(case.task, region=rest)
    color = backdrop(case.for_task(task))
    if color is not None and color.status == "FAILED":
        return color
    return verified(f"the subject is centered{'' if color is None else f', and {color.text}'}")
