"""Gives a task its region: the wired one or its target's, minus all that must be kept."""

from collections.abc import Sequence
from dataclasses import replace

import torch

from ..errors import describe
from ..imaging.spatial import size_of
from ..language.details import with_details
from ..models.vlm.model import Vlm, VlmRejected
from ..picture.region import EMPTY_MASK, Region
from ..values.canvas import crops_to_ratio
from ..values.doubt import OVERLOOKED, UNMEASURED, Doubt
from ..values.kinds import kind_of
from ..values.phrase import Mention, Phrase
from ..values.task import Task
from . import person_parts
from .close_up import is_redrawn, redrawn_around
from .features import ImageFeatures
from .find import Locator, find, sought
from .focus import focus
from .frame import feathered
from .names import name_of
from .resolve import best_guess
from .same_paint import with_its_paint
from .segmenter import Query, Segmenter
from .sources import Sources
from .subject import WITHOUT_HEAD

SUBJECT = "the subject"
ABSENT_TARGET = 0.2  # the chance that an edit is right, if its target was not found
UNREACHED = 0.9  # the same, if a thing to keep was not found and seems to lie outside its region
NO_HEAD = (
    "DINOv2 could not be loaded, so the subject is only what the detector knows. "
    "Run `loupe models --fetch` with an internet connection."
)


def ground_task(
    task: Task,
    wired: Region | None = None,
    vlm: Vlm | None = None,
    segmenters: Sequence[Segmenter] = (),
) -> Task:
    """`wired` is a region of the original picture. A target that is not found is a `problem`."""
    task = with_details(task)  # a program may have built it by hand
    # Every attempt at a step asks the same, so that it gets the same region from the store.
    sources = Sources.of(vlm, segmenters, task.host_models, task.spent, task.seed - task.attempt)
    task = _grounded(task, wired, sources.locate)
    calls = (call for call in sources.calls if not (task.attempt and call.cached))
    return replace(task, warnings=(*task.warnings, *sources.warnings), calls=(*task.calls, *calls))


def queries_of(task: Task) -> list[Query]:
    """What `ground_task` will ask a segmenter, for a host that must know it beforehand."""
    task = with_details(task)
    kind = kind_of(task)
    phrases = [task.target_phrase] if task.target_phrase and kind.region != "unused" else []
    phrases += () if kind.group == "geometry" else task.keep_phrases
    mentions = (sought(one) for phrase in phrases for one in (*phrase.wanted, *phrase.excepted))
    return [Query(task.version.scene, mention) for mention in mentions if mention]


def _grounded(task: Task, wired: Region | None, locate: Locator | None) -> Task:
    if task.problem:
        return task
    try:
        return _spare_kept(_softened(_locate(task, wired, locate)), locate)
    except VlmRejected:
        raise
    except Exception as error:  # noqa: BLE001 - a missing model or no memory costs only this step
        return replace(task, problem=describe(error))


def _locate(task: Task, wired: Region | None, locate: Locator | None) -> Task:
    kind = kind_of(task)
    if wired is not None and task.takes_wired_region:
        if wired.is_empty:
            return replace(task, problem=EMPTY_MASK)
        region = task.version.follow(wired)
        if region.is_empty:
            return replace(task, problem="The wired region lies outside the reframed picture.")
        is_aimed = kind.moves_object or kind.frame == "cropped"
        if kind.group == "geometry" and not is_aimed:
            task = _warn(task, "This step moves the whole frame, whatever region is wired.")
        return replace(task, region=region)
    if kind.region == "unused":
        return task
    if task.rival:
        return replace(task, region=task.rival)
    if task.target_phrase:
        # A bowl is moved with what it holds, but repainted without it.
        bare = kind.repaints_surface and not kind.on_background
        if found := find(
            task.version.scene,
            task.target_phrase,
            bare=bare,
            with_carried_items=kind.with_carried_items,
            locate=locate,
        ):
            if is_redrawn(task, found):
                found = redrawn_around(task.version.scene, found)
            elif found.rough and not locate:
                found = _with_its_paint(task, found)
            task = replace(task, region=found).doubting(*map(_not_found, found.missing))
            return _warn(task, NO_HEAD) if found.source == WITHOUT_HEAD else task
        wider = _on_the_whole(task) or _on_the_owner(task, locate)
        return wider or replace(
            task.doubting(absent_target(task)),
            problem=f'"{task.target}" was not found in the picture. If it is there, '
            "describe it in other words or wire a mask.",
        )
    return _focus_on_subject(task) if _frames_the_subject(task) else task


def _with_its_paint(task: Task, region: Region) -> Region:
    """Not for what the detector or the part heads know: they told it from its twins nearby."""
    assert task.target_phrase is not None
    [first, *others] = task.target_phrase.wanted or [Mention()]
    is_known = name_of(first.name) or region.source == person_parts.SOURCE
    kind = kind_of(task)
    if not ((kind.repaints_surface and task.params.color) or (kind.removes and first.color)):
        return region
    if kind.on_background or others or task.target_phrase.excepted or first.part or is_known:
        return region
    is_several = first.count is None and not (first.order or first.relation)
    return with_its_paint(ImageFeatures(task.version.scene), region, is_several=is_several)


