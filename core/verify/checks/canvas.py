"""A larger canvas and a closer view: the source is intact, and the new pixels are usable."""

import math
from dataclasses import replace
from functools import partial

import torch
import torch.nn.functional as F
from torch import Tensor

from ...errors import Declined
from ...imaging import spatial
from ...imaging.color import delta_e, luminance, pixel, to_lab
from ...imaging.coordinates import Box, Size
from ...imaging.ground import touches_edge
from ...imaging.palette import parse_color
from ...imaging.registration import CREDIBLE
from ...picture.version import Edited
from ...values.canvas import margins, placement
from ...values.directions import SIDES
from ...values.record import Finding
from ..averages import mean
from ..case import Case
from ..fill_evidence import margin_evidence
from ..limits import CLEAR_ALPHA, TEXTURED
from .check import check
from .findings import Band, failed, ramp, to_judge, verified
from .removal import fill_look

FLAT = 0.02  # variance of L*: a clear sky has more
PROBES, PROBE_SIDE = 24, 9  # patches of the margin that are looked for in the source
COPIED = 0.9  # correlation of a patch with its original

# Empirical limits: see `limits.py` for their source.
MIN_WIDER = 1.001  # area shown, over the source's
RATIO_TOLERANCE = 0.03  # in log aspect ratio
NO_GROWTH = 0.04  # of the source's side: a margin this small may be registration error
MIN_GROWTH = 0.02  # of the source's side, where a margin was asked
MAX_CUT = 0.025  # of the source's side
MAX_ALTERED = 0.1  # of the source's area
MIN_AS_ASKED = 0.9  # of a plain or transparent margin
SAME_COLOR = 20  # ΔE from the color that was asked
BLANK_CLEAR = 0.5  # of a margin: more transparency is a blank
BLANK_FLAT = 0.4  # of the margin near the source
BLANK_STEP = 6  # ΔE across the source's edge
MAX_STEP = 25  # ΔE across the source's edge
MAX_ASKED_BLUR = 0.5  # of the source's detail, in a margin that should be blurred
SMOOTH = 0.3  # mean L* texture with nothing to blur
BLURRED = 0.3  # of the source's detail
REPEATING = 0.25  # of the margin's patches
ONE_COLOR = 3  # ΔE from the margin's median color
BLANK_SHARE = 0.45  # of the margin, in that one color
MAX_ZOOMED_AREA = 0.99  # of the source
MIN_SIDE = 16  # pixels, to compare detail


def _alone(case: Case) -> bool:
    return not case.others and case.placement.match >= CREDIBLE


def _margins_found(case: Case) -> list[float]:
    """The margin on each of `SIDES`, in widths or heights of the source."""
    matrix = case.placement.matrix
    return [
        float(abs(matrix[axis, axis]) + sign * matrix[axis, 2] - 1) / 2
        for axis in (0, 1)
        for sign in (-1, 1)
    ]


@check("adherence")
def wider(case: Case) -> Finding:
    """The canvas has the shape that was asked, and grew where it was asked to."""
    params, size = case.params, case.result.size
    if case.placement.area < MIN_WIDER:
        return failed("the result shows no more than the source")
    text = f"the source fills {1 / case.placement.area:.0%} of a canvas of {size}"
    if params.ratio and abs(
        math.log(size.width / size.height / params.ratio)
    ) > RATIO_TOLERANCE + 1 / min(size):
        return failed(f"the result is {size}, where a ratio of {params.ratio:.2f} was asked")
    try:
        asked = placement(case.task)
    except Declined:
        return verified(text)
    if not _alone(case) or (case.task.kind == "zoom_out" and params.amount is None):
        return verified(text)
    if (params.width or params.height) and size != asked.frame:
        return failed(f"the result is {size}, not {asked.frame}")
    width, height = asked.size
    wanted = [
        room / side
        for room, side in zip(margins(asked), (width, width, height, height), strict=True)
    ]
    for side, found, share in zip(SIDES, _margins_found(case), wanted, strict=True):
        if params.sides and (
            found > NO_GROWTH if share == 0 else found < min(MIN_GROWTH, share / 2)
        ):
            return failed(f"the {side} grew by {max(found, 0):.0%}, which is not what was asked")
    if params.amount is not None and sum(wanted) > NO_GROWTH:
        return Band.exact(sum(wanted)).grade(sum(_margins_found(case)), text)
    return verified(text)


