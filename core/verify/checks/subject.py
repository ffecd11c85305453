"""Second looks at a subject's mask: is it whole, and nothing more?"""

import math
from functools import reduce

from torch import Tensor

from ...errors import ModelUnavailable
from ...grounding import masks
from ...grounding.close_up import consensus, is_redrawn
from ...grounding.features import ImageFeatures
from ...grounding.subject import BY_DETECTOR, BY_HEAD, Reading, other_things, readings
from ...grounding.subject_evidence import BLUR, disputed, disputed_share, overlap, subject_map
from ...imaging import spatial
from ...imaging.masks import side_of
from ...runtime import remember
from ...values.doubt import UNMEASURED, Doubt, falling_chance
from ...values.record import Finding
from ..case import Case
from ..chances import Evidence, chance_of
from ..limits import MASK_LEVEL
from .check import check
from .findings import second_look
from .target import masked

CAUSE = "subject"
SLIGHT = 0.005  # of a mask
BAND, SPOT = 6, 0.03  # cells along the outline; a σ, as a share of the mask's side
WAVERING = 0.9  # of a spot. A stricter limit sent half of the good cut-outs to review
USUAL_BLUR = 0.04  # of SAM's masks, and so of one that comes without logits
MIN_KEPT, MAX_LOST = 0.2, 0.15  # of a whole. With less kept, a part of it was asked for


@check("preservation", needs_model=True)
def subject_whole(case: Case) -> Finding | None:
    task = case.task
    named = masked(task, "subject", "foreground")
    if not (named and task.region and task.region.source) or named[0][0].order:
        return None
    features, mask = ImageFeatures(task.version.scene), named[1]
    try:
        in_dispute = disputed(features, mask) > MASK_LEVEL
    except ModelUnavailable:
        doubt = Doubt("No second model could check the subject.", topic="region", cause=CAUSE)
        return second_look("DINOv2 is not available to check the subject's mask", doubt)
    known = readings(features) if task.region.source in (BY_HEAD, BY_DETECTOR) else []
    text = f"DINOv2 disputes {disputed_share(features, mask):.0%} of the subject's mask"
    for rival in _ranked(mask, known)[1:]:
        share = overlap(mask, rival.logits > 0)
        text += f", and “{rival.label} ({rival.how})” overlaps it by {share:.0%}"
        in_dispute |= spatial.erode(mask != (rival.logits > 0), 1)
    place = next(iter(masks.large_pieces(in_dispute)), mask)
    is_kept = (place & mask).sum() > (place & ~mask).sum()
    fault = "Some background may have been taken for the subject."
    fault = fault if is_kept else "A part of the subject may have been taken for background."
    chance = chance_of("subject", subject_evidence(features, mask, known))
    return second_look(text, Doubt(fault, chance, masks.box_of(place), "region", CAUSE))


@check("preservation", needs_model=True)
def outline_clear(case: Case) -> Finding | None:
    """The outline came from a close-up. It is often wrong where SAM wavers in the whole view."""
    task = case.task
    named = masked(task, "subject", "foreground") or masked(task, "thing")
    if not (named and task.region and is_redrawn(task, task.region) and named[1].any()):
        return None
    kept, scene = named[1], task.version.scene
    logits = remember(
        ("consensus", scene.digest, task.region.digest),
        lambda: consensus(ImageFeatures(scene).embedding(), kept),
    )
    unsure = (logits.abs() < 1) & spatial.dilate(kept, BAND) & ~spatial.erode(kept, BAND)
    around = spatial.gaussian(unsure[None].float(), SPOT * side_of(kept))[0]
    worst = float(around.max())
    place = None if case.kind.moves_subject else masks.box_of(around == worst).grown(2 * BAND)
    fault = "The outline may have a bite, or a scrap of the old background."
    doubt = Doubt(fault, falling_chance(worst / WAVERING, 10), place, "region", "outline")
    return second_look(f"SAM is unsure of {worst:.0%} of the outline's least clear spot", doubt)


def subject_evidence(features: ImageFeatures, mask: Tensor, known: list[Reading]) -> Evidence:
    """For a boolean mask on the grid, which is one of the `known` readings, if there are any."""
    blur = _blur(_ranked(mask, known)[0].logits) if known else USUAL_BLUR
    return {
        "disputed": math.log(disputed_share(features, mask) + SLIGHT),
        "blur": math.log(blur + 2 * SLIGHT),
        "rivaled": float(len(known) > 1),
    }


def _blur(logits: Tensor) -> float:
    """The area along and beyond the outline that SAM is unsure of, as a share of the mask."""
    unsure = (logits.abs() < 1) & ~spatial.erode(logits > 0, BLUR)
    return float(unsure.sum() / (logits > 0).sum().clamp(min=1))


def _ranked(mask: Tensor, known: list[Reading]) -> list[Reading]:
    return sorted(known, key=lambda one: -overlap(mask, one.logits > 0))


@check("preservation", needs_model=True)
def nothing_lost(case: Case) -> Finding | None:
    """A named thing that is cut out keeps what the subject head sees as one whole with it."""
    task = case.task
    if task.kind != "replace_background" or not (named := masked(task, "thing")):
        return None
    features, kept = ImageFeatures(task.version.scene), named[1]
    try:
        subject = subject_map(features) > 0
        for other in list(other_things(features, kept, subject)):
            subject &= ~spatial.dilate(other > 0, 2)
    except ModelUnavailable:
        return None
    wholes = [p for p in masks.large_pieces(subject) if (p & kept).sum() > MIN_KEPT * p.sum()]
    lost = reduce(Tensor.logical_or, wholes, kept) & ~spatial.dilate(kept, 2)
    if (share := float(lost.sum() / (lost | kept).sum())) < MAX_LOST or not kept.any():
        return None
    text = f"{share:.0%} of what DINOv2 sees as one subject with it is gone"
    place = None if case.kind.moves_subject else masks.box_of(lost)
    fault = "A part that belongs to the subject may be missing."
    return second_look(text, Doubt(fault, UNMEASURED * (1 - share), place, "region"))
