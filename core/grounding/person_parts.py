"""A person's hair, skin, face and garments, and the eyes, lips and teeth within the face."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import torch
from torch import Tensor

from ..imaging import spatial
from ..imaging.affinity import color_odds, snapped
from ..imaging.color import length, to_lab
from ..imaging.coordinates import Box, Size
from ..imaging.masks import distance_from, joined_to, side_of
from ..language.nouns import singular
from ..picture.region import Region
from . import masks
from . import part_heads as heads
from .concepts import concept_of
from .detect import detected, outline
from .features import GRID, ImageFeatures
from .instances import Instance
from .part_heads import BODY, FACE, Parser
from .subject_evidence import overlap

SOURCE = "the part heads"

# Set on the tuning photos.
SMOOTHING = 0.6  # in output pixels, against the pattern of the patches
CLICKS, CLICKED, CLEAN = 8, 0.35, 0.6  # on a garment; its least chance there; SAM's own rating
OTHER_GARMENT = 0.6  # what a pixel of another garment costs a segment. Skin or ground costs 1
SAME_CLOTH = -1.2  # log ratio of a color's shares in two garments
WORTHWHILE = 0.25  # the least gain for each pixel that a segment adds
SEGMENTED = 0.6  # of the head's garment: if SAM's segments hold less, the head stands alone
SAM_WEIGHT = 3.0  # logits
CLOSE_UP_WEIGHT = 0.75  # of the view of the head, against that of the whole person
HEAD_VIEW = 1.7  # in sides of the face
MIN_SHARE = 0.004  # of the person
MIN_PIECE = 0.015  # of the part
SURE = 0.7  # a garment that is nowhere likelier than this may have been taken for another
MIN_FACE = 20  # pixels across; a smaller one has no features to find
CROWDED = 0.1  # of a person's box lies in another's
SAME_PERSON = 0.6  # IoU of two outlines: the detector may box a person twice
SNAP_PIXELS, DOUBT = 360 * 360, 0.04  # the heads are never surer than this, so color can overrule
TOOTH_LIGHTNESS, TOOTH_REDNESS, MIN_TEETH = 0.7, 0.75, 0.03  # shares of the lips' own
CORNER = 0.4  # the least chance of a mouth there
DIM_TOOTH, LIP_RIM = 0.55, 0.15  # of the other teeth's lightness; of the lips' side


@dataclass(frozen=True)
class Part:
    """Classes of the two heads. Where both are given, a pixel must have one of each."""

    body: tuple[str, ...] = ()
    face: tuple[str, ...] = ()
    alike: tuple[str, ...] = ()  # garments that people also call by this name
    level: float = 0.5  # the least chance of a feature of the face

    @property
    def is_garment(self) -> bool:
        return bool(self.body) and set(self.body) <= {*_CLOTHES, "stockings"}


_CLOTHES = ("top", "coat", "dress", "skirt", "pants")
_WORN = (*_CLOTHES, "stockings", "scarf", "belt", "accessory")
_ON_THE_HEAD = ("hair", "skin", "hat", "glasses")
# The classes that a garment is, those that it is mistaken for, and its names.
_GARMENTS = (
    ("top", "coat dress", "shirt, tank, camisole, cami, tunic, bodysuit, bra, singlet, kurta"),
    ("top", "coat dress", "sweater, pullover, turtleneck, fleece, hoody"),
    ("coat", "top", "jacket, waistcoat, gilet, parka, anorak, windbreaker, bomber, puffer"),
    ("coat", "top dress", "vest, raincoat, overcoat, trenchcoat, cape, cloak, poncho, cardigan"),
    ("coat pants", "top dress skirt", "suit, pantsuit"),
    ("dress", "top skirt coat", "dress, sundress, frock, nightgown, apron, pinafore, leotard"),
    ("dress", "top pants skirt", "romper, playsuit, overalls, dungarees, onesie, swimsuit, bikini"),
    ("skirt", "dress pants", "skirt, miniskirt, kilt, sarong, tutu"),
    ("pants", "skirt stockings", "pants, slacks, chinos, khakis, joggers, sweatpants, breeches"),
    ("pants", "skirt", "shorts, swim trunks, boxers, briefs, culottes"),
    ("stockings", "pants", "stockings, tights, pantyhose"),
    ("stockings", "", "socks"),
    (" ".join(_CLOTHES), "", "clothes, costume, jumpsuit, coveralls, tracksuit, wetsuit, pajamas"),
    (" ".join(_CLOTHES), "", "pyjamas, robe, bathrobe, kimono, sari, kaftan, scrubs, swimwear"),
)
# By a noun, or by the first name of its concept.
PARTS = {
    "hair": Part(("hair",)),
    "skin": Part(("skin",), ("background", "skin", "nose")),
    "face": Part(("skin", "glasses"), FACE.classes[1:]),
    "eyes": Part(face=("eye",), level=0.3),
    "eyebrow": Part(face=("eyebrow",)),
    "brow": Part(face=("eyebrow",)),
    "nose": Part(face=("nose",)),
    "lip": Part(face=("lip",)),
    "mouth": Part(face=("lip", "mouth")),
    "teeth": Part(face=("mouth",), level=0.25),
    "shoes": Part(("shoes",)),
    "hat": Part(("hat",)),
    "glasses": Part(("glasses",)),
    "scarf": Part(("scarf",)),
    "belt": Part(("belt",)),
} | {
    singular(name): Part(tuple(own.split()), alike=tuple(alike.split()))
    for own, alike, names in _GARMENTS
    for name in names.split(", ")
}


def part_named(noun: str) -> Part | None:
    _, concept = concept_of(noun) or ("", None)
    return PARTS.get(noun) or (PARTS.get(concept.labels[0]) if concept else None)


def person_part(
    features: ImageFeatures, person: Instance, noun: str, part: Part, apart: bool = False
) -> list[Instance]:
    """Empty if it cannot be seen. Both eyes or both shoes are one instance, unless `apart`."""
    parsed = _Person(features, person)
    chance = parsed.garment(part) if part.is_garment else parsed.chance_of(part)
    if part.body and not parsed.has(chance):
        return []
    mask = _sharpened(chance, features.rgb) if part.body else chance > part.level
    if part is PARTS["teeth"]:
        mask = teeth_in(features.rgb, mask, parsed.chance_of(PARTS["lip"]) > 0.5)
    elif part is PARTS["lip"] and mask.any():  # the head draws lumps, and misses the corners
        whole = masks.hull(masks.large_pieces(parsed.chance_of(PARTS["mouth"]) > CORNER)[0][0])
        mask |= whole & (parsed.chance_of(Part(face=("mouth",))) < CORNER)
    elif part is PARTS["skin"]:  # by their colors alone, brows and eye whites would be skin
        mask &= parsed.chance_of(Part(face=part.face)) > 0.5
    if not (pieces := masks.large_pieces(mask, MIN_PIECE)):
        return []
    if not apart:
        mask = torch.stack(pieces).any(0)
        return [Instance.of(_region(mask), float(chance[mask].mean()), noun, "parsed")]
    return [Instance.of(_region(one), float(chance[one].mean()), noun, "parsed") for one in pieces]


@dataclass(frozen=True)
class _Person:
    """Chances are (1, H, W), at the picture's working size."""

    features: ImageFeatures
    instance: Instance

    def chance_of(self, part: Part) -> Tensor:
        chance = self._own
        if part.body:
            chance = chance * self._body_chance(part)
        if part.face:
            chance = chance * self._face_chance(part.face)
        return chance

    def garment(self, part: Part) -> Tensor:
        """The head knows which garment is where, and SAM knows where each one ends."""
        options = (self.chance_of(Part((*part.body, *part.alike[:n]))) for n in range(4))
        chance = next((one for one in options if self.has(one > SURE)), self.chance_of(part))
        if not self.has(chance):
            return chance
        worn = self.chance_of(Part(_WORN))
        if part.alike:  # the head often gives one cloth two names
            mistaken = self.chance_of(Part(part.alike)).minimum(worn - chance)
            chance = chance + mistaken * _same_cloth(self.features.rgb, chance, mistaken)
        gain = chance - OTHER_GARMENT * (worn - chance) - (1 - worn)
        own, gain = (spatial.resize(values, GRID)[0] for values in (chance, gain))
        segments = self.features.clean_masks(_clicks(own), CLEAN)
        logits = _best_union([logits for logits, _ in segments], gain)
        if own[logits > 0].sum() < SEGMENTED * own[own > 0.5].sum():
            return chance
        logits = spatial.resize(logits[None], self._view.frame).clamp(-SAM_WEIGHT, SAM_WEIGHT)
        bare = self._seen(BODY, ("skin", "hair"), self._view, heads.BODY_PATCHES)
        logits -= SAM_WEIGHT * (bare > SURE)  # a segment may be the whole person
        return (logits + 0.7 * chance.logit(eps=DOUBT / 2)).sigmoid() * self._own

    def has(self, chance: Tensor) -> bool:
        whole = self._seen(BODY, BODY.classes[1:], self._view, heads.BODY_PATCHES) * self._own
        return bool((chance > 0.5).sum() > MIN_SHARE * (whole > 0.5).sum())

    def _body_chance(self, part: Part) -> Tensor:
        chance = self._seen(BODY, part.body, self._view, heads.BODY_PATCHES)
        if (head := self._head_view) is None or part.body[0] not in _ON_THE_HEAD:
            return chance
        close = self._seen(BODY, part.body, head, heads.CLOSE_UP_PATCHES)
        return chance.lerp(close, CLOSE_UP_WEIGHT * self._inside(head))

    def _face_chance(self, classes: Sequence[str]) -> Tensor:
        outside = float(FACE.classes[0] in classes)
        if (head := self._head_view) is None:
            return torch.full_like(self._own, outside)
        chance = self._seen(FACE, classes, head, heads.CLOSE_UP_PATCHES)
        return chance + outside * (1 - self._placed(torch.ones_like(chance[:, :1, :1]), head))

    def _seen(self, parser: Parser, classes: Sequence[str], view: Box, patches: int) -> Tensor:
        logits = parser.logits(self.features.dinov2(view, patches).layers.flatten(0, 1))
        chances = spatial.gaussian(logits, SMOOTHING).softmax(0)
        own = torch.stack([chances[parser.classes.index(name)] for name in classes])
        return self._placed(own.sum(0, keepdim=True), view)

    def _placed(self, values: Tensor, view: Box) -> Tensor:
        whole = torch.zeros_like(self.features.rgb[:1])
        whole[:, view.rows, view.columns] = spatial.resize(values, view.size)
        return whole

    def _inside(self, view: Box) -> Tensor:
        """1 in a view, fading toward its border, where the heads lack context."""
        across = ((1 - spatial.centers(16, self._own).abs()) * 6).clamp(max=1)
        return self._placed((across[:, None] * across)[None], view)

    @cached_property
    def _view(self) -> Box:
        box = self.instance.box.to(self.features.version.size.working)
        return heads.view_of(box, heads.BODY_CONTEXT)

    @cached_property
    def _head_view(self) -> Box | None:
        face = self._seen(FACE, FACE.classes[1:], self._view, heads.BODY_PATCHES) * self._own
        if not (pieces := masks.large_pieces(face > 0.5)):
            return None
        box = masks.box_of(pieces[0][0])
        side = round(HEAD_VIEW * max(box.size))
        is_large = max(box.size) >= MIN_FACE
        return Box.around(*box.center, Size(side, side), box.frame) if is_large else None

    @cached_property
    def _own(self) -> Tensor:
        """0 where another person is. SAM is asked only if there is one nearby."""
        view = Instance(self._view, 1.0, "", "")
        others = [
            outline(self.features, other)
            for other in detected(self.features, ("person",))
            if other.box != self.instance.box
            and max(other.overlap(view), view.overlap(other)) > CROWDED
        ]
        everywhere = torch.ones_like(self.features.rgb[:1])
        if not others:
            return everywhere
        own = outline(self.features, self.instance)
        if not (others := [one for one in others if overlap(one > 0, own > 0) < SAME_PERSON]):
            return everywhere
        lead = own - masks.union(others).clamp(min=-masks.CERTAIN / 2)
        return (spatial.resize(lead[None], self._view.frame) > 0).float()


