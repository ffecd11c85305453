"""Evidence on whether a mask covers a named thing, all of it and nothing else."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

import torch
import torch.nn.functional as F
from torch import Tensor

from ..grounding import masks
from ..grounding.concepts import Concept, concept_of
from ..grounding.detect import detected
from ..grounding.features import GRID, ImageFeatures
from ..grounding.heatmap import NounClassifier, close_look, with_context
from ..grounding.instances import Instance
from ..grounding.names import name_of
from ..grounding.stuff_head import surface_chance
from ..grounding.subject_evidence import overlap
from ..imaging import spatial
from ..imaging.coordinates import Box
from ..models.siglip import Siglip
from ..values.phrase import Mention
from .chances import Evidence, log_odds
from .limits import MASK_LEVEL

CONTEXT = 0.4  # of the box's longer side, around it
MIN_CONTEXT = 14  # pixels of the grid
PATCHES = 256  # of DINOv2, in that close-up
VOTING = 20.0  # how strictly a patch follows the patches that are most like it
NEIGHBORS = 1.5  # patches this near do not vote: they share the mask's own errors
ALIKE = 0.6  # of the likeness that the mask's own patches have to their mean
# Seldom in many pieces, as walls, cabinets and trees are.
EXPANSES = {"sky", "water", "grass", "snow", "dirt", "road", "floor", "ceiling"}
TINY = 1e-3
FADED = 0.85  # how far all but the mask goes toward gray, for SigLIP


def region_evidence(
    features: ImageFeatures, mask: Tensor, mentions: Sequence[Mention]
) -> tuple[Evidence, Box]:
    """For a boolean mask on the grid. SAM outlines its largest piece again, from that piece's box.

    The box that is returned is where to look.
    """
    box, piece = masks.box_of(mask), masks.large_pieces(mask, 0)[0]
    options = features.masks([masks.box_of(piece)], several=True)[0][0]
    again = max(options, key=lambda logits: overlap(logits > 0, piece))
    evidence = {
        "named": log_odds(_named(features, mask, box, mentions)),
        "detected": _detected(features, box, mentions),
        "redrawn": overlap(again > 0, piece),
        "stable": float(masks.stability(again)),
    }
    return evidence, box


def part_evidence(
    features: ImageFeatures, mask: Tensor, mentions: Sequence[Mention]
) -> tuple[Evidence, Box]:
    """For hair or a garment. The box is where DINOv2 disputes it most."""
    box = masks.box_of(mask)
    around = surroundings(mask)
    patches = features.dinov2(around, PATCHES).patches
    inside = cropped(mask, around, patches)
    vectors = F.normalize((patches - patches.mean((1, 2), keepdim=True)).flatten(1), dim=0)
    voted = _voted(vectors, inside)
    missed = (voted - inside).clamp(min=0).square().sum() / inside.sum().clamp(min=TINY)
    evidence = {
        "named": log_odds(_named(features, mask, box, mentions)),
        "missed": math.sqrt(min(float(missed), 1.0)),
        "distinct": _distinct(vectors, inside.flatten()),
        "size": math.log(float(mask.float().mean())),
    }
    return evidence, _worst_place((voted - inside).abs(), around)


def surface_evidence(
    features: ImageFeatures, mask: Tensor, mentions: Sequence[Mention]
) -> tuple[Evidence, Box]:
    """For a class of the stuff head: whether SAM's outline agrees with the head's map.

    SigLIP is not asked, since it cannot name a blank surface.
    """
    names = surfaces_of(mentions)
    chance = surface_chance(features, names)
    evidence = {"head": overlap(mask, chance), "expanse": float(EXPANSES.issuperset(names))}
    disputed = spatial.resize((chance - mask.float()).abs()[None], GRID.scaled(1 / 16))
    return evidence, _worst_place(disputed, Box.whole(GRID))


def erasure_evidence(
    features: ImageFeatures, mask: Tensor, mentions: Sequence[Mention]
) -> tuple[Evidence, Box]:
    """For a thing found by its look: how much less its place is like it, once it is filled in.

    That is little if the mask took a part of it, or something else. Of several, the largest and
    the smallest are tried.
    """
    classifier = NounClassifier(tuple(mention.name for mention in mentions))
    pieces = masks.large_pieces(mask) if [one.count for one in mentions] != [1] else [mask]

    def drop(piece: Tensor) -> float:
        before, after = (close_look(features, piece, erased) for erased in (False, True))
        return float(classifier.likeness(before) - classifier.likeness(after))

    drops = [(drop(piece), masks.box_of(piece)) for piece in pieces[:1] + pieces[1:][-1:]]
    least, place = min(drops, key=lambda pair: pair[0])
    return {"drop": least}, place


def surfaces_of(mentions: Sequence[Mention]) -> set[str]:
    """The stuff head's classes for them. Empty unless it has one for each."""
    each = [concept.surfaces if (concept := _concept(one)) else () for one in mentions]
    return {name for names in each for name in names} if all(each) else set()


