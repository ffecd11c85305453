"""Named looks: film grades, monochromes, drawings and other effects."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import BadInput, Declined
from ..imaging import color, spatial
from ..imaging.coordinates import Size
from ..picture import Picture
from ..picture.edits import Canvas, ColorRun, Edit
from ..values.task import Degree, Task
from .looks import LOOKS, effects
from .sample import sample
from .strengths import at_strength, strengths
from .tool import Tool

STRENGTH: dict[Degree, float] = {"slight": 0.55, "moderate": 1.0, "strong": 1.4}
UNCHANGED = 0.5  # ΔE


@dataclass(frozen=True)
class LookEdit(Edit):
    name: str  # a key of `LOOKS`
    strength: float = 1.0  # 0 is the source and 1 the look; for pixelate, the size of the blocks
    seed: int = 0  # of the grain

    def __post_init__(self) -> None:
        if self.name not in LOOKS:
            raise BadInput(f'There is no look "{self.name}". Choose from: {", ".join(LOOKS)}.')

    @property
    def label(self) -> str:
        return at_strength(self.name, self.strength)

    def render(self, canvas: Canvas) -> Picture:
        look, source = LOOKS[self.name], canvas.picture
        if self.strength == 0:
            return source
        if self.name == "pixelate":  # never a blend, which would leave a face readable
            return Picture(effects.pixelate(source.rgb, self.strength), source.alpha)

        rgb = source.rgb if look.effect is None else look.effect(source.rgb).clamp(0, 1)
        rgb = effects.full_range(rgb) if look.full_range else rgb
        if look.colors:
            rgb = ColorRun(look.colors).render(Canvas(Picture(rgb))).rgb
        if (share := min(self.strength, 1.0) if look.absolute else self.strength) != 1:
            rgb = source.rgb.lerp(rgb, share)
        if look.vignette:
            rgb = effects.vignette(rgb, look.vignette * self.strength)
        if look.grain:
            rgb = effects.grain(rgb, look.grain * self.strength, self.seed)
        return Picture(rgb, source.alpha)


@dataclass(frozen=True)
class Filters(Tool):
    name = "filters"
    position = 3
    kinds = frozenset({"style", "line_art", "color_mode", "color_tone", "lighting", "blur"})
    cost = 2.0

    def propose(self, task: Task) -> Sequence[LookEdit]:
        params = task.params
        name, phrase = params.look_name, params.look or params.look_name
        if not phrase:
            raise Declined('Filters needs the name of a look, such as "sepia" or "vintage".')
        if name is None:
            raise Declined(f'No filter is truly "{phrase}". It needs an editor.')
        if params.direction == -1 and name == "vignette":
            return [LookEdit(name, -round(_vignette_in(task) * task.strength, 3))]
        if params.direction == -1:
            raise Declined(f'A filter can add "{name}", but cannot take it away.')
        if task.kind == "blur" and name != "pixelate":
            raise Declined(f'"{phrase}" is not a blur that a filter makes.')
        edits = [LookEdit(name, round(value, 3), task.seed) for value in _strengths(task, name)]
        if not _is_visible(edits[0], task):
            raise Declined(f'"{name}" would leave it as it is.')
        return edits


def _strengths(task: Task, name: str) -> list[float]:
    params = task.params
    if params.amount is not None and params.unit == "percent":
        return [params.amount / 100]
    if params.amount is not None and params.unit == "pixels" and name == "pixelate":
        return [params.amount * effects.BLOCKS / task.version.size.pixels**0.5]
    if LOOKS[name].absolute:
        return [min(1.0, STRENGTH["slight"] * task.strength) if params.degree == "slight" else 1.0]
    # The judge goes by the change of color, which says nothing of an effect or of grain.
    return strengths(task, STRENGTH)[: 3 if LOOKS[name].colors and not LOOKS[name].effect else 1]


def _vignette_in(task: Task) -> float:
    """As a strength. Of the four corners the middle two count: the scene has dark ones too."""
    gray = color.luminance(task.version.preview().flat)
    cells = spatial.resize(gray, Size(9, 9))[0].clamp(min=0.02).log2()
    falls = (cells[2::4, 2::4] - cells[::8, ::8]).flatten().sort().values
    return min(max(4.2 * falls[1:3].mean().item() / LOOKS["vignette"].vignette, 0.5), 1.8)


def _is_visible(edit: LookEdit, task: Task) -> bool:
    before = task.version.preview()
    before = before.resized(before.size.within(128 * 128))
    after = edit.render(Canvas(before))
    labs = [color.to_lab(sample(one, task.region).clamp(0, 1)) for one in (before, after)]
    return bool(color.delta_e(*labs).max() >= UNCHANGED)
