from functools import reduce

import numpy as np
import pytest
import torch
from PIL import Image
from skimage.color import rgb2lab

from comfyui_loupe.core import edit
from comfyui_loupe.core.language.grammar import parse
from comfyui_loupe.core.picture import Picture
from comfyui_loupe.core.picture.region import Region
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.runtime.host_model import HostModel
from comfyui_loupe.core.tools import portrait
from comfyui_loupe.core.tools.blur import DepthBlurEdit

Y, X = np.mgrid[:512, :512]
EYES = (203, 101), (247, 104)


def spot(x, y, wide, high):
    return np.exp(-((((X - x) / wide) ** 2 + ((Y - y) / high) ** 2) ** 2))[..., None]


def painted(photo, weight, gain, add=0):
    rgb = np.asarray(photo, float)
    return Image.fromarray((rgb + weight * (rgb * gain + add - rgb)).clip(0, 255).astype("uint8"))


# For each request: where the astronaut gets a fault, its gain and offset, and what must stay.
FAULTS = {
    "whiten the teeth": (spot(224, 146, 12, 3), (0.95, 0.88, 0.62), 0, (223, 156)),
    "remove the red eye": (sum(spot(*at, 3, 3) for at in EYES), 0.3, (170, 0, 0), (223, 154)),
    "reduce the shine": (spot(224, 164, 6, 4), 0.25, 190, (224, 146)),
    "reduce the redness": (spot(250, 134, 7, 7), (1.04, 0.8, 0.85), 0, (223, 154)),
    "brighten under the eyes": (sum(spot(x, y + 12, 10, 4) for x, y in EYES), 0.72, 0, (200, 135)),
}


@pytest.fixture(scope="module")
def spoiled(astronaut):
    return reduce(lambda photo, fault: painted(photo, *fault[:3]), FAULTS.values(), astronaut)


@pytest.mark.parametrize("request_", FAULTS)
def test_a_fault_of_a_face_shrinks_and_the_rest_stays(astronaut, spoiled, request_):
    weight, _, _, (x, y) = FAULTS[request_]
    trace = edit(spoiled, request_)
    assert trace.done, trace.summary
    true, before, after = (rgb2lab(one) for one in (astronaut, spoiled, trace.image))
    old, new = (np.linalg.norm(v - true, axis=-1)[weight[..., 0] > 0.8] for v in (before, after))
    assert new.mean() < 0.7 * old.mean()
    assert np.abs(after - before)[y, x].max() < 1
    assert np.array_equal(after[280:], before[280:])


def test_a_face_gets_light_with_its_neck_and_keeps_its_hue(astronaut):
    dim = painted(astronaut, spot(224, 120, 50, 70), 0.55)
    before, after = rgb2lab(dim), rgb2lab(edit(dim, "lift the shadows on her face").image)
    cheek, under_chin, wall = (after - before)[[128, 174, 120], [200, 222, 330], 0]
    assert cheek > 5 and under_chin > 2 and wall == 0
    old, new = (np.arctan2(*lab[128, 200, 1:]) for lab in (before, after))
    assert new == pytest.approx(old, abs=0.08)


def test_a_pale_face_gets_color_and_the_wall_does_not(astronaut):
    before, after = rgb2lab(astronaut), rgb2lab(edit(astronaut, "add color to her face").image)
    cheek, wall = (after - before)[[128, 120], [200, 330]]
    assert cheek[0] < 0 and cheek[1:].min() > 2 and not wall.any()


def drawn_faces(monkeypatch, fix, rgb, **parts):
    """The first face's correction, with masks of (rows, columns) windows in place of the models."""
    regions = {name: Region(torch.zeros_like(rgb[:1])) for name in parts}
    for name, windows in parts.items():
        for window in windows:
            regions[name].mask[0][window] = 1
    monkeypatch.setattr(portrait, "find_hosted", lambda _, phrase, __: regions[phrase])
    first, source = Region(torch.zeros_like(rgb[:1])), Version.of(Picture(rgb))
    first.mask[0][parts["faces"][0]] = 1
    return source.edited(portrait.PortraitEdit.fitted(source, first, fix, 0.85)).full().rgb - rgb


