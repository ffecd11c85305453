"""How much of a thing's fine detail a candidate still shows in the same place."""

from torch import Tensor

from ..imaging import spatial
from .comparison import Comparison
from .view import WINDOW, View

GHOST = 0.5  # of `detail_left`: the thing still shows


def detail(view: View) -> Tensor:
    return view.lab - spatial.gaussian(view.lab, WINDOW)


def detail_left(pair: Comparison, where: Tensor) -> float:
    """The correlation of the old detail with the new, strong edges counting no more than faint."""
    old, new = (detail(view)[:, where[0]].div(3).tanh() for view in (pair.before, pair.after))
    return float((old * new).sum() / (old.norm() * new.norm() + 0.002 * old.shape[1] + 1e-6))
