"""Fits one of the small U-Nets, and writes core/imaging/NAME_net.safetensors.

Worker processes make scenes all the while, and each batch is drawn from the latest of them.
"""

import argparse
import random
import time
from importlib import import_module
from multiprocessing import Pool
from pathlib import Path
from threading import Thread
from types import ModuleType
from typing import cast

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

FOLDER = Path(__file__).parents[1] / "core" / "imaging"
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
DECAY, MOMENTUM, WARM_UP = 0.03, 0.07, 60


def made(job: tuple[str, int]) -> np.ndarray:
    name, seed = job
    for set_seed in (random.seed, np.random.seed, torch.manual_seed):
        set_seed(seed)
    return import_module(f"scenes.{name}").scene().nan_to_num().half().numpy()


class Scenes:
    """The latest scenes, on the device."""

    def __init__(self, name: str, workers: int, kept: int, seed: int) -> None:
        self.pool, self.count = Pool(workers), 0
        jobs = ((name, number) for number in range(seed * 10**7, (seed + 1) * 10**7))
        self.stream = self.pool.imap_unordered(made, jobs, 4)
        self.kept = torch.empty(kept, *next(self.stream).shape, dtype=torch.half, device=DEVICE)
        Thread(target=self._collect, daemon=True).start()

    def _collect(self) -> None:
        for scene in self.stream:
            self.kept[self.count % len(self.kept)] = torch.from_numpy(scene)
            self.count += 1

    def sample(self, count: int) -> Tensor:
        while self.count < 2 * count:
            time.sleep(0.1)
        chosen = torch.randint(min(self.count, len(self.kept)), (count,), device=DEVICE)
        return self.kept[chosen].flip([-1] * random.randrange(2)).float()


def orthogonal(gradients: list[Tensor]) -> Tensor:
    """Muon's step (Jordan et al. 2024), for kernels of one shape. PyTorch's takes no kernels."""
    matrix = torch.stack(gradients).flatten(2)
    matrix = (matrix / (matrix.norm(dim=(1, 2), keepdim=True) + 1e-9)).bfloat16()
    for _ in range(5):
        square = matrix @ matrix.mT
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix.float().unflatten(2, gradients[0].shape[1:])


def fit(net: nn.Module, task: ModuleType, scenes: Scenes, options: argparse.Namespace) -> None:
    def loss_of(cues: Tensor, truth: Tensor) -> Tensor:
        with torch.autocast(DEVICE.type, torch.bfloat16):
            output = net(cues.contiguous(memory_format=torch.channels_last))
        return task.loss(output.float(), truth)

    kernels: dict[torch.Size, dict[Tensor, Tensor]] = {}
    for name, one in net.named_parameters():
        if one.ndim > 1 and name != "out.weight":
            kernels.setdefault(one.shape, {})[one] = torch.zeros_like(one)
    rest = [one for one in net.parameters() if one not in kernels.get(one.shape, {})]
    adam, losses = torch.optim.Adam(rest, betas=(0.9, 0.98), fused=True), []
    start = time.monotonic()
    while (left := 1 - (time.monotonic() - start) / 60 / options.minutes) > 0:
        loss = loss_of(*(one.contiguous() for one in task.batch(scenes.sample(options.batch))))
        loss.backward()
        losses.append(loss.detach())
        torch.nn.utils.clip_grad_norm_(net.parameters(), 1.0, foreach=True)
        rate = options.rate * min(len(losses) / WARM_UP, 1, 1.3 * left)
        adam.param_groups[0]["lr"] = rate / 4
        adam.step()
        for group in kernels.values():
            pairs = ((mean, cast(Tensor, kernel.grad)) for kernel, mean in group.items())
            ahead = [mean.lerp_(new, MOMENTUM).lerp(new, MOMENTUM) for mean, new in pairs]
            for kernel, step in zip(group, orthogonal(ahead), strict=True):
                kernel.data.mul_(1 - DECAY * rate).sub_(step, alpha=rate)
        net.zero_grad()
        if len(losses) % 300 == 0:
            mean = torch.stack(losses[-300:]).mean()
            print(f"step {len(losses)}, {scenes.count} scenes, {left:.0%} left: {mean:.4f}")
            save(net, options.out)


def save(net: nn.Module, path: Path) -> None:
    save_file({key: one.half().contiguous() for key, one in net.state_dict().items()}, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=("marks", "matte", "paint"))
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--workers", type=int, default=6)
    parser.add_argument("--kept", type=int, default=8000, help="scenes, of up to 2.5 MB each")
    parser.add_argument("--batch", type=int, default=48)
    parser.add_argument("--rate", type=float, default=0.002)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="go on from these weights")
    parser.add_argument("--out", type=Path)
    options = parser.parse_args()
    options.out = options.out or FOLDER / f"{options.name}_net.safetensors"
    torch.set_num_threads(1)
    torch.backends.cudnn.benchmark = True
    task = import_module(f"scenes.{options.name}")
    task.load()
    scenes = Scenes(options.name, options.workers, options.kept, options.seed)
    net = task.network()
    for name, values in net.named_parameters():
        values.data *= 0.1 if "last" in name else 1  # each block starts near the identity
    if options.start:
        net.load_state_dict(load_file(options.start))
    fit(net.to(DEVICE, memory_format=torch.channels_last), task, scenes, options)
    save(net, options.out)
    scenes.pool.terminate()


if __name__ == "__main__":
    main()
