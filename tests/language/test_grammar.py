import pytest

from comfyui_loupe.core.language.details import stated_params
from comfyui_loupe.core.planning import make_plan
from comfyui_loupe.core.values.kinds import KINDS
from comfyui_loupe.core.values.task import Params

UP, DOWN = {"direction": 1}, {"direction": -1}

READINGS = [
    ("too dark", "brightness", None, UP),
    ("brighten the cat a bit", "brightness", "cat", UP | {"degree": "slight"}),
    ("exposure -1.5 stops", "brightness", None, DOWN | {"amount": 1.5, "unit": "stops"}),
    ("set the brightness to 80%", "brightness", None, DOWN | {"amount": 20, "unit": "percent"}),
    ("fix the exposure", "brightness", None, {}),
    ("make the shadows brighter", "brightness", None, UP | {"control": "shadows"}),
    ("make it more luminous", "brightness", None, UP),
    ("reduce contrast by 20%", "contrast", None, DOWN | {"amount": 20, "unit": "percent"}),
    ("remove the haze", "contrast", None, UP | {"control": "haze"}),
    ("less saturated", "saturation", None, DOWN),
    ("more vivid greens", "saturation", None, UP | {"color": "green"}),
    ("make the colors less intense", "saturation", None, DOWN),
    ("much cooler", "color_tone", None, DOWN | {"control": "temperature", "degree": "strong"}),
    ("it's too yellow", "color_tone", None, DOWN | {"control": "cast", "color": "yellow"}),
    ("give it a teal and orange look", "color_tone", None, {"look": "teal and orange"}),
    ("make the sky bluer", "sky", "sky", {"control": "cast"}),
    ("fix the converging verticals", "perspective", None, {}),
    ("add a vignette", "lighting", None, {"look": "vignette"}),
    ("put a spotlight on the cat", "lighting", "cat", {"look": "spotlight"}),
    ("relight the face from the left", "lighting", "face", {"look": "side light", "place": "left"}),
    ("paint the door dark green", "object_appearance", "door", {"color": "dark green"}),
    ("make the car metallic blue", "object_appearance", "car", {"content": "metallic blue"}),
    ("raise the person's arm", "object_appearance", "person", {"content": "raise the arm"}),
    ("make the background stormy", "background_appearance", "background", {"content": "stormy"}),
    ("change the background to a beach", "replace_background", "background", {"content": "beach"}),
    ("extract the cup", "replace_background", "everything but the cup", {"content": "transparent"}),
    ("black and white", "color_mode", None, {"look": "black and white"}),
    ("Studio Ghibli style", "style", None, {"look": "studio ghibli"}),
    ("make it look like a pencil sketch", "line_art", None, {"look": "pencil sketch"}),
    ("pixelate the face", "blur", "face", {"look": "pixelate"}),
    ("flip vertically", "flip", None, {"axis": "vertical"}),
    ("rotate 15° anticlockwise", "rotate", None, DOWN | {"amount": 15, "unit": "degrees"}),
    ("straighten the horizon", "rotate", None, {"control": "level"}),
    ("crop to 4:5 around the cat", "crop", "cat", {"ratio": 0.8}),
    ("crop 10% off the left", "crop", None, {"place": "left", "amount": 10, "unit": "percent"}),
    ("zoom in 2x on the face", "zoom_in", "face", {"amount": 2, "unit": "times"}),
    ("zoom out a bit", "zoom_out", None, {"degree": "slight"}),
    ("resize to 800x600", "resize", None, {"width": 800, "height": 600}),
    ("resize to 50%", "resize", None, {"amount": 50, "unit": "percent"}),
    ("shrink by 20%", "resize", None, DOWN | {"amount": 20, "unit": "percent"}),
    ("extend the canvas to 2:1", "extend_canvas", None, {"ratio": 2}),
    ("remove the noise", "denoise", None, {}),
    ("make it less blurry", "sharpen", None, {}),
    ("remove the blemishes", "retouch", None, {"content": "blemishes"}),
    ("remove the little spots on the apples", "retouch", "apples", {"content": "spots and marks"}),
    ("repair the creases and scratches", "retouch", None, {"content": "spots and marks"}),
    ("remove the spots on his face", "retouch", "face", {"content": "blemishes"}),
    ("take the print off the t-shirt", "retouch", "t-shirt", {"content": "print"}),
    ("Write Happy Birthday on the cake", "add_text", "cake", {"text": "Happy Birthday"}),
    ("remove the text on the sign", "remove_text", "sign", {}),
    ('replace "Cat" with "Dog"', "replace_text", None, {"text": "Cat", "new_text": "Dog"}),
    ("make the text red", "text_style", None, {"color": "red"}),
    ("add my logo", "add_logo", None, {}),
    ("add a hat", "add_object", None, {"content": "hat"}),
    ("remove both cars", "remove_object", "both cars", {}),
    ("change the dog to a lion", "replace_object", "dog", {"content": "lion"}),
    ("move the cup to the left of the sofa", "move_object", "cup", {"place": "left of the sofa"}),
    ("make the cat smaller", "resize_object", "cat", DOWN),
    ("make it night", "time_of_day", None, {"look": "night"}),
    ("make it winter", "season", None, {"look": "winter"}),
    ("show it from above", "viewpoint", None, {"look": "from above"}),
    ("enhance it", "enhance", None, {}),
    ("solve the maze", "solve_puzzle", None, {}),
    ("make it wooden", "other", None, {}),
]


