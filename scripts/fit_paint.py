"""Writes core/imaging/paint_net.safetensors, from the scenes of `paint_scenes.py`."""

import random
from itertools import islice

import numpy as np
import torch
import torch.nn.functional as F
from paint_scenes import Scenes
from safetensors.torch import save_file
from torch import Tensor

from comfyui_loupe.core.imaging import spatial
from comfyui_loupe.core.imaging.paint_net import CUES, WEIGHTS_FILE, PaintNet

SCENES, STEPS, BATCH, LEARNING_RATE = 3000, 4600, 3, 0.01
DECAY = 0.03
EDGE_WEIGHT, LEFTOVER_WEIGHT = 3.0, 0.6  # old color that is left shows more than a little spill


def made(scenes: Scenes, count: int) -> list[Tensor]:
    usable = (one for _ in range(10 * count) if (one := scenes.scene()) is not None)
    return [one.permute(1, 2, 0).half().contiguous() for one in islice(usable, count)]


def turned(scene: Tensor) -> Tensor:
    scene = scene.transpose(0, 1) if random.random() < 0.5 else scene
    return scene.flip([axis for axis in (0, 1) if random.random() < 0.5])


def loss_of(net: PaintNet, batch: Tensor) -> tuple[Tensor, Tensor]:
    """The loss, and the mean error of the share."""
    alpha, weight = batch[:, CUES:].float().contiguous().unbind(1)
    logits = net(batch[:, :CUES].float())
    edge = spatial.dilate(alpha, 1) - spatial.erode(alpha, 1)
    error = (logits.sigmoid() - alpha).abs()
    loss = F.binary_cross_entropy_with_logits(logits, alpha, reduction="none") + 2 * error
    emphasis = (1 + EDGE_WEIGHT * edge) * (1 + LEFTOVER_WEIGHT * alpha)
    return (loss * weight * emphasis).mean(), (error * weight).mean().detach()


def orthogonal(gradient: Tensor) -> Tensor:
    """Muon's step (Jordan et al. 2024). PyTorch's takes no convolutions, and is slow on a CPU."""
    matrix = gradient.flatten(1) / (gradient.norm() + 1e-9)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix.view(gradient.shape)


def fit(net: PaintNet, scenes: list[Tensor], steps: int, rate: float = LEARNING_RATE) -> None:
    net.to(memory_format=torch.channels_last)
    kernels = {one: torch.zeros_like(one) for one in net.parameters() if one.ndim == 4}
    adam = torch.optim.Adam([one for one in net.parameters() if one.ndim != 4], fused=True)
    errors = []
    for step in range(1, steps + 1):
        batch = torch.stack([turned(one) for one in random.sample(scenes, BATCH)]).movedim(-1, 1)
        loss, error = loss_of(net, batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(net.parameters(), 1.0, foreach=True)
        now = rate * min(step / 50, 1.02 - step / steps)
        adam.param_groups[0]["lr"] = now / 4
        adam.step()
        for kernel, momentum in kernels.items():
            assert kernel.grad is not None
            momentum.lerp_(kernel.grad, 0.07)
            kernel.data.mul_(1 - DECAY * now).sub_(
                now * orthogonal(momentum.lerp(kernel.grad, 0.07))
            )
        net.zero_grad()
        errors.append(float(error))
        if step % 200 == 0:
            print(f"step {step}: mean error of the share {np.mean(errors[-200:]):.4f}", flush=True)


def save(net: PaintNet) -> None:
    save_file({key: one.half().contiguous() for key, one in net.state_dict().items()}, WEIGHTS_FILE)


def main() -> None:
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(0)
    net = PaintNet()
    fit(net, made(Scenes(), SCENES), STEPS)
    save(net)


if __name__ == "__main__":
    main()
