"""Product shots to a specification, and new shapes that squeeze and cut nothing."""

from dataclasses import replace

import numpy as np
import pytest
from checkout import DATA
from PIL import Image, ImageDraw, ImageOps

from comfyui_loupe.core import edit, judge, plan
from comfyui_loupe.core.imaging.coordinates import Size
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.planning import make_plan
from comfyui_loupe.core.tools.geometry import Geometry
from comfyui_loupe.core.values.shot import Shot

SQUARE = {"width": 1000, "height": 1000}
SPEC = "on a pure white background, 300x300, with a 10% margin, on the same baseline"


def product(texture, size, box, ground="#7fa37a"):
    """A picture of an oval on a ground, and the mask of that ground."""
    mask = Image.new("L", size)
    ImageDraw.Draw(mask).ellipse(box, fill=255)
    picture = Image.new("RGB", size, ground)
    picture.paste(texture.resize(size), mask=mask)
    return picture, np.array(mask) == 0


def bounds(image):
    return image.convert("L").point(lambda level: 255 * (level < 225)).getbbox()


@pytest.mark.parametrize(
    ("request_", "shot", "shadow"),
    [
        (
            "on a pure white background, centered, with a soft shadow, square, 1000x1000",
            Shot(**SQUARE),
            "add",
        ),
        ("put it on white with a 15% margin", Shot(share=0.7), None),
        (
            "product shot on #f4f4f4, 1000x1000, filling 70% of the frame, baseline at 12%",
            Shot(**SQUARE, share=0.7, baseline=0.12),
            "add",
        ),
        (
            "white background with its real shadow, centered, then resize to 1000x1000",
            Shot(**SQUARE),
            "keep",
        ),
        ("make it an amazon product photo, no shadow", Shot(2000, 2000, None, 0.86), "none"),
        ("remove the background, 4:5, centered", Shot(ratio=0.8), None),
        ("white background, 1200px wide", Shot(1200), None),
        ("prepare it for etsy", Shot(2000, 2000, None, 0.75), None),
        ("put the square box on a white background", None, None),
    ],
)
def test_a_specification_is_one_step(request_, shot, shadow):
    [task] = plan(request_)
    assert (task.kind, task.params.shot, task.params.shadow) == ("replace_background", shot, shadow)


@pytest.mark.parametrize(
    ("size", "box"),
    [
        ((200, 120), (10, 30, 150, 90)),
        ((90, 260), (30, 20, 70, 230)),
        ((700, 500), (9, 9, 600, 480)),
    ],
)
def test_any_product_gets_the_same_size_share_and_baseline(cat, size, box):
    picture, ground = product(cat, size, box)
    trace = edit(picture, SPEC, mask=ground)
    assert trace.done, trace.summary
    left, top, right, bottom = bounds(trace.image)
    assert trace.image.size == (300, 300)
    assert abs(max(right - left, bottom - top) - 240) <= 2 and abs(bottom - 270) <= 1
    assert abs(left + right - 300) <= 2


def test_a_shadow_leaves_the_ground_exact(cat):
    picture, ground = product(cat, (200, 120), (10, 30, 150, 90))
    pixels = np.asarray(edit(picture, f"{SPEC}, with a soft shadow", mask=ground).image)
    assert pixels[272, 150].max() < 235
    assert (
        min(edge.min() for edge in (pixels[:150], pixels[-1], pixels[:, 0], pixels[:, -1])) == 255
    )


def test_a_product_that_the_photo_cuts_is_for_review(cat):
    picture, ground = product(cat, (200, 120), (-50, 10, 150, 110))
    trace = edit(picture, SPEC, mask=ground)
    assert trace.status == "review" and "cuts the product off at the left" in trace.review.text


@pytest.mark.parametrize(("size", "status"), [((160, 160), "done"), ((120, 200), "review")])
def test_a_bust_stays_on_the_edges_that_cut_it(cat, size, status):
    width, height = size
    picture, ground = product(cat, size, (-20, 20, width + 20, 2 * height))
    trace = edit(picture, "on a white background, 200x200", mask=ground)
    left, top, right, bottom = bounds(trace.image)
    assert (trace.status, left, right, bottom) == (status, 0, 200, 200) and 15 < top < 25


