"""The names of the built-in looks."""

from typing import Literal, get_args

# These move no outline and draw nothing.
GradeName = Literal[
    "black and white", "noir", "silver film", "sepia", "cyanotype", "duotone", "vintage", "antique",
    "portrait film", "slide film", "vivid film", "instant film", "cross process", "lomo",
    "bleach bypass", "teal and orange", "cinematic", "golden", "cool", "moody", "faded", "pastel",
    "seventies", "vignette", "grain", "pixelate",
]  # fmt: skip
EffectName = Literal[
    "negative", "solarize", "dreamy", "hdr", "line art", "pencil sketch", "charcoal",
    "colored pencil", "cartoon", "posterize", "halftone", "threshold", "neon edges", "emboss",
    "tilt-shift",
]  # fmt: skip
LookName = Literal[GradeName, EffectName]

GRADES: tuple[GradeName, ...] = get_args(GradeName)
EFFECTS: tuple[EffectName, ...] = get_args(EffectName)

# What the words of a look tell, also of one that is not built in. grade: one word names a grade,
# as in "moody nordic film". colored: it is meant to have color. colorize: it invents color.
LookTrait = Literal["grade", "colored", "colorize"]
