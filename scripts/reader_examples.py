"""The learned reader's training examples: model-written ones, and public requests.

Each line of scripts/requests/<language>.txt is `intent: pattern; pattern; ...`.

    (a/b/)                               one of these
    @  $  *  ~                           a thing, a color, a new thing or a purpose, from a list
    §                                    a quotation
    [target] {value} <keep> ^place^      spans
    first+second: ... | ...              two wishes, and where the second starts

The first paragraph holds the lists. A later line with a list's name replaces it from there on.

scripts/messages holds whole model-written messages. Its README tells how they are tagged.
"""

import random
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "benchmarks"))

from planner_data import rows

from comfyui_loupe.core.language.grammar import parse
from comfyui_loupe.core.language.lexicon import DETERMINER
from comfyui_loupe.core.language.quotes import QUOTE, hide_quotes
from comfyui_loupe.core.language.spelling import respell
from comfyui_loupe.core.language.tagger import CONNECTOR, SLOTS
from comfyui_loupe.core.values.task import Task

FOLDER = Path(__file__).with_name("requests")
MESSAGES = Path(__file__).with_name("messages")
DRAWS = 6  # from each pattern, or as many as its longest choice has
FOREIGN_DRAWS, FOREIGN_DRAWS_WITH_A_THING = 4, 8
PUBLIC_ROWS, PUBLIC_PER_INTENT = 3500, 90
RUN_ONS = 400
IGNORED = -100  # a pattern does not tell what its "it" stands for
_MARKS = dict(zip("[{<^", SLOTS, strict=True))
# A plain command for each intent that the grammar can find in the public requests.
_SAMPLES = {
    "brighter": "brighten", "darker": "darken", "contrast_up": "more contrast",
    "contrast_down": "less contrast", "vivid": "more saturation", "muted": "less saturation",
    "warmer": "warmer", "cooler": "cooler", "less_hue": "less red", "more_hue": "more red",
    "sharpen": "sharpen", "blur": "blur", "remove": "remove the cat", "add": "add a cat",
    "replace": "replace the cat with a dog", "recolor": "make the cat red",
    "alter": "make the cat wooden", "move": "move the cat left", "style": "anime style",
    "backdrop": "change the background to a beach", "zoom_in": "zoom in", "enhance": "enhance it",
}  # fmt: skip


@dataclass(frozen=True)
class Example:
    language: str
    intents: tuple[str, ...]
    text: str
    slots: tuple[tuple[int, ...], ...]  # for each wish, of each character; 0 for none
    starts: tuple[int, ...]  # where the wishes after the first start
    complaints: tuple[bool, ...] = ()  # of each wish; only a whole message tells


def message(line: str) -> Example:
    """A span is taken where it lies nearest to its wish."""
    text, starts, tags = "", [], []
    for said, tag in re.findall(r"([^<]+)<([^>]+)>", line):
        text += " " * (said[0] == " ") + _as_read(said)
        starts.append(len(text) - len(_as_read(said)))
        tags.append(tag.partition(" ")[::2])
    joints = list(CONNECTOR.finditer(text))
    starts = [next((j.start() for j in joints if j.start() < at <= j.end()), at) for at in starts]
    slots = []
    for (name, fields), (start, stop) in zip(tags, pairwise([*starts, len(text)]), strict=True):
        own = [0] * len(text)
        for field in filter(None, fields.split(" | ")):
            if field[0] == "v" and "_hue" in name:
                continue  # the grammar finds a hue
            things = [re.escape(_as_read(thing)) for thing in field[2:].split(" + ")]
            found = (
                re.finditer(rf"(?<!\w){one}(?!\w)", text)
                for one in (".{1,7}".join(things), things[0])
            )
            spans = next(filter(None, ([match.span() for match in one] for one in found)), [])
            nearest = min(spans, key=lambda s: max(start - s[0], s[1] - stop), default=(0, 0))
            for at in range(*nearest):
                own[at] = 1 + [slot[0] for slot in SLOTS].index(field[0])
        slots.append(tuple(own))
    intents, complaints = (n.rstrip("!") for n, _ in tags), ("!" in n for n, _ in tags)
    return Example("en", tuple(intents), text, tuple(slots), tuple(starts[1:]), tuple(complaints))


def messages() -> list[Example]:
    files = sorted(MESSAGES.glob("*.txt"))
    return [message(line) for file in files for line in file.read_text("utf-8").splitlines()]


def _as_read(words: str) -> str:
    return respell(re.sub(QUOTE, "§", hide_quotes(words)[0]))


def unmarked(language: str, intents: tuple[str, ...], marked: str) -> Example:
    marked = " ".join(unicodedata.normalize("NFKC", marked).lower().split())
    marked = re.sub(r" (?=[,\]}>])|(?<=[\[{<]) ", "", marked.replace(" | ,", "|,"))
    text, slots, starts, slot = "", [], [], 0
    for char in marked.replace(" | ", "|" if language in ("zh", "ja") else " |"):
        if char == "|":
            starts.append(len(text))
        elif char in "]}>" or (char == "^" and slot):
            slot = 0
        elif char in _MARKS:
            slot = 1 + SLOTS.index(_MARKS[char])
        else:
            text += char
            slots.append(slot)
    own = (
        tuple(slot if start <= at < stop else IGNORED for at, slot in enumerate(slots))
        for start, stop in pairwise([0, *starts, len(text)])
    )
    return Example(language, intents, text, tuple(own), tuple(starts))


