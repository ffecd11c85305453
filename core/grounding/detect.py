"""The detector's classes: their instances, and the outline of each."""

from collections.abc import Collection
from dataclasses import replace

import torch
from torch import Tensor

from ..imaging import spatial
from ..imaging.coordinates import Box, Size
from ..imaging.masks import enclosed
from . import masks
from .features import ImageFeatures
from .instances import SAME_BOX, Instance
from .names import FAMILIES, LIVING
from .stuff_head import surface_chance

FRAME = Size(1024, 1024)  # boxes are kept at the resolution of SAM's prompts
LIKELY = 0.6  # on the tuning photos, nine in ten of the likeliest absent classes stay under this
RUNNER_UP = 0.7  # of the best chance; DETR's spare queries repeat a sure thing less surely
PIECE, DOUBTFUL = 0.85, 0.95  # this far in a larger box, and less sure than this: a piece of it
ON_TABLES = (*FAMILIES["food"], *FAMILIES["cutlery"], "bowl", "cup", "wine glass", "bottle", "vase")
SEATS, SEATED = ("bed", "bench", "chair", "couch", "toilet"), 0.5  # of the sitter, in its box
AROUND_TABLES = ("floor", "wall", "road", "grass")
MAX_CONTENTS = 8
DRINK_DEPTHS, MIN_DRINK = (0.15, 0.3, 0.45), 0.45  # of a cup's height, to click at; of its width
RIM, CLEAN_MASK = 2, 0.8  # cells of the grid; SAM's own rating


def detected(
    features: ImageFeatures, classes: Collection[str], least: float = LIKELY
) -> list[Instance]:
    """The surest first."""
    corners, chances = features.detections()
    labels = list(classes)
    by_class = torch.stack([chances[label] for label in labels])
    best = [labels[index] for index in by_class.argmax(0).tolist()]
    return distinct(corners, by_class.sum(0), best, least)


def distinct(
    corners: Tensor, chances: Tensor, labels: list[str], least: float, runner_up: float = RUNNER_UP
) -> list[Instance]:
    """The things among a detector's (Q, 4) boxes, each once, and the surest first."""
    totals = chances.tolist()
    floor = max(least, runner_up * max(totals))
    found: list[Instance] = []
    rows = zip(totals, labels, (corners * FRAME.width).round().int().tolist(), strict=True)
    for chance, label, (left, top, right, bottom) in sorted(rows, reverse=True):
        if chance >= floor and left < right and top < bottom:
            new = Instance(Box(left, top, right, bottom, FRAME), chance, label, "detected")
            found = _with(found, new)
    return found


def _with(found: list[Instance], new: Instance) -> list[Instance]:
    """A detector boxes a thing twice, and boxes both a half-hidden thing and its clearest piece."""
    if any(new.is_same(old) for old in found):
        return found
    inside = [old for old in found if old.label == new.label and old.overlap(new) > PIECE]
    if len(inside) == 1 and inside[0].chance < DOUBTFUL:
        return [replace(old, box=new.box) if old in inside else old for old in found]
    return [*found, new]


def outline(features: ImageFeatures, instance: Instance, bare: bool = False) -> Tensor:
    """Logits on the grid. Unless `bare`, a bowl or a table comes with what it holds."""
    if instance.logits is not None:
        return instance.logits
    logits = features.outline(instance.box)
    if instance.label in SEATS:
        logits = _vacated(features, instance, logits)
    if bare and instance.label == "cup":
        logits = _emptied(features, instance, logits)
    if bare or instance.label not in _CONTENTS:
        return logits
    return masks.tidied(logits.maximum(_CONTENTS[instance.label](features, instance, logits > 0)))


def _vacated(features: ImageFeatures, seat: Instance, logits: Tensor) -> Tensor:
    """A seat's box holds whoever sits in it, and SAM wavers between the two."""
    sitters = [one for one in detected(features, LIVING, DOUBTFUL) if one.overlap(seat) > SEATED]
    if sitters:  # with them taken out, more of what SAM doubts is the seat
        logits = masks.completed(logits, seat.box)
    for sitter in sitters[:MAX_CONTENTS]:
        logits = logits.minimum(-features.outline(sitter.box))
    return masks.tidied(logits)


def _emptied(features: ImageFeatures, cup: Instance, logits: Tensor) -> Tensor:
    """SAM may take the drink with its cup. That is a wide, flat shape clear of the cup's edge."""
    left, top, right, bottom = cup.box.relative_edges
    clicks = [((left + right) / 2, top + depth * (bottom - top)) for depth in DRINK_DEPTHS]
    within, frame = spatial.erode(masks.hull(logits > 0), RIM), features.version.size.working
    least = MIN_DRINK * (right - left) * frame.width
    for option, _ in features.clean_masks(logits.new_tensor(clicks), CLEAN_MASK):
        width, height = masks.box_of(option > 0).to(frame).size
        if width > max(least, height) and not (option > 0)[~within].any():
            return logits.minimum(-option)
    return logits


def _in_bowl(features: ImageFeatures, bowl: Instance, rim: Tensor) -> Tensor:
    return masks.certain(masks.hull(rim))


def _in_cup(features: ImageFeatures, cup: Instance, sides: Tensor) -> Tensor:
    """The drink is a hole that spans the middle. The handle's hole lies to one side."""
    holes = enclosed(sides)
    middle = holes[:, int(masks.box_of(sides).center[0])]
    return masks.certain(torch.isin(holes, middle) & (holes > 0))


def _toppings(features: ImageFeatures, food: Instance, base: Tensor) -> Tensor:
    return masks.certain(spatial.dilate(enclosed(base) > 0, 1))


def _on_table(features: ImageFeatures, table: Instance, top: Tensor) -> Tensor:
    """The things detected on it, and all within its outline but people, chairs and the room."""
    items = [item for item in detected(features, ON_TABLES) if item.overlap(table) > SAME_BOX]
    items = sorted(items, key=lambda item: -item.share)[:MAX_CONTENTS]
    within = masks.hull(top) & (surface_chance(features, AROUND_TABLES) < 0.5)
    seated = [one for one in detected(features, ("person", "chair")) if one.overlap(table) > 0]
    for other in seated[:MAX_CONTENTS]:
        within &= features.outline(other.box) <= 0
    return masks.union([masks.certain(within | top), *(outline(features, one) for one in items)])


_CONTENTS = {"bowl": _in_bowl, "cup": _in_cup, "dining table": _on_table}
_CONTENTS |= dict.fromkeys(("pizza", "cake", "sandwich"), _toppings)
