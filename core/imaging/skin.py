"""Detects skin by its color and smoothness, and blemishes on it."""

import math

import torch
from torch import Tensor

from .masks import side_of
from .spatial import dilate, erode, gaussian

HUES = (15.0, 80.0)  # degrees in CIELAB, from the palest to the darkest skin, in warm or cool light
CHROMAS = (5.0, 55.0)
OWN_CHROMA, OWN_HUE = 24.0, 10.0  # in a*b* from a person's usual skin; lips lie beyond it
FEATURE = 0.13  # relative contrast of an eye, a brow or hair; wrinkles and pores have less
SPOT_SIZES = (0.006, 0.01, 0.016)  # σ, in sides of the skin
SPOT = 3.0  # how much darker and redder than the skin on every side, in ΔE
ROUND = 0.5  # its least depth over its greatest, by direction; a nostril or a crease has less
DIRECTIONS = 12


def skin_colored(lab: Tensor) -> Tensor:
    hue, chroma = torch.atan2(lab[2:], lab[1:2]).rad2deg(), torch.hypot(lab[2:], lab[1:2])
    in_hue = (hue > HUES[0]) & (hue < HUES[1])
    return in_hue & (chroma > CHROMAS[0]) & (chroma < CHROMAS[1]) & (lab[:1] > 12)


def skin_within(lab: Tensor, where: Tensor) -> Tensor:
    """The part of boolean `where` that has its usual skin color, without eyes, lips or hair."""
    soft = gaussian(lab, 1.0)
    skin = skin_colored(soft) & where
    if not skin.any():
        return skin
    usual = soft[:, skin[0]].median(1).values[:, None, None]
    (a, b), chroma = usual[1:], usual[1:].norm()
    paler = (soft[1:2] * a + soft[2:] * b) / chroma - chroma
    redder = (soft[1:2] * b - soft[2:] * a) / chroma
    skin &= torch.hypot(paler / OWN_CHROMA, redder / OWN_HUE) < 1
    skin &= soft[:1] > 0.5 * usual[0]
    side = side_of(skin)
    contrast = (soft[:1] - gaussian(soft[:1], 0.025 * side)).abs() / (usual[0] + 16)
    return skin & (gaussian(contrast, 0.012 * side) < FEATURE / 2)


def blemishes(lab: Tensor, skin: Tensor, least: float = SPOT) -> Tensor:
    """Small round spots that are darker or redder than even skin all around them."""
    side, found = side_of(skin), torch.zeros_like(skin)
    flaw, interior = 0.8 * lab[1:2] - lab[:1], erode(skin.float(), 1)
    for size in SPOT_SIZES:
        sigma = max(0.8, size * side)
        soft = gaussian(flaw, sigma / 1.5)
        spots = (soft == dilate(soft, math.ceil(sigma)))[0].nonzero()
        slope, rim = (_around(soft, spots, 0) - _around(soft, spots, r * sigma) for r in (2, 3))
        is_round = rim.amin(0) > 0
        # Opposite sides are averaged, which takes out the shading of a cheek.
        slope, rim = (drop.unflatten(0, (2, -1)).mean(0) for drop in (slope, rim))
        is_round &= (slope.amin(0) > ROUND * slope.amax(0)) & (rim.amin(0) > ROUND * rim.amax(0))
        on_skin = _around(interior, spots, 3 * sigma).amin(0) > 0
        rows, columns = spots[is_round & on_skin & (rim.amin(0) > least)].T
        centers = torch.zeros_like(flaw)
        centers[0, rows, columns] = 2 * math.pi * sigma**2
        found |= gaussian(centers, sigma) > 0.04
    return found


def _around(values: Tensor, centers: Tensor, radius: float) -> Tensor:
    """(DIRECTIONS, N): the values on a circle around each of the (N, 2) centers."""
    angles = torch.arange(DIRECTIONS, device=values.device)[:, None] * (2 * math.pi / DIRECTIONS)
    rows = (centers[:, 0] + radius * angles.sin()).round().long().clamp_(0, values.shape[1] - 1)
    columns = (centers[:, 1] + radius * angles.cos()).round().long().clamp_(0, values.shape[2] - 1)
    return values[0, rows, columns]
