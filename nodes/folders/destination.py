"""Where one Save Folder puts the pictures of a stream, and what it has saved before."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePath
from typing import Any

import folder_paths

from ...core.io.journal import NAME, Journal
from ...core.io.paths import check_writable, inside
from ...core.io.pictures import write_picture
from ...core.io.suffixes import JPEG_QUALITY
from ...core.learn.experience import Experience
from ...core.picture import Picture
from ...core.review.board import Board
from ...core.review.decisions import Decisions
from ...core.review.entry import Entry
from ...core.values.trace import Trace
from .file import File
from .save import OVERWRITE, SET_ASIDE, output_name

RECORDS = ".loupe-folders"  # in the output folder, so that a folder of results holds nothing else


class Destination:
    def __init__(
        self,
        widgets: Mapping[str, Any],
        settings: str,
        decisions: Decisions,
        experience: Experience | None,
    ) -> None:
        self._home, self._widgets = Path(folder_paths.get_output_directory()), widgets
        self._folder = inside(self._home, widgets["folder"])
        check_writable(self._folder / NAME)
        self._records = inside(self._home / RECORDS, widgets["folder"])
        if not self._folder.exists():  # its results were deleted
            shutil.rmtree(self._records, ignore_errors=True)
        self._journal = Journal(self._folder, settings, self._records / NAME)
        sets_aside = widgets.get("on_review") == SET_ASIDE
        self.board = Board(self._journal, self._records, decisions, experience, sets_aside)
        self._used: set[Path] = set()  # by this run, which overwrites none of its own results

    @property
    def evidence_folder(self) -> str:
        return self._records.relative_to(self._home).as_posix()

    def resume(self, name: str, source: str) -> Entry | None:
        """None if the picture has to be made."""
        output = self._journal.output_of(name)
        if output is None or not self.board.resume(output, source):
            return None
        self._used.add(output)
        return self.board.entry_of(output)

    def save(
        self,
        file: File,
        source: str,
        pictures: Sequence[Picture],
        trace: Trace | None,
        texts: Mapping[str, str],
    ) -> Entry | None:
        """The first picture is written last, so if it exists, all the others do."""
        name, journal = file.name.as_posix(), self._journal
        file = file.saved_with(
            self._widgets.get("quality", JPEG_QUALITY), self._widgets.get("keep_location", False)
        )
        with journal.locked():
            output, *further = (self._path(file, picture) for picture in pictures)
            entry = self.board.describe(name, source, output, trace)
            result = {"further": [path.relative_to(self._folder).as_posix() for path in further]}
            journal.record(output, name=name, source=source, result=result, entry=entry.as_json())
            for picture, path in reversed(list(zip(pictures, (output, *further), strict=True))):
                write_picture(picture, path, file.encoding.at(trace.dpi if trace else None), texts)
            self.board.written(output, entry)
        return self.board.entry_of(output)

    def names(self, name: str) -> list[PurePath]:
        """The results of an input, in the output folder."""
        output = self._journal.output_of(name)
        if output is None or output not in self._used or not (line := self._journal.line(output)):
            return []
        further = (inside(self._folder, one) for one in line.result.get("further", ()))
        paths = self._journal.place(output), *further
        return [path.relative_to(self._home) for path in paths if path.exists()]

    def _path(self, file: File, picture: Picture) -> Path:
        path = inside(self._folder, output_name(file, self._widgets["format"], picture).as_posix())
        begun = self._journal.output_of(file.name.as_posix())
        if begun and begun not in self._used and self._journal.may_replace(begun):
            path = (
                begun if begun.suffix == path.suffix else self._journal.free_name(path, self._used)
            )
        elif self._widgets["if_taken"] != OVERWRITE or path in self._used:
            path = self._journal.free_name(path, self._used)
        self._used.add(path)
        return path
