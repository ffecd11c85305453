"""What is declared about a kind of edit. The declarations are in `kinds.py`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from .task import Route, Task

Group = Literal["content", "style", "scene", "photometric", "geometry", "enhancement", "open"]

# needed: the step fails without one. optional: masked if there is a target, else global.
# focus: the target says where to look, and the whole frame changes. unused: never grounded.
RegionUse = Literal["needed", "optional", "focus", "unused"]

# What happens to the frame. "turned" includes flips.
FrameChange = Literal["kept", "turned", "cropped", "widened", "scaled"]

_SECOND_LOOKS = ("subject_whole", "outline_clear", "right_thing", "nothing_lost", "none_left")
_BASIC_CHECKS = ("not_blank", "frame", *_SECOND_LOOKS)


@dataclass(frozen=True)
class Variant:
    """A case of a kind that is handled differently, such as a flip of one object."""

    name: str
    applies: Callable[[Task], bool]  # reads typed fields only
    changes: Mapping[str, Any]  # the fields of `Kind` that differ


@dataclass(frozen=True)
class Kind:
    name: str
    group: Group
    region: RegionUse
    route: Route  # a built-in tool that serves the kind and is not named here goes first
    checks: tuple[str, ...]  # names of functions in `verify.checks`, in the order of the record
    caption: str | None = None  # what SigLIP should see in the result; takes `Params` and `target`
    variants: tuple[Variant, ...] = ()
    basic_checks: tuple[str, ...] = _BASIC_CHECKS  # run before `checks`

    # Traits.
    frame: FrameChange = "kept"
    adds_object: bool = False
    removes: bool = False  # so the result should match `caption` less
    moves_object: bool = False  # so the change goes outside the region
    moves_subject: bool = False  # to the center, so little of the picture stays in place
    fills_hole: bool = False  # a wider region is safe, and leaves no halo
    with_carried_items: bool = False  # a person's region includes what they carry
    repaints_surface: bool = False  # a new color or material within the same outline
    on_background: bool = False
    on_text: bool = False
    relights: bool = False  # a change of brightness alone can be right
    softens: bool = False  # too little detail may be left to register the result
    is_tone_dial: bool = False
    is_color_grade: bool = False  # any look of this kind can be had without drawing
    is_fine_detail: bool = False  # shows only at native resolution
    is_lossless: bool = False  # cannot undo an earlier step
    is_blendable: bool = False  # like the kinds that only recolor, it can be faded into its source

    @property
    def reframes(self) -> bool:
        return self.frame != "kept"

    @property
    def only_recolors(self) -> bool:
        """True if it changes colors and moves no outline."""
        return self.group in ("photometric", "style", "enhancement")

    @property
    def is_open_ended(self) -> bool:
        """True if a right result can take many forms, so that no check can settle it."""
        return self.on_text or not {"meaning", "unmeasured"}.isdisjoint(self.checks)

    @property
    def is_masked(self) -> bool:
        """True if a region confines the edit."""
        return self.region in ("needed", "optional")

    def for_task(self, task: Task) -> "Kind":
        """With the changes of each variant that applies. The later variant wins."""
        kind = self
        for variant in self.variants:
            if variant.applies(task):
                kind = replace(kind, **variant.changes)
        return kind
