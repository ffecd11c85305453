import pytest
import torch
from checkout import DATA
from PIL import Image, ImageDraw

from comfyui_loupe.core import ground
from comfyui_loupe.core.imaging.marks_net import marks_chances

CASES = DATA / "cases"
needs_data = pytest.mark.skipif(not CASES.exists(), reason="needs the benchmarks' data")


def test_a_sagging_wire_is_a_line_and_an_edge_or_a_spot_is_none():
    rgb, x = torch.full((3, 120, 160), 0.8), torch.arange(160)
    y = (40 - (x - 80) ** 2 / 300).round().long()
    rgb[:, y, x] = rgb[:, 90:] = rgb[:, 60:66, 30:36] = 0.3
    lines = marks_chances(rgb)[0] > 0.5
    assert lines[y, x][10:-10].all()
    assert not lines[50:110, 10:-10].any()


def test_wires_are_traced_on_the_sky_and_their_pole_is_not(rocket):
    photo = rocket.copy()
    pen = ImageDraw.Draw(photo)
    pen.line((0, 40, 640, 90), "black")
    pen.line((260, 30, 260, 427), "black", 4)
    mask = ground(photo, "the overhead wires")
    assert mask[45:66, 110:250].any(0).all()
    assert not mask[100:300, 255:266].any()


@needs_data
def test_the_red_rope_is_the_rope_and_not_the_red_jacket():
    photo = Image.open(CASES / "rope.jpg")
    mask = ground(photo, "the red rope across the top")
    assert mask.any(0).mean() > 0.95
    assert not mask[photo.height // 3 :].any()


@needs_data
def test_the_ledges_of_a_house_are_no_rope():
    assert ground(Image.open(CASES / "street.jpg"), "the rope") is None


@needs_data
def test_a_plane_among_wires_is_no_wire():
    photo = Image.open(DATA / "regions/000000101787.jpg")
    mask = ground(photo, "the wires")
    assert mask.any(1).mean() > 0.9 and not mask[:, : photo.width // 2].any()
