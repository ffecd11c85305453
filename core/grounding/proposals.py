"""The masks that a noun might mean, and the evidence for each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import torch
import torch.nn.functional as F
from torch import Tensor

from ..imaging import spatial
from ..imaging.color import length, to_lab
from ..imaging.coordinates import Box, Size
from ..imaging.masks import enclosed, side_of
from ..imaging.palette import RGB
from ..imaging.spreading import median
from . import masks
from .attributes import has_color, is_neutral
from .concepts import direction_of, surface_kinship, vectors_of
from .detect import outline
from .features import GRID, ImageFeatures
from .heatmap import FIELD, NounClassifier, look_alikes, meanings, pooled_scores
from .instances import Instance
from .sharpen import combination, offered
from .stuff_head import SURFACES, surface_chances
from .subject_head import subject_logits

Evidence = dict[str, Tensor]  # each has a row for each of N masks

# Set on the tuning photos. Levels run from the map's median, 0, to its peak, 1.
CLICKS, APART = 2, 4  # on each of two maps; cells of the field
LEVELS, PIECES = (0.35, 0.6), 2  # at which warm pieces are boxed, and how many at each
CORE = 0.8  # warmth spreads beyond a small thing, which lies above this level
ELSEWHERE, NEARBY = 0.4, 4.0  # the weight of a cell that lacks the stated place or color; cells
ZOOM = 0.25  # of the picture: in a larger area, a close-up shows no more than the tiles
WARM, STEEP = 0.55, 12.0  # a level, and the logits for each level
UNRELATED, KIN, MIN_SURFACE = 0.2, 0.3, 0.02  # a surface's likeness to the noun; its share
RING = 3  # cells of the field
SAME, CLEAN = 0.92, 0.6  # an IoU; the trust in a mask whose outline is not ragged
POOLED_SCALE = 60.0  # for the patches' mean, which is surer of itself than a close-up
AROUND, ODD = 0.12, 0.4  # of a holder's side, for its own color; the oddness that gets a click
SPOT = 15.0  # a difference in CIELAB that stands out
MOST = 0.6  # of a holder or a mask
MAX_INSTANCES = 20
TINY = 1e-6


@dataclass(frozen=True, eq=False)
class Proposer:
    """Proposes masks for one noun in one picture."""

    features: ImageFeatures
    classifier: NounClassifier
    area: Box | None = None  # where the words put it. It gets a close-up
    color: RGB | None = None
    several: bool = False
    holders: Sequence[Instance] = ()  # what it is on or beside, and so is not
    is_marking: bool = False  # it is flat on its ground, as a logo is
    details: int = 0  # how many more things the words say of it: its place, holder or color

    @property
    def inlaid(self) -> bool:
        """True if it lies within a holder's outline."""
        return self.is_marking and bool(self.holders)

    @cached_property
    def held(self) -> Tensor:
        """The holders on the grid, with what they enclose."""
        mask = masks.union([outline(self.features, one) for one in self.holders]) > 0
        return mask | (enclosed(mask) > 0)

    @cached_property
    def oddness(self) -> Tensor:
        """On the grid, how far each place within the holders is from their color there, 0 to 1."""
        lab, held = to_lab(spatial.resize(self.features.rgb, GRID)), self.held[None]
        ground = median(lab, held, max(1.0, AROUND * side_of(held)))
        odd = spatial.gaussian(length(lab - ground)[None] * spatial.erode(held, 2), 1.5)[0]
        return odd / odd.max().clamp(min=TINY)

    @cached_property
    def where(self) -> Tensor:
        """On the field, how well each cell has the stated place and color."""
        box = self.area.to(FIELD) if self.area else Box.whole(FIELD)
        there = self.features.rgb.new_zeros(1, *FIELD)
        there[:, box.rows, box.columns] = 1
        near = there.maximum(2 * spatial.gaussian(there, NEARBY))[0].clamp(max=1)
        where = ELSEWHERE + (1 - ELSEWHERE) * near
        if self.color is None or is_neutral(self.color):
            return where
        colored = spatial.resize(has_color(self.features.rgb, self.color)[None].float(), FIELD)[0]
        return where * (ELSEWHERE + 2 * colored).clamp(max=1)

    @cached_property
    def meanings(self) -> Tensor:
        is_small = self.area and self.area.size.pixels < ZOOM * self.area.frame.pixels
        return meanings(self.features, self.area if is_small else None)

    @cached_property
    def contrast(self) -> Tensor:
        """On the grid, how far each place is from the colors around it, from 0 to 1."""
        lab = to_lab(spatial.resize(self.features.rgb, GRID))
        spots = length(spatial.gaussian(lab, 1.2) - spatial.gaussian(lab, 6.0))
        return spots / (spots + SPOT)

    @cached_property
    def maps(self) -> Tensor:
        """How well each cell fits the noun: alone, which shows small things, and with its like."""
        alone = (direction_of(self.classifier.labels) @ self.meanings).amax(0).view(1, *FIELD)
        return torch.cat([alone, pooled_scores(self.features, alone)])

    @cached_property
    def levels(self) -> Tensor:
        above = (self.maps - self.maps.flatten(1).quantile(0.3, 1)[:, None, None]) * self.where
        return (above / above.amax((1, 2), keepdim=True).clamp(min=TINY)).clamp(min=0)

    @cached_property
    def subject(self) -> Tensor:
        return spatial.resize(subject_logits(self.features.dinov2()), GRID)[0]

    def proposals(self) -> tuple[Tensor, Evidence]:
        """(N, h, w) logits on the grid. SAM is prompted where the maps are warm."""
        warm = spatial.resize(self.levels, GRID)[1]
        wholes = [STEEP * (warm - level) for level in LEVELS]
        wholes += [self.subject, *self._surfaces()]
        cores = self._warmest(warm > CORE, warm)
        pieces = [piece for one in wholes for piece in self._warmest(one > 0, warm)]
        boxes = list(dict.fromkeys(map(masks.box_of, cores[:1] + pieces)))
        places = [masks.box_of(core).relative_center for core in cores]
        clicks = CLICKS * (3 if self.several else 1)
        places += (place for one in self.levels for place in _peaks(one, clicks, APART))
        places += _peaks(self.levels[0], MAX_INSTANCES, 2, WARM) if self.several else ()
        # The maps are coarser than a small thing. It is what stands out where they are warm.
        spots = spatial.resize(self.levels, GRID)[0] * self.contrast
        places += _peaks(spots, CLICKS + 1, 2)
        places += _peaks(self.oddness, 2 * CLICKS, 1, ODD) if self.inlaid else ()
        points = warm.new_tensor(list(dict.fromkeys(places)))[:, None]
        options = offered(*self.features.masks(points=points, several=True))
        options += offered(*self.features.masks(boxes, several=True)) if boxes else []
        clean = [option for option in options if option[1] > CLEAN] or options
        joined = [(combination(clean, one.sigmoid()), 0.0) for one in wholes]
        options = sorted(options + joined, key=lambda option: -option[1])
        logits = torch.stack([masks.tidied(one) for one, _ in options])
        inside = _cells(logits > 0)
        overlaps = _overlaps(inside, inside)
        kept = ((overlaps.triu(1) > SAME).sum(0) == 0) & (inside.sum(1) > 0)
        if self.holders:  # it is not most of its holder, and a marking lies on it
            on, areas = ((logits > 0) & self.held).sum((1, 2)), (logits > 0).sum((1, 2))
            fits = kept & (on <= MOST * self.held.sum()) & (on >= self.inlaid * MOST * areas)
            kept = fits if fits.any() else kept
        trust = warm.new_tensor([trust for _, trust in options])
        evidence = {"trust": trust, "joined": (trust == 0).float()}
        evidence["repeated"] = overlaps.pow(4).sum(1).clamp(min=1).log()
        evidence = {name: values[kept] for name, values in evidence.items()}
        return logits[kept], evidence | self.evidence(logits[kept] > 0)

    def evidence(self, options: Tensor) -> Evidence:
        """For (N, h, w) boolean masks."""
        inside, level = _cells(options), self.levels.flatten(1)
        weights = F.normalize(inside, p=1, dim=1)
        fine = F.normalize(options.flatten(1).float(), p=1, dim=1)
        ring = spatial.dilate(inside.unflatten(1, FIELD), RING).flatten(1) - inside
        pooled = F.normalize(self.meanings @ weights.T, dim=0)
        named = self.classifier.log_odds(pooled, POOLED_SCALE)
        surfaces = _overlaps(inside, _cells(surface_chances(self.features)))
        odd = (self.oddness / ODD).clamp(max=1) if self.inlaid else 0 * self.contrast
        return {
            "fit": weights @ self.maps[1].flatten(),
            "named": named,
            "like": vectors_of(self.classifier.labels[:1])[0] @ pooled,
            "level": weights @ level[1],
            "ring": F.normalize(ring, p=1, dim=1) @ level[0],
            "overlap": _overlaps(inside, (STEEP * (level[:1] - WARM)).sigmoid())[:, 0],
            "subject": _overlaps(inside, _cells(self.subject[None] > 0))[:, 0] ** 2,
            "kin": (surfaces * (self._kinship - UNRELATED).clamp(min=0)).amax(1),
            "placed": weights @ self.where.flatten(),
            "contrast": fine @ self.contrast.flatten(),
            "odd": fine @ odd.flatten(),
            "looks": F.normalize(inside @ look_alikes(self.features, FIELD).T, dim=1),
        }

    @cached_property
    def _kinship(self) -> Tensor:
        return surface_kinship(self.classifier.labels[0], SURFACES)

    def _surfaces(self) -> Iterator[Tensor]:
        """Floorboards are a floor, and a moat is water."""
        for chance, kinship in zip(surface_chances(self.features), self._kinship, strict=True):
            if kinship > KIN and chance.mean() > MIN_SURFACE:
                yield chance.logit(1e-4)

    def _warmest(self, mask: Tensor, warm: Tensor) -> list[Tensor]:
        return sorted(masks.large_pieces(mask), key=lambda one: -float(warm[one].max()))[:PIECES]


def _peaks(level: Tensor, most: int, apart: int, least: float = 0) -> Iterator[tuple[float, float]]:
    """The highest places, `apart` cells of the field from each other."""
    level, size = level.clone(), spatial.size_of(level)
    side = (2 * apart + 1) * size.width // FIELD.width
    for _ in range(most):
        if level.max() >= least:
            y, x = divmod(int(level.argmax()), size.width)
            yield (x + 0.5) / size.width, (y + 0.5) / size.height
            near = Box.around(x, y, Size(side, side), size)
            level[near.rows, near.columns] = 0


def _cells(values: Tensor) -> Tensor:
    return spatial.resize(values.float(), FIELD).flatten(1)


def _overlaps(some: Tensor, others: Tensor) -> Tensor:
    """The IoU of each pair of soft masks."""
    apart, total = torch.cdist(some, others, 1), some.sum(1)[:, None] + others.sum(1)
    return (total - apart) / (total + apart).clamp(min=TINY)
