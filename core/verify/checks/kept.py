"""What an edit must leave as it was. Each runs only if no other step is free to change it."""

from torch import Tensor

from ...imaging import hues
from ...imaging.color import length
from ...picture.version import Edited
from ...stitching import Stitched
from ...values.record import Finding
from ..averages import channel_means, means, pooled
from ..batch import Batch
from ..case import Case, reading
from ..grain import NOISY
from ..limits import TEXTURED
from .check import check
from .findings import failed, ramp, verified

FAINT = 1.5 / 255  # fine detail that compression may take unseen

# Empirical limits: see `limits.py` for their source.
MAX_LIGHTNESS_SHIFT = 5  # mean L*
SHIFT_PER_COLOR = 0.3  # L* allowed on top of that, for each unit of change in a*b*
MAX_CONTRAST_SHIFT = 2  # σ of L*
CONTRAST_SHARE = 0.25  # of the source's σ, allowed on top of that
MAX_CHROMA_GAIN = 1.5  # either way, beyond what the tones explain
DARKEST_MIDTONE = 12  # L*
LIGHTEST_MIDTONE = 88
VIVID = 68  # chroma from which hue is measured in RGB: CIELAB takes a paler blue for another hue
MAX_HUE_ERROR = 3.5  # in a*b*
HUE_ERROR_SHARE = 0.05  # of the chroma, allowed on top of that
MIN_DETAIL_RESAMPLED = 0.4  # gain on fine detail over that on edges
MIN_DETAIL = 0.55
MAX_COLOR_SHIFT = 5  # in a*b*
MIN_BROAD_CHROMA = 0.55  # gain
MAX_BROAD_CHROMA = 1.4
MAX_DIFFERING = 0.3  # of the textured pixels
MIN_TEXTURED = 0.02  # of the region, to be measured
SAME_TEXTURE = 0.5  # local correlation


@check("preservation", waivable=True)
def keeps_lightness(case: Case) -> Finding:
    shift = case.after.brightness - case.before.brightness
    # Scaling channels moves L* along with the color, so a large color edit is allowed more.
    limit = MAX_LIGHTNESS_SHIFT + SHIFT_PER_COLOR * _color_change(case)
    if abs(shift) > limit:
        return failed(f"brightness moved by {shift:+.0f} L*, which was not asked")
    return verified(f"brightness is kept ({shift:+.1f} L*)", ramp(abs(shift), 1, 2 * limit))


@reading
def _color_change(batch: Batch) -> Tensor:
    return means(length(batch.after.ab - batch.before.ab))


@check("preservation", waivable=True)
def keeps_contrast(case: Case) -> Finding:
    change = case.after.contrast - case.before.contrast
    if abs(change) > MAX_CONTRAST_SHIFT + CONTRAST_SHARE * case.before.contrast:
        return failed(f"contrast moved by {case.contrast_gain - 1:+.0%}, which was not asked")
    return verified("contrast is kept", ramp(abs(change), 0.5, 12))


@check("preservation", waivable=True)
def keeps_chroma(case: Case) -> Finding:
    """Chroma follows lightness and contrast, and vanishes toward white and black."""
    old, new = (chroma + 2 for chroma in _midtone_chromas(case))
    light = (case.after.brightness + 16) / (case.before.brightness + 16)
    low, high = min(1, light, case.contrast_gain), max(1, light, case.contrast_gain)
    excess = max(new / old / high, low * old / new)
    if excess > MAX_CHROMA_GAIN:
        return failed(f"saturation moved by {new / old - 1:+.0%}, which was not asked")
    return verified("saturation is kept", ramp(excess, 1.05, 1.8))


@reading
def _midtone_chromas(batch: Batch) -> list[Tensor]:
    room = (batch.after.lightness > DARKEST_MIDTONE) & (batch.after.lightness < LIGHTEST_MIDTONE)
    return [means(pixels.chroma, room) for pixels in (batch.before, batch.after)]


