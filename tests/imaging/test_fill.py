import pytest
import torch
from skimage import data

from comfyui_loupe.core.imaging import spatial
from comfyui_loupe.core.imaging.fill import fill


def gravel(side):
    return torch.from_numpy(data.gravel()[:side, :side]).div(255).expand(3, -1, -1)


def square(side, start, end):
    hole = torch.zeros(1, side, side)
    hole[:, start:end, start:end] = 1
    return hole


def grain(rgb):
    return float((rgb - spatial.gaussian(rgb, 1)).std())


def test_only_the_hole_changes_and_what_it_held_has_no_say():
    rgb, hole = gravel(80), square(80, 30, 50)
    filled = fill(rgb, hole)
    assert torch.equal(filled * (1 - hole), rgb * (1 - hole))
    assert torch.equal(filled, fill(rgb * (1 - hole) + hole, hole))
    assert grain(filled[:, 32:48, 32:48]) > 0.5 * grain(rgb)


def test_nothing_is_copied_from_what_is_avoided():
    rgb, hole = gravel(80).clone(), square(80, 30, 50)
    avoid = torch.zeros_like(hole)
    avoid[:, :, 53:] = 1
    rgb[:1][avoid > 0] = 1
    filled = fill(rgb, hole, avoid=avoid)[:, 30:50, 30:50]
    assert (filled[0] - filled[1]).abs().mean() < 0.02


def test_a_large_picture_gets_grain_finer_than_the_layout(monkeypatch):
    monkeypatch.setattr("comfyui_loupe.core.imaging.fill.LAYOUT_PIXELS", 60 * 60)
    rgb = 0.4 + 0.2 * torch.rand(3, 600, 600, generator=torch.Generator().manual_seed(0))
    filled = fill(rgb, square(600, 200, 400))
    assert grain(filled[:, 210:390, 210:390]) == pytest.approx(grain(rgb), rel=0.15)


@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (5, 5), (17, 4000)])
def test_any_size(shape):
    hole = torch.zeros(1, *shape)
    hole[:, :3, :3] = 1
    expected = 0.0 if hole.all() else 0.6
    filled = fill(0.6 * (1 - hole).expand(3, -1, -1), hole)
    assert torch.allclose(filled, torch.tensor(expected), atol=0.01)
