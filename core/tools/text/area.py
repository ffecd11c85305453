"""Where a task wants its new text, and what that text should not hide."""

from contextlib import suppress
from dataclasses import dataclass

import torch
from torch import Tensor

from ...errors import Declined, ModelUnavailable
from ...grounding.features import ImageFeatures
from ...grounding.find import find
from ...grounding.focus import heads_in, salience
from ...imaging import spatial
from ...imaging.borders import inside_borders
from ...imaging.coordinates import Box
from ...lettering.places import Anchor, anchor_of, is_confined
from ...lettering.plate import Plate
from ...lettering.spans import is_text
from ...models.ocr import Ocr, read
from ...picture.version import Version
from ...values.directions import Vector
from ...values.task import Task
from ...values.text_style import TextRole

SURVEY_PIXELS = 192 * 192
# How much worse it is to cover those than the subject.
TEXT_WEIGHT, HEAD_WEIGHT, KEPT_WEIGHT = 3, 10, 10
THIN_BORDER = 0.12  # of a side: text stands inside a thinner border, and on a deeper one

_USUAL_ANCHORS: dict[TextRole | None, Anchor] = {
    "title": (0.5, 0.0),
    "subtitle": (0.5, 1.0),
    "caption": (0.5, 1.0),
    "watermark": (1.0, 1.0),
}


@dataclass(frozen=True, eq=False)
class TextArea:
    """Where text may go. Masks are (1, h, w) on the CPU, with the picture's shape at any size."""

    anchor: Anchor | None = None  # in the picture, or in `within`. None: wherever it reads best
    within: Tensor | None = None
    avoid: Tensor | None = None
    near: Tensor | None = None  # 0 where it is wanted, and 1 a picture's side away
    inner: Box | None = None  # the picture without its border, unless the text is `within`


def area_for(task: Task) -> TextArea:
    version, place = task.version, task.params.destination
    mask = None if task.region is None else task.region.at(version.size.within(SURVEY_PIXELS)).cpu()
    if is_confined(task):
        return TextArea(anchor_of(task), within=mask)
    kept = None if mask is None else KEPT_WEIGHT * (1 - mask)
    if place and place.landmark and (place.sides or place.relation == "near"):
        return _beside(version, place.landmark, place.vector, kept)
    anchor = anchor_of(task)
    if not anchor and (words := task.params.place):
        raise Declined(
            f'"{words}" is not a place that the Text Tool can find. Name a corner, side or thing.'
        )
    style = task.params.text_style
    role: TextRole | None = task.params.text_role or ("caption" if style and style.strip else None)
    anchor = anchor or _USUAL_ANCHORS.get(role)
    inner = inside_borders(version.preview().flat).to(version.size)
    left, top, right, bottom = inner.relative_edges
    if anchor == (0.5, 1) and left and bottom < 1 - THIN_BORDER < 1 - top:
        below = torch.linspace(0, 1, 256)[None, :, None] > bottom
        return TextArea(within=below.float())
    if max(left, top, 1 - right, 1 - bottom) > THIN_BORDER:
        inner = Box.whole(version.size)
    avoid = _worth_keeping_visible(version) if kept is None else kept
    return TextArea(anchor, avoid=avoid, inner=inner)


def _worth_keeping_visible(version: Version) -> Tensor:
    """What new text should not hide: the subject, above all its heads, and other text."""
    size, features = version.size.within(SURVEY_PIXELS), ImageFeatures(version.scene)
    mask = torch.zeros(1, size.height, size.width)
    with suppress(ModelUnavailable):
        mask += spatial.resize(subject := salience(features), size).cpu()
        for box in (head.to(size) for head in heads_in(features, subject)):
            mask[:, box.rows, box.columns] += HEAD_WEIGHT
    with suppress(ModelUnavailable):
        for line in filter(is_text, read(version) if Ocr.installed() else ()):
            box = Plate.of(line.corners).box(version.size).to(size)
            mask[:, box.rows, box.columns] += TEXT_WEIGHT
    return mask


def _beside(version: Version, thing: str, side: Vector, avoid: Tensor | None) -> TextArea:
    right, down = side
    if (region := find(version.scene, thing)) is None or (box := region.box) is None:
        raise Declined(f'"{thing}" was not found in the picture.')
    size = version.size.within(SURVEY_PIXELS)
    box, mask = box.to(size), region.at(size).cpu()
    x = torch.arange(size.width) - box.center[0] - right * box.size.width / 2
    y = torch.arange(size.height)[:, None] - box.center[1] - down * box.size.height / 2
    within = (x * right + y * down >= 0) * (1 - spatial.dilate(mask, 1))
    return TextArea(within=within, avoid=avoid, near=torch.hypot(x, y)[None] / max(size))