def test_redness_goes_from_the_hands_too_but_not_from_a_neighbor(monkeypatch):
    rgb = torch.tensor([0.8, 0.5, 0.47])[:, None, None].repeat(1, 200, 200)
    faces, hands = ([np.s_[y : y + 30, x : x + 30] for x in (20, 140)] for y in (10, 150))
    change = drawn_faces(monkeypatch, "redness", rgb, faces=faces, skins=faces + hands)[1]
    assert change[165, 35] > 0.7 * change[25, 35] > 0.01 and not change[:, 100:].any()


def test_shine_goes_and_sunlight_stays(monkeypatch):
    rgb, face = torch.tensor([0.65, 0.45, 0.35])[:, None, None].repeat(1, 120, 120), np.s_[:, :]
    rgb[:, :, 70:] += 0.2
    rgb[:, 56:64, 26:34] += 0.2
    change = drawn_faces(monkeypatch, "shine", rgb, faces=[face], skins=[face])[1]
    assert change[60, 30] < -0.06 and change[60, 100] > -0.02


def test_no_sharp_background_is_left_along_a_subject():
    rgb = 0.2 + 0.5 * torch.rand(3, 200, 160, generator=torch.Generator().manual_seed(0))
    ground = torch.ones(1, 200, 160)
    ground[:, 60:, 60:110], rgb[:, 60:, 60:110] = 0, 0.75
    source, region = Version.of(Picture(rgb)), Region(ground, rough=True)
    [blur] = DepthBlurEdit.behind(source, region, [4], ())
    assert source.edited(blur, region).full().rgb[:, 80:180, 54:66].diff(dim=1).abs().max() < 0.1


def test_brown_eyes_and_a_cat_are_left_alone(astronaut, cat):
    assert "No red pupils" in edit(astronaut, "remove the red eye").summary
    assert "No face was found" in edit(cat, "whiten the teeth").summary


@pytest.mark.parametrize(
    ("words", "fix", "target"),
    [
        ("whiten my teeth", "teeth", None),
        ("make the woman's teeth whiter", "teeth", "the woman's face"),
        ("fix red-eye", "red_eye", None),
        ("remove the shine from his forehead", "shine", "his face"),
        ("remove the dark circles under her eyes", "under_eyes", "her face"),
        ("lift the shadows on the faces", "face_light", None),
    ],
)
def test_the_wordings(words, fix, target):
    task = parse(words)
    assert (task.kind, task.params.skin_fix, task.target) == ("retouch", fix, target)


def detail_left(bottom, models=()):
    """For each row, how much of a noisy ground's detail a blur behind a post leaves."""
    rgb = torch.rand(3, 200, 160, generator=torch.Generator().manual_seed(0))
    ground = torch.ones(1, 200, 160)
    ground[:, 60:bottom, 100:130] = 0
    source, region = Version.of(Picture(rgb)), Region(ground)
    [blur] = DepthBlurEdit.behind(source, region, [4], models)
    result = source.edited(blur, region).full().rgb
    assert torch.allclose(result[:, 60:bottom, 100:130], rgb[:, 60:bottom, 100:130], atol=1e-4)
    return result[..., :90].diff().abs().mean((0, 2)) / rgb[..., :90].diff().abs().mean((0, 2))


def test_blur_grows_from_the_feet_to_the_horizon():
    left = detail_left(170)
    assert left[160:].min() > 0.99 and left[150] > left[135] > left[90] and left[:90].max() < 0.1


def test_blur_is_even_behind_a_subject_that_is_cut_off():
    assert detail_left(200).max() < 0.15


def test_a_depth_model_keeps_sharp_what_is_as_near_as_the_subject():
    depth = torch.full((1, 200, 160), 20.0)
    depth[:, :40] = depth[:, 60:170, 100:130] = 2  # a branch overhead
    left = detail_left(170, [HostModel("depth", "scripted", "depth", lambda rgb: depth)])
    assert left[:30].min() > 0.99 and left[50:].max() < 0.15
