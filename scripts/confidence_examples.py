"""Examples for `fit_confidence.py`: each second look's evidence on real results, with the truth.

Regions and leftovers have a known truth. The other results are model-labelled, by eye,
in `confidence_labels.yaml`.
"""

import json
import random
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import fill_examples
import numpy as np
import torch
from PIL import Image, ImageDraw

from comfyui_loupe.core.errors import Declined
from comfyui_loupe.core.grounding import masks
from comfyui_loupe.core.grounding.features import GRID, ImageFeatures
from comfyui_loupe.core.grounding.find import Locator, find, segment
from comfyui_loupe.core.grounding.instances import Instance
from comfyui_loupe.core.grounding.resolve import best_guess
from comfyui_loupe.core.grounding.subject import readings
from comfyui_loupe.core.grounding.subject_evidence import overlap
from comfyui_loupe.core.imaging import spatial
from comfyui_loupe.core.imaging.coordinates import Box
from comfyui_loupe.core.imaging.profiles import horizon, lean_of_edges
from comfyui_loupe.core.language.details import with_details
from comfyui_loupe.core.language.noun_phrase import parse_phrase
from comfyui_loupe.core.picture.pil import from_pil, to_pil
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.tools.reframes import Turn
from comfyui_loupe.core.values.phrase import Mention
from comfyui_loupe.core.values.task import Task
from comfyui_loupe.core.verify.checks.subject import subject_evidence
from comfyui_loupe.core.verify.leftovers import (
    counted_mention,
    leftover_evidence,
    leftovers,
)
from comfyui_loupe.core.verify.level_evidence import level_evidence
from comfyui_loupe.core.verify.pictures import close_up_box
from comfyui_loupe.core.verify.region_evidence import LOOKS

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))
import corpus
import subject

STORE = corpus.RESULTS / "confidence"
RIGHT_IOU = 0.75  # apart from the cells on the true outline, since polygons are rough
UNCLEAR = ("dining table", "bowl")  # COCO draws them with and without what they hold
MIN_SHARE, MAX_REMOVED, MIN_LEFT = 0.003, 0.1, 0.001  # of the picture
RIGHT_LEAN = 1.0  # degrees
MAX_PHRASES, MAX_GARMENTS, MAX_FILLS = 4, 3, 2  # for each photo
GARMENTS = ("hair", "dress", "jeans", "pants", "skirt", "coat", "jacket", "sweater", "hat", "scarf")
# Most COCO photos are cluttered rooms, where hardly a fill is right. These add open ground.
OUTDOORS = {
    "bird",
    "kite",
    "boat",
    "sheep",
    "cow",
    "horse",
    "surfboard",
    "skis",
    "frisbee",
    "bench",
}
AT_SEA = {"kite", "boat", "surfboard"}  # often with a horizon
MORE_THINGS = (99053, 106499, 116270, 158227, 160012, 166918, 241668, 253956, 463557, 519208)
SCENES = (
    *(f"regions/{n:012}.jpg" for n in (802, 106235, 108548, 117645, 175364, 188421, 196611)),
    *(f"regions/{n:012}.jpg" for n in (232357, 261712, 275791, 379349, 408805, 436738, 466547)),
    *(f"photos/kodim{number:02}.png" for number in (9, 13, 19, 21)),
    *(f"subjects/{name}" for name in ("1480.jpg", "1397.jpg", "1492.jpg")),
)
SURFACES = "sky water grass trees snow road mountains building wall floor ceiling cabinets"
PEOPLE = slice(160, 184)  # the part heads were not fitted on these

MAX_WRONG = 0.06  # of a subject, beyond a cell from its outline

Example = dict[str, Any]
Things = dict[str, list[torch.Tensor]]  # each instance's mask on the grid, the largest first


def all_examples() -> Iterator[Example]:
    for sort, path in samples():
        about = {"photo": path.name, "held_out": corpus.held_out(path.name)}
        yield from (about | one for one in examples(sort, path))


def samples() -> Iterator[tuple[str, Path]]:
    for reported, (mixed, outdoors, levels) in ((False, (16, 12, 45)), (True, (0, 0, 24))):
        photos = corpus.photos("regions", reported=reported)
        open_air = [path for path in photos[mixed:] if OUTDOORS & _annotations(path).keys()]
        for path in photos[:mixed] + open_air[:outdoors]:
            yield from (("things", path), ("fills", path))
        at_sea = [path for path in photos[levels:] if AT_SEA & _annotations(path).keys()]
        yield from (("levels", path) for path in photos[:levels] + at_sea)
    yield from (("things", corpus.DATA / "regions" / f"{n:012}.jpg") for n in MORE_THINGS)
    yield from (("surfaces", corpus.DATA / name) for name in SCENES)
    yield from fill_samples()
    yield from (("garments", path) for path in corpus.in_order("people")[PEOPLE])
    yield from (("cutouts", p) for reported in (False, True) for p in subject.photos(reported))


