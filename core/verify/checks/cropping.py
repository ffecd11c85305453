"""A second look at a frame that Loupe placed: does it cut the subject, or a head?"""

from torch import Tensor

from ...errors import ModelUnavailable
from ...grounding.features import GRID, ImageFeatures
from ...grounding.focus import heads_in
from ...grounding.subject_evidence import subject_map
from ...imaging import spatial
from ...imaging.coordinates import Box
from ...values.canvas import shape_of
from ...values.doubt import Doubt, falling_chance
from ...values.record import Finding
from ..case import Case
from ..limits import MASK_LEVEL
from .check import check
from .findings import second_look

# Not fitted: chosen, and looked at on tuning photos. Each limit is the cut that halves the chance.
CLEAR_SUBJECT = 0.8  # the subject head's chance
MIN_SUBJECT = 0.01  # of the picture
CUT, CUT_HEAD = 0.07, 0.12  # of the subject, beyond one side; of a head
CUT_AGAIN = 1.05  # on a side where the source cut it already, and below, for a person
CUT_ARM = 0.25  # of a person, to the left or right
AT_EDGE = 3  # cells of the grid
UNCUT = 0.98  # the chance if nothing is cut


@check("quality", needs_model=True)
def subject_in_frame(case: Case) -> Finding | None:
    """A person may lose their legs, and a thing may lose more where the source cut it already."""
    params, region, features = case.params, case.task.region, ImageFeatures(case.task.version.scene)
    if not (shape_of(case.task) or params.framing) or (region and region.wired):
        return None
    try:
        subject = _subject(case, features)
        heads = heads_in(features, subject.float())
    except ModelUnavailable:
        return None
    inside = case.placement.inverse.covered(GRID, subject.float())
    if subject.float().mean() < MIN_SUBJECT or (frame := spatial.bounds(inside)) is None:
        return None
    is_headshot = params.framing == "headshot"
    named = case.task.target_phrase.wanted if case.task.target_phrase else ()
    is_listed = len(named) > 1 and params.framing != "without"  # each is wanted whole
    cuts = [] if is_headshot else _cuts(subject[0], frame, bool(heads) and not is_listed)
    for box in (head.to(GRID) for head in heads):
        cut = 1 - float(inside[:, box.rows, box.columns].float().mean())
        cuts.append((0 if is_headshot and cut == 1 else cut / CUT_HEAD, cut, "a head"))
    harm, cut, what = max(cuts, default=(0, 0, "the subject"))
    chance = UNCUT * falling_chance(harm, 3)
    doubt = Doubt(f"The crop may cut {what}.", chance, cause="subject cut")
    return second_look(f"the frame cuts off {cut:.0%} of {what}", doubt)


def _cuts(mask: Tensor, frame: Box, is_person: bool) -> list[tuple[float, float, str]]:
    """For each side: the cut over its limit, the cut, and what is cut."""
    beyond = {  # each with the source's edge first
        "top": mask[: frame.top],
        "bottom": mask[frame.bottom :].flip(0),
        "left": mask.T[: frame.left],
        "right": mask.T[frame.right :].flip(0),
    }
    limits = {"bottom": CUT_AGAIN, "left": CUT_ARM, "right": CUT_ARM} if is_person else {}
    cuts = []
    for side, part in beyond.items():
        limit = CUT_AGAIN if part[:AT_EDGE].any() else limits.get(side, CUT)
        cut = float(part.sum() / mask.sum())
        cuts.append((cut / limit, cut, f"the subject at the {side}" if cut else "the subject"))
    return cuts


def _subject(case: Case, features: ImageFeatures) -> Tensor:
    """An unnamed subject comes from a finer view of the picture than the tool's."""
    region = case.task.region
    named = region.at(GRID) > MASK_LEVEL if region and case.task.target else None
    if named is not None and case.params.framing != "without":
        return named
    subject = subject_map(features)[None].sigmoid() > CLEAR_SUBJECT
    return subject if named is None else subject & ~spatial.dilate(named, AT_EDGE)
