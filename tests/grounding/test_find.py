from dataclasses import replace

import pytest
import torch
from PIL import Image, ImageOps
from skimage import data

from comfyui_loupe.core.grounding import concepts
from comfyui_loupe.core.grounding.features import GRID, ImageFeatures, crop_embeddings
from comfyui_loupe.core.grounding.find import Point, find, segment
from comfyui_loupe.core.grounding.tasks import ground_task
from comfyui_loupe.core.imaging.coordinates import Box
from comfyui_loupe.core.models.sam import Sam
from comfyui_loupe.core.models.siglip import Siglip
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.values.phrase import Mention
from comfyui_loupe.core.values.task import Task
from comfyui_loupe.core.verify.region_evidence import erasure_evidence


def covers(region, *places):
    """For places from 0 to 1, whether the region holds each."""
    _, height, width = region.mask.shape
    return [bool(region.mask[0, int(y * height), int(x * width)] > 0.5) for x, y in places]


def version_of(image):
    return Version.of(from_pil(image))


@pytest.fixture(scope="module")
def two_cats(cat):
    pair = Image.new("RGB", (2 * cat.width + 180, cat.height + 200), "white")
    pair.paste(cat, (40, 100))
    pair.paste(ImageOps.mirror(cat), (cat.width + 140, 100))
    return version_of(pair)


def test_the_cat_and_the_background_share_out_the_picture(cat):
    version = version_of(cat)
    animal, background = find(version, "The Kitten"), find(version, "background")
    assert covers(animal, (0.5, 0.5), (0.1, 0.8), (0.95, 0.5)) == [True, True, False]
    assert animal.rough
    assert torch.equal(background.mask, 1 - find(version, "the subject").mask)
    assert (background.mask * animal.mask).mean() < 0.03


def test_a_second_phrase_needs_no_new_embedding_and_a_sure_detection_no_siglip(cat, monkeypatch):
    find(version_of(cat), "cat")
    monkeypatch.delattr(Sam, "embed")
    monkeypatch.setattr(Siglip, "ready", None)
    assert "detected" in find(version_of(cat), "that animal").origin
    assert "all but the subject" in find(version_of(cat), "the backdrop").origin


@pytest.mark.parametrize("phrase", ["giraffe", "the dog", "violin", "sky", "the man's hat"])
def test_what_is_absent_is_not_found(cat, phrase):
    assert find(version_of(cat), phrase) is None


def test_a_list_says_which_of_its_things_is_absent(cat):
    assert find(version_of(cat), "the cat and the giraffe").origin.endswith("no giraffe")


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("the left cat", [True, False]),
        ("cat on the right", [False, True]),
        ("both cats", [True, True]),
        ("everything except the left cat", [False, True]),
    ],
)
def test_the_right_instances_are_chosen(two_cats, phrase, expected):
    assert covers(find(two_cats, phrase), (0.24, 0.5), (0.76, 0.5)) == expected


def test_the_sky_and_everything_but_it(rocket):
    version, places = version_of(rocket), [(0.36, 0.12), (0.5, 0.7), (0.5, 0.98)]
    assert covers(find(version, "sky"), *places) == [True, False, False]
    assert covers(find(version, "everything but the sky"), *places) == [False, True, True]


def test_a_cup_comes_with_its_drink_unless_it_is_asked_for_bare(coffee):
    version, places = version_of(coffee), [(0.48, 0.36), (0.15, 0.8)]
    assert covers(find(version, "the cup"), *places) == [True, False]
    assert covers(find(version, "the cup", bare=True), *places) == [False, False]


def test_a_blown_out_sky_is_found():
    photo = Image.fromarray(data.camera()).point(lambda level: min(255, 1.4 * level))
    places = (0.85, 0.1), (0.08, 0.1), (0.25, 0.45), (0.85, 0.85)
    assert covers(find(version_of(photo), "the sky"), *places) == [True, True, False, False]


