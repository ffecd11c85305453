"""Finds the reflection that an object leaves in water or on a polished floor."""

import math

import torch
from torch import Tensor

from .color import to_lab
from .coordinates import Box
from .spatial import bounds, dilate, gaussian, resize

SEARCH_PIXELS = 96 * 96
MIRROR = (-0.3, 0.15)  # where the surface may lie, in heights of the object below its lowest point
COMPARED = 0.6  # of its height
LEAST_SHOWN = 0.12  # of its area, mirrored into the frame
LIKENESS = 0.52  # the correlation of a reflection with its object; by eye on DUTS photos
GAINS = (0.15, 1.4)  # its contrast, over the object's
FADED = 0.25  # of that gain: where a reflection ends


def reflection(rgb: Tensor, thing: Tensor) -> Tensor:
    """Where the boolean (1, H, W) `thing` is mirrored below itself. Empty if that is uncertain."""
    found, box = torch.zeros_like(thing), bounds(thing)
    if box is None:
        return found
    width, height = box.size
    wide, bottom = box.grown(round(0.4 * width)), box.grown(round(1.3 * height)).bottom
    window = Box(wide.left, box.top, wide.right, bottom, box.frame)
    small = window.size.within(SEARCH_PIXELS)
    colors, body = (resize(v[:, window.rows, window.columns].float(), small) for v in (rgb, thing))
    mirrored = _mirrored(to_lab(colors).cpu(), body.cpu() > 0.5)
    found[:, window.rows, window.columns] = resize(mirrored.to(rgb), window.size) > 0.3
    return found & ~thing


def _mirrored(lab: Tensor, body: Tensor) -> Tensor:
    nothing, box = torch.zeros_like(body), bounds(body)
    if box is None or box.size.width == body.shape[2]:
        return nothing
    beside = torch.cat([lab[..., : box.left], lab[..., box.right :]], 2)
    unusual = lab - gaussian(beside.median(2, keepdim=True).values, 1.0)
    seen = gaussian(unusual * ~body, 0.8)
    own, clear = gaussian(unusual * body, 0.8), ~dilate(body, 1)
    rows, height = torch.arange(body.shape[1]), box.size.height
    best, result = LIKENESS, nothing
    for twice in range(*(round(2 * (box.bottom + share * height)) for share in MIRROR)):
        above = (twice - 1 - rows).clamp(0, len(rows) - 1)
        below = clear & ((2 * rows >= twice) & (rows < twice))[:, None]
        near = below & (rows < twice / 2 + COMPARED * height)[:, None]
        shape = body[:, above] & below
        if (shape & near).sum() < LEAST_SHOWN * body.sum():
            continue
        expected, actual = (_about_row_means(one, near) for one in (own[:, above], seen))
        shared, power = float((expected * actual).sum()), float(expected.square().sum()) + 1e-6
        likeness = shared / math.sqrt(power * float(actual.square().sum()) + 1e-6)
        if likeness > best and GAINS[0] < (gain := shared / power) < GAINS[1]:
            image = own[:, above] * shape
            end = (image * (seen - FADED * gain * image)).sum((0, 2)).cumsum(0).argmax()
            best, result = likeness, shape & (rows <= end + 0.1 * height)[:, None]
    return result


def _about_row_means(values: Tensor, where: Tensor) -> Tensor:
    """A shore or a table's edge runs along the rows, and says nothing of a reflection."""
    means = (values * where).sum(2, keepdim=True) / where.sum(2, keepdim=True).clamp(min=1)
    return (values - means) * where
