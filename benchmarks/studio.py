"""The daily jobs: up to twelve photos each, to be judged by eye, and their cost.

Give parts as arguments to run only those. The sheets go to `benchmarks/results/`.
"""

import io
import sys
from collections.abc import Iterator
from pathlib import Path

import corpus
import numpy as np
import yaml
from PIL import Image
from scipy import ndimage
from skimage.data import astronaut
from speed_meter import cost_of, enlarged

from comfyui_loupe.core import edit, ground
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.tools.sky import Sky
from comfyui_loupe.core.traces.report.layout import column, row, tile

ROOM = "brighten the room but keep the windows"
RED_EYE = "remove the red eye"  # no photo here has any, so it is planted
NEW_SKY = "photos/kodim21.png"  # a photo with a ground of its own

SETS = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))
COSTED = (
    "zoom out",
    "remove the noise",
    "remove the lighthouse",
    "make the sky more dramatic",
    "make the roof blue",
    ROOM,
    "product shot for amazon",
)
ON_A_PERSON = "make her suit blue", "whiten the teeth", "lift the shadows on the face"


def photo(name: str) -> Image.Image:
    return Image.open(corpus.DATA / name).convert("RGB")


def with_red_eyes(image: Image.Image) -> Image.Image:
    """A flash's glow in the darkest spot of each eye, through JPEG's coarse color."""
    rgb = np.asarray(image, float)
    eyes, count = ndimage.label(np.asarray(ground(image, "all eyes")) > 0.5)
    y, x = np.indices(eyes.shape)
    for number in range(1, count + 1):
        radius = 0.27 * np.sqrt((eyes == number).sum())
        blurred = ndimage.gaussian_filter(rgb.mean(2), radius)
        row, column = ndimage.minimum_position(blurred, eyes, number)
        glow = np.exp(-((np.hypot(y - row, x - column) / (1.2 * radius)) ** 4))
        rgb = rgb + glow[..., None] * (1 - rgb / 255) * (185, 12, 18)
    Image.fromarray(rgb.astype(np.uint8)).save(file := io.BytesIO(), "JPEG", quality=90)
    return Image.open(file)


def sheet(part: str) -> Iterator[str]:
    pairs, tools = [], [Sky(from_pil(photo(NEW_SKY)))]
    for name, request in SETS[part]:
        source = with_red_eyes(photo(name)) if request == RED_EYE else photo(name)
        trace = edit(source, request, tools=tools if "replace" in request else ())
        pairs.append(row([tile(source), tile(trace.image)]))
        measured = _as_measured(source, request, trace.image) if part == "products" else request
        yield f"{name}: {trace.status}; {measured}; {trace.review.text if trace.review else ''}"
    rows = [row(pairs[start : start + 2]) for start in range(0, len(pairs), 2)]
    for start in range(0, len(rows), 2):
        saved = corpus.RESULTS / f"studio-{part}-{1 + start // 2}.png"
        column(rows[start : start + 2]).save(saved, compress_level=1)


def _as_measured(source: Image.Image, request: str, shot: Image.Image) -> str:
    """From the pixels alone. The product is all that is not white in a shot without the shadow."""
    bare = edit(source, request.replace("a soft shadow", "no shadow")).image
    box = bare.convert("L").point(lambda level: level < 250).getbbox()
    left, top, right, bottom = box or (0, 0, 0, 0)
    share = max((bottom - top) / shot.height, (right - left) / shot.width)
    pixels = np.asarray(shot.convert("RGB"))
    darkest = min(side.min() for side in (pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]))
    return (
        f"{shot.width}×{shot.height}, share {share:.1%}, "
        f"baseline {1 - bottom / shot.height:.1%}, border from {darkest}"
    )


def costs() -> Iterator[str]:
    """Whole requests, from a picture to a picture: with grounding, checks and judging."""
    small, statuses = photo(NEW_SKY), list[str]()

    def run(request: str) -> None:
        trace = edit(large, request)
        statuses.append(f"{trace.status}, {trace.image.width}×{trace.image.height}")

    edit(small, "remove the lighthouse")  # loads the models
    for number, request in enumerate((*COSTED, *ON_A_PERSON)):
        large = enlarged(small if request in COSTED else Image.fromarray(astronaut()), 12, sigma=6)
        if request in ON_A_PERSON:  # so that no model's answer is cached
            large.paste((number, 0, 0), (0, 0, 20, 20))
        cost = cost_of(run, request)
        yield f"12 MP, {request}: {cost.seconds:.1f} s, {cost.peak / 1e9:.2f} GB, {statuses[-1]}"


def main() -> None:
    corpus.RESULTS.mkdir(exist_ok=True)
    for part in sys.argv[1:] or (*SETS, "costs"):
        for line in costs() if part == "costs" else sheet(part):
            print(line, flush=True)


if __name__ == "__main__":
    main()
