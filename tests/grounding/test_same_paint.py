import pytest
import torch
from checkout import DATA
from PIL import Image

from comfyui_loupe.core import edit
from comfyui_loupe.core.grounding.features import ImageFeatures
from comfyui_loupe.core.grounding.same_paint import with_its_paint
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.picture.region import Region
from comfyui_loupe.core.picture.version import Version


def test_a_part_of_a_suit_brings_the_rest_and_not_the_face(astronaut):
    part = torch.zeros(1, 512, 512)
    part[:, 290:340, 50:110] = 1
    features = ImageFeatures(Version.of(from_pil(astronaut)).scene)
    whole = with_its_paint(features, Region(part), is_several=False).mask[0] > 0.5
    assert whole.sum() > 4 * part.sum()
    assert not whole[80:160, 190:260].any()


@pytest.mark.skipif(not DATA.exists(), reason="needs the benchmarks' data")
def test_trousers_of_a_like_color_are_not_painted_with_a_sweater():
    photo = Image.open(DATA / "people/0181.jpg")
    trace = edit(photo, "make the sweater forest green")
    legs = (0, round(0.55 * photo.height), photo.width, photo.height)
    assert trace.done and trace.image.crop(legs).tobytes() == photo.crop(legs).tobytes()


@pytest.mark.skipif(not DATA.exists(), reason="needs the benchmarks' data")
def test_a_thing_that_is_named_by_its_color_is_removed_with_all_of_it():
    trace = edit(Image.open(DATA / "subjects/1215.jpg"), "remove the blue plastic litter")
    red, _, blue = from_pil(trace.image).rgb
    assert (blue - red > 0.4).sum() < 20
