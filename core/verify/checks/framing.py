"""Whether a crop, a zoom or a new size is the one that was asked."""

import math

from ...grounding import focus
from ...imaging.coordinates import Size
from ...imaging.ground import product_mask
from ...values.amounts import ZOOM, exact_factor
from ...values.canvas import crops_to_ratio, may_extend, stated_size
from ...values.directions import VECTORS, Side
from ...values.record import Finding
from ...values.task import Degree
from ..averages import mean
from ..case import Case
from .check import check
from .findings import Band, failed, ramp, suspected, to_judge, verified

RATIO = 0.02
MAX_ZOOM: dict[Degree, float] = {"slight": 1.9, "moderate": 3.2, "strong": 6.0}

# Empirical limits: see `limits.py` for their source.
UNCROPPED = 0.995  # of the source's area
MIN_SIDE_LEFT = 0.55  # of the source's side, by a crop to a ratio
TRIM_TOLERANCE = 0.01  # of the side
TRIM_SHARE = 0.15  # of the trim that was asked, allowed on top of that
MAX_OUTSIDE = 0.012  # of the result
MIN_HELD = 0.6  # of the target
MAX_LEFT_IN = 0.03  # of a thing that was to be cropped out
CLOSE_UP = 0.5  # of the frame, filled by the target
ZOOM_TOLERANCE = 1.3  # ratio to a stated zoom
MIN_ZOOM = 0.04  # magnification, less one
RESIZE = Band(0.04, 0.5, 2.2)  # log of the scale, if none was stated
SCALE_TOLERANCE = 0.01  # of a stated scale


@check("adherence")
def crop(case: Case) -> Finding:
    placement, params, size = case.placement, case.params, case.result.size
    if wanted := stated_size(case.task):
        is_right = size == wanted or any(other.kind.reframes for other in case.others)
        text = f"the result is {size}"
        return verified(text) if is_right else failed(f"{text}, not {wanted}")
    if placement.area > UNCROPPED and not params.ratio:
        return failed("nothing was cropped")
    if params.ratio:
        text = f"the result is {size}, a ratio of {size.width / size.height:.2f}"
        if abs(math.log(size.width / size.height / params.ratio)) > RATIO + 1 / min(size):
            return failed(f"{text} where {params.ratio:.2f} was asked")
        longest = float(abs(placement.matrix[:2, :2]).max())
        if crops_to_ratio(case.task) and not case.others and longest < MIN_SIDE_LEFT:
            return failed(f"only {placement.area:.0%} of the picture is left", 0.6)
        return verified(text, ramp(longest, 1, 0.5) if crops_to_ratio(case.task) else 1.0)
    sides = params.sides
    if sides and params.unit == "percent" and params.amount:
        return _trimmed(case, sides, params.amount / 100)
    return verified(f"the result is {placement.area:.0%} of the source")


def _trimmed(case: Case, sides: tuple[Side, ...], share: float) -> Finding:
    matrix = case.placement.matrix
    for side, (x, y) in VECTORS.items():
        axis, inward = abs(y), -(x + y)
        cut = float(1 - abs(matrix[axis, :2]).sum() + inward * matrix[axis, 2]) / 2
        asked = share if side in sides else 0.0
        if abs(cut - asked) > TRIM_TOLERANCE + TRIM_SHARE * asked:
            return failed(f"{cut:.0%} was cut off the {side}, where {asked:.0%} was asked")
    return verified(f"{share:.0%} was cut off the {' and '.join(sides)}")


@check("preservation")
def within_source(case: Case) -> Finding | None:
    if any(other.kind.frame == "widened" or other.task.kind == "rotate" for other in case.others):
        return None
    added = 1 - mean(case.placement.covered(case.stack.size, case.view.rgb))
    if added <= MAX_OUTSIDE:
        return verified("the result is a part of the source")
    is_plain = case.params.fill or product_mask(case.stack.source.preview().flat) is not None
    if is_plain and may_extend(case.task):
        return None
    if case.task.keep and may_extend(case.task):
        fault = "What is to be kept did not fit, so a blurred margin was added."
        return suspected(f"{added:.0%} of the result is a new margin", fault)
    return failed(f"{added:.0%} of the result lies outside the source")


@check("adherence")
def holds_target(case: Case) -> Finding | None:
    region = case.task.region
    if case.unlocated:
        return to_judge(f"{case.named} was not located, so whether it is in the frame is unknown")
    if region is None or region.source == focus.SOURCE or case.params.framing == "headshot":
        return None  # `subject_in_frame` measures those
    size = case.stack.source.size.within(128 * 128)
    mask = region.at(size)
    held = mean(case.placement.inverse.covered(size, mask), mask)
    text = f"the frame holds {held:.0%} of {case.subject if case.task.target else 'the subject'}"
    if case.params.framing == "without":
        return verified(text) if held < MAX_LEFT_IN else failed(text)
    filled = mean(case.stack.mask(region))  # a small frame cannot hold all of it, but is fuller
    if held < MIN_HELD and filled < min(mean(mask), CLOSE_UP):
        return failed(text, 0.7)
    return verified(text, ramp(held, 1, 0.5) * ramp(filled, 0.3, -1))


@check("adherence")
def zoom_in(case: Case) -> Finding:
    zoom = case.placement.area**-0.5
    text = f"the view is magnified ×{zoom:.2f}"
    if (times := exact_factor(case.params)) is not None and times != 1:
        return Band.exact(abs(times - 1), ZOOM_TOLERANCE).grade(
            zoom - 1, f"{text} where ×{times:g} was asked"
        )
    most = MAX_ZOOM[case.degree] if case.task.target is None else math.inf
    return Band(MIN_ZOOM, ZOOM[case.degree] - 1, most - 1).grade(zoom - 1, text)


@check("adherence")
def resize(case: Case) -> Finding:
    params, size, placement = case.params, case.result.size, case.placement
    if size == placement.source:
        return failed(f"the picture is still {size}")
    if placement.stretch > 1 + RATIO + 2 / min(size) and not params.stretch:
        return failed(f"the picture is stretched by {placement.stretch - 1:.0%}")
    if params.width or params.height:
        asked = Size(params.width or size.width, params.height or size.height)
        text = f"the result is {size}"
        return verified(text) if size == asked else failed(f"{text}, not {asked}")
    scale = math.sqrt(size.pixels / (placement.source.pixels * placement.area))
    text = f"the result is {size}, ×{scale:.2f} the source"
    times = exact_factor(params)
    if params.unit == "percent" and params.amount and params.direction is None:
        times = params.amount / 100
    if params.unit == "pixels" and params.amount and params.direction is None:
        times = params.amount / max(placement.source)
    if times is None:
        return RESIZE.grade(math.log(scale) * (params.direction or 1), text)
    if abs(scale / times - 1) > SCALE_TOLERANCE + 1 / min(size):
        return failed(f"{text} where ×{times:g} was asked")
    return verified(text)
