"""The search as one of the agent's tools, for a step such as "enhance this photo"."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..errors import AlreadyHolds, Declined
from ..picture.edits import ColorEdit, ColorRun
from ..tools.tone import Tone
from ..tools.tool import Tool
from ..values.task import Task
from .batch import Searches, drive
from .perceiver import perceive_tone
from .reward import Reward
from .state import Budget


@dataclass(frozen=True)
class Search(Tool):
    """Corrects tone and color, as one edit that is limited to the task's region."""

    name = "search"
    position = 16
    kinds = frozenset({"enhance"})
    cost = 30.0

    def propose(self, task: Task) -> Sequence[ColorRun]:
        perception = replace(perceive_tone(task.version), scope=task.region, local_moves=False)
        searches = drive(Searches.start([perception], Budget(), task.seed), [Tone()], Reward())
        search = searches.each[0]
        edits = (getattr(place.version, "edit", None) for place in search.position.path)
        if colors := tuple(edit for edit in edits if isinstance(edit, ColorEdit)):
            return [ColorRun(colors)]
        if search.cut_short:
            raise Declined(search.stopped)
        raise AlreadyHolds("Its tone and color are good already.")
