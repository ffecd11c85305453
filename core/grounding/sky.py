"""The sky, which is in too many pieces for SAM."""

from ..imaging import spatial
from ..imaging.matte_net import sky_matte
from ..imaging.smoothing import smoothstep
from ..picture.region import Region
from . import masks
from .features import ImageFeatures
from .instances import Instance
from .stuff_head import surface_chance

MATTED = "the sky matte"
GROUND = ("water", "grass", "snow", "dirt", "road", "floor")  # it mirrors the sky, and has no gaps

# Set on the tuning photos.
POROUS = (0.12, 0.5)  # the chance that what is not sky is trees
BELOW_SKY = 24  # no sky is sought this many rows of the grid below the open sky


def matted_sky(features: ImageFeatures, pieces: list[Instance]) -> list[Instance]:
    """One instance, with what shows of the sky through trees."""
    if not pieces:
        return []
    sky = masks.union([one.logits for one in pieces if one.logits is not None]) > 0
    rows = spatial.dilate(sky.any(1, keepdim=True).flip(0).cumsum(0).flip(0) > 0, BELOW_SKY)
    trees, heaven = (surface_chance(features, (name,)) for name in ("trees", "sky"))
    porous = smoothstep(trees / (1.15 - heaven), *POROUS)
    possible, size = rows * (1 - surface_chance(features, GROUND)), spatial.size_of(features.rgb)
    maps = (spatial.resize(one[None].float(), size) for one in (sky, porous * rows, possible))
    # Its edges are fitted already, unless the picture is larger than the matte.
    region = Region(
        sky_matte(features.rgb, *maps), rough=size != features.version.size, source=MATTED
    )
    return [Instance.of(region, pieces[0].chance, pieces[0].label, pieces[0].source)]
