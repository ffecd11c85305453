import pytest
import torch

from comfyui_loupe.core.errors import Declined
from comfyui_loupe.core.imaging import tiles
from comfyui_loupe.core.imaging.coordinates import Size
from comfyui_loupe.core.imaging.noise import detail_box, noise_level
from comfyui_loupe.core.imaging.spatial import gaussian
from comfyui_loupe.core.picture import Picture
from comfyui_loupe.core.picture.edits import Canvas
from comfyui_loupe.core.tools.detail import Denoise, Detail, Sharpen

EDGE = torch.where(torch.arange(128) < 61, 0.3, 0.7).repeat(3, 128, 1)


def noise(like):
    return torch.randn(like.shape, generator=torch.Generator().manual_seed(0))


@pytest.mark.parametrize("sigma", [0.02, 0.08])
def test_noise_is_measured_through_texture_and_blown_highlights(photo, sigma):
    scene = 0.25 + photo.rgb / 2
    scene[:, :100] = 1.0
    assert noise_level((scene + sigma * noise(scene)).clamp(0, 1)) == pytest.approx(sigma, rel=0.1)


def test_the_native_crop_lies_in_the_region(photo, square):
    box = detail_box(photo.rgb, Size(4096, 4096), square.mask)
    assert box.size == (512, 512)
    assert 512 <= box.left <= 1536 and 1024 <= box.top <= 2048


@pytest.mark.parametrize(("clumping", "gain"), [(0, 0.5), (0.7, 0.8)])
def test_denoising_brings_a_photo_nearer_to_the_clean_one(apply, photo, clumping, gain):
    grain = gaussian(noise(photo.rgb), clumping)
    noisy = (photo.rgb + 0.06 * grain / grain.std()).clamp(0, 1)
    result = apply(Detail(), "denoise", Picture(noisy))[0]
    assert (result.rgb - photo.rgb).norm() < gain * (noisy - photo.rgb).norm()


def test_denoising_keeps_an_edge(apply):
    result = apply(Detail(), "denoise", Picture(EDGE + 0.05 * noise(EDGE)))[0].rgb
    assert (result[..., 61] - result[..., 60]).mean() > 0.37
    assert result[..., :50].std() < 0.008


def test_sharpening_steepens_an_edge_with_no_halo(apply):
    soft = gaussian(EDGE, 1.2)
    result = apply(Detail(), "sharpen", Picture(soft))[0].rgb
    assert result.diff().max() > 1.4 * soft.diff().max()
    assert 0.3 - 0.015 < result.min() < result.max() < 0.7 + 0.015


def test_sharpening_holds_back_on_noise(apply):
    noisy = Picture(EDGE + 0.02 * noise(EDGE[:1]))
    result = apply(Detail(), "sharpen", noisy)[0].rgb
    assert result[..., :50].std() < 1.35 * 0.02


@pytest.mark.parametrize("edit", [Denoise(0.05, 0.05), Sharpen(2, 2, 0.01)])
def test_tiles_leave_no_seams(photo, edit, monkeypatch):
    whole = edit.render(Canvas(photo)).rgb
    monkeypatch.setattr(tiles, "TILE", 128)
    assert (edit.render(Canvas(photo)).rgb - whole).abs().max() < 1 / 255


@pytest.mark.parametrize(
    ("kind", "rgb", "reason"),
    [("denoise", EDGE, "no noise"), ("sharpen", torch.full((3, 32, 32), 0.4), "no edges")],
)
def test_nothing_to_work_on_is_declined(apply, kind, rgb, reason):
    with pytest.raises(Declined, match=reason):
        apply(Detail(), kind, Picture(rgb))


def test_coarse_grain_goes_too(apply):
    grain = gaussian(noise(EDGE[:1]), 0.9)
    result = apply(Detail(), "denoise", Picture(EDGE + 0.01 * grain / grain.std()))[0].rgb
    assert result[..., :50].std() < 0.005
