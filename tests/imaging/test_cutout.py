import pytest
import torch

from comfyui_loupe.core.imaging import spatial
from comfyui_loupe.core.imaging.coordinates import Size
from comfyui_loupe.core.picture import Picture
from comfyui_loupe.core.picture.cutout import Cutout
from comfyui_loupe.core.picture.sprites import Motion, moved_mask
from comfyui_loupe.core.tools.edge_faults import edge_doubts

FUR, GREEN = torch.tensor([0.5, 0.3, 0.2]), torch.tensor([0.1, 0.9, 0.2])
FIRM = torch.zeros(1, 4, 4)  # no chance of strands


def furry_ball(side):
    """On a green screen, and its true alpha."""
    y, x = torch.meshgrid(*[(torch.arange(side) + 0.5) / side - 0.5] * 2, indexing="ij")
    edge = 0.3 + 0.005 * torch.sin(60 * torch.atan2(y, x))
    alpha = ((edge - torch.hypot(x, y)) / 0.008 + 0.5).clamp(0, 1)[None]
    rough = (torch.hypot(x - 0.003, y) < 0.3).float()[None]
    return GREEN[:, None, None].lerp(FUR[:, None, None], alpha), alpha, rough


@pytest.mark.parametrize("side", [300, 900])
def test_a_rough_mask_becomes_the_true_edge_without_the_old_color(side):
    small, _, rough = furry_ball(300)
    rgb, alpha, rough_here = furry_ball(side)
    cutout = Cutout.of(small, rough, rough=True)
    lifted = cutout.lifted(Picture(rgb))
    assert (lifted.alpha - alpha).abs().sum() < 0.35 * (rough_here - alpha).abs().sum()
    edge = ((alpha > 0.1) & (alpha < 0.9) & (lifted.alpha > 0.1))[0]
    assert (lifted.rgb[1][edge] - FUR[1]).mean() < 0.15 * (rgb[1][edge] - FUR[1]).mean()
    inner = spatial.resize(cutout.touched.float(), Size(side, side))[0] < 1
    assert inner.sum() > 0.85 * alpha.sum() and (lifted.alpha[0, inner] == 1).all()
    assert torch.equal(lifted.rgb[:, inner], rgb[:, inner])


def test_a_strand_comes_back_and_a_notch_opens():
    _, alpha, rough = furry_ball(400)
    strand, gap = (0, 200, slice(322, 329)), (0, slice(199, 202), slice(81, 84))
    alpha[0, 200, 318:330], alpha[0, 198:203, 70:85] = 1, 0
    found = Cutout.of(GREEN[:, None, None].lerp(FUR[:, None, None], alpha), rough, rough=True).alpha
    assert rough[strand].mean() < 0.3 and found[strand].mean() > 0.8
    assert rough[gap].mean() > 0.7 and found[gap].mean() < 0.2


def test_twigs_behind_a_smooth_thing_are_not_taken_for_hair():
    _, _, ball = furry_ball(400)
    noise = torch.rand(1, 400, 400, generator=torch.Generator().manual_seed(0))
    twigs = spatial.dilate(noise > 0.97, 1).float()
    rgb = GREEN[:, None, None].lerp(FUR[:, None, None], ball.maximum(twigs))
    found = Cutout.of(rgb, ball, rough=True).alpha
    near = (spatial.dilate(ball, 10) > spatial.dilate(ball, 3)) & (twigs > 0)
    assert found[near].mean() < 0.03


def test_a_firm_edge_on_a_grainy_ground_is_a_smooth_line():
    mask = (torch.arange(400) < 200).float().expand(1, 400, 400)
    grain = torch.randn(1, 400, 400, generator=torch.Generator().manual_seed(0))
    ground = FUR[:, None, None] + 0.15 + 0.25 * spatial.gaussian(grain, 0.8)
    found = Cutout.of(ground.lerp(FUR[:, None, None], mask), mask, True, FIRM).alpha
    edge = found[0].sum(1)
    assert edge.diff().abs().max() < 0.3 and abs(edge.mean() - 200) < 1


def tilted_box(side, wobble=0.0):
    """The distance inside it, in shares of the side."""
    y, x = torch.meshgrid(*[(torch.arange(side) + 0.5) / side - 0.5] * 2, indexing="ij")
    depth = 0.3 - torch.maximum((0.96 * x + 0.28 * y).abs(), (0.96 * y - 0.28 * x).abs())
    return (depth + wobble * torch.sin(40 * torch.atan2(y, x)))[None]


def test_a_firm_thing_is_enlarged_with_straight_crisp_sides_and_no_fringe():
    alpha = (tilted_box(200) * 200 + 0.5).clamp(0, 1)
    rgb = spatial.gaussian(GREEN[:, None, None].lerp(FUR[:, None, None], alpha), 0.8)
    cutout = Cutout.of(rgb, (tilted_box(200, 0.005) > 0).float(), True, FIRM)
    lifted, depth = cutout.lifted(Picture(spatial.resize(rgb, Size(800, 800)))), tilted_box(800)
    mixed = depth[(lifted.alpha > 0.1) & (lifted.alpha < 0.9)] * 800
    assert mixed.quantile(0.95) - mixed.quantile(0.05) < 3  # pixels; the rough mask wobbles by 8
    assert (lifted.rgb[1] - FUR[1])[lifted.alpha[0] > 0.5].max() < 0.1


def test_each_fault_of_an_edge_raises_its_own_doubt():
    def doubted(shown, mask):
        rgb = GREEN[:, None, None].lerp(FUR[:, None, None], shown.float())
        doubts = edge_doubts(Cutout.of(rgb, mask.float(), True, FIRM), Picture(rgb))
        return {doubt.cause for doubt in doubts if doubt.chance < 0.8}

    box, with_crumb = tilted_box(256) > 0, tilted_box(256) > 0
    with_crumb[0, 5:25, 5:25] = True
    assert doubted(box, box) == set()
    assert doubted(with_crumb, with_crumb) == {"crumbs"}
    assert doubted(torch.ones_like(box), box) == {"edge_unseen"}


@pytest.mark.parametrize("size", [(1, 2), (2, 2), (3, 500)])
def test_a_tiny_picture_has_a_matte(size):
    mask = torch.zeros(1, *size)
    mask[..., : size[1] // 2] = 1
    assert torch.equal(Cutout.of(mask.expand(3, -1, -1), mask, rough=True).alpha.round(), mask)


def test_a_given_matte_is_taken_as_it_is():
    rgb, alpha, _ = furry_ball(200)
    assert torch.equal(Cutout.of(rgb, alpha, rough=False).lifted(Picture(rgb)).alpha, alpha)


@pytest.mark.parametrize(
    ("settings", "center", "size"),
    [
        ({"shift": (0.1, -0.2)}, (150, 30), (20, 10)),
        ({"scale": 2.0}, (160, 50), (40, 20)),
        ({"flip": "horizontal"}, (70, 50), (20, 10)),
        ({"degrees": 90}, (100, 80), (10, 20)),
        ({"degrees": -30}, (126, 35), (22, 18)),
    ],
)
def test_a_motion_takes_a_thing_where_it_says(settings, center, size):
    mask = torch.zeros(1, 100, 200)
    mask[:, 45:55, 120:140] = 1
    box = spatial.bounds(moved_mask(mask, Motion((0.5, 0.5), **settings)) > 0.5)
    assert box.center == pytest.approx(center, abs=1)
    assert box.size == pytest.approx(Size(*size), abs=2)
