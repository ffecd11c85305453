from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, features

from comfyui_loupe import core
from comfyui_loupe.core.errors import Declined
from comfyui_loupe.core.io import fonts
from comfyui_loupe.core.language.details import with_details
from comfyui_loupe.core.language.text_style import parse_text_style
from comfyui_loupe.core.lettering.choice import selected_text
from comfyui_loupe.core.lettering.ink import Lettering
from comfyui_loupe.core.lettering.places import anchor_of
from comfyui_loupe.core.lettering.plate import Plate
from comfyui_loupe.core.lettering.spans import occurrences
from comfyui_loupe.core.models.ocr import Ocr, OcrLine, read
from comfyui_loupe.core.picture.pil import from_pil, region_from_array, to_pil
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.planning import make_plan
from comfyui_loupe.core.tools.text import Text, area
from comfyui_loupe.core.tools.text.match import match
from comfyui_loupe.core.values.task import Params, Task
from comfyui_loupe.core.values.text_style import TextStyle
from comfyui_loupe.core.verify import verify_together

needs_ocr = pytest.mark.skipif(not Ocr.installed(), reason="needs the OCR extra")
PAPER, NAVY = (230, 220, 190), (20, 40, 130)


def edited(image, kind, instruction="", mask=None, **params):
    source = Version.of(from_pil(image))
    region = region_from_array(mask, source.size)
    (edit,) = Text().propose(
        with_details(Task(kind, instruction, params=Params(**params), source=source, region=region))
    )
    return source.edited(edit, region)


def changes(image, result):
    return (np.asarray(image) != np.asarray(to_pil(result.full()))).any(-1)


def lettered(ground, text, angle=0, color=NAVY):
    mask = Image.new("L", ground.size)
    ImageDraw.Draw(mask).text(
        (ground.width / 2, ground.height / 2), text, 255, ImageFont.load_default(44), "mm"
    )
    image = ground.copy()
    image.paste(color, mask=mask.rotate(-angle, Image.Resampling.BICUBIC))
    return image


def paper(size=(750, 250)):
    return Image.new("RGB", size, PAPER)


