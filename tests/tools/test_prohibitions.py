"""What a request rules out is not done. Each test goes from the words to the pixels."""

from dataclasses import replace

import pytest
import torch

from comfyui_loupe.core.editor.job import Framing
from comfyui_loupe.core.editor.jobs import job_for
from comfyui_loupe.core.picture import Picture
from comfyui_loupe.core.picture.region import Region
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.planning import make_plan, plan_text
from comfyui_loupe.core.tools.background import Background
from comfyui_loupe.core.tools.blur import Blur
from comfyui_loupe.core.tools.geometry import Geometry

WHITE = "make the background white"
BOX = torch.zeros(1, 120, 160)
BOX[:, 30:70, 20:50] = 1
RED_ON_GREEN = Picture(torch.cat([0.8 * BOX, 0.5 * (1 - BOX), 0 * BOX]))
TALL = Picture(torch.linspace(0, 1, 90)[None, :, None].repeat(3, 1, 60))


def planned(request, picture, kind, region=None):
    """Through the plan's text, which must carry the prohibition too."""
    plan = make_plan(request)
    assert "other" not in [task.kind for task in plan.tasks]
    [task] = [task for task in plan.tasks if task.kind == kind]
    if task.author == "user":
        assert replace(task, doubts=()) in make_plan(plan_text(plan.tasks)).tasks
    return replace(task, source=Version.of(picture), region=region)


def result(tool, task):
    return task.version.edited(tool.propose(task)[0], task.region).full().rgb


def staging_of(request):
    """Whether the result has a shadow, and whether the red box has moved."""
    task = planned(request, RED_ON_GREEN, "replace_background", Region(1 - BOX))
    red, green, _ = result(Background(), task)
    box = (red - green > 0.4).float()
    gray = ((red - green).abs() < 0.02) & (red < 0.97)
    return bool(gray.sum() > 10), bool((box - BOX[0]).abs().sum() > 0.2 * BOX.sum())


@pytest.mark.parametrize(
    "limit",
    [
        ", don't add a shadow",
        ". Do not add a shadow.",
        ", no shadows",
        " without a shadow",
        " without the shadow",
        ", skip the shadow",
        ", avoid shadows",
        ", I don't want a shadow",
        ", a shadow is not needed",
        ", never add a drop shadow",
        " but don't center it",
        ". Don’t centre it.",
        " without centering it",
        ", keep it off-center",
        ", don't center it or add a shadow",
    ],
)
def test_a_forbidden_shadow_or_centering_is_not_done(limit):
    assert staging_of(WHITE + limit) == (False, False)
    assert not make_plan(WHITE + limit).warnings


@pytest.mark.parametrize(
    ("request_", "shadow", "moved"),
    [
        (f"{WHITE} and add a soft shadow", True, False),
        (f"{WHITE} and don't forget the shadow", True, False),
        (f"{WHITE}, add a shadow but do not move it", True, False),
        (f"{WHITE}, center it but no shadow", False, True),
        (f"no shadow, {WHITE}", False, False),
        ("make it a product shot", True, True),
        ("make it a product shot without centering it", True, False),
        ("make it a product shot, leave out the shadow", False, True),
        ("make it a product shot. No shadow. Don't center it.", False, False),
    ],
)
def test_a_prohibition_takes_away_only_what_it_names(request_, shadow, moved):
    assert staging_of(request_) == (shadow, moved)


@pytest.mark.parametrize(
    ("request_", "first_row"),
    [
        ("crop it square from the top without cutting off her head", 0),
        ("crop it square from the top, don't chop her head off", 0),
        ("crop it square, don't cut off the top", 0),
        ("crop it square without cutting off the bottom", 30),
        ("crop it square off the top", 30),
        ("crop it square off the bottom, keeping the top", 0),
    ],
)
def test_a_crop_keeps_the_side_that_is_meant(request_, first_row):
    kept = result(Geometry(), planned(request_, TALL, "crop"))
    assert torch.equal(kept, TALL.rgb[:, first_row : first_row + 60])


@pytest.mark.parametrize(
    ("request_", "is_vertical"),
    [("add vertical motion blur", True), ("add motion blur, not vertical", False)],
)
def test_a_streak_does_not_take_a_forbidden_direction(request_, is_vertical):
    change = (result(Blur(), planned(request_, RED_ON_GREEN, "blur")) - RED_ON_GREEN.rgb).abs()
    assert bool(change[0, 29, 35] > change[0, 50, 19]) == is_vertical


def test_an_editor_hears_a_prohibition_and_is_not_asked_for_it():
    hat = planned("Add a hat. Don't add any people.", TALL, "add_object")
    assert "Don't add any people." in job_for(hat, Framing()).prompt
    wider = planned("extend the bottom, but don't show her feet", TALL, "extend_canvas")
    assert "showing" not in job_for(wider, Framing()).prompt


def test_a_mood_leaves_out_a_forbidden_step():
    usual, limited = (
        [task.params.look_name for task in make_plan(f"make it cozy{limit}").tasks]
        for limit in ("", ", don't add a vignette")
    )
    assert "vignette" in usual and len(limited) == len(usual) - 1 and "vignette" not in limited
