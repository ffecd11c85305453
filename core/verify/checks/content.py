"""What can be measured of an edit that draws something new."""

from ...imaging import spatial
from ...imaging.color import length
from ...imaging.palette import parse_color
from ...record import Finding
from ..case import NOTICEABLE, Case
from ..view import mean
from .findings import failed, ramp, to_judge, verified
from .looks import is_grade, may_be_grade, measured_look

UNLIKE = 0.6  # of `Comparison.likeness`; scaling the tones by 2 leaves 0.8
SMALLEST = 0.0004  # of the picture: a thing of 20×20 px at working size


def plain(case: Case) -> bool:
    """Whether measurements alone settle the task."""
    params = case.params
    if case.task.kind in ("object_appearance", "background_appearance", "replace_background"):
        return params.content == "transparent" or bool(params.color and parse_color(params.color))
    graded = case.task.kind in ("style", "color_tone", "color_mode", "lighting") and is_grade(case)
    return graded or measured_look(case) is not None


def redrawn(case: Case) -> Finding | None:
    """New content has a structure of its own, which no tint or brightening gives."""
    if plain(case) or may_be_grade(case):
        return None
    pair = case.pair
    changed = pair.visible & case.allowed
    share = mean(changed, case.inside) if case.masked else mean(changed)
    if share < (0.02 if case.masked else SMALLEST):
        return failed(f"nothing in {case.subject} changed visibly")
    # A tinted patch has a new outline, but the old texture inside it.
    core = spatial.erode(changed.float(), 3) > 0
    core = core if core.sum() > 0.15 * changed.sum() else changed
    old, new = pair.before.variance, pair.after.variance
    follows = pair.covariance > 0.8 * (old * new).sqrt()
    fresh = mean((pair.likeness < UNLIKE) & ~follows, core)
    kept = mean(follows, core & (old > 1))
    if (fresh < 0.04 and kept > 0.5) or kept > 0.85:
        return failed(f"{case.subject} changed only in color or tone, and nothing new was drawn")
    if case.texture_gain_in(core) < 0.5 and _only_blurred(case):
        return failed(f"{case.subject} was only blurred, and nothing new was drawn")
    return verified(f"{share:.1%} of {case.subject} was redrawn")


def _only_blurred(case: Case) -> bool:
    """A blur moves light between neighbors, so its changes cancel over a wider area."""
    pair = case.pair
    difference = pair.after.lab - pair.before.lab
    broad = length(spatial.gaussian(difference, 0.02 * max(pair.size)))
    return mean(broad, pair.visible) < 0.15 * mean(length(difference), pair.visible)


def local(case: Case) -> Finding | None:
    """For a change whose place is not known beforehand: most of the picture must stay."""
    if any(other.recolors and not other.masked for other in case.others):
        return None
    pair = case.pair
    share = mean(pair.visible, pair.covered)
    if share > 0.65:
        return failed(f"{share:.0%} of the picture changed, where one thing should have")
    drift = float(pair.drift.median())
    merit = min(ramp(share, 0.15, 0.65), ramp(drift, 0, 3 * NOTICEABLE))
    return verified(f"{1 - share:.0%} of the picture has no visible change", merit)


def unmeasured(case: Case) -> Finding:
    return to_judge(f"whether the change does “{case.task.instruction}” cannot be measured", 0.6)


def backdrop(case: Case) -> Finding | None:
    """Here only until `checks/__init__.py` takes it from `background`."""
    from . import background

    return background.backdrop(case)
