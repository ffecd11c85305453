"""Real pairs: how near `enhance` comes to a retoucher's version (FiveK) or a normal exposure (LOL).

The shipped networks were fitted on these pairs. So each third of them is enhanced with networks
that never saw it, which `scripts/fit_photo_priors.py` writes.
"""

import argparse
from collections import defaultdict

import numpy as np
from enhance_spoils import AUTOCONTRAST, FOLDS, delta_e, fold_file, real_pairs
from PIL import Image

from comfyui_loupe.core import enhance
from comfyui_loupe.core.search import priors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folds", type=int, nargs="+", default=range(FOLDS))
    results = defaultdict(list)
    for fold in parser.parse_args().folds:
        priors.PRIORS_FILE = fold_file(fold)
        priors.priors.cache_clear()
        for path in real_pairs()[fold::FOLDS]:
            target = path.with_name(path.name.replace("input.png", "target.jpg"))
            source, truth = (Image.open(one).convert("RGB") for one in (path, target))
            rivals = [change(source) for change in AUTOCONTRAST.values()]
            row = [delta_e(truth, one) for one in (source, enhance(source).image, *rivals)]
            results[path.name.partition("_")[0]].append(row)
            print(path.name, np.round(row, 1), flush=True)
    print("| Pairs | Count | Source | Loupe | Autocontrast's best | Ratio |")
    for name, rows in results.items():
        source, ours, *theirs = np.mean(rows, 0)
        figures = f"{source:.1f} | {ours:.1f} | {min(theirs):.1f} | {ours / min(theirs):.2f}"
        print(f"| {name} | {len(rows)} | {figures} |")


if __name__ == "__main__":
    main()
