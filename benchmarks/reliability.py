"""How well stated chances match what came true: the calibration error, and its plot."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

BINS = 5


def bins(chances: np.ndarray, right: np.ndarray) -> list[tuple[float, float, int]]:
    """The mean chance, the share that is right and the count, in bins of equal width."""
    numbers = np.minimum((chances * BINS).astype(int), BINS - 1)
    groups = (numbers == number for number in np.unique(numbers))
    return [(chances[group].mean(), right[group].mean(), int(group.sum())) for group in groups]


def calibration_error(chances: np.ndarray, right: np.ndarray) -> float:
    return sum(abs(said - true) * count for said, true, count in bins(chances, right)) / len(right)


def plot(chances: np.ndarray, right: np.ndarray) -> Image.Image:
    side, margin = 720, 110  # drawn at twice the size, because Pillow does not antialias lines
    image = Image.new("RGB", (side + 2 * margin,) * 2, "white")
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(26)

    def at(x: float, y: float) -> tuple[float, float]:
        return margin + x * side, margin + (1 - y) * side

    for tick in np.linspace(0, 1, BINS + 1):
        draw.line([at(tick, 0), at(tick, 1)], "#e3e5e8", 2)
        draw.line([at(0, tick), at(1, tick)], "#e3e5e8", 2)
        draw.text(at(tick, -0.04), f"{tick:.0%}", "black", font, "mm")
        draw.text(at(-0.02, tick), f"{tick:.0%}", "black", font, "rm")
    draw.line([at(0, 0), at(1, 1)], "#80868b", 2)
    points = bins(chances, right)
    draw.line([at(said, true) for said, true, _ in points], "#0072b2", 5)
    for said, true, count in points:
        x, y = at(said, true)
        draw.ellipse((x - 9, y - 9, x + 9, y + 9), "#0072b2")
        draw.text((x, y - 24), str(count), "black", font, "mb")
    draw.text(at(0.5, -0.11), "Confidence, with the number of jobs", "black", font, "mm")
    draw.text(at(0.5, 1.08), "Share that is deliverable", "black", font, "mm")
    return image.reduce(2)
