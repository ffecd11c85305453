"""A picture as a chain of edits. Decisions use its preview; full size is rendered last."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar

import torch
from torch import Tensor

from ..imaging import spatial
from ..imaging.coordinates import Box, Size
from ..imaging.lut import recolored
from ..runtime import Runtime
from ..runtime.cache import CacheGroup
from ..runtime.digest import digest
from . import Picture
from .edits import Canvas, ColorEdit, ColorRun, Edit, Reframe, clip
from .region import Region
from .rendering import rendered

T = TypeVar("T")

# Cache limits for each sort of render and each original, so that memory does not grow in a run.
KEPT_RENDERS = 12  # the candidates of four attempts
KEPT_LARGE_RENDERS = 5  # three candidates, their source and its scene
PHOTO_LENGTH = 8


class Version:
    """Immutable and small: its pixels are in a bounded cache, and are rendered again if evicted.

    `full` and `preview` raise if an edit left NaN. `draft`, `detail` and `sample_preview` do not
    check, so that a batch of candidates can be checked with one wait for the device.
    """

    size: Size
    digest: str

    @staticmethod
    def of(picture: Picture) -> Version:
        return Original(picture)

    def edited(self, edit: Edit, region: Region | None = None) -> Edited:
        return Edited(self, edit, region)

    def full(self) -> Picture:
        raise NotImplementedError

    def preview(self) -> Picture:
        """The picture at working size."""
        if self.size == self.size.working:
            return self._unchecked()
        return self.stored("preview", self.digest, self._render_preview)

    def draft(self) -> Picture:
        """The preview, unchecked."""
        return self.preview()

    def detail(self, box: Box) -> Picture:
        """A crop at native resolution, where noise and sharpness can be seen."""
        return self._unchecked().crop(box)

    def sample_preview(self, pick: Callable[..., Picture], *arguments: Any) -> Picture:
        """`pick(preview, *arguments)`: a crop, a sample or a reduction of the preview.

        A large picture's global color edits are made after the picking, on those few pixels.
        """
        return pick(self.draft(), *arguments)

    @property
    def preview_alpha(self) -> Tensor | None:
        return self.draft().alpha

    @property
    def original(self) -> Version:
        return self

    @property
    def scene(self) -> Version:
        """The earliest version with the same objects in the same places. Grounding uses it."""
        return self

    @property
    def scene_changes(self) -> list[Edited]:
        """The edits since the photo that moved things or the frame, the latest first."""
        changes, scene = [], self.scene
        while isinstance(scene, Edited):
            changes.append(scene)
            scene = scene.parent.scene
        return changes

    @property
    def photo(self) -> str:
        """Names the picture that the user began with, also after a follow-up."""
        changes = self.scene_changes
        return (changes[-1].parent if changes else self).scene.digest[:PHOTO_LENGTH]

    def follow(self, region: Region) -> Region:
        """A region of the original picture, moved through every reframing since."""
        return region

    def carry(self, region: Region) -> Region:
        """A region of the version before this one, moved through this one's reframing."""
        return region

    def stored(
        self, sort: Hashable, key: Hashable, render: Callable[[], T], room: int = KEPT_RENDERS
    ) -> T:
        """`render()`, cached among the latest `room` values of that `sort` for this original."""
        group = CacheGroup((sort, self.original.digest), room)
        return Runtime.current().renders.remember((sort, key), render, group)

    def _unchecked(self) -> Picture:
        return self.full()

    def _render_preview(self) -> Picture:
        return self._unchecked().resized(self.size.working)


class Original(Version):
    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self.size = picture.size
        self.digest = picture.digest
        self._device = picture.rgb.device
        Runtime.current().originals.add(self)

    def full(self) -> Picture:
        self._picture = self._picture.to(self._device)
        return self._picture

    def park(self) -> None:
        """Moves the pixels to the CPU until they are needed again."""
        self._picture = self._picture.to(torch.device("cpu"))


