"""Random ways in which a good photo goes wrong, for fitting. They act on (3, 2, N) sRGB arrays."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

Spoil = Callable[[np.ndarray, np.random.Generator], np.ndarray]

PAIR_SHARE = 0.4  # of the spoiled photos have two faults
CAST_SHARE = 0.08  # of the imitated pairs were shot in a colored light
LUMA = np.array([0.299, 0.587, 0.114], np.float32)[:, None, None]
KNOTS = np.array([0, 0.05, 0.14, 0.3, 0.55, 0.8, 1])  # of a tone curve
QUANTILES = np.array([0.001, 0.01, 0.04, *np.linspace(0.1, 0.9, 9), 0.96, 0.99, 0.999])


class Retouching(NamedTuple):
    """What was done to some real photos, as a normal distribution that can be undone on others.

    It has few parameters, since there are few pairs: a network would learn each pair by heart.
    """

    mean: np.ndarray  # of the logs of the rise between KNOTS, and of the saturation
    covariance: np.ndarray
    tones: np.ndarray  # mean quantiles of the results' luma
    colorfulness: float

    @classmethod
    def of(cls, pairs: Sequence[tuple[np.ndarray, np.ndarray]]) -> "Retouching":
        rows = []
        for before, after in pairs:
            curve = _curved(KNOTS, _quantiles(after), _quantiles(before))
            saturation = _colorfulness(before) / _colorfulness(np.interp(after, KNOTS, curve))
            rows.append(np.log([*np.diff(curve, prepend=0).clip(0) + 0.004, min(saturation, 1.3)]))
        covariance = np.cov(rows, rowvar=False)
        return cls(
            np.mean(rows, 0),
            0.7 * covariance + np.diag(0.3 * covariance.diagonal() + 0.01),
            np.mean([_quantiles(after) for _, after in pairs], 0),
            float(np.median([_colorfulness(after) for _, after in pairs])),
        )

    def imitate(
        self, rgb: np.ndarray, random: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        """Another photo, before and after."""
        own, likeness = _quantiles(rgb), random.uniform(0.2, 0.7)
        after = _curved(rgb, own, own + likeness * (self.tones - own))
        gain = (self.colorfulness / _colorfulness(after)) ** (likeness / 2)
        after = _saturated(after, min(gain, 1.5)).clip(0, 1)
        *rises, saturation = np.exp(random.multivariate_normal(self.mean, self.covariance))
        curve = np.cumsum(np.array(rises) - 0.004)
        before = np.interp(after, KNOTS, curve / max(curve[-1], 1)).astype(np.float32)
        # What the retoucher clipped still had detail before.
        blown, crushed = ((after - 0.95) / 0.05).clip(0), (1 - after / 0.02).clip(0)
        spread = random.random(rgb.shape[1:], "f") ** 2 * random.random()
        before += spread * (blown * (1 - before) - crushed * before)
        before = _saturated(before, saturation).clip(0, 1)
        before = _cast(before, random) if random.random() < CAST_SHARE else before
        return reshot(before, random), after


def spoil(rgb: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """With one or two faults."""
    count = 1 + (random.random() < PAIR_SHARE)
    for number in random.choice(len(_FAULTS), count, False, list(_FAULTS.values())):
        rgb = list(_FAULTS)[number](rgb, random).clip(0, 1).astype(np.float32)
    return rgb


def unevenly_lit(rgb: np.ndarray, places: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Exposed for the sky, or lit from behind. `places` is (2, N): x and y, from 0 to 1."""
    x, y = places
    shade = (y - random.uniform(0.1, 0.4)) / 0.35
    if random.random() < 0.4:
        shade = 2 - np.hypot(x - 0.5, y - 0.6) / random.uniform(0.18, 0.28)
    stops = random.uniform(0, 0.5) - random.uniform(1.0, 2.5) * shade.clip(0, 1)
    return _lit(rgb, (2**stops).astype(np.float32))


