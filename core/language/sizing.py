"""Reads sizes and aspect ratios, and clauses that resize the picture or a thing in it."""

import re
from dataclasses import replace

from ..values.shot import PRESETS
from ..values.task import Params, Task
from .patterns import has, one_of, starts, without
from .phrases import is_whole, names_thing, target_of
from .prohibitions import asked
from .quantities import take_quantity

_RATIO = re.compile(r"\b(\d{1,3}(?:\.\d{1,3})?) ?(?::|/| by |x) ?(\d{1,3}(?:\.\d{1,3})?)\b")
_SIZE = re.compile(r"\b(\d{2,6}) ?(?:px)? ?(?:x|by|\*) ?(\d{2,6})(?: ?px| pixels)?\b")
_ONE_SIDE = re.compile(
    r"(?: to| at)?(?: an?| the)?(?: (width|height)(?: of| to)?)? ([1-9]\d{0,5}) ?(?:px|pixels?)?"
    r"(?: (?:in )?(wide|width|across|tall|high|height))?$"
)
_LONGEST_SIDE = re.compile(
    r"(?:(?:make|resize|scale|set) )?(?:the )?long(?:est)? (?:side|edge)(?: to)? ([1-9]\d{1,5})"
    r"(?: ?px| pixels)?"
)
_SQUARE = re.compile(
    r"(?<![\w.:/])(?<!x )(?<!by )([1-9]\d{2,4})(?: ?px| pixels?)? square"
    r"(?=$|[,.!]| (?:for|with|and|please) )|\bsquare (?:at |of )?([1-9]\d{2,4})(?: ?px| pixels)\b"
)
_CROP_TO_PIXELS = re.compile(
    r"\bcrop(?: it| this)?(?: to)?(?: an?)? (?:\w+ size,? )?(\d+x\d+ px)(?:[,.]|$|(?= and ))"
)
_NUMBER = r"\d{1,4}(?:\.\d{1,3})?"
_UNIT = r'(?:"|(?:mm|cm|inch(?:es)?|in(?= ?x| at \d| \d+ ?[dp]pi|[,.]|$))\b)'
_PER_INCH = {"mm": 25.4, "cm": 2.54}
_PRINTED = re.compile(rf"(?<![\w.])(?:({_NUMBER}) ?{_UNIT}? ?(?:x|by) ?)?({_NUMBER})[ -]?({_UNIT})")
_DPI = re.compile(r",? (?:at |@ ?|and |with )?\(?([1-9]\d{1,3}) ?[dp]pi\b\)?")
_FOR_PRINT = re.compile(r"(?<![\w.:])(\d{1,2} ?(?:x|by) ?\d{1,2})(?= (?:photo )?print)")
_SIZING = r"(?:enlarg|upscal|resiz|scal)\w+|blow|enough|prints? at|(?:make|size) it(?= \d| to| for)"
_IN_PIXELS = r"\d{3,5} ?(?:px|pixels|x ?\d+)"
PRINT_DPI = 300
_SMALLEST_SIZE = 32  # below it, "16x9" is a ratio
_CIRCLE = (
    r"(?:circle|circular|(?<=crop it )round(?! (?:the|my|me|us)\b)"
    r"|round(?= (?:crop|profile|avatar|icon|shape|portrait|headshot)))"
)
_SHAPES = {
    "square": 1.0,
    "widescreen": 16 / 9,
    "portrait": 4 / 5,
    "landscape": 3 / 2,
    "panorama": 3.0,
    "a4": 2**-0.5,
    "passport size": 35 / 45,
    "phone wallpaper": 9 / 16,
    "cinematic(?= crop)": 2.39,
    _CIRCLE: 1.0,
    **{name: (s.width or 1) / (s.height or 1) for name, s in PRESETS.items() if " " in name},
}
_ANY_SHAPE = "|".join(_SHAPES)
_NAMED_WIDTHS = {"4k": 3840, "8k": 7680, "1080p": 1920, "full hd": 1920, "720p": 1280}
PRESET = one_of(" ".join(name.replace(" ", "_") for name in PRESETS))
_FOR_A_SITE = re.compile(
    rf"(crop|resize|size|format|fit)(?: it| this| the \w+)? (?:for|to|as) (?:an? |my )?({PRESET})"
    r"(?: post| pin| thumbnail| size| format| photo)?"
)
_STRETCHING = r"(?:stretch|squeez|squash|distort)(?:e|ed|ing)?"
SHAPE_WORDS = "(?:an? )?(?:aspect ratio|aspect|ratio|format|orientation|shape|frame)(?: of)?"


