"""The hole that a removed object leaves, and how hard it is to fill."""

import math
from dataclasses import dataclass

import torch
import torch.nn.functional as F
from torch import Tensor

from ..errors import Declined
from ..imaging import spatial
from ..imaging.color import delta_e, length, to_lab
from ..imaging.coordinates import Box
from ..imaging.fill import Fill, Painter
from ..imaging.masks import components, distance_from, joined_to, side_of
from ..imaging.pieces import assembled
from ..imaging.reflections import reflection
from ..imaging.remnants import remnants
from ..imaging.shadows import cast_shadow
from ..imaging.spreading import spread
from ..picture import Picture
from ..picture.region import Region
from ..values.task import Task

RIM = 0.006  # of the long side: a rough mask's error
HALO = 0.04  # of its width: the light that a thing takes from what it touches
HALO_ON_PLAIN = 0.25
SMOOTH = 0.035  # in sRGB: the most that a pixel of plain ground differs from its neighbors
FRINGE = 0.45  # of its width: the widest soft edge
SOFT, FORM = 3, 0.15  # pixels that any edge spreads over; in sRGB, the outline of something else
FAINT, AGREED = 0.001, 0.26  # a slope in sRGB that counts as fading; the least mean vote for it
SLENDER = 6.0  # times its depth: the most that counts as the width of a wire or a pole
ROUNDS = 2  # of taking in remnants: a stick, and then its string
ISLAND = 0.05  # of the hole
MOST_GUESSWORK = 3.2  # by eye on COCO and DUTS photos: beyond it, most fills show broken shapes
PLAIN = 1.0  # ΔE of clutter under which any hole can be filled


@dataclass(frozen=True, eq=False)
class Hole:
    """Boolean masks of the size of the picture that it was found in."""

    thing: Tensor
    shadow: Tensor
    reflection: Tensor
    mask: Tensor  # all three, with a rim
    others: Tensor  # other subjects, which a fill may not copy

    @classmethod
    def of(
        cls,
        picture: Picture,
        region: Region,
        shadow: bool = True,
        others: Region | None = None,
        grow: bool = True,
    ) -> "Hole":
        """Without `shadow`, the reflection stays too. Without `grow`, so does a soft edge."""
        mask, rgb = region.at(picture.size), picture.flat
        thing = mask > 0.5 * mask.max()
        if not thing.any():
            raise Declined("The region is too small to be seen in the picture.")
        nothing, width = torch.zeros_like(thing), _width(thing)
        rim = max(2, round(RIM * max(picture.size)), round(HALO * width))
        whole = _grown(thing, rim) if region.rough else mask > 0
        if grow:
            whole = whole | _with_fringe(rgb, thing, width)
        rest = nothing if others is None else others.at(picture.size) > 0.5
        cast, mirrored = (
            find(rgb, thing) & ~rest if shadow else nothing for find in (cast_shadow, reflection)
        )
        for part in filter(torch.any, (cast, mirrored)):
            whole = whole | _grown(part, rim + round(0.08 * side_of(part)))
        for _ in range(ROUNDS if grow else 0):
            parts, shade = remnants(rgb, thing, whole, rest, width)
            cast |= shade & shadow
            if not (more := (parts & region.rough) | (shade & shadow)).any():
                break
            whole = whole | _grown(more, rim)
        if region.rough:
            slivers = spatial.closed(whole | rest, rim) & spatial.dilate(whole, 2 * rim)
            whole = _without_islands(_to_the_frame(whole | (slivers & ~rest), rim))
            # Whoever stands in front keeps their outline.
            whole &= ~spatial.erode(rest, 1) | spatial.dilate(thing, 1)
        if region.spared is not None:
            whole &= region.spared.at(picture.size) == 0
        return cls(thing, cast, mirrored, whole, spatial.dilate(rest, rim) & ~whole)

    def guesswork(self, picture: Picture, hidden: Tensor | None = None) -> float:
        """How much a fill must invent: the hole's depth times the clutter around it.

        The `hidden` part will be covered again, and does not count.
        """
        size = picture.size.within(256 * 256)
        hole = spatial.resize(self.mask.float(), size) > 0.1
        shown = hole if hidden is None else hole & (spatial.resize(hidden, size) < 0.5)
        if not shown.any():
            return 0.0
        if hole.float().mean() > 0.9:
            return math.inf
        width = _width(shown)
        lab = spread(to_lab(spatial.resize(picture.flat, size)), (~hole).float())
        forms = delta_e(
            spatial.gaussian(lab, max(1.0, width / 25)), spatial.gaussian(lab, width / 5)
        )
        around = spatial.dilate(shown, max(2, round(width / 5))) & ~hole
        clutter = float(forms[around].mean()) if around.any() else math.inf
        return max(0.0, clutter - PLAIN) * width / math.sqrt(size.pixels)

    def is_believable(self, picture: Picture, hidden: Tensor | None = None) -> bool:
        return self.guesswork(picture, hidden) <= MOST_GUESSWORK

    def require_believable(self, picture: Picture, hidden: Tensor | None = None) -> None:
        if not self.is_believable(picture, hidden):
            raise Declined(
                f"It would leave a hole of {float(self.mask.float().mean()):.0%} of the picture, "
                "with too much around it for a fill to guess what was behind."
            )

    def filled(self, picture: Picture, seed: int, paint: Painter = assembled) -> Fill:
        avoid = self.others if picture.alpha is None else self.others | (picture.alpha < 0.5)
        return Fill.solved(picture.rgb, self.mask, seed, avoid, paint)


