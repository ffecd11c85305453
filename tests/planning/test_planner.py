from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from comfyui_loupe.core.errors import BadInput
from comfyui_loupe.core.planning import make_plan, plan_text
from comfyui_loupe.core.runtime import Runtime
from comfyui_loupe.core.values.kinds import KINDS


def steps(request):
    return [
        f"{task.kind}: {task.target}" if task.target else task.kind
        for task in make_plan(request).tasks
    ]


def asked(request):
    return [(task.kind, task.target, task.params, task.keep) for task in make_plan(request).tasks]


@pytest.mark.parametrize(
    ("request_", "expected"),
    [
        (
            "make the cat brighter, blur the background, then flip it horizontally",
            ["brightness: cat", "blur: background", "flip"],
        ),
        (
            "brighter, more contrast, warmer, more saturated",
            ["brightness", "contrast", "color_tone", "saturation"],
        ),
        ("increase brightness and contrast of the sky", ["brightness: sky", "contrast: sky"]),
        ("remove the cat and the dog", ["remove_object: cat", "remove_object: dog"]),
        ("make the cat brighter and warmer", ["brightness: cat", "color_tone: cat"]),
        ("brighten and sharpen the cat", ["brightness: cat", "sharpen: cat"]),
        (
            "make the sky blue and the grass green",
            ["sky: sky", "object_appearance: grass"],
        ),
        ("make it brighter and wooden", ["brightness", "other"]),
        ("The photo is too dark. Please brighten it.", ["brightness"]),
        ("my face is too dark, can you fix it?", ["brightness: face"]),
        ("rather than brighten it, add contrast", ["contrast"]),
        ("brighten photo add contrast", ["brightness", "contrast"]),
        ("remove the salt and pepper shakers", ["remove_object: salt and pepper shakers"]),
        ("remove the black and white dog", ["remove_object: black and white dog"]),
        ("remove the bike, ensuring the background stays intact", ["remove_object: bike"]),
        ("remove the cat and replace it with a dog", ["replace_object: cat"]),
        ("add a hat and make it red", ["add_object", "object_appearance: hat"]),
        ("blur the background and darken it", ["blur: background", "brightness: background"]),
        ("remove the dog and brighten it", ["remove_object: dog", "brightness"]),
        ("make the sky darker and the grass greener", ["brightness: sky", "color_tone: grass"]),
        ("exposure +1, contrast -10, vibrance +20", ["brightness", "contrast", "saturation"]),
        ("brightness up contrast down", ["brightness", "contrast"]),
        ("brighter, then brighter", ["brightness", "brightness"]),
        ("a touch more light, then a touch more light", ["brightness", "brightness"]),
        ("sharpen/denoise", ["sharpen", "denoise"]),
        ("remove the man and his shadow", ["remove_object: man"]),
        ("brighten the sky, actually no, darken it", ["brightness: sky"]),
        ("There's a trash can. Can you remove it?", ["remove_object: trash can"]),
        ("The sky is lovely. Make it black and white", ["color_mode"]),
        ("Another request! Could one of you wizards shop out the bin?", ["remove_object: bin"]),
    ],
)
def test_compounds_are_split_and_pronouns_resolved(request_, expected):
    assert steps(request_) == expected


@pytest.mark.parametrize(
    ("request_", "expected"),
    [
        ("crop it square and brighten it", ["brightness", "crop"]),
        ("crop it square, then brighten it", ["crop", "brightness"]),
        ("1. flip it\n2. brighten it", ["flip", "brightness"]),
        ("flip it and remove the left dog", ["flip", "remove_object: left dog"]),
        ('flip it and add the text "Hi"', ["flip", "add_text"]),
        ("before sharpening it, remove the noise", ["denoise", "sharpen"]),
        ("sharpen it after removing the noise", ["denoise", "sharpen"]),
        ("sharpen it, but first remove the noise", ["denoise", "sharpen"]),
    ],
)
def test_reframing_comes_last_unless_the_order_matters(request_, expected):
    assert steps(request_) == expected