@check("preservation", waivable=True)
def keeps_hue(case: Case) -> Finding:
    error = _hue_error(case)
    if error > MAX_HUE_ERROR + HUE_ERROR_SHARE * case.after.chroma:
        return failed(f"hues moved by ΔE {error:.0f}, which was not asked")
    return verified("hues are kept", ramp(error, 0.7, 6))


@reading
def _hue_error(batch: Batch) -> Tensor:
    """The color that no scaling of a pixel's own chroma explains."""
    old, new = batch.before.ab, batch.after.ab
    gain = ((old * new).sum(0) / (old.square().sum(0) + 1e-3)).clamp_(0, 3)
    error = length(new - gain * old) * batch.after.unclipped
    turned = hues.turn(hues.hue(batch.before.rgb), hues.hue(batch.after.rgb))[0]
    vivid_error = batch.after.chroma * turned.abs_().clamp_(max=90).deg2rad_().sin_() / 2
    return means(vivid_error.where(batch.before.chroma > VIVID, error))


@check("preservation", waivable=True)
def keeps_detail(case: Case) -> Finding:
    """Fine detail may follow the tones. It may not fade more than they do, or gain noise."""
    fineness, placement = case.fineness, case.placement
    relative = fineness.sharpness_ratio / max(fineness.outline_ratio, 0.05)
    if _fine_detail(case) < FAINT:
        relative = 1.0
    resampled = not placement.in_place or placement.source != placement.candidate
    resampled |= isinstance(case.result, Edited) and isinstance(case.result.edit, Stitched)
    if relative < (MIN_DETAIL_RESAMPLED if resampled else MIN_DETAIL):
        return failed(f"{case.subject} lost {1 - relative:.0%} of its fine detail")
    # Two resamplings of a busy picture differ by a part of its fine detail, which is no noise.
    # So does a curve on a small thing, which has no smooth part.
    added = fineness.added_noise - (_fine_detail(case) / 2 if resampled or case.masked else 0)
    if added > NOISY:
        return failed(f"noise of {255 * added:.0f} levels was added", 0.6)
    return verified("detail is kept", min(ramp(abs(relative - 1), 0.1, 1), ramp(added, 0, NOISY)))


@reading
def _fine_detail(batch: Batch) -> Tensor:
    return means(batch.grain.before.fine.abs(), batch.grain.where)


@check("preservation", waivable=True)
def keeps_color(case: Case) -> Finding:
    """Of broad areas. Blur and denoising rightly mix the colors of neighbors."""
    shift, gain = _broad_color_change(case)
    if shift > MAX_COLOR_SHIFT or not MIN_BROAD_CHROMA < gain < MAX_BROAD_CHROMA:
        return failed(f"the colors of {case.subject} changed, which was not asked")
    return verified("colors are kept", ramp(shift, 1, 8))


@reading
def _broad_color_change(batch: Batch) -> list[Tensor]:
    """The shift in a*b*, and the gain on chroma."""
    views = batch.stack.before, batch.stack.after
    old, new = (pooled(view.lab[1:], batch.inside) for view in views)
    return [length(channel_means(new - old)), (means(length(new)) + 2) / (means(length(old)) + 2)]


@check("preservation", waivable=True)
def keeps_content(case: Case) -> Finding:
    """Where both pictures have texture, it must be the same texture."""
    textured, differs = _texture_shares(case)
    if differs > MAX_DIFFERING and textured > MIN_TEXTURED:
        return failed(f"the content of {case.subject} differs from the source's")
    return verified("the content is kept", ramp(differs, 0.03, 0.4))


@reading
def _texture_shares(batch: Batch) -> list[Tensor]:
    """How much has texture in both pictures, and in how much of that it differs."""
    old, new = batch.stack.before.variance, batch.stack.after.variance
    textured = batch.inside & (old > TEXTURED) & (new > TEXTURED)
    differs = batch.stack.covariance.abs() < SAME_TEXTURE * (old * new).sqrt_()
    return [means(textured, batch.inside), means(differs, textured)]
