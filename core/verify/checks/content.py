"""What can be measured of an edit that draws something new."""

from torch import Tensor

from ...imaging import spatial
from ...imaging.color import length
from ...imaging.palette import parse_color
from ...values.record import Finding
from ..averages import means, medians, totals
from ..batch import NOTICEABLE, Batch, texture_gains
from ..case import Case, reading
from ..limits import DOUBT, TEXTURED
from .check import check
from .findings import failed, ramp, to_judge, verified
from .looks import is_grade, may_be_grade, measured_look

UNLIKE = 0.6  # of `Stack.likeness`; scaling the tones by 2 leaves 0.8
SMALLEST = 0.0004  # of the picture: a thing of 20×20 px at working size

# Empirical limits: see `limits.py` for their source.
MIN_REDRAWN = 0.02  # of a region
MIN_NEW_TEXTURE = 0.04  # of what changed
MUCH_KEPT = 0.5  # of the old texture; fails if there is no new texture
MAX_KEPT = 0.85  # of the old texture
MIN_TEXTURED = 0.3  # of what changed
BLURRED = 0.5  # gain on texture
MIN_CORE = 0.15  # of what changed, left after erosion
SAME_TEXTURE = 0.8  # local correlation
BLUR_REMAINDER = 0.15  # of a blur's change, left over a wide area
MAX_LOCAL = 0.65  # of the picture


def plain(case: Case) -> bool:
    """True if measurements alone can verify the task."""
    params = case.params
    if case.kind.repaints_surface or case.kind.on_background:
        is_flat = params.fill in ("transparent", "plain")
        return is_flat or bool(params.color and parse_color(params.color))
    graded = case.task.kind in ("style", "color_tone", "color_mode", "lighting") and is_grade(case)
    return graded or measured_look(case) is not None


@check("adherence")
def redrawn(case: Case) -> Finding | None:
    """New content has a structure of its own, which no tint or brightening gives."""
    if plain(case) or may_be_grade(case):
        return None
    share, fresh, kept, texture_gain, textured = _novelty(case)
    if share < (MIN_REDRAWN if case.masked else SMALLEST):
        return failed(f"nothing in {case.subject} changed visibly")
    if (fresh < MIN_NEW_TEXTURE and kept > MUCH_KEPT) or kept > MAX_KEPT:
        text = f"{case.subject} changed only in color or tone, and nothing new was drawn"
        # One smooth ground in place of another has no texture to show that it is new.
        may_be_ground = case.kind.on_background or case.kind.group == "open"
        return to_judge(text, DOUBT) if may_be_ground and textured < MIN_TEXTURED else failed(text)
    if texture_gain < BLURRED and _only_blurred(case):
        return failed(f"{case.subject} was only blurred, and nothing new was drawn")
    return verified(f"{share:.1%} of {case.subject} was redrawn")


@reading
def _novelty(batch: Batch) -> list[Tensor]:
    """The share that changed; within it, the shares of new and of kept texture, its gain, and
    the share that had any."""
    stack = batch.stack
    changed = stack.visible & batch.allowed
    # A tinted patch has a new outline, but the old texture inside it.
    core = ~spatial.dilate(~changed, 3)
    core = core.where(totals(core) > MIN_CORE * totals(changed), changed)
    old, new = stack.before.variance, stack.after.variance
    follows = stack.covariance.abs() > SAME_TEXTURE * (old * new).sqrt_()
    return [
        means(changed, batch.inside if batch.masked else None),
        means((stack.likeness < UNLIKE) & ~follows, core),
        means(follows, core & (old > 1)),
        texture_gains(stack.before, stack.after, core),
        means(old > TEXTURED, core),
    ]


@reading
def _only_blurred(batch: Batch) -> Tensor:
    """A blur moves light between neighbors, so its changes cancel over a wider area."""
    stack = batch.stack
    broad = length(spatial.gaussian(stack.difference, 0.02 * max(stack.size)))
    return means(broad, stack.visible) < BLUR_REMAINDER * means(
        length(stack.difference), stack.visible
    )


@check("preservation")
def local(case: Case) -> Finding | None:
    """For a change whose place is not known beforehand: most of the picture must stay."""
    if any(other.recolors and not other.masked for other in case.others):
        return None
    share, drift = _extent(case)
    if share > MAX_LOCAL:
        return failed(f"{share:.0%} of the picture changed, where one thing should have")
    merit = min(ramp(share, 0.15, MAX_LOCAL), ramp(drift, 0, 3 * NOTICEABLE))
    return verified(f"{1 - share:.0%} of the picture has no visible change", merit)


@reading
def _extent(batch: Batch) -> list[Tensor]:
    """The share of the picture that changed visibly, and the change of its median pixel."""
    return [means(batch.stack.visible, batch.stack.covered), medians(batch.stack.drift)]


@check("adherence")
def unmeasured(case: Case) -> Finding:
    return to_judge(f"whether the change does “{case.task.instruction}” cannot be measured", 0.6)
