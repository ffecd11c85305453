"""Fills a task's typed fields from its words. No later stage searches the words."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..values.phrase import Phrase
from ..values.task import Params, Task
from .lighting import read_lighting
from .logos import read_overlay
from .look_names import read_blur_angle, read_blur_shape, read_look_name, read_look_traits
from .noun_phrase import parse_phrase
from .places import read_destination, read_kept_sides, read_sides
from .prohibitions import asked
from .shots import read_shot
from .sizing import read_circular, read_stretch
from .staging import read_centered, read_fill, read_reveal, read_shadow
from .target_types import read_marks, read_skin_fix, read_target_type
from .text_style import read_text_role, read_text_style


def _read_to_gray(task: Task) -> bool | None:
    return (task.kind == "saturation" and "desaturat" in asked(task)) or None


# Each field of `Params`, and its reader. A reader returns None where the field does not apply,
# and sees the fields above its own.
_READERS: dict[str, Callable[[Task], Any]] = {
    "text_style": read_text_style,
    "text_role": read_text_role,
    "destination": read_destination,
    "sides": read_sides,
    "kept_sides": read_kept_sides,
    "lighting": read_lighting,
    "shadow": read_shadow,
    "centered": read_centered,
    "fill": read_fill,
    "shot": read_shot,
    "stretch": read_stretch,
    "circular": read_circular,
    "overlay": read_overlay,
    "reveal": read_reveal,
    "look_name": read_look_name,
    "look_traits": read_look_traits,
    "blur_shape": read_blur_shape,
    "blur_angle": read_blur_angle,
    "marks": read_marks,
    "skin_fix": read_skin_fix,
    "target_type": read_target_type,
    "to_gray": _read_to_gray,
}


def with_details(task: Task) -> Task:
    """The task with its unset typed fields filled. A field that is set is never overwritten."""
    for name, read in _READERS.items():
        if getattr(task.params, name) is None and (value := read(task)) is not None:
            task = replace(task, params=replace(task.params, **{name: value}))
    return _with_phrases(task)


def _with_phrases(task: Task) -> Task:
    parsed = (task.target_phrase, task.content_phrase, *task.keep_phrases)
    known = {phrase.text: phrase for phrase in parsed if phrase}

    def phrase(words: str) -> Phrase:
        return known.get(words) or parse_phrase(words)

    return replace(
        task,
        target_phrase=phrase(task.target) if task.target else None,
        keep_phrases=tuple(map(phrase, task.keep)),
        content_phrase=phrase(task.params.content) if task.params.content else None,
    )


def without_details(task: Task) -> Task:
    """The task with those fields unset, to be read again after its words have changed."""
    return replace(task, params=replace(task.params, **dict.fromkeys(_READERS)))


def stated_params(task: Task) -> Params:
    """Its params without the fields that its words already give.

    Plan text and stored tasks hold these, so a user who edits the words leaves no stale field.
    """
    stated = without_details(task)
    for name, read in _READERS.items():
        value = getattr(task.params, name)
        if value is not None and value != read(task):
            stated = replace(stated, params=replace(stated.params, **{name: value}))
    return stated.params
