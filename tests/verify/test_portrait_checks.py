import numpy as np
import pytest
from PIL import Image

MOUTH = np.s_[141:151, 210:238]


def shifted(photo, window, change):
    rgb = np.asarray(photo).astype(int)
    rgb[window] += change
    return Image.fromarray(rgb.clip(0, 255).astype(np.uint8))


@pytest.mark.parametrize(
    ("fix", "window", "change", "expected"),
    [
        ("teeth", MOUTH, (6, 8, 20), set()),
        ("teeth", MOUTH, (0, 0, 0), {"face_corrected"}),
        ("teeth", MOUTH, (0, -4, -25), {"face_corrected"}),
        ("teeth", np.s_[:, :], (6, 8, 20), {"on_the_face"}),
        ("red_eye", MOUTH, (40, 0, 0), {"face_corrected"}),
        ("shine", MOUTH, (15, 15, 15), {"face_corrected"}),
        ("under_eyes", MOUTH, (70, 70, 70), {"face_corrected"}),
    ],
)
def test_a_wrong_correction_of_a_face_fails(failures, astronaut, fix, window, change, expected):
    result = shifted(astronaut, window, change)
    assert failures(astronaut, result, ("retouch", {"skin_fix": fix})) == expected


@pytest.mark.parametrize(
    ("color", "width", "cause"),
    [
        ((215, 190, 140), 40, None),
        ((215, 190, 140), 4, "patchy"),
        ((150, 140, 125), 40, "gray teeth"),
    ],
)
def test_patchy_or_gray_teeth_are_doubted(record, color, width, cause):
    face = Image.new("RGB", (300, 300), (130, 85, 65))
    face.paste(color, (130, 140, 170, 150))
    result = shifted(face, np.s_[140:150, 150 - width // 2 : 150 + width // 2], (6, 10, 26))
    findings = record(face, result, ("retouch", {"skin_fix": "teeth"})).findings
    [line] = (one for one in findings if one.check == "on_the_face")
    assert (line.doubt and line.doubt.cause) == cause