def _same_cloth(rgb: Tensor, own: Tensor, other: Tensor) -> Tensor:
    """From 0 to 1: whether each pixel's color is about as common in `own` as in `other`."""
    lab, size = to_lab(spatial.resize(rgb, GRID)), spatial.size_of(own)
    own, other = (spatial.resize(one, GRID) for one in (own, other))
    odds = color_odds(lab, own.square(), other) + (other.sum() / own.square().sum()).log()
    return spatial.resize(spatial.gaussian((odds - SAME_CLOTH).sigmoid(), 1.0), size)


def _clicks(chance: Tensor) -> Tensor:
    """(N, 2) places from 0 to 1, deep in the likely area and apart from each other."""
    depth = distance_from(chance[None] < CLICKED)[0]
    places = depth.nonzero()
    worth, clicks = (depth.sqrt() * chance)[depth > 0], []
    apart = torch.full_like(worth, max(GRID))
    for _ in range(CLICKS):
        clicks.append(places[(worth * apart).argmax()])
        apart = apart.minimum(length((places - clicks[-1]).T.float()))
    return (torch.stack(clicks).flip(1) + 0.5) / max(GRID)


def _best_union(segments: list[Tensor], gain: Tensor) -> Tensor:
    """The logits of the segments that, taken one by one, add the most `gain`."""
    union = torch.full_like(gain, -masks.CERTAIN)
    while segments:
        added = (torch.stack(segments) > 0) & (union <= 0)
        gains = (added * gain).sum((1, 2))
        gains *= gains > WORTHWHILE * added.sum((1, 2))
        if gains.max() <= 0:
            break
        union = masks.union([union, segments.pop(int(gains.argmax()))])
    return union


