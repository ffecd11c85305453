"""The types of the fields that `language.details` reads from a task's words."""

from dataclasses import dataclass
from typing import Literal

from .directions import Side, Vector, vector_of

Shadow = Literal["none", "keep", "add"]
BlurShape = Literal["lens", "motion", "radial"]
FillStyle = Literal["plain", "transparent", "blurred", "picture"]  # the last is the user's own
SkinFix = Literal[
    "blemishes", "smoothing", "teeth", "red_eye", "shine", "under_eyes", "face_light", "redness",
    "pallor",
]  # fmt: skip
Marks = Literal["spots", "print"]

# What a crop does with its target. tight: it fills the frame. without: it is left outside.
Framing = Literal["tight", "headshot", "centered", "without"]

# on_body: it covers a body, as clothes and hair do. overlay: it lies over the scene, as fog does.
# portrait: it names the whole picture of a person. private: a blur must hide it, as a face.
TargetType = Literal["on_body", "overlay", "portrait", "private"]

# way: a step in a direction. side: a side or the center of the frame. The rest need a landmark.
PlaceRelation = Literal["way", "side", "beside", "near", "on", "toward", "away"]

Lamp = Literal["side", "spot", "rim", "fill", "soft", "dramatic", "warm", "cool"]
HourName = Literal[
    "dawn", "sunrise", "morning", "noon", "golden hour", "sunset", "dusk", "blue hour", "night"
]


@dataclass(frozen=True)
class Destination:
    """Where a thing should go."""

    relation: PlaceRelation
    sides: tuple[Side, ...] = ()
    landmark: str | None = None
    centered: bool = False  # on each axis that `sides` leaves open

    @property
    def vector(self) -> Vector:
        return vector_of(self.sides)


@dataclass(frozen=True)
class Overlay:
    """How a logo lies on the picture."""

    sides: tuple[Side, ...] = ("bottom", "right")  # none: the center
    size: float = 0.2  # of the frame's width or height, whichever the logo fills first
    opacity: float = 1.0
    margin: float = 0.03  # of the frame's short side

    @property
    def vector(self) -> Vector:
        return vector_of(self.sides)


@dataclass(frozen=True)
class Lighting:
    """Light to add, or a time of day."""

    lamps: tuple[Lamp, ...] = ()
    sides: tuple[Side, ...] = ()  # where the light comes from
    hour: HourName | None = None
    unsupported: tuple[str, ...] = ()  # the words that ask for more than light

    @property
    def vector(self) -> Vector | None:
        """Toward the light."""
        return vector if any(vector := vector_of(self.sides)) else None

    @property
    def is_plain(self) -> bool:
        """True if it asks for light or an hour, and for nothing else."""
        return bool(self.lamps or self.hour) and not self.unsupported
