"""Fits the linear probe that tells strands from firm outlines: core/grounding/strands.safetensors.

It learns from the hair of Clothing Co-Parsing, the toys and plants of alphamatting.com, and DUTS
photos that are model-labelled as a whole.
"""

from collections.abc import Iterator
from pathlib import Path

import torch
import torch.nn.functional as F
from PIL import Image
from safetensors.torch import save_file
from subject_examples import corpus, true_mask
from torch import Tensor

from comfyui_loupe.core.grounding.strands import WEIGHTS_FILE
from comfyui_loupe.core.imaging import spatial
from comfyui_loupe.core.models.dinov2 import Dinov2
from comfyui_loupe.core.picture.pil import from_pil

FINE = (
    1201, 1204, 1206, 1229, 1238, 1240, 1244, 1270, 1271, 1277, 1279, 1285, 1292, 1317, 1328, 1331,
    1342, 1344, 1347, 1366, 1371, 1382, 1242, 1378, 1414, 1417, 1299,
)  # fmt: skip
FIRM = (
    1186, 1190, 1197, 1203, 1209, 1213, 1224, 1228, 1231, 1235, 1245, 1251, 1262, 1266, 1272, 1287,
    1289, 1294, 1298, 1300, 1305, 1312, 1314, 1315, 1318, 1330, 1332, 1339, 1341, 1352, 1355, 1375,
    1386, 1390, 1396, 1405, 1406, 1410, 1424, 1276, 1282, 1290, 1368, 1413,
)  # fmt: skip
MATTES, PEOPLE = 8, 24  # the first of each folder
HAIR = 19  # its class in the masks of `people`
DECAY = 0.02

Example = tuple[Tensor, Tensor, Tensor]  # a picture, where its strands are, and where that is known


def examples() -> Iterator[Example]:
    for number in (*FINE, *FIRM):
        rgb, mask = _read(path := corpus.DATA / f"subjects/{number}.jpg"), true_mask(path)
        yield rgb, torch.full_like(mask, number in FINE), spatial.dilate(mask, 12)
    for path in corpus.in_order("mattes")[:MATTES]:
        mask = true_mask(path)
        yield _read(path), torch.ones_like(mask), mask * spatial.dilate(1 - mask, 20)
    for index, path in enumerate(corpus.in_order("people")[:PEOPLE]):
        classes = (_read(path.with_suffix(".png"))[:1] * 255).round()
        maps = torch.cat([_read(path), classes == HAIR, classes > 0])
        if index % 3 and (head := spatial.bounds(classes == HAIR)):  # as a portrait
            view = head.grown(head.size.width // 2)
            maps = maps[:, view.rows, view.columns]
        yield maps[:3], maps[3:4], maps[4:]


def _read(path: Path) -> Tensor:
    return from_pil(Image.open(path).convert("RGB")).rgb


def main() -> None:
    rows = []
    for rgb, strands, known in examples():
        patches = Dinov2.ready().embed(rgb).patches.clone()
        both, weight = spatial.resize(torch.cat([strands * known, known]), spatial.size_of(patches))
        maps = torch.cat([patches, (both / (weight + 1e-6))[None], (weight / weight.sum())[None]])
        rows.append(maps.flatten(1).T)
    table = torch.cat(rows)
    inputs, truth, weight = table[:, :-2], table[:, -2].clamp(0, 1), table[:, -1] / len(rows)
    probe = {"weight": torch.zeros(inputs.shape[1]), "bias": torch.zeros(1)}
    optimizer = torch.optim.LBFGS([one.requires_grad_() for one in probe.values()], max_iter=80)

    def loss() -> Tensor:
        optimizer.zero_grad()
        logits = inputs @ probe["weight"] + probe["bias"]
        error = F.binary_cross_entropy_with_logits(logits, truth, weight, reduction="sum")
        (total := error + DECAY * probe["weight"].square().sum()).backward()
        return total

    optimizer.step(loss)
    save_file({name: one.detach().half() for name, one in probe.items()}, WEIGHTS_FILE)
    print(f"The probe is in {WEIGHTS_FILE}")


if __name__ == "__main__":
    main()
