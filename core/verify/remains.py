"""How much of a thing's fine detail each candidate still shows in the same place."""

from torch import Tensor

from ..imaging import spatial
from .averages import totals
from .stack import Stack
from .view import WINDOW, View

GHOST = 0.5  # of `detail_left`: the thing still shows


def detail(view: View) -> Tensor:
    return view.lab - spatial.gaussian(view.lab, WINDOW)


def detail_left(stack: Stack, where: Tensor) -> Tensor:
    """The correlation of the old detail with the new, strong edges counting no more than faint."""
    old, new = (detail(view).div_(3).tanh_() * where for view in (stack.before, stack.after))
    norms = (totals(old.square()) * totals(new.square())).sqrt_()
    return totals(old * new) / (norms + 0.002 * totals(where) + 1e-6)
