"""Finds what the detector has no class for, or has missed: stuff, parts and any other thing.

Small linear models weigh the evidence: one ranks SAM's masks, one tells whether the thing is there
at all, and one whether the chosen masks are right. `scripts/fit_things.py` fits them.
"""

from dataclasses import replace
from functools import cache
from pathlib import Path

import torch
import yaml
from torch import Tensor

from ..imaging import spatial
from ..imaging.masks import joined_to
from . import masks
from .concepts import Concept
from .detect import detected, outline
from .features import ImageFeatures
from .heatmap import NounClassifier, close_look
from .instances import BY_LOOK, Instance
from .proposals import CLEAN, ODD, Evidence, Proposer
from .sharpen import sharpened
from .stuff_head import surface_chance
from .subject import SAME_REGION, head_outline
from .subject_evidence import overlap

WEIGHTS_FILE = Path(__file__).with_suffix(".yaml")

# Chances, set on the tuning photos; benchmarks/grounding.py measures what they let through.
SURE_SURFACE, MIN_SURFACE = 0.7, 0.01  # the head must give that chance to this share of the picture
SOFTENING = 0.8  # of its logits: SAM's outline is kept unless the head is very sure
THERE, OVERRULING = 0.6, 0.93  # the second, where a model that knows the noun has seen none
HINT, HINT_CHANCE, MAX_HINTS = 0.002, 0.1, 2  # for a class that the detector doubts
DETAIL = 1.25  # log odds: whoever says where a thing is, or what it is like, has seen it
PLAIN, PATCHY = 0.5, 0.3  # the evidence "subject": for a clean mask, and for any other
SIBLING, SIBLING_FIT = 0.55, 0.7  # its likeness to the best mask; its share of that one's fit
SMALL = 0.01  # of the picture: too few patches to look alike, so a twin in size and warmth counts
TWIN, TWIN_WARMTH = 4, 0.5  # a ratio of areas; a level
SHARED, MAX_GROWTH = 0.2, 6  # of a sibling lies in the others; its area over theirs
WITHIN, LARGE_PART = 0.85, 1 / 3  # of a mask lies in the subject; its share of the subject
WHOLE_GROWTH = 5  # a whole marking's area over that of its part


def surface(features: ImageFeatures, noun: str, concept: Concept) -> list[Instance]:
    """Each piece of it. Empty if the stuff head has no such class, or does not see it."""
    if not concept.surfaces:
        return []
    chance = surface_chance(features, concept.surfaces)
    if (chance > SURE_SURFACE).float().mean() < MIN_SURFACE:
        return []
    logits = sharpened(features, SOFTENING * chance.logit(1e-4))
    return [
        Instance(
            masks.box_of(piece),
            float(chance[piece].mean()),
            noun,
            "seen as a surface",
            logits.where(spatial.dilate(piece, 1), -masks.CERTAIN),
        )
        for piece in masks.large_pieces(logits > 0, 0.005)
    ]


def things(proposer: Proposer, noun: str, least: float = THERE) -> list[Instance]:
    """The best mask and any like it. Empty unless the thing is there with a chance of `least`."""
    features, (options, evidence) = proposer.features, proposer.proposals()
    if not len(options):
        return []
    chosen = choose(options > 0, evidence, proposer.several)
    seen = weighed(features, proposer.classifier, options > 0, evidence, chosen)
    if not is_there(seen, proposer.details, least):
        return []
    outlines = list(options[chosen])
    is_clean = seen["trust"] > CLEAN
    if seen["subject"] > (PLAIN if is_clean else PATCHY):  # the subject's outline is finer
        whole = head_outline(features).logits
        if not is_clean or overlap(whole > 0, outlines[0] > 0) > SAME_REGION:
            outlines[0] = whole
    if len(outlines) == 1 and not proposer.inlaid:
        outlines[0] = _whole_of(proposer, outlines[0])
    found = [Instance(masks.box_of(o > 0), own_chance(seen), noun, BY_LOOK, o) for o in outlines]
    return [_all_of(proposer, one) for one in found] if proposer.is_marking else found


