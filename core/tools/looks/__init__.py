"""How each look is rendered. Its name is in `values.looks`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from torch import Tensor

from ...picture.edits import ColorEdit
from ..tone_edit import ToneEdit
from . import drawings, effects
from .grades import Monochrome, Opposed, Split

GREEN_HUE = 125.0  # of foliage, in CIELAB degrees


@dataclass(frozen=True)
class Look:
    """An effect, then color edits, then a vignette and grain."""

    colors: tuple[ColorEdit, ...] = ()
    effect: Callable[[Tensor], Tensor] | None = None
    vignette: float = 0.0  # stops
    grain: float = 0.0  # sigma in the mid-tones
    absolute: bool = False  # it has one right strength: half a negative is no negative
    full_range: bool = False  # a flat picture gets a black and a white first


LOOKS = {
    "black and white": Look((Monochrome(),), absolute=True),
    "noir": Look(
        (Monochrome(filter=(0.4, 0.5, 0.1)), ToneEdit(contrast=0.8, highlights=-0.4)),
        vignette=1.6, grain=0.01, absolute=True, full_range=True,
    ),
    "silver film": Look(
        (Monochrome(filter=(0.33, 0.52, 0.15)), ToneEdit(contrast=0.5), Split(black=6, white=97)),
        vignette=0.5, grain=0.022, absolute=True,
    ),
    "sepia": Look(
        (Monochrome(("#150c06", "#523b27", "#937859", "#cfb896", "#fcf4e1")),), absolute=True,
    ),
    "cyanotype": Look(
        (Monochrome(("#06152e", "#123e70", "#3a78a8", "#97bfd6", "#f4f7f2")),), absolute=True,
    ),
    "duotone": Look(
        (ToneEdit(contrast=0.4), Monochrome(("#1b1150", "#e2566c", "#ffe9c2"))), absolute=True,
    ),
    "negative": Look(effect=effects.negative, absolute=True),
    "solarize": Look(effect=effects.solarize, absolute=True),
    "vintage": Look(
        (ToneEdit(contrast=0.2, saturation=-0.3, temperature=0.15),
         Split((5, 0), (3, 14), black=12, white=93)),
        vignette=0.9, grain=0.01,
    ),
    "antique": Look(
        (ToneEdit(contrast=0.35),
         Monochrome(("#241a12", "#5c4a35", "#9c8966", "#cdbd98", "#ece2c6"))),
        vignette=2.0, grain=0.018, absolute=True,
    ),
    "portrait film": Look(
        (ToneEdit(exposure=0.2, contrast=0.25, temperature=0.2),
         ToneEdit(saturation=-0.3, hue=GREEN_HUE), Split((-4, -1), (3, 5), black=6, white=97)),
        grain=0.01,
    ),
    "slide film": Look(
        (ToneEdit(exposure=-0.1, contrast=0.55, saturation=0.15), Split((-2, -4), (2, 7))),
        vignette=0.4, grain=0.01,
    ),
    "vivid film": Look((ToneEdit(contrast=0.4, saturation=0.2, vibrance=0.6, tint=0.06),)),
    "instant film": Look(
        (ToneEdit(exposure=0.25, contrast=0.4, saturation=-0.2),
         Split((-9, -4), (5, 10), black=14, white=93)),
        vignette=0.6, grain=0.01,
    ),
    "cross process": Look(
        (ToneEdit(contrast=0.6, saturation=0.1), Split((4, -20), (-11, 26), black=3)),
    ),
    "lomo": Look(
        (ToneEdit(exposure=0.15, contrast=0.7, saturation=0.35), Split((-5, -7), (-2, 9))),
        vignette=2.6, grain=0.012,
    ),
    "bleach bypass": Look(
        (ToneEdit(contrast=0.85, saturation=-0.55, temperature=-0.05),), grain=0.01,
    ),
    "teal and orange": Look(
        (ToneEdit(contrast=0.35), Opposed((0.62, 0.78), 0.65), Split((-12, -9), (4, 7), black=2)),
    ),
    "cinematic": Look(
        (ToneEdit(contrast=0.45, saturation=-0.12), Opposed((0.55, 0.83), 0.35),
         Split((-7, -6), (1, 5), black=4, white=96)),
        vignette=0.8,
    ),
    "golden": Look(
        (ToneEdit(contrast=0.2, temperature=0.45, tint=0.08, shadows=0.1), Split((2, 0), (3, 8))),
    ),
    "cool": Look(
        (ToneEdit(contrast=0.15, temperature=-0.35, saturation=-0.12), Split((-1, -5), (-2, -1))),
    ),
    "moody": Look(
        (ToneEdit(exposure=-0.55, contrast=0.4, saturation=-0.25, pivot=38),
         ToneEdit(saturation=-0.35, hue=GREEN_HUE), Split((-3, -5), (0, 2), black=5)),
        vignette=1.0,
    ),
    "faded": Look(
        (ToneEdit(contrast=0.15, saturation=-0.25), Split((0, -1), (0, 2), black=19, white=94)),
    ),
    "pastel": Look(
        (ToneEdit(exposure=0.6, shadows=0.45, saturation=-0.3), Split((4, -5), (4, 0), black=15)),
    ),
    "seventies": Look(
        (ToneEdit(contrast=0.35, temperature=0.3), ToneEdit(saturation=-0.3, hue=GREEN_HUE),
         Split((7, 3), (1, 15), black=10, white=94)),
        vignette=0.5, grain=0.012,
    ),
    "tilt-shift": Look(
        (ToneEdit(contrast=0.3, saturation=0.35),), effects.tilt_shift, absolute=True,
    ),
    "dreamy": Look((ToneEdit(exposure=0.2, saturation=0.1),), effects.glow),
    "hdr": Look((ToneEdit(vibrance=0.35),), effects.clarity),
    "vignette": Look(vignette=2.2),
    "grain": Look(grain=0.022),
    "line art": Look(effect=drawings.line_art, absolute=True),
    "pencil sketch": Look(effect=drawings.pencil, absolute=True),
    "charcoal": Look(effect=partial(drawings.pencil, pressure=2.2), grain=0.05, absolute=True),
    "colored pencil": Look(effect=drawings.colored_pencil, absolute=True),
    "cartoon": Look(effect=drawings.cartoon, absolute=True),
    "posterize": Look(
        (ToneEdit(contrast=0.2, saturation=0.2),), drawings.posterize, absolute=True,
    ),
    "halftone": Look(effect=effects.halftone, absolute=True),
    "threshold": Look(effect=effects.threshold, absolute=True),
    "neon edges": Look(effect=drawings.neon, absolute=True),
    "emboss": Look(effect=effects.emboss, absolute=True),
    "pixelate": Look(),
}  # fmt: skip
