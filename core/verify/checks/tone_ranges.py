"""Tone edits of a part: that part moved as was asked, and the rest stayed."""

from torch import Tensor

from ...imaging import hues, spatial
from ...imaging.color import length
from ...imaging.smoothing import gradient_from
from ...values.amounts import CHROMA_GAIN, HUE_SHIFT, LIGHTNESS_SHIFT, tone_map_shift
from ...values.directions import VECTORS
from ...values.record import Finding
from ...values.task import Degree
from ..averages import means, quantiles
from ..batch import NOTICEABLE, Batch
from ..case import Case, reading
from ..limits import NEAR_GRAY
from .check import check
from .color import hue_named
from .findings import Band, failed, ramp, verified

END_SHIFT: dict[Degree, float] = {"slight": 3.0, "moderate": 5.5, "strong": 8.0}  # L*
CLARITY_GAIN: dict[Degree, float] = {"slight": 0.12, "moderate": 0.22, "strong": 0.35}

# Empirical limits: see `limits.py` for their source.
LEAST, MOST = 0.15, 3.0  # times the aim of a vague amount
MOST_STATED = 10.0  # likewise, for a stated one: programs define those differently
MOST_HAZE = 6.0  # likewise: a thick haze hides nearly all contrast
END_SHARE = 0.1  # of the pixels that can move, which stand for an end of the tones
MAX_MIDTONE_SHARE = 0.6  # of the end's shift
MIN_WHITE = 80  # L*: dimmer whites are midtones themselves
MIDTONES = (40, 60)  # L*
SAME_RANGE, OTHER_RANGE = 35.0, 75.0  # degrees from the named hue
MIN_RANGE = 0.001  # of the pixels
MAX_SPILL = 0.35  # of the change where it was asked
DETAIL_SIGMA = 0.015  # of the long side
MAX_BROAD_SHIFT = 3.0  # mean L*
WINDOW = 85  # L*
MAX_WINDOW_SHIFT = 4.0  # L*
MIN_WINDOWS = 0.003  # of the pixels
MIN_LOCAL_CONTRAST = 0.85  # gain


def _band(case: Case, aim: float) -> Band:
    if case.params.amount is not None:
        return Band(LEAST * aim / MOST_STATED, aim, MOST_STATED * aim)
    return Band(LEAST * aim, aim, MOST * aim)


@check("adherence")
def tone_end(case: Case) -> Finding:
    """Blacks or whites."""
    name = case.params.control
    direction = case.params.direction or (-1 if name == "blacks" else 1)
    top, end, middle = _end_shifts(case)
    text = f"the {name} moved by {end:+.1f} L*"
    is_apart = not case.others and (name == "blacks" or top > MIN_WHITE)
    if abs(middle) > max(MAX_MIDTONE_SHARE * abs(end), NOTICEABLE) and is_apart:
        return failed(f"{text}, but the midtones moved by {middle:+.1f} too")
    lack = max(MIN_WHITE - top, 0) if (name, direction) == ("whites", 1) else 0
    return _band(case, END_SHIFT[case.degree] + lack).grade(end * direction, text)


@reading
def _end_shifts(batch: Batch) -> list[Tensor]:
    before, shift = batch.before, batch.after.lightness - batch.before.lightness
    old = before.lightness
    depth = (100 - old if batch.params.control == "whites" else old).clone()
    depth.masked_fill_(before.black | before.white, 100)
    end = depth <= quantiles(depth, END_SHARE)
    return [
        means(old, end),
        means(shift, end),
        means(shift, (old > MIDTONES[0]) & (old < MIDTONES[1]) & ~end),
    ]


@check("adherence")
def hue_range(case: Case) -> Finding:
    name, direction = f"the {case.params.color}s", case.params.direction or 1
    share, change, spill, lighter, gain, nearer = _range_changes(case)
    if share < MIN_RANGE:
        return failed(f"{case.subject} has no {case.params.color} to change")
    if spill > max(MAX_SPILL * change, 1) and not case.others:
        return failed(f"other colors than {name} changed too, by ΔE {spill:.1f}")
    if case.task.kind == "brightness":
        moved, aim, text = lighter, 0.8 * LIGHTNESS_SHIFT[case.degree], f"{lighter:+.1f} L*"
    elif case.task.kind == "saturation":
        moved, aim, text = gain - 1, 1 - 1 / CHROMA_GAIN[case.degree], f"{gain - 1:+.0%} in chroma"
    else:
        moved, aim = nearer, HUE_SHIFT[case.degree]
        text = f"{nearer:+.0f}° toward {case.params.toward}"
    return _band(case, aim).grade(moved * direction, f"{name} moved by {text}")


