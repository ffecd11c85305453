"""Fills the letters with their background."""

from collections.abc import Sequence

import torch

from ...imaging import spatial
from ...imaging.fill import fill
from ...imaging.spreading import spread
from ...lettering.ink import Lettering
from ...lettering.plate import Plate
from ...picture import Picture
from .patch import Patch


def erase(
    picture: Picture,
    ink: Lettering,
    text: Sequence[Plate],
    seed: int = 0,
    *,
    thorough: bool = False,
) -> Patch:
    """Only the strokes and their halo, or if `thorough` the whole plate.

    `text` is where the picture has letters, which must not be taken for background.
    """
    box, crop = ink.box, picture.crop(ink.box)
    hole = spatial.resize(ink.hole.float(), box.size) > 0.3
    foreign = spatial.resize(ink.foreign.float(), box.size)
    if thorough:
        hole |= ink.plate.stamp(torch.ones(1, 1, 1), box) > foreign
    device = crop.rgb.device
    channels = crop.channels.cpu()
    if crop.alpha is not None and float(crop.alpha.min()) < 0.5:
        weight = channels[3:] + 1e-3
        filled = torch.cat(
            [spread(channels[:3], ~hole * weight), spread(channels[3:], 1.0 * ~hole)]
        )
    else:
        others = (plate for plate in text if not plate.holds(ink.plate.center))
        lettered = sum((plate.stamp(torch.ones(1, 1, 1), box) for plate in others), 0.0 * hole)
        lettered += foreign
        rgb = fill(crop.rgb, hole.float().to(device), seed, avoid=lettered.to(device)).cpu()
        filled = torch.cat([rgb, channels[3:]])
    return Patch(box, Picture.from_channels(filled.clamp(0, 1)), hole.float())
