"""Small scenes in which each pixel's share of paint is known, for `fit_paint.py`.

Most are composites: real cloth in another color, with prints, straps and fingers on it, over a real
photo and through a camera's blur and JPEG. The rest are real garments, whose labels are too rough
to say anything near an edge.
"""

import io
import math
import random
import string
import sys
from collections.abc import Callable
from pathlib import Path
from random import uniform
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image, ImageDraw, ImageFont
from torch import Tensor

from comfyui_loupe.core.imaging import paint, spatial
from comfyui_loupe.core.imaging.affinity import color_odds
from comfyui_loupe.core.imaging.color import from_lab, from_linear, luminance, to_lab, to_linear
from comfyui_loupe.core.imaging.coordinates import Size
from comfyui_loupe.core.imaging.masks import distance_from
from comfyui_loupe.core.imaging.paint_net import paint_cues
from comfyui_loupe.core.imaging.spatial import gaussian

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))
import corpus
import people

SIDE, FINE = 128, 3  # of a scene; shapes are drawn this many times as large
SIZE = Size(SIDE, SIDE)
MIN_GARMENT, PLAIN = 3000, 0.8  # pixels; the share of them that could be its main color
REAL = 0.25  # of the scenes
Pen = ImageDraw.ImageDraw


class Garment(NamedTuple):
    photo: Image.Image
    mask: Image.Image
    outline: np.ndarray  # (N, 2) of x and y
    cloth: Image.Image  # the largest square in it


def chance(share: float) -> bool:
    return random.random() < share


def tensor(image: Image.Image) -> Tensor:
    return torch.from_numpy(np.atleast_3d(np.array(image))).permute(2, 0, 1).contiguous() / 255


def noise(cells: int, channels: int = 1) -> Tensor:
    return spatial.resize(torch.randn(channels, cells, cells), SIZE, "bicubic")


def median(values: Tensor, where: Tensor | None = None) -> Tensor:
    pixels = values.flatten(1) if where is None else values[:, where[0]]
    return pixels[:, ::7].median(1).values.view(-1, 1, 1)


def window(image: Image.Image, x: float, y: float, side: float) -> Tensor:
    side = min(side, *image.size)
    left = min(max(x - side / 2, 0), image.width - side)
    top = min(max(y - side / 2, 0), image.height - side)
    box = left, top, left + side, top + side
    return tensor(image.resize(SIZE, Image.Resampling.BICUBIC, box))


def drawn(*figures: Callable[[Pen], None]) -> Tensor:
    canvas = Image.new("L", (SIDE * FINE,) * 2)
    for figure in figures:
        figure(ImageDraw.Draw(canvas))
    return tensor(canvas.rotate(uniform(0, 360)).reduce(FINE))


def place() -> np.ndarray:
    return np.random.uniform(0.15, 0.85, 2) * SIDE * FINE


def curve(pen: Pen, start: np.ndarray, angle: float, length: float, width: float) -> None:
    angles = angle + np.linspace(0, uniform(-0.7, 0.7), 8)
    points = start + np.stack([np.cos(angles), np.sin(angles)], 1).cumsum(0) * length * FINE / 8
    pen.line(points.ravel().tolist(), 255, max(1, round(width * FINE)), "curve")


def strap(pen: Pen) -> None:
    curve(pen, place(), uniform(0, 7), uniform(40, 150), uniform(1, 3) ** 2)


def seam(pen: Pen) -> None:
    curve(pen, place(), uniform(0, 7), uniform(30, 150), uniform(0.5, 2))


def fingers(pen: Pen) -> None:
    start, width = place(), uniform(4, 11)
    step = np.array([0, (width + uniform(0.7, 4)) * FINE])
    for number in range(4):
        curve(pen, start + number * step, uniform(-0.1, 0.1), uniform(4, 6) * width, width)


def strands(pen: Pen) -> None:
    start = place()
    for _ in range(random.randint(8, 70)):
        at = start + np.random.randn(2) * 5 * FINE
        curve(pen, at, uniform(-0.3, 0.3), uniform(20, 70), uniform(0.3, 1.2))


def letters(pen: Pen) -> None:
    lines = ["".join(random.choices(string.ascii_letters + "8&@#", k=6)) for _ in range(3)]
    font = ImageFont.load_default(FINE * uniform(2.4, 6.5) ** 2)
    text = "\n".join(lines[: random.randint(1, 3)])
    pen.text(tuple(place()), text, 255, font, "mm", stroke_width=random.randint(0, 3))


