from importlib import import_module

import numpy as np
import pytest
import torch
from PIL import Image, ImageEnhance
from scripted_vlm import ScriptedVlm
from stand_in_device import stand_in

from comfyui_loupe.core import edit, enhance
from comfyui_loupe.core.agent.collect import race
from comfyui_loupe.core.editor.tool import Editor
from comfyui_loupe.core.imaging import lines
from comfyui_loupe.core.imaging.color import delta_e, to_lab
from comfyui_loupe.core.learn.experience import Experience
from comfyui_loupe.core.picture import Picture
from comfyui_loupe.core.picture.pil import from_pil, to_pil
from comfyui_loupe.core.picture.region import Region
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.planning.intent import read_intent
from comfyui_loupe.core.search import blend, diagnosis, fixes, semantics, state
from comfyui_loupe.core.search.alternatives import alternatives
from comfyui_loupe.core.search.batch import Searches, drive
from comfyui_loupe.core.search.dials import DIALS, NEUTRAL, STEPS
from comfyui_loupe.core.search.finals import Finalist, finalists
from comfyui_loupe.core.search.perceiver import Perception, perceive
from comfyui_loupe.core.search.position import Position
from comfyui_loupe.core.search.priors import priors
from comfyui_loupe.core.search.proposals import TASTE_MOVES
from comfyui_loupe.core.search.reward import Reward
from comfyui_loupe.core.search.state import Budget
from comfyui_loupe.core.search.steps import as_step
from comfyui_loupe.core.toolbox import TOOLBOX
from comfyui_loupe.core.tools.tone_edit import ToneEdit, regamma
from comfyui_loupe.core.traces.recipes import Recipe, replay
from comfyui_loupe.core.traces.recipes.cube import left_out
from comfyui_loupe.core.traces.report import contact_sheet
from comfyui_loupe.core.values.intent import Intent
from comfyui_loupe.core.values.trace import Trace


def lab(image):
    return to_lab(from_pil(image).rgb)


def apart(one, other):
    return delta_e(lab(one), lab(other)).mean().item()


def search(image, intent="", *, tools=TOOLBOX, scorers=(), vlm=None, **budget):
    start = Searches.start(
        [perceive(Version.of(from_pil(image)), read_intent(intent), vlm)], Budget(**budget), 0
    )
    return drive(start, tools, Reward(scorers=scorers, vlm=vlm))


class Scorer:
    name = "mine"

    def __init__(self, digest, function):
        self.digest, self.function = digest, function

    def score(self, pictures, text=""):
        return torch.tensor([float(self.function(to_lab(one.rgb))) for one in pictures])


@pytest.fixture(scope="module")
def good(astronaut):
    return astronaut.resize((256, 256))


@pytest.fixture(scope="module")
def dark(good):
    return good.point(lambda level: round(20 + level * 0.45))


def test_a_dark_flat_photo_is_restored_in_a_few_steps(good, dark):
    trace = enhance(dark)
    assert apart(trace.image, good) < 0.3 * apart(dark, good)
    assert trace.done
    assert 1 <= len(trace.steps) <= 3
    assert all(part in trace.summary for part in ("underexposed", "tone and color +"))
    assert contact_sheet(trace).height > 300


def test_a_first_move_that_does_not_hold_up_does_not_end_the_corrections(good, dark, monkeypatch):
    darker = next(move for move in TASTE_MOVES if move.name == "make it darker")
    misled = iter([(Finalist(darker, future_gain=9.0),)])
    monkeypatch.setattr(state, "finalists", lambda *plan: next(misled, None) or finalists(*plan))
    assert apart(search(dark).traces[0].image, good) < 0.3 * apart(dark, good)


