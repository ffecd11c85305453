"""Writes core/grounding/part_heads.safetensors.

python scripts/fit_parts.py [people] [vehicles]   # for people, run `label_faces.py` first

The body head learns from Clothing Co-Parsing, seen whole and in close-ups, and from COCO's people,
of whom it is told only where they end. The face head learns from MediaPipe's landmarks. The vehicle
head learns from vivid cars and buses, whose color tells their paint, shown in colors that do not.
"""

import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from PIL import Image, ImageDraw
from safetensors.torch import load_file, save_file
from torch import Tensor

from comfyui_loupe.core.grounding import part_heads as heads
from comfyui_loupe.core.grounding.part_heads import BODY, FACE, VEHICLE, Head, Parser
from comfyui_loupe.core.imaging import paint, spatial
from comfyui_loupe.core.imaging.color import pixel, to_lab
from comfyui_loupe.core.imaging.coordinates import Box, Size
from comfyui_loupe.core.models.dinov2 import Dinov2
from comfyui_loupe.core.picture.pil import from_pil

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))
import corpus
import people
from grounding import Coco

EPOCHS, LEARNING_RATE, WEIGHT_DECAY, DROPOUT, BATCH = 10, 4e-3, 0.05, 0.1, 4
SMALL_FACE, MIN_PERSON_PIXELS = 55, 8000
VIVID_VEHICLES = (  # in `subjects`
    252, 289, 384, 414, 453, 498, 532, 609, 648, 890, 922, 1056, 1092, 1107, 1111, 1139, 1243, 1290,
    1336, 1405, 1416, 1430,
)  # fmt: skip
DULL_PAINTS = ((6, 24), (30, 60), (70, 92), (10, 40), (55, 90))  # ranges of L*
HIGHLIGHT = 80  # L*: what is lighter may be paint or not

# A label is a class or a set of classes, any of which is right.
SETS = {
    "suit": ("coat", "pants", "skirt"),
    "person": BODY.classes[1:],
    "face": ("skin", "hair", "glasses", "hat"),
    "unknown": (*BODY.classes, *FACE.classes, *VEHICLE.classes),
}
LABELS = tuple(dict.fromkeys((*BODY.classes, *FACE.classes, *VEHICLE.classes, *SETS)))
# The small parts would otherwise be drawn too small.
EMPHASIS = {"background": 0.6, "eye": 3, "eyebrow": 2, "lip": 2, "mouth": 3, "hat": 2, "glasses": 2}


@dataclass
class Photo:
    rgb: Tensor
    labels: dict[str, np.ndarray]  # by parser: indices into LABELS, at any size

    def view(self, box: Box, patches: int) -> dict[str, Tensor]:
        crop = self.rgb[:, box.rows, box.columns]
        if random.random() < 0.1:
            crop = crop.mean(0, keepdim=True).expand_as(crop)
        crop = crop.clamp(0, 1) ** random.uniform(0.8, 1.5)
        view = {"patches": Dinov2.ready().embed(crop, patches).layers.flatten(0, 1).half()}
        grid = spatial.size_of(view["patches"])
        for parser in (one for one in (BODY, FACE, VEHICLE) if one.name in self.labels):
            labels = Image.fromarray(self.labels[parser.name].astype(np.uint8))
            at = box.to(Size(*labels.size))
            edges = at.left, at.top, at.right, at.bottom
            small = labels.resize(grid.scaled(parser.zoom), Image.Resampling.NEAREST, edges)
            view[parser.name] = torch.from_numpy(np.array(small))
        return view


