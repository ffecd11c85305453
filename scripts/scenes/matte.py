"""Things and skylines whose alpha is known.

Most are composites. The rest are photos with drawn masks, which are too rough to say anything near
an edge.
"""

import math
import random
from random import gauss, uniform

import torch
import torch.nn.functional as F
from torch import Tensor

from comfyui_loupe.core.imaging import spatial
from comfyui_loupe.core.imaging.color import from_linear, luminance, to_linear
from comfyui_loupe.core.imaging.matte_net import matte_cues
from comfyui_loupe.core.imaging.spatial import gaussian
from comfyui_loupe.core.imaging.spreading import spread
from comfyui_loupe.core.imaging.unet import UNet

from . import drawing, photos
from .drawing import ROWS, SIDE, any_color, chance, clouds, drawn, median, noise, of_lab

SKYLINES, REAL = 0.33, 0.3  # of all scenes, and of the others


def network() -> UNet:
    return UNet(inputs=18, outputs=1, depth=2)


def load() -> None:
    photos.backgrounds(), [photos.things(folder) for folder in ("subjects", "people", "mattes")]


def scene() -> Tensor:
    """The colors, the rough mask, the trees, whether it is a skyline, the alpha and its weight."""
    if chance(SKYLINES):
        return _skyline()
    cell = uniform(1.3, 4.2)
    rgb, alpha, weight = _real() if chance(REAL) else _composite()
    seen = alpha if chance(0.6) else spatial.opened(alpha, 1)
    return torch.cat([rgb, photos.rough(seen, cell), 0 * alpha, 0 * alpha, alpha, weight])


def _any_thing() -> tuple[Tensor, Tensor, float]:
    """Its colors, its mask, and how much it was enlarged."""
    folder, most = ("people", 520) if chance(0.2) else ("subjects", 380)
    thing = random.choice(photos.things(folder))
    view = thing.view(most / 2.6, most)
    return view.of(thing.photo), view.of(thing.mask), SIDE / view.side


def _real() -> tuple[Tensor, Tensor, Tensor]:
    if chance(0.12):
        thing = random.choice(photos.things("mattes"))
        view = thing.view(200, 700)
        return view.of(thing.photo), (alpha := view.of(thing.mask)), torch.ones_like(alpha)
    rgb, mask, scale = _any_thing()
    alpha = ((gaussian(mask, 0.8 * scale) - 0.5) * 2 * scale + 0.5).clamp(0, 1)
    return rgb, alpha, 0.1 + 0.9 * (2 * gaussian(mask, 1.5 * scale) - 1) ** 6


def _lifted() -> tuple[Tensor, Tensor, Tensor]:
    """A thing's colors, continued past its edge; its shape; and what was around it."""
    rgb, mask, scale = _any_thing()
    ramp = gaussian(mask, 1.6 * scale)
    shape = ((ramp - 0.72) * 4.5 * scale + 0.5).clamp(0, 1)
    gone = spatial.dilate(mask, round(3 * scale)) > 0.2
    other = spatial.gaussian(photos.any_photo(), 0.5)
    around = spread(rgb, (~gone).float()) + gaussian(gone.float(), 2) * (other - gaussian(other, 4))
    return spread(rgb, shape.round()), shape, around.clamp(0, 1)


def _shaded(color: Tensor) -> Tensor:
    texture = photos.any_light() + 0.02
    light = luminance(texture / median(texture)) ** uniform(0.05, 0.6) * (0.3 * noise(3)).exp()
    return from_linear((color * light).clamp(0, 1))


def _composite() -> tuple[Tensor, Tensor, Tensor]:
    fore, alpha, around = _lifted()
    if chance(0.1):
        thing = random.choice(photos.things("mattes"))
        view = thing.view(200, 700)
        alpha = view.of(thing.mask)
        fore = spread(view.of(thing.photo), alpha**6)[torch.randperm(3)] ** uniform(0.5, 1.3)
    elif chance(0.25):  # a product
        alpha, fore = drawn(drawing.body), _shaded(any_color())
        for figure in random.sample((drawing.panel, drawing.letters, drawing.knobs), 2):
            fore = fore.lerp(photos.any_photo() if chance(0.5) else any_color(), drawn(figure))
        rim = gaussian(1 - alpha, uniform(1, 8)) * (noise(3) + uniform(-1, 0.5))
        fore = (fore * rim.exp()).clamp(0, 1)
    if chance(0.35):
        figures = drawing.handle, drawing.handle, drawing.strap, drawing.slats, drawing.fingers
        part = drawn(*random.choices(figures, k=random.randint(1, 3)))
        colors = _shaded(to_linear(median(fore)) if chance(0.6) else any_color())
        fore, alpha = colors.lerp(fore, alpha.round()), alpha.maximum(part)
    if chance(0.4):
        fore, alpha = _hairy(fore, alpha)
    if chance(0.2):  # out of focus in places
        alpha = alpha.lerp(gaussian(alpha, uniform(1, 3.5)), (noise(3) + 0.5).clamp(0, 1))
    back = _backdrop(fore, alpha, around)
    bounce = gaussian(1 - alpha, uniform(1, 5)) * (noise(3) * 0.3 + uniform(-0.3, 0.4)).relu()
    fore = fore.lerp(gaussian(back, 6), bounce.clamp(max=0.3))
    rgb, alpha = photos.shot(back.lerp(fore, alpha), alpha)
    return rgb, alpha, torch.ones_like(alpha)


