"""Joins the wishes that are one: a complaint and its remedy, or a wish and its details."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from ..values.task import Params
from .glossary import gloss
from .lexicon import HUE, REMOVE, VERB
from .limits import MAX_STEPS
from .patterns import has, starts
from .phrases import PEOPLE, content_words
from .politeness import command
from .pronouns import points_back
from .sizing import take_shape
from .tagger import Wish

# These ask for no edit of their own.
ASIDES = ("remark", "topic", "file", "keep", "forbid", "gentle", "only")
_POINTING = ("fix", "less", "more")  # these need a complaint to mean anything
_TAKING_DETAILS = """
    backdrop plain_backdrop own_backdrop product cutout crop headshot crop_out trim resize extend
    border add_text logo add
""".split()  # noqa: SIM905
NEW_GROUND = ("backdrop", "cutout", "plain_backdrop", "product")
FRAMING = ("headshot", "trim", "crop", "resize")  # of two that are joined, the earlier leads
# Any intent of a group cures a complaint that asks for another of it.
_CURES = [
    set(group.split())
    for group in (
        "brighter exposure shadows_up tone_map fresh whites under_eye emphasize",
        "darker exposure highlights_down tone_map graded whites_down shine",
        "warmer cooler less_hue more_hue balance true_color recolor whites light hour",
        "contrast_up blacks dehaze clarity",
        "vivid more_hue recolor sky_drama sky_swap",
        "highlights_down sky_swap",
        "muted less_hue balance",
        "sharpen clarity",
        "level perspective rotate_left rotate_right",
        "remove remove_text blur bokeh backdrop plain_backdrop cutout product crop crop_out trim",
        "crop headshot trim unframe crop_out zoom_in",
        "extend zoom_out",
    )
]
_VAGUE = ("enhance", "remove", "alter", "editor", "sky_drama", "emphasize")  # any remedy will do
_CURED = 0.25  # the chance that a complaint asks for what a remedy does
_SIZE = r"\d{3,4} ?x ?\d{3,4}(?: ?px)?"  # never only a remark, or a word on files
_OBSERVING = "it's|it is|(?:i|you|we) can(?:'t|not)?"
_WANTING_ONLY = "i (?:(?:only|just) want|want (?:only|just))"
_PIXELS = r"\d{3,4} ?(?:px|pixels)"
_EYESORE, _GUESS, _UNSURE, _FAINT = 0.75, 0.6, 0.5, 0.15  # chances
_REMEDY = 4  # the highest rank
NEUTRAL = "white|gray|off-white|silver|neutral"


def combined(wishes: Sequence[Wish]) -> list[Wish | None]:
    """One entry for each wish. None for one that another has taken in."""
    kept: list[Wish | None] = [*_with_a_step([_as_eyesore(one, wishes) for one in wishes])]
    is_a_shot = any(wish.intent in NEW_GROUND for wish in wishes)  # which reads its own width
    for place, wish in enumerate(wishes):
        if wish.intent == "detail" and not is_a_shot and starts(_PIXELS, wish.text):
            kept[place] = _as(wish, "upscale", 1.0)
        elif _is_detail(wish):
            _attach(kept, place, wish)
        elif place and wishes[place - 1].intent in NEW_GROUND and starts("instead of", wish.text):
            kept[place] = None  # it names the old background
        elif place and wish.is_english and wish.intent not in ASIDES:
            _join_tail(kept, place, wish)
    _join_frames(kept)
    turns = list(accumulate(has("then|again", gloss(wish.connector)) for wish in wishes))
    steps = [place for place, wish in enumerate(kept) if wish and wish.intent not in ASIDES]
    for place in reversed(steps):
        for at in sorted(steps, key=lambda at: abs(at - place))[1:MAX_STEPS]:
            one, other = kept[place], kept[at]
            if one and other and turns[at] == turns[place] and _takes_in(other, one):
                kept[at], kept[place] = _merged(other, one), None
    asked = {wish.intent for wish in kept if wish and not wish.is_complaint} - {*ASIDES}
    return [wish and _beside(asked, wish) for wish in kept] if asked else kept


def _is_detail(wish: Wish) -> bool:
    is_a_size = wish.intent in ("remark", "file") and has(_SIZE, wish.text)
    is_a_shape = starts("(?:landscape|portrait)(?=,|$)", wish.text)
    return wish.intent == "detail" or is_a_size or is_a_shape


def _beside(asked: set[str], wish: Wish) -> Wish:
    """Where a request says what to do, a complaint alone erases nothing, and is doubted instead.

    A remark is no less a remark for the chance that it asks for what is being done anyway.
    """
    if wish.is_complaint and wish.intent == "remove":
        return _as(wish, "remark", _UNSURE)
    if wish.intent == "remove" and "backdrop" in asked and starts("no", wish.text):
        return _as(wish, "remark", 1.0)  # it goes with the old background
    if "remove" in asked and wish.intent in FRAMING and starts(_WANTING_ONLY, wish.text):
        return _as(wish, "remark", 1.0)
    if wish.intent not in ("remark", "topic"):
        return wish
    harmless = {*ASIDES, *_POINTING}.union(*map(_cured_by, asked))
    return _as(wish, wish.intent, sum(wish.chances.get(intent, 0) for intent in harmless))


def _cured_by(remedy: str) -> set[str]:
    return {remedy}.union(*(group for group in _CURES if remedy in group))


def _with_a_step(wishes: Sequence[Wish]) -> Sequence[Wish]:
    """A request asks for something, so if all of it seems chat, the likeliest wish is taken."""
    if any(wish.intent not in ASIDES for wish in wishes):
        return wishes
    chance, place, intent = max(
        (chance, place, intent)
        for place, wish in enumerate(wishes)
        for intent, chance in wish.chances.items()
        if intent not in ASIDES
    )
    guessed = _as(wishes[place], intent, _GUESS) if chance > _FAINT else wishes[place]
    return [*wishes[:place], guessed, *wishes[place + 1 :]]


def with_whole_names(wishes: Sequence[Wish]) -> list[Wish]:
    return [_with_whole_name(wish, wishes) for wish in wishes]


def _with_whole_name(wish: Wish, wishes: Sequence[Wish]) -> Wish:
    """A borrowed target is all that its own wish calls it.

    A thing to leave alone is no target, nor one in a purpose: "lighten it so the clasp shows".
    """
    part, (said, _, purpose) = wish.spans.get("target", ""), wish.text.partition(" so ")
    is_a_purpose = part in purpose and wish.intent in _CURES[0] and has(VERB, said)
    listed = re.search(rf"\b{REMOVE} (the .+ and {re.escape(part)})$", wish.text)
    if listed:  # the reader may mark only the last of two long names
        return replace(wish, spans=wish.spans | {"target": listed[1]})
    if part in (said if is_a_purpose else wish.text):
        return wish
    is_kept = any(other.intent == "keep" and part in other.text for other in wishes)
    is_a_guess = wish.span_chances["target"] < _UNSURE and not points_back(wish.text)
    if is_a_purpose or is_kept or is_a_guess:
        return replace(wish, spans={s: words for s, words in wish.spans.items() if s != "target"})
    names = (other.spans.get("target", "") for other in wishes if not other.borrows)
    whole = next((name for name in names if name.startswith(part)), part)
    return replace(wish, spans=wish.spans | {"target": whole})


def _attach(kept: list[Wish | None], place: int, detail: Wish) -> None:
    for at in (*reversed(range(place)), *range(place + 1, len(kept))):
        if (owner := kept[at]) and owner.intent in _TAKING_DETAILS and not owner.is_complaint:
            lent = detail.spans.keys() - ({"target"} if owner.intent not in FRAMING else set())
            spans = {slot: detail.spans[slot] for slot in lent}
            text = f"{owner.text}, {detail.text}"
            kept[at], kept[place] = replace(owner, text=text, spans=spans | owner.spans), None
            return
    is_a_shape = take_shape(detail.text)[1] != Params()
    kept[place] = _as(detail, "crop" if is_a_shape else "editor", detail.chance)


def _join_tail(kept: list[Wish | None], place: int, wish: Wish) -> None:
    """Words that were cut off the wish before them: one more thing, a purpose, or a stray end."""
    last, joint = kept[place - 1], wish.connector.strip(", ")
    if last and joint == "and" and wish.text == wish.spans.get("target") and "target" in last.spans:
        kept[place - 1], kept[place] = _continued(last, " and ", wish, ["target"]), None
    elif last and joint == "and" and re.fullmatch(VERB, command(last.text)) and not last.spans:
        kept[place - 1] = replace(last, spans=wish.spans, span_chances=wish.span_chances)
    elif last and not wish.connector and last.intent == wish.intent and not starts(VERB, wish.text):
        kept[place - 1], kept[place] = _continued(last, " ", wish, wish.spans), None
    elif _is_purpose(wish):
        kept[place] = _as(wish, "remark", 1.0)
    elif (
        last
        and last.intent in NEW_GROUND
        and wish.intent in ("remove", "extend")
        and starts("no|without|with", wish.text)
    ):
        _attach(kept, place, wish)
    elif not joint and wish.chance < _UNSURE and not starts(VERB, wish.text):
        kept[place] = _as(wish, "remark", _UNSURE)


def _continued(wish: Wish, joint: str, tail: Wish, slots: Iterable[str]) -> Wish:
    """With the tail's words after its own, and likewise in those slots."""
    spans = {slot: f"{wish.spans.get(slot, '')}{joint}{tail.spans[slot]}".strip() for slot in slots}
    return replace(wish, text=f"{wish.text}{joint}{tail.text}", spans=wish.spans | spans)


