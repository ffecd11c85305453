"""Reads what surrounds a subject: its shadow, its place in the frame, and what fills new room."""

import re

from ..values.details import FillStyle, Shadow
from ..values.task import Task
from .lexicon import ADD, REMOVE
from .patterns import has
from .prohibitions import asked, ruled_out

_PRODUCT_SHOT = r"product (?:shot|photo)\w*|pack ?shot"
_SHADOW = r"(?: [\w'-]+){0,4}? shadows?"
_KEEPING = r"(?:keep|preserv|leav|retain)\w*"
# Ruling one of these out keeps the shadow: "don't remove its shadow", "but not the shadow".
_LOSING = rf"{REMOVE}|(?:remov|eras|delet|los|touch|chang|alter|cutt)(?:e|ing)?"
_SPARING = r"(?:not|except(?: for)?) (?:the|its|his|her|their)"
# "The vase in the center" says which thing is meant, not where it should go.
_FLAT = r"(?:watermark|logo|sticker|stamp|graffiti|stain)s?"  # these cast none
_CENTERING = r"(?<!the )cent(?:er|re)(?:e?d|ing)?|centring"
_MOVING = r"(?:un)?cent(?:er|re|ring)\w*|middle|(?:mov|shift|reposition)\w*(?! the| his| her )"
_PLAIN = re.compile(r"(?:(?:plain|solid|clean|blank|simple|neutral|empty|studio|colou?r) ?)+")
_PADDING = r"pad\w*|letterbox\w*|bars|borders?|margins?|fit(?: \w+){0,2} (?:in|into|inside|within)"
_WIDENING = ("extend_canvas", "zoom_out")


def read_shadow(task: Task) -> Shadow | None:
    """What becomes of the shadow of a thing that is removed, or that gets a new background."""
    if task.kind not in ("replace_background", "remove_object"):
        return None
    wanted = asked(task).replace(task.target or "\0", "it")
    unwanted = [part for part in ruled_out(task) if has(r"shadow\w*", part)]
    if unwanted and task.author != "user":  # the user's word outranks a planner's
        wanted = ""
    if has(rf"{_KEEPING}{_SHADOW}|(?:real|own|original) shadows?|shadow kept", wanted):
        return "keep"
    is_spared = any(has("shadows?", thing) for thing in task.keep)
    if task.kind == "remove_object":
        is_kept = any(has(f"{_LOSING}|{_SPARING}|without|skip", part) for part in unwanted)
        is_flat = has(_FLAT, task.target or "")
        return "keep" if is_kept or is_flat or (is_spared and not unwanted) else None
    if has(REMOVE + r"(?: \w+){0,2} shadows?", wanted):
        return "none"
    if has(rf"(?:{ADD}|adding|with|give|cast|and|plus|\w+,){_SHADOW}|drop shadow", wanted):
        return "add"
    if unwanted:
        is_kept = any(has(f"(?:(?!omit)(?:{_LOSING})|{_SPARING}){_SHADOW}", p) for p in unwanted)
        return "keep" if is_kept else "none"
    return "keep" if is_spared else "add" if has(_PRODUCT_SHOT, wanted) else None


def read_centered(task: Task) -> bool | None:
    """Whether the subject moves to the middle of its new background."""
    if task.kind != "replace_background":
        return None
    wanted = asked(task)
    if has(_CENTERING, wanted) and not any("cent" in part for part in ruled_out(task)):
        return True
    stays = has(rf"{_KEEPING}(?: \w+){{1,3}} (?:where|in place|position)", wanted)
    if stays or any(has(_MOVING, part) for part in ruled_out(task)):
        return False
    return has(f"{_PRODUCT_SHOT}|e-?commerce", wanted) or None


def forbids_staging(clause: str) -> bool:
    """True for a limit that `shadow` or `centered` carries out: "no shadow"."""
    task = Task("replace_background", clause)
    return read_shadow(task) == "none" or read_centered(task) is False


def read_fill(task: Task) -> FillStyle | None:
    """What a new background or margin is, when it is no named color and no scene."""
    content, is_background = task.params.content or "", task.kind == "replace_background"
    if content == "transparent" and (is_background or task.kind in _WIDENING):
        return "transparent"
    if content == "blurred" and task.kind in _WIDENING:
        return "blurred"
    if task.kind == "resize":
        is_uncut = any(has(r"crop\w*|cut\w*|los\w+", part) for part in ruled_out(task))
        return "plain" if is_uncut or has(_PADDING, asked(task)) else None
    if content == "backdrop" and is_background:
        return "picture"
    return "plain" if is_background and _PLAIN.fullmatch(content) else None


def read_reveal(task: Task) -> str | None:
    """What a wider canvas should show that the picture does not: "the whole room"."""
    if task.kind not in _WIDENING or task.params.color or task.params.fill:
        return None
    aim = re.search(r"\b(?:show|reveal|see|include)(?:ing|s)? (.+)", asked(task))
    return task.params.content or (aim[1] if aim else None)