@pytest.mark.parametrize(
    ("place", "x", "y"), [("top left", 0, 0), ("center", 1, 1), ("bottom right", 2, 2)]
)
def test_text_goes_where_it_is_asked_and_touches_nothing_else(coffee, place, x, y):
    rows, columns = changes(coffee, edited(coffee, "add_text", text="Hi", place=place)).nonzero()
    assert set(3 * columns // coffee.width) == {x}
    assert set(3 * rows // coffee.height) == {y}


def test_with_no_place_it_takes_the_calm_part(offline, monkeypatch):
    monkeypatch.setattr(Ocr, "installed", lambda: False)
    pixels = np.full((300, 400, 3), 90, np.uint8)
    pixels[:180] = np.random.default_rng(0).integers(0, 255, (45, 100, 3)).repeat(4, 0).repeat(4, 1)
    image = Image.fromarray(pixels)
    assert changes(image, edited(image, "add_text", text="Calm")).nonzero()[0].min() > 180


def test_long_text_wraps_inside_a_region():
    mask = np.zeros((250, 750), bool)
    mask[20:230, 400:620] = True
    changed = changes(
        paper(), edited(paper(), "add_text", mask=mask, text="many words for a narrow place")
    )
    assert not changed[~mask].any()
    assert np.diff(changed.any(1).astype(int)).clip(0).sum() > 1


@pytest.mark.parametrize(
    ("ground", "color"), [("white", None), ("black", None), ("white", "white")]
)
def test_letters_stand_out_from_any_ground(ground, color):
    result = edited(
        Image.new("RGB", (400, 200), ground), "add_text", text="Hi", place="top", color=color
    )
    assert np.ptp(np.asarray(to_pil(result.full()).convert("L"))) > 200


def test_a_strip_runs_along_the_edge_under_the_text(offline):
    result = edited(paper(), "add_text", 'add "Hi" on a dark strip', text="Hi")
    changed, rgb = changes(paper(), result), result.full().rgb
    assert changed[-1].all() and not changed[:180].any()
    assert rgb[:, -1].max() < 0.2 and rgb[:, -40:].min(0).values.max() == 1


def test_text_under_a_new_border_stands_on_it(offline, coffee):
    pixels = np.asarray(core.edit(coffee, 'add a white border and write "Hi" underneath').image)
    assert np.array_equal(pixels[30:430, 30:630], coffee)
    assert len(pixels) > 500 and pixels[435:].min() < 40


def test_white_text_on_a_mixed_ground_gets_a_shade_with_no_rim(offline):
    image = Image.new("RGB", (400, 300), (230, 230, 230))
    for x in range(0, 400, 40):
        image.paste((40, 40, 40), (x + 20, 0, x + 40, 300))
    rgb = edited(image, "add_text", text="Good morning", place="bottom").full().rgb
    column = rgb[0, :, 45]  # the outer stripes are taken for a border
    assert rgb.max() == 1 and column[-1] < 0.6 < 0.9 < column[150]
    assert column.diff().abs().max() < 0.03


def test_text_steps_aside_for_a_head_and_is_doubted_on_one(astronaut):
    """Her head spans columns 160 to 295."""
    result = edited(astronaut, "add_text", text="Lift off", place="top")
    assert not changes(astronaut, result)[:, 160:295].any()
    face = np.zeros((512, 512), bool)
    face[70:150, 150:300] = True
    over = edited(astronaut, "add_text", mask=face, text="Lift off")
    task = Task("add_text", "", params=Params(text="Lift off", place="top"), source=over.parent)
    [record] = verify_together([with_details(task)], [over])
    [line] = [one for one in record.findings if one.check == "text_clear"]
    assert line.doubt.chance < 0.5 and "head" in line.text


def test_a_large_picture_gets_edges_one_pixel_wide():
    result = edited(Image.new("RGB", (3000, 2000)), "add_text", text="H", place="center")
    row = result.full().rgb[0, 950]
    assert row.max() == 1
    assert ((row > 0.02) & (row < 0.98)).sum() <= 4


def test_letters_are_opaque_on_a_transparent_picture():
    alpha = edited(Image.new("RGBA", (300, 200)), "add_text", text="Hi", place="top").full().alpha
    assert alpha.max() == 1
    assert not alpha[:, 100:].any()


@pytest.mark.parametrize(
    ("size", "instruction", "text", "reason"),
    [
        ((1, 1), "", "Hello", "does not fit"),
        ((17, 4000), "", "Hello", "does not fit"),
        ((300, 200), "", None, "no words"),
        ((300, 200), 'add "Hi" in neon letters', "Hi", "general editor"),
        ((300, 200), 'add "Hi" in a Klingon font', "Hi", 'text "klingon"'),
        ((300, 200), 'add "Hi" in big wooden letters', "Hi", 'text "wooden"'),
        ((300, 200), 'add "Hi" in red and blue', "Hi", 'text "red and blue"'),
        ((300, 200), 'add "Hi" rotated 45 degrees', "Hi", 'text "rotated"'),
    ],
)
def test_what_type_cannot_do_is_declined(size, instruction, text, reason):
    with pytest.raises(Declined, match=reason):
        edited(paper(size), "add_text", instruction, text=text, place="top")


@pytest.mark.parametrize(
    "words",
    [
        "in a nice, bold font",
        "in dark red block letters",
        "centered vertically",
        "in red and bold",
        "in a pretty, tasteful font",
    ],
)
def test_what_type_can_do_is_not_declined(words):
    result = edited(paper(), "add_text", f'add "Hi" {words}', text="Hi", place="top")
    assert changes(paper(), result).any()


def test_a_place_beside_a_thing_is_no_side_of_the_frame():
    def anchor(place):
        return anchor_of(with_details(Task("add_text", "", params=Params(place=place))))

    assert anchor("left of the dog") is None
    assert anchor("upper-left") == (0, 0)
    assert anchor("middle right") == (1, 0.5)


@pytest.mark.parametrize(("place", "is_above"), [("above the cat", True), ("under the cat", False)])
def test_text_goes_on_the_named_side_of_a_thing(monkeypatch, place, is_above):
    mask = np.zeros((250, 750), bool)
    mask[100:150, 300:450] = True
    monkeypatch.setattr(area, "find", lambda version, _: region_from_array(mask, version.size))
    rows = changes(paper(), edited(paper(), "add_text", text="Hi", place=place)).nonzero()[0]
    assert rows.max() < 100 if is_above else rows.min() >= 150


def test_quoted_words_are_not_taken_for_a_style():
    plain = edited(paper(), "add_text", text="big neon", place="top")
    assert (
        edited(paper(), "add_text", 'add "big neon"', text="big neon", place="top").digest
        == plain.digest
    )


def test_with_no_fonts_latin_is_set_and_other_scripts_name_their_font(monkeypatch):
    monkeypatch.setattr(fonts, "installed", lambda: (fonts.BUILT_IN,))
    assert changes(paper(), edited(paper(), "add_text", text="Hello", place="top")).any()
    with pytest.raises(Declined, match="Noto Sans CJK"):
        edited(paper(), "add_text", text="Hi 古韵", place="top")


@pytest.mark.parametrize("text", ["مرحبا", "שלום", "नमस्ते"])
def test_a_script_that_cannot_be_shaped_is_declined(monkeypatch, text):
    monkeypatch.setattr(features, "check", lambda feature: False)
    with pytest.raises(Declined, match="FriBiDi"):
        edited(paper(), "add_text", text=text, place="top")


@pytest.mark.parametrize(
    ("words", "style"),
    [
        (
            "bold and italic",
            TextStyle(bold=True, italic=True),
        ),
        (
            "40px with a #000 outline",
            TextStyle(pixels=40, outline=True, edge_color="#000"),
        ),
        (
            "no shadow",
            TextStyle(bare=True),
        ),
        (
            "watermark, 30% opacity",
            TextStyle(opacity=0.3),
        ),
        ("bold wooden", TextStyle(bold=True, unsupported="wooden")),
    ],
)
def test_styles_are_read_from_words(words, style):
    assert parse_text_style(words) == style


def test_size_weight_and_color_all_hold():
    (task,) = make_plan('add "20% OFF" in big bold yellow letters').tasks
    assert (task.params.text, task.params.color, task.target) == ("20% OFF", "yellow", None)
    assert task.params.text_style.bold
    ground = Image.new("RGB", (750, 500), NAVY)

    def yellow_pixels(**style):
        params = {"text": "20% OFF", "color": "yellow", "place": "top"}
        style = replace(task.params.text_style, **style)
        result = edited(ground, "add_text", text_style=style, **params).full()
        return ((result.rgb[0] > 0.8) & (result.rgb[2] < 0.3)).sum()

    assert yellow_pixels() > 1.5 * yellow_pixels(scale=1) > 0
    assert yellow_pixels() > 1.2 * yellow_pixels(bold=False)


def test_the_tool_reads_only_typed_fields():
    def digest(instruction):
        source = Version.of(from_pil(paper()))
        task = with_details(Task("add_text", "", params=Params(text="Hi", place="top")))
        (edit,) = Text().propose(replace(task, instruction=instruction, source=source))
        return source.edited(edit).digest

    assert digest("a huge neon caption") == digest("")


@pytest.mark.parametrize("rise", [None, 12, -12])
def test_a_plate_maps_there_and_back(rise):
    plate = Plate.of(np.array([(10, 20), (210, 50), (204, 90), (4, 60)], float))
    plate = (plate.arched(rise) if rise else plate).bent(0.1, 0.2, 0.1).part(5, 5, 150, 30)
    points = [(0, 0), (70, 10), (200, -5)]
    assert np.allclose(plate.from_picture(plate.to_picture(points)), points)


@pytest.mark.parametrize("kind", ["remove_text", "replace_text", "text_style"])
def test_without_ocr_the_extra_is_named(monkeypatch, kind):
    monkeypatch.setattr(Ocr, "installed", lambda: False)
    with pytest.raises(Declined, match="pip install rapidocr"):
        edited(paper(), kind, new_text="Hi", color="red")


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("title", ["Fair"]),
        ("subtitle", ["All week"]),
        ("caption", ["By the lake"]),
        ("date stamp", ["98 7 14"]),
        ("text", ["Fair", "All week", "98 7 14", "By the lake"]),
    ],
)
def test_a_text_is_told_from_the_others_by_its_name(name, texts):
    rows = {"Fair": (10, 60), "All week": (150, 30), "98 7 14": (250, 15), "By the lake": (350, 20)}
    lines = [
        OcrLine(
            text, 1.0, np.array([(0, y), (200, y), (200, y + height), (0, y + height)], float), ()
        )
        for text, (y, height) in rows.items()
    ]
    task = Task("remove_text", f"remove the {name}", source=Version.of(from_pil(paper((400, 400)))))
    assert [
        span.text for spans in selected_text(lines, with_details(task)) for span in spans
    ] == texts


