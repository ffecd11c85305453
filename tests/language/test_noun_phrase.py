from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from comfyui_loupe.core.grounding.names import name_of
from comfyui_loupe.core.language.details import with_details
from comfyui_loupe.core.language.noun_phrase import parse_phrase
from comfyui_loupe.core.language.nouns import singular
from comfyui_loupe.core.planning import make_plan
from comfyui_loupe.core.values.phrase import FramePart, Mention, Phrase, Relation

MAN, ALL, LEFT, RIGHT = Mention("man"), Mention(role="picture"), ("left",), ("right",)
RED = {"attributes": ("red",), "color": "red"}


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        ("The CAT.", Mention("cat")),
        ("the cat in this photo", Mention("cat")),
        ("left dog", Mention("dog", order=LEFT)),
        ("the dog on the far right of the image", Mention("dog", order=RIGHT)),
        ("man in the middle", Mention("man", order=("middle",))),
        ("second person from the left", Mention("person", order=LEFT, rank=1)),
        ("the person second from right", Mention("person", order=RIGHT, rank=1)),
        ("bird in the top left corner", Mention("bird", order=("top", "left"))),
        ("biggest red car", Mention("car", order=("largest",), **RED)),
        ("a red rose", Mention("rose", **RED)),
        ("cherry tomato", Mention("cherry tomato")),
        ("light blue lamp", Mention("lamp", attributes=("light", "blue"), color="light blue")),
        ("tiny teddy bear", Mention("teddy bear", attributes=("tiny",), size="smallest")),
        ("the subject", Mention("subject", role="subject")),
        ("edges", Mention("edge", None, part=FramePart("edge", "edge"))),
        ("both cars", Mention("car", count=2)),
        ("all of the people", Mention("person", count=None)),
        ("people in the background", Mention("person", count=None, order=("back",))),
        ("a flock of sheep", Mention("sheep", count=None)),
        ("the man’s shirt", Mention("shirt", owner=MAN)),
        ("shirt of the man", Mention("shirt", owner=MAN)),
        ("face of the man on the left", Mention("face", owner=Mention("man", order=LEFT))),
        ("her hair", Mention("hair", owner=Mention("female"))),
        ("cup of coffee", Mention("coffee cup")),
        ("slice of pizza", Mention("pizza")),
        ("black and white dog", Mention("dog", attributes=("black", "and", "white"))),
        ("salt and pepper shakers", Mention("salt and pepper shaker", count=None)),
        ("the whole image", ALL),
    ],
)
def test_a_phrase_is_read(text, mention):
    assert parse_phrase(text) == Phrase(text, (mention,))


@pytest.mark.parametrize(
    ("text", "relation"),
    [
        ("cup in the man's hand", Relation("in the man's hand", Mention("hand", owner=MAN))),
        ("cup to the left of a book", Relation("left of a book", Mention("book"), "left")),
        ("cup on the man", Relation("on the man", MAN, is_worn=True)),
    ],
)
def test_a_landmark_is_read_too(text, relation):
    assert parse_phrase(text).wanted == (Mention("cup", relation=relation),)


def test_a_very_long_chain_of_landmarks_is_read():
    assert parse_phrase("cup" + " in a" * 800).wanted[0].noun == "cup"


def test_a_task_carries_its_phrases_and_they_follow_its_words():
    (task,) = make_plan("brighten the man, but not the sky").tasks
    assert task.target_phrase.wanted == (MAN,)
    assert [phrase.wanted for phrase in task.keep_phrases] == [(Mention("sky"),)]
    task = with_details(replace(task, target="cat", keep=()))
    assert (task.target_phrase.wanted, task.keep_phrases) == ((Mention("cat"),), ())


@pytest.mark.parametrize(
    ("text", "wanted", "excepted"),
    [
        ("the cat, a dog and the sky", [Mention("cat"), Mention("dog"), Mention("sky")], []),
        ("the man's hat and shirt", [Mention("hat", owner=MAN), Mention("shirt", owner=MAN)], []),
        ("left and right dogs", [Mention("dog", order=LEFT), Mention("dog", order=RIGHT)], []),
        ("everything but the sky", [ALL], [Mention("sky")]),
        ("background behind the man", [ALL], [MAN]),
        ("all dogs except the left one", [Mention("dog", None)], [Mention("dog", order=LEFT)]),
    ],
)
def test_lists_and_exceptions_are_split(text, wanted, excepted):
    assert parse_phrase(text) == Phrase(text, tuple(wanted), tuple(excepted))


@given(
    st.lists(st.sampled_from(["the", "of", "and", "but", "left", "all", "'s", ",", "cat", "猫"]))
)
def test_any_jumble_of_words_can_be_read(words):
    assert parse_phrase(" ".join([*words, "dog"])).wanted


@pytest.mark.parametrize(
    ("plural", "one"),
    [
        ("women", "woman"), ("puppies", "puppy"), ("buses", "bus"), ("benches", "bench"),
        ("leaves", "leaf"), ("gloves", "glove"), ("wine glasses", "wine glass"),
        ("sunglasses", "sunglasses"), ("jeans", "jeans"), ("grass", "grass"), ("ramen", "ramen"),
    ],
)  # fmt: skip
def test_plurals(plural, one):
    assert singular(plural) == one


@pytest.mark.parametrize(
    ("noun", "classes"),
    [
        ("sofa", ("couch",)),
        ("little puppy", ("dog",)),
        ("hot dog", ("hot dog",)),
        ("dog bowl", ("bowl",)),
        ("bike", ("bicycle", "motorcycle")),
    ],
)
def test_everyday_words_name_the_detectors_classes(noun, classes):
    assert name_of(noun).classes == classes


def test_a_participle_and_its_direction_lead_to_a_landmark():
    for text in ("cord running down the wall", "cord hanging down from the wall"):
        [cord] = parse_phrase(text).wanted
        assert (cord.noun, cord.relation.landmark.noun) == ("cord", "wall")


def test_two_things_under_one_article_are_on_the_same_thing():
    name, logo = parse_phrase("the name and logo on the card").wanted
    assert name.relation.landmark == logo.relation.landmark == Mention("card")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("socket down by the skirting board", "socket"),
        ("white label sticking out on the right", "white label"),
        ("dark bit of furniture in the bottom right corner", "dark furniture"),
        ("scrap of something white in the top left corner", "white thing"),
        ("thing in the top left corner", "thing"),
        ("tray of toiletries", "toiletries tray"),
        ("what's on all three screens", "screen"),
        ("someone crouching by the shore", "someone"),
        ("zebra crossing", "zebra crossing"),
    ],
)
def test_the_noun_is_the_thing_that_is_seen(text, name):
    [found] = parse_phrase(text).wanted
    assert (found.name, found.owner, found.role) == (name, None, "thing")
