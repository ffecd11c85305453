"""Denoising by shrinking the DCTs of overlapping blocks, at three scales.

After Yu and Sapiro's DCT denoising, and the multiscale form of Pierazzo, Morel and Facciolo.
"""

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor

from .color import constant, mix_channels
from .coordinates import Box, Size
from .noise import BLOCK, dct_basis, frequencies, noise_level
from .spatial import resize_part, size_of
from .tiles import by_strips, strips, tiled

SCALES = 3
REACH = 2 * BLOCK  # of the two passes at one scale; it keeps tiles on one grid of blocks
THRESHOLD = 2.7  # sigmas
COLOR_CAUTION = 1.25  # times that, where no second pass removes what slips through
COARSEST = 4.0  # beyond this, what is measured at low frequencies is texture

# Offsets of the block grid, one for each row and column. Each pass uses half of them. The errors
# of the two passes are then independent, which is as good as using all offsets twice.
_SHIFTS = [(shift, 3 * shift % BLOCK) for shift in range(BLOCK)]

# Brightness and two axes of color. Orthonormal, so that white noise keeps its sigma.
_OPPONENT = F.normalize(torch.tensor([(1.0, 1.0, 1.0), (1.0, 0.0, -1.0), (1.0, -2.0, 1.0)]), dim=1)


def measure(rgb: Tensor) -> tuple[float, float, float]:
    """The `luminance`, `color` and `coarseness` of the noise in a crop at native resolution."""
    half = _halve(rgb)
    fine = noise_level(rgb, _OPPONENT[:1])
    coarse = min(max(2 * noise_level(half, _OPPONENT[:1]), fine), COARSEST * fine)
    # JPEG and demosaicing leave color noise as blotches, which only a reduced copy shows.
    blotches = min(4 * noise_level(_halve(half), _OPPONENT[1:]), COARSEST * coarse / 2)
    return fine, max(noise_level(rgb, _OPPONENT[1:]), blotches), coarse / fine if fine else 1.0


def mottle(rgb: Tensor) -> float:
    """The sigma of grain that is several pixels wide, which is all that JPEG leaves of it."""
    half, quarter = (noise_level(one, _OPPONENT[:1]) for one in (_halve(rgb), _halve(_halve(rgb))))
    return min(4 * quarter, 5 * half)


def denoise(rgb: Tensor, luminance: float, color: float, coarseness: float = 1.0) -> Tensor:
    """Remove noise of those sigmas. `coarseness` is how much stronger it is at low frequencies."""
    coarse = constant([luminance * coarseness, color, color], rgb).clamp(min=1e-6).view(3, 1, 1)
    by_frequency = coarse.repeat(1, 1, BLOCK**2)
    by_frequency[0] /= coarseness ** ((frequencies(rgb) - 4) / 5).clamp(0, 1)
    sigmas = [by_frequency, *(coarse / 2**scale for scale in range(1, SCALES))]
    opponent, basis = constant(_OPPONENT, rgb), dct_basis(rgb)
    clean = _denoise_scales(
        by_strips(rgb, lambda strip: mix_channels(strip, opponent)), sigmas, basis
    )
    return by_strips(clean, lambda strip: mix_channels(strip, opponent.T))


def _halve(values: Tensor) -> Tensor:
    """Half the size, and half the sigma of white noise."""
    return F.avg_pool2d(values, 2, ceil_mode=True)


def _denoise_scales(noisy: Tensor, sigmas: Sequence[Tensor], basis: Tensor) -> Tensor:
    """Denoises at this scale, and at one coarser scale for each further sigma."""

    def two_passes(tile: Tensor) -> Tensor:
        guide = _shrink(tile, sigmas[0][: len(tile)], basis, _SHIFTS[::2])
        return _shrink(tile, sigmas[0][: len(tile)], basis, _SHIFTS[1::2], guide)

    def finest(tile: Tensor) -> Tensor:
        """Color has little detail at this scale, so it gets one quick pass."""
        colors = _shrink(tile[1:], COLOR_CAUTION * sigmas[0][1:], basis, _SHIFTS[::4])
        return torch.cat([two_passes(tile[:1]), colors])

    clean = tiled(noisy, finest if len(sigmas) == SCALES else two_passes, REACH)
    size = size_of(noisy)
    if len(sigmas) == 1 or min(size) < 2 * BLOCK:
        return clean
    # Blotches wider than a block show only at a coarser scale.
    blotches = _denoise_scales(_halve(noisy), sigmas[1:], basis).sub_(_halve(clean))
    doubled = Size(*(2 * side for side in size_of(blotches)))
    for rows in strips(clean):
        strip = Box(0, rows.start, size.width, min(rows.stop, size.height), doubled)
        clean[:, rows] += resize_part(blotches, strip)
    return clean


def _shrink(
    noisy: Tensor,
    sigma: Tensor,
    basis: Tensor,
    shifts: Sequence[tuple[int, int]],
    guide: Tensor | None = None,
) -> Tensor:
    """Hard thresholding, or Wiener filtering if `guide` gives a first estimate."""
    channels, height, width = noisy.shape
    rows, columns = -(-height // BLOCK) + 1, -(-width // BLOCK) + 1
    padding = (BLOCK, columns * BLOCK - width, BLOCK, rows * BLOCK - height)
    mode = "reflect" if min(height, width) > 2 * BLOCK else "replicate"
    noisy = F.pad(noisy, padding, mode)
    guide = None if guide is None else F.pad(guide, padding, mode)

    def bands(values: Tensor, top: int, left: int) -> Tensor:
        """(C, rows, BLOCK, pixels across): the rows of blocks."""
        window = values[:, top : top + rows * BLOCK, left : left + columns * BLOCK]
        return window.unflatten(1, (rows, BLOCK))

    def blocks(values: Tensor, top: int, left: int) -> Tensor:
        return bands(values, top, left).unflatten(3, (columns, BLOCK)).transpose(2, 3)

    def spectra(values: Tensor, top: int, left: int) -> Tensor:
        return blocks(values, top, left).reshape(channels, -1, BLOCK**2) @ basis.T

    total, weights = torch.zeros_like(noisy), torch.zeros_like(noisy)
    for shift in shifts:
        spectrum = spectra(noisy, *shift)
        if guide is None:
            kept = spectrum.abs().gt_(THRESHOLD * sigma)
        else:
            power = spectra(guide, *shift).square_()
            kept = power.div_(power + sigma**2)
        kept[..., 0].fill_(1)
        # Blocks that straddle an edge keep more frequencies and ring, so they count less.
        weight = 1 / kept.sum(2, keepdim=True)
        restored = spectrum.mul_(kept).mul_(weight) @ basis
        blocks(total, *shift).add_(restored.view(-1, rows, columns, BLOCK, BLOCK))
        bands(weights, *shift).add_(weight.view(-1, rows, 1, columns).repeat_interleave(BLOCK, 3))
    return total.div_(weights)[:, BLOCK : BLOCK + height, BLOCK : BLOCK + width]
