"""Random shapes and colors. Maps are (C, SIDE, SIDE), and lengths are in their pixels."""

import math
import random
import string
from collections.abc import Callable
from random import gauss, uniform

import numpy as np
import torch
from PIL import Image, ImageDraw, ImageFont
from torch import Tensor

from comfyui_loupe.core.imaging import spatial
from comfyui_loupe.core.imaging.color import from_lab, to_linear
from comfyui_loupe.core.imaging.coordinates import Size

SIDE, FINE = 256, 3  # shapes are drawn this many times as large
SIZE = Size(SIDE, SIDE)
ROWS = torch.linspace(0, 1, SIDE)[None, :, None].expand(1, SIDE, SIDE)
Pen = ImageDraw.ImageDraw
Figure = Callable[[Pen], None]


def chance(share: float) -> bool:
    return random.random() < share


def tensor(image: Image.Image) -> Tensor:
    return torch.from_numpy(np.atleast_3d(np.array(image))).permute(2, 0, 1).contiguous() / 255


def noise(cells: int, channels: int = 1) -> Tensor:
    return spatial.resize(torch.randn(channels, cells, cells), SIZE, "bicubic")


def clouds(roughness: float = 0.6) -> Tensor:
    """Noise at all scales, with a deviation near 1."""
    octaves = [noise(4 << n) * roughness**n for n in range(6)]
    return torch.stack(octaves).sum(0) * math.sqrt(1 - roughness**2)


def median(values: Tensor, where: Tensor | None = None) -> Tensor:
    pixels = values.flatten(1) if where is None else values[:, where[0]]
    return pixels[:, :: 1 + pixels.shape[1] // 999].median(1).values.view(-1, 1, 1)


def any_color() -> Tensor:
    """Linear light. A third are nearly gray."""
    hue, chroma = uniform(0, math.tau), uniform(0, 9) if chance(0.3) else uniform(8, 75)
    return of_lab(uniform(8, 92), chroma * math.cos(hue), chroma * math.sin(hue)) + 0.004


def skin_color() -> Tensor:
    return of_lab(uniform(35, 80), uniform(9, 22), uniform(9, 26))


def hair_color() -> Tensor:
    light = uniform(2.5, 8.7) ** 2
    return of_lab(light, uniform(0, 0.2) * light, uniform(0, 0.5) * light)


def of_lab(*lab: float) -> Tensor:
    return to_linear(from_lab(torch.tensor(lab).view(3, 1, 1)))


def drawn(*figures: Figure, turned: bool = True) -> Tensor:
    if not figures:
        return torch.zeros(1, SIDE, SIDE)
    canvas = Image.new("L", (SIDE * FINE,) * 2)
    for figure in figures:
        figure(ImageDraw.Draw(canvas))
    return tensor((canvas.rotate(uniform(0, 360)) if turned else canvas).reduce(FINE))


def place() -> np.ndarray:
    return np.random.uniform(0.1, 0.9, 2) * SIDE


def curve(
    pen: Pen, start: np.ndarray, angle: float, length: float, width: float, bend: float = 0.7
) -> np.ndarray:
    """Returns its points. One that is finer than a drawn pixel is paler instead."""
    angles = angle + np.linspace(0, uniform(-bend, bend), 8)
    steps = np.stack([np.cos(angles), np.sin(angles)], 1) * length / 8
    points = np.cumsum([start, *steps], 0)
    ink, joint = round(255 * min(1, width * FINE)), "curve" if width > 3 else None
    pen.line((points * FINE).ravel().tolist(), ink, max(1, round(width * FINE)), joint)
    return points


def strap(pen: Pen) -> None:
    curve(pen, place(), uniform(0, 7), uniform(60, 280), uniform(1, 3.8) ** 2)


def seam(pen: Pen) -> None:
    curve(pen, place(), uniform(0, 7), uniform(50, 280), uniform(0.5, 2))


def limb(pen: Pen) -> None:
    curve(pen, place(), uniform(0, 7), uniform(80, 220), uniform(16, 50), 1.2)


def fingers(pen: Pen) -> None:
    start, width = place(), uniform(4, 13)
    step = np.array([0, width + uniform(0.7, 4)])
    for number in range(4):
        curve(pen, start + number * step, uniform(-0.1, 0.1), uniform(4, 6) * width, width)
    curve(pen, start + 1.5 * step, math.pi, 12 * width, 3.5 * width, 0.3)


def lock(pen: Pen) -> None:
    """Of hair."""
    start, wide = place(), uniform(4, 14)
    for _ in range(random.randint(15, 200)):
        at = start + np.random.randn(2) * wide
        curve(pen, at, uniform(-0.25, 0.25), uniform(30, 120), uniform(0.3, 1.4))


def letters(pen: Pen) -> None:
    lines = ["".join(random.choices(string.ascii_letters + "8&@#", k=6)) for _ in range(3)]
    font = ImageFont.load_default(FINE * uniform(2.4, 7) ** 2)
    text = "\n".join(lines[: random.randint(1, 3)])
    pen.text(tuple(place() * FINE), text, 255, font, "mm", stroke_width=random.randint(0, 3))


def knobs(pen: Pen) -> None:
    start, radius = place() * FINE, FINE * uniform(1.2, 3.5) ** 2
    for number in range(random.randint(1, 5)):
        x, y = start[0] + number * radius * 3.5, start[1]
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), 255)


