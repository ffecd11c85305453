"""What a dial's word means in its context: up, down, a complaint, or something else."""

import re
from dataclasses import replace

from ..values.task import Params, Task
from .dial_words import AWAY, FIX, STATING, DialMatch
from .lexicon import HUE, LOWER, RAISE
from .look_names import find_look
from .patterns import has, one_of, starts, without
from .phrases import is_whole, names_thing, target_of

# What is said of shadows and highlights.
LIGHTER = "(?:bright|light)(?:en|er)|open"
DARKER = "dark(?:en|er)|deep(?:en|er)|crush|dim"
_PERSON = one_of("him her me them us man woman guy girl boy person people kid")


def direction_of(found: DialMatch, quantity: Params) -> int | None:
    """+1 or -1; 0 for an automatic correction; None when the words do not say."""
    context, sign = found.context, found.sign
    if found.speech == "verbs":
        return sign
    if has("too|overly", context):
        if has("not|isn't|aren't", context) and not starts("make", context):
            return None
        return sign if has("low|weak", context) else -sign
    is_statement = has(STATING, context) and not has("make|let|should|to|be|give", context)
    if is_statement or has("not|isn't|aren't", context):
        return None  # a complaint or a wish: the learned reader tells which
    if has(
        f"{LOWER}|less|down|fewer|weaker|lowered|reduced|decreased|low|soften|cut|ease", context
    ) or (has("back", context) and has("knock|dial|pull|turn|take", context)):
        return -sign
    is_fault = (
        sign < 0
        or found.dial.kind == "blur"
        or found.dial.control == "cast"
        or found.term.startswith("over")
    )
    if has("bring", context) and has("out|back", context):
        return sign
    if has(AWAY, context):
        return -sign
    if has(f"{RAISE}|more|higher|stronger|needs?|should", context):
        return sign
    if quantity.direction:
        return quantity.direction * sign
    if has(FIX, context) and found.speech == "nouns":
        return -sign if is_fault else 1 if quantity.amount else 0
    if found.dial.control == "balance":
        return 0
    if found.term.startswith(("over", "under")) and not has("make", context):
        return -sign
    return sign


def is_idiom(found: DialMatch, thing: str, direction: int) -> bool:
    """True where a dial's word means something else: a cool guy, a light to add, a red car."""
    term, context, is_local = found.term, found.context, not is_whole(thing)
    if has(r"an? \| look", context) and find_look(term):
        return True
    if term == "light" and has(f"an?|{AWAY}", context) and not has("more|less", context):
        return True
    if term in ("light", "lighting") and found.speech == "nouns":
        return (
            (is_local and not has(f"{RAISE}|{LOWER}|more|less", context))
            or has(f"an?|off|{AWAY}|change", context)
            or context.endswith("turn the |")
        )
    if found.dial.control == "cast":
        if term in ("oranges", "greens") and has(f"add|put|give|{AWAY}", context):
            return True
        if re.fullmatch(f"{HUE}s?", term):
            return not has(f"more|less|too|{RAISE}|{LOWER}|down", context) and (
                is_local
                or not has(f"add|{AWAY}", context)
                or (has("an?|the", context) and term == "orange")
            )
        return (is_local and term.endswith(("color", "colors", "coloring", "shade"))) or has(
            "change", context
        )
    if found.dial.control == "haze":
        return (direction < 0 and not term.startswith("haz")) or (is_local and direction < 0)
    if term in ("color", "colors"):
        return not has(
            f"{RAISE}|{LOWER}|more|less|down|pop|fix|correct|balance|adjust|auto|too|stronger|bring",
            context,
        )
    if term in ("detail", "details", "focus", "definition"):
        return (
            direction < 0
            or (has("add|more|give|change|put", context) and is_local)
            or not context.strip("| ")
        )
    is_figurative = {
        "cool|cooler|cold|colder|warm": (
            is_local
            and (has(_PERSON, thing) or (not term.endswith("er") and found.speech != "verbs"))
        )
        or (term == "cool" and has("look", context)),
        "clear|clearer": has("remove|delete", context)
        or (is_local and (term == "clear" or has("sky|water|weather|skin|glass", thing))),
        "flat|flatter|richer|detailed|lit|exposed|focused|dull|duller|faded|colorful": is_local
        and not has("too|less", context),
        "whiten": is_local,
        "enrich|liven|deepen|deeper|intense": not has(f"colors?|hues?|{HUE}s", found.thing),
        "intensity|richness": is_local and not has(f"colors?|{HUE}s?", found.thing),
        "sharp|sharper|crisp": has("knife|blade|teeth|claws?|sword|pencil|edges?", thing),
        "light|illuminate": has("candles?|lamps?|fire|fireplace|lights|torch|signs?", thing),
    }
    if any(holds and re.fullmatch(words, term) for words, holds in is_figurative.items()):
        return True
    # "Make it a bright one" is about something else; "add a warm tone" is not.
    return (
        found.speech == "adjectives"
        and has("add|put|give|remove", context)
        and is_local
        and not has("tones?|filter|effect|more", context)
    )


def read_tonal_range(found: DialMatch, quantity: Params, clause: str) -> Task | None:
    """Shadows and highlights, named with no word for brighter: "lift the shadows"."""
    context, is_shadows = found.context, found.dial.control in ("shadows", "blacks")
    thing, direction = found.thing, 0
    for words, way in ((LIGHTER, 1), (DARKER, -1)):
        if has(words, thing):
            thing, direction = without(f"{words}|up|the", thing), way
    if not direction:
        if (
            has("add|give|put", context)
            or not names_thing(thing)
            or (has(AWAY, context) and not has("bring|kill", context))
        ):
            return None
        if has("lift|raise|up|bring|boost", context) and not has("down|back", context):
            direction = 1
        elif has(f"{LOWER}|less|down|back|too|soften|recover|fix|kill", context):
            direction = 1 if is_shadows and not has("lower|down|drop", context) else -1
        elif has(f"{RAISE}|more", context):
            direction = -1 if is_shadows else 1
    direction = direction or quantity.direction or 0
    if not direction or not names_thing(thing):
        return None
    params = replace(quantity, control=found.dial.control, direction=1 if direction > 0 else -1)
    return Task("brightness", clause, target_of(thing), params)
