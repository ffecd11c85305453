import colorsys

import numpy as np
import pytest
from PIL import Image
from skimage.color import rgb2lab

from comfyui_loupe.core import edit, judge, plan
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.picture.region import Region
from comfyui_loupe.core.tools import sky
from comfyui_loupe.core.tools.sky import Sky

Y, X = np.mgrid[:120, :180]
SKY_SHARE = np.clip((78 + 8 * np.sin(X / 14) - Y) / 3 + 0.5, 0, 1)[..., None]
CLOUD = np.clip(1.6 - np.hypot((X - 60) / 30, (Y - 30) / 10), 0, 1)[..., None]
MASK = Image.fromarray((255 * SKY_SHARE[..., 0]).astype(np.uint8))


def landscape(top=(150, 180, 215), horizon=(205, 215, 228)):
    """A gradient with one cloud, above dark hills with a soft edge."""
    clear = np.array(top) + (np.array(horizon) - top) * (Y / 86)[..., None]
    hills = np.array((50, 80, 40)) * np.random.default_rng(0).uniform(0.6, 1.4, (120, 180, 1))
    heaven = clear + (245 - clear) * CLOUD
    return Image.fromarray((hills + (heaven - hills) * SKY_SHARE).astype(np.uint8))


def done(source, request, **options):
    trace = edit(source, request, mask=MASK, **options)
    assert trace.done and trace.steps[0].tool == "sky", trace.summary
    return np.asarray(trace.image)


@pytest.mark.parametrize(
    ("request_", "control"),
    [
        ("make the sky a bit bluer", "cast"),
        ("make the sky blue", "cast"),
        ("make the sky a deeper blue", "exposure"),
        ("a more dramatic sky", "clarity"),
        ("replace the sky", None),
    ],
)
def test_a_request_about_the_sky(request_, control):
    [task] = plan(request_)
    assert (task.kind, task.target, task.params.control) == ("sky", "sky", control)


@pytest.mark.parametrize("request_", ["make the sky bluer", "make the sky a deeper blue"])
@pytest.mark.parametrize(
    "colors", [(), ((190, 190, 192), (215, 215, 215)), ((195, 180, 195), (225, 212, 225))]
)
def test_the_sky_turns_azure_and_keeps_its_cloud_and_gradient(request_, colors):
    source = landscape(*colors)
    after = done(source, request_)
    old, new = rgb2lab(source), rgb2lab(after)
    assert 205 < 360 * colorsys.rgb_to_hsv(*after[10, 140] / 255)[0] < 222
    assert new[10, 140, 2] < old[10, 140, 2] - 5
    assert np.abs(new - old)[30, 60].max() < 3
    assert new[60, 140, 0] > new[10, 140, 0] + 5
    assert np.array_equal(after[92:], np.asarray(source)[92:])


def test_a_dramatic_sky_has_bolder_clouds():
    old, new = (rgb2lab(x)[..., 0] for x in (landscape(), done(landscape(), "a dramatic sky")))
    assert new[30, 60] - new[30, 140] > 1.4 * (old[30, 60] - old[30, 140])


def test_wires_and_their_sharpening_halos_darken_with_the_sky():
    source = np.array(landscape())
    source[:60, 139:142] += 20
    source[:60, 140] = 60
    mask = np.array(MASK)
    mask[:60, 140] = 90
    after = np.asarray(
        edit(Image.fromarray(source), "a dramatic sky", mask=Image.fromarray(mask)).image
    )
    gain = after[10, :, 1] / source[10, :, 1]
    assert gain[130] < 0.9 and np.abs(gain[139:142] - gain[130]).max() < 0.06


def test_a_new_sky_leaves_no_fringe_and_lights_the_ground(monkeypatch):
    monkeypatch.setattr(sky, "look_for", lambda *_: None)
    dusk = Sky(from_pil(Image.new("RGB", (90, 60), (150, 70, 40))))
    before, after = np.asarray(landscape()), done(landscape(), "replace the sky", tools=[dusk])
    assert np.abs(after[:60] - np.array((150, 70, 40))).max() <= 1
    assert after[..., 2].max() < 62  # the old sky's is over 200
    red, _, blue = after[95:].mean((0, 1)) / before[95:].mean((0, 1))
    assert blue < 0.9 * red < 0.9


@pytest.mark.parametrize(("name", "sign"), [("sunset", 1), ("blue", -1)])
def test_a_named_sky_is_drawn(name, sign):
    gray = landscape((190, 190, 190), (215, 215, 215))
    after = done(gray, f"replace the sky with a {name} sky").astype(int)
    assert sign * (after[55:65, :, 0] - after[55:65, :, 2]).mean() > 30
    assert after[5, :, 2].mean() > after[5, :, 0].mean() and after[35].std(0).max() > 3  # clouds


def test_named_clouds_get_the_drawn_sky_in_doubt():
    words = "replace the sky with a blue sky with a few clouds"
    trace = edit(landscape((190, 190, 190), (215, 215, 215)), words, mask=MASK)
    assert trace.status == "review" and "thin clouds" in trace.review.text


def test_old_sky_in_a_gap_is_doubted():
    source = np.array(landscape())
    source[74:84, 20:50] = 40
    source[76:80, 22:48] = source[70, 50]
    share = SKY_SHARE * ((Y < 74) | (X < 20) | (X >= 50))[..., None]
    new = (source + ((150, 70, 40) - source) * share).astype(np.uint8)
    pictures = Image.fromarray(source), "replace the sky", [Image.fromarray(new)]
    [assessment] = judge(*pictures, mask=Image.fromarray(np.uint8(255 * share[..., 0]))).assessments
    assert [one.cause for one in assessment.doubts if one.chance < 0.5] == ["old_sky"]


def test_a_tower_in_the_new_sky_is_left_out(monkeypatch):
    reference = np.full((100, 150, 3), (150, 70, 40), np.uint8)
    reference[70:] = reference[30:, 70:74] = 0
    found = Region(from_pil(Image.fromarray(reference)).rgb[:1].ceil())
    monkeypatch.setattr(sky, "look_for", lambda *_: found)
    after = done(landscape(), "replace the sky", tools=[Sky(from_pil(Image.fromarray(reference)))])
    assert np.abs(after[:60] - np.array((150, 70, 40))).max() <= 3


@pytest.mark.parametrize(
    ("color", "share"), [((150, 120, 255), 0.45), ((60, 130, 230), 1.0)], ids=["lavender", "flat"]
)
def test_the_record_refuses_a_wrong_sky(color, share):
    source = np.asarray(landscape())
    wrong = Image.fromarray((source + (color - source) * share * SKY_SHARE).astype(np.uint8))
    assert judge(landscape(), "make the sky bluer", [wrong], mask=MASK).best is None
