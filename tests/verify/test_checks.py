import numpy as np
import pytest
from PIL import Image, ImageChops, ImageEnhance, ImageFilter, ImageOps

from comfyui_loupe.core.judging.assess import assess
from comfyui_loupe.core.values.kinds import KINDS
from comfyui_loupe.core.verify.checks import CHECKS

UP, DOWN = {"direction": 1}, {"direction": -1}
ONE_STOP, A_FIFTH = {**UP, "amount": 1, "unit": "stops"}, {**UP, "amount": 20, "unit": "percent"}


def gain(factor):
    return lambda image: ImageEnhance.Brightness(image).enhance(factor)


def contrast(factor):
    return lambda image: ImageEnhance.Contrast(image).enhance(factor)


def chroma(factor):
    return lambda image: ImageEnhance.Color(image).enhance(factor)


def channels(*factors):
    return lambda image: image.point([min(255, round(v * f)) for f in factors for v in range(256)])


def blur(sigma):
    return lambda image: image.filter(ImageFilter.GaussianBlur(sigma))


def unsharp(radius, percent):
    return lambda image: image.filter(ImageFilter.UnsharpMask(radius, percent, 0))


def toned(dark, middle, light):
    return lambda image: ImageOps.colorize(image.convert("L"), dark, light, middle)


def noisy(image, sigma=14):
    grain = np.random.default_rng(0).normal(0, sigma, (image.height, image.width, 3))
    return Image.fromarray((np.asarray(image) + grain).clip(0, 255).astype(np.uint8))


def mosaic(image):
    return image.resize((50, 40), Image.Resampling.BOX).resize(image.size, Image.Resampling.NEAREST)


def outlined(image):
    return image.convert("L").filter(ImageFilter.CONTOUR)


def vignetted(image):
    return ImageChops.multiply(
        image, ImageOps.invert(Image.radial_gradient("L")).resize(image.size).convert("RGB")
    )


def test_every_check_is_declared_and_used():
    rows = [kind.basic_checks + kind.checks for kind in KINDS.values()]
    rows += [v.changes.get("checks", ()) for kind in KINDS.values() for v in kind.variants]
    assert {name for row in rows for name in row} == set(CHECKS)


@pytest.mark.parametrize(
    ("kind", "params", "check", "right", "wrong"),
    [
        ("brightness", UP, "brightness", gain(1.3), [gain(0.8), gain(1.01), gain(3.5)]),
        ("brightness", DOWN, "brightness", gain(0.7), [gain(1.2), gain(0.15)]),
        ("brightness", ONE_STOP, "brightness", gain(1.37), [gain(1.15)]),
        ("brightness", A_FIFTH, "brightness", gain(1.2), [gain(1.5)]),
        ("contrast", UP, "contrast", contrast(1.3), [contrast(0.7), contrast(4), gain(1.3)]),
        ("saturation", UP, "saturation", chroma(1.4), [chroma(0.6), chroma(1.01)]),
        ("color_tone", UP, "cast", channels(1.1, 1, 0.88), [channels(0.9, 1, 1.1), gain(1.2)]),
        ("color_mode", {"look": "grayscale"}, "look", chroma(0), [chroma(0.5)]),
        ("color_mode", {"look": "sepia"}, "look", toned("#100", "#975", "#fed"), [chroma(0)]),
        ("color_mode", {"look": "negative"}, "look", ImageOps.invert, [chroma(0)]),
        ("line_art", {}, "look", outlined, [chroma(0), gain(4)]),
        ("lighting", {"look": "vignette"}, "look", vignetted, [gain(0.7)]),
        ("style", {"look": "vintage"}, "look", channels(1.05, 0.95, 0.75), [gain(1.3)]),
        ("style", {"look": "cartoon"}, "look", lambda i: i.quantize(8), [channels(1, 0.9, 0.7)]),
        ("blur", {}, "blur", blur(3), [contrast(0.6), unsharp(2, 150), blur(60)]),
        ("blur", {"look": "pixelate"}, "blur", mosaic, [blur(4)]),
        ("sharpen", {}, "sharpen", unsharp(1.5, 100), [blur(1), contrast(1.3)]),
    ],
)  # fmt: skip
def test_a_kind_accepts_its_edit_and_no_other(
    astronaut, failures, kind, params, check, right, wrong
):
    source = astronaut.reduce(2)
    assert failures(source, right(source), (kind, params)) == set()
    assert failures(source, source, (kind, params)) >= {"changed"}
    for change in wrong:
        assert check in failures(source, change(source), (kind, params))


def test_oversharpening_shows_as_halos(astronaut, failures):
    assert "halos" in failures(astronaut, unsharp(4, 900)(astronaut), ("sharpen", {}))


def test_denoising_must_lower_noise_and_keep_edges(astronaut, failures):
    source, step = noisy(astronaut), ("denoise", {})
    assert failures(source, source.filter(ImageFilter.MedianFilter(3)), step) == set()
    assert "denoise" in failures(source, blur(6)(source), step)
    assert "denoise" in failures(source, contrast(0.8)(source), step)


