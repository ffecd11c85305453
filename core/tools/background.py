"""Puts the subject on a color, on a picture or on nothing, and stages it as a product shot."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from torch import Tensor

from ..errors import Declined
from ..imaging import spatial
from ..imaging.coordinates import Box
from ..imaging.masks import cut_sides, without_specks
from ..imaging.palette import flat_color
from ..imaging.shadows import cast_shadow, contact_shadow, shade_of
from ..picture import Picture
from ..picture.cutout import Cutout
from ..picture.edits import Canvas, Edit
from ..picture.region import Region, fit_mask
from ..picture.sprites import Motion, moved_mask, over, pasted, shaded
from ..picture.version import Version
from ..values.canvas import check_limit
from ..values.details import Shadow
from ..values.doubt import Doubt
from ..values.shot import Shot
from ..values.task import Task
from .backdrops import WHITE, Backdrop, backdrop_name, laid_out
from .edge_faults import edge_doubts
from .landmarks import cut_out
from .product_shot import ProductShot
from .tool import Tool

MARGIN = 0.1  # of the frame, on each side of a centered product
MOST_GROWTH = 2.0  # a small product is not enlarged into a blur
BOUNCE = 0.7  # a kept shadow is this much as deep, since a studio's walls light it
VISIBLE = 0.1  # an alpha: a strand this faint still counts toward the subject's box
MIN_SHOWN = 0.75  # of a portrait: a canvas that crops more may cut the face
CLEARED = 0.05  # a picture with this share of transparency is a cut-out already


@dataclass(frozen=True)
class Staging:
    margin: float | None = None  # None: the subject stays where it is
    shadow: Shadow = "none"


@dataclass(frozen=True, eq=False)
class BackgroundEdit(Edit):
    cutout: Cutout | None  # None: the picture's own transparency sets the subject apart
    backdrop: Backdrop
    shade: Tensor | None = None
    motion: Motion | None = None
    keeps_scene = False

    @classmethod
    def fitted(
        cls, source: Version, subject: Region | None, backdrop: Backdrop, staging: Staging
    ) -> "BackgroundEdit":
        cutout, matte, box = _cut_out(source, subject)
        motion = None if staging.margin is None else _centering(box, staging.margin)
        shade = _shade(source.preview(), matte, staging.shadow, motion)
        return cls(cutout, backdrop, shade, motion)

    @property
    def label(self) -> str:
        centered = ", centered" if self.motion else ""
        shadow = "" if self.shade is None else ", with a shadow"
        return f"{backdrop_name(self.backdrop)}{centered}{shadow}"

    def area(self, region: Region | None) -> Region | None:
        return self._around_subject

    @cached_property
    def _around_subject(self) -> Region | None:
        if self.cutout is None or self.motion is not None:
            return None
        return Region(self.cutout.touched.float(), "the background")

    def subject_matte(self, source: Picture) -> Tensor:
        """1 on the subject, where it is in the result."""
        alpha = replace(self, backdrop=None, shade=None).render(Canvas(source)).alpha
        assert alpha is not None
        return alpha

    def render(self, canvas: Canvas) -> Picture:
        source = canvas.picture
        sprite = source if self.cutout is None else self.cutout.lifted(source)
        under = shaded(laid_out(self.backdrop, source.size, source.rgb), self.shade)
        return over(sprite, under) if self.motion is None else pasted(sprite, self.motion, under)


@dataclass(frozen=True)
class Background(Tool):
    name = "background"
    position = 9
    kinds = frozenset({"replace_background"})
    needs_region = True
    cost = 8.0

    picture: Picture | None = None
    matte: Tensor | None = None  # (1, h, w) over the original picture, 1 on the subject

    def propose(self, task: Task) -> Sequence[Edit]:
        backdrop, picture = self._backdrop(task), task.version.preview()
        subject = self._subject(task, picture)
        shadow = task.params.shadow or "none"
        if (shot := task.params.shot) is not None:
            return [product_shot(task.version, subject, backdrop, shot, shadow)]
        staging = Staging(MARGIN if task.params.centered else None, shadow)
        return [BackgroundEdit.fitted(task.version, subject, backdrop, staging)]

    def doubts(self, task: Task, edit: Edit) -> tuple[Doubt, ...]:
        assert isinstance(edit, BackgroundEdit | ProductShot)
        staging = edit.doubts(task.version) if isinstance(edit, ProductShot) else ()
        return *staging, *edge_doubts(edit.cutout, task.version.preview())

    def _backdrop(self, task: Task) -> Backdrop:
        color, content = task.params.color, task.params.content
        if task.params.fill == "transparent":
            return None
        if color and (rgb := flat_color(color)):
            return rgb
        if self.picture is not None:
            return self.picture
        if task.params.fill == "plain":
            return WHITE
        if task.params.fill == "picture":
            raise Declined("No backdrop was given. Wire one, or use --backdrop or `backdrop=`.")
        if not (content or color):
            raise Declined("Name a color for the background, or wire a picture.")
        raise Declined(f'"{content or color}" has to be painted, or wired as a picture.')

    def _subject(self, task: Task, picture: Picture) -> Region | None:
        assert task.region is not None
        if self.matte is not None:
            matte = fit_mask(self.matte, task.version.original.size, "Matte")
            return task.version.follow(Region(matte, "the wired matte"))
        if task.target == "background" and task.region.rough and is_cut_out(picture):
            return None
        return task.region.inverted("the subject")


def product_shot(
    source: Version, subject: Region | None, backdrop: Backdrop, shot: Shot, shadow: Shadow
) -> ProductShot:
    cutout, matte, box = _cut_out(source, subject)
    check_limit(canvas := shot.canvas(source.size))
    shown, placed = shot.place(box, cuts := cut_sides(matte > 0.5), canvas)
    is_portrait = "bottom" in cuts and placed.bottom == canvas.height
    is_portrait &= shown.size.pixels > MIN_SHOWN * box.size.pixels
    edit = ProductShot(cutout, backdrop, shown, placed, () if is_portrait else cuts)
    if shadow == "none":
        return edit
    own = _own_shade(source.preview(), matte) if shadow == "keep" else None
    return edit.with_shadow(matte, own)


def _cut_out(source: Version, subject: Region | None) -> tuple[Cutout | None, Tensor, Box]:
    """The subject's cut-out, unless the picture is one, and its matte and box."""
    picture, cutout = source.preview(), None if subject is None else cut_out(source, subject)
    matte = picture.alpha if cutout is None else spatial.resize(cutout.alpha, picture.size)
    box = None if matte is None else spatial.bounds(without_specks(matte > VISIBLE))
    if matte is None or box is None:
        raise Declined("There is no subject to keep in front of a new background.")
    return cutout, matte, box


