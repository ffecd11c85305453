from itertools import permutations

import numpy as np
import pytest
import torch
from checkout import DATA
from PIL import Image
from skimage.color import rgb2lab

from comfyui_loupe.core import edit
from comfyui_loupe.core.errors import BadInput, Declined
from comfyui_loupe.core.imaging import gamut, spatial
from comfyui_loupe.core.imaging.color import delta_e, from_linear, to_lab, to_linear
from comfyui_loupe.core.imaging.palette import parse_color
from comfyui_loupe.core.language.grammar import parse
from comfyui_loupe.core.picture import Picture
from comfyui_loupe.core.picture.region import Region
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.tools.recolor import MaterialRecolor, Recolor, RecolorEdit


def swatch(name):
    return torch.tensor(parse_color(name)).view(3, 1, 1)


def cloth(name):
    """Folds and weave, in one color."""
    weave = torch.rand(1, 64, 64, generator=torch.Generator().manual_seed(0))
    light = 0.7 + 0.25 * torch.linspace(0, 12, 64).sin() + 0.1 * weave
    return from_linear(to_linear(swatch(name)) * light)


@pytest.mark.parametrize(
    ("old", "new"), list(permutations(["blue", "yellow", "black", "white"], 2))
)
def test_any_color_becomes_any_other_and_keeps_its_shading(apply, old, new):
    before = to_lab(cloth(old))
    after = to_lab(apply(Recolor(), "object_appearance", Picture(cloth(old)), color=new)[0].rgb)
    wanted = to_lab(swatch(new))
    assert delta_e(after, wanted).quantile(0.25) < 8
    assert (after[1:].mean((1, 2)) - wanted[1:].flatten()).norm() < 10
    assert torch.stack([before[0].flatten(), after[0].flatten()]).corrcoef()[0, 1] > 0.97
    assert after[0].std() > 0.5 * before[0].std()


def test_a_hex_color_is_met(apply):
    result = apply(Recolor(), "object_appearance", Picture(cloth("red")), color="#4070b0")[0]
    median = to_lab(result.rgb).flatten(1).median(1).values.view(3, 1, 1)
    assert delta_e(median, to_lab(swatch("#4070b0"))) < 2


def test_highlights_stay_white_and_tires_stay_black(apply):
    car = cloth("red")
    car[:, :3], car[:, 50:] = 0.98, 0.08
    main = to_lab(apply(Recolor(), "object_appearance", Picture(car), color="yellow")[0].rgb)
    whole = to_lab(RecolorEdit.fitted(car.view(3, 1, -1), "yellow").paint(car))
    assert main[2, 10:40].min() > 50
    assert main[0, 54:].max() < 10 < whole[0, 54:].min()
    assert whole[0, :3].min() > 95 and gamut.chroma(whole)[:, :3].max() < 10


@pytest.mark.parametrize(
    "params", [{"content": "wooden"}, {"content": "red stripes", "color": "red"}, {"color": "oak"}]
)
def test_materials_and_patterns_are_declined(apply, photo, params):
    with pytest.raises(Declined, match="needs an editor"):
        apply(Recolor(), "object_appearance", photo, **params)


def test_the_color_it_has_is_declined(apply):
    with pytest.raises(Declined, match="red already"):
        apply(Recolor(), "object_appearance", Picture(swatch("red").repeat(1, 8, 8)), color="red")


def test_a_word_that_is_no_color_is_an_error(photo):
    with pytest.raises(BadInput, match="not a color"):
        RecolorEdit.fitted(photo.rgb[:, :1], "wooden")


def test_paint_that_covers_a_third_of_a_bus_is_all_that_changes(apply):
    bus = cloth("red")
    bus[:, :28], bus[:, 50:] = cloth("#44545c")[:, :28], 0.08
    for result in apply(Recolor(), "object_appearance", Picture(bus), color="blue"):
        change = delta_e(to_lab(result.rgb), to_lab(bus))[0]
        assert change[31:47].min() > 40 and max(change[:25].max(), change[53:].max()) < 2


def test_a_garment_is_followed_into_its_shadow(apply):
    shirt = from_linear(to_linear(cloth("red")) * torch.linspace(1, 0.06, 64)[:, None])
    result = apply(Recolor(), "object_appearance", Picture(shirt), color="green")[0]
    assert to_lab(result.rgb)[1].max() < 0


def test_a_highlight_loses_the_tint_of_the_old_paint(apply):
    bowl = cloth("red")
    bowl[:, 20:40, 20:40] = swatch("#ffc8f0")
    result = apply(Recolor(), "object_appearance", Picture(bowl), color="teal")[0]
    gloss = to_lab(result.rgb)[:, 25:35, 25:35]
    assert gloss[1].max() < 2 and gloss[0].min() > 70


def test_a_cushion_is_spared_on_a_sofa_of_a_weak_color(apply):
    sofa = cloth("#a39a80")
    sofa[:, 20:40, 20:40] = cloth("#a05a40")[:, 20:40, 20:40]
    result = apply(Recolor(), "object_appearance", Picture(sofa), color="navy")[0]
    change = delta_e(to_lab(result.rgb), to_lab(sofa))[0]
    assert change[25:35, 25:35].max() < 2 and change[:15].min() > 30


