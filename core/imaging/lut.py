"""3D look-up tables: any chain of color maps, at the cost of one interpolation for each pixel.

A table is (3, N, N, N), indexed by channel, red, green and blue. Interpolation is tetrahedral,
which is continuous and keeps grays gray.
"""

from collections.abc import Callable
from itertools import product

import torch
from torch import Tensor

from .indexed import IndexedColors
from .tiles import blank_like, by_strips, strips

ColorMap = Callable[[Tensor], Tensor]  # (3, H, W) sRGB to sRGB, pixel by pixel

POINTS = 65  # on each axis
TOLERANCE = 0.3 / 255  # a cell that misses by more at one of its probes is not interpolated
SAMPLE_STRIDE = 13  # one pixel in this many tells which cells a picture uses
# A cell's center, and points toward four of its corners, so that a kink is seen from any side.
_PROBES = ((0.5, 0.5, 0.5), (0.8, 0.2, 0.2), (0.2, 0.8, 0.2), (0.2, 0.2, 0.8), (0.8, 0.8, 0.8))


def bake(recolor: ColorMap, points: int = POINTS) -> Tensor:
    """The table of `recolor`, with up to 255 points on each axis."""
    nodes = _coordinates(torch.arange(points**3), points)
    return _mapped(recolor, nodes / (points - 1)).view(3, points, points, points)


def look_up(table: Tensor, rgb: Tensor) -> Tensor:
    """A (3, H, W) picture through a table."""
    return by_strips(rgb, lambda strip: _interpolate(table, strip)[0].view(strip.shape))


def recolored(rgb: Tensor, recolor: ColorMap, finish: ColorMap = lambda rgb: rgb) -> Tensor:
    """`finish(recolor(rgb))` in one pass, for a large picture and a costly `recolor`.

    Only the cells that the picture uses are baked. Colors that the table would get wrong, at the
    edge of the gamut or at a threshold, go through `recolor` itself.
    """
    if (indexed := IndexedColors.of(rgb)) is not None:
        return indexed.painted(_recolored(indexed.colors, recolor, finish))
    return _recolored(rgb, recolor, finish)


def _recolored(rgb: Tensor, recolor: ColorMap, finish: ColorMap) -> Tensor:
    table, inexact = _bake_for(rgb, recolor)
    result = blank_like(rgb)
    missed = torch.empty_like(rgb[0], dtype=torch.bool, memory_format=torch.contiguous_format)
    for rows in strips(rgb):
        colors, cells = _interpolate(table, rgb[:, rows])
        result[:, rows] = finish(colors.view(3, -1, rgb.shape[2]))
        torch.gather(inexact, 0, cells, out=missed[rows].view(-1))
    for rows in strips(rgb, 32):
        y, x = missed[rows].nonzero().T
        if len(y):
            distinct, places = _distinct(rgb[:, rows][:, y, x])
            exact = _mapped(lambda colors: finish(recolor(colors)), distinct)
            result[:, rows][:, y, x] = exact[:, places]
    return result


def _bake_for(rgb: Tensor, recolor: ColorMap) -> tuple[Tensor, Tensor]:
    """A table filled only where `rgb` needs it, and which cells must not be interpolated."""
    used = torch.zeros(POINTS**3, dtype=torch.bool, device=rgb.device)
    for rows in strips(rgb, SAMPLE_STRIDE):
        used[_locate(rgb[:, rows].flatten(1)[:, ::SAMPLE_STRIDE], POINTS)[0].long()] = True
    cells = used.nonzero()[:, 0]
    for red, green, blue in product((0, POINTS**2), (0, POINTS), (0, 1)):
        used[cells + (red + green + blue)] = True
    nodes = used.nonzero()[:, 0]
    table = rgb.new_zeros(3, POINTS, POINTS, POINTS)
    table.flatten(1)[:, nodes] = _mapped(recolor, _coordinates(nodes, POINTS) / (POINTS - 1))

    offsets = rgb.new_tensor(_PROBES).T[..., None]
    probes = ((_coordinates(cells, POINTS)[:, None] + offsets) / (POINTS - 1)).flatten(1)
    errors = _mapped(lambda colors: look_up(table, colors) - recolor(colors), probes)
    inexact = torch.ones_like(used)
    inexact[cells] = ~(errors.view(-1, len(cells)).abs_().amax(0) <= TOLERANCE)  # NaN fails too
    return table, inexact


def _interpolate(table: Tensor, rgb: Tensor) -> tuple[Tensor, Tensor]:
    """(3, N) colors, and the flat index of each one's cell."""
    points, values = table.shape[1], table.flatten(1)
    cell, shares = _locate(rgb, points)
    red, green, blue = shares
    low, high = red.minimum(green), red.maximum(green)
    middle = blue.clamp(low, high)
    low, high = low.clamp_(max=blue), high.clamp_(min=blue)
    # The path from a cell's first corner to its last takes the largest share's axis first.
    last = cell + (points**2 + points + 1)
    second = _index(shares.clone().ge_(high), points).add_(cell)
    third = last - _index(shares.le_(low), points)
    cells = cell.long()
    colors = values.gather(1, cells.expand(3, -1)).mul_(1 - high)
    for corner, weight in ((second, high - middle), (third, middle - low), (last, low)):
        colors.addcmul_(values.gather(1, corner.long().expand(3, -1)), weight)
    return colors, cells


def _locate(rgb: Tensor, points: int) -> tuple[Tensor, Tensor]:
    """Each color's cell as a flat index, in floats, and its (3, N) place within that cell."""
    places = (rgb * (points - 1)).flatten(1).clamp_(0, points - 1)
    corners = places.floor().clamp_(max=points - 2)
    return _index(corners, points), places.sub_(corners)


def _index(coordinates: Tensor, points: int) -> Tensor:
    red, green, blue = coordinates
    return blue.add(green, alpha=points).add_(red, alpha=points**2)


def _coordinates(indices: Tensor, points: int) -> Tensor:
    return torch.stack([indices // points**2, indices // points % points, indices % points]).float()


def _distinct(colors: Tensor) -> tuple[Tensor, Tensor]:
    """The different (3, N) colors at 16 bits, and where each one is among them."""
    red, green, blue = (colors.clamp(0, 1) * 0xFFFF).round_().long()
    codes, places = (red << 32 | green << 16 | blue).unique(return_inverse=True)
    return torch.stack([codes >> 32, codes >> 16 & 0xFFFF, codes & 0xFFFF]) / 0xFFFF, places


def _mapped(recolor: ColorMap, colors: Tensor) -> Tensor:
    """For (3, N) colors."""
    return by_strips(colors[..., None], recolor)[..., 0]
