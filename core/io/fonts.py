"""The installed fonts, and which of them really have the glyphs that a text needs."""

import os
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, groupby
from pathlib import Path
from typing import cast

from PIL import ImageFont, features

from ..errors import Declined
from ..runtime import remember

# Plain faces that come with Linux, macOS or Windows, best first.
FAMILIES: dict[str, tuple[str, ...]] = {
    "sans": ("Helvetica Neue", "Helvetica", "Arial", "Liberation Sans", "Segoe UI", "Noto Sans",
             "Roboto", "Open Sans", "DejaVu Sans", "Verdana", "Futura", "Gill Sans", "Ubuntu"),
    "serif": ("Georgia", "Times New Roman", "Liberation Serif", "Noto Serif", "DejaVu Serif",
              "Rockwell"),
    "mono": ("Menlo", "Consolas", "DejaVu Sans Mono", "Liberation Mono", "Courier New"),
    "narrow": ("Impact", "Arial Narrow", "Liberation Sans Narrow", "DIN Condensed"),
    "handwriting": ("Segoe Script", "Bradley Hand", "Comic Sans MS", "Comic Neue", "Z003"),
}  # fmt: skip
# Fonts that people ask for by name, each with the free fonts that have the same metrics.
SUBSTITUTES = {
    "arial": ("Arial", "Liberation Sans"),
    "helvetica": ("Helvetica", "Helvetica Neue", "Arial", "Liberation Sans"),
    "times": ("Times New Roman", "Times", "Liberation Serif"),
    "courier": ("Courier New", "Courier", "Liberation Mono"),
    "comic sans": ("Comic Sans MS", "Comic Neue"),
}
FOLDERS = {
    "win32": ("$WINDIR/Fonts", "$LOCALAPPDATA/Microsoft/Windows/Fonts"),
    "darwin": ("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"),
    "linux": ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
}
# These draw a box or a symbol for characters that they do not have.
SYMBOL_FONTS = ("lastresort", "last resort", "dings", "dingbat", "marlett", "blank", "symbols ps")
# By the first word of a character's Unicode name. Most other scripts have a "Noto Sans <Script>".
FONT_FOR = dict.fromkeys(("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC"), "Noto Sans CJK")
FONT_FOR |= dict.fromkeys(("LATIN", "GREEK", "CYRILLIC"), "Noto Sans")
NO_CHARACTER = "\U0010ffff"
PROBE_SIZE = 24


@dataclass(frozen=True)
class Face:
    family: str
    style: str = "Regular"
    path: str = ""  # none: Pillow's built-in font
    index: int = 0

    @property
    def bold(self) -> bool:
        return any(word in self.style.lower() for word in ("bold", "black", "heavy"))

    @property
    def italic(self) -> bool:
        return any(word in self.style.lower() for word in ("italic", "oblique"))

    @property
    def plain(self) -> bool:
        usual = {"regular", "book", "roman", "normal", "bold", "italic", "oblique"}
        return set(self.style.lower().split()) <= usual

    def at(self, size: float, layout: ImageFont.Layout | None = None) -> ImageFont.FreeTypeFont:
        if not self.path:
            return cast(ImageFont.FreeTypeFont, ImageFont.load_default(size))
        return ImageFont.truetype(self.path, size, self.index, layout_engine=layout)

    def lacks(self, text: str) -> set[str]:
        """The characters for which it would draw its missing-glyph box, or nothing."""
        try:
            font = self.at(PROBE_SIZE, ImageFont.Layout.BASIC)
            missing = bytes(font.getmask(NO_CHARACTER))
            drawn = {one: bytes(font.getmask(one)) for one in _inked(text)}
        except OSError:  # a damaged glyph, or a file that has gone
            return _inked(text)
        return {one for one, glyph in drawn.items() if glyph == missing or not any(glyph)}


BUILT_IN = Face("Aileron")


def installed() -> tuple[Face, ...]:
    """Those of the system and of the folder in LOUPE_FONTS, and last of all Pillow's own."""
    folders = (os.environ.get("LOUPE_FONTS", ""), *FOLDERS.get(sys.platform, FOLDERS["linux"]))
    return remember(("fonts", folders), lambda: (*_scan(folders), BUILT_IN))


