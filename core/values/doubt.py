"""The reasons to look at a result, and the status and confidence that follow from them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from ..imaging.coordinates import Box

Outcome = Literal["done", "review", "not done"]  # best first

# request: it may have been misread. region: the mask may be wrong. flaw: one visible fault.
# meaning: a model's view on whether the whole result looks as asked. unmeasured: the same question,
# where no model has a view.
Topic = Literal["request", "region", "flaw", "meaning", "unmeasured"]

DONE_CONFIDENCE = 0.8
UNMEASURED = 0.5  # the chance of a doubt that no data was fitted for
OVERLOOKED = "overlooked"  # the cause, if a target that was not found may well be there
OWN_WORDS = "own words"  # the cause, if a request is a message that says more than its commands


@dataclass(frozen=True)
class Doubt:
    """One way in which a result may be wrong. Any stage can raise one.

    A second look raises its doubt even when it finds nothing, with a chance near 1.
    """

    text: str  # one plain sentence that says what may be wrong
    chance: float = UNMEASURED  # that the result is right in this respect
    place: Box | None = None  # where to look, in a frame of any size
    topic: Topic = "flaw"
    cause: str = ""  # a short, stable name, under which the user's reviews refine the chance
    shift: float = 0.0  # log odds by which `chance` has moved since it was raised

    def shifted(self, log_odds: float) -> "Doubt":
        odds = self.chance * math.exp(log_odds)
        return replace(self, chance=odds / (odds + 1 - self.chance), shift=self.shift + log_odds)


def falling_chance(excess: float, steepness: int) -> float:
    """1 for no fault, and a half for one at its limit. `excess` is its size over that limit."""
    return 1 / (1 + excess**steepness)


def confidence_in(doubts: Iterable[Doubt]) -> float:
    """The chance that none of the doubts comes true, if they are independent."""
    return math.prod((doubt.chance for doubt in doubts), start=1.0)


def status_of(confidence: float) -> Outcome:
    """Of a result that was kept."""
    return "done" if confidence >= DONE_CONFIDENCE else "review"


def gravest(doubts: Iterable[Doubt]) -> Doubt | None:
    return min(doubts, key=lambda doubt: doubt.chance, default=None)
