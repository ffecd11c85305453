from itertools import combinations

import pytest
import torch

from comfyui_loupe.core.errors import BadInput, Declined
from comfyui_loupe.core.imaging import coordinates
from comfyui_loupe.core.imaging.color import delta_e, to_lab
from comfyui_loupe.core.language.look_names import ALIASES, find_look
from comfyui_loupe.core.picture import Picture
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.tools.filters import Filters, LookEdit
from comfyui_loupe.core.tools.looks import LOOKS
from comfyui_loupe.core.values.looks import EFFECTS, GRADES


def render(picture, *look):
    return Version.of(picture).edited(LookEdit(*look)).full()


def test_every_look_differs_from_the_source_and_from_every_other(photo):
    labs = {"source": to_lab(photo.rgb)} | {name: to_lab(render(photo, name).rgb) for name in LOOKS}
    alike = [pair for pair in combinations(labs, 2) if delta_e(*map(labs.get, pair)).mean() < 2]
    assert len(LOOKS) >= 25 and set(alike) <= {("source", "grain")}  # see the next test


def test_grain_can_be_seen_and_moves_no_tone():
    added = 255 * (render(Picture(torch.full((3, 256, 256), 0.5)), "grain").rgb - 0.5)
    assert 4 < added.std() < 8 and added.mean().abs() < 0.5


def test_every_alias_leads_to_its_own_look():
    for name in LOOKS:
        assert {find_look(alias) for alias in (name, *ALIASES[name].split(","))} == {name}


def test_the_named_grades_and_effects_are_those_that_are_rendered():
    assert set(GRADES) == {name for name, look in LOOKS.items() if look.effect is None}
    assert set(EFFECTS) == {name for name, look in LOOKS.items() if look.effect}


@pytest.mark.parametrize(
    ("phrase", "name"),
    [
        ("Black-and-White photo", "black and white"),
        ("B & W", "black and white"),
        ("greyscale", "black and white"),
        ("a teal & orange colour grade", "teal and orange"),
        ("sepia-toned", "sepia"),
        ("coloured pencil style", "colored pencil"),
    ],
)
def test_wording_does_not_matter(phrase, name):
    assert find_look(phrase) == name


@pytest.mark.parametrize(
    "phrase",
    [
        "Ghibli style", "Pixar cartoon", "anime", "oil painting by Van Gogh", "ukiyo-e", "colorize",
        "watercolor sketch", "vintage travel poster", "8-bit pixel art", "soft studio light",
        "black and white manga", "neon", "photo", "吉卜力 cartoon",
    ],
)  # fmt: skip
def test_a_style_that_no_filter_truly_is_gets_declined(apply, photo, phrase):
    with pytest.raises(Declined, match="needs an editor"):
        apply(Filters(), "style", photo, look=phrase)


def test_a_vignette_is_measured_and_taken_out(apply):
    wall = Picture(torch.full((3, 90, 120), 0.5))
    shaded = render(wall, "vignette", 0.7)
    (result,) = apply(Filters(), "lighting", shaded, look="vignette", direction=-1)
    assert result.rgb.std() < shaded.rgb.std() / 2


def test_tilt_shift_keeps_a_band_sharp(photo):
    detail = render(photo, "tilt-shift").rgb.diff().abs(), photo.rgb.diff().abs()
    top, band = (
        new / old
        for new, old in zip(
            *((d[:, :50].mean(), d[:, 135:160].mean()) for d in detail), strict=True
        )
    )
    assert top < 0.6 < 0.95 < band


def test_a_look_cannot_be_taken_away_or_applied_to_no_effect(apply, photo):
    with pytest.raises(Declined, match="take it away"):
        apply(Filters(), "lighting", photo, look="sepia", direction=-1)
    (gray,) = apply(Filters(), "color_mode", photo, look="black and white")
    with pytest.raises(Declined, match="as it is"):
        apply(Filters(), "color_mode", gray, look="black and white")


def test_black_and_white_keeps_lightness_and_no_color(photo):
    lab = to_lab(render(photo, "black and white").rgb)
    assert lab[1:].abs().max() < 0.01
    assert torch.allclose(lab[0], to_lab(photo.rgb)[0], atol=0.01)


def test_weak_pixelation_is_smaller_blocks_and_never_a_blend(photo):
    colors = render(photo, "pixelate", 0.75).rgb.flatten(1).unique(dim=1)
    assert 48**2 < colors.shape[1] <= 64**2


def test_grain_follows_the_seed(photo):
    first, again, other = (render(photo, "grain", 1.0, seed).rgb for seed in (1, 1, 2))
    assert first.equal(again) and not first.equal(other)


@pytest.mark.parametrize("name", LOOKS)
def test_the_preview_shows_what_the_full_size_will(photo, name, monkeypatch):
    monkeypatch.setattr(coordinates, "WORKING_PIXELS", 180**2)
    version = Version.of(Picture(photo.rgb.flip(2))).edited(LookEdit(name))
    small = coordinates.Size(60, 60)
    preview, full = (to_lab(one.resized(small).rgb) for one in (version.preview(), version.full()))
    assert delta_e(preview, full).mean() < 2


def test_an_unknown_look_lists_the_known_ones():
    with pytest.raises(BadInput, match="sepia"):
        LookEdit("ghibli")
