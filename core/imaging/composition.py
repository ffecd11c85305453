"""Where a window of a given size holds a subject best. Each axis is solved alone."""

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor

from .coordinates import Box, Size

# Costs, against 1 for a window that is off the subject's middle by its own length.
LOST, LOST_HEAD = 3.0, 8.0  # for all of it
CLIPPED = 0.4  # for an end of the subject that the picture showed whole
TOP_HEAVY = 0.6  # how much more a subject's top counts than its middle
TAIL = 0.005  # of the weights lie beyond either end of the subject
BREATH = 0.04  # of the window, left beyond the subject or a head
FLOOR = 0.002  # every place weighs this much, so a picture with no subject keeps its middle


def best_window(frame: Size, size: Size, weights: Tensor, heads: Sequence[Box] = ()) -> Box:
    """`weights` is (1, h, w), at any size. `heads` are in `frame`."""
    across, down = weights[0].mean(0).cpu(), weights[0].mean(1).cpu()
    left = _start(across, frame.width, size.width, [(b.left, b.right) for b in heads], 0)
    top = _start(down, frame.height, size.height, [(b.top, b.bottom) for b in heads], TOP_HEAVY)
    return Box.around(left + size.width / 2, top + size.height / 2, size, frame)


def _start(
    profile: Tensor, length: int, window: int, heads: list[tuple[int, int]], lean: float
) -> int:
    profile = F.interpolate(profile[None, None].double(), length)[0, 0]
    profile = (profile - FLOOR).clamp(min=1e-9)
    below = profile.cumsum(0) / profile.sum()
    first, last = (int((below < share).sum()) for share in (TAIL, 1 - TAIL))
    held = F.pad((profile * (1 + lean * (1 - 2 * below))).cumsum(0), (1, 0))
    starts, breath = torch.arange(max(length - window, 0) + 1), BREATH * window
    stops = (starts + window).clamp(max=length)

    cost = LOST * (1 - (held[stops] - held[starts]) / held[-1])
    cost += (starts + stops - first - last - 1).abs() / (2 * window)
    cost += CLIPPED * (1 + lean) * (first > breath) * ((starts - first) / breath + 1).clamp(0, 1)
    cost += CLIPPED * (last < length - breath) * ((last - stops) / breath + 1).clamp(0, 1)
    for low, high in heads:
        outside = (starts - low + breath).clamp(min=0) + (high + breath - stops).clamp(min=0)
        cost += LOST_HEAD * (outside / (high - low)).clamp(max=1)
    return int(cost.argmin())
