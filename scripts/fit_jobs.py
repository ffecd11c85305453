"""Fits core/judging/confidence.yaml, so that a whole job's confidence is its chance of delivery.

It fits on `job_examples.jsonl`. If the tuning jobs of benchmarks/everyday.py have been run and
labelled, they first replace that file. It reports on each job by a fit that has not seen its photo.
"""

import json
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from comfyui_loupe.core.judging.confidence import SHIFTS_FILE
from comfyui_loupe.core.learn.reviews import shifts_for
from comfyui_loupe.core.values.doubt import DONE_CONFIDENCE, Doubt, confidence_in

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))
import everyday
import reliability

EXAMPLES = Path(__file__).with_name("job_examples.jsonl")
HEADER = "# Written by scripts/fit_jobs.py: log odds that are added to a doubt's chance.\n"
BY_KIND_ALONE = "right_thing"  # what a rough mask costs one kind says nothing of another
NOISE = 0.35  # log odds: one label more or less moves a shift about as far
FEWEST = 5  # examples of a cause, for it to get a shift
FOLDS = 10

Example = dict[str, Any]
Shifts = dict[str, float]


def main() -> None:
    jobs = everyday.jobs(tuning=True)
    if (jobs[0].folder / "labels.yaml").exists():
        lines = (
            json.dumps({"photo": job.photo, "label": label, "doubts": job.outcome["doubts"]}) + "\n"
            for job, label in everyday.labelled(jobs).items()
            if job.outcome["status"] != "not done" and label != "unchanged"
        )
        EXAMPLES.write_text("".join(lines), "utf-8")
    rows = [json.loads(line) for line in EXAMPLES.read_text("utf-8").splitlines()]
    SHIFTS_FILE.write_text(HEADER + yaml.safe_dump(fitted(rows)), "utf-8")

    photos = list(dict.fromkeys(row["photo"] for row in rows))
    fold = {photo: number % FOLDS for number, photo in enumerate(photos)}
    without = [fitted([row for row in rows if fold[row["photo"]] != n]) for n in range(FOLDS)]
    right = np.array([row["label"] == "deliverable" for row in rows])
    for name, fits in (("Unfitted", [{}] * FOLDS), ("Fitted", without)):
        said = np.array([confidence_in(_doubts(row, fits[fold[row["photo"]]])) for row in rows])
        done, error = said >= DONE_CONFIDENCE, reliability.calibration_error(said, right)
        print(
            f"{name}: deliverable are {right[done].sum()} of {done.sum()} `done` and "
            f"{right[~done].sum()} of {(~done).sum()} `review`. Calibration error {error:.2f}"
        )


def fitted(rows: Sequence[Example]) -> Shifts:
    """First each cause's shift, and then what is left for that cause in one kind of edit."""
    shifts: Shifts = {}
    seen = Counter(term for row in rows for _, *terms in row["doubts"] for term in terms)
    for level in range(2):
        reviews = [
            (doubts, row["label"] == "deliverable")
            for row in rows
            if (doubts := [(one.cause, one.chance) for one in _doubts(row, shifts, level)])
        ]
        shifts |= {name: one for name, one in shifts_for(reviews).items() if seen[name] >= FEWEST}
        shifts.pop(BY_KIND_ALONE, None)
    return {name: round(shift, 2) for name, shift in shifts.items() if abs(shift) > NOISE}


def _doubts(row: Example, shifts: Shifts, level: int = 0) -> list[Doubt]:
    return [
        Doubt("", chance, cause=terms[level] if terms else "").shifted(
            sum(shifts.get(term, 0.0) for term in terms)
        )
        for chance, *terms in row["doubts"]
    ]


if __name__ == "__main__":
    main()
