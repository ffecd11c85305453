"""One clause to one task, by the first reader that accounts for it."""

import re
from dataclasses import replace

from ..values.task import Params, Task
from .dials import read_dial
from .finishing import read_finishing
from .framing import read_centering, read_framing
from .lexicon import MATERIAL, VERB
from .light import read_light
from .logos import read_logo
from .looks import read_look
from .marks import read_cleaning
from .objects import read_object
from .patterns import has, one_of
from .phrases import drop_picture
from .portraits import read_portrait
from .poses import read_pose
from .products import read_product
from .references import read_backdrop, read_reference
from .sizing import read_site_size, take_shape
from .sky import read_sky
from .text_edits import read_lettering
from .tone_ranges import read_neutral, read_tone_range

_LONGEST_CLAUSE = 400  # characters; bounds the time that the patterns can take

# Each makes one measurable change, and cannot serve a further purpose.
DIAL_KINDS = (
    "brightness", "contrast", "saturation", "color_tone", "sharpen", "blur", "denoise",
    "color_mode",
)  # fmt: skip

# From the narrowest to the widest: "remove the noise" must not reach the reader of objects.
_READERS = (
    read_product,
    read_cleaning,
    read_lettering,
    read_pose,
    read_portrait,
    read_sky,
    read_light,
    read_tone_range,
    read_dial,
    read_framing,
    read_finishing,
    read_look,
    read_object,
)

# Why or how, said after the edit itself.
_PURPOSE = one_of("""
    make bring show give create match reveal see get help simulate enhance improve increase reduce
    decrease remove eliminate add highlight emphasize blend fit achieve better allow focus draw
    accentuate resemble suggest convey evoke mimic
""")
_VENUE = one_of("""
    instagram(?!_stor) tiktok linkedin facebook amazon ebay etsy profile listing shop store website
    blog newspaper project presentation resume cv newsletter brochure lookbook
""")
_PURPOSE_START = one_of(rf"""
    so_(?:that|it|it's|the|you|we|i|they|he|she|there|as|my|his|her|details|things|everything)
    in_order_to because since until as_to such_that as_(?:the|it)(?=.*_(?:is|are)_) as_it's
    ensuring making creating giving producing focusing_on to_{_PURPOSE}
    for_(?:an?_(?:more|better|\w+er)|better|more|printing|{_VENUE})
    for_(?:my|our|an?|the)_(?:\w+_){{0,2}}{_VENUE}
    like_(?:it|the|a|an|in) as_if as_though
""")
_PURPOSE_CLAUSE = re.compile(rf",? {_PURPOSE_START}\b.*| ?\(.*?\)")
_TAKE_AWAY = re.compile(
    r"^take (?:down (?=the )|(the (?!(?:\w+ )?(?:edge|glare|shine|sheen) ).+?)"
    r" off (?:of )?(?=(?:the|my|his|her) ))"
)
_LIKENESS = one_of(f"""
    (?:look|appear|seem|feel)s?_(?:more_)?(?:like|{MATERIAL}) as_if as_though resembles? mimic evoke
    suggest convey into atmosphere mood
""")


def parse(clause: str) -> Task | None:
    """The task that the grammar reads in a clause. Its instruction is the whole clause."""
    if len(clause) > _LONGEST_CLAUSE:
        return None
    # First, as "to match" and "like the" would read as purposes.
    if task := read_reference(clause) or read_backdrop(clause) or read_logo(clause):
        return task
    text = drop_picture(clause)
    task = read_site_size(text) or read_product(text) or read_centering(text) or read_neutral(text)
    task = task or _with_purpose(text) or _first_reading(text)
    return task and replace(task, instruction=clause)


def _with_purpose(text: str) -> Task | None:
    """The task in a clause that goes on to say why: "darken it so that the sky shows"."""
    if (found := _PURPOSE_CLAUSE.search(text)) is None:
        return None
    purpose, before = found[0], text[: found.start()]
    is_comparison = has("(?:looks?|appear|seem|feel|it|more)$", before) and has(
        "like|as", purpose[:6]
    )
    if is_comparison or (task := _first_reading(_PURPOSE_CLAUSE.sub("", text))) is None:
        return None
    if task.kind in DIAL_KINDS and _asks_for_more(purpose):
        return Task("other", text)
    if task.kind == "object_appearance" and task.params.color and _asks_for_more(purpose):
        return replace(task, params=Params(content=task.params.color + purpose))
    if task.kind in ("extend_canvas", "crop") and task.params.ratio is None:
        ratio = take_shape(purpose)[1].ratio  # "add a border to make it square"
        return replace(task, params=replace(task.params, ratio=ratio))
    return task


def _first_reading(text: str) -> Task | None:
    # As a removal only if nothing else reads it: "take down the highlights" is a dial.
    wordings = dict.fromkeys((text, _TAKE_AWAY.sub(_as_remove, text)))
    return next((task for one in wordings for read in _READERS if (task := read(one))), None)


def _as_remove(taken: re.Match[str]) -> str:
    return f"remove {taken[1]} from " if taken[1] else "remove "


def _asks_for_more(purpose: str) -> bool:
    """True for "to make it look like a storm": no dial can achieve that."""
    is_aside_a_step = has(VERB, " ".join(re.findall(r"\(.*\)", purpose)))
    is_a_cause = re.match(r",? (?:because|since|as (?:the|it))", purpose)
    return is_aside_a_step or (has(_LIKENESS, purpose) and not is_a_cause)