def test_a_correction_that_loses_at_first_is_made_for_what_follows_it(good, monkeypatch):
    def ranker_gain(source, version, scope=None):
        before, after = (apart(to_pil(one.full()), good) for one in (source, version))
        return before - after

    monkeypatch.setattr(blend, "ranker_gain", ranker_gain)
    source = Version.of(Picture(0.12 + 0.88 * regamma(from_pil(good).rgb, 2**1.2)))
    assert ranker_gain(source, source.edited(ToneEdit(black=0.12))) < 0
    dials = torch.tensor([0, 0, 0.12, 1, 1.2, 0, 0])
    start = Searches.start([Perception(source, Intent(), dials)], Budget(), 0)
    trace = drive(start, TOOLBOX, Reward()).traces[0]
    assert trace.steps[0].task.instruction == "set the black and white points"
    assert apart(trace.image, good) < 0.5 * apart(to_pil(source.full()), good)


def test_a_good_photo_comes_back_as_it_was(good):
    trace = enhance(good)
    assert (trace.steps, trace.image.tobytes()) == ((), good.tobytes())
    assert "unchanged" in trace.warnings[0]


def test_a_cast_is_removed(good):
    blue = Image.fromarray((np.asarray(good) * [0.78, 0.92, 1.0]).astype(np.uint8))
    assert apart(search(blue).traces[0].image, good) < 0.5 * apart(blue, good)


def lamplit(image):
    """Orange, but for a white window."""
    rgb = np.asarray(image) * [1.0, 0.68, 0.3]
    rgb[:70, :70], rgb[-20:, -20:] = 255, 0
    return Image.fromarray(rgb.astype(np.uint8))


def test_lamplight_is_removed_although_a_window_is_white(good):
    source = Version.of(from_pil(lamplit(good)))
    assert not fixes.lamplit(Version.of(from_pil(good)))
    seen = Perception(source, Intent(), moves=tuple(fixes.lamplit(source)))
    trace = drive(Searches.start([seen], Budget(), 0), TOOLBOX, Reward()).traces[0]
    assert lab(trace.image)[2].mean() < 0.6 * lab(lamplit(good))[2].mean()
    assert min(trace.image.getpixel((30, 30))) > 240


def test_the_gold_of_a_sunset_stays():
    y, x = np.mgrid[:240, :360]
    sky = np.array([150, 80, 50]) + (y[..., None] / 160) * [105, 100, 10]
    sky = sky + 200 * np.exp(-((np.hypot(x - 220, y - 140)[..., None] / 18) ** 4))
    hills = (y > 160 + 10 * np.sin(x / 40) + 4 * np.sin(x / 13))[..., None]
    sunset = Image.fromarray(np.where(hills, [45, 25, 15], sky).clip(0, 255).astype(np.uint8))
    trace = enhance(sunset)
    assert "the light stays warm" in trace.summary
    assert lab(trace.image)[2].mean() > 0.85 * lab(sunset)[2].mean()


def test_no_dial_is_moved_twice_and_no_correction_follows_a_taste(dark, offline):
    [tree] = search(dark, simulations=60).each
    paths = [node.state.transitions for plan in tree.plans for node in plan.nodes.values()]
    names = [[transition.move.name for transition in path] for path in paths]
    assert any(set(path) - set(STEPS) for path in names)
    for path in names:
        assert path == sorted(path, key=lambda name: name not in STEPS)
        assert len({"midtones", "make it brighter", "make it darker"} & set(path)) <= 1


def test_a_dusk_stays_dark(rocket):
    dusk = rocket.reduce(2)
    assert lab(search(dusk).traces[0].image)[0].mean() < lab(dusk)[0].mean() + 6


@pytest.mark.parametrize(
    ("light", "gray", "dial", "way"),
    [
        ("sunset", 0.5, "temperature", -1),
        ("night", 0.1, "midtones", 1),
        ("white", 0.9, "midtones", -1),
    ],
)
def test_a_light_that_is_intended_is_preserved_one_way_only(light, gray, dial, way):
    def kept(sign):
        dials = NEUTRAL.clone()
        dials[DIALS.index(dial)] = sign
        shares, _ = diagnosis.for_lighting({light: 1.0}, torch.full((3, 1, 8), gray))
        return diagnosis.held_back(dials, shares)[DIALS.index(dial)].abs()

    assert kept(way) < 0.2 < 0.9 < kept(-way)