@check("preservation")
def intact(case: Case) -> Finding | None:
    """All of the source is there, at best pixel for pixel."""
    if not _alone(case):
        return None
    if (cut := -min(_margins_found(case))) > MAX_CUT:
        return failed(f"{cut:.0%} of the source was cut off")
    if _holds_exactly(case):
        return verified("the source's pixels are all there, to the bit")
    altered = mean(case.visible, case.stack.covered)
    if altered > MAX_ALTERED:
        return failed(f"{altered:.0%} of the source's own area was changed")
    return verified(
        "the source is all there, but redrawn or resampled", ramp(altered, -0.05, MAX_ALTERED)
    )


def _holds_exactly(case: Case) -> bool:
    """Registration is only good to a few pixels, so a row and a column are tried around it."""
    source, result = case.stack.source.full().rgb, case.result.full().rgb
    (width, height), frame = spatial.size_of(source), spatial.size_of(result)
    left, _, top, _ = _margins_found(case)
    reach = 2 + max(frame) // 400
    row, column = height // 2, width // 2
    for y in _around(round(top * height), reach, frame.height - height):
        for x in _around(round(left * width), reach, frame.width - width):
            part = result[:, y : y + height, x : x + width]
            lines = part[:, row].equal(source[:, row]) and part[..., column].equal(
                source[..., column]
            )
            if lines and part.equal(source):
                return True
    return False


def _around(guess: int, reach: int, last: int) -> range:
    return range(max(guess - reach, 0), min(guess + reach, last) + 1)


@check("adherence")
def margin_filled(case: Case) -> Finding | None:
    """A margin continues the picture, unless a plain one was asked for."""
    inner = case.placement.covered(case.stack.size, case.view.rgb)
    margin = ~spatial.dilate(inner, 2)
    if not _alone(case) or not margin.any():
        return None
    alpha = case.result.preview_alpha
    clear = (
        0.0 if alpha is None else mean(spatial.resize(alpha, case.stack.size) < CLEAR_ALPHA, margin)
    )
    fill = case.params.color or case.params.fill
    if fill == "transparent" or not (fill or touches_edge(case.stack.source.preview_alpha)):
        text = f"{clear:.0%} of the margin is transparent"
        return verified(text) if clear > MIN_AS_ASKED else failed(f"only {text}")
    if (color := parse_color(fill or "")) is not None:
        lab = case.view.lab
        share = mean(delta_e(lab, to_lab(pixel(color, lab))) < SAME_COLOR, margin)
        text = f"{share:.0%} of the margin is {fill}"
        return verified(text) if share > MIN_AS_ASKED else failed(f"only {text}")

    rim = case.stack.covered & case.grown(margin, 0.04)
    near = margin & case.grown(inner, 0.04)
    steady = ~spatial.dilate(case.view.variance > FLAT, 2)
    step = _step(case, rim, near)
    if clear > BLANK_CLEAR or (
        mean(steady, near) > BLANK_FLAT and step > BLANK_STEP and _is_one_color(case, margin)
    ):
        return failed("the margin was left blank")
    if step > MAX_STEP:
        return failed(f"the margin does not continue the picture (a step of ΔE {step:.0f})")
    texture = case.view.texture.abs()
    detail = (mean(texture, margin) + 0.1) / (mean(texture, rim) + 0.1)
    if fill == "blurred":
        text = f"the margin has {detail:.0%} of the picture's detail"
        return (
            verified(text)
            if detail < MAX_ASKED_BLUR or mean(texture, rim) < SMOOTH
            else failed(text)
        )
    copied = _copied(case, margin)
    how = (
        "is blurred"
        if detail < BLURRED
        else "repeats the source"
        if copied > REPEATING
        else "is new"
    )
    # A true scene changes across any line. Only more than it does further in counts as a seam.
    seam = step - _step(case, case.stack.covered & case.grown(margin, 0.08) & ~rim, rim)
    merit = min(ramp(detail, 0.6, 0.1), ramp(copied, 0.05, 0.7), ramp(seam, 4, MAX_STEP))
    if detail < BLURRED or (isinstance(case.result, Edited) and case.result.edit.is_foreign):
        return to_judge(f"the margin {how}, and whether it is believable cannot be measured", merit)
    evidence = partial(margin_evidence, case.result, ~inner)
    line = fill_look("margin", evidence, "The margin may look patched or repeated.", None)
    return replace(line, text=f"the margin {how}; {line.text}", merit=merit)


