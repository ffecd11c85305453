from contextlib import suppress
from dataclasses import replace

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from comfyui_loupe.core.errors import Declined
from comfyui_loupe.core.imaging import coordinates
from comfyui_loupe.core.imaging.coordinates import Box, Size
from comfyui_loupe.core.imaging.spatial import bounds, gaussian
from comfyui_loupe.core.models import upscaler
from comfyui_loupe.core.models.upscaler import Upscaler
from comfyui_loupe.core.picture import Picture
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.picture.region import Region
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.planning.planner import make_plan
from comfyui_loupe.core.tools.frame import Frame, margin
from comfyui_loupe.core.tools.frame.zoom import Zoom, zoom_box
from comfyui_loupe.core.values.canvas import margins, placed_in, placement


def task_for(request, picture, region=None):
    [task] = make_plan(request).tasks
    return replace(task, source=Version.of(picture), region=region)


def noise(width, height, channels=3):
    values = torch.rand(channels, height, width, generator=torch.Generator().manual_seed(0))
    return Picture.from_channels(values)


def region_of(left, top, right, bottom, size):
    mask = torch.zeros(1, size.height, size.width)
    mask[:, top:bottom, left:right] = 1
    return Region(mask)


def tiny_esrgan(seed=0):
    spandrel = pytest.importorskip("spandrel")
    from spandrel.architectures.ESRGAN import ESRGAN

    with torch.random.fork_rng():
        torch.manual_seed(seed)
        weights = ESRGAN(num_filters=8, num_blocks=1, scale=2).state_dict()
    return spandrel.ModelLoader().load_from_state_dict(weights).eval()


@pytest.mark.parametrize(
    ("request_", "room"),
    [
        ("zoom out", (60, 60, 40, 40)),
        ("zoom out 2x", (150, 150, 100, 100)),
        ("zoom out to 50%", (150, 150, 100, 100)),
        ("extend the left by 20%", (60, 0, 0, 0)),
        ("extend the top and bottom by 30 px", (0, 0, 30, 30)),
        ("extend the canvas to 2:1", (50, 50, 0, 0)),
        ("extend the canvas to a square at the top", (0, 0, 100, 0)),
        ("extend the canvas to 400x300", (50, 50, 50, 50)),
        ("add a white border", (15, 15, 15, 15)),
        ("add a 20px red border around the image", (20, 20, 20, 20)),
    ],
)
def test_the_canvas_grows_where_it_is_asked_to(request_, room):
    assert margins(placement(task_for(request_, noise(300, 200)))) == room


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        ("extend the canvas to 3:2", "as it is"),
        ("extend the canvas to 100x100", "cannot hold"),
        ("zoom out 99x", "limit"),
        ("zoom out to show the whole room", "the whole room"),
        ("extend the canvas on the left with more beach", "more beach"),
        ("zoom in 1x", "any closer"),
    ],
)
def test_declines_and_says_why(request_, reason):
    with pytest.raises(Declined, match=reason):
        Frame().propose(task_for(request_, noise(300, 200)))


@given(
    st.integers(1, 40),
    st.integers(1, 40),
    st.sampled_from([3, 4]),
    st.sampled_from(["blurred", "transparent", "teal"]),
    st.sampled_from([["left"], ["top", "right"], []]),
)
def test_the_source_is_kept_to_the_bit_and_masks_follow_it(width, height, channels, how, sides):
    source = Version.of(noise(width, height, channels))
    placed = placed_in(source.size, Size(width + 7, height + 4), sides)
    result = source.edited(margin.extended(source, placed, how))
    assert result.full().size == placed.frame
    assert result.full().crop(placed).channels[:channels].equal(source.full().channels)
    assert result.follow(Region(torch.ones(1, height, width))).box == placed


@pytest.mark.parametrize("shape", [(1, 1, 3), (90, 1, 3), (5, 120, 4)])
@pytest.mark.parametrize("request_", ["zoom out", "zoom in 2x", "extend the top by 10 px"])
def test_any_picture_gets_a_result_or_a_reason(shape, request_, offline):
    task = task_for(request_, noise(*shape))
    with suppress(Declined):
        result = task.version.edited(Frame().propose(task)[0])
        assert result.full().size == result.size
        assert 0 <= result.full().rgb.min() <= result.full().rgb.max() <= 1


def test_a_cut_out_gets_a_transparent_margin():
    alpha = region_of(10, 10, 30, 30, Size(40, 40)).mask
    task = task_for("zoom out", Picture(noise(40, 40).rgb, alpha))
    [edit] = Frame().propose(task)
    assert task.version.edited(edit).full().alpha.sum() == alpha.sum()