def test_the_record_refuses_a_shot_that_misses_the_specification(cat):
    picture, ground = product(cat, (200, 120), (10, 10, 150, 110))
    right = edit(picture, SPEC, mask=ground).image
    wrong = [
        right.resize((320, 320)),
        right.rotate(0, translate=(0, -15), fillcolor="white"),
        ImageOps.expand(right, 20, "white").resize((300, 300)),
        right.crop((15, 15, 285, 285)).resize((300, 300)),
        right.point(lambda level: min(level, 254)),
    ]
    verdict = judge(picture, SPEC, [right, *wrong], mask=ground)
    assert [one.passed for one in verdict.assessments] == [True] + [False] * len(wrong)


def test_a_resize_squeezes_only_when_asked(cat):
    picture, _ = product(cat, (240, 120), (70, 10, 170, 110), "white")
    for request, shape in (("resize to 200x200", 1.0), ("stretch to 200x200", 0.5)):
        trace = edit(picture, request)
        left, top, right, bottom = bounds(trace.image)
        assert trace.done and trace.image.size == (200, 200), trace.summary
        assert (right - left) / (bottom - top) == pytest.approx(shape, abs=0.03)
    assert judge(picture, "resize to 200x200", [picture.resize((200, 200))]).best is None


@pytest.mark.parametrize(
    ("request_", "size"),
    [("resize for pinterest", (1000, 1500)), ("resize to 200x140", (200, 140))],
)
def test_a_photo_is_fitted_to_a_size(cat, request_, size):
    trace = edit(cat, request_)
    assert trace.done and trace.image.size == size, trace.summary


@pytest.mark.parametrize(("limit", "is_cropped"), [("", True), (" without cropping", False)])
def test_a_crop_fills_a_size_unless_it_is_ruled_out(cat, limit, is_cropped):
    (task,) = make_plan(f"resize to 200x300{limit}").tasks
    (fitted,) = Geometry().propose(replace(task, source=Version.of(from_pil(cat))))
    assert fitted.size_after(Size(*cat.size)) == (200, 300)
    assert fitted.label.startswith("crop to") == is_cropped, fitted.label


@pytest.mark.parametrize("box", [(20, 30, 220, 90), (130, 20, 230, 100)])
def test_a_crop_does_not_cut_a_product(cat, box):
    picture, _ = product(cat, (240, 120), box, "white")
    trace = edit(picture, "crop to 1:1", mask=None)
    left, _, right, _ = bounds(trace.image)
    assert trace.done and trace.image.width == trace.image.height, trace.summary
    assert right - left == box[2] - box[0] + 1
    [cut] = judge(picture, "crop to 1:1", [picture.crop((60, 0, 180, 120))]).assessments
    assert cut.confidence < 0.2


def test_padding(cat):
    small = cat.resize((150, 100))
    trace = edit(small, "brighten the shadows a little, pad to 1:1 with white")
    assert trace.status == "done" and np.asarray(trace.image)[:20].min() == 255, trace.summary
    assert edit(small.resize((99, 99)), "pad to 1:1").status == "done"
    picture, ground = product(cat, (150, 100), (20, 20, 130, 80))
    picture.putalpha(Image.fromarray(~ground))
    padded = edit(picture, "pad to 1:1")
    assert padded.status == "done" and not np.asarray(padded.image)[:25, :, 3].any(), padded.summary


@pytest.mark.skipif(not DATA.exists(), reason="needs the benchmarks' data")
def test_what_a_crop_must_not_cut_gets_a_margin_on_any_ground_and_a_review():
    photo = Image.open(DATA / "subjects/1152.jpg")
    trace = edit(photo, "crop to a square without cutting off the bottle")
    assert trace.image.width == trace.image.height > 1.2 * photo.width
    assert trace.status == "review" and "margin was added" in trace.review.text


@pytest.mark.skipif(not DATA.exists(), reason="needs the benchmarks' data")
def test_leveling_that_cuts_off_a_head_is_for_review():
    trace = edit(Image.open(DATA / "people/0101.jpg"), "straighten the horizon")
    assert trace.status == "review" and "cut" in trace.review.text
