import re
from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageOps
from scipy import ndimage

from comfyui_loupe.core.errors import LoupeError
from comfyui_loupe.core.imaging.color import delta_e, to_lab
from comfyui_loupe.core.imaging.coordinates import Box, Size
from comfyui_loupe.core.imaging.spatial import dilate
from comfyui_loupe.core.picture import Picture
from comfyui_loupe.core.picture.pil import from_pil, region_from_array, to_pil
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.planning import tasks_in
from comfyui_loupe.core.stitching import Seam, stitch_onto

masked_or_not = pytest.mark.parametrize("masked", [True, False], ids=["mask", "no mask"])


def disc(image, x=0.5, y=0.5, radius=50):
    ys, xs = np.ogrid[: image.height, : image.width]
    return np.hypot(xs - x * image.width, ys - y * image.height) < radius


def grown(mask, pixels):
    return dilate(torch.from_numpy(mask)[None], pixels)[0].numpy()


def toned(image, gain=1.0, offset=0.0, gamma=1.0, where=None):
    old = np.asarray(image) / 255
    new = old**gamma * gain + offset
    new = new if where is None else np.where(where[..., None], new, old)
    return Image.fromarray((new.clip(0, 1) * 255).round().astype(np.uint8))


def recolored(image, mask):
    return toned(image, (0.4, 0.8, 0.7), (0, 0.05, 0.3), where=mask)


def moved(image, scale=(1, 1), shift=(0, 0), size=None):
    """Leaves a black border where the picture moved away."""
    middle = np.array(image.size) / 2
    left, top = middle - (middle + shift) / scale
    matrix = (1 / scale[0], 0, left, 0, 1 / scale[1], top)
    image = image.transform(image.size, Image.AFFINE, matrix, Image.BICUBIC)
    return image.resize(size or image.size, Image.LANCZOS)


def stitch(image, edited, mask=None, **options):
    source = Version.of(from_pil(image))
    region = region_from_array(mask, source.size)
    stitched = stitch_onto(source, from_pil(edited), region, **options)
    return stitched, to_pil(source.edited(stitched, region).full())


def error(one, other):
    return delta_e(to_lab(from_pil(one).rgb), to_lab(from_pil(other).rgb))[0].cpu().numpy()


def same(one, other):
    return (np.asarray(one) == np.asarray(other)).all(2)


@pytest.fixture(scope="module")
def sky():
    rows = np.linspace((70, 120, 200), (170, 200, 235), 320).round().astype(np.uint8)
    return Image.fromarray(rows[:, None].repeat(400, 1))


