"""The learned reader: cuts a request into wishes, and finds each one's intent and spans.

MiniLM is frozen, and sees each stretch between two connectors alone, so one clause cannot color
the next. A small LSTM then reads the whole request, and a wish may take its spans from anywhere in
it: that is how "it" is resolved. A linear model of each wish's n-grams has an equal say in its
intent: the two err in different places, so where they differ, the reader is unsure.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise

import torch
from torch import nn

from ..models.minilm import LAYERS, WIDTH, MiniLM, Tokens
from .classifier import fitted, with_encoder
from .patterns import one_of
from .quotes import QUOTE
from .splitting import SENTENCE_END

SLOTS = ("target", "value", "keep", "place")
_CONJUNCTION = one_of("""
    and but then also plus und aber dann außerdem y pero luego después también et mais puis ensuite
    aussi e mas depois também ma poi anche и но затем потом ещё а
""")  # noqa: RUF001
_NO_JOINT = r"(?!(?<=black )and white|(?<=thing )but|(?<=\ball )but)"
CONNECTOR = re.compile(
    rf"((?: ?(?:[,;、](?!\d)|(?<= )[-–—](?= )|(?<![\w'-]){_NO_JOINT}{_CONJUNCTION}"
    rf"(?![\w'-])|{SENTENCE_END.pattern}|然后|并且?|另外|それから|そして"
    r"|(?<=[一点些掉亮化下])再) ?)+|(?<=して)(?=[^ぁ-ん、,]))"
)
_HIDDEN, _RANK = 128, 48
_EAGERNESS = 1.0  # log odds for a cut at a connector: a needless one is mended, a missed one is not
_CLARITY = 3.0  # the weight of clear intents, against that of likely cuts
_DOUBTED = 3  # so many of the least certain cuts are tried both ways
_OF_A_THING = (
    "remove",
    "recolor",
)  # these take their likeliest target
_SURELY_EMPTY, _INSISTED = 0.97, 0.8  # chances: of no target, and of one that was insisted on
_REACH = 3  # wishes that lie further apart are not told apart by their distance


@dataclass(frozen=True)
class Wish:
    text: str
    connector: str  # the words between the previous wish and this one; "." for a new sentence
    chances: dict[str, float]  # of each intent
    spans: dict[str, str]  # the words in each slot that is filled
    span_chances: dict[str, float]  # that each slot is right, filled or not
    is_complaint: bool  # it only states a fault, which its intent would cure
    is_english: bool

    @cached_property
    def intent(self) -> str:
        return max(self.chances, key=self.chances.__getitem__)

    @property
    def chance(self) -> float:
        return self.chances[self.intent]

    @property
    def borrows(self) -> bool:
        """True if another part of the request names what it speaks of."""
        return any(span not in self.text for span in self.spans.values())


class Tagger(nn.Module):
    def __init__(self, intents: int) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.Linear(len(LAYERS) * WIDTH, 192), nn.LayerNorm(192))
        self.lstm = nn.LSTM(192, _HIDDEN, 2, batch_first=True, dropout=0.15, bidirectional=True)
        self.dropout = nn.Dropout(0.15)
        self.opening = nn.Linear(2 * _HIDDEN, 1)
        self.intent = nn.Linear(4 * _HIDDEN, 1 + intents)
        self.empty = nn.Linear(4 * _HIDDEN, len(SLOTS))
        self.of_token = nn.Linear(2 * _HIDDEN, _HIDDEN)
        self.of_wish = nn.Linear(4 * _HIDDEN, _HIDDEN)
        self.distance = nn.Embedding(2 * _REACH + 1, _HIDDEN)
        self.ends = nn.Linear(_HIDDEN, 2 * len(SLOTS))
        self.shortcut = nn.Linear(192, 2 * _HIDDEN, bias=False)

    def forward(self, states: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """For each token: its features, and whether a wish starts there."""
        inputs = self.dropout(self.project(states))
        features = self.dropout(self.lstm(inputs)[0] + self.shortcut(inputs) / 4)
        return features, self.opening(features)[..., 0]

    def read(
        self, features: torch.Tensor, rows: torch.Tensor, offsets: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """For each wish: whether it is a complaint, then its intent; and where each span lies.

        `rows` gives each wish's request, and `offsets` how many wishes after it each token lies.
        The second result is wishes × slots × (first, last) × (an empty slot, then each token).
        """
        own, tokens = (offsets == 0)[..., None], features[rows]
        pooled = torch.cat([tokens.where(own, -9).amax(1), (tokens * own).sum(1) / own.sum(1)], 1)
        distance = self.distance(offsets.clamp(-_REACH, _REACH) + _REACH)
        pairs = self.of_token(features)[rows] + self.of_wish(pooled)[:, None] + distance / 2
        ends = self.ends(pairs.relu()).mT.unflatten(1, (len(SLOTS), 2))
        empty = self.empty(pooled)[..., None, None].expand(-1, -1, 2, 1)
        return self.intent(pooled), torch.cat([empty, ends], 3)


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


def stretches(request: str) -> list[tuple[int, str]]:
    """What MiniLM sees, each with its start. A quotation is one sign."""
    found, start = [], 0
    for part in CONNECTOR.split(re.sub(QUOTE, "§", request)):
        if part.strip():
            found.append((start + len(part) - len(part.lstrip()), part.strip()))
        start += len(part)
    return found


def joined(starts: Sequence[int], parts: Sequence[Tokens]) -> Tokens:
    spans = [
        (at + a, at + b) for at, part in zip(starts, parts, strict=True) for a, b in part.spans
    ]
    return Tokens(torch.cat([part.states for part in parts]), spans)


def wish_offsets(starts: Sequence[int], length: int) -> torch.Tensor:
    """For each wish and token: how many wishes after that one the token lies."""
    wishes = torch.bucketize(torch.arange(length), torch.tensor(starts), right=True) - 1
    return wishes - torch.arange(len(starts))[:, None]


def without_connector(said: str) -> tuple[str, str]:
    """A wish's own words, and the connector that leads into them."""
    lead = found[0] if (found := CONNECTOR.match(said)) else ""
    connector = f".{SENTENCE_END.sub('', lead)}" if SENTENCE_END.search(lead) else lead
    return said[len(lead) :].strip(" ,、.!?。"), connector


