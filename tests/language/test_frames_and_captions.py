"""Sizes on paper, borders and captions, as clients word them."""

import pytest

from comfyui_loupe.core.language.details import stated_params
from comfyui_loupe.core.planning import make_plan


def asked(request):
    return [(task.kind, task.target, stated_params(task)) for task in make_plan(request).tasks]


@pytest.mark.parametrize(
    ("said", "plain"),
    [
        ("Crop to passport size, 35 x 45 mm at 300 dpi", "resize to 413x531"),
        ('resize to 8" x 10", 300dpi', "resize to 2400x3000"),
        ("resize to 10 cm wide at 300 dpi", "resize to 1181 px wide"),
        ("crop to 35x45mm", "crop to 7:9"),
        ("make it 10 x 15 cm", "crop to 2:3"),
        ("Facebook post, 1080 square", "resize to 1080x1080"),
        ("crop to 800px square", "resize to 800x800"),
        ("sepia with a thin white border", "make it sepia. add a thin white border"),
        ("cut the black bars off both sides", "trim the black borders"),
        ('add a small faint watermark "Ann" bottom right', 'add "Ann" at the bottom right'),
    ],
)
def test_it_reads_as_the_plain_command(said, plain):
    assert asked(said) == asked(plain)


def test_a_things_border_is_not_the_pictures():
    (task,) = make_plan("remove the sign with a white border").tasks
    assert task.kind == "remove_object"


def test_a_strip_that_is_not_drawn_is_a_doubt():
    (task,) = make_plan('add the caption "Hello" on a dark strip at the bottom').tasks
    assert (task.kind, task.target, task.params.place) == ("add_text", None, "bottom")
    assert any("dark strip" in doubt.text for doubt in task.doubts)
