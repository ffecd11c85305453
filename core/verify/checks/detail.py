"""Blur, noise and sharpness."""

import math
from dataclasses import replace

from torch import Tensor
from torch.nn.functional import avg_pool2d

from ...imaging import spatial
from ...imaging.noise import CLEAN, noise_levels
from ...values.record import Finding
from ...values.task import Degree
from ..averages import bin_means, mean, means
from ..batch import Batch
from ..case import Case, reading
from ..grain import NOISY
from ..view import WINDOW
from .check import check
from .defined_looks import pixelate
from .findings import Band, failed, measured, ramp, to_judge, verified
from .looks import measured_look

# A Gaussian's σ, as a share of the long side.
BLUR_AIM: dict[Degree, float] = {"slight": 0.003, "moderate": 0.007, "strong": 0.015}
MAX_BLUR: dict[Degree, float] = {"slight": 0.013, "moderate": 0.03, "strong": 0.08}
# The gain on fine detail, less one.
SHARPEN_AIM: dict[Degree, float] = {"slight": 0.3, "moderate": 0.6, "strong": 1.1}
MAX_SHARPEN: dict[Degree, float] = {"slight": 1.4, "moderate": 2.3, "strong": 3.2}
BLURRABLE = 4.0  # variance of L* in which a blur shows
SIGMAS = (0.5, 1, 2, 4.1, 8, 16, 32, 64)  # the blurs that a candidate is compared with
TONES = 64  # bins of a tone curve

# Empirical limits: see `limits.py` for their source.
FADED = 0.5  # of the old local variance
MIN_FADED = 0.01  # of the textured pixels, if the target was not located
MAX_DETAIL_LEFT = 0.93  # by a blur
MAX_SHARP_GUESSED = 0.7  # of a region that is an estimate
MAX_SHARP = 0.4  # of a blurred region
MAX_RECOGNIZABLE = 0.65  # of its broad shapes, left in a thing that should be hidden
MAX_FINE_TO_COARSE = 0.92  # ratio of a blur's gains on fine and on broad detail
RADIUS_TO_LOOK_SIGMA = 6  # the largest radius over σ, for a named blur
RADIUS_TO_SIGMA = 3  # and for a plain one
AIM_SIGMA = 0.8  # of the radius
MAX_SIGMA = 2
UNTOUCHED = 0.995  # of `Stack.likeness`
MIN_EDGES_STRONG = 0.45  # of their strength, after strong denoising
MIN_EDGES = 0.55  # after any other
MIN_FINE_DETAIL = 0.25  # after denoising
MAX_NOISE_LEFT = 0.85  # by denoising
MAX_MOTTLE_LEFT = 0.6
SOFTENED = 0.9  # of the edges' strength
FADED_ALIKE = 0.97  # fine detail over edges: denoising takes more of the first
SMOOTHED = 0.98  # the same ratio, in a clean picture
MIN_GAIN_BEYOND_TONE = 1.06  # on fine detail
MIN_GAIN_BY_TONE = 0.05
MIN_SHARPEN = 0.04  # gain on fine detail, less one
MAX_HALOS = 0.25  # of the pixels


@check("adherence")
def blur(case: Case) -> Finding:
    if measured_look(case) is pixelate:
        return pixelate(case)
    gain = case.texture_gain / min(max(case.contrast_gain, 0.8), 1.0 if not case.others else 2.0)
    text = f"{case.subject} keeps {case.texture_gain:.0%} of its fine detail"
    if case.unlocated:
        faded = case.view.variance < FADED * case.stack.before[0].variance
        if mean(faded, case.stack.before[0].variance > BLURRABLE) < MIN_FADED:
            return failed("nothing was blurred", 2.0)
        return verified("part of the picture was blurred", 0.8)
    if gain > MAX_DETAIL_LEFT:
        return failed(f"{text}, so it is not blurred", 2.0)
    untouched, coarse_gain = _left_by_blur(case)
    if untouched > (MAX_SHARP_GUESSED if case.guessed else MAX_SHARP) and case.params.look is None:
        return failed(f"{untouched:.0%} of {case.subject} is as sharp as before")
    if case.texture_gain > MAX_FINE_TO_COARSE * coarse_gain:  # a tone edit scales both alike
        return failed(f"{case.subject} lost contrast, but is not blurred")

    long_side = max(case.stack.source.size)
    sigma = _equivalent_sigma(case) / max(case.stack.size) * long_side
    text = f"{case.subject} is blurred as by a Gaussian of {sigma:.1f} px"
    if case.params.unit == "pixels" and (radius := case.params.amount):
        # A radius is σ to one program, and that of a disc or a streak to another.
        return Band(
            radius / (RADIUS_TO_LOOK_SIGMA if case.params.look else RADIUS_TO_SIGMA),
            AIM_SIGMA * radius,
            MAX_SIGMA * radius,
        ).grade(sigma, text)
    if case.params.target_type == "private" and case.params.amount is None:
        if coarse_gain > MAX_RECOGNIZABLE:
            excess = coarse_gain / MAX_RECOGNIZABLE
            line = measured(text, "It may still be recognized.", "legible", excess)
            return replace(line, strength=1.6)
        return verified(f"{text}, and keeps {coarse_gain:.0%} of its features")
    return Band(0.0, BLUR_AIM[case.degree], MAX_BLUR[case.degree]).grade(sigma / long_side, text)


