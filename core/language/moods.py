"""Looks and moods that stand for a few steps: "make it cozy"."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import yaml

from ..values.doubt import Doubt
from ..values.looks import GRADES
from ..values.task import Degree, Params, Task
from .constraints import read_constraint
from .look_names import find_look
from .looks import names_art
from .patterns import has
from .phrases import drop_picture, is_whole
from .plan_text import read_step
from .prohibitions import ruled_out, with_prohibition
from .quantities import take_quantity

MOODS_FILE = Path(__file__).with_suffix(".yaml")

_DEGREES: tuple[Degree, ...] = ("slight", "moderate", "strong")
_WISH = (
    r"(?:(?:make|turn|give) (?P<thing>.+?) |create |add )??"
    r"(?:(?:look|feel|seem|appear) )?(?:more )?(?:like |into )?(?:an? )?(?:more )?"
    r"(?P<mood>{moods})(?: (?:look|feel|feeling|vibe|mood|atmosphere))?"
)
_FILM_LOOKS = (
    "vintage", "seventies", "portrait film", "slide film", "instant film", "moody", "cinematic",
    "teal and orange", "faded", "dreamy", "tilt-shift", "pastel", "lomo", "antique",
)  # fmt: skip
_GRAY_LOOKS = ("black and white", "noir", "silver film", "sepia")
_PLAIN = (*GRADES, "dreamy")
_PHOTOGRAPHIC = (
    r"(?:look|grade|style|feel|vibes?|(?<!the )(?<!this )(?<!my )photo(?:graph)?)(?=$|,| on | for )"
    r"|(?<=it )(?:look|feel)(?! like)"
)
_OF_THINGS = ("appetizing", "airy")  # "make the man sad" is no mood of the picture
_SCENE = "with|of|in|on|at|poster"


def mood_tasks(text: str) -> tuple[Task, ...]:
    """The steps for a text that asks for a mood of the whole picture, and for nothing else."""
    wish, quantity = take_quantity(drop_picture(text.strip(" .!").lower()[:200]))
    moods = _moods()
    match = re.fullmatch(_WISH.format(moods="|".join(map(re.escape, moods))), wish)
    if match is None or quantity.amount is not None:
        return ()
    is_of_things = any(moods[match["mood"]] == moods[name] for name in _OF_THINGS)
    thing = match["thing"] or ""
    if not (is_whole(thing) or (is_of_things and re.fullmatch(r"\w+( [\w-]+){1,2}", thing))):
        return ()
    shift = _DEGREES.index(quantity.degree or "moderate") - 1
    return tuple(_shifted(task, shift) for task in moods[match["mood"]])


def mood_of(task: Task) -> tuple[Task, ...]:
    """The steps that stand for `task`, under its constraints. None for a plain step."""
    if task.author != "user":
        return ()
    limits = ruled_out(task)
    wish = task.instruction.partition(",")[0] if task.keep or limits else task.instruction
    steps = [replace(step, keep=task.keep) for step in mood_tasks(wish) or _look_steps(task)]
    steps[:1] = [replace(step, doubts=task.doubts) for step in steps[:1]]
    for limit in limits:
        forbidden = read_constraint(limit).forbidden
        steps = [with_prohibition(step, limit) for step in steps if not _is_same(step, forbidden)]
    return tuple(steps)


def with_nearest_look(task: Task) -> Task:
    """For a photographic look with further words: the look or mood that it names, in doubt."""
    look = task.params.look or ""
    if task.kind != "style" or task.target or find_look(look) or mood_of(task):
        return task
    is_food = any(_moods().get(word) == _moods()["appetizing"] for word in look.split())
    if not (is_food or has(_PHOTOGRAPHIC, task.instruction)) or has(_SCENE, look):
        return task
    is_gray = has("black and white|monochrome|grayscale|sepia", task.instruction)
    looks = _GRAY_LOOKS if is_gray else _FILM_LOOKS
    words = re.findall(r"\w+", look)
    runs = [" ".join(words[at : at + n]) for n in (3, 2, 1) for at in range(len(words) - n + 1)]
    names = [str(one) for run in runs if (one := find_look(run)) in looks]
    name = next(iter(names or [run for run in runs if run in _moods() and not is_gray]), None)
    if name is None or any(names_art(word) for word in words if find_look(word) not in _PLAIN):
        return task
    text = f'"{look}" was read as the {name} look, without the rest of its words.'
    degree = "slight" if has("nothing|not", look) else task.params.degree  # "nothing heavy"
    named = replace(task.params, look=name, degree=degree, look_name=None, look_traits=None)
    return replace(task, params=named).doubting(Doubt(text, topic="request", cause="nearest look"))


def _look_steps(task: Task) -> tuple[Task, ...]:
    """For a look that no filter has: a mood's name, or one grade that shades another."""
    look = task.params.look or ""
    if task.kind != "style" or task.target or find_look(look):
        return ()
    first, _, second = look.replace(",", "").partition(" ")
    if find_look(first) not in GRADES or find_look(second) not in GRADES:
        return mood_tasks(look)
    parts = (Params(look=first, degree="slight"), Params(look=second, degree=task.params.degree))
    return tuple(Task("style", f"{one.look} look", None, one, author="planner") for one in parts)


def _is_same(step: Task, other: Task | None) -> bool:
    if other is None or (other.kind, other.params.look) != (step.kind, step.params.look):
        return False
    return other.target is None and other.params.direction in (None, step.params.direction)


def _shifted(task: Task, shift: int) -> Task:
    if shift == 0 or task.kind == "replace_background":
        return task
    place = min(max(_DEGREES.index(task.params.degree or "moderate") + shift, 0), 2)
    return replace(task, params=replace(task.params, degree=_DEGREES[place]))


@cache
def _moods() -> dict[str, tuple[Task, ...]]:
    listed = yaml.safe_load(MOODS_FILE.read_text("utf-8"))
    return {
        word: tuple(replace(read_step(line, 1), author="planner") for line in mood["steps"])
        for name, mood in listed.items()
        for word in (name, *mood["also"])
    }
