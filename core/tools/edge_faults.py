"""Measures what a retoucher looks for along a cut-out's edge, against its photo."""

from torch import Tensor

from ..imaging import spatial
from ..imaging.color import length
from ..imaging.masks import components, without_specks
from ..imaging.outline import FAINT, cell_of
from ..imaging.spreading import spread
from ..picture import Picture
from ..picture.cutout import Cutout
from ..values.doubt import Doubt, falling_chance

MEASURED_PIXELS = 512 * 512
SMALL_PIECE = 0.03  # of the largest
DISTINCT = 0.25  # in sRGB, between the subject and its old background

# By cause: what may be wrong, and the size at which that is as likely as not. Set on tuning photos.
FAULTS = {
    "edge_unseen": ("The photo shows no edge along a part of the outline, so it is a guess.", 0.16),
    "edge_rough": ("The outline may be ragged.", 0.07),
    "crumbs": ("Small loose pieces are left beside the subject.", 1.0),
    "fringe": ("The old background's color may cling to the edge.", 0.15),
}


def edge_doubts(cutout: Cutout | None, source: Picture) -> list[Doubt]:
    sizes = fault_sizes(cutout, source)
    return [
        Doubt(text, falling_chance(sizes[cause] / even, 3), topic="region", cause=cause)
        for cause, (text, even) in FAULTS.items()
        if cause in sizes
    ]


def fault_sizes(cutout: Cutout | None, source: Picture) -> dict[str, float]:
    """A count of crumbs, and shares of the outline. A matte that was given is not measured."""
    if cutout is None or cutout.depth is None:
        return {}
    small = source.size.within(MEASURED_PIXELS)
    seen, kept, alpha, back = (
        spatial.resize(one, small)
        for one in (source.rgb, cutout.lifted(source).rgb, cutout.alpha, cutout.back)
    )
    inside, cell = alpha > 0.5, cell_of(alpha)
    line, deep = inside & ~spatial.erode(inside, 1), spatial.erode(inside, round(5 * cell))
    blurred = spatial.gaussian(seen, 0.5 * cell)
    step = length(spatial.dilate(blurred, 1) - spatial.erode(blurred, 1))
    is_ragged = (spatial.gaussian(alpha, 2 * cell) - 0.55).abs() > 0.2  # on a straight edge, 0
    own = spread(seen, deep.float())
    is_old = (length(own - back) > DISTINCT) & (2 * length(kept - back) < length(kept - own))
    loose = without_specks(inside, 1e-3) & ~without_specks(inside, SMALL_PIECE)

    def share(where: Tensor) -> float:
        return float((where & line).sum() / line.sum().clamp(min=1))

    return {
        "edge_unseen": share(step < 2 * FAINT),
        "edge_rough": share(is_ragged & (step < DISTINCT)),
        "crumbs": float(components(loose, diagonal=True).max()),
        "fringe": share(is_old),
    }
