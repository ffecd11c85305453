"""Remove, Move, Background and Retouch."""

import sys
from contextlib import suppress

import pytest
import torch
from skimage import data

from comfyui_loupe.core.errors import BadInput, Declined, ModelUnavailable
from comfyui_loupe.core.imaging import spatial
from comfyui_loupe.core.imaging.coordinates import Size
from comfyui_loupe.core.language.details import with_details
from comfyui_loupe.core.models.lama import Lama
from comfyui_loupe.core.picture import Picture
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.picture.region import Region
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.runtime import Runtime
from comfyui_loupe.core.tools import destinations, landmarks
from comfyui_loupe.core.tools.background import Background
from comfyui_loupe.core.tools.move import Move
from comfyui_loupe.core.tools.remove import Remove
from comfyui_loupe.core.tools.retouch import Retouch
from comfyui_loupe.core.values.details import Destination
from comfyui_loupe.core.values.task import Params, Task


def block(top, bottom, left, right):
    mask = torch.zeros(1, 150, 200)
    mask[:, top:bottom, left:right] = 1
    return mask


BOX, SHADOW = block(60, 100, 60, 90), block(92, 102, 90, 125)
THING = Region(BOX, rough=True)
BACKGROUND = THING.inverted("")
LAWN = (0.6 + 0.3 * torch.from_numpy(data.grass()[:150, :200]) / 255) * torch.tensor(
    [0.5, 0.8, 0.4]
).view(3, 1, 1)
SCENE = Picture((LAWN * (1 - 0.45 * SHADOW)).lerp(torch.tensor([0.9, 0.1, 0.1]).view(3, 1, 1), BOX))


@pytest.fixture(autouse=True)
def _no_detector(monkeypatch):
    monkeypatch.setattr(landmarks, "detected", lambda *_: [])


def red_box(picture):
    return spatial.bounds(picture.rgb[:1] - picture.rgb[1:2] > 0.3)


def light(picture, where):
    return float(picture.rgb[1:2][where > 0].mean() / LAWN[1].mean())


def test_a_thing_goes_with_its_shadow_and_what_its_mask_missed(apply):
    short = Region(block(60, 100, 64, 90), rough=True)
    [result] = apply(Remove(), "remove_object", SCENE, region=short)
    assert red_box(result) is None
    assert light(result, SHADOW) == pytest.approx(1, abs=0.05)
    far = spatial.dilate(BOX + SHADOW, 10)[0] == 0
    assert torch.equal(result.rgb[:, far], SCENE.rgb[:, far])


def test_what_is_spared_stays(apply):
    region = THING.sparing(Region(SHADOW))
    [result] = apply(Remove(), "remove_object", SCENE, region=region)
    assert torch.equal(result.rgb * SHADOW, SCENE.rgb * SHADOW)


def test_a_thing_amid_transparency_leaves_transparency(apply):
    alpha = BOX + block(10, 40, 150, 190)
    [result] = apply(Remove(), "remove_object", Picture(SCENE.rgb, alpha), region=THING)
    assert torch.allclose(result.alpha, alpha - BOX, atol=0.05)


def test_a_large_hole_amid_clutter_is_declined(apply, photo, square):
    with pytest.raises(Declined, match="too much around it"):
        apply(Remove(), "remove_object", photo, region=square)


@pytest.mark.parametrize("target", ["glasses", "red shirt of the boy", "shadow"])
def test_what_a_fill_cannot_show_is_declined(apply, target):
    with pytest.raises(Declined, match=target):
        apply(Remove(), "remove_object", SCENE, region=THING, target=target)


def test_lama_races_the_patches(apply, tmp_path, offline, monkeypatch):
    from safetensors.torch import save_file

    network = pytest.importorskip("spandrel.architectures.LaMa").LaMa(in_nc=4)
    save_file({k: v.half() for k, v in network.state_dict().items()}, tmp_path / "l.safetensors")
    lama = Lama.load(tmp_path / "l.safetensors")
    assert Lama.load(tmp_path / "l.safetensors") is lama
    painted, copied = apply(Remove(lama), "remove_object", SCENE, region=THING)
    assert red_box(painted) is None and not torch.equal(painted.rgb, copied.rgb)
    assert torch.equal(painted.rgb[:, :40], SCENE.rgb[:, :40])
    monkeypatch.setattr(Runtime, "gpu_gigabytes", 8)
    Runtime.current().make_room(4)
    assert lama.net.device.type == "cpu"


