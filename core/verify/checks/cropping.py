"""A second look at a frame that Loupe placed: does it cut the subject?"""

from torch import Tensor

from ...errors import ModelUnavailable
from ...grounding.detected_subject import detected_subjects
from ...grounding.features import GRID, ImageFeatures
from ...grounding.subject_head import subject_logits
from ...imaging import spatial
from ...values.record import Finding
from ..case import Case
from ..limits import MASK_LEVEL
from .check import check
from .findings import suspected

# Not fitted: chosen, and looked at on a few tuning photos.
CLEAR_SUBJECT = 0.8  # the subject head's chance
MIN_SUBJECT = 0.01  # of the picture
MAX_CUT, MAX_CUT_HEAD = 0.06, 0.015  # of the subject, beyond one side; and above, for a person
MAX_CUT_AGAIN = 0.7  # on a side where the source cut it already, and below, for a person
AT_EDGE = 3  # cells of the grid


@check("quality", needs_model=True)
def subject_in_frame(case: Case) -> Finding | None:
    """A person may lose their legs, and a thing may lose more where the source cut it already."""
    params, features = case.params, ImageFeatures(case.task.version.scene)
    if not params.ratio or params.kept_sides is not None or case.placement.area > 1:
        return None
    try:
        subject = _subject(case, features)
        if subject is None or subject.float().mean() < MIN_SUBJECT:
            return None
        is_person = any(one.label == "person" for one in detected_subjects(features))
    except ModelUnavailable:
        return None
    frame = spatial.bounds(case.placement.inverse.covered(GRID, subject.float()))
    if frame is None:
        return None
    mask, area = subject[0], subject.sum()
    beyond = {  # each with the source's edge first
        "top": mask[: frame.top],
        "bottom": mask[frame.bottom :].flip(0),
        "left": mask.T[: frame.left],
        "right": mask.T[frame.right :].flip(0),
    }
    for side, part in beyond.items():
        limit = MAX_CUT_AGAIN if part[:AT_EDGE].any() else MAX_CUT
        if is_person:
            limit = {"top": MAX_CUT_HEAD, "bottom": MAX_CUT_AGAIN}.get(side, limit)
        if (cut := float(part.sum() / area)) > limit:
            text = f"{cut:.0%} of the subject lies beyond the {side} of the frame"
            return suspected(text, f"The crop may cut the subject at the {side}.")
    return None


def _subject(case: Case, features: ImageFeatures) -> Tensor | None:
    """The tool aims by the detector's boxes, so an unnamed subject is DINOv2's."""
    region = case.task.region
    if case.task.target is not None:
        return None if region is None else region.at(GRID) > MASK_LEVEL
    if region is not None and region.wired:
        return None
    return spatial.resize(subject_logits(features.dinov2()), GRID).sigmoid() > CLEAR_SUBJECT
