"""Times of day: a grade for the ground, and new colors for the sky that keep its clouds."""

from dataclasses import dataclass

from torch import Tensor

from ...imaging.color import from_linear, luminance, pixel, to_linear
from ...imaging.palette import parse_color
from ...imaging.smoothing import smoothstep
from ...picture import Picture
from ...picture.edits import Canvas, ColorEdit, Edit
from ..sky_area import Mixture, SkyArea
from ..strengths import at_strength
from .exposure import exposed, grid

Stops = tuple[float, float, float]  # of red, green and blue


@dataclass(frozen=True)
class Hour:
    exposure: float  # stops
    shadows: Stops
    lights: Stops
    saturation: float
    dimming: float  # further stops off white: with no sun, nothing gleams
    sky: tuple[str, str, str]  # at the top, halfway and at the horizon
    cloud: str
    sky_share: float = 0.85


HOURS = {
    "dawn": Hour(-0.9, (-0.15, -0.1, 0.35), (0.25, -0.08, 0.05), 0.8, 0.4,
                 ("#56659c", "#a990b0", "#f3bfa3"), "#e8b4b4"),
    "sunrise": Hour(-0.35, (-0.05, -0.05, 0.15), (0.55, -0.08, -0.55), 0.95, 0.1,
                    ("#7f9cc8", "#e5bfae", "#ffcb80"), "#ffd6b0"),
    "morning": Hour(0.3, (-0.05, 0.05, 0.25), (0.2, 0.04, -0.3), 0.92, 0.0,
                    ("#7fb0e4", "#b4d2ec", "#fbeacb"), "#fff6e6", 0.6),
    "noon": Hour(0.45, (-0.35, -0.2, 0.0), (0.0, 0.08, 0.14), 1.1, 0.0,
                 ("#3f82d8", "#6ca6e6", "#b9d8f2"), "#ffffff", 0.75),
    "golden hour": Hour(0.18, (0.05, -0.1, -0.1), (0.48, -0.1, -0.7), 1.05, 0.0,
                        ("#94a9c0", "#e3c8a0", "#ffcf7d"), "#ffe0aa", 0.75),
    "sunset": Hour(-0.75, (0.0, -0.2, 0.1), (0.7, -0.08, -0.7), 0.95, 0.15,
                   ("#5f5890", "#d9806e", "#ffa447"), "#ffa877", 0.9),
    "dusk": Hour(-1.5, (-0.15, -0.15, 0.4), (0.25, -0.15, 0.1), 0.75, 0.5,
                 ("#2c3568", "#6d5688", "#d58a72"), "#9a7590", 0.93),
    "blue hour": Hour(-1.35, (-0.65, -0.08, 0.7), (-0.5, -0.05, 0.55), 0.7, 0.5,
                      ("#17336f", "#2c55a0", "#6b8bc4"), "#6079b0", 0.95),
    "night": Hour(-2.7, (-0.6, -0.1, 0.55), (-0.5, -0.02, 0.55), 0.45, 0.7,
                  ("#070c1e", "#0d1730", "#1b2a49"), "#2a3653", 0.99),
}  # fmt: skip


@dataclass(frozen=True)
class _Grade(ColorEdit):
    hour: Hour
    strength: float

    label = "an hour's light"

    def map(self, rgb: Tensor) -> Tensor:
        hour, linear = self.hour, to_linear(rgb)
        gray = luminance(linear)
        shadows, lights = (pixel(stops, linear) for stops in (hour.shadows, hour.lights))
        tint = shadows.lerp(lights, smoothstep(gray.sqrt() / 0.6))
        stops = tint + hour.exposure - hour.dimming * gray
        muted = gray.lerp(linear, hour.saturation**self.strength).clamp_(0, 1)
        return from_linear(exposed(muted, stops * self.strength))


@dataclass(frozen=True, eq=False)
class TimeOfDay(Edit):
    name: str  # a key of `HOURS`
    sky: SkyArea | None = None
    strength: float = 1.0

    @property
    def label(self) -> str:
        grade = at_strength(f"{self.name} grade", self.strength)
        return grade if self.sky is None else f"{grade}, with its sky"

    def render(self, canvas: Canvas) -> Picture:
        sky, hour = self.sky, HOURS[self.name]
        graded = _Grade(hour, self.strength).render(canvas)
        if sky is None:
            return graded
        ground = graded.rgb
        top, middle, low, cloud = (
            to_linear(pixel(parse_color(code) or (0, 0, 0), ground)).sqrt()
            for code in (*hour.sky, hour.cloud)
        )
        height = (grid(ground)[1] / max(sky.horizon, 0.25)).clamp(max=1)
        above, below = top.lerp(middle, 2 * height), middle.lerp(low, 2 * height - 1)
        gradient = above.lerp(below, smoothstep(height)).expand_as(ground)
        light = sky.mean(luminance(to_linear(sky.colors)))
        opacity = min(hour.sky_share * self.strength, 1)

        def paint(pixels: Mixture, graded: Tensor, clear: Tensor) -> Tensor:
            relative = (luminance(to_linear(pixels.rgb)) + 0.01) / (light + 0.01)
            colors = clear.lerp(cloud, 0.6 * smoothstep((relative - 1) / 0.7)).square()
            new = from_linear((colors * relative.clamp(max=1.6).pow(0.7)).clamp_(0, 1))
            return graded.lerp(new, pixels.lit * opacity)

        return sky.repainted(canvas.picture, paint, ground, gradient)
