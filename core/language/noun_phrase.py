"""Reads a noun phrase: what is meant, whose, which ones, and what to leave out."""

import re
from dataclasses import replace

from ..imaging.palette import parse_color
from ..values.phrase import FramePart, Mention, Order, Phrase, Relation, Role
from .lexicon import CENTER, COUNTS, ORDERS, PORTIONS, RANKS, SIDE, SIDE_RELATIONS, SIZES
from .nouns import singular

_DEEPEST = 6  # owners and landmarks within each other; deeper words stay a part of the noun

_ROLES: dict[Role, str] = {
    "foreground": "foreground",
    "subject": "(?:.* )?(?:subject|foreground)|object|thing|item|product|front|it|they|them|one",
    "background": "(?:.* )?(?:background|backdrop|surroundings|bg|(?:class)?room|hall(?:way)?)",
    "shadow": ".*shadow",
}
_SIDE_OF: dict[str, Order] = {**SIDE_RELATIONS, "behind": "back", "in front of": "front"}
_GROUPS = {
    "everyone": ("person", None), "everybody": ("person", None), "crowd": ("person", None),
    "family": ("person", None), "couple": ("person", 2), "me": ("person", 1),
    "anyone": ("person", None), "anybody": ("person", None),
    "us": ("person", None), "him": ("male", 1), "her": ("female", 1),
}  # fmt: skip
_OWNERS = {"his": "male", "her": "female", "its": "subject", "their": "people"}

_ORDER = "|".join(sorted(ORDERS, key=len, reverse=True))
_PICTURE = r"(?:image|picture|photo|photograph|pic|frame|scene|shot)"
_ARTICLE = re.compile(
    r"^(?:(?:the|a|an|my|our|this|that|these|those|some|of|only|just|whole|entire) )+"
)
_WHOLE = re.compile(rf"(?:everything|everywhere|anything|all|rest|area)(?: else)?|{_PICTURE}")
_IN_PICTURE = re.compile(rf" (?:of|in|from|on) (?:the|this|my) (?:whole |entire )?{_PICTURE}\b")
_EXCEPT = re.compile(
    r",? (?:but not|but|except for|except|other than|apart from|aside from|besides|excluding) "
)
_AROUND = re.compile(
    r"^(?:the )?(?:(?:everything|area|space|background) (?:around|behind|outside(?: of)?|without)"
    r"|(?:junk|clutter|mess|stuff) behind) "
)
_AND = re.compile(r"(, and |, | and | or | & | plus | as well as )")
# What a thing is doing, which is no part of its name: "the label sticking out on the right".
_POSE = (
    r"(?:(?:sitt|stand|ly|lay|walk|hang|dangl|runn|stick|rest|fly|pok|peek|crouch|kneel|lean"
    r"|show|float|watch|wait|pass|jump|sleep|smil|swimm)ing|parked)"
)
_PLACE = re.compile(
    rf" (?:that is |that's |which is )?(?:(?P<rank>{'|'.join(RANKS)}) )?"
    r"(?:on|in|at|to|from|across|along) "
    rf"(?:the )?(?:far |very )?(?P<order>{_ORDER})(?: (?P<second>left|right))?"
    r"(?: hand)?(?: side| corner| part| half| edge)?(?! (?:hand|foot|arm|of)\b)"
    r"(?=$|'s | (?:with|wearing|in|holding) )"
)
_RELATION = re.compile(
    r" (?:(?:that|which|who) (?:is|are) )?"
    rf"(?:{_POSE} (?:down |up |out |away |in )?|down |over |(?:just|right|directly) (?!of))?"
    r"(?:(?:on|to) the )?(left of|right of|in front of|on top of|next to|close to|closest to|"
    r"nearest to|beside|near|behind|above|over|below|beneath|underneath|under|between|inside|with|"
    r"wearing|holding|carrying|riding|held by|worn by|from|against|around|by|in|on|at|"
    r"across|along|through|outside|among|beyond|(?<=ing )(?:down|up|off|out of|into)(?= the )|"
    r"(?:that|which|who)(?: is| are)?|(?:eat|play|look|us|read|driv|sitt|stand|walk)ing) "
)
_BEHIND = re.compile(r" (?:(?:standing|walking) )?(?:behind(?: us| them)?|at the far end.*)$")
_ACTIVITY = re.compile(
    rf"(.+) (?:({_POSE}(?: down| up)?)|{_POSE} (?:out|in|away|past|by|opposite))$"
)
_COLLECTION = re.compile(r"^(?:group|bunch|herd|flock|pair|pile|stack|row|set|crowd) of ")
_PORTION = re.compile(
    r"(.* )?(?:piece|bit|scrap|slice|patch|tangle|stack)s?|(?:body|area|part|field|bouquet)s?"
)
_CONTAINER = re.compile(
    r"(?:cup|mug|glass|bottle|bowl|plate|vase|box|bag|can|jar|basket|pot|painting|statue"
    r"|tray|tub|carton|rack|roll|sheet)(?:e?s)?$"
)


