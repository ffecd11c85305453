"""Resolves the user's words for a look or a blur to a built-in one."""

import re

from ..values.details import BlurShape
from ..values.looks import GRADES, LookName, LookTrait
from ..values.task import Task
from .patterns import has
from .prohibitions import asked

# Other names of each look, separated by commas.
ALIASES: dict[LookName, str] = {
    "black and white": (
        "b&w, bnw, black n white, white and black, grayscale, gray scale, monochrome, mono, gray,"
        "monochromatic, desaturated, no color, colorless, black and white monochrome"
    ),
    "noir": (
        "film noir, high contrast black and white, dramatic black and white,"
        "moody black and white, dark black and white, contrasty black and white,"
        "punchy black and white, bold black and white, black and white noir,"
        "black and white film noir"
    ),
    "silver film": (
        "black and white film, tri-x, ilford, hp5, grainy black and white, vintage black and white,"
        "old black and white"
    ),
    "sepia": "vintage sepia, old sepia, warm sepia, antique sepia, sepia vintage",
    "cyanotype": "sun print, blue monochrome",
    "duotone": "two tone color, duo",
    "negative": (
        "invert, inverted, inverse, inverted colors, invert colors, film negative, color negative"
    ),
    "solarize": "solarized, solarization",
    "vintage": (
        "retro, old, old fashioned, old school, nostalgic, vintage film, retro film, old film,"
        "retro vintage, vintage retro, faded vintage, western,"
        "old western, 50s, 1950s"
    ),
    "seventies": "70s, 1970s, 60s, 1960s, 70s film, 1970s film",
    "tilt-shift": "miniature, diorama",
    "antique": "aged, old timey, victorian, tintype, daguerreotype",
    "portrait film": (
        "film, analog, analogue, analog film, 35mm, 35mm film, portra, kodak portra, filmic, kodak,"
        "portra 400, portra 160, kodak gold, fuji, fujifilm, superia"
    ),
    "slide film": "kodachrome, slide, chrome, ektachrome, provia",
    "vivid film": "velvia, fuji velvia, ektar, vivid, punchy, technicolor",
    "instant film": (
        "polaroid, instant, instant camera, instax, vintage polaroid, disposable camera, 80s,"
        "1980s, 90s, 1990s"
    ),
    "cross process": "cross processed, cross processing, xpro",
    "lomo": "lomography, toy camera, holga",
    "bleach bypass": "gritty, silver retention",
    "teal and orange": (
        "orange and teal, blockbuster, hollywood, cinematic teal and orange,"
        "teal and orange cinematic"
    ),
    "cinematic": "movie, cinema, cinematic film, movie still, cinematic movie, cinestill",
    "golden": "golden hour, warm, warm golden, golden glow, warm glow, sun kissed, summer glow",
    "cool": "cold, icy, cool blue, cold blue, nordic",
    "moody": "dark and moody, moody dark, gloomy, somber, low key",
    "faded": "matte, fade, washed out, muted, faded film",
    "pastel": "soft pastel, pastel colors, high key",
    "dreamy": "glow, soft glow, soft focus, bloom, orton, dreamy glow, fairytale, ethereal",
    "hdr": "high dynamic range, tone mapped, clarity",
    "vignette": (
        "vignetting, dark vignette, light vignette, dark corners, dark edges, darkened corners,"
        "darkened edges"
    ),
    "grain": "film grain, grainy, grainy film, noise, analog grain",
    "line art": (
        "line drawing, outline, outlines, outline drawing, ink drawing, ink outline, contour,"
        "contour drawing, coloring book, coloring page, coloring book page, edge detection,"
        "black and white line art, black and white line drawing, line sketch"
    ),
    "pencil sketch": (
        "sketch, pencil, pencil drawing, drawing, graphite, graphite sketch, graphite drawing,"
        "graphite pencil sketch, black and white sketch, black and white pencil sketch"
    ),
    "charcoal": "charcoal sketch, charcoal drawing",
    "colored pencil": (
        "color pencil, colored pencil sketch, colored pencil drawing, color sketch,colored sketch"
    ),
    "cartoon": "cartoonish, cartoony, cartoonize, cartoonify, toon, cel shaded, cel shading",
    "posterize": "posterized, posterization, posterise, flat colors",
    "halftone": "halftone dots, newsprint, newspaper print",
    "threshold": "stencil, 1 bit, pure black and white, binary",
    "neon edges": "glowing edges, neon outlines",
    "emboss": "embossed",
    "pixelate": "pixelated, pixelation, pixelize, pixelized, pixellate, pixels, censor",
}
_BLUR_ALIASES: dict[BlurShape, str] = {
    "lens": (
        "blur, bokeh, gaussian, defocus, out of focus, depth of field, shallow depth of field,"
        "portrait, portrait mode, soft"
    ),
    "motion": "movement, speed, panning, horizontal motion, vertical motion",
    "radial": "zoom, radial zoom",
}

# Only words that add nothing to any look. "Color" and "film" are not among them: a color sketch
# is no pencil sketch.
_FILLER = re.compile(
    r"\b(?:colou?r (?:grade|graded|grading|tones?|palette|scheme)|a|an|the|and|some|in|on|of|like"
    r"|style|styled|look|looking|effects?|filters?|preset|mode|version|feel|vibes?|aesthetic"
    r"|photo|photograph|photography|picture|image|grade|grading|tones?|toned|tint|tinted|fine art"
    r"|classic|simple|plain|nice|clean|subtle|slight|soft|gentle|strong|heavy|blur|blurred)\b"
)


def _key(phrase: str) -> str:
    """Equal for "Black-and-White photo" and "black & white". Every word but a filler counts."""
    words = _FILLER.sub("", re.sub(r"[\W_]+", " ", phrase.casefold()))
    return words.replace(" ", "").replace("colour", "color").replace("grey", "gray")


_LOOKS = {_key(one): name for name, more in ALIASES.items() for one in (name, *more.split(","))}
_BLURS = {
    _key(one): name for name, more in _BLUR_ALIASES.items() for one in (name, *more.split(","))
}


def find_look(phrase: str) -> LookName | None:
    """The look that the whole phrase names. "Pixar cartoon" is not "cartoon"."""
    return _LOOKS.get(_key(phrase))


def read_look_name(task: Task) -> LookName | None:
    return find_look(task.params.look or ("line art" if task.kind == "line_art" else ""))


def read_look_traits(task: Task) -> tuple[LookTrait, ...] | None:
    look = task.params.look or ""
    traits: dict[LookTrait, bool] = {
        "grade": any(find_look(word) in GRADES for word in look.split()),
        "colored": "colo" in look,
        "colorize": has(r"colou?ri[sz]e\w*", look),
    }
    return tuple(trait for trait, holds in traits.items() if holds) or None


def read_blur_shape(task: Task) -> BlurShape | None:
    return _BLURS.get(_key(task.params.look or "")) if task.kind == "blur" else None


def read_blur_angle(task: Task) -> float | None:
    if task.params.blur_shape != "motion":
        return None
    if task.params.unit == "degrees":
        return task.params.amount
    is_vertical = task.params.axis == "vertical" or has("vertical(?:ly)?", asked(task))
    return 90.0 if is_vertical else None