@pytest.mark.parametrize(
    ("gray", "midtones", "is_trusted"),
    [(0.1, 0.8, True), (0.1, 1.8, False), (0.4, 1.5, False), (0.8, -1.1, False), (0.8, -0.3, True)],
)
def test_a_large_change_of_midtones_is_made_only_in_part(gray, midtones, is_trusted):
    dials = NEUTRAL.clone()
    dials[DIALS.index("midtones")] = midtones
    shares = diagnosis.for_caution(dials, torch.full((3, 1, 8), gray))
    assert (min(shares.values(), default=1) > 0.6) == is_trusted


def test_a_tilted_horizon_is_leveled():
    y, x = np.mgrid[:300, :450]
    sea = np.clip(y - 150 - (x - 225) * np.tan(np.radians(4)), 0, 1)[..., None]
    rgb = torch.tensor(sea * [0.1, 0.3, 0.4] + (1 - sea) * [0.6, 0.8, 1.0]).permute(2, 0, 1).float()
    words, [move] = fixes.tilted(rgb, "landscape")
    assert words == "leans 4.0° clockwise"
    assert fixes.tilted(rgb, "indoor")[1] == []
    seen = Perception(Version.of(Picture(rgb)), Intent(), moves=(move,))
    [step] = drive(Searches.start([seen], Budget(), 0), TOOLBOX, Reward()).traces[0].steps
    assert abs(lines.tilt(step.result.full().rgb)) < 0.3


@pytest.mark.parametrize(
    ("scene", "phrase", "shadow"),
    [
        ("other", "subject", np.s_[:, 60:, 70:190]),
        ("portrait", "face", np.s_[:, 50:130, 95:160]),
        ("landscape", "sky", np.s_[:, 120:]),
    ],
)
def test_a_part_in_shadow_is_lifted_by_its_mask(good, monkeypatch, scene, phrase, shadow):
    rgb, mask = 0.7 + 0.3 * from_pil(good).rgb, torch.zeros(1, 256, 256)
    mask[shadow] = 1
    source = Version.of(Picture(rgb.lerp(0.25 * from_pil(good).rgb, mask)))

    def find(version, asked, *_, **__):
        return Region(1 - mask if phrase == "sky" else mask) if phrase in str(asked) else None

    for module in (fixes, import_module("comfyui_loupe.core.grounding.tasks")):
        monkeypatch.setattr(module, "find", find)
    assert fixes.backlit(*[Version.of(Picture(rgb))] * 2, scene) == ("none", [])
    words, moves = fixes.backlit(source, source, scene)
    assert "darker than the rest" in words
    seen = Perception(source, Intent(), moves=tuple(moves[:1]))
    [step] = drive(Searches.start([seen], Budget(), 0), TOOLBOX, Reward()).traces[0].steps
    change = step.result.full().rgb - source.full().rgb
    assert change[shadow].mean() > 0.02
    assert change[:, :40].abs().max() == 0


def test_a_run_is_recorded_as_experience(dark, tmp_path):
    trace = enhance(dark, experience=tmp_path / "mine.sqlite")
    assert trace.steps
    assert not Experience(tmp_path / "mine.sqlite").record(trace)  # it is there already


def test_every_prompt_has_its_vector():
    assert sorted(priors("prompts")) == semantics.prompts()


@pytest.mark.parametrize("sign", [1, -1])
def test_a_taste_moves_the_result_either_way(good, sign):
    taste = Scorer(
        f"taste {sign}", lambda x: sign * (0.3 * x[2].mean() + 0.3 * x[1:].norm(dim=0).mean())
    )
    before, after = lab(good), lab(search(good, scorers=[taste]).traces[0].image)
    assert sign * (after[2].mean() - before[2].mean()) > 2
    assert sign * (after[1:].norm(dim=0).mean() - before[1:].norm(dim=0).mean()) > 2


