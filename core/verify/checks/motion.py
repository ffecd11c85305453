"""Whether a thing has the place, the size or the pose that was asked."""

import math
from dataclasses import replace
from functools import partial

from ...errors import Declined
from ...grounding.find import find
from ...imaging import spatial
from ...imaging.coordinates import Box
from ...picture.sprites import Motion
from ...values import motions
from ...values.details import Destination
from ...values.record import Finding
from ..case import Case
from ..fill_evidence import change_evidence
from ..limits import DOUBT, GHOST
from ..object_match import SAME_THING, SCALES, ObjectMatch, best_match, sized
from .check import check
from .findings import Band, failed, suspected, to_judge, verified
from .removal import fill_look

# Empirical limits: see `limits.py` for their source.
STEP_SLACK = 0.015  # of the frame
MIN_STEP = 0.8  # of a stated distance
MAX_STEP = 1.25
MAX_DETOUR = 3  # distance moved, over its part in the direction that was asked
MIN_MOVE = 0.01  # of the frame
OUTGROWS = 1.3  # scale at which a thing must cover new ground
MIN_RESIZE = 0.06  # log of the scale
MAX_RESIZE = 1.2
POSE_LEAD = 0.08  # of likeness, by which another pose must fit better
MIN_NEW_AREA = 0.1  # of the thing's area
REDRAWN_THING = 0.5  # likeness
MIN_VACATED = 0.2  # of the thing's area, to look for it in its old place
NEAR = 0.1  # of the long side
IN_LINE = 0.08  # of the frame's width


@check("adherence")
def moved(case: Case) -> Finding | None:
    if (old := spatial.bounds(case.allowed)) is None or not case.masked:
        return None
    found = best_match(case, case.allowed, sized((1, 0.85, 1.15, 0.7, 1.3)))
    if fault := _fault(case, found, lands_elsewhere=True):
        return fault
    (x, y), (old_x, old_y) = found.box.relative_center, old.relative_center
    across, down = x - old_x, y - old_y
    text = f"{case.subject} moved {across:+.0%} across and {down:+.0%} down"
    if (goal := case.params.destination) is None:
        return to_judge(f"{text}; whether that is “{case.params.place}” cannot be measured", 0.6)
    if goal.landmark or goal.vector == (0, 0):
        return _arrived(case, goal, old, found.box, text)
    along = max(across * goal.vector[0], down * goal.vector[1], key=abs)
    if (exact := motions.asked_step(case.task)) is not None:
        step, slack = exact[abs(down * goal.vector[1]) > abs(across * goal.vector[0])], STEP_SLACK
        return Band(MIN_STEP * step - slack, step, MAX_STEP * step + slack).grade(along, text)
    if math.hypot(across, down) > MAX_DETOUR * abs(along):
        return failed(f"{text}, which is not {case.params.place}")
    aim = motions.STEP[case.degree] if goal.relation == "way" else max(along, MIN_MOVE)
    return Band(MIN_MOVE, aim, 1).grade(along, text)


@check("adherence")
def resized(case: Case) -> Finding | None:
    try:
        asked = motions.asked_scale(replace(case.task, strength=1.0))
    except Declined:
        return None
    if not case.masked:
        return None
    found = best_match(case, case.allowed, sized((*SCALES, asked)))
    if fault := _fault(case, found, lands_elsewhere=asked > OUTGROWS):
        return fault
    aim, way = abs(math.log(asked)), math.copysign(1, asked - 1)
    band = Band(MIN_RESIZE, aim, MAX_RESIZE) if case.params.amount is None else Band.exact(aim)
    text = f"{case.subject} is {found.pose.scale:.2f} times its size"
    return band.grade(way * math.log(found.pose.scale), text)


@check("adherence")
def posed(case: Case) -> Finding | None:
    """A flip or a turn of one thing: the asked pose must fit it better than the others."""
    params, pivot = case.params, (0.5, 0.5)
    degrees = (params.amount or 0) * (params.direction or 1)
    if not case.masked or (case.task.kind == "rotate" and not degrees):
        return None
    if case.task.kind == "flip":
        asked, name = Motion(pivot, flip=params.axis or "horizontal"), "flipped"
    else:
        asked, name = Motion(pivot, degrees=degrees), f"turned by {degrees:+g}°"
    others = [Motion(pivot), Motion(pivot, degrees=-degrees), Motion(pivot, degrees=180)]
    others += [Motion(pivot, flip="horizontal"), Motion(pivot, flip="vertical")]
    found, rival = (
        best_match(case, case.allowed, [asked]),
        best_match(case, case.allowed, others),
    )
    if rival.likeness > max(SAME_THING, found.likeness + POSE_LEAD):
        return failed(f"{case.subject} is not {name}")
    return _fault(case, found, lands_elsewhere=False) or verified(f"{case.subject} is {name}")


@check("quality")
def pasted(case: Case) -> Finding:
    fault = f"{case.named.capitalize()} may look pasted in, or the old place patched."
    if case.task.kind in ("flip", "rotate") or not case.placement.in_place:
        return suspected("whether the result looks natural cannot be measured", fault, "unmeasured")
    evidence = partial(change_evidence, case.stack.source, case.result)
    return fill_look("move", evidence, fault, spatial.bounds(case.visible))


def _fault(case: Case, found: ObjectMatch, lands_elsewhere: bool) -> Finding | None:
    """A finding if the object was not found again, or also stayed where it was."""
    if found.likeness < SAME_THING:
        elsewhere = case.visible & ~case.grown(case.allowed, 0.02)
        if lands_elsewhere and elsewhere.sum() < MIN_NEW_AREA * case.allowed.sum():
            return failed(f"{case.subject} is nowhere that it was not before")
        # An editor may have redrawn it, but then something like it is still seen.
        text = f"{case.subject} could not be found again as it was ({found.likeness:.0%} alike)"
        return to_judge(text, 0.55 if found.likeness > REDRAWN_THING else DOUBT)
    vacated = case.inside & ~case.grown(found.mask, 0.015)
    left = case.stack.detail_left(vacated)[case.row]
    if vacated.sum() > MIN_VACATED * case.inside.sum() and left > GHOST:
        return failed(f"{case.subject} is also still where it was")
    return None


def _arrived(case: Case, goal: Destination, old: Box, new: Box, text: str) -> Finding:
    other: Box | None = Box.whole(old.frame)
    if goal.landmark:
        landmark = find(case.task.version.scene, goal.landmark)
        other = None if landmark is None else landmark.box
    if other is None:
        return to_judge(f"{text}, but “{goal.landmark}” was not found", 0.55)
    other = other.to(old.frame)
    before, after = (math.dist(box.center, other.center) for box in (old, new))
    offset = [a - b for a, b in zip(new.center, other.center, strict=True)]
    near = other.grown(round(NEAR * max(old.frame) + max(new.size) / 2))
    is_near = near.left <= new.center[0] <= near.right and near.top <= new.center[1] <= near.bottom
    arrived = {
        "side": abs(offset[0]) < IN_LINE * old.frame.width and after < before,
        "beside": offset[0] * goal.vector[0] + offset[1] * goal.vector[1] > 0,
        "on": is_near and offset[1] < 0 and abs(offset[0]) < other.size.width / 2,
        "near": is_near,
        "toward": after < before,
        "away": after > before,
    }[goal.relation]
    if not arrived:
        return failed(f"{text}, which is not {case.params.place}")
    return verified(f"{text}, which is {case.params.place}")
