"""A photographer's basic panel, as one color edit."""

import math
from dataclasses import dataclass, field

import torch
from torch import Tensor

from ..imaging import color, gamut, hues, illuminant
from ..imaging.smoothing import bend, smoothstep
from ..picture.edits import ColorEdit
from ..runtime.digest import ADDED

SHOULDER = 0.5  # linear light above this rolls off toward white
COLOR_HOLD = 0.75  # at 1, a pure red could not get any brighter

MIREDS = 100.0  # in one unit of temperature

DENSEST_VEIL = 0.2  # linear light that a dehaze of 1 takes away
VIVID_CHROMA = 70.0  # vibrance leaves colors this strong alone
BENT_HUES = (55.0, 80.0)  # chroma over which CIELAB's hue gives way to that of RGB
BLUE_HUE, BLUE_CHROMA = 285.0, 30.0  # it does so sooner for blue: a paler sky would be lavender
SKIN_HUE = 50.0  # CIELAB degrees
HUE_WIDTH = 40.0  # degrees to either side
TOE = 0.02  # keeps the slope of the midtones' curve finite at black, where it would lift noise

_DIALS = (
    "midtones", "contrast", "highlights", "shadows", "temperature", "tint", "saturation",
    "vibrance", "dehaze",
)  # fmt: skip


@dataclass(frozen=True)
class ToneEdit(ColorEdit):
    """Each dial is neutral at 0, and all but exposure are meant for −1 to 1.

    Levels and midtones work on the sRGB channels, and white balance in linear light. The rest works
    on CIELAB's lightness and chroma, so it moves no hue.
    """

    exposure: float = 0.0  # stops
    contrast: float = 0.0  # 1 doubles the slope at `pivot`, −1 halves it
    highlights: float = 0.0
    shadows: float = 0.0
    temperature: float = 0.0  # up is warmer
    tint: float = 0.0  # up is magenta, down is green
    saturation: float = 0.0  # −1 is gray, 1 doubles the chroma
    vibrance: float = 0.0  # saturation that spares skin and what is vivid already
    dehaze: float = 0.0
    pivot: float = 50.0  # the L* that contrast leaves in place
    hue: float | None = None  # CIELAB degrees: saturation and vibrance act near this hue only
    black: float = 0.0  # levels: the sRGB value that becomes black
    white: float = 1.0  # and the one that becomes white
    midtones: float = 0.0  # 1 halves the gamma, which brightens; black and white stay
    # At 1, temperature and tint take a cast out, and tint nothing that was free of it.
    to_gray: float = field(default=0.0, metadata=ADDED)

    @property
    def label(self) -> str:
        moved = [f"exposure {self.exposure:+.2f} stops"] if self.exposure else []
        if (self.black, self.white) != (0, 1):
            moved.append(f"levels {255 * self.black:.0f} to {255 * self.white:.0f}")
        dials = {name: getattr(self, name) for name in _DIALS}
        moved += [f"{name} {value:+.2f}" for name, value in dials.items() if abs(value) >= 0.005]
        return ", ".join(moved) or "tone unchanged"

    @property
    def balance(self) -> Tensor:
        return torch.tensor([self.temperature, self.tint], dtype=torch.float32)

    def map(self, rgb: Tensor) -> Tensor:
        if (self.black, self.white) != (0, 1):
            rgb = (rgb - self.black).div_(max(self.white - self.black, 1e-3)).clamp_(0, 1)
        if self.midtones:
            rgb = regamma(rgb, 2**-self.midtones)
        if self == ToneEdit(black=self.black, white=self.white, midtones=self.midtones):
            return rgb
        linear = color.to_linear(rgb)
        if self.to_gray:
            linear = illuminant.balanced(linear, self.balance, self.to_gray)
        elif self.temperature or self.tint:
            linear = _balanced(linear, color.pixel(self.balance @ illuminant.LOG_GAINS, rgb))
        if self == ToneEdit(temperature=self.temperature, tint=self.tint, to_gray=self.to_gray):
            return color.from_linear(linear)
        if self.dehaze:
            linear = _unveil(linear, self.dehaze * DENSEST_VEIL)
        lab = color.linear_to_lab(linear)

        lit = lab[:1]
        if self.exposure:
            # A full yellow is almost as light as white: any lighter, and it would lose its color.
            yellow = (linear[:2].amin(0) - linear[2]).clamp_(min=0) ** 4
            lit = _hold(lit, color.to_lightness(_expose(linear, 2**self.exposure)), yellow)
        vivid = (linear.amax(0) - linear.amin(0)) ** 2
        lightness = _hold(lit, self._curve(lit / 100) * 100, vivid)
        # More light scales L* + 16, a* and b* alike. The curves get half of that: with none,
        # lifted shadows turn gray, and with all of it, contrast becomes saturation.
        gain = (lit + 16) / (lab[:1] + 16) * ((lightness + 16) / (lit + 16)).sqrt()
        edited = torch.cat([lightness, lab[1:] * (gain * self._chroma_gain(lab))])
        # Compression starts beyond what the color had, so an untouched one passes as it is.
        edited = gamut.compress(edited, gamut.fullness(lab).clamp_(min=gamut.KNEE))
        result = color.lab_to_linear(edited)
        # Along a line of constant CIELAB hue, pure blue turns purple and pure red orange.
        bent = smoothstep((gamut.chroma(lab) - BENT_HUES[0]) / (BENT_HUES[1] - BENT_HUES[0]))
        bent = bent.maximum(near_hue(lab, BLUE_HUE) * smoothstep(gamut.chroma(lab) / BLUE_CHROMA))
        result.lerp_(
            hues.with_hue_of(result.clamp(min=0).sqrt_(), linear.abs().sqrt_()).square_(), bent
        )
        return color.from_linear(gamut.into_gamut(result))

    def _curve(self, tones: Tensor) -> Tensor:
        tones = tones.clamp(0, 1)
        if self.shadows:
            tones = _lift(tones, self.shadows)
        if self.highlights:
            tones = 1 - _lift(1 - tones, -self.highlights)
        if self.contrast:
            tones = _steepen(tones, 2**self.contrast, min(max(self.pivot / 100, 0.02), 0.98))
        return tones

    def _chroma_gain(self, lab: Tensor) -> Tensor | float:
        gain: Tensor | float = max(0.0, 1 + self.saturation)
        if self.vibrance:
            muted = (1 - gamut.chroma(lab) / VIVID_CHROMA).clamp_(min=0)
            share = muted * (1 - 0.6 * near_hue(lab, SKIN_HUE))
            gain = gain * (1 + self.vibrance * share).clamp_(min=0)
        return gain if self.hue is None else 1 + (gain - 1) * near_hue(lab, self.hue)


