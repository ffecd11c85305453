"""How much of each pixel is sky, down to twigs and wires that are thinner than a pixel.

The sky is smooth, so its color behind a tree follows from the open sky nearby. A pixel's alpha is
its place between that color and the color of the darkest things around it.
"""

from torch import Tensor

from .color import luminance
from .masks import joined_to
from .smoothing import smoothstep
from .spatial import closed, dilate, erode, gaussian, opened, resize, size_of
from .spreading import spread

# Lengths are shares of the longer side, and colors are distances in sRGB.
OUTLINE_ERROR = 0.012  # how far a rough outline may be from the true one
MISSED = 4  # outline errors: how far the sky's own color is followed past the rough outline
TWIG = 0.004  # the half width of what a rough mask may have passed over
CLOUD = 0.12  # what is this much darker than the sky beside it is no cloud
POLE = 0.6  # of the brightness on both sides: a darker strip is no sky, even in the rough mask
SOLID, FAINT = 0.3, 0.08  # a thing this far from the sky's color is opaque, and is no longer seen
SOLID_SHARE = 0.85  # of the greatest distance from the sky nearby: such a pixel holds no sky
DARK, NOISE = 0.15, 0.1  # a twig's share of the sky's brightness; added to both
OFF_LINE = 0.12  # a color this far off the line from thing to sky is no mixture of the two
PALEST, BLUE = 0.55, 0.3  # a share of the way to white; blue less red, in a clear sky
SNAP, WIRE = 0.1, 0.03  # alphas this near to 0, and to 1, are noise


def sky_matte(rgb: Tensor, rough: Tensor, porous: Tensor) -> Tensor:
    """All are (1 or 3, H, W). Away from the `rough` sky, it is sought only where `porous`."""
    side = max(size_of(rgb))
    error, twig = (max(2, round(share * side)) for share in (OUTLINE_ERROR, TWIG))
    inside = closed(rough > 0.5, twig)  # wires are cut out again below
    core = erode(inside, error)
    if not core.any():
        return inside.float()

    cleared = closed(gaussian(rgb, 0.7), twig)  # without what is thin and dark
    sky = _open_sky(cleared, core)
    # Sky low behind trees is often paler than the sky above them.
    paler = (luminance(cleared) - luminance(sky)) / (1.01 - luminance(sky))
    sky = sky + (1 - sky) * porous * paler.clamp(0, PALEST)
    value = cleared.amax(0, keepdim=True)
    core &= ~dilate(value < POLE * closed(value, error), twig)
    same = 1 - smoothstep(2 * _distance(rgb, sky) / FAINT - 0.75)
    unmixed, contrast = _unmixed(rgb, sky, ~core, 2 * twig)
    alpha = gaussian(rough, 1.0).maximum(same).lerp(unmixed, smoothstep(contrast / FAINT - 1))
    is_clear = _distance(cleared, sky) < FAINT
    is_cloud = erode(inside, twig) & (luminance(cleared) > luminance(sky))
    # No pixel shows the full color of a twig or a wire, so they are taken to be dark.
    is_open = core | is_cloud | dilate(is_clear, 1) & dilate(inside, error)
    shown = (luminance(rgb) + NOISE) / (luminance(cleared) + NOISE)
    alpha = alpha.lerp(((shown - DARK) / (1 - DARK)).clamp(0, 1), gaussian(is_open.float(), 0.7))

    # Sails, walls and pale leaves can have the color of a gray sky, but hardly that of a blue one.
    blue = smoothstep((sky[2:] - sky[:1]) / BLUE)
    missed = is_clear & dilate(inside, MISSED * error) & (porous.maximum(blue) > 0.5)
    missed = joined_to(inside, missed)
    is_gap = (alpha > 0.75 - 0.35 * blue) & ((contrast > SOLID) | (erode(same, 1) > 0.5))
    near = dilate(inside, error // 2) | dilate(missed, twig)
    alpha = alpha * gaussian(near.float().maximum(porous * dilate(is_gap, twig)), 1.0)
    alpha = alpha * (1 - _pale_posts(luminance(rgb), luminance(sky), twig, 3 * error))
    return ((alpha - SNAP) / (1 - SNAP - WIRE)).clamp(0, 1)


def _pale_posts(light: Tensor, sky: Tensor, width: int, height: int) -> Tensor:
    """What is lighter than the sky and than both of its sides, narrow and tall, as no cloud is."""
    beside = opened(light[..., None], width + 1)[..., 0]
    posts = smoothstep((light - beside.maximum(sky)) / FAINT * 2 - 0.5)
    tall = erode(dilate(dilate(posts, 1).mT[..., None], 2), height // 2)
    return posts * smoothstep(2 * dilate(tall, height // 2)[..., 0].mT - 1)


def _unmixed(rgb: Tensor, sky: Tensor, things: Tensor, reach: int) -> tuple[Tensor, Tensor]:
    """Each pixel's place between the nearest thing's color and the sky's, and their distance."""
    apart = _distance(rgb, sky)
    is_solid = things & (apart > FAINT) & (apart >= SOLID_SHARE * dilate(apart, reach))
    thing = spread(rgb, is_solid.float())
    line, contrast = sky - thing, _distance(sky, thing)
    along = (((rgb - thing) * line).sum(0, keepdim=True) / (contrast.square() + 1e-6)).clamp(0, 1)
    off_line = _distance(rgb, thing + along * line)
    return along * (1 - smoothstep(off_line / OFF_LINE - 0.5)), contrast


def _open_sky(cleared: Tensor, core: Tensor) -> Tensor:
    """The sky's color everywhere. Branches that the rough mask took in do not count."""
    size = size_of(cleared)
    small = size.scaled(1 / 4)
    colors, known = resize(cleared, small), (resize(core.float(), small) > 0.5).float()
    light = luminance(colors)
    known = known * (light >= dilate(light * known, 3) - CLOUD)
    return resize(spread(colors, known), size)


def _distance(one: Tensor, other: Tensor) -> Tensor:
    return (one - other).square().sum(0, keepdim=True).sqrt()
