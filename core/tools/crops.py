"""Which part of the frame a crop keeps."""

import math
from contextlib import suppress

from torch import Tensor

from ..errors import Declined, ModelUnavailable
from ..grounding import masks
from ..grounding.features import GRID, ImageFeatures
from ..grounding.focus import focus, heads_in, with_its_whole
from ..imaging import spatial
from ..imaging.borders import inside_borders
from ..imaging.composition import BREATH, best_window, extent
from ..imaging.coordinates import Box, Size
from ..picture.edits import Reframe
from ..picture.region import Region
from ..values.canvas import cuts_window, may_extend, shape_of, stated_size
from ..values.directions import SIDES, Side, vector_of
from ..values.task import Degree, Task
from .fit import framing
from .reframes import Crop, largest_within
from .strengths import strengths

TRIM: dict[Degree, float] = {"slight": 0.08, "moderate": 0.15, "strong": 0.3}  # of a side
SLIVER, LEAST_TRIM = 0.05, 0.94  # of a side; of the picture is left
MARGINS, CORNERS = (0.1, 0.25, 0.03), 0.08  # around a thing, in its mean sides; more in a circle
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
CLEAR_SUBJECT, MIN_SUBJECT, RIM = 0.9, 0.005, 5  # a weight; of the picture; cells of the grid


def crops(task: Task) -> list[Reframe]:
    params, frame, size = task.params, task.version.size, _window(task)
    if params.content == "borders":
        return [Crop(_without_borders(task))]
    if not (task.region or params.framing):
        if size is None:
            return list(map(Crop, _trimmed(task)))
        return [framing(task.version, size) if may_extend(task) else Crop(_against(task, size))]
    if task.region is None or (thing := extent(task.region.mask, frame)) is None:
        if task.region is None or size is None:
            raise Declined("There is nothing to frame. Name a thing, or wire a mask.")
        return [framing(task.version, size, task.region.mask)]
    if params.framing in ("headshot", "without"):
        place = _headshot if params.framing == "headshot" else _leaving_out
        return [Crop(place(task, task.region, thing))]
    if params.kept_sides is not None and size and not params.framing:
        return [Crop(_against(task, size))]
    subject, heads = _to_hold(task, task.region, size)
    thing = extent(subject, frame) or thing
    has_shape = size and task.target and size.pixels > WHOLE * frame.pixels
    if params.framing == "centered" or (has_shape and not params.framing):
        return [Crop(_centered(task, thing))]
    if params.framing or size is None:
        if not shape_of(task):
            return list(map(Crop, _around(task, task.region, thing)))
        size = _holding(*_around(task, task.region, thing)[0].size, shape_of(task) or 1, frame)
    if may_extend(task) and not task.region.wired:
        return [framing(task.version, size, subject, heads, pads_any_ground=bool(task.keep))]
    return [Crop(best_window(frame, size, subject, heads))]


def _without_borders(task: Task) -> Box:
    box, sides = inside_borders(task.version.full().flat), task.params.sides
    if box.size != box.frame:
        return box
    if not sides:
        raise Declined('No plain borders were found. Say how much: "crop 20 px off the left".')
    return _without(box.frame, sides, *box.frame.scaled(SLIVER))  # it is uneven, or not plain


def _against(task: Task, size: Size) -> Box:
    """The window at the sides that were named. What goes off the top is never a head."""
    frame, (x, y) = task.version.size, vector_of(task.params.kept_sides or ())
    down = (0.5 + y) * frame.height
    if y > 0 and size.height < frame.height:
        crowns = (h.top - 2 * HEADROOM * h.size.height for h in _heads(task, _subject(task)))
        down = min([down, *(crown + size.height / 2 for crown in crowns)])
    return Box.around((0.5 + x) * frame.width, down, size, frame)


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


def _subject(task: Task) -> Tensor:
    """Its weights on the grid. They are 0 without the models."""
    with suppress(ModelUnavailable):
        return focus(task.version.scene).at(GRID)
    return task.version.preview().rgb.new_zeros(1, *GRID)


