"""A parsed noun phrase: all that grounding needs to know about a target."""

from dataclasses import dataclass
from typing import Literal

from .directions import Side

Order = Side | Literal["middle", "front", "back", "largest", "smallest"]
Portion = Literal["half", "third", "quarter", "side", "part", "corner", "edge"]
Role = Literal["thing", "picture", "subject", "foreground", "background", "shadow"]
_FURNISHINGS = ("wall", "floor", "rug", "carpet", "door", "bed", "chair", "sofa", "table", "ground")


@dataclass(frozen=True)
class FramePart:
    """ "The left half", "the corners": of the picture, or of an owner's box."""

    words: str
    portion: Portion
    sides: tuple[Order, ...] = ()


@dataclass(frozen=True)
class Relation:
    """How another thing identifies this one: "left of a book", "wearing a hat"."""

    words: str
    landmark: "Mention"
    side: Order | None = None  # of the landmark; unset for anywhere near it
    is_worn: bool = False  # "the hat on the man"


@dataclass(frozen=True)
class Mention:
    """One noun, with all that narrows it down."""

    noun: str = ""  # singular, and may be a compound: "sports car"
    count: int | None = 1  # None for all there are
    order: tuple[Order, ...] = ()  # the end to count from; two for a corner
    rank: int = 0  # 1 for "second", -1 for "last"
    owner: "Mention | None" = None
    relation: Relation | None = None
    attributes: tuple[str, ...] = ()  # the words before the noun, up to its last color or size
    color: str | None = None  # the one color among the attributes
    size: Order | None = None  # set when a size is the only attribute
    role: Role = "thing"
    part: FramePart | None = None

    @property
    def name(self) -> str:
        """The noun with its attributes: "red sports car"."""
        return " ".join((*self.attributes, self.noun))

    @property
    def is_subject(self) -> bool:
        return self.role in ("subject", "foreground")

    @property
    def lies_about(self) -> bool:
        """True for a garment that nobody wears: "the shirt on the wall"."""
        return bool(self.relation and self.relation.landmark.noun.endswith(_FURNISHINGS))

    def __str__(self) -> str:
        """In words again: "the second left dog wearing a hat"."""
        many = {None: "every", 1: "the"}.get(self.count, f"{self.count} of the")
        rank = ("", "second", "third", "fourth", "fifth", "last")[self.rank]
        owner = f"of {self.owner}" if self.owner else ""
        relation = self.relation.words if self.relation else ""
        return " ".join(filter(None, (many, rank, *self.order, self.name, owner, relation)))


@dataclass(frozen=True)
class Phrase:
    text: str  # as the user wrote it
    wanted: tuple[Mention, ...]  # empty when the text holds no word
    excepted: tuple[Mention, ...] = ()
