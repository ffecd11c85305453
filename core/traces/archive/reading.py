"""Loads a trace file. Its members are read into memory, and never extracted to disk."""

import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import cast

from torch import Tensor

from ...errors import BadInput, describe
from ...imaging.coordinates import Size
from ...io.text import check_version, parse_json, read_text, tidy_keys, validated
from ...judging.confidence import doubts_about
from ...picture import MAX_PIXELS, Picture, check_size
from ...picture.region import Region
from ...picture.version import Version
from ...values.attempt import Attempt
from ...values.candidate import Candidate
from ...values.record import Record
from ...values.task import Plan
from ...values.trace import Step, Trace
from ...values.verdict import Verdict
from . import schema
from .stored import Png, Stored, StoredVersion

_DAMAGE = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # others unpack all at one read

MAX_COMPRESSION = 4
MAX_DECODED_PIXELS = 3 * MAX_PIXELS  # of the source and the masks, which are decoded at once


def load_trace(path: str | Path) -> Trace:
    path = Path(path)
    try:
        with zipfile.ZipFile(path) as archive:
            return _Reader(archive, path.name).trace(_document(archive, path.name))
    except FileNotFoundError:
        raise BadInput(f"{path.name} does not exist. Check its name.") from None
    except _DAMAGE as error:
        raise BadInput(
            f"{path.name} is not a complete trace file ({describe(error)}). Get a new copy of it."
        ) from None


def _document(archive: zipfile.ZipFile, name: str) -> schema.StoredTrace:
    if schema.DOCUMENT not in archive.namelist():
        raise BadInput(f"{name} holds no {schema.DOCUMENT}. Choose a {schema.SUFFIX} file.")
    if sum(member.file_size for member in archive.infolist()) > schema.MAX_FILE_BYTES:
        raise BadInput(f"{name} holds over {schema.MAX_FILE_BYTES >> 30} GB. Save fewer steps.")
    _check_compression(archive, name)
    member = cast(Path, zipfile.Path(archive, schema.DOCUMENT))
    data = tidy_keys(parse_json(read_text(member, schema.MAX_DOCUMENT_BYTES), name))
    check_version(data, schema.VERSION, name)
    return validated(schema.StoredTrace, data, name)


def _check_compression(archive: zipfile.ZipFile, name: str) -> None:
    """PNGs hardly compress, so a file that claims otherwise holds something else."""
    members = archive.infolist()
    unpacked = sum(member.file_size for member in members if member.filename != schema.DOCUMENT)
    room = MAX_COMPRESSION * Path(archive.filename or "").stat().st_size + schema.MAX_DOCUMENT_BYTES
    if unpacked > room or any(member.compress_type not in _BOUNDED_METHODS for member in members):
        raise BadInput(f"{name} is not packed as a trace is. Get the file that Loupe saved.")


@dataclass
class _Reader:
    archive: zipfile.ZipFile
    name: str
    pngs: dict[int, Png] = field(default_factory=dict)
    versions: dict[int, Version] = field(default_factory=dict)
    regions: dict[schema.StoredRegion, Region] = field(default_factory=dict)
    masks: dict[int, Tensor] = field(default_factory=dict)
    decoded_pixels: int = 0

    def trace(self, stored: schema.StoredTrace) -> Trace:
        source, steps = self._version(stored.source), []
        for place, step in enumerate(stored.steps):
            attempts: Iterator[Attempt] = (
                self._attempt(a, place, n) for n, a in enumerate(step.attempts)
            )
            if stored.version == 1:
                attempts = map(_with_doubts, attempts)
            steps.append(Step(tuple(attempts), **{k: v for k, v in step if k != "attempts"}))
        plan = None if stored.plan is None else _plan(stored.plan)
        return Trace(
            source,
            tuple(steps),
            stored.warnings,
            plan,
            stored.checklist,
            stored.oversight,
            doubts=stored.doubts,
        )

    def _attempt(self, stored: schema.StoredAttempt, step: int, number: int) -> Attempt:
        source = self._version(stored.source)
        task = replace(
            stored.task.task,
            source=source,
            step=step,
            attempt=number,
            region=None if stored.region is None else self._region(stored.region),
            **{name: getattr(stored, name) for name in schema.TASK_STATE},
        )
        return Attempt(
            task,
            tuple(self._candidate(one, source) for one in stored.candidates),
            tuple(Candidate(**dict(one)) for one in stored.failures),
            tuple(
                Record(one.measures, one.findings, self._png(one.picture).digest)
                for one in stored.candidates
            ),
            None if stored.verdict is None else Verdict(**dict(stored.verdict)),
        )

    def _candidate(self, stored: schema.StoredCandidate, source: Version) -> Candidate:
        check_size(size := Size(*stored.size))
        edit = Stored(self._png(stored.picture), size, stored.label, stored.settings)
        result = StoredVersion(source, edit)
        self.versions[stored.picture] = result
        answer = {name: getattr(stored, name) for name in schema.StoredAnswer.model_fields}
        return Candidate(result=result, **answer)

    def _version(self, number: int) -> Version:
        if number not in self.versions:
            self.versions[number] = Version.of(self._decoded(number))
        return self.versions[number]

    def _region(self, stored: schema.StoredRegion) -> Region:
        if stored.mask not in self.masks:
            self.masks[stored.mask] = self._decoded(stored.mask).rgb[:1].clone()
        if stored not in self.regions:
            wired = stored.wired or stored.origin.startswith("the wired")  # version 1 has only that
            mask = self.masks[stored.mask]
            self.regions[stored] = Region(mask, stored.origin, stored.rough, wired=wired)
        return self.regions[stored]

    def _decoded(self, number: int) -> Picture:
        self.decoded_pixels += Size(*self._png(number).open().size).pixels
        if self.decoded_pixels > MAX_DECODED_PIXELS:
            raise BadInput(
                f"The source and masks of {self.name} have over {MAX_DECODED_PIXELS // 10**6} "
                "megapixels. Save fewer steps."
            )
        return self._png(number).decode()

    def _png(self, number: int) -> Png:
        if number not in self.pngs:
            member = schema.picture_name(number)
            try:
                with self.archive.open(member) as file:
                    # With no size given, `read` unpacks past the one that the archive states.
                    data = file.read(self.archive.getinfo(member).file_size)
            except KeyError:
                raise BadInput(f"{self.name} lacks {member}. Get a new copy of it.") from None
            self.pngs[number] = Png(f"{member} in {self.name}", data)
            self.pngs[number].open()
        return self.pngs[number]


def _with_doubts(attempt: Attempt) -> Attempt:
    """Version 1 stores no doubts. Its TO JUDGE lines raise one, unless a VLM or the user chose."""
    if (verdict := attempt.verdict) is None or verdict.chosen_by != "evidence":
        return attempt
    assessments = tuple(
        replace(assessment, doubts=doubts_about(attempt, index))
        for index, assessment in enumerate(verdict.assessments)
    )
    return replace(attempt, verdict=replace(verdict, assessments=assessments))


def _plan(stored: schema.StoredPlan) -> Plan:
    tasks = tuple(task.task for task in stored.tasks)
    return Plan(tasks, **{name: value for name, value in stored if name != "tasks"})
