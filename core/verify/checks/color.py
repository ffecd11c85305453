"""Named colors, and directions in a*b*."""

import torch
from torch import Tensor

from ...imaging.color import pixel, to_lab
from ...imaging.hues import middle_of, range_of
from ...imaging.palette import RGB, light_color, parse_color
from ..step import StepRequest

SAME_HUE = 0.8  # cosine of the angle between two colors in a*b*

Axis = tuple[float, float]  # a direction in a*b*


def lab_of(color: RGB) -> Tensor:
    """(3,), on the CPU."""
    return to_lab(pixel(color)).flatten()


def named_color(step: StepRequest) -> RGB | None:
    return parse_color(step.params.color) if step.params.color else None


def hue_named(name: str | None) -> float:
    """The middle of the range of hues that goes by this name, in degrees."""
    return middle_of(range_of(parse_color(name or "") or (0.0, 0.0, 0.0)))


def along(axis: Axis, ab: Tensor) -> Tensor:
    return axis[0] * ab[0] + axis[1] * ab[1]


def hue_axis(step: StepRequest) -> Axis:
    """Of the color that the step names."""
    color = light_color(step.params.color or "") or (0.0, 0.0, 0.0)
    a, b = torch.nn.functional.normalize(lab_of(color)[1:], dim=0).tolist()
    return a, b
