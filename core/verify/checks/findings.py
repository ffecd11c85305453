"""The findings that a check can return."""

import math
from dataclasses import dataclass, replace

from ...values.doubt import DONE_CONFIDENCE, Doubt, Topic, falling_chance
from ...values.record import PASS_MERIT, Finding

MIN_VERIFIED_MERIT = PASS_MERIT + 0.05


def verified(text: str, merit: float = 1.0) -> Finding:
    return Finding("VERIFIED", "", text, merit=min(max(merit, MIN_VERIFIED_MERIT), 1.0))


def failed(text: str, strength: float = 1.0) -> Finding:
    return Finding("FAILED", "", text, merit=0.0, strength=strength)


def to_judge(text: str, merit: float = 0.75) -> Finding:
    return Finding("TO JUDGE", "", text, merit=min(max(merit, 0.0), 1.0))


def second_look(text: str, doubt: Doubt) -> Finding:
    """`text` says what was measured. The doubt can cost a candidate `done`, but never fails it."""
    merit = ramp(doubt.chance, DONE_CONFIDENCE, 0)
    line = verified(text, merit) if doubt.chance >= DONE_CONFIDENCE else to_judge(text, merit)
    return replace(line, doubt=doubt)


def suspected(text: str, fault: str, topic: Topic = "flaw") -> Finding:
    """A doubt whose chance was not fitted."""
    return second_look(text, Doubt(fault, topic=topic))


def measured(text: str, fault: str, cause: str, excess: float) -> Finding:
    """A doubt whose chance falls as the fault grows. `excess` is its size over its limit."""
    return second_look(text, Doubt(fault, falling_chance(excess, 3), cause=cause))


def ramp(value: float, best: float, worst: float) -> float:
    """A merit that falls from 1 at `best` to the least that passes at `worst`."""
    return 1 - (1 - MIN_VERIFIED_MERIT) * min(max((value - best) / (worst - best), 0), 1)


@dataclass(frozen=True)
class Band:
    """The accepted range of an amount. Merit falls with the log ratio to `aim`, either way."""

    least: float
    aim: float
    most: float

    @classmethod
    def exact(cls, amount: float, tolerance: float = 1.35) -> "Band":
        return cls(amount / tolerance, amount, amount * tolerance)

    def grade(self, amount: float, text: str) -> Finding:
        """`amount` is positive when the change went the way that was asked."""
        if amount < -self.least or self.aim <= 0:
            return failed(f"{text}, the opposite of what was asked")
        if amount < self.least:
            return failed(f"{text}, which is too little", self.aim / max(amount, self.aim / 10))
        if amount > self.most:
            return failed(f"{text}, which is too much", self.aim / amount)
        return verified(
            text,
            MIN_VERIFIED_MERIT + (1 - MIN_VERIFIED_MERIT) / (1 + math.log(amount / self.aim) ** 2),
        )
