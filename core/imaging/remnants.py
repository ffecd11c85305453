"""What a hole would leave orphaned beside it: a paw, a held stick, or shade."""

import torch
from torch import Tensor

from .color import length, to_lab
from .coordinates import Box
from .masks import components, distance_from, joined_to, side_of
from .rays import guessed
from .spatial import border, bounds, dilate, gaussian, opened, resize, size_of
from .spreading import median, spread

WIDTH = 56  # pixels to which a wider thing is reduced. All lengths are in those
REACH, LEAST_REACH = 0.7, 20  # of its width, and in pixels: how far the ground is predicted
FINE, BROAD = 0.6, 2.0  # σ at which parts, and shade, are seen
FAINTEST, LARGEST = 10.0, 0.2  # of a part: ΔE, and its share of the hole's area
CLEAR, CLEAR_IF_ALIEN = 2.5, 6.0  # times the misfit around it, if it has the thing's color, or not
GRAZED = 1.5  # of its side: a solid blot that touches the hole by less is a thing of its own
FAINTEST_SHADE, CLEAR_SHADE = 0.6, 1.5  # in L*, and times what the prediction may miss by
LEAST_SHADE = 0.03  # of the hole's area
ALONE = 2.5  # times what the prediction does miss by around it. Softer shade needs less
CALM = 7.0  # L*: where it misses by more, a dark patch is only scenery
# Of a shadow's depth: what its ground may vary by, and how much less if it is of the hole's size.
UNEVEN, STRICTER = 0.4, 0.22
TIP, LONGEST_TIP = 0.4, 20  # a shadow's thin end: its share of the depth, and its length
SOFT = 12.0  # L*: deeper shade lies on the ground
FOOT = 0.35  # of the thing's height: the ground lies no higher
CONTACT = 8  # this near to its foot shade is likely, and need be only half as clear
TINT = 0.7  # shade differs in color from the ground by less than this share of its darkness


def remnants(
    rgb: Tensor, thing: Tensor, hole: Tensor, shadow: Tensor, others: Tensor, width: float
) -> tuple[Tensor, Tensor]:
    """The parts and the shade beside the `hole` of a `thing` that is `width` pixels wide.

    Shade is darker than the ground that rays predict from further out. It includes what is
    confirmed of a suspected `shadow`.
    """
    found, reach = torch.zeros_like(hole).repeat(2, 1, 1), max(REACH * width, LEAST_REACH)
    box = (bounds(hole | shadow) or Box.whole(size_of(hole))).grown(round(1.7 * reach))
    values, scale = torch.cat([rgb, thing, hole, shadow, others]), min(1, WIDTH / width)
    # On the CPU: few values, and a branch for each blot.
    small = resize(values[:, box.rows, box.columns], box.size.scaled(scale)).cpu()
    body, gap, cast, rest = (small[3:] > 0.3).split(1)
    known, place = ~(gap | rest), bounds(gap)
    if place is None or not known.any():
        return found[:1], found[1:]
    lab, away = to_lab(spread(small[:3], known.float())), distance_from(gap)
    zone = dilate(cast, 6) | (away <= reach * scale)
    low = torch.arange(gap.shape[1])[:, None] > place.bottom - FOOT * place.size.height
    depth, tint, noise = _light_lost(gaussian(lab, BROAD).to(rgb), zone | ~known)
    least = FAINTEST_SHADE + CLEAR_SHADE * noise / (1 + (low & (away <= CONTACT)))
    shade = opened(zone & (depth > least) & (tint < 1 + TINT * depth) & (low | (depth < SOFT)), 1)
    labels, shade = components(shade & known), cast & known & (depth > noise / 4)
    missed = depth[dilate(shade, 6) & ~dilate(shade, 2) & known].square().mean().sqrt()
    shade &= missed < depth[shade].mean() * (UNEVEN - STRICTER * shade.sum() / gap.sum())
    for label in labels[dilate(gap | shade, 1) & (labels > 0)].unique().tolist():
        # Around a dark piece of scenery, the prediction fails too.
        patch = labels == label
        around = dilate(patch, 9) & ~dilate(patch, 3) & known & ~cast
        lost, missed = depth[patch].mean(), (depth.abs() + tint)[around].mean()
        is_alone = lost > ALONE * missed * (lost / SOFT).clamp(max=1) ** 2
        if is_alone and (missed < CALM or lost < SOFT):
            shade |= patch & (patch.sum() > LEAST_SHADE * gap.sum())
    lab = gaussian(lab, FINE)
    apart = (lab - median(lab, known & ~shade, 4)) * known
    is_dark = low & (apart[:1] < -TIP * depth[shade].mean().clamp(min=SOFT))
    tips = joined_to(shade, dilate(shade | is_dark, 1) & dilate(shade, LONGEST_TIP))
    parts = _parts(lab, length(apart)[None], to_lab(small[:3]), body, gap, rest)
    both = torch.cat([parts, shade | (tips & is_dark)])
    found[:, box.rows, box.columns] = resize(both.to(rgb), box.size) > 0.3
    return found[:1], found[1:]


def _light_lost(lab: Tensor, unknown: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Against the prediction: how much darker, how unlike in color, and what it may miss by."""
    forms = gaussian(length(lab - gaussian(lab, 3 * BROAD))[None], 3)
    ground, doubt = guessed(torch.cat([lab, forms]) / 100, unknown.to(lab))
    lost, noise = (100 * ground[:3] - lab).cpu(), 100 * (doubt + ground[3:]).cpu()
    return lost[:1], length(lost[1:])[None], noise


def _parts(
    lab: Tensor, odd: Tensor, photo: Tensor, thing: Tensor, hole: Tensor, others: Tensor
) -> Tensor:
    """Small blots and thin lines that start at the hole and end on calm ground."""
    known, parts = ~(hole | others), torch.zeros_like(hole)
    rim = dilate(hole, 1) & known
    labels = components(odd > FAINTEST, diagonal=True)
    for label in labels[rim & (labels > 0)].unique().tolist():
        near = dilate(blot := labels == label, 2)
        if not 4 <= blot.sum() <= LARGEST * hole.sum() or border(near).any() or others[near].any():
            continue
        contrast, color = odd[blot].mean(), lab[:, blot[0]].mean(1)[:, None, None]
        is_alike, around = length(photo - color)[None] < contrast / 2, dilate(near, 6) & ~near
        is_kin = is_alike[around & thing].float().mean() > 0.15
        is_whole = opened(blot, 3).any() and (blot & rim).sum() < GRAZED * side_of(blot)
        if is_whole and not is_kin:
            continue
        varies = odd[around & known].square().mean().sqrt()
        parts |= blot & (contrast > (CLEAR if is_kin else CLEAR_IF_ALIEN) * varies)
    return parts
