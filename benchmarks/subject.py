"""How well "remove the background" matches true masks, and whether it knows when it does not.

python benchmarks/subject.py [--tuning] [--sheet FILE.png]
"""

import argparse
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import corpus
import numpy as np
from PIL import Image
from scipy import ndimage

from comfyui_loupe.core import edit

# By name. The subject head was fitted on none of them, and the matte net on some mattes up to 15.
TUNING = {
    "mattes": [*range(1, 16, 2), 21],
    "people": range(161, 167),
    "subjects": range(1180, 1260),
}
SEEN = (852, 853, 881, 886, 904, 921, 937, 1013, 1035, 1047, 1058, 1081, 1118, 1136, 1156)
TUNING_JOBS = Path(__file__).with_name("everyday_tuning.yaml").read_text("utf-8")
UNSEEN = [n for n in range(800, 1180) if n not in SEEN and f"subjects/{n:04}" not in TUNING_JOBS]
REPORTED = {
    "mattes": (17, 19, 23, 25, 27),
    "people": range(167, 177),
    "subjects": [n for n in UNSEEN if corpus.held_out(f"{n:04}.jpg")][:60],
}
BAND = 5  # pixels around the true edge
POOR, GOOD = 0.7, 0.85  # IoU
CELL, ACROSS = 330, 3


class Result(NamedTuple):
    iou: float
    edge_error: float  # the mean absolute error of alpha
    status: str
    cutout: Image.Image


def photos(reported: bool) -> list[Path]:
    return [
        path
        for folder, numbers in (REPORTED if reported else TUNING).items()
        for path in corpus.in_order(folder)
        if int(path.stem) in numbers
    ]


def true_alpha(photo: Path) -> np.ndarray:
    values = np.array(Image.open(photo.with_suffix(".png")).convert("L"))
    return (values > 0).astype(float) if photo.parent.name == "people" else values / 255


def measure(photo: Path) -> Result:
    """A step that is not done leaves the picture opaque, and is measured like that."""
    trace, truth = edit(Image.open(photo), "remove the background"), true_alpha(photo)
    cutout = trace.image.convert("RGBA")
    alpha = np.array(cutout)[..., 3] / 255
    found, true = alpha > 0.5, truth > 0.5
    edge = (np.abs(truth - 0.5) < 0.48) | (true ^ ndimage.binary_erosion(true, border_value=1))
    error = np.abs(alpha - truth)[ndimage.binary_dilation(edge, iterations=BAND)].mean()
    return Result((found & true).sum() / (found | true).sum(), error, trace.status, cutout)


def sheet(results: list[Result]) -> Image.Image:
    """Each cut-out on black and on white."""
    page = Image.new("RGB", (2 * ACROSS * CELL, -(-len(results) // ACROSS) * CELL), "gray")
    for number, result in enumerate(results):
        for side, color in enumerate(("black", "white")):
            shown = Image.alpha_composite(
                Image.new("RGBA", result.cutout.size, color), result.cutout
            )
            shown.thumbnail((CELL, CELL))
            page.paste(shown, ((2 * (number % ACROSS) + side) * CELL, number // ACROSS * CELL))
    return page


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="use the photos that were tuned on")
    parser.add_argument("--sheet", type=Path, help="write the cut-outs to this picture")
    options = parser.parse_args()
    by_folder = defaultdict(list)
    for photo in photos(reported=not options.tuning):
        by_folder[photo.parent.name].append(one := measure(photo))
        print(f"{photo.parent.name}/{photo.name}  IoU {one.iou:.2f}  {one.status}", flush=True)
    results = [one for some in by_folder.values() for one in some]
    for name, some in (*by_folder.items(), ("all", results)):
        ious = np.array([one.iou for one in some])
        print(
            f"{name:10}{len(some):3} photos: mean IoU {ious.mean():.3f}, {(ious < 0.5).sum()} "
            f"under 0.5, edge error {np.mean([one.edge_error for one in some]):.3f}"
        )
    done = [one.iou for one in results if one.status == "done"]
    good = [one.status for one in results if one.iou > GOOD]
    print(f"done with IoU under {POOR}: {sum(iou < POOR for iou in done)} of {len(done)}")
    print(f"IoU over {GOOD} and done: {good.count('done')} of {len(good)}")
    if options.sheet:
        sheet(results).save(options.sheet)


if __name__ == "__main__":
    main()