def _is_purpose(wish: Wish) -> bool:
    is_a_state = wish.is_complaint or wish.intent == "emphasize" or wish.chance < _GUESS
    return is_a_state and starts("so", wish.text) and not starts(VERB, command(wish.text))


def _join_frames(kept: list[Wish | None]) -> None:
    """ "Too much sky. Crop in on me, 4:5" asks for one crop. Two commands stay two."""
    order = (*FRAMING[:2], "extend", *FRAMING[2:])
    frames = [(at, wish) for at, wish in enumerate(kept) if wish and wish.intent in order]
    for (before, _), (at, second) in pairwise(frames):
        first = kept[before]
        assert first is not None
        if second.is_english and _are_one_frame(first, second):
            main = min(second, first, key=lambda wish: order.index(wish.intent))
            if main.is_complaint and "target" in second.spans:
                main = second
            spans = (second if main is first else first).spans if not first.is_complaint else {}
            text = f"{first.text}, {second.text}"
            both = replace(main, text=text, connector=first.connector, spans=spans | main.spans)
            kept[before], kept[at] = None, replace(both, is_complaint=False)


def _are_one_frame(first: Wish, second: Wish) -> bool:
    intents = first.intent, second.intent
    if "extend" in intents:  # "I need it square, so pad it"
        return intents == ("crop", "extend") and not starts(VERB, command(first.text))
    if intents == ("crop", "trim") and take_shape(first.text)[1].ratio:
        return not has(r"\d+|then", second.connector + second.text)  # a second cut would spoil it
    return first.is_complaint or not starts(VERB, command(second.text))


