"""What a frame should hold: the subject and its heads. No outline is needed, so SAM never runs."""

from dataclasses import replace

from torch import Tensor

from ..imaging import spatial
from ..imaging.coordinates import Box
from ..imaging.ground import product_mask
from ..imaging.masks import joined_to, without_specks
from ..picture.region import Region
from ..picture.version import Version
from . import masks
from .detect import detected
from .detected_subject import SURE, detected_subjects
from .features import GRID, ImageFeatures
from .instances import Instance
from .names import CLASSES, LIVING
from .part_heads import BODY, BODY_CONTEXT, BODY_PATCHES, FACE, view_of
from .subject_head import subject_logits

SOURCE = "the subject head and the detector"
OUTSKIRTS = 0.2  # the least chance of a place that adjoins the subject
LESSER = 0.1  # of the subject's largest piece: a smaller one is left out
BOXED = 0.55  # the weight of a detected subject's box
MOSTLY, REACHES_IN, SMALLER = 0.75, 0.33, 0.7  # of a piece; of a box; of the named thing's box
RIDER = 1.6  # likewise, for a person on it
MIN_SUBJECT = 0.002  # of the picture
MOST_PEOPLE = 5
IN_FOCUS = 0.25  # of a person's box, or of the mask, lies in the other
HAIR = 0.45  # of the face's height: no head reaches further beyond its face
TALL = 1.2  # a head's height over its width
MIN_FACE = 0.002  # of the person's box


def salience(features: ImageFeatures) -> Tensor:
    """(1, h, w) on the grid: the subject head's chance."""
    return spatial.resize(subject_logits(features.dinov2()), GRID).sigmoid()


def focus(version: Version) -> Region:
    """Weights from 0 to 1. All that is over a half belongs to the subject, generously."""
    features, size = ImageFeatures(version), version.size.within(GRID.pixels)
    if (product := product_mask(version.preview().flat)) is not None:
        return Region(product, "what stands on the plain ground", source=SOURCE)
    salient = spatial.resize(salience(features), size)
    body = without_specks(joined_to(salient > 0.5, salient > OUTSKIRTS), LESSER)
    weights = body * (1 + salient) / 2
    for one in detected_subjects(features):
        box = one.box.to(size)
        is_seen = body[:, box.rows, box.columns].float().mean() > 0.5
        is_subject = is_seen or one.label in LIVING or not body.any()
        weights[:, box.rows, box.columns].clamp_(min=BOXED if is_subject else BOXED / 2)
    if weights.mean() < MIN_SUBJECT:  # a landscape is about its detail
        small = spatial.resize(features.rgb, size)
        weights = (small - spatial.gaussian(small, 2)).abs().mean(0, keepdim=True) / 2
    return Region(weights, "the subject, roughly", source=SOURCE)


def with_its_whole(features: ImageFeatures, named: Tensor, subject: Tensor) -> Tensor:
    """Boolean masks on the grid. A frame around a woman must also hold the puppy in her arms.

    So the subject is added where a piece of it, or a smaller detected thing, reaches into her box.
    """
    own = Instance(masks.box_of(named[0]), 1.0, "", "")
    for piece in masks.large_pieces(subject):
        if piece[:, own.box.rows, own.box.columns].sum() > MOSTLY * piece.sum():
            named = named | piece
    for other in detected(features, CLASSES, SURE):
        is_small = other.share < (RIDER if other.label == "person" else SMALLER) * own.share
        if is_small and other.overlap(own) > REACHES_IN:
            box, named = other.box.to(GRID), named.clone()
            named[:, box.rows, box.columns] |= subject[:, box.rows, box.columns]
    return named


def heads_in(features: ImageFeatures, mask: Tensor) -> list[Box]:
    """From crown to chin, of the people whom a (1, h, w) mask is about. The largest first."""
    if not (mask > 0.5).any():
        return []
    people = []
    for person in sorted(detected(features, ("person",), SURE), key=lambda one: -one.share):
        box = person.box.to(spatial.size_of(mask))
        inside = mask[:, box.rows, box.columns].sum()
        if inside > IN_FOCUS * min(box.size.pixels, float(mask.sum())):
            people.append(person.box.to(features.version.size.working))
    heads = filter(None, (_head_of(features, person) for person in people[:MOST_PEOPLE]))
    return sorted((head.to(features.version.size) for head in heads), key=lambda b: -b.size.pixels)


def _head_of(features: ImageFeatures, person: Box) -> Box | None:
    view = view_of(person, BODY_CONTEXT)
    patches = features.dinov2(view, BODY_PATCHES).layers.flatten(0, 1)
    face, body = (spatial.resize(one.logits(patches).softmax(0), view.size) for one in (FACE, BODY))
    is_face = face[:1] < 0.5
    hair = body[None, BODY.classes.index("hair")] + body[None, BODY.classes.index("hat")] > 0.5
    seen = next((one for one in (is_face, hair) if one.sum() > MIN_FACE * person.size.pixels), None)
    if seen is None:
        return None
    box = masks.box_of(masks.large_pieces(seen)[0][0])
    near = box.grown(round(HAIR * box.size.height))
    if seen is hair:  # it is turned away
        box = replace(box, bottom=min(box.top + round(TALL * box.size.width), box.frame.height))
    elif crown := spatial.bounds(hair[:, near.top : box.bottom, near.columns]):
        left, right = near.left + crown.left, near.left + crown.right
        box = box.joined(Box(left, near.top + crown.top, right, box.bottom, box.frame))
    left, top = view.left + box.left, view.top + box.top
    return Box(left, top, left + box.size.width, top + box.size.height, view.frame)
