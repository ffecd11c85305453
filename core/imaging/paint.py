"""One paint in every light and shade: which colors belong to it, and how they look in another.

A lit surface is the paint's own color, more or less bright, under a gloss that has the color of the
light (Shafer's dichromatic model). Paints are (3, 1, 1) CIELAB colors.
"""

from torch import Tensor

from . import color, gamut, hues
from .skin import skin_colored
from .smoothing import bend, smoothstep

COLORFUL = (0.1, 0.25)  # purity at which a paint stops being gray, and is fully a color
VIVID = (0.2, 0.45)  # purity over which its color comes to tell it from other things
TINTED = (0.18, 0.34)  # purity over which a lack of its color comes to be gloss or a print
FULL_PAINT, FULL_CLOTH = 0.5, 0.22  # of its tint: with this much, a pixel is all paint
PUREST_SKIN = 0.65  # a purer red or orange is no skin
TEXTURE_GAIN = (0.6, 1.8)  # how far the contrast of the texture may follow the new lightness
SHOULDER = (60.0, 85.0)  # L* over which a camera flattens the contrast of a light paint
STEEPEST = {0: 1.3, 100: 2.0}  # times that gain, on average, from the paint to black and to white
MATTE = 0.8  # of the paint's luminance: much less paleness than this is noise, and no gloss
CLOTH_GLOSS = 0.3  # of what would be gloss. On cloth, most paleness is the sun on its color
SHEEN = (6.0, 50.0)  # L* above a dark paint, over which more light turns into gloss
LIT_PALENESS = 0.65  # exponent: beyond the paint's own brightness, its color grows more slowly
BOUNCE = 0.3  # light in a fold has met the paint more than once: shaded yellow is ochre, not olive


def repainted(rgb: Tensor, old: Tensor, new: Tensor, is_cloth: bool = False) -> Tensor:
    """Every pixel of sRGB, taken for the `old` paint, in the `new` one."""
    linear, target = color.to_linear(rgb), color.lab_to_linear(new)
    light, level = color.luminance(linear), color.from_lightness(old[:1])
    gloss = _gloss(linear, old) * (CLOTH_GLOSS if is_cloth else 1)
    body = ((light - gloss) / (1 - gloss).clamp(min=0.05)).maximum(light.minimum(level))
    shade = color.from_lightness(_relit(color.to_lightness(body), old[:1], new[:1]))
    gain = (shade / color.luminance(target)).clamp(min=0)
    deeper = target.clamp(min=1e-4) ** (1 + BOUNCE * (1 - gain).clamp(min=0))
    hue = (deeper / color.luminance(deeper) - 1) / gain.clamp(min=1) ** LIT_PALENESS
    painted = gamut.into_gamut(shade * (1 + hue))
    return color.from_linear(painted + gloss * (1 - painted))


def grayness(lab: Tensor, old: Tensor, new: Tensor, is_cloth: bool) -> Tensor:
    """From 0 to 1. What lacks a colorful paint's tint is a print, a knob or a grille."""
    own, rise = tint(old), (lab[:1] - old[:1]) / (101 - old[:1])
    amount = (tint(lab) * own).sum(0, keepdim=True) / (own.square().sum(0) + 1e-6)
    # A deep shadow has no tint either, and must grow lighter with its paint.
    stays_dark = smoothstep(new[:1] - old[:1], 60, 20) * (0.5 if is_cloth else 1)
    gray = smoothstep(amount / (FULL_CLOTH if is_cloth else FULL_PAINT), 1, 0)
    stands_out = smoothstep(rise, 0.2, 0.55) + stays_dark * smoothstep(lab[:1] - old[:1], 0, -12)
    return gray * stands_out * smoothstep(purity(old), *TINTED)


def _gloss(linear: Tensor, old: Tensor) -> Tensor:
    """The white light on top of the paint. On a color it shows as paleness, on black as light."""
    paint, light = color.lab_to_linear(old).clamp(min=0), color.luminance(linear)
    above = (light - color.luminance(paint)).clamp(min=0)
    own = hues.spread_of(linear) * paint.amin(0) / hues.spread_of(paint).clamp(min=1e-4)
    paleness = (linear.amin(0, keepdim=True) - own).clamp(min=0)
    paleness = paleness.square() / (paleness + MATTE * color.luminance(paint) + 1e-6)
    sheen = (
        above
        * smoothstep(color.to_lightness(light) - old[:1], *SHEEN)
        * smoothstep(old[:1], 75, 35)
    )
    return sheen.lerp(paleness.minimum(above + 0.3 * light), smoothstep(purity(old), *TINTED))


def _relit(lightness: Tensor, old: Tensor, new: Tensor) -> Tensor:
    """A smooth, rising curve through the old and the new paint's L*."""
    old = old.clamp(1, 99)
    slope = ((new + 16) / (old + 16)).clamp(*TEXTURE_GAIN)
    least = (0.85 + 0.3 * smoothstep(old, *SHOULDER)) * smoothstep(new, 8, 20)  # black has no room
    slope = slope.maximum(least) / (1 + smoothstep(new, *SHOULDER) / 4)
    result = new
    for end, steepest in STEEPEST.items():
        run = end - old
        rise = run * ((end - new) / run).minimum(steepest * slope)
        result = result + rise * bend(((lightness - old) / run).clamp(0, 1), slope * run / rise)
    return result