def fill_samples() -> Iterator[tuple[str, Path]]:
    photos = corpus.photos("regions", reported=False)
    open_air = [path for path in photos[14:] if OUTDOORS & _annotations(path).keys()]
    tuning = list(islice(fill_examples.small_subjects(reported=False), 60))
    reported = islice(fill_examples.small_subjects(reported=True), 24)
    yield from (("subjects", path) for path in (*tuning, *reported))
    yield from (("captions", path) for path in photos[:28] + tuning[::4])
    yield from (("margins", path) for path in photos[:14] + open_air[:18] + tuning[::3])


def examples(sort: str, path: Path) -> list[Example]:
    """Stored, since the models take seconds for each photo."""
    file = STORE / f"{sort}-{path.stem}.json"
    if not file.exists():
        STORE.mkdir(parents=True, exist_ok=True)
        version = Version.of(from_pil(Image.open(path)))
        makers: dict[str, Callable[[Version, Path], Iterator[Example]]] = {
            "things": _of_things,
            "surfaces": _of_surfaces,
            "garments": _of_garments,
            "fills": _of_fills,
            "subjects": lambda *photo: _filled(fill_examples.of_subject(*photo), path.stem),
            "captions": lambda *_: _filled(fill_examples.erased_text(path), path.stem),
            "margins": lambda *photo: _filled(fill_examples.margin(*photo), path.stem),
            "levels": _of_levels,
            "cutouts": _of_cutouts,
        }
        file.write_text(json.dumps(list(makers[sort](version, path))))
    return json.loads(file.read_text())


def _of_things(version: Version, path: Path) -> Iterator[Example]:
    things, chance = _things(path), random.Random(path.name)
    names = [name for name, each in things.items() if each[0].float().mean() >= MIN_SHARE]
    names = [name for name in names if name not in UNCLEAR]
    for name in (asked := chance.sample(names, min(len(names), MAX_PHRASES))):
        yield from _region(version, f"the {name}", things[name])
    for name in [name for name in asked if name != "person"][:2]:  # as if DETR had no such class
        for one in _region(version, f"the {name}", things[name], _by_look):
            yield one | {"evidence": one["evidence"] | {"detected": 0.0}, "about": f"a {name}"}
    for name in (name for name, each in things.items() if len(each) > 1 and name not in UNCLEAR):
        yield from _leftovers(version, name, things[name])
    if len(asked) > 1 and (other := find(version, f"the {asked[1]}")):  # another thing's mask
        mask = other.at(GRID)[0] > 0.5
        yield _example(version, f"the {asked[0]}", mask, things[asked[0]]) | {"planted": True}


def _of_garments(version: Version, path: Path) -> Iterator[Example]:
    names = json.loads((path.parent / "labels.json").read_text("utf-8"))
    classes = _on_grid(Image.open(path.with_suffix(".png")))
    worn = [name for name in GARMENTS if (classes == names.index(name)).any()]
    for name in random.Random(path.name).sample(worn, min(len(worn), MAX_GARMENTS)):
        yield from _region(version, f"the {name}", [classes == names.index(name)], look="part")


def _of_surfaces(version: Version, path: Path) -> Iterator[Example]:
    """Those that `confidence_labels.yaml` names are used."""
    for name in SURFACES.split():
        if region := find(version, phrase := parse_phrase(name)):
            mask = region.at(GRID)[0] > 0.5
            evidence, _ = LOOKS["surface"](ImageFeatures(version), mask, phrase.wanted)
            yield {"look": "surface", "about": f"{path.stem}-{name}", "evidence": evidence}


def _by_look(features: ImageFeatures, mention: Mention) -> list[Instance]:
    return best_guess(features, mention)


def _region(
    version: Version,
    phrase: str,
    truths: list[torch.Tensor],
    locate: Locator | None = None,
    look: str = "region",
) -> Iterator[Example]:
    region = find(version, phrase, locate=locate)
    if region and (mask := region.at(GRID)[0] > 0.5).any():
        yield _example(version, phrase, mask, truths, look)


def _example(
    version: Version,
    phrase: str,
    mask: torch.Tensor,
    truths: list[torch.Tensor],
    look: str = "region",
) -> Example:
    evidence, _ = LOOKS[look](ImageFeatures(version), mask, parse_phrase(phrase).wanted)
    iou = max(_iou(mask, truth) for truth in (*truths, torch.stack(truths).any(0)))
    return {"look": look, "about": phrase, "evidence": evidence, "right": iou >= RIGHT_IOU}


def _iou(mask: torch.Tensor, truth: torch.Tensor) -> float:
    outline = (spatial.dilate(truth[None], 1) & spatial.dilate(~truth[None], 1))[0]
    both, wrong = (mask & truth).sum(), ((mask ^ truth) & ~outline).sum()
    return float(both / (both + wrong).clamp(min=1))


