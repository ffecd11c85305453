"""The user's accepts and rejects, and the shifts of confidence that are fitted to them."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..judging.confidence import with_kind_doubt
from ..values.trace import Trace
from .database import Database, insert, scalar
from .schema import REVIEWS

LATEST = 2000
PRIOR_SPREAD = 1.0  # σ of a shift, in log odds: one review moves it a little, and ten a lot
ITERATIONS = 60
EDGE = 1e-4  # keeps a chance off 0 and 1

Review = tuple[Sequence[tuple[str, float]], bool]  # each doubt's cause and chance; was it accepted?


def review_key(trace: Trace) -> str:
    """Names the result, for a review that comes when the trace is gone."""
    return trace.result.digest


def write_doubts(db: sqlite3.Connection, run: int, trace: Trace) -> None:
    """Each doubt of a run, with the chance that it was raised with."""
    doubts = list(trace.doubts)
    for step in (step for step in trace.steps if step.tool):
        doubts += with_kind_doubt(step.doubts, step.task)
    raised = [(doubt.cause, doubt.shifted(-doubt.shift).chance) for doubt in doubts]
    if raised and trace.done:
        db.execute(f"CREATE TABLE IF NOT EXISTS reviews ({REVIEWS})")
        row = {"run": run, "result": review_key(trace), "doubts": json.dumps(raised)}
        insert(db, "reviews", row)


def set_review(database: Database, key: str, accepted: bool | None) -> None:
    latest = "SELECT max(run) FROM reviews WHERE result = ?"
    with database.reading() as db:
        run = scalar(db, latest, key) if _has_table(db) else None
    if run is not None:
        with database.writing() as db:
            db.execute("UPDATE reviews SET accepted = ? WHERE run = ?", (accepted, run))


def review_count(db: sqlite3.Connection) -> int:
    return scalar(db, "SELECT count(accepted) FROM reviews") if _has_table(db) else 0


def fitted_shifts(database: Database) -> dict[str, float]:
    """For each cause of doubt, the log odds to add to its chance."""
    query = "SELECT doubts, accepted FROM reviews WHERE accepted NOT NULL ORDER BY run DESC LIMIT ?"
    with database.reading() as db:
        rows = tuple(map(tuple, db.execute(query, (LATEST,)))) if _has_table(db) else ()
    return dict(_fitted(rows)) if rows else {}


def _has_table(db: sqlite3.Connection) -> bool:
    return bool(scalar(db, "SELECT 1 FROM sqlite_master WHERE name = 'reviews'"))


@lru_cache(4)
def _fitted(rows: tuple[tuple[str, int], ...]) -> tuple[tuple[str, float], ...]:
    reviews = [(json.loads(doubts), bool(answer)) for doubts, answer in rows]
    return tuple(shifts_for(reviews).items())


def shifts_for(reviews: Sequence[Review]) -> dict[str, float]:
    """Expectation-maximization: a rejected result had at least one doubt that came true."""
    numbers: dict[str, int] = defaultdict(lambda: len(numbers))
    entries = [
        (row, numbers[cause], chance, answer)
        for row, (doubts, answer) in enumerate(reviews)
        for cause, chance in doubts
    ]
    review, cause, chance, accepted = map(np.array, zip(*entries, strict=True))
    chance = chance.clip(EDGE, 1 - EDGE)
    raised, shifts = np.log(chance / (1 - chance)), np.zeros(len(numbers))
    for _ in range(ITERATIONS):
        right = 1 / (1 + np.exp(-raised - shifts[cause]))
        all_right = np.exp(np.bincount(review, np.log(right)))[review]
        was_right = np.where(accepted, 1.0, (right - all_right) / (1 - all_right))
        slope = np.bincount(cause, was_right - right) - shifts / PRIOR_SPREAD**2
        curvature = np.bincount(cause, right * (1 - right)) + 1 / PRIOR_SPREAD**2
        shifts += (slope / curvature).clip(-0.5, 0.5)
    return {name: float(shifts[number]) for name, number in numbers.items() if name}
