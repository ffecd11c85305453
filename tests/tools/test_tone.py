import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from comfyui_loupe.core import edit
from comfyui_loupe.core.errors import Declined
from comfyui_loupe.core.imaging import gamut, hues
from comfyui_loupe.core.imaging.color import from_linear, to_lab, to_linear
from comfyui_loupe.core.picture import Picture
from comfyui_loupe.core.picture.region import Region
from comfyui_loupe.core.tools.tone import Tone
from comfyui_loupe.core.tools.tone_edit import BENT_HUES, BLUE_HUE, ToneEdit, near_hue
from comfyui_loupe.core.values import amounts

COLORS = torch.rand(3, 64, 64, generator=torch.Generator().manual_seed(0))
RAMP = torch.linspace(0, 1, 4096).expand(3, 1, -1)
MEASURES = {
    "brightness": lambda picture: to_lab(picture.rgb)[0].mean().item(),
    "contrast": lambda picture: to_lab(picture.rgb)[0].std().item(),
    "saturation": lambda picture: gamut.chroma(to_lab(picture.rgb)).mean().item(),
}
HALVES = slice(0, 110), slice(146, None)
dial = st.floats(-1, 1)


def mean_color(picture):
    return to_lab(picture.rgb)[1:].mean((1, 2))


@pytest.fixture(scope="module")
def dull(photo):
    return Picture(0.25 + photo.rgb / 2)


def test_neutral_dials_change_nothing():
    corners = torch.cartesian_prod(*[torch.tensor([0.0, 0.5, 1.0])] * 3).T[:, None]
    for colors in (COLORS, corners):
        assert torch.allclose(ToneEdit().map(colors), colors, atol=2e-4)


def test_a_stop_doubles_light_below_the_roll_off_and_clips_nothing_above():
    before, after = to_linear(RAMP), to_linear(ToneEdit(exposure=1).map(RAMP))
    assert torch.allclose(after[before < 0.25], 2 * before[before < 0.25], atol=1e-4)
    assert (after[before < 0.95] < 0.999).all()


@given(dial, dial, dial, dial)
def test_tones_keep_their_order(exposure, contrast, highlights, shadows):
    toned = ToneEdit(3 * exposure, contrast, highlights, shadows).map(RAMP)
    assert toned.diff().min() > -1e-5


@given(dial, dial, dial, dial)
def test_only_white_balance_moves_hues(exposure, contrast, saturation, vibrance):
    edit = ToneEdit(2 * exposure, contrast, saturation=saturation / 2, vibrance=vibrance)
    before, after = to_lab(COLORS), to_lab(edit.map(COLORS))
    turned = (gamut.hue(after) - gamut.hue(before)).cos().clamp(max=1).acos().rad2deg()
    not_blue = near_hue(before, BLUE_HUE) < 0.01
    turned = turned[(gamut.chroma(after) > 3) & (gamut.chroma(before) < BENT_HUES[0]) & not_blue]
    assert turned.quantile(0.995) < 0.5 and turned.max() < 4  # the tip of the gamut, at pure yellow


@pytest.mark.parametrize("edit", [ToneEdit(exposure=1), ToneEdit(contrast=1)])
def test_vivid_yellows_do_not_bleach(edit):
    yellows = torch.tensor([[0.98, 0.78, 0.05], [1.0, 1.0, 0.0]]).T[:, None]
    assert gamut.chroma(to_lab(edit.map(yellows))).min() > 50


@pytest.mark.parametrize("kind", MEASURES)
@pytest.mark.parametrize("direction", [1, -1])
def test_a_percentage_gives_one_result_that_meets_it(apply, dull, kind, direction):
    (result,) = apply(Tone(), kind, dull, direction=direction, amount=20, unit="percent")
    gain = MEASURES[kind](result) / MEASURES[kind](dull)
    assert gain == pytest.approx(1 + direction * 0.2, abs=0.01)


