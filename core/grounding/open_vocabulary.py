"""Finds what the detector has no class for, or has missed: stuff, parts and any other thing."""

import math
from dataclasses import replace

import torch
from torch import Tensor

from ..imaging import spatial
from . import masks
from .concepts import Concept
from .detect import detected, outline
from .features import ImageFeatures
from .heatmap import NounClassifier, with_context
from .instances import Instance
from .names import FAMILIES, Name
from .sharpen import sharpened
from .stuff_head import surface_chance
from .subject import subjects

# Chances, set on the tuning photos; benchmarks/grounding.py measures what they let through.
SURE_SURFACE, MIN_SURFACE = 0.7, 0.01  # the head must give that chance to this share of the picture
SOFTENING = 0.8  # of its logits: SAM's outline is kept unless the head is very sure
LEVEL = 0.32  # of a heat map's peak: where the thing ends
PART_PEAK, THING_PEAK, THING_CHANCE = 0.45, 0.2, 0.2
STUFF_PEAK, STUFF_SHARE = 0.8, 0.05
PLAIN, BETTER = 0.65, 1.05  # the agreement on a subject; its close-up's chance over a part's
HINT, HINT_CHANCE, MISSED_CHANCE = 0.002, 0.1, 0.35  # for a class that the detector doubts

MAX_SPOTS, MIN_SPOT, MAX_HINTS = 4, 0.08, 2  # the second is a share of all that is warm
BLANK = ("sky", "wall", "ceiling", "floor", "road", "water", "snow", "grass")
BODIES = ("person", "man", "woman", "child", "crowd", "animal", "fur", *FAMILIES["animal"])


def surface(features: ImageFeatures, noun: str, concept: Concept) -> list[Instance]:
    """Each piece of it. Empty if the stuff head has no such class, or does not see it."""
    if not concept.surfaces:
        return []
    chance = surface_chance(features, concept.surfaces)
    if (chance > SURE_SURFACE).float().mean() < MIN_SURFACE:
        return []
    if concept.group == "things":  # cabinets vary more than the head has seen
        chance = chance.maximum(_heat(features, NounClassifier(concept.labels)))
    return _pieces(sharpened(features, SOFTENING * chance.logit(1e-4)), chance, noun)


def stuff(features: ImageFeatures, noun: str, classifier: NounClassifier) -> list[Instance]:
    """A wide, hot area needs no close-up, in which flowers would look like their bush."""
    found = _spots(features, _heat(features, classifier), noun, STUFF_PEAK)
    is_wide = sum(one.share for one in found) >= STUFF_SHARE
    return found if is_wide else things(features, noun, classifier)


def things(
    features: ImageFeatures, noun: str, classifier: NounClassifier, least: float = THING_CHANCE
) -> list[Instance]:
    """A thing must score high twice: in the heat map, and in a close-up of its mask.

    A heat map misses parts of what fills the frame. So a plain subject is the answer if it is a
    better picture of the noun than its parts: a man is not the violin that he holds.
    """
    heat = _heat(features, classifier)
    if heat.max() < THING_PEAK:
        return []
    spots = _spots(features, heat, noun, max(THING_PEAK, least))
    alike = {one: classifier.chance_in(features, one.box) for one in spots}
    rated = (replace(one, chance=math.sqrt(one.chance * alike[one])) for one in spots)
    found = [one for one in rated if one.chance >= least]
    for subject in (one for one in subjects(features) if one.chance >= PLAIN):
        warm = (one for one in spots if one.chance >= LEVEL and subject.overlap(one) < 0.5)
        of_parts = (BETTER * alike[one] for one in warm)
        if classifier.chance_in(features, subject.box) >= max([least**2, *of_parts]):
            apart = [one for one in found if one.overlap(subject) < 0.5]
            return [replace(subject, label=noun, source="the subject, by its look"), *apart]
    return found


def parts(
    features: ImageFeatures, noun: str, labels: tuple[str, ...], owner: Instance
) -> list[Instance]:
    """Searches a close-up of the owner, whose own name would win everywhere and is ignored."""
    body = spatial.dilate(outline(features, owner) > 0, 2)
    classifier = NounClassifier(labels, (*BODIES, owner.label))
    heat = classifier.heat(features, with_context(owner.box)) * body
    return _spots(features, heat, noun, PART_PEAK)


def missed_by_detector(features: ImageFeatures, name: Name) -> list[Instance]:
    """A second opinion on a class that the detector is not sure of, or does not see at all."""
    classifier = NounClassifier(
        tuple(dict.fromkeys((name.noun, *(() if name.narrower else name.classes))))
    )
    for hint in detected(features, name.classes, HINT)[:MAX_HINTS]:
        chance = classifier.chance_in(features, hint.box)
        if chance < HINT_CHANCE:
            continue
        if _heat(features, classifier)[outline(features, hint) > 0].mean() >= HINT_CHANCE:
            return [replace(hint, chance=chance, source="detected faintly, confirmed by its look")]
    return things(features, name.noun, classifier, MISSED_CHANCE)


def _heat(features: ImageFeatures, classifier: NounClassifier) -> Tensor:
    """A thing's score leaks into blank areas. It does not count where the head is sure of one."""
    return classifier.heat(features) * (1 - surface_chance(features, BLANK) ** 3)


def _spots(features: ImageFeatures, heat: Tensor, noun: str, least: float) -> list[Instance]:
    """The warm areas that peak above `least`, with SAM's outlines."""
    level = LEVEL * heat.max()
    warm = [one for one in masks.large_pieces(heat > level, MIN_SPOT) if heat[one].max() >= least]
    if not warm:
        return []
    near = spatial.dilate(torch.stack(warm[:MAX_SPOTS]).any(0), 4)
    # Never sure, so that the result is made of SAM's masks alone.
    logits = (2 * (heat * near / level).log()).clamp(-masks.CERTAIN, 2)
    return _pieces(sharpened(features, logits), heat, noun, MIN_SPOT)[:MAX_SPOTS]


def _pieces(logits: Tensor, heat: Tensor, noun: str, least: float = 0.005) -> list[Instance]:
    return [
        Instance(
            masks.box_of(piece),
            float(heat[piece].mean()),
            noun,
            "found by its look",
            logits.where(spatial.dilate(piece, 1), -masks.CERTAIN),
        )
        for piece in masks.large_pieces(logits > 0, least)
    ]
