"""Which pixels of a thing are its paint or cloth, and not its glass, tires, prints or wearer."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import torch
from torch import Tensor

from ..errors import ModelUnavailable
from ..grounding import part_heads as heads
from ..grounding.concepts import concept_of
from ..grounding.detect import detected, outline
from ..grounding.features import ImageFeatures
from ..grounding.instances import Instance
from ..grounding.names import name_of
from ..imaging import paint, spatial
from ..imaging.affinity import snapped
from ..imaging.color import to_lab
from ..imaging.coordinates import Box
from ..imaging.masks import components, joined_to, side_of, without_specks
from ..imaging.paint_edge import NO_EDGE, RIM, PaintMatte, step_across
from ..imaging.paint_net import paint_cues, paint_logits
from ..imaging.smoothing import smoothstep
from ..picture.region import Region
from ..picture.version import Version

MOTOR_VEHICLES, SAME_THING = ("car", "bus", "truck", "motorcycle"), 0.5  # share of its box
RIDING = 0.3  # of a person's box lies in a motorcycle's
PIXELS, CONTEXT = 640 * 640, 0.12  # of the close-up; and around the thing, of its longer side
ONE_MATERIAL = 0.98  # of the region: with this much certain paint, there is nothing to spare
NO_SKY, PURE = (0.55, 0.75), 0.75  # a purity that no mirrored sky has; of the paint's purity
MINOR, STAIN = 0.15, 0.04  # of the paint's area: a piece that may be a mistake, or be a stain
GAP = 0.1  # of the paint's side: half the width of a hand on it
SNAP = 0.04  # a share this near to 0 or 1 is noise

# Logits, set on the tuning photos.
SURE, TINTED, FOREIGN, OUTSIDE = 4.0, 4.0, 3.0, 1.5
OWN = (0.15, 0.5)  # a pixel's own logit against its surface's, for a gray and for a vivid paint


@dataclass(frozen=True)
class Material:
    """The main material of a region. Its maps are those of a close-up."""

    version: Version
    region: Region
    noun: str = ""

    @cached_property
    def pixels(self) -> Tensor:
        """(3, n) in CIELAB: a sample of its lights and shades."""
        among = self._inside
        if self._paintwork is not None and (body := among & (self._paintwork > 0)).any():
            among = body
        return paint.main_paint(self._lab[:, None, among[0]])

    def matte(self) -> PaintMatte:
        """It may reach beyond a model's outline."""
        box, lab, old = self._box, self._lab, self.pixels.median(1).values.view(3, 1, 1)
        maps = lab.new_zeros(2, box.frame.height, box.frame.width)
        if self._is_plain and not self.region.is_estimate:
            return PaintMatte(maps[:1] + 1, maps[1:])
        if (hint := self._paintwork) is not None:  # the head takes no rim or spoiler for paint
            vivid = smoothstep(paint.purity(old), *NO_SKY) * paint.certainty(lab, old)
            is_pure = paint.purity(lab) > PURE * paint.purity(old)
            hint = hint.lerp(hint.clamp(min=SURE), vivid * is_pure)
        logits = paint_logits(paint_cues(self._rgb, self._inside, old, hint))
        mask = self._surfaces(logits, old)
        # The net's shares count on an edge that the photo shows. Any other is drawn smooth.
        near, wide = (spatial.gaussian(mask.float(), sigma) for sigma in (1.3, 3.0))
        least, most = smoothstep(near, 0.6, 0.97), smoothstep(near, 0.02, 0.3)
        is_clear = smoothstep(step_across(lab, mask), NO_EDGE, 2.5 * NO_EDGE)
        share = ((logits.sigmoid() - SNAP) / (1 - 2 * SNAP)).clamp(least, most)
        share = smoothstep(wide, 0.3, 0.6).lerp(share, is_clear)
        if not self.region.is_estimate:  # the user's own edge is applied afterward
            share = share.where(spatial.erode(self._inside, 2), spatial.dilate(share, RIM))
        both = torch.cat([share, self._stains(mask, old)])
        maps[:, box.rows, box.columns] = spatial.resize(both, box.size)
        return PaintMatte(
            maps[:1], maps[1:], ((box.size.width / lab.shape[-1]) ** 2 - 1) ** 0.5 / 2
        )

    def _stains(self, mask: Tensor, old: Tensor) -> Tensor:
        """Small places of the paint's hue beside it: a reflection, the gap between two fingers."""
        tinted = paint.has_hue(self._lab, old) & ~mask & ~self._riders
        tinted &= ~spatial.dilate(_large_beside(mask, tinted, STAIN), RIM)
        # Outside the thing, a dull paint's hue is too likely to be the ground's own.
        is_own = (paint.certainty(self._lab, old) > 0.5) & (paint.purity(old) > paint.PUREST_SKIN)
        within = self._inside if self._paintwork is None else spatial.dilate(mask, 2)  # not glass
        tips = joined_to(spatial.dilate(mask, 2), is_own & ~mask & spatial.dilate(mask, 3 * RIM))
        gaps = is_own & spatial.closed(mask, max(3 * RIM, round(GAP * side_of(mask))))
        stains = tinted & (within | tips | gaps)
        return (2 * spatial.gaussian(stains.float(), 0.8)).clamp(max=1)

    def _surfaces(self, logits: Tensor, old: Tensor) -> Tensor:
        """A surface is painted or spared as one. The net sees too little of it to decide that."""
        lab, inside, vivid = self._lab, self._inside, smoothstep(paint.purity(old), *paint.VIVID)
        logits = logits.clamp(-SURE, SURE) - OUTSIDE * (1 - vivid) * ~spatial.dilate(inside, 1)
        if self._paintwork is None:
            possible = paint.likeness(lab, old)
            tinted = vivid * possible * (inside & ~paint.is_skin(lab, old))
            logits = (logits - FOREIGN * (1 - possible) + TINTED * tinted).clamp(-SURE, SURE)
        neighbor = _large_beside(inside, paint.has_hue(lab, old), MINOR)  # of the same color
        logits = logits.masked_fill(neighbor, -SURE)
        own = OWN[0] + (OWN[1] - OWN[0]) * vivid
        mask = snapped(logits, lab, side_of(inside) / 2) + own * logits > 0
        if self._paintwork is None:  # no edge parts a black car from its tires
            mask |= _unparted(inside & ~mask, mask, lab)
            mask &= ~_unparted(mask & ~without_specks(mask, MINOR), ~mask, lab)
        return joined_to(spatial.dilate(inside, 2 * RIM) & mask, mask & ~self._riders, True)

    @cached_property
    def _box(self) -> Box:
        size = self.version.size.working
        box = (self.region.box or Box.whole(size)).to(size)
        return box.grown(max(round(CONTEXT * max(box.size)), 4 * RIM))

    def _close_up(self, values: Tensor) -> Tensor:
        box = self._box
        return spatial.resize(values[:, box.rows, box.columns], box.size.within(PIXELS))

    @cached_property
    def _rgb(self) -> Tensor:
        return self._close_up(self.version.preview().flat)

    @cached_property
    def _lab(self) -> Tensor:
        return to_lab(spatial.gaussian(self._rgb, 0.6))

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
    def _features(self) -> ImageFeatures:
        return ImageFeatures(self.version.scene)

    @cached_property
    def _vehicle(self) -> Instance | None:
        if self._is_plain or (concept_of(self.noun) and not name_of(self.noun)):
            return None  # the detector need not run for a roof or a dress
        thing, seen = Instance(self.region.box or self._box, 1.0, "", ""), []
        with suppress(ModelUnavailable):
            seen = detected(self._features, MOTOR_VEHICLES)
        same = (one for one in seen if thing.overlap(one) > SAME_THING < one.overlap(thing))
        return next(same, None)

    @cached_property
    def _paintwork(self) -> Tensor | None:
        """Logits, if it is a vehicle. Color cannot tell a black car from its tires and glass."""
        if self._vehicle is None:
            return None
        layers = self._features.dinov2(self._box, heads.BODY_PATCHES).layers
        logits = heads.VEHICLE.logits(layers.flatten(0, 1)).diff(dim=0)
        return spatial.resize(spatial.gaussian(logits, 0.6), spatial.size_of(self._lab))

    @property
    def _riders(self) -> Tensor:
        """They often wear their motorcycle's color, and its outline often holds them."""
        riders, vehicle = torch.zeros_like(self._inside), self._vehicle
        if vehicle and vehicle.label == "motorcycle" and self.region.is_estimate:
            for person in detected(self._features, ("person",)):
                if person.overlap(vehicle) > RIDING:
                    logits = spatial.resize(outline(self._features, person)[None], self._box.frame)
                    riders |= self._close_up(logits) > 0
        return riders


def _large_beside(mask: Tensor, other: Tensor, share: float) -> Tensor:
    """The pieces of `other` outside `mask` that have more than that share of its area."""
    pieces = components(other & ~spatial.dilate(mask, 2), diagonal=True)
    return (pieces.flatten().bincount() > share * mask.sum())[pieces] & (pieces > 0)


def _unparted(rest: Tensor, mask: Tensor, lab: Tensor) -> Tensor:
    """The pieces of `rest` that meet `mask` mostly where the picture has no edge."""
    pieces, border = components(spatial.erode(rest, 1)), spatial.dilate(mask, 2)
    votes = (step_across(lab, mask) < NO_EDGE)[border].float() - 0.5
    totals = pieces[border].cpu().bincount(votes.cpu(), int(pieces.max()) + 1).to(lab)
    return rest & spatial.dilate((pieces > 0) & (totals[pieces] > 0), 2)
