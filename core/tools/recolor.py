"""Repaint a thing in one color, keeping its shading, texture and highlights."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from ..errors import BadInput, Declined
from ..grounding.person_parts import part_named
from ..imaging import color, paint, spatial
from ..imaging.coordinates import WORKING_PIXELS, Box
from ..imaging.lut import recolored
from ..imaging.masks import side_of
from ..imaging.paint_edge import PaintEdge, PaintMatte
from ..imaging.palette import parse_color
from ..imaging.smoothing import smoothstep
from ..imaging.tiles import by_strips
from ..picture import Picture
from ..picture.edits import Canvas, Edit
from ..picture.region import Region
from ..picture.version import Version
from ..values.task import Task
from .material import Material
from .sample import sample
from .tool import Tool

Lab = tuple[float, float, float]

PAINT_LIGHTNESS = (11.0, 90.0)  # black and white paint leave room for shading
LIT_SIDE = 0.7  # a color's name describes this quantile of a thing's lightness, not its median
MIDTONES = (0.2, 0.6)  # in sRGB: a darker or paler paint has no room for a shaded or a lit side
CAST, WHITISH = 0.3, (0.5, 0.8)  # an exponent on a light's color, and how white a true light is
DIMMEST = (0.92, 0.7)  # gain on sRGB in a dim scene, for a gray and for a pure color
SAME_COLOR = 4.0  # ΔE


class Dye(NamedTuple):
    """For what has no firm edge, and would look painted in a flat color."""

    softness: float  # of its side. With none, its color tells where it ends
    strength: float  # of the named color's chroma
    reach: tuple[float, float]  # how far its L* can fall and rise. Of more, it goes a third
    natural: tuple[str, str] = ("", "")  # a color's name, and what that means of this stuff

    def of(self, old: Lab, new: Lab) -> Lab:
        way = new[0] - old[0]
        level = old[0] + (way + 2 * min(max(way, self.reach[0]), self.reach[1])) / 3
        gray, light = color.from_lab(color.pixel((level, 0, 0))), color.pixel((new[0], 0, 0))
        _, a, b = color.to_lab(paint.repainted(gray, light, color.pixel(new))).flatten().tolist()
        return level, self.strength * a, self.strength * b


DYES = {
    "hair": Dye(0.033, 0.85, (-60, 18)),
    "lip": Dye(0.09, 1.0, (-10, 0)),
    "tree": Dye(0, 0.95, (-10, 10)),
    **dict.fromkeys(("grass", "lawn"), Dye(0.012, 0.85, (-6, 6), ("green", "#5a8a32"))),
    **dict.fromkeys(
        ("sea", "ocean", "water", "lake", "river"), Dye(0.02, 0.8, (-6, 4), ("blue", "#2a80b8"))
    ),
}


@dataclass(frozen=True)
class RecolorEdit(Edit):
    """Takes the CIELAB color `old`, in every light and shade, to `new`."""

    name: str
    old: Lab
    new: Lab
    selective: bool = False  # spare what has another color than `old`

    @classmethod
    def fitted(cls, pixels: Tensor, name: str, selective: bool = False) -> "RecolorEdit":
        """The edit that takes a `sample` of a region to a named or hex color."""
        return cls(name, *_paints(paint.main_paint(color.to_lab(pixels)), name), selective)

    @property
    def label(self) -> str:
        return f"{'main color' if self.selective else 'recolor'} to {self.name}"

    def render(self, canvas: Canvas) -> Picture:
        return self.render_part(canvas, Box.whole(canvas.picture.size))

    def render_part(self, canvas: Canvas, box: Box) -> Picture:
        source = canvas.picture.crop(box)
        large = source.size.pixels > WORKING_PIXELS
        return Picture((recolored if large else by_strips)(source.rgb, self.paint), source.alpha)

    def paint(self, rgb: Tensor) -> Tensor:
        old, new = color.pixel(self.old, rgb), color.pixel(self.new, rgb)
        painted = paint.repainted(rgb, old, new)
        if not self.selective:
            return painted
        return rgb.lerp(painted, paint.likeness(color.to_lab(rgb), old))


@dataclass(frozen=True, eq=False)
class MaterialRecolor(RecolorEdit):
    """Paints only `material`, and in a pixel on its edge only the share that is paint."""

    material: PaintMatte | None = None
    is_cloth: bool = False

    @classmethod
    def of(
        cls, source: Version, region: Region | None, name: str, noun: str = ""
    ) -> "MaterialRecolor":
        light = _light_around(source.preview(), region)
        region = region or Region(torch.ones_like(source.preview().rgb[:1]))
        material = Material(source, region, noun)
        dye = DYES.get(noun)
        shade = dye.natural[1] if dye and name == dye.natural[0] else name
        old, new = _paints(material.pixels.cpu(), shade, light)
        if dye is None or not dye.softness:
            is_cloth = (part := part_named(noun)) is not None and part.is_garment
            return cls(
                name, old, dye.of(old, new) if dye else new, True, material.matte(), is_cloth
            )
        mask = region.at(source.size.working) > 0.5
        blur = max(1, dye.softness * side_of(mask))
        share = spatial.gaussian(mask.float(), blur)
        matte = PaintMatte(smoothstep(share, 0.01, 0.99), torch.zeros_like(share), blur)
        return cls(name, old, dye.of(old, new), False, matte)

    def area(self, region: Region | None) -> Region | None:
        assert self.material is not None
        if region is None or not region.is_estimate:
            return region
        return Region(self.material.reach, "the paint", spared=region.spared)

    def render_part(self, canvas: Canvas, box: Box) -> Picture:
        assert self.material is not None
        source, painted = canvas.picture.crop(box), super().render_part(canvas, box).rgb
        old, new = (color.from_lab(color.pixel(one, painted)) for one in (self.old, self.new))
        edge = PaintEdge(canvas.picture.rgb, self.material, self.paint, old, new)
        return Picture(edge.joined(painted, box), source.alpha)

    def paint(self, rgb: Tensor) -> Tensor:
        old, new = color.pixel(self.old, rgb), color.pixel(self.new, rgb)
        painted = paint.repainted(rgb, old, new, self.is_cloth)
        if not self.selective:
            return painted
        gray = color.from_linear(color.luminance(color.to_linear(rgb))).expand_as(rgb)
        return painted.lerp(gray, paint.grayness(color.to_lab(rgb), old, new, self.is_cloth))


@dataclass(frozen=True)
class Recolor(Tool):
    name = "recolor"
    position = 2
    kinds = frozenset({"object_appearance", "background_appearance"})
    needs_region = True

    def propose(self, task: Task) -> Sequence[RecolorEdit]:
        name = task.params.color
        if task.params.content or not name or parse_color(name) is None:
            wanted = task.params.content or name or task.instruction
            raise Declined(f'"{wanted}" is more than a change of color. It needs an editor.')
        pixels = sample(task.version.preview(), task.region).cpu()  # few, and often read
        whole = RecolorEdit.fitted(pixels, name)
        if color.delta_e(*map(color.to_lab, (pixels, whole.paint(pixels)))).mean() < SAME_COLOR:
            raise Declined(f"It is {name} already.")
        if task.kind != "object_appearance":
            return [whole]
        noun = task.target_phrase.wanted[0].noun if task.target_phrase else ""
        return [MaterialRecolor.of(task.version, task.region, name, noun)]


def _paints(lab: Tensor, name: str, light: Tensor | None = None) -> tuple[Lab, Lab]:
    """The old paint, from (3, n) pixels of it, and the named one as it looks in that light."""
    if (rgb := parse_color(name)) is None:
        raise BadInput(f'"{name}" is not a color. Use a name such as "dark red", or #rrggbb.')
    is_exact, target = name.startswith("#"), color.pixel(rgb)
    has_sides = max(rgb) > MIDTONES[0] and min(rgb) < MIDTONES[1]
    level = lab[0].quantile(LIT_SIDE if has_sides and not is_exact else 0.5)
    own = lab.median(1).values
    old = torch.cat([level[None], own[1:] * (level + 16) / (own[0] + 16)])
    if light is not None and not is_exact:
        # No paint is brighter than white, so the old one also tells how much light there is.
        strength = light.max().maximum(color.from_lab(old.view(3, 1, 1)).max() / 0.9)
        dimmest = DIMMEST[1] + (DIMMEST[0] - DIMMEST[1]) * min(rgb) / max(*rgb, 1e-3)
        cast = light / light.max().clamp(min=1e-3)
        cast = cast ** (CAST * smoothstep(cast.min(), *WHITISH))
        target = target * cast * strength.clamp(dimmest, 1)
    new = color.to_lab(target).flatten()
    new[0].clamp_(*PAINT_LIGHTNESS)
    return tuple(old.tolist()), tuple(new.tolist())


def _light_around(picture: Picture, region: Region | None) -> Tensor | None:
    """(3, 1, 1) sRGB: the palest of what lies beside the region. None if nothing does."""
    if region is None or (box := region.box) is None:
        return None
    box = box.to(picture.size)
    box = box.grown(max(box.size) // 4)
    around = (region.at(picture.size) < 0.5)[0, box.rows, box.columns]
    pixels = picture.flat[:, box.rows, box.columns][:, around][:, ::7].cpu()
    if not pixels.numel():
        return None
    paleness = pixels.amin(0)
    return pixels[:, paleness >= paleness.quantile(0.8)].mean(1).view(3, 1, 1)
