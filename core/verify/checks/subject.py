"""A second look at a region that was found as the subject, or as all but the subject."""

import torch

from ...errors import ModelUnavailable
from ...grounding import masks
from ...grounding.features import ImageFeatures
from ...grounding.subject_evidence import Evidence, disputed
from ...values.doubt import Doubt
from ...values.record import Finding
from ..case import Case
from ..chances import chance_of
from .check import check
from .findings import second_look
from .target import masked

CAUSE = "subject"


@check("preservation", needs_model=True)
def subject_whole(case: Case) -> Finding | None:
    task = case.task
    named = masked(task, "subject", "foreground")
    if not (named and task.region and task.region.source) or named[0][0].order:
        return None
    features, mask = ImageFeatures(task.version.scene), named[1]
    try:
        evidence = Evidence.of(features, mask)
    except ModelUnavailable:
        doubt = Doubt("No second model could check the subject.", topic="region", cause=CAUSE)
        return second_look("DINOv2 is not available to check the subject's mask", doubt)
    text = f"the subject's mask overlaps DINOv2's view of it by {evidence.head:.0%}"
    if evidence.detector:
        text += f", and the detector's by {evidence.detector:.0%}"
    place = next(iter(masks.large_pieces(disputed(features, mask))), torch.ones_like(mask))
    is_kept = (place & mask).sum() > (place & ~mask).sum()
    fault = "Some background may have been taken for the subject."
    fault = fault if is_kept else "A part of the subject may have been taken for background."
    chance = chance_of("subject", evidence.signals)
    return second_look(text, Doubt(fault, chance, masks.box_of(place), "region", CAUSE))
