"""Wires and ropes, which are too thin for SAM. They are found as lines, and named by SigLIP."""

import torch
from torch import Tensor

from ..imaging import spatial
from ..imaging.coordinates import Box, Size
from ..imaging.masks import components
from ..imaging.palette import parse_color
from ..imaging.ridges import lines_on, thin_lines
from ..picture.region import Region
from ..values.phrase import Mention
from . import masks, place
from .attributes import has_color, is_neutral
from .features import ImageFeatures
from .heatmap import NounClassifier
from .instances import Instance
from .stuff_head import surface_chance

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
SOURCES = SOURCE, IN_THE_SKY = "the line filter", "the line filter, in the sky"

# Set on the tuning photos.
SEARCH_PIXELS = 700 * 700
WARM, WARM_SHARE = 0.3, 0.5  # a patch's chance, and the share of a line that lies near such patches
MIN_PATCHES = 3
MIN_OVERHEAD = 0.5  # pixels of line in the sky, for each of the longer side
LONG = 0.3  # of the longer side: such a line gets a close-up even if no patch names it
CLOSE_UP, CLOSE_UP_CHANCE, MAX_CLOSE_UPS = 0.2, 0.015, 3  # a close-up's side, of the longer side


def is_thin(noun: str) -> bool:
    return any(f" {noun}".endswith(f" {thin}") for thin in NOUNS)


def thin_things(features: ImageFeatures, wanted: Mention) -> list[Instance]:
    """All the lines of that color and place, since wires cross and cannot be counted."""
    rgb = spatial.resize(features.rgb, spatial.size_of(features.rgb).within(SEARCH_PIXELS))
    if overhead := _overhead(features, rgb, wanted):
        return [Instance.of(overhead, 0.5, wanted.noun, "traced in the sky")]
    color, classifier = parse_color(wanted.color or ""), NounClassifier(LABELS)
    allowed = has_color(rgb, color)[None].float() if color and not is_neutral(color) else None
    lines = spatial.dilate(thin_lines(rgb, allowed, upright=wanted.count is not None)[0] > 0, 1)
    warm = _near_warm_patches(classifier.patch_heat(features), spatial.size_of(rgb))
    named = lines & (warm | (masks.piece_means(components(lines), warm.float()) > WARM_SHARE))
    found = [named] if named.any() else []
    for line in _longest(lines & ~named):
        if classifier.chance_in(features, _close_up(line)) > CLOSE_UP_CHANCE:
            found.append(line)
    instances = [_instance(mask, wanted.noun, spatial.size_of(features.rgb)) for mask in found]
    return [one for one in instances if place.in_place([one], wanted, [])]


def _overhead(features: ImageFeatures, rgb: Tensor, wanted: Mention) -> Region | None:
    """For wires: all the lines in the sky. None if there are few, or they are said to be lower."""
    landmark = wanted.relation.landmark.noun if wanted.relation else "sky"
    is_high = wanted.count is None and landmark == "sky" and "bottom" not in wanted.order
    if not (is_high and wanted.noun.endswith(OVERHEAD)):
        return None
    sky = spatial.resize(surface_chance(features, ("sky",))[None], spatial.size_of(rgb)) > 0.5
    if not sky.any():
        return None
    lines, ground = lines_on(rgb, sky)
    if lines.sum() < MIN_OVERHEAD * max(lines.shape):
        return None
    rest = Region((~ground).float(), "all but the sky")
    return Region(spatial.dilate(lines, 2).float(), spared=rest, source=IN_THE_SKY)


def _near_warm_patches(heat: Tensor, size: Size) -> Tensor:
    """A wire crosses several patches. One alone is a ledge or a crack."""
    pieces = components(heat[0] > WARM, diagonal=True)
    warm = (pieces > 0) & (masks.piece_sums(pieces, torch.ones_like(heat[0])) >= MIN_PATCHES)
    return spatial.resize(spatial.dilate(warm[None].float(), 1), size)[0] > 0.5


def _longest(lines: Tensor) -> list[Tensor]:
    pieces = masks.large_pieces(spatial.dilate(lines, 2))
    long = [piece for piece in pieces if max(masks.box_of(piece).size) > LONG * max(lines.shape)]
    return [piece & lines for piece in long[:MAX_CLOSE_UPS]]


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