def in_pixels(line: str) -> str:
    """ "1080 square", or a size on paper, as pixels. A crop to those resamples too."""
    sized = _SQUARE.sub(r"\1\2x\1\2 px", line)
    if dpi := print_size(line).dpi:
        sized = _DPI.sub("", _FOR_PRINT.sub(r"\1 inches", sized))
        sized = _PRINTED.sub(lambda size: "x".join(map(str, _sides(size, dpi))) + " px", sized)
    return line if sized == line else _CROP_TO_PIXELS.sub(r"resize to \1.", sized)


def print_size(text: str) -> Params:
    """Its dpi, and its pixels if both sides are given. "Crop to 7x5 inches" only names a shape."""
    stated = _DPI.search(text)
    paper = (stated or has(_SIZING, text)) and _PRINTED.search(_FOR_PRINT.sub(r"\1 inches", text))
    dpi = int(stated[1]) if stated else PRINT_DPI
    if paper and paper[1]:
        width, height = _sides(paper, dpi)
        return Params(width=width, height=height, dpi=dpi)
    has_side = paper and has("wide|tall|high", text)
    return Params(dpi=dpi if has_side or (stated and has(_IN_PIXELS, text)) else None)


def for_print(task: Task, paper: Params) -> Task:
    """ "Enlarge it so that it prints at 7x5 inches" gives the size apart from the step."""
    params = task.params
    if task.kind == "resize" and not (params.width or params.height):
        params = replace(params, width=paper.width, height=paper.height)
    is_sized = paper.dpi and (params.width or params.height or params.shot)
    return replace(task, params=replace(params, dpi=paper.dpi)) if is_sized else task


def _sides(size: re.Match[str], dpi: int) -> list[int]:
    scale = dpi / _PER_INCH.get(size[3], 1)
    return [round(float(side) * scale) for side in size.group(1, 2) if side]


def take_shape(text: str) -> tuple[str, Params]:
    """The text without its size or aspect ratio, and that size or ratio."""
    if (paper := _PRINTED.search(text)) and float(paper[1] or 0) and float(paper[2]):
        found, params = re.escape(paper[0]), Params(ratio=float(paper[1]) / float(paper[2]))
    elif (size := _SIZE.search(text)) and min(int(size[1]), int(size[2])) >= _SMALLEST_SIZE:
        found, params = re.escape(size[0]), Params(width=int(size[1]), height=int(size[2]))
    elif (ratio := _RATIO.search(text)) and float(ratio[1]) and float(ratio[2]):
        found, params = re.escape(ratio[0]), Params(ratio=_oriented(ratio, text))
    elif shape := next((name for name in _SHAPES if has(f"(?<!the ){name}", text)), None):
        found, params = shape, Params(ratio=_SHAPES[shape])
    else:
        return text, Params()
    frame = (
        rf"(?:(?:to|into|as|in|at|for|with) )?(?:an? )?(?:{SHAPE_WORDS} )?{found}(?: "
        rf"{SHAPE_WORDS}| (?:{_ANY_SHAPE}|vertical|horizontal|avatar|profile(?: \w+)?))*"
    )
    return without(frame, text), params


def _oriented(ratio: re.Match[str], text: str) -> float:
    """ "3:2 portrait" is 2:3."""
    width, height = float(ratio[1]), float(ratio[2])
    way = "portrait|vertical" if width > height else "landscape|horizontal"
    return height / width if starts(f" (?:{way})", text[ratio.end() :]) else width / height


