"""Heals blemishes, and evens out skin while its pores stay. `portrait.py` has the other fixes."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from ..errors import Declined
from ..grounding.find import find
from ..imaging import spatial
from ..imaging.color import to_lab
from ..imaging.fill import Fill
from ..imaging.masks import side_of
from ..imaging.skin import SPOT, blemishes, skin_within
from ..imaging.spreading import spread
from ..picture import Picture
from ..picture.edits import Canvas, Edit
from ..picture.region import Region
from ..picture.version import Version
from ..values.task import Degree, Task
from .marks import MarksEdit
from .portrait import FIXES, PortraitEdit
from .tool import Tool

SMOOTHING: dict[Degree, float] = {"slight": 0.5, "moderate": 0.75, "strong": 1.0}
AMOUNTS: dict[Degree, float] = {"slight": 0.65, "moderate": 0.85, "strong": 1.1}  # of other fixes
MAX_AMOUNT = 1.3
PORE, BLOTCH = 0.004, 0.035  # σ in sides of the skin: what lies between them is evened out
FORM = 0.05  # a step in sRGB larger than this is the shape of the face, and stays
LEAST_SIDE = 30  # pixels at working size


@dataclass(frozen=True, eq=False)
class RetouchEdit(Edit):
    touched: Tensor
    healing: Fill | None
    evening: Tensor | None  # added to the picture. It holds nothing as fine as a pore

    @classmethod
    def fitted(cls, picture: Picture, where: Region, heal: float, smooth: float) -> "RetouchEdit":
        """`heal` is the sensitivity to blemishes. For both settings, 0 is off and 1 is normal."""
        rgb, lab, inside = picture.rgb, to_lab(picture.flat), where.at(picture.size) > 0.5
        skin = skin_within(lab, inside)
        if side_of(skin) < LEAST_SIDE:
            raise Declined("There is too little skin, in natural color, to retouch.")
        spots = blemishes(lab, skin, SPOT / heal) & inside if heal else torch.zeros_like(skin)
        healing = Fill.solved(rgb, spots, avoid=~skin, paint=_blend_in) if spots.any() else None
        if not smooth:
            if healing is None:
                raise Declined("No blemishes were found on the skin.")
            return cls(spots.float(), healing, None)
        healed = rgb if healing is None else healing.onto(rgb)
        evening = smooth * _unevenness(healed, (skin | spots).float())
        return cls((skin | spots).float(), healing, -evening)

    @property
    def label(self) -> str:
        steps = (self.healing, "blemishes healed"), (self.evening, "skin smoothed")
        return ", ".join(text for step, text in steps if step is not None)

    def area(self, region: Region | None) -> Region:
        return Region(self.touched, "the skin")

    def render(self, canvas: Canvas) -> Picture:
        source = canvas.picture
        rgb = source.rgb if self.healing is None else self.healing.onto(source.rgb)
        if self.evening is not None:
            rgb = rgb + spatial.resize(self.evening, source.size)
        return Picture(rgb, source.alpha)


@dataclass(frozen=True)
class Retouch(Tool):
    name = "retouch"
    position = 10
    kinds = frozenset({"retouch"})
    cost = 6.0

    def propose(self, task: Task) -> Sequence[Edit]:
        if task.params.marks:
            return [MarksEdit.fitted(task)]
        content, fix = task.params.content, task.params.skin_fix
        if fix in FIXES:
            faces = _faces_within(task.version.scene, task.region)
            amount = min(AMOUNTS[task.params.degree or "moderate"] * task.strength, MAX_AMOUNT)
            return [PortraitEdit.fitted(task.version, faces, fix, amount, task.host_models)]
        if content and fix is None:
            raise Declined(f'"{content}" is none of its corrections of skin, teeth and eyes.')
        where, is_portrait = task.region, not task.target or task.params.target_type == "portrait"
        if where is None or (is_portrait and (where.rough or where.spared)):
            where = face_in(task.version.scene, where and where.spared)
        elif where.rough and find(task.version.scene, "person") is None:
            raise Declined("It retouches skin, and no person was found.")
        smooth = 0.0 if fix == "blemishes" else SMOOTHING[task.params.degree or "moderate"]
        smooth = min(1.0, smooth * task.strength)
        return [RetouchEdit.fitted(task.version.preview(), where, task.strength, smooth)]


def face_in(version: Version, spared: Region | None = None) -> Region:
    face = find(version, "person") and find(version, "faces")
    if face is None:
        raise Declined("No face was found. Wire a mask of the skin to retouch.")
    return face if spared is None else face.sparing(spared)


def _faces_within(version: Version, region: Region | None) -> Region:
    """A region may be the whole person. A drawn one is taken to be the face."""
    if region is None:
        return face_in(version)
    if not region.is_estimate:
        return region
    faces = face_in(version)
    return Region(faces.mask * region.at(spatial.size_of(faces.mask)))


def _blend_in(rgb: Tensor, hole: Tensor, barred: Tensor, seed: int) -> Tensor:
    """A healing brush: the tone of the spot's rim, under the grain of skin nearby."""
    tone = spread(rgb, 1 - hole)
    grain = (tone - spatial.gaussian(tone, 1.5)) * (1 - barred)
    reach = 4 + round(0.06 * side_of(barred == 0))
    borrowed = (grain.roll(reach, 1) + grain.roll(-reach, 2)) / 2**0.5
    return tone + hole * borrowed.clamp(-FORM / 2, FORM / 2)


def _unevenness(rgb: Tensor, skin: Tensor) -> Tensor:
    """Frequency separation: the band between pores and blotches, fading toward the skin's edge."""
    side = side_of(skin)
    fine, broad = (
        spatial.gaussian(rgb * skin, sigma) / spatial.gaussian(skin, sigma).clamp(min=1e-3)
        for sigma in (max(0.7, PORE * side), BLOTCH * side)
    )
    band = fine - broad
    faint = 1 / (1 + (band.abs().mean(0, keepdim=True) / FORM) ** 2)
    inland = (2 * spatial.gaussian(skin, 0.012 * side) - 1).clamp_(min=0) * skin
    return band * faint * inland
