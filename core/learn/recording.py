"""Writes a trace into a store: once, in one transaction."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from ..language.stored_task import StoredTask
from ..runtime import Runtime
from ..runtime.digest import digest
from ..values.attempt import Attempt
from ..values.task import Task
from ..values.trace import Trace
from .database import Database, insert, now, scalar
from .features import task_features
from .picture_store import PictureStore
from .plans import task_signature
from .reviews import write_doubts
from .rewards import reward_of, standings

Row = dict[str, Any]


@dataclass(frozen=True)
class Race:
    """One attempt, as its row of `tasks` and its rows of `outcomes`."""

    task: Row
    outcomes: Sequence[Row]


def record(database: Database, traces: Sequence[Trace], lesson: str | None = None) -> bool:
    """Whether any of them was new. `lesson` names the exercise that practice made them in."""
    traces = [trace for trace in traces if trace.steps]
    known = "SELECT 1 FROM runs WHERE key = ?"
    picture_store = PictureStore(database)
    if lesson is None:
        _withdraw_picks(database, traces, picture_store)
    runs = [
        (_run_row(trace, lesson, picture_store), _races(trace, picture_store), trace)
        for trace in traces
        if not database.rows(known, _run_key(trace, lesson))
    ]
    routed = (a.task for trace in traces for step in trace.steps for a in step.attempts)
    turns = [(t.kind, t.route.turn + 1) for t in routed if t.route and t.route.turn is not None]
    if not runs and not turns:
        return False
    with database.writing() as db:
        # A repeated run is not written again, but it does bring the next exploration nearer.
        db.executemany(
            "INSERT INTO turns VALUES (?, ?) ON CONFLICT (kind) "
            "DO UPDATE SET turn = excluded.turn WHERE turn < excluded.turn",
            turns,
        )
        runs = [run for run in runs if not scalar(db, known, run[0]["key"])]
        for row, races, trace in {run[0]["key"]: run for run in runs}.values():
            run = insert(db, "runs", row)
            write_doubts(db, run, trace)
            for (step, attempt), race in races.items():
                task = write_race(db, race)
                insert(db, "attempts", {"run": run, "step": step, "attempt": attempt, "task": task})
        if runs:
            picture_store.write(db)
    return bool(runs)


def _withdraw_picks(database: Database, traces: Sequence[Trace], pictures: PictureStore) -> None:
    """Forgets each pick that was on offer again and not taken, with the runs that hold its race."""
    earlier = (
        "SELECT task, picture FROM tasks JOIN outcomes ON task = tasks.id "
        "WHERE wish = ? AND chosen_by = 'user' AND accepted"
    )
    undone = []
    for attempt in (one for trace in traces for step in trace.steps for one in step.attempts):
        if picks := database.rows(earlier, task_signature(attempt.task)):
            offered = {pictures.add_version(one.result) for one in attempt.candidates if one.result}
            if _chosen_by(attempt) == "user":
                offered.discard(pictures.add_version(attempt.result))
            undone += [(task,) for task, picture in picks if picture in offered]
    if undone:
        with database.writing() as db:
            runs = "DELETE FROM runs WHERE id IN (SELECT run FROM attempts WHERE task = ?)"
            db.executemany(runs, undone)
            db.executemany("DELETE FROM tasks WHERE id = ?", undone)


def write_race(db: sqlite3.Connection, race: Race) -> int:
    """Runs that share a race share its rows. The user's verdict replaces any other."""
    task = scalar(db, "SELECT id FROM tasks WHERE key = ?", race.task["key"])
    if task is None:
        task = insert(db, "tasks", race.task)
    elif race.task["chosen_by"] == "user":
        db.execute("DELETE FROM outcomes WHERE task = ?", (task,))
        verdict = race.task["achieved"], task
        db.execute("UPDATE tasks SET chosen_by = 'user', achieved = ? WHERE id = ?", verdict)
    else:
        return task
    for outcome in race.outcomes:
        insert(db, "outcomes", {"task": task, "kind": race.task["kind"], **outcome})
        db.execute(
            "INSERT INTO tools VALUES (:kind, :tool, :task) "
            "ON CONFLICT (kind, tool) DO UPDATE SET last = max(last, excluded.last)",
            {"kind": race.task["kind"], "tool": outcome["tool"], "task": task},
        )
    return task


