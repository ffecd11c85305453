"""What each part of the reward adds: `enhance` with that part at zero, scored by the true photo.

With a checkout of a520fb5 first on PYTHONPATH, it measures the blend that the ranker replaced.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

import corpus
import numpy as np
from enhance_spoils import SPOILS, delta_e
from PIL import Image

from comfyui_loupe.core import enhance
from comfyui_loupe.core.search import reward

IS_BLEND = hasattr(reward, "plain_parts")
SOURCES = ("plain_parts", "close_parts") if IS_BLEND else ("preview_parts",)
BLEND_PARTS = ("tone", "color", "clipping", "noise", "skin", "aesthetics", "quality", "steps")
PARTS = BLEND_PARTS if IS_BLEND else ("tone and color", "steps")


def without(part: str, parts_of: Callable[..., Any]) -> Callable[..., Any]:
    def zeroed(*args: Any, **keywords: Any) -> Any:
        parts = parts_of(*args, **keywords)
        for one in parts if IS_BLEND else [parts]:
            one.update({part: 0.0} if part in one else {})
        return parts

    return zeroed


def main() -> None:
    whole, errors = {name: getattr(reward, name) for name in SOURCES}, defaultdict(list)
    for path, spoil in zip(corpus.photos("regions", reported=True), SPOILS.values(), strict=False):
        photo = Image.open(path).convert("RGB").reduce(3)
        for part in ("nothing", *PARTS):
            for name, parts_of in whole.items():
                setattr(reward, name, without(part, parts_of))
            results = (enhance(source).image for source in (spoil(photo), photo))
            errors[part].append([delta_e(photo, result) for result in results])
    print("| Left out | Spoiled | Unspoiled |")
    for part, rows in errors.items():
        print("| {} | {:.2f} | {:.2f} |".format(part, *np.mean(rows, 0)))


if __name__ == "__main__":
    main()
