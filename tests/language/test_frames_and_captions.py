"""Sizes on paper, borders and captions, as clients word them."""

import pytest

from comfyui_loupe.core.language.details import stated_params
from comfyui_loupe.core.planning import make_plan


def asked(request):
    return [(task.kind, task.target, stated_params(task)) for task in make_plan(request).tasks]


@pytest.mark.parametrize(
    ("said", "plain"),
    [
        ("crop to 35x45mm", "crop to 7:9"),
        ("crop off some of the empty foreground", "crop off the bottom"),
        ("crop so the kids are centered", "center the kids"),
        ("crop for a twitter header", "crop to 3:1"),
        ("Facebook post, 1080 square", "resize to 1080x1080"),
        ("crop to 800px square", "resize to 800x800"),
        ("sepia with a thin white border", "make it sepia. add a thin white border"),
        ('add "Hi" underneath', 'add "Hi" at the bottom'),
        ('add "Hi" in the dark area at the top left', 'add "Hi" at the top left'),
        ("crop off the empty space at the top", "crop off the top"),
        ("square crop, with a wide white mount around it", "crop to 1:1. add a thick white border"),
        ('add "Hi" at the bottom in an elegant script', 'add "Hi" at the bottom'),
        ("cut the black bars off both sides", "trim the black borders"),
        ('add a small faint watermark "Ann" bottom right', 'add "Ann" at the bottom right'),
    ],
)
def test_it_reads_as_the_plain_command(said, plain):
    assert asked(said) == asked(plain)


@pytest.mark.parametrize(
    ("said", "size"),
    [
        ("Crop to passport size, 35 x 45 mm at 300 dpi", (413, 531, 300)),
        ('resize to 8" x 10", 240dpi', (1920, 2400, 240)),
        ("resize to 10 cm wide", (1181, None, 300)),
        ("make it 10 x 15 cm", (1181, 1772, 300)),
        ("enlarge it enough for an 8x10 print", (2400, 3000, 300)),
        ("Can you enlarge it so it prints nicely at 7 x 5 inches?", (2100, 1500, 300)),
        ("resize to 2000 px wide at 150 dpi", (2000, None, 150)),
    ],
)
def test_a_print_has_pixels_and_a_resolution(said, size):
    (task,) = make_plan(said).tasks
    assert (task.kind, task.params.width, task.params.height, task.params.dpi) == ("resize", *size)


@pytest.mark.parametrize(
    ("said", "is_round"),
    [("crop to a circle", True), ("crop it round", True), ("crop to the round table", None)],
)
def test_a_crop_may_be_round(said, is_round):
    (task,) = make_plan(said).tasks
    assert (task.kind, task.params.circular) == ("crop", is_round)


@pytest.mark.parametrize(
    ("said", "is_small"),
    [('add "© Ann"', True), ('add "Photo by Ann"', True), ('add "© Ann" in big letters', False)],
)
def test_a_credit_is_small_unless_a_size_is_named(said, is_small):
    (task,) = make_plan(said).tasks
    assert (task.params.text_style.scale < 0.5, task.params.text_role) == (is_small, "watermark")


def test_a_things_border_is_not_the_pictures():
    (task,) = make_plan("remove the sign with a white border").tasks
    assert task.kind == "remove_object"


@pytest.mark.parametrize(("said", "color"), [("dark strip", "black"), ("navy banner", "navy")])
def test_a_strip_is_a_style_and_no_place(said, color):
    (task,) = make_plan(f'add the caption "Hello" on a {said} at the bottom').tasks
    assert (task.target, task.params.place, task.params.color) == (None, "bottom", None)
    assert task.params.text_style.strip == color


@pytest.mark.parametrize(
    ("said", "target", "framing"),
    [
        ("crop to 4:5 around the head and shoulders", None, "headshot"),
        ("crop to head and shoulders, square", None, "headshot"),
        ("crop to the man's head and shoulders", "man", "headshot"),
        ("crop to 1200x800 tightly around the sandwich", "sandwich", "tight"),
        ("crop to square around the cup and the plate", "cup and the plate", None),
        ("center the car", "car", "centered"),
        ("crop the cone on the right out of the frame", "cone on the right", "without"),
        ("crop off the messy table at the bottom", "messy table", "without"),
        ("crop off the man on the left", "man on the left", "without"),
        ("crop to 5:7 around the woman from the waist up", "woman", "headshot"),
    ],
)
def test_a_crop_says_how_it_frames_its_target(said, target, framing):
    (task,) = make_plan(said).tasks
    assert (task.kind, task.target, task.params.framing) == ("crop", target, framing)


def test_a_chatty_watermark_stays_translucent():
    (task,) = make_plan('Add a small, semi-transparent "Ann" watermark at bottom right.').tasks
    assert task.params.text_style.opacity < 1


def test_leveling_comes_before_a_crop_and_text_after_it():
    tasks = make_plan('add the text "Hi", crop to 1:1 and straighten it').tasks
    assert [task.kind for task in tasks] == ["rotate", "crop", "add_text"]
