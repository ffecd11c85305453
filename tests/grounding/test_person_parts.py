import pytest
from checkout import DATA
from PIL import Image

from comfyui_loupe.core import ground

CASES = DATA / "cases"

# In the astronaut's portrait, in pixels.
PLACES = {
    "hair": (225, 38),
    "cheek": (200, 128),
    "eye": (203, 101),
    "other eye": (247, 104),
    "teeth": (224, 146),
    "lip": (223, 154),
    "neck": (225, 185),
    "suit": (180, 330),
    "flag": (40, 100),
}


def covered(mask, places):
    return {name for name, (x, y) in places.items() if mask[y, x]}


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("her hair", {"hair"}),
        ("the woman's face", {"cheek", "eye", "other eye", "teeth", "lip"}),
        ("her skin", {"cheek", "neck"}),
        ("her eyes", {"eye", "other eye"}),
        ("her left eye", {"eye"}),
        ("the lips", {"lip"}),
        ("the teeth", {"teeth"}),
        ("her suit", {"suit"}),
        ("her jumpsuit", {"suit"}),
        ("the overalls", {"suit"}),
    ],
)
def test_the_whole_part_and_only_the_part(astronaut, phrase, expected):
    assert covered(ground(astronaut, phrase), PLACES) == expected


@pytest.mark.parametrize("phrase", ["her hat", "her sunglasses", "her shoes"])
def test_what_she_does_not_wear_is_not_found(astronaut, phrase):
    assert ground(astronaut, phrase) is None


@pytest.mark.skipif(not CASES.exists(), reason="needs the benchmarks' data")
def test_a_jersey_on_both_sides_of_a_bat_and_no_teeth_in_a_closed_mouth():
    photo = Image.open(CASES / "jersey.jpg")
    shares = {
        "shoulder": (0.2, 0.8),
        "chest": (0.62, 0.88),
        "bat": (0.37, 0.68),
        "helmet": (0.4, 0.2),
        "cheek": (0.48, 0.46),
    }
    places = {k: (int(x * photo.width), int(y * photo.height)) for k, (x, y) in shares.items()}
    assert covered(ground(photo, "her jersey"), places) == {"shoulder", "chest"}
    assert ground(photo, "her teeth") is None
