"""The stand-in must refuse and count, or the tests that run on it could not fail."""

import pytest
import torch
import torch.nn.functional as F
from stand_in_device import memory_allocated, stand_in

from comfyui_loupe.core.runtime import Runtime


@pytest.fixture
def log():
    with stand_in(mps=True) as log:
        yield log


@pytest.fixture
def ramp(log):
    return torch.arange(400.0, device=Runtime.current().device)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda ramp: ramp + torch.ones(400),
        lambda ramp: torch.stack([ramp[0], torch.tensor(1.0)]),
        lambda ramp: torch.ones(400)[ramp.long()],
        lambda ramp: ramp.numpy(),
        lambda ramp: ramp.normal_(generator=torch.Generator()),
        lambda ramp: ramp.long() @ ramp.long(),
        lambda ramp: F.interpolate(ramp.view(1, 1, 1, -1), (1, 2), mode="bilinear", antialias=True),
        lambda ramp: ramp.double(),
        lambda ramp: F.adaptive_avg_pool2d(ramp.view(1, 20, 20), 3),
    ],
)
def test_it_refuses(log, ramp, misuse):
    with pytest.raises((RuntimeError, TypeError)):
        misuse(ramp)
    assert len(log.refusals) == 1


@pytest.mark.parametrize(
    ("work", "causes"),
    [
        (lambda ramp: (ramp * torch.tensor(2.0) + 1).view(20, 20).T.sum(0), []),
        (lambda ramp: float(ramp.sum()), ["item"]),
        (lambda ramp: ramp[ramp > 3], ["mask"]),
        (lambda ramp: ramp.nonzero().tolist(), ["nonzero", "download"]),
        (lambda ramp: ramp[torch.tensor([0, 2])], ["upload"]),
        (lambda ramp: torch.ones(3).to(ramp.device, non_blocking=True), []),
    ],
)
def test_it_counts_waits(log, ramp, work, causes):
    work(ramp)
    assert [wait.cause for wait in log.waits] == causes


def test_it_counts_bytes_and_frees_them(log):
    start = memory_allocated()
    there = torch.ones(100).to(Runtime.current().device)
    assert there[:10].cpu().sum() == 10
    assert (log.uploaded, log.downloaded, memory_allocated() - start) == (400, 40, 400)
    del there
    assert memory_allocated() <= start


def test_it_leaves_the_runtime_as_it_was():
    runtime = Runtime.current()
    with stand_in():
        assert Runtime.current().device.type == "standin"
    assert Runtime.current() is runtime
    assert runtime.device.type == "cpu"
    assert not torch.accelerator.is_available()