def reshot(rgb: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """With a slightly different exposure and white balance, and a sensor's noise."""
    logs = random.normal(0, 0.07) * np.array([0.8, 0, -1.2]) + random.normal(0, 0.015, 3)
    gains = np.exp(logs + random.normal(0, 0.15))[:, None, None].astype(np.float32)
    return _lit(rgb.clip(0, 1), gains) + random.uniform(0, 0.005) * random.standard_normal(
        rgb.shape, "f"
    )


def vary(rgb: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Another photo that is as good, so that the few real ones are not learned by heart."""
    rgb = _saturated(rgb, np.exp(random.normal(0.03, 0.1))).clip(0, 1)
    gammas = np.exp(random.normal(-0.03, 0.07) + random.normal(0, 0.02, (3, 1, 1)))
    rgb = rgb ** gammas.astype(np.float32)
    if random.random() < 0.08:  # a studio backdrop, or a border
        ground = random.choice([0.0, 1.0, random.uniform(0.92, 1)])
        rgb[..., random.random(rgb.shape[-1]) < random.uniform(0.1, 0.75)] = ground
    return rgb


def _underexposed(rgb: np.ndarray, random: np.random.Generator) -> np.ndarray:
    gain = float(2 ** -random.triangular(0.5, 1.2, 3.8))
    return _lit(rgb, gain) if random.random() < 0.6 else rgb * gain ** (1 / 2.2)


def _overexposed(rgb: np.ndarray, random: np.random.Generator) -> np.ndarray:
    return _lit(rgb, float(2 ** random.uniform(0.5, 1.3)))


def _dark(rgb: np.ndarray, random: np.random.Generator) -> np.ndarray:
    return rgb ** random.uniform(1.3, 2.2)


def _washed_out(rgb: np.ndarray, random: np.random.Generator) -> np.ndarray:
    return rgb ** (1 / random.uniform(1.3, 2.2))


def _flat(rgb: np.ndarray, random: np.random.Generator) -> np.ndarray:
    pivot = float(random.choice([0.5, 0.5, rgb.mean(), random.uniform(0.3, 0.9)]))
    return pivot + (rgb - pivot) * random.uniform(0.4, 0.8)


def _cast(rgb: np.ndarray, random: np.random.Generator) -> np.ndarray:
    # Mostly between blue and amber, as real lights are.
    along = random.random() < 0.6
    angle = random.normal(random.choice([0, np.pi]), 0.3) if along else random.uniform(0, 2 * np.pi)
    way = np.cos(angle) * np.array([0.9, 0.1, -1.1]) + np.sin(angle) * np.array([0.5, -0.9, 0.5])
    logs = (way * random.triangular(0.06, 0.12, 0.32))[:, None, None].astype(np.float32)
    gains = np.exp(logs - (logs.max() if random.random() < 0.35 else 0))
    return rgb * gains if random.random() < 0.6 else _lit(rgb, gains**2.2)


def _lamplit(rgb: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Orange with tungsten light. Windows and the lamps themselves stay white."""
    logs = random.uniform(0.12, 0.5) * np.array([0.35, random.normal(-0.3, 0.1), -1.5], "f")
    lamp = ((random.uniform(0.85, 1.3) - rgb.min(0)) / 0.15).clip(0, 1)
    return _lit(rgb, np.exp(2.2 * logs[:, None, None] * lamp))


def _dull(rgb: np.ndarray, random: np.random.Generator) -> np.ndarray:
    return _saturated(rgb, random.uniform(0.3, 0.7))


def _overdone(rgb: np.ndarray, random: np.random.Generator) -> np.ndarray:
    return _saturated(0.5 + (rgb - 0.5) * random.uniform(1, 1.3), random.uniform(1.7, 2.6))


def _quantiles(rgb: np.ndarray) -> np.ndarray:
    ordered = np.sort((rgb * LUMA).sum(0), None)
    return ordered[(QUANTILES * len(ordered)).astype(int)] + 1e-4 * QUANTILES


def _curved(rgb: np.ndarray, old: np.ndarray, new: np.ndarray) -> np.ndarray:
    ends = np.r_[0, old, 1.001], np.r_[max(new[0] - old[0] / 2, 0), new, min(new[-1] / old[-1], 1)]
    return np.interp(rgb, *ends).astype(np.float32)


def _colorfulness(rgb: np.ndarray) -> float:
    """The spread of the colors that brightness does not explain, so that a cast does not count."""
    luma = (rgb * LUMA).sum(0)
    colors = rgb - luma
    colors -= luma * colors.mean((1, 2), keepdims=True) / max(luma.mean(), 1e-4)
    return float(np.abs(colors).mean()) + 1e-4


def _saturated(rgb: np.ndarray, factor: float) -> np.ndarray:
    gray = (rgb * LUMA).sum(0)
    return gray + (rgb - gray) * float(factor)


def _lit(rgb: np.ndarray, gain: float | np.ndarray) -> np.ndarray:
    light = gain * np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    return np.where(light > 0.0031308, 1.055 * light ** (1 / 2.4) - 0.055, light * 12.92)


# Each with its chance.
_FAULTS: dict[Spoil, float] = {
    _underexposed: 0.13, _dark: 0.15, _washed_out: 0.15, _flat: 0.14, _cast: 0.2, _dull: 0.15,
    _lamplit: 0.04, _overexposed: 0.02, _overdone: 0.02,
}  # fmt: skip
