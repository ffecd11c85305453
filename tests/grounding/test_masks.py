import torch

from comfyui_loupe.core.grounding import masks
from comfyui_loupe.core.imaging.coordinates import Box, Size
from comfyui_loupe.core.imaging.masks import components, enclosed


def drawn(*rows):
    return torch.tensor([[mark == "#" for mark in row] for row in rows])


def test_a_hole_is_enclosed_and_a_notch_is_not():
    mask = drawn("###.#", "#.#.#", "#####")
    assert torch.equal(enclosed(mask) > 0, drawn(".....", ".#...", "....."))


def test_each_piece_has_its_own_mean():
    means = masks.piece_means(components(drawn("##.#")), torch.tensor([[1.0, 3, 0, 7]]))
    assert means.tolist() == [[2, 2, 0, 7]]


def test_only_a_wavering_mask_is_completed_and_only_in_its_box():
    box = Box(0, 0, 3, 1, Size(4, 1))
    wavering, firm = torch.tensor([[5, -0.5, -0.5, -0.5]]), torch.tensor([[5, 5, -1.2, -5]])
    assert torch.equal(masks.completed(wavering, box) > 0, drawn("###."))
    assert torch.equal(masks.completed(firm, box), firm)