def emptied(picture: Picture, fill: Fill) -> Picture:
    """The picture with the fill laid on it. A hole amid transparency becomes transparent."""
    if picture.alpha is None:
        return Picture(fill.onto(picture.rgb))
    box, alpha = fill.box.to(picture.size), picture.alpha.clone()
    window = alpha[:, box.rows, box.columns]
    window.copy_(spread(window, (spatial.resize(fill.hole.float(), box.size) == 0).float()))
    return Picture(fill.onto(picture.rgb), alpha)


def require_separate_thing(task: Task) -> None:
    """Removing clothes or hair reveals a body, which a patch fill cannot draw."""
    if task.params.target_type == "on_body":
        raise Declined(f'What "{task.target}" covers has to be painted, not copied from nearby.')


def _width(mask: Tensor) -> float:
    """The root of the area, or less for what is long and thin."""
    box = (spatial.bounds(mask) or Box.whole(spatial.size_of(mask))).grown(1)
    depth = float(distance_from(~mask[:, box.rows, box.columns]).max())
    return min(side_of(mask), SLENDER * depth)


def _with_fringe(rgb: Tensor, thing: Tensor, width: float) -> Tensor:
    """`thing`, grown until its color has faded out. Blur and glow reach beyond any outline."""
    most = max(4, round(FRINGE * width))
    box = (spatial.bounds(thing) or Box.whole(spatial.size_of(thing))).grown(2 * most)
    rgb, inside = (one[:, box.rows, box.columns] for one in (rgb, thing))
    away = distance_from(inside)
    reach = _fading(rgb, inside, away, most)
    # On plain ground the faintest halo shows, and a wider hole costs nothing.
    beyond = away > SOFT + 1
    outer = spread(rgb, beyond.float())
    marked = beyond & (length(outer - spatial.gaussian(outer, 1.5)) > SMOOTH)
    plain = away.where(marked & (away > reach + 2), HALO_ON_PLAIN * width + 3).min()
    reach = max(reach, float(plain) - 3)
    forms = length(outer - spatial.gaussian(outer, 3.0))[None] > FORM  # a neighbor ends the fringe
    grown = thing.clone()
    fringe = (away <= reach) & ~(spatial.dilate(forms, 1) & (away > SOFT))
    grown[:, box.rows, box.columns] = joined_to(inside, fringe)
    return grown


def _fading(rgb: Tensor, thing: Tensor, away: Tensor, most: int) -> float:
    """How far out the colors still lead away from the thing's, on most of its sides.

    The ground's own slopes point every way, so on each ring they cancel.
    """
    if min(spatial.size_of(rgb)) < 2:
        return 0.0
    way = spread(rgb, (away > most).float()) - spread(rgb, thing.float())
    outward = torch.stack(torch.gradient(away, dim=(1, 2)))
    slopes = torch.stack(torch.gradient(spatial.gaussian(rgb, 0.8), dim=(1, 2)))
    fade = ((slopes * outward).sum(0) * way).sum(0) / (length(way) + 1e-6)
    rings, votes = away.ceil().long().flatten().cpu(), (fade / FAINT).tanh().flatten().cpu()
    agreed = rings.bincount(votes, most + 1) / rings.bincount(minlength=most + 1).clamp(min=1)
    return next((ring for ring in range(SOFT, most) if agreed[ring] < AGREED), most)


def _grown(mask: Tensor, radius: int) -> Tensor:
    """With round corners. Thin parts get a square half as wide."""
    return spatial.dilate(mask, radius // 2 + 1) | (
        spatial.gaussian(mask.float(), radius / 1.5) > 0.07
    )


def _to_the_frame(hole: Tensor, rim: int) -> Tensor:
    """A model's mask often stops just short of the frame, and would leave the end of a wire."""
    if min(hole.shape[1:]) <= 4 * rim:
        return hole
    inner = hole[:, 2 * rim : -2 * rim, 2 * rim : -2 * rim].float()
    return hole | (F.pad(inner, (2 * rim,) * 4, mode="replicate") > 0)


def _without_islands(hole: Tensor) -> Tensor:
    """Background seen through an object is in its shadow, and would darken the fill."""
    labels = components(~hole.cpu())
    small = labels.flatten().bincount() < ISLAND * int(hole.sum())
    small[torch.cat([labels[0, [0, -1]], labels[0, :, [0, -1]].T], 1)] = False  # open ground
    return hole | small[labels].to(hole.device)
