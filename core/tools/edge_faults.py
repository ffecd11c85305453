"""Measures what a retoucher looks for along a cut-out's edge, against its photo."""

from ..imaging import spatial
from ..imaging.color import length
from ..imaging.masks import components, without_specks
from ..imaging.outline import FAINT, cell_of
from ..picture import Picture
from ..picture.cutout import Cutout
from ..values.doubt import Doubt, falling_chance

MEASURED_PIXELS = 512 * 512
SMALL_PIECE = 0.03  # of the largest

# By cause: what may be wrong, and the size at which that is as likely as not. Set on tuning photos.
FAULTS = {
    "edge_unseen": ("The photo shows no edge along a part of the outline, so it is a guess.", 0.16),
    "crumbs": ("Small loose pieces are left beside the subject.", 1.0),
}


def edge_doubts(cutout: Cutout | None, source: Picture) -> list[Doubt]:
    sizes = fault_sizes(cutout, source)
    return [
        Doubt(text, falling_chance(sizes[cause] / even, 3), topic="region", cause=cause)
        for cause, (text, even) in FAULTS.items()
        if cause in sizes
    ]


def fault_sizes(cutout: Cutout | None, source: Picture) -> dict[str, float]:
    """A count of crumbs, and a share of the outline. A matte that was given is not measured."""
    if cutout is None or cutout.depth is None:
        return {}
    small = source.size.within(MEASURED_PIXELS)
    seen, alpha = (spatial.resize(one, small) for one in (source.rgb, cutout.alpha))
    inside, cell = alpha > 0.5, cell_of(alpha)
    line = inside & ~spatial.erode(inside, 1)
    blurred = spatial.gaussian(seen, 0.5 * cell)
    step = length(spatial.dilate(blurred, 1) - spatial.erode(blurred, 1))
    loose = without_specks(inside, 1e-3) & ~without_specks(inside, SMALL_PIECE)
    return {
        "edge_unseen": float((line & (step < 2 * FAINT)).sum() / line.sum().clamp(min=1)),
        "crumbs": float(components(loose, diagonal=True).max()),
    }
