"""Edits that move the frame: flip, turn, resize and crop."""

import math
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import torch
import torch.nn.functional as F
from torch import Tensor

from ..errors import AlreadyHolds, Declined, ModelUnavailable
from ..grounding.features import ImageFeatures
from ..grounding.stuff_head import surface_chance
from ..imaging import lines, profiles
from ..imaging.color import constant
from ..imaging.composition import disc
from ..imaging.coordinates import Box, Size
from ..imaging.tiles import blank, strips
from ..imaging.verticals import view_of
from ..picture import Picture
from ..picture.edits import Canvas, Reframe
from ..picture.version import Version
from .landmarks import look_for

HORIZON_ERROR, SEA_ERROR, SHORE_LEAN, DISPUTE = 0.5, 0.8, 3.0, 4.0  # degrees
LEVEL_ENOUGH = 0.3  # degrees
LEAST_KEPT = 0.25  # of the pixels: a turn that would crop more expands the canvas instead


@dataclass(frozen=True)
class Flip(Reframe):
    axis: Literal["horizontal", "vertical"] = "horizontal"

    @property
    def label(self) -> str:
        return f"{self.axis} flip"

    def render(self, canvas: Canvas) -> Picture:
        dimension = 2 if self.axis == "horizontal" else 1
        return Picture.from_channels(canvas.picture.channels.flip(dimension))


@dataclass(frozen=True)
class Turn(Reframe):
    """Quarter turns move pixels exactly. What is left of the angle is resampled, at scale 1."""

    degrees: float  # clockwise
    expand: bool = False  # keep everything, with transparent corners, rather than crop inside

    @classmethod
    def fitted(cls, degrees: float, frame: Size) -> "Turn":
        """A turn that crops inside when the angle is small, and expands when it is large."""
        inside = cls(degrees)
        wasteful = inside.size_after(frame).pixels < LEAST_KEPT * frame.pixels
        return cls(degrees, expand=wasteful or abs(inside.rest) > lines.MAX_LEAN)

    @classmethod
    def leveling(cls, source: Version) -> "Turn":
        """The turn that sets the picture's lines level. Raises `Declined` if there is none."""
        rgb = source.preview().flat
        lean, horizon = lines.tilt(rgb), profiles.horizon(rgb)
        view, level = view_of(rgb), horizon.degrees if horizon and lean is None else lean
        if view and level is not None and abs(level - view.roll) > DISPUTE:  # a beam, or a table
            raise Declined(
                "The level lines and the upright ones disagree. Give an angle, as in "
                '"rotate 3° clockwise", or say "correct the perspective".'
            )
        # Waves and shores are longer and sharper than the horizon, and lean a little from it.
        if horizon and (lean is None or HORIZON_ERROR < abs(lean - horizon.degrees) < SHORE_LEAN):
            lean = horizon.degrees if abs(horizon.degrees) > HORIZON_ERROR else 0.0
        lean = _sea_lean(source) if lean is None else lean
        if lean is None and (subject := look_for(source, "the subject")):  # it may lie askew
            lean = lines.axis_lean(subject.mask)
        if lean is None and view:
            lean = view.roll
        if lean is None:
            raise Declined('No clear lines to level by. Give an angle: "rotate 3° clockwise".')
        if abs(lean) < LEVEL_ENOUGH:
            raise AlreadyHolds("It is level already.")
        return cls(round(-lean, 2))

    @property
    def label(self) -> str:
        return f"turn {abs(self.degrees):g}° {'counter' if self.degrees < 0 else ''}clockwise"

    @property
    def quarters(self) -> int:
        return round(self.degrees / 90)

    @property
    def rest(self) -> float:
        """Degrees beyond the nearest quarter turn."""
        return self.degrees - 90 * self.quarters

    def size_after(self, size: Size) -> Size:
        width, height = size[::-1] if self.quarters % 2 else size
        if not self.rest:
            return Size(width, height)
        cos, sin = math.cos(math.radians(self.rest)), abs(math.sin(math.radians(self.rest)))
        across, down = width * cos + height * sin, width * sin + height * cos
        if self.expand:
            return Size(math.ceil(across), math.ceil(down))
        scale = min(width / across, height / down)
        return Size(max(1, int(width * scale)), max(1, int(height * scale)))

    def render(self, canvas: Canvas) -> Picture:
        source = canvas.picture
        if not self.rest:
            return Picture.from_channels(source.channels.rot90(-self.quarters, (1, 2)).contiguous())
        cos, sin = math.cos(math.radians(self.degrees)), math.sin(math.radians(self.degrees))
        back = torch.tensor([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])
        return warped(source, self.size_after(source.size), back, self.expand)