def _hairy(fore: Tensor, shape: Tensor) -> tuple[Tensor, Tensor]:
    """Strands take the thing's own color, or it gets a head of hair."""
    if chance(0.45):
        streaks = drawn(*[drawing.lock] * 3) * uniform(-0.3, 0.9) + 0.2 * noise(5)
        head = (4 * noise(3) + 2).clamp(0, 1)
        fore = fore.lerp(from_linear(drawing.hair_color()) * streaks.exp(), head)
    strands = drawing.hair_on(shape)
    fluff = gaussian(shape, uniform(0.7, 4)) * (1 + uniform(0, 0.6) * noise(128))
    soft = shape.lerp(fluff.clamp(0, 1), (4 * gaussian(strands, 6)).clamp(max=1) * (1 - shape))
    lit = (strands * (1 - gaussian(shape, 3)) * gauss(0.1, 0.3) + 0.1 * strands * noise(64)).exp()
    return (fore * lit).clamp(0, 1), 1 - (1 - soft) * (1 - strands * uniform(0.6, 1))


def _backdrop(fore: Tensor, alpha: Tensor, around: Tensor) -> Tensor:
    back = around if chance(0.3) else photos.any_photo()
    if chance(0.22):  # a studio
        color = torch.rand(3, 1, 1) ** 2 if chance(0.4) else torch.ones(3, 1, 1) * uniform(0.6, 1.1)
        back = color * (uniform(0, 0.1) * noise(3)).exp()
    elif chance(0.25) and alpha.max() > 0.5:  # hard to tell from the thing
        back = back + (median(fore, alpha > 0.5) - median(back)) * uniform(0.4, 0.9)
    if chance(0.3):  # things behind it, often in its own color
        figure = random.choice((drawing.strap, drawing.wires, drawing.tree, drawing.slats))
        cover = (
            drawn(figure) if chance(0.6) else (3 * noise(random.randint(30, 130)) - 2).clamp(0, 1)
        )
        back = back.lerp(median(fore) if chance(0.6) else _shaded(any_color()), cover)
    back = gaussian(back, random.choice((0, 0, 0, 0.7, 1.5, 4, 12)))
    if chance(0.5):
        cast = alpha.roll((random.randint(-12, 12), random.randint(-12, 12)), (1, 2))
        back = back * (1 - gaussian(cast, uniform(1, 3) ** 2) * (noise(3) + 0.3).clamp(0, 0.85))
    return back.clamp(0, 1)


def any_sky() -> Tensor:
    """Linear light, which may be above white."""
    top = of_lab(uniform(35, 80), uniform(-8, 8), uniform(-48, -12))
    low = of_lab(uniform(70, 98), uniform(-5, 3), uniform(-18, 4))
    if chance(0.4):
        top = low = of_lab(uniform(55, 100), gauss(0, 2), gauss(-3, 4))
    elif chance(0.15):
        low = of_lab(uniform(55, 90), uniform(0, 30), uniform(10, 55))
    sky = top.lerp(low, (ROWS * uniform(0.2, 1.6) + gauss(0, 0.2) + 0.1 * noise(2)).clamp(0, 1))
    if chance(0.65):
        field = spatial.resize(
            clouds(uniform(0.5, 0.7))[..., : random.randint(70, SIDE)], drawing.SIZE
        )
        shade = (uniform(0, 0.5) * (field.roll(5, 1) - field + 0.5 * clouds(0.5))).exp()
        cloud = of_lab(uniform(50, 100), gauss(0, 2), gauss(-2, 4)) * shade
        sky = sky.lerp(cloud, (field * uniform(0.4, 4) + gauss(0, 0.8)).clamp(0, 1))
    if chance(0.3):  # haze, low behind trees
        haze = (ROWS - uniform(0.3, 0.7) + 0.1 * noise(3)) * uniform(2, 12)
        sky = sky.lerp(torch.ones(3, 1, 1), haze.clamp(0, uniform(0.3, 0.75)))
    if chance(0.15):  # forms that no noise has
        forms = luminance(gaussian(photos.any_photo(), uniform(1, 4)))
        sky = sky * (uniform(0.2, 0.8) * (forms - forms.mean())).exp()
    return sky * (uniform(1, 2.2) if chance(0.2) else 1)


