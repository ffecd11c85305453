"""Whether verticals are upright, by projection profiles. The tool goes by edge segments."""

import torch
import torch.nn.functional as F
from torch import Tensor

from ...imaging import spatial
from ...imaging.color import luminance
from ...picture.version import Version
from ...values.doubt import UNMEASURED, Doubt
from ...values.record import Finding
from ..case import Case
from .check import check
from .findings import second_look
from .orientation import flip

PIXELS = 480 * 360
BORDER = 0.03  # frames and scan edges are upright whatever the scene does
FAINT = 0.02  # luma a pixel: stronger edges count no more than this one
ROWS = 4  # that are averaged first, for speed
FANS, LEANS = (-18, 18, 13), (-4.5, 4.5, 7)  # degrees: from, to, and how many are tried
# Of 46 corrected photos 38 reach this, and 11 do when the correction is off by 5°.
ALIGNED = 0.98
CONFIRMED = 0.92  # the chance that it is upright if both methods say so. Not fitted


@check("adherence")
def upright(case: Case) -> Finding:
    """Clutter misleads this method too often for it to fail a correction."""
    if unchanged := flip(case):
        return unchanged
    fit = _alignment(case.result)
    text = f"upright lines fit the edges {fit:.0%} as well as the best of any slanted lines"
    chance = CONFIRMED if fit >= ALIGNED else UNMEASURED
    return second_look(text, Doubt("The verticals may still lean.", chance, cause="level"))


def _alignment(version: Version) -> float:
    """How well the edges add up along parallel upright lines, against the best fan of lines."""
    luma = luminance(version.preview().resized(version.size.within(PIXELS)).flat).cpu()
    trim = round(BORDER * min(luma.shape[1:]))
    luma = spatial.gaussian(luma[:, trim : luma.shape[1] - trim, trim : luma.shape[2] - trim], 0.8)
    width, height = spatial.size_of(luma)
    edges = (luma.diff(prepend=luma[..., :1]) / FAINT).tanh()
    edges = F.avg_pool2d(edges, (ROWS, 1), ceil_mode=True)[None]
    x, y = spatial.centers(width, edges), spatial.centers(edges.shape[2], edges)[:, None]
    fans, leans = torch.linspace(*FANS), torch.linspace(*LEANS)

    def energies(fan: Tensor) -> Tensor:
        across = x + (leans[:, None, None] + fan * x / 2).deg2rad() * y * height / width
        grid = torch.stack([across, y.expand_as(across)], -1)
        drawn = F.grid_sample(edges.expand(len(leans), -1, -1, -1), grid, align_corners=False)
        return drawn.mean(2).square().sum((1, 2))

    energy = torch.stack([energies(fan) for fan in fans])
    return float(energy[len(fans) // 2, len(leans) // 2] / energy.max().clamp(min=1e-9))