@pytest.mark.parametrize(
    "messy",
    [
        "PLEASE MAKE IT BRIGTHER AND MORE COLOURFUL!!",
        "1. Make it brighter\r\n2) Make it more colorful.",
        "- make it brighter\n\n- make it  more colorful",
        "\ufeffCould you please make it brighter and more colourful? Thanks :)",
        "“Make it brighter and more colorful”",
    ],
)
def test_a_messy_request_gives_the_plan_of_the_clean_one(messy):
    assert asked(messy) == asked("make it brighter and more colorful")


@pytest.mark.parametrize("quotes", ['""', "“”", "''", "‘’"])
def test_quoted_text_is_kept_exactly(quotes):
    words = "Flip and  ROTATE, don't colour. <script>"
    (task,) = make_plan(f"add the text {quotes[0]}{words}{quotes[1]}").tasks
    assert (task.kind, task.params.text) == ("add_text", words)


@pytest.mark.parametrize(
    "request_", ["don't make it brighter", "Do not blur or crop it", "I don’t want it darker"]
)
def test_a_request_that_only_forbids_is_refused(request_):
    with pytest.raises(BadInput, match="what not to do"):
        make_plan(request_)


@pytest.mark.parametrize("words", ["sharpen the left half", "raise the contrast of the top half"])
def test_half_of_the_frame_is_no_amount(words):
    [task] = make_plan(words).tasks
    assert (task.target.split()[1], task.params.amount) == ("half", None)
    assert task.params.direction != -1


def test_a_forbidden_step_is_left_out():
    assert steps("don't brighten it, just sharpen it") == ["sharpen"]


def test_a_doubtful_pronoun_is_named():
    plan = make_plan("add a hat, make it black and white")
    assert [task.target for task in plan.tasks] == [None, None]
    assert "If it means the hat" in plan.warnings[0]


def test_a_remark_is_reported_and_is_no_step():
    plan = make_plan("I took this at her wedding. Can someone edit out the chair?")
    assert [task.target for task in plan.tasks] == ["chair"]
    assert "wedding" in plan.warnings[0]


@pytest.mark.parametrize(
    ("request_", "message"),
    [("", "empty"), (" \n please. ", "empty"), ("a" * 4001, "4,000"), ("flip it, " * 33, "32")],
    ids=["nothing", "manners", "long", "many"],
)
def test_bad_requests_are_named(request_, message):
    with pytest.raises(BadInput, match=message):
        make_plan(request_)


def test_plain_requests_need_no_model(offline):
    request = "make it brighter, black and white, remove the cat, then flip it"
    assert steps(request) == ["brightness", "color_mode", "remove_object: cat", "flip"]
    plan = make_plan("make it more luminous")
    assert plan.tasks[0].kind == "other"
    assert "MiniLM" in plan.warnings[-1]
    assert not Runtime.current().models


WORDS = """
make it the cat brighter and , then don't remove add text "a" ' to with more less too crop
rotate 0 16:9 0x0 % by before first keep except background red of on 1. . ( ) | 猫 \ue000 change
resize zoom shadows give her write but everything""".split()  # noqa: SIM905


@settings(max_examples=150)
@example("cinematic")  # the planner wrote its steps, and plan text names no author
@given(st.text(max_size=40) | st.lists(st.sampled_from(WORDS), max_size=10).map(" ".join))
def test_any_text_gives_a_plan_that_can_be_fed_back_or_a_named_error(request_):
    try:
        tasks = make_plan(request_).tasks
    except BadInput:
        return
    assert tasks
    assert all(task.kind in KINDS for task in tasks)
    as_the_users = tuple(replace(one, doubts=(), author="user") for one in tasks)
    assert make_plan(plan_text(tasks)).tasks == as_the_users


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("less contrast, warmer", [("less contrast", -1), ("warmer", 1)]),
        ("reduce the contrast, brighter", [("reduce the contrast", -1), ("brighter", 1)]),
        ("reduce saturation, higher contrast", [("reduce saturation", -1), ("higher contrast", 1)]),
        ("darken the sky, warmer", [("darken the sky", -1), ("make the sky warmer", 1)]),
        ("less contrast and saturation", [("less contrast", -1), ("less saturation", -1)]),
        (
            "make the sky less blue and darker",
            [("make the sky less blue", -1), ("make the sky darker", -1)],
        ),
    ],
)
def test_a_comparative_keeps_its_own_direction(text, steps):
    assert [(task.instruction, task.params.direction) for task in make_plan(text).tasks] == steps
