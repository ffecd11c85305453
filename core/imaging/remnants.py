"""What a mask leaves of a thing: a paw, a tail, or the shade in which it stands."""

from collections.abc import Iterator

import torch
from torch import Tensor

from .coordinates import Box
from .masks import components, distance_from
from .rays import guessed
from .shadows import shading
from .spatial import bounds, dilate, gaussian, resize, size_of
from .spreading import spread

WIDTH = 36  # pixels to which a wider thing is reduced
REACH, LEAST_REACH = 0.6, 10  # of its width, and in pixels
NOISE = 0.012  # in sRGB
FAINT, CLEAR = 1.3, 2.6  # times what the ground varies by. A blot has a core twice as odd
LARGEST = 0.27  # of the square of the thing's width
CALM, HUGS = 0.055, 0.18  # where rays disagree more, a blot must lie this near, in reaches
FOOT = 0.45  # of the thing's height: shade lies no higher
TINT = 0.5  # shade differs in log color from the ground by less than this share of its depth
OWN = 0.65  # of the colors that a part has and the ground lacks, are nearer to the thing's


def remnants(rgb: Tensor, thing: Tensor, hole: Tensor, width: float) -> tuple[Tensor, Tensor]:
    """The parts and the shade beside the `hole` of a `thing` that is `width` pixels wide.

    Both are blots that touch the hole, end near it, and do not follow from the ground beyond.
    """
    found, reach = torch.zeros_like(hole).repeat(2, 1, 1), max(REACH * width, LEAST_REACH)
    box = (bounds(hole) or Box.whole(size_of(hole))).grown(round(1.8 * reach))
    scale, values = min(1, WIDTH / width), torch.cat([rgb, thing, hole])[:, box.rows, box.columns]
    seen, body, gap = resize(values, box.size.scaled(scale)).split((3, 1, 1))
    away = distance_from(gap > 0.3) / (reach * scale)
    if (away <= 1).all() or not (gap > 0.3).any() or (top := bounds(body > 0.3)) is None:
        return found[:1], found[1:]
    colors = gaussian(spread(seen, (away > 0).float()), 0.8)
    odd, ground, doubt = oddness(colors, (away <= 1).float())
    is_calm = bool(doubt[away <= 1].mean() < CALM)
    lost = torch.cat(shading(((ground + 0.1) / (colors + 0.1)).log(), ground.square() + 0.01))
    # On the CPU: few values, and a branch for each blot.
    seen, body, away, odd, lost = (one.cpu() for one in (seen, body, away, odd, lost))
    blots, area = torch.zeros(2, *away.shape[1:]), (width * scale) ** 2
    own, beyond = seen[:, body[0] >= 0.7 * body.max()].T, seen[:, away[0] > 1].T[::3]
    for blot in _blots(odd[0] * (away[0] > 0), away[0]):
        (depth, tint), size = lost[:, blot].mean(1), int(blot.sum()) / area
        is_low = blot.nonzero()[:, 0].float().mean() > top.bottom - FOOT * top.size.height
        if (not is_calm and away[0, blot].mean() > HUGS) or size > LARGEST:
            continue
        if is_low and tint < TINT * depth:
            blots[1, blot] = 1
        else:
            near, far = (torch.cdist(seen[:, blot].T, one).amin(1) for one in (own, beyond))
            blots[0, blot] = float((far * (near < far)).sum() > OWN * far.sum() + NOISE * len(far))
    found[:, box.rows, box.columns] = resize(blots.to(rgb), box.size) > 0.2
    return found[:1], found[1:]


def oddness(colors: Tensor, zone: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """How far `zone` departs from what rays predict, that prediction, and their doubt."""
    beyond = spread(colors, 1 - zone)
    forms = gaussian(_apart(beyond, gaussian(beyond, 4)) * (1 - zone), 3)
    forms /= gaussian(1 - zone, 3).clamp(min=1e-3)
    ground, doubt = guessed(torch.cat([colors, forms]), zone)
    odd = _apart(colors, ground[:3]) / (NOISE + 0.6 * doubt + ground[3:])
    return odd, ground[:3], doubt


def _blots(odd: Tensor, away: Tensor) -> Iterator[Tensor]:
    beside = dilate(away == 0, 2)
    for least in (FAINT, CLEAR):
        labels = components(odd > least, diagonal=True)
        for label in labels[beside & (odd > least)].unique().tolist():
            if odd[blot := labels == label].max() > 2 * least and away[blot].max() < 0.92:
                yield blot


def _apart(one: Tensor, other: Tensor) -> Tensor:
    return (one - other).square().mean(0, keepdim=True).sqrt()
