"""What a picture is of. Its background is all the rest.

Flat art is keyed by color. In a photo, the subject head and SAM give a region, and a larger one may
be its rival. Where the head sees nothing, the detector is asked.
"""

import logging
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import torch
from torch import Tensor

from ..errors import ModelUnavailable
from ..imaging import spatial
from ..imaging.keying import ink_alpha, is_flat_art
from ..picture.region import Region
from ..runtime import remember
from . import masks
from .detect import detected, outline
from .detected_subject import SURE, detected_subjects, outlined, standing_out
from .features import GRID, ImageFeatures
from .instances import Instance, listed_labels
from .names import CLASSES, LIVING
from .sharpen import Outline, in_detail
from .subject_evidence import disputed_share, overlap, subject_map, views

log = logging.getLogger(__name__)

BY_HEAD, BY_DETECTOR, BY_COLOR = "DINOv2", "DETR", "color key"  # a subject's `Region.source`
WITHOUT_HEAD = "DETR alone"

# Set on the tuning photos.
MIN_SHARE = 0.002  # of the picture
REFUTED = 0.4  # of another outline: with more in dispute, it is no rival
SAME_REGION = 0.9  # IoU
COVERED = 0.8  # of a named thing
MIN_NAMED = 0.25  # of a whole; less is a part of it, such as a hat
MAX_ACCESSORY = 0.3  # of the named thing, as a spoon is beside its cup
MAX_OTHERS = 6  # each takes a pass of SAM's decoder


class Reading(NamedTuple):
    """One answer to what the subject is."""

    logits: Tensor  # on the grid
    label: str
    how: str
    source: str


def subjects(features: ImageFeatures) -> list[Instance]:
    """One instance for all of the subject, or none in a bare landscape."""
    if features.version.preview_alpha is None and is_flat_art(features.rgb):
        ink = Region(ink_alpha(features.version.full().rgb), source=BY_COLOR)
        return [Instance.of(ink, 1.0, "flat art", "keyed by color")]
    try:
        found = readings(features)
        chance = max(1 - disputed_share(features, found[0].logits > 0), 0) if found else 0
    except ModelUnavailable as error:
        log.warning("Loupe: the subject is chosen by the detector alone. %s", error)
        seen = detected_subjects(features) or standing_out(features)
        found, chance = _detected(features, seen, WITHOUT_HEAD), seen[0].chance if seen else 0
    if not (regions := [region for one in found if (region := _region(features, one))]):
        return []
    region = replace(regions[0], rivals=tuple(regions[1:]))
    return [Instance.of(region, chance, found[0].label, found[0].how)]


def readings(features: ImageFeatures) -> list[Reading]:
    """Those that clearly differ. The first is the likeliest."""

    def read() -> list[Reading]:
        found = _by_head(features) or _detected(features, detected_subjects(features), BY_DETECTOR)
        return found[:1] + [one for one in found[1:] if is_rival(one.logits > 0, found[0])]

    def is_rival(mask: Tensor, first: Reading) -> bool:
        differs = overlap(mask, first.logits > 0) < SAME_REGION
        return differs and disputed_share(features, mask) < REFUTED

    return remember(("subject readings", features.version.digest), read)


def head_outline(features: ImageFeatures) -> Outline:
    key = "head outline", features.version.digest
    return remember(
        key, lambda: in_detail(features, subject_map(features), torch.maximum(*views(features)))
    )


def completed(features: ImageFeatures, named: Region, count: int = 1) -> Region:
    """A named thing with what it makes one whole with: a cup's saucer, a vase's flowers.

    That is the rest of the subject, where it touches the thing and is no other detected thing.
    If fewer than `count` were found, the others are sought in all of the subject that is not alive.
    """
    try:
        subject = head_outline(features).logits
    except ModelUnavailable:
        return named
    own = named.at(GRID)[0] > 0.5
    is_short = count > 1 and len(masks.large_pieces(own)) < count
    for other in other_things(features, own, subject > 0, LIVING if is_short else CLASSES):
        subject = subject.minimum(-other)
    solid = spatial.opened((subject > 0) | own, 1)
    pieces = [solid] if is_short else masks.large_pieces(solid)
    wholes = [p for p in pieces if (p & own).sum() > MIN_NAMED * p.sum()]
    if not wholes:
        return named
    near = spatial.dilate(torch.stack(wholes).any(0), 2)
    rest = masks.to_region(subject.where(near, -masks.CERTAIN), spatial.size_of(named.mask), "")
    if rest is None:
        return named
    # The subject's outline is the finer one, so it replaces a mask that it covers.
    is_covered = (rest.mask * named.mask).sum() > COVERED * named.mask.sum()
    whole = replace(named, mask=rest.mask if is_covered else named.mask.maximum(rest.mask))
    if overlap(whole.mask, named.mask) > SAME_REGION:
        return whole
    origin = f"{named.origin} with what belongs to it"
    fewer = () if is_short else (replace(named, rivals=()),)  # one bowl is no answer to "both"
    return replace(whole, origin=origin, rivals=(*fewer, *named.rivals))


def other_things(
    features: ImageFeatures, named: Tensor, subject: Tensor, classes: tuple[str, ...] = CLASSES
) -> Iterator[Tensor]:
    """The outlines of the detected things in the subject that stand on their own."""
    for one in detected(features, classes, SURE)[:MAX_OTHERS]:
        logits = outline(features, one, bare=True)
        area = (mask := logits > 0).sum()
        is_accessory = one.label not in LIVING and area < MAX_ACCESSORY * named.sum()
        is_named = (mask & named).sum() > COVERED * area
        if (mask & subject).sum() > area / 2 and not (is_named or is_accessory):
            yield logits


def _by_head(features: ImageFeatures) -> list[Reading]:
    chance = subject_map(features).sigmoid()
    if (chance > 0.5).float().mean() < MIN_SHARE:
        return []
    own, larger = head_outline(features)
    named = (own, "stands out"), (larger, "with what it touches")
    return [Reading(one, "subject", how, BY_HEAD) for one, how in named if one is not None]


def _detected(features: ImageFeatures, seen: list[Instance], source: str) -> list[Reading]:
    if not seen:
        return []
    return [Reading(outlined(features, seen), listed_labels(seen), seen[0].source, source)]


def _region(features: ImageFeatures, reading: Reading) -> Region | None:
    origin = f"{reading.label} ({reading.how})"
    region = masks.to_region(reading.logits, features.version.size.working, origin)
    return region and replace(region, source=reading.source)
