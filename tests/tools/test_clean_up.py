"""What a removal takes along and leaves alone, and what a wider canvas may hold."""

import numpy as np
import pytest
import torch
from checkout import DATA
from PIL import Image, ImageDraw, ImageFont
from skimage import data

from comfyui_loupe.core import edit
from comfyui_loupe.core.imaging.coordinates import Box, Size
from comfyui_loupe.core.imaging.spatial import gaussian
from comfyui_loupe.core.models.ocr import Ocr
from comfyui_loupe.core.picture import Picture
from comfyui_loupe.core.picture.pil import from_pil, to_pil
from comfyui_loupe.core.picture.region import Region
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.tools import landmarks
from comfyui_loupe.core.tools.frame.margin import extended
from comfyui_loupe.core.tools.holes import Hole
from comfyui_loupe.core.tools.move import Move
from comfyui_loupe.core.tools.remove import Remove

Y, X = torch.meshgrid(torch.arange(150.0), torch.arange(200.0), indexing="ij")
GRAIN = torch.from_numpy(data.grass()[:150, :200]) / 255 - 0.5


def color(*rgb):
    return torch.tensor(rgb).view(3, 1, 1)


def disc(x, y, radius):
    return ((X - x).hypot(Y - y) < radius).float()[None]


RED, SKY = color(0.9, 0.1, 0.1), color(0.3, 0.5, 0.9).lerp(color(0.6, 0.75, 0.95), Y / 150)
LAWN = color(0.3, 0.5, 0.2) + 0.2 * GRAIN


@pytest.mark.parametrize("softness", [1, 4])
@pytest.mark.parametrize("ground", [SKY, LAWN], ids=["sky", "lawn"])
def test_a_soft_edge_leaves_no_ring(apply, offline, ground, softness):
    ball = disc(100, 70, 25)
    photo = Picture(ground.lerp(RED, gaussian(ball, softness)))
    [result] = apply(Remove(), "remove_object", photo, region=Region(ball))
    redness = (result.rgb - ground)[0] - (result.rgb - ground)[1]
    assert gaussian(redness[None], 1).max() < 0.03


def test_a_flat_ball_grows(apply, offline):
    ball = disc(100, 90, 20)
    asked = {"region": Region(ball), "direction": 1, "amount": 2, "unit": "times"}
    [result] = apply(Move(), "resize_object", Picture(SKY.lerp(RED, ball)), **asked)
    assert (result.rgb[0] > 0.8).sum() == pytest.approx(4 * float(ball.sum()), rel=0.05)


def test_a_reflection_goes_with_its_thing_unless_shadows_are_kept(apply, offline):
    buoy, image = disc(100, 50, 20), disc(100, 91, 20)
    water = color(0.2, 0.25, 0.4) + color(0, 0.3, 0.3) * Y / 150 + 0.02 * GRAIN
    photo = Picture(water.lerp(RED, buoy + 0.5 * gaussian(image, 1.5) * (1 - buoy)))
    trace = edit(to_pil(photo), "remove the buoy", mask=buoy[0].numpy())
    assert trace.done and trace.image.getextrema()[0][1] < 0.3 * 255, trace.summary
    [kept] = apply(Remove(), "remove_object", photo, region=Region(buoy), shadow="keep")
    assert kept.rgb[:, 85:].equal(photo.rgb[:, 85:])


def test_another_thing_below_is_no_reflection():
    photo = LAWN.lerp(RED, disc(100, 50, 20)).lerp(color(0.1, 0.2, 0.9), disc(100, 91, 20))
    assert not Hole.of(Picture(photo), Region(disc(100, 50, 20))).reflection.any()


def test_a_pole_runs_on_behind_what_is_removed(apply, offline):
    pole, ball = ((X - 70 - 0.4 * Y).abs() < 2.5).float(), disc(100, 75, 34)
    photo = Picture(LAWN.lerp(color(1.0, 1.0, 1.0), gaussian(pole[None], 0.7)).lerp(RED, ball))
    [result] = apply(Remove(), "remove_object", photo, region=Region(ball))
    shown = result.rgb[2] > 0.6
    assert shown[pole > 0].float().mean() > 0.9 and shown[pole == 0].float().mean() < 0.01


def test_a_shore_runs_on_behind_what_is_removed(apply, offline):
    shore, ball = SKY.where(Y < 50 + 0.25 * X, LAWN), disc(100, 75, 40)
    [result] = apply(Remove(), "remove_object", Picture(shore.lerp(RED, ball)), region=Region(ball))
    assert ((result.rgb - shore)[2].abs() > 0.3).sum() < 0.03 * ball.sum()


def test_what_a_rough_mask_missed_goes_too_and_a_neighbor_stays():
    body, tail, stone = disc(100, 70, 25), disc(134, 60, 10), disc(66, 55, 10)
    photo = Picture(LAWN.lerp(RED, body.maximum(tail)).lerp(color(0.3, 0.3, 0.9), stone))
    hole = Hole.of(photo, Region(body, rough=True)).mask
    assert hole[tail > 0].all() and not hole[0, 53, 62]
    assert not Hole.of(photo, Region(body)).mask[0, 58, 140]


