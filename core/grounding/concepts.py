"""The vocabulary that a noun is classified against, and the labels that count for each noun."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import torch
import torch.nn.functional as F
import yaml
from torch import Tensor

from ..language.nouns import singular
from ..models.siglip import text_vector
from ..runtime import Runtime, remember
from .names import CLASSES

CONCEPTS_FILE = Path(__file__).with_suffix(".yaml")
VECTORS_FILE = Path(__file__).with_suffix(".safetensors")  # precomputed: it takes a minute
TEMPLATE = "a photo of the {}."

Group = Literal["stuff", "parts", "things"]
GROUPS: tuple[Group, ...] = ("stuff", "parts", "things")


@dataclass(frozen=True)
class Concept:
    group: Group
    labels: tuple[str, ...]
    surfaces: tuple[str, ...] = ()  # the classes of the stuff head that it covers


def concept_of(noun: str) -> tuple[str, Concept] | None:
    """The longest known ending of a singular noun phrase, and its concept."""
    concepts, words = _read()[0], noun.split()
    endings = (" ".join(words[start:]) for start in range(len(words)))
    return next(((ending, concepts[ending]) for ending in endings if ending in concepts), None)


def vocabulary() -> tuple[str, ...]:
    return _read()[1]


def wider_words(label: str) -> set[str]:
    """The concepts that include `label`: a head and skin, for a face."""
    return {concept.labels[0] for concept in _read()[0].values() if label in concept.labels[1:]}


def mean_patch() -> Tensor:
    """(D,): what the patches of all photos have in common. Some words match it, and so anything."""
    return _stored("mean_patch")


def vectors_of(nouns: Sequence[str]) -> Tensor:
    """(N, D). The text tower runs only for nouns outside the vocabulary."""
    known = dict(zip(vocabulary(), _stored("words"), strict=True))
    return torch.stack([known[noun] if noun in known else _embedded(noun) for noun in nouns])


def mean_word() -> Tensor:
    """(D,): what all nouns have in common."""
    return _stored("words").mean(0)


def direction_of(nouns: Sequence[str]) -> Tensor:
    return F.normalize(vectors_of(nouns) - mean_word(), dim=1)


def surface_kinship(noun: str, surfaces: Sequence[str]) -> Tensor:
    """For each class of the stuff head, how like the noun its nearest word is."""
    own, concepts = direction_of([noun])[0], set(_read()[0].values())
    words = ([w for c in concepts if c.surfaces == (s,) for w in c.labels] for s in surfaces)
    return own.new_tensor([float((direction_of(w) @ own).max()) if w else 0 for w in words])


def _embedded(noun: str) -> Tensor:
    return text_vector(TEMPLATE.format(noun))


def _stored(name: str) -> Tensor:
    from safetensors.torch import load_file

    device = Runtime.current().device
    return remember(("concepts", name), lambda: load_file(VECTORS_FILE)[name].float().to(device))


@cache
def _read() -> tuple[dict[str, Concept], tuple[str, ...]]:
    listed = yaml.safe_load(CONCEPTS_FILE.read_text("utf-8"))
    concepts: dict[str, Concept] = {}
    words = {*CLASSES, *_split(listed["others"])}
    for group in GROUPS:
        for names, labels in listed[group].items():
            first = _split(names)[0]
            surfaces = (one for one, all_ in listed["surfaces"].items() if first in _split(all_))
            concept = Concept(group, (first, *_split(labels)), tuple(surfaces))
            concepts |= {singular(name): concept for name in _split(names)}
            words.update(concept.labels)
    return concepts, tuple(sorted(words))


def _split(words: str | None) -> list[str]:
    return words.split(", ") if words else []
