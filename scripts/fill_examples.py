"""Removals, moves, margins and erased text on real photos, to be labelled by eye."""

import random
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image

from comfyui_loupe.core.errors import Declined
from comfyui_loupe.core.language.details import with_details
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.picture.region import Region
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.planning import make_plan
from comfyui_loupe.core.tools.destinations import motion_for
from comfyui_loupe.core.tools.frame import Frame
from comfyui_loupe.core.tools.frame.extend import margin_mask
from comfyui_loupe.core.tools.holes import Hole
from comfyui_loupe.core.tools.move import MoveEdit
from comfyui_loupe.core.tools.remove import Remove, RemoveEdit
from comfyui_loupe.core.tools.text import Text
from comfyui_loupe.core.tools.tool import Tool
from comfyui_loupe.core.values.canvas import placement
from comfyui_loupe.core.values.task import Params, Task
from comfyui_loupe.core.verify.chances import Evidence
from comfyui_loupe.core.verify.fill_evidence import (
    change_evidence,
    margin_evidence,
    removal_evidence,
)

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))
import corpus
import text_tools

SMALL = (0.005, 0.1)  # of the picture: a subject that one would remove
MOVED = 0.55  # of the subjects
MOVES = (
    *(("move_object", Params(place=side)) for side in ("left", "right")),
    *(("resize_object", Params(direction=way)) for way in (1, -1)),
)
MARGINS = ("zoom out", "extend the top by 30%", "extend the left side by 30%")


class Made(NamedTuple):
    look: str
    task: Task
    result: Version

    def evidence(self) -> Evidence:
        if self.look == "margin":
            return margin_evidence(self.result, margin_mask(placement(self.task), torch.empty(0)))
        if self.look == "fill" and self.task.region:
            return removal_evidence(self.result, self.task.region.mask)
        return change_evidence(self.task.version, self.result)


def small_subjects(reported: bool) -> Iterator[Path]:
    for path in corpus.photos("subjects", reported=reported):
        if path.suffix == ".jpg" and SMALL[0] < np.asarray(_mask(path)).mean() / 255 < SMALL[1]:
            yield path


def of_subject(version: Version, path: Path) -> Iterator[Made]:
    """A removal, and for some a move. A subject stands alone, so no detector looks for others."""
    chance, picture = random.Random(path.name), version.preview()
    region = Region((from_pil(_mask(path)).rgb[:1] > 0.5).float(), rough=True)
    task = Task("remove_object", "", source=version, region=region)
    if (hole := Hole.of(picture, region)).is_believable(picture):
        yield Made("fill", task, version.edited(RemoveEdit.fitted(picture, hole, 0, None), region))
    if chance.random() < MOVED and region.box:
        kind, params = chance.choice(MOVES)
        with suppress(Declined):
            task = with_details(replace(task, kind=kind, params=params))
            edit = MoveEdit.fitted(picture, region, motion_for(task, region.box), 0, careful=True)
            yield Made("move", task, version.edited(edit, region))


def margin(version: Version, path: Path) -> Iterator[Made]:
    [task] = make_plan(random.Random(path.name).choice(MARGINS)).tasks
    return _made("margin", Frame(), replace(task, source=version))


def removal(version: Version, region: Region) -> Iterator[Made]:
    return _made("fill", Remove(), Task("remove_object", "", source=version, region=region))


def erased_text(path: Path) -> Iterator[Made]:
    """A caption that was drawn on the photo."""
    lettered = Version.of(from_pil((one := text_tools.sample(path)).lettered))
    params = Params(text=" ".join(one.words[:3]))
    return _made("erased", Text(), Task("remove_text", "", params=params, source=lettered))


def _made(look: str, tool: Tool, task: Task) -> Iterator[Made]:
    with suppress(Declined):
        task = with_details(task)
        yield Made(look, task, task.version.edited(tool.propose(task)[0], task.region))


def _mask(path: Path) -> Image.Image:
    return Image.open(path.with_suffix(".png")).convert("L")
