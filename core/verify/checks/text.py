"""Reads the text back: the new words are right, the old are gone, and the rest is as it was."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch

from ...errors import ModelUnavailable
from ...imaging import spatial
from ...imaging.color import delta_e, to_lab
from ...imaging.palette import parse_color
from ...models.ocr import INSTALL, Line, Ocr, read
from ...record import Finding
from ...tools.text.ink import Ink
from ...tools.text.match import stroke_width
from ...tools.text.patch import pixel
from ...tools.text.plate import Plate
from ...tools.text.spans import (
    FIRM,
    NEAR,
    Span,
    anchor_of,
    fold,
    is_at,
    is_legible,
    is_text,
    lies_in,
    likeness,
    meant,
    occurrences,
    quoted,
)
from ...tools.text.style import read_style
from ..averages import mean
from ..case import Case
from .content import redrawn, unmeasured
from .findings import failed, ramp, to_judge, verified
from .meaning import meaning

DOUBT = 0.4  # the merit of evidence against a result that is too weak to fail it
UNVERIFIED = 0.65
OFF_COLOR = 45.0  # ΔE, with lightness halved, at which ink is another color


def text_reads(case: Case) -> Finding | None:
    """The new words, or for a restyle the old ones, can be read."""
    wanted = _wanted(case)
    if (lines := _lines(case)) is None or not wanted or not all(map(is_legible, wanted)):
        return _unread(case, lines is not None, wanted)
    before, after = lines
    for text in wanted:
        if _written(case, after, text):
            continue
        fresh = [line for line in after if _touched(case, line)]
        # OCR sometimes drops the space beside a word, so whole lines are compared too.
        old = _meant(case, before) if case.task.kind != "add_text" else []
        if {fold(s.before + text + s.after) for s in old} & {fold(line.text) for line in fresh}:
            continue
        nearest = max(fresh, key=lambda line: likeness(line.text, text), default=None)
        if nearest is None or not is_text(nearest):
            if occurrences(before, text, exact=True) and case.task.kind != "text_style":
                return to_judge(f'"{text}" is only where it was before', DOUBT)
            if len(fold(text)) < 3:  # OCR often overlooks a lone character
                return _unread(case, True, wanted)
            return to_judge(f'"{text}" could not be read in the result', DOUBT)
        seen = " ".join(line.text for line in fresh)
        message = f'the result reads "{seen}", not "{text}"'
        if len(fold(text)) > 40 and likeness(seen, text) > 0.97:
            return to_judge(f"{message}, which may be a misreading", 0.6)
        firm = all(line.confidence >= FIRM for line in fresh)
        return failed(message) if firm else to_judge(f"{message}, though not surely", DOUBT)
    return verified(f"the result reads {quoted(wanted)}")


def text_gone(case: Case) -> Finding | None:
    if (lines := _lines(case)) is None:
        return _unread(case, False, []) if case.task.kind == "remove_text" else None
    before, after = lines
    old = _meant(case, before)
    if not old:
        named = case.params.text
        if named and is_legible(named):
            return to_judge(f'the text "{named}" was not found in the source', DOUBT)
        return _unread(case, True, []) if case.task.kind == "remove_text" else None
    new = fold(case.params.new_text or "")
    for span in old:
        stays = fold(span.before + span.after)
        for line in _at(span.plate, after):
            left = fold(line.text)
            if left.count(fold(span.text)) > (new + stays).count(fold(span.text)):
                message = f'"{span.text}" can still be read'
                return failed(message) if line.confidence >= FIRM else to_judge(message, DOUBT)
            if not new and not stays and _is_remnant(line, before, span):
                return to_judge(f'"{line.text}" can be read where "{span.text}" was', DOUBT)
    return verified(f"{quoted([span.text for span in old])} can no longer be read")


def other_text(case: Case) -> Finding | None:
    """Only lines whose pixels changed are read again, since OCR wavers on the same pixels."""
    if (lines := _lines(case)) is None or any("text" in o.task.kind for o in case.others):
        return None
    before, after = lines
    old = [] if case.task.kind == "add_text" else _meant(case, before)
    kept = {line: _rest(line, old) for line in before if is_text(line)}
    for line, parts in kept.items():
        if not _touched(case, line):
            continue
        there = _at(Plate.of(line.corners), after)
        seen = fold("".join(one.text for one in there))
        for part in parts:
            if fold(part) in seen:
                continue
            message = f'"{part.strip()}" should have stayed, and can no longer be read'
            if case.task.kind == "add_text" and case.params.place:
                return to_judge(f'the text covers "{part}", which lay in the asked place', 0.55)
            if line.confidence >= FIRM and len(fold(part)) > 2:
                close = any(
                    o.confidence < FIRM and likeness(o.text, line.text) > NEAR for o in there
                )
                return to_judge(message, 0.55) if close else failed(message)
            return to_judge(f"{message}, though it was never clear", 0.6)
    return verified("the other text is intact") if any(kept.values()) else None


def text_place(case: Case) -> Finding | None:
    anchor, region = anchor_of(case.params.place or ""), case.task.region
    changed = spatial.gaussian(case.pair.visible.float(), 3)
    box = spatial.bounds(changed > 0.5 * changed.max())
    if box is None or case.others or (anchor is None and region is None):
        return None
    if region is not None:
        corners = [
            (box.left, box.top),
            (box.right, box.top),
            (box.right, box.bottom),
            (box.left, box.bottom),
        ]
        right, where = (
            lies_in(Plate.of(np.array(corners, float)), region, box.frame),
            f"on {case.subject}",
        )
    else:
        right, where = is_at(np.array(box.center), anchor, box.frame), f"at the {case.params.place}"
    return verified(f"the text is {where}") if right else failed(f"the text is not {where}")


def text_color(case: Case) -> Finding | None:
    wanted = parse_color(case.params.color or "")
    if wanted is None or not (inks := _new_inks(case)):
        return None
    seen = [[ink.color, *([ink.outline[0]] if ink.outline else [])] for ink in inks]
    lab = [to_lab(torch.tensor([wanted, *colors]).T[..., None])[..., 0] for colors in seen]
    weights = torch.tensor([[0.5], [1], [1]])
    distance = max(float(((one[:, 1:] - one[:, :1]) * weights).norm(dim=0).min()) for one in lab)
    message = f"the letters are ΔE {distance:.0f} from {case.params.color}"
    # On a ground of nearly the same color, something else may have been taken for the letters.
    near = delta_e(case.pair.after.lab, to_lab(pixel(wanted)).to(case.pair.after.lab)) < 30
    if distance >= 30 and (share := mean(near, case.pair.visible)) > 0.15:
        return to_judge(f"{share:.0%} of what changed is near {case.params.color}", UNVERIFIED)
    if distance > OFF_COLOR:
        return failed(message)
    return (
        verified(message, ramp(distance, 5, OFF_COLOR))
        if distance < 30
        else to_judge(message, DOUBT)
    )


def text_look(case: Case) -> Finding | None:
    """Weight and size are measured, and any other look is left to the judge."""
    if not case.params.look:
        return None
    style, unknown = read_style(case.params.look)
    lines, inks = _lines(case), _new_inks(case)
    if unknown or lines is None or not inks or (style.bold is None and style.scale == 1):
        return meaning(case) if unknown else unmeasured(case)
    source = case.pair.source.full()
    old = [Ink.of(source, span.plate) for span in _meant(case, lines[0])]
    if not (old := [ink for ink in old if ink.letters.any()]):
        return unmeasured(case)
    gain = float(np.mean([*map(stroke_width, inks)]) / np.mean([*map(stroke_width, old)]))
    grows = style.scale > 1 if style.bold is None else style.bold
    message = f"the strokes are {gain:.2f} times as thick"
    return (
        verified(message) if (gain > 1.05 if grows else gain < 0.95) else to_judge(message, DOUBT)
    )


def _lines(case: Case) -> tuple[Sequence[Line], Sequence[Line]] | None:
    """Of the source and of the result, both in the source's pixels. None without OCR."""
    source, result = case.pair.source, case.pair.result
    if not Ocr.installed():
        return None
    try:
        before, after = read(source), read(result)
    except ModelUnavailable:
        return None
    scale = np.divide(source.size, result.size)
    return before, [replace(line, corners=line.corners * scale) for line in after]


