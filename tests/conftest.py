import os

import pytest
import torch
from hypothesis import settings
from PIL import Image
from skimage import data

from comfyui_loupe.core.runtime import Runtime

# The tests make their tensors on the CPU. cases/test_on_a_gpu.py holds a GPU to the CPU's results.
Runtime.device = torch.device("cpu")
if not os.environ.get("LOUPE_TEST_GPU"):
    os.environ["CUDA_VISIBLE_DEVICES"] = "-1"  # for the commands that tests start, too

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cat():
    return Image.fromarray(data.chelsea())


@pytest.fixture(scope="session")
def astronaut():
    return Image.fromarray(data.astronaut())


@pytest.fixture(scope="session")
def coffee():
    return Image.fromarray(data.coffee())


@pytest.fixture(scope="session")
def rocket():
    return Image.fromarray(data.rocket())


@pytest.fixture
def offline(tmp_path, monkeypatch):
    """No network and no weights. Gives the empty folder in which models are looked for."""
    from huggingface_hub import constants

    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("LOUPE_MODELS", str(tmp_path / "models"))
    monkeypatch.setattr(Runtime, "_current", Runtime())
    return tmp_path / "models"
