"""SigLIP 2: embeddings of pictures, patches and texts in one space."""

from collections.abc import Sequence
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import Tensor

from ..imaging.coordinates import Size
from ..imaging.spatial import resize
from ..runtime import remember
from .inputs import read_tokenizer
from .model import Model, halved

TEXT_TOKENS = 64  # it was trained on lower-case texts padded to this length, and reads the last


class Siglip(Model):
    role = "meaning"

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        from transformers import SiglipConfig, SiglipModel

        settings, _ = SiglipConfig.get_config_dict(folder)
        # The default ids of these two are CLIP's. They are never used, but draw a warning.
        text = settings["text_config"] | {"bos_token_id": None, "eos_token_id": None}
        config = SiglipConfig(text_config=text, vision_config=settings["vision_config"])
        self.net = SiglipModel.from_pretrained(folder, config=config, use_safetensors=True)
        self.tokenizer = read_tokenizer(folder, TEXT_TOKENS)
        self.tokenizer.enable_padding(length=TEXT_TOKENS)

    def embed_images(self, images: Sequence[Tensor]) -> Tensor:
        """(N, D) unit vectors for (3, H, W) sRGB pictures of any sizes."""
        side = self.net.config.vision_config.image_size
        pixels = torch.stack([self._pixels(rgb, Size(side, side)) for rgb in images])
        return self._pooled(self._tokens(pixels))

    def embed_thumbnail(self, rgb: Tensor) -> Tensor:
        """(D,), for a picture that has fewer pixels than the model was trained on."""
        return self._pooled(self._tokens(rgb[None].to(self.net.device) * 2 - 1))[0]

    def embed_tokens(self, rgb: Tensor) -> Tensor:
        """(n, n, D): the patches of a picture before they are pooled."""
        side = self.net.config.vision_config.image_size
        across = side // self.net.config.vision_config.patch_size
        return self._tokens(self._pixels(rgb, Size(side, side))[None]).view(across, across, -1)

    def pool(self, tokens: Tensor) -> Tensor:
        """(D,): the unit vector for any (N, D) of a picture's tokens."""
        return self._pooled(tokens[None])[0]

    def embed_texts(self, texts: Sequence[str]) -> Tensor:
        """(N, D) unit vectors."""
        ids = [self.tokenizer.encode(text.lower()).ids for text in texts]
        output = self.net.text_model(input_ids=torch.tensor(ids, device=self.net.device))
        return F.normalize(output.pooler_output, dim=-1)

    def embed_patches(self, rgb: Tensor, across: int) -> Tensor:
        """(D, across, across) unit vectors: what each patch would mean if it were pooled alone."""
        side = across * self.net.config.vision_config.patch_size
        tokens = self._tokens(self._pixels(rgb, Size(side, side))[None])
        return self._pooled(tokens.transpose(0, 1)).T.reshape(-1, across, across)

    def _tokens(self, pixels: Tensor) -> Tensor:
        with halved(pixels.device):
            output = self.net.vision_model(pixel_values=pixels, interpolate_pos_encoding=True)
        return output.last_hidden_state.float()

    def _pooled(self, tokens: Tensor) -> Tensor:
        return F.normalize(self.net.vision_model.head(tokens), dim=-1)

    def _pixels(self, rgb: Tensor, size: Size) -> Tensor:
        return resize(rgb, size).to(self.net.device) * 2 - 1


def text_vector(text: str) -> Tensor:
    """(D,), cached."""
    return remember(("text", text), lambda: Siglip.ready().embed_texts([text])[0])
