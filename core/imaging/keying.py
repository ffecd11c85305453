"""Keys flat art by color: a logo, a signature, a diagram or a scan, on plain paper."""

import torch
from torch import Tensor

from .coordinates import Size
from .masks import components
from .spatial import border, centers, dilate, erode, gaussian, resize, size_of

# Distances in color are the largest difference in one sRGB channel. Lengths are at working size.
INK, FAINT = 0.15, 0.04  # from the paper; a tint or a soft shadow lies between the two
PAPER_SIDE = 48  # cells
MIN_PAPER, MIN_CLEAR_BORDER = 0.3, 0.8  # of the picture, and of its border
RIM = 2  # pixels, in which ink fades into paper
RINGING = 0.07  # of an ink's strength: what JPEG leaves on the paper beside it
MAX_SHADED = 0.12  # of what is not paper
MAX_FILLS = 12
MIN_LETTERS, MIN_LETTER = 8, 20  # so many pieces of ink, of so many pixels, are lettering
LETTERED = (2, 0.4)  # then a fill may vary twice as much, as in a JPEG, and this much be shaded
SAME, SIMILAR, PEAKED = 0.012, 0.05, 0.6  # of the colors similar to a fill's, most are the same


def is_flat_art(rgb: Tensor) -> bool:
    """True for lines and flat fills on plain paper. A photographed thing has shading."""
    if min(size_of(rgb)) < PAPER_SIDE:
        return False
    distance = _distance(gaussian(rgb, 0.6), resize(_paper(rgb), size_of(rgb)))[0]
    ink, marked = distance > INK, distance > FAINT
    paper, clear_border = (1 - float(part.float().mean()) for part in (marked, border(marked)))
    if not ink.any() or paper < MIN_PAPER or clear_border < MIN_CLEAR_BORDER:
        return False
    broad = erode(marked, 2 * RIM) | (marked & ~dilate(ink, 2 * RIM))
    pieces = components(ink, diagonal=True).flatten().cpu().bincount()[1:]
    slack, most = LETTERED if (pieces >= MIN_LETTER).sum() >= MIN_LETTERS else (1, MAX_SHADED)
    return _shaded_count(rgb[:, broad], slack) < most * int(marked.sum())


def ink_alpha(rgb: Tensor) -> Tensor:
    """(1, H, W): how much of each pixel of flat art is ink."""
    size = size_of(rgb)
    small = resize(rgb, size.working)
    paper, rim = _paper(small), round(RIM * size.width / size.working.width)
    grain = _distance(small, resize(paper, size.working)).quantile(MIN_PAPER / 2)
    floor = (5 * grain).clamp(FAINT / 2, INK / 2)
    distance = _distance(rgb, resize(paper, size))
    # The ink nearby sets full opacity, so that pale and dark inks both have soft edges.
    ink = dilate(distance, 2 * rim)
    least = floor.maximum(RINGING * ink)
    alpha = ((distance - least) / (0.9 * ink - least).clamp_(min=INK / 2)).clamp_(0, 1)
    # Inside a drawing, a pale color beside a dark one is no edge.
    return alpha.masked_fill_(erode(distance > floor + FAINT / 2, rim), 1)


def _distance(rgb: Tensor, other: Tensor) -> Tensor:
    return (rgb - other).abs_().amax(0, keepdim=True)


def _shaded_count(colors: Tensor, slack: float) -> int:
    """How many of (3, N) colors belong to no flat fill."""
    shaded = 0
    for _ in range(MAX_FILLS):
        if not colors.shape[1]:
            break
        red, green, blue = (colors * 63).round().long()
        codes = (red * 64 + green) * 64 + blue
        commonest = colors[:, codes == codes.bincount().argmax()].mean(1, keepdim=True)
        apart = _distance(colors, commonest)[0] / slack
        same, similar = int((apart < SAME).sum()), int((apart < SIMILAR).sum())
        shaded += 0 if same > PEAKED * similar else similar
        colors = colors[:, apart >= SIMILAR]
    return shaded + colors.shape[1]


def _paper(rgb: Tensor) -> Tensor:
    """(3, h, w): a smooth surface through the paper's colors, since a scan is unevenly lit."""
    colors = resize(rgb, Size(PAPER_SIDE, PAPER_SIDE)).cpu()
    usual = border(colors)
    colors = colors.flatten(1).T
    y, x = (v.flatten() for v in torch.meshgrid(*[centers(PAPER_SIDE, colors)] * 2, indexing="ij"))
    terms = torch.stack([x**i * y**j for i in range(4) for j in range(4 - i)], 1)
    fitted = usual.median(1).values.expand_as(colors)
    # The surface spreads from the border's color. A wide limit would let pale fills bend it.
    for limit in (FAINT,) * 5 + (FAINT / 2,) * 2:
        known = terms * ((colors - fitted).abs().amax(1, keepdim=True) < limit)
        ridge = 1e-2 * torch.eye(terms.shape[1])
        fitted = fitted + terms @ torch.linalg.solve(
            known.T @ known + ridge, known.T @ (colors - fitted)
        )
    return fitted.T.reshape(3, PAPER_SIDE, PAPER_SIDE).to(rgb.device)