def _as(wish: Wish, intent: str, chance: float) -> Wish:
    return replace(wish, chances=dict.fromkeys(wish.chances, 0.0) | {intent: chance})


def _as_eyesore(wish: Wish, wishes: Sequence[Wish]) -> Wish:
    """A complaint that a thing is there, which no other wish takes up, may want it gone."""
    thing = content_words(wish.spans.get("target", ""))
    if wish.intent != "topic" or not wish.is_complaint or not thing:
        return wish
    for other in wishes[wishes.index(wish) + 1 :]:
        is_open = "target" not in other.spans and has("it|them|him|her|that", other.text)
        is_about_it = is_open or thing & content_words(other.spans.get("target", ""))
        if is_about_it and other.intent not in (*ASIDES, "fix"):
            return wish
    return _as(wish, "remove", min(wish.chance, _EYESORE))


def _takes_in(other: Wish, wish: Wish) -> bool:
    if other.intent in _POINTING:
        return False
    if wish.intent in _POINTING:
        return True
    things = _things(other), _things(wish)
    is_unclear = wish.is_complaint and wish.chance < _UNSURE and things[0] & things[1]
    is_described = wish.intent == other.intent in NEW_GROUND and has("is|looks?", wish.text)
    if (is_unclear or is_described) and _rank(other) == _REMEDY:
        return True
    if wish.intent == other.intent and not things[1] and wish.chance < _GUESS <= other.chance:
        return True
    if _rank(other) <= _rank(wish):
        is_same = other.intent == wish.intent and _rank(other) == _rank(wish)
        is_exact = has(r"\d+", other.text) or has(r"\d+", wish.text)
        is_alike = other.spans == wish.spans or wish.intent == "balance"
        return is_same and is_alike and not is_exact and _is_said_twice(wish)
    if all(things) and not things[0] & things[1]:
        return False
    is_vague = wish.intent in _VAGUE and (all(things) or not things[1])
    is_vague |= other.intent == "contrast_up" and has("washed out|faded", wish.text)
    return is_vague or sum(wish.chances[intent] for intent in _cured_by(other.intent)) >= _CURED