def test_patches_continue_the_texture_and_never_repeat_the_subject(monkeypatch):
    rgb = gaussian(noise(96, 64).rgb, 0.6) * torch.tensor([0.2, 0.8, 0.2])[:, None, None]
    subject = region_of(8, 20, 30, 44, Size(96, 64))
    monkeypatch.setattr(margin, "noticeable", lambda version: (subject.mask,) * 2)
    task = task_for("extend the left by 30%", Picture(rgb.lerp(torch.ones(1), subject.mask)))
    [edit] = Frame().propose(task)
    new = task.version.edited(edit).full().rgb[..., : edit.placed.left]
    assert new[0].max() < 0.4
    assert new[1].std() > 0.3 * rgb[1].std()


def test_patches_that_were_solved_small_leave_no_gap_at_full_size(monkeypatch, offline):
    monkeypatch.setattr(coordinates, "WORKING_PIXELS", 50**2)
    task = task_for("zoom out", Picture(0.6 + 0.1 * noise(131, 97).rgb))
    [edit] = Frame().propose(task)
    assert "patches" in edit.label
    assert task.version.edited(edit).full().rgb.min() > 0.5


@pytest.mark.parametrize("how", ["blurred", "patches"])
def test_the_frame_line_of_a_scan_is_not_continued(how, offline):
    rgb = 0.7 + 0.05 * noise(160, 140).rgb
    rgb[..., :2] = 0
    source = Version.of(Picture(rgb))
    placed = placed_in(source.size, Size(190, 140), ["left"])
    assert source.edited(margin.extended(source, placed, how)).full().rgb[..., :30].min() > 0.65


def test_a_subject_that_the_edge_cuts_gets_a_blurred_margin(monkeypatch):
    subject = region_of(0, 10, 30, 60, Size(96, 64))
    monkeypatch.setattr(margin, "noticeable", lambda version: (subject.mask,) * 2)
    [edit] = Frame().propose(task_for("extend the left by 30%", noise(96, 64)))
    assert "blurred" in edit.label


@pytest.mark.parametrize(
    ("request_", "target", "box"),
    [
        ("zoom in 2x", None, (75, 50, 225, 150)),
        ("zoom in to 200%", None, (75, 50, 225, 150)),
        ("zoom in", None, (50, 34, 250, 167)),
        ("zoom in 2x on the cat", (0, 0, 40, 40), (0, 0, 150, 100)),
        ("zoom in on the cat", (100, 50, 185, 135), (67, 42, 217, 142)),
        ("zoom in on the cat", (148, 98, 152, 102), (112, 75, 187, 125)),
    ],
)
def test_the_zoom_frames_its_target(request_, target, box):
    size = Size(300, 200)
    task = task_for(request_, noise(*size), target and region_of(*target, size))
    assert zoom_box(task) == Box(*box, size)


def test_a_zoom_is_lanczos_at_the_frames_size_and_regions_follow(cat):
    source = Version.of(from_pil(cat))
    result = source.edited(Zoom(Box(100, 60, 325, 210, source.size)))
    pillows = from_pil(cat.resize(cat.size, Image.Resampling.LANCZOS, (100, 60, 325, 210)))
    assert (result.full().rgb - pillows.rgb).abs().mean() < 0.003
    followed = result.follow(region_of(150, 100, 200, 150, source.size))
    assert bounds(followed.mask > 0.5) == Box(100, 80, 200, 180, source.size)


def test_an_upscale_model_adds_its_detail_and_not_its_colors(cat):
    task = task_for("zoom in 3x", from_pil(cat.reduce(3)))
    results = [
        task.version.edited(tool.propose(task)[0]).full()
        for tool in (Frame(), Frame(Upscaler(tiny_esrgan())))
    ]
    plain, resolved = (result.rgb for result in results)
    assert resolved.shape == plain.shape
    assert (resolved - plain).abs().mean() > 0.01
    assert (resolved - plain).mean((1, 2)).abs().max() < 0.01


def test_tiles_leave_no_seams(monkeypatch):
    model, rgb = Upscaler(tiny_esrgan()), noise(70, 50).rgb
    whole = model.enlarge(rgb, Size(175, 125))
    monkeypatch.setattr(upscaler, "TILES", (32,))
    assert whole.std() > 1e-3
    assert (model.enlarge(rgb, Size(175, 125)) - whole).abs().max() < 1e-3


def test_upscale_models_are_told_apart_by_their_weights():
    first, same, other = (Upscaler(tiny_esrgan(seed)).digest for seed in (0, 0, 1))
    assert first == same != other
