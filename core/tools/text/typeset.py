"""Breaks text into lines and draws it as a mask."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
import torch.nn.functional as F
from PIL import Image, ImageDraw
from torch import Tensor

from ...errors import Declined
from ...imaging import spatial
from ...io.fonts import (
    FAMILIES,
    Face,
    covering,
    families_for,
    is_installed,
    needs_shaping,
    ranked,
    runs,
)
from ...values.text_style import TextStyle

LEADING = 1.22  # ems from baseline to baseline
MEASURING_SIZE = 100
MAX_CHARACTERS = 2000
ITALIC_SLANT = 0.2
FAUX_BOLD = 0.018  # ems, where there is no bolder face

# Chinese and Japanese may break after any character, but not before closing punctuation.
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_CLOSING = "\u3001\u3002\u300d\u300f\u30fc\uff01\uff09\uff0c\uff1a\uff1b\uff1f"
_UNBREAKABLE = re.compile(rf"(?:[{_WIDE}][{_CLOSING}]*|[^ {_WIDE}]+) *")


@dataclass(frozen=True, eq=False)
class Drawn:
    mask: Tensor  # (1, H, W), cut to the ink
    baseline: float  # of the first line, from the top of the mask


@dataclass(frozen=True)
class Font:
    """How letters are shaped. Lengths are in ems."""

    faces: tuple[Face, ...]
    tracking: float = 0.0  # added between letters
    weight: float = 0.0  # added to each side of a stroke
    slant: float = 0.0
    underline: bool = False

    def width(self, line: str) -> float:
        pieces = self._pieces(line)
        advance = sum(face.at(MEASURING_SIZE).getlength(piece) for piece, face in pieces)
        return advance / MEASURING_SIZE + self.tracking * (len(pieces) - 1)

    def wrap(self, text: str, width: float) -> list[str]:
        """The fewest lines of at most `width`, and about equally long. No word is broken."""
        lines = []
        for paragraph in text.split("\n"):
            words = _UNBREAKABLE.findall(paragraph)
            widths = {word: self.width(word) for word in set(words)}
            best = _broken(words, widths, width)
            for share in np.linspace(0.96, 0.5, 12):
                if len(tighter := _broken(words, widths, width * share)) == len(best):
                    best = tighter
            lines += best
        return lines

    def draw(self, lines: Sequence[str], size: float, align: float = 0.5) -> Drawn:
        """At `size` pixels to the em. `align` is 0 for flush left and 1 for flush right."""
        widths = [self.width(line) * size for line in lines]
        left, top = math.ceil(size), math.ceil(1.6 * size)
        extent = math.ceil(max(widths)) + 2 * left, top + math.ceil(LEADING * size * len(lines))
        sheet = Image.new("L", extent)
        pen = ImageDraw.Draw(sheet)
        for row, (line, width) in enumerate(zip(lines, widths, strict=True)):
            x, y = left + align * (max(widths) - width), top + round(row * LEADING * size)
            if self.underline:
                pen.rectangle((x, y + 0.12 * size, x + width, y + 0.18 * size), 255)
            for piece, face in self._pieces(line):
                sized = face.at(size)
                pen.text((x, y), piece, 255, sized, "ls")
                x += sized.getlength(piece) + self.tracking * size
        if self.slant:
            shear = 1, self.slant, -self.slant * sheet.height, 0, 1, 0
            extent = sheet.width + math.ceil(self.slant * sheet.height), sheet.height
            sheet = sheet.transform(extent, Image.Transform.AFFINE, shear, Image.Resampling.BICUBIC)
        if (ink := sheet.getbbox()) is None:
            raise Declined("The text has nothing to draw.")
        mask = torch.from_numpy(np.array(sheet.crop(ink)))[None] / 255
        grow = round(self.weight * size)
        if grow > 0:
            mask = spatial.dilate(F.pad(mask, (grow,) * 4), grow)
        elif grow < 0:  # hairlines would vanish, so they keep some of their ink
            mask = spatial.erode(mask, -grow).maximum(0.25 * mask)
        return Drawn(mask, top - ink[1] + max(grow, 0))

    def _pieces(self, line: str) -> list[tuple[str, Face]]:
        pieces = runs(line, self.faces)
        if not self.tracking or needs_shaping(line):
            return pieces
        return [(one, face) for piece, face in pieces for one in piece]


def font_for(style: TextStyle, text: str, like: Face | None = None) -> Font:
    """The style's font, or else the family of `like`, wherever it has the glyphs."""
    if style.font == "handwriting" and not is_installed(FAMILIES["handwriting"]):
        style = replace(style, font="serif", italic=True, bold=bool(style.bold))  # the nearest
    bold = style.bold if style.bold is not None else like.bold if like else style.opacity == 1
    faces = ranked(families_for(style.font) or ([like.family] if like else []), bold, style.italic)
    if like and not style.font and style.bold is None and not style.italic:
        faces.insert(0, like)
    chosen = covering(text, faces)
    needs_weight = not chosen[0].bold or (like is not None and like.bold)
    return Font(
        chosen,
        weight=FAUX_BOLD if style.bold and needs_weight else 0,
        slant=ITALIC_SLANT if style.italic and not chosen[0].italic else 0,
        underline=style.underline,
    )


def printable(text: str | None) -> str:
    """Composed, and without the controls and emoji selectors that no font draws."""
    text = unicodedata.normalize("NFC", "\n".join((text or "").replace("\t", " ").splitlines()))
    text = re.sub("[\x00-\x09\x0b-\x1f\x7f-\x9f\ufe0e\ufe0f]", "", text).strip()
    if not text:
        raise Declined('There are no words to write. Put them in quotes: add the text "Hello".')
    if len(text) > MAX_CHARACTERS:
        raise Declined(f"The text has {len(text)} characters. Shorten it to {MAX_CHARACTERS}.")
    return text


def _broken(words: Sequence[str], widths: dict[str, float], width: float) -> list[str]:
    lines, used = [""], 0.0
    for word in words:
        if lines[-1] and used + widths[word] > width:
            lines.append("")
            used = 0.0
        lines[-1] += word
        used += widths[word]
    return [line.rstrip() for line in lines]
