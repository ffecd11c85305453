"""`editor=`: what a function is handed, and what becomes of what it returns."""

import numpy as np
import pytest
from PIL import Image, ImageEnhance, ImageOps

from comfyui_loupe.core import edit, stitch
from comfyui_loupe.core.agent.driver import drive
from comfyui_loupe.core.agent.state import Agent
from comfyui_loupe.core.editor.job import Framing, Job
from comfyui_loupe.core.editor.tool import Editor
from comfyui_loupe.core.imaging.coordinates import Size
from comfyui_loupe.core.picture.pil import from_pil, region_from_array
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.pipeline import Pipeline
from comfyui_loupe.core.planning import make_plan
from comfyui_loupe.core.values.task import Task


@pytest.mark.parametrize(
    ("size", "liked"),
    [((451, 300), (1248, 832)), ((6000, 6000), (1024, 1024)), ((17, 4000), (64, 15712))],
)
def test_an_editor_gets_about_a_megapixel_in_multiples_of_32(size, liked):
    assert Framing().size_for(Size(*size)) == liked


def test_no_shape_passes_the_budget_or_is_much_distorted():
    for width in range(300, 3000, 7):
        size = Framing().size_for(Size(width, 1000))
        assert 0.92 < size.pixels / 1024**2 <= 1
        assert size.width / size.height == pytest.approx(width / 1000, rel=0.06)


def test_an_editor_that_likes_more_than_working_size_gets_the_sources_own_detail():
    stripes = Image.fromarray(np.tile(np.uint8([0, 255]), (1024, 768)))
    task = Task("other", "redo it", source=Version.of(from_pil(stripes)))
    assert Job(task, Framing(pixels=1536 * 1024)).picture().rgb.equal(task.version.full().rgb)


def test_a_small_region_of_a_large_picture_is_sent_as_a_crop_and_stitched_back(coffee):
    large = coffee.resize((2400, 1600), Image.Resampling.LANCZOS)
    mask = np.zeros((1600, 2400), bool)
    mask[900:1200, 1300:1600] = True
    shares = []

    def drifting(image, prompt, mask, seed):
        shares.append(mask.mean())
        edited = Image.composite(
            ImageEnhance.Brightness(image).enhance(1.4), image, Image.fromarray(mask)
        )
        moved = edited.transform(image.size, Image.Transform.AFFINE, (0.99, 0, 9, 0, 0.99, 2))
        return ImageEnhance.Brightness(moved).enhance(0.96).resize((900, 900))

    source = Version.of(from_pil(large))
    agent = Agent.start([(source, make_plan("brighten the spoon"))])
    [trace] = drive(
        agent, [Editor.calling(drifting)], [region_from_array(mask, source.size)]
    ).traces
    before, after = np.array(large, float), np.array(trace.image, float)
    assert trace.steps[0].tool == "editor"
    assert shares[0] > 0.1
    assert np.abs(after - np.minimum(before * 1.4, 255))[mask].mean() < 4
    after[830:1270, 1230:1670] = before[830:1270, 1230:1670]
    assert np.array_equal(after, before)


def test_an_editor_adds_what_no_tool_can(coffee, cat):
    def paste(image, prompt, mask, seed):
        assert (mask, seed) == (None, 5)
        image.paste(cat.resize((360, 240)), (40, 560))
        return ImageEnhance.Brightness(image).enhance(1.04)

    trace = edit(coffee, "add a cat", editor=paste, seed=5)
    assert trace.done
    assert np.array_equal(np.array(trace.image)[:240], np.array(coffee)[:240])


def fails(image, prompt, mask, seed):
    raise RuntimeError("the weights are gone")


@pytest.mark.parametrize(
    ("editor", "cause"),
    [
        (fails, "the weights are gone"),
        (lambda image, *_: image, "unchanged"),
        (lambda image, *_: Image.new("RGB", image.size), "black"),
        (lambda image, *_: Image.new("F", image.size, float("nan")), "NaN"),
        (lambda *_: None, "not an image"),
    ],
)
def test_a_faulty_editor_loses_its_candidate_and_the_trace_says_why(cat, editor, cause):
    trace = edit(cat, "add a hat, then flip the picture", editor=editor)
    assert [step.accepted for step in trace.steps] == [False, True]
    assert cause in trace.steps[0].reason


def test_stitch_restores_what_the_editor_should_not_have_touched(coffee):
    edited = coffee.copy()
    edited.paste((30, 80, 200), (150, 100, 250, 200))
    result = np.array(
        stitch(coffee, ImageEnhance.Brightness(edited).enhance(0.95).resize((768, 512)))
    )
    assert np.array_equal(result[220:], np.array(coffee)[220:])
    assert np.abs(result[110:190, 160:240] - [30, 80, 200]).max() <= 3


@pytest.mark.parametrize(
    ("request_", "outcome"),
    [
        ("remove the cup", "without the cup."),
        ("replace the cup with a vase", "with vase in place of the cup."),
        ("make the cup red", "with the cup now red."),
    ],
)
def test_a_caption_describes_the_result_and_keeps_the_users_words(request_, outcome):
    [task] = make_plan(request_).tasks
    plain, caption = (Job(task, Framing(prompt_style=s)).prompt for s in ("instruction", "caption"))
    assert caption.endswith(f"{outcome} {plain}")


def test_an_editors_resampling_of_fine_texture_is_not_taken_for_noise():
    fur = Image.fromarray(np.random.default_rng(0).integers(30, 160, (213, 320), np.uint8))
    source = from_pil(ImageOps.colorize(fur, "black", "wheat"))
    editor = Editor.calling(lambda image, *_: ImageEnhance.Brightness(image).enhance(1.3))
    trace = Pipeline([editor]).edit(source, "make it brighter", attempts=1)
    assert trace.done, trace.summary


@pytest.mark.parametrize(("thing", "is_asked"), [("giraffe", False), ("price sticker", True)])
def test_an_editor_may_find_a_thing_that_grounding_has_no_class_for(cat, coffee, thing, is_asked):
    masks = []

    def editor(image, prompt, mask, seed):
        masks.append(mask)
        image.paste(coffee.resize((image.width // 4, image.height // 4)), (40, 40))
        return image

    trace = edit(cat, f"replace the {thing} with a cup of coffee", editor=editor, attempts=1)
    assert masks == [None] * is_asked
    assert trace.status == ("review" if is_asked else "not done")
    assert "was not found" in trace.summary
