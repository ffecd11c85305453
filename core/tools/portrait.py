"""Teeth, red-eye, shine, red or pale skin, and shadows on a face or under its eyes."""

from collections.abc import Callable, Sequence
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
from ..imaging.masks import components, distance_from, joined_to, without_specks
from ..imaging.smoothing import smoothstep
from ..picture import Picture
from ..picture.edits import Canvas, Edit
from ..picture.region import Region
from ..picture.version import Version
from ..runtime.host_model import HostModel
from ..values.details import SkinFix

AROUND = 0.7  # of a face's longer side: the neck and the ears lie within this
STRAY = 0.04  # of the largest piece of skin: a smaller one may be a patch on a sleeve
CLOTH = 1.7  # times the purity of a face's color
MIN_FACE = 0.02  # of all the faces' area
FAINTEST, VISIBLE = 0.2, 2.0  # ΔE: a pixel is touched, and a correction is worth making
DARKEST = 0.05  # added to sRGB, so that a gain can lift black


@dataclass(frozen=True)
class _Face:
    """Its maps are crops around it, at working size."""

    version: Version
    models: Sequence[HostModel]
    whole: Tensor  # its mask, in the whole frame
    body: float  # the share of a correction that is carried to the rest of its skin

    @cached_property
    def own_skin(self) -> Tensor:
        """In the whole frame: the pieces that touch it, or lie nearer to it than to other faces."""
        skin, faces = self.found("skins"), self.found("faces") if self.body else self.whole
        skin = without_specks(skin, STRAY) | (skin & self.whole)
        if not (others := faces & ~joined_to(self.whole, faces)).any():
            return skin
        nearer = (distance_from(self.whole) < distance_from(others)).float()
        is_own = masks.piece_means(components(skin), nearer) > 0.5
        return skin & ~others & (is_own | joined_to(self.whole, skin))

    @cached_property
    def box(self) -> Box:
        shown = self.whole | self.own_skin if self.body else self.whole
        return masks.box_of(shown[0]).grown(round(AROUND * self.side))

    @cached_property
    def lab(self) -> Tensor:
        return to_lab(self.crop(self.version.preview().flat))

    @property
    def side(self) -> int:
        return max(masks.box_of(self.whole[0]).size)

    def reach(self) -> Tensor:
        """1 on it, fading over the neck to the body's share."""
        distance = distance_from(self.crop(self.whole)) / self.side
        return self.body + (1 - self.body) * smoothstep(distance, 1.5 if self.body else 0.45, 0.05)

    def skin(self) -> Tensor:
        """With the neck, the ears and the limbs. Not a red collar."""
        purity, face = paint.purity(self.lab), self.crop(self.whole)
        return self.crop(self.own_skin) & (face | (purity < CLOTH * purity[face].median()))

    def skin_and_eyes(self) -> Tensor:
        """One channel for the skin, and one for each eye."""
        return torch.cat([self.part("skins"), *masks.large_pieces(self.part("eyes"))[:2]])

    def matte(self) -> Tensor:
        """One channel for all of the skin, with no holes, and one for the face."""
        skin = spatial.closed(self.crop(self.whole | self.own_skin), self.side // 12)
        matte = Region(skin.float(), rough=True).matte(self.version.preview().crop(self.box))
        return torch.cat([spatial.gaussian(matte, self.side / 70), self.crop(self.whole)])

    def found(self, phrase: str) -> Tensor:
        if (region := find_hosted(self.version.scene, phrase, self.models)) is None:
            return torch.zeros_like(self.whole)
        return region.at(self.version.size.working) > 0.5

    def crop(self, values: Tensor) -> Tensor:
        return values[:, self.box.rows, self.box.columns]

    def part(self, phrase: str) -> Tensor:
        return self.crop(self.found(phrase) & self.whole)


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
        for mask in masks.large_pieces(faces.at(version.size.working) > 0.5, MIN_FACE):
            face = _Face(version, models, mask, body)
            if (part := FIXES[fix].part(face))[-1].any():
                own = FIXES[fix].shift(face.lab, part, amount) * face.reach()
                window = face.crop(shift)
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
