"""How well the built-in tools do on held-out photos and requests, and what they cost at 24 MP."""

import random
import re
import statistics
from collections.abc import Iterator
from pathlib import Path

import corpus
import torch
import torch.nn.functional as F
from PIL import Image
from speed_meter import cost_of, enlarged

from comfyui_loupe.core.imaging import color
from comfyui_loupe.core.imaging.lines import tilt
from comfyui_loupe.core.imaging.noise import noise_level
from comfyui_loupe.core.language.details import with_details
from comfyui_loupe.core.language.look_names import find_look
from comfyui_loupe.core.picture import Picture
from comfyui_loupe.core.picture.edits import Canvas
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.picture.region import Region
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.tools.blur import BlurEdit
from comfyui_loupe.core.tools.detail import Denoise, Sharpen
from comfyui_loupe.core.tools.filters import LookEdit
from comfyui_loupe.core.tools.frame.margin import extended
from comfyui_loupe.core.tools.frame.zoom import Zoom, box_at
from comfyui_loupe.core.tools.light import relit
from comfyui_loupe.core.tools.light.hours import TimeOfDay
from comfyui_loupe.core.tools.recolor import RecolorEdit
from comfyui_loupe.core.tools.reframes import Turn
from comfyui_loupe.core.tools.sample import sample
from comfyui_loupe.core.tools.sky_area import SkyArea
from comfyui_loupe.core.tools.text import Text
from comfyui_loupe.core.tools.tone_edit import ToneEdit
from comfyui_loupe.core.tools.white_balance import CAST_SHARE, neutralizing, scaled
from comfyui_loupe.core.values.canvas import placed_in, size_grown
from comfyui_loupe.core.values.task import Params, Task

Rows = Iterator[tuple[str, str]]


def leveling(photos: list[Picture]) -> Rows:
    errors = []
    for photo in photos:
        angle = random.uniform(2, 12) * random.choice((-1, 1))
        if (lean := tilt(Turn(angle).render(Canvas(photo)).rgb)) is not None:
            errors.append(abs(lean - angle))
    yield "turned by 2° to 12°: a tilt is given", f"{len(errors)} of {len(photos)}"
    near, far = sum(error <= 2 for error in errors), sum(error > 4 for error in errors)
    yield "  within 2°, over 4°, median error", f"{near}, {far}, {statistics.median(errors):.1f}°"


def white_balance(photos: list[Picture]) -> Rows:
    errors = []
    for photo in photos:
        rgb, gains = photo.rgb[:, ::4, ::4], (0.2 * torch.randn(3, 1, 1)).exp()
        cast = color.from_linear(color.to_linear(rgb) * gains / color.luminance(gains)).clamp(0, 1)
        balance = scaled(neutralizing(cast), CAST_SHARE["moderate"])
        labs = color.to_lab(torch.stack([cast, balance.map(cast)]))
        errors.append((labs - color.to_lab(rgb))[:, 1:].norm(dim=1).mean((1, 2)))
    before, after = torch.stack(errors).median(0).values
    yield "random cast: median a*b* error", f"{before:.1f} to {after:.1f}"


def denoising(photos: list[Picture]) -> Rows:
    for sigma in (10, 25):
        figures = []
        for photo in photos:
            noisy = (photo.rgb + sigma / 255 * torch.randn_like(photo.rgb)).clamp(0, 1)
            clean = Denoise.measured(noisy).render(Canvas(Picture(noisy))).rgb.clamp(0, 1)
            psnr = [-10 * (one - photo.rgb).square().mean().log10() for one in (noisy, clean)]
            figures.append([255 * noise_level(noisy), *psnr])
        level, before, after = torch.tensor(figures).mean(0)
        yield f"noise of σ {sigma}: measured; PSNR", f"{level:.1f}; {before:.1f} to {after:.1f} dB"


def styles() -> Rows:
    rows = corpus.read_rows("instructions/imgedit.jsonl")
    requests = [row["instruction"] for row in rows if row["type"] == "style"]
    for name, part in (("all", requests), ("held out", list(filter(corpus.held_out, requests)))):
        looks = [find_look(re.sub(r"^.*? into ", "", request)) for request in part]
        served = [look for look in looks if look]
        yield f"style requests served, {name}", f"{len(served)} of {len(part)} {set(served) or ''}"


def costs(photo: Path) -> Rows:
    source = Version.of(from_pil(enlarged(Image.open(photo), 24)))
    small, frame = source.preview(), source.size
    sky = Region(F.pad(torch.ones_like(small.rgb[:1, :200]), (0, 0, 0, small.size.height - 200)))
    wider = placed_in(frame, size_grown(frame, 1.2, ["left"]), ["left"])
    caption = with_details(
        Task("add_text", "", params=Params(text="Good morning", place="top"), source=source)
    )
    for edit in (
        ToneEdit(exposure=0.5),
        RecolorEdit.fitted(sample(small, None), "blue"),
        LookEdit("vintage"),
        LookEdit("cartoon"),
        BlurEdit(50),
        Turn(3),
        Sharpen(),
        Denoise(0.02, 0.02),
        relit(source, None, {"side"}, None),
        TimeOfDay("sunset", SkyArea.of(small, sky)),
        Zoom(box_at(frame, 2, None)),
        extended(source, wider, "patches"),
        *Text().propose(caption),
    ):
        cost = cost_of(source.edited(edit).full)
        pictures = cost.peak / source.full().rgb.nbytes
        yield f"24 MP, {edit.label}", f"{cost.seconds:.1f} s, {pictures:.1f} pictures of memory"


def main() -> None:
    random.seed(0)
    torch.manual_seed(0)
    paths = corpus.photos("regions", reported=True)
    photos = [from_pil(Image.open(path)) for path in paths]
    parts = leveling(photos), white_balance(photos), denoising(photos[:8]), styles()
    for rows in (*parts, costs(paths[0])):
        for name, figure in rows:
            print(f"{name:56}{figure}", flush=True)


if __name__ == "__main__":
    main()
