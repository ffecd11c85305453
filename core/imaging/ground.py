"""Tells a thing from the plain ground that it was shot or set on."""

from torch import Tensor

from .color import delta_e, to_lab
from .masks import without_specks
from .spatial import border, dilate, gaussian, resize, size_of

SAME_COLOR = 0.04  # in each sRGB channel; JPEG leaves a plain ground this uneven
MIN_PLAIN_BORDER = 0.85  # of the frame's outline
MIN_CONTENT = 0.001  # of the picture
MAX_PRODUCT = 0.6  # likewise: more is a photo within a border
WHITE, BLACK = 0.9, 0.06  # sRGB levels of a studio's ground
LIT = 0.3  # with nothing this light, black is no ground but too little exposure
PRODUCT_PIXELS = 384 * 384
BORDER_PIXELS, RIM = 128 * 128, 6


def ground_color(rgb: Tensor) -> tuple[Tensor, Tensor]:
    """The (3, 1, 1) median color of the frame's outline, and whether the outline is all of it."""
    outline = border(resize(rgb, size_of(rgb).within(BORDER_PIXELS)))[:, None]
    color = outline.median(2, keepdim=True).values
    return color, (~_differs(outline, color)).float().mean() > MIN_PLAIN_BORDER


def content(rgb: Tensor) -> Tensor:
    """Boolean (1, H, W): all but a white or black ground. All of a picture that has none."""
    color, is_plain = ground_color(rgb)
    rest = _differs(rgb, color)
    is_studio = is_plain & ((color.min() > WHITE) | ((color.max() < BLACK) & (rgb.max() > LIT)))
    return rest | ~(is_studio & (rest.float().mean() > MIN_CONTENT))


def product_mask(rgb: Tensor) -> Tensor | None:
    """Small, of what stands on a plain ground of any color. None if the ground is not plain."""
    small = resize(rgb, size_of(rgb).within(PRODUCT_PIXELS))
    color, is_plain = ground_color(small)
    product = without_specks(_differs(small, color)).float() if is_plain else None
    return None if product is None or product.mean() > MAX_PRODUCT else product


def clutter(rgb: Tensor, subject: Tensor) -> list[float]:
    """Along the left, right, top and bottom edge: the ΔE of the ground's shapes, beyond grain."""
    lab = to_lab(resize(rgb, size_of(rgb).within(BORDER_PIXELS)))
    ground = (~dilate(resize(subject, size_of(lab)) > 0.5, 1)).float()
    fine, broad = (gaussian(lab * ground, s) / (gaussian(ground, s) + 1e-4) for s in (1, 5))
    shapes = (delta_e(fine, broad) * ground)[0]
    bands = shapes[:, :RIM], shapes[:, -RIM:], shapes[:RIM], shapes[-RIM:]
    return [float(band.square().mean().sqrt()) for band in bands]


def touches_edge(alpha: Tensor | None) -> bool:
    """Whether the picture reaches its frame, as a cut-out does not."""
    if alpha is None:
        return True
    return float(border(resize(alpha, size_of(alpha).within(BORDER_PIXELS))).mean()) > 0.5


def _differs(rgb: Tensor, color: Tensor) -> Tensor:
    return (rgb - color).abs_().amax(0, keepdim=True) > SAME_COLOR
