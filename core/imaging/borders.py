"""Letterbox bars, frames and the edges of a scan."""

import torch
from torch import Tensor

from .coordinates import Box
from .spatial import size_of

SAME_COLOR = 0.08  # in each sRGB channel: JPEG and paper leave a border this uneven
PLAIN, PICTURED = 0.92, 0.6  # of a line has the border's color: within it, and at most beyond it
SKEW = 0.012  # of the side: how far in from the last plain line a crooked scan may begin
FRINGE = 0.75  # a line that is this much nearer to the border's color than the picture is blurred


def inside_borders(rgb: Tensor) -> Box:
    """Each side alone. A border ends in a straight edge, and a plain sky does not."""
    frame = size_of(rgb)
    left, top, right, bottom = 0, 0, *frame
    for _ in range(2):  # a bar of another color may cross the ends of a border
        rows = rgb[:, top:bottom, left:right]
        top, bottom = top + _depth(rows), bottom - _depth(rows.flip(1))
        columns = rgb[:, top:bottom, left:right].mT
        left, right = left + _depth(columns), right - _depth(columns.flip(1))
    return Box(left, top, right, bottom, frame)


def _depth(rgb: Tensor) -> int:
    """The rows of border at the top."""
    reach = 3 + round(SKEW * rgb.shape[1])
    rgb = rgb[:, : rgb.shape[1] // 2]
    if not rgb.numel():
        return 0
    apart = (rgb - rgb[:, 0].median(1).values[:, None, None]).abs_().amax(0)
    shares, distances = torch.stack([(apart < SAME_COLOR).float().mean(1), apart.mean(1)]).tolist()
    end = next((row for row, share in enumerate(shares) if share < PLAIN), 0)
    if not 0 < end < len(shares) - reach or shares[end + reach] > PICTURED:
        return 0
    if shares[end] > PICTURED and distances[end + reach] < 2 * SAME_COLOR:
        return 0  # a gradient
    least = FRINGE * distances[end + reach]
    return next(row for row in range(end, end + reach + 1) if distances[row] >= least)
