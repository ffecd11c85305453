"""Faults that the ranker cannot see: lamplight, noise, backlight, a tilt, a loose frame."""

from dataclasses import dataclass, replace

import torch
from torch import Tensor

from ..grounding.find import find
from ..imaging import color, denoising, lines
from ..imaging.noise import detail_box, noise_level
from ..picture.version import Version
from ..tools.tone_edit import ToneEdit
from ..values.task import Params, Task
from .dials import neutralizing
from .move import SearchMove
from .previews import small
from .samples import sample

SUBJECT, FACES, SKY = "the subject", "the faces", "the sky"

# A room is lamplit if even its least orange surfaces are this far from gray, in units of
# temperature. Wood and food are as orange as lamplight, but seldom fill 85% of a frame.
LAMPLIT, LEAST_ORANGE = 0.9, 0.85
LIT = (0.2, 0.8)  # sRGB. Shadows show no color, and a window or a lamp shows its own
LAMP_SHARE, MOST_COOLING, MOST_TINT = 0.6, 1.5, 0.3  # a room looks right a little warm
DEEP_ORANGE, PALING, LIFT = 1.2, 0.18, 0.3  # temperature, saturation, midtones
LAMP_POINTS = 3.0

# In L*. Grounding takes seconds, so it runs only where the frame hints at backlight.
DARK_HINT, BRIGHT_SURROUND = 28.0, 66.0
DARK_PART, MIN_GAP = 42.0, 28.0  # the part's brightest tenth; the gap between the medians
PART_SHARES = (0.005, 0.9)
BACKLIGHT_POINTS = 3.0

# Leveling crops the frame, so it is proposed only for an unbroken, clearly tilted horizon.
LEANS = (1.5, 8.0)  # degrees
HORIZON = 0.6  # of the mean side
LEVEL_POINTS = 3.0

FILLED = 0.65  # the share of a side that a subject gets, when the search may crop
CROP_SCALES = (0.55, 0.88)  # less loses too many pixels, and more is not worth a crop
CROP_POINTS = 3.0

# Sigmas, in levels of 255. Denoising costs fine texture, and few clean photos measure over 4.
VISIBLE, WORTH_DENOISING = 3.0, 5.0
NOISE_POINTS = 1.5  # for each level that shows
WHITE = 1.4  # coarseness. Grain that is much coarser is mostly texture: gravel, grass, a wall
DIM = 0.33  # mean luma. In a lighter source, grain without any color is sharpened texture
DARK = 0.15  # in a darker one, coarse grain is noise too
COLOR_DIFFERENCE = torch.tensor([[0.7, 0.0, -0.7]])


@dataclass(frozen=True)
class Backlit:
    """A part of a photo that can lie in shadow, and the ways to even out the light by its mask."""

    name: str
    phrase: str
    rows: tuple[float, float]  # where it usually is, as shares of the frame
    columns: tuple[float, float]
    remedies: tuple[Task, ...]
    is_the_light: bool = False  # the phrase names the bright part, and the rest is in shadow


_LIFT, _DIM = Params("exposure", 1, "slight"), Params("highlights", -1, "slight")
BACKLIT_SUBJECT = Backlit("subject", SUBJECT, (0.25, 0.875), (1 / 3, 2 / 3), (
    Task("brightness", "lift the subject out of shadow", SUBJECT, _LIFT),
    Task("brightness", "dim the background", "the background", _DIM),
))  # fmt: skip
BACKLIT_FACES = Backlit("faces", FACES, (0.2, 0.5), (0.4, 0.6), (
    Task("brightness", "lift the faces out of shadow", FACES, _LIFT),
))  # fmt: skip
BACKLIT_LAND = Backlit("land", SKY, (0.55, 1), (0, 1), (
    Task("brightness", "lift the land, and not the sky", params=_LIFT, keep=(SKY,)),
    Task("brightness", "hold back the sky", SKY, _DIM),
), is_the_light=True)  # fmt: skip
# What is sought in each scene, in order.
BACKLIT = {
    "portrait": (BACKLIT_SUBJECT, BACKLIT_FACES),
    "landscape": (BACKLIT_LAND, BACKLIT_SUBJECT),
    "urban": (BACKLIT_LAND, BACKLIT_SUBJECT),
}