def slats(pen: Pen) -> None:
    (x, y), step, length = place() * FINE / 2, FINE * uniform(2, 5) ** 2, FINE * uniform(40, 200)
    width, count = uniform(0.12, 0.65) * step, random.randint(2, 16)
    for number in range(count):
        pen.rectangle((x, y + number * step, x + length, y + number * step + width), 255)
    for end in np.linspace(0, length, random.choice((0, 2, 2, 4, 9))):
        pen.rectangle((x + end, y, x + end + width, y + count * step), 255)


def panel(pen: Pen, scale: float = 1.0) -> None:
    middle, half = place() * FINE, np.random.uniform(8, 52, 2) * FINE * scale
    if chance(0.2):
        pen.ellipse((*middle - half, *middle + half), 255)
    elif chance(0.5):
        pen.rounded_rectangle((*middle - half, *middle + half), uniform(0, 0.9) * half.min(), 255)
    else:
        angles = np.linspace(0, math.tau, random.randint(4, 7))[:-1]
        corners = np.stack([np.cos(angles), np.sin(angles)], 1) * half * 1.3
        pen.polygon((middle + corners).ravel().tolist(), 255)


def body(pen: Pen) -> None:
    for _ in range(random.randint(1, 3)):
        panel(pen, 2)


def handle(pen: Pen) -> None:
    middle, half = place() * FINE, np.random.uniform(12, 70, 2) * FINE
    width = round(min(uniform(1.2, 4.2) ** 2 * FINE, half.min() / 2))
    pen.rounded_rectangle(
        (*middle - half, *middle + half), uniform(0.1, 1) * half.min(), None, 255, width
    )


def wires(pen: Pen) -> None:
    start, angle, width = place() * (0, 0.8), gauss(0, 0.35), uniform(0.5, 1.4) ** 2
    for _ in range(random.randint(1, 5)):
        at = start + np.array([-20, uniform(-25, 25)])
        curve(pen, at, angle + gauss(0, 0.05), 1.5 * SIDE, width, 0.3)


def tree(pen: Pen) -> None:
    twist, forks = uniform(0.3, 0.7), random.randint(3, 5)

    def branch(start: np.ndarray, angle: float, length: float, width: float, left: int) -> None:
        points = curve(pen, start, angle, length, width)
        for at in (8, *random.choices(range(3, 9), k=random.randint(1, 3))) if left else ():
            shorter, thinner = length * uniform(0.5, 0.85), max(0.25, width * uniform(0.4, 0.7))
            branch(points[at], gauss(angle, twist), shorter, thinner, left - 1)

    foot = np.array([uniform(0, SIDE), uniform(0.6, 1.1) * SIDE])
    branch(foot, gauss(-math.pi / 2, 0.4), uniform(30, 110), uniform(2, 10), forks)


def hair_on(shape: Tensor) -> Tensor:
    """Fur or flyaway strands, along parts of its outline."""
    ramp = spatial.gaussian(shape, 3.0)[0]
    down, across = (one.numpy() for one in torch.gradient(ramp))
    if not len(roots := ((ramp - 0.65).abs() < 0.1).nonzero().numpy()):
        return 0 * shape

    def tuft(pen: Pen) -> None:
        near = roots[np.hypot(*(roots - random.choice(roots)).T) < uniform(15, 130)]
        lean, length = uniform(-1.5, 1.5), uniform(2.2, 7.5) ** 2
        width, bend, scatter = uniform(0.25, 1.1), uniform(0.5, 1.8) ** 2, uniform(0.1, 0.5)
        count = 3 + int(min(len(near) * uniform(0.1, 0.8) ** 3, 350))
        for y, x in near[np.random.randint(len(near), size=count)]:
            angle = math.atan2(-down[y, x], -across[y, x]) + gauss(lean, scatter)
            curve(pen, np.array([x, y]), angle, length * uniform(0.5, 1.1) ** 3, width, bend)

    return drawn(*[tuft] * random.randint(1, 4), turned=False)