def test_a_mat_file_says_what_to_install(tmp_path, monkeypatch):
    from safetensors.torch import save_file

    pytest.importorskip("spandrel")
    monkeypatch.setitem(sys.modules, "spandrel_extra_arches", None)
    weights = {"synthesis.first_stage.conv_first.conv.resample_filter": torch.ones(4, 4)}
    save_file(weights, tmp_path / "MAT_Places512.safetensors")
    with pytest.raises(ModelUnavailable, match=r"is a MAT model.*pip install spandrel_extra"):
        Lama.load(tmp_path / "MAT_Places512.safetensors")


@pytest.mark.parametrize(
    ("name", "error"), [("a.pt", BadInput), ("a.safetensors", ModelUnavailable)]
)
def test_a_file_that_is_not_lama_is_named(tmp_path, name, error):
    pytest.importorskip("spandrel")
    (tmp_path / name).write_text("not weights")
    with pytest.raises(error, match=name):
        Lama.load(tmp_path / name)


@pytest.mark.parametrize(
    ("kind", "params", "center", "size"),
    [
        ("move_object", {"place": "left"}, (45, 80), (30, 40)),
        ("move_object", {"place": "up", "amount": 45, "unit": "pixels"}, (75, 35), (30, 40)),
        ("move_object", {"place": "top right corner"}, (181, 23), (30, 40)),
        ("move_object", {"place": "center"}, (100, 75), (30, 40)),
        ("move_object", {"place": "left of the sofa"}, (131, 120), (30, 40)),
        ("move_object", {"place": "on top of the sofa"}, (170, 83), (30, 40)),
        ("resize_object", {"direction": 1, "amount": 2, "unit": "times"}, (75, 60), (60, 80)),
        ("resize_object", {"amount": 50, "unit": "percent"}, (75, 90), (15, 20)),
        ("rotate", {"amount": 90}, (75, 80), (40, 30)),
    ],
)
def test_a_thing_ends_up_as_asked(apply, monkeypatch, kind, params, center, size):
    monkeypatch.setattr(destinations, "find", lambda *_: Region(block(100, 140, 150, 190)))
    [result] = apply(Move(), kind, SCENE, region=THING, **params)
    assert red_box(result).center == pytest.approx(center, abs=1.5)
    assert red_box(result).size == pytest.approx(size, abs=2)


def test_a_move_to_nowhere_asks_for_a_place(apply):
    with pytest.raises(Declined, match="Say where"):
        apply(Move(), "move_object", SCENE, region=THING)


def test_a_shadow_follows_its_thing(apply):
    asked = {"place": "down", "amount": 30, "unit": "pixels"}
    [result] = apply(Move(), "move_object", SCENE, region=THING, **asked)
    assert light(result, block(94, 100, 96, 120)) > 0.92
    assert light(result, block(124, 130, 96, 120)) < 0.7


@pytest.mark.parametrize(
    ("place", "expected"),
    [
        ("further left", Destination("way", ("left",))),
        ("bottom of the picture", Destination("side", ("bottom",))),
        ("above of red lamp", Destination("beside", ("top",), "red lamp")),
        ("on the right of the cat", Destination("beside", ("right",), "cat")),
        ("closer to the plate", Destination("toward", (), "plate")),
        ("behind the sofa", None),
        ("forward", None),
    ],
)
def test_places(place, expected):
    assert (
        with_details(Task("move_object", "", params=Params(place=place))).params.destination
        == expected
    )


def test_a_thing_that_the_frame_cuts_stays_at_the_frame(apply):
    cut = Region(block(60, 100, 0, 30), rough=True)
    with pytest.raises(Declined, match="frame cuts it"):
        apply(Move(), "move_object", Picture(LAWN), region=cut, place="right")


@pytest.mark.parametrize(("color", "rgb"), [("white", [1, 1, 1]), ("#0033ff", [0, 0.2, 1])])
def test_a_background_has_exactly_its_color(apply, color, rgb):
    [result] = apply(Background(), "replace_background", SCENE, region=BACKGROUND, color=color)
    assert result.rgb[:, 95, 110].tolist() == pytest.approx(rgb, abs=1e-4)
    assert torch.equal(result.rgb[:, 64:96, 64:86], SCENE.rgb[:, 64:96, 64:86])


def test_a_wired_matte_outranks_the_region(apply):
    matte = spatial.gaussian(block(20, 50, 20, 50), 2)
    tool, asked = Background(matte=matte), {"content": "transparent", "region": BACKGROUND}
    [result] = apply(tool, "replace_background", SCENE, **asked)
    assert torch.allclose(result.alpha, matte, atol=1e-5)


def test_a_beach_needs_a_picture(apply):
    asked = {"content": "beach", "region": BACKGROUND}
    with pytest.raises(Declined, match="wired as a picture"):
        apply(Background(), "replace_background", SCENE, **asked)
    [result] = apply(
        Background(Picture(torch.full((3, 9, 5), 0.25))), "replace_background", SCENE, **asked
    )
    assert torch.allclose(result.rgb[:, :40], torch.tensor(0.25), atol=1e-4)


