"""Done, review and not done: how doubts are raised, acted on, stored and learned from."""

from dataclasses import dataclass

import pytest
import torch
from scripted_vlm import ScriptedVlm, words_of

from comfyui_loupe.core import edit, load_trace, save_trace
from comfyui_loupe.core.agent.driver import Stages, drive
from comfyui_loupe.core.agent.state import Agent
from comfyui_loupe.core.imaging.coordinates import Box, Size
from comfyui_loupe.core.judging import Judge
from comfyui_loupe.core.learn.experience import Experience
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.planning import make_plan
from comfyui_loupe.core.toolbox import TOOLBOX
from comfyui_loupe.core.tools.tone_edit import ToneEdit
from comfyui_loupe.core.tools.tool import Tool
from comfyui_loupe.core.traces.report import contact_sheet, review_close_up
from comfyui_loupe.core.values.doubt import Doubt
from comfyui_loupe.core.values.task import Plan

HALO = "There may be a halo."


@dataclass(frozen=True)
class Unsure(Tool):
    """Gives a new picture at each attempt, with that attempt's chance."""

    chances: tuple
    name = "tone"

    def propose(self, task):
        return [ToneEdit(exposure=0.6 + 0.01 * task.attempt)]

    def doubts(self, task, edit):
        place = Box(0, 0, 2, 2, Size(10, 10))
        return (Doubt(HALO, self.chances[task.attempt], place, cause="halo"),)


@pytest.fixture(scope="module")
def photo(coffee):
    return coffee.resize((240, 160))


def run(photo, plan, tools=TOOLBOX, judge=None, **options):
    plan = make_plan(plan) if isinstance(plan, str) else plan
    agent = Agent.start([(Version.of(from_pil(photo)), plan)], **options)
    return drive(agent, tools, [None], Stages(judge=judge or Judge())).traces[0]


@pytest.mark.parametrize(
    "wish",
    [
        "flip it",
        "crop it to 4:3",
        "make it sepia",
        "brighter, warmer, then more contrast",
        "make it brighter, then crop it to 5:4, then flip it",
        "resize it to 240x160",
    ],
)
def test_exact_edits_and_what_holds_already_are_done(photo, wish):
    trace = edit(photo, wish)
    assert (trace.status, trace.done, trace.review) == ("done", True, None)


def test_only_an_edit_that_leaves_nothing_to_taste_is_certain(photo):
    certain, vague = ("flip it", "brighten it by 1 stop"), ("brighten it", "make it look vintage")
    assert all(edit(photo, wish).confidence == 1 for wish in certain)
    assert all(0.8 <= edit(photo, wish).confidence < 0.97 for wish in vague)


def test_a_doubt_is_tried_again_until_it_is_settled(photo):
    [step] = run(photo, "make it brighter", [Unsure((0.4, 0.9, 0.99))]).steps
    assert (step.status, step.confidence, len(step.attempts)) == ("done", pytest.approx(0.9), 2)


def test_the_most_confident_attempt_is_kept_with_its_sentence_and_place(photo, tmp_path):
    trace = run(photo, "make it brighter", [Unsure((0.3, 0.6, 0.4))])
    assert trace.result.edit.exposure == pytest.approx(0.61)
    save_trace(trace, tmp_path / "run.loupe")
    for one in (trace, load_trace(tmp_path / "run.loupe")):
        assert (one.status, one.done, one.confidence) == ("review", True, 0.6)
        assert one.summary.startswith("0 of 1 steps done, 1 to review.\n1. REVIEW: make it b")
        assert (one.review.text, one.review.place.relative_edges) == (HALO, (0, 0, 0.2, 0.2))
    corner = trace.result.full().rgb[:, :48, :72].mean()
    assert torch.isclose(review_close_up(trace).rgb.mean(), corner, atol=0.01)
    assert contact_sheet(trace).height


def test_a_step_that_needs_review_can_be_reverted(photo):
    trace = run(photo, "make it brighter", [Unsure((0.5,) * 3)], on_review="revert")
    assert (trace.status, trace.result) == ("not done", trace.source)
    assert HALO in trace.summary


@pytest.mark.parametrize(
    ("wrong", "sure", "status"),
    [(True, 0.9, "not done"), (False, 0.9, "done"), (True, 0.3, "review")],
)
def test_a_vlm_is_asked_about_exactly_the_doubt(photo, wrong, sure, status):
    vlm = ScriptedVlm(Inspection={"seen": "A rim of light.", "wrong": wrong, "sure": sure})
    trace = run(photo, "make it brighter", [Unsure((0.5,) * 3)], Judge(vlm))
    assert trace.status == status
    assert HALO in words_of(vlm.asked[0])
    assert "Close-up of the result" in words_of(vlm.asked[0])


def test_a_resize_does_not_squeeze_after_a_pad_that_failed(photo):
    geometry = [tool for tool in TOOLBOX if tool.name == "geometry"]
    trace = run(photo, "pad it to 1:1 with white, then resize it to 100x100", geometry)
    assert trace.result is trace.source
    assert "It rests on" in trace.steps[1].reason


def plan_of(*wishes):
    """In this order, whatever the planner would prefer."""
    return Plan(tuple(make_plan(wish).tasks[0] for wish in wishes))


@pytest.mark.parametrize(
    ("wishes", "said"),
    [
        (("make it warmer", "make it black and white", "flip it"), "undid most of"),
        (('add the text "HELLO THERE" at the bottom left', "crop 25% off the left"), "cut off"),
        (("crop it square", "extend the left by 40 pixels with white"), "left the picture 200×160"),
    ],
)
def test_a_step_that_a_later_one_undoes_or_cuts_needs_review(photo, wishes, said):
    trace = run(photo, plan_of(*wishes))
    assert (trace.status, trace.steps[0].status) == ("review", "review")
    assert said in trace.steps[0].later_doubts[0].text


def test_a_wish_that_the_planner_passed_over_needs_review(photo):
    trace = edit(photo, "make it brighter and save as PNG")
    assert (trace.steps[0].status, trace.status) == ("done", "review")
    assert "passed over" in trace.summary


def test_a_message_is_trusted_less_than_the_command_in_it(photo):
    plain = edit(photo, "make it brighter")
    message = edit(photo, "It came out gloomy, and it's for my mother. Could you make it brighter?")
    assert message.result.digest == plain.result.digest
    assert (plain.status, message.status) == ("done", "review")
    assert "says more than can be measured" in message.review.text


@pytest.mark.parametrize(
    ("chance", "accepted", "status"), [(0.6, True, "done"), (0.9, False, "review")]
)
def test_the_users_reviews_refine_the_confidence(photo, tmp_path, chance, accepted, status):
    store, tools = Experience(tmp_path / "mine.sqlite"), [Unsure((chance,) * 3)]

    def judged(shift):
        turned = photo.rotate(shift)
        return run(turned, "make it brighter", tools, Judge(shifts=store.shifts()), max_attempts=1)

    assert judged(0).status != status
    for number in range(6):
        store.record(trace := judged(number))
        store.review(trace, accepted)
    assert judged(7).status == status
