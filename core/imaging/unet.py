"""The small U-Net behind mattes and marks. `scripts/fit_unet.py` fits its weights."""

from itertools import pairwise
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch.func import functional_call

from ..runtime.weights import fitted_weights

FINE, WIDTHS = 16, (32, 48, 80, 112)  # channels at full size, and at each halving of it
STRIDE, HEADS = 2 ** len(WIDTHS), 2


class _Convolutions(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.first, self.last = (nn.Conv2d(width, width, 3, padding=1) for _ in range(2))

    def forward(self, state: Tensor) -> Tensor:
        return state + self.last(F.silu(self.first(state)))


class _Attention(nn.Module):
    """Lets a place take after the places that look like it, however far away."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.first, self.last = nn.Linear(width, 3 * width), nn.Linear(width, width)

    def forward(self, state: Tensor) -> Tensor:
        tokens = F.layer_norm(state.flatten(2).mT, state.shape[1:2])
        heads = self.first(tokens).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        mixed = F.scaled_dot_product_attention(*heads.unbind()).transpose(1, 2).flatten(2)
        return state + self.last(mixed).mT.unflatten(2, state.shape[2:])


class UNet(nn.Module):
    def __init__(self, inputs: int, outputs: int, depth: int) -> None:
        """`depth` counts the blocks at the coarsest size."""
        super().__init__()
        self.own = nn.Conv2d(inputs, FINE, 1)
        self.down = nn.ModuleList(
            nn.Sequential(nn.Conv2d(fine, coarse, 2, 2), _Convolutions(coarse))
            for fine, coarse in pairwise((inputs, *WIDTHS))
        )
        blocks = (_Attention, _Convolutions) * depth
        self.middle = nn.Sequential(*(block(WIDTHS[-1]) for block in blocks))
        self.narrow = nn.ModuleList(nn.Conv2d(coarse, fine, 1) for fine, coarse in pairwise(WIDTHS))
        self.up = nn.ModuleList(_Convolutions(width) for width in WIDTHS[:-1])
        self.gains = nn.Conv2d(WIDTHS[0], 2 * FINE, 1)
        self.across = nn.Conv2d(FINE, FINE, 3, padding=1)
        self.out = nn.Conv2d(FINE, outputs, 1)

    def forward(self, cues: Tensor) -> Tensor:
        """For (B, inputs, H, W) cues whose sides divide by STRIDE."""
        state, skipped = cues, []
        for down in self.down:
            skipped.append(state := down(state))
        state = self.middle(state)
        for narrow, up, skip in list(zip(self.narrow, self.up, skipped, strict=False))[::-1]:
            state = up(skip + F.interpolate(narrow(state), scale_factor=2))
        # As in a guided filter, the result is a local, linear function of a pixel's own cues.
        gain, offset = F.interpolate(self.gains(state), scale_factor=2).chunk(2, 1)
        state = offset + self.own(cues) * (1 + gain)
        return self.out(state + F.silu(self.across(state)))


def predicted(weights_file: Path, cues: Tensor) -> Tensor:
    """(outputs, H, W) for (inputs, H, W) cues of any size."""
    weights = fitted_weights(weights_file)
    depth = sum(name.startswith("middle") and name.endswith("last.bias") for name in weights) // 2
    with torch.device("meta"):
        net = UNet(len(cues), len(weights["out.bias"]), depth)
    return applied(net, weights, cues).contiguous()


def applied(net: nn.Module, weights: dict[str, Tensor], cues: Tensor) -> Tensor:
    """A U-Net's output for one picture's cues, which are padded to its stride."""
    height, width = cues.shape[1:]
    padded = F.pad(cues[None], (0, -width % STRIDE, 0, -height % STRIDE), mode="replicate")
    batch = padded.contiguous(memory_format=torch.channels_last)
    return functional_call(net, weights, (batch,))[0, ..., :height, :width]
