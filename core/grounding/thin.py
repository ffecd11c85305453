"""Wires and ropes, which are too thin for SAM. They are found as lines, and named by SigLIP."""

from itertools import compress

import torch
from torch import Tensor

from ..imaging import spatial
from ..imaging.coordinates import Box, Size
from ..imaging.marks_net import marks_chances
from ..imaging.masks import components, joined_to, piece_sums
from ..imaging.matte_net import sky_matte
from ..imaging.palette import parse_color
from ..picture.region import Region
from ..values.phrase import Mention
from . import masks, place
from .attributes import has_color, is_neutral
from .features import ImageFeatures
from .heatmap import NounClassifier
from .instances import Instance
from .stuff_head import surface_chance
from .subject_evidence import subject_map

NOUNS = (
    "wire",
    "cable",
    "power line",
    "powerline",
    "rope",
    "cord",
    "string",
    "leash",
    "clothesline",
)
LABELS = ("power lines", "cables", "rope")  # people call each by the others' names
OVERHEAD = ("wire", "cable", "line")
SOURCES = SOURCE, IN_THE_SKY = "the marks net", "the marks net, in the sky"

# Set on the tuning photos.
SEARCH_PIXELS = 700 * 700
SURE, FAINT = 0.6, 0.2  # a line has a pixel of the first chance, and ends at the second
SHORTEST, GAP, MAX_PIECES = 60, 2, 40  # pixels of a line, and between two of its parts
ON_SUBJECT = 0.4  # of a line: with more, that part is a seam or an outline
WARM, WARM_SHARE = 0.3, 0.5  # a patch's chance, and the share of a line that lies near such patches
MIN_PATCHES = 3
POLE = 20  # pixels: what stands upright for so long is no wire
MIN_OVERHEAD = 0.5  # pixels of line in the sky, for each of the longer side
LONG = 0.15  # of the longer side
CLOSE_UP, CLOSE_UP_CHANCE, MAX_CLOSE_UPS = 0.2, 0.015, 6  # a close-up's side, of the longer side


def is_thin(noun: str) -> bool:
    return any(f" {noun}".endswith(f" {thin}") for thin in NOUNS)


def thin_things(features: ImageFeatures, wanted: Mention) -> list[Instance]:
    """All the lines of that color and place, since wires cross and cannot be counted."""
    rgb = spatial.resize(features.rgb, spatial.size_of(features.rgb).within(SEARCH_PIXELS))
    chance, specks = marks_chances(rgb).split(1)
    if overhead := _overhead(features, rgb, chance, specks, wanted):
        return [Instance.of(overhead, 0.5, wanted.noun, "traced in the sky")]
    if (color := parse_color(wanted.color or "")) and not is_neutral(color):
        chance = 2 * chance * spatial.dilate(has_color(rgb, color), 2)
    lines, size = _traced(chance)[0], spatial.size_of(features.rgb)
    subject = spatial.dilate(subject_map(features) > 0, 2)[None].float()
    subject = spatial.resize(subject, spatial.size_of(rgb))[0]
    is_seam = masks.piece_means(components(lines, diagonal=True), subject) > ON_SUBJECT
    found = _named(features, lines & ~(is_seam & (subject > 0.5))) or _named(features, lines)
    instances = [_instance(mask, wanted.noun, size) for mask in found]
    instances = [one for one in instances if place.in_place([one], wanted, [])]
    return place.pick(instances, wanted) if wanted.order and wanted.count else instances


def _named(features: ImageFeatures, lines: Tensor) -> list[Tensor]:
    """The pieces that SigLIP takes for wires or ropes."""
    classifier = NounClassifier(LABELS)
    warm = _near_warm_patches(classifier.patch_heat(features), spatial.size_of(lines))
    pieces = [one & lines for one in masks.large_pieces(spatial.dilate(lines, GAP), 0)[:MAX_PIECES]]
    pieces = [one for one in pieces if one.sum() > SHORTEST]
    is_warm = [warm[one].float().mean() > WARM_SHARE for one in pieces]
    long = [one for one, own in zip(pieces, is_warm, strict=True) if not own and _is_long(one)]
    return [*compress(pieces, is_warm)] + [
        one
        for one in long[:MAX_CLOSE_UPS]
        if classifier.chance_in(features, _close_up(one)) > CLOSE_UP_CHANCE
    ]


def _is_long(line: Tensor) -> bool:
    return max(masks.box_of(line).size) > LONG * max(line.shape)


def _traced(chance: Tensor) -> Tensor:
    return joined_to(chance > SURE, chance > FAINT, diagonal=True)


def _overhead(
    features: ImageFeatures, rgb: Tensor, chance: Tensor, specks: Tensor, wanted: Mention
) -> Region | None:
    """For wires: all the lines in the sky. None if there are few, or they are said to be lower."""
    landmark = wanted.relation.landmark.noun if wanted.relation else "sky"
    is_high = wanted.count is None and landmark == "sky" and "bottom" not in wanted.order
    if not (is_high and wanted.noun.endswith(OVERHEAD)):
        return None
    sky = spatial.resize(surface_chance(features, ("sky",))[None], spatial.size_of(rgb)) > 0.5
    if not sky.any():
        return None
    things = sky_matte(rgb, sky.float(), 0 * chance, 0 * chance) < 0.5
    upright = spatial.opened(things.mT[..., None], POLE // 2)[..., 0].mT
    ground = joined_to(~sky, spatial.opened(things, 2) | upright, diagonal=True)
    lines = _traced(1.5 * chance * ~ground)  # there, hardly anything else is a line
    pieces = masks.large_pieces(spatial.dilate(lines, GAP), 0)[:MAX_PIECES]
    wires = [one for one in pieces if _is_long(one[0]) or masks.on_border(one[0])]
    lines &= torch.stack([torch.zeros_like(lines), *wires]).any(0)  # not a bird or a plane
    clamps = (things | (specks > FAINT)) & ~spatial.dilate(ground, 3)
    lines |= joined_to(spatial.dilate(lines, POLE // 2), clamps, diagonal=True)
    if lines.sum() < MIN_OVERHEAD * max(lines.shape):
        return None
    rest = Region(ground.float(), "all but the sky")
    return Region(spatial.dilate(lines, 1).float(), spared=rest, source=IN_THE_SKY)


def _near_warm_patches(heat: Tensor, size: Size) -> Tensor:
    """A wire crosses several patches. One alone is a ledge or a crack."""
    pieces = components(heat[0] > WARM, diagonal=True)
    warm = (pieces > 0) & (piece_sums(pieces, torch.ones_like(heat[0])) >= MIN_PATCHES)
    return spatial.resize(spatial.dilate(warm[None].float(), 1), size)[0] > 0.5


def _close_up(line: Tensor) -> Box:
    places = line.nonzero().float()
    y, x = places[(places - places.mean(0)).norm(dim=1).argmin()].tolist()
    side = round(CLOSE_UP * max(line.shape))
    return Box.around(x, y, Size(side, side), spatial.size_of(line))


def _instance(mask: Tensor, noun: str, size: Size) -> Instance:
    region = Region(
        (spatial.resize(mask[None].float(), size) > 0.5).float(), rough=True, source=SOURCE
    )
    return Instance.of(region, 0.5, noun, "traced as a line")