def main_paint(lab: Tensor) -> Tensor:
    """(3, n): the largest group of the (3, 1, N) pixels that are lights and shades of one color."""
    pixels = lab[..., :: max(1, lab.shape[-1] // 2048)]
    rivals = pixels[..., :: max(1, pixels.shape[-1] // 64)].transpose(1, 2)
    # Glass, rubber and shadow are dull grays, and may cover most of a thing. Paint seldom is.
    vivid = smoothstep(purity(rivals), 0.15, 0.55) * smoothstep(gamut.chroma(rivals), 8, 25)
    favor = 1 + 3 * vivid.flatten()
    certain = certainty(pixels, rivals)[0]
    own = certain[(certain.sum(1) * favor).argmax()]
    return pixels[:, 0, own >= own.max() / 2]


def likeness(lab: Tensor, paint: Tensor) -> Tensor:
    """From 0 to 1: whether each color could be `paint` under more or less light."""
    share = purity(lab) / purity(paint).clamp(min=1e-3)
    shade = smoothstep((lab[:1] + 16) / (paint[:1] + 16), 0.75, 0.45)
    drift = 0.5 * smoothstep(share, 1.0, 0.5).maximum(shade)  # there, the light's hue shows more
    as_color = smoothstep(_hue_match(lab, paint) + drift, 0.45, 0.8) * smoothstep(share, 0.04, 0.28)
    as_gray = smoothstep(purity(lab) - purity(paint), 0.5, 0.25)
    as_gray = as_gray * smoothstep((lab[:1] - paint[:1]).abs(), 70, 40)
    own, seen = tint(paint), tint(lab)
    along = ((seen * own).sum(0) / (own.square().sum(0) + 1e-6)).clamp(min=0)
    along = along.minimum(1.5 + 3 * smoothstep(purity(paint), 0.3, 0.5))  # a vivid paint may clip
    foreign = color.length(seen - along * own) / (0.15 + (0.4 + shade) * purity(paint))
    alike = as_gray.lerp(as_color, colorful(paint)) * smoothstep(foreign, 1.9, 1.1)
    return alike.maximum(tinted_gloss(lab, paint))


def tint(lab: Tensor) -> Tensor:
    """a* and b* in a form that does not change with the amount of light."""
    return lab[1:] / (lab[:1] + 16)


def certainty(lab: Tensor, paint: Tensor) -> Tensor:
    """Like `likeness`, but only for colors that leave little doubt."""
    share = purity(lab) / purity(paint).clamp(min=1e-3)
    as_color = smoothstep(_hue_match(lab, paint), 0.85, 0.95) * smoothstep(share, 0.3, 0.55)
    as_gray = smoothstep(purity(lab) - purity(paint), 0.16, 0.08)
    as_gray = as_gray * smoothstep((lab[:1] - paint[:1]).abs(), 24, 14)
    return as_gray.lerp(as_color, colorful(paint))


def has_hue(lab: Tensor, paint: Tensor) -> Tensor:
    """Whether each color is plainly tinted like a colorful `paint`, and is no skin."""
    is_tinted = (gamut.chroma(lab) > 9) & (purity(lab) > 0.15 * purity(paint))
    is_tinted &= (gamut.chroma(paint) > 24) & (_hue_match(lab, paint) > 0.75)
    return is_tinted & ~(skin_colored(lab) & (purity(lab) < PUREST_SKIN))


def is_skin(lab: Tensor, paint: Tensor) -> Tensor:
    """Whether each color is likelier skin than a pale place on a red or an orange `paint`."""
    is_other = (purity(lab) < 0.6 * purity(paint)) & (_hue_match(lab, paint) < 0.98)
    return skin_colored(lab) & is_other


def tinted_gloss(lab: Tensor, paint: Tensor) -> Tensor:
    """Highlights that `paint` tints. They look like another material, but must lose that tint."""
    washed = smoothstep(lab[:1] - paint[:1], 8, 20) * smoothstep(
        purity(lab) - purity(paint), -0.1, -0.3
    )
    tinted = smoothstep(_hue_match(lab, paint), -0.2, 0.1) * smoothstep(gamut.chroma(lab), 6, 16)
    return washed * tinted * colorful(paint)


def _hue_match(lab: Tensor, paint: Tensor) -> Tensor:
    return (gamut.hue(lab) - gamut.hue(paint)).cos()


def purity(lab: Tensor) -> Tensor:
    """Chroma in a form that does not change with the amount of light."""
    return gamut.chroma(lab) / (lab[:1] + 16)


def colorful(lab: Tensor) -> Tensor:
    return smoothstep(purity(lab), *COLORFUL) * smoothstep(gamut.chroma(lab), 6, 12)
