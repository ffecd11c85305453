"""Requests as people type them, in nine languages, with the real encoder."""

import pytest

from comfyui_loupe.core.language.glossary import english_phrase
from comfyui_loupe.core.planning import make_plan
from comfyui_loupe.core.runtime import Runtime
from comfyui_loupe.core.values.doubt import DONE_CONFIDENCE, confidence_in


def asked(request):
    return [(task.kind, task.target, task.params, task.keep) for task in make_plan(request).tasks]


def is_doubted(plan):
    doubts = [*plan.doubts, *(doubt for task in plan.tasks for doubt in task.doubts)]
    return confidence_in(doubts) < DONE_CONFIDENCE


@pytest.mark.parametrize(
    ("said", "plain"),
    [
        ("the photo came out way too orange, fix pls", "make it a lot less orange"),
        ("the greens look radioactive", "desaturate the greens"),
        ("make the blacks deeper", "darken the blacks"),
        ("take the edge off the noise", "denoise it"),
        ("open up the shadows on the left side", "lift the shadows on the left side"),
        ("blur the background like portrait mode", "blur the background"),
        ("the colors are off", "fix the white balance"),
        ("her face is in shadow", "brighten the face"),
        ("resize to 800", "resize to 800 px wide"),
        ("soften the background", "blur the background"),
        ("nuke the green cast", "make it less green"),
        ("the room is too dark", "brighten it"),
        ("the sky is dull, make it bluer", "make the sky more blue"),
        ("overall it's too dark and a bit cold", "brighten it and make it a bit warmer"),
        ("isolate it on white", "make the background white"),
        (
            "cut out the sheep and put it on a white background",
            "put the sheep on a white background",
        ),
        ("flip it so the handle is on the left", "flip it"),
        ("the snow looks gray, make it white", "fix the white balance so that the snow is white"),
        ("The sky is flat and boring. Can you make it blue?", "make the sky bluer"),
        ("way too warm, make the colors natural", "fix the white balance"),
        ("the photo is washed out, give it more contrast", "more contrast"),
        (
            "make the barn stand out",
            "brighten the barn a bit, darken everything but the barn a bit",
        ),
        ("plain light gray background for LinkedIn", "make the background light gray"),
        ("too much headroom, crop it down", "crop off the top"),
        ("Way too yellow. The sink is white.", "fix the white balance so that the sink is white"),
        ("A van crept into the shot. Please take it out.", "remove the van"),
        ("The sofa is just a black blob. Can you lift it?", "brighten the sofa"),
        ("The window is glaring, can you calm it down?", "lower the highlights on the window"),
        ("cardigan in mustard yellow", "change the color of the cardigan to mustard yellow"),
        ("Too much floor! Crop to 4:5.", "crop to 4:5 off the bottom"),
        ("The sky is pure white. Put a real one in.", "replace the sky"),
        ("Brighten it, but keep it natural.", "brighten it"),
        ("Too much going on behind her. Blur it all heavily.", "blur the background a lot"),
        ("Crop to the trays, landscape, for our listing.", "crop to 3:2 around the trays"),
        (
            "Could I have the bag against pale gray instead of the wall and table?",
            "put the bag on a pale gray background",
        ),
        (
            "Darken and soften the granite so it doesn't compete with the pan",
            "darken the granite, blur the granite",
        ),
        ("I'd like a subtle sepia tone", "make it sepia a bit"),
        ("Need a 4:3 crop, lose most of the ceiling.", "crop to 4:3 off the top"),
        ("make the clouds dark and stormy", "make the sky a lot more dramatic"),
        (
            "Please remove the table corner at bottom left and the red bag on the floor.",
            "remove the table corner at bottom left, remove the red bag on the floor",
        ),
        ("dreh das Bild um 15 Grad", "rotate it 15°"),
        ("haz el cielo más azul", "make the sky more blue"),
        ("把背景虚化", "blur the background"),
        ("Haz la imagen más brillante y quita el gato", "brighten it and remove the cat"),
        ("recadre en 4:5", "crop to 4:5"),
        ("перекрась машину в синий", "make the car blue"),
        ("左の犬を消してください", "remove the dog on the left"),
    ],
)
def test_it_is_planned_as_the_plain_command_is(said, plain):
    assert asked(said) == asked(plain)
    assert "other" not in [kind for kind, *_ in asked(said)]


def test_a_purpose_is_no_place_for_a_caption():
    [(kind, target, params, _)] = asked('Add "Day 3" at the top left for our trip album.')
    assert (kind, target, params.place) == ("add_text", None, "top left")


