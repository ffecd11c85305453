"""From a phrase, a box or points to a region."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

import torch

from ..errors import BadInput
from ..imaging.coordinates import Box
from ..language.noun_phrase import parse_phrase
from ..picture.region import Region
from ..picture.version import Version
from ..runtime import remember
from ..values.phrase import FramePart, Mention, Phrase
from . import masks
from .carried import gear
from .detect import outline
from .features import ImageFeatures
from .frame import frame_region
from .instances import BY_LOOK, BY_SEGMENTER, BY_VLM, Instance, listed_labels
from .names import is_person
from .resolve import resolve
from .subject import completed

_SUBJECT = Mention("subject", role="subject")
_ALL_BUT_SKY = Phrase("everything but the sky", (Mention(role="picture"),), (Mention("sky"),))


class Point(NamedTuple):
    """A click, in pixels of the full-size picture."""

    x: float
    y: float
    inside: bool = True


Locator = Callable[[ImageFeatures, Mention], list[Instance]]


@dataclass(frozen=True)
class _Context:
    features: ImageFeatures
    locate: Locator
    with_carried_items: bool


def find(
    version: Version,
    phrase: Phrase | str,
    *,
    bare: bool = False,
    with_carried_items: bool = False,
    locate: Locator | None = None,
) -> Region | None:
    """The region that a noun phrase names, or None when it is not in the picture.

    A bowl or a table comes with what it holds, unless `bare` is set. With `with_carried_items`, a
    person comes with their bag or their skis, and "everything but the cup" spares its saucer too.
    """
    if isinstance(phrase, str):
        phrase = parse_phrase(phrase)
    context = _Context(ImageFeatures(version), locate or resolve, with_carried_items)
    if locate:  # its calls are stored, and must be counted
        return _find(context, phrase, bare)
    key = "region", phrase.text, bare, with_carried_items, version.digest
    return remember(key, lambda: _find(context, phrase, bare))


def segment(
    version: Version, box: Box | None = None, points: Sequence[Point] = ()
) -> Region | None:
    """What SAM sees in a box, at some points, or both. None when nothing is marked as inside."""
    size = version.size
    for point in points:
        if not (0 <= point.x <= size.width and 0 <= point.y <= size.height):
            raise BadInput(
                f"The point ({point.x:g}, {point.y:g}) lies outside the image, which is {size}. "
                "Give points in pixels of the image."
            )
    if box is None and not any(point.inside for point in points):
        return None
    features, places, inside = ImageFeatures(version), None, None
    if points:
        places = features.rgb.new_tensor([[(p.x / size.width, p.y / size.height) for p in points]])
        inside = features.rgb.new_tensor([[p.inside for p in points]])
    # One click alone is ambiguous, and SAM answers it better with a choice of three.
    logits, quality = features.masks(
        [box] if box else [], places, inside, not box and len(points) < 2
    )
    marks = " and ".join(name for name, given in (("box", box), ("points", points)) if given)
    best = masks.tidied(logits[0, quality.argmax()])
    region = masks.to_region(best, size.working, f"the wired {marks} ({quality.max():.0%} sure)")
    return region and replace(region, wired=True)


def _find(context: _Context, phrase: Phrase, bare: bool) -> Region | None:
    if not phrase.wanted:
        raise BadInput('The phrase is empty. Name what to find, such as "the cat".')
    wanted = _union(context, phrase.wanted, bare)
    if wanted is None or not phrase.excepted:
        return wanted
    excepted = _union(context, phrase.excepted, bare)
    if phrase.wanted == (Mention(role="picture"),):
        # With nothing to leave out, an edit would land on the very thing that was to be spared.
        excepted = excepted and _whole(context, excepted, phrase.excepted[0])
        rest = excepted and excepted.inverted(f"all but {excepted.origin}")
    elif excepted is None:
        return replace(wanted, origin=f"{wanted.origin}; nothing to leave out was found")
    else:
        rest = replace(wanted.sparing(excepted), origin=f"{wanted.origin}, not {excepted.origin}")
    return rest if rest and rest.box else None


def _union(context: _Context, mentions: Sequence[Mention], bare: bool) -> Region | None:
    regions = [_region(context, mention, bare) for mention in mentions]
    if not any(regions):
        return None
    joined = reduce(Region.joined, filter(None, regions))
    missing = [m.name for m, region in zip(mentions, regions, strict=True) if region is None]
    return replace(joined, origin="; no ".join([joined.origin, *missing]), missing=tuple(missing))


def _region(context: _Context, mention: Mention, bare: bool) -> Region | None:
    size = context.features.version.size.working
    if mention.role == "picture":
        return Region(torch.ones_like(context.features.rgb[:1]), "the whole picture")
    owner = mention.owner
    if part := _frame_part(mention):
        return _part_of(context, part, owner) if owner else frame_region(part, size)
    if mention.role == "background":
        return _background(context, mention)
    if instances := context.locate(context.features, mention):
        extras = gear(context.features, instances) if context.with_carried_items else []
        fine = [one.region for one in instances if one.region]
        if len(fine) == len(instances) and not extras:
            joined = reduce(Region.joined, fine)
            return replace(joined, origin=_origin(instances), source=fine[0].source)
        logits = masks.union(
            [outline(context.features, one, bare) for one in (*instances, *extras)]
        )
        origin = _origin(instances) + (f" with {listed_labels(extras)}" if extras else "")
        region = masks.to_region(logits, size, origin)
        is_rated = all(one.source == BY_LOOK for one in instances)
        return replace(region, chance=instances[0].chance) if region and is_rated else region
    if mention.role == "foreground":  # of a landscape
        return _find(context, _ALL_BUT_SKY, bare)
    return None


def _frame_part(mention: Mention) -> FramePart | None:
    is_garment = mention.noun == "top" and mention.owner and is_person(mention.owner.name)
    return None if is_garment else mention.part


def sought(mention: Mention) -> Mention | None:
    """What `find` first asks its locator for, to find this. None if it needs no model."""
    if mention.role == "picture":
        return None
    if _frame_part(mention):
        return mention.owner and sought(mention.owner)
    return sought(mention.owner or _SUBJECT) if mention.role == "background" else mention


def _part_of(context: _Context, part: FramePart, owner: Mention) -> Region | None:
    """Such as "the left half of the car", for which the car's box is the frame."""
    whole = _region(context, owner, bare=False)
    if not (whole and (box := whole.box)):
        return None
    region = frame_region(part, box.size)
    rest = torch.ones_like(whole.mask)
    rest[:, box.rows, box.columns] -= region.mask
    return replace(
        whole.sparing(Region(rest)), origin=region.origin.replace("the frame", whole.origin)
    )


def _background(context: _Context, mention: Mention) -> Region | None:
    subject = _region(context, owner, bare=False) if (owner := mention.owner) else None
    subject = (
        _whole(context, subject, owner)
        if owner and subject
        else _region(context, _SUBJECT, bare=False)
    )
    rest = subject and subject.inverted(f"all but the subject, {subject.origin}")
    return rest if rest and rest.box else None


def _whole(context: _Context, named: Region, mention: Mention) -> Region:
    """What is cut out, as Loupe's own models found it, gains what belongs to it."""
    is_own = named.rough and not named.source and context.with_carried_items
    return completed(context.features, named, mention.count or 2) if is_own else named


def _origin(instances: list[Instance]) -> str:
    """Such as "dog (detected, 98% sure, 1 of 2)"."""
    first, count = instances[0], len(instances)
    chosen = f", {count} of {first.among}" if first.among > 1 else ""
    is_foreign = first.source.startswith((BY_VLM, BY_SEGMENTER))
    sure = "" if is_foreign else f", {min(first.chance, 0.99):.0%} sure"
    return f"{listed_labels(instances)} ({first.source}{sure}{chosen})"