def test_a_wire_across_a_photo_goes(apply, offline, rocket):
    clean = from_pil(rocket.resize((200, 150))).rgb
    wire = ((Y - 60 + (X - 100) ** 2 / 400).abs() < 1).float()[None]
    photo = Picture(clean * (1 - gaussian(wire, 0.5)))
    [result] = apply(Remove(), "remove_object", photo, region=Region(wire, rough=True))
    assert (result.rgb - clean)[:, wire[0] > 0].abs().mean() < 0.03


def test_a_neighbor_is_found_and_never_copied(astronaut):
    source = Version.of(from_pil(astronaut))
    beside_her = torch.zeros(1, 512, 512)
    beside_her[:, 190:260, 300:350] = 1
    others = landmarks.other_subjects(source, Region(beside_her))
    assert others.at(source.size)[0, 330, 150] == 1 and others.at(source.size)[0, 40, 480] == 0

    ball, neighbor = disc(80, 75, 25), disc(125, 75, 30) * (1 - disc(80, 75, 25))
    photo = Picture(LAWN.lerp(RED, neighbor) * (1 - ball))
    hole = Hole.of(photo, Region(ball), others=Region(neighbor))
    filled = hole.filled(photo, 0).onto(photo.rgb)
    assert (filled[:1] > 0.6)[ball > 0].float().mean() < 0.01


@pytest.mark.parametrize("clouds", [0, 0.5])
def test_a_wider_canvas_has_no_ground_in_its_sky_and_no_seam(offline, clouds):
    sky = SKY + clouds * gaussian(GRAIN[None], 1.5)
    source = Version.of(Picture(sky.where(Y < 24, LAWN)))
    placed = Box(20, 60, 220, 210, Size(240, 210))
    result = source.edited(extended(source, placed, None)).full().rgb
    assert (result[2] - result[1])[:70].min() > 0.2
    assert (result[:, 50:60] - result[:, 60:61]).mean((1, 2)).abs().max() < 0.02


def test_a_pad_around_a_busy_picture_is_not_taken_for_noise(offline):
    busy = Image.fromarray(data.gravel()[:341]).convert("RGB")
    assert edit(busy, "pad to 1:1 with white").status == "done"


@pytest.mark.skipif(not Ocr.installed(), reason="needs the ocr extra")
def test_a_written_watermark_goes_and_a_sign_stays(rocket, offline):
    sign, font = rocket.convert("RGBA"), ImageFont.load_default(30)
    ImageDraw.Draw(sign).text((380, 120), "PAD 40", "yellow", font)
    mark = Image.new("RGBA", sign.size)
    ImageDraw.Draw(mark).text((180, 40), "© Jane Photo", (255, 255, 255, 130), font)
    trace = edit(Image.alpha_composite(sign, mark).convert("RGB"), "remove the watermark")
    assert trace.done, trace.summary
    apart = (from_pil(trace.image).rgb - from_pil(sign).rgb).abs()
    assert apart[:, 40:75, 180:365].max() < 0.15 and apart[:, 115:].max() == 0


def test_a_held_stick_and_the_tip_of_a_shadow_go_too():
    body, stick = disc(90, 70, 25), (((Y - 60).abs() < 1.5) & (X > 110) & (X < 165)).float()[None]
    tip = (((Y - 92).abs() < 2) & (X > 40) & (X < 85)).float()[None]
    photo = Picture((LAWN * (1 - 0.6 * tip)).lerp(color(0.9, 0.9, 0.8), stick).lerp(RED, body))
    assert Hole.of(photo, Region(body, rough=True)).mask[stick + tip > 0].all()


def test_spots_go_and_a_label_stays(offline):
    fruit, label = disc(100, 75, 65), disc(125, 90, 12)
    spots = disc(70, 50, 2) + disc(95, 110, 2.5) + disc(110, 40, 1.5)
    clean = (0.8 + 0.002 * Y * color(0.5, 0.2, -1.0) - 0.3 * fruit).lerp(RED, label) + 0.02 * GRAIN
    photo = to_pil(Picture(clean * (1 - 0.35 * gaussian(spots, 0.6))))
    trace = edit(photo, "remove the spots on the apple", mask=fruit[0].numpy())
    assert trace.status == "review", trace.summary
    assert (from_pil(trace.image).rgb - clean).abs().max() < 0.04


def test_a_print_goes_and_the_shirt_keeps_its_shading(offline):
    shirt, picture = disc(100, 75, 65), disc(95, 65, 18) + disc(105, 92, 6)
    clean = LAWN.lerp(0.9 - 0.0015 * X + 0.02 * GRAIN, shirt)
    photo = to_pil(Picture(clean.lerp(RED + GRAIN, picture).clamp(0, 1)))
    trace = edit(photo, "remove the print from the t-shirt", mask=shirt[0].numpy())
    assert (from_pil(trace.image).rgb - clean).abs().max() < 0.06, trace.summary


@pytest.mark.skipif(not DATA.exists(), reason="needs the benchmarks' data")
def test_a_cable_goes_and_the_edges_of_its_monitor_stay():
    photo = Image.open(DATA / "subjects/0262.jpg")
    changed = (np.array(edit(photo, "remove the black cable").image) != np.array(photo)).any(2)
    assert changed[:, :60].sum() > 500 and not changed[:, 90:330].any()


@pytest.mark.skipif(not (DATA.exists() and Ocr.installed()), reason="needs the data and OCR")
def test_a_monitor_that_ocr_reads_as_a_character_is_no_remnant_of_a_date_stamp():
    assert edit(Image.open(DATA / "subjects/0262.jpg"), "remove the date stamp").done
