"""Writes core/verify/ranker.yaml, from real editors' outputs and which of them are usable.

It prints cross-validated figures, and then fits on all. Measuring takes 8 CPU seconds a set.
"""

import argparse
import pickle
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from scipy.optimize import minimize
from scipy.special import expit

from comfyui_loupe.core.picture.edits import Supplied
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.planning import tasks_in
from comfyui_loupe.core.runtime import Runtime
from comfyui_loupe.core.values.doubt import DONE_CONFIDENCE
from comfyui_loupe.core.values.kinds import kind_of
from comfyui_loupe.core.values.record import RANKER, Finding
from comfyui_loupe.core.verify.chances import RANKER_FILE, logistic
from comfyui_loupe.core.verify.cues import (
    ASPECTS,
    MEASURING,
    Cues,
    EditFeatures,
    edit_features,
    list_cues,
)
from comfyui_loupe.core.verify.generated import MIN_CHANCE
from comfyui_loupe.core.verify.records import unranked_records

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))
import contests

CREDIT = """\
# Written by scripts/fit_ranker.py, from {count} requests of GEdit-Bench (StepFun), with five
# editors' outputs for each (Kumari et al.). Which of them are usable is model-labelled.
"""
# Cues that begin alike share one weight, since so few sets cannot tell them apart. A cue belongs to
# the first group that fits.
GROUPS = (
    *("adherence_measured", "identity_excess", "finish_detail", "is_global"),
    *(*ASPECTS, "agreement"),
)
LENGTHS = (1, 3, 5)  # of the lists that are fitted: the agent's list grows with each sample
PENALTY = 2.0  # on the squared weights of standardized groups
PAIR_WEIGHT = 0.5  # of getting the order of two outputs right, against getting one's label right
UNSURE = 0.3  # the label of an output that may be usable
FOLDS, REPEATS = 8, 3

Weights = dict[str, float]
Outputs = dict[int, tuple[EditFeatures, Sequence[Finding]]]  # those that changed something


@dataclass(frozen=True)
class Measured:
    row: dict[str, Any]
    lists: dict[int, dict[int, Cues]]  # by how many of the outputs are judged together

    @classmethod
    def of(cls, row: dict[str, Any], outputs: Outputs) -> "Measured":
        def first(count: int) -> dict[int, Cues]:
            seen = {index: output for index, output in outputs.items() if index < count}
            cues = list_cues(*zip(*seen.values(), strict=True)) if seen else []
            return dict(zip(seen, cues, strict=True))

        return cls(row, {count: first(count) for count in range(1, LENGTHS[-1] + 1)})

    def label(self, index: int) -> float:
        return 1.0 if index in self.row["winners"] else UNSURE * (index in self.row["unsure"])

    def chances(self, weights: Weights, count: int = LENGTHS[-1]) -> dict[int, float]:
        return {index: logistic(weights, cues) for index, cues in self.lists[count].items()}

    def sampled(self, weights: Weights, least: int, most: int) -> tuple[bool, bool, int]:
        """As the agent would: whether its pick is usable, whether it is done, and the calls."""
        for count in range(least, most + 1):
            chances = self.chances(weights, count) or {-1: 0.0}
            if is_done := max(chances.values()) >= DONE_CONFIDENCE:
                break
        return max(chances, key=chances.__getitem__) in self.row["winners"], is_done, count


def measure(row: dict[str, Any]) -> Outputs:
    """With no region, since no cue depends on one."""
    Runtime.current().begin_run()
    source = Version.of(from_pil(contests.read(row["source"])))
    tasks = [replace(task, source=source) for task in tasks_in(row["instruction"])]
    results = [source.edited(Supplied(from_pil(image))) for image in contests.stitched(row)]
    findings: list[Any] = [()] * len(results)
    if any(set(MEASURING) & set(kind_of(task).checks) for task in tasks):
        findings = [record.findings for record in unranked_records(tasks, results)]
    edits = enumerate(edit_features(tasks, result) for result in results)
    return {index: (edit, findings[index]) for index, edit in edits if edit.box}


def measured(row: dict[str, Any], folder: Path) -> Measured:
    if not (path := folder / f"{row['id']}.pickle").exists():
        path.write_bytes(pickle.dumps(measure(row)))
    return Measured.of(row, pickle.loads(path.read_bytes()))


