"""The subject as the detector sees it: the stand-in for the subject head."""

from torch import Tensor

from . import masks
from .carried import gear
from .detect import detected, outline
from .features import ImageFeatures
from .instances import Instance
from .names import CLASSES, FAMILIES, LIVING

SURE = 0.85
SETTINGS = (*FAMILIES["furniture"], "sink", "oven", "refrigerator", "tv", "potted plant")
WEIGHTS = dict.fromkeys(SETTINGS, 0.4) | dict.fromkeys(LIVING, 1.6) | {"dining table": 0.0}
STANDS_OUT = 0.15  # the least weighted prominence: a central person in 1% of the frame
COMPANY = 0.55  # of the leader's
MOST = 8

# Where to click for a subject that the detector has no class for, and what such a subject is like.
CLICKS = [(x, y) for x in (0.33, 0.5, 0.67) for y in (0.35, 0.5, 0.65)]
MIN_SHARE, CLEAN_MASK, MAX_ON_BORDER, WIDEST = 0.005, 0.8, 0.2, 0.95


def outlined(features: ImageFeatures, instances: list[Instance]) -> Tensor:
    """Logits on the grid, with what the people among them carry."""
    return masks.union([outline(features, one) for one in (*instances, *gear(features, instances))])


def detected_subjects(features: ImageFeatures) -> list[Instance]:
    """The leading thing and its equals. It needs no SAM."""
    seen = sorted(detected(features, CLASSES, SURE), key=_weight, reverse=True)
    lead = max(map(_weight, seen), default=0.0)
    return [one for one in seen[:MOST] if lead >= STANDS_OUT and _weight(one) >= COMPANY * lead]


def _weight(instance: Instance) -> float:
    return instance.prominence * WEIGHTS.get(instance.label, 1.0)


def standing_out(features: ImageFeatures) -> list[Instance]:
    """The largest clean mask near the middle that does not run along the border, as stuff does."""
    found = []
    for logits, chance in features.clean_masks(features.rgb.new_tensor(CLICKS), CLEAN_MASK):
        mask = logits > 0
        if masks.on_border(mask) < MAX_ON_BORDER and mask.float().mean() > MIN_SHARE:
            found.append(Instance(masks.box_of(mask), chance, "subject", "stands out", logits))
    found = [one for one in found if one.box.size.width < WIDEST * one.box.frame.width]
    return sorted(found, key=lambda one: -one.prominence)[:1]
