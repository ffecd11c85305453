import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageEnhance

from comfyui_loupe.core.errors import BadInput
from comfyui_loupe.core.judging import judge_attempt, judge_records
from comfyui_loupe.core.picture.edits import Supplied
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.values.attempt import Attempt
from comfyui_loupe.core.values.candidate import Candidate
from comfyui_loupe.core.values.record import Finding, Record
from comfyui_loupe.core.values.task import Params, Task
from comfyui_loupe.core.verify import verify


def brightened(image, *factors, degree=None):
    source = Version.of(from_pil(image))
    task = Task("brightness", "brighter", params=Params(direction=1, degree=degree), source=source)
    pictures = (from_pil(ImageEnhance.Brightness(image).enhance(factor)) for factor in factors)
    return Attempt(task, tuple(Candidate("x", source.edited(Supplied(p))) for p in pictures))


def verdict_on(image, *factors, degree=None):
    return judge_attempt(verify(brightened(image, *factors, degree=degree))).verdict


def test_neither_the_unchanged_nor_the_overdone_picture_wins(cat):
    verdict = verdict_on(cat, 1.0, 1.05, 1.35, 1.55, 3.0)
    assert verdict.best == 2
    assert [one.passed for one in verdict.assessments] == [False, True, True, True, False]
    assert verdict.feedback is None


@pytest.mark.parametrize(("degree", "best"), [("slight", 0), (None, 1), ("strong", 2)])
def test_the_degree_picks_the_strength(cat, degree, best):
    assert verdict_on(cat, 1.17, 1.35, 1.5, degree=degree).best == best


@pytest.mark.parametrize(
    ("factor", "words", "more"), [(1.02, "too little", True), (2, "too much", False)]
)
def test_feedback_says_which_way_to_go(cat, factor, words, more):
    verdict = verdict_on(cat, 0.7, factor)
    assert verdict.best is None
    assert words in verdict.feedback.text
    assert (verdict.feedback.strength > 1) == more


def test_no_candidates_is_a_verdict_too(cat):
    verdict = verdict_on(cat)
    assert (verdict.best, verdict.ranking) == (None, ())
    assert verdict.feedback.text


def test_candidates_without_records_are_refused(cat):
    with pytest.raises(BadInput, match="Verification Record"):
        judge_attempt(brightened(cat, 1.2))


def test_a_failure_outweighs_any_merit():
    good = (Finding("VERIFIED", "a", "fine"),) * 9
    spoiled = Record({}, (*good, Finding("FAILED", "b", "shifted", "preservation")))
    assert (
        judge_records([spoiled, Record({}, (Finding("VERIFIED", "a", "so-so", merit=0.55),))]).best
        == 1
    )


def test_only_the_winners_doubts_are_warnings():
    hat, cap = (
        Record({}, (Finding("TO JUDGE", "meaning", text, merit=merit),))
        for text, merit in (("is it a hat", 0.8), ("is it a cap", 0.6))
    )
    assert judge_records([cap, hat]).warnings == ("Not verified: is it a hat.",)


@given(st.lists(st.sampled_from([0.0, 0.3, 0.7, 1.0]), max_size=6), st.randoms())
def test_a_verdict_does_not_depend_on_order(merits, random):
    records = [
        Record(
            {},
            (Finding("TO JUDGE" if merit else "FAILED", "a", f"{index}", merit=merit),),
            f"{index}",
        )
        for index, merit in enumerate(merits)
    ]
    shuffled = random.sample(records, len(records))
    first, second = judge_records(records), judge_records(shuffled)
    assert [records[i] for i in first.ranking] == [shuffled[i] for i in second.ranking]
    assert first.feedback == second.feedback
