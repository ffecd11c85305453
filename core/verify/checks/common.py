"""Checks for most edits: something changed, in the right place, and the picture is usable."""

import operator

import torch
import torch.nn.functional as F
from torch import Tensor

from ...imaging.color import length
from ...imaging.gamut import KNEE
from ...imaging.spatial import bounds
from ...picture.region import Region
from ...values.record import Finding
from ..averages import bin_means, mean, means, medians, pooled
from ..batch import NOTICEABLE, Batch, texture_gains
from ..case import Case, reading
from ..stack import VISIBLE
from .check import check
from .color import SAME_HUE, along, hue_axis, named_color
from .findings import failed, ramp, to_judge, verified

# Of the long side: how far beyond its region an edit may reach.
FEATHER = 0.025
REPAINTING = 0.06  # an editor's stitch, or an object's shadow
COMPRESSION = 1.0  # block ΔE that saving as JPEG leaves everywhere
# Of the pixels under this L* that turn white, or over this L* that turn black: the most allowed.
MAX_CLIPPED = ((80, 10, 0.3), (65, 22, 0.06), (48, 40, 0.01))
STRAY = 30.0  # ΔE from where the other pixels of the same color went
LEVELS = 6  # of each channel, in telling which pixels have the same color

# Empirical limits: see `limits.py` for their source.
MIN_FINE_CHANGE = 2e-4  # mean luma, at native resolution
MIN_TEXTURE_CHANGE = 0.05  # as a share
MIN_CHANGE = 0.3  # mean ΔE
BLANK = 0.6  # σ in CIELAB
BLANK_SHARE = 0.1  # of the source's σ
BLACK = 3  # mean L*
GUESSED_SPILL = 0.5  # of the region's area, if the region is an estimate
SPILL = 0.08  # of the region's area
MOVED_ANYWAY = 0.015  # of the rest of the picture
MAX_MOVED = 0.1  # of the rest, before half the spill is added
LEAK = 0.4  # of the change inside: as much outside is a leak
FEATHER_END = 0.01  # of a mask: a feather belongs to its region
MAX_DRIFT = 3.0  # median ΔE outside
MIN_REST_GAIN = 0.15  # change of texture outside that counts
TEXTURE_LEAK = 0.6  # of the change of texture inside
MIN_TEXTURE_LEAK = 0.01
MAX_TEXTURE_LOSS = 0.4  # outside the region
MIN_REST = 0.005  # of the picture, to be measured
GLARING = 1.5  # times a visible change
MAX_MISSED_GUESSED = 0.7  # of a region that is an estimate
MAX_MISSED = 0.35  # of the region
MAX_STRAY = 0.015  # of the picture
MISSED = 0.2  # of the change that other pixels of its color got
STRONG_CLIPPING = 2.5  # times the usual allowance, for a strong edit


@check("adherence")
def changed(case: Case) -> Finding:
    if case.kind.is_fine_detail:
        if _fine_change(case) < MIN_FINE_CHANGE:
            return failed(f"{case.subject} is unchanged", 2.0)
        return verified(f"the fine detail of {case.subject} changed")
    fine = abs(case.texture_gain - 1) > MIN_TEXTURE_CHANGE
    if case.change < MIN_CHANGE and not (_visible_share(case) or fine or _alpha_changed(case)):
        return failed(f"{case.subject} is unchanged", 2.0)
    return verified(f"{case.subject} changed by ΔE {case.change:.1f} on average")


@reading
def _fine_change(batch: Batch) -> Tensor:
    grain = batch.grain
    return means((grain.after.luma - grain.before.luma).abs_(), grain.where)


@reading
def _visible_share(batch: Batch) -> Tensor:
    return means(batch.stack.visible, batch.inside)


def _alpha_changed(case: Case) -> bool:
    return (case.stack.source.preview_alpha is None) != (case.result.preview_alpha is None)


@check("quality")
def not_blank(case: Case) -> Finding:
    old, new, lightness = _spreads(case)
    if new < min(BLANK, BLANK_SHARE * old):
        return failed("the result is black" if lightness < BLACK else "the result is blank")
    return verified("the result is not blank")


@reading
def _spreads(batch: Batch) -> list[Tensor]:
    """The σ of the most varied channel before and after, and the mean L* after."""
    old, new = (view.lab.flatten(2)[..., ::7] for view in (batch.stack.before, batch.stack.after))
    return [*(lab.std(2, correction=0).amax(0) for lab in (old, new)), new[0].mean(1)]


@check("preservation")
def outside(case: Case) -> Finding | None:
    return _outside(case, FEATHER, spill=GUESSED_SPILL if case.guessed else SPILL)


@check("preservation")
def surroundings(case: Case) -> Finding | None:
    """`outside`, for a repainted thing whose new outline may differ from the old."""
    return _outside(case, REPAINTING, spill=1.0)


