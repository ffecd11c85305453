"""Relights a picture or a thing in it, and grades it to a time of day."""

from collections.abc import Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, replace

from ...errors import Declined
from ...imaging.color import to_lab
from ...picture.edits import Edit
from ...picture.region import Region
from ...picture.version import Version
from ...values.amounts import LIGHT_STRENGTH
from ...values.details import Lighting
from ...values.directions import Vector
from ...values.task import Task
from ..landmarks import look_for
from ..sample import sample
from ..sky_area import SkyArea
from ..strengths import strengths
from ..tool import Tool
from .hours import HOURS, TimeOfDay
from .relight import LAMPS, NEED_SUBJECT, Relight

__all__ = ["HOURS", "LAMPS", "Light", "at_hour", "relit"]

DARK = 42.0  # L* of the lightest tenth: under it, daylight has left no colors to grade


@dataclass(frozen=True)
class Light(Tool):
    name = "light"
    position = 14
    kinds = frozenset({"lighting", "time_of_day"})
    cost = 4.0

    def propose(self, task: Task) -> Sequence[Edit]:
        lighting = task.params.lighting or Lighting()
        if lighting.unsupported:
            raise Declined(f'Light and color alone cannot give "{" ".join(lighting.unsupported)}".')
        if task.params.direction == -1:
            raise Declined("Light can be added to a picture, but not taken out of it.")
        if not lighting.is_plain:
            raise Declined('Say which light: "from the left", "a spotlight on the cat", "dusk".')
        edit: Relight | TimeOfDay
        if lighting.hour is None:
            edit = relit(task.version, task.region, set(lighting.lamps), lighting.vector)
        else:
            _check_gradable(task.version, lighting.hour, set(lighting.lamps))
            edit = at_hour(task.version, lighting.hour)
        values = strengths(task, LIGHT_STRENGTH)
        if lighting.hour:  # SigLIP would prefer the strongest, which looks dyed
            values = values[:2]
        return [replace(edit, strength=round(value, 3)) for value in values]


def at_hour(source: Version, name: str) -> TimeOfDay:
    if sky := look_for(source, "sky"):
        with suppress(Declined):
            return TimeOfDay(name, SkyArea.of(source.preview(), sky))
    return TimeOfDay(name)


def relit(source: Version, region: Region | None, lights: Set[str], way: Vector | None) -> Relight:
    """A light that needs a subject, and is given none, looks for the picture's own."""
    if region is None or region.mask.min() == 1:  # "everything but the face" is no subject
        region = look_for(source, "the subject") if lights & NEED_SUBJECT else None
    return Relight.of(source.preview(), region, lights, way)


def _check_gradable(source: Version, hour: str, lights: Set[str]) -> None:
    if extra := lights - {"warm", "cool", "soft"}:
        raise Declined(f"Ask for {hour} and for {min(extra)} light in two steps.")
    if float(to_lab(sample(source.preview(), None))[0].quantile(0.9)) < DARK:
        raise Declined(f"The picture is too dark for a grade to make it {hour}.")
