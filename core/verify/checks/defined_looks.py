"""The looks that have a definition to measure: gray, sepia, negative, line art and others."""

from dataclasses import replace

import torch
from torch import Tensor

from ...imaging import spatial
from ...imaging.color import length
from ...imaging.spatial import centers
from ...values.amounts import LIGHT_STRENGTH
from ...values.record import Finding
from ..averages import deviations, means, medians, quantiles, totals
from ..batch import Batch
from ..case import Case, reading
from ..limits import GRAY
from .findings import Band, failed, ramp, to_judge, verified

# Empirical limits: see `limits.py` for their source.
MIN_TONE_MATCH = 0.6  # correlation of L*
MAX_TONE_SHIFT = 25  # mean L*
MIN_CONTRAST = 0.45  # gain
MAX_CONTRAST = 2.2
MAX_CLIPPED = 0.5  # of the pixels
MAX_CHROMA_LEFT = 0.6  # of the source's
MIN_BROWN_GUESSED = 0.6  # of a region that is an estimate
MIN_BROWN = 0.85
MONOCHROME = 1.5  # scatter of a*b* among equally light pixels
MAX_SCATTER_LEFT = 0.55  # of the source's
DARK = 15  # L*
LIGHT = 85  # L*
REDDEST_BROWN = 40  # hue angle in a*b*
YELLOWEST_BROWN = 105
MAX_BROWN_CHROMA = 42
MAX_NEGATIVE_ERROR = 0.08  # of an sRGB channel
INVERTED = 0.8  # negative correlation of L*
MIN_MIDDLE_GAIN = 0.6  # on L*, under a vignette
VIGNETTE = Band(0.05, 0.27, 1.0)  # how much darker the corners are than the middle
MIDDLE = 0.4  # radius, with the frame's edge at 1
MIN_GROUND = 0.4  # of a line drawing
MIN_STROKE_GAIN = 1.5  # on fine texture over broad tones
MAX_DRAWING_CHROMA = 12
PAPER = 80  # L*
MIN_GRID = 0.2  # of `_grid_strength`
MIN_GRID_GAIN = 1.6  # over the source's
MIN_COLUMN = 0.2  # of the region's height
TOO_FEW_COLUMNS = 2


def correlations(first: Tensor, second: Tensor) -> Tensor:
    together = means((first - means(first)) * (second - means(second)))
    return (together + 0.01) / (deviations(first) * deviations(second) + 0.01)


@reading
def _tone_correlation(batch: Batch) -> Tensor:
    return correlations(batch.before.lightness, batch.after.lightness)


def _toned(case: Case, text: str, merit: float = 1.0) -> Finding:
    """For the modes that drop the colors and keep the tones."""
    before, after = case.before, case.after
    if _tone_correlation(case) < MIN_TONE_MATCH:
        return failed(f"the tones of {case.subject} are not the source's")
    shift = abs(after.brightness - before.brightness)
    if not case.others and (
        shift > MAX_TONE_SHIFT or not MIN_CONTRAST < case.contrast_gain < MAX_CONTRAST
    ):
        return failed(f"{text}, but its tones are far from the source's")
    extreme = after.white + after.black - before.white - before.black
    if extreme > MAX_CLIPPED:
        return failed(f"{text}, but its grays are lost to pure black and white")
    return verified(text, merit * ramp(shift, 2, 40) * ramp(extreme, 0.02, MAX_CLIPPED))


@reading
def colorfulness(batch: Batch) -> list[Tensor]:
    """Before and after."""
    share = 0.5 if batch.guessed else 0.9
    return [quantiles(pixels.chroma, share) for pixels in (batch.before, batch.after)]


def gray(case: Case) -> Finding:
    old, new = colorfulness(case)
    tinted = any(other.task.kind == "color_tone" for other in case.others)
    if new > min(GRAY, MAX_CHROMA_LEFT * old) and not tinted:
        return failed(f"{case.subject} still has color (chroma {new:.0f})", 2.0)
    return _toned(case, f"{case.subject} is gray", ramp(new, 0.5, 6))


def sepia(case: Case) -> Finding:
    share = _brown_share(case)
    if share < (MIN_BROWN_GUESSED if case.guessed else MIN_BROWN):
        return failed(f"only {share:.0%} of {case.subject} is brown")
    # A warm photo is brown already. In sepia, color depends on lightness alone.
    old, new = _scatter(case)
    if new > max(MONOCHROME, MAX_SCATTER_LEFT * old) and not case.guessed:
        return failed(f"{case.subject} is warm, but keeps colors of its own")
    return _toned(case, f"{case.subject} is toned brown", ramp(new, 0.5, 8))


