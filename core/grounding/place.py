"""Chooses among instances by where they are: "left", "second from the right", "next to"."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import reduce

from ..imaging.coordinates import Box, Size
from ..values.directions import SIDES
from ..values.phrase import Mention, Order
from .instances import Instance

MINOR = 0.3  # of the greatest prominence: "the left dog" is not a tiny one far away
NEAR = 0.05  # of the frame, between two boxes
WRONG_SIDE = 0.1  # of the frame: a thing whose center is this far past the middle is not there
# A thing is behind another under these shares of its size: if it stands higher or well apart,
# if the other's feet are cut off so that one cannot tell, and wherever it stands.
FARTHER, FARTHER_THAN_CUT, FAR = 0.8, 0.6, 0.35
HIGHER = 0.1  # of the nearer thing's height
TINY = 0.01  # of the frame: such a thing is in the background even if nothing is in front of it
PERCENT = Size(100, 100)
ON, BESIDE = 4, 22  # percent around a landmark: for what is on it, and for what is to one side
OFF_CENTER = 12  # percent from the middle, where a side of the frame begins
WIDE = 0.8  # of the frame: such an area narrows nothing down

# Lower comes first. In a plural ("the people on the left"), all below 0 are meant.
_ORDERS: dict[Order, Callable[[Instance], float]] = {
    "left": lambda one: one.center[0] - 0.5,
    "right": lambda one: 0.5 - one.center[0],
    "top": lambda one: one.center[1] - 0.5,
    "bottom": lambda one: 0.5 - one.center[1],
    "middle": lambda one: abs(one.center[0] - 0.5) - 0.2,
    "front": lambda one: -one.box.bottom / one.box.frame.height - math.sqrt(one.share),
    "back": lambda one: one.box.bottom / one.box.frame.height + math.sqrt(one.share),
    "largest": lambda one: -one.share,
    "smallest": lambda one: one.share,
}
_RELATIVE = {"front", "back", "largest", "smallest"}  # these have no 0: the middle of their range


def pick(instances: list[Instance], mention: Mention) -> list[Instance]:
    """As many as the mention asks for, from the end that it names or else the most prominent."""
    ranked = sorted(instances, key=lambda one: -one.prominence)
    if not (mention.order and ranked):
        return ranked[: mention.count]
    orders = [_ORDERS[name] for name in mention.order]

    def key(one: Instance) -> float:
        return sum(order(one) for order in orders)

    if mention.count is None and mention.order in (("front",), ("back",)):
        nearest = min(ranked, key=_ORDERS["front"])
        is_back = mention.order == ("back",)
        return [one for one in ranked if is_behind(one, nearest) == is_back] or ranked
    if mention.count is None:
        keys = [key(one) for one in ranked]
        is_relative = _RELATIVE.issuperset(mention.order)
        limit = (min(keys) + max(keys)) / 2 if is_relative else max(0, min(keys))
        return [one for one in ranked if key(one) <= limit]
    major = [one for one in ranked if one.prominence >= MINOR * ranked[0].prominence]
    if mention.order not in (("back",), ("smallest",)) and len(major) > max(1, mention.rank):
        ranked = major
    ranked.sort(key=key)
    if mention.order == ("middle",) and len(ranked) == 3:
        return [sorted(ranked, key=_ORDERS["left"])[1]]
    return ranked[mention.rank :][: mention.count]


def in_place(instances: list[Instance], mention: Mention, others: list[Instance]) -> list[Instance]:
    """Those for which the stated place can hold. `others` are the other things in the picture.

    Among several, "left" is relative and always holds. "Behind" needs something to be in front.
    """
    if len(instances) > 1 and mention.count is not None:
        return instances
    if mention.order == ("back",):
        everything = [*instances, *others]
        holds = any(is_behind(one, near) for one in instances for near in everything)
        return [one for one in instances if holds or one.share < TINY]
    sides = [_ORDERS[name] for name in mention.order if name in SIDES]
    return [one for one in instances if all(side(one) < WRONG_SIDE for side in sides)]


def area(mention: Mention, landmarks: list[Instance]) -> Box | None:
    """Where to look for it. None if the words do not tell."""
    box = near = Box.whole(PERCENT)
    relation, past_middle = mention.relation, -OFF_CENTER
    part = relation and relation.landmark.part  # "on the right side of the desk"
    sides = mention.order or (part.sides if part else ())
    if landmarks:
        box = reduce(Box.joined, (one.box.to(PERCENT) for one in landmarks))
        sides, past_middle = (relation.side,) if relation and relation.side else (), ON
        near = box.grown(BESIDE if sides else ON)
        if relation and not sides:  # a lamp on a table lies above its box
            near = replace(near, top=box.grown(BESIDE).top)
    (x, y), (left, top, right, bottom) = box.center, (near.left, near.top, near.right, near.bottom)
    near = Box(
        max(left, round(x) - past_middle) if "right" in sides else left,
        max(top, round(y) - past_middle) if "bottom" in sides else top,
        min(right, round(x) + past_middle) if "left" in sides else right,
        min(bottom, round(y) + past_middle) if "top" in sides else bottom,
        PERCENT,
    )
    return None if near.size.pixels > WIDE * PERCENT.pixels else near


def is_behind(one: Instance, near: Instance) -> bool:
    """By their sizes and where they stand. A child beside an adult is not behind."""
    mine, theirs = one.box.to(near.box.frame), near.box
    scale = math.sqrt(one.share / near.share)
    if theirs.bottom >= 0.98 * theirs.frame.height:
        return scale < FARTHER_THAN_CUT
    is_higher = theirs.bottom - mine.bottom > HIGHER * theirs.size.height
    is_apart = max(mine.left - theirs.right, theirs.left - mine.right) > theirs.size.width
    return scale < (FARTHER if is_higher or is_apart else FAR)


def bystanders(instances: list[Instance]) -> list[Instance]:
    """Without a person who stands far before all the rest: "the people by the cars" are others."""
    if len(instances) < 3:
        return instances
    first, *rest = sorted(instances, key=lambda one: -one.prominence)
    is_posing = first.label == "person" and all(is_behind(one, first) for one in rest)
    return rest if is_posing else instances


def related(
    instances: list[Instance], side: Order | None, landmarks: list[Instance], every: bool = False
) -> list[Instance]:
    """The ones on the named side of a landmark. Unless `every` is set, the nearest of those."""
    instances = [one for one in instances if all(one.box != mark.box for mark in landmarks)]
    if side:
        order = _ORDERS[side]
        there = [one for one in instances if order(one) < max(map(order, landmarks))]
        if side == "back" and every:
            there = [
                one for one in there if any(is_behind(one, mark) for mark in landmarks)
            ] or there
        # The boxes tell left from right for certain, but not "under" or "behind".
        instances = there if there or side in ("left", "right") else instances
        if every:
            return instances
    gaps = [min(_gap(one, landmark) for landmark in landmarks) for one in instances]
    pairs = zip(instances, gaps, strict=True)
    return [one.fitting(math.exp(-gap / NEAR)) for one, gap in pairs if gap <= min(gaps) + NEAR]


def _gap(one: Instance, other: Instance) -> float:
    """Between the boxes, and a little between their centers to decide among boxes that touch."""
    mine, theirs = one.box, other.box.to(one.box.frame)
    across = max(mine.left - theirs.right, theirs.left - mine.right, 0) / mine.frame.width
    down = max(mine.top - theirs.bottom, theirs.top - mine.bottom, 0) / mine.frame.height
    return math.hypot(across, down) + 0.25 * math.dist(one.center, other.center)
