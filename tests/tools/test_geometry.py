from dataclasses import replace

import pytest
import torch
import torch.nn.functional as F
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from comfyui_loupe.core import edit, judge
from comfyui_loupe.core.errors import Declined
from comfyui_loupe.core.imaging.composition import best_window
from comfyui_loupe.core.imaging.coordinates import Box, Size
from comfyui_loupe.core.imaging.lines import axis_lean, tilt, waterline
from comfyui_loupe.core.picture import Picture
from comfyui_loupe.core.picture.edits import Canvas
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.picture.region import Region
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.tools.fit import framing
from comfyui_loupe.core.tools.geometry import Geometry
from comfyui_loupe.core.tools.reframes import Flip, Turn, largest_within

NOISE = Picture(torch.rand(3, 200, 300, generator=torch.Generator().manual_seed(0)))


def seascape(lean):
    image = Image.new("RGB", (700, 700), "skyblue")
    ImageDraw.Draw(image).rectangle((0, 320, 700, 700), "navy")
    return from_pil(image.rotate(-lean, Image.Resampling.BICUBIC).crop((150, 200, 550, 500)))


@given(st.integers(1, 9), st.integers(1, 9))
def test_flips_and_quarter_turns_cancel_to_the_bit(width, height):
    picture = result = Picture.from_channels(torch.rand(4, height, width))
    for move in (Flip(), Turn(90), Flip("vertical"), Turn(-270), Turn(180)):
        result = move.render(Canvas(result))
    assert result.channels.equal(picture.channels)


@pytest.mark.parametrize("degrees", [90, 180, -90, 33, -120])
def test_turns_are_clockwise_and_masks_follow(photo, degrees):
    image = Image.fromarray((photo.rgb[0] * 255).byte().numpy())
    expected = from_pil(image.rotate(-degrees, Image.Resampling.BICUBIC, expand=True))
    moved = Turn(degrees, expand=True).move_mask(photo.rgb[:1])
    small = Size(32, 32)
    moved = Picture(moved.expand(3, -1, -1)).resized(small)
    assert (moved.rgb - expected.resized(small).rgb).abs().mean() < 0.01


@given(st.floats(-180, 180))
def test_the_inner_crop_lies_within_the_picture(degrees):
    opaque = Turn(degrees, expand=True).render(Canvas(NOISE))
    size = Turn(degrees).size_after(NOISE.size)
    if opaque.alpha is not None:
        assert opaque.crop(Box.centered(size, opaque.size)).alpha.min() > 0.2
    assert Turn(degrees).render(Canvas(NOISE)).size == size


@pytest.mark.parametrize(
    ("kind", "params", "size", "transparent"),
    [
        ("rotate", {"direction": -1}, (200, 300), False),
        ("rotate", {"amount": 10, "unit": "degrees"}, (240, 160), False),
        ("rotate", {"amount": 45, "unit": "degrees"}, (354, 354), True),
        ("resize", {"width": 150}, (150, 100), False),
        ("resize", {"width": 64, "height": 64}, (64, 64), False),
        ("resize", {"amount": 50, "unit": "percent"}, (150, 100), False),
        ("resize", {"amount": 20, "unit": "percent", "direction": -1}, (240, 160), False),
        ("resize", {"amount": 2, "unit": "times"}, (600, 400), False),
        ("resize", {"amount": 2, "unit": "times", "direction": -1}, (150, 100), False),
        ("crop", {"ratio": 1.0}, (200, 200), False),
        ("crop", {"ratio": 16 / 9}, (300, 169), False),
        ("crop", {"width": 100, "height": 50}, (100, 50), False),
        ("crop", {"width": 800, "height": 200}, (800, 200), False),
        ("crop", {"place": "top and bottom", "amount": 10, "unit": "percent"}, (300, 160), False),
    ],
)
def test_an_exact_request_gives_one_result_of_the_right_size(
    apply, kind, params, size, transparent
):
    (result,) = apply(Geometry(), kind, NOISE, **params)
    assert (result.size, result.alpha is not None) == (size, transparent)


def test_a_crop_to_a_size_that_fits_resamples_nothing(apply):
    (result,) = apply(Geometry(), "crop", NOISE, width=100, height=50, place="top left")
    assert result.rgb.equal(NOISE.rgb[:, :50, :100])


def test_a_side_is_cropped_off(apply):
    (result,) = apply(Geometry(), "crop", NOISE, place="left", amount=10, unit="percent")
    assert result.rgb.equal(NOISE.rgb[:, :, 30:])


