from dataclasses import replace

import numpy as np
import torch
from PIL import Image, ImageDraw

from comfyui_loupe.core.grounding.close_up import is_redrawn, redrawn
from comfyui_loupe.core.imaging import spatial
from comfyui_loupe.core.language.details import with_details
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.picture.region import Region
from comfyui_loupe.core.values.task import Task


def mug():
    """A photo and its true mask."""
    photo, mask = Image.new("RGB", (400, 300), "#c8d2c0"), Image.new("L", (400, 300))
    for page, color in ((photo, "#802018"), (mask, 255)):
        ImageDraw.Draw(page).rounded_rectangle((120, 70, 240, 220), 20, color)
        ImageDraw.Draw(page).ellipse((220, 110, 280, 170), outline=color, width=12)
    return from_pil(photo), torch.from_numpy(np.array(mask)) > 0


def test_a_bite_is_filled_a_scrap_goes_and_a_handle_opens():
    photo, truth = mug()
    rough = truth.clone()
    rough[140:152, 118:132], rough[218:228, 160:180], rough[120:160, 240:270] = False, True, True
    [found] = redrawn(photo.rgb, rough[None])
    assert not spatial.opened(found ^ truth, 1).any()


def test_a_part_that_sam_would_leave_out_is_kept():
    photo, with_ground = mug()
    with_ground[220:260, 100:260] = True
    photo.rgb[:, 220:260, 100:260] = 0.2
    [found] = redrawn(photo.rgb, with_ground[None])
    assert found[225:255, 105:255].all()


def test_a_segmenters_mask_is_left_as_it_is():
    task = with_details(Task("replace_background", "", "background"))
    own = Region(torch.ones(1, 8, 8), rough=True)
    assert is_redrawn(task, own) and not is_redrawn(task, replace(own, source="SAM 3"))