@pytest.mark.parametrize(("degree", "strength"), [("slight", 1), ("strong", 1), ("slight", 2)])
def test_a_vague_amount_gives_its_shift_then_a_weaker_and_a_stronger(apply, degree, strength):
    dull = Picture(RAMP[..., 400:-400])  # it lacks no light
    results = apply(Tone(), "brightness", dull, direction=1, degree=degree, strength=strength)
    best, weaker, stronger = (
        MEASURES["brightness"](one) - MEASURES["brightness"](dull) for one in results
    )
    assert best == pytest.approx(strength * amounts.LIGHTNESS_SHIFT[degree], abs=0.3)
    assert 0 < weaker < best < stronger


@pytest.mark.parametrize(
    ("kind", "needy", "fine"),
    [
        ("brightness", RAMP * 0.5, RAMP),
        ("contrast", 0.4 + RAMP * 0.2, 0.1 + RAMP * 0.8),
        ("saturation", 0.45 + COLORS * 0.1, 0.25 + COLORS * 0.5),
    ],
)
def test_a_picture_that_lacks_more_gets_more(apply, kind, needy, fine):
    def move(rgb):
        old, new = map(
            MEASURES[kind], (Picture(rgb), apply(Tone(), kind, Picture(rgb), direction=1)[0])
        )
        return new - old if kind == "brightness" else new / old - 1

    assert move(needy) > 1.5 * move(fine)


def test_a_paler_sky_does_not_turn_lavender():
    sky = torch.tensor([0.27, 0.55, 0.85]).view(3, 1, 1)
    assert hues.hue(ToneEdit(saturation=-0.5).map(sky)).item() == pytest.approx(211, abs=3)


def test_the_amount_is_solved_for_the_region(apply, photo, square):
    result = apply(Tone(), "brightness", photo, region=square, direction=-1)[0]
    shift = (to_lab(result.rgb) - to_lab(photo.rgb))[:1]
    assert shift[square.mask > 0].mean().item() == pytest.approx(-14, abs=0.3)
    assert not shift[square.mask == 0].any()


@pytest.mark.parametrize(
    ("control", "moved", "left"), [("shadows", 1024, 3300), ("highlights", 3072, 800)]
)
def test_shadows_and_highlights_keep_to_their_end(apply, control, moved, left):
    change = apply(Tone(), "brightness", Picture(RAMP), control=control, direction=1)[0].rgb - RAMP
    assert change[0, 0, moved] > max(0.03, 4 * change[0, 0, left].abs())
    assert change[0, 0, :40].abs().max() < 0.005  # black stays black


def test_dim_whites_are_brightened_too(apply):
    dim = Picture(RAMP * 0.65)
    assert apply(Tone(), "brightness", dim, control="whites", direction=1)[0].rgb.max() > 0.72


def test_dehazing_deepens_the_blacks(apply, dull):
    result = apply(Tone(), "contrast", dull, control="haze", direction=1)[0]
    assert result.rgb.min() < dull.rgb.min() - 0.05


@pytest.mark.parametrize(
    ("params", "way"),
    [
        ({"control": "temperature", "direction": 1}, (0.25, 0.97)),
        ({"control": "temperature", "direction": -1, "degree": "slight"}, (-0.1, -1.0)),
        ({"control": "cast", "color": "green", "direction": 1}, (-0.8, 0.6)),
        ({"control": "cast", "color": "blue", "direction": 1}, (0.0, -1.0)),
    ],
)
def test_color_moves_the_way_that_was_asked(apply, dull, params, way):
    shift = mean_color(apply(Tone(), "color_tone", dull, **params)[0]) - mean_color(dull)
    assert shift.norm().item() == pytest.approx(
        amounts.COLOR_SHIFT[params.get("degree", "moderate")], abs=0.3
    )
    assert shift.dot(torch.tensor(way)) > 0.93 * shift.norm()


def test_warming_never_pales_an_orange_and_keeps_white_white():
    colors = torch.tensor([[1.0, 0.6, 0.2], [1.0, 1.0, 1.0]]).T[:, None]
    warmed = ToneEdit(temperature=0.8).map(colors)
    assert warmed[2, 0, 0] < 0.2 and warmed[:, 0, 1].min() > 0.999