def near_hue(lab: Tensor, degrees: float) -> Tensor:
    """1 at that hue, falling smoothly to 0 beyond `HUE_WIDTH`."""
    apart = (gamut.hue(lab) - math.radians(degrees) + math.pi) % math.tau - math.pi
    return (-((apart / math.radians(HUE_WIDTH)) ** 4)).exp_()


def regamma(rgb: Tensor, gamma: Tensor | float) -> Tensor:
    """A power curve from (0, 0) to (1, 1)."""
    powered = ((rgb.clamp(min=0) + TOE).log() * gamma).exp()
    return (powered - TOE**gamma) / ((1 + TOE) ** gamma - TOE**gamma)


def _balanced(linear: Tensor, logs: Tensor) -> Tensor:
    """Where a channel runs over, a pale color turns white, so that highlights take no tint.

    A vivid one loses only that channel's excess: paled, an orange would grow less warm.
    """
    scaled = linear * (logs.exp() / color.luminance(logs.exp()))
    paleness = linear.amin(0, keepdim=True).clamp_(0, 1)
    return scaled.clamp(0, 1).lerp_(gamut.into_gamut(scaled), paleness)


def _expose(linear: Tensor, gain: float) -> Tensor:
    """The new luminance. A vivid color rolls off by its brightest channel, or it would bleach."""
    luminance = color.luminance(linear)
    if gain <= 1:
        return luminance * gain
    levels = torch.cat([luminance, linear.amax(0, keepdim=True)]).clamp_(min=1e-6)
    over = ((levels * gain - SHOULDER) / (gain - SHOULDER)).clamp_(min=0)
    rolled = (1 - SHOULDER) * bend(over, (gain - SHOULDER) / (1 - SHOULDER))
    gains = ((levels * gain).clamp_(max=SHOULDER) + rolled) / levels
    return luminance * gains[:1].lerp(gains[1:], COLOR_HOLD)


def _hold(before: Tensor, after: Tensor, share: Tensor) -> Tensor:
    """`after`, without that share of any rise. Colors at the top of the gamut would bleach."""
    return after - share * (after - before).clamp_(min=0)


def _lift(tones: Tensor, amount: float) -> Tensor:
    """Moves the quarter tones most, and neither black nor white. Never turns back on itself."""
    reach = min(2.4 * amount, 3.5) if amount > 0 else max(amount, -1.0)
    return tones + reach * tones * (1 - tones) ** 4


def _steepen(tones: Tensor, slope: float, pivot: float) -> Tensor:
    if slope < 1:
        return pivot + (tones - pivot) * slope
    room = torch.where(tones > pivot, 1 - pivot, -pivot)
    return pivot + room * bend((tones - pivot) / room, slope)


def _unveil(linear: Tensor, veil: float) -> Tensor:
    """Take away an even glow, with a soft toe; a negative `veil` adds one."""
    if veil < 0:
        return linear * (1 + veil) - veil
    return linear.square() / (linear + veil) * (1 + veil)
