"""Moves a blurry mask's edges onto the picture's own, by mean-field steps over like colors."""

from itertools import product

import torch
import torch.nn.functional as F
from torch import Tensor

from .color import to_lab
from .spatial import gaussian

REACHES = (1, 3, 6, 11)  # in pixels: a neighbor lies this far away, in each of 8 directions
COLOR_SIGMA, LIGHTNESS_WEIGHT = 5.0, 0.6  # in CIELAB. Shading changes lightness within a part
COLOR_CELL = (8.0, 3.0, 3.0)  # of a histogram, in CIELAB
PULL, STEPS = 4.0, 5  # the logit that a pixel gains when all its like neighbors are inside


def snapped(logits: Tensor, rgb: Tensor) -> Tensor:
    """(1, H, W) logits, changed where they are unsure and their like neighbors agree."""
    lab = to_lab(gaussian(rgb, 0.6))
    lab[0] *= LIGHTNESS_WEIGHT
    distances = torch.stack([(near - lab).square().sum(0).sqrt() for near in _neighbors(lab)])
    weights, result = (-distances / COLOR_SIGMA).softmax(0), logits
    for _ in range(STEPS):
        votes = torch.cat(_neighbors((result / 2).tanh()))
        result = logits + PULL * (weights * votes).sum(0, keepdim=True)
    return result


def color_odds(lab: Tensor, own: Tensor, other: Tensor) -> Tensor:
    """The log ratio of how often each pixel's color occurs under two weights, as in GrabCut."""
    cells = (lab.flatten(1).cpu() / torch.tensor(COLOR_CELL)[:, None]).round().long()
    cells -= cells.amin(1, keepdim=True)
    levels, rows, columns = (cells.amax(1) + 1).tolist()
    index = (cells[0] * rows + cells[1]) * columns + cells[2]
    counts = [index.bincount(w.flatten().cpu(), levels * rows * columns) for w in (own, other)]
    smooth = gaussian(torch.stack(counts).view(-1, rows, columns), 0.7).view(2, -1) + 0.5
    return (smooth[0] / smooth[1]).log()[index].view_as(own).to(own)


def _neighbors(values: Tensor) -> list[Tensor]:
    (height, width), pad = values.shape[1:], REACHES[-1]
    padded = F.pad(values[None], (pad,) * 4, mode="replicate")[0]
    return [
        padded.narrow(1, pad + down * reach, height).narrow(2, pad + across * reach, width)
        for reach, down, across in product(REACHES, (-1, 0, 1), (-1, 0, 1))
        if down or across
    ]