def is_installed(families: Sequence[str]) -> bool:
    present = {face.family.casefold() for face in installed()}
    return not present.isdisjoint(map(str.casefold, families))


def families_for(font: str | None) -> tuple[str, ...]:
    """The families that serve for a `TextStyle.font`, best first. One of them is installed."""
    if not font:
        return ()
    names = (FAMILIES | SUBSTITUTES).get(font.casefold(), (font,))
    if names != FAMILIES["sans"] and not is_installed(names):
        raise Declined(f"No such font is installed. Install {' or '.join(names[-2:])}.")
    return names


def ranked(names: Sequence[str], bold: bool = False, italic: bool = False) -> list[Face]:
    """Every face, those of the named families first, and then the plainest."""
    order = [name.casefold() for name in (*names, *FAMILIES["sans"])]

    def rank(face: Face) -> tuple[object, ...]:
        name = face.family.casefold()
        place = order.index(name) if name in order else len(order)
        unlike = face.italic != italic, face.bold != bold, not face.plain
        return face == BUILT_IN, place, "sans" not in name, *unlike

    return sorted(installed(), key=rank)


def covering(text: str, faces: Sequence[Face]) -> tuple[Face, ...]:
    """The first of `faces` that has every glyph, or else a few that have them between them."""
    if needs_shaping(text) and not features.check("raqm"):
        raise Declined(
            "This script must be shaped, and Pillow has no Raqm layout here. Install FriBiDi "
            "(libfribidi0 on Debian, fribidi in Homebrew, fribidi.dll on Windows) and restart."
        )
    chosen, missing = [], _inked(text)
    for face in faces:
        if not (lacking := face.lacks(text)):
            return (face,)
        if missing - lacking:
            chosen.append(face)
            missing &= lacking
    if missing:
        first = min(missing, key=text.index)
        raise Declined(f'No installed font has "{first}". Install {_font_for(first)} and restart.')
    if right_to_left(text):  # the order of its runs is only known to a single layout
        raise Declined("No one installed font has all of this text. Install DejaVu Sans or Arial.")
    return tuple(chosen)


def runs(text: str, faces: Sequence[Face]) -> list[tuple[str, Face]]:
    """`text` in pieces, each with the first face that has it. Marks stay with their letter."""
    if len(faces) == 1:
        return [(text, faces[0])]
    lacking = {face: face.lacks(text) for face in faces}
    clusters: list[str] = []
    for one in text:
        if clusters and unicodedata.category(one) in ("Mn", "Mc", "Cf", "Zs"):
            clusters[-1] += one
        else:
            clusters.append(one)
    pieces = groupby(clusters, lambda one: min(faces, key=lambda f: len(lacking[f] & set(one))))
    return [("".join(piece), face) for face, piece in pieces]


def right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(one) in ("R", "AL") for one in text)


def needs_shaping(text: str) -> bool:
    return right_to_left(text) or any(unicodedata.category(one) in ("Mn", "Mc") for one in text)


def _inked(text: str) -> set[str]:
    return {one for one in text if not one.isspace() and unicodedata.category(one) != "Cf"}


def _font_for(character: str) -> str:
    if unicodedata.category(character)[0] not in "LM":
        return "a font with this symbol, such as the monochrome Noto Emoji or Symbola,"
    script = unicodedata.name(character, "").partition(" ")[0]
    return FONT_FOR.get(script, f"Noto Sans {script.title()}".strip())


def _scan(folders: Sequence[str]) -> Iterator[Face]:
    for folder in filter(None, folders):
        for path in sorted(
            Path(os.path.expandvars(folder)).expanduser().rglob("*.[oOtT][tT][fFcC]")
        ):
            for index in count():
                try:
                    family, style = ImageFont.FreeTypeFont(str(path), PROBE_SIZE, index).getname()
                except OSError:  # past the last face, damaged, or bitmaps of one size only
                    break
                if family and not any(word in family.lower() for word in SYMBOL_FONTS):
                    yield Face(family, style or "Regular", str(path), index)
