"""`loupe edit` on 24 MP files, from start to exit: `python benchmarks/command.py`.

The peer is a process that imports PyTorch and copies the picture with Pillow, in 8 bits, and edits
nothing. Times are the processor's, the best of `--runs`. It needs Linux or macOS.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import tifffile
from PIL import Image
from skimage import data

REQUEST = "brighter, more contrast, warmer, more saturated"
COMMAND = "import sys; from comfyui_loupe.core.cli import main; sys.exit(main())"
PEER = "import sys, torch; from PIL import Image; Image.open(sys.argv[1]).save(sys.argv[2])"


def make_photos(folder: Path) -> None:
    """Enlarged, and then given a sensor's noise."""
    smooth = np.asarray(Image.fromarray(data.rocket()).resize((6000, 4000)), np.int32) * 257
    noise = np.random.default_rng(0).integers(-600, 600, smooth.shape, np.int32)
    deep = (smooth + noise).clip(0, 0xFFFF).astype(np.uint16)
    tifffile.imwrite(folder / "in.tif", deep, photometric="rgb")
    Image.fromarray((deep >> 8).astype(np.uint8)).save(folder / "in.jpg", quality=92)


def seconds(script: str, *arguments: object) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    command = [sys.executable, "-I", "-c", script, *map(str, arguments)]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return spent() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=2)
    runs = range(parser.parse_args().runs)
    with tempfile.TemporaryDirectory() as name:
        make_photos(folder := Path(name))
        for read, written in (("jpg", "jpg"), ("jpg", "png"), ("tif", "tif")):
            source, result = folder / f"in.{read}", folder / f"out.{written}"
            edit = "edit", source, REQUEST, "-o", result, "--overwrite"
            own = min(seconds(COMMAND, *edit) for _ in runs)
            peer = min(seconds(PEER, source, result) for _ in runs)
            print(f"{read} to {written}: {own:.1f} s, {own / peer:.2f} times the peer", flush=True)


if __name__ == "__main__":
    main()
