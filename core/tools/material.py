"""Which pixels of a thing are its paint or cloth, and not its glass, tires, prints or wearer."""

import math
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import torch
import torch.nn.functional as F
from torch import Tensor

from ..errors import ModelUnavailable
from ..grounding import part_heads as heads
from ..grounding.detect import detected
from ..grounding.features import ImageFeatures
from ..grounding.instances import Instance
from ..imaging import paint, spatial
from ..imaging.affinity import color_odds, snapped
from ..imaging.color import length, to_lab
from ..imaging.coordinates import Box
from ..imaging.masks import components, joined_to, side_of
from ..imaging.paint_edge import NO_EDGE, step_across
from ..imaging.smoothing import smoothstep
from ..picture.region import Region
from ..picture.version import Version

MOTOR_VEHICLES, SAME_THING = ("car", "bus", "truck", "motorcycle"), 0.5  # share of its box
PIXELS, CONTEXT = 480 * 480, 0.12  # of the close-up; and around the thing, of its longer side
ONE_MATERIAL = 0.98  # of the region: with this much certain paint, there is nothing to spare
RARE = 0.015  # of the region: with less of its color beside it, that is a strap or a mirror
EDGE = 6.0  # ΔE for each pixel
RIDGE = 0.1  # on features of unit length
MIN_EXAMPLES, PURE = 4, 0.6  # patches of each sort; of a patch, in one sort
OUTLINE, REACH = 0.03, 0.3  # of a thing's side: the usual and the largest error of an outline

# Logits, set on the tuning photos.
LOOKS, COLORS, INSIDE, VIVID, IMPOSSIBLE, SURE = 3.0, 2.5, 1.5, 3.0, 9.0, 5.0