def test_a_mood_does_not_repeat_what_was_said_beside_it():
    kinds = [kind for kind, *_ in asked("brighter and cleaner, like a real estate photo")]
    assert kinds == ["brightness", "saturation", "color_tone"]


def test_shadows_on_a_face_are_light_and_not_skin():
    [(_, _, params, _)] = asked("Soften the harsh shadows on his face")
    assert params.skin_fix == "face_light"


def test_all_that_is_named_is_kept_on_a_new_background():
    [(kind, target, params, _)] = asked("put the rider and the motorcycle on a white background")
    assert (kind, params.color) == ("replace_background", "white")
    assert target == "everything but the rider and the motorcycle"


def test_a_whole_message_gives_its_wishes_and_nothing_else():
    plan = make_plan(
        "Hi! It feels a bit dark and flat. There's an old post in the pond that's bugging me, "
        "can that go? We need it for Instagram so 4:5 please. No rush, Friday is fine."
    )
    assert [(t.kind, t.target, t.params.direction, t.params.ratio) for t in plan.tasks] == [
        ("brightness", None, 1, None),
        ("contrast", None, 1, None),
        ("remove_object", "old post in the pond", None, None),
        ("crop", None, None, 0.8),
    ]
    assert not any(task.keep or task.params.prohibitions for task in plan.tasks)
    assert not is_doubted(plan)


@pytest.mark.parametrize(
    "request_",
    [
        "Clean white background for our shop, thanks!",
        "remove the woman, I just want the sea",
        "I want to print this as a panorama, crop to 3:1",
        "brighten it so it looks more inviting",
        "lift the shadows but don't blow out the counter",
        "cut her out",
    ],
)
def test_a_purpose_is_no_second_wish_and_no_reason_for_review(request_):
    plan = make_plan(request_)
    [task] = plan.tasks
    assert task.kind != "other" and not is_doubted(plan)


@pytest.mark.parametrize(
    "request_",
    [
        "The sky is too bright. Also make it bluer.",
        "it's dull and too dark",
        "more contrast, the colors are dull",
        "it's too dark, make it warmer",
    ],
)
def test_a_complaint_that_the_other_wish_does_not_answer_is_a_step(request_):
    assert len({task.kind for task in make_plan(request_).tasks}) == 2


@pytest.mark.parametrize(
    ("request_", "looks"),
    [
        ("moody black and white", ["noir"]),
        ("give it a faded look", ["faded"]),
        ("make it look like a warm film photo", ["golden", "portrait film"]),
        ("simulate the texture of clay stop-motion", [None]),
    ],
)
def test_a_look_is_made_of_the_built_in_ones_where_it_can_be(request_, looks):
    tasks = make_plan(request_).tasks
    assert [(task.kind, task.params.look_name) for task in tasks] == [("style", x) for x in looks]


def test_a_command_that_is_not_understood_is_not_passed_over_in_silence():
    plan = make_plan("make it brighter and do the thing we discussed")
    assert is_doubted(plan) or plan.tasks[-1].kind == "other"


@pytest.mark.parametrize(
    "request_",
    ["I only want the horses, so remove the rider", "lose the table, just the camera on black"],
)
def test_the_one_thing_that_is_wanted_is_never_removed(request_):
    removed = [task.target for task in make_plan(request_).tasks if task.kind == "remove_object"]
    assert not any("horses" in thing or "camera" in thing for thing in removed)


def test_a_bare_complaint_about_a_thing_is_a_removal_to_review():
    plan = make_plan("the sign is an eyesore")
    assert [(task.kind, task.target) for task in plan.tasks] == [("remove_object", "sign")]
    assert is_doubted(plan)


def test_a_list_of_things_that_are_ruled_out_is_one_limit():
    plan = make_plan("make the background white, no reflections, shadows or props")
    [task] = plan.tasks
    assert (task.kind, task.params.color, task.params.shadow) == (
        "replace_background", "white", "none",
    )  # fmt: skip


def test_the_end_of_a_command_is_no_second_step():
    request = "place a bicycle in the field, near the bottom left side"
    assert [kind for kind, *_ in asked(request)] == ["add_object"]


@pytest.mark.parametrize(
    ("request_", "kind", "target"),
    [
        ("brighten aunt Zenobia", "brightness", "aunt zenobia"),
        ("add a green circle", "add_object", None),
        ("remove green shrubbery", "remove_object", "green shrubbery"),
        ("add fill light to the woman", "lighting", "woman"),
        ("make the woman's teeth whiter", "retouch", "the woman's face"),
        ("remove the background, 4:5, centered", "replace_background", "background"),
        ("make it brighter. Keep the composition and every detail.", "brightness", None),
    ],
)
def test_the_reader_does_not_blur_what_the_grammar_read_exactly(request_, kind, target):
    assert [step[:2] for step in asked(request_)] == [(kind, target)]


