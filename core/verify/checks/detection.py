"""The detector's opinion on an object that was added or removed. It never gives FAILED."""

from collections.abc import Iterator

import torch

from ...errors import ModelUnavailable
from ...grounding.features import ImageFeatures
from ...grounding.names import FAMILIES, name_of
from ...imaging import spatial
from ...imaging.coordinates import Box
from ...values.record import Finding
from ..case import Case
from ..limits import DOUBT
from .check import check
from .findings import to_judge

ABSENT, PRESENT, SURE = 0.1, 0.7, 0.9  # detection probabilities

# Empirical limits: see `limits.py` for their source.
MIN_INSIDE = 0.6  # of a detection, inside the box
MIN_FILLED = 0.1  # of the box, by the detection


@check("adherence", needs_model=True)
def detected(case: Case) -> Finding | None:
    is_removal = case.kind.removes
    if case.task.kind == "remove_object" and case.masked:  # `gone` has measured that
        return None
    phrase = case.task.target_phrase if is_removal else case.task.content_phrase
    name = name_of(phrase.wanted[0].name) if phrase and phrase.wanted else None
    box = spatial.bounds(case.allowed & (case.visible | is_removal))
    if name is None or box is None:
        return None
    try:
        old, new = _probabilities(case, name.classes, box)
    except ModelUnavailable:
        return None
    if (old < PRESENT) == is_removal:
        return None  # it missed the old thing, or takes the old one for the new
    if (
        not is_removal
        and new < ABSENT
        and (other := _new_related_class(case, name.classes[0], box))
    ):
        return to_judge(f"the detector takes the new thing for “{other}”, not “{name.noun}”", DOUBT)
    text = f"the detector's chance of “{name.noun}” there went from {old:.0%} to {new:.0%}"
    # It misses many things that are there, so only a detection counts against a candidate.
    return to_judge(text, 0.95 - 0.55 * new if is_removal else 0.55 + 0.4 * new)


def _new_related_class(case: Case, label: str, box: Box) -> str | None:
    """A related class that is new in `box`. SigLIP alone would accept a cat for a dog."""
    for other in (one for family in FAMILIES.values() if label in family for one in family):
        old, new = _probabilities(case, (other,), box)
        if old < ABSENT and new > SURE:
            return other
    return None


def _probabilities(case: Case, classes: tuple[str, ...], box: Box) -> Iterator[float]:
    """Before and after: of the likeliest detection that has about the place and size of `box`."""
    for version in (case.stack.source, case.result):
        corners, chances = ImageFeatures(version).detections()
        place = corners.new_tensor(box.relative_edges)
        overlap = corners[:, 2:].minimum(place[2:]) - corners[:, :2].maximum(place[:2])
        shared, areas = overlap.clamp_(min=0).prod(1), (corners[:, 2:] - corners[:, :2]).prod(1)
        there = shared > (MIN_INSIDE * areas).maximum(MIN_FILLED * (place[2:] - place[:2]).prod())
        yield float((torch.stack([chances[name] for name in classes]).sum(0) * there).max())
