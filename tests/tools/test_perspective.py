"""Converging verticals. Scenes are drawn with a pinhole camera that shares no code with Loupe."""

import math

import numpy as np
import pytest
from PIL import Image, ImageDraw

from comfyui_loupe.core import edit
from comfyui_loupe.core.imaging.verticals import View, view_of
from comfyui_loupe.core.language.details import with_details
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.tools.perspective import Upright
from comfyui_loupe.core.values.task import Task
from comfyui_loupe.core.verify import verify_together


def columns(pitch, roll=0.0):
    """Dark columns before a camera that points `pitch` degrees up."""
    cos, sin = math.cos(math.radians(pitch)), math.sin(math.radians(pitch))
    image = Image.new("RGB", (1200, 900), "white")
    for left in np.arange(-0.9, 0.9, 0.2):
        corners = [(left, -1.2), (left + 0.06, -1.2), (left + 0.06, 1.2), (left, 1.2)]
        seen = [np.array([x, sin - up * cos]) / (cos + up * sin) for x, up in corners]
        ImageDraw.Draw(image).polygon([tuple(1140 * one + (600, 450)) for one in seen], "navy")
    return image.rotate(-roll, Image.Resampling.BICUBIC).crop((100, 75, 1100, 825)).reduce(3)


def slant(image):
    """The share of the pixels that differ between the top and the bottom row."""
    dark = np.asarray(image.convert("L")) < 128
    return (dark[3] != dark[-4]).mean()


@pytest.mark.parametrize(("pitch", "roll"), [(15, 0), (-10, 3), (25, -2)])
def test_verticals_end_upright(pitch, roll, offline):
    source = columns(pitch, roll)
    trace = edit(source, "correct the perspective")
    assert trace.status == "done", trace.summary
    assert slant(source) > 0.25 and slant(trace.image) < 0.04
    assert 0.5 < math.prod(trace.image.size) / math.prod(source.size) <= 1
    assert view_of(from_pil(source).rgb).roll == pytest.approx(roll, abs=0.3)


def test_what_is_upright_stays_and_what_has_no_lines_is_declined(cat, offline):
    trace = edit(source := columns(0), "fix the converging verticals")
    assert trace.status == "done" and trace.image.size == source.size
    trace = edit(cat, "correct the perspective")
    assert trace.status == "not done" and "too few vertical lines" in trace.summary


@pytest.mark.parametrize(("view", "status"), [(View(13, 0), "VERIFIED"), (View(5, 0), "TO JUDGE")])
def test_half_a_correction_is_not_confirmed(view, status):
    source = Version.of(from_pil(columns(15)))
    task = with_details(Task("perspective", "", source=source))
    [record] = verify_together([task], [source.edited(Upright(view))])
    assert [line.status for line in record.findings if line.check == "upright"] == [status]


@pytest.mark.parametrize(
    "request_",
    [
        "correct the perspective, then darken it by 1 stop",
        "darken by 1 stop, then fix the verticals, crop to 1:1",
    ],
)
def test_it_goes_with_other_steps(request_, offline):
    assert edit(columns(15), request_).status == "done"
