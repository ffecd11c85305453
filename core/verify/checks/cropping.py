"""A second look at a frame that Loupe placed: does it cut or crowd the subject, or a head?"""

from collections.abc import Iterator

from torch import Tensor

from ...errors import ModelUnavailable
from ...grounding.features import GRID, ImageFeatures
from ...grounding.focus import LESSER, heads_in, with_its_whole
from ...grounding.masks import box_of
from ...grounding.subject_evidence import subject_map
from ...imaging import spatial
from ...imaging.composition import disc
from ...imaging.coordinates import Box
from ...imaging.masks import cut_sides, without_specks
from ...picture.region import Region
from ...values.canvas import margins
from ...values.directions import SIDES
from ...values.doubt import Doubt, falling_chance
from ...values.record import Finding
from ..averages import mean
from ..case import Case
from ..limits import MASK_LEVEL
from .check import check
from .findings import failed, second_look, verified

# Not fitted: chosen, and looked at on tuning photos. Each limit halves the chance.
CLEAR_SUBJECT = 0.6  # the subject head's chance
MIN_SUBJECT = 0.01  # of the picture
ROOM = 0.02  # of the frame: a thing should have this much beyond it, and is jammed with none
VIEW_ROOM = 0.05  # and this much after a change of perspective
PLAINLY_CUT = 3  # times that: a deeper cut counts no more
CUT_HEAD, CUT_ARM, CUT_CORNER = 0.07, 0.25, 0.05  # of a head, of a person or close-up, in a circle
CUT_AGAIN = 0.8  # on a side where the source cut it already, and below, for a person
FEET = 0.15  # of a person's height: a shallower cut takes off their feet
MOST_OUTSIDE = 0.01  # mean alpha beyond a circle
OFF_CENTER = 0.04  # of the frame's width
AT_EDGE = 3  # cells of the grid
UNCUT, CUT = 0.99, 0.05  # the chance if nothing is cut, and if much is

Fault = tuple[float, str]  # its size over its limit, and what the frame does


@check("quality", needs_model=True)
def subject_in_frame(case: Case) -> Finding | None:
    """A person may lose their legs, and a thing may lose more where the source cut it already."""
    params, region, features = case.params, case.task.region, ImageFeatures(case.task.version.scene)
    is_drawn = region and (region.wired or not region.is_estimate)
    if is_drawn or params.amount is not None or params.content:
        return None
    try:
        subject = _subject(case, features)
        heads = [head.to(GRID) for head in heads_in(features, subject.float())]
    except ModelUnavailable:
        return None
    inside = case.placement.inverse.covered(GRID, subject.float())
    if subject.float().mean() < MIN_SUBJECT or (frame := spatial.bounds(inside)) is None:
        return None
    faults: list[Fault] = []
    if params.circular:
        circle = spatial.resize(disc(GRID, subject.float()), frame.size)
        inside[:, frame.rows, frame.columns] &= circle > MASK_LEVEL
        cut = 0 if heads or cut_sides(subject) else mean(~inside, subject)
        faults.append((cut / CUT_CORNER, f"cut off {cut:.0%} of the subject"))
    if params.framing != "headshot":
        named = case.task.target_phrase.wanted if case.task.target_phrase else ()
        faults += _sides(subject, frame, bool(heads) and len(named) <= 1)
    if params.framing == "centered":
        off = abs(box_of(subject[0]).center[0] - frame.center[0]) / frame.size.width
        faults.append((off / OFF_CENTER, f"leave the subject {off:.0%} off center"))
    for box in heads:
        cut = mean(~inside[:, box.rows, box.columns], subject[:, box.rows, box.columns] + 0.01)
        if inside[:, box.rows, box.columns].any() or params.framing != "headshot":
            faults.append((cut / CUT_HEAD, f"cut off {cut:.0%} of a head"))
    harm, what = max((one for one in faults if one[0]), default=(0, "cut the subject"))
    text = f"the frame seems to {what}" if harm else "the subject is in the frame"
    return second_look(text, _doubt(what, harm))


@check("quality", needs_model=True)
def subject_has_room(case: Case) -> Finding | None:
    """A new view enlarges what fills the frame, and skews it as it pushes it to the edge."""
    try:
        subject = _subject(case, ImageFeatures(case.task.version.scene))
    except ModelUnavailable:
        return None
    if case.others or mean(subject) < MIN_SUBJECT:
        return None
    moved = case.result.carry(Region(subject.float())).at(GRID) > MASK_LEVEL
    old, new = (margins(box_of(one[0])) for one in (subject, moved))
    lost = max(min(a, VIEW_ROOM * GRID.width) - b for a, b in zip(old, new, strict=True))
    doubt = _doubt("crowd or skew the subject", max(lost, 0) / (ROOM * GRID.width))
    return second_look(f"the subject ends {min(new) / GRID.width:.0%} from the edge", doubt)


def _doubt(what: str, harm: float) -> Doubt:
    chance = CUT + (UNCUT - CUT) * falling_chance(harm, 4)
    return Doubt(f"The crop may {what}.", chance, cause="subject cut")


def _sides(subject: Tensor, frame: Box, is_person: bool) -> Iterator[Fault]:
    box, mask, total = box_of(subject[0]), subject[0], subject.sum()
    is_close_up = sum(room < AT_EDGE for room in margins(box)) > 1
    edges = mask.T, mask.T.flip(0), mask, mask.flip(0)
    for side, old, cut, lines in zip(SIDES, margins(box), margins(frame), edges, strict=True):
        axis, lost = side in ("top", "bottom"), float(lines[:cut].sum() / total)
        room = ROOM * frame.size[axis]
        harm = min(max(min(room, old) - (old - cut), 0) / room, PLAINLY_CUT)
        if old < AT_EDGE or (is_person and side == "bottom" and cut - old > FEET * box.size[1]):
            harm = lost / CUT_AGAIN
        elif is_close_up or (is_person and not axis):
            harm = lost / CUT_ARM
        if harm:
            yield harm, f"{'cut' if lost else 'crowd'} the subject at the {side}"


def _subject(case: Case, features: ImageFeatures) -> Tensor:
    """It comes from a finer view of the picture than the tool's."""
    subject = without_specks(subject_map(features)[None].sigmoid() > CLEAR_SUBJECT, LESSER)
    if not (case.task.region and case.task.target):
        return subject
    named = case.task.region.at(GRID) > MASK_LEVEL
    if case.params.framing == "without":
        return subject & ~spatial.dilate(named, AT_EDGE)
    return with_its_whole(features, named, subject)


@check("adherence")
def is_round(case: Case) -> Finding:
    result = case.result.preview()
    circle = disc(result.size, result.rgb)
    if result.alpha is None or mean(result.alpha, circle == 0) > MOST_OUTSIDE:
        return failed("the corners are not transparent")
    return verified("all is transparent outside a circle")
