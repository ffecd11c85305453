"""The base of every embedded model."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import ClassVar, TypeVar

import torch

from ..errors import ModelUnavailable, describe
from ..runtime import Runtime
from .catalog import catalog
from .files import locate

M = TypeVar("M", bound="Model")


class Model(torch.nn.Module):
    """A plain module around a library's model, which is what lets the host offload it.

    Subclasses import their library inside `__init__`, so that start-up pays for none of it.
    """

    role: ClassVar[str]  # a key of `choices` in models.yaml
    working_gigabytes: ClassVar[float] = 1.5  # Grounding DINO's activations, the largest, take 1.25

    def __init__(self, folder: Path) -> None:
        super().__init__()

    @classmethod
    def ready(cls: type[M]) -> M:
        """The one copy, on the device. Call it before each use: the host may have offloaded it."""
        runtime = Runtime.current()
        runtime.check_cancelled()
        if cls not in runtime.models:
            entry = catalog().choose(cls.role, runtime.gpu_gigabytes)
            folder = locate(entry)
            try:
                # Weights made under the host's inference mode could not be moved outside it.
                with torch.inference_mode(False), _no_progress_bar():
                    runtime.models[cls] = cls(folder).eval().requires_grad_(False)
            except ImportError as error:
                raise ModelUnavailable(
                    f"The model {entry.repo} needs a newer transformers. Run "
                    f"`pip install -U transformers` in ComfyUI's Python. ({describe(error)})"
                ) from error
            except Exception as error:
                raise ModelUnavailable(
                    f"The model {entry.repo} in {folder} could not be loaded. Delete that folder "
                    f"to have it downloaded again. ({describe(error)})"
                ) from error
        runtime.place(runtime.models[cls])
        return runtime.models[cls]


def halved(device: torch.device) -> AbstractContextManager[object]:
    """Runs a picture's encoder in bfloat16, on a device that is faster at it."""
    is_faster = Runtime.current().has_bfloat16
    return torch.autocast(device.type, torch.bfloat16) if is_faster else nullcontext()


@contextmanager
def _no_progress_bar() -> Iterator[None]:
    """Transformers draws one for the second that loading takes, even into a pipe."""
    from transformers.utils import logging

    was_enabled = logging.is_progress_bar_enabled()
    if was_enabled:
        logging.disable_progress_bar()
    try:
        yield
    finally:
        if was_enabled:
            logging.enable_progress_bar()
