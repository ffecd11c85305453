"""Wordings that lie next to a wrong tool, a wrong way or a wrong thing."""

import pytest

from comfyui_loupe.core.errors import BadInput
from comfyui_loupe.core.language.details import stated_params
from comfyui_loupe.core.planning import make_plan
from comfyui_loupe.core.values.task import Params


def asked(request):
    return [
        (task.kind, task.target, stated_params(task), task.keep)
        for task in make_plan(request).tasks
    ]


@pytest.mark.parametrize(
    ("said", "plain"),
    [
        # Numbers
        ("brighten by 1,5 stops", "brighten by 1.5 stops"),
        ("brighten by 1½ stops", "brighten by 1.5 stops"),
        ("brighten it by 10-20%", "brighten by 15%"),
        ("exposure=+0.5", "brighten by 0.5 stops"),
        ("exposure minus one stop", "darken by 1 stop"),
        ("contrast 20", "increase the contrast by 20%"),
        ("set saturation to 0", "reduce the saturation by 100%"),
        ("desaturate by half", "reduce the saturation by 50%"),
        ("make it half as dark", "make it much brighter"),
        ("blur radius 8", "blur it by 8 px"),
        ("zoom 150%", "zoom in 1.5x"),
        ("zoom to 50%", "zoom out 0.5x"),
        ("max contrast", "much more contrast"),
        # Complaints
        ("its blurry", "sharpen it"),
        ("sky's washed out", "saturate the sky"),
        ("kinda dull", "slightly more saturation"),
        ("it shouldn't be so dark", "brighten it"),
        ("kill the green cast", "make it less green"),
        ("darken the sky. it's too bright", "darken the sky"),
        ("it has a yellow tint, fix it", "make it less yellow"),
        # Joints that were not typed, and commas that are none
        ("blur background brighten face", "blur the background and brighten the face"),
        ("brighter sharper warmer", "brighter, sharper, warmer"),
        ("highlights -40 shadows +30", "highlights -40, shadows +30"),
        ("sharpen last, denoise first", "denoise, then sharpen"),
        ("a) brighten b) sharpen", "brighten, then sharpen"),
        ("brighten the cat, same for the dog", "brighten the cat and the dog"),
        ("remove the guy, the one in the blue shirt", "remove the guy in the blue shirt"),
        ("remove the guy (blue shirt)", "remove the guy in the blue shirt"),
        ("remove the car, it's ugly", "remove the car"),
        ("brighten him and blur her", "brighten the man and blur the woman"),
        ("make the car red, sorry, blue", "make the car blue"),
        # One word, two tools
        ("remove green background", "remove the background"),
        ("make the background white for my amazon listing", "make the background white"),
        ("make the picture purple", "make it much more purple"),
        ("boost the blues", "saturate the blues"),
        ("add bokeh", "blur the background"),
        ("hide his face", "pixelate the face"),
        ("remove the top 10%", "crop 10% off the top"),
        ("make it square without cropping", "extend it to 1:1"),
        ("rotate so the horizon is level", "straighten it"),
        ("crop to 3:2 vertical", "crop to 2:3"),
        ("remove the man not the woman", "remove the man, but not the woman"),
        # The grammar alone would plan a wrong edit
        ("if there is a bin, remove it", "remove the bin"),
        ("i don't want to see the bin", "remove the bin"),
        ("the pole needs to go", "remove the pole"),
        ("without the fence", "remove the fence"),
        ("remove or crop out the man", "remove the man"),
        ("pixelate the face with 12 px blocks", "pixelate the face by 12 px"),
        ("add a shallow depth of field", "blur the background"),
        ("minimum contrast", "less contrast"),
        ("remove the red from his face", "make the face less red"),
        ("the whites are yellow", "make it less yellow"),
        ("the photo came out too orange", "make it less orange"),
        ("make it landscape", "crop to 3:2"),
        ("make it portrait", "crop to 4:5"),
        ("keep only the left half", "crop to the left half"),
        ("remove the left side", "crop off the left"),
        ("crop everything but the dog", "crop to the dog"),
        ("add more headroom", "extend the top"),
        ("add the date 2024-05-01", 'add the text "2024-05-01"'),
        ("add my name John", 'add the text "John"'),
        ("brighten it (sky excluded)", "brighten it, except the sky"),
        # Spellings
        ("can u make it grey-scale w/o changing the rose", "make it grayscale except the rose"),
        ("zoom-in on the centre", "zoom in on the center"),
        ("de-saturate it&sharpen it", "desaturate it and sharpen it"),
        # Lettering without quotation marks
        ("write Welcome to Paris at the top", 'write "Welcome to Paris" at the top'),
        ("add the text Rock, Paper, Scissors", 'add the text "Rock, Paper, Scissors"'),
        ("write thank you on the card", 'write "thank you" on the card'),
        ('add "Hi" in white, bold, at the bottom', 'add "Hi" in bold white at the bottom'),
    ],
)
def test_it_is_planned_as_the_plain_words_are(said, plain):
    assert asked(said) == asked(plain)
    assert "other" not in [kind for kind, *_ in asked(said)]


