"""Writes core/search/priors.safetensors: what the search knows of good photos. It takes 5 minutes.

The file holds the corrector, the ranker, the head that expects colors, and SigLIP's vectors for the
search's prompts. There are too few real pairs to hold any out, so three more files are written,
each with the members that never saw a third of them, for benchmarks/enhance_pairs.py.
"""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import fit_photo_networks as networks
import torch
import torch.nn.functional as F
from photo_examples import Examples, joined, make_examples, opened, pair_of
from safetensors.torch import load_file, save_file
from torch import Tensor

from comfyui_loupe.core.imaging.color import to_lab
from comfyui_loupe.core.models.siglip import Siglip
from comfyui_loupe.core.search import expectation, semantics
from comfyui_loupe.core.search.cues import pairs, read_cues, standardized
from comfyui_loupe.core.search.priors import PRIORS_FILE

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))
import corpus
from enhance_spoils import FOLDS, fold_file, real_pairs

CREDIT = (
    "Fitted on DUTS-TR (Wang, Lu et al.), COCO 2017 (COCO Consortium), the Kodak Lossless True "
    "Color Image Suite, MIT-Adobe FiveK (Bychkovsky et al.) and LOL (Wei et al.)."
)
DUTS_PHOTOS = 1200  # the rest is held out

Groups = dict[str, Mapping[str, Tensor]]


def expectations(
    duts: Sequence[Path], others: Sequence[Path]
) -> tuple[networks.Weights, dict[Path, Tensor]]:
    """The head, and what it expects of each photo, by the members that never saw that photo."""
    features = {path: expectation.patch_features(opened(path)).half() for path in (*duts, *others)}
    patches, colors, halves = [], [], []
    for number, path in enumerate(duts):
        rows, columns, _ = features[path].shape
        seen = F.adaptive_avg_pool2d(expectation.colors(opened(path).rgb), (rows, columns))
        patches.append(features[path].flatten(0, 1))
        colors.append(seen.flatten(1).T)
        halves.append(torch.full((len(patches[-1]),), number % 2))
    head = networks.fit_expectation(*map(torch.cat, (patches, colors, halves)))
    said = {path: expectation.expected_map(head, one.float()) for path, one in features.items()}
    unseen = {path: said[path][number % 2] for number, path in enumerate(duts)}
    return head, unseen | {path: said[path].mean(0) for path in others}


def habit(left_out: int) -> Tensor:
    inputs = (path for number, path in enumerate(real_pairs()) if number % FOLDS != left_out)
    both = [[pairs(one, 4096) for one in pair_of(path)] for path in inputs if "fivek" in path.name]
    sources, truths = map(torch.stack, zip(*both, strict=True))
    few = sources[:, :, :1, :256], to_lab(truths[:, :, :1, :256])
    return networks.fit_habit(read_cues(sources), *few)


def fit(examples: Examples) -> list[Groups]:
    """The members that never saw each fold in turn, and lastly all members together."""
    scales: Groups = {
        name: {"mean": features.mean(0), "deviation": features.std(0)}
        for name, features in (("cues", examples.cues.features), ("mismatch", examples.mismatch))
    }
    examples = examples._replace(
        cues=examples.cues._replace(features=standardized(examples.cues.features, scales["cues"])),
        mismatch=standardized(examples.mismatch, scales["mismatch"]),
    )
    files = [dict(scales) for _ in range(FOLDS + 1)]
    habits = [{"habit": habit(fold)} for fold in range(FOLDS + 1)]
    for name in ("corrector", "ranker"):
        weights = networks.fit_networks(examples, FOLDS, is_ranker=name == "ranker")
        for fold in range(FOLDS):
            own = {key: members.chunk(FOLDS)[fold] for key, members in weights.items()}
            files[fold][name] = own | habits[fold]
        files[FOLDS][name] = weights | habits[FOLDS]
    return files


def prompts() -> dict[str, Tensor]:
    known = load_file(PRIORS_FILE) if PRIORS_FILE.exists() else {}
    return {
        text: known[key].clone() if key in known else Siglip.ready().embed_texts([text])[0].cpu()
        for text in semantics.prompts()
        for key in [f"prompts/{text}"]
    }


def write(fitted: Sequence[Groups], head: networks.Weights) -> None:
    shared: Groups = {"prompts": prompts(), "expectation": head}
    for groups, path in zip(fitted, [*map(fold_file, range(FOLDS)), PRIORS_FILE], strict=True):
        tensors = {
            f"{group}/{name}": value.half().contiguous()
            for group, named in (groups | shared).items()
            for name, value in named.items()
        }
        path.parent.mkdir(exist_ok=True)
        save_file(tensors, path, {"credit": CREDIT})


def main() -> None:
    torch.manual_seed(0)
    duts = corpus.in_order("subjects")[:DUTS_PHOTOS]
    others = corpus.photos("regions", reported=False) + corpus.photos("photos", reported=False)
    head, expected = expectations(duts, others + real_pairs())
    parts = [
        make_examples((duts + others)[fold::FOLDS], real_pairs()[fold::FOLDS], expected, fold)
        for fold in range(FOLDS)
    ]
    write(fit(joined(parts)), head)


if __name__ == "__main__":
    main()
