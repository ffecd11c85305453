"""Reads clauses that ask for a look: a style, a grade, a light, a time of day, a season."""

import re
from dataclasses import replace

from ..values.task import Params, Task
from .lexicon import CHANGE, NEGATION, PICTURE, REMOVE, VERB
from .patterns import has, one_of, starts, without
from .phrases import is_whole, names_thing, noun, target_of
from .quantities import take_quantity

# The first kind that has one of the look's words is its kind.
_LOOKS = {
    "line_art": one_of(r"""
        line[_-]?art line_drawing outlines? sketch(?:ed)? coloring_(?:book|page)
        (?:pencil|ink|charcoal|pen)_drawing
    """),
    "style": one_of(r"""
        vintage retro antique old[_-]fashioned old_photo(?:graph)? cartoon(?:ish|y)? anime manga
        comic ghibli pixar disney watercolor painting painted drawing illustration impressionis[tm]
        cubis[tm] surreal(?:is[tm])? (?:cyber|steam)punk vaporwave noir pop[_-]art pixel[_-]art
        8-bit van_gogh monet picasso polaroid lomo kodachrome portra velvia film cinematic hdr
        claymation origami mosaic ukiyo-e posterized? emboss(?:ed)? halftone duotone cyanotype
        solarized? photorealistic 3d_render 19\d0s \d0s bleach_bypass cross[_-]process(?:ed)?
        dreamy (?:light|bright)_and_airy dark_and_moody
    """),
    "color_mode": one_of(
        "black_and_white white_and_black grayscale monochrome monochromatic sepia negative inverted"
    ),
    "color_tone": one_of("teal_and_orange orange_and_teal color_grad(?:e|ing)"),
    "time_of_day": one_of("""
        night(?:[_-]?time)? day(?:[_-]?time)? daylight sunset sunrise dusk dawn twilight evening
        morning noon midday midnight afternoon golden_hour blue_hour
    """),
    "season": one_of("winter(?:time)? wintry summer(?:time)? autumn(?:al)? fall spring(?:time)?"),
    "lighting": one_of("""
        lighting vignette vignetting spotlight backlight backlit sunlight moonlight candlelight
        (?:studio|rim|soft|neon|dramatic|natural|golden|side)_light (?:lens|sun)_flare sun_?rays
        glow
    """),
}
_MODES = {
    "black and white|white and black|grayscale|monochrome|monochromatic": "black and white",
    "sepia": "sepia",
    "negative|inverted": "negative",
}
_MARKER = one_of("""
    style styled filter effect look aesthetic vibe feel preset mode grade tones? toned tint version
    finish
""")
_FILLER = (
    rf"{_MARKER}|{PICTURE}|an?|the|of|in|to|it|it's|is|was|were|taken|at|during|like|more"
    rf"|scene|setting|time|classic|nice|completely|pure|only|all"
)
_WHOLE_BY_NAME = (
    r"(?:the |its )?(?:art |overall |image |color )?(style|season|weather|time of (?:the )?day"
    r"|time|lighting|colors?|look|mode|filter|tone)"
)
_KIND_BY_NAME = {
    "style": "style",
    "season": "season",
    "weather": "season",
    "time": "time_of_day",
    "lighting": "lighting",
}
_GRAY = ("color_mode", "black and white")
_BY_VERB = {
    "cartoonize|cartoonify": ("style", "cartoon"),
    "posterize": ("style", "posterize"),
    "emboss": ("style", "emboss"),
    "colorize|add colors?(?: to|$)": ("color_mode", "colorize"),
    "sketch": ("line_art", "sketch"),
    "invert(?: (?:the |all )*colors?(?: of| in| on)?)?": ("color_mode", "negative"),
    "vignette": ("lighting", "vignette"),
    "(?:remove|take out|drain) (?:all |the )*colors?(?: from| of| in|$|(?= the ))": _GRAY,
    "(?:fully|completely) desaturate": _GRAY,
}
_LINK = (
    r"(?:in)?to(?: (?:look|be|have)(?: like)?)?|as(?: if| though)?|(?:look|appear|feel"
    r"|seem)s?(?: more)?(?: like| as if| as though)?|like|in|with|using"
)


