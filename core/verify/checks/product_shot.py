"""Whether a product shot meets its specification, measured on the finished picture."""

import torch
from torch import Tensor

from ...errors import Declined
from ...imaging import spatial
from ...imaging.color import pixel
from ...imaging.coordinates import Box
from ...imaging.masks import cut_sides, without_specks
from ...imaging.palette import flat_color, hex_code
from ...picture import Picture
from ...values.record import Finding
from ..averages import mean
from ..case import Case
from ..limits import MASK_LEVEL
from .check import check
from .findings import failed, ramp, to_judge, verified

COMPARED_PIXELS = 56 * 56
MEASURED_PIXELS = 512 * 512
HALF_LEVEL = 0.5 / 255

# Empirical limits: see `limits.py` for their source.
TOLERANCE = 0.012  # of the canvas, for the product's outline
MAX_DIFFERENCE = 0.035  # mean, in sRGB, from the product in the source
MIN_EXACT = 0.97  # of the ground that no shadow can reach
SHADOW_REACH = 0.35  # of the canvas's height, up from the product's foot
NOT_A_SHADOW = 0.05  # step in sRGB between neighbors, which a soft shadow does not make
MAX_STRAY = 0.001  # of the ground


@check("adherence")
def shot_size(case: Case) -> Finding | None:
    if (shot := case.params.shot) is None or case.others:
        return None
    size, wanted = case.result.size, shot.canvas(case.stack.source.size)
    if size != wanted:
        return failed(f"the canvas is {size}, not {wanted}")
    return verified(f"the canvas is {size}")


@check("adherence")
def shot_placed(case: Case) -> Finding:
    """The source's product is where the specification puts it, and nothing lies beyond that."""
    if (found := _expected(case)) is None:
        return to_judge("the product was not located, so its share and baseline are unknown")
    mask, old, new = found
    size = old.size.within(COMPARED_PIXELS)
    before, after = (
        spatial.resize(version.preview().crop(box).flat, size)
        for version, box in ((case.stack.source, old), (case.result, new))
    )
    weight = spatial.resize(mask[:, old.rows, old.columns].float(), size)
    # A matte's strands can reach beyond the mask's box, so a pixel may match its neighbor.
    nearest = after.clamp(spatial.erode(before, 1), spatial.dilate(before, 1))
    difference = mean((after - nearest).abs().mean(0, keepdim=True), weight**8)
    left, top, right, bottom = new.relative_edges
    text = (
        f"the product fills {max(right - left, bottom - top):.0%} of the canvas, "
        f"and stands {1 - bottom:.0%} above its bottom"
    )
    if difference > MAX_DIFFERENCE and not case.others:
        return failed(f"it is not true that {text}")
    rgb = _measured(case).flat
    steps = (spatial.dilate(rgb, 1) - rgb).amax(0, keepdim=True) > NOT_A_SHADOW
    if mean(steps, _around(new, rgb, shadow=case.params.shadow == "keep")) > MAX_STRAY:
        return failed("something lies in the margin, beyond the product's place")
    return verified(text, ramp(difference, 0.01, 2 * MAX_DIFFERENCE))


@check("adherence")
def shot_ground(case: Case) -> Finding | None:
    """Exact to the 8-bit level, wherever neither the product nor its shadow can be."""
    color, found = flat_color(case.params.color or "white"), _expected(case)
    if found is None or color is None or case.others:
        return None
    picture = _measured(case)
    if case.params.fill == "transparent":
        name = "transparent"
        error = torch.ones_like(picture.rgb[:1]) if picture.alpha is None else picture.alpha
    elif case.params.color or case.params.fill:
        name = f"exactly {hex_code(color)}"
        error = (picture.flat - pixel(color, picture.rgb)).abs().amax(0, keepdim=True)
    else:
        return None
    ground = _around(found[2], error, shadow=case.params.shadow in ("keep", "add"))
    if not ground.any():
        return None
    share = mean(error < HALF_LEVEL, ground)
    text = f"{share:.0%} of the ground is {name}"
    return verified(text) if share > MIN_EXACT else failed(f"only {text}")


def _measured(case: Case) -> Picture:
    return case.result.preview().resized(case.result.size.within(MEASURED_PIXELS))


def _expected(case: Case) -> tuple[Tensor, Box, Box] | None:
    """The product's mask and box in the source, and the box that it should have in the result."""
    source, region, shot = case.stack.source, case.task.region, case.params.shot
    size = source.size.working
    if shot is None or region is None:
        return None
    alpha = source.preview_alpha
    opacity = 1.0 if alpha is None else spatial.resize(alpha, size)
    mask = without_specks((1 - region.at(size)) * opacity > MASK_LEVEL)
    if (box := spatial.bounds(mask)) is None:
        return None
    try:
        return mask, *shot.place(box, cut_sides(mask), case.result.size)
    except Declined:
        return None


def _around(product: Box, like: Tensor, *, shadow: bool) -> Tensor:
    """The ground beyond the product's box. With `shadow`, only what lies well above its foot."""
    size = spatial.size_of(like)
    box = product.to(size).grown(2 + round(TOLERANCE * max(size)))
    ground = torch.ones_like(like[:1], dtype=torch.bool)
    ground[:, box.rows, box.columns] = False
    if shadow:
        ground[:, max(box.bottom - round(SHADOW_REACH * size.height), 0) :] = False
    return ground