def tag(request: str) -> list[Wish] | None:
    """`request` is in lower case, with its quotations hidden. None without the model."""
    return with_encoder(("wishes", request), lambda model: _tag(model, request))


@torch.no_grad()
def _tag(model: MiniLM, request: str) -> list[Wish]:
    starts, texts = zip(*stretches(request), strict=True)
    tokens = joined(starts, model.tokens(texts))
    if not tokens.spans:
        return []
    intents, numbers, tagger, linear = _models()
    features, opening = tagger(tokens.states[None])
    words = _words(request, tokens.spans)
    places = [(tokens.spans[word[0]][0], tokens.spans[word[-1]][1]) for word in words]
    joints = {at: text for at, text in zip(starts, texts, strict=True) if CONNECTOR.fullmatch(text)}
    odds = {
        n: float(opening[0, word[0]]) + _EAGERNESS * (at in joints or at + 1 in joints)
        for n, (word, (at, _)) in enumerate(zip(words, places, strict=True))
        if n and not SENTENCE_END.search(joints.get(at, ""))
    }

    def read(cuts: Sequence[int]) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        offsets = wish_offsets([words[n][0] for n in cuts], len(tokens.spans))
        return offsets, *tagger.read(features, offsets.new_zeros(len(cuts)), offsets)

    cuts = _best_cuts(odds, len(words), lambda cuts: read(cuts)[1][:, 1:])
    offsets, logits, pointers = read(cuts)
    word_of = torch.tensor([0, *(n for n, word in enumerate(words, 1) for _ in word)])
    by_word = pointers.new_zeros(*pointers.shape[:3], 1 + len(words))
    by_word.index_add_(3, word_of, pointers.softmax(3))

    wishes, parts = [], list(pairwise([*cuts, len(words)]))
    for index, (first, stop) in enumerate(parts):
        text, connector = without_connector(request[places[first][0] : places[stop - 1][1]].strip())
        ngrams = torch.tensor([[0, *(numbers.get(ngram, 0) for ngram in ngrams_of(text))]])
        second = linear(ngrams, tokens.states[offsets[index] == 0].mean(0, keepdim=True))[0]
        both = (logits[index, 1:] + second[1:]) / 2
        chances = dict(zip(intents, both.softmax(-1).tolist(), strict=True))
        needed = "target" if intents[int(both.argmax())] in _OF_A_THING else None
        found = {
            slot: _best_span(ends, parts, is_needed=slot == needed)
            for slot, ends in zip(SLOTS, by_word[index], strict=True)
        }
        spans = {
            slot: request[places[span[0]][0] : places[span[-1]][1]].strip()
            for slot, (span, _) in found.items()
            if span
        }
        sure = {slot: chance for slot, (_, chance) in found.items()}
        is_complaint, is_english = bool(logits[index, 0] > 0), bool(second[0] > 0)
        wishes.append(Wish(text, connector, chances, spans, sure, is_complaint, is_english))
    return [wish for wish in wishes if wish.text]


def _best_cuts(
    odds: dict[int, float], length: int, intents: Callable[[Sequence[int]], torch.Tensor]
) -> tuple[int, ...]:
    """The words that start a wish. `odds` has the log odds of each word that need not start one."""

    @cache
    def merit(cuts: tuple[int, ...]) -> float:
        clarity = intents(cuts).log_softmax(1).amax(1).sum()
        return sum(odds.get(n, 0) for n in cuts) + _CLARITY * float(clarity)

    cuts = tuple(n for n in range(length) if odds.get(n, 1) > 0)
    for n in sorted(odds, key=lambda n: abs(odds[n]))[:_DOUBTED]:
        cuts = max(cuts, tuple(sorted({*cuts} ^ {n})), key=merit)
    return cuts


def _best_span(
    ends: torch.Tensor, parts: Sequence[tuple[int, int]], *, is_needed: bool
) -> tuple[range, float]:
    """Its words, all in one part, and its chance, in which a span that overlaps it counts half."""
    empty, ends = float(ends[:, 0].mean()), ends[:, 1:]
    if empty > (_SURELY_EMPTY if is_needed else 0.5):
        return range(0), empty
    if empty > 0.5:
        ends = _INSISTED * ends / ends.sum(1, keepdim=True)
    allowed = torch.block_diag(*(ends.new_ones(b - a, b - a).triu() for a, b in parts))
    chances = ends[0, :, None] * ends[1] * allowed
    first, last = divmod(int(chances.argmax()), len(chances))
    overlap = ends[:, first : last + 1].sum(1).max()
    return range(first, last + 1), float(overlap + chances[first, last]) / 2


def _words(request: str, spans: Sequence[tuple[int, int]]) -> list[range]:
    """The tokens of each word. In Chinese and Japanese, every token is a word."""
    inside = re.compile(r"(?<=[a-zß-ӿ\d'#-])[a-zß-ӿ\d'-]")
    starts = [i for i, (at, _) in enumerate(spans) if not i or not inside.match(request, at)]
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