def test_an_intent_is_carried_out_after_the_corrections(dark):
    trace = search(dark, "make it black and white, and add a giraffe").traces[0]
    assert [step.accepted for step in trace.steps[-2:]] in ([True, False], [False, True])
    assert "editor" in next(step.reason for step in trace.steps if not step.accepted)
    assert lab(trace.image)[1:].abs().max() < 1
    assert lab(trace.image)[0].max() > 90


@pytest.mark.parametrize("intent", ["too dark", "fix the exposure", "more contrast"])
def test_a_request_that_the_corrections_satisfy_is_not_done_twice(good, dark, intent):
    trace = search(dark, intent).traces[0]
    assert trace.done
    assert f'The corrections already do what "{intent}" asks' in trace.summary
    assert apart(trace.image, good) < 0.3 * apart(dark, good)


@pytest.mark.parametrize("intent", ["brighter by 1 stop", "darker", "airy", "sepia, then brighter"])
def test_an_exact_amount_another_way_or_a_mood_still_follows_the_corrections(dark, intent, offline):
    assert "The corrections already do" not in search(dark, intent).traces[0].summary


@pytest.mark.parametrize(
    ("intent", "locked", "kinds"),
    [
        ("Enhance it but don't change the colours.", {"color_tone", "saturation"}, []),
        ("keep the saturation and the contrast, and flip it", {"saturation", "contrast"}, ["flip"]),
        ("don't make it brighter", {"brightness"}, []),
        ("flip it, and keep the white balance as it is", {"color_tone"}, ["flip"]),
        ("brighten it, keep the colors of the dress", set(), ["brightness"]),
    ],
)
def test_a_limit_names_the_kinds_of_move_that_it_rules_out(intent, locked, kinds):
    read = read_intent(intent)
    assert (read.locked_kinds, [task.kind for task in read.tasks]) == (locked, kinds)


def test_a_cast_stays_when_the_colors_are_to_be_kept(dark, offline):
    blue = Image.fromarray((np.asarray(dark) * [0.78, 0.92, 1.0]).astype(np.uint8))
    free, locked = (search(blue, text).traces[0].steps for text in ("", "keep the colors"))
    assert "color_tone" in {step.task.kind for step in free}
    assert locked
    assert {step.task.kind for step in locked} <= {"brightness", "contrast"}


def test_a_round_of_dials_never_waits_for_the_device(dark, offline):
    def waits(simulations):
        with stand_in() as log:
            seen = perceive(Version.of(from_pil(dark)))
            searches, counts = Searches.start([seen], Budget(simulations), 0), []
            while searches.each[0].plan:
                log.clear()
                attempts = [race(task, TOOLBOX) for task in searches.ask()]
                searches = searches.tell(Reward()(attempts))
                counts.append((len(attempts), len(log.waits)))
            return counts

    first, *later = waits(40)
    assert first[0] == 10
    assert len(later) >= 3
    assert {count for _, count in later} == {0}
    assert first[1] == waits(8)[0][1]


def test_a_scorer_is_read_once_a_round(dark, offline):
    scorer = Scorer("on the device", None)
    scorer.score = lambda pictures, text: torch.stack([one.rgb.mean() for one in pictures])
    with stand_in() as log:
        searches = Searches.start([perceive(Version.of(from_pil(dark)))], Budget(40), 0)
        attempts = [race(task, TOOLBOX) for task in searches.ask()]
        log.clear()
        Reward(scorers=[scorer])(attempts)
    assert len(attempts) == 10
    assert len([wait for wait in log.waits if wait.cause != "upload"]) == 1, log


def test_finalists_are_read_together(dark, offline):
    def reads(count):
        with stand_in() as log:
            root = Searches.start([perceive(Version.of(from_pil(dark)))], Budget(), 0).each[0]
            attempts = [
                race(root.position.leaf(m, close=True), TOOLBOX) for m in TASTE_MOVES[:count]
            ]
            log.clear()
            assert all(Reward()(attempts)[0].best)
            return sum(wait.cause != "upload" for wait in log.waits)

    assert reads(6) == reads(1)


