"""Things that are found by their writing: watermarks, text and signs."""

import re
from collections.abc import Sequence

import torch

from ..errors import ModelUnavailable
from ..imaging.coordinates import Box
from ..lettering.plate import Plate
from ..models import ocr
from ..picture.region import Region
from .attributes import MAX_COMPARED
from .features import ImageFeatures
from .instances import Instance
from .proposals import Proposer

CREDIT = re.compile(r"[©®@]|\(c\)|copyright|www\.|\.com\b|photo|stock|sample|preview", re.I)
CORNER = 0.2, 0.38  # of the width and the height, from the middle
AS_CREDIT, IN_CORNER = 0.9, 0.6  # chances. Not fitted
WRITING = ("name", "text", "writing", "lettering", "word", "number", "address", "company")
BEARERS = ("sign", "label", "plate", "tag", "sticker", "banner", "plaque")
ON_HOLDER, NAMED = 0.7, 0.2  # of a line's box; the chance that a close-up gives the noun


def watermarks(features: ImageFeatures) -> list[Instance]:
    """The lines that read like a credit, or else those in a corner. Signs in the scene stay."""
    lines, frame = _read(features), features.version.size
    credits = [line for line in lines if CREDIT.search(line.text)]
    cornered = [one for one in lines if (abs(one.corners.mean(0) / frame - 0.5) > CORNER).all()]
    chosen, chance = (credits, AS_CREDIT) if credits else (cornered, IN_CORNER)
    # With room for a © in front, which OCR often leaves out.
    return [_instance(features, chosen, chance, "watermark", lead=0.8)] if chosen else []


def written(proposer: Proposer, noun: str) -> list[Instance]:
    """All the writing on its holders, or each thing that bears a line and looks like the noun."""
    features, classifier, holders = proposer.features, proposer.classifier, proposer.holders
    last, found = noun.rpartition(" ")[2], list[Instance]()
    for line in _read(features) if last in BEARERS or (holders and last in WRITING) else ():
        one = _instance(features, [line], IN_CORNER, noun)
        if not holders or any(one.overlap(holder) > ON_HOLDER for holder in holders):
            found.append(one)
    if last in BEARERS:
        found = sorted(found, key=lambda one: -one.share)[:MAX_COMPARED]
        return [one for one in found if classifier.chance_in(features, one.box) > NAMED]
    return found


def _read(features: ImageFeatures) -> Sequence[ocr.OcrLine]:
    try:
        return ocr.read(features.version)
    except ModelUnavailable:
        return []


def _instance(
    features: ImageFeatures, lines: list[ocr.OcrLine], chance: float, noun: str, lead: float = 0
) -> Instance:
    frame = features.version.size
    plates = (Plate.of(line.corners / frame * frame.working) for line in lines)
    wide = (p.part(-lead * p.height, 0, p.width, p.height).grown(0.1 * p.height) for p in plates)
    stamps = [plate.stamp(torch.ones(1, 1, 1), Box.whole(frame.working)) for plate in wide]
    region = Region(torch.stack(stamps).amax(0).to(features.rgb), source="OCR")
    return Instance.of(region, chance, noun, "read by OCR")
