"""Outlines a thing again in a close-up, for a cut-out.

A mask that was pieced together has seams, bites and scraps. Here SAM sees the thing alone, and is
asked for all of it in several ways. Its answers err differently, so their mean is smooth.
"""

from dataclasses import replace
from itertools import product

import torch
import torch.nn.functional as F
from torch import Tensor

from ..imaging import spatial
from ..imaging.spreading import spread
from ..models.sam import Sam
from ..picture.region import Region
from ..picture.version import Version
from ..runtime import remember
from ..values.task import Task
from . import masks
from .features import GRID
from .subject import BY_DETECTOR, BY_HEAD

# Set on the tuning photos. Lengths are cells of the grid, which is stretched over the close-up.
MARGIN = 0.08  # of the thing's long side
CLICK_DEPTH = 5  # a click nearer to the outline may hit a scrap
VOTE = 6.0  # the most that one answer counts, in logits
GRAIN = 0.7  # the σ that removes the decoder's checkerboard
NEIGHBORS = tuple(product(range(-9, 10, 3), repeat=2))
ALIKE, PULL, ROUNDS = 0.14, 2.0, 3  # a σ in sRGB; the most that neighbors count, in logits
SEE_THROUGH, SAME_COLOR, RARE, RIM = 3.5, 0.03, 0.1, 8  # logits; a σ in sRGB; a share; cells
PART, PART_DEPTH = 0.03, 4  # of the thing's area: what is larger and deeper is no scrap


def is_redrawn(task: Task, region: Region) -> bool:
    """True for the ground around a cut-out. A user's or a segmenter's mask is left as it is."""
    wanted = task.target_phrase.wanted if task.target_phrase else ()
    is_rest = bool(wanted) and all(one.role in ("background", "picture") for one in wanted)
    is_own = region.rough and not region.wired and region.source in ("", BY_HEAD, BY_DETECTOR)
    return task.kind == "replace_background" and is_rest and is_own and not region.spared


def redrawn_around(version: Version, rest: Region) -> Region:
    """All but a thing, with its outline redrawn, and its rivals' too."""
    regions = rest, *rest.rivals
    things = torch.cat([one.at(version.size.working) < 0.5 for one in regions])
    key = "close-up", version.digest, *(one.digest for one in regions)
    drawn = ~remember(key, lambda: redrawn(version.preview().flat, things))[:, None]
    first, *rivals = (replace(a, mask=b.float()) for a, b in zip(regions, drawn, strict=True))
    return replace(first, rivals=tuple(rivals))


def redrawn(rgb: Tensor, things: Tensor) -> Tensor:
    """(N, H, W) boolean masks: rival readings of one thing, which share an embedding."""
    box = masks.box_of(things.any(0))
    box = box.grown(round(MARGIN * max(box.size)))
    # Mirrored, it is a new view even of a thing that fills its photo.
    colors, rough = (one[:, box.rows, box.columns].flip(-1).float() for one in (rgb, things))
    embedding, colors = Sam.ready().embed(colors), spatial.resize(colors, GRID)
    drawn = things.clone()
    for mask, before in zip(drawn, spatial.resize(rough, GRID) > 0.5, strict=True):
        logits = _with_parts(consensus(embedding, before), before)
        logits = _settled(logits - SEE_THROUGH * _shows_ground(logits > 0, colors), colors)
        inside = spatial.resize(masks.with_holes(logits)[None], box.size)[0].flip(-1) > 0
        if inside.any():
            mask[box.rows, box.columns] = inside
    return drawn


def consensus(embedding: list[Tensor], mask: Tensor) -> Tensor:
    """SAM's mean logits for the thing that a boolean mask on the grid roughly covers."""
    box = embedding[0].new_tensor([masks.box_of(mask).relative_edges])
    deep = spatial.erode(mask, CLICK_DEPTH)
    places = ((deep if deep.any() else mask).nonzero().flip(1) + 0.5) / GRID.width

    def answer(clicks: int, hint: Tensor | None = None) -> Tensor:
        spaced = (torch.arange(clicks) + 0.5) * len(places) / max(clicks, 1)
        points = places[spaced.long()][None] if clicks and len(places) else None
        inside = None if points is None else torch.ones_like(points[..., 0])
        options = Sam.ready().decode(embedding, box, points, inside, hint is None, hint)[0][0]
        shared, either = (both(options > 0, mask).sum((1, 2)) for both in (torch.mul, torch.add))
        return options[(shared / either.clamp(min=1)).argmax()].clamp(-VOTE, VOTE)

    hint = VOTE * (2 * spatial.gaussian(mask[None].float(), 3)[0] - 1)
    first = (answer(0) + answer(3) + answer(6, hint)) / 3
    return spatial.gaussian(first.lerp(answer(2, first + hint / 3), 0.3)[None], GRAIN)[0]


def _with_parts(logits: Tensor, before: Tensor) -> Tensor:
    """SAM may take a bag or a saucer for another thing. What belongs was decided earlier."""
    for part in masks.large_pieces(spatial.opened(before & (logits < 0), PART_DEPTH)):
        if part.sum() > PART * before.sum():
            logits = logits.clamp(min=PULL).where(spatial.dilate(part, PART_DEPTH) & before, logits)
    return logits


def _shows_ground(mask: Tensor, rgb: Tensor) -> Tensor:
    """From 0 to 1: well inside the thing, a plain ground's color that the thing has little of."""
    ground = spread(rgb, ~spatial.dilate(mask[None], 3) * 1.0)
    same = (rgb - ground).square().sum(0).div(-2 * SAME_COLOR**2).exp()
    is_rare = same[mask].mean() < RARE
    # A rim mirrors the ground, and glass shows it in patches.
    return spatial.opened(same, PART_DEPTH) * spatial.erode(masks.hull(mask), RIM) * is_rare


def _settled(logits: Tensor, rgb: Tensor) -> Tensor:
    """Unsure cells side with their neighbors of like color: a CRF (Krähenbühl and Koltun 2011)."""
    reach = max(NEIGHBORS)[0]

    def around(values: Tensor) -> list[Tensor]:
        padded = F.pad(values, (reach,) * 4, "replicate")
        return [
            padded[:, reach + y :, reach + x :][:, : GRID.height, : GRID.width]
            for y, x in NEIGHBORS
        ]

    unlike = torch.stack([(other - rgb).square_().sum(0) for other in around(rgb)])
    weights, settled = unlike.div_(-2 * ALIKE**2).clamp_(min=-20).softmax(0), logits[None]
    for _ in range(ROUNDS):
        votes = torch.cat(around(settled.tanh())).mul_(weights).sum(0, keepdim=True)
        settled = logits + PULL * spatial.gaussian(votes, GRAIN)
    return settled[0]
