"""Rough transforms between two thumbnails, by cross-correlation."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from .. import spatial
from ..coordinates import Box, Size
from .placement import Placement, Pose
from .scale_shift import Axis, ScaleShift
from .solver import cross_correlation

SLIP_SCALES = tuple(1.02**step for step in range(-7, 8))
MAX_SLIP_SHIFT = 0.15  # of each side
TEMPLATE_PIXELS = 28 * 28
MAX_FIELD_PIXELS = 1000 * TEMPLATE_PIXELS  # a smaller window is not worth the memory
ZOOMS = tuple(1.07**step for step in range(36))  # up to 10×
MIDDLE = 0.6  # of each side
SPOKES, RINGS, RING_STEP = 180, 24, 1.05
RING_REACH = 0.6  # of the short side: inside the picture even on an expanded canvas
RING_SHIFTS = 22  # the candidate may show from a third to three times the source's circle


def scaled_and_shifted(
    fixed: Tensor, moving: Tensor, shapes: list[tuple[float, float]]
) -> ScaleShift:
    """The best whole-pixel shift over a range of scales, for each (x, y) scale in `shapes`."""
    size = spatial.size_of(fixed)
    trials = [ScaleShift(Axis(s * x), Axis(s * y)) for x, y in shapes for s in SLIP_SCALES]
    scaled = torch.cat([trial.overlay(moving, size) for trial in trials])
    scores = cross_correlation(scaled.cpu(), fixed.cpu())
    xs, ys = torch.fft.fftfreq(size.width), torch.fft.fftfreq(size.height)[:, None]
    zooms = torch.tensor([trial.x.displacement for trial in trials])
    distance = xs.abs() + ys.abs() + zooms[:, None, None]
    allowed = (xs.abs() <= MAX_SLIP_SHIFT) & (ys.abs() <= MAX_SLIP_SHIFT)
    # Of equally good matches, as on stripes or tiles, the smallest move wins.
    best = int((scores * (1 - distance) * allowed).argmax())
    (x, y), (row, column) = trials[best // size.pixels], divmod(best % size.pixels, size.width)
    return ScaleShift(
        Axis(x.scale, x.scale * float(xs[column])), Axis(y.scale, y.scale * float(ys[row]))
    )


def shifted(fixed: Tensor, warped: Tensor, placement: Placement) -> Placement:
    """`placement`, which gave `warped`, moved to the peak of the cross-correlation."""
    size, scores = spatial.size_of(fixed), cross_correlation(warped, fixed)
    peak = divmod(int(scores.argmax()), size.width)[::-1]
    step = np.eye(3)
    step[:2, 2] = (2 * np.array(peak) / size + 1) % 2 - 1
    match = float(scores.max() / (warped.norm() * fixed.norm() + 1e-6))
    return replace(placement, matrix=placement.matrix @ step, match=match)


def crops(whole: Tensor, part: Tensor, expected: Placement) -> Iterator[Placement]:
    """The candidate as a part of the source: cut pixel for pixel, or else at any magnification."""
    sideways = expected.matrix[0, 0] == 0
    frame = Size(*expected.source[::-1]) if sideways else expected.source
    size = spatial.size_of(whole)
    whole = expected.carry(whole, Size(*size[::-1]) if sideways else size)
    template = spatial.resize(part, spatial.size_of(part).within(TEMPLATE_PIXELS))
    shares = np.array(expected.candidate) / frame
    for zooms in ([1.0], [zoom * shares.max() for zoom in ZOOMS]):
        if shares.max() <= zooms[0]:
            found = [_slide(whole, template, shares / zoom) for zoom in zooms]
            _, window = max(found, key=lambda pair: pair[0])
            yield replace(expected, matrix=expected.matrix @ window)


def overlaps(whole: Tensor, part: Tensor, expected: Placement) -> Iterator[Placement]:
    """The candidate, cut on one axis and extended on the other. Its middle is still a crop."""
    box = Box.centered(spatial.size_of(part).scaled(MIDDLE), spatial.size_of(part))
    middle = replace(expected, candidate=expected.candidate.scaled(MIDDLE))
    for guess in crops(whole, part[:, box.rows, box.columns], middle):
        yield replace(expected, matrix=guess.matrix @ np.diag([1 / MIDDLE, 1 / MIDDLE, 1]))


def _slide(whole: Tensor, template: Tensor, shares: np.ndarray) -> tuple[float, np.ndarray]:
    """The best normalized correlation of a window with these shares of the sides, and where."""
    small = spatial.size_of(template)
    size = Size(*(round(side / share) for side, share in zip(small, shares, strict=True)))
    if size.pixels > MAX_FIELD_PIXELS:
        return -1.0, np.eye(3)
    field = spatial.resize(whole, size)[0]
    field = field - field.mean()
    pattern = template[0] - template.mean()
    kernels = torch.stack([pattern, torch.ones_like(pattern), torch.ones_like(pattern)])
    sums = cross_correlation(torch.stack([field, field, field.square()]), kernels)
    dot, total, squares = sums[:, : size.height - small.height + 1, : size.width - small.width + 1]
    spread = (squares - total.square() / small.pixels).clamp_(min=small.pixels * 0.25).sqrt_()
    scores = dot / (spread * pattern.norm() + 1e-6)
    corner = np.array(divmod(int(scores.argmax()), scores.shape[1])[::-1])
    window = np.diag([*shares, 1.0])
    window[:2, 2] = (2 * corner + small) / size - 1
    return float(scores.max()), window


def rotated(before: Tensor, after: Tensor, still: Placement, mirrored: bool) -> Placement:
    """Turned and scaled about the center, which in log-polar coordinates is a shift."""
    inner = _rings(after, range(-RINGS, 0))
    outer = _rings(
        before.flip(-1) if mirrored else before, range(-RINGS - RING_SHIFTS, RING_SHIFTS)
    )
    products = outer.conj().unfold(0, RINGS, 1) * inner.T
    scores = torch.fft.irfft(products.sum(-1), SPOKES)
    shift, spoke = divmod(int(scores.argmax()), SPOKES)
    scale = RING_STEP ** (shift - RING_SHIFTS) * min(still.source) / min(still.candidate)
    linear = Pose(mirrored, 360 * spoke / SPOKES).linear * scale
    return still.with_linear(linear * np.array(still.candidate) / np.array(still.source)[:, None])


def _rings(lightness: Tensor, steps: range) -> Tensor:
    """The spectrum along each circle about the center."""
    size = spatial.size_of(lightness).within(128 * 128)
    small = spatial.resize(lightness, size)
    radii = small.new_tensor([RING_REACH * min(size) * RING_STEP**step for step in steps])[:, None]
    angles = torch.arange(SPOKES, device=small.device) * (2 * math.pi / SPOKES)
    grid = torch.stack([radii * angles.cos() / size.width, radii * angles.sin() / size.height], -1)
    relief = small - spatial.gaussian(small, 4)
    rings = F.grid_sample(relief[None], grid[None], align_corners=False)[0, 0]
    rings = rings - rings.mean(1, keepdim=True)
    return torch.fft.rfft(rings / (rings.norm(dim=1, keepdim=True) + 1))
