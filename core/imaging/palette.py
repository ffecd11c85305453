"""Color names, as people use them for paint and clothes."""

import math
import re
from collections.abc import Iterable, Iterator

from PIL import ImageColor

RGB = tuple[float, float, float]

# CSS lacks these names, or gives them saturated screen colors that no real surface has.
# A shade may be followed by its hue, as in "mustard yellow". One with a * needs its hue.
_SHADES = {
    "red": "c81e1e burgundy 701c30 scarlet e02a14 crimson b81432 maroon 6e1a22 oxblood 5c1a1e "
    "berry* 9b1b3c wine* 722030 cherry* b3122b brick* 9c3a2a ruby* a3123a raspberry* b82a55",
    "orange": "f07f13 rust a4471f terracotta c1664a peach f9bd98 ginger b85c22 burnt* c4561a "
    "copper* b0622f apricot* f4b07a tangerine* f2802a",
    "yellow": "f2cf1d mustard d9a821 amber f0a713 golden d6ab32 ochre c9922e lemon* f5e642 "
    "butter* f6e6a0 sunflower* f6c218 canary* fae33c",
    "gold": "d6ab32 autumn* c48a24 rose* dba394 champagne* e6d3ac",
    "green": "2e9440 lime 8fd42a mint a2e3c0 emerald 0f8558 sage 9caf88 olive 66702b "
    "forest* 24512f dark* 1d4f2e bottle* 17452f hunter* 2c5238 racing* 124530 moss* 6b7a3d "
    "army* 4d5630 jade* 2f9e78 pistachio* b4cf8e grass* 4a9a36 apple* 7fb93c",
    "blue": "1f56c4 navy 1a2750 cobalt 1446a8 teal 12777c turquoise 35c0bc cyan 1fc0d6 "
    "light* 9cc4ec baby* a5cdf0 sky* 7fbce8 royal* 2246b4 denim* 46658c petrol* 1c5566 "
    "duckegg* a9cdc9 "
    "ice* cfe4f0 ocean* 1c6a9c electric* 1660f0 sapphire* 173f94 slate* 5b7190 midnight* 161d3f",
    "purple": "7431a8 violet 8a4fd0 lavender b9a3e3 lilac c5a3d6 plum 6b2f58 mauve a87c98 "
    "aubergine* 452440 eggplant* 452440 royal* 5a2a94",
    "pink": "f28ab2 magenta cf2ca8 fuchsia d92a8c rose d95f78 blush eab8b4 coral f8796b "
    "salmon f4917c hot* f0388c baby* f6c6d4 nude* d6a08e",
    "brown": "74482a walnut 5f4028 taupe 8b7d70 auburn 7f3a22 brunette 47301f tan b98a58 "
    "chestnut* 63392a chocolate* 4e2e1e earth* 6f5137 oak* c09a66 mahogany* 5e2a1e camel* bd9462 "
    "caramel* a86c35 cognac* 9a5226 espresso* 38261e coffee* 5c4030 mocha* 7c5f4c teak* 9a6636",
    "blonde": "d8b07a blond d8b07a platinum* e2d8c0 honey* c69c58 ash* b5a68c strawberry* cf9868",
    "beige": "dcc8a4 khaki b3a374 greige bdb4a5 sand* d8c39a oatmeal* d9ceb8 stone* c2b9a8",
    "gray": "808080 charcoal 383c40 silver c0c2c5 anthracite 33373b graphite 45484c dark* 4a4c4f "
    "slate* 66727e dove* b4b2b0 steel* 78828c ash* a6a8a6",
    "white": "f4f4f4 cream f3e9cf ivory f6f1e0 off* f1eee6 snow* f8f8fa pearl* eeebe4",
    "black": "141414 jet* 0e0e10",
}  # fmt: skip


def _surfaces() -> Iterator[tuple[str, str]]:
    for hue, row in _SHADES.items():
        own, *shades = row.split()
        yield hue, own
        for shade, code in zip(shades[::2], shades[1::2], strict=True):
            yield from ((name, code) for name in (shade, shade.rstrip("*") + hue))


_SURFACES = {name: f"#{code}" for name, code in _surfaces()}

# A modifier mixes the color with black, gray or white, by this share.
_MODIFIERS = {
    "dark": (0.0, 0.4), "deep": (0.0, 0.25), "rich": (0.0, 0.12), "light": (1.0, 0.45),
    "pale": (1.0, 0.5), "pastel": (1.0, 0.55), "soft": (0.9, 0.3), "muted": (0.55, 0.35),
    "dusty": (0.62, 0.4),
} | dict.fromkeys(
    ("bright", "vivid", "vibrant", "neon", "pure", "solid", "natural", "classic", "warm"),
    (1.0, 0.0),
)  # fmt: skip

NEIGHBORS = 0.6  # in sRGB: "golden brown" is one color, and "teal orange" is two
_PAPERS = {"white": "#fff", "black": "#000"}
_PAPERS |= dict.fromkeys(("light gray", "light grey", "pale gray", "pale grey"), "#e6e6e6")
_HEX = re.compile(r"#(?:[0-9a-f]{3}){1,2}")


def parse_color(name: str) -> RGB | None:
    """sRGB for "teal", "dark red" or "#ff8800". None for anything else, "wooden" included."""
    words = name.lower().replace("-", " ").replace("grey", "gray").split()
    joined = "".join(words)
    if joined not in _SURFACES and len(words) > 1 and words[0] in _MODIFIERS:
        rest = re.split(r"[\s-]+", name.strip(), maxsplit=1)[-1]
        if (base := parse_color(with_hue(rest, ["brown"]))) is None:  # "light oak", not "dark sky"
            return None
        toward, share = _MODIFIERS[words[0]]
        red, green, blue = (value + (toward - value) * share for value in base)
        return red, green, blue
    if len(words) == 2 and joined not in (*_SURFACES, *ImageColor.colormap):
        first, second = map(parse_color, words)  # "blue-gray" is a gray, with some blue
        near = 0 if {"black", "white"} & set(words) else math.inf if "-" in name else NEIGHBORS
        if first and second and math.dist(first, second) < near:
            red, green, blue = ((one + 2 * two) / 3 for one, two in zip(first, second, strict=True))
            return red, green, blue
    spelled = _SURFACES.get(joined, joined)
    if not (_HEX.fullmatch(spelled) or spelled in ImageColor.colormap):
        return None
    red, green, blue = (value / 255 for value in ImageColor.getrgb(spelled)[:3])
    return red, green, blue


def with_hue(name: str, hues: Iterable[str] = _SHADES) -> str:
    """For words that are known to mean a color: "deep berry" is "deep berry red"."""
    shade = name.rpartition(" ")[2]
    own = [hue for hue in hues if f" {shade}* " in _SHADES[hue]]
    return f"{name} {own[0]}" if own and shade not in (*_SURFACES, *_MODIFIERS) else name


def flat_color(name: str) -> RGB | None:
    """Like `parse_color`, but for a backdrop or a margin: white is pure, and light gray pale."""
    plain = re.sub(r"^(?:(?:pure|solid|plain|bright) )+", "", name.strip().lower())
    return parse_color(_PAPERS.get(plain, plain))


def light_color(name: str) -> RGB | None:
    """Like `parse_color`, but blue is that of sky and shade: a paint's would tint lavender."""
    return parse_color("#2a8fe0" if name == "blue" else name)


def hex_code(color: RGB) -> str:
    return "#" + "".join(f"{round(255 * value):02x}" for value in color)
