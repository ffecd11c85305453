"""Finds the shadow that an object casts on the ground, and draws a new one."""

import math

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from .color import luminance, to_linear
from .coordinates import Box
from .masks import components, side_of
from .smoothing import smoothstep
from .spatial import bounds, dilate, erode, gaussian, opened, resize
from .spreading import spread

SEARCH_PIXELS = 240 * 240
FOOT = 0.3  # of an object's height: the part that its shadow touches
LIT = 0.6  # the quantile of a row's brightness that stands for ground in full light
DEPTHS = (0.16, 0.3, 0.6)  # thresholds on the log of light lost, faintest first
GRAIN = 0.04  # of the root of the object's area: finer texture of the ground is blurred away
TINT = 0.35  # a shadow's log color differs from the ground's by less than this share of its depth
LARGEST = 1.2  # times the object's area
MAX_GAP = 0.3  # of the square root of that area: the gap under an object in the air
SOLID = 0.85  # the share of it that is at least three pixels thick
CLEAR = 3.7  # a shadow is this many times darker than the variation of the ground around it
EVEN = 0.27  # the most of that variation, in log light

# A drawn shadow. Lengths are shares of the root of the area of the thing's box.
SLANT, FOOT_HEIGHT = 0.65, 0.06  # the steepest that a footprint recedes; what is near the floor
STANCE = 0.15  # a foot is the lowest point within this distance
CONTACT = ((0.005, 0.007, 0.7), (0.015, 0.02, 0.55))  # drop, σ and darkness
POOL = (0.012, 0.045, 0.3)
FLATTENED = 0.42  # the depth of the pool, as a share of the thing's height or width


