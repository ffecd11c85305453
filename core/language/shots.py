"""Reads the specification of a product shot: canvas, share, margin and baseline."""

import re
from dataclasses import replace

from ..values.shot import PRESETS, Shot
from ..values.task import Task
from .patterns import has, without
from .prohibitions import asked
from .sizing import PRESET, take_shape, take_side

MARKET = "amazon|ebay|etsy|shopify|walmart|google shopping"
_PERCENT = r"(\d{1,3}(?:\.\d+)?) ?%"
_LENGTH = r"(\d{1,4}(?:\.\d+)?) ?(%|px|pixels?)"
_ROOM = r"(?:margins?|padding|border)"
_FRAME = r"of the (?:frame|canvas|image|picture|height|width)"
_MARGIN = rf"{_LENGTH} {_ROOM}|{_ROOM} (?:of )?{_LENGTH}"
_SHARE = (
    rf"(?:(?:the product|it) )?(?:fill|occupy|occupie|tak|cover)(?:e|s|es|ing)?(?: up)? {_PERCENT}"
    rf"(?: {_FRAME})?|{_PERCENT} (?:{_FRAME}|fill)"
)
_BASELINE = (
    rf"(?:standing )?(?:{_PERCENT} baseline|(?:same |common )?baseline(?: (?:at |of )?{_LENGTH})?)"
    r"(?: (?:from|above) the (?:bottom|top))?|bottom[ -]aligned|aligned (?:at|to) the bottom"
)
_CANVAS = (
    r"(?:\d{2,6} ?(?:px)? ?(?:x|by) ?\d{2,6}(?: ?px| pixels)?|\d{1,2}:\d{1,2}"
    r"|(?:\d{3,5} ?(?:px|pixels) )?(?<!the )square)(?: canvas| format| frame)?"
)
_TERMS = (
    rf"(?:{_MARGIN})(?: all around| on (?:each|every|all) sides?)?|{_SHARE}|{_BASELINE}|{_CANVAS}"
    rf"|for (?:an? |my |our )?{PRESET}(?: listing| store| shop| post)?|{PRESET}(?:[ -]ready)?"
)
SPEC = re.sub(r"\((?!\?)", "(?:", _TERMS)  # any one term of a specification, with no groups


def preset_in(text: str) -> Shot | None:
    named = re.search(rf"\b{PRESET}\b", text)
    return PRESETS[named[0]] if named else None


def read_shot(task: Task) -> Shot | None:
    """None unless the words specify something. With no baseline named, a product is centered."""
    words = asked(task).replace((task.target or "\0").removeprefix("everything but "), "it")
    words = re.sub(r"(\d+) ?(?:px|pixels) square", r"\1x\1", words)
    if not has(r"product|pack ?shot|cent(?:er|re)\w*", words):  # "for linkedin" is only a purpose
        words = without(f"(?!{MARKET}){PRESET}", words)
    is_plain = task.params.color or task.params.fill
    side = re.search(r"\b\d{3,5} ?(?:px|pixels) (?:wide|across|tall|high)\b", words)
    if task.kind != "replace_background" or not is_plain or not (side or has(SPEC, words)):
        return None
    shot = preset_in(words) or Shot()
    shape = take_shape(" ".join(re.findall(rf"\b{_CANVAS}", words)))[1]
    if shape.width:
        shot = replace(shot, width=shape.width, height=shape.height)
    elif shape.ratio:
        shot = replace(shot, ratio=shape.ratio, height=None)
    if side and not shape.width and (taken := take_side(f" {side[0]}")):
        shot = replace(shot, width=taken[1].width, height=taken[1].height)
    shares = [_share_in(share, shot) for share in re.finditer(_SHARE, words)]
    shares += [1 - 2 * _share_in(margin, shot) for margin in re.finditer(_MARGIN, words)]
    shot = replace(shot, share=round(min(shares, default=shot.share), 4))
    line = re.search(_BASELINE, words)
    if line and any(line.groups()):
        height = _share_in(line, shot)
        from_top = has("top", line[0]) or (height > 0.5 and not has("bottom", line[0]))
        return replace(shot, baseline=round(1 - height, 4) if from_top else height)
    return replace(shot, baseline=shot.margin) if line else shot


def _share_in(term: re.Match[str], shot: Shot) -> float:
    """Of the canvas. Pixels count against its height, or against 1,000 if it has none."""
    number, *unit = filter(None, term.groups())
    return float(number) / (100 if unit in ([], ["%"]) else shot.height or 1000)