class TestAlignment:
    @masked_or_not
    @pytest.mark.parametrize(
        ("scale", "shift", "size"),
        [
            ((1.02, 1.02), (0, 0), None),
            ((1, 1), (6, -6), None),
            ((1, 1), (0, 0), (672, 448)),
            ((0.97, 0.98), (-11.6, 12), (640, 416)),
            ((1.03, 1.03), (12, 3.4), (416, 288)),
        ],
    )
    def test_a_moved_edit_overlays_the_source(self, cat, masked, scale, shift, size):
        mask = disc(cat)
        wanted = recolored(cat, mask)
        stitched, result = stitch(cat, moved(wanted, scale, shift, size), mask if masked else None)
        off = abs(np.subtract(stitched.shift, shift))
        off += abs(np.subtract(stitched.scale, scale)) * cat.size / 2
        assert off.max() < 0.25
        assert error(result, wanted)[mask].mean() < 1.2
        assert same(result, cat)[~grown(mask, 30 if masked else 4)].all()

    def test_an_editor_may_crop_to_its_own_aspect_ratio(self, coffee):
        mask = disc(coffee)
        wanted = recolored(coffee, mask)
        _, result = stitch(coffee, ImageOps.fit(wanted, (704, 512), Image.LANCZOS))
        assert error(result, wanted)[mask].mean() < 1.2
        assert same(result, coffee)[~grown(mask, 4)].all()

    def test_an_edit_near_the_edge_survives_padding_to_a_square(self, coffee):
        mask = disc(coffee, y=0.11, radius=14)
        wanted = recolored(coffee, mask)
        _, result = stitch(coffee, ImageOps.pad(wanted, (600, 600)))
        assert error(result, wanted)[mask].mean() < 1.2

    @pytest.mark.parametrize("shift", [(0, 0), (5, -3)])
    def test_whole_pixels_are_not_resampled(self, cat, shift):
        mask = disc(cat)
        wanted = recolored(cat, mask)
        _, result = stitch(cat, moved(wanted, shift=shift), mask)
        assert abs(np.asarray(result, int) - np.asarray(wanted)).max() == 0

    def test_a_lost_border_comes_from_the_source(self, cat):
        mask = disc(cat, x=0.85, radius=45)
        _, result = stitch(cat, moved(recolored(cat, mask), shift=(12, 0)), mask)
        assert same(result, cat)[:, -12:].all()

    def test_an_edit_that_runs_into_a_lost_border_continues_there(self, cat):
        mask = disc(cat, x=1, radius=90)
        wanted = recolored(cat, mask)
        _, result = stitch(cat, moved(wanted, shift=(10, 0)))
        assert error(result, wanted)[100:200, -10:].mean() < 4

    def test_a_slip_that_cuts_a_local_edit_does_not_cost_the_rest_of_the_source(self, cat):
        mask = disc(cat, x=1, radius=90)
        stitched, result = stitch(cat, moved(recolored(cat, mask), shift=(18, 0)))
        assert not stitched.whole
        assert same(result, cat)[:, :300].all()

    def test_a_large_move_with_no_other_change_is_the_edit(self, cat):
        zoomed = moved(cat, (1.12, 1.12))
        assert error(stitch(cat, zoomed)[1], zoomed).mean() < 0.5

    def test_the_label_says_what_was_corrected(self, cat):
        edited = toned(moved(recolored(cat, disc(cat)), (1.02, 1.02), (3, 4)), offset=0.04)
        label = stitch(cat, edited)[0].label
        assert re.fullmatch(
            r"stitched, corrected shift 5.0 px, scale \+2.0%, color drift [34].\d%", label
        )

    def test_the_label_names_a_result_of_another_shape(self, cat):
        assert "shape 300×451" in stitch(cat, cat.rotate(90, expand=True))[0].label