def _outside(case: Case, margin: float, spill: float) -> Finding | None:
    """`spill` is how much may change beyond the margin, as a share of the region's area."""
    if case.unlocated:
        share = mean(case.drift > NOTICEABLE, case.stack.covered)
        text = f"{case.named} was not located, so whether the change lies on it is unknown"
        return to_judge(f"{text} ({share:.0%} of the picture changed)", ramp(share, 0.6, 1.0))
    if not case.masked or not (numbers := _beyond(case, margin)):
        return None
    region_size, inner, drift, typical, moved, texture_gain = numbers
    allowance = min(MOVED_ANYWAY + spill * region_size, MAX_MOVED + 0.5 * min(spill, GUESSED_SPILL))
    if moved > allowance or typical > max(COMPRESSION, min(LEAK * inner, MAX_DRIFT)):
        return failed(f"the picture changed outside {case.subject}, by ΔE {drift:.1f} on average")
    inside_gain, rest_gain = case.texture_gain - 1, texture_gain - 1
    alike = (
        abs(rest_gain) > MIN_REST_GAIN
        and rest_gain * inside_gain > TEXTURE_LEAK * inside_gain**2 > MIN_TEXTURE_LEAK
    )
    if alike or not -MAX_TEXTURE_LOSS < rest_gain < 1:
        return failed(f"fine detail changed outside {case.subject}, by {rest_gain:+.0%}")
    merit = min(ramp(drift, 0.0, 5.0), ramp(moved, 0.0, allowance), ramp(abs(rest_gain), 0, 0.5))
    return verified(f"the picture outside {case.subject} is preserved (ΔE {drift:.1f})", merit)


@reading
def _beyond(batch: Batch, margin: float) -> list[Tensor]:
    """Measures of the picture outside the region. Empty if the region covers it all."""
    stack = batch.stack
    own = (
        _with_mirror_image(batch.allowed)
        if batch.kind.removes and batch.kind.fills_hole
        else batch.allowed
    )
    if batch.kind.is_tone_dial and (region := batch.task.region):
        own = own | (stack.mask(Region(region.matte(stack.source.scene.preview()))) > FEATHER_END)
    rest = stack.covered & ~batch.grown(own, margin)
    for other in batch.others:
        if other.recolors:
            rest &= ~batch.grown(other.allowed, REPAINTING)
    if mean(rest) < MIN_REST:
        return []
    inner = means(stack.drift, batch.inside)
    drifts = length(pooled(stack.difference, rest))
    broadly = means(drifts > (LEAK * inner).clamp(NOTICEABLE, VISIBLE))
    moved = broadly.maximum(means(stack.drift > GLARING * VISIBLE, rest))
    region_size = means(batch.allowed) / means(rest)
    texture_gain = texture_gains(stack.before, stack.after, rest)
    return [region_size, inner, means(drifts), medians(drifts), moved, texture_gain]


def _with_mirror_image(thing: Tensor) -> Tensor:
    """Where a thing and its reflection may be."""
    if (box := bounds(thing)) is None:
        return thing
    below = thing[:, box.rows].flip(1)[:, : box.frame.height - box.bottom]
    return thing | F.pad(below, (0, 0, box.bottom, box.frame.height - box.bottom - below.shape[1]))


@check("adherence")
def even(case: Case) -> Finding | None:
    """A color edit treats equal colors alike, so it can neither miss a part nor leave a blotch."""
    if case.unlocated or any(other.recolors and other.masked for other in case.others):
        return None
    missed, stray = _unevenness(case)
    if missed > (MAX_MISSED_GUESSED if case.guessed else MAX_MISSED):
        return failed(f"the edit missed {missed:.0%} of {case.subject}")
    if stray > MAX_STRAY and not case.masked:
        return failed(f"{stray:.0%} of {case.subject} changed unlike the rest")
    return verified(f"the edit reaches {1 - missed:.0%} of {case.subject}", ramp(missed, 0.05, 0.7))


@reading
def _unevenness(batch: Batch) -> list[Tensor]:
    """The shares of pixels that changed much less, and very differently, than their color did."""
    red, green, blue = (batch.before.rgb * (LEVELS - 0.001)).long().clamp_(0, LEVELS - 1)
    colors = (red * LEVELS + green) * LEVELS + blue
    drift, shift = batch.sampled(batch.stack.drift), batch.after.lab - batch.before.lab
    by_color = bin_means(torch.stack([drift.square(), drift, *shift]), colors, LEVELS**3)
    usual = by_color[0] / by_color[1].clamp(min=1e-3)
    missed = means(drift < MISSED * usual, (usual > NOTICEABLE) & _should_move(batch))
    return [missed, means((length(shift - by_color[2:]) > STRAY) & (drift > STRAY))]


def _should_move(batch: Batch) -> Tensor:
    before = batch.before
    should = ~(before.black | before.white)  # a gain leaves these where they are
    if batch.task.kind != "saturation":
        return should
    if named_color(batch) is not None:
        should &= along(hue_axis(batch), before.ab) > SAME_HUE * before.chroma
    if batch.params.direction != -1:
        should &= before.chroma < KNEE * before.most_chroma
    return should


@check("quality")
def clipping(case: Case) -> Finding:
    """Pixels that were already near white or black may clip; mid-tones may not."""
    clipped, *losses = _clipped(case)
    text = f"{clipped:.0%} of {case.subject} is newly clipped"
    allowance = STRONG_CLIPPING if case.degree == "strong" else 1.0
    limits = (allowance * share for *_, share in MAX_CLIPPED)
    if case.params.amount is None and any(map(operator.gt, losses, limits)):
        return failed(f"{text}, mid-tones included, which is overdone", 0.6)
    return verified(text, ramp(clipped, 0.01, 0.4))


@reading
def _clipped(batch: Batch) -> list[Tensor]:
    """The share that is newly clipped, and then that for each row of `MAX_CLIPPED`."""
    before, after = batch.before, batch.after
    losses = [
        (after.white & (before.lightness < dark)) | (after.black & (before.lightness > light))
        for dark, light, _ in MAX_CLIPPED
    ]
    clipped = (after.white & ~before.white) | (after.black & ~before.black)
    return [means(pixels) for pixels in (clipped, *losses)]
