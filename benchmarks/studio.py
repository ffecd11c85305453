"""The daily jobs: twelve photos each, to be judged by eye, and their cost.

Give parts as arguments to run only those. The sheets go to `benchmarks/results/`.
"""

import io
import sys
from collections.abc import Iterator

import corpus
import numpy as np
from PIL import Image
from scipy import ndimage
from skimage.data import astronaut
from speed_meter import cost_of, enlarged

from comfyui_loupe.core import edit, ground
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.tools.sky import Sky
from comfyui_loupe.core.traces.report.layout import column, row, tile

SHOT = "product shot on pure white, 600x600, with a 10% margin, same baseline, with a soft shadow"
PRODUCTS = (852, 881, 921, 937, 1035, 1058, 1081, 1118, 1136, 1402, 1467, 1486)
ROOM = "brighten the room but keep the windows"
RED_EYE = "remove the red eye"  # no photo here has any, so it is planted
NEW_SKY = "photos/21"  # a photo with a ground of its own

# A photo is a path, or a folder and a place in its sorted JPEGs.
SETS = {
    "products": [(f"subjects/{number}", SHOT) for number in PRODUCTS],
    "tone": [
        ("regions/000000056344.jpg", ROOM),
        ("regions/000000453634.jpg", "fix the yellow cast"),
        ("regions/000000538113.jpg", "make the greens less neon"),
        ("regions/000000054718.jpg", "remove the haze"),
        ("regions/000000344067.jpg", "make it brighter"),
        ("regions/000000434204.jpg", "fix the white balance"),
        ("regions/000000318080.jpg", "add clarity"),
        ("regions/000000491008.jpg", "deepen the blacks"),
        ("regions/000000253452.jpg", "brighten the whites"),
        ("regions/000000032773.jpg", "darken the top"),
        ("regions/000000180232.jpg", "lift the shadows"),
        ("regions/000000163840.jpg", "make the colors richer"),
    ],
    "recolor": [
        (name, f"change the color of the {wish}")
        for name, wish in (
            ("people/0129.jpg", "dress to burgundy"), ("people/0176.jpg", "coat to forest green"),
            ("people/0140.jpg", "trousers to navy"), ("subjects/433", "car to emerald green"),
            ("contests/106/source.jpg", "jacket to rust"), ("subjects/1191", "bowl to sage green"),
            ("subjects/137", "radio to cherry red"), ("subjects/1013", "mug to dusty pink"),
            ("subjects/937", "helmet to mustard yellow"), ("subjects/886", "motorcycle to blue"),
            ("subjects/1295", "cabinets to teal"), ("contests/076/source.jpg", "hair to auburn"),
        )
    ],
    "portraits": [
        ("subjects/301", "whiten his teeth"), ("subjects/618", "whiten his teeth"),
        ("subjects/1249", "reduce the redness"), ("subjects/1047", "reduce the redness"),
        ("subjects/323", RED_EYE), ("contests/076/source.jpg", RED_EYE),
        *((f"subjects/{n}", "lift the shadows on the face") for n in (1156, 1422)),
        ("contests/144/source.jpg", "reduce the shine"), ("subjects/149", "blur the background"),
        ("subjects/853", "brighten under the eyes"), ("subjects/904", "add color to the face"),
    ],
    "sky": [
        ("regions/000000436738.jpg", "make the sky bluer"),
        ("regions/000000532481.jpg", "make the sky bluer"),
        ("regions/000000478721.jpg", "make the sky bluer"),
        ("regions/000000359937.jpg", "make the sky a deeper blue"),
        ("subjects/1307", "make the sky a deeper blue"),
        ("regions/000000101787.jpg", "make the sky more dramatic"),
        ("subjects/1348", "make the sky more dramatic"),
        ("subjects/935", "make the sky more dramatic"),
        ("regions/000000466547.jpg", "replace the sky with a sunset sky"),
        ("subjects/1397", "replace the sky with a sunset sky"),
        ("regions/000000032773.jpg", "replace the sky with a blue sky"),
        ("regions/000000269314.jpg", "replace the sky"),
    ],
    "removal": [
        ("people/0013.jpg", "remove the motorcycle"), ("people/0027.jpg", "remove the car"),
        ("people/0029.jpg", "remove the people on the right"),
        ("people/0075.jpg", "remove the people in the background"),
        ("people/0074.jpg", "remove the chair"), ("subjects/0456.jpg", "remove the monitor"),
        ("subjects/0471.jpg", "remove the tennis ball"), ("subjects/0525.jpg", "remove the fly"),
        ("subjects/0703.jpg", "remove the watermark"),
        ("regions/000000128598.jpg", "remove the spots on the fruit"),
        ("people/0049.jpg", "take the print off the t-shirt"),
        ("subjects/0521.jpg", "extend the left side by 20%"),
    ],
    "perspective": [
        *((f"regions/{number:012}.jpg", "correct the perspective")
          for number in (802, 175364, 232357, 106235, 108548, 379349)),
        *((f"subjects/{number:04}.jpg", "correct the perspective")
          for number in (424, 360, 1295, 1194, 90)),
        ("regions/000000532481.jpg", "straighten the horizon"),
    ],
}  # fmt: skip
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
    if "." in name:
        return Image.open(corpus.DATA / name).convert("RGB")
    folder, place = name.split("/")
    if folder == "photos":
        return Image.open(corpus.DATA / folder / f"kodim{place}.png").convert("RGB")
    return Image.open(corpus.in_order(folder)[int(place)]).convert("RGB")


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
        measured = _as_measured(source, trace.image) if part == "products" else request
        yield f"{name}: {trace.status}; {measured}; {trace.review.text if trace.review else ''}"
        if len(pairs) % 4 == 0:
            saved = corpus.RESULTS / f"studio-{part}-{len(pairs) // 4}.png"
            column([row(pairs[-4:-2]), row(pairs[-2:])]).save(saved, compress_level=1)


def _as_measured(source: Image.Image, shot: Image.Image) -> str:
    """From the pixels alone. The product is all that is not white in a shot without the shadow."""
    bare = edit(source, SHOT.replace("a soft shadow", "no shadow")).image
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
