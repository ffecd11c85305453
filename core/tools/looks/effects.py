"""Effects of the lens, the film and the print. Each takes and gives (3, H, W) sRGB."""

import math

import torch
import torch.nn.functional as F
from torch import Tensor

from ...imaging import color, spatial
from ...imaging.smoothing import bend, guided, smoothstep
from ...imaging.tiles import by_strips
from .sheet import coordinates, mean_side, pen_width, slopes, smooth_luma, white_noise, working

GLOW = 0.65
FOCUS_ROW, FOCUS_DEPTH = 0.58, 0.09  # of the height: a tilt-shift's sharp band, to either side
BLOCKS = 48  # along a mean side, when pixelated
DOTS = 90  # along a mean side, in a halftone


def vignette(rgb: Tensor, stops: float) -> Tensor:
    """Darker toward the corners, by `stops` at the very end."""
    size = spatial.size_of(rgb).working
    x, y = coordinates(size, rgb.device)
    distance = (x / size.width).square() * 2 + (y / size.height).square() * 2  # 1 at a corner
    fall = ((distance - 0.08) / 0.92).clamp_(min=0) ** 1.3
    gain = torch.exp2(fall * (-stops / 2.2))  # as in linear light, near enough
    return by_strips(rgb, torch.mul if stops > 0 else bend, gain[None])  # a lift must not clip


def grain(rgb: Tensor, amount: float, seed: int) -> Tensor:
    """Silver grain: colorless, slightly clumped, and strongest in the mid-tones."""

    def grainy(strip: Tensor, field: Tensor) -> Tensor:
        luma = color.luminance(strip).clamp_(0, 1)
        return strip + field * (luma * (1 - luma)).sqrt_() * (2 * amount)

    clumps = spatial.gaussian(white_noise(rgb, seed), 0.55) * 1.9  # back to a sigma of 1
    return by_strips(rgb, grainy, spatial.resize(clumps, spatial.size_of(rgb), "bicubic"))


def glow(rgb: Tensor) -> Tensor:
    """Highlights bleed into their surroundings, as through a diffusion filter."""

    def screened(strip: Tensor, halo: Tensor) -> Tensor:
        return 1 - (1 - strip.lerp(halo, 0.4 * GLOW)) * (1 - GLOW * halo.square())

    small = working(rgb)
    near, far = (spatial.gaussian(small, share * mean_side(small)) for share in (0.006, 0.025))
    return by_strips(rgb, screened, (near + far) / 2)


def tilt_shift(rgb: Tensor) -> Tensor:
    """Sharp in a level band, and ever more blurred above and below, as a model would be."""
    small, rows = working(rgb), spatial.centers(rgb.shape[1], rgb)[:, None] / 2 + 0.5
    away = ((rows - FOCUS_ROW).abs() - FOCUS_DEPTH) / 0.1
    for step, share in enumerate((0.0025, 0.005, 0.01)):
        blurred = spatial.gaussian(small, share * mean_side(small))
        rgb = rgb.lerp(spatial.resize(blurred, spatial.size_of(rgb)), smoothstep(away - step))
    return rgb


def clarity(rgb: Tensor) -> Tensor:
    """More local contrast, and less between large areas: the tone-mapped look."""
    luma = color.luminance(working(rgb))
    base = guided(luma, luma, 0.025 * mean_side(luma), 0.02)
    change = 0.9 * (luma - base) + 0.25 * (0.5 - base)
    return by_strips(rgb, torch.add, change * (4 * luma * (1 - luma)).clamp(0, 1))


def full_range(rgb: Tensor) -> Tensor:
    """Levels that give a flat picture a black and a white."""
    luma = color.luminance(working(rgb))
    black, white = luma.quantile(0.02).clamp(max=0.3), luma.quantile(0.98).clamp(0.55, 0.9) / 0.9
    middle = luma.median().clamp(black + 0.05, white - 0.05)
    stretched = (middle - black) / (white - black)
    slope = middle * (1 - stretched) / (stretched * (1 - middle))  # the middle stays
    return bend(((rgb - black) / (white - black)).clamp_(0, 1), slope)


def negative(rgb: Tensor) -> Tensor:
    return 1 - rgb


def solarize(rgb: Tensor) -> Tensor:
    return (rgb * math.pi).sin_().square_().mul_(0.85)


def emboss(rgb: Tensor) -> Tensor:
    luma = smooth_luma(rgb, 0.7)
    down, right = slopes(luma)
    relief = 0.55 + 0.45 * ((down + right) * pen_width(luma) * 6).tanh()
    return spatial.resize(relief, spatial.size_of(rgb), "bicubic").expand_as(rgb)


def threshold(rgb: Tensor) -> Tensor:
    """Pure black and white, split by both the picture's mean and each neighborhood's."""
    luma = smooth_luma(rgb, 0.7)
    level = 0.2 * luma.mean() + 0.75 * spatial.gaussian(luma, 0.02 * mean_side(luma))
    above = spatial.resize(luma - level, spatial.size_of(rgb), "bicubic")
    return above.mul_(90).sigmoid_().expand_as(rgb)


def pixelate(rgb: Tensor, coarseness: float = 1.0) -> Tensor:
    size = spatial.size_of(rgb)
    block = max(2.0, mean_side(size.working) * coarseness / BLOCKS)
    cells = size.working.scaled(1 / block)
    means = F.adaptive_avg_pool2d(spatial.resize(rgb, cells.scaled(4)), cells[::-1])
    return F.interpolate(means[None], size[::-1], mode="nearest-exact")[0]


def halftone(rgb: Tensor) -> Tensor:
    """Black dots on a screen at 45°."""
    size = spatial.size_of(rgb)
    pitch = mean_side(size) / min(DOTS, mean_side(size.working) / 4)  # a dot needs four pixels
    x, y = (axis * (math.tau / pitch / math.sqrt(2)) for axis in coordinates(size, rgb.device))
    screen = (x.cos() * y.cos()).div_(2.2).add_(0.5)
    tone = spatial.resize(smooth_luma(rgb, 1.5), size)
    return (tone - screen).mul_(18).sigmoid_().expand_as(rgb)
