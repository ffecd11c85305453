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
from ..imaging.affinity import color_odds, snapped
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
SNAP = 0.04  # a share this near to 0 or 1 is noise

# Logits, set on the tuning photos.
SURE, TINTED, FOREIGN, OUTSIDE = 4.0, 4.0, 3.0, 1.5
OWN = (0.15, 0.5)  # a pixel's own logit against its surface's, for a gray and for a vivid paint
OWN_COLOR = (0.5, 2.0)  # the log ratio of a color's counts in the paint and beside it
MINOR = 0.15  # of the largest piece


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
        box, old = self._box, self.pixels.median(1).values.view(3, 1, 1)
        whole = torch.zeros_like(self.version.preview().rgb[:1])
        if self._is_plain and not self.region.is_estimate:
            return PaintMatte(whole + 1)
        logits = self._logits(old)
        soft = spatial.gaussian(self._surfaces(logits, old).float(), 1.3)
        least, most = smoothstep(soft, 0.6, 0.97), smoothstep(soft, 0.02, 0.3)
        share = ((logits.sigmoid() - SNAP) / (1 - 2 * SNAP)).clamp(least, most)
        if not self.region.is_estimate:  # the user's own edge is applied afterward
            share = share.where(spatial.erode(self._inside, 2), spatial.dilate(share, RIM))
        whole[:, box.rows, box.columns] = spatial.resize(share, box.size)
        return PaintMatte(whole, ((box.size.width / share.shape[-1]) ** 2 - 1) ** 0.5 / 2)

    def _logits(self, old: Tensor) -> Tensor:
        purity, hint = paint.purity(old), self._paintwork
        vivid = smoothstep(purity, *paint.VIVID) * paint.certainty(self._lab, old)
        if hint is not None:  # the head takes no rim or spoiler for paint
            is_pure = smoothstep(paint.purity(self._lab) / (purity + 1e-3), 0.6, 0.9)
            hint = hint.lerp(hint.clamp(min=SURE), vivid * is_pure)
        logits = paint_logits(paint_cues(self._rgb, self._inside, old, hint))
        # A vivid color that is seldom anything else is paint, however thin it is.
        odds = color_odds(self._lab, logits.sigmoid(), 1 - logits.sigmoid())
        return logits.lerp(logits.clamp(min=SURE), vivid * smoothstep(odds, *OWN_COLOR))

    def _surfaces(self, logits: Tensor, old: Tensor) -> Tensor:
        """A surface is painted or spared as one. The net sees too little of it to decide that."""
        lab, inside, vivid = self._lab, self._inside, smoothstep(paint.purity(old), *paint.VIVID)
        logits = logits.clamp(-SURE, SURE) - OUTSIDE * (1 - vivid) * ~spatial.dilate(inside, 1)
        if self._paintwork is None:
            possible = paint.likeness(lab, old)
            tinted = vivid * possible * (inside & ~paint.is_skin(lab, old))
            logits = (logits - FOREIGN * (1 - possible) + TINTED * tinted).clamp(-SURE, SURE)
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


def _unparted(rest: Tensor, mask: Tensor, lab: Tensor) -> Tensor:
    """The pieces of `rest` that meet `mask` mostly where the picture has no edge."""
    pieces, border = components(spatial.erode(rest, 1)), spatial.dilate(mask, 2)
    votes = (step_across(lab, mask) < NO_EDGE)[border].float() - 0.5
    totals = pieces[border].cpu().bincount(votes.cpu(), int(pieces.max()) + 1).to(lab)
    return rest & spatial.dilate((pieces > 0) & (totals[pieces] > 0), 2)
