"""The fitted models that turn evidence into a chance. Each is a logistic regression.

`scripts/fit_confidence.py` writes the second looks' weights, `scripts/fit_things.py` those for
things found by their look, and `scripts/fit_ranker.py` those of the ranker for generated content.
"""

import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import yaml

from ..grounding import open_vocabulary

WEIGHTS_FILE = Path(__file__).with_suffix(".yaml")
RANKER_FILE = WEIGHTS_FILE.with_name("ranker.yaml")
EDGE = 1e-3  # keeps a probability off 0 and 1

Evidence = Mapping[str, float]


def chance_of(look: str, evidence: Evidence) -> float:
    """That the result is right in the respect that `look` checks."""
    return logistic(_weights()[look], evidence)


def terms_of(look: str, evidence: Evidence) -> dict[str, float]:
    """The log odds that each piece of evidence adds."""
    return {name: _weights()[look][name] * value for name, value in evidence.items()}


def logistic(weights: Mapping[str, float], evidence: Evidence) -> float:
    score = weights["bias"] + sum(weights[name] * value for name, value in evidence.items())
    return 0.5 + 0.5 * math.tanh(score / 2)


def log_odds(chance: float) -> float:
    return math.log((chance + EDGE) / (1 - chance + EDGE))


@cache
def _weights() -> dict[str, dict[str, float]]:
    looks, ranker = (yaml.safe_load(one.read_text("utf-8")) for one in (WEIGHTS_FILE, RANKER_FILE))
    return looks | ranker | {"erasure": open_vocabulary.weights()["erasure"]}
