"""What a frame should hold: the subject and its heads. No outline is needed, so SAM never runs."""

from dataclasses import replace

from torch import Tensor

from ..imaging import spatial
from ..imaging.coordinates import Box
from ..picture.region import Region
from ..picture.version import Version
from . import masks
from .detect import detected
from .detected_subject import SURE, detected_subjects
from .features import GRID, ImageFeatures
from .part_heads import BODY, BODY_CONTEXT, BODY_PATCHES, FACE, view_of
from .subject_head import subject_logits

SOURCE = "the subject head and the detector"
AGREED = 0.4  # the share of a place's weight that takes both models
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
    """Weights from 0 to 1, and no outline."""
    features, size = ImageFeatures(version), version.size.within(GRID.pixels)
    salient = spatial.resize(salience(features), size).square()
    boxed = salient.new_zeros(salient.shape)
    for box in (one.box.to(size) for one in detected_subjects(features)):
        boxed[:, box.rows, box.columns] = 1
    weights = salient.maximum(boxed).lerp(salient.minimum(boxed), AGREED)
    if weights.mean() < MIN_SUBJECT and not boxed.any():  # a landscape is about its detail
        small = spatial.resize(features.rgb, size)
        weights = (small - spatial.gaussian(small, 2)).abs().mean(0, keepdim=True)
    return Region(weights, "the subject, roughly", source=SOURCE)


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