def _meant(case: Case, before: Sequence[Line]) -> list[Span]:
    found = meant(before, replace(case.task, source=case.pair.source))
    if case.task.kind == "replace_text" and not case.params.text and len(found) > 1:
        found = [spans for spans in found if _touched(case, spans[0].line)]  # any one will do
    return [span for spans in found for span in spans]


def _wanted(case: Case) -> list[str]:
    if case.task.kind != "text_style":
        text = case.params.new_text if case.task.kind == "replace_text" else case.params.text
        return [text] if text else []
    spans = _meant(case, lines[0]) if (lines := _lines(case)) else []
    return [span.text for span in spans if span.line.confidence >= FIRM]


def _written(case: Case, after: Sequence[Line], text: str) -> list[Span]:
    """Where `text` stands on pixels that changed."""
    found = occurrences([line for line in after if _touched(case, line)], text, exact=True)
    found = found or occurrences(after, text, exact=True)
    return [s for spans in found if any(_touched(case, s.line) for s in spans) for s in spans]


def _new_inks(case: Case) -> list[Ink]:
    if (lines := _lines(case)) is None:
        return []
    spans = [span for text in _wanted(case) for span in _written(case, lines[1], text)]
    picture = case.pair.result.full().resized(case.pair.source.size)
    return [ink for span in spans if (ink := Ink.of(picture, span.plate)).letters.any()]