@pytest.mark.parametrize(
    ("ratio", "corners"), [(0.5, (16, 0, 144, 256)), (2, (0, 48, 256, 176)), (5, (0, 63, 256, 114))]
)
def test_a_ratio_is_cropped_around_the_subject_and_keeps_its_top(square, ratio, corners):
    box = best_window(Size(256, 256), largest_within(Size(256, 256), ratio), square.mask)
    assert (box.left, box.top, box.right, box.bottom) == corners


def test_a_target_is_cropped_to_with_a_margin(apply, photo, square):
    result = apply(Geometry(), "crop", photo, region=replace(square, rough=True), target="face")[0]
    assert result.rgb.equal(photo.rgb[:, 54:170, 22:138])


@pytest.mark.parametrize(
    ("params", "box"),
    [
        ({"framing": "centered"}, (0, 32, 160, 192)),
        ({"framing": "tight", "ratio": 4 / 3}, (2, 54, 157, 170)),
    ],
)
def test_a_thing_is_centered_or_fills_the_frame(apply, photo, square, params, box):
    (result,) = apply(Geometry(), "crop", photo, region=square, **params)
    assert result.rgb.equal(photo.rgb[:, box[1] : box[3], box[0] : box[2]])


def test_a_headshot_is_framed_from_the_face(astronaut):
    """Her head spans rows 20 to 175, around column 225."""
    trace = edit(astronaut, "crop to square around the head and shoulders")
    box = trace.steps[0].result.edit.box
    assert trace.status == "done" and box.size.width == box.size.height
    assert box.top < 20 and 260 < box.bottom < 400 and abs(box.center[0] - 225) < 20


def test_a_banner_keeps_the_head_and_a_crop_through_it_is_doubted(astronaut):
    box = edit(astronaut, "crop to 5:2").steps[0].result.edit.box
    assert box.top < 20 and box.bottom > 175
    [assessed] = judge(astronaut, "crop to 5:4", [astronaut.crop((0, 102, 512, 512))]).assessments
    assert any(one.chance < 0.1 and "head" in one.text for one in assessed.doubts)


def test_a_frame_that_jams_the_subject_is_doubted(coffee):
    """The saucer spans columns 76 to 480."""
    frames = [coffee.crop((left, 0, left + 480, 400)) for left in (38, 75)]
    even, jammed = (
        judge(coffee, "crop to 6:5", [frame]).assessments[0].confidence for frame in frames
    )
    assert jammed < 0.8 < even


def test_scarce_room_is_shared_evenly():
    weights = F.pad(torch.ones(1, 196, 100), (100, 100, 60, 44))
    box = best_window(Size(300, 300), Size(300, 200), weights)
    assert (box.top, box.bottom) == (58, 258)


@pytest.mark.parametrize(("unrest", "size"), [(0.0, (158, 158)), (1.0, (120, 120))])
def test_only_a_plain_ground_is_extended_to_hold_the_subject(offline, unrest, size):
    ground = torch.full((3, 120, 200), 0.7)
    rgb = ground.lerp(Picture(NOISE.rgb[:, :12, :20]).resized(Size(200, 120)).rgb, unrest)
    subject = F.pad(torch.ones(1, 40, 146), (27, 27, 40, 40))
    source = Version.of(Picture(rgb * (1 - subject)))
    result = source.edited(framing(source, Size(120, 120), subject)).full()
    assert result.size == size
    assert ((result.rgb == 0).all(0).sum() == subject.sum()) == (not unrest)