def test_nothing_is_removed_on_a_guess_at_its_name():
    [task] = make_plan("entferne den Drehmomentschlüssel").tasks
    assert task.kind == "other"


def test_every_word_of_a_texts_style_holds():
    [task] = make_plan('add "20% OFF" in big bold yellow letters').tasks
    style = task.params.text_style
    assert (task.params.text, task.params.color, style.bold) == ("20% OFF", "yellow", True)
    assert style.scale > 1 and style.unsupported is None


def test_an_editor_gets_the_users_own_words():
    [task] = make_plan("añade un dragón en el cielo").tasks
    assert (task.kind, task.instruction) == ("add_object", "añade un dragón en el cielo")


def test_a_number_that_found_no_place_is_not_lost_in_silence():
    plan = make_plan("mach 3 von ihnen schwarzweiß")
    assert is_doubted(plan) or plan.tasks[0].kind == "other"


@pytest.mark.parametrize(
    ("phrase", "english"),
    [
        ("die frau im roten mantel", "the woman with the red coat"),
        ("el cubo de basura de la derecha", "the trash can on the right"),
        ("女人的帽子", "the hat of the woman"),
        ("собачку", "the dog"),
    ],
)
def test_a_foreign_target_is_named_in_english(phrase, english):
    assert english_phrase(phrase)[0] == english


def test_a_noun_that_is_far_from_every_known_one_is_doubted():
    assert english_phrase("den drehmomentschlüssel")[1] < DONE_CONFIDENCE


def test_a_plain_command_loads_no_model(monkeypatch):
    monkeypatch.setattr(Runtime, "_current", Runtime())
    make_plan("flip it, blur the background, remove the cat and brighten the sky by 20%")
    assert not Runtime.current().models


@pytest.mark.parametrize(
    ("request_", "steps"),
    [
        ("Feels cold and flat. A bit warmer and more contrast please", ["color_tone", "contrast"]),
        ("it looks hazy, add some clarity", ["contrast"]),
        ("it's too blue, warm it up", ["color_tone"]),
        ("remove the woman, I just want the sea", ["remove_object woman"]),
        (
            "extract the table and the flower vase",
            ["replace_background everything but the table and the flower vase"],
        ),
        ('change the material of the hat to "leather"', ["object_appearance hat"]),
        ("画面有点偏蓝，调暖一些", ["color_tone"]),  # noqa: RUF001
        ("crop to a 21:9 banner", ["crop"]),
        ("crop off some of the sand", ["crop"]),
        ("Swap the checked tablecloth for plain light grey.", ["replace_background background"]),
        ("change the red to blue", ["object_appearance red parts"]),
        ("Lift the shadows so the door is visible", ["brightness"]),
        ("Far too yellow. The frame should look gold.", ["color_tone"]),
        ("Badly overexposed. Pull it back for Booking.com", ["brightness"]),
        ("Darken the background so that my gown stands out", ["brightness background"]),
        (
            "Just the radio on black, without the cable",
            ["replace_background everything but the radio"],
        ),
        ("clean up the low-light noise", ["denoise"]),
        ("darken the wall and caption it 'Open late'", ["brightness wall", "add_text"]),
        (
            "Thanks in advance. Darken everything but the barn",
            ["brightness everything but the barn"],
        ),
        ("make the bedroom brighter", ["brightness"]),
        ("background #f5f5f5, centered, 1000x1000", ["replace_background background"]),
        ("cut out the jug and center it on white", ["replace_background everything but the jug"]),
    ],
)
def test_a_message_gives_each_step_once_with_its_own_target(request_, steps):
    assert [f"{t.kind} {t.target or ''}".strip() for t in make_plan(request_).tasks] == steps


def test_a_step_that_is_asked_for_again_later_is_planned_again():
    plan = make_plan("warm the cup up, then blur it, then warm the cup up")
    assert [task.kind for task in plan.tasks] == ["color_tone", "blur", "color_tone"]


def test_a_request_past_the_encoders_length_is_read_whole():
    plan = make_plan("It was a lovely day out. " * 25 + "It came out far too dark.")
    assert [task.kind for task in plan.tasks] == ["brightness"]


def test_a_complaint_beside_a_command_erases_nothing():
    plan = make_plan("My coat and boots disappear into the doorway. Can you lift the dark areas?")
    assert [task.kind for task in plan.tasks] == ["brightness"]
