"""Fills the margin around a picture, one side at a time.

A side copies only from near its own edge, and only colors that occur on that edge. So no ground
gets into the sky. Where the edge is plain, its colors simply run on: patches cannot continue a
gradient, and would draw a frame around the picture.
"""

import torch
import torch.nn.functional as F
from torch import Tensor

from .color import length, to_lab
from .patches import SURE, synthesize
from .rays import guessed
from .smoothing import smoothstep
from .spatial import bounds, dilate, erode, gaussian
from .spreading import spread

DEPTH, LEAST_DEPTH = 0.35, 24  # of the picture, and in pixels: how far in a side finds its patches
EDGE = 4  # pixels
UNLIKE = 14.0  # ΔE from every color of the edge
LEAST_USABLE = 0.25  # of that strip; with less, all of it is used
PLAIN = 0.011  # in sRGB: how far a plain edge departs from its own blur
CLEARANCE = 6  # pixels between what is plain and what is not, which patches bridge
SHADES = 0.15  # in sRGB: colors this near are evened out, so that no skyline bleeds into the sky
SOFTENING = (2.0, 6.0, 14.0, 30.0)  # σ along the edge; each takes over as far out as it is wide


def fill_margin(rgb: Tensor, hole: Tensor, excluded: Tensor, seed: int) -> Tensor:
    """A `Painter` for a hole that is all but a box."""
    if (box := bounds(hole == 0)) is None:
        return rgb
    avoid = excluded - hole
    values = torch.cat([rgb, avoid])[:, box.rows, box.columns]
    width, height = box.frame
    # Left and right come first, so that the sky and the ground then get the corners.
    for turns, room in (
        (-1, box.left),
        (1, width - box.right),
        (0, box.top),
        (2, height - box.bottom),
    ):
        if room:
            values = _raised(values.rot90(turns, (1, 2)), room, seed, turns % 2 == 1).rot90(
                -turns, (1, 2)
            )
    return values[:3].contiguous()


def _raised(values: Tensor, room: int, seed: int, is_side: bool) -> Tensor:
    """(4, H, W) colors and what not to copy, with `room` more rows at the top."""
    rgb, avoid = values[:, : max(LEAST_DEPTH, round(DEPTH * values.shape[1]))].split(3)
    plain = _is_plain(rgb).expand(1, room, -1)
    grain = (rgb - gaussian(rgb, 1.0))[:, : 3 * EDGE].mean(0).abs().quantile(0.5).clamp(max=PLAIN)
    noise = torch.randn(plain.shape, generator=torch.Generator().manual_seed(0)).to(rgb)
    canvas = torch.cat([(_run_on(rgb[:, :2], room) + 1.5 * grain * noise).clamp_(0, 1), rgb], 1)

    def level(known: Tensor, unknown: Tensor) -> tuple[Tensor, Tensor]:
        """A scene goes on level. Rays from one side would let a forest taper off into the sky."""
        edge = spread(known[:, room:], 1 - unknown[:, room:])[:, : 2 * EDGE]
        return torch.cat([_run_on(edge, room), known[:, room:]], 1), torch.full_like(unknown, SURE)

    if not plain.all():
        hole = F.pad((~plain).float(), (0, 0, 0, rgb.shape[1]))
        choices = avoid.maximum(_unlike_edge(rgb).float()), avoid, torch.zeros_like(avoid)
        unusable = next(one for one in choices if 1 - one.mean() > LEAST_USABLE)
        canvas = synthesize(
            canvas,
            hole,
            hole + F.pad(unusable, (0, 0, room, 0)),
            seed,
            level if is_side else guessed,
        )
    return torch.cat([F.pad(canvas[:, :room], (0, 0, 0, 0, 0, 1)), values], 1)


def _is_plain(rgb: Tensor) -> Tensor:
    """(1, 1, W), for each column of the top edge."""
    edge = gaussian(rgb[:, : 3 * EDGE], 0.8)
    rough = length(edge - gaussian(edge, 2.5)).amax(0)[None, None]
    return dilate(erode(rough < PLAIN, 3 * CLEARANCE), 2 * CLEARANCE)


def _run_on(rows: Tensor, room: int) -> Tensor:
    """The mean of the top edge's `rows`, ever smoother."""
    result = edge = gaussian(rows.mean(1, keepdim=True), 1.0)
    away = torch.arange(room, 0, -1, device=rows.device)[:, None]
    x = torch.arange(rows.shape[2], device=rows.device)
    unlike = (length(edge[:3] - edge[:3].mT) / SHADES).square()
    for sigma in SOFTENING:
        weights = (-((x - x[:, None]) / sigma).square() / 2 - unlike / 2).softmax(0)
        result = result.lerp(edge @ weights, smoothstep(away / (2 * sigma)))
    return result


def _unlike_edge(rgb: Tensor) -> Tensor:
    lab = to_lab(gaussian(rgb, 2.0))
    edge = lab[:, min(EDGE, lab.shape[1] - 1), ::EDGE]
    return torch.cdist(lab.flatten(1).T, edge.T).amin(1).view_as(lab[:1]) > UNLIKE
