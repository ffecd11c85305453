"""A trace as a layered PSD file, to go on in Photoshop or Krita."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
from PIL import Image
from torch import Tensor

from ..errors import BadInput
from ..io.paths import written_whole
from ..picture import Picture
from ..picture.edits import Canvas, ColorEdit, Reframe
from ..picture.pil import to_pil
from ..picture.rendering import rendered
from ..picture.version import Edited, Version
from ..values.trace import Trace

MAX_SIDE = 30_000  # of the format
MAX_NAME = 100
LEVEL = 1 / 255


@dataclass(frozen=True)
class Layer:
    name: str
    rgb: Tensor
    mask: Tensor | None = None


def save_layers(trace: Trace, path: str | Path) -> None:
    """The source, and above it each step as a masked layer. It flattens to the result."""
    try:
        from psd_tools import PSDImage
    except ImportError:
        raise BadInput(
            "A PSD file needs an extra package. Run `pip install psd-tools` in ComfyUI's Python."
        ) from None
    result = trace.result.full()
    if max(result.size) > MAX_SIDE:
        raise BadInput(f"A PSD file holds {MAX_SIDE:,} pixels to a side. Resize the picture first.")
    psd, made = PSDImage.new("RGB" if result.alpha is None else "RGBA", result.size), []
    for layer in layers_of(trace):
        made.append(psd.create_pixel_layer(to_pil(Picture(layer.rgb))))
        made[-1].name = layer.name[:MAX_NAME]  # this sets the Unicode name too
        if layer.mask is not None:
            made[-1].create_mask(_gray(layer.mask))
    if result.alpha is not None:  # a layer cannot erase those below it, but a group's mask can
        psd.create_group(made, "Transparency").create_mask(_gray(result.alpha))
    # Its own `save` would composite the layers again, only to make this preview.
    psd.low_level.image_data = PSDImage.frompil(trace.image).low_level.image_data
    file = io.BytesIO()
    psd.low_level.write(file)
    with written_whole(Path(path)) as partial:
        partial.write_bytes(file.getbuffer())


def layers_of(trace: Trace) -> Iterator[Layer]:
    """Lowest first, and all in the result's frame. A step that only moves the frame has none."""
    versions = [trace.result]
    while isinstance(version := versions[0], Edited):
        versions.insert(0, version.parent)
    names = {s.result.digest: f"{s.task.step + 1}. {s.task.instruction}" for s in trace.steps[::-1]}
    below = _in_last_frame(versions[0].full(), versions[1:])
    yield Layer("Source", below)
    for number, version in enumerate(versions[1:], 1):
        assert isinstance(version, Edited)
        later = versions[number + 1 :]
        after = _in_last_frame(version.full(), later)
        rgb, mask = after, (after != below).any(0, keepdim=True).float()
        if mask.any():
            if unmasked := _unmasked(version, later):
                is_true = (below.lerp(*unmasked) - after).abs().amax(0, keepdim=True) < LEVEL
                rgb, mask = unmasked[0].where(is_true, after), unmasked[1].where(is_true, 1.0)
            yield Layer(names.get(version.digest, version.edit.label), rgb, mask)
        below = after


def _unmasked(version: Edited, later: list[Version]) -> tuple[Tensor, Tensor] | None:
    """A color edit of the whole frame, and its soft matte, which a retoucher can then repaint."""
    if not isinstance(version.edit, ColorEdit):
        return None
    before = version.parent.full()
    matte = torch.ones_like(before.rgb[:1])
    if version.area is not None:
        matte = version.area.matte(version.parent.scene.full())
    whole = _in_last_frame(rendered(version.edit, Canvas(before)), later)
    return whole, _in_last_frame(Picture(matte.expand(3, -1, -1)), later)[:1]


def _in_last_frame(picture: Picture, later: list[Version]) -> Tensor:
    for version in later:
        if isinstance(version, Edited) and isinstance(version.edit, Reframe):
            picture = rendered(version.edit, Canvas(picture))
        elif picture.size != version.size:  # its own layer covers all of this
            picture = picture.resized(version.size)
    return picture.rgb.clamp(0, 1)


def _gray(mask: Tensor) -> Image.Image:
    return Image.fromarray((mask[0] * 255).round().byte().cpu().numpy())
