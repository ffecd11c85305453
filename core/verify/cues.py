"""The numbers from which the ranker judges generated content.

They come from the pixels and the request alone. Both pictures are first brought to one size, so
none of them is a picture's size or its maker's name. A cue's name opens with what it is about.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import torch
import torch.nn.functional as F
from torch import Tensor

from ..grounding.features import ImageFeatures
from ..imaging.color import length
from ..imaging.coordinates import Box, Size
from ..imaging.spatial import bounds, gaussian, resize, size_of
from ..models.dinov2 import PatchFeatures
from ..models.siglip import Siglip, text_vector
from ..picture.version import Version
from ..values.kinds import caption_of, kind_of
from ..values.record import PASS_MERIT, Finding
from ..values.task import Task
from .stack import MEASURED_PIXELS, VISIBLE
from .view import View

Cues = dict[str, float]

MEASURING = ("text_reads", "text_gone", "color_reached")  # checks of what was asked for itself
GLOBAL_GROUPS = ("style", "scene", "photometric", "enhancement")
ASPECTS = ("adherence", "identity", "finish")
# Their weights make each aspect's log odds add up to 0 for a usual picture.
_OFFSETS = {f"{aspect}_offset": 1.0 for aspect in ASPECTS}

PATCHES = 256  # of DINOv2
PLACE, CORE = 0.3, 0.6  # of the most changed token: by its pixels, and by DINOv2
TINY = 1e-6  # keeps a mean over nothing finite
MIN_SHARE = 0.002  # of the picture, added before a logarithm
MIN_DISTANCE = 0.01  # of two features, likewise
MIN_DETAIL = 0.2  # in CIELAB, likewise
CLEAN = "a sharp, detailed, high quality picture"
FAULTS = {
    "blur": "a blurry, low quality picture",
    "distortion": "a distorted, deformed picture with glitches and artifacts",
    "artifice": "an AI generated, oversaturated, artificial looking image",
}


@dataclass(frozen=True)
class EditFeatures:
    """Of one result alone."""

    cues: Cues
    moves: tuple[Tensor, Tensor]  # the directions in which SigLIP's and DINOv2's embeddings moved
    box: Box | None  # around the visible change


def edit_features(tasks: Sequence[Task], result: Version) -> EditFeatures:
    """Raises `ModelUnavailable` without SigLIP 2 or DINOv2."""
    pair = ImageFeatures(tasks[0].version), ImageFeatures(result)
    size = tasks[0].version.size.within(MEASURED_PIXELS)
    old, new = (View.of([resize(features.rgb, size)])[0] for features in pair)
    changed = (length(gaussian(new.lab - old.lab, 1))[None] > VISIBLE).float()
    before, after = (features.dinov2(patches=PATCHES) for features in pair)
    deepest = before.layers[-1:], resize(after.layers[-1:], size_of(before.layers))
    likeness = F.cosine_similarity(*deepest)
    found, move = _by_siglip(tasks, pair, changed, (1 - likeness).clamp(min=0))
    found |= _by_dinov2(before, after, likeness) | _by_pixels(old, new, changed)
    cues = dict(zip(found, torch.stack([*found.values()]).tolist(), strict=True))
    is_global = any(kind_of(task).group in GLOBAL_GROUPS for task in tasks)
    # In a local edit, less detail may be just what was asked for.
    cues["finish_detail_if_global"] = cues.pop("finish_detail") * is_global
    moves = move, F.normalize(after.summary - before.summary, dim=0)
    return EditFeatures(cues | {"is_global": float(is_global)}, moves, bounds(changed))


def list_cues(edits: Sequence[EditFeatures], findings: Sequence[Sequence[Finding]]) -> list[Cues]:
    """Each one's own cues, with what its checks measured and how well it agrees with the others.

    Right results resemble each other, and wrong ones do not. Agreement counts relative to the
    list's mean, or the samples of one editor would all vouch for each other. The list also tells
    how much change the request needs.
    """
    cues = [
        one.cues | _OFFSETS | {"adherence_measured": _measured(lines)}
        for one, lines in zip(edits, findings, strict=True)
    ]
    for name in [name for name in edits[0].cues if name.startswith("identity")]:
        usual = fmean(own[name] for own in cues)
        for own in cues:
            own[name.replace("identity", "identity_excess")] = own[name] - usual
    for index, model in enumerate(("siglip", "dinov2")):
        moves = torch.stack([one.moves[index] for one in edits])
        others = (moves @ moves.T).fill_diagonal_(0)
        mean = others.sum(1) / max(len(edits) - 1, 1)
        for name, values in (("nearest", others.amax(1)), ("mean", mean)):
            for own, value in zip(cues, (values - values.mean()).tolist(), strict=True):
                own[f"agreement_{model}_{name}"] = value
    return cues


def _measured(findings: Sequence[Finding]) -> float:
    lines = [line for line in findings if line.check in MEASURING]
    if any(line.merit < PASS_MERIT for line in lines):
        return -1.0
    return float(bool(lines) and all(line.status == "VERIFIED" for line in lines))


def _by_siglip(
    tasks: Sequence[Task], pair: Sequence[ImageFeatures], changed: Tensor, distance: Tensor
) -> tuple[dict[str, Tensor], Tensor]:
    """How the embedding moved: of the whole picture, of the changed place, and of its core."""
    tokens = [features.tokens() for features in pair]
    place, core = (resize(one, Size(*tokens[0].shape[:2]))[0] for one in (changed, distance))
    areas = {
        "place": place >= PLACE * place.max(),
        "core": core >= CORE * core.max(),
        "whole": torch.ones_like(place, dtype=torch.bool),
    }
    goal, words = (
        F.normalize(torch.stack([*map(f, tasks)]).sum(0), dim=0) for f in (_goal, _words)
    )
    found = {}
    for area, where in areas.items():
        old, new = (Siglip.ready().pool(one[where]) for one in tokens)
        move, direction = new - old, F.normalize(new - old, dim=0)
        found[f"adherence_gain_{area}"] = move @ goal
        found[f"adherence_aim_{area}"] = direction @ goal
        found[f"adherence_words_{area}"] = direction @ words
        for fault, text in FAULTS.items():
            found[f"finish_{fault}_{area}"] = move @ (text_vector(text) - text_vector(CLEAN))
    # The last area is the whole picture.
    return found | {"identity_whole": _log_distance(old @ new)}, direction


def _goal(task: Task) -> Tensor:
    """The direction in which the embedding should move."""
    caption = text_vector(caption_of(task) or task.instruction)
    return -caption if kind_of(task).removes else caption


def _words(task: Task) -> Tensor:
    return _goal(task) if kind_of(task).removes else text_vector(task.instruction)


def _by_dinov2(old: PatchFeatures, new: PatchFeatures, likeness: Tensor) -> dict[str, Tensor]:
    # Which patches resemble which is the layout, and survives a change of style.
    patches = (resize(one.patches, size_of(likeness)).flatten(1) for one in (old, new))
    before, after = (F.normalize(one, dim=0) for one in patches)
    return {
        "identity_scene": _log_distance(F.cosine_similarity(old.summary, new.summary, dim=0)),
        "identity_rest": _log_distance(likeness.flatten().quantile(0.5)),
        "identity_layout": ((before.T @ before - after.T @ after).abs().mean() + MIN_SHARE).log(),
    }


def _by_pixels(old: View, new: View, changed: Tensor) -> dict[str, Tensor]:
    """The size of the change, and the gain on detail within it."""
    weight = (changed + TINY) / (changed + TINY).sum()
    before, after = ((view.texture.abs() * weight).sum() + MIN_DETAIL for view in (old, new))
    return {
        "identity_share": (changed.mean() + MIN_SHARE).log(),
        "finish_detail": (after / before).log(),
    }


def _log_distance(cosine: Tensor) -> Tensor:
    return (1 + MIN_DISTANCE - cosine).log()
