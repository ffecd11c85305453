"""Reads the text back: the new words are right, the old are gone, and the rest is as it was."""

from collections.abc import Sequence
from dataclasses import replace

from ...lettering.plate import Plate
from ...lettering.spans import (
    CONFIDENT,
    NEAR,
    Span,
    fold,
    is_legible,
    is_text,
    likeness,
    occurrences,
    quoted,
)
from ...models.ocr import INSTALL, OcrLine
from ...values.record import Finding
from ..averages import mean
from ..case import Case
from ..limits import DOUBT
from ..ocr_comparison import OcrComparison, new_words
from .check import check
from .content import redrawn
from .findings import failed, to_judge, verified
from .meaning import meaning

# Merits. They only order the cases around `PASS_MERIT`, which is 0.5.
POSSIBLE_DAMAGE = 0.55  # other text may have been harmed
POSSIBLE_MISREADING = 0.6  # the difference is more likely OCR's than the result's
UNVERIFIED = 0.65  # nothing could be read back

# Limits of OCR, set by judgment.
SHORTEST_RELIABLE = 3  # characters. OCR often misses or invents a shorter text
LONG_TEXT, LONG_TEXT_LIKENESS = 40, 0.97  # from 40 characters on, OCR may get one of them wrong
TALLEST = 4  # times a line's height, for another line at its place
REMNANT_CONFIDENCE = 0.8  # below this, OCR also "reads" the texture of a fill
SMALL_PRINT = 0.001  # of the picture: too little change for `redrawn` to measure


@check("adherence")
def text_reads(case: Case) -> Finding | None:
    """The new words, or for a restyle the old ones, can be read."""
    if (seen := OcrComparison.of(case)) is None:
        return _unread(case, False, new_words(case))
    if not (wanted := seen.wanted) or not all(map(is_legible, wanted)):
        return _unread(case, True, wanted)
    missing = next((text for text in wanted if not _is_read(seen, text)), None)
    return (
        verified(f"the result reads {quoted(wanted)}")
        if missing is None
        else _misread(seen, missing)
    )


def _is_read(seen: OcrComparison, text: str) -> bool:
    # OCR sometimes drops the space beside a word, so whole lines are compared too.
    lines = {fold(span.before + text + span.after) for span in seen.old}
    return bool(seen.written(text)) or any(fold(line.text) in lines for line in seen.fresh)


def _misread(seen: OcrComparison, text: str) -> Finding | None:
    nearest = max(seen.fresh, key=lambda line: likeness(line.text, text), default=None)
    if nearest is None or not is_text(nearest):
        if occurrences(seen.before, text, exact=True) and seen.case.task.kind != "text_style":
            return to_judge(f'"{text}" is only where it was before', DOUBT)
        if len(fold(text)) < SHORTEST_RELIABLE:
            return _unread(seen.case, True, seen.wanted)
        return to_judge(f'"{text}" could not be read in the result', DOUBT)
    words = " ".join(line.text for line in seen.fresh)
    message = f'the result reads "{words}", not "{text}"'
    if len(fold(text)) > LONG_TEXT and likeness(words, text) > LONG_TEXT_LIKENESS:
        return to_judge(f"{message}, which may be a misreading", POSSIBLE_MISREADING)
    firm = all(line.confidence >= CONFIDENT for line in seen.fresh)
    return failed(message) if firm else to_judge(f"{message}, but with low confidence", DOUBT)


@check("adherence")
def text_gone(case: Case) -> Finding | None:
    if (seen := OcrComparison.of(case)) is None:
        return _unread(case, False, []) if case.kind.removes else None
    before, after, old = seen.before, seen.after, seen.old
    if not old:
        named = case.params.text
        if named and is_legible(named):
            return to_judge(f'the text "{named}" was not found in the source', DOUBT)
        return _unread(case, True, []) if case.kind.removes else None
    new = fold(case.params.new_text or "")
    for span in old:
        stays = fold(span.before + span.after)
        for line in _at(span.plate, after):
            left = fold(line.text)
            if left.count(fold(span.text)) > (new + stays).count(fold(span.text)):
                message = f'"{span.text}" can still be read'
                return failed(message) if line.confidence >= CONFIDENT else to_judge(message, DOUBT)
            if not new and not stays and _is_remnant(line, before, span):
                return to_judge(f'"{line.text}" can be read where "{span.text}" was', DOUBT)
    return verified(f"{quoted([span.text for span in old])} can no longer be read")


@check("preservation")
def other_text(case: Case) -> Finding | None:
    """Compares only lines whose pixels changed, since OCR can read the same line differently."""
    if (seen := OcrComparison.of(case)) is None or any(o.kind.on_text for o in case.others):
        return None
    kept = {line: _rest(line, seen.old) for line in seen.before if is_text(line)}
    for line, parts in kept.items():
        if line not in seen.touched:
            continue
        there = _at(Plate.of(line.corners), seen.after)
        left = fold("".join(one.text for one in there))
        for part in parts:
            if fold(part) in left:
                continue
            message = f'"{part.strip()}" should have stayed, and can no longer be read'
            if case.task.kind == "add_text" and case.params.place:
                return to_judge(
                    f'the text covers "{part}", which was in the requested place', POSSIBLE_DAMAGE
                )
            if line.confidence >= CONFIDENT and len(fold(part)) >= SHORTEST_RELIABLE:
                close = any(
                    o.confidence < CONFIDENT and likeness(o.text, line.text) > NEAR for o in there
                )
                return to_judge(message, POSSIBLE_DAMAGE) if close else failed(message)
            return to_judge(f"{message}, though it was never clear", POSSIBLE_MISREADING)
    return verified("the other text that could be read still can") if any(kept.values()) else None


def _at(plate: Plate, lines: Sequence[OcrLine]) -> list[OcrLine]:
    """Not a much taller one, which is a screen or a window that was read as a character."""
    plates = {line: Plate.of(line.corners) for line in lines if is_text(line)}
    return [
        one
        for one, own in plates.items()
        if plate.holds(own.center)
        or (own.holds(plate.center) and own.height < TALLEST * plate.height)
    ]


def _is_remnant(line: OcrLine, before: Sequence[OcrLine], span: Span) -> bool:
    others = (other for other in before if other is not span.line)
    return line.confidence > REMNANT_CONFIDENCE and all(
        likeness(line.text, o.text) < NEAR for o in others
    )


def _rest(line: OcrLine, spans: Sequence[Span]) -> list[str]:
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
    if drawn is not None and drawn.status == "FAILED" and not (wanted and _is_small_print(case)):
        return drawn
    if not wanted:
        return meaning(case)
    reason = "OCR cannot read such text." if has_ocr else INSTALL
    return to_judge(
        f"{quoted(wanted)} was not read back, so it is unverified. {reason[:-1]}", UNVERIFIED
    )


def _is_small_print(case: Case) -> bool:
    """A visible change of a few pixels, as small print makes."""
    return 0 < mean(case.visible) < SMALL_PRINT
