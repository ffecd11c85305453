"""What "a bit", a plain request and "a lot" mean. Tools aim at these and the judge measures them.

Exact amounts need no table: a stop doubles linear light below the roll-off, and a percentage scales
mean L* (brightness), the deviation of L* (contrast) or mean chroma (saturation).
"""

from .task import Degree, Params

LIGHTNESS_SHIFT: dict[Degree, float] = {"slight": 5.0, "moderate": 10.0, "strong": 18.0}  # mean L*
CONTRAST_GAIN: dict[Degree, float] = {"slight": 1.1, "moderate": 1.2, "strong": 1.38}  # of its σ
CHROMA_GAIN: dict[Degree, float] = {"slight": 1.2, "moderate": 1.38, "strong": 1.7}
COLOR_SHIFT: dict[Degree, float] = {"slight": 4.0, "moderate": 8.0, "strong": 14.0}  # in a*b*
ZOOM: dict[Degree, float] = {"slight": 1.2, "moderate": 1.5, "strong": 2.2}
LIGHT_STRENGTH: dict[Degree, float] = {"slight": 0.6, "moderate": 1.0, "strong": 1.35}
HUE_SHIFT: dict[Degree, float] = {"slight": 8.0, "moderate": 16.0, "strong": 30.0}  # degrees

WELL_EXPOSED = 50.0  # mean L*
DAYLIGHT_KELVIN = 6500.0
WARM = (0.3, 0.954)  # the direction of "warmer" in a*b*, along the daylight locus


# Photos that were published have a mean L* of 48, a σ of 23 and a mean chroma of 15 (medians of 351
# from COCO, DUTS and Kodak). A vague amount grows with what a picture lacks of those.
USUAL_DEVIATION, USUAL_CHROMA = 21.0, 14.0
WELL_LIT = 80.0  # L*, 1.5 σ above the mean
OVEREXPOSED = 66.0  # mean L*
MOST_LACK = 36.0  # L*
PART_SHIFT = 2.5  # L* more for a part, as the eye has the rest of the picture to compare it with
READABLE = 44.0  # mean L* from which a thing shows its detail
DARK_SHARE = 0.35  # of the pixels: those that count as a picture's shadows
LACK_MADE_UP: dict[Degree, float] = {"slight": 0.25, "moderate": 0.55, "strong": 0.45}
ROOM_USED: dict[Degree, float] = {"slight": 0.18, "moderate": 0.28, "strong": 0.45}


def lightness_shift(degree: Degree, way: int, mean: float, deviation: float, part: bool) -> float:
    """By how much mean L* should move: more for what is dark, and less for what is bright."""
    shift, room = LIGHTNESS_SHIFT[degree], 100 - mean if way > 0 else mean
    if way < 0:
        lack = LACK_MADE_UP[degree] * max(mean - OVEREXPOSED, 0)
        return min(1.4 * shift + lack, 0.42 * room) if part else min(shift + lack, 0.5 * room)
    lack = max(READABLE - mean, 0 if part else WELL_LIT - (mean + 1.5 * deviation), 0)
    shift = min(shift + PART_SHIFT * part, (1 + 0.5 * part) * ROOM_USED[degree] * room)
    return shift + LACK_MADE_UP[degree] * min(lack, MOST_LACK)


def shadow_shift(degree: Degree, dark: float) -> float:
    """By how much shadows of this mean L* should rise."""
    shift = LIGHTNESS_SHIFT[degree] + LACK_MADE_UP[degree] * max(0.6 * READABLE - dark, 0)
    return shift * min(max((80 - dark) / 50, 0.2), 1)


def tone_map_shift(degree: Degree, mean: float, deviation: float) -> float:
    """For a room: its windows are held, so it can take more than a whole picture."""
    return lightness_shift(degree, 1, mean, deviation, False) + LIGHTNESS_SHIFT[degree] / 4


def contrast_gain(degree: Degree, way: int, mean: float, deviation: float, part: bool) -> float:
    """More for a flat picture, and less for one that is stark already."""
    if way < 0:
        return CONTRAST_GAIN[degree]
    deviation, starkest = max(deviation, 1e-3), max(mean * (100 - mean), 0) ** 0.5
    room = min(max(starkest / deviation - 1, 0.3), 1.0)
    lack = 1.0 if part else min(max(USUAL_DEVIATION / deviation, 1.0), 2.0)
    return CONTRAST_GAIN[degree] ** (room * lack)


def chroma_gain(degree: Degree, way: int, chroma: float, part: bool) -> float:
    """Less for a picture that is vivid already. One thing, or one color, may be more vivid."""
    room, (least, most) = USUAL_CHROMA / max(chroma, 1e-3), (0.9, 1.45) if part else (0.6, 1.15)
    return CHROMA_GAIN[degree] ** (min(max(most * room, least), most) if way > 0 else 1.0)


def exact_factor(params: Params) -> float | None:
    """What "by 20%" or "twice" multiplies by. None for a vague amount, or another unit."""
    if params.amount is None or params.unit not in ("percent", "times"):
        return None
    if params.unit == "percent":
        return max(0.0, 1 + (params.direction or 1) * params.amount / 100)
    return 1 / params.amount if params.direction == -1 and params.amount > 1 else params.amount