@pytest.mark.parametrize(
    ("damage", "check"),
    [
        (chroma(0), "keeps_chroma"),
        (channels(0.8, 1.1, 1.2), "keeps_hue"),
        (blur(2), "keeps_detail"),
        (noisy, "keeps_detail"),
        (lambda image: ImageChops.offset(image, 6, 0), "frame"),
        (ImageOps.mirror, "frame"),
        (gain(0), "not_blank"),
    ],
)
def test_a_right_edit_with_damage_fails(coffee, failures, damage, check):
    assert check in failures(coffee, damage(gain(1.25)(coffee)), ("brightness", UP))


def test_a_trimmed_frame_is_doubted_but_not_failed(coffee, record):
    """Real editors trim to a size of their own, and such results are often usable."""
    trimmed = ImageOps.crop(gain(1.25)(coffee), 15).resize(coffee.size)
    lines = record(coffee, trimmed, ("brightness", UP)).findings
    assert [line.status for line in lines if line.check == "frame"] == ["TO JUDGE"]


def test_a_masked_edit_must_stay_in_its_region(coffee, cup, failures):
    step, bright = ("brightness", UP, cup), gain(1.25)(coffee)
    for matte in (cup, blur(5)(cup)):
        assert failures(coffee, Image.composite(bright, coffee, matte), step) == set()
    assert failures(coffee, bright, step) == {"outside"}
    elsewhere = Image.composite(bright, coffee, ImageChops.offset(cup, 290, 0))
    assert failures(coffee, elsewhere, step) >= {"brightness", "outside"}


def test_a_global_edit_must_not_miss_a_part(coffee, cup, failures):
    part = Image.composite(gain(1.5)(coffee), coffee, cup)
    assert "even" in failures(coffee, part, ("brightness", UP))


def test_compression_is_not_damage(coffee, cup, failures, tmp_path):
    Image.composite(gain(1.2)(coffee), coffee, cup).save(tmp_path / "edit.jpg", quality=85)
    assert failures(coffee, Image.open(tmp_path / "edit.jpg"), ("brightness", UP, cup)) == set()


def test_a_recolor_reaches_the_color_and_keeps_the_texture(coffee, cup, failures):
    def painted(image):
        step = "object_appearance", {"color": "blue"}, cup
        return failures(coffee, Image.composite(image, coffee, cup), step)

    assert painted(toned("black", "blue", "white")(coffee)) == set()
    assert painted(toned("black", "green", "white")(coffee)) == {"color_reached"}
    assert painted(Image.new("RGB", coffee.size, "blue")) == {"texture_kept"}


def test_steps_are_judged_together(coffee, failures):
    steps = ("brightness", UP), ("color_tone", DOWN), ("flip", {})
    bright, cool = gain(1.3), channels(0.88, 1, 1.25)
    assert failures(coffee, ImageOps.mirror(cool(bright(coffee))), *steps) == set()
    assert failures(coffee, ImageOps.mirror(bright(coffee)), *steps) == {"cast"}
    assert failures(coffee, cool(bright(coffee)), *steps) == {"frame"}


def test_one_steps_region_is_not_anothers_damage(coffee, cup, failures):
    result = Image.composite(gain(1.3)(coffee), blur(4)(coffee), cup)
    brighten, soften = ("brightness", UP, cup), ("blur", {}, ImageOps.invert(cup))
    assert failures(coffee, result, brighten, soften) == set()
    assert failures(coffee, result, brighten) == {"outside"}


def test_a_target_that_was_not_located_is_said_so(coffee, cup, record):
    result = Image.composite(gain(1.3)(coffee), coffee, cup)
    found = record(coffee, result, ("brightness", UP), target="cup")
    assert not found.failures
    assert "TO JUDGE: the cup was not located" in found.text


def test_heavy_noise_that_went_is_not_counted_as_lost_edges(cat, record):
    grain = np.random.default_rng(0).normal(0, 30, (cat.height, cat.width, 3))
    soft = cat.filter(ImageFilter.GaussianBlur(1.5))
    noisy = Image.fromarray((np.array(soft) + grain).clip(0, 255).astype(np.uint8))
    scores = [
        assess(record(noisy, result, ("denoise", {}))).score
        for result in (soft, Image.blend(soft, noisy, 0.35))
    ]
    assert scores[0] > scores[1] > 0


def test_noise_is_read_in_the_region_and_not_in_a_flatter_part_beside_it(coffee, cup, failures):
    flat = Image.composite(coffee, Image.new("RGB", coffee.size, "gray"), cup)
    grain = np.random.default_rng(0).normal(0, 12, (coffee.height, coffee.width, 3))
    noisy = Image.fromarray((np.array(flat) + grain).clip(0, 255).astype(np.uint8))
    inside, beside = Image.composite(flat, noisy, cup), Image.composite(noisy, flat, cup)
    assert not failures(noisy, inside, ("denoise", {}, cup))
    assert "denoise" in failures(noisy, beside, ("denoise", {}, cup))
