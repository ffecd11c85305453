"""SigLIP 2's opinion on what measurements cannot settle. It is evidence, never a failure."""

import math

import torch
from torch import Tensor

from ...errors import ModelUnavailable
from ...grounding.concepts import vectors_of, vocabulary
from ...grounding.features import ImageFeatures, crop_embeddings
from ...imaging import spatial
from ...imaging.coordinates import Box
from ...models.siglip import text_vector
from ...values.kinds import caption_of
from ...values.record import Finding
from ..case import Case
from ..pictures import close_up_box
from .check import check
from .content import plain, unmeasured
from .findings import to_judge

NO_MODEL = "SigLIP 2 is not available"
UNCHECKED = f"{NO_MODEL}, so nothing has checked that the change is what was asked"
MARGIN = 0.01  # of cosine similarity: the least gain that counts as a change of meaning
RIVAL_SHARE = 0.3  # of the greatest gain of any word; set on the tuning photos

# Empirical limits: see `limits.py` for their source.
CORE_CHANGE = 0.6  # of the densest change: what SigLIP is shown


@check("adherence", needs_model=True)
def meaning(case: Case) -> Finding | None:
    if not _is_open(case):
        return None
    caption = caption_of(case.task)
    if caption is None:
        return unmeasured(case)
    try:
        words = text_vector(caption)
        seen = torch.stack(crop_embeddings(_crops(case)))
    except ModelUnavailable:
        return to_judge(UNCHECKED, 0.5)
    old, new = (seen @ words).tolist()
    gain = old - new if case.kind.removes else new - old
    margin = MARGIN
    opinion = "supports" if gain >= margin else "does not support"
    text = f"likeness to “{caption}” went from {old:.3f} to {new:.3f}, which {opinion} the edit"
    if case.kind.adds_object:  # any new thing fits the caption a little better
        rival, rival_gain = _greatest_gain(seen[1] - seen[0])
        if max(gain, MARGIN) < (margin := max(MARGIN, RIVAL_SHARE * rival_gain)):
            text = f"opinion is that the new thing looks more like “{rival}” than “{caption}”"
    return to_judge(f"SigLIP 2's {text}", 0.5 + 0.45 * math.tanh((gain - margin) / 0.04))


def _is_open(case: Case) -> bool:
    """That a located thing is gone is measured, and its fill has a look of its own."""
    return not (plain(case) or (case.task.kind == "remove_object" and case.masked))


def _greatest_gain(change: Tensor) -> tuple[str, float]:
    """The word of grounding's vocabulary that a change of meaning goes toward most."""
    gains = (vectors_of(vocabulary()) @ change).tolist()
    return max(zip(vocabulary(), gains, strict=True), key=lambda pair: pair[1])


def _crops(case: Case) -> list[tuple[ImageFeatures, Box]]:
    box = _box(case)
    return [(ImageFeatures(version), box) for version in (case.stack.source, case.result)]


def _box(case: Case) -> Box:
    """Around the change: a small thing hardly moves the meaning of a whole picture."""
    if case.kind.on_background or not case.placement.in_place:
        return Box.whole(case.stack.size)
    changed = spatial.gaussian((case.visible & case.allowed).float(), 4)
    box = spatial.bounds(changed > CORE_CHANGE * changed.max())
    return Box.whole(case.stack.size) if box is None else close_up_box(box)
