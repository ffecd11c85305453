"""How much of each pixel is a thing, given a rough mask of it: hair, gaps, twigs against the sky.

The network was fitted on composites and on photos with drawn masks. `docs/benchmarks.md` credits
them.
"""

from pathlib import Path

import torch
from torch import Tensor

from .color import length
from .masks import components, distance_from, joined_to, piece_sums
from .smoothing import smoothstep
from .spatial import bounds, closed, dilate, gaussian
from .spreading import spread
from .unet import predicted

WEIGHTS_FILE = Path(__file__).with_suffix(".safetensors")
NEAR, FAR = 4.0, 20.0  # σ over which the colors on the two sides of the outline are averaged
CONTEXT = 64  # pixels around a thing
REACH, OUTLINE_ERROR = 0.045, 0.025  # of the longer side: beyond a thing's mask, and the sky's
BUSY = (0.03, 0.1)  # of the background
WIRE = 0.08  # the least opacity
PALEST = 0.6  # of the way to white
SAME = (0.06, 0.035)  # distances in sRGB: from another color to the sky's
SNAP = 0.045  # alphas this near to 0 or 1 are noise


def thing_matte(rgb: Tensor, inside: Tensor) -> Tensor:
    """For a boolean mask. Strands hang on the thing, so what does not is left out."""
    alpha = inside.float()
    if (box := bounds(inside)) is None or inside.all():
        return alpha
    box = box.grown(CONTEXT)
    rough = alpha[:, box.rows, box.columns]
    cues = matte_cues(rgb[:, box.rows, box.columns], rough, 0 * rough, 0 * rough)
    reach = max(3, REACH * max(inside.shape))
    found = _alpha(cues) * smoothstep(distance_from(rough > 0), reach, 0.75 * reach)
    # Where the background is full of the thing's color, a strand cannot be told from a twig.
    behind = (~joined_to(rough > 0, found > 0, diagonal=True)).float()
    has_its_color = cues[-2:-1] > 1  # the far mixture
    busy = gaussian(behind * has_its_color, FAR) / gaussian(behind, FAR).clamp(min=1e-3)
    rough.copy_(found.lerp(found.minimum(2 * gaussian(rough, 1.2)), smoothstep(busy, *BUSY)))
    return alpha * joined_to(inside, alpha > 0, diagonal=True)


def sky_matte(rgb: Tensor, sky: Tensor, trees: Tensor, possible: Tensor) -> Tensor:
    """The sky's share of each pixel. `trees` is the chance that what is not sky lets it through.

    Away from the rough `sky`, gaps are sought only where `possible`.
    """
    inside = sky > 0.5
    share = 1 - _alpha(matte_cues(rgb, (~inside).float(), trees, torch.ones_like(sky)))
    value = rgb.amax(0, keepdim=True) + 0.01
    dip = 1 - value / closed(value, 1)  # the network loses parts of a faint wire
    share = share.minimum(1 - dip * (dip > WIRE))
    color = spread(rgb, (inside & (share == 1)).float())
    # Low behind trees the sky is often paler, which the network takes for a wall.
    paler = ((rgb - color).mean(0) / (1.01 - color.mean(0))).clamp(0, PALEST)
    share = share.maximum(trees * smoothstep(length(rgb - color.lerp(0 * color + 1, paler)), *SAME))
    # A gap in a solid thing has the sky's color all over, and a wall shades off.
    beside = dilate(inside, round(OUTLINE_ERROR * max(sky.shape)))
    gaps = components((share > 0) & ~joined_to(beside, share > 0) & (trees < 0.5))
    excess = (length(rgb - color) - SAME[1]) * share
    is_wall = piece_sums(gaps, excess) > 0
    allowed = smoothstep(possible.maximum(gaussian(beside.float(), 1.0)), 0.3, 0.7)
    return share * allowed * ~(is_wall & (gaps > 0))


def _alpha(cues: Tensor) -> Tensor:
    return ((predicted(WEIGHTS_FILE, cues).sigmoid() - SNAP) / (1 - 2 * SNAP)).clamp_(0, 1)


def matte_cues(rgb: Tensor, inside: Tensor, trees: Tensor, is_skyline: Tensor) -> Tensor:
    """For (..., C, H, W) maps from 0 to 1."""
    ramp = gaussian(inside, NEAR)
    colors = torch.cat([rgb, torch.ones_like(inside)], -3)
    offsets, mixtures = [], []
    for side in (ramp, 1 - ramp):
        weighted = colors * (side**6 + 1e-6)
        far = gaussian(weighted, FAR)
        sums = torch.stack([gaussian(weighted, NEAR) + 0.02 * far, far])
        offsets.append(rgb - sums.narrow(-3, 0, 3) / sums.narrow(-3, 3, 1))
    for to_fore, to_back in zip(*offsets, strict=True):
        fore, back = (one.square().sum(-3, keepdim=True) for one in (to_fore, to_back))
        mixtures += [2 * (back - fore) / (back + fore + 1e-3), (back + 1e-4).log() / 3 + 1.5]
    detail = (rgb - gaussian(rgb, 1.0)).mean(-3, keepdim=True)
    masks = [2 * one - 1 for one in (gaussian(inside, 1.0), ramp, trees, is_skyline)]
    nearby = [(8 * offset[0]).asinh() for offset in offsets]
    return torch.cat([*masks, 4 * (rgb - 0.5), (40 * detail).asinh(), *nearby, *mixtures], -3)
