"""How much of each pixel is sky, down to twigs and wires that are thinner than a pixel.

The sky is smooth, so its color behind a tree follows from the open sky nearby. First the pixels
that are all sky are found, with those in gaps. Any other pixel near them is a mixture, and its
alpha is its place between the sky's color and that of the thing in front.
"""

import torch
from torch import Tensor

from .affinity import snapped
from .color import length, luminance, to_lab
from .masks import components, distance_from
from .smoothing import smoothstep
from .spatial import closed, dilate, erode, gaussian, opened, size_of
from .spreading import spread

# Lengths are shares of the longer side, and colors are distances in sRGB.
OUTLINE_ERROR = 0.012  # how far a rough outline may be from the true one
TWIG = 0.004  # the half width of what a rough mask may have passed over
SMOOTH, CLOUD = 0.03, 0.12  # what varies more than this, or is this much darker, is no open sky
PALETTE = 48  # samples of the sky's colors
SAME, ALIKE = 0.075, 0.16  # from those: sky beside the outline, and the rim of a gap
GAP, IF_BLUE, IF_POROUS = 0.022, 0.035, 0.07  # a gap's mean distance, and what is added to it
EVIDENCE = 0.02  # by which all the pixels of a gap in a solid thing must undercut that, in sum
BLUE, GREEN = 0.2, 0.025  # blue less red, in a clear sky; green less the others, among leaves
PALEST = 0.5  # a share of the way to white
DARK = 0.15  # a twig's share of the sky's brightness
FAINT = 0.08  # a thing nearer to the sky's color cannot be unmixed from it
SNAP, WIRE = 0.06, 0.06  # alphas this near to 0 or 1 are noise; the grain of a sky has less opacity


