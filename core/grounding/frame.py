"""Parts of the frame: "left half", "top", "corners". They need no model."""

from dataclasses import replace

import torch
from torch import Tensor

from ..imaging.coordinates import Size
from ..imaging.smoothing import smoothstep
from ..imaging.spatial import gaussian, resize, size_of
from ..picture.region import Region
from ..runtime import Runtime
from ..values.directions import SIDES
from ..values.phrase import FramePart

_EXACT_SHARES = {"half": 1 / 2, "third": 1 / 3, "quarter": 1 / 4}
_VAGUE_SHARES = {"side": 0.4, "part": 0.4, "corner": 0.3, "edge": 0.12}
FADE = 0.4  # a vague part fades out over this share of its own width, like a graduated filter
FEATHER = 0.13  # a sigma, in sides of the frame
CORNER_RADIUS, MIDDLE_RADIUS = 0.55, 0.3  # from the center, in sides of the frame


def frame_region(part: FramePart, size: Size) -> Region:
    portion, sides = part.portion, part.sides
    device = Runtime.current().device
    x, y = ((torch.arange(length, device=device) + 0.5) / length for length in size)
    x, y = torch.meshgrid(x, y, indexing="xy")
    depths = {"left": x, "right": 1 - x, "top": y, "bottom": 1 - y}
    depths["middle"] = (x - 0.5).abs() * 2
    radius = torch.hypot(x - 0.5, y - 0.5)
    if portion in _EXACT_SHARES:
        share = _EXACT_SHARES[portion] if len(sides) == 1 else min(2 * _EXACT_SHARES[portion], 0.5)
        mask = (torch.stack([depths[side] for side in sides]).amax(0) < share).float()
    elif sides == ("middle",):
        mask = _fading(radius, MIDDLE_RADIUS)
    elif sides:
        mask = torch.stack([_fading(depths[s], _VAGUE_SHARES[portion]) for s in sides]).prod(0)
    elif portion == "corner":
        mask = 1 - _fading(radius, CORNER_RADIUS)
    else:
        around = ("left", "right") if portion == "side" else SIDES
        mask = _fading(torch.stack([depths[s] for s in around]).amin(0), _VAGUE_SHARES["edge"])
    return Region(mask[None], f"the {part.words} of the frame")


def feathered(part: Region) -> Region:
    """For a change of tone, which would show an exact part's edge as a seam."""
    size = size_of(part.mask)
    soft = gaussian(resize(part.mask, size.within(64 * 64)), 64 * FEATHER)
    is_exact = bool(((part.mask == 0) | (part.mask == 1)).all())
    return replace(part, mask=smoothstep(1.1 * resize(soft, size) - 0.05)) if is_exact else part


def _fading(depth: Tensor, reach: float) -> Tensor:
    return smoothstep(0.5 + (reach - depth) / (FADE * reach))
