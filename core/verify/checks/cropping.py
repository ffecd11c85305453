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
from ...imaging.masks import without_specks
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
PLAINLY_CUT = 3  # times that: a deeper cut counts no more
CUT_HEAD, CUT_ARM, CUT_CORNER = 0.07, 0.25, 0.05  # of a head; of a person; of a thing, by a circle
CUT_AGAIN = 0.8  # on a side where the source cut it already, and below, for a person
FEET = 0.15  # of a person's height: a shallower cut takes off their feet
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
        inside[:, frame.rows, frame.columns] &= disc(frame.size, subject.float()) > MASK_LEVEL
        cut = 0 if heads else mean(~inside, subject)
        faults.append((cut / CUT_CORNER, f"cut off {cut:.0%} of the subject"))
    if params.framing != "headshot":
        named = case.task.target_phrase.wanted if case.task.target_phrase else ()
        faults += _sides(subject, frame, bool(heads) and len(named) < 2)
    if params.framing == "centered":
        off = abs(box_of(subject[0]).center[0] - frame.center[0]) / frame.size.width
        faults.append((off / OFF_CENTER, f"leave the subject {off:.0%} off center"))
    for box in heads:
        cut = mean(~inside[:, box.rows, box.columns], subject[:, box.rows, box.columns] + 0.01)
        if inside[:, box.rows, box.columns].any() or params.framing != "headshot":
            faults.append((cut / CUT_HEAD, f"cut off {cut:.0%} of a head"))
    harm, what = max((one for one in faults if one[0]), default=(0, "cut the subject"))
    chance = CUT + (UNCUT - CUT) * falling_chance(harm, 4)
    doubt = Doubt(f"The crop may {what}.", chance, cause="subject cut")
    return second_look(f"the frame seems to {what}" if harm else "the subject is in frame", doubt)


def _sides(subject: Tensor, frame: Box, is_person: bool) -> Iterator[Fault]:
    box, (width, height) = box_of(subject[0]), GRID
    mask, total = subject[0], subject.sum()
    had = box.left, width - box.right, box.top, height - box.bottom
    gone = frame.left, width - frame.right, frame.top, height - frame.bottom
    for side, old, cut, lines in zip(
        SIDES, had, gone, (mask.T, mask.T.flip(0), mask, mask.flip(0)), strict=True
    ):
        axis, lost = side in ("top", "bottom"), float(lines[:cut].sum() / total)
        room = ROOM * frame.size[axis]
        harm = min(max(min(room, old) - (old - cut), 0) / room, PLAINLY_CUT)
        if old < AT_EDGE or (is_person and side == "bottom" and cut - old > FEET * box.size[1]):
            harm = lost / CUT_AGAIN
        elif is_person and not axis:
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
    if result.alpha is None or mean(result.alpha, circle == 0) > 0.01:
        return failed("the corners are not transparent")
    return verified("all is transparent outside a circle")