def cast_shadow(rgb: Tensor, thing: Tensor) -> Tensor:
    """Where the boolean (1, H, W) `thing` shades the ground. Empty if that is uncertain.

    A shadow starts at the object's foot, has the ground's color, and ends in evenly lit ground.
    """
    shadow, box = torch.zeros_like(thing), bounds(thing)
    if box is None or box.bottom >= box.frame.height - 1:  # its foot is out of sight
        return shadow
    reach = round(1.3 * max(box.size))
    wide, foot = box.grown(reach), round(box.bottom - FOOT * box.size.height)
    top, bottom = round(box.center[1]), min(wide.bottom, box.bottom + reach // 2)
    window = Box(wide.left, min(top, bottom - 1), wide.right, bottom, box.frame)
    small = window.size.within(SEARCH_PIXELS)
    colors, body = (resize(v[:, window.rows, window.columns].float(), small) for v in (rgb, thing))
    # The search is small and branches often. On a GPU each branch would synchronize.
    colors, body = colors.cpu(), dilate(body > 0.1, 1).cpu()
    feet = body.clone()
    feet[:, : max(0, (foot - window.top) * small.height // window.size.height)] = False
    largest = LARGEST * int(thing.sum()) * small.pixels / window.size.pixels
    depth, tint = _light_lost(colors, body, max(1.0, GRAIN * math.sqrt(largest)))
    found = torch.zeros_like(body)
    for least in DEPTHS:
        shaded = (depth > least) & (tint < 0.1 + TINT * depth) & ~body
        found |= _bounded_patches(shaded, depth, body, feet, largest)
    shadow[:, window.rows, window.columns] = resize(found.to(rgb), window.size) > 0.3
    return shadow


def shade_of(rgb: Tensor, shadow: Tensor, thing: Tensor) -> Tensor:
    """(1, H, W): the share of the ground's brightness that the boolean `shadow` takes away."""
    reach = max(2, round(0.15 * side_of(shadow)))
    zone, clear = dilate(shadow, reach), ~dilate(thing, 2)
    light = luminance(rgb)
    lit = spread(light, (dilate(zone, reach) & ~zone & clear).float())
    lost = spread(1 - light / lit.clamp(min=0.02), clear.float())
    extent = gaussian(dilate(shadow, reach // 2).float(), reach / 4)
    return gaussian(lost, reach / 6).clamp(0, 1) * extent


def contact_shadow(matte: Tensor) -> Tensor:
    """The shadow of a soft overhead light: a pool on the floor, and dark wherever a foot stands."""
    box = bounds(matte > 0.5)
    if box is None:
        return torch.zeros_like(matte)
    side = math.sqrt(box.size.pixels)
    rows = torch.arange(matte.shape[1], device=matte.device)[:, None]
    # The floor runs through its lowest points, so a thing seen at an angle stands along its length.
    lowest = (rows * (matte[0] > 0.5)).amax(0)
    run = SLANT * torch.arange(len(lowest), device=matte.device)
    floor = (lowest + run).cummax(0).values - run
    floor = floor.maximum((lowest - run).flip(0).cummax(0).values.flip(0) + run) + 1
    feet = matte * (1 - (floor - rows) / (FOOT_HEIGHT * side + 1)).clamp(0, 1).sqrt()
    feet *= smoothstep(rows, box.center[1], box.bottom - box.size.height / 4)
    # The pool is the flattened silhouette. It lies on the line that joins the feet.
    stands = (lowest == dilate(lowest[None], round(STANCE * side))[0]) & (floor - lowest < 2)
    stands &= lowest >= box.center[1]
    xs, ys = (one[stands].cpu() for one in (torch.arange(len(run), device=run.device), lowest))
    above = matte.new_tensor(np.interp(range(len(run)), xs, ys)) - rows
    up = above / (FLATTENED * min(box.size))
    casting = (rows + above - up * box.size.height).clamp(0, len(rows) - 1)
    pool = matte.gather(1, casting.long()[None])
    pool *= smoothstep(up, 1.1, 0.1) * (up >= 0)
    shade = torch.zeros_like(matte)
    for cast, (drop, sigma, darkness) in zip((feet, feet, pool), (*CONTACT, POOL), strict=True):
        lowered = F.pad(cast, (0, 0, step := round(drop * side), -step))
        shade += (1 - shade) * darkness * gaussian(lowered, sigma * side)
    return shade


def _light_lost(rgb: Tensor, body: Tensor, sigma: float) -> tuple[Tensor, Tensor]:
    """How much darker each pixel is than its row, and how unlike it in color, in log light."""
    light = (to_linear(gaussian(spread(rgb, (~body).float()), sigma)) + 0.01).log()
    rows = light.masked_fill(body, math.nan).nanquantile(LIT, 2, keepdim=True)
    rows = torch.where(rows.isnan(), light.mean(2, True), rows)
    lost = gaussian(erode(rows, 2), 1.0) - light  # eroded, or a horizon's dark side would count
    return shading(lost, (rows / 2).exp())


def shading(lost: Tensor, ground: Tensor) -> tuple[Tensor, Tensor]:
    """The depth and the tint of the log light `lost`. A channel that `ground` lacks says little."""
    weights = ground / ground.sum(0, keepdim=True)
    depth = (lost * weights).sum(0, keepdim=True)
    return depth, ((lost - depth).square() * weights).sum(0, keepdim=True).sqrt()


def _bounded_patches(
    shaded: Tensor, depth: Tensor, body: Tensor, feet: Tensor, largest: float
) -> Tensor:
    labels = components(shaded)
    found, gap = torch.zeros_like(shaded), max(2, round(MAX_GAP * math.sqrt(largest)))
    for label in labels[dilate(feet, gap) & shaded].unique().tolist():
        patch = labels == label
        around = dilate(patch, 5) & ~dilate(patch, 2) & ~body
        if not around.any() or not _is_shadow_shaped(patch, feet, largest):
            continue
        # A large patch must be deep too, or it may be only a darker stretch of ground.
        least = DEPTHS[-1] * math.sqrt(int(patch.sum()) / largest)
        uneven = float(depth[around].square().mean().sqrt())
        if uneven < EVEN and depth[patch].mean() > max(least, CLEAR * uneven):
            found |= patch
    return found


def _is_shadow_shaped(patch: Tensor, feet: Tensor, largest: float) -> bool:
    """Solid, low and wide. If detached from the object, also long, large and not cut off."""
    box, foot, area = bounds(patch), bounds(feet), int(patch.sum())
    if box is None or foot is None or not 12 <= area <= largest or box.top == 0:
        return False
    is_solid = opened(patch, 1).sum() > SOLID * area
    if not is_solid or box.center[1] < foot.top or box.size.height > 1.5 * box.size.width:
        return False
    if (patch & dilate(feet, 2)).any():
        return True
    is_whole = box.left > 0 and box.right < box.frame.width and box.center[1] > foot.center[1]
    return is_whole and area > 0.1 * largest and 2 < box.size.width / box.size.height < 8
