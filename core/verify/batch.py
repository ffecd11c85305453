"""One step of a request, and a stack of candidates for it: what is measured, and where."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import torch
from torch import Tensor

from ..imaging import spatial
from ..imaging.ground import content
from ..imaging.smoothing import gradient_from
from ..picture.region import Region
from ..values.directions import VECTORS
from .averages import at, means
from .grain import Grain
from .limits import MASK_LEVEL
from .stack import Stack
from .step import StepRequest
from .view import Pixels, View

SAMPLE_PIXELS = 30_000
RIM = 0.008  # of the long side: a region's feathered edge, left out of what is measured inside
NOTICEABLE = 2.3  # ΔE76: one just noticeable difference

# Empirical limits: see `limits.py` for their source.
CHANGED_SHARE = 0.2  # of the largest change: where an unlocated edit is taken to lie
OPAQUE = 0.75  # of the largest alpha
SMALL = 0.15  # of the picture
MIN_PART = 0.25  # of a region: a smaller part is too little to measure


@dataclass(frozen=True, eq=False)
class Batch(StepRequest):
    """Its masks are (1, H, W), the same for every candidate."""

    stack: Stack
    readings: dict[Hashable, Any] = field(default_factory=dict)

    @cached_property
    def others(self) -> tuple["Batch", ...]:
        steps = (step for step in self.steps if step is not self.task)
        return tuple(Batch(step, self.steps, self.stack) for step in steps)

    @cached_property
    def allowed(self) -> Tensor:
        """Where this step may change pixels."""
        if self.task.region is None or not self.masked:
            return self.stack.covered
        mask = self.stack.mask(self.task.region)
        return (mask > MASK_LEVEL * mask.max()) & self.stack.covered

    @cached_property
    def inside(self) -> Tensor:
        """Where this step is measured: without the rim, a plain or clear ground, smaller steps."""
        inside = self.allowed
        if self.masked and self.task.kind == "blur" and self.guessed and means(inside) < SMALL:
            inside = self.grown(inside, RIM)  # it mixes with what lies around it
        elif self.masked:
            inside = _unless_too_little(~self.grown(~inside, RIM), inside)
        elif (
            self.unlocated and self.recolors
        ):  # where the change lies, so the stack holds one candidate
            drift = self.stack.drift[:, 0]
            changed = drift > (CHANGED_SHARE * drift.max()).clamp(min=NOTICEABLE)
            inside = changed.where(changed.any(), inside)
        elif self.kind.is_tone_dial:
            seen = inside & content(self.stack.before.rgb[:, 0])
            inside = seen.where(seen.any(), inside)
        if (side := self.params.graded_from) is not None:
            inside = inside & (gradient_from(VECTORS[side], inside) > MASK_LEVEL)
        alpha = self.stack.source.preview_alpha
        if alpha is not None and self.kind.only_recolors:
            seen = inside & (self.stack.mask(Region(alpha)) > OPAQUE * alpha.max())
            inside = seen.where(seen.any(), inside)
        for other in self.others:
            if other.masked and other.allowed.sum() < self.allowed.sum():
                inside = _unless_too_little(inside & ~self.grown(other.allowed, 2 * RIM), inside)
        return inside

    def grown(self, mask: Tensor, share: float) -> Tensor:
        """By a share of the picture's long side."""
        return spatial.dilate(mask, round(share * max(self.stack.size)))

    @cached_property
    def _sample(self) -> Tensor:
        indices = self.inside.flatten().nonzero()[:, 0]
        if not len(indices):  # the region lies outside the new frame
            indices = torch.arange(self.stack.size.pixels, device=indices.device)
        return indices[:: len(indices) // SAMPLE_PIXELS + 1].contiguous()

    @cached_property
    def before(self) -> Pixels:
        return self.stack.before.pixels(self._sample)

    @cached_property
    def after(self) -> Pixels:
        return self.stack.after.pixels(self._sample)

    def sampled(self, maps: Tensor) -> Tensor:
        """(1, B, H, W) maps at the pixels of `before` and `after`, as (B, 1, N)."""
        return at(maps[0], self._sample)

    @cached_property
    def grain(self) -> Grain:
        return Grain.of(self.stack, self.inside, native=self.kind.is_fine_detail)


def texture_gains(before: View, after: View, where: Tensor) -> Tensor:
    old, new = (means(view.texture.abs_(), where) for view in (before, after))
    return (new + 0.05) / (old + 0.05)


def _unless_too_little(part: Tensor, whole: Tensor) -> Tensor:
    return part.where(part.sum() > MIN_PART * whole.sum(), whole)
