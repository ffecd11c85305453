"""Monte Carlo tree search for one player who may stop after any move. It knows no domain.

It plays no move itself: `ask` names a round of moves to try, and `tell` takes what came of them.
"""

from __future__ import annotations

import math
import random
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from .game import Evaluation, Game, M, Option, S

ROOT = "root"
EXPLORATION = 1.0
BEST_SHARE = 0.7  # of a node's value; the rest is its mean. No opponent can spoil a good path
JITTER = 0.1  # on the log of each prior: what the seed changes
REFINED_PRIOR = 0.3  # of the prior of the move that is varied


@dataclass(frozen=True)
class Node(Generic[S, M]):
    state: S
    reward: float
    best: float  # here or anywhere below
    depth: int
    untried: tuple[Option[M], ...] | None = None  # None until the game is asked
    children: tuple[tuple[Hashable, float], ...] = ()  # each key with its prior
    visits: int = 0
    total: float = 0.0
    waiting: int = 0  # virtual losses: the simulations that are running through it

    @property
    def mean(self) -> float:
        return self.total / self.visits if self.visits else self.reward


@dataclass(frozen=True)
class _Simulation(Generic[M]):
    path: tuple[Hashable, ...]
    option: Option[M]


@dataclass(frozen=True)
class Mcts(Generic[S, M]):
    game: Game[S, M]
    simulations: int
    depth: int
    leaves: int  # tried at once
    seed: int
    nodes: dict[Hashable, Node[S, M]]  # written only while the next value is being made
    walks: tuple[_Simulation[M], ...] = ()
    spent: float = 0.0
    evaluations: int = 0

    @classmethod
    def start(
        cls, game: Game[S, M], state: S, reward: float, *, simulations: int, depth: int, seed: int
    ) -> Mcts[S, M]:
        # A quarter of the budget a round: the later three learn from the earlier, in few rounds.
        leaves = max(2, math.ceil(simulations / 4))
        root: Node[S, M] = Node(state, reward, reward, 0)
        return cls(game, simulations, depth, leaves, seed, {ROOT: root})._filled([])

    @property
    def finished(self) -> bool:
        return not self.walks

    @property
    def best(self) -> Node[S, M]:
        return max(self.nodes.values(), key=lambda node: node.reward)

    @property
    def first_moves(self) -> list[Node[S, M]]:
        """The root's children, the one that leads furthest first."""
        children = (self.nodes[key] for key, _ in self.nodes[ROOT].children)
        return sorted(children, key=lambda node: -node.best)

    def ask(self) -> tuple[tuple[S, M], ...]:
        return tuple((self.nodes[walk.path[-1]].state, walk.option.move) for walk in self.walks)

    def tell(self, outcomes: Sequence[Evaluation[S] | None]) -> Mcts[S, M]:
        """One for each move of `ask`: None where it could not be played."""
        tree = replace(self, nodes=dict(self.nodes), evaluations=self.evaluations + len(outcomes))
        rollouts = []
        for walk, outcome in zip(self.walks, outcomes, strict=True):
            path = walk.path
            if outcome is not None:
                gained = tree._expand(walk, outcome)
                path = (*path, outcome.key)
                tree._wait([outcome.key])
                options = tree._untried(outcome.key) if gained or walk.option.likely else ()
                if likely := [option for option in options if option.likely]:
                    rollouts.append(tree._take(path, likely[0]))
                    continue
            tree._back_up(path)
        return tree._filled(rollouts)

    def _filled(self, walks: list[_Simulation[M]]) -> Mcts[S, M]:
        spent = self.spent
        while len(walks) < self.leaves and spent < self.simulations and self._is_open(ROOT):
            walks.append(self._select())
            spent += walks[-1].option.cost
        return replace(self, walks=tuple(walks), spent=spent)

    def _select(self) -> _Simulation[M]:
        """UCT with priors. An untried move is taken to be as good as staying."""
        low, high = min(node.reward for node in self.nodes.values()), self.nodes[ROOT].best

        def value(mean: float, best: float) -> float:
            return (mean + BEST_SHARE * (best - mean) - low) / max(high - low, 1e-9)

        path: tuple[Hashable, ...] = (ROOT,)
        while True:
            untried, node = self._untried(path[-1]), self.nodes[path[-1]]
            priors = sum(o.prior for o in untried) + sum(prior for _, prior in node.children)
            exploration = EXPLORATION * math.sqrt(1 + node.visits + node.waiting) / priors
            top, chosen = -math.inf, None
            if untried:
                top = value(node.reward, node.reward) + exploration * untried[0].prior
            for key, prior in node.children:
                child = self.nodes[key]
                count = max(1, child.visits + child.waiting)
                earned = value(child.mean, child.best) * child.visits / count
                score = earned + exploration * prior / (1 + count)
                if score > top and self._is_open(key):
                    top, chosen = score, key
            if chosen is None:
                self._wait(path)
                return self._take(path, untried[0])
            path = (*path, chosen)

    def _expand(self, walk: _Simulation[M], outcome: Evaluation[S]) -> bool:
        """Whether the move gained on its parent."""
        parent, option, reward = self.nodes[walk.path[-1]], walk.option, outcome.reward
        self.nodes.setdefault(outcome.key, Node(outcome.state, reward, reward, parent.depth + 1))
        untried = list(parent.untried or ())
        if reward > max(parent.reward, option.bar):
            prior = option.prior * (REFINED_PRIOR if option.bar == -math.inf else 1)
            moves = self.game.variants(option.move)
            untried += [Option(move, prior, option.cost, bar=reward) for move in moves]
        children = {outcome.key: option.prior} | dict(parent.children)
        self.nodes[walk.path[-1]] = replace(
            parent, untried=_likeliest_first(untried), children=tuple(children.items())
        )
        return reward > parent.reward

    def _back_up(self, path: Sequence[Hashable]) -> None:
        """A simulation's value is the best reward on its path, since the player may stop there."""
        worth = -math.inf
        for key in reversed(path):
            node = self.nodes[key]
            worth = max(worth, node.reward)
            self.nodes[key] = replace(
                node, visits=node.visits + 1, total=node.total + worth, waiting=node.waiting - 1
            )
        # Deepest first, and beyond the path: a shared node has other parents too.
        for key, node in sorted(self.nodes.items(), key=lambda item: -item[1].depth):
            best = max((self.nodes[child].best for child, _ in node.children), default=node.best)
            if best > node.best:
                self.nodes[key] = replace(node, best=best)

    def _untried(self, key: Hashable) -> tuple[Option[M], ...]:
        node = self.nodes[key]
        if node.untried is None:
            options = self.game.options(node.state) if node.depth < self.depth else ()
            chance = random.Random(f"{self.seed} {len(self.nodes)}")
            jittered = [
                replace(o, prior=o.prior * chance.lognormvariate(0, JITTER)) for o in options
            ]
            node = self.nodes[key] = replace(node, untried=_likeliest_first(jittered))
        return node.untried or ()

    def _is_open(self, key: Hashable) -> bool:
        below = (child for child, _ in self.nodes[key].children)
        return bool(self._untried(key)) or any(map(self._is_open, below))

    def _take(self, path: tuple[Hashable, ...], option: Option[M]) -> _Simulation[M]:
        node = self.nodes[path[-1]]
        rest = tuple(other for other in node.untried or () if other is not option)
        self.nodes[path[-1]] = replace(node, untried=rest)
        return _Simulation(path, option)

    def _wait(self, keys: Sequence[Hashable]) -> None:
        for key in keys:
            self.nodes[key] = replace(self.nodes[key], waiting=self.nodes[key].waiting + 1)


def _likeliest_first(options: Sequence[Option[M]]) -> tuple[Option[M], ...]:
    return tuple(sorted(options, key=lambda option: -option.prior))