@pytest.mark.parametrize("intent", ["", "reduce the noise"])
def test_noise_is_reduced_once(good, intent):
    grain = np.random.default_rng(0).normal(0, 12, (256, 256, 3))
    noisy = Image.fromarray((np.asarray(good) + grain).clip(0, 255).astype(np.uint8))
    assert [step.task.kind for step in search(noisy, intent).traces[0].steps].count("denoise") == 1


def test_faint_grain_is_not_worth_the_texture_that_denoising_takes(good, offline):
    specks = np.random.default_rng(0).normal(0, 4, (256, 256, 3))
    trace = search(Image.fromarray((np.asarray(good) + specks).clip(0, 255).astype(np.uint8)))
    assert "noise: visible" in trace.traces[0].summary
    assert "denoise" not in [step.task.kind for step in trace.traces[0].steps]


@pytest.mark.parametrize("color", ["black", "#3366aa"])
def test_one_color_comes_back_with_the_reason(color):
    image = Image.new("RGB", (40, 30), color)
    trace = enhance(image)
    assert trace.image.tobytes() == image.tobytes()
    assert not trace.done
    assert "one color" in trace.steps[0].reason


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"simulations": 0}, "budget is zero"),
        ({"seconds": 0}, "budget is zero"),
        ({"scorers": [Scorer("nan", lambda x: "nan")]}, "NaN"),
        ({"scorers": [Scorer("raises", lambda x: 1 / 0)]}, "ZeroDivisionError"),
    ],
)
def test_no_budget_or_no_reward_gives_the_source_with_the_reason(dark, settings, reason):
    trace = search(dark, **settings).traces[0]
    assert trace.result is trace.source
    assert reason in trace.steps[0].reason


def test_when_time_runs_out_it_gives_its_best_so_far(good, dark):
    trace = search(dark, seconds=1e-6).traces[0]
    assert "seconds ran out" in trace.summary
    assert apart(trace.image, good) < 0.5 * apart(dark, good)


def test_the_tree_shows_the_way_to_the_result(dark):
    done = search(dark, steps=1)
    tree, trace = done.trees[0], done.traces[0]
    assert [n.version.digest for n in tree.nodes if n.chosen] == [
        trace.source.digest,
        trace.result.digest,
    ]
    assert all(node.parent < number for number, node in enumerate(tree.nodes) if number)
    assert tree.best[-1][1] > 10


def test_the_alternatives_are_punchy_soft_and_bright(dark, offline):
    done = search(dark)
    natural = lab(done.traces[0].image)
    punchy, soft, bright = (lab(other.image) for other in alternatives(done.each[0]))
    assert punchy[0].std() > natural[0].std() + 1 > soft[0].std() + 2
    assert bright[0].mean() > natural[0].mean() + 3


def test_the_alternatives_honor_the_intent(dark, offline):
    others = alternatives(search(dark, "black and white, don't make it brighter").each[0])
    assert len(others) == 2
    assert all(lab(other.image)[1:].abs().max() < 1 for other in others)


def test_a_shoot_is_corrected_and_then_given_one_look(good, dark, offline):
    look = Image.fromarray((np.asarray(good) * [1.0, 0.85, 0.6]).astype(np.uint8))
    blue = Image.fromarray((np.asarray(good) * [0.78, 0.92, 1.0]).astype(np.uint8))
    traces = [enhance(photo, reference=look) for photo in (dark, blue)]
    assert all(
        trace.steps[0].tool == "tone" and trace.steps[-1].tool == "transfer" for trace in traces
    )
    assert apart(traces[0].image, traces[1].image) < 0.25 * apart(dark, blue)
    assert all(apart(trace.image, look) < 0.5 * apart(good, look) for trace in traces)


@pytest.mark.parametrize(
    ("intent", "may_crop", "kinds"),
    [
        ("you may crop", True, []),
        ("crop it tighter and flip it", True, ["flip"]),
        ("flip it, cropping is fine", True, ["flip"]),
        ("crop to 16:9", False, ["crop"]),
        ("flip it, but don't crop it", False, ["flip"]),
    ],
)
def test_the_frame_is_the_searchs_to_choose_only_when_that_is_allowed(intent, may_crop, kinds):
    read = read_intent(intent)
    assert (read.may_crop, [task.kind for task in read.tasks]) == (may_crop, kinds)


