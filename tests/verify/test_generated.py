"""What is certain about a picture that an editor drew, and how such pictures are ranked."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from PIL import Image, ImageChops, ImageEnhance, ImageFilter, ImageOps

from comfyui_loupe.core import BadInput, edit, judge
from comfyui_loupe.core.picture.edits import Supplied
from comfyui_loupe.core.picture.pil import from_pil, region_from_array
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.planning import tasks_in
from comfyui_loupe.core.values.doubt import Doubt
from comfyui_loupe.core.verify import generated, verify_together
from comfyui_loupe.core.verify.cues import EditFeatures, list_cues

ADD_A_CAT = "add_object", {"content": "cat"}


def with_cat(scene, cat):
    result, (width, height) = scene.copy(), scene.size
    result.paste(ImageOps.fit(cat, (width // 4, height // 3)), (width // 20, height // 7))
    return result


@pytest.fixture
def chances(monkeypatch):
    """Makes the ranker give these chances in turn, for tests of what follows from them."""

    def script(*given):
        left = iter(given)
        monkeypatch.setattr(generated, "chance_of", lambda look, cues: next(left))

    return script


def test_a_crisp_edit_outranks_a_smeared_one_in_any_order(rocket, cat):
    right = with_cat(rocket, cat)
    pictures = [right.filter(ImageFilter.GaussianBlur(4)), right, rocket]
    verdict, backward = (judge(rocket, "add a cat", order) for order in (pictures, pictures[::-1]))
    assert verdict.ranking == (1, 0, 2)
    assert backward.assessments == verdict.assessments[::-1]
    assert verdict.confidence > verdict.assessments[0].doubts[-1].chance
    assert verdict.doubts[-1].place.relative_edges[2] < 0.4


@pytest.mark.parametrize(("chance", "passes"), [(0.05, True), (generated.MIN_CHANCE / 2, False)])
def test_a_shift_only_lowers_the_chance(rocket, cat, record, chances, chance, passes):
    chances(chance)
    found = record(rocket, ImageChops.offset(with_cat(rocket, cat), 12, 0), ADD_A_CAT)
    assert "TO JUDGE: the picture is shifted" in found.text
    assert not found.failures
    assert (not found.faults) == passes
    assert found.chance < chance


def test_a_redrawn_picture_may_drift_but_must_turn_a_dial_the_right_way(rocket, record, chances):
    def redrawn(gain):
        lit = ImageEnhance.Brightness(rocket.filter(ImageFilter.MedianFilter(7))).enhance(gain)
        return record(rocket, ImageChops.offset(lit, 12, 0), ("brightness", {"direction": 1}))

    chances(0.5)
    right, wrong = redrawn(1.3), redrawn(0.7)
    assert "TO JUDGE: the picture is shifted" in right.text and not right.faults
    assert "brightness" in {line.check for line in wrong.failures}


@pytest.mark.parametrize("is_guessed", [True, False])
def test_a_recolor_elsewhere_fails_only_against_a_drawn_mask(coffee, cup, chances, is_guessed):
    source, corner = Version.of(from_pil(coffee)), Image.new("L", coffee.size)
    corner.paste(255, (500, 300, 600, 400))
    region = replace(region_from_array(corner, source.size), rough=is_guessed)
    task = replace(tasks_in("make the cup blue")[0], source=source, region=region)
    blue = Image.composite(Image.merge("RGB", coffee.split()[::-1]), coffee, cup)
    chances(0.5)
    results = [source.edited(Supplied(from_pil(picture))) for picture in (blue, coffee)]
    painted, unchanged = verify_together([task], results)
    assert bool(painted.faults) == bool(painted.failures) == (not is_guessed)
    assert unchanged.failures


def judged(photo, task, *pictures):
    source = Version.of(from_pil(photo))
    results = [source.edited(Supplied(from_pil(picture))) for picture in pictures]
    return verify_together([replace(task, source=source)], results)


@pytest.mark.parametrize("is_guessed", [True, False])
def test_a_doubtful_hue_fails_only_within_a_drawn_mask(coffee, cup, is_guessed):
    region = replace(region_from_array(cup, from_pil(coffee).size), rough=is_guessed)
    task = replace(tasks_in("make the cup purple")[0], region=region)
    blue = Image.composite(Image.merge("RGB", coffee.split()[::-1]), coffee, cup)
    [found] = judged(coffee, task, blue)
    assert "is not purple" in found.text
    assert bool(found.faults) == bool(found.failures) == (not is_guessed)


@pytest.mark.parametrize(("chance", "fails"), [(0.6, False), (0.95, True)])
def test_the_checks_of_a_doubted_reading_fail_nothing(rocket, chance, fails):
    task = tasks_in("make it brighter")[0].doubting(Doubt("", chance, None, "request", "misread"))
    darker, unchanged = judged(rocket, task, ImageEnhance.Brightness(rocket).enhance(0.7), rocket)
    assert bool(darker.failures) == fails
    assert unchanged.failures


def test_an_editor_may_trim_the_frame_and_its_rivals_are_ranked_with_it(rocket):
    bright = ImageEnhance.Brightness(rocket).enhance(1.3)
    trimmed = ImageOps.crop(bright, (24, 16, 24, 16)).resize(rocket.size)
    [task] = tasks_in("make it brighter")
    assert judged(rocket, task, bright)[0].chance is None
    assert all(one.chance and not one.faults for one in judged(rocket, task, bright, trimmed))


def test_another_scene_does_not_pass_for_a_restyling_but_a_vlm_may_overrule_that(rocket, cat):
    [found] = judged(rocket, tasks_in("make it a cartoon")[0], cat.resize(rocket.size))
    assert not found.failures
    assert "layout" in {line.check for line in found.faults}


def test_a_tint_of_everything_is_no_edit_of_a_thing_that_was_not_located(rocket):
    tinted = Image.blend(rocket, Image.new("RGB", rocket.size, "orange"), 0.25)
    [found] = judged(rocket, tasks_in("replace the tower with a tree")[0], tinted)
    assert "redrawn" in {line.check for line in found.failures}


def test_a_mirrored_picture_and_a_drawn_mask_are_certain(rocket, cat, failures, offline):
    right, corner = with_cat(rocket, cat), Image.new("L", rocket.size)
    corner.paste(255, (450, 300, 600, 400))
    assert "frame" in failures(rocket, ImageOps.mirror(right), ADD_A_CAT)
    assert "surroundings" in failures(rocket, right, (*ADD_A_CAT, corner))


def test_agreement_favors_the_alike_but_not_a_whole_list_of_them():
    def agreements(*directions):
        edits = [EditFeatures({}, (torch.eye(3)[axis],) * 2, None) for axis in directions]
        return [one["agreement_siglip_nearest"] for one in list_cues(edits, [()] * len(edits))]

    assert np.sign(agreements(0, 1, 0)).tolist() == [1, -1, 1]
    assert agreements(0, 0, 0) + agreements(0) == [0] * 4


@pytest.mark.parametrize(
    ("by_list", "attempts", "calls", "status"),
    [((0.3, 0.9), 5, 2, "done"), ((0.7, 0.6, 0.4), 3, 3, "review")],
)
def test_each_sample_is_judged_with_the_earlier_ones_until_one_is_done(
    rocket, cat, monkeypatch, by_list, attempts, calls, status
):
    seeds = []

    def editor(image, prompt, mask, seed):
        seeds.append(seed)
        return with_cat(image, cat.rotate(3 * seed))

    monkeypatch.setattr(generated, "chance_of", lambda look, cues: by_list[len(seeds) - 1])
    [step] = edit(rocket, "add a cat", editor=editor, attempts=attempts).steps
    assert seeds == list(range(calls))
    assert [len(attempt.candidates) for attempt in step.attempts] == [n + 1 for n in seeds]
    assert (step.status, step.confidence) == (status, pytest.approx(by_list[-1]))
    assert sum(one.cost > 0 for attempt in step.attempts for one in attempt.candidates) == calls


def test_a_sample_that_changed_nothing_does_not_end_the_sampling(rocket, cat, chances):
    def editor(image, prompt, mask, seed):
        return image if seed == 1 else with_cat(image, cat.rotate(3 * seed))

    chances(0.3, 0.3, 0.9, 0.9)
    [step] = edit(rocket, "add a cat", editor=editor).steps
    assert (len(step.attempts), step.status) == (3, "done")


def test_a_budget_out_of_range_is_refused(rocket):
    with pytest.raises(BadInput, match="from 1 to 8"):
        edit(rocket, "add a cat", attempts=0)
