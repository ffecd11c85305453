"""Results that are as asked, and that a retoucher would still send back."""

import numpy as np
import pytest
from PIL import Image, ImageEnhance

from comfyui_loupe.core import edit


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


def test_a_picture_that_is_still_dark_is_brightened_further(cat):
    [step] = edit(exposed(cat, 0.1), "brighten it").steps
    assert "too dark" in step.attempts[0].verdict.review.text
    assert (step.status, len(step.attempts)) == ("done", 2)


@pytest.mark.parametrize(
    ("request_", "status"), [("crop it to 1:1", "done"), ("crop it to 1:3", "review")]
)
def test_a_crop_that_cuts_the_subject_needs_review(coffee, request_, status):
    assert edit(coffee, request_).status == status


def test_a_pasted_thing_needs_review():
    ground = np.random.default_rng(0).integers(120, 140, (128, 192, 3), np.uint8)
    ground[50:80, 40:70] = np.random.default_rng(1).integers(0, 90, (30, 30, 3))
    mask = np.zeros((128, 192), np.float32)
    mask[50:80, 40:70] = 1
    trace = edit(Image.fromarray(ground), "move the box to the right", mask=mask)
    assert trace.status == "review" and "pasted" in trace.review.text
