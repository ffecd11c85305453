"""The learned reader: cuts a sentence into wishes, and finds each one's intent and spans.

MiniLM is frozen, and sees each stretch between two connectors alone, so one clause cannot color
the next. A small LSTM then reads the whole sentence. A linear model of each wish's n-grams has
an equal say in its intent: the two err in different places, so where they differ, it is unsure.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby, pairwise

import torch
from torch import nn

from ..models.minilm import LAYERS, WIDTH, MiniLM, Tokens
from .classifier import fitted, with_encoder
from .patterns import one_of
from .quotes import QUOTE

SLOTS = ("none", "target", "value", "keep", "place")
_CONJUNCTION = one_of("""
    and but then also plus und aber dann außerdem y pero luego después también et mais puis ensuite
    aussi e mas depois também ma poi anche и но затем потом ещё а
""")  # noqa: RUF001
CONNECTOR = re.compile(
    rf"((?: ?(?:[,;、](?!\d)|(?<= )[-–—](?= )|(?<![\w'-])(?!(?<=black )and white){_CONJUNCTION}"
    r"(?![\w'-])|然后|并且?|另外|それから|そして"
    r"|(?<=[一点些掉亮化下])再) ?)+|(?<=して)(?=[^ぁ-ん、,]))"
)
_HIDDEN, _RANK = 128, 48
_EAGERNESS = 1.0  # log odds for a cut at "and": a needless one is mended, a missed one is not


@dataclass(frozen=True)
class Wish:
    text: str
    connector: str  # the words between the previous wish and this one
    chances: dict[str, float]  # of each intent
    spans: dict[str, tuple[str, ...]]  # the words in each slot that is filled
    span_chance: float  # of the token whose slot is least certain
    is_english: bool

    @property
    def intent(self) -> str:
        return max(self.chances, key=self.chances.__getitem__)


class Tagger(nn.Module):
    def __init__(self, intents: int) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.Linear(len(LAYERS) * WIDTH, 192), nn.LayerNorm(192))
        self.lstm = nn.LSTM(192, _HIDDEN, batch_first=True, bidirectional=True)
        self.dropout = nn.Dropout(0.15)
        self.per_token = nn.Linear(2 * _HIDDEN, 1 + len(SLOTS))
        self.per_wish = nn.Linear(4 * _HIDDEN, intents)

    def forward(self, states: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """For each token: its features, whether a wish starts there, and its slot."""
        read, _ = self.lstm(self.dropout(self.project(states)))
        logits = self.per_token(self.dropout(read))
        return read, logits[..., 0], logits[..., 1:]

    def classify(self, wishes: Sequence[torch.Tensor]) -> torch.Tensor:
        """The intent of each wish, from the features of its tokens."""
        pooled = [torch.cat([wish.amax(0), wish.mean(0)]) for wish in wishes]
        return self.per_wish(self.dropout(torch.stack(pooled)))


class Ngrams(nn.Module):
    def __init__(self, intents: int, ngrams: int) -> None:
        super().__init__()
        self.bag = nn.EmbeddingBag(1 + ngrams, _RANK, mode="sum", padding_idx=0)
        self.of_bag = nn.Linear(_RANK, 1 + intents)
        self.of_states = nn.Linear(len(LAYERS) * WIDTH, 1 + intents, bias=False)

    def forward(self, ngrams: torch.Tensor, states: torch.Tensor) -> torch.Tensor:
        """From each wish's n-grams and mean state: whether it is English, then its intent."""
        count = (ngrams > 0).sum(1, keepdim=True).clamp(min=1)
        return self.of_bag(self.bag(ngrams) / count.sqrt()) + self.of_states(states)


def ngrams_of(text: str) -> list[str]:
    """Words, pairs of their stems, and runs of four letters, which outlast a typo or an ending."""
    words = re.findall(r"[ぁ-鿿§%]|[^\Wぁ-鿿]+", re.sub(r"\d+", "0", re.sub(QUOTE, "§", text)))
    pairs = [f"{a[:5]} {b[:5]}" for a, b in pairwise(["<", *words, ">"])]
    padded = [f"<{word}>" for word in words]
    runs = [word[at : at + 4] for word in padded for at in range(len(word) - 3)]
    return list(dict.fromkeys(padded + pairs + runs))


