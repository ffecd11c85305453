"""Results that are as asked, and that a retoucher would still send back."""

import numpy as np
import pytest
import torch
from PIL import Image, ImageEnhance

from comfyui_loupe.core import edit
from comfyui_loupe.core.picture import Picture
from comfyui_loupe.core.picture.region import Region
from comfyui_loupe.core.values.doubt import DONE_CONFIDENCE


def doubts(record):
    return {line.check: line.doubt.text for line in record.findings if line.doubt}


def exposed(image, factor):
    return ImageEnhance.Brightness(image).enhance(factor)


@pytest.mark.parametrize(
    ("kind", "enhancer", "factor", "doubt"),
    [
        ("saturation", ImageEnhance.Color, 1.3, None),
        ("saturation", ImageEnhance.Color, 1.02, "barely shows"),
        ("saturation", ImageEnhance.Color, 3.0, "garish"),
        ("brightness", ImageEnhance.Brightness, 1.2, None),
        ("brightness", ImageEnhance.Brightness, 2.6, "lost their detail"),
    ],
)
def test_too_much_and_too_little_are_doubted(cat, record, kind, enhancer, factor, doubt):
    found = doubts(record(cat, enhancer(cat).enhance(factor), (kind, {"direction": 1})))
    assert doubt in " ".join(found.values()) if doubt else not found


def test_a_stated_amount_is_not_doubted(cat, record):
    step = "saturation", {"direction": 1, "amount": 200, "unit": "percent"}
    assert not doubts(record(cat, ImageEnhance.Color(cat).enhance(3), step))


def test_a_very_dark_picture_is_brightened_enough_and_a_dim_result_is_doubted(cat, record):
    dark = exposed(cat, 0.1)
    trace = edit(dark, "brighten it")
    assert trace.status == "done" and np.asarray(trace.image).mean() > 70
    found = doubts(record(dark, exposed(dark, 3), ("brightness", {"direction": 1})))
    assert "too dark" in found["enough"]


def test_a_cast_that_is_left_is_doubted(cat, record):
    gray = np.asarray(cat.convert("L").convert("RGB"))
    lit, half, true = (
        Image.fromarray((gray * np.array([1, 0.86, 0.64]) ** power).astype(np.uint8))
        for power in (1, 0.6, 0.05)
    )
    step = "color_tone", {"control": "cast", "color": "orange", "direction": -1}
    left, gone = (
        next(
            line.doubt.chance
            for line in record(lit, result, step).findings
            if line.check == "neutral"
        )
        for result in (half, true)
    )
    assert left < 0.5 < DONE_CONFIDENCE < gone


@pytest.mark.parametrize("thing", ["cat", "giraffe"])
def test_a_named_thing_sets_the_white_balance_or_else_the_estimate_does(cat, thing):
    trace = edit(cat, f"fix the white balance so that the {thing} is gray")
    old, new = (np.ptp(np.asarray(one).mean((0, 1))) for one in (cat, trace.image))
    assert new < old / 2 and ("the cat went" in trace.steps[0].reason) == (thing == "cat")


def test_a_soft_region_is_crisp_at_an_edge_and_fades_where_there_is_none():
    rgb, mask = torch.full((3, 480, 480), 0.7), torch.zeros(1, 480, 480)
    rgb[:, :, 100:380], mask[:, 240:, 100:380] = 0.2, 1
    (matte,) = Region(mask, soft=True).matte(Picture(rgb))
    assert matte[420, 103] > 0.9 and not matte[:, :96].any()
    assert matte[:, 240].diff().max() < 0.03 and not matte[:60].any()


def test_a_picture_of_highlights_alone_can_have_them_lowered(cat):
    assert edit(cat.point(lambda value: 170 + value // 3), "lower the highlights").status == "done"


def test_a_fault_that_is_not_found_needs_review(cat):
    trace = edit(cat.convert("L").convert("RGB"), "fix the white balance")
    assert trace.status == "review" and trace.review.cause == "nothing to change"


def test_a_face_is_blurred_beyond_recognition(astronaut):
    trace = edit(astronaut, "blur the face")
    old, new = (np.asarray(one.convert("L"))[90:160, 195:255] for one in (astronaut, trace.image))
    assert trace.status == "done" and new.std() < old.std() / 2.5


@pytest.mark.parametrize(
    ("request_", "status"), [("crop it to 5:4", "done"), ("crop it to 1:1", "review")]
)
def test_a_crop_that_cuts_the_subject_needs_review(coffee, request_, status):
    assert edit(coffee, request_).status == status


def test_a_pasted_thing_gets_a_second_look():
    ground = np.random.default_rng(0).integers(120, 140, (128, 192, 3), np.uint8)
    ground[50:80, 40:70] = np.random.default_rng(1).integers(0, 90, (30, 30, 3))
    mask = np.zeros((128, 192), np.float32)
    mask[50:80, 40:70] = 1
    trace = edit(Image.fromarray(ground), "move the box to the right", mask=mask)
    assert [doubt.cause for doubt in trace.steps[0].doubts] == ["pasted"]


def test_blown_whites_that_turn_gray_are_doubted(cat, record):
    blown = exposed(cat, 4)
    found = doubts(record(blown, exposed(blown, 0.75), ("brightness", {"direction": -1})))
    assert "look gray" in found["not_overdone"]


def test_a_brighter_half_has_no_seam():
    ramp = np.asarray(edit(Image.new("RGB", (64, 128), "#555"), "brighten the top half").image)
    column = ramp[:, 32, 1].astype(int)
    assert column[0] > column[-1] + 20 and np.abs(np.diff(column)).max() < 4


def test_a_thing_is_whitened_alone_if_the_picture_has_no_cast(astronaut):
    trace = edit(astronaut, "whiten the flag")
    assert np.asarray(trace.image)[:200, :60].mean() > np.asarray(astronaut)[:200, :60].mean() + 5
    suit = (np.asarray(one)[330:370, 170:210] for one in (astronaut, trace.image))
    assert np.array_equal(*suit)
