"""The sky, which is in too many pieces for SAM."""

from ..imaging import spatial
from ..imaging.sky_matte import sky_matte
from ..picture.region import Region
from . import masks
from .features import ImageFeatures
from .instances import Instance
from .stuff_head import surface_chance

# Set on the tuning photos.
POROUS = 0.25  # a chance of sky or trees
BELOW_SKY = 24  # no sky is sought this many rows of the grid below the open sky


def matted_sky(features: ImageFeatures, pieces: list[Instance]) -> list[Instance]:
    """One instance, with what shows of the sky through trees."""
    if not pieces:
        return []
    sky = masks.union([one.logits for one in pieces if one.logits is not None]) > 0
    rows = spatial.dilate(sky.any(1, keepdim=True).flip(0).cumsum(0).flip(0) > 0, BELOW_SKY)
    porous = surface_chance(features, ("sky", "trees")) / POROUS - 1
    zone, size = porous.clamp(0, 1) * rows, spatial.size_of(features.rgb)
    matte = sky_matte(features.rgb, *(spatial.resize(m[None].float(), size) for m in (sky, zone)))
    # Its edges are fitted already, unless the picture is larger than the matte.
    region = Region(matte, rough=size != features.version.size, source="the sky matte")
    return [Instance.of(region, pieces[0].chance, pieces[0].label, pieces[0].source)]
