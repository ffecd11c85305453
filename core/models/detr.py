"""DETR: boxes for the 80 kinds of thing in COCO."""

import re
from pathlib import Path

import torch
from torch import Tensor

from .inputs import detector_pixels
from .model import Model

SHORT_SIDE, LONG_SIDE = 640, 1067  # the middle of the range of sizes that it was trained on
STRIDE = 32

# The checkpoint names its ResNet as timm does. These give the names of transformers' own ResNet.
_RENAMES = (
    (r"model\.conv1\.", "model.embedder.embedder.convolution."),
    (r"model\.bn1\.", "model.embedder.embedder.normalization."),
    (r"\.layer(\d)\.", lambda match: f".encoder.stages.{int(match[1]) - 1}.layers."),
    (r"\.conv(\d)\.", lambda match: f".layer.{int(match[1]) - 1}.convolution."),
    (r"\.bn(\d)\.", lambda match: f".layer.{int(match[1]) - 1}.normalization."),
    (r"\.downsample\.0\.", ".shortcut.convolution."),
    (r"\.downsample\.1\.", ".shortcut.normalization."),
)


class Detr(Model):
    role = "detector"

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        from safetensors.torch import load_file
        from transformers import DetrConfig, DetrForObjectDetection, ResNetConfig

        settings, _ = DetrConfig.get_config_dict(folder)
        config = DetrConfig(
            id2label=settings["id2label"],
            backbone_config=ResNetConfig(out_features=["stage4"]),
            backbone=None,
            use_timm_backbone=False,
            use_pretrained_backbone=False,
        )
        weights = {
            _renamed(name): values
            for name, values in load_file(folder / "model.safetensors").items()
            if not name.endswith("num_batches_tracked")
        }
        self.net, report = DetrForObjectDetection.from_pretrained(
            None, config=config, state_dict=weights, output_loading_info=True
        )
        if report["missing_keys"]:
            raise ValueError(f"no weights for {min(report['missing_keys'])}")

    def detect(self, rgb: Tensor) -> tuple[Tensor, dict[str, Tensor]]:
        """(Q, 4) corners from 0 to 1, and for each class the (Q,) chances that they hold one."""
        pixels = detector_pixels(rgb, SHORT_SIDE, LONG_SIDE, STRIDE).to(self.net.device)
        output = self.net(pixel_values=pixels)
        centers, sides = output.pred_boxes[0].chunk(2, -1)
        corners = torch.cat([centers - sides / 2, centers + sides / 2], -1).clamp(0, 1)
        chances = output.logits[0].softmax(-1)
        return corners, {name: chances[:, i] for i, name in self.net.config.id2label.items()}


def _renamed(name: str) -> str:
    for pattern, replacement in _RENAMES:
        name = re.sub(pattern, replacement, name)
    return name