def knobs(pen: Pen) -> None:
    start, radius = place(), FINE * uniform(1.2, 3.2) ** 2
    for number in range(random.randint(1, 5)):
        x, y = start[0] + number * radius * 3.5, start[1]
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), 255)


def stripes(pen: Pen) -> None:
    (x, y), step, length = place() / 2, FINE * uniform(3, 14), FINE * uniform(30, 120)
    width = uniform(0.2, 0.5) * step
    for number in range(random.randint(2, 10)):
        pen.rectangle((x, y + number * step, x + length, y + number * step + width), 255)


def panel(pen: Pen, scale: float = 1.0) -> None:
    middle, half = place(), np.random.uniform(6, 32, 2) * FINE * scale
    if chance(0.5):
        pen.rounded_rectangle((*middle - half, *middle + half), uniform(0, 0.9) * half.min(), 255)
    else:
        angles = np.linspace(0, 2 * math.pi, random.randint(4, 7))[:-1]
        corners = np.stack([np.cos(angles), np.sin(angles)], 1) * half * 1.3
        pen.polygon((middle + corners).ravel().tolist(), 255)


def any_color() -> Tensor:
    """Linear light. A third are nearly gray."""
    hue, chroma = uniform(0, 2 * math.pi), uniform(0, 9) if chance(0.3) else uniform(8, 75)
    lab = torch.tensor([uniform(8, 92), chroma * math.cos(hue), chroma * math.sin(hue)])
    return to_linear(from_lab(lab.view(3, 1, 1))) + 0.004


def skin_color() -> Tensor:
    return to_linear(
        from_lab(torch.tensor([uniform(35, 80), uniform(9, 22), uniform(9, 26)]).view(3, 1, 1))
    )


