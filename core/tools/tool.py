"""What every tool is."""

import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from ..errors import AlreadyHolds, Declined, LoupeError, describe
from ..picture.edits import Edit
from ..runtime import Runtime, remember
from ..runtime.digest import digest
from ..runtime.host_model import HostModelFailed, with_fallback
from ..values.candidate import Candidate, role_of
from ..values.doubt import Doubt
from ..values.kinds import kind_of
from ..values.task import Task
from .shapes import reshaped

log = logging.getLogger(__name__)


class Tool(ABC):
    """Subclasses are frozen dataclasses: their fields are part of the key of what they made."""

    name: ClassVar[str]
    position: ClassVar[int]  # of a built-in tool's toggle in the Toolbox node; a new one goes last
    kinds: ClassVar[frozenset[str]]
    needs_region: ClassVar[bool] = False
    cost: ClassVar[float] = 1.0  # rough time for one candidate, with a tone edit as 1
    finds_its_target: ClassVar[bool] = False  # from the instruction, with no region

    @abstractmethod
    def propose(self, task: Task) -> Sequence[Edit]:
        """Up to three edits, best guess first. Raises `Declined` for what it cannot truly do."""

    def doubts(self, task: Task, edit: Edit) -> tuple[Doubt, ...]:
        """What the tool itself is unsure of in one of its edits."""
        return ()

    @property
    def title(self) -> str:
        """Its name in the trace."""
        return self.name

    @property
    def entrant(self) -> str:
        """Its name in experience."""
        return self.name

    def is_routed(self, task: Task) -> bool:
        return task.is_routed_to(self.name)

    def shape_for(self, task: Task) -> str:
        shapes = dict(task.route.regions if task.route else ())
        return shapes.get(self.entrant) or shapes.get(role_of(self.entrant), "mask")

    def as_given(self, task: Task) -> Task:
        """`task` with its region in the shape that the route chose for this tool."""
        return reshaped(task, self.shape_for(task))

    def answer(self, task: Task) -> tuple[Candidate, ...]:
        """Nothing for a task that is not routed here; on failure, a candidate that says why."""
        if not self.is_routed(task):
            return ()
        Runtime.current().check_cancelled()
        started = time.perf_counter()
        given, failures = self.as_given(task), list[str]()
        candidates = with_fallback(
            task.host_models,
            lambda left: self._candidates(replace(given, host_models=left)),
            failures,
        )
        candidates = tuple(replace(one, warnings=tuple(failures)) for one in candidates)
        seconds = (time.perf_counter() - started) / max(len(candidates), 1)
        shape = self.shape_for(task)
        return tuple(
            replace(one, cost=0.0 if one.declined else self.cost, seconds=seconds, shape=shape)
            for one in candidates
        )

    def _candidates(self, task: Task) -> tuple[Candidate, ...]:
        try:
            if task.region is None:
                self._check_it_needs_no_region(task)
            edits = remember(("edits", digest(task, self)), lambda: tuple(self.propose(task)))
            return tuple(
                Candidate(
                    self.title,
                    task.version.edited(edit, task.region),
                    doubts=self.doubts(task, edit),
                )
                for edit in edits
            )
        except Declined as reason:
            holds = isinstance(reason, AlreadyHolds)
            dropped = Candidate(self.title, failure=str(reason), declined=True, holds=holds)
            # A size is so or not. But who asks for better tones sees a fault, which was not found.
            is_taste = holds and kind_of(task).group in ("photometric", "open")
            doubt = Doubt(f"{reason} So nothing was changed.", 0.3, cause="nothing to change")
            return (replace(dropped, doubts=(doubt,) if is_taste else ()),)
        except HostModelFailed:
            raise
        except Exception as error:
            foreign = not isinstance(error, LoupeError)
            log.warning("Loupe: %s failed. %s", self.title, describe(error), exc_info=foreign)
            return (Candidate(self.title, failure=describe(error)),)

    def _check_it_needs_no_region(self, task: Task) -> None:
        is_about_a_part = task.target and kind_of(task).is_masked
        if is_about_a_part and not (self.finds_its_target or task.editor_may_try):
            raise Declined(
                f'"{task.target}" was not looked for. Wire SAM Grounding before the Router.'
            )
        if self.needs_region:
            raise Declined("It needs a region: name the thing to change, or wire a mask.")
