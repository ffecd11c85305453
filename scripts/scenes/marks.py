"""Photos with drawn wires, cables, dust and scratches, and with drawn poles and twigs too."""

import math
import random
from random import gauss, uniform

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from comfyui_loupe.core.imaging.color import from_linear, luminance
from comfyui_loupe.core.imaging.marks_net import marks_cues
from comfyui_loupe.core.imaging.smoothing import smoothstep
from comfyui_loupe.core.imaging.spatial import gaussian
from comfyui_loupe.core.imaging.unet import UNet

from . import drawing, photos
from .drawing import FINE, SIDE, Pen, chance, curve, drawn, noise, place
from .matte import any_sky

SEEN = 0.02  # in sRGB: a fainter mark counts neither way


def network() -> UNet:
    return UNet(inputs=9, outputs=2, depth=1)


def load() -> None:
    photos.backgrounds(), photos.things("subjects")


def scene() -> Tensor:
    """The colors, then the wires and the specks, then the weight of each."""
    rgb = photos.any_photo(190, 520)
    if chance(0.2):
        skyline = (3 * (drawing.ROWS - uniform(0.4, 1)) + 0.5 * drawing.clouds(0.7)) * 12
        rgb = from_linear(any_sky().clamp(0, 1)).lerp(rgb, skyline.clamp(0, 1))
    if chance(0.35):
        figure = random.choice((_pole, _pole, drawing.tree, drawing.slats))
        rgb = rgb.lerp(
            from_linear(drawing.any_color() * uniform(0.1, 1)), drawn(figure, turned=False)
        )
    clean, wires = rgb, torch.zeros_like(rgb[:1])
    for _ in range(random.choice((0, 1, 1, 2, 2))):
        rgb, cover = _with_wires(rgb)
        wires = wires.maximum(cover)
    if chance(0.3):  # they run behind a thing
        thing = random.choice(photos.things("subjects"))
        view = thing.view(250, 400)
        front = smoothstep(gaussian(view.of(thing.mask), 1.5), 0.6, 0.9)
        rgb, clean = (one.lerp(view.of(thing.photo), front) for one in (rgb, clean))
        wires = wires * (1 - front)
    if chance(0.15):
        rgb, clean = (luminance(one).expand_as(one) for one in (rgb, clean))
    wired, specks = rgb, torch.zeros_like(wires)
    for _ in range(random.choice((0, 0, 1, 2, 3))):
        rgb, cover = _with_specks(rgb)
        specks = specks.maximum(cover)
    truth = (3 * gaussian(torch.cat([wires, specks]), 0.7)).clamp(max=1)
    changes = torch.stack([wired - clean, rgb - wired]).abs().amax(1)
    weight = 1 - 0.9 * (truth > 0.1) * (F.max_pool2d(changes, 5, 1, 2) < SEEN)
    return torch.cat([photos.shot(rgb)[0], truth, weight])


def _pole(pen: Pen) -> None:
    for _ in range(random.randint(1, 3)):
        foot, width = np.array([uniform(0, SIDE), SIDE]), uniform(1.2, 3) ** 2
        top = curve(pen, foot, gauss(-math.pi / 2, 0.03), uniform(80, 300), width, 0)[-1]
        if chance(0.6):
            curve(
                pen, top, random.choice((0, math.pi)) + gauss(0, 0.3), uniform(12, 45), width / 1.5
            )


