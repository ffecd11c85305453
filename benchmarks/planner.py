"""How often the planner gets kinds, steps and order right. `--tuning` runs on the tuning part."""

import sys
import zlib
from collections.abc import Sequence
from functools import cache

import planner_data as data
from planner_labels import LABELS

from comfyui_loupe.core.errors import BadInput
from comfyui_loupe.core.planning import make_plan
from comfyui_loupe.core.values.kinds import KINDS
from comfyui_loupe.core.values.task import Task

NEEDS_AN_EDITOR = {
    "imgedit": ("add", "replace", "action"),
    "edival": ("subject_add", "subject_replace", "material_alter", "count_change"),
}


@cache
def tasks_of(request: str) -> Sequence[Task]:
    try:
        return make_plan(request).tasks
    except BadInput:
        return ()


def is_right(request: data.Request) -> bool:
    """Every step must have the kind: "remove the cat and the dog" is labelled as one removal."""
    kinds = {task.kind for task in tasks_of(request.text)}
    return bool(kinds) and kinds <= request.kinds


def is_right_in_order(steps: list[data.Request]) -> bool:
    tasks = tasks_of(", ".join(step.text for step in steps))
    return len(tasks) == len(steps) and all(
        task.kind in step.kinds for task, step in zip(tasks, steps, strict=True)
    )


def looks_simple(request: str) -> bool:
    """True when every step is a dial, a recoloring or a change of frame."""
    groups = ("photometric", "geometry", "enhancement")
    tasks = tasks_of(request)
    return bool(tasks) and all(KINDS[t.kind].group in groups or t.params.color for t in tasks)


def photometric() -> list[data.Request]:
    kinds = {int(key): kind for kind, keys in LABELS.items() for key in keys.split()}
    sources = ("fivek_requests", "gier")
    texts = {row["instruction"] for name in sources for row in data.rows(name, reported=True)}
    keyed = {zlib.crc32(text.encode()): text for text in texts}
    return [data.Request(keyed[key], {kind}) for key, kind in kinds.items()]


def report(name: str, results: list[bool]) -> None:
    print(f"{name:<52}{sum(results):>5} of {len(results):<5}{sum(results) / len(results):>7.1%}")


def main() -> None:
    reported = "--tuning" not in sys.argv
    for source, mapping in (
        ("imgedit", data.IMGEDIT),
        ("edival", data.EDIVAL),
        ("gier", data.GIER),
    ):
        requests = data.labelled(source, mapping, reported=reported)
        report(f"kind, {source}", [is_right(request) for request in requests])
    if reported:
        report("kind, photometric (model-labelled)", [is_right(r) for r in photometric()])
    compounds = data.compounds(reported=reported)
    report("steps, order and kinds", [is_right_in_order(steps) for steps in compounds])
    hard = [
        row["instruction"]
        for source, labels in NEEDS_AN_EDITOR.items()
        for row in data.rows(source, reported=reported)
        if row["type"] in labels
    ]
    report("needs an editor, planned as simple", [looks_simple(request) for request in hard])


if __name__ == "__main__":
    main()