def read(path: Path, body: np.ndarray | None = None) -> Photo:
    """Where the body's labels are not given, only what a face implies is known."""
    image, faces = Image.open(path).convert("RGB"), people.faces_in(path)
    face = np.array([LABELS.index(name) for name in FACE.classes], np.uint8)
    face = face[people.face_labels(faces, image.size)]
    coarse = face[:: people.SUPERSAMPLING, :: people.SUPERSAMPLING]
    if body is None:
        body = np.full_like(coarse, LABELS.index("unknown"))
    vague = np.isin(body, [LABELS.index("unknown"), LABELS.index("person")])
    body = np.where(vague & (coarse > 0), LABELS.index("face"), body)
    body = np.where(vague & np.isin(coarse, [LABELS.index("nose")]), LABELS.index("skin"), body)
    if not faces:  # the landmarks miss many a profile
        face = np.where(body > 0, LABELS.index("unknown"), 0)
    return Photo(from_pil(image).rgb, {BODY.name: body, FACE.name: face})


def box_around(mask: np.ndarray, context: float) -> Box:
    box = spatial.bounds(torch.from_numpy(mask)[None])
    assert box is not None
    return heads.view_of(box, context)


def face_view(photo: Photo, points: np.ndarray) -> dict[str, Tensor]:
    side = np.ptp(points, axis=0).max()
    x, y = points.mean(0) + side * np.array([random.uniform(-0.1, 0.1), random.uniform(-0.2, 0)])
    side = round(side * random.uniform(1.3, 2.1))
    box = Box.around(x, y, Size(side, side), spatial.size_of(photo.rgb))
    return photo.view(box, heads.CLOSE_UP_PATCHES)


def fashion_views() -> Iterator[dict[str, Tensor]]:
    names = people.label_names()
    table = np.array([LABELS.index(people.class_of(name)) for name in names], np.uint8)
    for number, path in enumerate(people.photos("people/*.jpg", reported=False)):
        labels = people.labels_of(path)
        photo, faces = read(path, table[labels]), people.faces_in(path)
        if faces:  # the landmarks put eyes on sunglasses
            shades = np.kron(
                labels == names.index("sunglasses"), np.ones((people.SUPERSAMPLING,) * 2, bool)
            )
            face = photo.labels[FACE.name]
            face[shades & (face > 0)] = LABELS.index("skin")
        whole = box_around(labels > 0, random.uniform(0.02, 0.08))
        yield photo.view(whole, heads.BODY_PATCHES)
        if faces and number % 2:
            yield face_view(photo, faces[0])
        else:  # a portrait, cut off anywhere from the chest to the knees
            bottom = whole.top + round(whole.size.height * random.uniform(0.3, 0.65))
            upper = box_around((labels > 0) & (np.arange(len(labels)) < bottom)[:, None], 0.05)
            yield photo.view(upper, heads.CLOSE_UP_PATCHES)


def coco_views() -> Iterator[dict[str, Tensor]]:
    coco = Coco()
    for path in corpus.photos("regions", reported=False):
        persons = coco.photos[path.name].get("person", [])
        if not persons or any(one["iscrowd"] for one in persons):
            continue
        largest = max(persons, key=lambda one: one["area"])
        if largest["area"] < MIN_PERSON_PIXELS:
            continue
        canvas = Image.new("L", Image.open(path).size)
        for polygon in (polygon for one in persons for polygon in one["segmentation"]):
            ImageDraw.Draw(canvas).polygon(polygon, fill=LABELS.index("person"))
        photo, (x, y, width, height) = read(path, np.array(canvas)), map(round, largest["bbox"])
        box = Box(x, y, x + width, y + height, Size(*canvas.size))
        yield photo.view(heads.view_of(box, heads.BODY_CONTEXT), heads.BODY_PATCHES)


def portrait_views() -> Iterator[dict[str, Tensor]]:
    paths = corpus.photos("regions", reported=False)
    for pattern in ("contests/*/source.jpg", "subjects/*.jpg"):
        paths += people.photos(pattern, reported=False)
    for path in paths:
        large = [face for face in people.faces_in(path) if np.ptp(face, axis=0).max() > SMALL_FACE]
        photo = read(path) if large else None
        for points in large:
            assert photo is not None
            yield face_view(photo, points)