def _with_wires(rgb: Tensor) -> tuple[Tensor, Tensor]:
    is_slack, width = chance(0.55), uniform(1.1, 2.9) ** 2

    def cable(pen: Pen) -> None:
        for _ in range(random.choice((1, 1, 2, 3))):
            points = np.random.uniform(-0.2, 1.2, (random.randint(3, 6), 2)) * SIDE
            points = (points + place() * (near := uniform(0, 1.5))) / (1 + near)
            for _ in range(5):  # Chaikin's corner cutting
                cuts = [points[:-1] * share + points[1:] * (1 - share) for share in (0.75, 0.25)]
                points = np.stack(cuts, 1).reshape(-1, 2)
            pen.line((points * FINE).ravel().tolist(), 255, round(width * FINE), "curve")

    cover = drawn(cable) if is_slack else drawn(drawing.wires, turned=chance(0.35))
    gray = uniform(0.02, 0.3) if chance(0.55 if is_slack else 0.85) else uniform(0.3, 1)
    color = from_linear(drawing.any_color()) if chance(0.2) else gray + 0.02 * torch.randn(3, 1, 1)
    color = color * (0.15 * noise(4)).exp()
    if is_slack:
        body, shift = gaussian(cover, width / 4), (random.randint(-4, 4), random.randint(-4, 4))
        lit = body.roll((1, random.randint(-1, 1)), (1, 2)) - body
        color = color * (1 - uniform(0, 1.2) * lit) + uniform(0, 0.5) * (-lit).relu() * body
        color = color * (uniform(0, 0.5) ** 2 * noise(110)).exp()
        cast = gaussian(cover.roll(shift, (1, 2)), uniform(0.7, 3))
        rgb = rgb * (1 - max(0, uniform(-0.3, 0.6)) * cast)
        cover = gaussian(cover, uniform(0, 1.1) ** 2)
    return rgb.lerp(color.clamp(0, 1), cover * (1 if is_slack else uniform(0.3, 1))), cover


def _with_specks(rgb: Tensor) -> tuple[Tensor, Tensor]:
    size = uniform(0.65, 1.9) ** 2
    count = round(uniform(1.2, 11) ** 2 / size)

    def dust(pen: Pen) -> None:
        for _ in range(count):
            at, radius = np.random.uniform(0, SIDE, 2), size * uniform(0.4, 1.1)
            for _ in range(random.randint(1, 3)):
                middle = (at + np.random.randn(2) * radius / 2) * FINE
                pen.ellipse((*middle - radius * FINE, *middle + radius * FINE), 255)
            if chance(0.15):  # a fiber
                curve(pen, at, uniform(0, 7), uniform(4, 18), uniform(0.5, 1.2), 3)

    def scratches(pen: Pen) -> None:
        for _ in range(random.randint(1, 4)):
            at, angle, width = place(), uniform(0, 7), uniform(0.4, 1.8)
            for _ in range(random.randint(2, 14)):
                at = curve(pen, at, gauss(angle, 0.3), uniform(4, 16), width * uniform(0.5, 1.4))[
                    -1
                ]

    is_dust = chance(0.8)
    cover = gaussian(drawn(dust if is_dust else scratches), uniform(0.1, 0.7) * size * is_dust)
    if is_dust and chance(0.5):
        color = (
            rgb
            * (1 - uniform(0.25, 0.95) ** 2)
            * torch.tensor([1, 0.9, 0.75]).view(3, 1, 1) ** uniform(0, 1)
        )
    else:
        color = rgb.lerp(torch.tensor(uniform(0.85, 1)), uniform(0.28, 1) ** 2)
    return rgb.lerp(color, cover * (0.8 + 0.25 * noise(60)).clamp(0, 1)), cover


def batch(scenes: Tensor) -> tuple[Tensor, Tensor]:
    """The cues, and what `loss` needs."""
    rgb, truth = scenes.split([3, 4], 1)
    gains = (0.08 * torch.randn_like(rgb[..., :1, :1])).exp()
    return marks_cues((rgb ** math.exp(gauss(0, 0.15)) * gains).clamp(max=1)), truth


def loss(output: Tensor, truth: Tensor) -> Tensor:
    marks, weight = truth.split(2, 1)
    # The photos hold real wires that no label marks, so the cost of finding too much is bounded.
    missed, needless = -F.logsigmoid(output), 2 - 2 * (F.logsigmoid(-output) / 2).exp()
    return 20 * (weight * needless.lerp(3 * missed, marks)).mean()
