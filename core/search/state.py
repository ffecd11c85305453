"""The search as a state machine: plan on previews, rescore at working size, keep a step.

It has three stages. Dials correct the tone. Fixes and requests follow one by one. Ideas come last,
since an editor is too costly to run on a photo that is about to change.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from ..values.call import Call
from ..values.trace import Step
from .finals import Finalist, finalists, worth
from .game import Evaluation
from .mcts import Mcts
from .move import RewardScore, SearchMove
from .perceiver import Perception
from .position import Leaf, Position
from .proposals import Proposals, node_key
from .reward import ScoredRound
from .satisfied import is_satisfied
from .steps import as_failed_step, as_judged_step, as_step

LOOKAHEAD = 5  # moves
WORTH_REPLANNING = 1.0  # points
NO_GAIN = "No further step improves it."

Lookahead = Mcts[Position, SearchMove]


@dataclass(frozen=True)
class Budget:
    simulations: int = 8  # for each plan. The tree search is not clearly ahead of a greedy one
    steps: int = 6  # of the search's own choosing; an intent's do not count
    finalists: int = 3
    seconds: float | None = None


WIDE_BUDGET = Budget(simulations=20)  # enough to try each move of taste, or a VLM's ideas


@dataclass(frozen=True)
class SearchState:
    position: Position  # the steps kept so far
    budget: Budget
    seed: int
    trying_ideas: bool = False  # in the last stage
    plan: Lookahead | None = None  # under way
    finals: tuple[Finalist, ...] = ()  # waiting to be scored at working size
    rejected: frozenset[str] = frozenset()
    steps: tuple[Step, ...] = ()
    plans: tuple[Lookahead, ...] = ()  # finished
    evaluations: int = 0
    warnings: tuple[str, ...] = ()
    calls: tuple[Call, ...] = ()
    stopped: str = ""  # why it has ended
    cut_short: bool = False

    @classmethod
    def start(cls, perception: Perception, budget: Budget, seed: int) -> SearchState:
        root = Position(perception, perception.source)
        search = cls(root, budget, seed, warnings=perception.warnings, calls=perception.calls)
        limits = budget.simulations, budget.steps, budget.finalists, budget.seconds
        if perception.problem or any(limit is not None and not limit > 0 for limit in limits):
            return search.cut(perception.problem or "The budget is zero, so nothing was searched.")
        return search._planned()

    def ask(self, **given: int) -> tuple[Leaf, ...]:
        """`given` are fields for each task."""
        asked = self.plan.ask() if self.plan else [(self.position, f.move) for f in self.finals]
        given |= {"seed": self.seed, "spent": len(self.calls)}
        return tuple(
            position.leaf(move, close=not self.plan or move.role == "idea", **given)
            for position, move in asked
        )

    def tell(self, told: ScoredRound) -> SearchState:
        search = replace(
            self,
            evaluations=self.evaluations + sum(position is not None for position in told.best),
            warnings=tuple(dict.fromkeys((*self.warnings, *told.warnings))),
            calls=self.calls + told.calls,
        )
        if told.problem:
            return search.cut(told.problem)
        return search._after_previews(self.plan, told) if self.plan else search._after_finals(told)

    def cut(self, reason: str, *, trust_previews: bool = False) -> SearchState:
        """Ends now, with the best so far."""
        search = replace(self, plans=self.plans + ((self.plan,) if self.plan else ()))
        if trust_previews and search.plans:
            ahead = search.plans[-1].best.state
            if self.position.path == ahead.path[: len(self.position.path)]:
                for place in ahead.path[len(self.position.path) :]:
                    search = search._kept(place, as_step([place], search.position.score))
        return replace(search, plan=None, finals=(), stopped=reason, cut_short=True)

    def _after_previews(self, plan: Lookahead, told: ScoredRound) -> SearchState:
        known = {key: node.state for key, node in plan.nodes.items()}
        outcomes = [
            Evaluation(one, one.score.total, node_key(one, known)) if one else None
            for one in told.best
        ]
        # An idea is costly, so it gets one plan. A dial that no tool serves is not asked for again.
        spent = {
            move.name
            for (_, move), place, attempt in zip(plan.ask(), told.best, told.attempts, strict=True)
            if move.role == "idea" or (place is None and not attempt.candidates)
        }
        plan = plan.tell(outcomes)
        search = replace(self, plan=plan, rejected=self.rejected | spent)
        if not plan.finished:
            return search
        finals = finalists(plan, self.budget.finalists, told.reach)
        search = replace(search, plan=None, plans=(*self.plans, plan), finals=finals)
        return search if finals else search._next_stage()

    def _after_finals(self, told: ScoredRound) -> SearchState:
        worths = [worth(p, f, told.incumbent) for p, f in zip(told.best, self.finals, strict=True)]
        order = sorted(range(len(worths)), key=lambda i: -(worths[i] or 0))
        places = [place for i in order if (place := told.best[i])]
        move, passed = self.finals[order[0]].move, sum(value is not None for value in worths)
        lost = {f.move.name for f, value in zip(self.finals, worths, strict=True) if value is None}
        search = replace(self, finals=(), rejected=self.rejected | lost)
        if not passed:
            if move.role == "request":
                search = replace(search, steps=(*self.steps, as_failed_step(told.attempts[0])))
            # The moves planned after a rejected one may still be worth doing without it.
            has_more = any(finalist.future_gain > WORTH_REPLANNING for finalist in self.finals)
            return search._planned() if has_more else search._next_stage()
        # The next plan compares previews with this picture, so it keeps its preview's figures.
        kept, planned = places[0], self.finals[order[0]].planned
        if move.bonus:
            step = as_judged_step(told.attempts[order[0]], kept, told.incumbent)
            return search._kept(kept, step)._next_stage()
        step = as_step(places, told.incumbent, passed)
        score = RewardScore((planned or kept.score).preview, kept.score.close)
        # An idea that passed, but lost to another, may still work on top of the winner.
        ideas = {finalist.move.name for finalist in self.finals if finalist.move.role == "idea"}
        search = replace(search, rejected=search.rejected - (ideas - lost))
        return search._kept(replace(kept, score=score), step)._planned()

    @property
    def satisfied(self) -> list[SearchMove]:
        """The requests that need no step, since the corrections satisfy them."""
        requests = (move for move in self._unused_moves if move.role == "request")
        return [move for move in requests if is_satisfied(move.task, self.position)]

    @property
    def open_requests(self) -> list[SearchMove]:
        satisfied = self.satisfied
        return [
            move for move in self._unused_moves if move.role == "request" and move not in satisfied
        ]

    @property
    def _unused_moves(self) -> list[SearchMove]:
        spent = self.rejected | self.position.names
        return [move for move in self.position.perception.moves if move.name not in spent]

    def _kept(self, position: Position, step: Step) -> SearchState:
        return replace(self, position=position, steps=(*self.steps, step))

    @property
    def _steps_left(self) -> int:
        return self.budget.steps - sum(a.move.role != "request" for a in self.position.transitions)

    @property
    def _open_fixes(self) -> list[SearchMove]:
        return [move for move in self._unused_moves if move.role == "fix"]

    def _planned(self) -> SearchState:
        # Each fix keeps a step for itself, but never the first.
        saved = len({move.name for move in self._open_fixes}) if self.position.path else 0
        plan = Mcts.start(
            Proposals(self.position, self.rejected, ideas=self.trying_ideas),
            self.position,
            self.position.score.total,
            simulations=self.budget.simulations,
            depth=min(LOOKAHEAD, self._steps_left - saved),
            seed=self.seed,
        )
        return self._next_stage() if plan.finished else replace(self, plan=plan)

    def _next_stage(self) -> SearchState:
        """To the next fix or request, or else to the ideas, or else to the end."""
        if self.trying_ideas:
            reason = NO_GAIN if self._steps_left else f"It reached its {self.budget.steps} steps."
            return replace(self, stopped=reason)
        due = self.open_requests
        if self._steps_left:
            due = self._open_fixes + due
        if not due:
            return replace(self, trying_ideas=True)._planned()
        return replace(self, finals=tuple(Finalist(m) for m in due if m.name == due[0].name))