@pytest.mark.parametrize(
    ("seen", "found"), [("© Ana 2026", True), ("QAna 2026", True), ("© Ann 2026", False)]
)
def test_a_copyright_sign_may_be_read_as_a_letter(seen, found):
    line = OcrLine(seen, 1.0, np.array([(0, 0), (200, 0), (200, 20), (0, 20)], float), ())
    assert bool(occurrences([line], "© Ana 2026", exact=True)) == found


@needs_ocr
class TestWithOcr:
    sign = lettered(paper(), "Fresh bread daily", angle=8)

    def test_size_angle_and_color_are_matched(self):
        source = Version.of(from_pil(self.sign))
        (line,) = read(source)
        ink = Lettering.of(source.full(), Plate.of(line.corners))
        setting = match(ink, line.text)
        x, y = setting.plate.corners[1] - setting.plate.corners[0]
        assert np.degrees(np.arctan2(y, x)) == pytest.approx(8, abs=0.7)
        assert setting.size == pytest.approx(44, rel=0.12)
        assert np.multiply(ink.color, 255) == pytest.approx(NAVY, abs=15)
        assert not setting.font.faces[0].bold

    def test_removal_leaves_the_bare_ground(self):
        result = to_pil(edited(self.sign, "remove_text").full())
        assert np.abs(np.asarray(result, int) - PAPER).max() <= 3

    def test_removal_from_a_photo_restores_it(self, cat):
        image = lettered(cat, "Kitten", color=(255, 255, 0))
        result = to_pil(edited(image, "remove_text", text="kitten").full())
        before, after = (
            np.abs(np.asarray(one, int) - np.asarray(cat)).sum() for one in (image, result)
        )
        assert after < 0.4 * before

    def test_a_longer_word_makes_room_in_its_line(self):
        result = edited(self.sign, "replace_text", text="bread", new_text="croissants")
        assert " ".join(line.text for line in read(result)) == "Fresh croissants daily"

    def test_a_size_that_cannot_fit_is_declined_before_it_is_drawn(self):
        with pytest.raises(Declined, match="too long"):
            edited(self.sign, "text_style", look="900000px")

    def test_a_case_that_the_words_have_already_is_declined(self):
        with pytest.raises(Declined, match="already"):
            edited(self.sign, "text_style", text="daily", look="lowercase")

    def test_one_word_is_recolored_alone(self):
        result = edited(self.sign, "text_style", text="daily", color="#ff0000")
        changed = changes(self.sign, result)
        assert not changed[:, :430].any()
        assert (
            np.abs(np.asarray(to_pil(result.full()), int) - (255, 0, 0)).sum(-1) < 40
        ).sum() > 200

    @pytest.mark.parametrize("text", ["cake", "read"])
    def test_words_that_are_not_there_are_not_found(self, text):
        with pytest.raises(Declined, match=r"not found.*Fresh bread daily"):
            edited(self.sign, "remove_text", text=text)

    def test_text_on_transparency_leaves_transparency(self):
        image = lettered(Image.new("RGBA", (750, 250)), "Clear glass", color="white")
        assert edited(image, "remove_text").full().alpha.max() < 0.01


@pytest.mark.parametrize(
    ("words", "scale"), [("20% bigger", 1.2), ("25 percent smaller", 0.75), ("twice as big", 2)]
)
def test_an_exact_size_is_read(words, scale):
    assert parse_text_style(words) == TextStyle(scale=scale)


def test_a_caption_along_an_edge_is_one_line():
    image = Image.new("RGB", (400, 300), PAPER)
    result = edited(image, "add_text", text="Vintage mixing bowl, hardly used", place="bottom")
    rows = np.flatnonzero(changes(image, result).any(1))
    assert rows[0] > 255
