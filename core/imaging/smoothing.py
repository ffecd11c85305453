"""Edge-preserving smoothing, and smooth ramps."""

from torch import Tensor

from .spatial import centers, gaussian

GRADED_REACH = 0.6  # of the frame: where a graded filter ends


def smoothstep(values: Tensor, zero: float = 0, one: float = 1) -> Tensor:
    """An S-curve from 0 at `zero` to 1 at `one`, and flat beyond them."""
    values = (values if (zero, one) == (0, 1) else (values - zero) / (one - zero)).clamp(0, 1)
    return values.square() * (3 - 2 * values)


def bend(share: Tensor, slope: Tensor | float) -> Tensor:
    """A rising curve from (0, 0) to (1, 1) that starts with `slope` and ends with its inverse."""
    return slope * share / (1 + (slope - 1) * share)


def gradient_from(side: tuple[int, int], like: Tensor) -> Tensor:
    """A graded filter for (..., H, W) values: 1 at the side that this unit vector points to."""
    x, y = centers(like.shape[-1], like), centers(like.shape[-2], like)[:, None]
    along = side[0] * x if side[0] else side[1] * y
    return smoothstep(1 - (1 - along) / (2 * GRADED_REACH))


def guided(values: Tensor, guide: Tensor, sigma: float, variance: float) -> Tensor:
    """He's guided filter: keeps edges where the local variance of `guide` exceeds `variance`.

    The guide has one channel, or as many as `values`; all of them share one measure of flatness.
    """
    mean, guide_mean = gaussian(values, sigma), gaussian(guide, sigma)
    spread = (gaussian(guide**2, sigma) - guide_mean**2).mean(0, keepdim=True).clamp_(min=0)
    together = spread
    if values is not guide:
        together = gaussian(values * guide, sigma) - mean * guide_mean
    slope = together / (spread + variance)
    return gaussian(slope, sigma) * guide + gaussian(mean - slope * guide_mean, sigma)
