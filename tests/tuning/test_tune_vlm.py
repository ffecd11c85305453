"""The real trainers and the real loader, on tiny random models."""

import random
import sys
from dataclasses import replace

import pytest
import torch
from PIL import ImageEnhance
from tiny_trainables import STEPS, clumsy_editor, photos, save_trainable

from comfyui_loupe.core.cli import main
from comfyui_loupe.core.errors import BadInput, ModelUnavailable
from comfyui_loupe.core.learn.experience import Experience
from comfyui_loupe.core.learn.tuning.examples import plan_examples, route_examples
from comfyui_loupe.core.learn.tuning.reward import ranked_examples
from comfyui_loupe.core.learn.tuning.schedule import Schedule
from comfyui_loupe.core.learn.tuning.scorer import VlmScorer
from comfyui_loupe.core.learn.tuning.supervised import reply_loss
from comfyui_loupe.core.learn.tuning.vlm import SKILLS, tune_vlm
from comfyui_loupe.core.models.adapter import VLM_WEIGHTS, read_card
from comfyui_loupe.core.models.vlm.local import LocalVlm
from comfyui_loupe.core.models.vlm.replies import read_reply
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.pipeline import Pipeline
from comfyui_loupe.core.runtime import Runtime
from comfyui_loupe.core.tools.tone import Tone

BRIEF = Schedule(3, 1e-2)


def reply_to(question, vlm):
    answer = vlm.answer(replace(question, temperature=0, max_tokens=64))
    return read_reply(answer.text, question.reply).model_dump()


def test_no_photo_is_both_trained_on_and_held_out(store):
    for read in plan_examples, route_examples, ranked_examples:
        split = read(store.database)
        assert not {one.photo for one in split.training} & {one.photo for one in split.held_out}


def test_a_tuned_planner_writes_the_good_plan_for_a_held_out_photo(store, trainable, tmp_path):
    tuning = tune_vlm(store, "planner", trainable, tmp_path, Schedule(50, 1e-2))
    assert tuning.adopted
    assert tuning.after < tuning.before / 4
    question = plan_examples(store.database).held_out[0].question()
    assert reply_to(question, LocalVlm(trainable, adapter=tmp_path)) == {"steps": STEPS}


def test_a_tuned_orchestrator_is_consulted_and_spares_the_editor(store, trainable, tmp_path):
    def editor_calls(vlm):
        calls = []
        pipeline = Pipeline([Tone(), clumsy_editor(calls)], vlm)
        trace = pipeline.edit(from_pil(photos(30)[-1]), "make it brighter")
        assert trace.steps[0].tool == "tone"
        return len(calls), "orchestrator" in [call.purpose for call in trace.calls]

    arguments = [str(store.path), "--vlm", str(trainable), "-o", str(tmp_path)]
    assert main(["tune", "orchestrator", *arguments, "--steps=25", "--learning-rate=0.01"]) == 0
    assert editor_calls(LocalVlm(trainable, adapter=tmp_path, max_calls=1)) == (0, True)
    assert editor_calls(LocalVlm(trainable, max_calls=1)) == (1, False)


@pytest.mark.parametrize("family", ["smol", "qwen"])
def test_the_loader_gives_the_model_that_was_measured(family, store, tmp_path, monkeypatch):
    monkeypatch.setattr("comfyui_loupe.core.learn.tuning.trainable_vlm.saves_memory", lambda: True)
    model = save_trainable(tmp_path / family, family)
    with torch.inference_mode():
        tuning = tune_vlm(store, "planner", model, tmp_path / "lora", BRIEF)
    chat = LocalVlm(model, adapter=tmp_path / "lora").weights.ready()
    losses = [float(reply_loss(chat, one)) for one in plan_examples(store.database).held_out]
    assert sum(losses) / len(losses) == pytest.approx(tuning.after, rel=1e-3)
    assert tuning.after < tuning.before
    assert str(tmp_path) not in (tmp_path / "lora/adapter_config.json").read_text()


def test_training_goes_on_from_the_weights_in_use_and_keeps_them_if_it_fails(
    store, trainable, tmp_path
):
    first = tune_vlm(store, "planner", trainable, tmp_path, replace(BRIEF, steps=12, rank=4))
    weights = (tmp_path / VLM_WEIGHTS).read_bytes()
    wrecked = tune_vlm(store, "planner", trainable, tmp_path, Schedule(2, 1.0))
    assert wrecked.before == pytest.approx(first.after)
    assert not wrecked.adopted
    assert (tmp_path / VLM_WEIGHTS).read_bytes() == weights
    assert tune_vlm(store, "orchestrator", trainable, tmp_path, BRIEF).adopted
    card = read_card(tmp_path / VLM_WEIGHTS)
    assert (card.skills, card.rank) == (("planner", "orchestrator"), 4)


def test_a_tuned_reward_prefers_what_won_on_new_photos(store, trainable, tmp_path):
    tuning = tune_vlm(store, "reward", trainable, tmp_path, Schedule(80, 3e-3))
    assert tuning.adopted
    assert tuning.after > tuning.before + 0.1
    scorer = VlmScorer(LocalVlm(trainable, adapter=tmp_path))
    for photo in photos(30)[-4:]:
        pair = [from_pil(ImageEnhance.Brightness(photo).enhance(gain)) for gain in (1.2, 0.4)]
        light, dark = scorer.score(pair, "make it brighter")
        assert light > dark


@pytest.mark.parametrize("skill", ["planner", "reward"])
def test_cancel_stops_it_and_leaves_nothing(skill, store, trainable, tmp_path, monkeypatch):
    held, seen = len(SKILLS[skill][0](store.database).held_out), []

    def check_cancelled():
        if len(seen) > held:
            raise KeyboardInterrupt

    monkeypatch.setattr(Runtime.current(), "report_progress", lambda *now: seen.append(now))
    monkeypatch.setattr(Runtime.current(), "check_cancelled", check_cancelled)
    states = random.getstate(), torch.get_rng_state()
    with pytest.raises(KeyboardInterrupt):
        tune_vlm(store, skill, trainable, tmp_path / "lora", Schedule(500))
    assert seen[-1] == (held + 1, 500 + 2 * held)
    assert not list(tmp_path.iterdir())
    assert random.getstate() == states[0]
    assert torch.equal(torch.get_rng_state(), states[1])


def test_refusals_say_what_to_do(store, trainable, tmp_path, monkeypatch):
    with pytest.raises(BadInput, match=r"0 to train on.*make it cozy"):
        tune_vlm(Experience(tmp_path / "empty.sqlite"), "planner", trainable, tmp_path / "a", BRIEF)
    with pytest.raises(BadInput, match="holds something else"):
        tune_vlm(store, "planner", trainable, trainable, BRIEF)
    monkeypatch.setitem(sys.modules, "peft", None)
    with pytest.raises(ModelUnavailable, match=r"peft is not installed.*pip install"):
        tune_vlm(store, "reward", trainable, tmp_path / "a", BRIEF)