def _leftovers(version: Version, name: str, truths: list[torch.Tensor]) -> Iterator[Example]:
    task = with_details(Task("blur", "", f"every {name}", source=version))
    seen = [truth for truth in truths if truth.float().mean() >= MIN_LEFT]
    for planted, phrase in enumerate((f"every {name}", f"the {name}")):
        task = replace(task, region=find(version, phrase))
        if task.region and (mention := counted_mention(task)):
            mask = task.region.at(GRID)[0] > 0.5
            right = all((mask & truth).sum() > truth.sum() / 3 for truth in seen)
            one = {"look": "leftovers", "about": name, "right": right, "planted": bool(planted)}
            yield one | {"evidence": leftover_evidence(leftovers(task, mention))}


def _of_fills(version: Version, path: Path) -> Iterator[Example]:
    things = [(name, each[:2]) for name, each in _things(path).items() if name not in UNCLEAR]
    every = [(f"{name} {n}", mask) for name, each in things for n, mask in enumerate(each)]
    fitting = [one for one in every if MIN_SHARE / 3 <= one[1].float().mean() <= MAX_REMOVED]
    for name, truth in random.Random(path.name).sample(fitting, min(len(fitting), MAX_FILLS)):
        region = segment(version, masks.box_of(truth))
        if region and region.box:
            key = f"{path.stem}-{name.replace(' ', '_')}"
            yield from _filled(fill_examples.removal(version, region), key)


def _filled(results: Iterator[fill_examples.Made], name: str) -> Iterator[Example]:
    for made in results:
        key, region = name if "-" in name else f"{name}-{made.look}", made.task.region
        box = (region and region.box) or Box.whole(made.result.size)
        _save_pair(made.task.version, made.result, box, STORE / f"{key}.png")
        yield {"look": made.look, "about": key, "evidence": made.evidence()}


def _of_cutouts(version: Version, path: Path) -> Iterator[Example]:
    """The subject, and as planted faults its rivals."""
    features, held_out = ImageFeatures(version), path in subject.photos(reported=True)
    truth = _on_grid(Image.fromarray(np.uint8(255 * subject.true_alpha(path)))) > 127
    for number, reading in enumerate(known := readings(features)):
        mask = reading.logits > 0
        evidence, iou = subject_evidence(features, mask, known), overlap(mask, truth)
        wrong = (mask & ~spatial.dilate(truth, 1)) | (truth & ~spatial.dilate(mask, 1))
        right = bool(wrong.sum() < MAX_WRONG * truth.sum())
        one = {"look": "subject", "about": path.stem, "evidence": evidence, "held_out": held_out}
        yield one | {"right": right, "iou": iou, "planted": number > 0}


def _of_levels(version: Version, path: Path) -> Iterator[Example]:
    """A turn back to the photo's own angle is right. Any other is labelled: photos lean too."""
    chance = random.Random(path.name)
    lean = chance.choice((-1, 1)) * chance.uniform(2, 7)
    tilted = version.edited(Turn(lean))
    with suppress(Declined):
        turn = Turn.leveling(tilted)
        result, key = tilted.edited(turn), f"{path.stem}-level"
        one = _level(result, key)
        _save_pair(version, result, Box.whole(version.size), STORE / f"{key}.png")
        yield one | ({"right": True} if abs(lean + turn.degrees) < RIGHT_LEAN else {})
        yield _level(tilted, key) | {"right": False, "planted": True}


def _level(version: Version, key: str) -> Example:
    rgb = version.preview().flat
    evidence = level_evidence(rgb, horizon(rgb) or lean_of_edges(rgb))
    return {"look": "level", "about": key, "evidence": evidence}


def _save_pair(source: Version, result: Version, box: Box, file: Path) -> None:
    """The close-ups by which a fill is labelled."""
    before, after = (
        to_pil(one.full().crop(close_up_box(box).to(one.size))) for one in (source, result)
    )
    pair = Image.new("RGB", (before.width + after.width, after.height))
    pair.paste(before)
    pair.paste(after, (before.width, 0))
    pair.save(file)


@cache
def _coco(folder: Path) -> dict[str, Any]:
    return json.loads((folder / "instances.json").read_text("utf-8"))


def _annotations(path: Path) -> dict[str, list[Any]]:
    """Each instance's polygons, the largest first."""
    data, found = _coco(path.parent), defaultdict(list)
    names = {category["id"]: category["name"] for category in data["categories"]}
    [image] = (image for image in data["images"] if image["file_name"] == path.name)
    own = (one for one in data["annotations"] if one["image_id"] == image["id"])
    for one in sorted((one for one in own if not one["iscrowd"]), key=lambda one: -one["area"]):
        found[names[one["category_id"]]].append(one["segmentation"])
    return found


def _things(path: Path) -> Things:
    def drawn(polygons: list[list[float]]) -> torch.Tensor:
        mask = Image.new("L", Image.open(path).size)
        for polygon in polygons:
            ImageDraw.Draw(mask).polygon(polygon, fill=1)
        return _on_grid(mask) > 0

    return {name: list(map(drawn, each)) for name, each in _annotations(path).items()}


def _on_grid(labels: Image.Image) -> torch.Tensor:
    return torch.from_numpy(np.array(labels.resize(GRID, Image.Resampling.NEAREST)))
