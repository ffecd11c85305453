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
UNSEEN = 0.16  # of the outline: with so much unseen, a fault is as likely as not
GUESSED = "The photo shows no edge along a part of the outline, so it is a guess."
CRUMBS = "Small loose pieces are left beside the subject."


def edge_doubts(cutout: Cutout | None, source: Picture) -> list[Doubt]:
    """A matte that was given is not measured."""
    if cutout is None or cutout.depth is None:
        return []
    small = source.size.within(MEASURED_PIXELS)
    inside = spatial.resize(cutout.alpha, small) > 0.5
    blurred = spatial.gaussian(spatial.resize(source.rgb, small), 0.5 * cell_of(inside))
    step = length(spatial.dilate(blurred, 1) - spatial.erode(blurred, 1))
    line = inside & ~spatial.erode(inside, 1)
    unseen = float((line & (step < 2 * FAINT)).sum() / line.sum().clamp(min=1))
    loose = without_specks(inside, 1e-3) & ~without_specks(inside, SMALL_PIECE)
    crumbs = float(components(loose, diagonal=True).max())
    return [
        Doubt(GUESSED, falling_chance(unseen / UNSEEN, 3), topic="region", cause="edge_unseen"),
        Doubt(CRUMBS, falling_chance(crumbs, 3), topic="region", cause="crumbs"),
    ]
