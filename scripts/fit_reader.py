"""Fits the planner's learned parts, and writes them to core/language/*.safetensors.

    python scripts/fit_reader.py [senses] [nouns] [ngrams] [tagger] [--cache FILE]

All are fitted on frozen MiniLM, with fixed seeds. `--cache` keeps its token states for a rerun.
"""

import argparse
import functools
import json
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

import torch
import yaml
from reader_examples import FOLDER, IGNORED, Example, Language, messages, public_examples, rows
from safetensors.torch import save_file
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from comfyui_loupe.core.language.classifier import weights_file
from comfyui_loupe.core.language.glossary import nouns
from comfyui_loupe.core.language.tagger import (
    SLOTS,
    Ngrams,
    Tagger,
    joined,
    ngrams_of,
    stretches,
    wish_offsets,
    without_connector,
)
from comfyui_loupe.core.models.minilm import MiniLM, Tokens

PER_SENSE = 200  # from the request sets, so that they do not drown the written examples
WEIGHT_DECAY = 2e-5
SLOT_SENSES = {
    "subject_replace": "thing", "subject_remove": "thing", "material_alter": "quality",
    "background_change": "scenery",
}  # fmt: skip
EPOCHS, BATCH, LEARNING_RATE, TOKEN_DROPOUT = 14, 24, 3e-3, 0.04
NGRAM_EPOCHS, NGRAM_BATCH, NGRAM_DROPOUT = 10, 128, 0.4
LENGTHS = (1, 1, 1, 2, 2, 3)  # how many examples are joined into one sentence
ENGLISH_SHARE = 0.4  # of its patterns, in each epoch, as it also has the messages
UNMARKED_WEIGHT = 0.15  # patterns leave many a thing unmarked
B = TypeVar("B")


def save(name: str, labels: Sequence[str], tensors: dict[str, torch.Tensor]) -> None:
    halves = {key: tensor.detach().half() for key, tensor in tensors.items()}
    save_file(
        halves, weights_file(name), metadata={"labels": json.dumps(labels, ensure_ascii=False)}
    )
    print(f"{name}: {len(labels)} labels", flush=True)


def public_senses() -> Iterator[tuple[str, str]]:
    for row in rows("edival", reported=False):
        if row["type"] in SLOT_SENSES and row["slots"]:
            slot = row["slots"][0 if row["type"] == "background_change" else -1]
            yield slot.lower().strip('"'), SLOT_SENSES[row["type"]]
    for row in rows("complexbench_edit", reported=False):
        for step, edit in zip(row["steps"], row["edits"], strict=True):
            result = step.lower().rpartition(" to ")[2].strip(". ")
            label = {"change background": "scenery", "pose": "quality"}.get(edit["type"])
            if label and " to " in step:
                yield result, label
            elif edit["type"] == "change object":
                yield edit["object"].lower(), "thing"
                yield edit["new_object"].lower(), "thing"