def stretches(sentence: str) -> list[tuple[int, str]]:
    """What MiniLM sees, each with its start. A quotation is one sign."""
    found, start = [], 0
    for part in CONNECTOR.split(re.sub(QUOTE, "§", sentence)):
        if part.strip():
            found.append((start + len(part) - len(part.lstrip()), part.strip()))
        start += len(part)
    return found


def joined(starts: Sequence[int], parts: Sequence[Tokens]) -> Tokens:
    spans = [
        (at + a, at + b) for at, part in zip(starts, parts, strict=True) for a, b in part.spans
    ]
    return Tokens(torch.cat([part.states for part in parts]), spans)


def tag(sentence: str) -> list[Wish] | None:
    """`sentence` is in lower case, with its quotations hidden. None without the model."""
    return with_encoder(("wishes", sentence), lambda model: _tag(model, sentence))


@torch.no_grad()
def _tag(model: MiniLM, sentence: str) -> list[Wish]:
    starts, texts = zip(*stretches(sentence), strict=True)
    tokens = joined(starts, model.tokens(texts))
    if not tokens.spans:
        return []
    intents, numbers, tagger, linear = _models()
    features, opening, slots = (output[0] for output in tagger(tokens.states[None]))
    words = _words(sentence, tokens.spans)
    ands = {found.start() for found in re.finditer(r"\band\b", sentence)}
    opening += _EAGERNESS * torch.tensor([at in ands or at + 1 in ands for at, _ in tokens.spans])
    cuts = [0, *(word.start for word in words[1:] if opening[word.start] > 0), len(tokens.spans)]
    logits = tagger.classify([features[start:stop] for start, stop in pairwise(cuts)])

    def text_of(first: range, last: range) -> str:
        return sentence[tokens.spans[first.start][0] : tokens.spans[last[-1]][1]].strip()

    wishes = []
    for index, (start, stop) in enumerate(pairwise(cuts)):
        own = [word for word in words if start <= word.start < stop]
        best = {word: slots[word.start : word.stop].softmax(-1).mean(0).max(0) for word in own}
        spans: dict[str, tuple[str, ...]] = {}
        slot_of = {word: SLOTS[int(best[word].indices)] for word in own}
        for before, word, after in zip(own, own[1:], own[2:], strict=False):
            is_gap = slot_of[word] == "none" and slot_of[before] == slot_of[after]
            if is_gap and not CONNECTOR.match(text_of(word, word)):
                slot_of[word] = slot_of[before]
        for slot, group in groupby(own, key=slot_of.__getitem__):
            run = list(group)
            spans[slot] = (*spans.get(slot, ()), text_of(run[0], run[-1]))
        said = text_of(own[0], own[-1])
        connector = lead[0] if (lead := CONNECTOR.match(said)) else ""
        least = min(float(chance.values) for chance in best.values())
        text = said[len(connector) :].strip(" ,、")
        ngrams = torch.tensor([[0, *(numbers.get(ngram, 0) for ngram in ngrams_of(text))]])
        second = linear(ngrams, tokens.states[start:stop].mean(0, keepdim=True))[0]
        both = (logits[index] + second[1:]) / 2
        chances = dict(zip(intents, both.softmax(-1).tolist(), strict=True))
        wishes.append(Wish(text, connector, chances, spans, least, bool(second[0] > 0)))
    return [wish for wish in wishes if wish.text]


def _words(sentence: str, spans: Sequence[tuple[int, int]]) -> list[range]:
    """The tokens of each word. In Chinese and Japanese, every token is a word."""
    inside = re.compile(r"(?<=[a-zß-ӿ\d'#-])[a-zß-ӿ\d'-]")
    starts = [i for i, (at, _) in enumerate(spans) if not i or not inside.match(sentence, at)]
    return [range(start, stop) for start, stop in pairwise([*starts, len(spans)])]


@cache
def _models() -> tuple[list[str], dict[str, int], Tagger, Ngrams]:
    (intents, recurrent), (ngrams, weights) = fitted("tagger"), fitted("ngrams")
    with torch.inference_mode(False), torch.device("meta"):
        tagger, linear = Tagger(len(intents)), Ngrams(len(intents), len(ngrams))
    for model, tensors in ((tagger, recurrent), (linear, weights)):
        model.load_state_dict(tensors, assign=True)
        model.eval().requires_grad_(False)
    return intents, {ngram: number for number, ngram in enumerate(ngrams, 1)}, tagger, linear
