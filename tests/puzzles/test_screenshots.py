"""What stands round a puzzle. The strict check shares the reader, so a known solution judges."""

from dataclasses import replace

import numpy as np
import puzzles_foreign as foreign
import pytest
from PIL import Image, ImageDraw

from comfyui_loupe.core import solve
from comfyui_loupe.core.puzzles.errors import NoSolution
from comfyui_loupe.core.puzzles.making import lay_out

DESK = (60, 64, 72)


def painted(image):
    return (np.asarray(image) != np.asarray(solve(image))).any(2)


def on_page(drawn, margin):
    page = Image.new("RGB", [side + 2 * margin for side in drawn.image.size], "white")
    page.paste(drawn.image, (margin, margin))
    return replace(drawn, image=page, cells=np.pad(drawn.cells, margin))


def crowded(shape, layout, *, blocked):
    """A maze with doors, and other things 14 pixels from its wall."""
    style = {"size": 5, "pitch": 30, "margin": 0, "doors": True, "black": False, "screen": False}
    drawn = foreign.maze(
        shape, np.random.default_rng(4), blocked=blocked, colors=((255,) * 3, (0,) * 3), **style
    )
    drawn = on_page(drawn, 100)
    pen, (width, height) = ImageDraw.Draw(drawn.image), drawn.image.size
    if layout == "buttons":
        for start in (56, height - 86):
            pen.rounded_rectangle((100, start, width - 100, start + 30), 12, DESK)
        for start in (56, width - 86):
            pen.rounded_rectangle((start, 100, start + 30, height - 100), 12, DESK)
    else:
        pen.rectangle((0, 0, width, height), outline=DESK, width=30)
        pen.rectangle((0.4 * width, 0, 0.6 * width, 86), DESK)
    return drawn


@pytest.mark.parametrize("shape", ["square", "circle"])
@pytest.mark.parametrize("layout", ["buttons", "card with a tab"])
def test_what_stands_beside_a_maze_is_no_wall_of_it(shape, layout):
    drawn = crowded(shape, layout, blocked=False)
    assert drawn.is_solved_by(painted(drawn.image))
    with pytest.raises(NoSolution):
        solve(crowded(shape, layout, blocked=True).image)


def test_buttons_below_two_neighboring_doors_open_no_way_round():
    drawn = foreign.maze("circle", np.random.default_rng([12, 3]))
    assert drawn.is_solved_by(painted(drawn.image))


@pytest.mark.parametrize("ruled", [True, False])
def test_a_margin_one_cell_wide_is_no_ring_of_cells(ruled):
    regions = np.reshape(lay_out("queens", 6, 1).regions, (6, 6))
    colors = np.uint8([Image.new("RGB", (1, 1), c).getpixel((0, 0)) for c in foreign.PASTELS])
    cells = np.arange(1, 37, dtype=np.int32).reshape(6, 6).repeat(48, 0).repeat(48, 1)
    pixels = colors[regions].repeat(48, 0).repeat(48, 1)
    if ruled:
        pixels[::48] = pixels[:, ::48] = pixels[-1] = pixels[:, -1] = 0
    drawn = on_page(foreign.Drawn(Image.fromarray(pixels), cells, regions=regions), 48)
    drawn.image.paste(DESK, (0, 0, 384, 44))
    drawn.image.paste(tuple(colors[0]), (0, 44, 44, 384))
    assert drawn.is_solved_by(painted(drawn.image))