def _touched(case: Case, line: Line) -> bool:
    box = Plate.of(line.corners).box(case.pair.source.size).to(case.pair.size)
    return mean(case.pair.visible[:, box.rows, box.columns]) > 0.02


def _at(plate: Plate, lines: Sequence[Line]) -> list[Line]:
    plates = {line: Plate.of(line.corners) for line in lines if is_text(line)}
    return [
        one for one, own in plates.items() if plate.holds(own.center) or own.holds(plate.center)
    ]


def _is_remnant(line: Line, before: Sequence[Line], span: Span) -> bool:
    others = (other for other in before if other is not span.line)
    return line.confidence > 0.8 and all(likeness(line.text, o.text) < NEAR for o in others)


def _rest(line: Line, spans: Sequence[Span]) -> list[str]:
    """The pieces of `line` that no span covers."""
    ends = sorted(end for span in spans if span.line is line for end in (span.start, span.stop))
    ends = [0, *ends, len(line.text)]
    pieces = (line.text[start:stop] for start, stop in zip(ends[::2], ends[1::2], strict=True))
    return [piece for piece in pieces if fold(piece)]


def _unread(case: Case, has_ocr: bool, wanted: Sequence[str]) -> Finding | None:
    """With nothing to read back, only that something was drawn is measured."""
    if case.task.kind == "text_style":
        return to_judge("the words were not read back, so their spelling is unverified", UNVERIFIED)
    anywhere = replace(case.task, region=None, target=None)
    drawn = redrawn(case.for_task(anywhere))
    if drawn is not None and drawn.status == "FAILED" and not (wanted and _is_fine(case)):
        return drawn
    if not wanted:
        return meaning(case)
    reason = "OCR cannot read such text." if has_ocr else INSTALL
    return to_judge(
        f"{quoted(wanted)} was not read back, so it is unverified. {reason[:-1]}", UNVERIFIED
    )


def _is_fine(case: Case) -> bool:
    """A visible change of a few pixels, as small print makes."""
    return 0 < mean(case.pair.visible) < 0.001