def test_white_balance_removes_a_cast_and_leaves_a_lawn_green(apply):
    scene = torch.linspace(0.2, 0.8, 64).repeat(3, 64, 1)
    scene[:, 24:] *= torch.tensor([0.4, 0.8, 0.2]).view(3, 1, 1)
    lit = Picture(from_linear(to_linear(scene) * torch.tensor([1.2, 1.0, 0.6]).view(3, 1, 1)))
    lab = to_lab(apply(Tone(), "color_tone", lit, control="balance")[0].rgb)
    assert gamut.chroma(lab)[:, :24].mean() < 3 < 12 < gamut.chroma(to_lab(lit.rgb))[:, :24].mean()
    assert lab[1, 24:].mean() < -25


@pytest.mark.parametrize(
    "params", [{"control": "balance"}, {"control": "cast", "color": "orange", "direction": -1}]
)
def test_a_lamps_cast_goes_and_leaves_the_window_white(apply, params):
    room = to_linear(torch.linspace(0.3, 0.8, 64).repeat(3, 64, 1))
    room[:, 12:] *= torch.tensor([1.3, 0.9, 0.4]).view(3, 1, 1)
    room[:, :12] = 0.85
    chroma = gamut.chroma(
        to_lab(apply(Tone(), "color_tone", Picture(from_linear(room)), **params)[0].rgb)
    )
    assert chroma[:, :12].max() < 2.5 and chroma[:, 12:].mean() < 5


def patches(*colors):
    """Upright stripes, 16 pixels each."""
    return Picture(torch.tensor(colors).T[:, None].repeat_interleave(16, 2).repeat(1, 32, 1))


def on_a_thing(apply, kind, picture, **params):
    """The stripes in CIELAB, before and after. The mask takes in all of them."""
    region = Region(torch.ones_like(picture.rgb[:1]))
    result = apply(Tone(), kind, picture, region=region, target="thing", **params)[0]
    return (to_lab(one.rgb)[:, 16, 8::16] for one in (picture, result))


def test_a_dark_thing_is_lifted_until_it_reads_and_leaves_no_halo(apply):
    against_sky = patches(*[(gray,) * 3 for gray in (0.04, 0.1, 0.12, 0.14, 0.16, 0.16, 0.9)])
    old, new = on_a_thing(apply, "brightness", against_sky, direction=1)
    black, *_, lit, sky = (new - old)[0].tolist()
    assert black < 8 and lit > 17 and sky < 1


def test_a_bright_picture_gains_ever_less(apply):
    picture = Picture(0.55 + RAMP * 0.35)
    for _ in range(3):
        picture = apply(Tone(), "brightness", picture, direction=1)[0]
    assert MEASURES["brightness"](picture) < 92


def test_dry_grass_arrives_at_green_and_what_lies_on_it_stays(apply):
    lawn = patches(*[(0.6, 0.53, 0.36)] * 3, (0.5, 0.52, 0.3), (0.8, 0.1, 0.1), (0.8, 0.8, 0.8))
    old, new = on_a_thing(apply, "color_tone", lawn, control="cast", color="green", direction=1)
    assert (new[1, :4] < -15).all() and (new - old)[:, 4:].abs().max() < 1


@pytest.mark.parametrize(
    ("rgb", "hue", "toward", "a", "b"),
    [
        ((0.72, 0.78, 0.92), "blue", None, (-2, 2), (-4, 0)),  # snow
        ((0.7, 0.65, 0.82), "purple", "blue", (-4, 3), (-25, -12)),  # sky
        ((0.85, 0.55, 0.52), "red", "tan", (13, 18), (16, 22)),  # skin
    ],
)
def test_less_of_a_hue_arrives_at_the_things_own_color(apply, rgb, hue, toward, a, b):
    params = {"control": "cast", "color": hue, "direction": -1, "toward": toward}
    _, new = on_a_thing(apply, "color_tone", patches(rgb), **params)
    assert a[0] < new[1] < a[1] and b[0] < new[2] < b[1]


def test_a_things_highlights_gain_detail_and_keep_their_color(apply):
    pale = patches((0.3, 0.2, 0.15), (0.95, 0.88, 0.78), (0.99, 0.93, 0.84))
    old, new = on_a_thing(apply, "brightness", pale, control="highlights", direction=-1)
    assert (new - old)[:, 0].abs().max() < 0.5 and new[0, 1] < old[0, 1] - 6
    assert new[0, 2] - new[0, 1] > 1.3 * (old[0, 2] - old[0, 1]) and new[2, 1] > 0.85 * old[2, 1]


