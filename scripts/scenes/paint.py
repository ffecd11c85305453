"""Things in which each pixel's share of paint is known.

Half are composites: paint with real shading, and with prints, straps and fingers on it. The rest
are real garments and real vivid things, often repainted, so that an easy color teaches a hard one.
"""

import random
from random import uniform

import torch
import torch.nn.functional as F
from torch import Tensor

from comfyui_loupe.core.imaging import paint, spatial
from comfyui_loupe.core.imaging.affinity import color_odds
from comfyui_loupe.core.imaging.color import (
    from_linear,
    linear_to_lab,
    luminance,
    to_lab,
    to_linear,
)
from comfyui_loupe.core.imaging.paint_net import CUES, PaintNet, paint_cues
from comfyui_loupe.core.imaging.smoothing import smoothstep
from comfyui_loupe.core.imaging.spatial import gaussian
from comfyui_loupe.core.imaging.spreading import spread

from . import drawing, photos
from .drawing import Figure, any_color, chance, drawn, median, noise, panel, seam, strap

PLAIN, VIVID = 0.75, 0.42  # the share of a garment that could be its main color; a purity
EDGE_WEIGHT, LEFTOVER_WEIGHT = 2.0, 0.6  # old color that is left shows more than a little spill
WORN = (drawing.fingers, drawing.limb, drawing.lock, strap)  # they reach beyond the thing
PRINTED = (panel, panel, drawing.letters, drawing.letters, drawing.knobs, drawing.slats)

_garments: list[photos.Thing] = []
_vivid: list[tuple[photos.Thing, Tensor]] = []


def network() -> PaintNet:
    return PaintNet()


def load() -> None:
    def pixels(thing: photos.Thing) -> Tensor:
        rgb, mask = (drawing.tensor(one.reduce(6)) for one in thing)
        return to_lab(rgb[:, None, mask[0] >= mask.max() * 0.9])

    photos.backgrounds()
    for garment in photos.garments():
        if paint.likeness(lab := pixels(garment), median(lab)).mean() > PLAIN:
            _garments.append(garment)
    for thing in photos.things("subjects"):
        old = paint.main_paint(lab := pixels(thing)).median(1).values.view(3, 1, 1)
        is_furry = paint.purity(old) < 0.8 and 0 < old[1] < old[2]  # brown
        if paint.purity(old) > VIVID and not is_furry and paint.certainty(lab, old).mean() > 0.3:
            _vivid.append((thing, old))


