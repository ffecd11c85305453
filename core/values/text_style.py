"""How a request wants its letters to look, and which of a picture's texts it means."""

from dataclasses import dataclass
from typing import Literal

from ..imaging.palette import RGB, parse_color

TextRole = Literal["title", "subtitle", "caption", "watermark", "number"]


@dataclass(frozen=True)
class TextStyle:
    """What is left unset is chosen to suit the picture, or kept from the text that is there."""

    color: str | None = None  # a name or hex code. `Params.color` overrides it
    font: str | None = None  # a family's name, or sans, serif, mono, narrow or handwriting
    scale: float = 1.0
    pixels: float | None = None  # the font size
    bold: bool | None = None
    italic: bool = False
    underline: bool = False
    case: Literal["upper", "lower"] | None = None
    outline: bool = False
    shadow: bool = False
    edge_color: str | None = None  # of the outline and the shadow
    bare: bool = False  # no outline or shadow, even where one would help
    opacity: float = 1.0
    strip: str | None = None  # the color of a band behind the letters
    unsupported: str | None = None  # words for a look that no field above holds: "neon"

    @property
    def rgb(self) -> RGB | None:
        return parse_color(self.color or "")

    @property
    def edge_rgb(self) -> RGB | None:
        return parse_color(self.edge_color or "")

    def cased(self, text: str) -> str:
        return getattr(text, self.case)() if self.case else text
