"""Analyzes a photo once: its scene, its faults, and how it should look when corrected."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from torch import Tensor

from ..errors import ModelUnavailable, describe
from ..grounding.tasks import ground_task
from ..models.vlm.model import Vlm
from ..models.vlm.session import VlmSession
from ..picture.region import Region
from ..picture.version import Version
from ..values.call import Call
from ..values.intent import Intent
from ..values.task import Task
from . import diagnosis, fixes, semantics
from .dials import DIALS, NEUTRAL, as_steps, effects
from .ideas import default_ideas, vlm_ideas
from .move import SearchMove
from .samples import sample
from .vlm_questions import ask_for_ideas

REQUEST_POINTS = 20.0  # more than any taste or penalty, so that what was asked for is done
NO_INTENT = Intent()
NEGLIGIBLE = 0.3  # ΔE
NARROW = 0.8  # of the range
INDOORS = 0.2  # a chance. A close view of something in a room gets little
COOLED = -0.6  # temperature


@dataclass(frozen=True, eq=False)
class Perception:
    source: Version
    intent: Intent
    dials: Tensor = field(default_factory=NEUTRAL.clone)  # (7,): the correction
    scope: Region | None = None  # where the search may work
    scene: str = "other"
    is_indoors: bool = False
    lighting: diagnosis.Shares = field(default_factory=dict)  # what intended light holds back
    caution: diagnosis.Shares = field(default_factory=dict)  # what doubt holds back
    local_moves: bool = True  # dials may differ from place to place
    findings: Mapping[str, str] = field(default_factory=dict)
    moves: tuple[SearchMove, ...] = ()  # requests, fixes and ideas. Dials are proposed later
    has_siglip: bool = False  # SigLIP could be loaded
    problem: str = ""  # why there is nothing to search
    warnings: tuple[str, ...] = ()
    calls: tuple[Call, ...] = ()

    @cached_property
    def reference(self) -> Version:
        """The photo with its correction made. Proposals aim at it; the reward never sees it."""
        reference, effect = self.source, effects(sample(self.source, self.scope), self.dials)
        for step, edit in as_steps(self.dials).items():
            if effect[step] > NEGLIGIBLE:
                reference = reference.edited(edit, self.scope)
        return reference

    @property
    def is_good(self) -> bool:
        """Its tone and color need no correction."""
        return self.reference is self.source

    def allows(self, task: Task, *, keep_light: bool = True) -> bool:
        """False for a tone task that works against the intent, or against intended light."""
        limits = [diagnosis.for_intent(self.intent), *(self.lighting, self.caution) * keep_light]
        return all(
            diagnosis.share_of(diagnosis.way_of(task), one) > diagnosis.HELD for one in limits
        )

    def __str__(self) -> str:
        lines = [
            f"{name}: {words}" for name, words in {"scene": self.scene, **self.findings}.items()
        ]
        return self.problem or "\n".join(lines)


def perceive(source: Version, intent: Intent = NO_INTENT, vlm: Vlm | None = None) -> Perception:
    perception = perceive_tone(source)
    dials = diagnosis.held_back(perception.dials, diagnosis.for_intent(intent))
    warnings = perception.warnings + intent.warnings
    perception = replace(perception, intent=intent, dials=dials, warnings=warnings)
    if intent.scope and not perception.problem:
        task = ground_task(replace(intent.scope, source=source))
        perception = replace(
            perception, scope=task.region, problem=task.problem, warnings=warnings + task.warnings
        )
    if perception.problem:
        return perception
    perception = _with_fixes(perception)
    requests = [
        SearchMove(f"request {number}", task, "request", bonus=("intent", REQUEST_POINTS))
        for number, task in enumerate(intent.tasks)
    ]
    return _with_ideas(replace(perception, moves=(*perception.moves, *requests)), vlm)


def perceive_tone(source: Version) -> Perception:
    """The scene and the correction, with no intent and no moves beyond the dials."""
    perception = Perception(source, NO_INTENT)
    if diagnosis.is_featureless(source.preview()):
        return replace(
            perception, problem="The picture is black or one color, so nothing can improve it."
        )
    dials = diagnosis.likely_dials(source)
    preserved: list[str] = []
    # With its range stretched, a dark day looks like day again, and a night still looks like night.
    levels = diagnosis.full_range(source)
    stretched = source.edited(levels) if levels.white - levels.black < NARROW else source
    try:
        [vector] = semantics.embeddings([stretched])
    except ModelUnavailable as error:
        warning = f"The scene and the aesthetics were not judged. {describe(error)}"
        perception = replace(perception, warnings=(*perception.warnings, warning))
    else:
        scenes, lights, hours, places = (
            semantics.chances(of, vector)
            for of in (semantics.SCENES, semantics.LIGHTS, semantics.HOURS, semantics.PLACES)
        )
        lights["night"] = max(lights["night"], scenes["low light"])
        lights["sunset"] = max(lights["sunset"], hours["golden"])
        lighting, preserved = diagnosis.for_lighting(lights, sample(stretched))
        dials = diagnosis.held_back(dials, lighting)
        perception = replace(
            perception,
            scene=max(scenes, key=scenes.__getitem__),
            is_indoors=places["indoors"] > INDOORS,
            lighting=lighting,
            has_siglip=True,
        )
    caution = diagnosis.for_caution(dials, sample(source))
    dials = diagnosis.held_back(dials, caution)
    if diagnosis.is_matter_of_taste(dials, sample(source)):
        dials = NEUTRAL.clone()
    findings = diagnosis.findings(dials, sample(source))
    findings |= {"light": "; ".join(preserved)} if preserved else {}
    return replace(perception, dials=dials, caution=caution, findings=findings)


def _with_fixes(perception: Perception) -> Perception:
    findings = {}
    findings["noise"], moves = fixes.noisy(perception.source, perception.reference)
    findings["tilt"], leveling = fixes.tilted(perception.source.preview().flat, perception.scene)
    moves += leveling
    # Where the correction cools the photo much, it has seen the lamps itself.
    may_be_lamplit = perception.is_indoors and perception.dials[DIALS.index("temperature")] > COOLED
    lamps = fixes.lamplit(perception.reference) if may_be_lamplit else []
    if lamps and perception.allows(lamps[0].task):
        findings["cast"], moves = "orange lamplight", lamps + moves
    try:
        # A dark shape against a sunset or a night is an intended silhouette.
        if perception.has_siglip and "light" not in perception.findings:
            findings["backlight"], lifts = fixes.backlit(
                perception.source, perception.reference, perception.scene
            )
            moves = lifts + moves
        if perception.intent.may_crop:
            findings["frame"], crops = fixes.loosely_framed(perception.source)
            moves += crops
    except ModelUnavailable as error:
        warning = f"The subject was not found. {error}"
        perception = replace(perception, warnings=(*perception.warnings, warning))
    asked = {request.kind for request in perception.intent.tasks} | perception.intent.locked_kinds
    moves = [move for move in moves if move.task.kind not in asked and perception.scope is None]
    return replace(perception, findings={**perception.findings, **findings}, moves=tuple(moves))


def _with_ideas(perception: Perception, vlm: Vlm | None) -> Perception:
    ideas = default_ideas(perception.scene)
    if vlm is not None:
        session = VlmSession(vlm)
        if reply := ask_for_ideas(session, perception.reference, perception.intent.text):
            perception, ideas = replace(perception, scene=reply.scene), vlm_ideas(reply.edits)
        perception = replace(
            perception, warnings=(*perception.warnings, *session.warnings), calls=(*session.calls,)
        )
    confined = perception.scope or perception.intent.locked_kinds  # an editor would respect neither
    return perception if confined else replace(perception, moves=(*perception.moves, *ideas))
