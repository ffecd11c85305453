"""Where a window of a given size holds a subject best. Each axis is solved alone."""

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor

from .coordinates import Box, Size
from .spatial import bounds, centers

# Costs, against 1 for a window that is off the subject's middle by its own length.
LOST, LOST_HEAD = 3.0, 8.0  # for all of it
CUT, JAMMED = 0.4, 0.1  # for an end of the subject that the picture showed whole
TOP_HEAVY = 0.6  # how much more a subject's top counts than its middle
BREATH = 0.04  # of the window, left beyond the subject or a head
AT_EDGE = 0.01  # of the side: the picture itself cuts a subject that ends this near its edge


def extent(weights: Tensor, frame: Size) -> Box | None:
    """What is to be kept whole. Weights under a half only draw the window toward them."""
    return (box := bounds(weights > 0.5)) and box.to(frame)


def disc(size: Size, like: Tensor) -> Tensor:
    """(1, H, W): the largest circle, antialiased."""
    x, y = (centers(side, like) * side / 2 for side in size)
    return (min(size) / 2 + 0.5 - torch.hypot(x, y[:, None])).clamp_(0, 1)[None]


def best_window(frame: Size, size: Size, weights: Tensor, heads: Sequence[Box] = ()) -> Box:
    """`weights` is (1, h, w), at any size. `heads` are in `frame`."""
    boxes = [extent(weights, frame) or Box.whole(frame), *heads]
    across, down = weights[0].mean(0).cpu(), weights[0].mean(1).cpu()
    left = _start(across, frame.width, size.width, [(b.left, b.right) for b in boxes], 0)
    top = _start(down, frame.height, size.height, [(b.top, b.bottom) for b in boxes], TOP_HEAVY)
    return Box.around(left + size.width / 2, top + size.height / 2, size, frame)


def _start(
    profile: Tensor, length: int, window: int, spans: list[tuple[int, int]], lean: float
) -> int:
    (first, last), *heads = spans
    profile = F.interpolate(profile[None, None].double(), length)[0, 0] + 1e-9
    below = profile.cumsum(0) / profile.sum()
    held = F.pad((profile * (1 + lean * (1 - 2 * below))).cumsum(0), (1, 0))
    starts, breath = torch.arange(max(length - window, 0) + 1), BREATH * window
    stops = (starts + window).clamp(max=length)

    cost = LOST * (1 - (held[stops] - held[starts]) / held[-1])
    cost += (starts + stops - first - last).abs() / (2 * window)
    for room, left, weight in ((first, first - starts, 1 + lean), (length - last, stops - last, 1)):
        if room > AT_EDGE * length:  # squared, so that scarce room is shared evenly
            cost += CUT * weight * (left < 0) + JAMMED * (1 - left / breath).clamp(0, 1) ** 2
    for low, high in heads:
        outside = (starts - low + breath).clamp(min=0) + (high + breath - stops).clamp(min=0)
        cost += LOST_HEAD * (outside / (high - low)).clamp(max=1) ** 2
        cost += CUT * ((starts > low) | (stops < high))
    return int(cost.argmin())
