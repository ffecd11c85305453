import torch

from comfyui_loupe.core.imaging.shadows import contact_shadow

Y, X = torch.meshgrid(torch.arange(300), torch.arange(300), indexing="ij")


def ball(x, y, radius):
    return ((X - x) ** 2 + (Y - y) ** 2 < radius**2).float()[None]


def test_a_thing_at_the_back_stands_on_its_own_shadow():
    [shade] = contact_shadow(ball(90, 200, 50) + ball(200, 150, 50))
    assert shade[252, 90] > 0.3 and shade[202, 200] > 0.3
    assert shade[240, 200] < 0.02 and shade[:90].max() < 0.01


def test_a_high_handle_gets_no_contact_line():
    [shade] = contact_shadow(ball(120, 150, 90) + ball(235, 110, 20))
    assert shade[242, 120] > 0.3 and shade[132, 235] < 0.02


def test_nothing_casts_no_shadow():
    assert not contact_shadow(torch.zeros(1, 20, 20)).any()