@pytest.mark.parametrize(("request_", "kind", "target", "params"), READINGS)
def test_a_clause_is_read(request_, kind, target, params):
    (task,) = make_plan(request_).tasks
    assert (task.kind, task.target, stated_params(task)) == (kind, target, Params(**params))


@pytest.mark.parametrize(
    ("said", "plain"),
    [
        ("saturation is a bit low", "slightly more saturation"),
        ("colors look dull", "more saturation"),
        ("knock the saturation back 10%", "reduce saturation by 10%"),
        ("its to dark", "brighten"),
        ("could be brighter", "brighten"),
        ("it's brighter than it should be", "darken"),
        ("make the trash can brighter", "brighten the trash can"),
        ("the highlights are blown out", "lower the highlights"),
        ("+0.7 EV", "brighten by 0.7 stops"),
        ("reduce the yellow channel", "less yellow"),
        ("lighten it so the snow looks pure white", "brighten"),
        ("what if it was night", "make it night"),
        ("what if the car was red?", "make the car red"),
        ("it should be a pizza instead of a cake", "replace the cake with a pizza"),
        ("i dont want the car in the picture", "remove the car"),
        ("no people", "remove the people"),
        ("pure white background please", "make the background white"),
        ("same mug but in green", "make the mug green"),
    ],
)
def test_other_words_ask_for_the_same_step(said, plain):
    (task,), (meant,) = make_plan(said).tasks, make_plan(plain).tasks
    assert (task.kind, task.target, task.params) == (meant.kind, meant.target, meant.params)
    assert task.kind != "other"


def test_every_kind_can_be_asked_for():
    assert {kind for _, kind, _, _ in READINGS} == set(KINDS)


@pytest.mark.parametrize(
    "request_",
    [
        "make her smile brighter", "give him a red hat", "make the sky stormy", "add a bright lamp",
        "make the girl wear red", "give him a warmer jacket", "make the man look cooler",
        "make the sun shine brighter", "make the weather warmer", "turn off the light",
        "add a light", "darken the sky to make it look stormy", "make the ground snow",
        "make the traffic light green", "make the water clear", "make the car red and shiny",
        "change the light of the traffic light to green",
    ],
)  # fmt: skip
def test_one_familiar_word_does_not_make_a_simple_edit(request_):
    (task,) = make_plan(request_).tasks
    assert task.kind in ("other", "add_object", "object_appearance", "lighting")
    assert task.params.color is None