def _whole_of(proposer: Proposer, part: Tensor) -> Tensor:
    """The subject, if this is a large part of it, and all of it still looks like the noun.

    The most typical part outranks its whole: a milk can's neck, or a player's wheel.
    """
    own, subject = part > 0, proposer.subject > 0
    shared = (own & subject).sum()
    is_part = shared > WITHIN * own.sum() and shared > LARGE_PART * subject.sum()
    is_named = is_part and proposer.evidence(subject[None])["named"] > 0
    return head_outline(proposer.features).logits if is_named else part


def choose(options: Tensor, evidence: Evidence, several: bool) -> list[int]:
    """The best of some boolean masks, and then the other instances."""
    best, *others = score("rank", evidence).argsort(descending=True).tolist()
    fit, looks = evidence["fit"], evidence["looks"]
    chosen, taken, area = [best], options[best], options[best].sum()
    for index in (index for index in others if several and evidence["trust"][index] > CLEAN):
        mask = options[index]
        is_new = (mask & taken).sum() < SHARED * mask.sum() < SHARED * MAX_GROWTH * taken.sum()
        is_alike = looks[index] @ looks[best] > SIBLING and fit[index] > SIBLING_FIT * fit[best]
        is_twin = evidence["level"][index] > TWIN_WARMTH and 1 / TWIN < mask.sum() / area < TWIN
        if is_new and (is_alike or (is_twin and area < SMALL * mask.numel())):
            chosen, taken = [*chosen, index], taken | mask
    return chosen


def weighed(
    features: ImageFeatures,
    classifier: NounClassifier,
    options: Tensor,
    evidence: Evidence,
    chosen: list[int],
) -> Evidence:
    """The evidence for the best mask, with a close look at it, and for all that were chosen."""
    seen = {name: values[chosen[0]] for name, values in evidence.items()}
    return seen | {
        "close": classifier.likeness(close_look(features, options[chosen[0]])),
        "others": seen["fit"].new_tensor(len(chosen)).log(),
    }


def is_there(seen: Evidence, details: int, least: float = THERE) -> bool:
    return bool((score("there", seen) + DETAIL * details).sigmoid() >= least)


def own_chance(seen: Evidence) -> float:
    """That the thing is there, and its masks are right."""
    return float(score("right", seen).sigmoid() * score("there", seen).sigmoid())


def _all_of(proposer: Proposer, marking: Instance) -> Instance:
    """SAM outlines one color of a label. The rest lies within it, or is as unlike the holder."""
    part = outline(proposer.features, marking) > 0
    whole = masks.hull(joined_to(part, part | (proposer.inlaid and proposer.oddness > ODD / 2)))
    if whole.sum() > WHOLE_GROWTH * part.sum():
        return marking
    return replace(marking, box=masks.box_of(whole), logits=masks.certain(whole))


def faintly_detected(proposer: Proposer, classes: tuple[str, ...]) -> list[Instance]:
    """A class that the detector is not sure of must also look right, in close-up and in place."""
    for hint in detected(proposer.features, classes, HINT)[:MAX_HINTS]:
        chance = proposer.classifier.chance_in(proposer.features, hint.box)
        if chance < HINT_CHANCE:
            continue
        mask = outline(proposer.features, hint) > 0
        if mask.any() and proposer.evidence(mask[None])["named"].sigmoid() >= HINT_CHANCE:
            return [replace(hint, chance=chance, source="detected faintly, confirmed by its look")]
    return []


def score(model: str, evidence: Evidence) -> Tensor:
    own = dict(weights()[model])
    bias = own.pop("bias", 0.0)
    return bias + torch.stack([weight * evidence[name] for name, weight in own.items()]).sum(0)


@cache
def weights() -> dict[str, dict[str, float]]:
    return yaml.safe_load(WEIGHTS_FILE.read_text("utf-8"))