class Scenes:
    def __init__(self) -> None:
        self.garments = [
            garment
            for path in people.photos("people/*.jpg", reported=False)
            if not corpus.held_out(path.name)
            for garment in self._garments_in(path)
        ]
        paths = [
            path for path in corpus.photos("subjects", reported=False) if path.suffix == ".jpg"
        ]
        paths = paths[::4] + corpus.photos("regions", reported=False)
        self.photos = [Image.open(path).convert("RGB") for path in paths]

    @staticmethod
    def _garments_in(path: Path) -> list[Garment]:
        photo, labels, found = Image.open(path).convert("RGB"), people.labels_of(path), []
        lab = to_lab(tensor(photo.reduce(2)))
        for number in np.flatnonzero(np.bincount(labels.ravel()) > MIN_GARMENT):
            if people.label_names()[number] in ("null", "skin", "hair"):
                continue
            mask = torch.from_numpy(labels[::2, ::2] == number)[None]
            pixels = lab[:, None, mask[0]]
            typical = median(pixels)
            if paint.likeness(pixels, typical).mean() < PLAIN or (
                paint.certainty(pixels, typical).mean() < 0.6
            ):
                continue
            depth = distance_from(~mask)[0].numpy()
            y, x = 2 * np.array(np.unravel_index(depth.argmax(), depth.shape))
            half = max(2, int(1.3 * depth.max()) - 2)
            cloth = photo.crop((x - half, y - half, x + half, y + half))
            outline = 2 * np.argwhere(depth == 1)[:, ::-1]
            found.append(
                Garment(photo, Image.fromarray(np.uint8(labels == number) * 255), outline, cloth)
            )
        return found

    def scene(self) -> Tensor | None:
        """The cues, then the true share of paint and its weight."""
        garment = random.choice(self.garments)
        view = *(random.choice(garment.outline) + np.random.randn(2) * 15), uniform(110, 300)
        shape = (gaussian(window(garment.mask, *view), uniform(1, 2.5)) - 0.5) * 5 + 0.5
        shape, is_vehicle = shape.clamp(0, 1), False
        if is_real := chance(REAL):
            rgb = window(garment.photo, *view)
            alpha = thing = shape
            odds = color_odds(to_lab(rgb), shape, 1 - shape) * (2 * shape - 1)
            inner = spatial.erode(shape > 0.5, 2) | spatial.erode(shape < 0.5, 2)
            weight = (inner & (odds > -1)).float()
            if chance(0.4):  # a thing of several materials
                thing = thing.maximum(drawn(panel, panel) * (gaussian(odds, 2) > 1.5))
        else:
            is_vehicle = chance(0.2)
            if is_vehicle or chance(0.5):
                shape = drawn(*[lambda pen: panel(pen, 2)] * random.randint(1, 4))
            rgb, alpha, thing = self._composite(shape, is_vehicle)
            weight = torch.ones_like(alpha)
        inside = self._rough(thing)
        if (sure := inside & (alpha > 0.8)).sum() < max(300, int(inside.sum()) // 4):
            return None
        old = median(to_lab(rgb), sure)
        if is_real:  # a button or a print, which the labels count as the garment
            weight *= (alpha < 0.5) | (paint.likeness(to_lab(rgb), old) > 0.3)
        hint = None
        if is_vehicle:
            coarse = gaussian(alpha.roll((random.randint(-2, 2),) * 2, (1, 2)), uniform(2, 5))
            hint = (2 * coarse - 1) * uniform(3, 7) + noise(10) * uniform(0.5, 1.5)
        return torch.cat([paint_cues(rgb, inside, old, hint), alpha, weight])

    def _photo(self) -> Tensor:
        """Linear light. Half are from around a person."""
        if chance(0.5):
            garment = random.choice(self.garments)
            x, y = random.choice(garment.outline) + np.random.randn(2) * 60
            return to_linear(window(garment.photo, x, y, uniform(110, 250)))
        photo = random.choice(self.photos)
        x, y = np.random.rand(2) * photo.size
        return to_linear(window(photo, x, y, uniform(100, 250)))

    def _shading(self) -> Tensor:
        """A factor around 1, for each channel."""
        if chance(0.7):
            cloth = max(
                (one.cloth for one in random.sample(self.garments, 3)), key=lambda c: c.width
            )
            tiled = np.pad(np.array(cloth), ((SIDE, SIDE), (SIDE, SIDE), (0, 0)), "symmetric")
            texture = to_linear(window(Image.fromarray(tiled), SIDE, SIDE, uniform(60, 160))) + 0.01
            power, colorful = uniform(0.5, 1.1), uniform(0.2, 0.8)
        else:
            texture, power, colorful = self._photo() + 0.03, uniform(0.03, 0.4), uniform(0, 0.4)
        ratio = texture / median(texture)
        light = power * luminance(ratio).log().lerp(ratio.log(), colorful)
        return (light + noise(random.randint(2, 6)) * uniform(0.05, 0.5)).exp()

    def _painted(self, color: Tensor, shape: Tensor, is_glossy: bool) -> Tensor:
        shade = self._shading()
        rim = gaussian(1 - shape, uniform(1, 6)) * (noise(3) * 0.9 + uniform(-1.6, 0.4))
        shade = shade * rim.exp() * (1 - uniform(0, 0.85) * drawn(*[seam] * random.randint(0, 3)))
        folds = gaussian(drawn(*[strap] * random.randint(0, 3)), uniform(0.7, 2.5))
        shade = shade * (-uniform(1, 4) * folds * (noise(5) * 0.4 + 0.7).relu()).exp()
        if chance(0.25):  # the sun, which may burn it out
            shade = shade * (1 + uniform(1, 4) * (noise(6) * 2).sigmoid() ** 3)
        depth = (1 - luminance(shade)).clamp(-1, 1)
        linear = color * shade * (color / color.max()) ** (uniform(-0.25, 0.9) * depth)
        linear = (
            linear * (torch.tensor([-1, 0, 1]).view(3, 1, 1) * uniform(-0.15, 0.3) * depth).exp()
        )
        linear += (linear.amax(0) - 0.8).relu() * 0.35  # a camera fades it to white
        if is_glossy:
            mirrored = self._photo().lerp(
                torch.tensor([0.5, 0.6, 0.8]).view(3, 1, 1), uniform(0, 0.5)
            )
            linear += mirrored * noise(5).relu().square() * uniform(0.02, 0.22)
            linear += (noise(14) + noise(40) * 0.3 - 2).relu().square() * uniform(0, 2)
        return linear

    def _part(self, color: Tensor, figure: Callable[[Pen], None], is_vehicle: bool) -> Tensor:
        if figure is fingers:
            return skin_color() * self._shading()
        if figure is strands:
            return skin_color() * uniform(0.15, 0.9) ** 2 * self._shading()
        if figure is panel and chance(0.6):
            return self._photo() * (uniform(0.05, 0.6) if is_vehicle else 1)
        gray = uniform(0.4, 0.9) if chance(0.55) else uniform(0.07, 0.35) ** 2
        options = [gray * (1 + 0.08 * torch.randn(3, 1, 1))] * 4 + [any_color(), skin_color()]
        own = random.choice([*options, color.lerp(any_color(), 0.4)])
        is_seen = (to_lab(from_linear(own)) - to_lab(from_linear(color))).norm() > 14
        return (own if is_seen else any_color()) * self._shading() ** 0.6

    def _composite(self, shape: Tensor, is_vehicle: bool) -> tuple[Tensor, ...]:
        """The photo, the paint's share, and the thing's."""
        color, back = any_color(), self._photo()
        if chance(0.2):
            back = any_color() * self._shading()
        if chance(0.15):  # a ground that is hard to tell from it
            back = back * (color / (median(back) + 0.01)) ** uniform(0.5, 0.9)
        if chance(0.2):  # another thing of its color
            other = drawn(panel, strap) * ~spatial.dilate(shape > 0.5, random.randint(4, 16))
            back = back.lerp(color * self._shading() * uniform(0.5, 1.3), gaussian(other, 0.6))
        thing = shape
        if chance(0.6):  # a tie, a collar's tip or a handle, which a mask often lacks
            tie = drawn(strap, strap, seam) * spatial.dilate(shape, random.randint(4, 14))
            shape = shape.maximum(gaussian(tie, 0.5))
            thing = thing if chance(0.6) else shape
        back = back * (1 - gaussian(shape, uniform(1, 5)) * noise(3).clamp(0, 0.9))
        linear = self._painted(color, shape, is_vehicle or chance(0.3))
        rgb = from_linear(back.clamp(0, 1)).lerp(from_linear(linear.clamp(0, 1)), shape)
        alpha = shape
        figures = [panel, panel, strap, letters, letters, knobs, stripes, fingers, fingers, strands]
        chosen = random.sample(figures, random.randint(0, 3)) + [panel, panel] * is_vehicle
        for figure in chosen:
            cover = drawn(figure)
            if figure not in (fingers, strands, strap, panel) or (figure is panel and chance(0.6)):
                cover = cover * shape
            if figure in (fingers, strands, strap, panel) and not is_vehicle and chance(0.5):
                thing = thing * (1 - spatial.closed(cover, 3))
            elif figure is panel:
                thing = thing.maximum(cover)
            if figure not in (letters, stripes):
                rgb = rgb * (1 - uniform(0, 0.7) * gaussian(cover, 1.5).roll(2, 1))
            rgb = rgb.lerp(from_linear(self._part(color, figure, is_vehicle).clamp(0, 1)), cover)
            alpha = alpha * (1 - cover)
        if chance(0.25):  # the sun's shadow
            shade = torch.tensor([0.92, 1, 1.12]).view(3, 1, 1) * uniform(0.35, 0.8)
            rgb = rgb.lerp(rgb * shade, gaussian(drawn(panel, strap), uniform(0.6, 3)))
        glow = gaussian(alpha, uniform(2, 9)) * (1 - alpha) * (noise(3) * 0.2 + 0.1).relu()
        bounce = (
            glow * (from_linear(color) - luminance(from_linear(color))) * (0.4 + luminance(rgb))
        )
        return (*self._shot(rgb + bounce, alpha), thing)

    @staticmethod
    def _shot(rgb: Tensor, alpha: Tensor) -> tuple[Tensor, Tensor]:
        rgb, alpha = gaussian(torch.cat([rgb, alpha]), 0.25 + 1.1 * random.random() ** 2).split(3)
        gray = luminance(rgb)
        sharper = (gray - gaussian(gray, uniform(0.6, 1.5))) * max(0, uniform(-0.5, 1.1))
        rgb = (rgb + sharper + torch.randn_like(gray) * uniform(0, 0.012)).clamp(0, 1)
        pixels = (rgb * 255).round().byte().permute(1, 2, 0).numpy()
        options = {"quality": random.randint(65, 97), "subsampling": random.choice((0, 2, 2))}
        Image.fromarray(pixels).save(file := io.BytesIO(), "JPEG", **options)
        return tensor(Image.open(file)), alpha

    @staticmethod
    def _rough(thing: Tensor) -> Tensor:
        """As a segmenter draws it: rounded, a little off, and at times with a piece wrong."""
        field = gaussian(thing, uniform(1, 3.5)) + uniform(-0.15, 0.12)
        mask = field + (noise(12) * uniform(0, 0.15)).clamp(-0.3, 0.3) > 0.5
        if chance(0.3):
            mask ^= (
                (noise(6) > 1.2)
                & spatial.dilate(mask, 10)
                & spatial.dilate(~mask, 12)
                & (mask if chance(0.6) else ~mask)
            )
        return mask