def test_a_round_crop_is_clear_in_the_corners(astronaut):
    trace = edit(astronaut, "crop to a circle around the head and shoulders")
    alpha, side = trace.image.getchannel("A"), trace.image.width
    assert trace.status == "done" and trace.image.height == side, trace.summary
    assert (alpha.getpixel((side // 8, side // 8)), alpha.getpixel((side // 2, 2))) == (0, 255)
    square = trace.image.convert("RGB")
    assert judge(astronaut, "crop to a circle", [square]).best is None


def test_a_thing_is_cropped_out_unless_the_subject_would_go_too(apply, astronaut):
    def without(rows, columns):
        mask = torch.zeros(1, 512, 512)
        mask[:, rows, columns] = 1
        picture = from_pil(astronaut)
        return apply(Geometry(), "crop", picture, region=Region(mask), framing="without")[0]

    assert without(slice(0, 250), slice(480, 500)).size == (474, 512)
    with pytest.raises(Declined, match="keeps the subject"):
        without(slice(240, 280), slice(200, 240))


@pytest.mark.parametrize("lean", [-7, 4])
def test_a_symmetric_thing_shows_its_lean_and_a_round_one_none(lean):
    box, disc = Image.new("RGB", (300, 200)), Image.new("RGB", (300, 200))
    ImageDraw.Draw(box).polygon([(125, 30), (175, 30), (185, 170), (115, 170)], "white")
    ImageDraw.Draw(disc).ellipse((90, 40, 210, 160), "white")
    assert axis_lean(from_pil(box.rotate(-lean)).rgb[:1]) == pytest.approx(lean, abs=0.5)
    assert axis_lean(from_pil(disc).rgb[:1]) is None


def test_a_drawn_rectangle_is_cropped_to_exactly(apply, photo, square):
    (result,) = apply(Geometry(), "crop", photo, region=square)
    assert result.rgb.equal(photo.rgb[:, 64:160, 32:128])


@pytest.mark.parametrize(("place", "left"), [("left", 0), ("right", 100), ("center", 50)])
def test_a_ratio_is_cropped_against_the_named_side(apply, place, left):
    (result,) = apply(Geometry(), "crop", NOISE, ratio=1.0, place=place)
    assert result.rgb.equal(NOISE.rgb[..., left : left + 200])


def test_with_no_subject_a_ratio_holds_what_stands_on_a_plain_ground(apply, photo):
    rgb = torch.full((3, 300, 900), 0.8)
    rgb[:, 22:278, 600:856] = photo.rgb
    (result,) = apply(Geometry(), "crop", Picture(rgb), ratio=1.0)
    assert (result.rgb != 0.8).sum() > 0.95 * (rgb != 0.8).sum()


@pytest.mark.parametrize("bars", [(0, 0, 30, 30), (12, 9, 0, 0), (5, 5, 5, 5), (4, 0, 0, 9)])
def test_plain_bars_are_trimmed(apply, bars):
    (result,) = apply(Geometry(), "crop", Picture(F.pad(NOISE.rgb, bars)), content="borders")
    assert result.rgb.equal(NOISE.rgb)


def test_a_plain_sky_is_no_bar(apply):
    rgb = NOISE.rgb.clone()
    rgb[:, torch.arange(200)[:, None] < 20 + torch.arange(300) // 5] = 1  # down to a hillside
    with pytest.raises(Declined, match="No plain borders"):
        apply(Geometry(), "crop", Picture(rgb), content="borders")


@pytest.mark.parametrize("lean", [-20, -4.3, 1, 12])
def test_a_horizon_is_measured_and_leveled(apply, lean):
    assert tilt(seascape(lean).rgb) == pytest.approx(lean, abs=0.1)
    (result,) = apply(Geometry(), "rotate", seascape(lean), control="level")
    assert tilt(result.rgb) == pytest.approx(0, abs=0.1) and result.alpha is None


@pytest.mark.parametrize("lean", [0, 3])
def test_a_half_hidden_sea_horizon_is_measured_where_sky_and_water_meet(lean):
    sea = seascape(lean).rgb.lerp(torch.tensor(0.7), 0.9)
    sky = (sea[:1] > 0.65).float()
    sea[..., :250] = torch.rand(3, 300, 250, generator=torch.Generator().manual_seed(0))
    seen = torch.arange(400) > 250
    assert waterline(sea, sky * seen, (1 - sky) * seen) == pytest.approx(lean, abs=0.3)
    assert waterline(sea, sky * ~seen, (1 - sky) * ~seen) is None


def test_converging_verticals_are_not_a_tilt():
    image = Image.new("RGB", (400, 400), "white")
    for x in (40, 80, 120, 330):
        ImageDraw.Draw(image).line((x, 400, 200 + 0.75 * (x - 200), 0), "black", 5)
    assert tilt(from_pil(image).rgb) == pytest.approx(0, abs=0.5)


def test_leveling_needs_lines_that_lean(apply, offline):
    for picture, reason in ((seascape(0), "level already"), (NOISE, "No clear lines")):
        with pytest.raises(Declined, match=reason):
            apply(Geometry(), "rotate", picture, control="level")


@pytest.mark.parametrize(
    ("kind", "params", "reason"),
    [
        ("flip", {"target": "cat"}, "whole frame"),
        ("rotate", {"target": "cat", "amount": 90, "unit": "degrees"}, "whole frame"),
        ("rotate", {"amount": 360, "unit": "degrees"}, "as it is"),
        ("resize", {"amount": 100, "unit": "times"}, "200 megapixels"),
        ("resize", {"width": 300}, "as it is"),
        ("resize", {}, "new size"),
        ("crop", {}, "what to crop to"),
        ("crop", {"ratio": 1.5}, "as it is"),
        ("crop", {"width": 400}, "does not fit"),
        ("crop", {"place": "sides", "amount": 50, "unit": "percent"}, "no pixels"),
    ],
)
def test_what_a_frame_cannot_do_is_declined(apply, kind, params, reason):
    with pytest.raises(Declined, match=reason):
        apply(Geometry(), kind, NOISE, **params)
