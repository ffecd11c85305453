"""Regular expressions that match whole words."""

import re
from functools import lru_cache

# The grammar has more patterns than the 512 that `re` keeps, and would compile them over and over.
_compiled = lru_cache(4096)(re.compile)


def one_of(words: str) -> str:
    """A group for the space-separated patterns. An underscore stands for a space inside one.

    The result holds no plain space, so it can be one of the patterns of another group.
    """
    return "(?:" + "|".join(sorted(words.split(), key=len, reverse=True)).replace("_", r"\s") + ")"


def has(pattern: str, text: str) -> bool:
    return _compiled(rf"(?<!\w)(?:{pattern})(?!\w)").search(text) is not None


def starts(pattern: str, text: str) -> bool:
    return _compiled(rf"(?:{pattern})(?![\w'])").match(text) is not None


def without(pattern: str, text: str) -> str:
    return " ".join(_compiled(rf"(?<!\w)(?:{pattern})(?![\w'])").sub(" ", text).split())
