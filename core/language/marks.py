"""Reads the removal of spots from anything, or of a print from clothes."""

import re

from ..values.task import Params, Task
from .lexicon import REMOVE
from .patterns import has, one_of
from .phrases import PEOPLE, target_of

_SPOTS = one_of("""
    spots specks flecks stains marks dust lint crumbs fluff scuffs scratches creases blemishes
    splashes blobs moles?
""")
_FAINT = one_of("little small tiny dark white brown black dust sensor dirty? scuff ink stamp")
_PRINT = one_of("print graphics? design logo emblem lettering writing text slogan")
_CLOTHES = one_of("(?:t-?|sweat)?shirt tee top hoodie sweater jumper jersey jacket cap apron")
_SKIN = one_of("faces? skin cheeks? chin forehead nose neck man woman boy girl person portrait")


def read_cleaning(clause: str) -> Task | None:
    """Spots on a person are blemishes."""
    found = re.fullmatch(
        rf"(?:{REMOVE}|heal|retouch|repair|(?:clean|wipe)(?: up| off)?) "
        r"(?:(?:all|any|the|those|these) )*"
        rf"(?:(?P<spots>(?:{_FAINT} )*{_SPOTS}(?:(?:,| and) {_SPOTS})*)|{_PRINT})"
        r"(?: (?:on|from|in|off(?: of)?) (?:the (?:front|back) of )?(?P<on>.+))?",
        clause,
    )
    if found is None or not (found["spots"] or has(f"{_CLOTHES}$", found["on"] or "")):
        return None
    if "creases" in (found["spots"] or "") and found["on"]:  # folds in cloth
        return None
    is_skin = has(_SKIN, found["on"] or "") or found["on"] in PEOPLE
    if found["spots"] and "blemish" in found["spots"] and (is_skin or not found["on"]):
        return None
    content = "print" if not found["spots"] else "blemishes" if is_skin else "spots and marks"
    return Task("retouch", clause, target_of(found["on"] or ""), Params(content=content))
