import pytest

from comfyui_loupe.core.planning import make_plan


@pytest.mark.parametrize(
    ("request_", "kept"),
    [
        ("brighten it, keep the face as it is", ("face",)),
        ("Leave the face and the hands alone. Make it warmer.", ("face", "hands")),
        ("make it black and white except the rose", ("rose",)),
        ("make it black and white but leave the woman as she is", ("woman",)),
        ("keep only the rose in color", ("rose",)),
        ("color splash on the rose", ("rose",)),
        ("smooth my skin but keep it natural", ()),
        ("grayscale except the player in red and black", ("player in red and black",)),
        ("blur the background but don't touch the tree", ("tree",)),
        ("warm it up without making the skin orange", ("skin",)),
        ("increase saturation, skin tones must not change", ("skin",)),
        ("darken it while keeping the lamp bright", ("lamp",)),
        ("darken it so that the face doesn't change", ("face",)),
        ("make it warmer (not the sky)", ("sky",)),
        ("more contrast everywhere but the face", ("face",)),
        ("boost the colors but go easy on the skin", ("skin",)),
        ("saturate it, but I like the sky as it is", ("sky",)),
        ("brighten it but leave out the sky", ("sky",)),
        ("brighten it but not him", ("man",)),
        ("remove all the cars except the red one", ("red car",)),
        ("remove the man, keeping the background intact", ()),
        ("remove the guy, he should not be there", ()),
        ("brighten the dog and keep everything else the same", ()),
        ("don't crop it, make it warmer", ()),
        ("add contrast without blowing out the highlights", ()),
        ("brighten it but keep the dog and the colors", ("dog",)),
        ("reduce the noise but keep it sharp", ()),
        ("make the background white, not gray", ()),
    ],
)
def test_a_limit_that_is_followed_needs_no_warning(request_, kept):
    plan = make_plan(request_)
    assert [task.keep for task in plan.tasks] == [kept]
    assert not plan.warnings


@pytest.mark.parametrize(
    "request_",
    [
        "sharpen it without blowing out the highlights", "brighten it unless it gets noisy",
        "crop 10% off the left but keep the dog", "sharpen it, especially the eyes",
        "brighten it, but no more than 10%", "warm it up but keep the dog and the colors",
    ],
)  # fmt: skip
def test_a_limit_that_cannot_be_followed_is_named(request_):
    (warning,) = make_plan(request_).warnings
    assert "cannot be enforced" in warning


@pytest.mark.parametrize(
    ("request_", "expected"),
    [
        ("make it darker, just the sky", [("sky", ())]),
        ("sharpen and brighten it except the sky", [(None, ("sky",)), (None, ("sky",))]),
        ("leave the sky alone and brighten the rest", [(None, ("sky",))]),
        ("make the dog red and the rest black and white", [("dog", ()), (None, ("dog",))]),
        ("keep the dog and remove everything else", [("everything but the dog", ())]),
        ("crop it square without cutting off the dog", [("dog", ("dog",))]),
        ("do not make the sky darker, make it brighter", [("sky", ())]),
    ],
)
def test_limits_decide_where_a_step_applies(request_, expected):
    assert [(task.target, task.keep) for task in make_plan(request_).tasks] == expected


def test_not_too_much_is_a_slight_step():
    (task,) = make_plan("sharpen it but not too much").tasks
    assert task.params.degree == "slight"
