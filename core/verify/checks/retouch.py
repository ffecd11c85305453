"""Whether a retouch kept to the skin."""

from ...imaging import spatial
from ...imaging.skin import skin_colored
from ...record import Finding
from ..averages import mean
from ..batch import NOTICEABLE
from ..case import Case
from .findings import failed, ramp, to_judge, verified

FAINTEST = 1.5  # ΔE of a retouch, which is too small and too faint to move a picture's means
FEATURE, PLAIN_SKIN = 60.0, 15.0  # local variance of L*: above the first, and below the second


def skin_only(case: Case) -> Finding:
    """A retouch leaves what is not skin, the features of a face, and some of the skin's grain."""
    pair = case.pair
    skin = skin_colored(spatial.gaussian(pair.before.lab, 1.0))
    if (case.allowed & (pair.change > FAINTEST)).sum() < 4:
        return failed(f"{case.subject} is unchanged", 2.0)
    if mean(skin) < 0.001:
        return to_judge("no skin could be told by its color", 0.55)
    rest = pair.covered & ~case.grown(skin, 0.01)
    if not any(other.recolors for other in case.others):
        moved, gain = mean(pair.drift > NOTICEABLE, rest), case.texture_gain_in(rest)
        if moved > 0.1 or gain < 0.8:
            return failed("the retouch changed more than skin")
    touched = case.grown(skin & (pair.change > 0.5), 0.01) & case.allowed
    features = touched & (pair.before.variance > FEATURE)
    if case.params.content == "blemishes":  # a strong spot looks like a feature, and may go
        features &= case.grown(~skin, 0.005)
    if mean(features, touched) > 0.03 and (sharp := case.texture_gain_in(features)) < 0.65:
        return failed(f"the features lost {1 - sharp:.0%} of their detail", 0.6)
    grain = case.texture_gain_in(touched & skin & (pair.before.variance < PLAIN_SKIN))
    if grain < 0.25:
        return failed(f"the skin lost {1 - grain:.0%} of its texture", 0.6)
    if case.texture_gain_in(touched & skin) > 0.99:
        return failed("the skin is no smoother than it was")
    return verified(
        f"only skin changed, and it keeps {grain:.0%} of its texture", ramp(grain, 0.6, 0.2)
    )