def _run_key(trace: Trace, lesson: str | None) -> str:
    attempts = [attempt for step in trace.steps for attempt in step.attempts]
    verdicts = [(_race_key(a), a.result, _chosen_by(a) == "user") for a in attempts]
    return digest(trace.source, _request(trace), verdicts, lesson)


def _race_key(attempt: Attempt) -> str:
    answers = attempt.candidates + attempt.dropped
    made = sorted(digest(c.entrant, c.shape, c.sample, c.result) for c in answers)
    return digest(attempt.task, attempt.task.problem, made)


def _run_row(trace: Trace, lesson: str | None, picture_store: PictureStore) -> Row:
    done = {step.task.instruction for step in trace.steps if step.accepted}
    plan = trace.plan and [
        {"task": _asked(task), "achieved": task.instruction in done} for task in trace.plan.tasks
    ]
    lasts = (step.attempts[-1] for step in trace.steps)
    rewards = (reward_of(a, a.verdict.best) for a in lasts if a.verdict and a.winner)
    checklist = trace.checklist or (trace.plan.checklist if trace.plan else ())
    return {
        "key": _run_key(trace, lesson),
        "at": now(),
        "lesson": lesson,
        "photo": picture_store.add_version(trace.source),
        "request": _request(trace),
        "plan": json.dumps(plan) if plan else None,
        "checklist": json.dumps(list(map(asdict, checklist))),
        "merit": trace.plan and trace.plan.merit,
        "reward": sum(rewards),
        "steps": len(trace.steps),
        "accepted": sum(step.accepted for step in trace.steps),
    }


def _races(trace: Trace, picture_store: PictureStore) -> dict[tuple[int, int], Race]:
    photo = picture_store.add_version(trace.source)
    return {
        (position, number): _race(attempt, photo, picture_store)
        for position, step in enumerate(trace.steps)
        for number, attempt in enumerate(step.attempts)
    }


def _race(attempt: Attempt, photo: str, picture_store: PictureStore) -> Race:
    Runtime.current().check_cancelled()
    task, verdict, picked = attempt.task, attempt.verdict, _chosen_by(attempt) == "user"
    box = task.region and task.region.box
    row = {
        "key": _race_key(attempt),
        "kind": task.kind,
        "wish": task_signature(task),
        "asked": json.dumps(_asked(task)),
        "photo": photo,
        "source": picture_store.add_version(task.version, picked=picked),
        "box": box and json.dumps([round(edge, 4) for edge in box.relative_edges]),
        "features": task_features(task).tobytes(),
        "route": ",".join(task.route.tools if task.route else ()),
        "problem": task.problem,
        "answered": bool(attempt.candidates or attempt.dropped),
        "achieved": attempt.winner is not None,
        "chosen_by": _chosen_by(attempt),
    }
    outcomes = []
    placed = standings(attempt)
    for index, candidate in enumerate(attempt.candidates + attempt.dropped):
        if candidate.carried and index not in placed:  # its own attempt has counted it
            continue
        outcome: Row = {
            "tool": candidate.entrant,
            "region": candidate.shape if task.region else "whole",
            "label": candidate.label,
            "picture": candidate.result
            and picture_store.add_version(candidate.result, picked=picked),
            "passed": False,
            "accepted": verdict is not None and index == verdict.best,
            "reward": reward_of(attempt, index),
            "cost": candidate.cost,
            "seconds": candidate.seconds,
            "standing": placed.get(index),
        }
        if verdict and index < len(verdict.assessments):
            marks = vars(verdict.assessments[index])
            outcome |= {
                name: marks[name] for name in ("adherence", "identity", "quality", "passed")
            }
            outcome["rank"] = verdict.ranking.index(index)
        outcomes.append(outcome)
    return Race(row, outcomes)


def _asked(task: Task) -> Row:
    return StoredTask.of(task).model_dump(exclude_none=True)


def _request(trace: Trace) -> str:
    asked = trace.plan.request if trace.plan else ""
    return asked or ", then ".join(step.task.instruction for step in trace.steps)


def _chosen_by(attempt: Attempt) -> str:
    return attempt.verdict.chosen_by if attempt.verdict else "evidence"
