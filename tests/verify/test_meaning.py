from PIL import Image, ImageEnhance, ImageFilter, ImageOps

ADD_A_CAT = "add_object", {"content": "cat"}


def pasted(scene, thing):
    result = scene.copy()
    result.paste(ImageOps.fit(thing, (170, 150)), (30, 60))
    return result


def test_siglip_tells_the_thing_from_another_but_never_fails_it(rocket, cat, coffee, record):
    right, other = (record(rocket, pasted(rocket, thing), ADD_A_CAT) for thing in (cat, coffee))
    assert not right.faults
    assert [(fault.status, fault.check) for fault in other.faults] == [("TO JUDGE", "meaning")]


def test_a_tint_adds_nothing_and_needs_no_model_to_tell(coffee, cup, record, offline):
    bright = ImageEnhance.Brightness(coffee).enhance(1.5)
    soft = coffee.filter(ImageFilter.GaussianBlur(5))
    for result in (coffee, bright, *(Image.composite(one, coffee, cup) for one in (bright, soft))):
        found = record(coffee, result, ADD_A_CAT)
        assert "redrawn" in {line.check for line in found.failures}
        assert "SigLIP" not in found.text


def test_without_the_model_the_record_says_what_is_unchecked(rocket, cat, record, offline):
    found = record(rocket, pasted(rocket, cat), ADD_A_CAT)
    assert not found.faults
    assert "TO JUDGE: SigLIP 2 is not available" in found.text


def test_a_thing_added_outside_the_region_fails(coffee, cat, cup, failures, offline):
    result = coffee.copy()
    result.paste(cat.resize((130, 130)), (465, 265))
    assert "redrawn" in failures(coffee, result, (*ADD_A_CAT, cup))


def test_a_transparent_background_is_measured(coffee, cup, failures):
    step = "replace_background", {"content": "transparent"}, ImageOps.invert(cup)
    cutout = coffee.copy()
    cutout.putalpha(cup)
    assert failures(coffee, cutout, step) == set()
    assert failures(coffee, cutout.convert("RGB"), step) >= {"backdrop"}


def test_a_thing_that_only_resembles_the_asked_one_is_named(rocket, cat, record):
    [fault] = record(rocket, pasted(rocket, cat), ("add_object", {"content": "dog"})).faults
    assert fault.status == "TO JUDGE" and "for “cat”" in fault.text
