"""Whether a sky changed as was asked, and is still a sky."""

import torch
from torch import Tensor

from ...imaging import hues, spatial
from ...imaging.color import length, luminance
from ...imaging.masks import joined_to
from ...imaging.smoothing import smoothstep
from ...imaging.spreading import spread
from ...values.doubt import Doubt, falling_chance
from ...values.record import Finding
from ...values.task import Degree
from ..averages import deviations, means
from ..batch import NOTICEABLE, Batch
from ..case import Case, reading
from ..limits import MASK_LEVEL, NEAR_GRAY
from .check import check
from .findings import Band, failed, ramp, second_look, suspected, verified

SCALE: dict[Degree, float] = {"slight": 0.6, "moderate": 1.0, "strong": 1.5}

# Empirical limits: see `limits.py` for their source.
BLUER, DEEPER, DRAMA = 14.0, 10.0, 13.0  # aims: in b*, in L*, and in L* of depth and relief
LEAST, MOST = 0.12, 3.5  # times the aim
SKY_HUES = (185, 228)  # degrees: from cyan to the edge of lavender
HUE_SLACK = 4  # degrees beyond the source's own hue
MIN_COLORED = 0.1  # of the sky, to have a hue
A_TRACE = 0.1  # of the old sky, in a pixel
CLOUDLESS = 1.0  # σ of L*
MIN_RELIEF = 0.55  # gain on that σ
MIN_LIKENESS = 0.5  # correlation with the old clouds
CLOUD_SIGMA, SKYLINE = 0.06, 0.015  # of the long side. Twigs along the outline are no clouds
MIN_NEW = 0.5  # of the sky, visibly changed
MIN_GROUND_DETAIL = 0.6
SKYLINE_PIXELS = 640 * 640
SKY_COLOR, MUCH_LEFT = 0.1, 0.0015  # in sRGB; of the picture
GAP_WIDTH, GAP_DEPTH = 0.02, 0.6  # half of it, of the long side; of the sky's brightness


@check("adherence")
def sky_graded(case: Case) -> Finding:
    before, after = case.before, case.after
    darker = before.brightness - after.brightness
    if case.params.control == "cast":
        moved, aim = before.b - after.b, BLUER
        text = f"the sky moved {moved:+.1f} toward blue"
    elif case.params.control == "exposure":
        moved, aim, text = darker, DEEPER, f"the sky is {darker:.1f} L* deeper"
    else:
        relief = after.contrast - before.contrast
        moved, aim = darker + relief, DRAMA
        text = f"the sky is {darker:.1f} L* darker, and its contrast moved by {relief:+.1f}"
    aim *= SCALE[case.degree]
    return Band(LEAST * aim, aim, MOST * aim).grade(moved, text)


@check("quality")
def sky_hue(case: Case) -> Finding | None:
    colored, old, new = _blue_hues(case)
    if case.params.control == "clarity" or colored < MIN_COLORED:
        return None
    if new > max(SKY_HUES[1], old + HUE_SLACK):
        return failed(f"the sky is lavender (a hue of {new:.0f}°)")
    if new < SKY_HUES[0] and new < old - HUE_SLACK:
        return failed(f"the sky is turquoise (a hue of {new:.0f}°)")
    return verified(f"the sky's blue has a hue of {new:.0f}°")


@reading
def _blue_hues(batch: Batch) -> list[Tensor]:
    """The share of the result's sky that is on the blue side; its mean hue before and after."""
    old, new = (pixels.ab[1] < -NEAR_GRAY for pixels in (batch.before, batch.after))
    sides = (batch.before, old), (batch.after, new)
    return [means(new), *(means(hues.hue(pixels.rgb)[0], blue) for pixels, blue in sides)]


@check("preservation")
def clouds_kept(case: Case) -> Finding | None:
    old, new, likeness = _clouds(case)
    if old < CLOUDLESS:
        blank = suspected("the sky has no clouds", "The sky has no clouds to bring out.")
        return blank if case.params.control == "clarity" else None
    if new < MIN_RELIEF * old or likeness < MIN_LIKENESS:
        return failed("the sky lost its clouds and its gradient")
    return verified("the sky keeps its clouds", ramp(likeness, 0.95, MIN_LIKENESS))


@reading
def _clouds(batch: Batch) -> list[Tensor]:
    """The σ of L* about the sky's own broad level, before and after, and their correlation."""
    sky = (batch.inside & ~batch.grown(~batch.inside, SKYLINE)).float()
    sigma = CLOUD_SIGMA * max(batch.stack.size)
    weight = spatial.gaussian(sky, sigma).clamp(min=1e-4)
    old, new = (
        view.mean - spatial.gaussian(view.mean * sky, sigma) / weight
        for view in (batch.stack.before, batch.stack.after)
    )
    spreads = deviations(old, sky), deviations(new, sky)
    return [*spreads, means(old * new, sky) / (spreads[0] * spreads[1]).clamp(min=1e-6)]


@check("adherence")
def sky_replaced(case: Case) -> Finding:
    """The ground may take the new light, but must be the same ground."""
    new, kept = _new_and_kept(case)
    if new < MIN_NEW:
        return failed(f"only {new:.0%} of the sky is new")
    if kept < MIN_GROUND_DETAIL:
        return failed(f"only {kept:.0%} of the ground's detail is kept")
    return verified(f"{new:.0%} of the sky is new, and the ground keeps its detail")


@check("quality")
def old_sky_gone(case: Case) -> Finding:
    """Gaps: pixels that had the old sky's color, and stand out from the new one."""
    size = case.result.size.within(SKYLINE_PIXELS)
    old, new = (
        spatial.resize(one.preview().flat, size) for one in (case.stack.source, case.result)
    )
    left = left_behind(old, new, spatial.resize(case.inside.float(), size) > MASK_LEVEL)
    share = float(left.mean())
    fault, chance = "Some of the old sky may be left.", falling_chance(share / MUCH_LEFT, 2)
    doubt = Doubt(fault, chance, spatial.bounds(left > MASK_LEVEL), cause="old_sky")
    return second_look(f"{share:.2%} of the picture keeps the old sky's color", doubt)


def left_behind(old: Tensor, new: Tensor, sky: Tensor) -> Tensor:
    """From 0 to 1. The mask gives the sky's colors, and each pixel is judged by its own."""
    side = max(sky.shape)
    old_sky, new_sky = spread(torch.cat([old, new]), spatial.erode(sky, 2).float()).split(3)
    had_it = smoothstep(length(old - old_sky), SKY_COLOR, SKY_COLOR / 2)[None]
    lag = length(new - new_sky) - length(new - old_sky)
    # A wall of that color shades off into others, and a gap lies between much darker things.
    light, reach = luminance(old), round(GAP_WIDTH * side)
    is_narrow = spatial.opened(light, reach) < GAP_DEPTH * luminance(old_sky)
    above = sky.any(2, keepdim=True).flip(1).cumsum(1).flip(1) > 0
    left = had_it * smoothstep(lag, SKY_COLOR / 2, 2 * SKY_COLOR) * is_narrow * above * ~sky
    left *= ~joined_to(spatial.dilate(sky, 2), left > A_TRACE)  # a white roof touches the open sky
    return left * smoothstep(spatial.gaussian(left, 1.5), 0.1, 0.4)  # lone pixels match by chance


@reading
def _new_and_kept(batch: Batch) -> list[Tensor]:
    stack, ground = batch.stack, ~batch.grown(batch.allowed, 0.02)
    kept = stack.detail_left(ground).maximum(1 - means(stack.visible, ground))
    return [means(stack.change > NOTICEABLE, batch.inside), kept]
