"""Whether the correction of a face did its job, and nothing else. Judged by color alone."""

from dataclasses import dataclass, replace

import torch
from torch import Tensor

from ...imaging.color import length
from ...imaging.skin import skin_colored
from ...values.details import SkinFix
from ...values.doubt import Doubt, falling_chance
from ...values.record import Finding
from ..averages import means, totals
from ..batch import Batch, texture_gains
from ..case import Case, reading
from .check import check
from .findings import Band, failed, second_look, to_judge, verified

TOUCHED, MIN_PIXELS = 1.0, 3  # ΔE, and how many must have it
RIM = 0.012  # of the long side: what lies around the change
MIN_SKIN_AROUND = 0.25
MIN_TEXTURE = 0.55  # gain
ALIKE, BESIDE = 7.0, 0.008  # ΔE from what was corrected; of the long side
FAINT = 0.45  # of the amount aimed at: so little is as often missed as seen
MAX_MISSED = 0.3  # of the corrected area
GRAY_TEETH = (72.0, 4.0)  # darker and less yellow than this, in L* and b*


@dataclass(frozen=True)
class _Expected:
    direction: tuple[float, float, float]  # in CIELAB
    amount: Band  # along it, where the change is
    most: float  # of the picture
    text: str
    keeps_texture: bool = True


_EXPECTED: dict[SkinFix | None, _Expected] = {
    "teeth": _Expected((0.6, 0, -0.8), Band(1.5, 6, 25), 0.04, "the teeth are whiter"),
    "red_eye": _Expected((0, -1, 0), Band(2, 20, 100), 0.02, "the pupils are less red", False),
    "shine": _Expected((-1, 0, 0), Band(1.5, 4, 25), 0.25, "the shine is dimmer"),
    "under_eyes": _Expected((1, 0, 0), Band(1.5, 4, 15), 0.08, "the hollows are lighter"),
    "face_light": _Expected((1, 0, 0), Band(1.5, 8, 30), 0.9, "the face is lighter"),
    "redness": _Expected((0, -1, 0), Band(1.5, 5, 20), 0.9, "the skin is less red"),
    "pallor": _Expected((0, 0.6, 0.8), Band(1.5, 6, 20), 0.9, "the skin is warmer"),
}


@check("adherence")
def face_corrected(case: Case) -> Finding:
    expected = _EXPECTED[case.params.skin_fix]
    pixels, _, _, _, *shift = _touched(case)
    if pixels < MIN_PIXELS:
        return failed(f"{case.subject} is unchanged", 2.0)
    amount = sum(step * way for step, way in zip(shift, expected.direction, strict=True))
    if case.others:  # their change would count as this one's
        return to_judge(f"other steps changed the same pixels; {expected.text} by ΔE {amount:.1f}")
    line = expected.amount.grade(amount, f"{expected.text} by ΔE {amount:.1f}")
    if not line.merit:
        return line
    chance = falling_chance(FAINT * expected.amount.aim / amount, 4)
    return replace(line, doubt=Doubt("The change may be too faint to see.", chance, cause="faint"))


@check("preservation", waivable=True)
def on_the_face(case: Case) -> Finding | None:
    expected = _EXPECTED[case.params.skin_fix]
    pixels, share, skin, texture, *_ = _touched(case)
    if pixels < MIN_PIXELS:
        return None
    if share > expected.most:
        return failed(f"{share:.0%} of the picture changed, which is more than that part of a face")
    if expected.keeps_texture and texture < MIN_TEXTURE:
        return failed(f"what changed lost {1 - texture:.0%} of its texture", 0.6)
    if skin < MIN_SKIN_AROUND:
        doubt = Doubt("The change may not lie on a face.", topic="region", cause="no skin around")
        return second_look(f"{skin:.0%} of the change and its rim has the color of skin", doubt)
    if case.params.skin_fix in ("teeth", "red_eye") and not case.others:
        missed, lightness, yellow = _finish(case)
        if missed > MAX_MISSED:
            doubt = Doubt(
                "The correction may be patchy.", falling_chance(missed, 2), cause="patchy"
            )
            return second_look(f"{missed:.0%} as much of that color is left beside it", doubt)
        if case.params.skin_fix == "teeth" and lightness < GRAY_TEETH[0] and yellow < GRAY_TEETH[1]:
            doubt = Doubt("The teeth may look gray.", cause="gray teeth")
            return second_look(f"the teeth have L* {lightness:.0f} and b* {yellow:.0f}", doubt)
    return verified(f"{share:.1%} of the picture changed, on or within skin")


@reading
def _touched(batch: Batch) -> list[Tensor]:
    """Of what changed: pixels, share, skin nearby, the texture's gain, and the shift in CIELAB."""
    stack = batch.stack
    touched = stack.change > TOUCHED
    shift = (stack.after.lab - stack.before.lab).split(1)
    return [
        totals(touched),
        means(touched),
        means(skin_colored(stack.before.lab), batch.grown(touched, RIM)),
        texture_gains(stack.before, stack.after, touched),
        *(means(channel, touched * stack.change) for channel in shift),
    ]


@reading
def _finish(batch: Batch) -> list[Tensor]:
    """How much of the corrected color is left beside the change, and the new L* and b*."""
    stack = batch.stack
    touched = stack.change > TOUCHED
    weight = touched * stack.change.square()
    old = torch.stack([means(channel, weight) for channel in stack.before.lab.split(1)])
    missed = (length(stack.before.lab - old) < ALIKE) & batch.grown(touched, BESIDE) & ~touched
    new = (means(channel, weight) for channel in stack.after.lab[::2].split(1))
    return [totals(missed) / totals(touched).clamp(min=1), *new]
