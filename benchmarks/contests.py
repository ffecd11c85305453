"""Five real editors' outputs for each request: does the judge find a usable one, with no VLM?

python benchmarks/contests.py {judge,agent} [--fitted] [--sets N] [--pictures FOLDER]

`judge` stitches all five and ranks them, as the template best-of-n does. `agent` runs the loop
with an editor that replays one output for each seed. Both use sets that the ranker has not seen.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import corpus
import numpy as np
from PIL import Image

from comfyui_loupe.core import judge, stitch
from comfyui_loupe.core.editor.job import Framing
from comfyui_loupe.core.editor.tool import Editor
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.pipeline import Pipeline
from comfyui_loupe.core.planning import tasks_in

Row = dict[str, Any]

FITTED = 135  # the ranker is fitted on the first so many sets
LOCAL = ("color_alter", "material_alter", "motion_change", "subject-", "text_change")  # groups


def rows() -> list[Row]:
    return corpus.read_rows("contests/sets.jsonl")


def read(name: str) -> Image.Image:
    return Image.open(corpus.DATA / "contests" / name)


def stitched(row: Row) -> list[Image.Image]:
    source = read(row["source"])
    return [stitch(source, read(one), instruction=row["instruction"]) for one in row["candidates"]]


def best_editor(sets: Sequence[Row]) -> float:
    """The share of these sets in which the editor that does best on them is usable."""
    wins = Counter(row["editors"][index] for row in sets for index in row["winners"])
    return max(wins.values(), default=0) / len(sets)


def judged(row: Row, pictures: Path | None) -> dict[str, int]:
    source, results, winners = read(row["source"]), stitched(row), row["winners"]
    verdict = judge(source, row["instruction"], results)
    usable = [verdict.assessments[index] for index in winners]
    for note in (one.note for one in usable if not one.passed):
        print(f"{row['id']} | {row['instruction']} | {note}")
    if pictures:
        for index in winners:
            results[index].save(pictures / f"{row['id']}_{index}.png")
    local = winners if row["group"].startswith(LOCAL) else []
    old = np.asarray(source.convert("RGB"))
    kept = [(old == np.asarray(results[i].convert("RGB"))).all(2).mean() for i in local]
    return _outcome(row, verdict.best, verdict.status) | {
        "usable outputs": len(usable),
        "usable outputs that pass": sum(one.passed for one in usable),
        "usable local edits": len(kept),
        "that keep a tenth of the source": sum(share > 0.1 for share in kept),
        "that keep half of it": sum(share > 0.5 for share in kept),
    }


def replayed(row: Row, pictures: Path | None) -> dict[str, int]:
    outputs, seeds = row["candidates"], []

    def replay(image: Image.Image, prompt: str, mask: object, seed: int) -> Image.Image:
        seeds.append(seed)
        return read(outputs[seed])

    editor = replace(Editor.calling(replay), framing=Framing("whole frame"))
    source = from_pil(read(row["source"]))
    # A stored output answers the whole request, so only the plan's last step is run.
    earlier = range(1, len(tasks_in(row["instruction"])))
    trace = Pipeline([editor]).edit(
        source, row["instruction"], dropped=earlier, attempts=len(outputs)
    )
    [step] = trace.steps
    seed_of = {c.sample: a.task.seed for a in step.attempts for c in a.candidates if not c.carried}
    passed = {
        seed_of[candidate.sample]
        for one in step.attempts
        if one.verdict
        for candidate, assessment in zip(one.candidates, one.verdict.assessments, strict=True)
        if assessment.passed
    }
    winner = step.attempts[-1].winner
    pick = seed_of[winner.sample] if winner else None
    if row["winners"] and pick not in row["winners"]:
        print(f"{row['id']} | {row['instruction']} | {step.reason}")
    if pictures:
        trace.image.save(pictures / f"{row['id']}_agent.png")
    return _outcome(row, pick, step.status) | {
        "usable outputs": len(set(row["winners"]) & set(seeds)),
        "usable outputs that pass": len(set(row["winners"]) & passed),
        "editor calls": len(seeds),
        "usable with a fixed 1": 0 in row["winners"],
    }


def _outcome(row: Row, pick: int | None, status: str) -> dict[str, int]:
    return {
        "sets": 1,
        "with a usable output": bool(row["winners"]),
        "usable pick": pick in row["winners"],
        "done": status == "done",
        "done and usable": status == "done" and pick in row["winners"],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("way", choices=("judge", "agent"), nargs="?", default="judge")
    parser.add_argument("--fitted", action="store_true", help="use the sets that it has seen")
    parser.add_argument("--sets", type=int, help="use only the first so many")
    parser.add_argument("--pictures", type=Path, help="a folder for the results, to look at")
    options = parser.parse_args()
    sets = (rows()[:FITTED] if options.fitted else rows()[FITTED:])[: options.sets]
    run, counts = judged if options.way == "judge" else replayed, Counter[str]()
    for row in sets:
        counts.update({name: int(count) for name, count in run(row, options.pictures).items()})
    for name, count in counts.items():
        print(f"{name:32}{count:5}")
    print(f"{'the best editor is usable':32}{best_editor(sets) * len(sets):5.0f}")


if __name__ == "__main__":
    main()
