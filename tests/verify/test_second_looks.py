"""The second looks, on real photos and with the real models."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from checkout import DATA
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps
from skimage import data

from comfyui_loupe.core import edit, judge
from comfyui_loupe.core.agent.driver import Stages, drive
from comfyui_loupe.core.agent.state import Agent
from comfyui_loupe.core.grounding.features import GRID, ImageFeatures
from comfyui_loupe.core.grounding.find import find
from comfyui_loupe.core.grounding.tasks import ground_task
from comfyui_loupe.core.language.noun_phrase import parse_phrase
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.planning import make_plan
from comfyui_loupe.core.toolbox import TOOLBOX
from comfyui_loupe.core.values.doubt import status_of
from comfyui_loupe.core.verify.chances import chance_of
from comfyui_loupe.core.verify.fill_evidence import removal_evidence
from comfyui_loupe.core.verify.region_evidence import surface_evidence


def case(name):
    if not DATA.exists():
        pytest.skip("needs the test photos")
    return Image.open(DATA / "cases" / f"{name}.jpg").convert("RGB")


def run_with_region(image, request, phrase, attempts):
    """As if grounding had first answered with the region of `phrase`."""
    source = Version.of(from_pil(image))

    def ground(task, wired):
        return ground_task(task) if task.rival else replace(task, region=find(source, phrase))

    agent = Agent.start([(source, make_plan(request))], max_attempts=attempts)
    return drive(agent, TOOLBOX, [None], Stages(ground=ground)).traces[0].steps[0]


def test_an_edit_of_the_wrong_thing_needs_review(coffee):
    cup, spoon = (
        run_with_region(coffee, "make the cup brighter", phrase, 1)
        for phrase in ("the cup", "the spoon")
    )
    assert spoon.status == "review" and spoon.confidence < cup.confidence
    attempt = cup.attempts[-1]
    assert all(f.status == "VERIFIED" for f in attempt.records[attempt.verdict.best].findings)


def test_instances_that_were_missed_are_reported_and_then_edited():
    first, again = (
        run_with_region(case("beach"), "brighten the people", "the left person", n) for n in (1, 2)
    )
    assert "may have been missed" in first.review.text
    assert first.review.place.relative_edges[2] > 0.6
    assert "more at a second look" in again.task.region.origin


def test_one_face_of_two_is_a_guess_unless_its_owner_is_named(astronaut):
    pair = Image.new("RGB", (760, 400))
    for left in (0, 380):
        pair.paste(astronaut.crop((20, 0, 400, 400)), (left, 0))
    assert "more than one face" in edit(pair, "blur the face").review.text
    named = edit(pair, "We have no permission for the woman on the right. Please blur her face.")
    assert "more than one" not in named.summary
    assert ImageChops.difference(named.image, pair).getbbox()[0] > 380


def test_a_part_that_is_not_found_is_toned_with_its_owner_but_never_removed(cat):
    toned = edit(cat, "brighten the cat's saddle")
    assert toned.status == "review" and "all of the cat was edited" in toned.review.text
    assert edit(cat, "remove the cat's saddle").status == "not done"


def test_a_small_distant_person_can_be_blurred():
    assert edit(case("beach"), "blur the person on the left").done


def test_a_fill_with_a_piece_of_a_face_or_a_shadow_left_is_doubted(cat):
    grass, hole = Image.fromarray(data.grass() // 6 + 130).convert("RGB"), torch.zeros(1, 512, 512)
    hole[:, 200:290, 200:290] = 1
    face, shaded, shadow = grass.copy(), grass.copy(), Image.new("L", grass.size)
    face.paste(cat.crop((125, 70, 215, 160)).convert("L"), (200, 200))
    shadow.paste(220, (190, 270, 320, 310))
    shaded.paste("black", mask=shadow.filter(ImageFilter.GaussianBlur(5)))
    clean, *faulty = (
        chance_of("fill", removal_evidence(Version.of(from_pil(one)), hole))
        for one in (grass, face, shaded)
    )
    assert (status_of(clean), status_of(max(faulty))) == ("done", "review")


@pytest.mark.parametrize("request_", ["remove the ball", "move the ball left", "extend the top"])
def test_a_fill_on_open_ground_is_done_and_one_in_clutter_is_not_tried_again(astronaut, request_):
    ball = Image.new("L", (256, 256))
    ImageDraw.Draw(ball).ellipse((110, 40, 160, 90), 255)
    mask = {"mask": np.array(ball) / 255} if "ball" in request_ else {}
    sky = Image.linear_gradient("L").point(lambda level: 150 + level // 4).convert("RGB")
    grounds = sky, astronaut.crop((250, 256, 506, 512))
    photos = (Image.composite(Image.new("RGB", ball.size, "green"), one, ball) for one in grounds)
    calm, busy = (edit(photo, request_, **mask).steps[0] for photo in photos)
    assert (calm.status, busy.status, len(busy.attempts)) == ("done", "review", 1)


def test_a_cup_that_lost_its_saucer_is_doubted(coffee):
    source = Version.of(from_pil(coffee))
    rest = find(source, "the cup").inverted("all but the cup")

    def ground(task, wired):
        return replace(task, region=rest)

    agent = Agent.start([(source, make_plan("put the cup on white"))], max_attempts=1)
    [step] = drive(agent, TOOLBOX, [None], Stages(ground=ground)).traces[0].steps
    assert "may be missing" in step.review.text


def test_a_patched_street_is_not_done():
    assert edit(case("street"), "remove the man").status != "done"


def test_a_level_horizon_stays_level():
    trace = edit(case("beach"), "straighten the horizon")
    assert (trace.status, trace.result) == ("done", trace.source)


def test_a_tilted_horizon_is_leveled_and_not_the_waves():
    tilted = ImageOps.crop(case("beach").rotate(-4, Image.Resampling.BICUBIC), 30)
    trace = edit(tilted, "straighten the horizon")
    assert trace.status == "done"
    assert trace.result.edit.degrees == pytest.approx(-4.2, abs=0.5)


def test_the_judge_claims_nothing_about_a_thing_that_is_not_there(coffee):
    source = coffee
    verdict = judge(source, "make the zebra brighter", [source.point(lambda v: min(255, v + 25))])
    assert verdict.status != "done"
    assert "zebra changed" not in verdict.assessments[0].note


def test_a_negative_is_no_watercolor(cat):
    assert judge(cat, "make it a watercolor", [ImageOps.invert(cat)]).status == "not done"


@pytest.mark.parametrize(("phrase", "status"), [("the sky", "done"), ("the left half", "review")])
def test_a_surface_is_done_only_if_its_mask_is_that_surface(phrase, status):
    photo = Image.fromarray(data.camera()).convert("RGB")
    features = ImageFeatures(Version.of(from_pil(photo)))
    mask = find(features.version, phrase).at(GRID)[0] > 0.5
    evidence, _ = surface_evidence(features, mask, parse_phrase("the sky").wanted)
    assert status_of(chance_of("surface", evidence)) == status
