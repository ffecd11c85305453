"""A picture from an 8-bit file as its different colors, of which 24 MP hold about one million."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from .tiles import blank, strips

ON_A_LEVEL = 1e-4  # of a level: dividing by 255 in float32 is off by less


@dataclass(frozen=True, eq=False)
class Swatches:
    codes: Tensor  # (H, W) int32: each pixel as 0xRRGGBB
    used: Tensor  # (N,) the different codes

    @classmethod
    def of(cls, rgb: Tensor) -> "Swatches | None":
        """None for finer values, and off the CPU, where a pass over all pixels costs little."""
        if not rgb.is_cpu:
            return None
        codes = blank(rgb.shape[1:], rgb.device).view(torch.int32)
        seen = torch.zeros(1 << 24, dtype=torch.bool)
        for rows in strips(rgb):
            scaled = rgb[:, rows] * 255
            levels = scaled.round().clamp_(0, 255)
            if not scaled.sub_(levels).abs_().max() < ON_A_LEVEL:
                return None
            red, green, blue = levels
            codes[rows] = blue.add_(green, alpha=1 << 8).add_(red, alpha=1 << 16)
            seen.numpy()[codes[rows].long().numpy()] = True  # three times as fast as torch's
        return cls(codes, torch.from_numpy(seen.numpy().nonzero()[0]))

    @property
    def colors(self) -> Tensor:
        """(3, N, 1)."""
        return (
            torch.stack([self.used >> 16, self.used >> 8 & 255, self.used & 255])[..., None] / 255
        )

    def painted(self, colors: Tensor) -> Tensor:
        """The picture with new `colors` in place of its own."""
        places = np.empty(1 << 24, np.int32)
        places[self.used.numpy()] = np.arange(len(self.used))
        result = blank((3, *self.codes.shape), colors.device)
        codes, choices = self.codes.numpy(), colors.reshape(3, -1).numpy()

        def paint(rows: slice) -> None:  # NumPy gathers twice as fast as torch
            chosen = places.take(codes[rows], mode="wrap").astype(np.intp)
            for plane, choice in zip(result.numpy(), choices, strict=True):
                choice.take(chosen, mode="wrap", out=plane[rows])

        with ThreadPoolExecutor(torch.get_num_threads()) as pool:
            list(pool.map(paint, strips(result)))
        return result
