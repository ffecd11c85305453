"""A small U-Net that tells how much of each pixel is one paint, given a rough mask of its thing.

`scripts/fit_unet.py` fits it, on Clothing Co-Parsing (Yang, Luo and Lin 2014) and on composites.
"""

from itertools import pairwise
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from ..runtime.weights import fitted_weights
from . import paint
from .affinity import color_odds
from .color import to_lab
from .spatial import gaussian
from .unet import applied

WEIGHTS_FILE = Path(__file__).with_name("paint_net.safetensors")
CUES, FINE = 16, 8
WIDTHS = (CUES, 24, 32, 48, 48)


class PaintNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        steps = list(pairwise(WIDTHS))
        self.down = nn.ModuleList(nn.Conv2d(fine, coarse, 2, 2) for fine, coarse in steps)
        self.across = nn.ModuleList(nn.Conv2d(coarse, coarse, 3, padding=1) for _, coarse in steps)
        self.narrow = nn.ModuleList(nn.Conv2d(coarse, fine, 1) for fine, coarse in steps[1:])
        self.up = nn.ModuleList(nn.Conv2d(fine, fine, 3, padding=1) for fine, _ in steps[1:])
        self.gains = nn.Conv2d(WIDTHS[1], 2 * FINE, 1)
        self.own = nn.Conv2d(CUES, FINE, 1)
        self.last = nn.Conv2d(FINE, FINE, 3, padding=1)
        self.out = nn.Linear(FINE, 1)

    def forward(self, cues: Tensor) -> Tensor:
        """(B, H, W) logits of the paint's share. The sides must divide by 16."""
        state, skipped = cues, []
        for down, across in zip(self.down, self.across, strict=True):
            state = down(state).relu_()
            state = state + across(state).relu_()
            skipped.append(state)
        for narrow, up, skip in list(zip(self.narrow, self.up, skipped, strict=False))[::-1]:
            state = skip + _doubled(narrow(state))
            state = state + up(state).relu_()
        # As in a guided filter, a share is a local, linear function of the pixel's own cues.
        gain, offset = map(_doubled, self.gains(state).chunk(2, 1))
        state = offset.addcmul(self.own(cues), 1 + gain)
        return self.out((state + self.last(state).relu_()).movedim(1, -1))[..., 0]


def _doubled(values: Tensor) -> Tensor:
    values = values.contiguous(memory_format=torch.channels_last)
    return F.interpolate(values, scale_factor=2, mode="bilinear")


def paint_cues(rgb: Tensor, inside: Tensor, old: Tensor, hint: Tensor | None) -> Tensor:
    """(CUES, H, W). `inside` is the boolean mask, and `hint` holds coarse logits of being paint."""
    lab, mask = to_lab(rgb), inside.float()
    certain, level = paint.certainty(lab, old), (lab[:1] + 16).log()
    own, (a, b) = certain * mask, old[1:] / (old[1:].norm() + 3)
    along, across = lab[1:2] * a + lab[2:] * b, lab[2:] * a - lab[1:2] * b
    purity = paint.purity(old)
    return torch.cat(
        [
            2 * gaussian(mask, 1.0) - 1,
            2 * gaussian(mask, 8.0) - 1,
            torch.zeros_like(mask) if hint is None else (hint / 3).tanh(),
            lab[:1] / 30 - 1.5,
            (lab[1:] / 15).asinh() / 2,
            2 * (level - (old[0] + 16).log()),
            (10 * (level - gaussian(level, 2.0))).asinh(),
            (along - old[1:].norm()) / (old[1:].norm() / 2 + 8),
            (across / 5).asinh() / 2,
            ((along / (lab[:1] + 16) - purity) / (purity / 2 + 0.08)).asinh(),
            (2 * purity).clamp(max=2).expand_as(mask) - 1,
            2 * certain - 1,
            2 * paint.likeness(lab, old) - 1,
            (color_odds(lab, own, 1 - own) / 3).tanh(),
            (color_odds(lab, mask, 1 - mask) / 3).tanh(),
        ]
    )


def paint_logits(cues: Tensor) -> Tensor:
    """(1, H, W), of each pixel's share of paint."""
    with torch.device("meta"):
        net = PaintNet()
    return applied(net, fitted_weights(WEIGHTS_FILE), cues)[None]
