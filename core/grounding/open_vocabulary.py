"""Finds what the detector has no class for, or has missed: stuff, parts and any other thing.

Three small linear models weigh the evidence: one ranks SAM's masks, one tells whether the thing is
there at all, and one whether the best mask is right. `scripts/fit_things.py` fits them.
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
from .features import GRID, ImageFeatures
from .heatmap import with_context
from .instances import BY_LOOK, Instance
from .proposals import CLEAN, ODD, Evidence, Search
from .sharpen import sharpened
from .stuff_head import surface_chance
from .subject import SAME_REGION, head_outline
from .subject_evidence import overlap

WEIGHTS_FILE = Path(__file__).with_suffix(".yaml")

# Chances, set on the tuning photos; benchmarks/grounding.py measures what they let through.
SURE_SURFACE, MIN_SURFACE = 0.7, 0.01  # the head must give that chance to this share of the picture
SOFTENING = 0.8  # of its logits: SAM's outline is kept unless the head is very sure
THERE, OVERRULING = 0.5, 0.93  # the second, where a model that knows the noun has seen none
HINT, HINT_CHANCE, MAX_HINTS = 0.002, 0.1, 2  # for a class that the detector doubts
# Log odds that the thing is there. Those who ask are right more often than the examples were.
SETTLED, CLOSE_UP_WEIGHT, EVEN_CLOSE_UP, PLACED, ASKED_FOR = 2.5, 0.5, -3.0, 1.5, 2.0
PLAIN, CLOSE_RACE, BETTER_NAMED = 0.5, 0.5, 2.0  # the evidence "whole"; a rank; log odds
SIBLING, SIBLING_FIT = 0.55, 0.7  # its likeness to the best mask; its share of that one's fit
SMALL = 0.01  # of the picture: too few patches to look alike, so a twin in size and warmth counts
TWIN, TWIN_WARMTH = 4, 0.5  # a ratio of areas; a level
SHARED, MAX_GROWTH = 0.2, 6  # of a sibling lies in the others; its area over theirs
MOST, ODDNESS = 0.6, 4.0  # a share of a holder or a mask; the rank that a marking's contrast earns
WITHIN, WHOLE_GROWTH = 0.9, 5  # of the best mask lies in its whole; their ratio
CLEANER, WHOLE_BONUS = 0.1, 0.6  # the trust that a whole has more; the rank that it earns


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


def things(search: Search, noun: str, least: float = THERE) -> list[Instance]:
    """The best mask and any like it. Empty unless the thing is there with a chance of `least`."""
    options, evidence = search.proposals()
    found = [Instance(masks.box_of(one > 0), 0, noun, BY_LOOK, one) for one in options]
    if not (order := _ranked(search, options > 0, evidence)):
        return []
    there, right = (score(model, evidence)[order[0]] for model in ("there", "right"))
    if least and abs(there) < SETTLED:
        seen = search.features.crop_embedding(with_context(found[order[0]].box))
        there += CLOSE_UP_WEIGHT * (search.classifier.log_odds(seen) - EVEN_CLOSE_UP)
    if search.area:  # whoever says where a thing is has seen it
        there += PLACED
    if there.sigmoid() < least:
        return []
    chance = float(right.sigmoid() * (there + ASKED_FOR).sigmoid())
    chosen = _siblings(search, options > 0, evidence, order) if search.several else order[:1]
    if evidence["whole"][order[0]] > PLAIN:  # the subject's own outline is the finer one
        whole = head_outline(search.features).logits
        if overlap(whole > 0, options[order[0]] > 0) > SAME_REGION:
            found[order[0]] = replace(found[order[0]], logits=whole)
    kept = (_all_of(search, found[index]) if search.inlaid else found[index] for index in chosen)
    return [replace(one, chance=chance) for one in kept]


def _all_of(search: Search, marking: Instance) -> Instance:
    """SAM outlines one color of a label. The rest touches it, and is as unlike the holder."""
    part = outline(search.features, marking) > 0
    whole = masks.hull(joined_to(part, part | (search.oddness > ODD / 2)))
    if whole.sum() > WHOLE_GROWTH * part.sum():
        return marking
    return replace(marking, box=masks.box_of(whole), logits=masks.certain(whole))


def _ranked(search: Search, options: Tensor, evidence: Evidence) -> list[int]:
    """Without those that are most of a holder. A cleaner whole goes before its warmest part."""
    rank, areas, trust = _ranks(evidence), options.sum((1, 2)), evidence["trust"]
    if search.holders:
        on = (options & search.held).sum((1, 2))
        is_wrong = on > MOST * search.held.sum()
        if search.inlaid:
            is_wrong |= on < MOST * areas
            rank += ODDNESS * (options * (search.oddness / ODD).clamp(max=1)).sum((1, 2)) / areas
        rank[is_wrong] = -torch.inf
    best = int(rank.argmax())
    is_whole = (options & options[best]).sum((1, 2)) > WITHIN * areas[best]
    is_whole &= (areas < WHOLE_GROWTH * areas[best]) & (trust > trust[best] + CLEANER)
    rank += WHOLE_BONUS * is_whole * (trust[best] > 0)
    return [index for index in rank.argsort(descending=True).tolist() if rank[index].isfinite()]


def _ranks(evidence: Evidence) -> Tensor:
    """In a close race, the whole subject yields to a part that is far more like the noun."""
    ranks, whole, named = score("rank", evidence), evidence["whole"], evidence["named"]
    best = ranks.argmax()
    is_part = (whole[best] > PLAIN / 2) & (whole < whole[best] / 4)
    return ranks + CLOSE_RACE * (is_part & (named > named[best] + BETTER_NAMED))


def _siblings(search: Search, options: Tensor, evidence: Evidence, order: list[int]) -> list[int]:
    (best, *others), fit = order, evidence["fit"]
    chosen, taken, looks = [best], options[best], search.looks(options)
    warmth, area = spatial.resize(search.levels, GRID)[0], taken.sum()
    for index in (index for index in others if evidence["trust"][index] > CLEAN):
        mask = options[index]
        is_new = (mask & taken).sum() < SHARED * mask.sum() < SHARED * MAX_GROWTH * taken.sum()
        is_alike = looks[index] @ looks[best] > SIBLING and fit[index] > SIBLING_FIT * fit[best]
        is_twin = warmth[mask].mean() > TWIN_WARMTH and 1 / TWIN < mask.sum() / area < TWIN
        if is_new and (is_alike or (is_twin and area < SMALL * mask.numel())):
            chosen, taken = [*chosen, index], taken | mask
    return chosen


def faintly_detected(search: Search, classes: tuple[str, ...]) -> list[Instance]:
    """A class that the detector is not sure of must also look right, in close-up and in place."""
    for hint in detected(search.features, classes, HINT)[:MAX_HINTS]:
        chance = search.classifier.chance_in(search.features, hint.box)
        if chance < HINT_CHANCE:
            continue
        mask = outline(search.features, hint) > 0
        if mask.any() and search.evidence(mask[None])["named"].sigmoid() >= HINT_CHANCE:
            return [replace(hint, chance=chance, source="detected faintly, confirmed by its look")]
    return []


def score(model: str, evidence: Evidence) -> Tensor:
    weights = dict(_weights()[model])
    bias = weights.pop("bias", 0.0)
    return bias + torch.stack([weight * evidence[name] for name, weight in weights.items()]).sum(0)


@cache
def _weights() -> dict[str, dict[str, float]]:
    return yaml.safe_load(WEIGHTS_FILE.read_text("utf-8"))