def staged(words):
    source = Version.of(SCENE)
    task = Task(
        "replace_background", words, None, Params(color="white"), source=source, region=BACKGROUND
    )
    return source.edited(Background().propose(with_details(task))[0], BACKGROUND).full()


def test_a_product_is_centered_on_a_shadow():
    result = staged("make it a product shot")
    box = red_box(result)
    assert box.center == pytest.approx((100, 75), abs=1) and box.size.height > 70
    assert result.rgb[0, box.bottom + 2, 100] < 0.9 and result.rgb[0, box.top - 3, 100] == 1


def test_a_kept_shadow_is_gray_where_it_lay():
    color = staged("make the background white, keep the shadow").rgb[:, 97, 110]
    assert color.max() < 0.8 and color.max() - color.min() < 0.01


def test_naming_the_center_does_not_ask_for_it():
    assert not with_details(
        Task("replace_background", "extract the vase in the center")
    ).params.centered


@pytest.fixture(scope="module")
def face(astronaut):
    return from_pil(astronaut.crop((170, 60, 280, 180)).resize((330, 360)))


def test_a_blemish_is_healed_and_the_eyes_stay(apply, face):
    spot = torch.zeros(1, 360, 330)
    spot[:, 198:204, 78:84] = 1
    spot = spatial.gaussian(spot, 1.5) * torch.tensor([0.1, 0.3, 0.3]).view(3, 1, 1)
    marked, everywhere = Picture(face.rgb * (1 - spot)), Region(torch.ones(1, 360, 330))
    [result] = apply(Retouch(), "retouch", marked, region=everywhere, content="blemishes")
    assert (result.rgb - face.rgb)[:, 199:203, 79:83].abs().mean() < 0.03
    assert (result.rgb != marked.rgb).float().mean() < 0.02


def test_smoothing_takes_blotches_and_leaves_pores(apply):
    noise = torch.randn(2, 300, 300, generator=torch.Generator().manual_seed(0))
    flaws = 0.01 * noise[:1] + 0.15 * spatial.gaussian(noise[1:], 3)
    skin = Picture(torch.tensor([0.8, 0.6, 0.5]).view(3, 1, 1) + flaws)
    [result] = apply(Retouch(), "retouch", skin, region=Region(torch.ones(1, 300, 300)))
    (old_blotches, old_pores), (blotches, pores) = (
        (spatial.gaussian(one, 2).std(), (one - spatial.gaussian(one, 1)).std())
        for one in (skin.rgb[:1], result.rgb[:1])
    )
    assert blotches < 0.65 * old_blotches and pores > 0.85 * old_pores


def test_retouch_declines_all_but_skin(apply, face):
    with pytest.raises(Declined, match="none of its corrections"):
        apply(Retouch(), "retouch", face, content="fuller lips")
    with pytest.raises(Declined, match="too little skin"):
        apply(Retouch(), "retouch", SCENE, region=Region(1 - BOX))


ASKED = [
    (Remove(), "remove_object", {}),
    (Move(), "move_object", {"place": "right"}),
    (Background(), "replace_background", {"content": "transparent"}),
    (Retouch(), "retouch", {}),
]


@pytest.mark.parametrize("shape", [(3, 1, 1), (3, 1, 90), (3, 1200, 17), (4, 31, 45)])
@pytest.mark.parametrize(("tool", "kind", "params"), ASKED)
def test_an_odd_picture_gets_a_result_or_a_reason(apply, tool, kind, params, shape):
    picture = Picture.from_channels(0.5 + 0.02 * torch.rand(shape, generator=torch.Generator()))
    mask = spatial.resize(BOX, picture.size)
    with suppress(Declined):
        [result] = apply(
            tool, kind, picture, region=Region(mask, rough=kind != "retouch"), **params
        )
        assert result.size == picture.size and result.channels.isfinite().all()


@pytest.mark.parametrize(("tool", "kind", "params"), ASKED[:3])
def test_the_full_picture_is_the_preview_enlarged(monkeypatch, tool, kind, params):
    monkeypatch.setattr("comfyui_loupe.core.imaging.coordinates.WORKING_PIXELS", 30_000)
    source = Version.of(SCENE.resized(Size(703, 527)))
    region = BACKGROUND if kind == "replace_background" else THING
    [edit] = tool.propose(
        with_details(Task(kind, kind, None, Params(**params), source=source, region=region))
    )
    result = source.edited(edit, region)
    assert result.full().size == source.size
    reduced = result.full().resized(source.size.working)
    assert (reduced.flat - result.preview().flat).abs().mean() < 0.003
