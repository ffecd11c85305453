"""Whether a thing has the color that was named, and still its own shading."""

import colorsys
import math

import torch
from PIL import ImageColor
from torch import Tensor

from ...imaging import spatial
from ...imaging.color import from_lab
from ...imaging.palette import RGB, hex_code, parse_color
from ...values.record import Finding
from ..averages import means, medians
from ..batch import Batch
from ..case import Case, reading
from .check import check
from .color import lab_of, named_color
from .findings import failed, ramp, verified

NEUTRAL = 10.0  # chroma under which a color is called black, white or gray
HUE_NAMES = ("red", "orange", "yellow", "green", "cyan", "blue", "purple", "magenta")

# Empirical limits: see `limits.py` for their source.
NEUTRAL_SLACK = 1.3  # times `NEUTRAL`
MAX_NEUTRAL_SHIFT = 28  # L* from a named black, white or gray
OTHER_HUE = 18  # degrees from which a named hue is a rival
MAX_HUE_ERROR = 50  # degrees
RIVAL_SLACK = 1.6  # times the angle to the nearest rival hue
MIN_HUE_ERROR = 12  # degrees that are always allowed
ENOUGH_CHROMA = 12
MIN_CHROMA_SHARE = 0.45  # of the named color's
MAX_SHIFT = 50  # L* from the named color
MAX_CHROMA_GAIN = 2  # on the named color's chroma
CHROMA_SLACK = 35  # allowed on top of that
PAINTED = 0.3  # of the mean change
SMOOTH = 0.3  # mean L* texture with nothing to keep
MIN_TEXTURE_GAIN = 0.12
TEXTURE_REACH = 5  # pixels


def _hue(color: RGB) -> float:
    """HSV's, since in CIELAB pure blue lies beside purple."""
    return 360 * colorsys.rgb_to_hsv(*color)[0]


def _apart(first: float, second: float) -> float:
    return abs((first - second + 180) % 360 - 180)


def _on_screen(name: str, default: RGB) -> RGB:
    """What CSS calls by this name, which is what most programs paint."""
    if name not in ImageColor.colormap:
        return default
    red, green, blue = (value / 255 for value in ImageColor.getrgb(name)[:3])
    return red, green, blue


@check("adherence")
def color_reached(case: Case) -> Finding | None:
    if (color := named_color(case)) is None:
        return None
    name, target = case.params.color, lab_of(color)
    typical = torch.tensor(_typical_color(case))
    red, green, blue = from_lab(typical[:, None, None]).flatten().tolist()
    found = hex_code((red, green, blue))
    miss = failed(f"{case.subject} is {found}, which is not {name}")
    chroma, wanted = float(typical[1:].norm()), float(target[1:].norm())
    darker = abs(float(typical[0] - target[0]))
    if wanted < NEUTRAL:
        if chroma > NEUTRAL_SLACK * NEUTRAL or darker > MAX_NEUTRAL_SHIFT:
            return miss
    else:
        hue = _hue((red, green, blue))
        error = min(_apart(hue, _hue(reading)) for reading in (color, _on_screen(str(name), color)))
        rivals = [_hue(rgb) for other in HUE_NAMES if (rgb := parse_color(other))]
        nearest = min(_apart(hue, h) for h in rivals if _apart(h, _hue(color)) > OTHER_HUE)
        if error > min(MAX_HUE_ERROR, max(RIVAL_SLACK * nearest, MIN_HUE_ERROR)) or chroma < min(
            ENOUGH_CHROMA, MIN_CHROMA_SHARE * wanted
        ):
            return miss
        if darker > MAX_SHIFT or chroma > MAX_CHROMA_GAIN * wanted + CHROMA_SLACK:
            return miss
    distance = math.hypot(float((typical - target)[1:].norm()), darker / 2)
    return verified(f"{case.subject} is now {name} ({found})", ramp(distance, 5, 70))


@reading
def _typical_color(batch: Batch) -> list[Tensor]:
    if not batch.guessed:
        return list(medians(batch.after.lab))
    drift = batch.sampled(batch.stack.drift)  # the part that the edit took to be the thing
    return list(medians(batch.after.lab, drift >= PAINTED * means(drift)))


@check("preservation")
def texture_kept(case: Case) -> Finding | None:
    """A recolored thing keeps its shading. Black and white paint leave less room for it."""
    if named_color(case) is None or case.unlocated:
        return None
    texture, gain = _shading(case)
    if texture < SMOOTH:
        return None
    if gain < MIN_TEXTURE_GAIN:
        return failed(f"{case.subject} was painted flat, and lost its shading and texture")
    return verified(f"{case.subject} keeps {gain:.0%} of its texture", ramp(gain, 0.7, 0.1))


@reading
def _shading(batch: Batch) -> list[Tensor]:
    """How much texture there was, and the gain on it."""
    old, new = batch.stack.before.texture, batch.stack.after.texture
    # The step from the paint to what it spared is no texture, and may well turn around.
    where = batch.inside & ~spatial.dilate(~batch.stack.visible, TEXTURE_REACH)
    kept = means(old.sign() * new.clamp(-5, 5), where)
    return [means(old.abs(), where), kept / means(old.abs().clamp(max=5), where).clamp(min=1e-6)]