@reading
def _brown_share(batch: Batch) -> Tensor:
    pixels = batch.after
    hue = torch.atan2(pixels.ab[1], pixels.ab[0]).rad2deg()
    middle = (pixels.lightness > DARK) & (pixels.lightness < LIGHT)
    return means(
        (hue > REDDEST_BROWN)
        & (hue < YELLOWEST_BROWN)
        & (pixels.chroma > GRAY)
        & (pixels.chroma < MAX_BROWN_CHROMA),
        middle,
    )


@reading
def _scatter(batch: Batch) -> list[Tensor]:
    """How much the colors of equally light pixels differ, before and after."""
    scatters = []
    for pixels in (batch.before, batch.after):
        order = pixels.lightness.argsort(dim=-1, stable=True)
        steps = length(pixels.ab.gather(-1, order.expand_as(pixels.ab)).diff())
        scatters.append(totals(steps) / max(steps.shape[-1], 1))
    return scatters


def negative(case: Case) -> Finding:
    error = _negative_error(case)
    if error > MAX_NEGATIVE_ERROR and not (case.others and _tone_correlation(case) < -INVERTED):
        return failed(f"{case.subject} is not the source's negative")
    return verified(f"{case.subject} is the source's negative", ramp(error, 0.005, 0.1))


@reading
def _negative_error(batch: Batch) -> Tensor:
    return medians((batch.after.rgb + batch.before.rgb - 1).abs_().mean(0))


def colorized(case: Case) -> Finding:
    if case.after.chroma < case.before.chroma + GRAY or _scatter(case)[1] < MONOCHROME:
        return failed(f"{case.subject} gained no colors of its own")
    return to_judge("colors were added, but whether they are plausible cannot be measured")


def vignette(case: Case) -> Finding:
    middle, corners = _radial_gains(case)
    if middle < MIN_MIDDLE_GAIN and not case.others:
        return failed("the middle of the picture was darkened too", 0.6)
    fall = 1 - corners / max(middle, 0.01)
    if case.params.direction == -1:
        return VIGNETTE.grade(-fall, f"the corners rose by {-fall:.0%} against the middle")
    band = replace(VIGNETTE, aim=VIGNETTE.aim * LIGHT_STRENGTH[case.degree])
    return band.grade(fall, f"the corners are {fall:.0%} darker than the middle")


@reading
def _radial_gains(batch: Batch) -> list[Tensor]:
    """On the lightness of the middle, and of the corners."""
    old, new = batch.stack.before.lightness + 5, batch.stack.after.lightness + 5
    x, y = (centers(side, old) for side in batch.stack.size)
    radius = torch.hypot(x, y[:, None])[None]
    return [
        means(new, zone) / means(old, zone).clamp_(min=1) for zone in (radius < MIDDLE, radius > 1)
    ]


def line_art(case: Case) -> Finding:
    """Strokes on a plain ground, light or dark, in place of the source's tones."""
    ground, photo, strokes = _strokes(case)
    if ground < MIN_GROUND or strokes < MIN_STROKE_GAIN * photo:
        return failed(f"{case.subject} is not drawn in lines on a plain ground")
    if "colored" not in (case.params.look_traits or ()) and case.after.chroma > MAX_DRAWING_CHROMA:
        return failed(f"{case.subject} still has a photo's colors")
    return verified(f"{case.subject} is drawn in lines, on {ground:.0%} plain ground")


@reading
def _strokes(batch: Batch) -> list[Tensor]:
    """The share of plain ground; then fine texture over broad tones, before and after."""
    lightness, inside = batch.after.lightness, batch.inside
    ratios = (
        (means(view.texture.abs_(), inside) + 0.05)
        / (deviations(spatial.gaussian(view.mean, 6), inside) + 1)
        for view in (batch.stack.before, batch.stack.after)
    )
    return [means(lightness > PAPER).maximum(means(lightness < DARK)), *ratios]


def pixelate(case: Case) -> Finding:
    old, new = _grid_strength(case)
    if new < max(MIN_GRID, MIN_GRID_GAIN * old):
        return failed(f"{case.subject} shows no grid of blocks")
    return verified(f"{case.subject} is a mosaic of blocks")


@reading
def _grid_strength(batch: Batch) -> list[Tensor]:
    """Before and after. In a mosaic, the steps between neighbors lie on a few columns."""
    inside = batch.inside[..., 1:]
    heights = inside.sum(1)[0]
    columns = (heights > MIN_COLUMN * heights.max()).nonzero()[:, 0] if len(heights) else heights
    if len(columns) <= TOO_FEW_COLUMNS:
        return [inside.new_zeros(1)] * 2
    strengths = []
    for view in (batch.stack.before, batch.stack.after):
        steps = (view.lightness.diff().abs_() * inside).sum(-2, keepdim=True)
        levels = steps[..., columns] / heights[columns]
        strengths.append(means(levels.diff().abs_()) / (means(levels) + 1e-3))
    return strengths