def lamplit(corrected: Version) -> list[SearchMove]:
    """For a room. Its statistics alone are those of a golden hour, or of an orange subject."""
    pixels = sample(corrected)[:, 0].T
    casts = neutralizing(pixels[(pixels.amax(1) > LIT[0]) & (pixels.amin(1) < LIT[1])])
    casts = casts[casts[:, 0].argsort()]
    if len(casts) < len(pixels) / 4 or casts[int(LEAST_ORANGE * len(casts)), 0] > -LAMPLIT:
        return []
    temperature, tint = (LAMP_SHARE * casts[len(casts) // 2 :].median(0).values).tolist()
    cooling = min(-temperature, MOST_COOLING)
    tint = min(max(tint, -MOST_TINT), MOST_TINT)
    balance = ToneEdit(temperature=round(-cooling, 3), tint=round(tint, 3))
    edits = {balance: LAMP_POINTS}
    if cooling > DEEP_ORANGE:
        # Too little blue is left to balance, so it is paled too, unless the checks find it drained.
        edits[replace(balance, saturation=-PALING, midtones=LIFT)] = LAMP_POINTS + 1
    task = Task("color_tone", "remove the orange of the lamps", params=Params("balance"))
    return [
        SearchMove("lamplight", task, "fix", edit, bonus=("lamplight", points))
        for edit, points in edits.items()
    ]


def noisy(source: Version, corrected: Version) -> tuple[str, list[SearchMove]]:
    """Measured once the tone is corrected, since lifting a dark photo brings out its noise."""
    box = detail_box(small(corrected).flat, source.size)
    crop = corrected.detail(box).flat
    level, luma = noise_level(crop), color.luminance(small(source).flat).mean()
    if luma > DIM:
        level = min(level, 1.5 * noise_level(crop, COLOR_DIFFERENCE))
    if luma > DARK:
        level *= min(1.0, WHITE / denoising.measure(crop)[2]) ** 2
    level *= 255
    words = f"{'visible' if level > VISIBLE else 'low'}, σ {level:.1f} of 255"
    task = Task("denoise", "reduce the noise", author="planner")
    move = SearchMove("denoise", task, "fix", bonus=("noise", NOISE_POINTS * (level - VISIBLE)))
    return words, [move] * (level > WORTH_DENOISING)


def backlit(source: Version, corrected: Version, scene: str) -> tuple[str, list[SearchMove]]:
    """The first part that is still in shadow once the tone is corrected, and its remedies."""
    picture = small(corrected)
    lightness = color.to_lab(picture.flat)[0]
    if lightness.quantile(0.7) < BRIGHT_SURROUND:
        return "none", []
    for part in BACKLIT.get(scene, (BACKLIT_SUBJECT,)):
        spans = zip((part.rows, part.columns), lightness.shape, strict=True)
        usual = tuple(slice(int(low * side), int(high * side) + 1) for (low, high), side in spans)
        if lightness[usual].median() > DARK_HINT or not (region := find(source, part.phrase)):
            continue
        dark = (region.at(picture.size)[0] > 0.5) ^ part.is_the_light
        if not PART_SHARES[0] < dark.float().mean() < PART_SHARES[1]:
            continue
        gap = float(lightness[~dark].median() - lightness[dark].median())
        if gap > MIN_GAP and lightness[dark].quantile(0.9) < DARK_PART:
            bonus = "backlight", BACKLIGHT_POINTS
            moves = [SearchMove("backlight", task, "fix", bonus=bonus) for task in part.remedies]
            return f"the {part.name}, {gap:.0f} L* darker than the rest", moves
    return "none", []


def tilted(rgb: Tensor, scene: str) -> tuple[str, list[SearchMove]]:
    if (lean := lines.tilt(rgb)) is None:
        return "no lines to go by", []
    if abs(lean) < LEANS[0]:
        return "level", []
    words = f"leans {abs(lean):.1f}° {'counter' * (lean < 0)}clockwise"
    horizons = (
        line
        for line in lines.find_lines(rgb)
        if not line.upright and line.length > HORIZON and abs(line.lean - lean) < 0.5
    )
    if scene != "landscape" or abs(lean) > LEANS[1] or not any(horizons):
        return f'{words}; add "straighten" to the intent to level it', []
    task = Task("rotate", "level the horizon", params=Params("level"))
    return words, [SearchMove("level", task, "fix", bonus=("level", LEVEL_POINTS))]


def loosely_framed(source: Version) -> tuple[str, list[SearchMove]]:
    """A crop of the same shape, around the subject."""
    if (region := find(source, SUBJECT)) is None or (box := region.box) is None:
        return "no subject to crop to", []
    share = max(box.size.width / box.frame.width, box.size.height / box.frame.height)
    if (scale := max(share / FILLED, CROP_SCALES[0])) > CROP_SCALES[1]:
        return "the subject fills it already", []
    width, height = source.size.scaled(scale)
    shape = Params(width=width, ratio=width / height)
    task = Task("crop", "crop closer to the subject", SUBJECT, shape)
    move = SearchMove("crop", task, "fix", bonus=("framing", CROP_POINTS))
    return f"the subject spans {share:.0%} of it", [move]