@reading
def _range_changes(batch: Batch) -> list[Tensor]:
    """The range's share and ΔE, the ΔE of far hues, and the range's move on each dial."""
    before, after = batch.before, batch.after
    old, new = (hues.hue(pixels.rgb)[0] for pixels in (before, after))
    apart = hues.turn(hue_named(batch.params.color), old).abs()
    meant = (apart < SAME_RANGE) & (before.chroma > NEAR_GRAY)
    change, goal = length(after.lab - before.lab), hue_named(batch.params.toward)
    return [
        means(meant),
        means(change, meant),
        means(change, apart > OTHER_RANGE),
        means(after.lightness - before.lightness, meant),
        means(after.chroma, meant) / means(before.chroma, meant).clamp(min=1e-3),
        means(hues.turn(old, new) * hues.turn(old, goal).sign(), meant),
    ]


@check("adherence")
def clarity(case: Case) -> Finding:
    gain, shift = _local_contrast_gain(case), case.after.brightness - case.before.brightness
    text = f"local contrast moved by {gain - 1:+.0%}"
    if abs(shift) > MAX_BROAD_SHIFT and not case.others:
        return failed(f"{text}, but brightness moved by {shift:+.0f} L* too")
    amount = (gain - 1) * (case.params.direction or 1)
    return _band(case, CLARITY_GAIN[case.degree]).grade(amount, text)


@check("adherence")
def dehazed(case: Case) -> Finding:
    """Haze lies on a part of a picture, so its going shows in local contrast."""
    rise, aim = _local_contrast_gain(case) - 1, CLARITY_GAIN[case.degree]
    band = Band(LEAST * aim, aim, MOST_HAZE * aim)
    return band.grade(rise, f"local contrast moved by {rise:+.0%}")


@reading
def _local_contrast_gain(batch: Batch) -> Tensor:
    sigma = DETAIL_SIGMA * max(batch.stack.size)
    old, new = (
        means((view.mean - spatial.gaussian(view.mean, sigma)).abs_(), batch.inside) + 0.02
        for view in (batch.stack.before, batch.stack.after)
    )
    return new / old


@check("adherence")
def tone_mapped(case: Case) -> Finding:
    lifted, windows, moved = _lift_and_hold(case)
    text = f"the dark areas rose by {lifted:+.1f} L*"
    if windows > MIN_WINDOWS and not case.others:
        if moved > MAX_WINDOW_SHIFT:
            return failed(f"{text}, but the brightest rose by {moved:+.1f} too", 0.7)
        text = f"{text}, and the brightest by {moved:+.1f}"
    if case.texture_gain < MIN_LOCAL_CONTRAST:
        return failed(f"{text}, but the picture was flattened", 0.7)
    aim = tone_map_shift(case.degree, case.before.brightness, case.before.contrast)
    return _band(case, aim).grade(lifted, text)


@reading
def _lift_and_hold(batch: Batch) -> list[Tensor]:
    old, shift = batch.before.lightness, batch.after.lightness - batch.before.lightness
    return [
        means(shift, old <= quantiles(old, 0.6)),
        means(old > WINDOW),
        means(shift, old > WINDOW),
    ]


@check("preservation")
def graded(case: Case) -> Finding | None:
    if case.others:
        return None
    near, far = _near_and_far(case)
    if far > max(MAX_SPILL * near, 1):
        return failed(f"the side away from the {case.params.graded_from} changed too")
    return verified(f"the change fades out from the {case.params.graded_from}", ramp(far, 0, 3))


@reading
def _near_and_far(batch: Batch) -> list[Tensor]:
    drift = batch.stack.drift
    far = gradient_from(VECTORS[batch.params.graded_from or "top"], drift) == 0
    return [means(drift, batch.inside), means(drift, far.expand_as(batch.inside))]