def _on_the_whole(task: Task) -> Task | None:
    """Haze and shadows are mended where they lie, so their place need not be found."""
    assert task.target_phrase is not None
    [part, *_] = task.target_phrase.wanted or [Mention()]
    if task.params.control not in ("haze", "shadows") or part.owner or name_of(part.name):
        return None
    text = f'"{task.target}" was not found, so the whole picture was edited.'
    whole = replace(task, target=None, target_phrase=None)
    return whole.doubting(Doubt(text, topic="request", cause="not found"))


def _on_the_owner(task: Task, locate: Locator | None) -> Task | None:
    """A gentle edit of "the cow's face" may do on the whole cow, if its face is not found."""
    assert task.target_phrase is not None
    [part, *others] = task.target_phrase.wanted or [Mention()]
    is_gentle = kind_of(task).is_tone_dial or task.kind == "sharpen"
    holder = part.relation.landmark if part.relation and part.relation.is_worn else part.owner
    if not (is_gentle and holder) or holder.part or others or name_of(part.name):
        return None
    owner = Phrase(holder.name, (holder,))
    if (found := find(task.version.scene, owner, locate=locate)) is None:
        return None
    text = f'"{task.target}" was not found, so all of the {owner.text} was edited.'
    whole = replace(task, target=owner.text, target_phrase=owner, region=found)
    return whole.doubting(Doubt(text, topic="request", cause="not found"))


def _softened(task: Task) -> Task:
    """A vague change of tone would show the edge of its region as a seam."""
    region, phrase = task.region, task.target_phrase
    is_vague = kind_of(task).is_tone_dial and task.params.amount is None
    if not (is_vague and region and phrase) or region.wired:
        return task
    if all(one.part and not one.owner for one in phrase.wanted):
        return replace(task, region=feathered(region))
    return replace(task, region=replace(region, soft=region.rough))


def absent_target(task: Task) -> Doubt:
    """Only the detector's classes are surely absent when they are not found.

    A general editor reads the request itself, and knows more nouns than grounding does.
    """
    wanted = task.target_phrase.wanted if task.target_phrase else ()
    is_sure = all(name_of(one.name) for one in wanted) or not kind_of(task).is_open_ended
    text = f'"{task.target}" was not found in the source, so the edit may be of something else.'
    return Doubt(text, ABSENT_TARGET, topic="request", cause="not found" if is_sure else OVERLOOKED)


def _not_found(name: str) -> Doubt:
    return Doubt(f'"{name}" was asked for too, and not found.', topic="request", cause="not found")


def _frames_the_subject(task: Task) -> bool:
    return (crops_to_ratio(task) and not task.params.fill) or task.params.framing is not None


def _focus_on_subject(task: Task) -> Task:
    try:
        return replace(task, region=focus(task.version.scene))
    except Exception as error:  # noqa: BLE001 - the crop itself needs no model
        return _warn(task, f"Framed on the middle, not on the subject. {describe(error)}")


def _spare_kept(task: Task, locate: Locator | None) -> Task:
    if task.problem or kind_of(task).group == "geometry":
        return task
    for phrase in task.keep_phrases:
        is_shadow = any(one.role == "shadow" for one in phrase.wanted[-1:])
        if task.kind == "replace_background" and is_shadow:
            continue  # it is carried over to the new background, without the old ground under it
        kept = find(task.version.scene, phrase, locate=locate)
        if kept and kept.chance and task.region and not task.region.sparing(kept).box:
            kept = None  # a guess at it took the very thing that is to be edited
        if kept is None:
            doubt = _not_spared(task, phrase)
            task = _warn(task, doubt.text).doubting(doubt)
            continue
        region = task.region or Region(torch.ones_like(kept.mask), "the whole picture")
        region = replace(region.sparing(kept), origin=f'{region.origin}, without "{phrase.text}"')
        if region.box is None:
            return replace(task, problem=f'Leaving "{phrase.text}" alone leaves nothing to edit.')
        task = replace(task, region=region)
    return task


def _not_spared(task: Task, phrase: Phrase) -> Doubt:
    """It matters only if the edit reaches the place where the thing is likeliest to be."""
    text = f'"{phrase.text}" was not found, so it could not be left alone.'
    guess = task.region and find(task.version.scene, phrase, locate=best_guess)
    if not (guess and task.region):
        return Doubt(text, topic="request", cause="not spared")
    reach = float((task.region.at(size_of(guess.mask)) * guess.mask).sum() / guess.mask.sum())
    chance = UNREACHED - reach * (UNREACHED - UNMEASURED)
    return Doubt(text, chance, topic="request", cause="not spared")


def _warn(task: Task, warning: str) -> Task:
    return replace(task, warnings=(*task.warnings, warning))
