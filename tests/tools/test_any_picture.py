"""What holds for every tool."""

from contextlib import suppress

import pytest
import torch

from comfyui_loupe.core.errors import Declined
from comfyui_loupe.core.imaging import tiles
from comfyui_loupe.core.imaging.coordinates import Size
from comfyui_loupe.core.picture import Picture
from comfyui_loupe.core.picture.edits import Canvas
from comfyui_loupe.core.picture.region import Region
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.tools.blur import Blur
from comfyui_loupe.core.tools.detail import Denoise, Detail
from comfyui_loupe.core.tools.filters import Filters, LookEdit
from comfyui_loupe.core.tools.geometry import Geometry
from comfyui_loupe.core.tools.light.hours import TimeOfDay
from comfyui_loupe.core.tools.light.relight import Relight
from comfyui_loupe.core.tools.looks import LOOKS
from comfyui_loupe.core.tools.recolor import Recolor
from comfyui_loupe.core.tools.sky_area import SkyArea
from comfyui_loupe.core.tools.tone import Tone

LOCAL = [
    (Tone(), "brightness", {"direction": 1}),
    (Tone(), "contrast", {"direction": 1}),
    (Tone(), "saturation", {"direction": 1, "control": "vibrance"}),
    (Tone(), "color_tone", {"control": "cast", "color": "blue", "direction": -1}),
    (Recolor(), "object_appearance", {"color": "green"}),
    (Filters(), "style", {"look": "vintage"}),
    (Blur(), "blur", {}),
    (Blur(), "blur", {"look": "radial"}),
    (Detail(), "denoise", {}),
    (Detail(), "sharpen", {}),
]
REFRAMING = [
    (Geometry(), "rotate", {"amount": 7}),
    (Geometry(), "rotate", {"control": "level"}),
    (Geometry(), "crop", {"ratio": 2.0}),
    (Geometry(), "resize", {"direction": -1}),
]
_random = torch.Generator().manual_seed(0)
ODD = {
    "1×1": Picture(torch.rand(3, 1, 1, generator=_random)),
    "strip": Picture(torch.rand(3, 1200, 17, generator=_random)),
    "row": Picture(torch.rand(3, 1, 90, generator=_random)),
    "black": Picture(torch.zeros(3, 33, 47)),
    "white": Picture(torch.ones(3, 33, 47)),
    "rgba": Picture.from_channels(torch.rand(4, 31, 45, generator=_random)),
}


@pytest.mark.parametrize("name", ODD)
@pytest.mark.parametrize(("tool", "kind", "params"), LOCAL + REFRAMING)
def test_an_odd_picture_gets_results_or_a_reason(apply, name, tool, kind, params):
    with suppress(Declined):
        results = apply(tool, kind, ODD[name], **params)
        assert 1 <= len(results) <= 3
        assert all(0 <= one.rgb.min() <= one.rgb.max() <= 1 for one in results)


@pytest.mark.parametrize("name", ODD)
def test_every_look_keeps_size_and_alpha(name):
    for look in LOOKS:
        result = Version.of(ODD[name]).edited(LookEdit(look)).full()
        assert result.size == ODD[name].size and result.alpha is ODD[name].alpha


@pytest.mark.parametrize(("tool", "kind", "params"), LOCAL)
def test_only_the_region_changes_and_nothing_is_rounded(apply, photo, square, tool, kind, params):
    noise = torch.rand(photo.rgb.shape, generator=torch.Generator().manual_seed(0))
    source = Picture(0.1 + 0.7 * photo.rgb + 0.05 * noise, torch.full_like(square.mask, 0.9))
    result = apply(tool, kind, source, region=square, **params)[0]
    changed = (result.rgb != source.rgb).any(0, keepdim=True)
    assert changed[square.mask > 0].float().mean() > 0.5 and not changed[square.mask == 0].any()
    assert result.alpha is source.alpha
    assert len(result.rgb[:, 64:160, 32:128].unique()) > 1000


@pytest.mark.parametrize(
    "make",
    [
        lambda photo: LookEdit("vintage"),
        lambda photo: LookEdit("dreamy"),
        lambda photo: Denoise(0.05, 0.05),
        lambda photo: Relight.of(photo.resized(Size(50, 50)), None, {"side"}, (1, 1)),
        lambda photo: TimeOfDay("dusk", SkyArea.of(photo, Region(photo.rgb[:1].round()))),
    ],
)
def test_strips_leave_no_seams(photo, make, monkeypatch):
    edit = make(photo)
    whole = edit.render(Canvas(photo)).rgb
    monkeypatch.setattr(tiles, "STRIP_PIXELS", 256 * 37)
    assert (edit.render(Canvas(photo)).rgb - whole).abs().max() < 1e-4
