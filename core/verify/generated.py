"""How a picture that an editor drew is judged.

A real editor always shifts, redraws and spills a little. It also reads the request itself, so its
edit need not follow Loupe's reading, or a region that Loupe guessed. What a check finds against
such a picture is seldom certain, and then only lowers the chance that the ranker gives it.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from torch import Tensor

from ..errors import ModelUnavailable
from ..imaging.coordinates import Box
from ..imaging.registration import CREDIBLE
from ..picture.edits import Supplied
from ..picture.version import Edited, Version
from ..values.doubt import DONE_CONFIDENCE, Doubt
from ..values.kinds import kind_of
from ..values.looks import GRADES
from ..values.record import PASS_MERIT, RANKER, Finding, Record
from ..values.task import Task
from .averages import means
from .batch import Batch
from .case import Case, reading
from .chances import chance_of, terms_of
from .checks import CHECKS, check_names
from .checks.content import plain
from .checks.defined_looks import colorized
from .checks.looks import measured_look
from .checks.meaning import UNCHECKED
from .cues import Cues, edit_features, list_cues
from .limits import DOUBT, TEXTURED

GENERATED = "generated"  # the measure by which a record is marked for the ranker

MIN_CHANCE = 0.02  # 99 in 100 usable outputs reach it
UNCERTAIN = -0.2  # log odds for each uncertain finding against it. Not fitted
SAME_TEXTURE = 0.8  # local correlation
MIN_REDRAWN = 0.25  # of the changed texture. A color filter stays under half of this
MOST, MAX_FILTERED = 0.5, 0.03  # of the picture, and of its texture: a mere filter
MIN_BY_DIAL = 0.05  # of the picture: a steep tone curve alters the texture of a few highlights
TRIMMED = (0.6, 0.98)  # of the source, left by an editor that crops to a size of its own
MAX_TILT = 5.0  # degrees: more is no editor's accident
OTHER_SCENE = math.log(0.66)  # of `identity_rest`: 99 in 100 pairs of unrelated photos exceed it

_OPINIONS = ("meaning", "detected")
_WORRIES = {  # by the first word of a cue's name
    "adherence": "The editor may not have done all that was asked.",
    "identity": "The editor may have changed more than was asked.",
    "finish": "What the editor drew may look blurred or artificial.",
}


def is_generated(case: Case) -> bool:
    """True for a finished picture that measurements cannot settle."""
    readings, key = case.batch.readings, (GENERATED, case.row)
    if key not in readings:
        readings[key] = _is_foreign(case.result) and _is_unsettled(case)
    return readings[key]


def _is_foreign(result: Version) -> bool:
    return isinstance(result, Edited) and result.edit.is_foreign


def _is_unsettled(case: Case) -> bool:
    kind, (changed, redrawn) = case.kind, _change_shares(case)
    if not changed or case.params.fill == "transparent":
        return False
    if kind.group == "content" and changed > MOST and redrawn < MAX_FILTERED and not plain(case):
        return False  # whichever thing was meant, a filter on the picture has not edited it
    if _may_be_misread(case) or measured_look(case) is colorized:
        return True
    if case.params.look_name in GRADES or measured_look(case):
        return False
    is_trimmed = TRIMMED[0] < case.placement.area < TRIMMED[1] and not _reframes(case)
    is_wide = kind.is_open_ended or changed * redrawn > MIN_BY_DIAL
    is_drawn = (redrawn > MIN_REDRAWN and is_wide) or is_trimmed
    if kind.is_open_ended:
        return is_drawn or not plain(case) or (case.guessed and _fails_a_measurement(case))
    others = (is_generated(other) for other in case.others if other.kind.is_open_ended)
    return kind.is_tone_dial and (is_drawn or any(others))


def _may_be_misread(case: Case) -> bool:
    return any(d.cause == "misread" and d.chance < DONE_CONFIDENCE for d in case.task.doubts)


def _reframes(case: Case) -> bool:
    return any(kind_of(step).reframes for step in case.steps)


def _fails_a_measurement(case: Case) -> bool:
    lines = (CHECKS[name](case) for name in check_names(case.batch) if not CHECKS[name].needs_model)
    return any(line and line.status == "FAILED" for line in lines)


@reading
def _change_shares(batch: Batch) -> list[Tensor]:
    """The share of the picture that changed, and of its texture there that is not the old one."""
    stack = batch.stack
    old, new = stack.before.variance, stack.after.variance
    differs = stack.covariance.abs() + 1 < SAME_TEXTURE * ((old * new).sqrt_() + 1)
    return [means(stack.visible), means(differs, stack.visible & (old.maximum(new) > TEXTURED))]


def finding_of(name: str, case: Case) -> Finding | None:
    """What a check finds, unless the ranker replaces it. An uncertain failure is left TO JUDGE."""
    if CHECKS[name].needs_model and _is_replaced(name, case):
        return None
    line = CHECKS[name](case)
    if line is None or line.status != "FAILED" or not is_generated(case):
        return line
    return line if _is_certain(name, case) else replace(line, status="TO JUDGE", merit=DOUBT)


def _is_replaced(name: str, case: Case) -> bool:
    """The ranker cannot tell which thing was added. A supplied picture owes nothing to a mask."""
    if not is_generated(case):
        return False
    if name in _OPINIONS:
        return not case.kind.adds_object or (name == "meaning" and case.kind.fills_hole)
    return isinstance(case.result, Edited) and isinstance(case.result.edit, Supplied)


def _is_certain(name: str, case: Case) -> bool:
    if name == "not_blank" or (case.masked and not case.guessed):
        return True
    if _may_be_misread(case):
        return False
    is_registered, pose = case.placement.match >= CREDIBLE, case.placement.pose
    if name == "frame":
        return _reframes(case) or (is_registered and (pose.mirrored or abs(pose.angle) > MAX_TILT))
    if name == "local":  # nothing of the source is left
        return not is_registered
    if name.startswith(("text_", "other_text")):  # OCR read it clearly
        return True
    if case.guessed or CHECKS[name].aspect == "preservation":
        return False
    # A dial's direction is measured, whoever drew the picture, and so is a mere tint or blur. But
    # of several steps, another may account for those.
    return not case.kind.is_open_ended or (name in ("changed", "redrawn") and not case.others)


def ranked(
    tasks: Sequence[Task], results: Sequence[Version], records: Sequence[Record]
) -> list[Record]:
    """The records, with the ranker's line. One generated picture brings its rivals with it."""
    pairs = list(zip(results, records, strict=True))
    if not any(GENERATED in record.measures and not record.failures for record in records):
        return list(records)
    # By digest, so that neither their order nor a picture given twice changes their agreement.
    rivals = {
        result.digest: (result, record)
        for result, record in sorted(pairs, key=lambda pair: pair[0].digest)
        if GENERATED in record.measures or (_is_foreign(result) and not record.failures)
    }
    try:
        edits = [edit_features(tasks, result) for result, _ in rivals.values()]
    except ModelUnavailable:
        return list(map(_unranked, records))
    cues = list_cues(edits, [record.findings for _, record in rivals.values()])
    found = {
        name: _with_rank(record, own, edit.box)
        for (name, (_, record)), own, edit in zip(rivals.items(), cues, edits, strict=True)
        if not record.failures
    }
    return [found.get(result.digest, record) for result, record in pairs]


