"""The public functions, on real photos with the real models."""

import numpy as np
import pytest
import skimage.data
from graphs import EXAMPLE
from PIL import Image, ImageEnhance, ImageOps

from comfyui_loupe.core import BadInput, edit, ground, judge, plan
from comfyui_loupe.core.traces.report import contact_sheet, trace_text


def box_mask(picture, left, top, right, bottom):
    mask = np.zeros((picture.height, picture.width), bool)
    mask[top:bottom, left:right] = True
    return mask


def changed(before, after):
    return (np.array(before) != np.array(after)).any(-1)


def test_the_example(cat):
    trace = edit(cat, EXAMPLE)
    steps = [(step.task.kind, step.tool, step.accepted) for step in trace.steps]
    assert steps == [
        ("brightness", "tone", True),
        ("blur", "blur", True),
        ("flip", "geometry", True),
    ]
    assert [task.target for task in plan(EXAMPLE)] == ["cat", "background", None]
    gain = np.array(ImageOps.mirror(trace.image), float) - np.array(cat)
    the_cat = ground(cat, "the cat")
    assert gain[the_cat].mean() > 15
    assert abs(gain[~the_cat].mean()) < 3


def test_a_thing_that_is_absent_changes_nothing_and_later_steps_run(cat):
    trace = edit(cat, "remove the giraffe, then flip the picture horizontally")
    assert [step.accepted for step in trace.steps] == [False, True]
    assert "not found" in trace.steps[0].reason
    assert not changed(ImageOps.mirror(cat), trace.image).any()


@pytest.mark.parametrize(
    "request_text", ["make the cat wooden", "Ghibli style", "add a hat", "给猫戴上一顶帽子"]
)
def test_what_needs_an_editor_is_reported_and_nothing_is_touched(cat, request_text):
    trace = edit(cat, request_text)
    assert not trace.done
    assert "editor" in trace.steps[0].reason
    assert not changed(cat, trace.image).any()


def test_ten_local_edits_leave_every_other_pixel_alone(coffee):
    mask = box_mask(coffee, 200, 100, 380, 260)
    edits = ["brighten the cup", "darken the cup", "warm the cup up", "cool the cup down"] * 2
    trace = edit(coffee, ", then ".join([*edits, "make the cup blue", "blur the cup"]), mask=mask)
    assert [step.accepted for step in trace.steps] == [True] * 10
    assert not changed(coffee, trace.image)[~mask].any()


def test_a_mask_follows_the_picture_through_a_turn(coffee):
    mask = box_mask(coffee, 200, 100, 380, 260)
    trace = edit(coffee, "rotate the picture 90° clockwise, then darken the cup", mask=mask)
    difference = changed(coffee, trace.image.transpose(Image.Transpose.ROTATE_90))
    assert difference[mask].mean() > 0.9
    assert not difference[~mask].any()


def test_what_must_be_kept_is_left_alone(astronaut):
    trace = edit(astronaut, "make it black and white but leave the woman as she is")
    difference = changed(astronaut, trace.image)
    assert trace.done
    assert not difference[100:160, 200:250].any()
    assert difference[:200, :80].mean() > 0.9


def test_a_large_picture_is_judged_small_and_edited_at_full_size(coffee):
    large = coffee.resize((2400, 1600), Image.Resampling.LANCZOS)
    mask = box_mask(large, 801, 403, 1500, 1000)
    trace = edit(large, "make the cup warmer", mask=mask)
    assert trace.result.preview().size.pixels <= 1024**2
    assert changed(large, trace.image)[mask].mean() > 0.9
    assert not changed(large, trace.image)[~mask].any()


def test_a_border_can_make_a_picture_square(cat):
    trace = edit(cat, "add a white border to make it square")
    assert (trace.done, trace.image.size) == (True, (cat.width, cat.width))


def test_a_crop_need_not_hold_more_of_its_target_than_its_shape_can(cat):
    mask = np.zeros((cat.height, cat.width), bool)
    mask[140:160] = True
    assert edit(cat, "crop to 9:16", mask=mask).done


def test_transparency_is_kept_through_a_crop(cat):
    picture = cat.copy()
    picture.putalpha(Image.linear_gradient("L").resize(cat.size))
    result = edit(picture, "more contrast, then crop 20% off the left").image
    assert np.array_equal(np.array(result)[..., 3], np.array(picture)[:, 90:, 3])


@pytest.mark.parametrize("size", [(1, 1), (17, 4000), (333, 7)])
def test_odd_sizes(cat, size):
    picture = cat.resize(size)
    trace = edit(picture, "make it darker")
    assert trace.done
    assert np.array(trace.image).mean() < np.array(picture).mean()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"mask": np.ones((512, 512), bool)}, "512×512 but the image is 451×300"),
        ({"mask": np.ones((3, 300, 451), bool)}, "2-D"),
        ({"editor": 3}, "function"),
        ({"editor": "klein"}, "flux2-klein-4b"),
        ({"image": "cat.png"}, "PIL image"),
        ({"request": ["brighter"]}, "must be a string"),
        ({"seed": None}, "whole number"),
        ({"tools": [len]}, "must be a tool"),
    ],
)
def test_bad_input_names_the_cause(cat, arguments, cause):
    with pytest.raises(BadInput, match=cause):
        edit(**{"image": cat, "request": "brighter", **arguments})


def test_a_seed_may_come_from_numpy(cat):
    assert edit(cat.resize((60, 40)), "flip it", seed=np.int64(3)).done


def test_offline_the_error_names_the_model_and_the_folder(cat, offline):
    blurred, cropped = edit(cat, "blur the background, then crop it to 1:1").steps
    assert not blurred.accepted
    assert "facebook/" in blurred.reason
    assert str(offline) in blurred.reason
    assert cropped.accepted
    assert "not on the subject" in cropped.warnings[0]


def test_judge_weighs_every_step_of_an_instruction(coffee):
    brighter = ImageEnhance.Brightness(coffee).enhance(1.25)
    candidates = [coffee, brighter, ImageOps.mirror(brighter), ImageOps.mirror(coffee)]
    assert judge(coffee, "make it brighter and flip it horizontally", candidates).best == 2
    assert judge(coffee, "make it brighter", []).best is None


def test_the_report_covers_done_and_failed_steps(cat):
    trace = edit(cat, f'darker, then add a dog holding a sign "<script> {"very " * 200}"')
    assert "VERIFIED" in trace_text(trace)
    assert "NOT DONE" in trace_text(trace)
    sheet = contact_sheet(trace)
    assert sheet.width > sheet.height > 500


@pytest.mark.parametrize("photo", ["coffee", "astronaut"])
def test_a_picture_that_is_vivid_already_takes_all_four_tone_steps(photo):
    image = Image.fromarray(getattr(skimage.data, photo)()).reduce(2)
    trace = edit(image, "brighter, more contrast, warmer, more saturated")
    assert trace.done, trace.summary


def test_the_shadows_of_a_picture_that_is_all_shadows_can_be_opened(cat):
    dark = cat.point(lambda level: level // 3)
    trace = edit(dark, "open up the shadows")
    assert trace.done
    assert np.mean(trace.image) > 1.2 * np.mean(dark)
