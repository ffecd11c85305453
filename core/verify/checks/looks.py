"""Checks for a new look: its definition if it has one, or else a real change, in place."""

from collections.abc import Callable

import torch
from torch import Tensor

from ...imaging import spatial
from ...imaging.registration.features import edges
from ...values.looks import EFFECTS
from ...values.record import Finding
from ...values.task import Degree
from ..averages import means
from ..batch import Batch
from ..case import Case, reading
from ..limits import GRAY
from .check import check
from .defined_looks import (
    colorfulness,
    colorized,
    correlations,
    gray,
    line_art,
    negative,
    pixelate,
    sepia,
    vignette,
)
from .findings import failed, ramp, to_judge, verified

MEASURABLE: dict[str, Callable[[Case], Finding]] = {
    "black and white": gray,
    "sepia": sepia,
    "negative": negative,
    "vignette": vignette,
    "pixelate": pixelate,
    **dict.fromkeys(("line art", "pencil sketch", "colored pencil"), line_art),
}
COLORLESS = ("noir", "silver film", "threshold", "charcoal")
GRADE_AIM: dict[Degree, float] = {"slight": 6.0, "moderate": 10.0, "strong": 14.0}  # mean ΔE

# Empirical limits: see `limits.py` for their source.
MIN_CHANGE = 1.5  # mean ΔE
MIN_TEXTURE_CHANGE = 0.1  # as a share
MIN_GRAIN = 0.004  # σ of added noise
MIN_UNCLIPPED = 0.3  # of the pixels, to fit a color matrix
MAX_MATRIX_ERROR = 0.006  # of an sRGB channel
MIN_LAYOUT_MATCH = 0.4  # correlation


def measured_look(case: Case) -> Callable[[Case], Finding] | None:
    if case.params.direction == -1:
        return vignette if case.params.look_name == "vignette" else None
    if "colorize" in (case.params.look_traits or ()):
        return colorized
    rule = MEASURABLE.get(case.params.look_name or "")
    partial = case.params.degree == "slight" or case.params.unit == "percent"
    if partial and rule in (gray, sepia, negative, line_art):
        return None
    return rule or (line_art if case.task.kind == "line_art" and not partial else None)


def is_grade(case: Case) -> bool:
    """Whether the look can be had without drawing anything new."""
    named = case.params.look_name is not None
    return named or case.kind.is_color_grade


def may_be_grade(case: Case) -> bool:
    """For a phrase such as "moody nordic film", of which only some words are known."""
    return "grade" in (case.params.look_traits or ())


@check("adherence")
def look(case: Case) -> Finding | None:
    """A look with a definition is measured. A grade has none, so it need only show."""
    if (rule := measured_look(case)) is not None:
        return rule(case)
    phrase, amount = case.params.look or "what was asked", case.change
    name = case.params.look_name
    if (
        amount < MIN_CHANGE
        and abs(case.texture_gain - 1) < MIN_TEXTURE_CHANGE
        and case.fineness.added_noise < MIN_GRAIN
    ):
        return failed(f"the look of {case.subject} barely changed (ΔE {amount:.1f})", 1.6)
    if not case.kind.relights and case.only_exposure:
        return failed(f"{case.subject} changed only in brightness")
    if name in COLORLESS and case.degree != "slight" and colorfulness(case)[1] > GRAY:
        return failed(f"{case.subject} still has color")
    if name in EFFECTS and not case.others and _only_tinted(case):
        return failed(f"{case.subject} changed only in color, which does not make it {name}")
    if not is_grade(case):
        return None
    text = f"the look changed (ΔE {amount:.0f}), but whether it is “{phrase}” cannot be measured"
    return to_judge(text, ramp(abs(amount - GRADE_AIM[case.degree]), 0, 50))


def _only_tinted(case: Case) -> bool:
    """Whether a color matrix explains the pixels that are not clipped."""
    unclipped, error = _matrix_error(case)
    return unclipped >= MIN_UNCLIPPED and error < MAX_MATRIX_ERROR


@reading
def _matrix_error(batch: Batch) -> list[Tensor]:
    """The share of unclipped pixels, and what the best color matrix leaves of their change."""
    old, new, clear = batch.before.rgb, batch.after.rgb, batch.after.unclipped
    terms = torch.cat([old.expand_as(new), torch.ones_like(new[:1]), new]) * clear
    inputs, outputs = terms[:, :, 0].permute(1, 2, 0).cpu().split(4, -1)
    errors = (inputs @ (inputs.pinverse() @ outputs) - outputs).abs_().mean((1, 2))
    share = means(clear).cpu().flatten()
    return [share, errors / share.clamp(min=1e-6)]


@check("preservation")
def layout(case: Case) -> Finding:
    """A new look keeps things where they were: the edges, or at least the broad shapes."""
    tones, outlines, texture = _layout_matches(case)
    match = max(abs(tones), 1.5 * outlines, texture)
    if max(match, case.placement.match) < MIN_LAYOUT_MATCH:
        return failed("the result does not show the source's scene")
    return verified("the scene's layout is kept", ramp(match, 0.7, 0.2))


@reading
def _layout_matches(batch: Batch) -> list[Tensor]:
    size, views = batch.stack.size.within(96 * 96), (batch.stack.before, batch.stack.after)
    tones = [spatial.resize(view.lightness, size) for view in views]
    texture = (spatial.resize(view.variance.sqrt(), size) for view in views)
    return [correlations(*tones), correlations(*map(edges, tones)), correlations(*texture)]
