"""No-reference quality: BRISQUE's natural-scene statistics, scored as NIQE does.

Mittal, Moorthy and Bovik (2012) fit generalized Gaussians to locally normalized luma and to the
products of its neighbors. Mittal, Soundararajan and Bovik (2013) take the distance between a
picture's patches and those of good photos, so that no opinion scores are needed.
"""

from collections.abc import Sequence

import torch
from torch import Tensor

from ..imaging import color, spatial
from .priors import priors

PIXELS = 512 * 384
PATCH = 48
WINDOW_SIGMA = 7 / 6
NEIGHBORS = ((0, 1), (1, 0), (1, 1), (1, -1))

_SHAPES = torch.linspace(0.2, 6, 581)
# E[|x|]² / E[x²] of a generalized Gaussian of each shape. It rises with the shape.
_RATIOS = (2 * (2 / _SHAPES).lgamma() - (1 / _SHAPES).lgamma() - (3 / _SHAPES).lgamma()).exp()


def unnaturalness(images: Sequence[Tensor]) -> list[float]:
    """NIQE's distance for each: about 3 for a good photo, and 0 for one too small to tell."""
    return [_distance(features.double()) for features in patch_features(images)]


def patch_features(images: Sequence[Tensor]) -> list[Tensor]:
    """For each, (patches, 36) on the CPU: 18 statistics at each of two scales."""
    each = [_moments(rgb) for rgb in images]
    return list(_fitted(torch.cat(each).cpu()).split([len(moments) for moments in each]))


def normalized(luma: Tensor, floor: float = 1.0) -> Tensor:
    """Each pixel less its neighbors' mean, over their deviation. `luma` runs to 255."""
    centered = luma - spatial.gaussian(luma, WINDOW_SIGMA)
    return centered / (spatial.gaussian(centered.square(), WINDOW_SIGMA).sqrt() + floor)


def _distance(features: Tensor) -> float:
    if len(features) < 2:
        return 0.0
    good = priors("quality")
    apart = features.mean(0) - good["mean"]
    pooled = (features.T.cov() + good["covariance"]) / 2 + 1e-6 * torch.eye(len(apart))
    return (apart @ torch.linalg.solve(pooled, apart)).clamp(min=0).sqrt().item()


def _moments(rgb: Tensor) -> Tensor:
    """(patches, scales, fields, 3). The fields are the luma and its product with each neighbor."""
    size = spatial.size_of(rgb).within(PIXELS)
    rows, columns = size.height // PATCH, size.width // PATCH
    if not rows * columns:
        return rgb.new_zeros(0, 2, 1 + len(NEIGHBORS), 3)
    luma = 255 * spatial.resize(color.luminance(rgb), size)[:, : rows * PATCH, : columns * PATCH]
    halved = spatial.resize(luma, spatial.size_of(luma).scaled(0.5))
    return torch.stack([_by_patch(luma, PATCH), _by_patch(halved, PATCH // 2)], 1)


def _by_patch(luma: Tensor, side: int) -> Tensor:
    """The spread below zero, the spread above it, and E[|x|]² / E[x²]."""
    field = normalized(luma)[0]
    fields = torch.stack([field, *(field * field.roll(shift, (0, 1)) for shift in NEIGHBORS)])
    values = fields.unfold(1, side, side).unfold(2, side, side).reshape(len(fields), -1, side**2)
    below = (values < 0).sum(-1)
    left = values.clamp(max=0).square().sum(-1) / below.clamp(min=1)
    right = values.clamp(min=0).square().sum(-1) / (side**2 - below).clamp(min=1)
    ratio = values.abs().mean(-1).square() / (values.square().mean(-1) + 1e-8)
    return torch.stack([(left + 1e-8).sqrt(), (right + 1e-8).sqrt(), ratio], -1).transpose(0, 1)


def _fitted(moments: Tensor) -> Tensor:
    """An asymmetric generalized Gaussian for each field: shape, mean and the two spreads."""
    left, right, ratio = moments.unbind(-1)
    skew = left / right
    ratio = ratio * (skew**3 + 1) * (skew + 1) / (skew**2 + 1) ** 2
    index = torch.searchsorted(_RATIOS, ratio).clamp_(max=len(_SHAPES) - 1)
    fits = torch.stack([_SHAPES[index], (right - left) * _RATIOS[index].sqrt(), left, right], -1)
    # The luma itself is symmetric, so it has only a shape and one spread.
    own = torch.stack([_SHAPES[index], (left + right) / 2], -1)[:, :, 0]
    return torch.cat([own, fits[:, :, 1:].flatten(2)], 2).flatten(1)
