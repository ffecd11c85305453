import pytest

from comfyui_loupe.core import edit
from comfyui_loupe.core.grounding.instances import Instance
from comfyui_loupe.core.grounding.place import area, bystanders, in_place, pick, related
from comfyui_loupe.core.imaging.coordinates import Box, Size
from comfyui_loupe.core.language.noun_phrase import mention


def dog(name, *corners):
    return Instance(Box(*corners, Size(100, 100)), 0.99, name, "detected")


DOGS = [
    dog("speck", 0, 10, 3, 13),
    dog("a", 5, 50, 25, 80),
    dog("b", 30, 40, 60, 95),
    dog("c", 70, 30, 95, 60),
]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("dog", {"b"}),
        ("left dog", {"a"}),
        ("dog on the right", {"c"}),
        ("middle dog", {"b"}),
        ("second dog from the left", {"b"}),
        ("fifth dog from the left", set()),
        ("last dog", {"c"}),
        ("biggest dog", {"b"}),
        ("smallest dog", {"speck"}),
        ("dog in the top right", {"c"}),
        ("dog in front", {"b"}),
        ("both dogs", {"b", "c"}),
        ("dogs", {"speck", "a", "b", "c"}),
        ("dogs on the right", {"c"}),
        ("dogs in the background", {"speck", "a", "c"}),
    ],
)
def test_positions_and_numbers_choose(text, names):
    assert {one.label for one in pick(DOGS, mention(text))} == names


@pytest.mark.parametrize(("relation", "name"), [("left of", "b"), ("right of", "c")])
def test_a_landmark_chooses(relation, name):
    side = mention(f"dog {relation} the ball").relation.side
    ball = dog("ball", 62, 50, 68, 56)
    assert [one.label for one in related(DOGS, side, [ball])] == [name]


SKIER = dog("skier", 40, 35, 50, 70)
CHILD = dog("child", 51, 48, 58, 70)
FAR = [dog("near", 70, 48, 74, 60), dog("far", 20, 20, 22, 24), dog("seated", 92, 55, 100, 71)]


def chosen(instances, text, others=()):
    return {one.label for one in pick(in_place(instances, mention(text), others), mention(text))}


@pytest.mark.parametrize(
    "text", ["people in the background", "the people behind", "people behind us"]
)
def test_the_people_behind_are_all_of_them_and_not_those_in_front(text):
    assert chosen([SKIER, CHILD, *FAR], text) == {"near", "far", "seated"}


def test_the_people_behind_a_person_are_all_of_them():
    behind = related([SKIER, CHILD, *FAR], "back", [SKIER], every=True)
    assert {one.label for one in behind} == {"near", "far", "seated"}


@pytest.mark.parametrize("text", ["dog on the left", "dogs at the bottom", "dog in the background"])
def test_a_place_that_does_not_hold_finds_nothing(text):
    assert chosen([dog("only", 60, 5, 95, 50)], text) == set()


def test_one_thing_is_in_the_background_of_another():
    assert chosen([SKIER], "person in the background", [dog("car", 5, 50, 90, 95)]) == {"skier"}


def test_nothing_is_left_of_a_landmark_that_is_leftmost():
    assert related(DOGS[1:], "left", [dog("ball", 0, 50, 4, 56)]) == []


def test_a_list_with_a_thing_that_is_not_there_is_for_review(cat):
    trace = edit(cat, "make the cat and the bus brighter")
    assert trace.status == "review" and '"bus"' in trace.summary


@pytest.mark.parametrize(
    ("text", "marks", "edges"),
    [
        ("pole", [], None),
        ("pole in the bottom right corner", [], (62, 62, 100, 100)),
        ("the dog's collar", DOGS[2:3], (26, 36, 64, 99)),
        ("bowl under the dog", DOGS[3:], (48, 41, 100, 82)),
    ],
)
def test_the_area_to_search(text, marks, edges):
    assert area(mention(text), marks) == (edges and Box(*edges, Size(100, 100)))


def test_whoever_poses_far_before_the_others_is_no_bystander():
    posing = dog("person", 30, 10, 60, 98)
    far = [dog("person", left, 30, left + 4, 45) for left in (5, 75, 90)]
    assert set(map(id, bystanders([*far, posing]))) == set(map(id, far))
    assert len(bystanders(far)) == 3
