"""The letters on a plate: their strokes, color, outline and background."""

import math
from dataclasses import dataclass
from functools import cached_property

import torch
import torch.nn.functional as F
from torch import Tensor

from ..imaging import color, spatial
from ..imaging.color import pixel
from ..imaging.coordinates import Box
from ..imaging.masks import distance_from, joined_to
from ..imaging.palette import RGB
from ..imaging.spreading import spread
from ..picture import Picture
from .plate import Plate
from .separate import separate

ANALYSIS_HEIGHT = 72  # pixels: every line is analyzed at about this size
CONTEXT = 0.6  # around the plate, in its heights
WIDEST_HALO = 0.16  # of the plate's height: an outline, a shadow or a glow
RINGING = 5  # full-size pixels: on a plain ground, JPEG shows this far from a stroke
PLAIN = 0.85  # of the background among the letters has one color, on a sign or a page


@dataclass(frozen=True, eq=False)
class Lettering:
    """Maps are (C, h, w) on the CPU. They show `box` in analyzed pixels, the unit of distances."""

    plate: Plate
    box: Box
    rgb: Tensor
    lab: Tensor
    letters: Tensor  # boolean: the strokes
    marks: Tensor  # boolean: those, and all else on the plate that is unlike its background

    @classmethod
    def of(cls, picture: Picture, plate: Plate) -> "Lettering":
        box = plate.grown(CONTEXT * plate.height + 4).box(picture.size)
        size = box.size.scaled(min(3, ANALYSIS_HEIGHT / plate.height))
        rgb = Picture(picture.crop(box).flat).resized(size).rgb.cpu()
        lab, places = color.to_lab(rgb), plate.places(box, size) / plate.height
        masks = separate(lab.permute(1, 2, 0).numpy(), places, plate.width / plate.height)
        return cls(plate, box, rgb, lab, *(torch.from_numpy(mask)[None] for mask in masks))

    @property
    def scale(self) -> float:
        """Analyzed pixels to a full-size one."""
        return self.rgb.shape[2] / self.box.size.width

    @property
    def rim(self) -> float:
        """How far the soft edge of any stroke reaches."""
        return max(1.2, 0.025 * self.plate.height) * self.scale

    @property
    def widest(self) -> int:
        return math.ceil(WIDEST_HALO * self.plate.height * self.scale + self.rim)

    @cached_property
    def distance(self) -> Tensor:
        """From the nearest stroke."""
        return distance_from(self.letters)

    @cached_property
    def color(self) -> RGB:
        """That of the cores of the strokes, since their rims are mixed with the background."""
        depth = distance_from(~self.letters)[self.letters]
        cores = self.rgb[:, self.letters[0]][:, depth >= depth.quantile(0.8)]
        red, green, blue = cores.median(1).values.tolist()
        return red, green, blue

    @cached_property
    def outline(self) -> tuple[RGB, float] | None:
        """Its color and its width in full-size pixels, where the letters have one."""
        steps = self.distance[0].ceil()
        rings = [self.rgb[:, steps == step] for step in range(1, self.widest + 1)]
        if not all(ring.numel() for ring in rings):
            return None
        # A soft edge is a mix of ink and background. What is neither, all around, is an outline.
        background, ink = spread(self.rgb, 1.0 * (self.distance >= self.widest)), pixel(self.color)
        neither = (self.rgb - background.lerp(ink, _share(self.rgb, background, ink))).norm(
            dim=0
        ) > 0.15
        peak = max(
            range(math.ceil(self.rim) + 1),
            key=lambda n: float(neither[steps == n + 1].float().mean()),
        )
        if (own := neither[steps == peak + 1]).float().mean() < 0.35:
            return None
        edge = rings[peak][:, own].median(1, keepdim=True).values
        shares = [float(((ring - edge).norm(dim=0) < 0.22).float().mean()) for ring in rings[peak:]]
        # It ends at once, as a small sign does not.
        is_thin = min(shares[: math.ceil(2 * self.rim)]) < 0.55 * shares[0]
        if shares[0] < 0.55 or not (shares[-1] < 0.15 or (is_thin and edge.std() < 0.1)):
            return None
        width = peak + sum(share > (shares[0] + min(shares)) / 2 for share in shares)
        red, green, blue = edge.flatten().tolist()
        return (red, green, blue), width / self.scale

    @property
    def reach(self) -> float:
        """Of the letters' own paint."""
        return self.rim + (self.outline[1] * self.scale if self.outline else 0)

    @cached_property
    def places(self) -> Tensor:
        return torch.from_numpy(self.plate.places(self.box, spatial.size_of(self.rgb)))

    @cached_property
    def among(self) -> Tensor:
        """Boolean (h, w): the rectangle that the strokes span."""
        inked = self.places[self.letters[0]]
        return ((self.places >= inked.amin(0)) & (self.places <= inked.amax(0))).all(-1)

    @cached_property
    def surface(self) -> Tensor:
        """Boolean: on a plain sign, what has the sign's color. Otherwise, everything."""
        among = self.among & (self.distance[0] > self.reach)
        if among.any():
            # Light may change along a line, so the color is taken from each stretch of it.
            x, step = self.places[..., 0], 3 * self.plate.height
            stretches = (x / step).floor().clamp(0, max(self.plate.width // step - 1, 0))
            usual = self.lab[:, among].median(1).values[:, None, None].expand_as(self.lab).clone()
            for stretch in stretches[among].unique():
                here = stretches == stretch
                usual[:, here] = self.lab[:, among & here].median(1, keepdim=True).values
            usual = spatial.gaussian(usual, self.plate.height * self.scale)
            contrast = float(color.delta_e(usual, color.to_lab(pixel(self.color))).median())
            alike = color.delta_e(self.lab, usual) < min(max(0.35 * contrast, 10), 24)
            if alike[0, among].float().mean() > PLAIN:
                return alike
        return torch.ones_like(self.letters)

    @cached_property
    def foreign(self) -> Tensor:
        """Boolean: things beside a plain sign that come near its letters, such as its frame."""
        other = ~self.surface & (self.distance > self.reach)
        seeds = other & (self.distance > self.widest) & ~self.among  # a colon is no frame
        return joined_to(seeds, other)

    @cached_property
    def halo(self) -> float:
        """How far from the strokes the background is still not itself."""
        far = (self.distance > self.widest) & self.surface
        unlike = self.lab - spread(self.lab, far.float())
        steps = (self.distance.ceil() * ~self.foreign)[0]
        for step in range(1, self.widest):
            # Texture differs from its surroundings in all directions, and a halo in one.
            ring = unlike[:, steps == step]
            if not ring.numel() or ring.mean(1).norm() < 1 + 0.3 * ring.norm(dim=0).mean():
                return step - 1
        return self.widest - self.rim

    @cached_property
    def hole(self) -> Tensor:
        """Boolean: all that must go for the text to leave no trace."""
        ringing = 0 if self.surface.all() else RINGING * self.scale
        near = self.distance <= max(self.halo + self.rim, self.reach, ringing)
        is_close = (self.distance <= self.widest) | self.among
        stray = (self.marks | (~self.surface & is_close)) & ~self.foreign
        return (near | (distance_from(stray) <= self.rim)) & ~self.foreign

    @cached_property
    def known(self) -> Tensor:
        """Boolean: the background that the hole may be closed with."""
        known = self.surface & ~self.hole
        return known if known.any() else ~self.letters

    @cached_property
    def background(self) -> Tensor:
        """The box with the hole smoothly closed."""
        return spread(self.rgb, self.known.float())

    @cached_property
    def roughness(self) -> float:
        """ΔE of the background's own detail. 0 where too little of it shows to measure."""
        known, sigma = self.known.float(), 0.06 * self.plate.height * self.scale
        weight = spatial.gaussian(known, sigma).clamp(min=1e-4)
        detail = color.delta_e(self.lab, spatial.gaussian(self.lab * known, sigma) / weight)
        ample = spatial.erode(1.0 * ~(self.hole | self.foreign), math.ceil(2 * self.scale)) > 0
        band = ample & (self.distance < 2 * self.widest)
        if ample.float().mean() < 0.25 or not band.any():
            return 0.0
        # Away from a plain sign, the few edges that cross the text count too.
        return float(detail[band].quantile(0.8 if self.surface.all() else 0.5))

    @property
    def thickness(self) -> float:
        """Of the strokes, in full-size pixels."""
        return stroke_width(self.cover()) / self.scale

    def cover(self, rgb: Tensor | None = None) -> Tensor:
        """How much of each pixel is ink, from 0 to 1. `rgb` is the box at another size."""
        rgb = self.rgb if rgb is None else rgb
        size = spatial.size_of(rgb)
        beside = pixel(self.outline[0]) if self.outline else spatial.resize(self.background, size)
        soft = 0.5 + self.rim * (0.5 if self.outline else 1)
        near = spatial.resize((self.distance <= soft).float(), size)
        return _share(rgb, beside, pixel(self.color)) * near


def _share(seen: Tensor, background: Tensor, ink: Tensor) -> Tensor:
    """Of ink, in the mix of the two that is nearest to what is seen."""
    toward = ink - background
    share = ((seen - background) * toward).sum(0) / toward.square().sum(0).clamp(min=1e-3)
    return share.clamp(0, 1)[None]


def edge_slopes(mask: Tensor) -> Tensor:
    return torch.hypot(*torch.gradient(F.pad(mask[0], (2, 2, 2, 2))))


def stroke_width(mask: Tensor) -> float:
    """The mean thickness: twice the area over the perimeter."""
    mask = ((mask - 0.5) * 3 + 0.5).clamp(0, 1)
    return 2 * float(mask.sum() / edge_slopes(mask).sum().clamp(min=1e-3))
