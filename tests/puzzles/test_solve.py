import numpy as np
import puzzles_foreign as foreign
import pytest
from PIL import Image, ImageDraw

from comfyui_loupe.core import solve
from comfyui_loupe.core.puzzles.errors import NoSolution, NothingToSolve
from comfyui_loupe.core.puzzles.look import PATH_COLOR, QUEEN_COLOR
from comfyui_loupe.core.puzzles.making import lay_out, make_puzzle
from comfyui_loupe.core.puzzles.puzzle import SHAPES

REGIONS = np.reshape(lay_out("queens", 7, 0).regions, (7, 7))


def painted(image):
    """The pixels that the solver changed, all of which must have its ink's color."""
    before, after = np.asarray(image.convert("RGB")), np.asarray(solve(image).convert("RGB"))
    changed = (before != after).any(2)
    assert {tuple(color) for color in after[changed]} in ({PATH_COLOR}, {QUEEN_COLOR})
    return changed


def known(puzzle):
    return foreign.Drawn(puzzle.image, puzzle.cells.astype(np.int32), puzzle.solution)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("outside", ["white", "black"])
def test_it_draws_the_solution_and_touches_nothing_else(shape, outside):
    puzzle = make_puzzle(shape, 5, len(shape), outside)
    changed = painted(puzzle.image)
    assert known(puzzle).is_solved_by(changed)
    assert np.asarray(puzzle.image)[changed].min() > 100  # no wall, line or marker


@pytest.mark.parametrize("shape", SHAPES)
def test_it_reads_the_largest_as_a_small_jpeg(shape):
    drawn = known(make_puzzle(shape, 10 if shape == "queens" else 16))
    drawn = foreign.degraded(drawn, np.random.default_rng(0), (512, 512))
    assert drawn.is_solved_by(painted(drawn.image))


@pytest.mark.parametrize("shape", foreign.MAZE_SHAPES)
@pytest.mark.parametrize(
    "style",
    [
        {"wall": 1.2, "doors": True, "black": False, "screen": True},
        {"wall": 12, "marker": 1, "margin": 0, "doors": True, "screen": False},
        {"colors": ((20, 20, 20), (240, 240, 240)), "black": False, "screen": False, "marker": 0.6},
    ],
)
def test_it_reads_mazes_from_another_program(shape, style):
    drawn = foreign.maze(shape, np.random.default_rng(1), size=5, pitch=48, **style)
    assert drawn.is_solved_by(painted(drawn.image))


@pytest.mark.parametrize(
    "style",
    [
        {"palette": "pastel", "lines": "thick", "screen": True},
        {"palette": "vivid", "lines": "gaps", "screen": True},
        {"palette": "white", "lines": "thick", "screen": False},
    ],
)
def test_it_reads_boards_from_another_program(style):
    drawn = foreign.board(REGIONS, np.random.default_rng(3), pitch=50, **style)
    assert drawn.is_solved_by(painted(drawn.image))


@pytest.mark.parametrize("seed", range(4))
def test_a_marker_that_covers_a_wall_opens_no_way_through_it(seed):
    puzzle = make_puzzle("triangle", 6, seed, "white")
    image, route = puzzle.image.copy(), lay_out("triangle", 6, seed).route
    y, x = np.argwhere(puzzle.cells == route[0] + 1).mean(0)
    ImageDraw.Draw(image).ellipse((x - 39, y - 39, x + 39, y + 39), "red", "white")
    cells = set(np.unique(puzzle.cells[painted(image)]))
    assert cells | {route[0] + 1} == puzzle.solution


def test_a_route_does_not_cut_through_a_notch_of_the_outer_wall():
    puzzle = make_puzzle("triangle", 7, 10_000, "white")  # its two doors are side by side
    assert known(puzzle).is_solved_by(painted(puzzle.image))


def test_a_loose_inner_wall_is_not_taken_for_a_maze_on_a_page():
    puzzle = make_puzzle("circle", 7, 24)  # its doors are side by side, and open on a corner
    assert known(puzzle).is_solved_by(painted(puzzle.image))


def test_markers_on_either_side_of_a_slanted_wall_are_not_joined():
    puzzle = make_puzzle("triangle", 5, 11)
    assert known(puzzle).is_solved_by(painted(puzzle.image))


def test_a_green_start_and_a_transparent_ground_are_read():
    puzzle = make_puzzle("square", 4, outside="white")
    pixels = np.array(puzzle.image.convert("RGBA"))
    start = puzzle.cells == lay_out("square", 4, 0).route[0] + 1
    pixels[start & (pixels[..., 0] > pixels[..., 1])] = 0, 170, 0, 255
    pixels[pixels.min(2) == 255] = 0
    result = np.asarray(solve(Image.fromarray(pixels)))
    changed = (result != pixels).any(2)
    assert known(puzzle).is_solved_by(changed)
    assert (result[changed] == (*PATH_COLOR, 255)).all()


def test_queens_that_stand_already_are_kept():
    puzzle = make_puzzle("queens", 6)
    begun = puzzle.image.copy()
    begun.paste(puzzle.solved.crop((0, 0, 384, 128)))
    assert np.array_equal(solve(begun), puzzle.solved)
    with pytest.raises(NothingToSolve, match="solved already"):
        solve(puzzle.solved)


def test_a_photo_is_refused_even_with_markers(cat, coffee, rocket):
    marked = rocket.copy()
    foreign.mark(marked, (60, 60), (90, 560), 12, np.random.default_rng(0))
    for photo in (cat, coffee, marked):
        with pytest.raises(NothingToSolve, match="No maze or Queens board"):
            solve(photo)


@pytest.mark.parametrize("size", [(1, 1), (17, 4000), (300, 300)])
@pytest.mark.parametrize("color", ["black", "white", "red"])
def test_a_blank_is_refused(size, color):
    with pytest.raises(NothingToSolve):
        solve(Image.new("RGB", size, color))


def test_two_markers_on_a_bare_page_are_no_maze():
    page = Image.new("RGB", (400, 300), "white")
    ImageDraw.Draw(page).text((60, 130), "Neither of these is a maze", "black", font_size=22)
    foreign.mark(page, (100, 60), (200, 330), 12, np.random.default_rng(0))
    with pytest.raises(NothingToSolve):
        solve(page)


def test_a_maze_with_no_markers_is_told_so():
    pixels = np.array(make_puzzle("square", 5).image)
    pixels[pixels[..., 0] == 255] = 255
    with pytest.raises(NothingToSolve, match="red dot"):
        solve(Image.fromarray(pixels))


@pytest.mark.parametrize("shape", foreign.MAZE_SHAPES)
@pytest.mark.parametrize("screen", [False, True])
def test_a_way_round_the_outside_is_no_route(shape, screen):
    style = {"size": 5, "pitch": 40, "margin": 50, "doors": True, "black": False, "screen": screen}
    with pytest.raises(NoSolution, match="no route"):
        solve(foreign.maze(shape, np.random.default_rng(2), blocked=True, **style).image)


def test_a_board_with_no_solution_is_told_so():
    touching = np.repeat(np.arange(5), 5).reshape(5, 5)
    touching[:2] = 2
    touching[0, 0], touching[1, 1] = 0, 1
    rng = np.random.default_rng(0)
    with pytest.raises(NoSolution, match="5×5 Queens board has no solution"):
        solve(foreign.board(touching, rng).image)
    with pytest.raises(NoSolution, match="has 6 regions"):
        solve(foreign.board(REGIONS.clip(1), rng, lines="thin").image)