def _unranked(record: Record) -> Record:
    line = Finding("TO JUDGE", RANKER, f"DINOv2 or {UNCHECKED}", merit=PASS_MERIT)
    is_due = GENERATED in record.measures and UNCHECKED not in record.text
    return replace(record, findings=(*record.findings, line)) if is_due else record


def _with_rank(record: Record, cues: Cues, box: Box | None) -> Record:
    lines = record.findings
    uncertain = [line for line in lines if line.merit < PASS_MERIT and not _is_veto(line, cues)]
    fitted, terms = chance_of(RANKER, cues), terms_of(RANKER, cues)
    weakest = min(_WORRIES, key=lambda word: sum(terms[n] for n in terms if n.startswith(word)))
    chance = Doubt("", fitted).shifted(UNCERTAIN * len(uncertain)).chance
    text = f"a fitted ranker gives this a {chance:.0%} chance of being usable"
    doubt = Doubt(_WORRIES[weakest], chance, box, "meaning")
    own = Finding("TO JUDGE", RANKER, text, merit=DOUBT if fitted < MIN_CHANCE else 1, doubt=doubt)
    passing = (replace(line, merit=PASS_MERIT) if line in uncertain else line for line in lines)
    return replace(record, findings=(*passing, own))


def _is_veto(line: Finding, cues: Cues) -> bool:
    """A model clearly sees another scene, or another thing than the one to add."""
    if line.check == "layout":
        return cues["identity_rest"] > OTHER_SCENE
    return line.check == "detected" or (line.check == "meaning" and line.merit < DOUBT)
