"""One tool's answer to one task."""

from dataclasses import dataclass, field

from ..picture.version import Edited
from .doubt import Doubt


@dataclass(frozen=True)
class Candidate:
    tool: str
    result: Edited | None = None  # None when the tool declined or failed
    failure: str = ""
    declined: bool = False  # it cannot do this at all, so a retry would not help
    cost: float = 0.0  # the tool's relative cost; a tone edit is 1
    seconds: float = field(default=0.0, compare=False)  # spent on it in this run
    shape: str = "mask"  # the form in which the tool was given the region
    identity: str = field(default="", compare=False)  # distinguishes editors that share a name
    sample: str = field(default="", compare=False)  # identifies the editor call that made it
    doubts: tuple[Doubt, ...] = ()  # its tool's own
    holds: bool = False  # it declined, because the picture is as was asked already
    warnings: tuple[str, ...] = field(default=(), compare=False)  # a model that had to be left out
    carried: bool = field(default=False, compare=False)  # from an earlier attempt, to judge again

    @property
    def entrant(self) -> str:
        return entrant(self.tool, self.identity)

    @property
    def role(self) -> str:
        """The tool's name in a route: "editor" for "editor/klein"."""
        return role_of(self.tool)

    @property
    def label(self) -> str:
        return self.failure if self.result is None else self.result.edit.label


def entrant(title: str, identity: str) -> str:
    """A tool's name in the experience store: "tone", or "editor/klein#1a2b3c4d"."""
    return f"{title}#{identity[:8]}" if identity else title


def role_of(name: str) -> str:
    return name.partition("/")[0].partition("#")[0]
