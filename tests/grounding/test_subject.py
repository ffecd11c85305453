import numpy as np
import pytest
import torch
from checkout import DATA
from PIL import Image, ImageDraw, ImageFont

from comfyui_loupe.core import edit
from comfyui_loupe.core.errors import ModelUnavailable
from comfyui_loupe.core.grounding import subject
from comfyui_loupe.core.grounding.close_up import redrawn
from comfyui_loupe.core.grounding.features import GRID, ImageFeatures
from comfyui_loupe.core.grounding.find import find
from comfyui_loupe.core.grounding.sharpen import Outline, in_detail
from comfyui_loupe.core.grounding.subject import readings, subjects
from comfyui_loupe.core.grounding.subject_evidence import disputed
from comfyui_loupe.core.models.dinov2 import Dinov2
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.values.doubt import DONE_CONFIDENCE
from comfyui_loupe.core.verify.chances import chance_of
from comfyui_loupe.core.verify.checks.subject import subject_evidence

MATTES, SUBJECTS = (DATA / name for name in ("mattes", "subjects"))
CUP, HANDLE, SAUCER, SPOON, TABLE = (0.45, 0.3), (0.36, 0.68), (0.25, 0.6), (0.6, 0.7), (0.88, 0.85)


def kept(trace, *places):
    image = trace.image
    return [image.getpixel((x * image.width, y * image.height))[3] > 127 for x, y in places]


@pytest.mark.parametrize("words", ["remove the background", "extract the cup and saucer"])
def test_a_cup_is_cut_out_whole_with_its_saucer(coffee, words):
    assert kept(edit(coffee, words), CUP, HANDLE, SAUCER, SPOON, TABLE) == [True] * 4 + [False]


def test_a_cup_is_put_on_white_with_its_saucer(coffee):
    image = edit(coffee, "put the cup and saucer on white").image
    saucer, table = (image.getpixel((x * 600, y * 400))[:3] for x, y in (SAUCER, TABLE))
    assert min(saucer) < 100 and table == (255, 255, 255)


def test_a_clear_subject_needs_no_detector(cat, monkeypatch):
    monkeypatch.delattr(ImageFeatures, "detections")
    monkeypatch.setattr(subject, "remember", lambda key, compute: compute())
    [found] = subjects(ImageFeatures(Version.of(from_pil(cat))))
    assert found.region.source == "DINOv2" and not found.region.rivals


def test_in_doubt_a_rival_is_tried_and_the_record_says_so(coffee, monkeypatch):
    features = ImageFeatures(Version.of(from_pil(coffee)))
    whole = subject.head_outline(features).logits
    part = whole.masked_fill(torch.arange(GRID.width) > 0.6 * GRID.width, -8)
    monkeypatch.setattr(subject, "head_outline", lambda features: Outline(part, whole))
    for module in ("subject", "find"):
        name = f"comfyui_loupe.core.grounding.{module}.remember"
        monkeypatch.setattr(name, lambda key, compute: compute())
    step = edit(coffee, "darken the background").steps[0]
    assert len(step.attempts) == 2 and "what it touches" in step.attempts[-1].task.region.origin
    assert "(stands out)” overlaps it by" in step.attempts[-1].records[0].text


