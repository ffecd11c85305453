"""Redraws a rough mask's outline as a smooth curve with corners, on the picture's edges."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor

from .spatial import dilate, erode, gaussian

# Lengths are in cells: 1/256 of the long side, which is the resolution of SAM's masks.
CELLS_ACROSS = 256
BAND = 4  # depths end this far from the outline
SEARCHES = (1.0, 0.5)  # σ of how far the edge may be from the outline, in each round
STRETCH, JUMP = 51, 0.15  # along this much of it, the edge found may differ by this from the rest
FAINT = 0.03  # a step in sRGB for each pixel that is half trusted as an edge
# The cost of curvature and of its change, and the sizes beyond which it hardly grows.
STIFFNESS, SLIGHT = (300.0, 60000.0), (0.001, 0.001)
REWEIGHTINGS = 7
SHORTEST = 12  # a shorter outline is a speck


def cell_of(values: Tensor) -> float:
    return max(1.0, max(values.shape[-2:]) / CELLS_ACROSS)


def drawn_depth(inside: Tensor, rgb: Tensor) -> Tensor:
    """Each pixel's distance in pixels from the drawn outline of a boolean mask, above 0 inside."""
    from scipy.spatial import KDTree

    cell = cell_of(inside)
    reach, colors = round(BAND * cell), gaussian(rgb, 0.4 * cell).cpu().numpy()
    # Where the frame cuts the thing, its outline runs on outside the frame.
    padded = np.pad(inside[0].cpu().numpy(), 2 * reach, "edge")
    loops = [loop - 2 * reach for loop in _traced(padded) if len(loop) > SHORTEST * cell]
    depth = torch.where(inside, 1.0, -1.0) * reach
    if not loops:
        return depth
    curves = [_spaced(_fitted(loop, colors, cell), 0.5) for loop in loops]
    points, normals = np.concatenate(curves), np.concatenate([_normals(one) for one in curves])
    band = dilate(inside, reach) & ~erode(inside, reach)
    pixels = band[0].nonzero().cpu().numpy()
    distance, nearest = KDTree(points).query(pixels)
    side = ((pixels - points[nearest]) * normals[nearest]).sum(1)
    found = np.where(distance < 1, side, np.sign(side) * distance)
    depth[band] = torch.from_numpy(found).to(depth).clamp(-reach, reach)
    return depth


def _traced(mask: np.ndarray) -> Iterator[np.ndarray]:
    """Closed paths of (y, x) along the pixels' sides, with the inside on their right."""
    padded, following = np.pad(mask, 1), defaultdict(list)
    corners = (0, 0), (0, 1), (1, 1), (1, 0), (0, 0)
    for side, (dy, dx) in enumerate(((-1, 0), (0, 1), (1, 0), (0, -1))):
        pixels = np.argwhere(padded & ~np.roll(padded, (-dy, -dx), (0, 1)))
        starts, ends = (map(tuple, (pixels + at).tolist()) for at in corners[side : side + 2])
        for start, end in zip(starts, ends, strict=True):
            following[start].append(end)
    for at in following:
        path = []
        while following[at]:
            path.append(at := following[at].pop())
        if path:
            yield np.array(path) - 1.5


def _fitted(loop: np.ndarray, colors: np.ndarray, cell: float) -> np.ndarray:
    """Each round moves the points across the outline to the strongest edge, and smooths them."""
    from scipy.ndimage import gaussian_filter1d, map_coordinates, median_filter

    curve = gaussian_filter1d(loop, cell, axis=0, mode="wrap")
    for sigma in SEARCHES:
        curve = _spaced(curve, cell)
        normals, steps = _normals(curve), np.linspace(-2.5, 2.5, 21) * sigma * cell
        places = (curve[:, None] + normals[:, None] * steps[:, None]).transpose(2, 0, 1)
        seen = np.stack([map_coordinates(one, places, order=1, mode="nearest") for one in colors])
        slope = np.linalg.norm(np.gradient(seen, steps, axis=2), axis=0)
        slope = gaussian_filter1d(slope, 2.2, axis=0, mode="wrap")
        votes = (slope + FAINT / 3) ** 3 * np.exp(-0.5 * (steps / (sigma * cell)) ** 2)
        votes /= votes.sum(1, keepdims=True)
        edge = (votes * slope).sum(1)
        # A mask errs alike along a stretch. A lone jump is to a print or a glint near the edge.
        usual = median_filter(shift := votes @ steps, min(STRETCH, len(curve) // 2), mode="wrap")
        moved = curve + normals * (usual + (shift - usual).clip(-JUMP * cell, JUMP * cell))[:, None]
        curve = _smoothed(moved / cell, 0.1 + edge / (edge + FAINT)) * cell
    return curve


def _smoothed(points: np.ndarray, trust: np.ndarray) -> np.ndarray:
    """The closed curve near these points whose curvature changes in the fewest places."""
    from scipy import sparse
    from scipy.sparse.linalg import spsolve

    count = len(points)
    step = sparse.diags([-1.0, 1.0, 1.0], [0, 1, 1 - count], (count, count), "csr")
    bends = sparse.vstack([step @ step, step @ step @ step])
    most, slight = np.repeat(STIFFNESS, count), np.repeat(SLIGHT, count)
    stiffness = np.full(2 * count, 0.3)
    for _ in range(REWEIGHTINGS):
        system = sparse.diags(trust) + bends.T @ sparse.diags(stiffness) @ bends
        curve = spsolve(system.tocsc(), trust[:, None] * points)
        stiffness = most / (1 + np.linalg.norm(bends @ curve, axis=1) / slight) ** 1.6
    return curve


def _spaced(curve: np.ndarray, step: float) -> np.ndarray:
    closed = np.concatenate([curve, curve[:1]])
    along = np.append(0, np.linalg.norm(np.diff(closed, axis=0), axis=1).cumsum())
    even = np.linspace(0, along[-1], max(8, round(along[-1] / step)), endpoint=False)
    return np.stack([np.interp(even, along, axis) for axis in closed.T], 1)


def _normals(curve: np.ndarray) -> np.ndarray:
    """They point inside."""
    ahead = np.roll(curve, -1, 0) - np.roll(curve, 1, 0)
    return ahead[:, ::-1] * (1, -1) / (np.linalg.norm(ahead, axis=1, keepdims=True) + 1e-9)
