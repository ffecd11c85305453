"""LaMa (Suvorov et al. 2022) or MAT (Li et al. 2022), from a user's file, through spandrel."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from ..errors import BadInput, Declined, ModelUnavailable, describe
from ..runtime import Runtime
from ..runtime.digest import digest

MAT_PACKAGE = "spandrel_extra_arches"  # ComfyUI uses it if it is there, but does not require it
MAT_KEY = "synthesis.first_stage."  # in the names of its weights


@dataclass(frozen=True, eq=False)
class Lama:
    net: Any  # spandrel's descriptor, which pads to the sizes that the network takes
    digest: str

    @classmethod
    def load(cls, path: Path) -> "Lama":
        """Only the file loaded last stays in memory."""
        if path.suffix != ".safetensors":
            raise BadInput(f"{path.name} could run code when loaded. Use a .safetensors file.")
        if not path.is_file():
            raise ModelUnavailable(f"{path} does not exist. Pick another LaMa file.")
        models = Runtime.current().models
        key = digest(str(path), path.stat().st_size, path.stat().st_mtime_ns)
        if cls not in models or models[cls].digest != key:
            models[cls] = cls(_read(path), key)
        return models[cls]

    @property
    def name(self) -> str:
        return str(self.net.architecture.name)

    def cpu(self) -> None:
        """The runtime asks this of every model that it keeps, to make room on a GPU."""
        self.net.model.cpu()

    def paint(self, rgb: Tensor, hole: Tensor, excluded: Tensor, seed: int) -> Tensor:
        """A `Painter`. It sees nothing of what is excluded."""
        Runtime.current().place(self.net.model)
        model, device = self.net.model, self.net.device
        with torch.no_grad(), torch.random.fork_rng(devices=[]):
            if hasattr(model, "z"):  # MAT draws a style, and drops pixels at random
                torch.default_generator.manual_seed(seed)
                model.z = torch.randn(model.z.shape).to(device)
            filled = self.net(rgb[None].to(device), excluded[None].to(device))
        return torch.where(hole > 0, filled[0].to(rgb), rgb)


def _read(path: Path) -> Any:
    from safetensors.torch import load_file

    try:
        from spandrel import MAIN_REGISTRY, ModelLoader
    except ImportError as error:
        raise Declined("LaMa needs spandrel: pip install spandrel") from error
    try:
        # Weights made under the host's inference mode could not be moved outside it.
        with torch.inference_mode(False):
            weights = load_file(path)
            is_mat = any(MAT_KEY in name for name in weights)
            registry = import_module(MAT_PACKAGE).EXTRA_REGISTRY if is_mat else MAIN_REGISTRY
            net = ModelLoader(registry=registry).load_from_state_dict(weights)
        if net.purpose != "Inpainting":
            raise ValueError(f"It is {net.architecture.name}, which does not fill holes.")
        return net.eval()
    except ImportError as error:
        raise ModelUnavailable(
            f"{path.name} is a MAT model, which ComfyUI cannot run by itself. Run `pip install "
            f"{MAT_PACKAGE}` in ComfyUI's Python (non-commercial use only), or use a LaMa file."
        ) from error
    except Exception as error:
        raise ModelUnavailable(
            f"{path.name} could not be loaded as LaMa or MAT. Pick another file. "
            f"({describe(error)})"
        ) from error
