"""Which part of the frame a crop keeps."""

import math
from contextlib import suppress

from ..errors import Declined, ModelUnavailable
from ..grounding import masks
from ..grounding.features import GRID, ImageFeatures
from ..grounding.focus import heads_in, salience
from ..imaging import spatial
from ..imaging.borders import inside_borders
from ..imaging.composition import best_window
from ..imaging.coordinates import Box, Size
from ..picture.region import Region
from ..values.canvas import cuts_window, shape_of, stated_size
from ..values.directions import SIDES, Side, vector_of
from ..values.task import Degree, Task
from .reframes import largest_within
from .strengths import strengths

TRIM: dict[Degree, float] = {"slight": 0.08, "moderate": 0.15, "strong": 0.3}  # of a side
SLIVER = 0.05  # of a side
MARGINS = (0.1, 0.25, 0.03)  # around a thing, in its mean sides
SMALLEST = 0.3  # of the picture's short side: a closer crop to a thing has too few pixels
NARROWEST = 9 / 16  # the short side of a crop to a thing, over its long side
WHOLE = 0.98  # of the picture: if it has the shape already, the crop can only center the thing
RECTANGULAR = 0.99  # a region that fills this much of its box is the frame that is wanted

HEADSHOT, PASSPORT = 4 / 5, 35 / 45  # width over height
HEAD, PASSPORT_HEAD, WAIST_UP = 0.48, 0.68, 0.3  # from crown to chin, of the frame's height
HEADROOM = 0.17  # of the height that the head leaves
SHOULDERS = 1.2  # the least width that a group has beside its heads, in heights of a head
COMPANY = 0.4  # of the largest head's area: a smaller head is a bystander's

CLEARANCE = 0.012  # of a side, cut beyond a thing that is to be left out
MIN_LEFT, MAX_SUBJECT_LOST = 0.35, 0.08  # of the picture; of the subject
CLEAR_SUBJECT, MIN_SUBJECT, RIM = 0.8, 0.005, 5  # a chance; of the picture; cells of the grid


def crop_boxes(task: Task) -> list[Box]:
    params, frame = task.params, task.version.size
    if params.content == "borders":
        box = inside_borders(task.version.full().flat)
        if params.sides and box.holds(Box.whole(frame)):  # it is uneven, or not plain
            return [_without(frame, params.sides, *frame.scaled(SLIVER))]
        if box.size == frame:
            raise Declined('No plain borders were found. Say how much: "crop 20 px off the left".')
        return [box]
    if params.framing or (task.region and not _window(task)):
        if task.region is None or (thing := task.region.box) is None:
            raise Declined("There is nothing to frame. Name a thing, or wire a mask.")
        if params.framing in (None, "tight"):
            return _tight(task, task.region, thing.to(frame))
        return [_FRAMINGS[params.framing](task, task.region, thing.to(frame))]
    if (size := _window(task)) is None:
        return _trimmed(task)
    if params.kept_sides is not None:
        x, y = (0.5 + step for step in vector_of(params.kept_sides))
        if y == 1 and size.height < frame.height:  # what goes off the top is never a head
            crowns = (h.top - 2 * HEADROOM * h.size.height for h in _heads(task, None))
            y = min([y, *((crown + size.height / 2) / frame.height for crown in crowns)])
    elif task.region is None:
        x, y = 0.5, 0.5
    elif size.pixels > WHOLE * frame.pixels and task.target and (thing := task.region.box):
        return [_centered(task, task.region, thing.to(frame))]
    else:
        return [best_window(frame, size, task.region.mask, _heads(task, task.region))]
    return [Box.around(x * frame.width, y * frame.height, size, frame)]


def _window(task: Task) -> Size | None:
    """The largest of the shape that was asked. One side that is stated alone is a limit."""
    params, frame, ratio = task.params, task.version.size, shape_of(task)
    size = Size(params.width or frame.width, params.height or frame.height)
    if cuts_window(task):
        return size
    if stated_size(task):
        size = frame
    elif size.width > frame.width or size.height > frame.height:
        raise Declined(f"A crop of {size} does not fit in {frame}. Resize or extend it first.")
    return largest_within(size, ratio) if ratio else size if params.width or params.height else None


def _heads(task: Task, region: Region | None) -> list[Box]:
    """Of the people in the region, or else in the subject. None in what the user drew."""
    features = ImageFeatures(task.version.scene)
    with suppress(ModelUnavailable):
        if region is None or (region.is_estimate and not region.wired):
            return heads_in(features, region.mask if region else salience(features))
    return []


def _holding(width: float, height: float, ratio: float, frame: Size) -> Size:
    """The least size of that ratio that is as wide and as high, or else the largest there is."""
    height = min(max(height, width / ratio), frame.height, frame.width / ratio)
    return Size(max(1, round(height * ratio)), max(1, round(height)))


def _tight(task: Task, region: Region, thing: Box) -> list[Box]:
    """A thing gets a margin. A drawn rectangle, or "the left half", is taken exactly."""
    frame, ratio, heads = thing.frame, shape_of(task), _heads(task, region)
    own = thing.to(spatial.size_of(region.mask))
    filled = (region.mask[:, own.rows, own.columns] > 0.5).float().mean()
    if not (ratio or region.is_estimate) and filled > RECTANGULAR:
        return [thing]
    heads = [head for head in heads if thing.holds(Box.around(*head.center, Size(1, 1), frame))]
    for head in heads:
        thing = thing.joined(head)
    boxes = []
    for margin in MARGINS[:2] if region.is_estimate else MARGINS:  # a model may miss a tip
        box = thing.grown(round(margin / task.strength * math.sqrt(thing.size.pixels)))
        smallest = SMALLEST * min(frame) * (not region.wired)
        least = max(NARROWEST * max(box.size) * (not ratio), smallest)
        size = Size(*(max(side, round(least)) for side in box.size))
        if ratio:
            return [best_window(frame, _holding(*size, ratio, frame), region.mask, heads)]
        boxes.append(Box.around(*box.center, size, frame))
    return boxes


