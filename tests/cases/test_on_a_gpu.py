"""A GPU against the CPU: CUDA under LOUPE_TEST_GPU=1, and else the stand-in with MPS's limits.

The check in ComfyUI is in tests/nodes/test_cases.py.
"""

import gc
from contextlib import contextmanager
from typing import Literal
from unittest.mock import patch

import numpy as np
import pytest
import stand_in_device
import torch
from PIL import Image, ImageDraw, ImageFont
from pydantic import BaseModel
from small_vlms import save_tiny_qwen
from stand_in_device import Log, stand_in
from tiny_pipelines import save_tiny

from comfyui_loupe.core import (
    DiffusersEditor,
    LocalVlm,
    edit,
    enhance,
    ground,
    judge,
    load_trace,
    save_page,
    save_trace,
    stitch,
)
from comfyui_loupe.core.imaging.coordinates import Size
from comfyui_loupe.core.models.ocr import Ocr
from comfyui_loupe.core.models.vlm.model import Question
from comfyui_loupe.core.picture.pil import from_pil, to_pil
from comfyui_loupe.core.puzzles.making import make_puzzle
from comfyui_loupe.core.runtime import Runtime
from comfyui_loupe.core.toolbox import TOOLBOX
from comfyui_loupe.core.tools.transfer import Transfer, neural
from comfyui_loupe.core.traces.recipes import Recipe, replay

CUDA = torch.cuda.is_available()
MEAN_LEVELS, MOST_LEVELS = 0.25, 2  # of 255: on average, and for 99.9% of the values
LEAST_IOU = 0.98
WORKSPACES = 64 << 20 if CUDA else 0  # cuBLAS keeps these for the life of the process
SMALL, TILED, LARGE = (241, 161), (1301, 867), (2401, 1601)  # odd, so that no cell divides them

memory_allocated = torch.cuda.memory_allocated if CUDA else stand_in_device.memory_allocated


@pytest.fixture(scope="module")
def models():
    """Loaded once for all of these runtimes, and moved to the device of each."""
    return {}


@pytest.fixture
def on_cpu(models):
    return lambda: runtime_on("cpu", models)


@pytest.fixture
def on_gpu(models):
    @contextmanager
    def running(mps=True):
        if CUDA:
            with runtime_on("cuda", models):
                yield Log()
            return
        with stand_in(mps=mps) as log:
            Runtime.current().models = models
            yield log
        assert not log.refusals

    return running


@pytest.fixture
def on_both(on_cpu, on_gpu):
    def run(work):
        for device in (on_cpu, on_gpu):
            with device(), torch.inference_mode():
                result = work()
            yield result

    return run


@contextmanager
def runtime_on(device, models):
    with (
        patch.object(Runtime, "device", torch.device(device)),
        patch.object(Runtime, "gpu_gigabytes", stand_in_device.GIGABYTES),  # the same models
        patch.object(Runtime, "_current", None),
    ):
        Runtime.current().models = models
        yield


def assert_alike(cpu, gpu):
    apart = np.abs(np.array(cpu, int) - np.array(gpu, int))
    assert apart.mean() < MEAN_LEVELS
    assert np.quantile(apart, 0.999) <= MOST_LEVELS


def edited(image, request, **options):
    trace = edit(image, request, **options)
    assert trace.done, trace.summary
    return trace.image


def disc(size, radius=0.12):
    y, x = np.ogrid[: size[1], : size[0]]
    return np.hypot(x - size[0] / 2, y - size[1] / 2) < radius * size[1]


def with_ball(image):
    green = Image.new("RGB", image.size, "green")
    return Image.composite(green, image, Image.fromarray(disc(image.size)))