def test_a_small_subject_is_framed_closer_in_the_same_shape(good, monkeypatch, offline):
    mask = torch.zeros(1, 256, 256)
    mask[:, 30:130, 20:110] = 1
    for module in (fixes, import_module("comfyui_loupe.core.grounding.tasks")):
        monkeypatch.setattr(module, "find", lambda *_, **__: Region(mask))
    result = search(good, "you may crop").traces[0].result
    assert result.size == (154, 154)
    assert result.follow(Region(mask)).mask.sum().item() == pytest.approx(100 * 90, rel=0.02)


def test_a_very_dark_photo_is_lifted_and_then_denoised(good, offline):
    grain = np.random.default_rng(0).normal(0, 1.3, (256, 256, 3))
    night = Image.fromarray((np.asarray(good) * 0.1 + grain).clip(0, 255).astype(np.uint8))
    trace = search(night).traces[0]
    assert trace.steps[-1].task.kind == "denoise"
    assert apart(trace.image, good) < 0.35 * apart(night, good)


@pytest.mark.parametrize("move", TASTE_MOVES[-3:], ids=lambda move: move.name)
def test_a_local_move_is_replayed_exactly_and_left_out_of_a_lut(good, move):
    source = Version.of(from_pil(good))
    leaf = Position(Perception(source, Intent()), source).leaf(move, close=False)
    [after] = Reward()([race(leaf, TOOLBOX)])[0].best
    recipe = Recipe.read(Recipe.of(Trace(source, (as_step([after], after.score),))).text)
    assert replay(recipe, source, TOOLBOX).result.digest == after.version.digest
    assert left_out(recipe)


def test_a_vlm_proposes_content_and_its_rating_decides(good):
    def paint(image, prompt, mask, seed):
        prompts.append(prompt)
        painted = image.copy()
        painted.paste("#ffe080", (0, 0, image.width // 6, image.height // 6))
        return painted

    def rate(question):
        corners = [part.rgb[2, 8, 8].item() for part in question.parts if not isinstance(part, str)]
        return {"ratings": [9 if abs(blue - 0.5) < 0.03 else 4 for blue in corners]}

    prompts = []
    vlm = ScriptedVlm(Ideas={"scene": "portrait", "edits": ["add a yellow kite"]}, Ratings=rate)
    trace = search(good, tools=[*TOOLBOX, Editor.calling(paint)], vlm=vlm).traces[0]
    assert [(step.tool, step.task.instruction) for step in trace.steps] == [
        ("editor", "add a yellow kite")
    ]
    assert len(prompts) == 1
    assert sum(not call.cached for call in trace.calls) == len(vlm.asked) > 1


def test_an_editor_that_ruins_the_photo_is_tried_and_turned_down(good):
    def ruin(image, prompt, mask, seed):
        prompts.append(prompt)
        return ImageEnhance.Color(image.rotate(180)).enhance(1.5)

    prompts = []
    assert search(good, tools=[*TOOLBOX, Editor.calling(ruin)]).traces[0].steps == ()
    assert len(prompts) == 2


def test_the_agent_hands_over_an_enhance_step(good, dark):
    assert "good already" in edit(good, "enhance this photo").summary
    trace = edit(dark, "enhance this photo")
    assert [step.tool for step in trace.steps] == ["search"]
    assert apart(trace.image, good) < 0.3 * apart(dark, good)


def test_it_works_with_no_model_and_keeps_transparency(dark, offline):
    image = dark.copy()
    image.putalpha(Image.linear_gradient("L"))
    trace = enhance(image)
    assert trace.steps
    assert "not judged" in trace.warnings[0]
    assert trace.image.getchannel("A").tobytes() == image.getchannel("A").tobytes()


@pytest.mark.parametrize("size", [(2, 1), (17, 900)])
def test_any_size_gives_a_result(dark, size, offline):
    assert enhance(dark.resize(size)).image.size == size
