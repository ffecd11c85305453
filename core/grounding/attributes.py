"""Keeps the instances that fit a description: "woman", "red", "with the striped hat"."""

import math

import torch
from torch import Tensor

from ..imaging.color import pixel, to_lab
from ..imaging.palette import RGB
from ..imaging.spatial import resize
from ..models.siglip import text_vector
from .concepts import vectors_of
from .detect import outline
from .features import GRID, ImageFeatures, crop_embeddings
from .heatmap import LOGIT_SCALE
from .instances import Instance
from .place import MINOR

MAX_COMPARED = 10  # each takes one pass of SigLIP or of SAM's decoder
MIN_RELATIVE_FIT = 0.5  # of the best fit
MIN_FIT = 0.04  # a best fit under this: there is a car, but no red one
COLORFUL, HUE_SLACK, LIGHTNESS_SLACK = 12.0, 35.0, 30.0  # in CIELAB chroma, degrees and L*

_PEOPLE = ("an adult man", "an adult woman", "a young boy", "a young girl")
# How well each of those fits a noun. Looks tell a child's age better than its sex.
_FITTING: dict[tuple[str, ...], tuple[float, ...]] = {
    ("man", "guy", "gentleman", "father", "dad", "husband", "groom"): (1, 0, 0.4, 0),
    ("woman", "lady", "mother", "mom", "wife", "bride"): (0, 1, 0, 0.4),
    ("boy", "son"): (0, 0, 1, 0.4),
    ("girl", "daughter"): (0, 0.6, 0.3, 1),
    ("child", "kid", "baby", "toddler", "infant"): (0, 0, 1, 1),
    ("male",): (1, 0, 1, 0),
    ("female",): (0, 1, 0, 1),
}


def of_kind(features: ImageFeatures, instances: list[Instance], noun: str) -> list[Instance]:
    """For a noun narrower than the detector's class.

    Looks cannot rule out a role ("tourist") or a pronoun, which chooses among the main people.
    """
    label, instances = instances[0].label, _prominent(instances)
    fitting = next((row for nouns, row in _FITTING.items() if noun in nouns), None)
    if is_pronoun := noun in ("male", "female"):
        instances = [one for one in instances if one.prominence >= MINOR * instances[0].prominence]
    fits_any = is_pronoun or (label == "person" and fitting is None)
    if fits_any and len(instances) == 1:
        return instances
    if fitting:
        vectors = torch.stack([text_vector(f"a photo of {person}.") for person in _PEOPLE])
    else:
        vectors, fitting = vectors_of((noun, label)), (1, 0)
    chances, weights = _chances(features, instances, vectors), vectors.new_tensor(fitting)
    is_there = fits_any or (chances @ (weights > 0.5).float()).max() >= MIN_FIT
    return _best(instances, (chances @ weights).tolist()) if is_there else []


def described(
    features: ImageFeatures, instances: list[Instance], words: str, noun: str
) -> list[Instance]:
    """Chooses among several. A single one is accepted: SigLIP is unreliable on details."""
    if len(instances) < 2:
        return instances
    instances = _prominent(instances)
    return _best(instances, _chances(features, instances, vectors_of((words, noun)))[:, 0].tolist())


def youngest(features: ImageFeatures, instances: list[Instance], noun: str) -> list[Instance]:
    """Of those that stand out, the one that looks most like a foal or a calf, and is small."""
    instances = _prominent(instances)
    instances = [one for one in instances if one.prominence >= MINOR * instances[0].prominence]
    chances = _chances(features, instances, vectors_of((noun, instances[0].label)))[:, 0].tolist()
    return [max(zip(instances, chances, strict=True), key=lambda pair: pair[1] / pair[0].share)[0]]


def colored(features: ImageFeatures, instances: list[Instance], color: RGB) -> list[Instance]:
    """Light changes white, gray and black too much for them to rule a thing out."""
    matches, instances = has_color(resize(features.rgb, GRID), color), _prominent(instances)
    fits = [_share(matches, outline(features, instance, bare=True) > 0) for instance in instances]
    return _best(instances, fits) if is_neutral(color) or max(fits) >= MIN_FIT else []


def has_color(rgb: Tensor, color: RGB) -> Tensor:
    """(H, W): the pixels that people would call by that color's name."""
    lab, wanted = to_lab(rgb), to_lab(pixel(color, rgb))
    chroma = torch.hypot(*lab[1:])
    if is_neutral(color):
        return (chroma < 2 * COLORFUL) & ((lab[0] - wanted[0]).abs() < LIGHTNESS_SLACK)
    along = (lab[1:] * wanted[1:]).sum(0) / torch.hypot(*wanted[1:])
    return (chroma > COLORFUL) & (along > chroma * math.cos(math.radians(HUE_SLACK)))


def is_neutral(color: RGB) -> bool:
    return bool(to_lab(torch.tensor(color).view(3, 1, 1))[1:].norm() < 2 * COLORFUL)


def _chances(features: ImageFeatures, instances: list[Instance], captions: Tensor) -> Tensor:
    seen = torch.stack(crop_embeddings([(features, instance.box) for instance in instances]))
    return (LOGIT_SCALE * seen @ captions.T).softmax(1)


def _share(matches: Tensor, mask: Tensor) -> float:
    return float((matches & mask).sum() / mask.sum().clamp(min=1))


def _prominent(instances: list[Instance]) -> list[Instance]:
    return sorted(instances, key=lambda instance: -instance.prominence)[:MAX_COMPARED]


def _best(instances: list[Instance], fits: list[float]) -> list[Instance]:
    pairs = zip(instances, fits, strict=True)
    return [instance.fitting(fit) for instance, fit in pairs if fit >= MIN_RELATIVE_FIT * max(fits)]