def vehicle_views() -> Iterator[dict[str, Tensor]]:
    for number in VIVID_VEHICLES:
        path = corpus.DATA / "subjects" / f"{number:04}.jpg"
        rgb = from_pil(Image.open(path).convert("RGB")).rgb
        whole = from_pil(Image.open(path.with_suffix(".png")).convert("RGB")).rgb[:1] > 0.5
        lab = to_lab(rgb)
        vivid = lab[:, (whole & (paint.colorful(lab) > 0.9))[0]]
        old = paint.main_paint(vivid[:, None]).median(1).values.view(3, 1, 1)
        share = paint.likeness(lab, old) * whole
        labels = torch.full_like(share, LABELS.index("unknown"))
        purity = paint.purity(lab) / paint.purity(old)
        labels[~whole | ((share < 0.3) | (purity < 0.2)) & (lab[:1] < HIGHLIGHT)] = 0
        labels[whole & (paint.certainty(lab, old) > 0.5) & (purity > 0.7)] = LABELS.index("paint")
        for lightness in DULL_PAINTS:
            new = pixel([random.uniform(*lightness), random.gauss(0, 3), random.gauss(-3, 7)])
            dull, known = rgb.lerp(paint.repainted(rgb, old, new), share), labels
            is_flipped = random.random() < 0.5
            dull, known, inside = (m.flip(2) if is_flipped else m for m in (dull, known, whole))
            box = box_around(inside[0].numpy(), random.uniform(0.02, 0.12))
            yield Photo(dull, {VEHICLE.name: known[0].numpy()}).view(box, heads.BODY_PATCHES)


def fit(parser: Parser, views: list[dict[str, Tensor]]) -> Head:
    allowed = torch.tensor(
        [[name in SETS.get(label, (label,)) for name in parser.classes] for label in LABELS]
    )
    barred = torch.zeros(allowed.shape).masked_fill(~allowed, -1e4)
    emphasis = torch.tensor([EMPHASIS.get(label, 1.0) for label in LABELS])
    head = Head(parser)
    optimizer = torch.optim.AdamW(head.parameters(), weight_decay=WEIGHT_DECAY)
    steps = EPOCHS * (len(views) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, steps, pct_start=0.1)
    for epoch in range(EPOCHS):
        total = 0.0
        for number, view in enumerate(random.sample(views, len(views)), 1):
            patches, labels = view["patches"].float(), view[parser.name].long()
            patches = patches * (torch.rand(len(patches), 1, 1) > DROPOUT)
            odds = F.log_softmax(head(patches[None])[0], 0).movedim(0, -1)
            loss = -((odds + barred[labels]).logsumexp(-1) * emphasis[labels]).mean()
            loss.backward()
            total += loss.item() / len(views)
            if number % BATCH == 0:
                optimizer.step()
                optimizer.zero_grad()
                schedule.step()
        print(f"{parser.name}, epoch {epoch + 1}: loss {total:.3f}", flush=True)
    return head


SUBJECTS = {
    "people": ((BODY, FACE), (fashion_views, coco_views, portrait_views)),
    "vehicles": ((VEHICLE,), (vehicle_views,)),
}


def main() -> None:
    corpus.RESULTS.mkdir(exist_ok=True)
    weights = {key: value.clone() for key, value in load_file(heads.WEIGHTS_FILE).items()}
    for subject in sys.argv[1:] or SUBJECTS:
        parsers, sources = SUBJECTS[subject]
        stored = corpus.RESULTS / f"views_of_{subject}.pt"  # delete it after changing the views
        random.seed(0)
        if not stored.exists():
            torch.save([view for source in sources for view in source()], stored)
        random.seed(0)
        torch.manual_seed(0)
        views = torch.load(stored)
        for parser in parsers:
            for key, value in fit(parser, views).state_dict().items():
                weights[f"{parser.name}.{key}"] = value.half().contiguous()
        print(f"Fitted on {len(views)} views of {subject}")
    save_file(weights, heads.WEIGHTS_FILE)


if __name__ == "__main__":
    main()
