import numpy as np
import pytest
from PIL import Image, ImageOps


def turn(amount, direction=1):
    return "rotate", {"amount": amount, "direction": direction, "unit": "degrees"}


def mirrored_out(image):
    return Image.fromarray(np.pad(image, ((90, 90), (90, 90), (0, 0)), "reflect"))


def turned(clockwise, **options):
    return lambda image: image.rotate(-clockwise, Image.Resampling.BICUBIC, **options)


def cut(*box):
    return lambda image: image.crop(box)


def scaled(*size):
    return lambda image: image.resize(size)


def zoomed(x, y):
    return lambda image: image.resize(image.size, box=(x, y, 600 - x, 400 - y))


@pytest.mark.parametrize(
    ("step", "right", "wrong"),
    [
        (("flip", {}), ImageOps.mirror, [ImageOps.flip, turned(180)]),
        (("flip", {"axis": "vertical"}), ImageOps.flip, [ImageOps.mirror]),
        (turn(90), turned(90, expand=True), [turned(-90, expand=True), scaled(400, 600)]),
        (turn(12), turned(12, expand=True), [turned(-12), turned(15)]),
        (turn(8, -1), lambda image: zoomed(60, 40)(turned(-8)(image)), [zoomed(60, 40)]),
        (("crop", {"ratio": 1.0}), cut(90, 0, 490, 400), [scaled(400, 400), cut(0, 0, 500, 400)]),
        (("crop", {"ratio": 1.0}), cut(0, 0, 400, 400), [cut(-50, 0, 350, 400)]),
        (
            ("crop", {"place": "left", "amount": 10, "unit": "percent"}),
            cut(60, 0, 600, 400),
            [cut(0, 0, 540, 400), cut(120, 0, 600, 400)],
        ),
        (("zoom_in", {"amount": 2, "unit": "times"}), zoomed(150, 100), [zoomed(60, 40)]),
        (
            ("zoom_out", {}),
            mirrored_out,
            [zoomed(60, 40), lambda image: ImageOps.expand(image, 90, "gray")],
        ),
        (("resize", {"width": 300}), scaled(300, 200), [scaled(300, 300), cut(0, 0, 300, 200)]),
    ],
)
def test_a_frame_is_measured(coffee, failures, step, right, wrong):
    assert failures(coffee, right(coffee), step) == set()
    for result in (coffee, *(change(coffee) for change in wrong)):
        assert failures(coffee, result, step)


@pytest.mark.parametrize("angle", [-135, -30, 2, 45])
def test_the_angle_is_read_from_the_pixels(astronaut, record, angle):
    measures = record(astronaut, turned(angle, expand=True)(astronaut), turn(10)).measures
    assert measures["angle"] == pytest.approx(angle, abs=0.2)


def test_a_crop_invents_no_scenery(coffee, failures):
    extended = Image.fromarray(np.pad(coffee, ((0, 90), (0, 0), (0, 0)), "reflect"))
    square = extended.crop((20, 0, 510, 490))
    assert failures(coffee, square, ("crop", {"ratio": 1.0})) == {"within_source"}


def test_a_crop_must_hold_its_target(coffee, cup, failures):
    step = "crop", {}, cup
    assert failures(coffee, coffee.crop((140, 10, 440, 300)), step) == set()
    assert failures(coffee, coffee.crop((380, 150, 600, 400)), step) == {"holds_target"}


def test_leveling_must_undo_the_lean(rocket, failures):
    seascape = rocket.copy()
    seascape.paste("#d0c8b0", (0, 300, 640, 427))
    leaning, step = ImageOps.crop(turned(5)(seascape), 40), ("rotate", {"control": "level"})
    assert failures(leaning, ImageOps.crop(turned(-5)(leaning), 30), step) == set()
    assert failures(leaning, ImageOps.crop(turned(5)(leaning), 30), step) == {"rotate"}