def test_lifted_shadows_leave_the_midtones_their_contrast(apply):
    dim = Picture(RAMP**2)
    lifted = apply(Tone(), "brightness", dim, control="shadows", direction=1)[0]
    old, new = (to_lab(one.rgb)[0, 0, [1500, 2300, 3000]] for one in (dim, lifted))
    assert new[0] > old[0] + 8 and new[2] - new[1] > 0.65 * (old[2] - old[1])


def test_red_that_loses_a_lamps_light_does_not_turn_mauve():
    _, green, blue = ToneEdit(temperature=-1.5, to_gray=1).map(patches((0.8, 0.35, 0.25)).rgb)
    assert (blue < green).all()


@pytest.mark.parametrize("gains", [(1.35, 1.0, 0.45), (0.75, 1.0, 1.4), (0.85, 1.1, 0.8)])
def test_a_real_photo_comes_nearer_its_true_colors(apply, photo, gains):
    cast = from_linear(to_linear(photo.rgb) * torch.tensor(gains).view(3, 1, 1) * 0.7)
    true = to_lab(from_linear(to_linear(photo.rgb) * 0.7))
    result = apply(Tone(), "color_tone", Picture(cast), control="balance")[0].rgb
    old, new = ((to_lab(one) - true)[1:].norm(dim=0).mean() for one in (cast, result))
    assert new < 0.7 * old  # the photo has a cast of its own, which goes too


def test_haze_goes_where_it_lies(apply, photo):
    hazy = photo.rgb.clone()
    hazy[:, :128] = 0.45 * hazy[:, :128] + 0.45
    (result,) = apply(Tone(), "contrast", Picture(hazy), control="haze", direction=1)[:1]
    far, near = (result.rgb[:, rows].std() / hazy[:, rows].std() for rows in HALVES)
    assert far > 1.25 and near < 1.12


def test_one_color_can_be_made_more_vivid_alone(apply):
    pair = Picture(torch.tensor([[0.4, 0.55, 0.35], [0.6, 0.4, 0.4]]).T[:, None])
    result = apply(Tone(), "saturation", pair, direction=1, color="green")[0]
    gains = (gamut.chroma(to_lab(result.rgb)) / gamut.chroma(to_lab(pair.rgb))).flatten()
    assert gains.tolist() == pytest.approx([1.34, 1.0], abs=0.02)


@pytest.mark.parametrize(
    ("kind", "params", "reason"),
    [
        ("saturation", {"direction": 1}, "no color"),
        ("saturation", {"direction": 1, "color": "blue"}, "nothing blue"),
        ("color_tone", {"control": "balance"}, "No color cast"),
        ("color_tone", {"look": "teal and orange"}, "warmer or cooler"),
        ("brightness", {}, "well exposed"),
        ("brightness", {"amount": 0, "unit": "stops"}, "any further"),
    ],
)
def test_what_would_change_nothing_is_declined(apply, kind, params, reason):
    with pytest.raises(Declined, match=reason):
        apply(Tone(), kind, Picture(RAMP), **params)


def test_darkening_leaves_what_is_blown_white(apply):
    blown = Picture((0.4 + RAMP).clamp(max=1))
    result = apply(Tone(), "brightness", blown, direction=-1)[0].rgb
    assert result[..., -1].min() > 0.99 and result[..., 1200].max() < 0.6


def test_brighter_opens_what_is_nearly_black(astronaut):
    dim = astronaut.point(lambda level: 255 * (level / 255) ** 2.2)
    before, after = (np.asarray(one.convert("L")) for one in (dim, edit(dim, "brighten it").image))
    deep = (before > 4) & (before < 16)
    assert after[deep].mean() > 2 * before[deep].mean()


def test_highlights_that_are_pure_white_cannot_come_back_and_are_flagged(coffee):
    trace = edit(coffee.point(lambda level: min(6 * level + 40, 255)), "lower the highlights")
    assert "blown" in [doubt.cause for doubt in trace.steps[0].doubts]
    assert trace.status == "review"
