import io

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from skimage import data

from comfyui_loupe.core.imaging.keying import ink_alpha, is_flat_art
from comfyui_loupe.core.picture.pil import from_pil

LARGE, SIZE = (1600, 800), (400, 200)


def logo(draw, ink):
    draw.ellipse((100, 200, 500, 600), ink or "gold")
    draw.rectangle((240, 340, 360, 460), ink or "navy")
    draw.text((560, 280), "Boat", ink or "firebrick", ImageFont.load_default(260))


def signature(draw, ink):
    turns = np.linspace(0, 30, 400)
    points = zip(200 + 38 * turns + 90 * np.cos(turns), 400 + 150 * np.sin(turns), strict=True)
    draw.line(list(points), ink or "midnightblue", 10, "curve")


def diagram(draw, ink):
    draw.rectangle((100, 200, 600, 600), ink or "lavender", ink or "black", 10)
    draw.rectangle((1000, 200, 1500, 600), None, ink or "black", 10)
    draw.line((600, 400, 1000, 400), ink or "gray", 10)


def drawn(art, paper, ink=None):
    image = Image.new("RGB", LARGE, paper)
    art(ImageDraw.Draw(image), ink)
    return image.resize(SIZE, Image.BOX)


def scanned(image):
    """Unevenly lit, with grain, and saved as a JPEG."""
    light = np.linspace(0.95, 0.78, image.width)[:, None]
    grain = np.random.default_rng(0).normal(0, 2, (image.height, image.width, 1))
    file = io.BytesIO()
    Image.fromarray((np.array(image) * light + grain).clip(0, 255).astype("uint8")).save(
        file, "JPEG", quality=90
    )
    return Image.open(file)


@pytest.mark.parametrize(
    ("art", "paper", "spoil"),
    [
        (logo, "white", None),
        (logo, "black", None),
        (diagram, "white", None),
        (signature, "ivory", None),
        (signature, "white", scanned),
    ],
)
def test_all_the_ink_stays_with_soft_edges_and_no_paper(art, paper, spoil):
    image, truth = drawn(art, paper), np.array(drawn(art, "black", "white"))[..., 0] / 255
    rgb = from_pil(spoil(image) if spoil else image).rgb
    assert is_flat_art(rgb)
    alpha = ink_alpha(rgb)[0].numpy()
    assert alpha[truth == 1].mean() > 0.97 and alpha[truth == 0].mean() < 0.003
    assert np.abs(alpha - truth)[(truth > 0) & (truth < 1)].mean() < 0.15


def test_a_photographed_thing_on_white_is_not_flat_art():
    page = Image.new("RGB", (700, 500), "white")
    page.paste(Image.fromarray(data.coffee()).resize((300, 200)), (200, 150))
    assert not is_flat_art(from_pil(page).rgb)


def test_a_white_ball_on_white_is_not_flat_art():
    y, x = np.mgrid[-1:1:300j, -1:1:300j]
    shade = np.where(np.hypot(x, y) < 0.6, 1 - 0.3 * np.hypot(x + 0.3, y + 0.3) ** 2, 1)
    assert not is_flat_art(from_pil(Image.fromarray((shade * 255).astype("uint8"))).rgb)


def test_a_lettered_logo_with_a_shaded_emblem_is_flat_art():
    logo = Image.new("RGB", (400, 200), "white")
    draw = ImageDraw.Draw(logo)
    draw.rectangle((20, 20, 120, 120), "teal")
    logo.paste(Image.linear_gradient("L").resize((100, 40)).point(lambda v: v * 0.7), (20, 120))
    assert not is_flat_art(from_pil(logo).rgb)
    draw.text((140, 80), "Harbor Boats", "black", ImageFont.load_default(40))
    assert is_flat_art(from_pil(logo).rgb)
