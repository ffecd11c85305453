"""Corrections of one face. Each takes CIELAB and masks, and gives what to add to the picture.

`amount` is 1 for the strongest that still looks natural. Lengths follow the size of the face.
"""

import math

import torch
from torch import Tensor

from .color import from_lab, lab_to_linear, linear_to_lab, pixel, to_lab
from .masks import joined_to, side_of
from .smoothing import smoothstep
from .spatial import closed, dilate, gaussian, opened

# Set on the tuning photos. Colors are in CIELAB.
WHITE_TOOTH, TOOTH_LIFT, MAX_TOOTH_LIFT = (2.0, 3.0), 0.3, 10.0  # a* and b*; of the way to white
STAIN, MAX_STAIN = (0.25, 0.7), 15.0  # the shares of a* and b* that go. More is the light's color
RED_PUPIL, REDDER = (20.0, 28.0), 9.0  # a*: between those, this much more than the lids have
MID_EYE = 0.75  # of the depth of an eye's middle
IRIS, PUPIL = 0.12, 0.45  # an eye's excess of red or blue over green; the light that a pupil loses
ORANGE = 0.85  # b* over a*, from which it is a brown iris or skin
SHINE_FROM, MAX_SHINE = 0.3, 10.0  # L*: below the skin around, and the most that goes
SHINE_WIDTH = 0.14  # half of it
CALM_SKIN, LEAST_YELLOW, MAX_RED = 0.8, 13.0, 12.0  # a* over b*; b*; a*
KEPT_RED = 0.85  # of that ratio in the calmest skin
TAN, HEALTHY = (-2.5, 3.0, 4.0), (66.0, 17.0, 21.0)
MAX_SHADOW, CONCEALER = 16.0, 3.0  # L* below the cheek, beyond which it is a lash; and above it
UNDER_EYE, CHEEK = (0.26, 0.33, 0.19), (0.54, 0.2, 0.1)  # drop and radii, in eye distances
FILL = (1.0, 0.6, 0.7)  # shaded skin is richer than lit skin, so its color grows less
FACE_STOPS, LIT = (0.95, 1.3), 88.0  # the least and the most; skin of this L* gets no more light


def whiter_teeth(lab: Tensor, teeth: Tensor, amount: float) -> Tensor:
    """Yellow goes and light is added. The gaps and the gums stay."""
    usual = lab[:, teeth[0]].median(1).values.view(3, 1, 1)
    weight = (1.4 * gaussian(teeth.float(), max(0.6, 0.03 * side_of(teeth)))).clamp(max=1)
    weight = weight * smoothstep(3 * lab[:1] / usual[0] - 1.3)
    lift = (TOOTH_LIFT * (100 - lab[:1].maximum(usual[0]))).clamp(max=MAX_TOOTH_LIFT)
    stain = (lab[1:].minimum(usual[1:] + 5) - pixel(WHITE_TOOTH, lab)).clamp(0, MAX_STAIN)
    return amount * weight * torch.cat([lift, -pixel(STAIN, lab) * stain])


def darker_pupils(lab: Tensor, eyes: Tensor, amount: float) -> Tensor:
    """A flash adds red light. It goes, and the other channels keep the iris and catchlight."""
    reach, rgb = max(1, round(0.08 * side_of(eyes))), from_lab(lab)
    is_pure, around = lab[2:] < ORANGE * lab[1:2], dilate(eyes, 3 * reach) & ~eyes
    lids = lab[1:2][around].median()
    depth = gaussian(eyes.float(), 3 * reach)  # the corner of an eye is red too
    red = eyes & is_pure & (lab[1:2] > (lids + REDDER).clamp(*RED_PUPIL))
    red &= depth > MID_EYE * dilate(depth, 8 * reach)
    glow = joined_to(red, (red | (lab[1:2] > lids + REDDER)) & dilate(red, 4 * reach))
    core, halo = (gaussian(glow.float(), share * reach + 0.3) for share in (0.5, 1.2))
    # Where the red bleeds onto a lid, as much stays as skin has.
    inner = smoothstep(core, 0.1, 0.8) * smoothstep(gaussian(eyes.float(), reach), 0.4, 0.8)
    most = rgb[1:2] + (rgb[:1] - rgb[1:2])[around].median().lerp(IRIS * rgb[1:2], inner)
    own = torch.cat([rgb[:1].minimum(most), rgb[1:2], rgb[2:].minimum((1 + IRIS) * rgb[1:2])])
    own *= 1 - PUPIL * inner * smoothstep(core, 0.5, 1) * (1 - own[1:2])
    return smoothstep(halo, 0.02, 0.2) * (to_lab(own) - lab)


def less_shine(lab: Tensor, skin: Tensor, amount: float) -> Tensor:
    """Highlights move toward the skin around them. Broad light, such as the sun's, stays."""
    side = side_of(skin)
    fine, around = (_mean_in(lab, skin, max(0.7, share * side)) for share in (0.008, 0.1))
    level = opened(fine[:1].where(skin, around[:1]), max(1, round(SHINE_WIDTH * side)))
    level = _mean_in(level, skin, 0.04 * side).maximum(around[:1])
    over = (fine[:1] - level.clamp(min=float(fine[:1][skin].median())) + SHINE_FROM).clamp(min=0)
    dimmed = MAX_SHINE * (0.85 * over / MAX_SHINE).tanh() * smoothstep(over / 4)
    lost = (around[1:] - fine[1:]).clamp(min=0) * smoothstep(over / 8) + 0.15 * dimmed
    weight = smoothstep(fine[2:] / 4 + 1)  # what is bluish is a cap or a collar
    return amount * weight * _inland(skin, 0.02 * side) * torch.cat([-dimmed, lost])


