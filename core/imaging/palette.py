"""Color names, as people use them for paint and clothes."""

import re

from PIL import ImageColor

RGB = tuple[float, float, float]

# CSS lacks these names, or gives them saturated screen colors that no real surface has.
_SURFACES = {
    "red": "#c81e1e", "green": "#2e9440", "blue": "#1f56c4", "yellow": "#f2cf1d",
    "orange": "#f07f13", "purple": "#7431a8", "violet": "#8a4fd0", "pink": "#f28ab2",
    "brown": "#74482a", "black": "#141414", "white": "#f4f4f4", "cyan": "#1fc0d6",
    "magenta": "#cf2ca8", "lime": "#8fd42a", "navy": "#18275c", "navyblue": "#18275c",
    "beige": "#dcc8a4", "cream": "#f3e9cf", "burgundy": "#701c30", "mint": "#a2e3c0",
    "mintgreen": "#a2e3c0", "emerald": "#119663", "emeraldgreen": "#119663", "scarlet": "#e02a14",
    "lavender": "#b9a3e3", "lilac": "#c5a3d6", "peach": "#f9bd98", "mustard": "#d1a321",
    "amber": "#f0a713", "charcoal": "#383c40", "rose": "#e0607e", "gold": "#d6ab32",
    "golden": "#d6ab32", "ginger": "#b85c22", "olivegreen": "#66702b", "babyblue": "#a5cdf0",
    "sage": "#9caf88", "sagegreen": "#9caf88", "terracotta": "#c1664a", "taupe": "#8b7d70",
    "rust": "#a4471f", "blush": "#eab8b4", "offwhite": "#f1eee6", "cobalt": "#1446a8",
    "lightblue": "#9cc4ec", "dustypink": "#d3a0a4", "blonde": "#d9bb83", "blond": "#d9bb83",
    "auburn": "#7f3a22", "coralpink": "#f88379", "berryred": "#9b1b3c", "winered": "#722030",
    "cherryred": "#b3122b", "brickred": "#9c3a2a", "rubyred": "#a3123a", "autumngold": "#cf9420",
    "earthbrown": "#6f5137", "chestnutbrown": "#6b3a24", "chocolatebrown": "#4e2e1e",
    "lemonyellow": "#f5e642", "burntorange": "#c4561a", "walnut": "#5f4028",
}  # fmt: skip

# A shade may be followed by its hue, which adds nothing: "mustard yellow" is mustard.
_SHADES = {
    "yellow": "mustard amber golden", "gray": "charcoal silver", "pink": "blush salmon rose",
    "red": "burgundy scarlet crimson rust", "blue": "cobalt teal turquoise", "white": "cream ivory",
    "purple": "lavender lilac plum", "brown": "walnut taupe", "orange": "rust terracotta",
}  # fmt: skip

# A modifier mixes the color with black or white, by this share.
_MODIFIERS = {
    "dark": (0.0, 0.4), "deep": (0.0, 0.25), "light": (1.0, 0.45), "pale": (1.0, 0.6),
    "pastel": (1.0, 0.55), "soft": (1.0, 0.3), "bright": (1.0, 0.0), "vivid": (1.0, 0.0),
    "vibrant": (1.0, 0.0), "neon": (1.0, 0.0), "pure": (1.0, 0.0), "solid": (1.0, 0.0),
}  # fmt: skip

_PAPERS = {"white": "#fff", "black": "#000", "light gray": "#e6e6e6", "light grey": "#e6e6e6"}
_HEX = re.compile(r"#(?:[0-9a-f]{3}){1,2}")


def parse_color(name: str) -> RGB | None:
    """sRGB for "teal", "dark red" or "#ff8800". None for anything else, "wooden" included."""
    words = name.lower().replace("-", " ").replace("grey", "gray").split()
    joined = "".join(words)
    if joined not in _SURFACES and len(words) > 1 and words[0] in _MODIFIERS:
        base = parse_color(re.split(r"[\s-]+", name.strip(), maxsplit=1)[-1])
        if base is None:
            return None
        toward, share = _MODIFIERS[words[0]]
        red, green, blue = (value + (toward - value) * share for value in base)
        return red, green, blue
    if len(words) == 2 and words[0] in _SHADES.get(words[1], "").split():
        return parse_color(words[0])
    if len(words) == 2 and "-" in name and joined not in (*_SURFACES, *ImageColor.colormap):
        first, second = map(parse_color, words)  # "blue-gray" is a gray, with some blue
        if first and second and not {"black", "white"} & set(words):
            red, green, blue = ((one + 2 * two) / 3 for one, two in zip(first, second, strict=True))
            return red, green, blue
    spelled = _SURFACES.get(joined, joined)
    if not (_HEX.fullmatch(spelled) or spelled in ImageColor.colormap):
        return None
    red, green, blue = (value / 255 for value in ImageColor.getrgb(spelled)[:3])
    return red, green, blue


def flat_color(name: str) -> RGB | None:
    """Like `parse_color`, but for a backdrop or a margin: white is pure, and light gray pale."""
    plain = re.sub(r"^(?:(?:pure|solid|plain|bright) )+", "", name.strip().lower())
    return parse_color(_PAPERS.get(plain, plain))


def light_color(name: str) -> RGB | None:
    """Like `parse_color`, but blue is that of sky and shade: a paint's would tint lavender."""
    return parse_color("#2a8fe0" if name == "blue" else name)


def hex_code(color: RGB) -> str:
    return "#" + "".join(f"{round(255 * value):02x}" for value in color)