def read_look(clause: str) -> Task | None:
    text, quantity = take_quantity(clause)
    if re.fullmatch(rf"(?:{REMOVE}|reduce|fix|correct) the vignett(?:e|ing)", text):
        return Task("lighting", clause, None, replace(quantity, look="vignette", direction=-1))
    for verb, (kind, look) in _BY_VERB.items():
        match = re.fullmatch(rf"(?:{verb})(?: (.+))?", text)
        if (
            match
            and names_thing(match[1] or "")
            and not (match[1] and has("cast|filter|tint|bars?", match[1]))
        ):
            return Task(kind, clause, target_of(match[1] or ""), replace(quantity, look=look))
    if named := re.fullmatch(
        rf"{CHANGE} {_WHOLE_BY_NAME}(?: (?:of|on) (.+?))?(?: from .+?)? (?:in)?to (.+)", text
    ):
        kind_named = _KIND_BY_NAME.get(named[1].split()[0])
        if task := _task(
            clause, named[2] or "", named[3], quantity, kind_named if named[1] != "time" else None
        ):
            return task
    for thing, look in _splits(text):
        if task := _task(clause, thing, look, quantity):
            return task
    return None


def names_art(word: str) -> bool:
    return has(f"{_LOOKS['style']}|{_LOOKS['line_art']}", word)


def _splits(text: str) -> list[tuple[str, str]]:
    """Each way to read the text as a thing and a look for it."""
    if added := re.fullmatch(
        r"(?:add|apply|use|put|create|do|simulate|overlay) (.+?)(?: (?:to|on|over|around) (.+))?",
        text,
    ):
        endings = (
            f"{_MARKER}|{_LOOKS['lighting']}|{_LOOKS['color_mode']}|{_LOOKS['color_tone']}|grain"
        )
        is_look = re.search(rf"\b(?:{endings})$", added[1]) or text.startswith("apply")
        return [(added[2] or "", added[1])] if is_look and not has("with", added[1]) else []
    if given := re.fullmatch(r"give (.+?) (an? .+)", text):
        return (
            [(given[1], given[2])] if is_whole(given[1]) or has("filter|effect", given[2]) else []
        )
    made = re.fullmatch(
        rf"(?:(?!replace|swap){CHANGE}|redraw|draw|paint|recreate|reimagine|restyle"
        rf"|stylize|relight|show|go) (.+)",
        text,
    )
    if made is None:
        return [("", text)] if len(text.split()) <= 6 else []
    words = made[1].split()
    pairs = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(min(len(words), 8))]
    return [
        (re.sub(r" from \w+$", "", thing), re.sub(rf"^(?:{_LINK}) ", "", look))
        for thing, look in pairs
        if (
            is_whole(thing)
            and not re.match(rf"(?:the|this|my|his|her|it|me|us|him|them|{PICTURE})\b", look)
        )
        or (thing and not is_whole(thing))
    ]


def _task(
    clause: str, thing: str, phrase: str, quantity: Params, kind: str | None = None
) -> Task | None:
    look = re.sub(rf"^(?:(?:{_FILLER}) )+|(?:[ -](?:{_FILLER}))+$", "", noun(phrase))
    found = next((name for name, words in _LOOKS.items() if has(words, look)), None)
    is_only_look = found is not None and not without(
        f"{_LOOKS[found]}|{_FILLER}|oil|pencil|color|and", look
    )
    is_marked = has("style|aesthetic|filter|effect|preset|^an? \\w+ (?:look|finish)$", phrase)
    if (
        not look
        or not names_thing(thing)
        or has(f"{REMOVE}|{NEGATION}|less|too|(?<!^)to", phrase)
        or starts(f"{VERB}|the|his|her|undo", phrase)
    ):
        return None
    if kind is None and not is_whole(thing):
        # "Turn the cat into a cartoon" is a style; "into a cartoon dog" is another object.
        if (
            not (is_only_look or has("style", phrase))
            or found in ("time_of_day", "season", "lighting")
            or (has("painting|drawing|film|antique|vintage", look) and not is_marked)
        ):
            return None
    elif (
        kind is None
        and not (is_only_look or is_marked)
        and (
            found in (None, "color_mode")
            or (clause == phrase and not re.search(f"{_LOOKS[found]}$", look))
        )
    ):
        return None
    if found == "color_mode" and is_only_look:
        kind, look = (
            found,
            next(name for words, name in reversed(_MODES.items()) if has(words, look)),
        )
    elif kind in (None, "style"):
        is_style = found != "line_art" and (kind or has("style", phrase) or found == "color_mode")
        kind = "style" if is_style or found is None else found
    amount = quantity if quantity.unit == "percent" else Params(degree=quantity.degree)
    return Task(kind or "style", clause, target_of(thing), replace(amount, look=look))
