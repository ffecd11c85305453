"""Fits the weights that rank and rate SAM's masks for a noun: core/grounding/open_vocabulary.yaml.

It uses the tuning half of benchmarks/phrases.yaml.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
import yaml
from fit_confidence import regression
from PIL import Image
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from comfyui_loupe.core.grounding import masks, open_vocabulary
from comfyui_loupe.core.grounding.features import ImageFeatures
from comfyui_loupe.core.grounding.resolve import proposer_for
from comfyui_loupe.core.language.noun_phrase import parse_phrase
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.verify.chances import log_odds
from comfyui_loupe.core.verify.region_evidence import erasure_evidence

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))
import corpus
from grounding import PHRASES, box_iou

RANK = "repeated trust joined ring overlap named like subject kin placed contrast odd"
THERE, RIGHT = "named like repeated kin close", "repeated trust overlap others"
SHARPNESS, PENALTY = 12.0, 1.0  # of the preference for a higher IoU; on standardized weights
NEAR_IOU, RIGHT_IOU = 0.4, 0.6
HEADER = "# Written by scripts/fit_things.py. docs/results.md credits the photos.\n"

Example = dict[str, Any]


def examples(photo: str) -> Iterator[Example]:
    features = ImageFeatures(Version.of(from_pil(Image.open(corpus.DATA / photo))))
    for phrase, boxes in PHRASES["tuning"][photo].items():
        [wanted] = parse_phrase(phrase).wanted
        proposer = proposer_for(features, wanted)
        options, evidence = proposer.proposals()
        truths = [[box] for box in boxes] + [boxes]
        yield {
            "features": features,
            "wanted": wanted,
            "classifier": proposer.classifier,
            "details": proposer.details,
            "several": wanted.count != 1,
            "options": options > 0,
            "evidence": evidence,
            "boxes": boxes,
            "ious": [max(iou(logits > 0, truth) for truth in truths) for logits in options],
        }


def iou(mask: torch.Tensor, boxes: list[list[int]]) -> float:
    return box_iou(masks.box_of(mask).relative_edges, boxes) if boxes else 0


def table(one: Example) -> np.ndarray:
    return np.array([one["evidence"][name].tolist() for name in RANK.split()]).T


def ranking(rows: list[Example]) -> np.ndarray:
    """Softmax regression over each phrase's masks."""
    lists = [(table(one), softmax(SHARPNESS * np.array(one["ious"]))) for one in rows]
    spread = np.concatenate([x for x, _ in lists]).std(0)

    def loss(w: np.ndarray) -> tuple[float, np.ndarray]:
        value, slope = PENALTY * w @ w, 2 * PENALTY * w
        for x, wanted in lists:
            given = log_softmax(x / spread @ w)
            value, slope = value - wanted @ given, slope + (np.exp(given) - wanted) @ x / spread
        return value, slope

    return minimize(loss, np.zeros(len(spread)), jac=True).x / spread


def looked_at(one: Example) -> Example:
    """With what the ranking chose, and the evidence for that."""
    features, options, evidence = one["features"], one["options"], one["evidence"]
    chosen = open_vocabulary.choose(options, evidence, one["several"])
    mask = options[chosen].any(0)
    seen = open_vocabulary.weighed(features, one["classifier"], options, evidence, chosen)
    erased, _ = erasure_evidence(features, mask, [one["wanted"]])
    return one | {
        "seen": {**seen, **erased},
        "iou": iou(mask, one["boxes"]),
        "first": one["ious"][chosen[0]],
    }


def fit(rows: list[Example], names: str, label: str) -> dict[str, float]:
    tables = ({name: float(one["seen"][name]) for name in names.split()} for one in rows)
    return regression(
        [{"evidence": t, "right": r[label]} for t, r in zip(tables, rows, strict=True)]
    )


def fit_chances(rows: list[Example]) -> None:
    weights, present = open_vocabulary.weights(), [one for one in rows if one["boxes"]]
    for one in rows:
        one.update(there=bool(one["boxes"]), right=one["iou"] > RIGHT_IOU)
    clear = [one for one in rows if one["first"] > NEAR_IOU or not one["there"]]
    weights.update(there=fit(clear, THERE, "there"), right=fit(present, RIGHT, "right"))
    found = [one for one in rows if open_vocabulary.is_there(one["seen"], one["details"])]
    for one in found:
        one["seen"]["own"] = log_odds(open_vocabulary.own_chance(one["seen"]))
    weights["erasure"] = fit(found, "own drop", "right")


def main() -> None:
    weights = open_vocabulary.weights()  # each model is fitted with those before it in use
    rows = [one for photo in PHRASES["tuning"] for one in examples(photo)]
    rank = ranking([one for one in rows if max(one["ious"]) > NEAR_IOU])
    weights["rank"] = dict(zip(RANK.split(), rank.tolist(), strict=True))
    fit_chances([looked_at(one) for one in rows])
    rounded = {key: {n: round(float(w), 3) for n, w in own.items()} for key, own in weights.items()}
    open_vocabulary.WEIGHTS_FILE.write_text(HEADER + yaml.safe_dump(rounded), "utf-8")


if __name__ == "__main__":
    main()