@reading
def _left_by_blur(batch: Batch) -> list[Tensor]:
    """The share of the texture that is untouched, and the gain on broad shapes."""
    stack, inside = batch.stack, batch.inside
    untouched = means(stack.likeness > UNTOUCHED, inside & (stack.before.variance > BLURRABLE))
    old, new = (
        means((view.mean - spatial.gaussian(view.mean, 8)).abs_(), inside) + 0.05
        for view in (stack.before, stack.after)
    )
    return [untouched, new / old]


def _equivalent_sigma(case: Case) -> float:
    """The σ of the Gaussian blur that changes the source as much as the candidate does."""
    if case.others:  # their tone changes would count as blur, so use the detail that is left
        return WINDOW * math.sqrt(max(1 / max(case.texture_gain, 0.01) - 1, 0.01)) / 2
    distance, *ladder = _distances(case)
    sigma, reached = 0.0, 0.0
    for rung, farther in zip(SIGMAS, ladder, strict=True):
        if farther > distance:
            return max(sigma + (rung - sigma) * (distance - reached) / (farther - reached), 0.1)
        sigma, reached = rung, farther
    return sigma


@reading
def _distances(batch: Batch) -> list[Tensor]:
    """From the source, in L*: of the candidate, and then of each of `SIGMAS`."""
    before, inside = batch.stack.before.lightness, batch.inside
    change = batch.stack.after.lightness - before
    blurs = (spatial.gaussian(before, sigma) - before for sigma in SIGMAS)
    return [means(gap.abs_(), inside) for gap in (change - means(change, inside), *blurs)]


@check("adherence")
def denoise(case: Case) -> Finding:
    fine = case.fineness
    ratio, outline = fine.noise_ratio, _edges_kept(case)
    text = f"noise went from {255 * fine.noise_before:.1f} to {255 * fine.noise_after:.1f} levels"
    if (
        outline < (MIN_EDGES_STRONG if case.degree == "strong" else MIN_EDGES)
        and fine.sharpness_ratio < MIN_FINE_DETAIL
    ):
        return failed(f"edges keep only {outline:.0%} of their strength: that is a blur", 0.5)
    if ratio > MAX_NOISE_LEFT or (
        outline < SOFTENED and fine.sharpness_ratio > FADED_ALIKE * outline
    ):
        if fine.noise_before < CLEAN and fine.sharpness_ratio < SMOOTHED * outline:
            return to_judge(f"{case.subject} had little noise to remove", ramp(outline, 1, 0.6))
        return failed(f"{text}, so it was not reduced", 1.6 if ratio <= 1 else 1.0)
    aim = {"slight": 0.6, "moderate": 0.35, "strong": 0.2}[case.degree]
    if case.degree != "slight":
        aim = min(aim, 2 * CLEAN / fine.noise_before)
    merit = ramp(ratio, aim, 0.9) * ramp(outline, 1.0, 0.5)
    text, (old, new) = f"{text}, and edges keep {outline:.0%} of their strength", _mottle(case)
    if case.degree != "slight" and new > max(MAX_MOTTLE_LEFT * old, CLEAN / 2):
        line = measured(text, "Coarse grain may be left.", "faint", new / old / MAX_MOTTLE_LEFT)
        return replace(line, strength=1.6)
    return verified(text, merit * ramp(new / max(old, CLEAN / 2), 0.15, 1))


@reading
def _mottle(batch: Batch) -> list[Tensor]:
    """The noise at half the size, before and after."""
    crops = batch.grain.before, batch.grain.after
    return [noise_levels(avg_pool2d(one.luma, 2, ceil_mode=True)) for one in crops]


@reading
def _edges_kept(batch: Batch) -> Tensor:
    return batch.grain.edges_kept


@check("adherence")
def sharpen(case: Case) -> Finding:
    gain, plain_gain = _gain_beyond_tone(case), case.fineness.sharpness_ratio
    if gain < MIN_GAIN_BEYOND_TONE < plain_gain - MIN_GAIN_BY_TONE:
        return failed(f"{case.subject} changed in tone, but is no sharper")
    gain = gain if case.others else plain_gain
    band = Band(MIN_SHARPEN, SHARPEN_AIM[case.degree], MAX_SHARPEN[case.degree])
    return band.grade(gain - 1, f"fine detail is ×{gain:.2f} as strong")


@reading
def _gain_beyond_tone(batch: Batch) -> Tensor:
    """More contrast strengthens fine detail too, so what a tone curve explains is taken off."""
    grain = batch.grain
    old, new = grain.before.luma, grain.after.luma
    tones = (old * (TONES - 1)).long().clamp_(0, TONES - 1)
    rest = new - bin_means(new - old, tones, TONES, grain.where)
    return grain.gain_on(rest - spatial.gaussian(rest, 1))


@check("quality")
def halos(case: Case) -> Finding:
    fineness = case.fineness
    if fineness.added_noise > NOISY:
        return failed(f"noise of {255 * fineness.added_noise:.0f} levels was added", 0.6)
    share = 0.0 if case.others else _halo_share(case)
    text = f"{share:.1%} of the pixels have halos, and noise is ×{fineness.noise_ratio:.1f}"
    if share > MAX_HALOS:
        return failed(f"{text}, which is overdone", 0.5)
    return verified(text, ramp(share, 0.005, 0.2))


@reading
def _halo_share(batch: Batch) -> Tensor:
    return batch.grain.halos