def is_cut_out(picture: Picture) -> bool:
    return picture.alpha is not None and float((picture.alpha < 0.1).float().mean()) > CLEARED


def _shade(picture: Picture, matte: Tensor, shadow: Shadow, motion: Motion | None) -> Tensor | None:
    """Draws a shadow when the real one was requested but could not be found."""
    if shadow == "none":
        return None
    if shadow == "keep" and (shade := _own_shade(picture, matte)) is not None:
        return shade if motion is None else moved_mask(shade, motion)
    return contact_shadow(matte if motion is None else moved_mask(matte, motion))


def _own_shade(picture: Picture, matte: Tensor) -> Tensor | None:
    cast = cast_shadow(picture.flat, matte > 0.5)
    return shade_of(picture.flat, cast, matte > 0.5) * BOUNCE if cast.any() else None


def _centering(box: Box, margin: float) -> Motion:
    """A subject that the frame cuts off stays against that edge of the frame."""
    pivot, shift, scale = [], [], MOST_GROWTH
    spans = (box.left, box.right, box.frame.width), (box.top, box.bottom, box.frame.height)
    for start, end, length in spans:
        cuts = [side for side, gap in enumerate((start, length - end)) if gap < 0.005 * length]
        if len(cuts) == 2:
            raise Declined("The subject runs from edge to edge, so it cannot be given a margin.")
        pivot.append(cuts[0] if cuts else (start + end) / 2 / length)
        shift.append(0.0 if cuts else 0.5 - pivot[-1])
        scale = min(scale, (1 - (2 - len(cuts)) * margin) * length / (end - start))
    return Motion((pivot[0], pivot[1]), (shift[0], shift[1]), scale)
