"""Where the source lies in the larger canvas that a task asks for. Tools and checks share this."""

from collections.abc import Collection

from ..errors import AlreadyHolds, Declined
from ..imaging.coordinates import Box, Size
from ..picture import MAX_PIXELS
from .directions import SIDES
from .task import Degree, Task

# The margin on each side that grows, as a share of the picture's width or height.
MARGIN: dict[Degree, float] = {"slight": 0.1, "moderate": 0.2, "strong": 0.45}
# A margin of one color is a border: as wide on every side, as a share of the long one.
BORDER: dict[Degree, float] = {"slight": 0.02, "moderate": 0.05, "strong": 0.12}
MAX_SIDE = 65_500  # the most that a JPEG holds


def check_limit(size: Size) -> None:
    if size.pixels > MAX_PIXELS:
        raise Declined(f"{size} is over the limit of {MAX_PIXELS // 10**6} megapixels.")
    if max(size) > MAX_SIDE:
        raise Declined(f"{size} is over the limit of {MAX_SIDE:,} pixels to a side.")


def stated_size(task: Task) -> Size | None:
    width, height = task.params.width, task.params.height
    return Size(width, height) if width and height else None


def shape_of(task: Task) -> float | None:
    """Width over height, whether it was stated as a ratio or as a size."""
    size = stated_size(task)
    return size.width / size.height if size else task.params.ratio


def changes_shape(task: Task) -> bool:
    """Whether a resize names another aspect ratio than the picture's, and no stretch."""
    if not ((size := stated_size(task)) and task.source) or task.params.stretch:
        return False
    return not task.source.size.same_shape(size)


def cuts_window(task: Task) -> bool:
    """Whether a crop to a size takes that many of the picture's own pixels, and resamples none."""
    if task.kind != "crop" or task.params.framing or not (size := stated_size(task)):
        return False
    return size.width <= task.version.size.width and size.height <= task.version.size.height


def crops_to_ratio(task: Task) -> bool:
    """Whether a crop to a shape leaves open what it keeps."""
    return may_extend(task) and not (task.target or task.params.framing)


def may_extend(task: Task) -> bool:
    """Whether a crop to a shape may extend the ground instead, so as not to cut the subject."""
    is_crop = task.kind == "crop" or (task.kind == "resize" and changes_shape(task))
    is_placed = task.params.kept_sides is not None or task.params.framing == "headshot"
    return is_crop and shape_of(task) is not None and not (is_placed or cuts_window(task))


def margins(placed: Box) -> tuple[int, int, int, int]:
    """Left, right, top and bottom: the order of `F.pad`."""
    width, height = placed.frame
    return placed.left, width - placed.right, placed.top, height - placed.bottom


def placement(task: Task) -> Box:
    """Where a task's source lies in the canvas that it asks for. Raises `Declined` for none."""
    params, frame = task.params, task.version.size
    sides = params.sides or SIDES
    if params.width or params.height:
        size = Size(params.width or frame.width, params.height or frame.height)
        if size.width < frame.width or size.height < frame.height:
            raise Declined(f"A canvas of {size} cannot hold the picture, which is {frame}.")
    elif params.ratio:
        size = size_for_ratio(frame, params.ratio)
    else:
        size = _size_by_amount(task, sides)
    return placed_in(frame, size, sides)


def size_for_ratio(frame: Size, ratio: float) -> Size:
    width, height = round(frame.height * ratio), round(frame.width / ratio)
    return Size(width, frame.height) if width >= frame.width else Size(frame.width, height)


def size_grown(frame: Size, factor: float, sides: Collection[str]) -> Size:
    """`factor` times as long, on each axis that one of `sides` lies on."""
    left, right, top, bottom = (side in sides for side in SIDES)
    width, height = frame.scaled(factor)
    return Size(width if left or right else frame.width, height if top or bottom else frame.height)


def placed_in(frame: Size, size: Size, sides: Collection[str]) -> Box:
    """The new room goes to `sides`, and to both ends of an axis that they say nothing of."""
    if size == frame:
        raise AlreadyHolds(f"That would leave the picture as it is, at {frame}.")
    check_limit(size)
    left, right, top, bottom = (side in sides for side in SIDES)
    x = (size.width - frame.width) * (1 + left - right) // 2
    y = (size.height - frame.height) * (1 + top - bottom) // 2
    return Box(x, y, x + frame.width, y + frame.height, size)


def _size_by_amount(task: Task, sides: Collection[str]) -> Size:
    params, frame, degree = task.params, task.version.size, task.params.degree or "moderate"
    if params.amount is None:
        if params.color:
            border = max(1.0, max(frame) * BORDER[degree] * task.strength)
            return _size_with(frame, border, border, sides)
        across, down = (max(1.0, side * MARGIN[degree] * task.strength) for side in frame)
        return _size_with(frame, across, down, sides)
    if params.unit == "pixels":
        return _size_with(frame, params.amount, params.amount, sides)
    if params.unit == "percent":
        return size_grown(frame, 1 + params.amount / 100, sides)
    if params.unit == "times" and params.amount > 0:  # "0.5x" and "2x" both zoom out by two
        return size_grown(frame, max(params.amount, 1 / params.amount), sides)
    raise Declined('Give the new room in pixels or percent: "extend the left by 20%".')


def _size_with(frame: Size, across: float, down: float, sides: Collection[str]) -> Size:
    """With margins of `across` and `down` pixels on these sides."""
    left, right, top, bottom = (side in sides for side in SIDES)
    return Size(
        frame.width + round(across) * (left + right), frame.height + round(down) * (top + bottom)
    )
