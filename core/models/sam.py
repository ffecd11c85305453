"""SAM 2.1: masks from boxes and points."""

from pathlib import Path

import torch.nn.functional as F
from torch import Tensor

from ..imaging.coordinates import Size
from ..imaging.spatial import resize
from ..runtime import Runtime
from .inputs import standardize
from .model import Model, halved

# It sees every picture stretched to a square. The smaller fills its attention windows exactly,
# takes a third of the time, and costs a mask about 0.01 of IoU.
GPU_SIDE, CPU_SIDE = 1024, 672
MASK_SIDE = 256


class Sam(Model):
    role = "segmenter"

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        from transformers import Sam2Config, Sam2Model

        # The checkpoint is the video model's; read as a plain dict, it loads without a warning.
        settings, _ = Sam2Config.get_config_dict(folder)
        parts = ("vision_config", "prompt_encoder_config", "mask_decoder_config")
        config = Sam2Config(**{part: settings[part] for part in parts})
        self.side = GPU_SIDE if Runtime.current().gpu_gigabytes else CPU_SIDE
        config.prompt_encoder_config.image_size = self.side
        config.vision_config.backbone_feature_sizes = [[self.side // s] * 2 for s in (4, 8, 16)]
        self.net = Sam2Model.from_pretrained(folder, config=config, use_safetensors=True)

    def embed(self, rgb: Tensor) -> list[Tensor]:
        """The costly half, needed once for a picture."""
        pixels = standardize(resize(rgb, Size(self.side, self.side)).to(self.net.device))
        with halved(pixels.device):
            levels = self.net.get_image_embeddings(pixels)
        return [level.float().contiguous() for level in levels]

    def decode(
        self,
        embedding: list[Tensor],
        boxes: Tensor | None = None,
        points: Tensor | None = None,
        inside: Tensor | None = None,
        several: bool = False,
        hint: Tensor | None = None,
    ) -> tuple[Tensor, Tensor]:
        """Logits (N, K, 256, 256) over the whole picture and their expected IoU (N, K).

        A prompt is a row of `boxes` (N, 4) and of `points` (N, P, 2), both from 0 to 1, with the
        booleans `inside` (N, P). K is 1, or 3 with `several`: a part, a larger part, the whole.
        `hint` is the (h, w) logits of an earlier answer.
        """
        output = self.net(
            image_embeddings=embedding,
            input_boxes=None if boxes is None else boxes[None] * self.side,
            input_points=None if points is None else points[None] * self.side,
            input_labels=None if inside is None else inside[None].int(),
            input_masks=None if hint is None else hint[None, None],
            multimask_output=several,
        )
        logits = F.interpolate(output.pred_masks[0], MASK_SIDE, mode="bicubic")
        return logits, output.iou_scores[0]