@dataclass(frozen=True)
class Material:
    """The main material of a region. Its maps are those of a close-up."""

    version: Version
    region: Region

    @cached_property
    def pixels(self) -> Tensor:
        """(3, n) in CIELAB: a sample of its lights and shades."""
        among = self._inside
        if self._paintwork is not None and (body := among & (self._paintwork > 0)).any():
            among = body
        return paint.main_paint(self._lab[:, None, among[0]])

    def mask(self) -> Tensor:
        """(1, H, W) at working size. It may reach beyond a model's outline."""
        lab, inside, old = self._lab, self._inside, self.pixels.median(1).values.view(3, 1, 1)
        whole = self.region.at(self._box.frame)
        if self._is_plain and not self.region.is_estimate:
            return torch.ones_like(whole)
        possible, certain = paint.likeness(lab, old), paint.certainty(lab, old)
        side, is_lighter = side_of(inside), lab[:1] > old[0]
        same = paint.sameness(lab, inside & (certain > 0.5))
        near, reach = (spatial.dilate(inside, math.ceil(one * side)) for one in (OUTLINE, REACH))
        vivid = certain * smoothstep(paint.purity(old), *paint.VIVID) * same.maximum(inside) * reach
        if (looks := self._paintwork) is None:
            unsettled = possible.where(inside, same * paint.colorful(old).maximum(near))
            looks = self._alike(certain * inside, 1 - unsettled)
        elif paint.colorful(old) < 0.5:  # it mirrors the sky, at any lightness
            possible = possible.maximum(smoothstep(paint.purity(lab), 0.4, 0.2) * is_lighter)
        within = (2 * spatial.gaussian(inside.float(), OUTLINE * side / 4) - 1) * INSIDE
        logits = looks.clamp(-2 * LOOKS, LOOKS) + within - IMPOSSIBLE * (1 - possible) ** 2
        chance = (logits + VIVID * vivid).sigmoid() * inside
        logits += color_odds(lab, chance, 1 - chance).clamp(-COLORS, COLORS)
        logits += VIVID * vivid * smoothstep(looks, -LOOKS / 2, LOOKS / 2).maximum(inside)
        logits = (logits - INSIDE * (1 - vivid) * ~inside).clamp(-SURE, SURE)
        mask = (snapped(logits, lab, side) + logits.relu() * vivid / 2 > 0) & reach
        stray = (vivid > 0.4) & ~inside
        stray &= (stray & ~near).sum() < RARE * inside.sum()
        mask |= stray
        # A highlight or a shadow may have any color, but no edge parts it from its paint.
        glossy = inside & is_lighter & (looks > -LOOKS) & (_slope(lab) < EDGE)
        mask = joined_to(mask, mask | glossy)
        if self._paintwork is None:  # nor does one part a black car from its tires
            mask |= _unparted(inside & ~mask, mask, lab)
        mask &= ~_unparted(mask & ~inside, ~mask, lab)
        mask = joined_to(
            mask & (inside | stray & spatial.dilate(near, 2) | (vivid * looks > 0)), mask
        )
        result, smooth = torch.zeros_like(whole), spatial.gaussian(mask.float(), 0.9)
        smooth = smooth.maximum(mask * vivid)  # a thin pillar stays
        result[:, self._box.rows, self._box.columns] = spatial.resize(smooth, self._box.size)
        return (result > 0.5).float()

    @cached_property
    def _box(self) -> Box:
        size = self.version.size.working
        return heads.view_of((self.region.box or Box.whole(size)).to(size), CONTEXT)

    def _close_up(self, values: Tensor) -> Tensor:
        box = self._box
        return spatial.resize(values[:, box.rows, box.columns], box.size.within(PIXELS))

    @cached_property
    def _lab(self) -> Tensor:
        return to_lab(spatial.gaussian(self._close_up(self.version.preview().flat), 0.6))

    @cached_property
    def _inside(self) -> Tensor:
        weight = self._close_up(self.region.at(self._box.frame))
        if (alpha := self.version.preview_alpha) is not None:
            weight = weight * self._close_up(alpha)
        return weight >= weight.max() / 2

    @cached_property
    def _is_plain(self) -> bool:
        lab = self._lab[:, None, self._inside[0]]
        return bool(paint.certainty(lab, lab.median(2, keepdim=True).values).mean() > ONE_MATERIAL)

    @cached_property
    def _layers(self) -> Tensor | None:
        with suppress(ModelUnavailable):
            return ImageFeatures(self.version.scene).dinov2(self._box, heads.BODY_PATCHES).layers
        return None

    @cached_property
    def _paintwork(self) -> Tensor | None:
        """Logits, if it is a vehicle. Color cannot tell a black car from its tires and glass."""
        if self._is_plain:
            return None
        thing = Instance(self.region.box or self._box, 1.0, "", "")
        with suppress(ModelUnavailable):
            seen = detected(ImageFeatures(self.version.scene), MOTOR_VEHICLES)
            if any(thing.overlap(one) > SAME_THING < one.overlap(thing) for one in seen):
                assert self._layers is not None
                logits = heads.VEHICLE.logits(self._layers.flatten(0, 1)).diff(dim=0)
                return spatial.resize(spatial.gaussian(logits, 0.6), spatial.size_of(self._lab))
        return None

    def _alike(self, own: Tensor, other: Tensor) -> Tensor:
        """Logits of looking like `own` and not like `other`, the pixels that color settles.

        A ridge regression on their patches extends them: a deep fold is cloth, and a bat is not.
        """
        if self._layers is None:
            return torch.zeros_like(own)
        patches = self._layers.flatten(0, 1)
        grid = spatial.size_of(patches)
        known = (spatial.resize(torch.cat([own, other]), grid) > PURE).flatten(1).cpu()
        if int(known.sum(1).min()) < MIN_EXAMPLES:
            return torch.zeros_like(own)
        features, used = patches.flatten(1).T.float().cpu(), known.any(0)
        features = F.normalize(features - features[used].mean(0), dim=1)
        kernel = features @ features[used].T + 1
        rarity = (known / known.sum(1, keepdim=True)).sum(0)[used] * used.sum() / 2
        system = kernel[used] + torch.diag(RIDGE * used.sum() ** 0.5 / rarity)
        scores = kernel @ torch.linalg.solve(system, 2 * known[0, used].float() - 1)
        scores = scores.view(1, grid.height, grid.width).to(own.device)
        return LOOKS * spatial.resize(scores, spatial.size_of(own))


def _slope(lab: Tensor) -> Tensor:
    """ΔE for each pixel, in the steepest direction."""
    return length(spatial.dilate(lab, 1) - spatial.erode(lab, 1))[None] / 2


def _unparted(rest: Tensor, mask: Tensor, lab: Tensor) -> Tensor:
    """The pieces of `rest` that meet `mask` mostly where the picture has no edge."""
    pieces, border = components(~spatial.dilate(~rest, 1)), spatial.dilate(mask, 2)
    votes = (step_across(lab, mask) < NO_EDGE)[border].float() - 0.5
    totals = pieces[border].cpu().bincount(votes.cpu(), int(pieces.max()) + 1).to(lab)
    return rest & spatial.dilate((pieces > 0) & (totals[pieces] > 0), 2)