def scene() -> Tensor:
    """The cues, then the true share of paint and its weight."""
    while True:
        make = random.choices((_garment, _vivid_thing, _thing), (30, 15, 55))[0]
        rgb, alpha, thing, weight = make()
        inside = photos.rough(thing, uniform(1.5, 4.5))
        if (sure := inside & (alpha > 0.8)).sum() > max(900, int(inside.sum()) // 4):
            break
    hint = None
    if make in (_thing, _vivid_thing) and chance(0.4):  # as the head for vehicles gives it
        coarse = gaussian(alpha.roll((random.randint(-2, 2),) * 2, (1, 2)), uniform(2.5, 7))
        hint = (2 * coarse - 1) * uniform(3, 7) + noise(random.randint(6, 20)) * uniform(0.7, 2.5)
    cues = paint_cues(rgb, inside, median(to_lab(rgb), sure), hint)
    return torch.cat([cues, alpha, weight])


def _repainted(rgb: Tensor, alpha: Tensor, old: Tensor, is_cloth: bool) -> Tensor:
    """Often in a color that is hard to tell from skin, or from what lies beside it."""
    new = any_color()
    beside = (gaussian(alpha, 5) > 0.1) & (alpha < 0.1) & (noise(3) > 0)
    if chance(0.45) and beside.any():
        new = new.lerp(
            to_linear(median(rgb, beside)) if chance(0.7) else drawing.skin_color(), 0.85
        )
    return rgb.lerp(paint.repainted(rgb, old, linear_to_lab(new), is_cloth), alpha).clamp(0, 1)


def _garment() -> tuple[Tensor, ...]:
    """The photo, the paint's share, the thing's, and the weight."""
    garment = random.choice(_garments)
    view = garment.view(150, 480)
    rgb = view.of(garment.photo)
    shape = ((gaussian(view.of(garment.mask), uniform(1, 2)) - 0.5) * 4 + 0.5).clamp(0, 1)
    lab, inner = to_lab(rgb), spatial.erode(shape > 0.5, 2)
    if not inner.any():
        return rgb, 0 * shape, shape, shape
    # Its label is a few pixels off, and counts buttons and prints as the garment.
    odds, old = color_odds(lab, shape, 1 - shape), median(lab, inner)
    is_near = ~(inner | spatial.erode(shape < 0.5, 2))
    alpha = shape.where(~is_near, gaussian((odds + 5 * (gaussian(shape, 2) - 0.5)).sigmoid(), 0.5))
    weight = (odds * (2 * shape - 1) > -1) * (1 - 0.8 * is_near)
    weight *= (shape < 0.5) | (paint.likeness(lab, old) > 0.3)
    if chance(0.5):
        rgb = photos.shot(_repainted(rgb, alpha, old, is_cloth=True))[0]
    thing = shape
    around = spatial.dilate(shape > 0.5, random.randint(8, 30)) & (shape < 0.5)
    if chance(0.3) and around.any():  # the mask takes in a neighbor: an arm, a bag or hair
        other = lab - random.choice(lab[:, around[0]].T).view(3, 1, 1)
        alike = (other.norm(dim=0) < 14) & around & (noise(3) > -0.3)
        thing = shape.maximum(gaussian(alike.float(), 2).round())
    return rgb, alpha, thing, weight


def _vivid_thing() -> tuple[Tensor, ...]:
    thing, old = random.choice(_vivid)
    view = thing.view(170, 400)
    rgb, shape = view.of(thing.photo), view.of(thing.mask)
    lab = to_lab(gaussian(rgb, 0.5))
    alike = paint.likeness(lab, old) * smoothstep(paint.purity(lab) / paint.purity(old), 0.1, 0.4)
    alpha = smoothstep(gaussian(alike * gaussian(spatial.dilate(shape, 1), 1), 0.6), 0.15, 0.85)
    alpha = alpha.maximum(spatial.closed(alpha, 1) * (lab[:1] > old[:1]))  # a glint
    weight = 0.25 + 0.75 * (2 * gaussian(alpha, 1.5) - 1) ** 2
    if chance(0.7):
        rgb = photos.shot(_repainted(rgb, alpha, old, is_cloth=False))[0]
    return rgb, alpha, shape, weight


def _shading() -> Tensor:
    """A factor around 1, for each channel."""
    texture, power, colorful = photos.any_light() + 0.03, uniform(0.03, 0.4), uniform(0, 0.4)
    if chance(0.5):
        garment = random.choice(_garments)
        left, top, right, bottom = garment.mask.getbbox() or (0, 0, 1, 1)
        view = photos.View((left + right) / 2, (top + bottom) / 2, uniform(80, 220))
        cloth = spread(view.of(garment.photo), spatial.erode(view.of(garment.mask), 6).round())
        texture, power, colorful = to_linear(cloth.clamp(0, 1)) + 0.01, uniform(0.5, 1.1), 0.5
    ratio = texture / median(texture)
    light = power * luminance(ratio).log().lerp(ratio.log(), colorful)
    return (light + noise(random.randint(2, 8)) * uniform(0.05, 0.5)).exp()


def _painted(color: Tensor, shade: Tensor, is_glossy: bool) -> Tensor:
    if chance(0.25):  # the sun, which may burn it out
        shade = shade * (1 + uniform(1, 4) * (noise(8) * 2).sigmoid() ** 3)
    depth = (1 - luminance(shade)).clamp(-1, 1)
    linear = color * shade * (color / color.max()) ** (uniform(-0.25, 0.9) * depth)
    linear = linear * (torch.tensor([-1, 0, 1]).view(3, 1, 1) * uniform(-0.15, 0.3) * depth).exp()
    linear += (linear.amax(0) - 0.8).relu() * 0.35  # a camera fades it to white
    if is_glossy:
        sky = torch.tensor([0.5, 0.6, 0.8]).view(3, 1, 1)
        mirrored = photos.any_light().lerp(sky, uniform(0, 0.7))
        linear += mirrored * (noise(7) * uniform(1, 4)).clamp(0, 1.5) ** 2 * uniform(0.02, 0.2)
        linear += (noise(24) + noise(70) * 0.3 - 2).relu().square() * uniform(0, 2)
    return from_linear(linear.clamp(0, 1))


def _part(color: Tensor, figure: Figure) -> Tensor:
    shade = (0.25 * drawing.clouds(0.5)).exp()
    if figure in (drawing.fingers, drawing.limb):
        return from_linear((drawing.skin_color() * shade).clamp(0, 1))
    if figure is drawing.lock:
        return from_linear((drawing.hair_color() * shade * (0.3 * noise(90)).exp()).clamp(0, 1))
    if figure is panel and chance(0.6):
        return photos.any_photo() * min(1, uniform(0.15, 1.6))
    gray = uniform(0.4, 0.9) if chance(0.55) else uniform(0.07, 0.35) ** 2
    options = [gray * (1 + 0.08 * torch.randn(3, 1, 1))] * 3 + [any_color(), drawing.skin_color()]
    own = random.choice([*options, color.lerp(any_color(), 0.4)])
    is_seen = (linear_to_lab(own) - linear_to_lab(color)).norm() > 14
    return from_linear(((own if is_seen else any_color()) * shade).clamp(0, 1))


def _thing() -> tuple[Tensor, ...]:
    color, back = any_color(), photos.any_light()
    if chance(0.12):
        color = color.lerp(drawing.skin_color(), 0.7)
    shape = drawn(drawing.body)
    if chance(0.5):
        garment = random.choice(_garments)
        shape = ((gaussian(garment.view(150, 420).of(garment.mask), 2) - 0.5) * 5 + 0.5).clamp(0, 1)
    if chance(0.2):
        back = any_color() * (0.2 * drawing.clouds()).exp()
    if chance(0.15):  # a ground that is hard to tell from it
        back = back * (color / (median(back) + 0.01)) ** uniform(0.5, 0.9)
    if chance(0.3):  # another thing of its color, or of its hue
        gap = random.randint(5, 24) if chance(0.5) else 0
        other = drawn(panel, panel, drawing.limb) * ~spatial.dilate(shape > 0.5, gap)
        alike = color if gap else color.lerp(torch.tensor(random.choice((0.0, 0.7))), 0.5)
        back = back.lerp(alike * (0.25 * drawing.clouds()).exp(), gaussian(other, 0.6))
    thing = shape
    if chance(0.6):  # a tie, a collar's tip or a handle, which a mask often lacks
        tie = drawn(strap, strap, seam, drawing.handle) * spatial.dilate(
            shape, random.randint(5, 26)
        )
        shape = shape.maximum(gaussian(tie, 0.5))
        thing = thing if chance(0.6) else shape
    back = back * (1 - gaussian(shape, uniform(1, 7)) * noise(4).clamp(0, 0.9))
    rim = gaussian(1 - shape, uniform(1, 9)) * (noise(4) * 0.9 + uniform(-1.6, 0.4))
    folds = gaussian(drawn(*[strap] * random.randint(0, 4)), uniform(0.7, 3))
    shade = _shading() * (rim - uniform(1, 4) * folds * (noise(7) * 0.4 + 0.7).relu()).exp()
    shade = shade * (1 - uniform(0, 0.85) * drawn(*[seam] * random.randint(0, 4)))
    rgb, alpha = (
        from_linear(back.clamp(0, 1)).lerp(_painted(color, shade, chance(0.4)), shape),
        shape,
    )
    for figure in random.sample(WORN + PRINTED, random.randint(0, 4)):
        cover = drawn(figure) if figure in WORN else drawn(figure, figure) * shape
        if figure in WORN and chance(0.6):
            thing = thing * (1 - spatial.closed(cover, 3))
        elif figure in WORN:
            thing = thing.maximum(cover * spatial.dilate(shape, random.randint(1, 30)))
        if figure not in (drawing.letters, drawing.slats):
            rgb = rgb * (1 - uniform(0, 0.7) * gaussian(cover, 1.5).roll(2, 1))
        rgb, alpha = rgb.lerp(_part(color, figure), cover), alpha * (1 - cover)
    if chance(0.25):  # the sun's shadow
        shade = torch.tensor([0.92, 1, 1.12]).view(3, 1, 1) * uniform(0.35, 0.8)
        rgb = rgb.lerp(rgb * shade, gaussian(drawn(panel, drawing.limb), uniform(0.6, 4)))
    glow = gaussian(alpha, uniform(2, 9)) * (1 - alpha) * (noise(4) * 0.2 + 0.1).relu()
    tint = from_linear(color) - luminance(from_linear(color))
    rgb, alpha = photos.shot(rgb + glow * tint * (0.4 + luminance(rgb)), alpha)
    return rgb, alpha, thing, torch.ones_like(alpha)


def batch(scenes: Tensor) -> tuple[Tensor, Tensor]:
    """The cues, and what `loss` needs."""
    scenes = scenes.rot90(random.randrange(4), (2, 3))
    return scenes[:, :CUES], scenes[:, CUES:]


def loss(output: Tensor, truth: Tensor) -> Tensor:
    alpha, weight = truth.unbind(1)
    edge = spatial.dilate(alpha, 1) - spatial.erode(alpha, 1)
    entropy = F.binary_cross_entropy_with_logits(output, alpha, reduction="none")
    emphasis = weight * (1 + EDGE_WEIGHT * edge) * (1 + LEFTOVER_WEIGHT * alpha)
    return 3 * ((entropy + 2 * (output.sigmoid() - alpha).abs()) * emphasis).mean()
