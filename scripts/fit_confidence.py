"""Fits the second looks' chances, and writes core/verify/chances.yaml.

It fits on the photos that the benchmarks keep for tuning, and reports on the held-out ones. It also
reports on each tuning photo, by a fit that has not seen that photo.
The examples are stored under benchmarks/results/confidence: delete them after changing a look.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import yaml
from confidence_examples import Example, all_examples

from comfyui_loupe.core.values.doubt import DONE_CONFIDENCE
from comfyui_loupe.core.verify.chances import WEIGHTS_FILE, logistic

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))
import reliability

LABELS = Path(__file__).with_name("confidence_labels.yaml")
PENALTY = 1.0  # on the squared weights of standardized evidence
PLANTED_WEIGHT = 0.25  # planted faults teach what a fault looks like, but are not as common
POOR, GOOD = 0.7, 0.85  # IoU
HEADER = "# Written by scripts/fit_confidence.py. docs/results.md credits the photos.\n"

Weights = dict[str, dict[str, float]]


def main() -> None:
    rows = list(labelled())
    tuning = [row for row in rows if not row["held_out"]]
    weights = fitted(tuning)
    WEIGHTS_FILE.write_text(HEADER + yaml.safe_dump(weights), "utf-8")
    photos = {row["photo"] for row in tuning}
    without = {photo: fitted([row for row in tuning if row["photo"] != photo]) for photo in photos}
    real = [row for row in rows if not row.get("planted")]
    chances = np.array([predicted(without.get(row["photo"], weights), row) for row in real])
    right, looks, held_out = (np.array([r[n] for r in real]) for n in ("right", "look", "held_out"))
    for name, part in (("Held out", held_out), ("Both", np.ones_like(held_out))):
        print(f"\n| {name} | Results | Right | `done` | Right, of those | Calibration error |")
        for look in (*weights, "all"):
            if (own := part & ((looks == look) | (look == "all"))).any():
                print(_row(look, chances[own], right[own]))
    cutouts = [(r["iou"], c) for r, c in zip(real, chances, strict=True) if _is_reported_cutout(r)]
    done = [iou for iou, chance in cutouts if chance >= DONE_CONFIDENCE]
    print(f"\nCut-outs `done` with IoU under {POOR}: {sum(i < POOR for i in done)} of {len(done)}")
    good = sum(iou > GOOD for iou, _ in cutouts)
    print(f"Cut-outs over {GOOD} that are `done`: {sum(i > GOOD for i in done)} of {good}")


def _is_reported_cutout(row: Example) -> bool:
    return row["look"] == "subject" and row["held_out"]


def labelled() -> Iterator[Example]:
    labels = yaml.safe_load(LABELS.read_text("utf-8"))
    known = {key: "right" in label for label, keys in labels.items() for key in keys.split()}
    for one in all_examples():
        if (right := one.get("right", known.get(one["about"].lstrip("0")))) is not None:
            yield one | {"right": right}


def fitted(rows: Sequence[Example]) -> Weights:
    by_look: dict[str, list[Example]] = defaultdict(list)
    for row in rows:
        by_look[row["look"]].append(row)
    weights = {look: regression(own) for look, own in by_look.items()}
    return {look: {n: round(float(w), 3) for n, w in own.items()} for look, own in weights.items()}


def predicted(weights: Weights, row: Example) -> float:
    return logistic(weights[row["look"]], row["evidence"])


def regression(rows: Sequence[Example]) -> dict[str, float]:
    """Logistic, by Newton's method."""
    names = list(rows[0]["evidence"])
    raw = np.array([[row["evidence"][name] for name in names] for row in rows])
    right = np.array([row["right"] for row in rows], float)
    share = np.array([PLANTED_WEIGHT if row.get("planted") else 1.0 for row in rows])
    mean, spread = raw.mean(0), raw.std(0) + 1e-6
    x = np.column_stack([np.ones(len(rows)), (raw - mean) / spread])
    penalty, w = np.diag([0.1] + [PENALTY] * len(names)), np.zeros(x.shape[1])
    for _ in range(12):
        p = 0.5 + 0.5 * np.tanh(x @ w / 2)
        curvature = x.T @ (x * (share * p * (1 - p))[:, None]) + penalty
        w += np.linalg.solve(curvature, x.T @ (share * (right - p)) - penalty @ w)
    slopes = w[1:] / spread
    return {"bias": w[0] - slopes @ mean} | dict(zip(names, slopes, strict=True))


def _row(look: str, chances: np.ndarray, right: np.ndarray) -> str:
    done = chances >= DONE_CONFIDENCE
    error = reliability.calibration_error(chances, right)
    cells = len(right), right.sum(), done.sum(), right[done].sum(), f"{error:.2f}"
    return f"| {look} | {' | '.join(map(str, cells))} |"


if __name__ == "__main__":
    main()
