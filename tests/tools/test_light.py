from dataclasses import replace

import pytest
import torch

from comfyui_loupe.core.errors import Declined
from comfyui_loupe.core.imaging.color import to_lab
from comfyui_loupe.core.picture import Picture
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.picture.region import Region
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.planning.planner import make_plan
from comfyui_loupe.core.tools.light import HOURS, LAMPS, Light
from comfyui_loupe.core.tools.light.hours import TimeOfDay
from comfyui_loupe.core.tools.light.relight import Relight
from comfyui_loupe.core.tools.sky_area import SkyArea

GRAY = Picture(torch.full((3, 90, 120), 0.5))


def square(left, top, right, bottom):
    mask = torch.zeros(1, 90, 120)
    mask[:, top:bottom, left:right] = 1
    return Region(mask)


def lit(request, picture, region=None):
    [task] = make_plan(request).tasks
    task = replace(task, source=Version.of(picture), region=region)
    return task.version.edited(Light().propose(task)[0], region).full().rgb


@pytest.mark.parametrize(
    ("request_", "lights", "way", "hour"),
    [
        ("light it from the left", {"side"}, (-1, 0), None),
        ("relight the face from the top right", {"side"}, (1, -1), None),
        ("add cool light from above", {"side", "cool"}, (0, -1), None),
        ("put a spotlight on the cat", {"spot"}, None, None),
        ("add a rim light to the left dog", {"rim"}, None, None),
        ("add fill light", {"fill"}, None, None),
        ("make the lighting less harsh", {"soft"}, None, None),
        ("make the lighting more dramatic", {"dramatic"}, None, None),
        ("make it golden hour", set(), None, "golden hour"),
        ("turn day into night", set(), None, "night"),
        ("turn night into day", set(), None, "noon"),
        ("change the time of day to dusk", set(), None, "dusk"),
    ],
)
def test_reads_the_light_that_is_asked_for(request_, lights, way, hour):
    light = make_plan(request_).tasks[0].params.lighting
    assert (set(light.lamps), light.vector, light.hour, light.unsupported) == (
        lights,
        way,
        hour,
        (),
    )


@pytest.mark.parametrize(
    "request_",
    ["make it night with stars and lit windows", "add neon lighting", "add a lens flare"],
)
def test_declines_what_needs_paint(request_):
    with pytest.raises(Declined, match="cannot give"):
        lit(request_, GRAY)


def test_declines_to_turn_night_into_day(coffee):
    with pytest.raises(Declined, match="too dark"):
        lit("turn night into day", Picture(from_pil(coffee).rgb * 0.2))


def test_light_on_a_target_stays_on_it():
    region = square(30, 20, 90, 70)
    result = lit("light the cat from the right", GRAY, region)
    assert result[0, 45, 85] > 0.5 > result[0, 45, 35]
    assert (result * (1 - region.mask)).equal(GRAY.rgb * (1 - region.mask))


def test_a_rim_light_brightens_the_outline_only():
    result = lit("add a rim light to the cat", GRAY, square(30, 20, 90, 70))
    assert result[0, 20, 60] > 0.7
    assert 0.4 < result[0, 45, 60] <= 0.5


def test_a_spotlight_dims_the_surroundings_but_not_what_is_kept():
    region = square(40, 30, 80, 60).sparing(square(0, 0, 20, 20))
    result = lit("put a spotlight on the cat", GRAY, region)
    assert result[0, 45, 60] > 0.55
    assert result[0, 85, 115] < 0.35
    assert result[0, 5, 5] == 0.5


def test_the_sky_gets_its_own_colors_even_where_its_mask_missed():
    rgb = GRAY.rgb * 0.5
    rgb[:, :42] = torch.tensor([0.4, 0.6, 0.9])[:, None, None]
    source = Version.of(Picture(rgb))
    skies = SkyArea.of(source.full(), Region(square(0, 0, 120, 40).mask, rough=True)), None
    with_sky, without = (source.edited(TimeOfDay("sunset", sky)).full().rgb for sky in skies)
    assert to_lab(with_sky)[2, 36:41].min() > 20
    assert with_sky[:, 43:].equal(without[:, 43:])


def test_an_hour_needs_no_models(coffee, offline):
    source = from_pil(coffee.reduce(4))
    assert lit("make it night", source).mean() < 0.5 * source.rgb.mean()


@pytest.mark.parametrize("shape", [(4, 1, 1), (3, 2, 900)])
def test_any_size_and_alpha_works(shape):
    picture = Picture.from_channels(torch.full(shape, 0.6))
    sky = SkyArea.of(picture, Region(torch.ones(1, *shape[1:])))
    edits = [Relight.of(picture, None, set(LAMPS) - {"rim"}, (1, 0))]
    for edit in [*edits, *(TimeOfDay(name, sky) for name in HOURS)]:
        assert Version.of(picture).edited(edit).full().channels.shape == shape
