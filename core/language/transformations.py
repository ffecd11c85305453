"""Which task makes a thing become something: a recoloring, a new look, thing or background."""

import re

from ..imaging.palette import with_hue
from ..values.task import Params, Task
from .backgrounds import is_background, new_background
from .categories import Sense, sense
from .lexicon import ACTION, MATERIAL, PAINT, TONES
from .patterns import has, one_of, starts
from .phrases import names_thing, noun, plain_color, target_of

_ASPECT = one_of("""
    colors? material texture pattern pose posture shape expression design finish appearance content
    hairstyle action state
""")
NOT_THINGS = one_of("""
    filters? effects? tint cast tone hue colors? brightness darkness contrast saturation lighting
    channels? layers? exposure blur blurriness noise grain red[_-]eyes? haze vignette
    sepia black_and_white
""")
_SIGNALS = one_of("traffic_lights? stop_?lights? signals?")


def become(
    clause: str,
    thing: str,
    result: str,
    *,
    is_swap: bool = False,
    is_state: bool = False,
    is_material: bool = False,
    says_color: bool = False,
) -> Task | None:
    """The task that makes `thing` become `result`."""
    aspect = None
    if owned := re.fullmatch(rf"(?:the )?(?:(\w+) )??({_ASPECT}) (?:of|on) (.+)", thing):
        part = (
            owned[1]
            if owned[1] not in (None, "the", "surface", "main") and not has(PAINT, owned[1])
            else None
        )
        aspect, thing = owned[2], f"{part} of {owned[3]}" if part else owned[3]
    elif owned := re.fullmatch(rf"(.*?)(?:'s?)? ?\b({_ASPECT})", thing):
        aspect, thing = owned[2], owned[1]
    if has("(?:count|number|amount) of|weather", thing):
        return Task("other", clause)
    says_color |= aspect in ("color", "colors")
    is_recolor = (aspect is None or says_color) and not has(_SIGNALS, clause)
    is_a_dye = is_state and not has("snow|chocolate|linen|wheat", result)  # "make it mint"
    shade = with_hue(result) if says_color else result
    color = plain_color(shade, color_was_said=says_color or is_a_dye) if is_recolor else None
    if is_recolor and (one := re.fullmatch(r"an? (.+) one", result)):
        color = plain_color(one[1])
    if is_material and not says_color and color in ("gold", "silver"):
        color = None
    target = target_of("the shirt" if color and thing == "the top" else thing)
    if is_background(thing):
        if says_color and color not in (None, "white", "black"):
            return Task("background_appearance", clause, "background", Params(color=color))
        if is_state and not color and not has("transparent|plain|solid|clear", result):
            return Task("background_appearance", clause, "background", Params(content=result))
        return new_background(clause, result)
    if target is None:
        if color and thing in ("it", "this"):
            return Task("object_appearance", clause, None, Params(color=color))
        if color and thing and aspect is None:
            return _tinted(clause, color)
        if thing == "it" and is_swap:
            return Task("replace_object", clause, None, Params(content=noun(result)))
        return None
    if re.fullmatch(TONES, target):
        return None
    if color and names_thing(thing) and not plain_color(thing):
        return Task("object_appearance", clause, target, Params(color=color))
    if re.search(rf"\b{NOT_THINGS}$", target) or plain_color(thing):
        return None
    is_quality = (
        aspect
        or is_state
        or re.fullmatch(MATERIAL, result)
        or starts(f"{ACTION}|show(?:ing)?|display(?:ing)?|.*shade of|an? \\w+er {PAINT}$", result)
    )
    is_surface = starts(
        "(?:the )?(?:logo|drawing|display|screen|cover|print|light) (?:of|on)", thing
    )
    meaning: Sense | None = "quality" if is_quality or is_surface else None
    if meaning is None and not (
        is_swap and starts("an?", result) and not has("background|scene", clause)
    ):
        meaning = sense(result)
    if (
        meaning == "scenery"
        and (has("background|scene", thing) or sense(thing) == "scenery")
        and not has("sky|^the (?:grass|water|sand|snow|road)$", thing)
    ):
        return new_background(clause, result)
    kind = (
        "object_appearance" if meaning in ("quality", "tone") and not is_swap else "replace_object"
    )
    return Task(kind, clause, target, Params(content=noun(result.removeprefix("be "))))


def _tinted(clause: str, color: str) -> Task | None:
    """A color for the whole picture means a tint, since paint would hide everything."""
    if color == "gray":
        return Task("color_mode", clause, None, Params(look="black and white"))
    if has("black|white|gray|silver", color):
        return None
    return Task("color_tone", clause, None, Params("cast", 1, "strong", color=color))
