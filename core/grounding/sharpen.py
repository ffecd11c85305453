"""Gives a soft map of a thing SAM's outlines.

SAM is prompted with boxes and clicks from the map. Of all the masks that it offers, those are added
or taken away that bring the result nearer to the map, so a thing of several parts comes whole.
"""

from typing import NamedTuple

import torch
from torch import Tensor

from ..imaging import spatial
from ..imaging.masks import distance_from
from . import masks
from .features import GRID, ImageFeatures

# Set on the tuning photos. Lengths are cells of the grid.
MAX_PIECES = 4
ROUNDS, CLICKS = 2, 3  # in each round, on what is missing and on what is too much
MIN_DEPTH = 3  # a thinner difference is the map's own blur
EVEN = 0.42  # a chance above this counts for the thing: a lost part is worse than a spare one
MARGIN = 0.15  # by which a later mask's mean chance must differ from EVEN
MIN_GAIN = 0.003  # of the thing's area
SURE = 0.9
TRACE, HALO = -3.0, 4  # logits above this are a trace of something, this far from the outline
MIN_TRACE, MAX_TRACES = 20, 3  # cells
LIKELY, POSSIBLE = 0.25, 0.13  # a part's mean chance, times the trust in SAM's mask of it
MIN_TRUST, MAX_CONTACT, MAX_ON_BORDER = 0.5, 0.6, 0.5
SMALL, NOTICED = 0.15, 0.08  # of the thing's area


class Outline(NamedTuple):
    """Logits on the grid."""

    logits: Tensor
    larger: Tensor | None = None  # with a part that may or may not belong, such as a rider's boat


def sharpened(features: ImageFeatures, logits: Tensor) -> Tensor:
    """Both the map and the result are logits on the grid."""
    return masks.tidied(_combined(features, logits))


def in_detail(features: ImageFeatures, logits: Tensor, traces: Tensor) -> Outline:
    """With thin parts and holes, for a cut-out. `traces` is the most that any view sees."""
    result, larger = _with_faint_parts(features, _combined(features, logits), traces)
    return Outline(masks.with_holes(result), None if larger is None else masks.with_holes(larger))


def _combined(features: ImageFeatures, logits: Tensor) -> Tensor:
    chance = logits.sigmoid()
    if not (pieces := masks.large_pieces(logits > 0)[:MAX_PIECES]):
        return logits
    options = offered(*features.masks([masks.box_of(piece) for piece in pieces], several=True))
    result = combination(options, chance)
    for _ in range(ROUNDS):
        missing, spare = (chance > 0.5) & (result <= 0), (chance < EVEN - MARGIN) & (result > 0)
        if not (clicks := [*_deepest(missing), *_deepest(spare)[:1]]):
            break
        points = (logits.new_tensor(clicks)[:, None] + 0.5) / GRID.width
        options += offered(*features.masks(points=points, several=True))
        if torch.equal(again := combination(options, chance), result):
            break
        result = again
    # What the map is sure of stays, even if SAM has no mask for it.
    unmatched = spatial.erode((chance > SURE) & (result <= 0), MIN_DEPTH)
    unmatched = spatial.dilate(unmatched, 3 * MIN_DEPTH)
    return torch.where(unmatched, result.maximum(logits), result)


def _with_faint_parts(features: ImageFeatures, result: Tensor, traces: Tensor) -> Outline:
    """A stick, a straw or a plate leaves only a trace in the map. SAM is asked what lies there."""
    held, larger = result > 0, None
    faint = masks.large_pieces((traces > TRACE) & ~spatial.dilate(held, HALO))[:MAX_TRACES]
    if not held.any() or not (faint := [piece for piece in faint if piece.sum() >= MIN_TRACE]):
        return Outline(result)
    boxes = [masks.box_of(piece).grown(HALO) for piece in faint]
    boxes.append(masks.box_of(torch.stack([held, *faint]).any(0)))
    options = offered(*features.masks(boxes, several=True))
    for logits, trust in sorted(options, key=lambda option: -option[1]):
        mask = logits > 0
        new = mask & ~spatial.dilate(result > 0, 2)
        if trust < MIN_TRUST or new.sum() < MIN_TRACE or not _is_attached(mask, held):
            continue
        belief, share = trust * traces[new].sigmoid().mean(), new.sum() / held.sum()
        is_whole = (mask & held).sum() > SURE * held.sum()  # SAM sees one thing in both
        if (belief > LIKELY) if share < SMALL else (belief > POSSIBLE and is_whole):
            result = _joined(result, logits)
        elif belief > POSSIBLE and share > NOTICED and larger is None:
            larger = logits
    return Outline(result, None if larger is None else _joined(result, larger))


def _joined(result: Tensor, logits: Tensor) -> Tensor:
    """Adds what is new. Two masks of the same thing would thicken it, and close its gaps."""
    new = (logits > 0) & ~spatial.dilate(result > 0, 1)
    joined = masks.union([result, logits]).where(spatial.dilate(new, HALO), result)
    return joined if (result > 0).any() else logits


def _is_attached(part: Tensor, thing: Tensor) -> bool:
    """It touches the thing, and is neither a gap in it nor the ground that it stands on."""
    new = part & ~thing
    contact = thing[spatial.dilate(new, 2) & ~new].float().mean()
    return bool(0 < contact < MAX_CONTACT) and masks.on_border(part) < MAX_ON_BORDER


def offered(logits: Tensor, quality: Tensor) -> list[tuple[Tensor, float]]:
    """Each of SAM's masks, and how far to trust it."""
    trust = (quality.clamp(0, 1) * masks.stability(logits)).flatten().tolist()
    return list(zip(logits.flatten(0, 1), trust, strict=True))


def combination(options: list[tuple[Tensor, float]], chance: Tensor) -> Tensor:
    """Greedily adds or takes away the mask that gains most, until none gains."""
    inside = torch.stack([logits > 0 for logits, _ in options]).flatten(1).float()
    weights = chance.new_tensor([trust**0.25 for _, trust in options])
    worth, least = chance.flatten() - EVEN, MIN_GAIN * float(chance.sum())
    result = torch.full_like(chance, -masks.CERTAIN)
    for _ in options:
        held = (result > 0).flatten().float()
        changed = torch.stack([1 - held, held])
        gains = changed * torch.stack([worth, -worth]) @ inside.T
        is_clear = gains > MARGIN * changed @ inside.T
        gains = gains * weights * (is_clear | ~held.any())
        if gains.max() <= least:
            break
        takes_away, index = divmod(int(gains.argmax()), len(options))
        logits = options[index][0]
        result = result.minimum(-logits) if takes_away else _joined(result, logits)
    return result


def _deepest(mask: Tensor) -> list[tuple[int, int]]:
    """(x, y) of the places farthest inside a mask, well apart from each other."""
    depth, places = distance_from(~mask[None])[0], []
    for _ in range(CLICKS):
        y, x = divmod(int(depth.argmax()), GRID.width)
        if (reach := int(depth[y, x])) < MIN_DEPTH:
            break
        places.append((x, y))
        reach = 2 * reach + 4 * MIN_DEPTH
        depth[max(y - reach, 0) : y + reach, max(x - reach, 0) : x + reach] = 0
    return places