def _sea_lean(source: Version) -> float | None:
    with suppress(ModelUnavailable):
        features = ImageFeatures(source.scene)
        sky, water = (surface_chance(features, [one]) for one in ("sky", "water"))
        lean = lines.waterline(source.preview().flat, sky[None], water[None])
        return lean and lean * (abs(lean) > SEA_ERROR)
    return None


def warped(source: Picture, size: Size, back: Tensor, expand: bool = False) -> Picture:
    """`back` is the homography from the result's pixels to the source's, each from its middle.

    With `expand`, what lies outside the source is transparent.
    """
    channels = source.channels
    if source.alpha is not None:  # weighted, or hidden colors would fringe the edges
        channels[:3] *= source.alpha
    transparent = expand or source.alpha is not None
    result = blank((3 + transparent, size.height, size.width), channels.device).fill_(1)
    x, y = (torch.arange(side, device=result.device) + (1 - side) / 2 for side in size)
    half = constant(source.size, channels) / 2
    for rows in strips(result):
        across, down, depth = (a * x + b * y[rows, None] + c for a, b, c in back.tolist())
        place, strip = torch.stack([across / depth, down / depth], -1), result[:, rows]
        drawn = F.grid_sample(channels[None], (place / half)[None], "bicubic", "border", False)[0]
        if len(drawn) == 4:
            drawn[:3] /= drawn[3].clamp(min=1e-4)
        strip[: len(drawn)] = drawn.clamp_(0, 1)
        if expand:
            inside = torch.mul(*(half + 0.5 - place.abs()).clamp_(0, 1).unbind(-1))
            strip[:3] *= inside > 0  # black, for those who drop the alpha
            strip[3] *= inside
    return Picture.from_channels(result)


@dataclass(frozen=True)
class Resize(Reframe):
    size: Size

    @property
    def label(self) -> str:
        return f"resize to {self.size}"

    def size_after(self, size: Size) -> Size:
        return self.size

    def render(self, canvas: Canvas) -> Picture:
        return canvas.picture.resized(self.size)


@dataclass(frozen=True)
class Crop(Reframe):
    box: Box

    @property
    def label(self) -> str:
        return f"crop to {self.box.size}"

    def size_after(self, size: Size) -> Size:
        return self.box.to(size).size

    def render(self, canvas: Canvas) -> Picture:
        # A copy, as a view would keep the whole source in memory.
        return Picture.from_channels(canvas.picture.crop(self.box).channels.contiguous())


@dataclass(frozen=True)
class Round(Reframe):
    """Transparent outside the largest circle."""

    @property
    def label(self) -> str:
        return "round"

    def render(self, canvas: Canvas) -> Picture:
        source = canvas.picture
        alpha = disc(source.size, source.rgb)
        return Picture(source.rgb, alpha if source.alpha is None else alpha * source.alpha)


def largest_within(frame: Size, ratio: float) -> Size:
    """Of that width over height."""
    width, height = min(frame.width, frame.height * ratio), min(frame.height, frame.width / ratio)
    return Size(max(1, round(width)), max(1, round(height)))
