"""What `trace.json` holds. A picture is a number: the name of a PNG beside it in the archive."""

from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, Field, NonNegativeInt, PositiveInt, model_validator

from ...language.stored_task import StoredTask
from ...values.call import Call
from ...values.checklist import Item
from ...values.doubt import Doubt
from ...values.record import Finding
from ...values.task import Feedback, Route
from ...values.verdict import Assessment

S = TypeVar("S", bound=BaseModel)

VERSION = 2  # version 1 has no doubts
SUFFIX = ".loupe"
DOCUMENT = "trace.json"

MAX_DOCUMENT_BYTES = 32 << 20
MAX_FILE_BYTES = 4 << 30
MAX_STEPS = 256
# The fields of a Task that its StoredAttempt holds unchanged.
TASK_STATE = (
    "author",
    "seed",
    "feedback",
    "strength",
    "route",
    "problem",
    "warnings",
    "calls",
    "doubts",
)


def picture_name(number: int) -> str:
    return f"pictures/{number}.png"


class _Stored(BaseModel, frozen=True, allow_inf_nan=False, from_attributes=True):
    @classmethod
    def of(cls: type[S], value: object, **converted: object) -> S:
        """Each field that is not among `converted` is copied from `value`."""
        same = {name: getattr(value, name) for name in cls.model_fields if name not in converted}
        return cls.model_validate(same | converted)


class StoredRegion(_Stored, frozen=True):
    mask: NonNegativeInt
    origin: str = ""
    rough: bool = False
    wired: bool = False


class StoredAnswer(_Stored, frozen=True):
    tool: str
    cost: float = 0.0
    seconds: float = 0.0
    shape: str = ""
    identity: str = ""
    sample: str = ""
    doubts: tuple[Doubt, ...] = ()


class StoredCandidate(StoredAnswer, frozen=True):
    label: str
    picture: NonNegativeInt
    size: tuple[PositiveInt, PositiveInt]  # full size. A losing candidate is stored smaller
    settings: tuple[dict[Literal["tone", "look"], dict[str, int | float | str]], ...] = ()
    measures: dict[str, float] = {}
    findings: tuple[Finding, ...] = ()


class StoredFailure(StoredAnswer, frozen=True):
    failure: str
    declined: bool = False
    holds: bool = False


class StoredVerdict(_Stored, frozen=True):
    assessments: tuple[Assessment, ...]
    ranking: tuple[int, ...]
    feedback: Feedback | None = None
    warnings: tuple[str, ...] = ()
    chosen_by: Literal["evidence", "vlm", "user"] = "evidence"
    calls: tuple[Call, ...] = ()


class StoredAttempt(_Stored, frozen=True):
    task: StoredTask
    source: NonNegativeInt
    author: Literal["user", "planner", "replan", "repair"] = "user"
    seed: int = 0
    feedback: str = ""
    strength: float = 1.0
    region: StoredRegion | None = None
    route: Route | None = None
    problem: str = ""
    warnings: tuple[str, ...] = ()
    calls: tuple[Call, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    candidates: tuple[StoredCandidate, ...] = ()
    failures: tuple[StoredFailure, ...] = ()
    verdict: StoredVerdict | None = None

    @model_validator(mode="after")
    def _ranks_its_candidates(self) -> "StoredAttempt":
        places = list(range(len(self.candidates)))
        if (verdict := self.verdict) and not (
            sorted(verdict.ranking) == places and len(verdict.assessments) == len(places)
        ):
            raise ValueError("the verdict does not rank each candidate once")
        return self


class StoredStep(_Stored, frozen=True):
    reason: str
    replanned: bool = False
    stand_ins: NonNegativeInt = 0
    later_doubts: tuple[Doubt, ...] = ()
    attempts: Annotated[tuple[StoredAttempt, ...], Field(min_length=1)]


class StoredPlan(_Stored, frozen=True):
    request: str = ""
    tasks: tuple[StoredTask, ...] = ()
    dropped: tuple[NonNegativeInt, ...] = ()  # indices into `tasks`
    checklist: tuple[Item, ...] = ()
    merit: float | None = None


class StoredTrace(_Stored, frozen=True):
    version: int
    source: NonNegativeInt
    plan: StoredPlan | None = None
    steps: Annotated[tuple[StoredStep, ...], Field(max_length=MAX_STEPS)] = ()
    warnings: tuple[str, ...] = ()
    checklist: tuple[Item, ...] = ()
    oversight: tuple[Call, ...] = ()
    doubts: tuple[Doubt, ...] = ()