@pytest.mark.parametrize(
    ("words", "name"),
    [("mustard yellow", "mustard"), ("natural oak", "oak brown"), ("chestnut", "chestnut brown")],
)
def test_a_shade_is_one_color(words, name):
    task = parse(f"change the color of the jacket to {words}")
    assert task.target == "jacket" and parse_color(task.params.color) == parse_color(name)


def test_scenery_and_materials_are_no_colors():
    assert not any(map(parse_color, ["dark forest", "bright sky", "teal orange"]))
    assert parse("make the wall brick").params.color is None


def test_dyed_hair_stays_darker_than_paint():
    source, region = disc_on(swatch("#d8b098"), cloth("black"))
    dye, paint = (MaterialRecolor.of(source, region, "blonde", noun) for noun in ("hair", ""))
    assert dye.old[0] + 15 < dye.new[0] < paint.new[0] - 10
    assert torch.equal(source.edited(dye, region).full().rgb[:, :4], source.full().rgb[:, :4])


def disc_on(ground, paint):
    y, x = torch.meshgrid(*[torch.arange(64) - 32.0] * 2, indexing="ij")
    inside = (y.hypot(x) < 20).float()[None]
    rgb = ground.expand(3, 64, 64).lerp(paint, spatial.gaussian(inside, 0.8))
    return Version.of(Picture(rgb)), Region(spatial.erode(inside, 1), rough=True)


def repainted(source, region, name):
    return source.edited(MaterialRecolor.of(source, region, name), region).full().rgb


@pytest.mark.parametrize("ground", ["white", "green", "black"])
def test_a_soft_edge_keeps_no_fringe_of_the_old_color(ground):
    red, _, blue = repainted(*disc_on(swatch(ground), swatch("red")), "blue")
    assert (red - blue).max() < 0.04


def test_a_name_is_dimmer_in_a_dim_scene_and_a_hex_code_is_not():
    def lightness(name, light):
        result = repainted(*disc_on(light * swatch("white"), swatch("navy")), name)
        return float(to_lab(result)[0, 32, 32])

    assert lightness("red", 0.4) < lightness("red", 1.0) - 8
    assert lightness("#c81e1e", 0.4) == pytest.approx(lightness("#c81e1e", 1.0), abs=0.5)


def test_a_strap_that_the_outline_missed_is_painted():
    source, region = disc_on(swatch("white"), swatch("red"))
    rgb = source.full().rgb.clone()
    rgb[:, 5:14, 31:34] = swatch("red")
    red, _, blue = repainted(Version.of(Picture(rgb)), region, "blue")[:, 8, 32]
    assert blue > red


@pytest.mark.skipif(not DATA.exists(), reason="needs the benchmarks' data")
def test_a_jersey_is_painted_into_its_corners_and_the_bat_is_not():
    photo = Image.open(DATA / "cases" / "jersey.jpg")
    trace = edit(photo, "make her jersey red")
    before, after = (rgb2lab(one)[int(0.6 * photo.height) :] for one in (photo, trace.image))
    assert trace.status == "done"
    assert (after[..., 2] < -25).sum() < 0.002 * (before[..., 2] < -25).sum()
    bat = int(0.08 * photo.height), int(0.37 * photo.width)
    assert np.array_equal(before[bat], after[bat])


def test_the_gaps_between_fingers_are_painted_and_the_fingers_are_not():
    rgb, mask = cloth("blue"), torch.ones(1, 64, 64)
    for left in range(16, 44, 8):
        rgb[:, :36, left : left + 6] = swatch("#e0a888")
    mask[:, :36, 16:46] = 0
    after = repainted(Version.of(Picture(rgb)), Region(mask, rough=True), "green")
    assert (after[2] - after[1]).max() < 0.02
    assert (after - rgb)[:, :30, 26:28].abs().max() < 0.03


def test_a_white_print_and_a_black_knob_stay_gray():
    radio = cloth("red")
    radio[:, 10:30:4, 10:50], radio[:, 42:52, 26:36] = 0.9, 0.12
    after = to_lab(repainted(Version.of(Picture(radio)), None, "green"))
    assert gamut.chroma(after)[0, 10:30:4, 12:48].max() < 6 and after[0, 14, 12:48].min() > 85
    assert gamut.chroma(after)[0, 44:50, 28:34].max() < 6 and after[1, 58].max() < -20


def test_pale_cloth_gets_the_new_color_where_a_hard_thing_shines():
    rgb = cloth("red")
    rgb[:, 24:40, 24:40] = swatch("#f89090")
    source = Version.of(Picture(spatial.gaussian(rgb, 3)))
    shirt, bowl = (
        to_lab(source.edited(MaterialRecolor.of(source, None, "green", noun)).full().rgb)[1, 32, 32]
        for noun in ("shirt", "bowl")
    )
    assert shirt < bowl - 5
