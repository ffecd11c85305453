"""Takes a thing out of the picture, with its shadow and its reflection."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import Declined
from ..grounding import thin
from ..imaging.fill import Fill, smoothly
from ..models.lama import Lama
from ..picture import Picture
from ..picture.edits import Canvas, Edit
from ..picture.region import Region
from ..runtime.host_model import for_role
from ..values.task import Task
from .holes import Hole, emptied, require_separate_thing
from .landmarks import beyond_its_holder, other_subjects
from .tool import Tool


@dataclass(frozen=True, eq=False)
class RemoveEdit(Edit):
    hole: Hole
    fill: Fill
    method: str
    keeps_scene = False

    @classmethod
    def fitted(cls, picture: Picture, hole: Hole, seed: int, lama: Lama | None) -> "RemoveEdit":
        if lama is None:
            return cls(hole, hole.filled(picture, seed), "patches from nearby")
        return cls(hole, hole.filled(picture, seed, lama.paint), lama.name)

    @classmethod
    def from_the_sky(cls, picture: Picture, wires: Region, seed: int) -> "RemoveEdit":
        """Nothing is copied: a piece could bring a wire or a roof along."""
        hole = Hole.of(picture, wires, shadow=False, others=wires.spared, grow=False)
        return cls(hole, hole.filled(picture, seed, smoothly), "the sky around it")

    @property
    def label(self) -> str:
        parts = {"shadow": self.hole.shadow, "reflection": self.hole.reflection}
        along = " and ".join(name for name, part in parts.items() if part.any())
        return f"removed{along and ' with its '}{along}, filled by {self.method}"

    def area(self, region: Region | None) -> Region:
        return Region(self.hole.mask.float(), "the hole", spared=region and region.spared)

    def render(self, canvas: Canvas) -> Picture:
        return emptied(canvas.picture, self.fill)


@dataclass(frozen=True)
class Remove(Tool):
    name = "remove"
    position = 7
    kinds = frozenset({"remove_object"})
    needs_region = True
    cost = 20.0

    lama: Lama | None = None

    def propose(self, task: Task) -> Sequence[RemoveEdit]:
        assert task.region is not None
        if task.region.rough:
            require_separate_thing(task)
            if task.params.target_type == "overlay":
                raise Declined(f'A fill would take away what lies under "{task.target}" too.')
        if task.region.source == thin.IN_THE_SKY:
            return [RemoveEdit.from_the_sky(task.version.preview(), task.region, task.seed)]
        picture, is_flat = (
            task.version.preview(),
            task.region.rough and task.params.shadow == "keep",
        )
        others = beyond_its_holder(task.version, task.region) if is_flat else None
        others = others or other_subjects(task.version, task.region)
        is_solid = task.region.source != thin.SOURCE  # a wire has no shadow or limbs to look for
        shadow = is_solid and task.params.shadow != "keep"
        hole = Hole.of(picture, task.region, shadow, others, grow=is_solid)
        edits = []
        if self.lama is not None:
            edits.append(RemoveEdit.fitted(picture, hole, task.seed, self.lama))
        elif model := for_role(task.host_models, "fill"):
            edits.append(RemoveEdit(hole, hole.filled(picture, task.seed, model), model.name))
        if not edits or hole.is_believable(picture):
            hole.require_believable(picture)
            edits.append(RemoveEdit.fitted(picture, hole, task.seed, None))
        return edits