@pytest.mark.parametrize(
    ("request_", "kind", "target", "params"),
    [
        ("remove all people but the bride", "remove_object", "all people but the bride", {}),
        ("make the lighter darker", "brightness", "lighter", {"direction": -1}),
        ("remove the color wheel", "remove_object", "color wheel", {}),
        ("remove the oranges", "remove_object", "oranges", {}),
        ("remove the green light", "remove_object", "green light", {}),
        ("make the cat and the dog sharper", "sharpen", "cat and the dog", {}),
        ("crop to 2:1 keeping the bottom", "crop", None, {"ratio": 2, "place": "bottom"}),
        ("center crop to 1:1", "crop", None, {"ratio": 1, "place": "center"}),
        ("add a thin black border", "extend_canvas", None, {"degree": "slight", "color": "black"}),
        ("max 2048px", "resize", None, {"amount": 2048, "unit": "pixels"}),
        ("sepia at 50%", "color_mode", None, {"look": "sepia", "amount": 50, "unit": "percent"}),
        ('add "Hi" next to the dog', "add_text", None, {"text": "Hi", "place": "next to the dog"}),
    ],
)
def test_it_is_one_step(request_, kind, target, params):
    assert asked(request_) == [(kind, target, Params(**params), ())]


@pytest.mark.parametrize(
    "request_",
    [
        "anything but sepia", "brighter or darker", "warm the highlights", "clear the table",
        "increase brightness from 50 to 70", "make the picture black",
        "make it black and white but keep the red",
    ],
)  # fmt: skip
def test_no_tool_gets_the_half_that_it_could_do(request_):
    assert asked(request_) == [("other", None, Params(), ())]


@pytest.mark.parametrize(
    ("request_", "way_out"),
    [
        ("cut out the cat", "say"),
        ("crop out the man", "off the left"),
        ("crop the left half", "cut off"),
        ("brightness 50%", "write a sign"),
        ("rotate it so he stands", "give the angle"),
    ],
)
def test_two_meanings_are_not_settled_in_silence(request_, way_out):
    (warning,) = make_plan(request_).warnings
    assert way_out in warning


@pytest.mark.parametrize("thing", ["cooler", "lighter", "dimmer", "water cooler", "bottle warmer"])
@pytest.mark.parametrize(
    ("wording", "steps"),
    [
        ("remove the {}", [("remove_object", "{}")]),
        ("get rid of the {}", [("remove_object", "{}")]),
        ("remove the chair and the {}", [("remove_object", "chair"), ("remove_object", "{}")]),
        ("make the {} red", [("object_appearance", "{}")]),
        ("blur the {}", [("blur", "{}")]),
        ("add a {}", [("add_object", None)]),
        ("change the box to a {}", [("replace_object", "box")]),
        ("there's a {} on the left. remove it", [("remove_object", "{} on the left")]),
    ],
)
def test_a_noun_that_looks_like_a_dial_word_is_a_thing(thing, wording, steps):
    planned = [step[:2] for step in asked(wording.format(thing))]
    assert planned == [(kind, target and target.format(thing)) for kind, target in steps]


