"""Reads requests about the sky: bluer, deeper, more dramatic, or another one."""

import re
from dataclasses import replace

from ..values.task import Control, Params, Task
from .quantities import take_quantity

_WISHES: dict[Control, str] = {
    "exposure": r"(?:deep(?:er)?|darker|rich(?:er)?|more intense) blue|deeper|richer",
    "cast": r"bluer|(?:more |(?:nice|bright|clear|vivid) )?blue",
    "clarity": r"(?:more )?(?:dramatic|moody)|moodier|(?:more )?drama",
}
_FRAMES = (
    r"(?:(?:make|turn|give|get) )?(?:the )?(?:sky|clouds(?!.*blue)) (?:look )?(?:an? )?(?:{wish})",
    r"(?:(?:give it|add|make it) )?(?:an? )?(?:{wish}) sky",
    r"add (?:some )?(?:{wish}) to the sky",
)
_BY_A_VERB: dict[Control, str] = {
    "exposure": r"deepen the (?:blue (?:of|in) the |blue )?sky",
    "clarity": r"(?:bring out|dramatize) the (?:clouds|sky)|make the clouds (?:dark and )?stormy",
}
_ANOTHER = re.compile(
    r"(?:replace|swap|change) the sky"
    r"(?: (?:with|for|from|using) (?:this|that|the (?:wired|reference|other|new|second))"
    r"(?: one| sky| picture| photo| image)?)?"
)
_DRAWN = re.compile(
    r"(?:(?:replace|swap|change) the sky (?:with|for|to)|(?:give it|add)(?=.* sky)) an? "
    r"(?:(?!night|dark)\w+,? ){0,3}(blue|sunny|sunset|sunrise)(?: sky| one|(?<!blue)|(?= with))"
    r"(?: with ((?:a few |some )?(?:(?:white|light|soft|thin|wispy|fluffy|scattered) )*clouds))?"
    r"(?: sky)?"
)


def read_sky(clause: str) -> Task | None:
    text, quantity = take_quantity(clause)
    if quantity.amount is not None:
        return None
    for control, wish in _WISHES.items():
        wordings = (*(frame.format(wish=wish) for frame in _FRAMES), _BY_A_VERB.get(control, "$."))
        if re.fullmatch("|".join(wordings), text):
            degree = quantity.degree or ("strong" if "storm" in text else None)
            return Task("sky", clause, "sky", replace(quantity, control=control, degree=degree))
    if drawn := _DRAWN.fullmatch(text):
        name = "sunset sky" if drawn[1] in ("sunset", "sunrise") else "blue sky"
        return Task("sky", clause, "sky", Params(content=name, look=drawn[2]))
    return Task("sky", clause, "sky") if _ANOTHER.fullmatch(text) else None