def _heads(task: Task, mask: Tensor) -> list[Box]:
    with suppress(ModelUnavailable):
        return heads_in(ImageFeatures(task.version.scene), mask)
    return []


def _to_hold(task: Task, region: Region, size: Size | None) -> tuple[Tensor, list[Box]]:
    """Weights and heads. A named thing comes with what it is one with, a drawn one as it is."""
    if region.wired or not region.is_estimate:
        return region.mask, []
    if not task.target:
        return region.mask, _heads(task, region.mask)
    held, subject = region.at(GRID) > 0.5, _subject(task) > 0.5
    with suppress(ModelUnavailable):
        held = with_its_whole(ImageFeatures(task.version.scene), held, subject)
    if size and not task.params.framing and (box := extent(held | subject, task.version.size)):
        held = held | subject if Box.around(*box.center, size, box.frame).holds(box) else held
    return held.float(), _heads(task, held.float())


def _holding(width: float, height: float, ratio: float, frame: Size) -> Size:
    """The least size of that ratio that is as wide and as high, or else the largest there is."""
    height = min(max(height, width / ratio), frame.height, frame.width / ratio)
    return Size(max(1, round(height * ratio)), max(1, round(height)))


def _around(task: Task, region: Region, thing: Box) -> list[Box]:
    """A thing with a margin. A drawn rectangle, or "the left half", is taken exactly."""
    own, ratio = thing.to(spatial.size_of(region.mask)), shape_of(task)
    filled = (region.mask[:, own.rows, own.columns] > 0.5).float().mean()
    if not (ratio or region.is_estimate) and filled > RECTANGULAR:
        return [thing]
    boxes, smallest = [], SMALLEST * min(thing.frame) * (not region.wired)
    for margin in MARGINS[:2] if region.is_estimate else MARGINS:  # a model may miss a tip
        margin += CORNERS * bool(task.params.circular)
        box = thing.grown(round(margin / task.strength * math.sqrt(thing.size.pixels)))
        least = round(max(NARROWEST * max(box.size) * (not ratio), smallest))
        boxes.append(Box.around(*box.center, Size(*(max(s, least) for s in box.size)), box.frame))
    return boxes


def _centered(task: Task, thing: Box) -> Box:
    """The largest window with the thing in its middle. It keeps its shape, if that cuts nothing."""
    frame, (x, y) = thing.frame, thing.center
    ratio = shape_of(task) or frame.width / frame.height
    least = thing.grown(round(BREATH * max(thing.size))).size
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
    room = 2 * HEADROOM if task.params.circular else HEADROOM
    top = box.top - room * min(max(size.height - box.size.height, 0), 1.5 * tall)
    x = thing.center[0] if share == WAIST_UP and task.target and len(heads) == 1 else box.center[0]
    return Box.around(x, top + size.height / 2, size, frame)


def _leaving_out(task: Task, region: Region, thing: Box) -> Box:
    """Each piece goes with the named side, or the one that costs least and spares the subject."""
    gone, box, sides = region.at(GRID) > 0.5, Box.whole(GRID), task.params.sides
    subject = (_subject(task) > CLEAR_SUBJECT) & ~spatial.dilate(gone, RIM)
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
    return boxes if params.amount is not None else _sparing(task, boxes)


def _sparing(task: Task, boxes: list[Box]) -> list[Box]:
    """A vague trim stops short of the subject, unless that leaves nothing to trim."""
    subject, frame = _subject(task), task.version.size
    if not task.params.sides:
        boxes = [best_window(frame, box.size, subject) for box in boxes]
    if (whole := extent(subject, frame)) is None:
        return boxes
    spared = (box.joined(whole.grown(round(BREATH * max(box.size)))) for box in boxes)
    return [box for box in spared if box.size.pixels < LEAST_TRIM * frame.pixels] or boxes


def _without(frame: Size, sides: tuple[Side, ...], across: float, down: float) -> Box:
    left, right = (round(across) * (side in sides) for side in ("left", "right"))
    top, bottom = (round(down) * (side in sides) for side in ("top", "bottom"))
    return Box(left, top, frame.width - right, frame.height - bottom, frame)
