import pytest
import torch

from comfyui_loupe.core.picture import Picture
from comfyui_loupe.core.picture.edits import Supplied
from comfyui_loupe.core.picture.region import Region
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.values.task import Params, Task
from comfyui_loupe.core.verify import verify_together

RED, BLUE, BLACK = (0.9, 0.2, 0.2), (0.2, 0.4, 0.9), (0.08, 0.08, 0.08)
BODY, FRONT, MIRROR, TIRE = (
    (40, 120, 40, 160),
    (40, 120, 40, 100),
    (20, 36, 60, 140),
    (120, 140, 60, 140),
)


def drawn(*parts):
    rgb = torch.full((3, 160, 200), 0.7)
    for (top, bottom, left, right), color in parts:
        rgb[:, top:bottom, left:right] = torch.tensor(color).view(3, 1, 1)
    return Picture(rgb)


@pytest.mark.parametrize(
    ("painted", "cause"),
    [
        ((BODY, MIRROR), None),
        ((BODY,), "paint_left"),
        ((BODY, MIRROR, TIRE), "paint_spill"),
    ],
)
def test_leftovers_and_spill_are_doubted(painted, cause):
    car = (BODY, RED), (MIRROR, RED), (TIRE, BLACK)
    assert doubt_of(car, painted) == cause


def test_paint_that_stops_in_the_middle_of_a_thing_is_doubted():
    assert doubt_of([(BODY, (0.4, 0.4, 0.4))], [FRONT]) == "paint_gray"
    assert doubt_of([(BODY, (0.5, 0.42, 0.3))], [FRONT]) in ("paint_seam", "paint_left")


def test_skin_that_was_painted_with_a_red_dress_is_doubted():
    assert doubt_of([(BODY, RED), (MIRROR, (0.85, 0.62, 0.48))], [BODY, MIRROR]) == "paint_spill"


def doubt_of(thing, painted):
    source = Version.of(drawn(*thing))
    region = Region((source.full().rgb != 0.7).any(0, keepdim=True).float(), rough=True)
    task = Task(
        "object_appearance", "paint it", None, Params(color="blue"), source=source, region=region
    )
    result = source.edited(Supplied(drawn(*thing, *((part, BLUE) for part in painted))))
    findings = verify_together([task], [result])[0].findings
    [line] = (one for one in findings if one.check == "painted_evenly")
    return line.doubt.cause if line.doubt.chance < 0.8 else None