def test_the_surfaces_of_a_landscape_and_of_a_table(coffee):
    field, places = version_of(Image.fromarray(data.camera())), [(0.85, 0.1), (0.9, 0.85)]
    assert covers(find(field, "the grass"), *places) == [False, True]
    assert find(field, "the ceiling") is None
    desk = find(version_of(coffee), "the desk")
    assert covers(desk, (0.92, 0.5), (0.48, 0.36)) == [True, False]


def test_a_thing_that_the_detector_has_no_class_for(rocket):
    assert covers(find(version_of(rocket), "the rocket"), (0.5, 0.6), (0.36, 0.3)) == [True, False]


def test_a_marking_is_a_small_part_of_what_it_is_on(astronaut):
    version = version_of(astronaut)
    badges, woman = find(version, "the badges on the woman"), find(version, "the woman")
    assert covers(badges, (0.33, 0.68), (0.44, 0.22)) == [True, False]
    assert badges.mask.sum() < 0.2 * woman.mask.sum()


def test_fur_is_its_animal(cat):
    assert torch.equal(find(version_of(cat), "their fur").mask, find(version_of(cat), "cat").mask)


def test_a_thing_found_by_its_look_has_a_chance_and_a_detected_one_none(coffee):
    saucer, places = find(version_of(coffee), "the saucer"), [(0.22, 0.65), (0.92, 0.5)]
    assert covers(saucer, *places) == [True, False]
    assert 0 < saucer.chance < 1
    assert find(version_of(coffee), "the cup").chance is None


def test_a_second_look_tells_a_thing_from_another_by_filling_it_in(rocket):
    version = version_of(rocket)
    mask = find(version, "the rocket").at(GRID)[0] > 0.5

    def drop(mask):
        return erasure_evidence(ImageFeatures(version), mask, [Mention("rocket")])[0]["drop"]

    assert drop(mask) > drop(mask.roll(40, 1)) + 2


def test_a_thing_to_keep_that_is_not_found_matters_where_the_edit_reaches(coffee):
    def chance(target):
        task = Task("blur", "", target, keep=("the giraffe",), source=version_of(coffee))
        [doubt] = ground_task(task).doubts
        return doubt.chance

    assert sum(map(chance, ("the left half", "the right half"))) > 2 * chance("") == 1


@pytest.mark.parametrize("phrase", ["the boy", "the green cat"])
def test_a_description_that_does_not_fit_finds_nothing(astronaut, cat, phrase):
    assert find(version_of(cat if "cat" in phrase else astronaut), phrase) is None


def test_a_box_or_a_click_selects_the_thing_there(astronaut):
    version, places = version_of(astronaut), [(0.44, 0.25), (0.8, 0.85)]
    helmet = segment(version, Box(275, 340, 512, 512, version.size))
    assert covers(helmet, *places) == [False, True]
    assert covers(segment(version, points=[Point(225, 125, True)]), *places) == [True, False]


def test_the_stored_vectors_are_those_of_the_vocabulary():
    words = [concepts.vocabulary()[i] for i in (0, 150, -1)]
    fresh = Siglip.ready().embed_texts([concepts.TEMPLATE.format(word) for word in words])
    assert torch.allclose(concepts.vectors_of(words), fresh, atol=1e-3)


def test_crops_seen_together_mean_what_they_mean_alone(cat):
    features = ImageFeatures(version_of(cat))
    boxes = [Box(left, 0, left + 90, 90, features.version.size) for left in (0, 120, 0)]
    first, second, again = crop_embeddings([(features, box) for box in boxes])
    assert torch.equal(first, again) and first @ second < 0.99
    assert torch.allclose(
        second, Siglip.ready().embed_images([features.crop(boxes[1])])[0], atol=1e-4
    )


def test_a_region_knows_that_it_was_wired_and_keeps_its_digest(astronaut):
    version = version_of(astronaut)
    boxed = segment(version, Box(275, 340, 512, 512, version.size))
    assert boxed.wired and not find(version, "the left half").wired
    assert replace(boxed, wired=False).digest == boxed.digest
