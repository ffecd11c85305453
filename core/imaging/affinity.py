"""Moves a blurry mask's edges onto the picture's own."""

from itertools import product

import torch
import torch.nn.functional as F
from torch import Tensor

from .color import length, pixel
from .spatial import gaussian

EDGE, LIGHTNESS_WEIGHT = 0.8, 0.6  # ΔE that weakens two neighbors' link to 1/e. Shade changes L*
COLOR_CELL = (8.0, 3.0, 3.0)  # of a histogram, in CIELAB
REACH, SHARED = 0.3, 0.88  # of a thing's side; of a pixel's logit, what its like neighbors give


def snapped(logits: Tensor, lab: Tensor, side: float) -> Tensor:
    """(1, H, W) logits, averaged up to the picture's edges, so that a surface is in or out as one.

    This is the fast global smoother of Min et al. (2014): tridiagonal systems, by rows and columns.
    """
    from scipy.linalg import solve_banded

    guide, result = lab.cpu() * pixel((LIGHTNESS_WEIGHT, 1, 1)), logits[0].cpu()
    links = [F.pad((-length(one.diff()) / EDGE).exp(), (0, 1)) for one in (guide, guide.mT)]
    for share, link in product((1 / 2, 1 / 8, 1 / 32), links):
        after = link.flatten().double() * share * (REACH * side) ** 2
        bands = torch.stack([-after.roll(1), 1 + after + after.roll(1), -after])
        solved = solve_banded((1, 1), bands.numpy(), result.flatten().double().numpy())
        result = torch.from_numpy(solved).view(result.shape).T
    return gaussian(logits.lerp(result[None].to(logits), SHARED), 0.7)


def color_odds(lab: Tensor, own: Tensor, other: Tensor) -> Tensor:
    """The log ratio of how often each pixel's color occurs under two weights, as in GrabCut."""
    cells = (lab.flatten(1).cpu() / torch.tensor(COLOR_CELL)[:, None]).round().long()
    cells -= cells.amin(1, keepdim=True)
    levels, rows, columns = (cells.amax(1) + 1).tolist()
    index = (cells[0] * rows + cells[1]) * columns + cells[2]
    counts = [index.bincount(w.flatten().cpu(), levels * rows * columns) for w in (own, other)]
    smooth = gaussian(torch.stack(counts).view(-1, rows, columns), 0.7).view(2, -1) + 0.5
    return (smooth[0] / smooth[1]).log()[index].view_as(own).to(own)
