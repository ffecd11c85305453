"""How often "the <category>" is found on COCO photos, and an absent thing is said to be absent.

With --phrases: how often the things in `phrases.yaml`, which COCO has no class for, are found.

python benchmarks/grounding.py [--phrases] [--tuning] [--misses]
"""

import argparse
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import corpus
import numpy as np
import yaml
from PIL import Image, ImageDraw

from comfyui_loupe.core.grounding.find import find
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.picture.region import Region
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.values.doubt import DONE_CONFIDENCE

PHRASES = yaml.safe_load(Path(__file__).with_name("phrases.yaml").read_text("utf-8"))
LEAST_SHARE, RIGHT_IOU = 0.02, 0.5
# COCO does not label these. They are rare enough to be taken as absent from every photo.
RARE = (
    "tiger", "rocket", "windmill", "violin", "lighthouse", "pineapple", "snowman", "tractor",
    "butterfly", "piano", "rabbit", "tent", "balloon", "guitar", "pumpkin", "ladder",
)  # fmt: skip
INDOORS = {"toilet", "oven", "microwave", "refrigerator", "sink", "bed", "tv", "couch"}

Annotation = dict[str, Any]


class Coco:
    def __init__(self) -> None:
        data = json.loads((corpus.DATA / "regions" / "instances.json").read_text("utf-8"))
        names = {category["id"]: category["name"] for category in data["categories"]}
        files = {image["id"]: image["file_name"] for image in data["images"]}
        self.categories = sorted(names.values())
        self.photos: dict[str, dict[str, list[Annotation]]] = defaultdict(lambda: defaultdict(list))
        for one in data["annotations"]:
            self.photos[files[one["image_id"]]][names[one["category_id"]]].append(one)
        self.together = Counter((a, b) for seen in self.photos.values() for a in seen for b in seen)

    def single(self, path: Path) -> Iterator[tuple[str, np.ndarray]]:
        """The categories with one instance that is large enough, and its mask."""
        size = Image.open(path).size
        for name, (first, *others) in self.photos[path.name].items():
            large = first["area"] >= LEAST_SHARE * size[0] * size[1]
            if large and not others and not first["iscrowd"]:
                mask = Image.new("1", size)
                for polygon in first["segmentation"]:
                    ImageDraw.Draw(mask).polygon(polygon, fill=1)
                yield name, np.array(mask)

    def absent(self, path: Path) -> Iterator[tuple[str, str]]:
        """(row of the table, noun)"""
        present, chance = self.photos[path.name], random.Random(path.name)
        missing = [name for name in self.categories if name not in present]

        def plausibility(name: str) -> float:
            return sum(self.together[seen, name] / self.together[seen, seen] for seen in present)

        yield "absent: a random COCO class", chance.choice(missing)
        yield "absent: the COCO class likeliest in that scene", max(missing, key=plausibility)
        yield "absent: a thing outside COCO", chance.choice(RARE)
        if INDOORS & present.keys():
            yield "absent: sky or grass, indoors", chance.choice(("sky", "grass"))
        if "person" not in present:
            yield "absent: shirt or hat, with no person", chance.choice(("shirt", "hat"))


def iou(region: Region | None, version: Version, truth: np.ndarray) -> float:
    if region is None:
        return 0.0
    mask = (region.matte(version.full())[0] > 0.5).cpu().numpy()
    return (mask & truth).sum() / (mask | truth).sum()


def box_iou(edges: Sequence[float], boxes: Sequence[Sequence[int]]) -> float:
    """Of relative edges, with the box around all of `boxes`, which are in percent."""
    truth = np.array(boxes) / 100
    pair = np.array([edges, [*truth[:, :2].min(0), *truth[:, 2:].max(0)]])
    both = (pair[:, 2:].min(0) - pair[:, :2].max(0)).clip(0).prod()
    return float(both / ((pair[:, 2:] - pair[:, :2]).prod(1).sum() - both))


def phrases(part: str, misses: bool) -> None:
    counts = Counter[str]()
    for photo, listed in PHRASES[part].items():
        version = Version.of(from_pil(Image.open(corpus.DATA / photo)))
        for phrase, boxes in listed.items():
            region = find(version, phrase)
            box = region.box if region else None
            is_right = box and boxes and box_iou(box.relative_edges, boxes) >= RIGHT_IOU
            answer = "right" if is_right else "wrong" if region else "not found"
            counts[f"{'present' if boxes else 'absent'}: {answer}"] += 1
            if region and (region.chance or 0) >= DONE_CONFIDENCE:
                counts[f"rated as sure: {answer}"] += 1
            if misses and not is_right and (boxes or region):
                print(f"{photo}  {phrase}: {region and region.origin}", flush=True)
    for row, count in sorted(counts.items()):
        print(f"{row:30}{count:4}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="use the photos that were tuned on")
    parser.add_argument("--misses", action="store_true", help="list every wrong answer")
    parser.add_argument("--phrases", action="store_true", help="ask for things outside COCO")
    options = parser.parse_args()
    if options.phrases:
        phrases("tuning" if options.tuning else "reported", options.misses)
        return
    coco, rows, overlaps = Coco(), defaultdict(list), []

    def count(row: str, right: bool, path: Path, noun: str, region: Region | None) -> None:
        rows[row].append(right)
        if options.misses and not right:
            print(f"{path.name}  {row}  {noun}: {region and region.origin}", flush=True)

    for path in corpus.photos("regions", reported=not options.tuning):
        if not (singles := list(coco.single(path))):
            continue
        version = Version.of(from_pil(Image.open(path)))
        for name, truth in singles:
            region = find(version, f"the {name}")
            overlaps.append(iou(region, version, truth))
            count("present: IoU of 0.5 or more", overlaps[-1] >= RIGHT_IOU, path, name, region)
        for row, noun in coco.absent(path):
            region = find(version, f"the {noun}")
            count(row, region is None, path, noun, region)

    for row, results in sorted(rows.items()):
        print(f"{row:50}{sum(results):4} of {len(results):<4}{np.mean(results):6.1%}")
    print(f"{'present: mean IoU':50}{np.mean(overlaps):.3f}")


if __name__ == "__main__":
    main()