class Edited(Version):
    def __init__(self, parent: Version, edit: Edit, region: Region | None) -> None:
        self.parent = parent
        self.edit = edit
        self.area = edit.area(region)
        self.size = edit.size_after(parent.size)
        self.digest = digest(parent, edit, self.area)

    def full(self) -> Picture:
        return self._unchecked().checked()

    def preview(self) -> Picture:
        return self.draft().checked()

    def draft(self) -> Picture:
        return super().preview()

    def detail(self, box: Box) -> Picture:
        if not self.edit.works_on_crops or self.size == self.size.working:
            return super().detail(box)
        box = box.to(self.size)
        matte, _ = self._matte(self.size)
        matte = None if matte is None else matte[:, box.rows, box.columns]
        return rendered(self.edit, Canvas(self.parent.detail(box), matte))

    def sample_preview(self, pick: Callable[..., Picture], *arguments: Any) -> Picture:
        if not self.fuses or self.preview_alpha is not None:
            return super().sample_preview(pick, *arguments)
        parent, picked = self.parent, digest(arguments)
        before = self.stored(
            ("under", pick),
            (picked, parent.digest),
            lambda: parent.sample_preview(pick, *arguments),
        )
        return self.stored(pick, (picked, self.digest), lambda: rendered(self.edit, Canvas(before)))

    @property
    def preview_alpha(self) -> Tensor | None:
        return self.parent.preview_alpha if self.fuses else super().preview_alpha

    def color_run(self) -> tuple[Version, ColorRun]:
        """The global color edits that end in this version, and the version that they start from."""
        start: Version = self
        edits: list[ColorEdit] = []
        while isinstance(start, Edited) and isinstance(start.edit, ColorEdit) and not start.area:
            edits.insert(0, start.edit)
            start = start.parent
        return start, ColorRun(tuple(edits))

    @property
    def original(self) -> Version:
        return self.parent.original

    @cached_property
    def scene(self) -> Version:
        return self.parent.scene if self.edit.keeps_scene else self

    def follow(self, region: Region) -> Region:
        return self.carry(self.parent.follow(region))

    def carry(self, region: Region) -> Region:
        if not isinstance(self.edit, Reframe):
            return region
        mask = self.edit.move_mask(region.at(self.parent.size))
        return Region(mask, region.origin, region.rough, wired=region.wired)

    @property
    def fuses(self) -> bool:
        """Whether this is a global color edit of a picture that is larger than its preview."""
        return isinstance(self.edit, ColorEdit) and not self.area and self.size != self.size.working

    def _unchecked(self) -> Picture:
        room = KEPT_RENDERS if self.size == self.size.working else KEPT_LARGE_RENDERS
        return self.stored("full", self.digest, self._render_full, room)

    def _render_full(self) -> Picture:
        if self.fuses:
            start, run = self.color_run()
            source = start.full()
            return Picture(recolored(source.rgb, run.map, clip), source.alpha)
        return self._render_on(self.parent.full())

    def _render_preview(self) -> Picture:
        if isinstance(self.edit, Reframe):
            return super()._render_preview()
        return self._render_on(self.parent.preview()).resized(self.size.working)

    def _render_on(self, before: Picture) -> Picture:
        matte, bounds = self._matte(before.size)
        if matte is not None and bounds is None:
            return before
        scale = before.size.width / self.parent.size.width
        return rendered(self.edit, Canvas(before, matte, scale), bounds)

    def _matte(self, size: Size) -> tuple[Tensor | None, Box | None]:
        """The matte and its bounds, which a step's candidates share."""
        if (area := self.area) is None:
            return None, None
        scene = self.parent.scene

        def fit() -> tuple[Tensor, Box | None]:
            matte = area.matte(scene.full() if size == scene.size else scene.preview())
            return matte, spatial.bounds(matte)

        return self.stored("matte", (area.digest, scene.digest, size), fit)
