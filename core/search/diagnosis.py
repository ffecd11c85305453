"""What is wrong with a photo's tone and color, and the dials that would correct it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import torch
from torch import Tensor

from ..imaging import color
from ..picture import Picture
from ..picture.version import Version
from ..runtime import remember
from ..tools.tone_edit import ToneEdit
from ..values.intent import Intent
from ..values.task import Task
from .corrector import corrections
from .cues import Cues, pairs, read_cues, standardized
from .dials import DIALS, NARROWEST, NEUTRAL, as_steps, develop, effects
from .priors import priors

PAIRS = 16384
FEATURELESS = 2.5 / 255  # between the darkest and the lightest value of every channel
NOTICED = 1.5  # ΔE
SURE = {"midtones-": 0.4, "saturation-": 0.25}  # beyond these, only UNSURE_SHARE is made
SURE_LIFT, MIDDLE_GRAY, UNSURE_SHARE = 0.65, 0.52, 0.25
HELD = 0.7  # where no more than this share of a correction is made, no other move goes that way
TASTE = 4.0  # ΔE. Smaller corrections moved good photos more than they mended spoiled ones

# How much of a correction may be made: by dial, or with + or - for one direction of it.
Shares = Mapping[str, float]
_WAYS = tuple(dial + sign for dial in DIALS for sign in "+-")


@dataclass(frozen=True)
class SceneLight:
    """Lighting that the photographer intended. The named corrections are scaled down for it."""

    words: str
    chances: tuple[float, float]  # the chances at which it starts to count, and counts in full
    shares: Shares
    medians: tuple[float, float] = (0, 100)  # the median L* that such a picture can have


_BALANCE = {"temperature": 0.15, "tint": 0.3}
LIGHTS = {
    "night": SceneLight(
        "a night scene stays dark",
        (0.2, 0.5),
        {"white": 0.4, "midtones+": 0.15, **_BALANCE},
        (0, 40),
    ),
    "black": SceneLight(
        "a black background stays black", (0.45, 0.75), {"midtones+": 0.25}, (0, 15)
    ),
    "white": SceneLight(
        "snow or a white background stays white",
        (0.15, 0.4),
        {"midtones-": 0.15, "contrast": 0.5},
        (62, 100),
    ),
    "sunset": SceneLight(
        "the light stays warm",
        (0.5, 0.8),
        {"temperature-": 0.05, "tint": 0.2, "saturation-": 0.2, "midtones+": 0.4, "white": 0.7},
    ),
    "sky": SceneLight("the sky stays blue", (0.2, 0.5), {"temperature+": 0.1, "saturation-": 0.1}),
    "fog": SceneLight(
        "fog stays soft", (0.7, 0.95), {"black": 0.5, "midtones-": 0.4, "saturation": 0.4}
    ),
    "toned": SceneLight("its tint is kept", (0.7, 0.95), {**_BALANCE, "saturation": 0.2}),
    "drawn": SceneLight("it is not a photo", (0.7, 0.95), dict.fromkeys(DIALS, 0.0)),
}

# The corrections that would work against a request of each kind and direction.
_OPPOSING_DIALS = {
    ("brightness", -1): ("white", "midtones+"),
    ("brightness", 1): ("midtones-",),
    ("contrast", -1): ("black", "contrast+"),
    ("contrast", 1): ("contrast-",),
    ("saturation", -1): ("saturation+",),
    ("saturation", 1): ("saturation-",),
    ("color_tone", 1): ("temperature-",),
    ("color_tone", -1): ("temperature+",),
}
_MAIN_DIALS = {
    "brightness": "midtones",
    "contrast": "contrast",
    "saturation": "saturation",
    "color_tone": "temperature",
}
# The corrections that a limit on each kind rules out.
_LOCKED_DIALS = {
    "brightness": ("black", "white", "midtones"),
    "contrast": ("black", "contrast"),
    "saturation": ("saturation",),
    "color_tone": ("temperature", "tint"),
}


def is_featureless(picture: Picture) -> bool:
    pixels = pairs(picture, PAIRS).flatten(1)
    return bool((pixels.amax(1) - pixels.amin(1)).max() < FEATURELESS)


def cues_of(version: Version) -> Cues:
    def read() -> Cues:
        cues = read_cues(pairs(version.preview(), PAIRS)[None])
        return cues._replace(features=standardized(cues.features, priors("cues")))

    return remember(("cues", version.digest), read)


def full_range(version: Version) -> ToneEdit:
    cues = cues_of(version)
    black, white = cues.darkest[..., 1].min().item(), cues.brightest[..., 1].max().item()
    return ToneEdit(black=round(black, 3), white=round(max(white, black + NARROWEST), 3))


def likely_dials(version: Version) -> Tensor:
    """(7,): the correction that the statistics alone ask for."""
    return corrections(priors("corrector"), cues_of(version)).dials.mean(0)[0]


def for_lighting(chances: Mapping[str, float], stretched: Tensor) -> tuple[Shares, list[str]]:
    """The shares that intended lighting leaves, and a note on each kind of it."""
    median, preserved = color.to_lab(stretched)[0].median().item(), []
    shares = dict.fromkeys(_WAYS, 1.0)
    for name, light in LIGHTS.items():
        low, high = light.chances
        sure = min(max((chances.get(name, 0.0) - low) / (high - low), 0.0), 1.0)
        if sure and light.medians[0] <= median <= light.medians[1]:
            for way in _WAYS:
                shares[way] *= 1 - sure * (1 - share_of(way, light.shares))
            preserved += [light.words] * (sure > 0.5)
    return shares, preserved


def for_caution(dials: Tensor, pixels: Tensor) -> Shares:
    """Large changes of the midtones, and large losses of color, are made only in part.

    High-key and low-key photos have the statistics of washed-out and dark ones. And gray is
    nearest to an uncertain color in ΔE, but does not look it.
    """
    wanted = dict(zip(DIALS, dials.tolist(), strict=True))
    leveled = dials.where(torch.arange(len(DIALS)) < DIALS.index("midtones"), NEUTRAL)
    median = (develop(pixels[None], leveled[None])[0, 0].median() / 100).clamp(0.01, 0.99)
    to_middle = math.log2(math.log(median) / math.log(MIDDLE_GRAY))
    # A photo that has whites of its own was not taken in the dark.
    lift = max(min(to_middle, SURE_LIFT / wanted["white"]), SURE["midtones-"])
    shares = {}
    for way, sure in {**SURE, "midtones+": lift}.items():
        if (amount := wanted[way[:-1]] * (1 if way[-1] == "+" else -1)) > sure:
            shares[way] = UNSURE_SHARE + (1 - UNSURE_SHARE) * sure / amount
    if min(shares.get("midtones-", 1), shares.get("midtones+", 1)) <= HELD:
        shares["contrast-"] = 0.0  # or flattening would make the change that was held back
    return shares


def for_intent(intent: Intent) -> Shares:
    """None of the dials that the intent locks, or that would work against a request."""
    barred = [dial for kind in intent.locked_kinds for dial in _LOCKED_DIALS[kind]]
    for request in intent.tasks:
        if not request.target and request.params.control not in ("highlights", "shadows", "cast"):
            barred += _OPPOSING_DIALS.get((request.kind, request.params.direction or 0), ())
    return dict.fromkeys(barred, 0.0)


def share_of(way: str, shares: Shares) -> float:
    return shares.get(way[:-1], shares.get(way, 1.0))


def way_of(task: Task) -> str:
    """The dial and direction that a tone task is most like."""
    return _MAIN_DIALS[task.kind] + "-+"[task.params.direction == 1]


def held_back(dials: Tensor, shares: Shares) -> Tensor:
    ways = (dial + "-+"[up] for dial, up in zip(DIALS, (dials > NEUTRAL).tolist(), strict=True))
    return NEUTRAL.lerp(dials, torch.tensor([share_of(way, shares) for way in ways]))


def is_matter_of_taste(dials: Tensor, pixels: Tensor) -> bool:
    """True if the dials hardly move (3, 1, N) pixels."""
    corrected = develop(pixels[None], dials[None])[0]
    return bool(color.delta_e(corrected, color.to_lab(pixels)).mean() < TASTE)


def findings(dials: Tensor, pixels: Tensor) -> dict[str, str]:
    """Exposure, range, cast and color in words, for (3, 1, N) pixels of the picture."""
    effect = effects(pixels, dials)
    steps = {name: edit for name, edit in as_steps(dials).items() if effect[name] > NOTICED}
    levels, tones, balance, colors = (
        steps.get(name, ToneEdit()) for name in ("levels", "midtones", "balance", "saturation")
    )
    exposure = ["underexposed"] * (levels.white < 0.93 and 1 - levels.white > 2 * levels.black)
    exposure += ["dark midtones" if tones.midtones > 0 else "washed out"] * bool(tones.midtones)
    flat = levels.black > 0.04 or "contrast" in steps
    cast = ("blue", "yellow")[balance.temperature < 0]
    if abs(balance.tint) > 1.3 * abs(balance.temperature):
        cast = ("green", "magenta")[balance.tint < 0]
    return {
        "exposure": ", ".join(exposure) or "good",
        "range": "flat" if flat else "good",
        "cast": cast if "balance" in steps else "none",
        "color": ("garish", "dull")[colors.saturation > 0] if colors.saturation else "good",
    }