def test_a_mask_that_lost_a_part_is_doubted_at_that_part(coffee):
    features = ImageFeatures(Version.of(from_pil(coffee)))
    whole = find(features.version, "the subject").at(GRID)[0] > 0.5
    half = whole & (torch.arange(GRID.width) < GRID.width // 2)
    known = readings(features)
    cut, kept = (chance_of("subject", subject_evidence(features, m, known)) for m in (half, whole))
    assert cut < 0.5 and kept > DONE_CONFIDENCE
    assert (disputed(features, half) > 0.5)[whole & ~half].float().mean() > 0.9


@pytest.mark.skipif(not MATTES.exists(), reason="needs the test data")
@pytest.mark.parametrize("name", ["11", "17", "25"])
def test_a_subject_of_no_known_class_is_whole_or_needs_review(name):
    trace = edit(Image.open(MATTES / f"{name}.jpg"), "remove the background")
    found = np.array(trace.image)[..., 3] > 127
    truth = np.array(Image.open(MATTES / f"{name}.png")) > 127
    assert (found & truth).sum() / (found | truth).sum() > 0.85 or trace.status == "review"


@pytest.mark.skipif(not MATTES.exists(), reason="needs the test data")
def test_blossoms_keep_their_plant_and_the_step_needs_review():
    trace = edit(Image.open(MATTES / "21.jpg"), "remove the background")
    blossom, leaf, sky = (0.4, 0.25), (0.6, 0.7), (0.05, 0.05)
    assert kept(trace, blossom, leaf, sky) == [True, True, False]
    assert trace.status == "review"


@pytest.mark.skipif(not SUBJECTS.exists(), reason="needs the test data")
def test_a_plate_that_may_belong_to_its_food_is_a_rival_and_the_step_needs_review():
    trace = edit(Image.open(SUBJECTS / "1257.jpg"), "remove the background")
    areas = [float(1 - one.task.region.mask.mean()) for one in trace.steps[0].attempts]
    assert trace.status == "review" and max(areas) > 1.3 * min(areas)


@pytest.mark.skipif(not SUBJECTS.exists(), reason="needs the test data")
def test_a_plural_keeps_the_bowl_that_the_detector_misses():
    trace = edit(Image.open(SUBJECTS / "1309.jpg"), "extract both bowls")
    assert kept(trace, (0.5, 0.3), (0.5, 0.75), (0.1, 0.4)) == [True, True, False]


def test_a_faint_stick_is_kept_and_a_small_hole_stays_open():
    pan, body = Image.new("RGB", GRID, "#c8d2c0"), Image.new("L", GRID)
    for page, color in ((pan, "#802018"), (body, 255)):
        ImageDraw.Draw(page).ellipse((30, 60, 170, 200), color)
    ImageDraw.Draw(pan).rectangle((168, 126, 240, 134), "#202020")
    ImageDraw.Draw(pan).ellipse((50, 122, 66, 138), "#c8d2c0")
    seen = torch.from_numpy(np.array(body)) / 255 * 14 - 7
    seen[118:142, 46:70], seen[122:138, 172:242] = 1.0, -0.5
    features = ImageFeatures(Version.of(from_pil(pan)))
    [found] = redrawn(features.rgb, in_detail(features, seen, seen).logits[None] > 0)
    assert found[130, [100, 220, 58]].tolist() == [True, True, False]


def test_a_logo_keeps_its_word_and_loses_the_holes_of_its_letters():
    logo = Image.new("RGB", (400, 200), "white")
    draw = ImageDraw.Draw(logo)
    draw.ellipse((20, 50, 120, 150), "teal")
    draw.text((140, 60), "Boat", "black", ImageFont.load_default(70))
    trace = edit(logo, "remove the background")
    pixels, red = np.array(trace.image), np.array(logo)[..., 0]
    assert trace.status == "done"
    assert (pixels[red == 0, 3] == 255).all() and (pixels[red == 255, 3] == 0).all()
    assert pixels[(pixels[..., 3] > 50) & (red > 50), 0].mean() < 30  # no white fringe


def test_without_dinov2_the_detector_finds_the_subject_and_the_trace_warns(cat, monkeypatch):
    def missing():
        raise ModelUnavailable("It is not on disk.")

    monkeypatch.setattr(Dinov2, "ready", missing)
    trace = edit(cat.crop((0, 0, 450, 300)), "remove the background")
    assert kept(trace, (0.5, 0.5), (0.97, 0.5)) == [True, False]
    assert trace.status == "review" and "DINOv2 could not be loaded" in trace.summary


def test_a_small_part_of_a_plain_subject_stays_a_part(coffee):
    version = Version.of(from_pil(coffee))
    whole = find(version, "the subject").mask
    assert find(version, "the coffee").mask.sum() < 0.7 * whole.sum()
    assert find(version, "everything but the tractor") is None


@pytest.mark.skipif(not SUBJECTS.exists(), reason="needs the test data")
@pytest.mark.parametrize(("name", "phrase"), [("1211", "the milk can"), ("1081", "the ipod")])
def test_a_plain_subject_comes_whole_under_a_name_that_it_looks_like(name, phrase):
    version = Version.of(from_pil(Image.open(SUBJECTS / f"{name}.jpg")))
    assert find(version, phrase).mask.sum() > 0.9 * find(version, "the subject").mask.sum()


@pytest.mark.skipif(not SUBJECTS.exists(), reason="needs the test data")
def test_an_outline_with_scraps_is_doubted_and_a_clean_one_is_not():
    def chance(name):
        [step] = edit(Image.open(SUBJECTS / f"{name}.jpg"), "product shot, 300x300").steps
        doubts = step.attempts[0].verdict.assessments[0].doubts
        return next(doubt.chance for doubt in doubts if doubt.cause == "outline")

    assert chance("1234") < DONE_CONFIDENCE < chance("1122")
