import torch

from comfyui_loupe.core.imaging.matte_net import sky_matte


def scene():
    """A graded sky over dark ground, a tree of one-pixel twigs, and a wall of the sky's color."""
    alpha = torch.ones(1, 240, 320)
    alpha[:, 180:] = 0
    alpha[:, 80:180, 200:300:5] = 0
    alpha[:, 80:180:7, 200:300] *= 0.5
    paler = torch.linspace(0, 0.08, 240)[:, None]
    sky = torch.tensor([0.55, 0.7, 0.9])[:, None, None] + paler
    rgb = torch.tensor([0.1, 0.12, 0.08])[:, None, None].lerp(sky, alpha)
    rgb[:, 200:230, 20:80] = sky[:, 170:171]
    rough, porous = torch.ones_like(alpha), torch.zeros_like(alpha)
    rough[:, 178:] = rough[:, 78:, 198:302] = 0
    porous[:, 70:190, 190:310] = 1
    return rgb, rough, porous, alpha


def test_sky_shows_between_twigs_and_up_to_the_skyline_and_nowhere_else():
    rgb, rough, porous, alpha = scene()
    error = (sky_matte(rgb, rough, porous, porous) - alpha).abs()
    assert error[:, 80:180, 200:300].mean() < 0.08
    assert error[:, 170:190, :180].mean() < 0.03
    assert error[:, :70].max() == error[:, 195:].max() == 0


def test_far_from_the_open_sky_gaps_are_sought_only_where_they_are_possible():
    rgb, rough, porous, _ = scene()
    assert not sky_matte(rgb, rough, 0 * porous, 0 * porous)[:, 120:170, 230:270].any()


def test_a_paler_gap_low_in_a_tree_is_sky_and_a_pole_is_not():
    rgb, rough, porous, _ = scene()
    rgb[:, 130:170, 230:270] = torch.tensor([0.78, 0.86, 0.98])[:, None, None]
    rgb[:, :180, 100:106] = 0.25
    alpha = sky_matte(rgb, rough, porous, porous)
    assert alpha[:, 135:165, 235:265].min() > 0.9
    assert alpha[:, 10:170, 102:104].max() < 0.2


def test_a_white_post_and_a_faint_wire_stay_and_a_cloud_goes():
    rgb, rough, porous, _ = scene()
    rgb[:, 60:180, 100:102] = rgb[:, 20:50, 20:70] = 1
    rgb[:, 30, 120:] *= 0.88
    alpha = sky_matte(rgb, rough, porous, porous)
    assert alpha[:, 70:170, 100:102].max() < 0.2
    assert alpha[:, 30, 130:].max() < 0.92 and alpha[:, 25:45, 25:65].min() == 1


def test_a_window_with_the_skys_color_is_a_gap_and_a_shaded_wall_is_not():
    rgb, rough, porous, _ = scene()
    sky, rgb[:, 80:180, 30:150], rough[:, 80:, 30:150] = rgb.clone(), 0.2, 0
    rgb[:, 110:140, 45:70] = sky[:, 110:140, 45:70]
    rgb[:, 110:140, 90:140] = sky[:, 110:140, 90:140] * torch.linspace(0.8, 1.05, 50)
    alpha = sky_matte(rgb, rough, porous, torch.ones_like(porous))
    assert alpha[:, 112:138, 47:68].min() > 0.95 and not alpha[:, 110:140, 90:140].any()
