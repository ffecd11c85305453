import pytest
import torch

from comfyui_loupe.core.errors import Declined
from comfyui_loupe.core.picture import Picture
from comfyui_loupe.core.picture.edits import Canvas
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.tools.blur import Blur, BlurEdit, ThingBlurEdit


def point_of_light(edit):
    rgb = torch.zeros(3, 65, 65)
    rgb[:, 32, 32] = 1
    return edit.render(Canvas(Picture(rgb))).rgb[0]


@pytest.mark.parametrize("look", [None, "motion blur", "radial"])
def test_the_subject_leaves_no_halo_even_where_its_mask_is_a_pixel_short(apply, square, look):
    rgb = torch.tensor([0.1, 0.2, 0.6]).view(3, 1, 1).repeat(1, 256, 256)
    rgb[0, 63:161, 31:129] = 1
    background = square.inverted("background")
    result = apply(Blur(), "blur", Picture(rgb), region=background, look=look, degree="strong")[0]
    beyond = rgb[0] < 1
    assert (result.rgb - rgb)[:, beyond].abs().max() < 0.03
    assert result.rgb[:, 64:160, 32:128].equal(rgb[:, 64:160, 32:128])


def test_a_lens_spreads_a_point_into_an_even_disc():
    disc = point_of_light(BlurEdit(5))
    assert disc[32, 36].item() == pytest.approx(disc[32, 32].item()) and disc[32, 32] > 0.2
    assert disc[32, 39] == disc[37, 37] == 0


def test_motion_spreads_a_point_along_its_angle():
    streak = point_of_light(BlurEdit(10, "motion", angle=90))
    assert streak[24:41, 32].min() > 0.2 and streak[:, 34:].max() < 0.01


def test_colors_under_transparency_do_not_bleed(square):
    rgb = torch.where(square.mask > 0, 0.2, 1.0).expand(3, -1, -1)
    result = BlurEdit(5).render(Canvas(Picture(rgb, square.mask)))
    assert (result.rgb[:, 64:160, 32:128] - 0.2).abs().max() < 0.005


@pytest.mark.parametrize("shape", ["lens", "motion", "radial"])
def test_a_reduced_canvas_gets_the_same_blur(photo, shape):
    edit, half = BlurEdit(9, shape), photo.size.scaled(0.5)
    preview = edit.render(Canvas(photo.resized(half), scale=0.5))
    assert (preview.rgb - edit.render(Canvas(photo)).resized(half).rgb).abs().mean() < 0.012


@pytest.mark.parametrize(
    "params", [{"look": "tilt shift"}, {"look": "pixelate"}, {"direction": -1}]
)
def test_other_blurs_are_declined(apply, photo, params):
    with pytest.raises(Declined):
        apply(Blur(), "blur", photo, **params)


def test_hidden_writing_turns_gray_and_not_white_and_keeps_its_frame(square):
    rgb = (torch.arange(256) % 4 < 2).float().expand(3, 256, 256)
    hidden = Version.of(Picture(rgb)).edited(ThingBlurEdit(10, side=256, spill=0), square).full()
    assert (hidden.rgb[:, 75:150, 45:115] - 0.5).abs().max() < 0.05
    assert hidden.rgb[:, :63].equal(rgb[:, :63])
