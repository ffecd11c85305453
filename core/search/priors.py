"""What was fitted on good photos, by scripts/fit_photo_priors.py."""

from functools import cache
from pathlib import Path

from torch import Tensor

PRIORS_FILE = Path(__file__).with_suffix(".safetensors")


@cache
def priors(group: str) -> dict[str, Tensor]:
    """The tensors of one group, such as "corrector" or "prompts", on the CPU."""
    from safetensors.torch import load_file

    stored, prefix = load_file(PRIORS_FILE), f"{group}/"
    return {k.removeprefix(prefix): v.float() for k, v in stored.items() if k.startswith(prefix)}
