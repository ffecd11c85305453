"""Fits the weights that rank and rate SAM's masks for a noun: core/grounding/open_vocabulary.yaml.

It uses the tuning half of benchmarks/phrases.yaml, and one more absent thing for each photo.
The evidence is stored under benchmarks/results/things: delete it after changing the proposals.
"""

import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from fit_confidence import regression
from PIL import Image
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from comfyui_loupe.core.grounding import masks
from comfyui_loupe.core.grounding.features import ImageFeatures
from comfyui_loupe.core.grounding.open_vocabulary import WEIGHTS_FILE
from comfyui_loupe.core.grounding.resolve import search_for
from comfyui_loupe.core.language.noun_phrase import parse_phrase
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.picture.version import Version

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))
import corpus
from grounding import PHRASES, RARE, box_iou

STORE = corpus.RESULTS / "things"
RANK = "repeated trust joined level ring overlap named distinct whole kin placed"
THERE, RIGHT = "fit named repeated kin whole", "repeated named overlap trust"
SHARPNESS, PENALTY = 12.0, 1.0  # of the preference for a higher IoU; on standardized weights
NEAR_IOU, RIGHT_IOU = 0.4, 0.6
HEADER = "# Written by scripts/fit_things.py. docs/results.md credits the photos.\n"

Example = dict[str, Any]


def examples(photo: str) -> Iterator[Example]:
    features = ImageFeatures(Version.of(from_pil(Image.open(corpus.DATA / photo))))
    absent = random.Random(photo).choice([one for one in RARE if one not in ("violin", "piano")])
    for phrase, boxes in ({absent: []} | PHRASES["tuning"][photo]).items():
        options, evidence = search_for(features, parse_phrase(phrase).wanted[0]).proposals()
        truths = [[box] for box in boxes] + ([boxes] if boxes else [])
        edges = [masks.box_of(logits > 0).relative_edges for logits in options]
        yield {
            "evidence": {name: values.tolist() for name, values in evidence.items()},
            "ious": [max((box_iou(one, truth) for truth in truths), default=0) for one in edges],
            "there": bool(boxes),
        }


def stored(photo: str) -> list[Example]:
    file = STORE / f"{photo.replace('/', '_')}.json"
    if not file.exists():
        STORE.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(list(examples(photo))))
    return json.loads(file.read_text())


def table(one: Example) -> np.ndarray:
    return np.array([one["evidence"][name] for name in RANK.split()]).T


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


def main() -> None:
    rows = [one for photo in PHRASES["tuning"] for one in stored(photo)]
    rank = ranking([one for one in rows if max(one["ious"]) > NEAR_IOU])
    there, right = [], []
    for one in rows:
        best = int((table(one) @ rank).argmax())
        iou, evidence = one["ious"][best], {n: each[best] for n, each in one["evidence"].items()}
        if iou > NEAR_IOU or not one["there"]:
            there += [{"evidence": {n: evidence[n] for n in THERE.split()}, "right": one["there"]}]
        if one["there"]:
            right += [
                {"evidence": {n: evidence[n] for n in RIGHT.split()}, "right": iou > RIGHT_IOU}
            ]
    fitted = {"there": regression(there), "right": regression(right)}
    fitted["rank"] = dict(zip(RANK.split(), rank, strict=True))
    weights = {key: {n: round(float(w), 3) for n, w in own.items()} for key, own in fitted.items()}
    WEIGHTS_FILE.write_text(HEADER + yaml.safe_dump(weights), "utf-8")


if __name__ == "__main__":
    main()
