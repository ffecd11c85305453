"""What experience says about plans: which were good, and which subtasks no tool achieves."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..agent.router import route
from ..errors import ModelUnavailable
from ..language.bag_of_words import words_of
from ..language.stored_task import StoredTask
from ..models.minilm import MiniLM
from ..runtime import remember
from ..runtime.digest import digest
from ..values.candidate import role_of
from ..values.checklist import Item
from ..values.task import Plan, Task
from .database import Database

RECENT_ATTEMPTS = 12  # how many of a subtask's latest attempts count
MIN_PHOTOS = 2  # on one photo, the photo may be the cause of a failure
MIN_MERIT = 0.5
MIN_KEPT = 0.5  # of a plan's subtasks, for the rest to stand for its request
# Of MiniLM's cosine, or of shared words without it. "Cozy" and "less cozy" score 0.83.
MIN_SIMILARITY = 0.84
SEARCHED = 500  # the latest plans
RECALLED = 3


@dataclass(frozen=True)
class GoodPlan:
    plan: Plan  # less the subtasks that failed
    reward: float  # the sum of its subtasks'
    photo: str  # the digest of the picture that it was made for


def task_signature(task: Task) -> str:
    """Equal for subtasks that ask the same of a tool, whatever their wording, amount or target."""
    params = task.params
    what = params.look, params.content, params.color, params.control
    said = " ".join(filter(None, what)) or (task.instruction if task.kind == "other" else "")
    return digest(task.kind, words_of(said), task.target is None)


def is_futile(database: Database, task: Task) -> bool:
    """No wired tool serves its kind, or every recent attempt at it failed.

    An attempt does not count if an editor that had no part in it has been wired since.
    """
    routed = route(task).route
    with database.reading() as db:
        editor, seen = _latest_editor(db, routed.tools if routed else ())
        recent = (
            "AND problem = '' AND route != '' AND (achieved OR id > :seen OR EXISTS (SELECT 1 FROM "
            "outcomes WHERE task = tasks.id AND tool = :editor)) ORDER BY id DESC LIMIT :evidence"
        )
        values = {"editor": editor, "seen": seen, "evidence": RECENT_ATTEMPTS}
        values |= {"kind": task.kind, "wish": task_signature(task)}
        of_kind = db.execute(f"SELECT answered FROM tasks WHERE kind = :kind {recent}", values)
        if (last := of_kind.fetchone()) and not last["answered"]:
            return True
        of_wish = f"SELECT photo, achieved FROM tasks WHERE wish = :wish AND answered {recent}"
        tries = db.execute(of_wish, values).fetchall()
    return len({photo for photo, _ in tries}) >= MIN_PHOTOS and not any(t[1] for t in tries)


def good_plans(database: Database, latest: int = -1) -> list[GoodPlan]:
    """For each photo and abstract request, the plan that best met its checklist."""
    rows = database.rows(
        "SELECT photo, request, plan, checklist, merit, reward FROM runs WHERE accepted AND plan "
        "IS NOT NULL AND (merit >= ? OR merit IS NULL AND checklist != '[]') "
        "ORDER BY id DESC LIMIT ?",
        MIN_MERIT,
        latest,
    )
    best: dict[tuple[str, ...], GoodPlan] = {}
    for good in sorted(filter(None, map(_pruned, rows)), key=_quality, reverse=True):
        best.setdefault((good.photo, *words_of(good.plan.request)), good)
    return list(best.values())


def recall(database: Database, request: str) -> Sequence[Plan]:
    """Good plans for similar requests: the most similar first, then the best."""
    plans = good_plans(database, SEARCHED)
    similarity = _similarity(request, {good.plan.request for good in plans})
    similar = [good.plan for good in plans if similarity[good.plan.request] >= MIN_SIMILARITY]
    found: dict[tuple[Task, ...], Plan] = {}
    for plan in sorted(similar, key=lambda plan: -round(similarity[plan.request], 1)):
        tasks = tuple(task for task in plan.tasks if not is_futile(database, task))
        if len(tasks) >= MIN_KEPT * len(plan.tasks):
            found.setdefault(tasks, replace(plan, tasks=tasks))
        if len(found) == RECALLED:
            break
    return list(found.values())


def _latest_editor(db: sqlite3.Connection, roles: Sequence[str]) -> tuple[str, int]:
    """Its name, and the last task that it answered."""
    editors = db.execute("SELECT tool, last FROM tools WHERE instr(tool, '#') ORDER BY last DESC")
    return next(((tool, last) for tool, last in editors if role_of(tool) in roles), ("", 0))


def _pruned(row: sqlite3.Row) -> GoodPlan | None:
    steps = json.loads(row["plan"])
    tasks = tuple(StoredTask(**step["task"]).task for step in steps if step["achieved"])
    items = json.loads(row["checklist"])
    checked = [item["met"] for item in items if item["met"] is not None]
    if len(tasks) < MIN_KEPT * len(steps) or sum(checked) < MIN_MERIT * len(checked):
        return None
    merit = row["merit"] and row["merit"] * len(tasks) / len(steps)
    checklist = tuple(Item(item["text"], item["aim"]) for item in items)
    plan = Plan(tasks, request=row["request"], checklist=checklist, merit=merit)
    return GoodPlan(plan, row["reward"], row["photo"])


def _quality(good: GoodPlan) -> tuple[float, float]:
    return round(good.plan.merit or MIN_MERIT, 1), good.reward


def _similarity(request: str, others: set[str]) -> dict[str, float]:
    asked = set(words_of(request))
    shared = {
        other: len(asked & words) / max(len(asked | words), 1)
        for other in others
        for words in [set(words_of(other))]
    }
    if all(share == 1 for share in shared.values()):
        return shared
    texts = tuple(sorted(others))
    try:
        known = remember(("requests", texts), lambda: MiniLM.ready().embed(texts).cpu())
        cosines = known @ MiniLM.ready().embed([request])[0].cpu()
    except ModelUnavailable:
        return shared
    return dict(zip(texts, cosines.tolist(), strict=True))
