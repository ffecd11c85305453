"""Clauses that limit a step: "leave the face alone", "not too much", "only the sky"."""

import re
from dataclasses import dataclass

from ..values.task import Degree, Task
from .grammar import parse
from .lexicon import NEGATION, PAINT, VERB
from .patterns import has, one_of, starts, without
from .phrases import drop_picture, is_whole, names_thing, plain_color, target_of
from .politeness import imperative

_KEEP = one_of("""
    keep keeping leave(?:_out)? leaving preserve preserving maintain maintaining retain retaining
    remain protect(?:ing)? spare sparing ignore ignoring skip(?:ping)? never_mind hands_off
    (?:go|take_it)_easy_on stay_(?:away_from|off) (?:be_)?careful_(?:with|of|around) watch_out_for
""")
_FORBID = one_of(r"""
    (?:it|you)_(?:shouldn't|should_not|mustn't|must_not) don't do_not instead_of rather_than
    stop(?=_\w+ing) never avoid avoiding without not no(?:_need_to)? nor nothing(?=_else|_too)
    (?:i|we)_(?:don't|do_not)_(?:want|need)(?:_you)?(?:_to)? (?:be_careful|try|make_sure)_not_to
""")
_EXCEPT = one_of("""
    except(?:_for)? excluding apart_from other_than aside_from save_for minus with_the_exception_of
""")
_ENSURE = one_of("make_sure making_sure ensure ensuring be_sure")
_TOUCH = one_of(r"""
    (?:chang|alter|touch|affect|edit|modify|disturb|mov|los|damag|mess|ruin)(?:e|ing)?(?:_with|_up)?
    changes?_to do(?:ing)?_(?:anything|it|that|this)_(?:to|on) apply(?:ing)?_(?:it|that|this)_to
""")
_CUT_OFF = "(?:cut|crop|chop|trim)(?:[tpm]ing)? off"
_AS_BEFORE = one_of(r"""
    alone unchanged untouched intact unaltered unaffected as_is (?:exactly_)?the_same in_place
    (?:as|how|like|the_way)_(?:it|he|she|they|i|we)(?:_(?:is|are|was|were|am|looks?)|'s)(?:_now)?
""")
_UNCHANGED = one_of(f"{_AS_BEFORE} in_(?:full_)?color sharp in_focus natural visible clear")
# The state that a thing is to stay in: "keep the lamp bright".
_STATE = one_of(rf"""
    {PAINT} bright dark light warm cool colorful colored vivid saturated crisp blurry readable be
    legible realistic normal original neutral looking centered mostly fully still out_of_it
""")
_MUST = one_of("should must has_to have_to needs?_to can to")
_STAYING = one_of(rf"""
    (?:{_MUST}_)?(?:stay|remain|be_kept|be_left)s? (?:should|must)(?:_not|n't)(?!_be_there)
    (?:does|do|is|are)(?:_not|n't)_(?:get_)?(?:chang|touch|affect|alter)\w+
    (?:is|are|looks?)_(?:already_)?(?:{_UNCHANGED}|(?:fine|ok|okay|perfect|in)$)
    (?:{_MUST}_be_|(?:is|are)_fine_)?{_AS_BEFORE}$
""")
_STAYS = re.compile(rf"(?:i (?:like|love|want) )?(?P<things>.+?) {_STAYING}\b.*")
_BECOMING = "(?:chang|stay|gett?|be|becom|turn|look)(?:e|ed|ing)?"
_OVERDONE = one_of(r"""
    too_(?:much|strong|extreme|crazy|drastic|far) overdo\w* overboard ^not_too_\w+$ keep_it_subtle
""")
_BELIEVABLE = r"keep it (?:natural|real\w*)|too fake"  # as a usual amount is
_RESTRAINT = f"{_OVERDONE}|{_BELIEVABLE}"
_SCOPE = re.compile(
    r"(?:only|just) (?:(?:on|in|for|to) (?:the )?|the )(.+)|(?:on |in )?the (.+) only"
)
_NO_FILTER = re.compile("(?:no|without) (?:filters?|effects?)")
_NO_STAGING = re.compile(
    r"no (?:(?!more )\w+ ){0,2}(?:shadows?|cent(?:er|r)ing)(?: needed| n?or \w+)?"
    r"|(?:an? )?shadows? (?:(?:is|are) )?not (?:needed|wanted|necessary)"
)
_EMPHASIS = one_of("especially particularly mainly")
_THE_REST = one_of("else rest others?")
_NO_REGION = one_of("""
    same original overall quality details? lighting colors? style composition size height width
    ratio proportions resolution look feel perspective texture everything anything much it elements
    brightness contrast saturation exposure natural realistic subtle too highlights shadows
    crop blur filters?
""")

_CLIPPING = r"(?:blow|burn|clip|overexpos|wash|crush)(?:e|p?ing)?(?: out)?"
# A quality that is to stay, and the checks that hold a step to it.
_GUARDS = {
    _CLIPPING: ("clipping",),
    "details?|sharp(?:ness)?|crisp|texture": ("keeps_detail", "denoise", "sharpen"),
    "colors?": ("keeps_hue", "keeps_color"),
}

_OPENING = f"(?:{_KEEP}|{_FORBID}|{_EXCEPT}|{_ENSURE}|{_EMPHASIS}|unless)"