def fit_senses() -> None:
    """Multinomial logistic regression, with rare labels weighted up."""
    examples: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for text, label in dict(public_senses()).items():
        counts[label] += 1
        if counts[label] <= (3 * PER_SENSE if label == "thing" else PER_SENSE):
            examples[text] = label
    written = yaml.safe_load((FOLDER / "senses.yaml").read_text("utf-8"))
    examples |= {one.strip(): label for label, all_ in written.items() for one in all_.split(",")}
    labels = sorted(set(examples.values()))
    texts = sorted(examples, key=lambda text: (len(text), text))
    inputs = MiniLM.ready().embed(texts).cpu().double()
    targets = torch.tensor([labels.index(examples[text]) for text in texts])
    balance = torch.bincount(targets).double().rsqrt()
    weight = torch.zeros(len(labels), inputs.shape[1], dtype=torch.float64, requires_grad=True)
    bias = torch.zeros(len(labels), dtype=torch.float64, requires_grad=True)
    optimizer = torch.optim.LBFGS([weight, bias], max_iter=300, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        value = functional.cross_entropy(inputs @ weight.T + bias, targets, weight=balance)
        value = value + WEIGHT_DECAY * weight.square().sum()
        value.backward()
        return value

    optimizer.step(loss)
    save("senses", labels, {"weight": weight, "bias": bias})


def fit_nouns() -> None:
    """A nearest-neighbor head: one row for each word of the glossary, named in English."""
    words = sorted(nouns(), key=lambda word: (len(word), word))
    weight = MiniLM.ready().embed(words).cpu()
    save("nouns", [nouns()[word] for word in words], {"weight": weight, "bias": torch.zeros(1)})


@dataclass(frozen=True)
class Sentence:
    states: torch.Tensor
    slots: torch.Tensor  # for each wish, of each token
    starts: list[int]  # the first token of each wish
    intents: list[str]
    complaints: list[int]

    def followed_by(self, connector: torch.Tensor, other: "Sentence") -> "Sentence":
        end, gap = len(self.states), len(connector)
        later = functional.pad(other.slots, (gap, 0))
        return Sentence(
            torch.cat([self.states, connector, other.states]),
            torch.block_diag(self.slots - IGNORED, later - IGNORED) + IGNORED,
            [*self.starts, end, *(end + gap + start for start in other.starts[1:])],
            self.intents + other.intents,
            self.complaints + other.complaints,
        )


def encode(texts: set[str], cache: Path | None) -> dict[str, Tokens]:
    known = torch.load(cache) if cache and cache.exists() else {}
    new = sorted(texts - known.keys(), key=lambda text: (len(text.encode()), text))
    for start in range(0, len(new), 256):
        batch = new[start : start + 256]
        for text, tokens in zip(batch, MiniLM.ready().tokens(batch), strict=True):
            known[text] = tokens.states.half(), tokens.spans
    if cache and new:
        torch.save(known, cache)
    return {text: Tokens(*known[text]) for text in texts}


def labelled(example: Example, encoded: dict[str, Tokens]) -> Sentence:
    starts, texts = zip(*stretches(example.text), strict=True)
    tokens = joined(starts, [encoded[text] for text in texts])
    ends = [end for _, end in tokens.spans]
    firsts = [sum(end <= start for end in ends) for start in (0, *example.starts)]
    slots = torch.tensor([[own[end - 1] for end in ends] for own in example.slots])
    complaints = [*map(int, example.complaints)] or [IGNORED] * len(firsts)
    return Sentence(tokens.states, slots, firsts, list(example.intents), complaints)


def batches(
    sentences: dict[str, list[Sentence]],
    connectors: dict[str, list[torch.Tensor]],
    rng: random.Random,
) -> list[list[Sentence]]:
    """One epoch. Patterns are joined anew each time, and batched with others of their length."""
    chains = [one for one in sentences["en"] if IGNORED not in one.complaints]
    for language, examples in sentences.items():
        left = [one for one in examples if IGNORED in one.complaints]
        left = rng.sample(left, round(len(left) * (ENGLISH_SHARE if language == "en" else 0.8)))
        while left:
            chain = left.pop()
            for _ in range(min(rng.choice(LENGTHS) - 1, len(left))):
                chain = chain.followed_by(rng.choice(connectors[language]), left.pop())
            chains.append(chain)
    chains.sort(key=lambda chain: (len(chain.states), rng.random()))
    groups = [chains[start : start + BATCH] for start in range(0, len(chains), BATCH)]
    return rng.sample(groups, len(groups))


def span_loss(
    pointers: torch.Tensor, slots: torch.Tensor, is_message: torch.Tensor
) -> torch.Tensor:
    """A list is one span, from its first thing to its last."""
    inside = slots[:, None] == torch.arange(1, len(SLOTS) + 1)[:, None]
    ends = torch.stack(
        [inside.int().argmax(2) + 1, slots.shape[1] - inside.flip(2).int().argmax(2)], 2
    )
    is_filled = inside.any(2, keepdim=True)
    unknown = functional.pad(slots == IGNORED, (1, 0))[:, None, None]
    losses = functional.cross_entropy(
        pointers.masked_fill(unknown, -1e4).movedim(3, 1), ends * is_filled, reduction="none"
    )
    weights = torch.where(is_filled | is_message[:, None, None], 1, UNMARKED_WEIGHT)
    return (losses * weights).sum((1, 2)).mean() / 2


def loss_of(tagger: Tagger, batch: list[Sentence], intents: list[str]) -> torch.Tensor:
    states = pad_sequence([one.states for one in batch], batch_first=True)
    states[torch.rand(states.shape[:2]) < TOKEN_DROPOUT] = 0
    features, opening = tagger(states.float())
    slots = pad_sequence([own for one in batch for own in one.slots], True, IGNORED)
    offsets = [own for one in batch for own in wish_offsets(one.starts, len(one.states))]
    rows = torch.tensor([row for row, one in enumerate(batch) for _ in one.starts])
    logits, pointers = tagger.read(features, rows, pad_sequence(offsets, True, -IGNORED))
    opens = torch.zeros_like(opening)
    opens[rows, [start for one in batch for start in one.starts]] = 1
    real = torch.arange(states.shape[1]) < torch.tensor([[len(one.states)] for one in batch])
    wanted = torch.tensor([intents.index(intent) for one in batch for intent in one.intents])
    complaints = torch.tensor([flag for one in batch for flag in one.complaints])
    binary = functional.binary_cross_entropy_with_logits
    return (
        functional.cross_entropy(logits[:, 1:], wanted, label_smoothing=0.03)
        + binary(logits[:, 0], (complaints == 1).float(), (complaints != IGNORED).float())
        + span_loss(pointers, slots, complaints != IGNORED)
        + 4 * binary(opening[real], opens[real])
    )


@dataclass(frozen=True)
class Corpus:
    examples: list[Example]
    sentences: list[Sentence]  # of each example
    connectors: dict[str, list[torch.Tensor]]  # of each language

    @property
    def intents(self) -> list[str]:
        return sorted({intent for example in self.examples for intent in example.intents})


def read_corpus(cache: Path | None) -> Corpus:
    languages = [Language(path) for path in sorted(FOLDER.glob("*.txt"))]
    examples = [example for language in languages for example in language.examples()]
    examples += [*public_examples(random.Random(0)), *messages()]
    joints = {
        one.name: [*",,,..-", *one.lists["and"], f",{one.space}{one.lists['and'][0]}"]
        for one in languages
    }
    joints["ja"] += ["、"] * 6 + ["。"]
    texts = {text for example in examples for _, text in stretches(example.text)}
    encoded = encode(texts.union(*joints.values()), cache)
    print(Counter(example.language for example in examples), flush=True)
    connectors = {name: [encoded[text].states for text in all_] for name, all_ in joints.items()}
    return Corpus(examples, [labelled(example, encoded) for example in examples], connectors)


def train(
    rates: dict[torch.nn.Module, float],
    epochs: int,
    draw: Callable[[], Sequence[B]],
    loss_of: Callable[[B], torch.Tensor],
) -> None:
    """AdamW, with a short warmup and a linear decay. `draw` gives one epoch's batches."""
    groups = [{"params": list(part.parameters()), "top": rate} for part, rate in rates.items()]
    parameters = [parameter for part in rates for parameter in part.parameters()]
    optimizer = torch.optim.AdamW(groups, weight_decay=0.05, fused=True)
    for epoch in range(epochs):
        drawn, total = draw(), 0.0
        for index, batch in enumerate(drawn):
            progress = (epoch + index / len(drawn)) / epochs
            for group in optimizer.param_groups:
                group["lr"] = group["top"] * min(30 * progress, 1 - progress)
            optimizer.zero_grad()
            (loss := loss_of(batch)).backward()
            torch.nn.utils.clip_grad_norm_(parameters, 2.0)
            optimizer.step()
            total += loss.item()
        print(f"epoch {epoch + 1}: loss {total / len(drawn):.3f}", flush=True)


def fit_ngrams(corpus: Corpus) -> None:
    torch.manual_seed(0)
    intents, found, means, labels = corpus.intents, [], [], []
    for example, sentence in zip(corpus.examples, corpus.sentences, strict=True):
        texts = pairwise([0, *example.starts, None])
        tokens = pairwise([*sentence.starts, None])
        for intent, (start, stop), (first, last) in zip(
            example.intents, texts, tokens, strict=True
        ):
            if len(states := sentence.states[first:last]):
                found.append(ngrams_of(without_connector(example.text[start:stop])[0]))
                means.append(states.float().mean(0))
                labels.append((example.language == "en", intents.index(intent)))
    counts = Counter(ngram for ngrams in found for ngram in ngrams)
    known = sorted(ngram for ngram, count in counts.items() if count > (2 if " " in ngram else 1))
    numbers = {ngram: number for number, ngram in enumerate(known, 1)}
    rows = [torch.tensor([0, *(numbers.get(ngram, 0) for ngram in ngrams)]) for ngrams in found]
    bags, states, wanted = pad_sequence(rows, True), torch.stack(means), torch.tensor(labels)
    model = Ngrams(len(intents), len(known))
    torch.nn.init.zeros_(model.bag.weight)

    def loss(batch: torch.Tensor) -> torch.Tensor:
        """Each half must also do without the other, or the n-grams leave the states no work."""
        bag, which = bags[batch], torch.rand(len(batch), 1)
        bag = bag * (torch.rand(bag.shape) > NGRAM_DROPOUT) * (which > 0.25)
        logits = model(bag, functional.dropout(states[batch], 0.2) * (which < 0.75))
        english, intent = wanted[batch].unbind(1)
        return functional.cross_entropy(
            logits[:, 1:], intent, label_smoothing=0.03
        ) + functional.binary_cross_entropy_with_logits(logits[:, 0], english.float())

    rates = {model.bag: 3e-2, model.of_bag: 1e-2, model.of_states: 2e-3}
    train(rates, NGRAM_EPOCHS, lambda: torch.randperm(len(bags)).split(NGRAM_BATCH), loss)
    save("ngrams", known, model.state_dict())


def fit_tagger(corpus: Corpus) -> None:
    torch.manual_seed(0)
    rng, intents = random.Random(0), corpus.intents
    sentences: dict[str, list[Sentence]] = {name: [] for name in corpus.connectors}
    for example, sentence in zip(corpus.examples, corpus.sentences, strict=True):
        if all(start < stop for start, stop in pairwise([*sentence.starts, len(sentence.states)])):
            sentences[example.language].append(sentence)
    tagger = Tagger(len(intents))
    # The projection has many large inputs, so a full step would only shake it.
    rates = dict.fromkeys(tagger.children(), LEARNING_RATE) | {tagger.project: LEARNING_RATE / 5}
    train(
        rates,
        EPOCHS,
        lambda: batches(sentences, corpus.connectors, rng),
        lambda batch: loss_of(tagger, batch, intents),
    )
    save("tagger", intents, tagger.state_dict())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["senses", "nouns", "ngrams", "tagger"])
    parser.add_argument("--cache", type=Path)
    options = parser.parse_args()
    corpus = functools.cache(lambda: read_corpus(options.cache))
    fits = {
        "senses": fit_senses,
        "nouns": fit_nouns,
        "ngrams": lambda: fit_ngrams(corpus()),
        "tagger": lambda: fit_tagger(corpus()),
    }
    for part in options.parts:
        fits[part]()


if __name__ == "__main__":
    main()
