"""Second looks at a region that a model found: is it the right thing, and are any left out?"""

from dataclasses import replace
from functools import reduce

from torch import Tensor

from ...errors import ModelUnavailable
from ...grounding import masks, person_parts, thin
from ...grounding.detect import detected
from ...grounding.features import GRID, ImageFeatures
from ...grounding.find import sought
from ...grounding.instances import Instance
from ...grounding.names import YOUNG, name_of
from ...grounding.subject import BY_COLOR
from ...imaging.coordinates import Box
from ...picture.region import BY_USER
from ...runtime import remember
from ...values.doubt import UNMEASURED, Doubt
from ...values.phrase import Mention
from ...values.record import Finding
from ...values.task import Task
from ..case import Case
from ..chances import chance_of, log_odds
from ..leftovers import counted_mention, is_covered, leftover_evidence, leftovers
from ..limits import MASK_LEVEL
from ..region_evidence import LOOKS, surfaces_of
from .check import check
from .findings import second_look, suspected
from .meaning import NO_MODEL

SURE = 0.9  # probability of a detection
AS_PROMINENT = 0.75  # of the chosen thing's prominence
ON_EVERYONE = ("face", "hair")
BOX_POWER = 0.5  # not fitted
MISNAMED = -3.0  # log odds that the masked pixels show the noun


@check("adherence", needs_model=True)
def right_thing(case: Case) -> Finding | None:
    task = case.task
    if case.kind.on_text or not (named := masked(task, "thing")):
        return None
    assert task.region is not None
    mentions, mask = named
    scene, name = task.version.scene, " and ".join(f"the {one.name}" for one in mentions)
    fault = f"The mask may miss a part of {name}, or take in more."
    if task.region.source in thin.SOURCES or not mask.any():
        return suspected(f"the mask of {name} is too fine for a second look", fault, "region")
    is_in_place = not (case.kind.reframes or case.kind.moves_subject)
    power = BOX_POWER if case.kind.frame == "cropped" else 1  # a frame needs no outline
    if task.kind == "crop" and task.params.framing != "without":  # and less, the more it keeps
        power = min(power, max(1 - case.placement.area, 0))
    look = "part" if task.region.source == person_parts.SOURCE else "region"
    look = "surface" if surfaces_of(mentions) else look
    look = "erasure" if task.region.chance else look
    try:
        evidence, place = remember(
            ("right thing", scene.digest, task.region.digest, name, look),
            lambda: LOOKS[look](ImageFeatures(scene), mask, mentions),
        )
    except ModelUnavailable:
        return suspected(f"DINOv2 or {NO_MODEL} to check the mask of {name}", fault, "region")
    if evidence.get("named", 0) < MISNAMED and not evidence.get("detected"):
        fault, place = f"What was taken for {name} may be something else.", masks.box_of(mask)
    if task.region.chance:  # grounding's own, which the second look moves either way
        evidence = {**evidence, "own": log_odds(task.region.chance)}
    chance = chance_of(look, evidence) ** power
    text = f"a second look gives the mask of {name} a {chance:.0%} chance of being right"
    return second_look(text, Doubt(fault, chance, place if is_in_place else None, "region"))


@check("adherence", needs_model=True)
def none_left(case: Case) -> Finding | None:
    """For all the things of a class. For one of them: that no other is as likely to be meant."""
    task = case.task
    is_young = task.target_phrase and any(one.noun in YOUNG for one in task.target_phrase.wanted)
    if not (_is_by_a_model(task) and (case.masked or is_young)):
        return None
    try:
        if (mention := counted_mention(task)) is None:
            return _only_one(task)
        left = leftovers(task, mention, case.result if case.kind.removes else None)
    except ModelUnavailable:
        return None
    chance = chance_of("leftovers", leftover_evidence(left))
    place = reduce(Box.joined, (one.box for one in left)) if left else None
    count = len(left) or "no"
    text = f"the detector sees {count} more “{mention.noun}” outside the region"
    text += "" if left else ", though it misses small and hidden ones"
    fault = f"Some of {case.named} may have been missed" + (f": {count} more." if left else ".")
    return second_look(text, Doubt(fault, chance, place, "region"))


def _only_one(task: Task) -> Finding | None:
    """With two dogs that stand out alike, "the dog" is a guess."""
    assert task.target_phrase is not None
    [mention, *others] = task.target_phrase.wanted
    is_a_part = mention.noun in ON_EVERYONE
    name = name_of("person" if is_a_part else mention.name)
    if others or mention != Mention(mention.noun) or name is None or name.narrower:
        return None
    found = detected(ImageFeatures(task.version.scene), name.classes, SURE)
    taken = [one for one in found if (_holds if is_a_part else is_covered)(one, task)]
    rest = [one for one in found if not any(one.overlap(t) > MASK_LEVEL for t in taken)]
    rival = max(rest, key=lambda one: one.prominence, default=None)
    share = 0 if name.noun in YOUNG else AS_PROMINENT  # age is told by size, which distance changes
    if not (taken and rival) or rival.prominence < share * max(t.prominence for t in taken):
        return None
    noun = mention.noun if share else rival.label
    fault = f"There is more than one {noun}, and another may have been meant."
    text = f"the detector sees another {noun} that could be meant"
    return second_look(text, Doubt(fault, UNMEASURED, rival.box, "request", "which one"))


def _holds(person: Instance, task: Task) -> bool:
    assert task.region is not None
    box, mask = person.box.to(GRID), task.region.at(GRID)[0]
    return bool(mask[box.rows, box.columns].sum() > mask.sum() / 2)


def _is_by_a_model(task: Task) -> bool:
    region = task.region
    if region is None or task.target_phrase is None or region.wired:
        return False
    return region.is_estimate and region.source not in (BY_COLOR, BY_USER)


def masked(task: Task, *roles: str) -> tuple[list[Mention], Tensor] | None:
    """What a model's region covers, or leaves out, and its mask on the grid.

    None unless all that the phrase names has one of these roles.
    """
    if not _is_by_a_model(task):
        return None
    assert task.target_phrase is not None and task.region is not None
    phrase = task.target_phrase
    is_picture = [one.role for one in phrase.wanted] == ["picture"]
    named = phrase.excepted if is_picture else phrase.wanted
    things = [thing for one in named if (thing := sought(one)) and thing.role in roles]
    backgrounds = {one.role == "background" for one in named}
    if not things or len(things) < len(named) or len(backgrounds) > 1:
        return None
    mask = replace(task.region, spared=None).at(GRID)[0] > MASK_LEVEL
    return things, mask if is_picture == backgrounds.pop() else ~mask