@pytest.mark.parametrize(
    "thing",
    ["u-turn sign", "greyhound", "coors can", "at&t logo", "m&m", "de-icer", "bur", "photo shop"],
)
def test_a_noun_is_never_respelled(thing):
    assert asked(f"remove the {thing}")[0][:2] == ("remove_object", thing)


def test_a_color_that_is_ruled_out_is_not_painted():
    (task,) = make_plan("make the car anything but red").tasks
    assert task.params.color is None


def test_a_files_format_is_no_edit():
    plan = make_plan("brighten it and save it as a png")
    assert [task.kind for task in plan.tasks] == ["brightness"]
    assert "where it is saved" in plan.warnings[0]
    with pytest.raises(BadInput, match="where it is saved"):
        make_plan("convert to png")


@pytest.mark.parametrize(
    ("said", "steps"),
    [
        # Asides
        ("I also sew this one in blue gingham. Make the zip blue.", [("object_appearance", "zip")]),
        ("Why is the sky pink?! Make it a normal pale blue.", [("sky", "sky")]),
        ("Way too yellow. The toilet and sink are white.", [("color_tone", None)]),
        ("Too much table! Crop to 4:5.", [("crop", None)]),
        ("Lose the wall. Put it on a white background.", [("replace_background", "background")]),
        # A true color
        ("The floor looks purple, it's really a warm walnut.", [("object_appearance", "floor")]),
        # Colors of two words
        ("jacket in mustard yellow", [("object_appearance", "jacket")]),
        ("turn the trees autumn gold", [("object_appearance", "trees")]),
        ("make the rose red", [("object_appearance", "rose")]),
        # Removals
        ("take the print off the t-shirt", [("retouch", "t-shirt")]),
        ("take down the poster", [("remove_object", "poster")]),
        ("take down the highlights", [("brightness", None)]),
        ("fork out please", [("remove_object", "fork")]),
    ],
)
def test_a_clients_wording_gives_these_steps_and_no_others(said, steps):
    assert [(task.kind, task.target) for task in make_plan(said).tasks] == steps


def test_a_command_for_an_editor_is_no_aside():
    assert len(make_plan("Brighten it. Have the dog do a handstand.").tasks) == 2


def test_a_color_code_wins_over_a_color_word():
    (task,) = make_plan("Put it on a blush background, #F6DDE0 is our brand colour.").tasks
    assert task.params.color == "#f6dde0"


def test_a_look_with_further_words_is_the_look_that_it_names_in_doubt():
    (task,) = make_plan("Give it a warm summer film look, Portra-ish, nothing heavy.").tasks
    assert (task.params.look_name, task.params.degree) == ("portrait film", "slight")
    assert task.doubts
    (task,) = make_plan("give it a 1970s anime look").tasks
    assert task.params.look_name is None
    (task,) = make_plan("give it a moody editorial black and white look").tasks
    assert task.params.look_name != "moody"


@pytest.mark.parametrize(
    ("words", "steps"),
    [
        ("Make the pizza look more appetizing.", "brightness saturation sharpen"),
        ("Would love a soft, romantic bridal look on this one.", "brightness color_tone style"),
        ("The colours have gone muddy. Can you freshen them up?", "saturation contrast"),
        ("Lighten the bottom half, it's really dark.", "brightness"),
    ],
)
def test_wishes_for_tone_become_their_steps(words, steps):
    assert [task.kind for task in make_plan(words).tasks] == steps.split()