def _things(wish: Wish) -> set[str]:
    target = wish.spans.get("target", "sky" if wish.intent.startswith("sky") else "")
    is_all = wish.intent == "balance" and wish.borrows
    return set() if is_all else content_words(PEOPLE.get(target, target))


def _is_said_twice(wish: Wish) -> bool:
    """Not where the words hold what the spans do not: "less red and less blue"."""
    return not wish.intent.endswith(("_hue", "_text")) and wish.intent not in ("vivid", "muted")


def _rank(wish: Wish) -> float:
    """A true color says more than a complaint does, and a remedy says more than both."""
    if wish.intent == "true_color":
        return 3 if has(NEUTRAL, wish.spans.get("value", wish.text)) else 1
    if wish.intent in ("balance", "less_hue") and not wish.is_complaint:
        return 2
    if wish.intent == "less_hue" and "target" not in wish.spans:
        return 1.5  # of the whole picture, which is why a thing is not its true color
    return 0 if wish.is_complaint or starts(_OBSERVING, wish.text) else _REMEDY


def _merged(remedy: Wish, wish: Wish) -> Wish:
    """A clear complaint says what an unclear remedy is for, and names the thing that "it" is."""
    if wish.intent == "bokeh" and remedy.intent in ("blur", "bokeh") and not _things(remedy):
        return replace(_as(remedy, "bokeh", remedy.chance), text=f"{wish.text}, {remedy.text}")
    if not wish.is_complaint or wish.intent in _TAKING_DETAILS:
        return remedy
    both, value = f"{wish.text}, {remedy.text}", remedy.spans.get("value", "")
    is_a_color = remedy.intent in ("recolor", "true_color")
    if wish.intent == "less_hue" and is_a_color and has(NEUTRAL, value):
        return _as(remedy, "true_color", wish.chance)
    if remedy.intent == wish.intent == "less_hue" and not has(HUE, remedy.text):
        remedy = replace(remedy, text=both)
    if remedy.chance < min(wish.chance, _GUESS) and remedy.intent != "sky_swap":
        return replace(wish, text=both, connector=remedy.connector, is_complaint=False)
    if remedy.intent == wish.intent and remedy.chance < wish.chance:
        surer = wish.span_chances if wish.spans == remedy.spans else remedy.span_chances
        remedy = replace(remedy, chances=wish.chances, span_chances=surer)
    is_open = has("it|them|that", remedy.text) or " " not in command(remedy.text)
    is_open |= remedy.intent == "more_hue"
    is_open &= "target" not in remedy.spans
    return replace(remedy, spans=wish.spans | remedy.spans) if is_open else remedy
