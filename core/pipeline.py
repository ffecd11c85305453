"""Combines the tools, VLM and experience store into a run, on the engine's own types."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from .agent.driver import Stages, drive
from .agent.overrule import with_dropped
from .agent.planning import describe_tools, plan_for
from .agent.router import route
from .agent.state import ATTEMPTS, Agent, OnReview
from .editor.tool_for import AnyEditor, editor_tool
from .errors import BadInput
from .followup.decisions import with_lapses_reported, with_picks
from .followup.marks import ground_marked
from .followup.requests import job_for
from .followup.turns import whole
from .grounding.segmenter import Segmenter, SegmenterFunction
from .grounding.tasks import ground_task
from .judging import Judge
from .learn.experience import Experience
from .learn.orchestrator import routing
from .models.vlm.loading import VlmLike, as_vlm
from .models.vlm.model import Vlm
from .picture import Picture
from .picture.region import Region
from .picture.version import Version
from .planning.intent import read_intent
from .runtime import Runtime
from .runtime.host_model import HostModel
from .search.batch import Searches
from .search.batch import drive as drive_searches
from .search.perceiver import perceive
from .search.reward import Reward
from .search.state import WIDE_BUDGET, Budget
from .toolbox import TOOLBOX, with_pictures
from .tools.tool import Tool
from .values.mark import Mark
from .values.scorer import Scorer
from .values.task import Plan, Task
from .values.trace import Trace


@dataclass(frozen=True)
class Pipeline:
    """The tools and models that carry out a request."""

    tools: Sequence[Tool] = TOOLBOX
    vlm: Vlm | None = None
    experience: Experience | None = None
    segmenters: Sequence[Segmenter] = ()
    on_review: OnReview = "keep"
    marks: Sequence[Mark] = ()  # the user's corrections of masks
    host_models: tuple[HostModel, ...] = ()

    @classmethod
    def of(
        cls,
        editor: AnyEditor | None = None,
        vlm: VlmLike = None,
        experience: str | Path | None = None,
        segmenter: SegmenterFunction | None = None,
    ) -> "Pipeline":
        """From the arguments of the public functions."""
        tools = TOOLBOX if editor is None else (*TOOLBOX, editor_tool(editor))
        vlm = as_vlm(vlm)
        store = None if experience is None else Experience(Path(experience))
        segmenters = () if segmenter is None else (Segmenter.calling(segmenter),)
        return cls(tools, vlm, store, segmenters=segmenters)

    @property
    def stages(self) -> Stages:
        def ground(task: Task, wired: Region | None) -> Task:
            task = replace(task, host_models=self.host_models)
            return ground_task(task, wired, self.vlm, self.segmenters)

        return Stages(
            partial(ground_marked, ground=ground, marks=self.marks),
            routing(self.vlm, self.experience.route if self.experience else route, self.tools),
            with_experience(Judge(self.vlm), self.experience),
        )

    def plan(self, request: str, version: Version | None, seed: int = 0) -> Plan:
        tools = describe_tools(self.tools)
        return plan_for(request, version, tools, vlm=self.vlm, memory=self.experience, seed=seed)

    def edit(
        self,
        start: Picture | Trace,
        request: str,
        region: Region | None = None,
        seed: int = 0,
        *,
        picks: Iterable[str] = (),
        dropped: Iterable[int] = (),
        attempts: int = ATTEMPTS,
    ) -> Trace:
        begun = start if isinstance(start, Trace) else Version.of(start)
        agent = self.start([(begun, request)], seed, attempts, dropped)
        return whole(self.finish(agent, [region], picks).traces[0])

    def start(
        self,
        asked: Sequence[tuple[Version | Trace, str]],
        seed: int = 0,
        attempts: int = ATTEMPTS,
        dropped: Iterable[str | int] = (),
    ) -> Agent:
        """Plans a batch. Each picture, or trace to continue from, has its own request."""
        Runtime.current().begin_run()
        jobs = (job_for(start, request, partial(self.plan, seed=seed)) for start, request in asked)
        kept = [(source, with_dropped(plan, dropped)) for source, plan in jobs]
        return Agent.start(kept, seed, attempts, self.on_review)

    def finish(
        self,
        agent: Agent,
        regions: Sequence[Region | None],
        picks: Iterable[str] = (),
        watch: Callable[[Agent], None] = lambda agent: None,
    ) -> Agent:
        """Runs the agent to the end, and records the runs in the experience store."""
        stages, picks = self.stages, picks if isinstance(picks, str) else tuple(picks)
        stages = replace(stages, judge=with_picks(stages.judge, picks))
        agent = drive(agent, self.tools, regions, stages, watch=watch)
        return all_recorded(with_lapses_reported(agent, picks, self.marks), self.experience)

    def enhance(
        self, picture: Picture, intent: str = "", seed: int = 0, references: Sequence[Picture] = ()
    ) -> Trace:
        Runtime.current().begin_run()
        reward = Reward(scorers=with_taste((), self.experience), vlm=self.vlm)
        asked = read_intent(intent, has_references=bool(references))
        budget = WIDE_BUDGET if reward.scorers or self.vlm else Budget()
        perception = perceive(Version.of(picture), asked, self.vlm)
        searches = Searches.start([perception], budget, seed)
        tools = with_pictures(self.tools, references=references)
        return recorded(drive_searches(searches, tools, reward).traces[0], self.experience)


def with_experience(judge: Judge, experience: Experience | None) -> Judge:
    if experience is None:
        return judge
    return replace(judge, taste=experience.taste(), shifts=experience.shifts())


def with_taste(scorers: Sequence[Scorer], experience: Experience | None) -> tuple[Scorer, ...]:
    taste = experience.taste() if experience else None
    return (*scorers, taste) if taste else tuple(scorers)


def recorded(trace: Trace, experience: Experience | None) -> Trace:
    """Writes the run to the store. If that fails, the trace is returned with a warning."""
    try:
        if experience:
            experience.record(trace)
    except BadInput as error:
        warning = f"This run is not in the experience store. {error}"
        return replace(trace, warnings=(*trace.warnings, warning))
    return trace


def all_recorded(agent: Agent, experience: Experience | None) -> Agent:
    runs = (replace(run, trace=recorded(run.trace, experience)) for run in agent.runs)
    return replace(agent, runs=tuple(runs))


Crew = Pipeline  # its name in the first release