def brightening_editor(image, prompt, mask, seed):
    """It returns its picture at another size, as real editors do."""
    lit = image.point(lambda level: level * 1.3 + 10)
    lit = Image.composite(lit, image, Image.fromarray(mask))
    return lit.resize((image.width * 3 // 4, image.height * 3 // 4))


@pytest.mark.parametrize(
    "request_",
    [
        "brighter, more contrast, warmer, more saturated",
        "blur it, sharpen it, add motion blur",
        "give it a vintage look, pixelate it",
        "turn it into line art",
        "flip it, rotate it 7°, add a white border",
        "light it from the left",
        "remove the orange cast, lift the shadows",
    ],
)
def test_edits_of_the_whole_picture_match_the_cpus(on_both, coffee, request_):
    assert_alike(*on_both(lambda: edited(coffee.resize(SMALL), request_)))


@pytest.mark.parametrize(
    "request_", ["make the ball red", "move the ball to the left", "blur the ball"]
)
def test_edits_in_a_mask_match_the_cpus(on_both, rocket, request_):
    photo = with_ball(rocket.resize(SMALL))
    assert_alike(*on_both(lambda: edited(photo, request_, mask=disc(SMALL, 0.13))))


def test_a_new_background_matches_the_cpus(on_both, rocket):
    photo, around = with_ball(rocket.resize(SMALL)), ~disc(SMALL)
    assert_alike(*on_both(lambda: edited(photo, "remove the background", mask=around)))


def test_a_tiled_edit_with_alpha_matches_the_cpus(on_both, coffee):
    photo = coffee.resize(TILED)
    photo.putalpha(Image.fromarray(disc(photo.size, 0.7)))
    assert_alike(*on_both(lambda: edited(photo, "darker, sharpen it")))


def test_a_reduction_too_steep_for_one_of_cudas_kernels_is_made(on_both, coffee):
    assert_alike(*on_both(lambda: to_pil(from_pil(coffee).resized(Size(6, 4)))))


@pytest.mark.skipif(not Ocr.installed(), reason="needs the ocr extra")
def test_rewritten_text_matches_the_cpus(on_both):
    sign = Image.new("RGB", (321, 121), "ivory")
    ImageDraw.Draw(sign).text((30, 30), "OPEN DAY", "navy", ImageFont.load_default(44))
    assert_alike(*on_both(lambda: edited(sign, 'change "DAY" to "NOW"')))


def test_masks_match_the_cpus(on_both, coffee):
    cpu, gpu = on_both(lambda: ground(coffee, "the cup"))
    assert (cpu & gpu).sum() > LEAST_IOU * (cpu | gpu).sum()


def test_a_stitch_matches_the_cpus(on_both, coffee):
    returned = with_ball(coffee.resize((301, 201)))
    assert_alike(*on_both(lambda: stitch(coffee.resize((601, 401)), returned)))


def test_a_verdict_matches_the_cpus(on_both, coffee):
    photo = coffee.resize(SMALL)
    tries = [photo.point(lambda level, gain=gain: level * gain) for gain in (0.7, 1.25, 1)]
    assert [v.best for v in on_both(lambda: judge(photo, "make it brighter", tries))] == [1, 1]


def test_a_solved_puzzle_matches_the_cpus(on_both):
    puzzle = make_puzzle("square", 5)
    assert_alike(*on_both(lambda: edited(puzzle.image, puzzle.prompt)))


def test_the_search_mends_a_dark_photo_and_learns_from_it(on_gpu, coffee, tmp_path):
    dark = coffee.resize(SMALL).point(lambda level: level // 3)
    with on_gpu():
        trace = enhance(dark, experience=tmp_path / "experience.db")
        assert np.mean(trace.image) > 1.5 * np.mean(dark)
        assert not trace.warnings


def test_a_trace_and_its_recipe_go_from_one_device_to_the_other(on_cpu, on_gpu, coffee, tmp_path):
    with on_gpu():
        trace = edit(coffee.resize(SMALL), "make it warmer, make the left half brighter")
        save_trace(trace, tmp_path / "run.loupe")
        save_page(trace, tmp_path / "run.html")
        assert_alike(trace.image, replay(Recipe.of(trace), trace.source, TOOLBOX).image)
    for device in (on_cpu, on_gpu):
        with device():
            loaded = load_trace(tmp_path / "run.loupe")
            assert loaded.source.digest == trace.source.digest
            assert_alike(trace.image, loaded.image)


def test_a_style_is_optimized_on_the_gpu(on_gpu, cat, rocket, monkeypatch):
    monkeypatch.setattr(neural, "SCHEDULE", ((0.5, 2), (1.0, 2)))
    with on_gpu(), torch.inference_mode():
        transfer = Transfer((from_pil(rocket.reduce(8)),))
        [step] = edit(cat.reduce(6), "in the style of the reference", tools=[transfer]).steps
        assert "neural style" in " ".join(one.label for one in step.attempts[0].candidates)


def test_a_diffusers_editor_follows_its_seed(on_gpu, cat, tmp_path):
    folder = save_tiny("flux2-klein-4b", tmp_path)
    with on_gpu(mps=False):  # diffusers avoids float64 only on a device that is named "mps"
        editor = DiffusersEditor(folder, steps=2)
        first, again, other = (editor(cat.resize((96, 64)), "a hat", None, s) for s in (0, 0, 1))
    assert first.tobytes() == again.tobytes() != other.tobytes()


def test_a_local_vlm_keeps_to_its_schema(on_gpu, cat, tmp_path):
    class ObjectMatch(BaseModel):
        animal: Literal["dog", "cat"]

    with on_gpu():
        question = Question("Look.", (from_pil(cat.resize((96, 64))),), ObjectMatch)
        answer = LocalVlm(save_tiny_qwen(tmp_path)).answer(question)
    assert ObjectMatch.model_validate_json(answer.text).animal in ("dog", "cat")


@pytest.mark.skipif(CUDA, reason="only the stand-in counts copies")
@pytest.mark.parametrize(
    ("request_", "options", "budget"),
    [
        ("brighter, more contrast", {}, 1.4),
        ("make the ball red", {"mask": disc(SMALL)}, 1.4),
        ("make the ball brighter", {"mask": disc(SMALL), "editor": brightening_editor}, 1.95),
    ],
)
def test_a_large_picture_crosses_once_each_way(on_gpu, rocket, request_, options, budget):
    """The budget is in pictures. What it allows beyond one is for copies of working size."""
    photo = with_ball(rocket.resize(LARGE))
    with on_gpu() as log:
        edited(photo, request_, **options)
    picture = 3 * 4 * photo.width * photo.height
    uploads = (wait for wait in log.waits if wait.cause == "upload")
    weights = sum(wait.bytes for wait in uploads if wait.line.startswith("core/runtime"))
    assert picture <= log.uploaded - weights < budget * picture, str(log)
    assert log.downloaded < budget * picture, str(log)


def test_making_room_gives_back_all_that_a_kept_trace_held(on_gpu, coffee):
    with on_gpu():
        Runtime.current().make_room(1000)
        gc.collect()
        start = memory_allocated()
        trace = edit(coffee.resize(TILED), "brighter")
        before = trace.result.full().rgb.cpu()
        assert memory_allocated() > start + before.nbytes
        Runtime.current().make_room(1000)
        gc.collect()
        assert memory_allocated() <= start + WORKSPACES
        assert torch.equal(trace.result.full().rgb.cpu(), before)