def _centered(task: Task, region: Region, thing: Box) -> Box:
    """The largest window with the thing in its middle. It keeps its shape, if that cuts nothing."""
    frame, (x, y) = thing.frame, thing.center
    ratio = shape_of(task) or frame.width / frame.height
    least = thing.grown(round(MARGINS[0] * math.sqrt(thing.size.pixels))).size
    width, height = 2 * min(x, frame.width - x), 2 * min(y, frame.height - y)
    if thing.bottom > (1 - CLEARANCE) * frame.height:  # it has no middle from top to bottom
        height = frame.height
    size = _holding(max(min(width, height * ratio), least.width), least.height, ratio, frame)
    if not shape_of(task):
        size = Size(min(size.width, max(round(width), round(NARROWEST * size.height))), size.height)
    return Box.around(x, y, size, frame)


def _headshot(task: Task, region: Region, thing: Box) -> Box:
    features = ImageFeatures(task.version.scene)
    heads = heads_in(features, region.mask)
    if not (heads or task.target or region.wired):  # the subject was taken to be something else
        heads = heads_in(features, region.mask.new_ones(region.mask.shape))
    if not heads:
        raise Declined("No face was found to frame a headshot on.")
    frame, box, ratio = thing.frame, heads[0], shape_of(task) or HEADSHOT
    for head in heads:
        box = box.joined(head) if head.size.pixels > COMPANY * heads[0].size.pixels else box
    tall, share = heads[0].size.height, PASSPORT_HEAD if abs(ratio - PASSPORT) < 0.005 else HEAD
    share = WAIST_UP if task.params.degree == "slight" else share
    width = box.size.width + SHOULDERS * tall * (box != heads[0])
    size = _holding(width, box.size.height + tall * (1 / share - 1), ratio, frame)
    top = box.top - HEADROOM * min(max(size.height - box.size.height, 0), 1.5 * tall)
    x = thing.center[0] if share == WAIST_UP and task.target and len(heads) == 1 else box.center[0]
    return Box.around(x, top + size.height / 2, size, frame)


def _leaving_out(task: Task, region: Region, thing: Box) -> Box:
    """Each piece goes with the named side, or the one that costs least and spares the subject."""
    gone, box, sides = region.at(GRID) > 0.5, Box.whole(GRID), task.params.sides
    subject = gone.new_zeros(gone.shape)
    with suppress(ModelUnavailable):
        subject = salience(ImageFeatures(task.version.scene)) > CLEAR_SUBJECT
    subject = subject & ~spatial.dilate(gone, RIM)
    needed = (1 - MAX_SUBJECT_LOST) * subject.sum() - MIN_SUBJECT * GRID.pixels
    for piece in masks.large_pieces(gone):
        out = masks.box_of(piece[0]).grown(round(CLEARANCE * GRID.width))
        cuts = {
            "left": Box(max(box.left, out.right), box.top, box.right, box.bottom, GRID),
            "right": Box(box.left, box.top, min(box.right, out.left), box.bottom, GRID),
            "top": Box(box.left, max(box.top, out.bottom), box.right, box.bottom, GRID),
            "bottom": Box(box.left, box.top, box.right, min(box.bottom, out.top), GRID),
        }
        options = [
            one
            for side, one in cuts.items()
            if one.size.pixels > MIN_LEFT * GRID.pixels
            and (side in sides if sides else subject[:, one.rows, one.columns].sum() > needed)
        ]
        if not options:
            raise Declined(
                f"No crop loses the {task.target or 'region'} and keeps the subject. "
                'Say "remove" to have it painted out.'
            )
        box = max(options, key=lambda one: one.size.pixels)
    return box.to(thing.frame)


_FRAMINGS = {"centered": _centered, "headshot": _headshot, "without": _leaving_out}


def _trimmed(task: Task) -> list[Box]:
    params, frame, sides = task.params, task.version.size, task.params.sides or ()
    if task.target or not (sides or params.amount or params.degree):
        raise Declined('Say what to crop to: a thing, a ratio such as 16:9, or "10% off the left".')
    if params.amount is None:
        cuts = [(frame.width * share, frame.height * share) for share in strengths(task, TRIM)]
    elif params.unit == "pixels":
        cuts = [(params.amount, params.amount)]
    elif params.unit in ("percent", None):
        cuts = [(frame.width * params.amount / 100, frame.height * params.amount / 100)]
    else:
        raise Declined('Give the cut in pixels or percent: "crop 10% off the left".')
    if not sides:  # "crop by 10%" takes half of that from each edge
        sides, cuts = SIDES, [(across / 2, down / 2) for across, down in cuts]
    boxes = [box for cut in cuts if min((box := _without(frame, sides, *cut)).size) > 0]
    if not boxes:
        raise Declined("That would leave no pixels.")
    return boxes


def _without(frame: Size, sides: tuple[Side, ...], across: float, down: float) -> Box:
    left, right = (round(across) * (side in sides) for side in ("left", "right"))
    top, bottom = (round(down) * (side in sides) for side in ("top", "bottom"))
    return Box(left, top, frame.width - right, frame.height - bottom, frame)
