"""Teeth, red-eye, shine, red or pale skin, and shadows on a face or under its eyes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import torch
from torch import Tensor

from ..errors import Declined
from ..grounding import masks
from ..grounding.hosted import find_hosted
from ..imaging import paint, portrait, spatial
from ..imaging.color import from_lab, length, to_lab
from ..imaging.coordinates import Box
from ..imaging.masks import components, distance_from, joined_to
from ..imaging.smoothing import smoothstep
from ..picture import Picture
from ..picture.edits import Canvas, Edit
from ..picture.region import Region
from ..picture.version import Version
from ..runtime.host_model import HostModel
from ..values.details import SkinFix

AROUND = 0.7  # of a face's longer side: the neck and the ears lie within this
CLOTH = 1.7  # times the purity of a face's color
MIN_FACE = 0.02  # of all the faces' area
FAINTEST, VISIBLE = 0.2, 2.0  # ΔE: a pixel is touched, and a correction is worth making
DARKEST = 0.05  # added to sRGB, so that a gain can lift black


@dataclass(frozen=True)
class _Face:
    """Its maps are crops around it, at working size."""

    version: Version
    models: Sequence[HostModel]
    box: Box
    mask: Tensor
    own: Tensor  # where skin is this person's

    @cached_property
    def lab(self) -> Tensor:
        return to_lab(self.version.preview().flat[:, self.box.rows, self.box.columns])

    @property
    def side(self) -> int:
        return max(masks.box_of(self.mask[0]).size)

    def reach(self, body: float) -> Tensor:
        """1 on it, fading over the neck to that share, which is carried to the rest of the skin."""
        distance = distance_from(self.mask) / self.side
        return body + (1 - body) * smoothstep(distance, 1.5 if body else 0.45, 0.05)

    def skin(self) -> Tensor:
        """With the neck, the ears and the limbs. Not a red collar."""
        purity = paint.purity(self.lab)
        return self.near("skins") & (self.mask | (purity < CLOTH * purity[self.mask].median()))

    def skin_and_eyes(self) -> Tensor:
        """One channel for the skin, and one for each eye."""
        return torch.cat([self.part("skins"), *masks.large_pieces(self.part("eyes"))[:2]])

    def matte(self) -> Tensor:
        """One channel for all of the skin, with no holes, and one for the face."""
        skin = spatial.closed(self.mask | self.near("skins"), self.side // 12)
        matte = Region(skin.float(), rough=True).matte(self.version.preview().crop(self.box))
        return torch.cat([spatial.gaussian(matte, self.side / 70), self.mask])

    def near(self, phrase: str) -> Tensor:
        if (region := find_hosted(self.version.scene, phrase, self.models)) is None:
            return torch.zeros_like(self.mask)
        return (region.at(self.box.frame)[:, self.box.rows, self.box.columns] > 0.5) & self.own

    def part(self, phrase: str) -> Tensor:
        return self.near(phrase) & self.mask


@dataclass(frozen=True)
class _Fix:
    shift: Callable[[Tensor, Tensor, float], Tensor]
    part: Callable[[_Face], Tensor]
    label: str
    nothing: str
    body: float = 0.0  # its share on the rest of the skin, or the face would look like a mask


# fmt: off
FIXES: dict[SkinFix, _Fix] = {
    "teeth": _Fix(portrait.whiter_teeth, lambda face: face.part("teeth"),
                  "teeth whitened", "No teeth that could be whiter were found."),
    "red_eye": _Fix(portrait.darker_pupils, lambda face: face.part("eyes"),
                    "red-eye removed", "No red pupils were found."),
    "shine": _Fix(portrait.less_shine, _Face.skin,
                  "shine reduced", "No shine was found on the face."),
    "under_eyes": _Fix(portrait.lighter_under_eyes, _Face.skin_and_eyes,
                       "shadows under the eyes lifted", "No shadows were found under the eyes."),
    "face_light": _Fix(portrait.fill_light, _Face.matte,
                       "fill light on the face", "The face is not in shadow.", body=0.3),
    "redness": _Fix(portrait.less_red, _Face.skin,
                    "redness reduced", "The skin is not red.", body=0.9),
    "pallor": _Fix(portrait.less_pale, _Face.skin,
                   "skin warmed", "No skin was found.", body=0.7),
}
# fmt: on


@dataclass(frozen=True, eq=False)
class PortraitEdit(Edit):
    fix: SkinFix
    gain: Tensor  # on sRGB, at working size, so that finer texture stays
    touched: Tensor

    @classmethod
    def fitted(
        cls,
        version: Version,
        faces: Region,
        fix: SkinFix,
        amount: float,
        models: Sequence[HostModel] = (),
    ) -> "PortraitEdit":
        rgb = version.preview().flat
        shift = torch.zeros_like(rgb)
        body = 0 if faces.wired else FIXES[fix].body
        for face in _each(version, faces, models, body > 0):
            if (part := FIXES[fix].part(face))[-1].any():
                own = FIXES[fix].shift(face.lab, part, amount) * face.reach(body)
                window = shift[:, face.box.rows, face.box.columns]
                window.copy_(own.where(length(own) > length(window), window))
        if (change := length(shift)[None]).max() < VISIBLE * min(amount, 1):
            raise Declined(FIXES[fix].nothing)
        corrected = from_lab(to_lab(rgb) + shift).clamp(0, 1)
        return cls(fix, (corrected + DARKEST) / (rgb + DARKEST), (change > FAINTEST).float())

    @property
    def label(self) -> str:
        return FIXES[self.fix].label

    def area(self, region: Region | None) -> Region:
        return Region(self.touched, "the face", spared=region and region.spared)

    def render(self, canvas: Canvas) -> Picture:
        source = canvas.picture
        rgb = (source.rgb + DARKEST).mul_(spatial.resize(self.gain, source.size))
        return Picture(rgb.sub_(DARKEST), source.alpha)


def _each(
    version: Version, faces: Region, models: Sequence[HostModel], with_body: bool
) -> Iterator[_Face]:
    """A piece of skin belongs to the face that it is nearest to."""
    size = version.size.working
    found = [find_hosted(version.scene, one, models) for one in ("faces", "skins") if with_body]
    for mask in masks.large_pieces(faces.at(size) > 0.5, MIN_FACE):
        box, own = masks.box_of(mask[0]), torch.ones_like(mask)
        box = box.grown(round(AROUND * max(box.size)))
        if found and found[0] and found[1]:
            others, skin = (one.at(size) > 0.5 for one in found if one)
            if (others := others & ~joined_to(mask, others)).any():
                nearer = (distance_from(mask) < distance_from(others)).float()
                own = masks.piece_means(components(skin), nearer) > 0.5
                own = (own | joined_to(mask, skin)) & ~others & skin | mask
            box = masks.box_of((skin & own | mask)[0]).grown(box.size.width // 8)
        yield _Face(version, models, box, *(m[:, box.rows, box.columns] for m in (mask, own)))