def _step(case: Case, rim: Tensor, near: Tensor) -> float:
    """The mean ΔE between the colors on the two sides of the source's edge."""
    lab, sigma = case.view.lab, 0.015 * max(case.stack.size)
    sides = [spatial.gaussian(torch.cat([lab * side, side.float()]), sigma) for side in (rim, near)]
    inside, outside = (sums[:3] / sums[3:].clamp(min=1e-4) for sums in sides)
    return mean((inside - outside).norm(dim=0), sides[0][3:] * sides[1][3:])


def _is_one_color(case: Case, margin: Tensor) -> bool:
    lab = case.view.lab[:, margin[0]]
    return mean((lab - lab.median(1, keepdim=True).values).norm(dim=0) < ONE_COLOR) > BLANK_SHARE


def _copied(case: Case, margin: Tensor) -> float:
    """The share of the margin's textured patches that are found in the source too."""
    after, half = case.view, PROBE_SIDE // 2
    inside = F.pad(margin.float(), (1, 1, 1, 1))
    usable = (spatial.erode(inside, half)[:, 1:-1, 1:-1] > 0) & (after.variance > TEXTURED)
    places, box = usable[0].nonzero(), spatial.bounds(case.stack.covered)
    if not len(places) or box is None or min(box.size) < PROBE_SIDE:
        return 0.0
    rows, columns = (places[:: len(places) // PROBES + 1] - half).T
    patches = after.texture[0].unfold(0, PROBE_SIDE, 1).unfold(1, PROBE_SIDE, 1)[rows, columns]
    patches = (patches / (patches.norm(dim=(1, 2), keepdim=True) + 1e-6))[:, None]
    field = after.texture[:, box.rows, box.columns]
    energy = F.avg_pool2d(field.square(), PROBE_SIDE, 1).sqrt() * PROBE_SIDE
    return mean((F.conv2d(field, patches) / (energy + 1)).amax((1, 2)) > COPIED)


@check("quality")
def resolved(case: Case) -> Finding | None:
    """Compares fine detail with a plain enlargement of the same part, at native resolution."""
    if (
        not _alone(case)
        or case.placement.area > MAX_ZOOMED_AREA
        or min(case.result.size) < MIN_SIDE
    ):
        return None
    frame, source = case.result.size, case.stack.source.size
    box = Box.centered(Size(384, 384), frame)
    matrix = case.placement.matrix
    x, y = ((1 + matrix[axis, 2]) * source[axis] / 2 for axis in (0, 1))
    shown = Size(
        *(max(1, round(box.size[a] / frame[a] * abs(matrix[a, a]) * source[a])) for a in (0, 1))
    )
    plain = case.stack.source.detail(Box.around(x, y, shown, source)).resized(box.size)
    new, old = (luminance(picture.flat) for picture in (case.result.detail(box), plain))
    fine = [mean((luma - spatial.gaussian(luma, 0.8)).abs()) + 1e-4 for luma in (new, old)]
    gain = fine[0] / fine[1]
    text = f"fine detail is ×{gain:.2f} that of a bicubic enlargement"
    return verified(text, min(ramp(gain, 1.6, 0.0), ramp(gain, 3.0, 6.0)))