def less_red(lab: Tensor, skin: Tensor, amount: float) -> Tensor:
    """Red patches take the hue of the calmest skin, which calms too if it is flushed."""
    side = side_of(skin)
    _, a, b = _mean_in(lab, skin, max(0.7, 0.006 * side)).split(1)
    yellow = _mean_in(lab[2:], skin, 0.08 * side).clamp(min=LEAST_YELLOW)
    calm = (a / yellow)[skin].quantile(0.3)
    calm = calm.clamp(max=CALM_SKIN).maximum(KEPT_RED * calm)  # or it would be sallow
    excess = (a - calm * yellow).clamp(0, MAX_RED)
    shift = torch.cat([0.3 * excess, -0.7 * excess, (yellow - b) * smoothstep(excess / 6) / 2])
    return amount * _covering(skin, 0.02 * side) * shift


def less_pale(lab: Tensor, skin: Tensor, amount: float) -> Tensor:
    """A light tan, which goes some of the way to a healthy color. Shade gets less."""
    usual = lab[:, skin[0]].median(1).values.view(3, 1, 1)
    shift = pixel(TAN, lab) + (pixel(HEALTHY, lab) - usual).clamp(-10, 10) * 0.35
    skin = closed(skin, round(0.02 * side_of(skin)))  # or the lids would stay gray
    weight = smoothstep(1.6 * lab[:1] / usual[0] - 0.4) * _covering(skin, 0.02 * side_of(skin))
    return amount * weight * shift


def lighter_under_eyes(lab: Tensor, parts: Tensor, amount: float) -> Tensor:
    """Each eye's hollow moves toward the color of its cheek. `parts` are the skin and each eye."""
    skin, eyes = parts[:1], parts[1:]
    if not (places := [eye.nonzero().float() for eye in eyes]):
        return torch.zeros_like(lab)
    centers = sorted((place.mean(0).tolist() for place in places), key=lambda center: center[1])
    width = max(float(place[:, 1].max() - place[:, 1].min()) + 1 for place in places)
    (top, left), (bottom, right) = centers[0], centers[-1]
    unit = max(math.hypot(right - left, bottom - top), 1.8 * width)  # as if seen from the front
    tilt = math.atan2(bottom - top, right - left)
    skin = skin & ~dilate(eyes.any(0, keepdim=True), max(1, round(0.025 * unit)))
    fine, shift = _mean_in(lab, skin, max(0.7, 0.017 * unit)), torch.zeros_like(lab)
    for center in centers:
        hollow, cheek = (_ellipse(lab, center, tilt, unit, *at) * skin for at in (UNDER_EYE, CHEEK))
        if cheek.sum() >= 1:
            gap = (lab * cheek).sum((1, 2), keepdim=True) / cheek.sum() - fine
            gap[0] += CONCEALER
            shift += hollow * gap * smoothstep(gap[:1] / 3) * MAX_SHADOW / gap[:1].clamp(MAX_SHADOW)
    return 0.9 * amount * _inland(skin, 0.02 * unit) * shift


def fill_light(lab: Tensor, parts: Tensor, amount: float) -> Tensor:
    """Up to the lit skin, most where it is darkest. `parts` are the skin's matte and the face."""
    skin, face, light = parts[:1], parts[1:] > 0, lab_to_linear(lab)
    lit, usual = light[1:2][face | (skin > 0.5)].quantile(0.9), light[1:2][face].median()
    most = (lit / usual.clamp(min=1e-3)).log2().clamp(*FACE_STOPS)
    area = _mean_in(lab[:1], skin, 0.12 * side_of(face))
    area = area.lerp(area.maximum(lab[:1]), 0.7)  # highlights get less, and the form stays
    stops = most * amount * skin * smoothstep((LIT - area) / (0.75 * LIT))
    return (linear_to_lab(light * 2**stops) - lab) * pixel(FILL, lab)


def _mean_in(values: Tensor, mask: Tensor, sigma: float) -> Tensor:
    return gaussian(values * mask, sigma) / gaussian(mask.float(), sigma).clamp(min=1e-4)


def _inland(mask: Tensor, sigma: float) -> Tensor:
    """1 well inside a mask, fading to 0 at its edge."""
    return (2 * gaussian(mask.float(), max(0.6, sigma)) - 1).clamp(min=0) * mask


def _covering(mask: Tensor, sigma: float) -> Tensor:
    """1 nearly up to a mask's edge, with a short fade across it."""
    return smoothstep(1.6 * gaussian(mask.float(), max(0.6, sigma / 2)) - 0.4)


def _ellipse(
    like: Tensor, eye: list[float], tilt: float, unit: float, drop: float, wide: float, high: float
) -> Tensor:
    """A soft one below an eye at (y, x), in a face that leans by `tilt`."""
    y, x = (
        torch.arange(n, device=like.device) - at for n, at in zip(like.shape[1:], eye, strict=True)
    )
    across = (x * math.cos(tilt) + y[:, None] * math.sin(tilt)) / unit
    down = (y[:, None] * math.cos(tilt) - x * math.sin(tilt)) / unit - drop
    return smoothstep(2 * (1.25 - torch.hypot(across / wide, down / high)))[None]
