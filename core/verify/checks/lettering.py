"""Where new letters stand, and whether they have the color and the weight that were asked."""

from collections.abc import Sequence

import numpy as np
import torch

from ...errors import ModelUnavailable
from ...grounding.features import GRID, ImageFeatures
from ...grounding.focus import heads_in
from ...grounding.subject_evidence import subject_map
from ...imaging import spatial
from ...imaging.color import delta_e, pixel, to_lab
from ...lettering.choice import style_of
from ...lettering.ink import Lettering
from ...lettering.places import anchor_of, is_at, is_confined, lies_in
from ...lettering.plate import Plate
from ...lettering.spans import Span
from ...picture import Picture
from ...values.doubt import Doubt, falling_chance
from ...values.record import Finding
from ...values.text_style import TextStyle
from ..averages import mean
from ..case import Case
from ..limits import DOUBT, MASK_LEVEL
from ..ocr_comparison import OcrComparison
from .check import check
from .content import unmeasured
from .findings import failed, ramp, second_look, to_judge, verified
from .meaning import meaning
from .text import UNVERIFIED

# These are set by judgment, and not fitted to data.
# ΔE with lightness halved, since light on a sign changes L* more than it changes the hue.
EXACT_COLOR, NEAR_COLOR, OFF_COLOR = 5.0, 30.0, 45.0  # full merit; the same color; another one
COLORED_SHARE = 0.15  # of the changed pixels. Enough to be the letters
STROKE_CHANGE = 0.05  # a smaller change of thickness may be an effect of antialiasing
FLAWLESS = 0.98  # a chance. Each of the limits below halves it
HIDDEN_HEAD, HIDDEN_SUBJECT, FAINT = 0.1, 0.25, 12.0  # shares; a difference in L*
INKED = 0.1  # of a cell of the grid: enough for it to hold letters
LINE_BLUR = 3  # sigma in pixels, which joins strokes into lines and removes specks


@check("adherence")
def text_place(case: Case) -> Finding | None:
    anchor, region = anchor_of(case.task), case.task.region
    if case.others or (anchor is None and region is None):
        return None
    changed = spatial.gaussian(_lettered(case), LINE_BLUR)
    if (box := spatial.bounds(changed > MASK_LEVEL * changed.max())) is None:
        return None
    if anchor is None or is_confined(case.task):
        plate = Plate(np.eye(3), *box.frame).part(box.left, box.top, box.right, box.bottom)
        right, where = lies_in(plate, region, box.frame), f"on {case.subject}"
    else:
        right, where = is_at(np.array(box.center), anchor, box.frame), f"at the {case.params.place}"
    return verified(f"the text is {where}") if right else failed(f"the text is not {where}")


@check("adherence")
def text_color(case: Case) -> Finding | None:
    style = style_of(case.task)
    wanted = style.rgb
    if wanted is None or not (inks := _new_inks(OcrComparison.of(case))):
        return None
    seen = [[ink.color, *([ink.outline[0]] if ink.outline else [])] for ink in inks]
    lab = [to_lab(torch.tensor([wanted, *colors]).T[..., None])[..., 0] for colors in seen]
    weights = torch.tensor([[0.5], [1], [1]])
    distance = max(float(((one[:, 1:] - one[:, :1]) * weights).norm(dim=0).min()) for one in lab)
    message = f"the letters are ΔE {distance:.0f} from {style.color}"
    # On a background of nearly the same color, something else may have been taken for the letters.
    near = delta_e(case.view.lab, to_lab(pixel(wanted)).to(case.view.lab)) < NEAR_COLOR
    if distance >= NEAR_COLOR and (share := mean(near, case.visible)) > COLORED_SHARE:
        return to_judge(f"{share:.0%} of what changed is near {style.color}", UNVERIFIED)
    if distance > OFF_COLOR:
        return failed(message)
    if distance >= NEAR_COLOR:
        return to_judge(message, DOUBT)
    return verified(message, ramp(distance, EXACT_COLOR, OFF_COLOR))


@check("quality", needs_model=True)
def text_clear(case: Case) -> Finding | None:
    """New text hides no head and little of the subject, unless it was asked to be there."""
    if case.others or is_confined(case.task) or anchor_of(case.task) == (0.5, 0.5):
        return None
    features = ImageFeatures(case.task.version.scene)
    try:
        subject = (subject_map(features)[None] > 0).float()
        heads = [head.to(GRID) for head in heads_in(features, subject)]
    except ModelUnavailable:
        return None
    text = spatial.dilate(spatial.resize(_lettered(case), GRID) > INKED, LINE_BLUR).float()
    hidden = [(float(text[:, h.rows, h.columns].mean()), HIDDEN_HEAD, "a head") for h in heads]
    hidden.append((mean(text, subject), HIDDEN_SUBJECT, "the subject"))
    share, limit, what = max(hidden, key=lambda one: one[0] / one[1])
    chance = FLAWLESS * falling_chance(share / limit, 3)
    doubt = Doubt(f"The text may hide a part of {what}.", chance, cause="text in the way")
    return second_look(f"the text covers {share:.0%} of {what}", doubt)


@check("quality")
def text_legible(case: Case) -> Finding | None:
    """A watermark is meant to be faint."""
    inks = [ink for ink in _new_inks(OcrComparison.of(case)) if ink.outline is None]
    if not inks or style_of(case.task).opacity < 1:
        return None
    gaps = [(to_lab(ink.background)[0] - to_lab(pixel(ink.color))[0]).abs() for ink in inks]
    gap = min(float(one.quantile(0.1)) for one in gaps)
    chance = FLAWLESS * gap**3 / (gap**3 + FAINT**3)
    doubt = Doubt("The text may be hard to read.", max(chance, 0.01), cause="faint text")
    return second_look(f"the letters differ from their ground by {gap:.0f} in L*", doubt)


@check("adherence")
def text_look(case: Case) -> Finding | None:
    """Weight and size are measured, and any other look is left to the judge."""
    style = style_of(case.task)
    if style == TextStyle(color=style.color):
        return None
    if style.unsupported:
        return meaning(case)
    if (style.bold is None and style.scale == 1) or (seen := OcrComparison.of(case)) is None:
        return unmeasured(case)
    new, old = _new_inks(seen), _inks(case.stack.source.full(), seen.old)
    if not (new and old):
        return unmeasured(case)
    gain = float(np.mean([ink.thickness for ink in new]) / np.mean([ink.thickness for ink in old]))
    grows = style.scale > 1 if style.bold is None else style.bold
    message = f"the strokes are {gain:.2f} times as thick"
    is_right = (gain - 1 if grows else 1 - gain) > STROKE_CHANGE
    return verified(message) if is_right else to_judge(message, DOUBT)


def _lettered(case: Case) -> torch.Tensor:
    """What changed, less any shade around the lines that can be read."""
    changed = case.visible.float()
    lines = torch.zeros_like(changed)
    for ink in _new_inks(OcrComparison.of(case)):
        box = ink.plate.box(ink.box.frame).to(spatial.size_of(changed))
        lines[:, box.rows, box.columns] = changed[:, box.rows, box.columns]
    return lines if lines.any() else changed


def _new_inks(seen: OcrComparison | None) -> list[Lettering]:
    if seen is None:
        return []
    case, spans = seen.case, [span for text in seen.wanted for span in seen.written(text)]
    return _inks(case.result.full().resized(case.stack.source.size), spans)


def _inks(picture: Picture, spans: Sequence[Span]) -> list[Lettering]:
    return [ink for span in spans if (ink := Lettering.of(picture, span.plate)).letters.any()]