def parse_phrase(words: str) -> Phrase:
    if not any(map(str.isalnum, words)):
        return Phrase(words, ())
    text = re.sub(r"[^\w',& ]+", " ", words.lower().replace("’", "'"))
    text = _IN_PICTURE.sub("", " ".join(text.split()).strip("', "))
    text = re.sub(r"^every(?:one|body) else$", "people in the back", text)
    text = re.sub(r"\b(passers?) by\b", r"\1by", text)
    text = re.sub(r"^what(?:'s|ever is| is) on ", "", text)
    if (vague := re.search(r"\bsomething (\w+)", text)) and parse_color(vague[1]):
        text = text.replace(vague[0], f"{vague[1]} thing")
    wanted, *excepted = _EXCEPT.split(_AROUND.sub("everything but ", text))
    mentions = _mentions(wanted)
    left_out = [one for part in excepted for one in _mentions(part)]
    # "all the dogs but the left one"
    left_out = [_named(m, mentions[0].name) if m.name == "one" else m for m in left_out]
    return Phrase(words, mentions, tuple(left_out))


def _mentions(text: str) -> tuple[Mention, ...]:
    first, *rest = _AND.split(text)
    items = [first]
    for connector, item in zip(rest[::2], rest[1::2], strict=True):
        if _continues(items[-1], item):
            items[-1] += connector + item
        else:
            items.append(item)
    for i in reversed(range(len(items) - 1)):  # "the left and right dogs"
        side, (other, _, noun) = _bare(items[i]), _bare(items[i + 1]).partition(" ")
        if side in ORDERS and other in ORDERS and noun:
            items[i : i + 2] = f"{side} {singular(noun)}", f"{other} {singular(noun)}"
    mentions = [mention(item) for item in items]
    for i in range(1, len(items)):  # "the man's hat and shirt"
        if "'" in items[0] and mentions[i].owner is None and _bare(items[i]) == items[i]:
            mentions[i] = replace(mentions[i], owner=mentions[0].owner)
        relation, before = mentions[i].relation, mentions[i - 1]  # "the name and logo on the card"
        if relation and relation.is_worn and _bare(items[i]) == items[i] and not before.relation:
            mentions[i - 1] = replace(before, relation=relation)
    return tuple(mentions)


def _continues(before: str, after: str) -> bool:
    """Whether an "and" joins adjectives or the things in a description, and not two targets."""
    last = before.rpartition(" ")[2]
    if last in ("salt", "mac", "fish") and after.startswith(("pepper", "cheese", "chips")):
        return True
    if parse_color(last) and " " in after and parse_color(after.split()[0]):
        return True
    described = re.search(r" (with|wearing|holding) ", before) and not after.startswith("the ")
    return bool(described) or (" between " in before and " and " not in before)


def mention(text: str, depth: int = 0) -> Mention:
    text, found = _bare(text), Mention()
    if _WHOLE.fullmatch(text):
        return Mention(role="picture")
    text = _BEHIND.sub(" in the back", text)
    if place := _PLACE.search(text):
        order = tuple(ORDERS[word] for word in place.group("order", "second") if word)
        found = Mention(order=order, rank=RANKS.get(place["rank"], 0))
        text = text[: place.start()] + text[place.end() :]
    if depth >= _DEEPEST:
        return _read_determiners(text, found)
    if link := _RELATION.search(text):
        text, landmark = text[: link.start()], text[link.end() :]
        relation = Relation(
            f"{link[1]} {landmark}",
            mention(landmark, depth + 1),
            _SIDE_OF.get(link[1]),
            is_worn=link[1] in ("on", "worn by"),
        )
        found = replace(found, relation=relation)
    text, owner_words = _split_owner(_ACTIVITY.sub(r"\2 \1", text).strip())
    if owner_words:  # in "the face of the man on the left", it is the man who is on the left
        owner = mention(owner_words, depth + 1)
        if found.order:
            owner = replace(owner, order=found.order, rank=found.rank)
        found = Mention(owner=replace(owner, relation=found.relation))
    return _read_determiners(text, found)