def surroundings(mask: Tensor) -> Box:
    """The close-up that all second looks at this mask share."""
    box = masks.box_of(mask)
    return box.grown(max(MIN_CONTEXT, round(CONTEXT * max(box.size))))


def cropped(mask: Tensor, box: Box, like: Tensor) -> Tensor:
    return spatial.resize(mask[None, box.rows, box.columns].float(), spatial.size_of(like))


def _voted(vectors: Tensor, inside: Tensor) -> Tensor:
    """For each patch, the share inside the mask of the other patches that look like it."""
    places = torch.ones_like(inside[0]).nonzero().float()
    likeness = (vectors.T @ vectors).masked_fill(torch.cdist(places, places) <= NEIGHBORS, -1)
    return ((VOTING * likeness).softmax(1) @ inside.flatten()).view_as(inside)


def _distinct(vectors: Tensor, inside: Tensor) -> float:
    """The IoU of the mask with all the patches that look like its mean."""
    likeness = F.normalize(vectors @ inside.square(), dim=0) @ vectors
    alike = likeness > ALIKE * (likeness @ inside) / inside.sum().clamp(min=TINY)
    return overlap(alike, inside)


def _named(features: ImageFeatures, mask: Tensor, box: Box, mentions: Sequence[Mention]) -> float:
    """SigLIP's chance that the masked pixels show the noun. Grounding showed it only boxes."""
    box = with_context(box)
    crop = features.crop(box)
    cut_out = crop.lerp(torch.full_like(crop, 0.5), FADED * (1 - cropped(mask, box, crop)))
    labels = dict.fromkeys(label for mention in mentions for label in _labels(mention))
    return NounClassifier(tuple(labels)).chance_of(Siglip.ready().embed_images([cut_out])[0])


def _labels(mention: Mention) -> tuple[str, ...]:
    if concept := _concept(mention):
        return concept.labels
    if name := name_of(mention.name):
        people = ("man", "woman", "child") if "person" in name.classes else ()
        return (name.noun, *name.classes, *people)
    return (mention.noun,)


def _concept(mention: Mention) -> Concept | None:
    """None too where the detector knows more of the name."""
    name, (head, concept) = name_of(mention.name), concept_of(mention.name) or ("", None)
    return None if name and len(name.noun) > len(head) else concept


def _detected(features: ImageFeatures, box: Box, mentions: Sequence[Mention]) -> float:
    """How well the detections in the box fill it, times the best one's probability."""
    classes = {label for one in mentions if (name := name_of(one.name)) for label in name.classes}
    whole = Instance(box, 1.0, "", "")
    seen = detected(features, sorted(classes)) if classes else []
    if not (seen := [one for one in seen if one.overlap(whole) > MASK_LEVEL]):
        return 0.0
    hull = replace(whole, box=reduce(Box.joined, (one.box for one in seen)))
    return min(whole.overlap(hull), hull.overlap(whole)) * min(seen[0].chance, 1.0)


def _worst_place(disputed: Tensor, around: Box) -> Box:
    disputed = spatial.gaussian(disputed, 1.0)
    whole = disputed.new_zeros(1, GRID.height, GRID.width)
    whole[:, around.rows, around.columns] = spatial.resize(disputed, around.size)
    return spatial.bounds(whole > MASK_LEVEL * whole.max()) or around


LOOKS = {"region": region_evidence, "part": part_evidence, "surface": surface_evidence}
LOOKS["erasure"] = erasure_evidence