class Language:
    def __init__(self, path: Path) -> None:
        self.name, self.rng = path.stem, random.Random(0)
        lists, *self.paragraphs = (
            [line.split(": ", 1) for line in paragraph.splitlines()]
            for paragraph in path.read_text("utf-8").split("\n\n")
        )
        self.lists = {name: entries.split("; ") for name, entries in lists}
        self.space = "" if self.name in ("zh", "ja") else " "
        self.used: Counter[tuple[str, str]] = Counter()

    def examples(self) -> Iterator[Example]:
        """A paragraph that is added at the end leaves the earlier examples as they were."""
        for paragraph in self.paragraphs:
            drawn = []
            for label, patterns in paragraph:
                if label in self.lists or label == "~":
                    self.lists[label] = patterns.split("; ")
                    continue
                variants = [one for each in patterns.split("; ") for one in self._variants(each)]
                drawn += [(tuple(label.split("+")), variant) for variant in variants]
            for intents, marked in drawn:
                yield unmarked(self.name, intents, self._roughened(marked))
            for _ in range(RUN_ONS if self.name == "en" else 0):
                (first, before), (second, after) = self.rng.sample(drawn, 2)
                yield unmarked(self.name, first + second, f"{before} | {after}")

    def _variants(self, pattern: str) -> list[str]:
        choices = [group.count("/") + 1 for group in re.findall(r"\([^()]*\)", pattern)]
        foreign = FOREIGN_DRAWS_WITH_A_THING if "@" in pattern else FOREIGN_DRAWS
        count = max([DRAWS if self.name == "en" else foreign, *choices])
        return list(dict.fromkeys(self._drawn(pattern) for _ in range(count)))

    def _drawn(self, pattern: str) -> str:
        """Takes the choice that was used least, so that every word is seen."""
        text = pattern
        while group := re.search(r"\(([^()]*)\)", text):
            options = group[1].split("/")
            choice = min(options, key=lambda o: (self.used[pattern, o], self.rng.random()))
            self.used[pattern, choice] += 1
            text = text[: group.start()] + choice + text[group.end() :]
        return re.sub("[@$*~]", lambda sign: self.rng.choice(self.lists[sign[0]]), text)

    def _roughened(self, text: str) -> str:
        """Now and then with a polite word, or with a typo."""
        if self.rng.random() < 0.15:
            text = self.rng.choice(self.lists["before"]) + self.space + text
        if self.rng.random() < 0.12:
            text += self.space + self._drawn(self.rng.choice(self.lists["after"]))
        if self.rng.random() < 0.08 and (words := list(re.finditer("[a-z]{5,}", text))):
            word = self.rng.choice(words)
            at = self.rng.randrange(word.start() + 1, word.end() - 1)
            pair = text[at : at + 2]
            text = (
                text[:at] + self.rng.choice([pair[::-1], pair[1], pair[0] + pair]) + text[at + 2 :]
            )
        return text.replace("'", "") if self.name == "en" and self.rng.random() < 0.15 else text


def public_examples(rng: random.Random) -> Iterator[Example]:
    """One-clause requests from the tuning part of the public sets, labelled by the grammar."""
    intents = {_signature(parse(command)): intent for intent, command in _SAMPLES.items()}
    sources = ("gier", "fivek_requests", "imgedit", "edival")
    found = {row["instruction"]: row for name in sources for row in rows(name, reported=False)}
    counts: Counter[str] = Counter()
    for request in rng.sample(sorted(found), PUBLIC_ROWS):
        text = re.sub(QUOTE, "§", hide_quotes(" ".join(request.split()))[0].lower().strip(" .?!"))
        if CONNECTOR.search(text) or re.search(r"[^\w' %§-]", text) or len(text) > 110:
            continue
        task = parse(re.sub(r"^(?:(?:please|can|could|you|someone) )+| please$", "", text))
        intent = task and intents.get(_signature(task))
        if task and intent and (marked := _marked(text, task, intent)):
            counts[intent] += 1
            if counts[intent] <= PUBLIC_PER_INTENT:
                yield unmarked("en", (intent,), marked)


def _signature(task: Task | None) -> tuple[object, ...]:
    assert task is not None
    params = task.params
    is_paint = task.kind == "object_appearance" and params.color is not None
    return task.kind, params.control, params.direction, is_paint, params.content == "transparent"


def _marked(text: str, task: Task, intent: str) -> str | None:
    params, takes_value = (
        task.params,
        not intent.endswith("hue") and intent not in ("vivid", "muted"),
    )
    spans = {
        "[]": None if intent == "backdrop" else task.target,
        "{}": takes_value and (params.color or params.content or params.look),
        "^^": params.place,
    }
    for marks, words in spans.items():
        if words:
            span = rf"\b(?:{DETERMINER} )*{re.escape(str(words))}\b"
            text, count = re.subn(span, rf"{marks[0]}\g<0>{marks[1]}", text, count=1)
            if not count:
                return None
    return text