def sky_matte(rgb: Tensor, rough: Tensor, porous: Tensor, possible: Tensor) -> Tensor:
    """All are (1 or 3, H, W). Gaps are sought where `possible`, and twigs where `porous`."""
    side = max(size_of(rgb))
    error, twig = (max(2, round(share * side)) for share in (OUTLINE_ERROR, TWIG))
    inside, soft = closed(rough > 0.5, twig), gaussian(rgb, 0.6)
    if not (pure := _pure(soft, erode(inside, error // 2), error)).any():
        return inside.float()

    sky = spread(soft, pure.float())
    apart, blue = _from_the_sky(soft, sky, pure), smoothstep((sky[2:] - sky[:1]) / BLUE)
    depth = (distance_from(~inside) - distance_from(inside)) / error
    # Roofs and surf have the color of a gray sky, but hardly that of a blue one.
    telling = possible * (1 + 2 * blue.maximum(porous))
    odds = (3 * (1 - apart / SAME)).clamp(min=-5).minimum(telling) + (2 * depth).clamp(-4, 2.5)
    is_open = snapped(odds, to_lab(soft), 8 * error) > 0
    posts = _pale_posts(luminance(rgb), luminance(sky), twig, 3 * error)

    # Gaps need a closer match in a solid thing than among leaves.
    green = gaussian((rgb[1:2] - rgb[::2].amax(0)).clamp(min=0), error)
    leafy = porous.maximum(smoothstep(green / GREEN) * blue)
    # Sky low behind trees is often paler than the sky above them.
    paler = ((luminance(rgb) - luminance(sky)) / (1.01 - luminance(sky))).clamp(0, PALEST)
    apart = length(rgb - sky - (1 - sky) * leafy * paler)[None]
    apart = apart.lerp(apart.minimum(_from_the_sky(rgb, sky, pure)), leafy)
    is_open |= _gaps(apart, is_open, possible * (GAP + IF_BLUE * blue + IF_POROUS * leafy), leafy)

    # The rest is unmixed: beside the open sky, and wherever twigs may stand in front of it.
    clear, cleared, depth = erode(is_open, 1), closed(soft, 1), depth.clamp(0, 1)
    is_light = cleared.amax(0) > sky.amax(0) - CLOUD * (1.2 - porous)
    sky = spread(cleared, (pure | clear & is_light).float())
    alpha = _unmixed(rgb, sky, is_open, twig) * gaussian(dilate(is_open, twig).float(), 0.7)
    thin = ~dilate(opened(~is_open, twig), 1)
    amid = porous * smoothstep(gaussian(is_open.float(), 3 * error) / 0.1)
    amid = gaussian(amid.maximum(thin).maximum(depth), 0.7)
    alpha = alpha.lerp(alpha.maximum(_through_twigs(rgb, sky, blue)), amid)
    alpha = ((alpha - SNAP) / (1 - 2 * SNAP)).clamp(0, 1)
    alpha = alpha.lerp(1 - _wires(rgb, clear, error), clear * (1 - porous * (1 - depth)))
    return alpha * (1 - posts)


def _pure(rgb: Tensor, core: Tensor, reach: int) -> Tensor:
    """The core without the branches and poles that a rough mask takes in."""
    value = rgb.amax(0, keepdim=True)  # blue sky between clouds has as much as they have
    is_smooth = dilate(length(rgb - gaussian(rgb, 1.5))[None], 1) < SMOOTH
    return core & is_smooth & (value > closed(value, 2 * reach) - CLOUD)


def _from_the_sky(rgb: Tensor, sky: Tensor, pure: Tensor) -> Tensor:
    """The distance to the sky nearby, or to a color that it has elsewhere."""
    colors = sky[:, pure[0]].T
    palette, gaps = colors[:1], torch.full_like(colors[::7, 0], 2)
    for _ in range(PALETTE):  # each is the farthest from those before it
        gaps = gaps.minimum(length((colors[::7] - palette[-1]).T))
        palette = torch.cat([palette, colors[::7][gaps.argmax()][None]])
    nearest = torch.cdist(rgb.flatten(1).T, palette).amin(1).view_as(pure)
    return length(rgb - sky)[None].minimum(nearest + 0.015)


def _gaps(apart: Tensor, is_open: Tensor, limit: Tensor, porous: Tensor) -> Tensor:
    """Patches that have the sky's color up to their rim. A wall shades off into other colors."""
    patches = components((apart < ALIKE) & ~is_open)
    weight = (erode(patches > 0, 1) + 0.1 * (apart == erode(apart, 1))).flatten()
    grain = (apart - gaussian(apart, 1.0)).abs() * erode(patches > 0, 2)
    excess = weight * (apart + 2 * grain - limit).flatten()
    excess = patches.flatten().cpu().bincount(excess.cpu()).to(apart)
    is_gap = (patches > 0) & (excess[patches] < -EVIDENCE * (1 - porous))
    return is_gap & (apart < 2 * limit + SAME / 2)


def _unmixed(rgb: Tensor, sky: Tensor, is_open: Tensor, reach: int) -> Tensor:
    """Each pixel's place between the color of the thing beside it and the sky's."""
    apart = length(rgb - sky)[None]
    is_solid = ~is_open & (~dilate(is_open, reach) | (apart >= dilate(apart, 1)))
    thing = spread(rgb, is_solid.float())
    contrast = length(sky - thing)[None]
    along = ((rgb - thing) * (sky - thing)).sum(0, keepdim=True) / (contrast.square() + 1e-6)
    trust = smoothstep(contrast / FAINT - 0.5)
    return gaussian(is_open.float(), 0.7).lerp(along.clamp(0, 1), trust)


def _through_twigs(rgb: Tensor, sky: Tensor, blue: Tensor) -> Tensor:
    """No pixel shows the full color of a twig or a wire, so they are taken to be dark."""
    share = (rgb / sky.clamp(min=0.05)).amin(0, keepdim=True)
    tint, own = rgb - luminance(rgb), sky - luminance(sky)
    key = (tint * own).sum(0, keepdim=True) / (length(own).square() + 1e-4)
    alpha = ((share - DARK) / (1 - DARK)).clamp(0, 1)
    is_mixture = smoothstep(length(tint - alpha * own), 0.17, 0.07)
    return alpha.lerp(alpha.minimum(key.clamp(min=0) * 1.3), blue) * is_mixture


def _wires(rgb: Tensor, clear: Tensor, reach: int) -> Tensor:
    """The opacity of fine dark lines in the open sky, where they stand out from its own grain."""
    value = (luminance(rgb) + rgb.amax(0)) / 2
    dip = (1 - (value + DARK / 2) / (closed(value, 1) + DARK / 2)) / (1 - DARK)
    grain = gaussian(dip.clamp(max=WIRE) * clear, 2 * reach) / gaussian(clear + 1e-3, 2 * reach)
    lines = components(dip > WIRE / 4 + 2.5 * grain, diagonal=True)
    ink = lines.flatten().cpu().bincount(dip.flatten().cpu()).to(dip)
    return dip.clamp(max=1) * (lines > 0) * smoothstep(ink[lines] / (0.2 + 60 * grain) - 1)


def _pale_posts(light: Tensor, sky: Tensor, width: int, height: int) -> Tensor:
    """What is lighter than the sky and than both of its sides, narrow and tall, as no cloud is."""
    beside = opened(light[..., None], width + 1)[..., 0]
    posts = smoothstep((light - beside.maximum(sky)) / FAINT * 2 - 0.5)
    posts *= erode(light, 2) > sky - FAINT  # beside a dark thing, it is the halo of sharpening
    tall = erode(dilate(dilate(posts, 1).mT[..., None], 2), height // 2)
    return posts * smoothstep(2 * dilate(tall, height // 2)[..., 0].mT - 1)