def _split_owner(text: str) -> tuple[str, str | None]:
    if possessive := re.fullmatch(r"(.+)(?:'s|(?<=s)') (.+)", text):
        return possessive[2], possessive[1]
    first, _, rest = text.partition(" ")
    if first in _OWNERS and rest:
        return rest, _OWNERS[first]
    part, of, whole = text.partition(" of ")
    if not of or part in COUNTS or _COLLECTION.match(text):
        return text, None
    if part in ("corner", "edge", "end") and _bare(whole) == whole:  # all that shows of it
        return whole, None
    if (portion := _PORTION.fullmatch(part)) and not (portion[1] and _bare(whole) != whole):
        return (portion[1] or "") + whole, None  # "a dark bit of furniture"
    return (f"{whole} {part}", None) if _CONTAINER.search(part) else (part, whole)


def _read_determiners(text: str, found: Mention) -> Mention:
    text, collections = _COLLECTION.subn("", _bare(text))
    counts: list[int | None] = [None] * collections
    words = re.sub(r"^far (?=left|right)|(?<=left) most|(?<=right) most", "", _bare(text)).split()
    # The last word is the noun, as in "the bottom third", unless it is a lone "second".
    while len(words) > 1 or (words == [text] and text in RANKS):
        word = words[0]
        if word in COUNTS:
            counts.append(COUNTS[word])
        elif word in RANKS:
            found = replace(found, rank=RANKS[word], order=found.order or ("left",))
        elif word in ORDERS:
            order = ORDERS[word]
            is_corner = found.order in (("top",), ("bottom",)) and order in ("left", "right")
            found = replace(found, order=(*found.order, order) if is_corner else (order,))
        else:
            break
        words = _bare(" ".join(words[1:])).split()
    text = " ".join(words) or "one"
    noun = singular(text)
    noun, count = _GROUPS.get(noun.split()[-1], (noun, 1 if noun == text else None))
    return _named(replace(found, count=counts[-1] if counts else count), noun)


def _named(found: Mention, name: str) -> Mention:
    """The mention with this name, split into attributes and noun. The last word is always noun."""
    words = name.split()
    ends = [at for at, word in enumerate(words[:-1], 1) if word in SIZES or parse_color(word)]
    attributes = tuple(words[: max(ends, default=0)])
    roles = (role for role, names in _ROLES.items() if re.fullmatch(names, name))
    is_aside = name in ("thing", "object", "item") and (found.relation or len(found.order) > 1)
    return replace(
        found,
        noun=" ".join(words[len(attributes) :]),
        attributes=attributes,
        color=_color_among(attributes),
        size=SIZES.get(" ".join(attributes)),
        role="thing" if is_aside else next(roles, "thing") if name else "picture",
        part=_frame_part(" ".join((*found.order, name))),
    )


def _color_among(attributes: tuple[str, ...]) -> str | None:
    """None for two colors, as in "black and white": they are a description."""
    if parse_color(whole := " ".join(attributes)):
        return whole
    colors = list(filter(parse_color, attributes))
    return colors[0] if len(colors) == 1 else None


def _frame_part(name: str) -> FramePart | None:
    words = re.sub(r"\bhand (?=side)|^(?:dark|dim|shadowy|bright)(?:er)? ", "", name).split()
    sides = [word for word in words if re.fullmatch(f"{SIDE}|{CENTER}", word)]
    portion = PORTIONS.get(" ".join(word for word in words if word not in sides) or "part")
    if portion is None or not (sides or portion in ("corner", "edge", "side")):
        return None
    return FramePart(" ".join(words), portion, tuple(ORDERS[side] for side in sides))


def _bare(text: str) -> str:
    return _ARTICLE.sub("", text)
