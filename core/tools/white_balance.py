"""Takes a color cast out, by an estimate of the light or by a thing that is neutral."""

import math
from contextlib import suppress
from dataclasses import replace

import torch
from torch import Tensor

from ..errors import AlreadyHolds, ModelUnavailable
from ..grounding.find import find
from ..imaging import color, illuminant
from ..imaging.skin import skin_colored
from ..picture.edits import ColorRun, Edit
from ..picture.region import Region
from ..values.task import Degree, Task
from .local_edits import RegionEdit
from .sample import sample_of
from .solving import color_shifts, tried_on
from .tinting import recentered
from .tone_edit import ToneEdit

LEAST_CAST = 1.2  # in a*b*
# Some of a cast is kept: a room without any looks cold.
CAST_SHARE: dict[Degree, float] = {"slight": 0.75, "moderate": 0.95, "strong": 1.05}
WHITE, MOST_WHITENING = 0.78, 1.8  # median luminance of a white thing; stops to get there
FAINTEST = 0.2  # of a dial. The user sees a cast, so a smaller estimate has missed it
PLAIN_CAST = 0.45  # of a dial
NO_CAST = -2.0  # log odds, since the user sees one
MIN_PORTRAIT, MIN_SKIN = 200, 0.01  # pixels of a side, and the skin's share of the picture
SKIN_WARMTH = 17.0  # the least chroma of skin that looks alive


def balancing(task: Task, pixels: Tensor) -> Edit:
    """By the thing that is said to be white or gray, or else by an estimate of the light."""
    if task.content_phrase and (found := find(task.version.scene, task.content_phrase, bare=True)):
        return _by_thing(task, pixels, found)
    is_skin = task.region is not None and skin_colored(color.to_lab(pixels)).float().mean() > 0.6
    edit = correcting(task, sample_of(task.version, None) if is_skin else pixels)
    if color_shifts([edit], pixels).norm() < LEAST_CAST * task.strength:
        raise AlreadyHolds("No color cast was found.")
    return edit


def _by_thing(task: Task, pixels: Tensor, region: Region) -> Edit:
    thing = sample_of(task.version, region)
    balance = illuminant.graying(color.to_linear(thing)).flatten(1).median(1).values.cpu()
    edit = _taking_out(balance * task.strength)
    if task.params.color != "white":
        return edit
    light = color.luminance(color.to_linear(thing)).median().item() + 1e-3
    stops = round(min(max(1.25 * math.log2(WHITE / light), 0), MOST_WHITENING), 3)
    if (illuminant.estimate(pixels) - balance).norm() < balance.norm() - PLAIN_CAST:
        return replace(edit, exposure=stops)
    # The tinge is the thing's own, and a white balance would put its opposite on all else.
    edits = recentered(thing, torch.zeros(2), 0.9), ToneEdit(exposure=stops)
    return RegionEdit(ColorRun(edits), replace(region, soft=True))


def correcting(task: Task, pixels: Tensor, toward: Tensor | None = None) -> ToneEdit:
    """By its color, pale skin is a lamplit wall. So it is looked for, and kept warm."""
    share = CAST_SHARE[task.params.degree or "moderate"] * task.strength
    edit, skin = scaled(neutralizing(pixels, toward), share), None
    if edit.temperature < -PLAIN_CAST and min(task.version.size) >= MIN_PORTRAIT:
        with suppress(ModelUnavailable):
            skin = find(task.version.scene, "skin")
    if skin is None or skin.mask.mean() < MIN_SKIN:
        return edit
    trials = [scaled(edit, step / 10) for step in range(10, 3, -1)]
    after = tried_on(sample_of(task.version, skin), trials)
    warmth = after[:, 1:].norm(dim=1).flatten(1).median(1).values.tolist()
    return trials[min(sum(one < SKIN_WARMTH for one in warmth), len(trials) - 1)]


def neutralizing(pixels: Tensor, toward: Tensor | None = None) -> ToneEdit:
    """Takes the cast out of (3, H, W) sRGB pixels. `toward`: a balance that it must resemble."""
    prior = NO_CAST * (illuminant.BALANCES.norm(dim=1) < FAINTEST)
    if toward is not None and toward.any():
        toward, pixels = toward / toward.norm(), pixels.cpu()
        least = (0.6 * illuminant.BALANCES.norm(dim=1)).clamp(min=FAINTEST)
        prior = (illuminant.BALANCES @ toward > least).log()
        tinted = toward @ illuminant.graying(color.to_linear(pixels)).flatten(1) > 1.5 * PLAIN_CAST
        if tinted.float().mean() > 0.5 and illuminant.estimate(pixels) @ toward < FAINTEST:
            pixels = pixels.flatten(1)[:, None, tinted]  # a screen or a window passed for the light
    return _taking_out(illuminant.estimate(pixels, prior))


def _taking_out(balance: Tensor) -> ToneEdit:
    temperature, tint = (round(dial, 3) for dial in balance.tolist())
    return ToneEdit(temperature=temperature, tint=tint, to_gray=1.0)


def scaled(balance: ToneEdit, factor: float) -> ToneEdit:
    temperature, tint = (round(dial * factor, 3) for dial in (balance.temperature, balance.tint))
    return replace(balance, temperature=temperature, tint=tint)
