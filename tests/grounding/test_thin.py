import pytest
import torch
from checkout import DATA
from PIL import Image

from comfyui_loupe.core import ground
from comfyui_loupe.core.imaging.ridges import lines_on, thin_lines

CASES = DATA / "cases"
needs_data = pytest.mark.skipif(not CASES.exists(), reason="needs the benchmarks' data")


def test_a_sagging_wire_is_a_line_and_an_edge_or_a_spot_is_none():
    rgb, x = torch.full((3, 120, 160), 0.8), torch.arange(160)
    y = (40 - (x - 80) ** 2 / 300).round().long()
    rgb[:, y, x] = rgb[:, 90:] = rgb[:, 60:66, 30:36] = 0.3
    lines = thin_lines(rgb)[0] > 0
    assert lines[y, x][10:-10].all()
    assert not lines[50:110, 10:-10].any()


def test_lines_are_traced_on_the_sky_and_not_on_what_stands_before_it():
    rgb, x = torch.full((3, 120, 160), 0.8), torch.arange(160)
    y = 20 + x // 8
    rgb[:, y, x], rgb[:, 80:], rgb[:, 100] = 0.7, 0.3, 0.1
    lines, _ = lines_on(rgb, (torch.arange(120) < 80).view(1, -1, 1).expand(1, 120, 160))
    assert lines[0, y, x][10:-10].float().mean() > 0.9
    assert not lines[:, 50:].any()


@needs_data
def test_the_red_rope_is_the_rope_and_not_the_red_jacket():
    photo = Image.open(CASES / "rope.jpg")
    mask = ground(photo, "the red rope across the top")
    assert mask.any(0).mean() > 0.95
    assert not mask[photo.height // 3 :].any()


@needs_data
def test_the_ledges_of_a_house_are_no_rope():
    assert ground(Image.open(CASES / "street.jpg"), "the rope") is None