def _sharpened(chance: Tensor, rgb: Tensor) -> Tensor:
    box = masks.box_of(chance[0] > 0.1)
    box = box.grown(max(box.size) // 20)
    window, size = (slice(None), box.rows, box.columns), box.size.within(SNAP_PIXELS)
    own = spatial.resize(chance[window], size)
    lab = to_lab(spatial.gaussian(spatial.resize(rgb[window], size), 0.6))
    logits = own.logit(eps=DOUBT) + (color_odds(lab, own**2, (1 - own) ** 2) / 2).clamp(-1, 1)
    mask = torch.zeros_like(chance, dtype=torch.bool)
    mask[window] = spatial.resize(snapped(logits, lab, side_of(own > 0.5)), box.size) > 0
    return mask


def teeth_in(rgb: Tensor, mouth: Tensor, lips: Tensor) -> Tensor:
    """What is between the lips and is neither dark nor red, as the gums and the tongue are."""
    if not lips.any():
        return lips
    lab = to_lab(rgb)
    lightness, redness, _ = lab[:, lips[0]].median(1).values
    is_pale = (lab[:1] > TOOTH_LIGHTNESS * lightness) & (lab[1:2] < TOOTH_REDNESS * redness + 1)
    is_between = (lips.cumsum(1) > 0) & (lips.flip(1).cumsum(1).flip(1) > 0)
    if (sure := mouth & is_pale & is_between).sum() <= MIN_TEETH * lips.sum():
        return torch.zeros_like(lips)
    # The heads draw a mouth loosely. All in it that is nearer to these teeth than to the lips.
    red = lab[1:2] / (lab[:1] + 16)
    is_alike = (red < (red[sure].median() + red[lips].median()) / 2) & (
        lab[:1] > DIM_TOOTH * lab[:1][sure].median()
    )
    rim = max(1, round(LIP_RIM * side_of(lips)))
    within = mouth | ~spatial.dilate(~masks.hull((lips | mouth)[0])[None], rim)
    return joined_to(sure, is_alike & within)


def _region(mask: Tensor) -> Region:
    return Region(mask.float(), rough=True, source=SOURCE)