def _leaves() -> Tensor:
    crown = 1.3 * noise(random.randint(3, 6)) + 0.5 * noise(14) + 4 * (ROWS - uniform(0.3, 0.9))
    crown = crown.flip(1) if chance(0.15) else crown
    grain = noise(random.randint(50, 220)) + 0.7 * noise(random.randint(20, 50))
    density = crown.clamp(max=uniform(0.5, 3)) + uniform(0.3, 1) * grain
    if chance(0.3):  # far twigs, of which each pixel holds several
        return (uniform(0.2, 0.5) * (crown + 0.5) * (uniform(0.2, 0.5) * grain).exp()).clamp(0, 1)
    return (density * uniform(0.8, 3) + 0.5).clamp(0, 1) * (crown + 1.5).clamp(0, 1)


def _skyline() -> Tensor:
    """Its alpha is what is not sky."""
    sky = any_sky()
    ridge = ROWS - uniform(0.4, 1.15) + uniform(0, 0.15) * clouds(0.5)[:, :1]
    ground = (ridge * SIDE + 0.5).clamp(0, 1)
    layers = [(photos.any_light().lerp(sky.clamp(max=1), uniform(0, 0.85) ** 3), ground)]
    for _ in range(random.randint(0, 2)):
        fore, shape, _ = _lifted()
        if chance(0.5):  # a roof, as pale as the sky or not
            shape, pale = drawn(drawing.body, turned=chance(0.3)), median(sky) * uniform(0.5, 1.2)
            fore = _shaded(
                pale * (0.06 * torch.randn(3, 1, 1)).exp() if chance(0.5) else any_color()
            )
            fore = fore.lerp(photos.any_photo(), drawn(drawing.slats, drawing.panel, drawing.knobs))
        layers.append((to_linear(fore.clamp(0, 1)), shape))
    if chance(0.5):  # a wall or a deck that has the sky's color, but other shading
        painted = drawn(drawing.panel, drawing.panel) * spatial.erode(layers[-1][1], 2)
        tint = uniform(0.1, 0.35) * noise(random.randint(3, 12)) + 0.03 * torch.randn(3, 1, 1)
        layers.append((median(sky) * (tint - 0.1).exp(), painted))
    solid = torch.stack([shape for _, shape in layers]).amax(0)
    plants = drawn(*[drawing.tree] * random.choice((0, 0, 1, 1, 2, 3)), turned=chance(0.2))
    plants = plants.maximum(_leaves()) if chance(0.55) else plants
    green = of_lab(uniform(2.2, 8.5) ** 2, uniform(-22, 10), uniform(2, 35))
    green = green * (uniform(0.2, 0.9) * clouds(0.9)).exp() * (0.15 * noise(30, 3)).exp()
    layers.insert(random.randrange(len(layers) + 1), (green.clamp(max=0.8), plants))
    bars = 0 * solid
    for figure in (drawing.wires, drawing.slats, drawing.strap):
        if chance(0.2):
            bars = drawn(*[figure] * random.randint(1, 3))
            layers.append((to_linear(_shaded(any_color() * uniform(0.1, 1) + chance(0.2))), bars))
    power = uniform(0.45, 1)  # a lens mixes light, and a reduction mixes sRGB
    light, alpha = sky**power, 0 * solid
    for colors, shape in layers:
        light, alpha = light.lerp(colors**power, shape), 1 - (1 - alpha) * (1 - shape)
    light = light ** (1 / power)
    light = light + gaussian(sky * (1 - alpha), uniform(1, 4)) * alpha * uniform(0, 0.3) ** 2
    rgb, alpha = photos.shot(from_linear(light.clamp(0, 1)), alpha)
    crowns = gaussian(plants.maximum(bars), uniform(5, 18))
    cell = uniform(1.5, 4.5)
    seen = spatial.opened(alpha, round(cell / 2)).maximum(crowns > uniform(0.07, 0.5))
    trees = (gaussian(plants, 16) * uniform(0, 6) * (0.4 * noise(5)).exp() + 0.1 * noise(4)).clamp(
        0, 1
    )
    ones = torch.ones_like(alpha)
    return torch.cat([rgb, photos.rough(seen, cell), trees, ones, alpha, ones])


def batch(scenes: Tensor) -> tuple[Tensor, Tensor]:
    """The cues, and what `loss` needs."""
    rgb, inside, trees, is_skyline, truth = scenes.split([3, 1, 1, 1, 2], 1)
    gains = (0.06 * torch.randn_like(rgb[..., :1, :1])).exp()
    rgb = (rgb.clamp(min=0) ** math.exp(gauss(0, 0.15)) * gains).clamp(max=1)
    return matte_cues(rgb, inside, trees, is_skyline), truth


def loss(output: Tensor, truth: Tensor) -> Tensor:
    alpha, weight = truth.split(1, 1)
    wrong = output.sigmoid() - alpha
    entropy = F.binary_cross_entropy_with_logits(output, alpha, reduction="none")
    ragged = sum((wrong * weight).diff(dim=axis).abs().mean() for axis in (2, 3))
    return 10 * (((0.5 * entropy + wrong.abs()) * weight).mean() + 0.5 * ragged)
