"""Everyday jobs on real photos: how many results can be delivered, for each status.

`run` makes the results, and for each photo a sheet that shows them without their status. Label them
by eye in `labels.yaml` beside the sheets, as `number: deliverable | flawed | wrong`. `report` then
joins the labels with the statuses. A picture that came back unchanged needs no label.
"""

import argparse
import json
import textwrap
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import corpus
import numpy as np
import reliability
import yaml
from PIL import Image, ImageDraw

LABELS = ("deliverable", "flawed", "wrong", "unchanged")
STATUSES = ("done", "review", "not done")
LARGEST, CAPTION, COLUMNS = 640, 84, 2
CHECKER = 16  # the side of a square behind transparency


class Job(NamedTuple):
    folder: Path
    number: int
    group: str
    photo: str
    request: str

    def file(self, suffix: str) -> Path:
        return self.folder / f"{self.number:03}{suffix}"

    @property
    def outcome(self) -> dict[str, Any]:
        return json.loads(self.file(".json").read_text("utf-8"))


def jobs(*, tuning: bool) -> list[Job]:
    file = Path(__file__).with_name("everyday_tuning.yaml" if tuning else "everyday_jobs.yaml")
    folder = corpus.RESULTS / ("everyday-tuning" if tuning else "everyday")
    rows = (
        (group, photo, request)
        for group, photos in yaml.safe_load(file.read_text("utf-8")).items()
        for photo, requests in photos.items()
        for request in requests
    )
    return [Job(folder, number, *row) for number, row in enumerate(rows, 1)]


def run(job: Job) -> None:
    from comfyui_loupe.core import edit
    from comfyui_loupe.core.errors import BadInput
    from comfyui_loupe.core.judging.confidence import job_shift, shift_terms

    job.folder.mkdir(parents=True, exist_ok=True)
    try:
        trace = edit(Image.open(corpus.DATA / job.photo), job.request)
    except BadInput as refusal:
        refused = {"status": "not done", "changed": False, "doubts": [], "summary": str(refusal)}
        job.file(".json").write_text(json.dumps(refused), "utf-8")
        return
    changed = trace.result.digest != trace.source.digest
    if changed:
        trace.image.save(job.file(".png"), compress_level=1, dpi=trace.dpi and (trace.dpi,) * 2)
    doubts: list[list[float | str]] = [[round(doubt.chance, 3)] for doubt in trace.doubts]
    for step in trace.steps:  # as they were raised, for scripts/fit_jobs.py
        for doubt in step.doubts:
            raised = doubt.shifted(-job_shift(doubt, step.task)).chance
            doubts.append([round(raised, 3), *shift_terms(doubt, step.task)])
    outcome = {"status": trace.status, "confidence": trace.confidence, "changed": changed}
    reasons = {"doubts": doubts, "summary": trace.summary}
    job.file(".json").write_text(json.dumps({**outcome, **reasons}), "utf-8")


def on_checkerboard(image: Image.Image) -> Image.Image:
    ground = Image.new("RGBA", image.size, "#888")
    draw = ImageDraw.Draw(ground)
    for y in range(0, image.height, CHECKER):
        for x in range(y % (2 * CHECKER), image.width, 2 * CHECKER):
            draw.rectangle((x, y, x + CHECKER - 1, y + CHECKER - 1), "#aaa")
    return Image.alpha_composite(ground, image.convert("RGBA"))


def sheet(shown: Sequence[Job]) -> Image.Image:
    """One photo and its results, each at its own size up to `LARGEST`."""
    cells = [("The photo", Image.open(corpus.DATA / shown[0].photo))]
    cells += [(f"{job.number}. {job.request}", Image.open(job.file(".png"))) for job in shown]
    cells = [(f"{words}  {image.size}", image) for words, image in cells]
    for _, image in cells:
        image.thumbnail((LARGEST, LARGEST), Image.Resampling.LANCZOS)
    width = max(image.width for _, image in cells) + 8
    height = max(image.height for _, image in cells) + CAPTION
    page = Image.new("RGB", (COLUMNS * width, -(-len(cells) // COLUMNS) * height), "#333")
    for place, (words, image) in enumerate(cells):
        left, top = place % COLUMNS * width, place // COLUMNS * height
        ImageDraw.Draw(page).text((left, top + 2), textwrap.fill(words, width // 8), font_size=16)
        page.paste(on_checkerboard(image), (left, top + CAPTION))
    return page


def labelled(everything: Sequence[Job]) -> dict[Job, str]:
    labels = yaml.safe_load((everything[0].folder / "labels.yaml").read_text("utf-8"))
    return {j: labels[j.number] if j.outcome["changed"] else "unchanged" for j in everything}


def report(everything: Sequence[Job]) -> None:
    labels, counts = labelled(everything), Counter[tuple[str, str]]()
    for job, label in labels.items():
        counts.update((row, label) for row in (job.outcome["status"], job.group, "all"))
    print(f"| | jobs | {' | '.join(LABELS)} |\n{'|---' * (len(LABELS) + 2)}|")
    for row in (*STATUSES, *dict.fromkeys(job.group for job in everything), "all"):
        cells = [counts[row, label] for label in LABELS]
        shares = (f"{cell} ({cell / max(sum(cells), 1):.0%})" for cell in cells)
        print(f"| {row} | {sum(cells)} | {' | '.join(shares)} |")
    # `not done` has no confidence, and counting it as a right 0 would flatter the figure.
    kept = [job for job in everything if job.outcome["status"] != "not done"]
    chances = np.array([job.outcome["confidence"] for job in kept])
    right = np.array([labels[job] == "deliverable" for job in kept])
    error, file = reliability.calibration_error(chances, right), kept[0].folder / "reliability.png"
    reliability.plot(chances, right).save(file, optimize=True)
    print(f"\nCalibration error of the {len(kept)} `done` and `review` jobs: {error:.2f}. {file}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", nargs="?", choices=("run", "report"), default="run")
    parser.add_argument("--tuning", action="store_true", help="the jobs that Loupe is tuned on")
    arguments = parser.parse_args()
    everything = jobs(tuning=arguments.tuning)
    if arguments.action == "report":
        report(everything)
        return
    for number, (_, group) in enumerate(groupby(everything, lambda job: job.photo), 1):
        own = list(group)
        for job in own:
            if not job.file(".json").exists():  # delete the folder to start again
                run(job)
        if changed := [job for job in own if job.outcome["changed"]]:
            sheet(changed).save(own[0].folder / f"sheet-{number:02}.png", compress_level=1)
    print(f"Label the sheets in {everything[0].folder}, then run `report`.")


if __name__ == "__main__":
    main()