def fit(sets: Sequence[Measured]) -> Weights:
    """One logistic loss over each output's label and the order of each pair in a list."""
    lists = [(one, one.lists[count]) for one in sets for count in LENGTHS]
    outputs = [
        (number, one.label(index), cues)
        for number, (one, own) in enumerate(lists)
        for index, cues in own.items()
    ]
    owners, labels, every = map(np.array, zip(*outputs, strict=True))
    names = [name for name in every[0] if not name.endswith("offset")]
    raw = np.array([[cues[name] for name in names] for cues in every])
    centered = raw - raw.mean(0)
    members = np.eye(len(GROUPS))[[[*map(name.startswith, GROUPS)].index(True) for name in names]]
    pooling = members / (raw.std(0)[:, None] + 1e-6)
    pooling /= (centered @ pooling).std(0) + 1e-6
    x = np.c_[centered @ pooling, np.ones(len(raw))]
    better, worse = np.nonzero((owners[:, None] == owners) & (labels[:, None] > labels))
    rows, targets = np.r_[x, x[better] - x[worse]], np.r_[labels, np.ones(len(better))]
    counts = np.r_[np.ones(len(x)), PAIR_WEIGHT * (labels[better] - labels[worse])]
    penalty = np.r_[np.full(len(GROUPS), PENALTY), 0]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = rows @ weights
        value = counts @ (np.logaddexp(0, odds) - targets * odds) + penalty @ weights**2 / 2
        return value, rows.T @ (counts * (expit(odds) - targets)) + penalty * weights

    *shared, bias = minimize(loss, np.zeros(x.shape[1]), jac=True, method="L-BFGS-B").x
    weights = dict(zip(names, pooling @ shared, strict=True))
    for name, usual in zip(names, raw.mean(0) * (pooling @ shared), strict=True):
        aspect = name.partition("_")[0]
        offset = f"{aspect}_offset" if aspect in ASPECTS else "bias"
        weights[offset] = weights.get(offset, 0.0) - usual
    weights["bias"] += bias
    return {name: float(f"{weight:.4g}") for name, weight in weights.items()}


def cross_validated(sets: Sequence[Measured]) -> list[tuple[Measured, Weights]]:
    """Each set, with weights that have not seen it."""
    judged: list[tuple[Measured, Weights]] = []
    for seed in range(REPEATS):
        folds = np.random.default_rng(seed).permutation(len(sets)) % FOLDS
        for fold in range(FOLDS):
            weights = fit([one for one, own in zip(sets, folds, strict=True) if own != fold])
            judged += [(sets[i], weights) for i in np.flatnonzero(folds == fold).tolist()]
    return judged


def report(pairs: Sequence[tuple[Measured, Weights]]) -> None:
    winnable = np.array([bool(one.row["winners"]) for one, _ in pairs])
    usable = [one.chances(w).get(i, 0) for one, w in pairs for i in one.row["winners"]]
    best = contests.best_editor([one.row for one, _ in pairs if one.row["winners"]])
    print(f"{winnable.sum() // REPEATS} of {len(pairs) // REPEATS} sets have a usable output.")
    print(f"The best editor wins {best:.0%} of those.")
    print(f"{(np.array(usable) >= MIN_CHANCE).mean():.0%} of the usable outputs pass.")
    print("| Samples | Calls | Usable | Hit@1 | `done` | Usable, of those |")
    for least, most in ((1, 1), (1, 3), (1, 5), (5, 5)):
        hit, done, calls = np.array([one.sampled(w, least, most) for one, w in pairs]).T
        shares = hit.mean(), hit[winnable].mean(), done.mean(), hit @ done / max(done.sum(), 1)
        print(f"| {least} to {most} | {calls.mean():.1f} |", *(f"{one:.0%} |" for one in shares))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the cues. Empty it after changing one")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    sets = [measured(row, folder) for row in contests.rows()[: contests.FITTED]]
    report(cross_validated(sets))
    text = CREDIT.format(count=len(sets)) + yaml.safe_dump({RANKER: fit(sets)})
    RANKER_FILE.write_text(text, "utf-8")


if __name__ == "__main__":
    main()
