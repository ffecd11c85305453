import pytest
import torch

from comfyui_loupe.core.imaging.seams import bent, joined, taken

Y, X = torch.meshgrid(torch.arange(60.0), torch.arange(120.0), indexing="ij")
HOLE = (((X - 30).abs() < 12) & ((Y - 30).abs() < 18)).float()[None]


def shifted(down, across):
    return (torch.tensor([down, across]).view(2, 1, 1) * HOLE).long()


def test_beyond_its_sides_a_picture_is_mirrored():
    places = torch.tensor([[0, -1], [0, -3], [0, 120], [0, 122]])
    assert taken(X[None], places)[0].tolist() == [0, 2, 119, 117]


def test_a_piece_is_bent_until_its_curb_meets_the_picture():
    curb = (0.2 + 0.6 * (Y - 30).sigmoid()).expand(3, -1, -1)
    shifts = bent(curb, HOLE, HOLE > 0, shifted(3, 50))
    assert shifts[0, 30, 19:42].abs().max() < 0.6
    assert shifts[1, 30, 30] == pytest.approx(50, abs=0.5)


def test_a_piece_from_a_lighter_place_takes_the_light_of_its_own():
    wall = (0.4 + 0.002 * X).expand(3, -1, -1)
    filled = joined(wall, wall, 0 * HOLE, HOLE, HOLE, shifted(0, 50).float(), 2.0)
    assert (filled - wall).abs().max() < 0.02
