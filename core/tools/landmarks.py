"""Optional regions that improve a tool's result, such as the sky or the subject."""

from contextlib import suppress

import torch
from torch import Tensor

from ..errors import ModelUnavailable
from ..grounding.detect import detected, outline
from ..grounding.features import GRID, ImageFeatures
from ..grounding.find import find
from ..grounding.instances import Instance
from ..grounding.names import CLASSES, LIVING
from ..grounding.strands import strand_chance
from ..grounding.subject import head_outline
from ..grounding.subject_evidence import subject_map
from ..imaging import spatial
from ..imaging.masks import enclosed
from ..picture.cutout import Cutout
from ..picture.region import Region
from ..picture.version import Version

SAME_THING = 0.7  # two boxes that each lie this far in the other
LARGEST = 0.3  # of the picture: a larger box, such as a table's, holds the ground that a fill needs
SURE_SUBJECT, SUBJECT_RIM = 0.75, 4  # a chance, and cells of the grid
ON_HOLDER = 0.95  # of a marking
MOST_ENCLOSED = 0.4  # of a thing's outline: whoever surrounds more of it is its background


def look_for(version: Version, phrase: str) -> Region | None:
    """None if it is not there, and also if the models that would find it are missing."""
    try:
        return find(version.scene, phrase)
    except ModelUnavailable:
        return None


def cut_out(version: Version, thing: Region) -> Cutout:
    """With strands only where DINOv2, if it is there, sees hair or fur."""
    strands = None
    with suppress(ModelUnavailable):
        strands = strand_chance(ImageFeatures(version.scene)) if thing.rough else None
    mask = thing.at(spatial.size_of(thing.mask))
    return Cutout.of(version.preview().rgb, mask, thing.rough, strands)


def noticeable(version: Version) -> tuple[Tensor, Tensor]:
    """Small, generous masks of the subject and all people and animals, and of those and all things.

    They are for staying clear of, so boxes will do. Without the models they are empty.
    """
    features = ImageFeatures(version.scene)
    subjects, things = features.rgb.new_zeros(2, 1, *GRID)
    with suppress(ModelUnavailable):
        for thing in detected(features, CLASSES):
            box = thing.box.to(GRID)
            if thing.share < LARGEST:
                (subjects if thing.label in LIVING else things)[:, box.rows, box.columns] = 1
        subjects = subjects.maximum((subject_map(features).sigmoid() > SURE_SUBJECT).float())
    subjects = spatial.dilate(subjects, SUBJECT_RIM)
    return subjects, things.maximum(subjects)


def other_subjects(version: Version, region: Region) -> Region | None:
    """The things that stand apart from `region`, and the subject, people and animals at its side.

    Other things that touch it are left out, since a bench must go on behind whoever sat on it.
    """
    features = ImageFeatures(version.scene)
    own, target = region.at(GRID) > 0.5, Instance.of(region, 1.0, "", "")
    ring, others = spatial.dilate(own, 3) & ~own, torch.zeros_like(own)
    bodies = []
    try:
        for thing in detected(features, CLASSES):
            box = thing.box.to(GRID)
            if min(thing.overlap(target), target.overlap(thing)) > SAME_THING:
                continue
            if not ring[:, box.rows, box.columns].any():
                others[:, box.rows, box.columns] |= thing.share < LARGEST
            elif thing.label in LIVING:
                bodies.append(outline(features, thing)[None] > 0)
        salient = subject_map(features) > 0
        if (salient & ring).any() and (salient & own).sum() < own.sum() / 2:
            bodies.append(head_outline(features).logits[None] > 0)
    except ModelUnavailable:
        return None
    for body in bodies:
        is_target = (body & own).sum() > body.sum() / 2
        others |= body & ~is_target & ((body & ring).sum() < MOST_ENCLOSED * ring.sum())
    return Region((others & ~own).float(), "other subjects")


def beyond_its_holder(version: Version, marking: Region) -> Region | None:
    """All but the subject, if a sticker or a logo lies on it. Only the subject is under that."""
    features, own = ImageFeatures(version.scene), marking.at(GRID) > 0.5
    with suppress(ModelUnavailable):
        if (subject_map(features) > 0).any():
            holder = head_outline(features).logits[None] > 0
            holder |= enclosed(holder) > 0
            if (own & holder).sum() > ON_HOLDER * own.sum() and own.sum() < holder.sum() / 3:
                return Region((~holder).float(), "all but the subject")
    return None
