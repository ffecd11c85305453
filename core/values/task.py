"""A task is one atomic edit of one picture. Each stage returns a copy that knows more."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args, get_type_hints

from ..errors import BadInput
from ..picture.region import BY_USER, Region
from ..picture.version import Version
from ..runtime.digest import digest
from ..runtime.host_model import HostModel
from .call import Call
from .candidate import Candidate
from .checklist import Item
from .details import (
    BlurShape,
    Destination,
    FillStyle,
    Framing,
    Lighting,
    Marks,
    Overlay,
    Shadow,
    SkinFix,
    TargetType,
)
from .directions import Side
from .doubt import OVERLOOKED, Doubt
from .looks import LookName, LookTrait
from .mark import Mark
from .phrase import Phrase
from .record import Aspect
from .shot import Shot
from .text_style import TextRole, TextStyle

Degree = Literal["slight", "moderate", "strong"]
Unit = Literal["stops", "percent", "times", "degrees", "pixels", "kelvin"]
Control = Literal[
    "exposure",  # brightness
    "highlights",  # brightness; up is brighter
    "shadows",  # brightness; up is brighter
    "blacks",  # brightness of the darkest tones alone; up is brighter
    "whites",  # and of the lightest
    "tone_map",  # brightness; lifts dark areas and holds bright ones
    "hue_range",  # brightness, saturation or color_tone, of the hues near `color` alone
    "clarity",  # contrast between neighboring midtones
    "temperature",  # color_tone; up is warmer
    "cast",  # color_tone; up is toward `color`, down is away from it
    "balance",  # color_tone; remove whatever cast there is. `content` names what is `color`
    "vibrance",  # saturation
    "haze",  # contrast; up is more contrast, so less haze
    "level",  # rotate; until the horizon is level
]


@dataclass(frozen=True)
class Params:
    """What a request says beyond kind and target. A field that it does not mention is unset."""

    control: Control | None = None  # unset: the kind's plain dial
    direction: Literal[-1, 1] | None = None  # up is brighter, more, larger, clockwise
    degree: Degree | None = None  # a vague amount
    amount: float | None = None  # an exact one: a magnitude in `unit`; "by 20%" is 20 percent
    unit: Unit | None = None
    color: str | None = None  # a name or hex code that `parse_color` reads
    look: str | None = None  # a style, grade, blur, light or time, in the user's words
    axis: Literal["horizontal", "vertical"] | None = None
    ratio: float | None = None  # width over height
    width: int | None = None
    height: int | None = None
    text: str | None = None  # the words to add, remove or replace, exactly as quoted
    new_text: str | None = None
    content: str | None = None  # what to add, or what the target should become: "wooden"
    place: str | None = None  # where or which way: "top left", "left of the sofa"

    # Read from the words by `language.details`, unless they are stated.
    text_style: TextStyle | None = None
    text_role: TextRole | None = None  # which of the texts is meant, or what the new one is for
    destination: Destination | None = None  # `place`, for a thing or a text
    sides: tuple[Side, ...] | None = None  # of the frame: those that are trimmed, or that grow
    kept_sides: tuple[Side, ...] | None = None  # by a crop to a ratio or size; empty: the center
    lighting: Lighting | None = None
    shadow: Shadow | None = None  # of a thing that is removed, or that gets a new background
    centered: bool | None = None  # the subject, on its new background
    fill: FillStyle | None = None  # of a new background or margin that has no `color`
    reveal: str | None = None  # what a wider canvas should show
    look_name: LookName | None = None  # `look`, if it is a built-in one
    look_traits: tuple[LookTrait, ...] | None = None
    blur_shape: BlurShape | None = None
    blur_angle: float | None = None  # of a motion blur, in degrees clockwise from horizontal
    skin_fix: SkinFix | None = None
    target_type: TargetType | None = None
    to_gray: bool | None = None  # less saturation may go all the way to gray
    prohibitions: tuple[str, ...] | None = None  # those said outside `instruction`, for editors
    toward: str | None = None  # the color that a range of hues, or a tinted thing, should approach
    graded_from: Side | None = None  # a tone edit is full at this side, and fades out
    shot: Shot | None = None  # the specification of a product shot
    stretch: bool | None = None  # a resize may change the picture's proportions
    overlay: Overlay | None = None  # of a logo
    framing: Framing | None = None  # of a crop; unset, it keeps as much as its shape can
    marks: Marks | None = None  # what a retouch takes off a thing
    circular: bool | None = None  # a crop, whose corners are then transparent
    dpi: int | None = None  # of a size that was given for print


# The type of each field when it is set. Plan text, stored tasks and a VLM's schema follow it.
PARAM_TYPES: dict[str, Any] = {
    name: get_args(hint)[0] for name, hint in get_type_hints(Params).items()
}
DIRECTION_NAMES: dict[str, Literal[-1, 1]] = {"up": 1, "down": -1}


@dataclass(frozen=True)
class Feedback:
    """What the judge wants from the next attempt."""

    text: str
    strength: float = 1.0  # times the strength of the attempt that it judged


@dataclass(frozen=True)
class Route:
    tools: tuple[str, ...]  # best first
    reason: str
    reserve: tuple[str, ...] = ()  # held back by a learned router, for the next attempt
    regions: tuple[tuple[str, str], ...] = ()  # (tool, shape), where not the mask as it was found
    turn: int | None = None  # a learned router's clock, which tells it when to explore

    def __str__(self) -> str:
        return f"{' > '.join(self.tools)}. {self.reason}"


@dataclass(frozen=True)
class Task:
    # From the planner.
    kind: str
    instruction: str
    target: str | None = None  # None: the whole picture
    params: Params = Params()
    keep: tuple[str, ...] = ()  # things to leave alone
    author: Literal["user", "planner", "replan", "repair"] = "user"  # who asked for this step

    # From the agent.
    source: Version | None = None
    picture: int = 0  # its place in the batch
    pictures: int = 1  # the size of that batch
    step: int = 0
    attempt: int = 0
    seed: int = 0
    feedback: str = ""
    fell_short: tuple[Aspect, ...] = ()  # where the last attempt's nearest miss did
    tried: frozenset[str] = frozenset()  # digests of the results that earlier attempts judged
    strength: float = 1.0  # scales a vague amount; retries move it
    spent: int = 0  # VLM calls that the run made before this attempt
    takes_wired_region: bool = False  # a wired mask, box or points stand for this target

    # From grounding and routing.
    region: Region | None = None
    route: Route | None = None
    problem: str = ""  # why the task cannot go on: "the giraffe was not found"
    warnings: tuple[str, ...] = ()
    calls: tuple[Call, ...] = ()

    # `target`, `keep` and `params.content`, parsed. They follow those words and are never stored.
    target_phrase: Phrase | None = field(default=None, compare=False, repr=False)
    keep_phrases: tuple[Phrase, ...] = field(default=(), compare=False, repr=False)
    content_phrase: Phrase | None = field(default=None, compare=False, repr=False)

    doubts: tuple[Doubt, ...] = ()  # from the planner and grounding; they hold for every candidate
    rival: Region | None = None  # from the agent: the region to try in place of a doubted one
    host_models: tuple[HostModel, ...] = field(default=(), compare=False, repr=False)  # to use

    # The user's decisions. They stay with the step when a follow-up redoes it.
    repeat: int = 0  # how many earlier steps of the plan have the same instruction
    picks: tuple[str, ...] = ()  # the tokens of the pick and the strength that were applied
    marks: tuple[Mark, ...] = ()  # that mended its region
    mended: tuple["Task", ...] = field(default=(), compare=False, repr=False)  # earlier steps

    # From the agent: an editor's earlier samples, which are judged again beside the new ones.
    samples: tuple[Candidate, ...] = field(default=(), compare=False, repr=False)

    @property
    def version(self) -> Version:
        """`source`, for the stages that cannot work without one."""
        if self.source is None:
            raise BadInput("This task has no picture. Take tasks from an Agent Loop.")
        return self.source

    @property
    def digest(self) -> str:
        """Covers all that a tool may read, and not the task's place in the plan."""
        asked = self.kind, self.instruction, self.target, self.params, self.keep
        retry = self.feedback, self.fell_short, self.strength
        return digest(asked, self.source, self.region, self.seed, retry, *self.host_models)

    @property
    def mended_so_far(self) -> tuple["Task", ...]:
        """The steps up to this one whose region the user corrected. Later steps follow them."""
        is_own = self.region is not None and self.region.source == BY_USER
        return (*self.mended, replace(self, mended=())) if is_own else self.mended

    @property
    def editor_may_try(self) -> bool:
        """Its only problem is a target that was not found, which a general editor may still see."""
        return any(doubt.cause == OVERLOOKED for doubt in self.doubts)

    def doubting(self, *doubts: Doubt) -> "Task":
        return replace(self, doubts=tuple(dict.fromkeys((*self.doubts, *doubts))))

    def is_routed_to(self, tool: str) -> bool:
        return not self.problem and self.route is not None and tool in self.route.tools


@dataclass(frozen=True)
class Plan:
    tasks: tuple[Task, ...]
    warnings: tuple[str, ...] = ()
    request: str = ""
    checklist: tuple[Item, ...] = ()
    merit: float | None = None  # how much of the checklist the plan was judged to meet, 0 to 1
    calls: tuple[Call, ...] = ()
    dropped: tuple[int, ...] = ()  # places in `tasks` of the steps that the user struck out
    doubts: tuple[Doubt, ...] = ()  # about the request as a whole, such as a wish with no step
