"""More or less of a hue in one thing: greener grass, snow that is less blue."""

import math

import torch
from torch import Tensor

from ..errors import Declined
from ..imaging import color, gamut
from ..imaging.palette import light_color
from ..values.amounts import COLOR_SHIFT
from ..values.task import Degree, Task
from .range_edits import TintEdit

GRAY_CHROMA = 8.0  # a named color with less has no hue to speak of
CAST_CHROMA = 24.0  # a thing with less is taken to be neutral, under a cast
SAME_HUE = 0.9  # a cosine
SKIN = "tan"
# Hue and chroma in CIELAB at L* 55: of foliage, of sky and water, and of skin.
NATURAL = {"green": (127.0, 40.0), "blue": (268.0, 28.0), "teal": (205.0, 17.0), SKIN: (54.0, 23.0)}
USUAL_CHROMA = 30.0
ARRIVAL: dict[Degree, float] = {"slight": 0.55, "moderate": 0.85, "strong": 1.0}  # of the way
FARTHEST = 2.5  # times `COLOR_SHIFT`


def tinting(task: Task, pixels: Tensor) -> TintEdit:
    params, degree = task.params, task.params.degree or "moderate"
    own, name = color.to_lab(pixels)[:, 0].cpu().median(1).values, params.color or ""
    ab, angle, farthest = own[1:], hue_of(name), FARTHEST * COLOR_SHIFT[degree]
    chroma, way = ab.norm().item(), _polar(math.degrees(angle), 1)
    lit = min((own[0].item() + 8) / 63, 1.0, (104 - own[0].item()) / 30)
    if params.direction != -1:
        hue, usual = NATURAL.get(name, (math.degrees(angle), USUAL_CHROMA))
        goal = _polar(hue, max(1.2 * chroma, usual * lit))
        if params.toward is None and chroma > CAST_CHROMA / 2 and ab.dot(way) > SAME_HUE * chroma:
            goal = 1.5 * ab  # a blue dress has its own blue
        farthest = COLOR_SHIFT[degree] if params.toward == SKIN else farthest
    elif params.toward in NATURAL and params.toward != name:
        hue, usual = NATURAL[params.toward]
        is_skin = params.toward == SKIN
        kept = max(0.8 * chroma, min(0.9 * chroma, usual))  # with less, a face looks sallow
        goal = _polar(hue, kept if is_skin else max(chroma, 0.8 * usual * lit))
        least = COLOR_SHIFT[degree] * (0.5 if is_skin else 0.2)
        goal -= way * max((goal - ab).dot(way).item() + least, 0)
    elif chroma < CAST_CHROMA and params.toward is None and ab.dot(way) > 0.4 * chroma:
        goal = 0 * ab
    elif ab.dot(way) > 0.7 * chroma:  # less of its own hue. Straight off yellow, gold would be pink
        goal = 0.65 * ab
    else:
        goal = ab - way * max(0.55 * ab.dot(way).item(), COLOR_SHIFT[degree])
    share = min(ARRIVAL[degree] * task.strength, 1.1)
    share *= min(1, farthest / max((goal - ab).norm().item(), 1e-3))
    evening = share * (0.3 if params.toward == SKIN else 0.65)  # lips stay red
    return recentered(pixels, ab.lerp(goal, share), evening)


def recentered(pixels: Tensor, goal: Tensor, evening: float) -> TintEdit:
    """Moves the median color of `pixels` to `goal`, which is (2,) in a*b*."""
    lab = color.to_lab(pixels)[:, 0].cpu()
    own = lab.median(1).values
    width = 10 + 2 * (lab - own[:, None])[1:].norm(dim=0).median() + own[1:].norm() / 4
    start, end = (
        tuple(round(x, 1) for x in [own[0].item(), *ab.tolist()]) for ab in (own[1:], goal)
    )
    return TintEdit(start, end, round(width.item(), 1), round(evening, 2))


def hue_of(name: str) -> float:
    """In CIELAB, as radians."""
    lab = color.to_lab(color.pixel(light_color(name) or (0, 0, 0)))
    if gamut.chroma(lab) < GRAY_CHROMA:
        raise Declined(f'"{name}" is not a hue. Name a color such as green or #3080ff.')
    return gamut.hue(lab).item()


def _polar(degrees: float, chroma: float) -> Tensor:
    return chroma * torch.tensor([math.cos(math.radians(degrees)), math.sin(math.radians(degrees))])