@dataclass(frozen=True)
class Constraint:
    things: tuple[str, ...] = ()  # to leave alone
    kind: str | None = None  # the only kind of step that it limits
    only: str | None = None  # the one thing that the step is for
    forbidden: Task | None = None  # the step that it rules out
    guards: tuple[tuple[str, ...], ...] = ()  # of each group, a step must run one check
    most: Degree | None = None  # of a vague amount
    is_understood: bool = True  # false when it asks for more than the fields above can say


def is_constraint(clause: str) -> bool:
    if has("enough", clause) or starts(
        "not (?:so|as)|(?:keep|leave) only|no more(?! than)", clause
    ):
        return False
    if _NO_FILTER.fullmatch(clause) or _NO_STAGING.fullmatch(clause):
        return True
    if starts("no(?! more| need| changes?| other)", clause):
        return parse(clause[3:]) is not None  # "no blur" forbids; "no people" asks for an edit
    if starts("make sure|ensure|be sure", clause):
        return has(
            f"{NEGATION}|stays?|remains?|still|{_UNCHANGED}|blends?|match(?:es)?|realistic|in$",
            clause,
        )
    return starts(_OPENING, clause) or (
        _STAYS.fullmatch(clause) is not None and not starts(f"{VERB}|which|who|so", clause)
    )


def is_scope(clause: str) -> bool:
    """True for "only the sky", which narrows the step before it."""
    scope = _SCOPE.fullmatch(drop_picture(clause))
    return scope is not None and names_thing(scope[1] or scope[2]) and parse(clause) is None


def is_exception(clause: str) -> bool:
    """True for a limit on the step before it. Any other limit holds for the whole request."""
    return (
        starts(f"{_EXCEPT}|without|not|{_EMPHASIS}", clause)
        or is_scope(clause)
        or has(_RESTRAINT, clause)
    )


def read_constraint(clause: str) -> Constraint:
    text = re.sub(rf"^{_ENSURE}(?: that)? |,? (?:which|who) .*", "", drop_picture(clause))
    if is_scope(text) and (scope := _SCOPE.fullmatch(text)):
        return Constraint(only=target_of(scope[1] or scope[2]))
    if _NO_FILTER.fullmatch(text):
        return Constraint(kind="style")
    if has(_RESTRAINT, text) and not has("the|his|her|their|my", text):
        return Constraint(most="moderate" if has(_BELIEVABLE, text) else "slight")
    if kept := re.fullmatch(rf"(?:{_KEEP}|{_EXCEPT}) (?:(?:on|in) )?(.+)", text):
        return _sparing(kept[1])
    if forbidden := re.fullmatch(rf"{_FORBID} (.+)", text):
        return _forbidding(forbidden[1])
    stays = _STAYS.fullmatch(text)
    return _sparing(stays["things"]) if stays else Constraint(is_understood=False)


def _forbidding(action: str) -> Constraint:
    if starts(_CLIPPING, action):
        return Constraint(guards=(_GUARDS[_CLIPPING],))
    if plain_color(action):
        return Constraint()  # "white, not gray"
    action = re.sub(r"^(\w+) (.+) off$", r"\1 off \2", action)
    if touched := re.fullmatch(rf"(?:{_TOUCH}|{_CUT_OFF}) (.+)", action):
        return _sparing(touched[1])
    if starts("the|his|her|him|them|me|us|my|their|on|in|else", action):
        return _sparing(re.sub("^(?:on|in) ", "", action))
    action = imperative(action)
    task = parse(action)
    # "Without making the skin orange" forbids a side effect, which a step of any kind may have.
    is_side_effect = starts("make|let|turn", action) or has("too", action)
    if task and task.target:
        return Constraint((task.target,), None if is_side_effect else task.kind, forbidden=task)
    if task and has("too", action):
        return Constraint(kind=task.kind, most="slight")
    if task:
        return Constraint(kind=task.kind, forbidden=task)
    harmed = re.fullmatch(r"\w+ing(?: out| up)? ((?:the|his|her|my|their) .+)", action)
    return _sparing(harmed[1]) if harmed else Constraint(is_understood=False)


def _sparing(phrase: str) -> Constraint:
    guards = tuple(checks for words, checks in _GUARDS.items() if has(words, phrase))
    phrase = re.sub(r"^(?:the )?(?:original )?colors? (?:of|in|on) |'s colors?\b", "", phrase)
    phrase = re.sub(rf"(?<=skin) (?:tones?|colors?)|(?: to| from)? {_BECOMING}\b.*", "", phrase)
    phrase = without(f"{_UNCHANGED}|only|just|exactly|in (?:the )?frame", phrase)
    parts = re.split(rf", (?:and |or )?| (?:and|n?or) (?!{PAINT}$)", phrase)
    parts = [
        _without_state(part) for part in parts if not has(f"{_THE_REST}$|{_THE_REST} of", part)
    ]
    targets = [target_of(part) if names_thing(part) else None for part in parts]
    things = tuple(
        target for target in targets if target and not has(f"^{_NO_REGION}|{_NO_REGION}$", target)
    )
    left = len(parts) - len(things)
    return Constraint(things, guards=guards if left else (), is_understood=left <= len(guards))


def _without_state(phrase: str) -> str:
    """ "The lamp" for "the lamp bright", while "the man in red" and "the light" stay whole."""
    thing = re.sub(rf"(?: {_STATE})+$", "", phrase)
    return thing if names_thing(thing) and not is_whole(thing) else phrase