class TestDrift:
    @masked_or_not
    @pytest.mark.parametrize(
        "drift",
        [
            {"gain": 0.96},
            {"gain": (1.06, 1, 0.94)},
            {"offset": (0.03, -0.02, 0.05)},
            {"gamma": (1.12, 1, 0.9)},
            {"gain": np.linspace(0.95, 1.03, 600)[:, None]},
        ],
        ids=["darker", "cast", "offset", "curve", "uneven"],
    )
    def test_drift_goes_and_the_asked_color_stays(self, coffee, masked, drift):
        mask = disc(coffee, radius=150)
        wanted = recolored(coffee, mask)
        _, result = stitch(coffee, toned(wanted, **drift), mask if masked else None)
        assert error(result, wanted)[mask].mean() < 0.8

    @masked_or_not
    def test_a_tint_as_slight_as_drift_stays(self, cat, masked):
        mask = disc(cat, radius=110)
        wanted = toned(cat, offset=(-0.03, 0, 0.04), where=mask)
        _, result = stitch(cat, toned(wanted, 0.96), mask if masked else None)
        assert error(result, wanted)[mask].mean() < 0.8

    @masked_or_not
    @pytest.mark.parametrize("extent", ["frame", "patch", "uneven"])
    def test_a_patch_on_smooth_sky_has_no_outline(self, sky, masked, extent):
        mask, bird = disc(sky, radius=90), disc(sky, radius=25)
        wanted = toned(sky, 0.2, where=bird)
        waves = 0.008 * np.sin(np.linspace(0, 5, sky.width))[:, None] * (extent == "uneven")
        edited = toned(wanted, 0.96 + waves, where=mask if extent == "patch" else None)
        _, result = stitch(sky, edited, mask if masked else None)
        assert error(result, wanted)[bird].mean() < 2  # the sky says little about dark colors
        assert abs(np.asarray(result, int) - np.asarray(sky))[~bird].max() <= 2

    def test_white_that_drifted_out_of_range_stays_white(self, cat):
        page = ImageOps.expand(cat, 80, "white")
        stained = page.copy()
        ImageDraw.Draw(stained).ellipse((20, 20, 60, 60), "navy")
        _, result = stitch(stained, toned(page, 1.05))
        assert np.asarray(result)[:70, :70].min() >= 254

    @masked_or_not
    def test_ten_edits_in_a_row_lose_nothing(self, cat, masked):
        picture, touched = cat, np.zeros(cat.size[::-1], bool)
        for step in range(10):
            mask = disc(cat, 0.15 + step % 5 * 0.17, 0.3 + step // 5 * 0.4, radius=14)
            edited = moved(recolored(picture, mask), (1.01, 1.01), (2, -1), (512, 352))
            _, picture = stitch(picture, toned(edited, 0.97), mask if masked else None)
            assert error(picture, cat)[mask].mean() > 20
            touched |= mask
        assert same(picture, cat)[~grown(touched, 30 if masked else 4)].all()
        assert error(picture, cat)[~grown(touched, 4)].mean() < 0.5


class TestFindingTheChange:
    def test_a_soft_shadow_is_kept_with_its_object(self, coffee):
        shade = Image.fromarray(disc(coffee, 0.2, 0.7) * np.uint8(255))
        shade = np.asarray(shade.filter(ImageFilter.GaussianBlur(15)))[..., None] / 255
        wanted = recolored(toned(coffee, 1 - 0.2 * shade), disc(coffee, 0.15, 0.6, 30))
        _, result = stitch(coffee, toned(wanted, 1.03))
        assert error(result, wanted)[shade[..., 0] > 0.1].mean() < 0.6

    def test_an_object_has_no_holes_where_it_matches_by_chance(self, cat):
        stitched, _ = stitch(cat, recolored(cat, disc(cat) & ~disc(cat, radius=12)))
        assert stitched.area(None).mask[0, 150, 225] == 1

    def test_the_subject_before_a_new_background_is_restored(self, astronaut):
        subject = disc(astronaut, radius=130)
        edited = Image.composite(astronaut, astronaut.rotate(90), Image.fromarray(subject))
        _, result = stitch(astronaut, toned(moved(edited, shift=(4.5, 2)), 0.95))
        assert same(result, astronaut)[disc(astronaut, radius=100)].all()
        assert np.median(error(result, edited)[~subject]) < 1.2

    @masked_or_not
    def test_drift_noise_and_compression_alone_are_no_change(self, astronaut, masked, tmp_path):
        noise = np.random.default_rng(0).normal(0, 0.01, (512, 512, 3))
        edited = moved(toned(astronaut, (0.97, 1, 1.04), noise), (1.01, 1.01), (3, 0), (640, 640))
        edited.save(tmp_path / "edited.jpg", quality=80)
        mask = disc(astronaut) if masked else None
        stitched, result = stitch(astronaut, Image.open(tmp_path / "edited.jpg"), mask)
        assert stitched.unchanged
        assert same(result, astronaut).all()

    def test_a_change_outside_the_region_is_no_change(self, cat):
        stitched, result = stitch(cat, recolored(cat, disc(cat, x=0.2)), disc(cat, x=0.8))
        assert stitched.unchanged
        assert same(result, cat).all()

    @pytest.mark.parametrize(
        "change",
        [
            lambda image: image.convert("L").convert("RGB"),
            lambda image: toned(image, (1.2, 1, 0.75)),
            lambda image: toned(image, 0.7),
            lambda image: ImageEnhance.Color(image).enhance(1.6),
            lambda image: image.filter(ImageFilter.CONTOUR),
            ImageOps.mirror,
        ],
        ids=["black and white", "warm", "dark", "vivid", "drawing", "viewpoint"],
    )
    def test_a_global_edit_is_left_whole(self, astronaut, change):
        stitched, result = stitch(astronaut, change(astronaut))
        assert stitched.whole
        assert stitched.area(None) is None
        assert same(result, change(astronaut)).all()

    def test_an_edit_declared_global_is_aligned_and_keeps_a_slight_grade(self, cat):
        wanted = toned(cat, (1.04, 1, 0.96))
        _, result = stitch(cat, moved(wanted, shift=(6.5, 0)), whole=True)
        assert error(result, wanted).mean() < 1

    def test_an_edit_declared_global_may_still_be_no_change(self, cat):
        assert stitch(cat, cat, whole=True)[0].unchanged

    def test_an_edit_declared_local_loses_even_a_strong_drift(self, cat):
        wanted = recolored(cat, disc(cat))
        _, result = stitch(cat, toned(wanted, offset=0.16), whole=False)
        assert error(result, wanted).mean() < 0.5


class TestExtent:
    @pytest.mark.parametrize(("seam", "full", "gone"), [(Seam.WIDE, 18, 30), (Seam.TIGHT, 4, 12)])
    def test_the_seam_sets_how_far_the_patch_reaches(self, cat, seam, full, gone):
        stitched, _ = stitch(cat, recolored(cat, disc(cat, radius=90)), disc(cat), seam=seam)
        matte = stitched.area(None).mask[0].cpu().numpy()
        assert matte[disc(cat, radius=49 + full)].min() == 1
        assert matte[~disc(cat, radius=50 + gone)].max() == 0

    def test_what_the_region_spares_is_not_grown_into(self, cat):
        source, spared = Version.of(from_pil(cat)), disc(cat, x=0.6, radius=30)
        region = region_from_array(disc(cat), source.size)
        region = region.sparing(region_from_array(spared, source.size))
        stitched = stitch_onto(source, from_pil(recolored(cat, disc(cat, radius=80))), region)
        assert same(to_pil(source.edited(stitched, region).full()), cat)[spared].all()

    @masked_or_not
    def test_a_window_of_a_large_source_is_stitched_at_full_size(self, coffee, masked):
        large = coffee.resize((2400, 1600), Image.BICUBIC)
        mask = disc(large, 0.6, 0.4, 120)
        wanted = recolored(large, mask)
        edited = moved(wanted.crop((1101, 303, 1801, 1003)), (1.02, 1.02), (5, 5), (768, 768))
        window = Box(1101, 303, 1801, 1003, Size(2400, 1600))
        stitched, result = stitch(
            large, toned(edited, 0.96), mask if masked else None, window=window
        )
        assert error(result, wanted)[mask].mean() < 0.8
        assert same(result, large)[~grown(mask, 62)].all()
        preview = Version.of(from_pil(large)).edited(stitched).preview()
        assert (preview.rgb - from_pil(result).resized(preview.size).rgb).abs().mean() < 2e-4

    def test_a_global_edit_of_a_window_stays_inside_it(self, coffee):
        window = Box(100, 50, 400, 350, Size(600, 400))
        _, result = stitch(coffee, coffee.crop((100, 50, 400, 350)).convert("L"), window=window)
        changed = Image.fromarray(~same(result, coffee)).getbbox()
        assert changed == pytest.approx((102, 52, 398, 348), abs=2)

    def test_detail_finer_than_working_size_survives(self, coffee):
        large = coffee.resize((1800, 1200), Image.BICUBIC)
        mask = disc(large, radius=200)
        wanted = toned(large, 0, 0.2 + np.arange(1800)[:, None] % 2 * 0.5, where=mask)
        assert error(stitch(large, toned(wanted, 0.97))[1], wanted)[mask].mean() < 1

    def test_a_recolor_at_half_size_gets_the_sources_texture_back(self, cat):
        mask = disc(cat, radius=80)
        wanted = recolored(cat, mask)
        small = wanted.resize((226, 150), Image.LANCZOS)
        enlarged = error(small.resize(cat.size, Image.LANCZOS), wanted)[disc(cat)].mean()
        assert error(stitch(cat, small, mask)[1], wanted)[disc(cat)].mean() < enlarged / 2

    @pytest.mark.parametrize("shown", ["flat", "rgb"])
    def test_alpha_is_kept(self, cat, shown):
        cutout, mask = cat.copy(), disc(cat, y=0.7)
        cutout.putalpha(Image.linear_gradient("L").resize(cat.size).point(lambda a: 2 * a - 100))
        seen = to_pil(Picture(getattr(from_pil(cutout), shown)))
        _, result = stitch(cutout, toned(recolored(seen, mask), 0.97))
        assert result.getchannel("A") == cutout.getchannel("A")
        assert same(result, cutout)[~grown(mask, 4)].all()
        after = to_pil(Picture(getattr(from_pil(result), shown)))
        assert error(after, recolored(seen, mask))[mask].mean() < 1


def warped(image, pixels=4):
    ys, xs = np.mgrid[: image.height, : image.width].astype(float)
    places = ys + pixels * np.sin(xs / 70), xs + pixels * np.cos(ys / 60)
    planes = np.asarray(image).transpose(2, 0, 1)
    return Image.fromarray(
        np.stack([ndimage.map_coordinates(plane, places, mode="nearest") for plane in planes], 2)
    )


class TestRedrawnResults:
    def test_a_warp_is_undone_and_the_rest_is_the_source(self, astronaut):
        mask = disc(astronaut)
        wanted = recolored(astronaut, mask)
        stitched, result = stitch(astronaut, warped(wanted), whole=False)
        assert "warp" in stitched.label
        assert same(result, astronaut)[~grown(mask, 40)].mean() > 0.85
        assert error(result, wanted)[mask].mean() < error(warped(wanted), wanted)[mask].mean() / 1.5

    def test_a_local_request_loses_a_washed_out_look(self, astronaut):
        mask = disc(astronaut)
        wanted = recolored(astronaut, mask)
        washed = toned(wanted, 0.7, 0.15)
        _, result = stitch(astronaut, washed, tasks=tasks_in("add a blue ball"))
        assert same(result, astronaut)[~grown(mask, 30)].mean() > 0.95
        assert error(result, wanted)[mask].mean() < error(washed, wanted)[mask].mean() / 2

    def test_a_slight_brightening_that_was_asked_for_is_not_drift(self, cat):
        brighter = toned(cat, 1.12)
        assert stitch(cat, brighter)[0].unchanged
        assert same(stitch(cat, brighter, tasks=tasks_in("a bit brighter"))[1], brighter).all()

    def test_a_brightening_of_everything_is_kept_on_the_target_alone(self, cat):
        brighter, mask = toned(cat, 1.12), disc(cat)
        _, result = stitch(cat, brighter, mask, tasks=tasks_in("make the cat brighter"))
        assert same(result, brighter)[mask].all()
        assert same(result, cat)[~mask].all()

    def test_an_edit_is_not_mirrored_into_what_was_cropped_away(self, coffee):
        mask = disc(coffee, x=0.78, radius=28)
        wanted = recolored(coffee, mask)
        _, result = stitch(coffee, ImageOps.fit(wanted, (400, 400)))
        assert error(result, wanted)[mask].mean() < 1.2
        assert same(result, coffee)[:, 500:].all()

    def test_a_cropped_global_edit_fills_the_frame_undistorted(self, coffee):
        gray = coffee.convert("L").convert("RGB")
        _, result = stitch(coffee, ImageOps.fit(gray, (480, 400)))
        enlarged = gray.resize(coffee.size, Image.LANCZOS, (60, 40, 540, 360))
        assert error(result, enlarged).mean() < 1.5

    @pytest.mark.parametrize("rough", [True, False], ids=["found", "drawn"])
    def test_a_thing_outgrows_a_found_mask_but_not_a_drawn_one(self, cat, rough):
        source, thing = Version.of(from_pil(cat)), disc(cat, radius=100)
        region = replace(region_from_array(disc(cat, radius=30), source.size), rough=rough)
        stitched = stitch_onto(source, from_pil(wanted := recolored(cat, thing)), region)
        result = to_pil(source.edited(stitched, region).full())
        rim = thing & ~disc(cat, radius=65)
        assert error(result, wanted if rough else cat)[rim].mean() < 0.5
        assert (stitched.overflow is None) == rough

    @pytest.mark.parametrize("radius", [40, 300], ids=["cut-out", "corners"])
    def test_the_editors_alpha_is_kept(self, coffee, radius):
        cutout, thing = coffee.copy(), disc(coffee, radius=radius)
        cutout.putalpha(Image.fromarray(thing))
        _, result = stitch(coffee, cutout)
        assert result.getchannel("A") == cutout.getchannel("A")
        assert error(result, coffee)[thing].mean() < 0.5


class TestBadResults:
    @pytest.mark.parametrize(("value", "cause"), [(torch.nan, "NaN"), (0.0, "all-black")])
    def test_a_broken_result_names_its_cause(self, cat, value, cause):
        with pytest.raises(LoupeError, match=cause):
            stitch_onto(Version.of(from_pil(cat)), Picture(torch.full((3, 64, 64), value)))

    sides = st.sampled_from([1, 2, 5, 17, 33, 90, 1500])
    sizes = st.tuples(sides, sides).filter(lambda size: size != (1500, 1500))

    @settings(max_examples=30)
    @given(sizes, sizes, st.booleans(), st.booleans(), st.booleans())
    def test_any_sizes_give_a_picture_of_the_sources(self, cat, size, other, masked, flat, edit):
        image = Image.new("RGB", size, "gray") if flat else cat.resize(size)
        mask = disc(image, radius=max(size) / 4 + 1)
        edited = (recolored(image, mask) if edit else image).resize(other)
        with torch.inference_mode():
            stitched, result = stitch(image, edited, mask if masked else None)
        assert result.size == size
        assert stitched.unchanged == same(result, image).all() or not edit or other != size
        assert not masked or same(result, image)[~grown(mask, 30)].all()
