"""The object tools in the real host."""

import pytest
import torch
from graphs import as_image


@pytest.fixture(scope="module")
def portrait(astronaut):
    return as_image(astronaut.crop((150, 30, 310, 190)))


def square(start, end):
    mask = torch.zeros(1, 160, 160)
    mask[:, start:end, start:end] = 1
    return mask


@pytest.mark.parametrize(
    ("node", "widgets"),
    [
        ("LoupeRemove", {"shadow": False, "grow_mask": False}),
        ("LoupeMove", {"right": 0.05, "flip": "horizontal"}),
        ("LoupeRetouch", {}),
    ],
)
def test_a_tool_works_at_its_mask(graph, portrait, node, widgets):
    tool = graph.add(
        node, image=graph.value(portrait), mask=graph.value(square(50, 115)), **widgets
    )
    [[result]] = graph.run(tool[1])
    assert torch.equal(result[:, :30], portrait[:, :30])
    assert (result - portrait)[:, 50:115, 50:115].abs().mean() > 0.001


def test_retouch_dials_work_alone_and_each_at_its_place(graph, astronaut):
    image = as_image(astronaut)
    image[:, 99:104, 201:206] = torch.tensor([0.8, 0.1, 0.1])

    def change(**dials):
        tool = graph.add("LoupeRetouch", image=graph.value(image), heal=0.0, smooth=0.0, **dials)
        return (graph.run(tool[1])[0][0] - image)[0]

    pupil, teeth, cheek = (101, 203), (146, 224), (128, 200)
    small = change(teeth=1.0, red_eye=1.0)
    assert small[pupil][0] < -0.4 and small[teeth][2] > 0.01 and not small[cheek].any()
    assert change(face_light=1.0)[cheek].min() > 0.01
    assert change(pallor=1.0)[cheek][2] < -0.01 and change(redness=1.0)[40:180, :, 1].max() > 0.01
    assert change(shine=1.0)[40:180].min() < -0.01
    assert change(under_eyes=1.0)[105:125].max() > 0.01


def test_a_matte_becomes_the_alpha(graph, portrait):
    matte = square(40, 120)
    tool = graph.add("LoupeBackground", image=graph.value(portrait), matte=graph.value(matte))
    [[result]] = graph.run(tool[1])
    assert torch.equal(result[..., 3], matte)


def test_a_wired_backdrop_stands_behind_a_centered_subject(graph, portrait):
    wired = {"image": portrait, "mask": square(10, 70), "backdrop": torch.full((1, 8, 8, 3), 0.25)}
    links = {name: graph.value(value) for name, value in wired.items()}
    [[result]] = graph.run(graph.add("LoupeBackground", center=True, **links)[1])
    assert torch.allclose(result[:, :12], torch.tensor(0.25), atol=1e-4)
    assert result[:, 90:120, 90:120].std() > 0.02
