"""Fills the margin around a picture, one side at a time.

A side copies only from near its own edge, and only colors that occur on that edge. So no ground
gets into the sky. Lone marks, such as wires, are not copied either.
"""

import math
from functools import partial

import torch
import torch.nn.functional as F
from torch import Tensor

from .color import length, to_lab
from .pieces import SURE, assembled, taken
from .rays import guessed
from .smoothing import smoothstep
from .spatial import bounds, dilate, gaussian
from .spreading import median, spread

DEPTH, LEAST_DEPTH = 0.45, 24  # of the picture, and in pixels: how far in a side finds its pieces
EDGE = 4  # pixels
UNLIKE = 14.0  # ΔE from every color of the edge
LONE, NOISE = 3.0, 1.0  # a mark departs from its ground by this many times the usual, and this ΔE
LEAST_USABLE = 0.25  # of that strip; with less, all of it is used
SHADES = 0.15  # in sRGB: colors this near are evened out, so that no skyline bleeds into the sky
SOFTENING = (2.0, 6.0, 14.0)  # σ along the edge; each takes over as far out as it is wide


def fill_margin(rgb: Tensor, hole: Tensor, excluded: Tensor, seed: int) -> tuple[Tensor, Tensor]:
    """As `pieces.assembled`, for a hole that is all but a box."""
    places = torch.ones_like(hole[0]).nonzero().T.view(2, *hole.shape[1:])
    if (box := bounds(hole == 0)) is None:
        return rgb, 0 * places
    # Each pixel carries its own place along, since a corner copies what a side has copied.
    values = torch.cat([rgb, excluded - hole, places])[:, box.rows, box.columns]
    width, height = box.frame
    # Left and right come first, so that the sky and the ground then get the corners.
    sides = (-1, box.left), (1, width - box.right), (0, box.top), (2, height - box.bottom)
    for turns, room in sides:
        if room:
            raised = _raised(values.rot90(turns, (1, 2)), room, seed, turns % 2 == 1)
            values = raised.rot90(-turns, (1, 2))
    return values[:3].contiguous(), values[4:].long() - places


def _raised(values: Tensor, room: int, seed: int, is_side: bool) -> Tensor:
    """Colors, what not to copy and places, with `room` more rows at the top."""
    strip = values[:, : max(LEAST_DEPTH, round(DEPTH * values.shape[1]))]
    avoid = strip[3:4]
    choices = avoid.maximum(_unfit(strip[:3]).float()), avoid, 0 * avoid
    unusable = next(one for one in choices if 1 - one.mean() > LEAST_USABLE)
    hole, excluded = (F.pad(one, (0, 0, room, 0), value=1.0) for one in (0 * avoid, unusable))
    canvas = F.pad(strip, (0, 0, room, 0))
    # A side is stood upright again, since pieces are sought at their own height.
    turn = torch.Tensor.transpose if is_side else lambda one, *_: one
    guess = partial(_level, room / canvas.shape[1]) if is_side else guessed
    canvas, hole, excluded = (turn(one, 1, 2) for one in (canvas, hole, excluded))
    rgb, offsets = assembled(canvas[:3], hole, excluded, seed, guess, ends_at_excluded=True)
    copied, _ = taken(canvas, hole, torch.ones_like(hole[0]).nonzero() + offsets.flatten(1).T)
    margin = turn(torch.cat([rgb, 0 * hole, copied[4:].view_as(offsets)]), 1, 2)
    return torch.cat([margin[:, :room], values], 1)


def _level(share: float, values: Tensor, unknown: Tensor) -> tuple[Tensor, Tensor]:
    """A scene goes on level in the left `share`. Rays would let a forest taper off into the sky."""
    room = min(math.ceil(share * values.shape[2]), values.shape[2] - 1)
    known = spread(values[..., room:], 1 - unknown[..., room:])
    margin = edge = gaussian(known[..., :2].mean(2, keepdim=True), 0.7)
    away = torch.arange(room, 0, -1, device=values.device)
    y = torch.arange(values.shape[1], device=values.device)
    unlike = (length(edge[:3] - edge[:3].mT) / SHADES).square()
    for sigma in SOFTENING:
        weights = (-((y - y[:, None]) / sigma).square() / 2 - unlike / 2).softmax(1)
        margin = margin.lerp(weights @ edge, smoothstep(away / (2 * sigma)))
    doubt = length(known[:3, :, : 3 * EDGE] - edge[:3]).mean(1, keepdim=True)[None].clamp(max=SURE)
    return torch.cat([margin, known], 2), gaussian(doubt, 2.0).expand_as(unknown)


def _unfit(rgb: Tensor) -> Tensor:
    lab, known = to_lab(gaussian(rgb, 0.7)), torch.ones_like(rgb[:1])
    ground = median(lab, known, 2)
    odd = length(lab - ground)[None]
    edge = ground[:, 0, ::EDGE]
    is_unlike = torch.cdist(ground.flatten(1).T, edge.T).amin(1).view_as(odd) > UNLIKE
    return is_unlike | dilate(odd > NOISE + LONE * median(odd, known, 4), 1)