def take_side(text: str) -> tuple[str, Params] | None:
    """The text without the one side that ends it, as in "to 800 px wide", and that side."""
    side = _ONE_SIDE.search(text)
    if side is None or not (side[1] or side[3] or re.search(" to .*(?:px|pixel)", side[0])):
        return None
    is_width = (side[1] or side[3] or "width").startswith(("wid", "across"))
    shape = Params(width=int(side[2])) if is_width else Params(height=int(side[2]))
    return text[: side.start()], shape


def read_site_size(clause: str) -> Task | None:
    """ "Resize for pinterest" is that site's size, and "crop for pinterest" its shape."""
    if (match := _FOR_A_SITE.fullmatch(clause)) is None:
        return None
    width, height = PRESETS[match[2]].width, PRESETS[match[2]].height
    assert width and height
    if match[1] == "crop":
        return Task("crop", clause, None, Params(ratio=width / height))
    return Task("resize", clause, None, Params(width=width, height=height))


def read_circular(task: Task) -> bool | None:
    return (task.kind == "crop" and has(f"(?<!the ){_CIRCLE}", asked(task))) or None


def read_stretch(task: Task) -> bool | None:
    wording = rf"{_STRETCHING}|ignor\w+ (?:the |its )?(?:aspect|proportions)"
    return (task.kind == "resize" and has(wording, asked(task))) or None


def read_resize(clause: str) -> Task | None:
    if longest := _LONGEST_SIDE.fullmatch(clause):
        return Task("resize", clause, None, Params(amount=float(longest[1]), unit="pixels"))
    text, shape = take_shape(clause)
    if shape.width and is_whole(without(f"{_STRETCHING}|resize|by|and", text)):
        return Task("resize", clause, None, shape)
    text, shape = take_side(text) or (text, shape)
    if name := next((name for name in _NAMED_WIDTHS if has(name, text)), None):
        text, shape = (
            without(f"(?:to )?{name}(?: resolution)?", text),
            Params(width=_NAMED_WIDTHS[name]),
        )
    is_new_size = has(r"to (?:about )?\d+ ?%", text)
    text, quantity = take_quantity(text)
    grow = "enlarge|upscale|upsize|grow|bigger|larger|increase|up|big|large|huge|giant|higher"
    shrink = "shrink|downscale|downsize|smaller|reduce|decrease|down|small|tiny"
    size = (
        r"(?:of )?(?:the |its |their )?(?:original |current )?(?:in )?(?:size|resolution"
        r"|scale|dimensions)(?: of)?"
    )
    is_resizing = starts(
        "resize|rescale|scale|enlarge|upscale|upsize|shrink|downscale|downsize", text
    )
    is_resizing |= bool(
        re.search(
            r"(?:^|^(?:make|set|change)\b.* )(?:bigger|larger|smaller|small|big|as big"
            r"|as large|huge|tiny|giant)$",
            text,
        )
    )
    is_resizing |= has(size, text) and (
        starts("increase|reduce|decrease|change|adjust", text) or quantity.amount is not None
    )
    is_resizing |= bool(shape.width or shape.height) and starts("make|set|change|$", text)
    if not is_resizing or shape.ratio:
        return None
    thing = re.sub(
        rf"^(?:(?:resize|rescale|scale|make|set|change|adjust|{grow}|{shrink})\b ?)+",
        "",
        without(size, text),
    )
    thing = re.sub(rf"(?: ?\b(?:{grow}|{shrink}|as|to|look|appear))+$", "", thing)
    if not names_thing(thing):
        return None
    said = text.replace(thing, " ") if thing else text
    direction = -1 if has(shrink, said) else 1 if has(grow, said) else None
    params = replace(quantity, width=shape.width, height=shape.height)
    if params.unit == "times" and params.amount and params.amount > 1 and direction == -1:
        params = replace(params, amount=1 / params.amount)
    is_absolute = is_new_size or params.unit == "times" or shape != Params()
    if direction and not (is_absolute and is_whole(thing)) and not is_new_size:
        params = replace(params, direction=1 if direction > 0 else -1)
    return Task("resize" if is_whole(thing) else "resize_object", clause, target_of(thing), params)
