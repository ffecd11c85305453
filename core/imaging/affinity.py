"""Moves a blurry mask's edges onto the picture's own."""

from itertools import product

import torch
import torch.nn.functional as F
from torch import Tensor

from .color import length, pixel, to_lab
from .smoothing import guided, smoothstep
from .spatial import gaussian, resize, size_of

EDGE, LIGHTNESS_WEIGHT = 0.8, 0.6  # ΔE that weakens two neighbors' link to 1/e. Shade changes L*
COLOR_CELL = (8.0, 3.0, 3.0)  # of a histogram, in CIELAB
REACH, SHARED = 0.3, 0.88  # of a thing's side; of a pixel's logit, what its like neighbors give
BRUSH_PIXELS, FADE = 288 * 288, 0.14  # and the widest fade, in sides of the frame
TEXTURE, OUTLINE = 40.0, 1.4  # a variance in CIELAB that is no edge; as `EDGE`, for a brush


def snapped(logits: Tensor, lab: Tensor, side: float) -> Tensor:
    """(1, H, W) logits, averaged up to the picture's edges: a surface is in or out as one."""
    shared = smoothed(logits, lab.cpu() * pixel((LIGHTNESS_WEIGHT, 1, 1)), REACH * side, EDGE)
    return gaussian(logits.lerp(shared, SHARED), 0.7)


def brushed(matte: Tensor, rgb: Tensor) -> Tensor:
    """A matte as a retoucher brushes it: crisp at the photo's edges, and fading where it has none.

    This is the interpolation of Lischinski et al. (2006). A wrong outline then leaves no seam.
    """
    size = size_of(matte).within(BRUSH_PIXELS)
    small, lab = resize(matte, size), to_lab(resize(rgb, size))
    reach = min(FADE * size.pixels**0.5, REACH * float(small.sum()) ** 0.5)
    soft = smoothed(small, guided(lab, lab, 2, TEXTURE), reach, OUTLINE)
    soft = smoothstep(soft / (soft.max() + 1e-6), 0.15, 0.9)  # a thin thing must not fade away
    # Where it is still as steep as the matte, it takes the matte's fine detail.
    mean, own, both, square = gaussian(torch.cat([soft, small, soft * small, small**2]), 1.5)
    slope = smoothstep((both - mean * own) / (square - own**2 + 0.01), 0.1, 0.9)[None]
    detail = (matte - resize(small, size_of(matte))).mul_(resize(slope, size_of(matte)))
    return detail.add_(resize(soft, size_of(matte))).clamp_(0, 1)


def smoothed(values: Tensor, guide: Tensor, reach: float, edge: float) -> Tensor:
    """The fast global smoother of Min et al. (2014): tridiagonal systems, by rows and columns."""
    from scipy.linalg import solve_banded

    guide, result = guide.cpu(), values[0].cpu()
    links = [F.pad((-length(one.diff()) / edge).exp(), (0, 1)) for one in (guide, guide.mT)]
    for share, link in product((1 / 2, 1 / 8, 1 / 32), links):
        after = link.flatten().double() * share * reach**2
        bands = torch.stack([-after.roll(1), 1 + after + after.roll(1), -after])
        solved = solve_banded((1, 1), bands.numpy(), result.flatten().double().numpy())
        result = torch.from_numpy(solved).view(result.shape).T
    return result[None].to(values)


def color_odds(lab: Tensor, own: Tensor, other: Tensor) -> Tensor:
    """The log ratio of how often each pixel's color occurs under two weights, as in GrabCut."""
    cells = (lab.flatten(1).cpu() / torch.tensor(COLOR_CELL)[:, None]).round().long()
    cells -= cells.amin(1, keepdim=True)
    levels, rows, columns = (cells.amax(1) + 1).tolist()
    index = (cells[0] * rows + cells[1]) * columns + cells[2]
    counts = [index.bincount(w.flatten().cpu(), levels * rows * columns) for w in (own, other)]
    smooth = gaussian(torch.stack(counts).view(-1, rows, columns), 0.7).view(2, -1) + 0.5
    return (smooth[0] / smooth[1]).log()[index].view_as(own).to(own)
