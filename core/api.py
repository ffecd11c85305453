"""The public functions. Pictures are PIL images, and masks are 2-D boolean arrays.

`vlm` is an `Endpoint`, a `LocalVlm`, a profile's name, a name from models.yaml or a folder.
"""

import operator
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, cast, get_args

import numpy as np
from PIL import Image

from .agent.compare import verify_supplied
from .agent.planning import describe_tools, plan_for
from .agent.state import ATTEMPTS, MAX_ATTEMPTS, OnReview
from .editor.tool_for import AnyEditor
from .errors import BadInput
from .grounding.segmenter import SegmenterFunction
from .grounding.sources import find_guided
from .models.vlm.loading import VlmLike
from .picture.pil import from_pil, region_from_array, to_pil
from .picture.version import Version
from .pipeline import Pipeline
from .planning import check_length, tasks_in
from .runtime import Runtime
from .stitching import stitch_onto
from .toolbox import with_pictures
from .tools.tool import Tool
from .values.task import Task
from .values.trace import Trace
from .values.verdict import Verdict

Mask = np.ndarray | Image.Image


def plan(request: str, image: Image.Image | None = None, *, vlm: VlmLike = None) -> Sequence[Task]:
    """The steps of a request, in order. The image is used only with a VLM."""
    _check_text(request, "request", "make the cat brighter")
    pipeline = Pipeline.of(vlm=vlm)
    version = Version.of(from_pil(image)) if pipeline.vlm and image is not None else None
    made = plan_for(
        request, version, describe_tools(pipeline.tools, has_editor=True), vlm=pipeline.vlm
    )
    _warn(made.warnings if pipeline.vlm else ())
    return made.tasks


def ground(
    image: Image.Image,
    phrase: str,
    *,
    vlm: VlmLike = None,
    segmenter: SegmenterFunction | None = None,
) -> np.ndarray | None:
    """The mask of what `phrase` names, or None when it is not in the picture."""
    _check_text(phrase, "phrase", "the cat")
    Runtime.current().begin_run()
    picture, pipeline = from_pil(image), Pipeline.of(vlm=vlm, segmenter=segmenter)
    region, notes = find_guided(Version.of(picture), phrase, pipeline.vlm, pipeline.segmenters)
    _warn(notes)
    return None if region is None else (region.matte(picture)[0] > 0.5).cpu().numpy()


def edit(
    image: Image.Image | Trace,
    request: str,
    *,
    mask: Mask | None = None,
    editor: AnyEditor | None = None,
    vlm: VlmLike = None,
    experience: str | Path | None = None,
    seed: int = 0,
    tools: Sequence[Tool] = (),
    picks: Iterable[str] = (),
    dropped: Iterable[int] = (),
    segmenter: SegmenterFunction | None = None,
    on_review: OnReview = "keep",
    logo: Image.Image | None = None,
    reference: Image.Image | Sequence[Image.Image] = (),
    backdrop: Image.Image | None = None,
    attempts: int = ATTEMPTS,
) -> Trace:
    """Carry out a request. A step that cannot be done is in the trace, with the reason.

    `mask` is the region of the first object that the request names, or else of its first step.
    `editor(image, prompt, mask, seed)` competes with the built-in tools, and does what they cannot.
    It can also be the name or folder of a model, which loads a `DiffusersEditor`.
    `experience` is the path of a store, which guides this run and records it.
    `tools` are your own tools, which compete with the built-in ones.
    `segmenter(image, phrase)` finds each step's region: a mask, or None if the thing is not there.

    With a trace as `image`, editing continues from its result, and `request` can be "a bit less"
    or "undo that". `picks` are digests of candidates that override the judge's choice, and
    `dropped` are the numbers of steps to skip.

    With `on_review="revert"`, a step whose status would be `review` is not done instead.
    A step stops at its first result that is `done`, or after `attempts` samples of the editor.

    `logo`, `reference` and `backdrop` are the other pictures that a request may name: "add my
    logo", "match the colors of the reference", "put it on the backdrop" or "replace the sky".
    """
    _check_text(request, "request", "make the cat brighter")
    check_length(request)
    own = _listed(tools)
    if not all(isinstance(tool, Tool) for tool in own):
        raise BadInput("Each of `tools` must be a tool. Pass a function as `editor`.")
    if on_review not in get_args(OnReview):
        raise BadInput(f'`on_review` must be "keep" or "revert", not {on_review!r:.40}.')
    if attempts not in range(1, MAX_ATTEMPTS + 1):
        raise BadInput(f"`attempts` must be from 1 to {MAX_ATTEMPTS}, not {attempts!r:.40}.")
    pipeline = replace(Pipeline.of(editor, vlm, experience, segmenter), on_review=on_review)
    mark, behind = (None if one is None else from_pil(one) for one in (logo, backdrop))
    given = with_pictures(pipeline.tools, mark, list(map(from_pil, _listed(reference))), behind)
    pipeline = replace(pipeline, tools=(*given, *own))
    start = image if isinstance(image, Trace) else from_pil(image)
    region = region_from_array(mask, start.result.size if isinstance(start, Trace) else start.size)
    picks, dropped = _listed(picks), _listed(dropped)
    return pipeline.edit(
        start, request, region, _whole_seed(seed), picks=picks, dropped=dropped, attempts=attempts
    )


def judge(
    source: Image.Image,
    instruction: str,
    candidates: Sequence[Image.Image],
    *,
    mask: Mask | None = None,
    vlm: VlmLike = None,
) -> Verdict:
    """Rank edits of `source` from any program. `best` is None when none of them is right."""
    _check_text(instruction, "instruction", "make it brighter")
    Runtime.current().begin_run()
    picture, stages = from_pil(source), Pipeline.of(vlm=vlm).stages
    region = region_from_array(mask, picture.size)
    pictures = [from_pil(candidate) for candidate in _listed(candidates)]
    attempt = verify_supplied(picture, instruction, pictures, region)
    verdict = stages.judge(attempt).verdict
    assert verdict is not None
    return replace(verdict, warnings=attempt.task.warnings + verdict.warnings)


def stitch(
    source: Image.Image, edited: Image.Image, mask: Mask | None = None, instruction: str = ""
) -> Image.Image:
    """`edited`, aligned and color-matched to `source`, and limited to `mask` or to the change.

    `instruction` is what the editor was asked. It tells a local edit from a global one, and a
    wanted change of tone from drift.
    """
    _check_text(instruction, "instruction", "make it brighter")
    Runtime.current().begin_run()
    version = Version.of(from_pil(source))
    region = region_from_array(mask, version.size)
    stitched = stitch_onto(version, from_pil(edited), region, tasks=tasks_in(instruction))
    return to_pil(version.edited(stitched, region).full())


def enhance(
    image: Image.Image,
    intent: str = "",
    *,
    editor: AnyEditor | None = None,
    vlm: VlmLike = None,
    experience: str | Path | None = None,
    seed: int = 0,
    reference: Image.Image | Sequence[Image.Image] = (),
) -> Trace:
    """Search for the few steps that make a photo better. A good photo may come back with none.

    `intent` is a mood or a request, which is applied after the corrections.
    `editor(image, prompt, mask, seed)` lets the search try generative edits too.
    `experience` is the path of a store, whose learned taste is added to the reward.
    `reference` gives its colors to the corrected photo, so that a whole shoot gets one look.
    """
    _check_text(intent, "intent", "cozy")
    looks = list(map(from_pil, _listed(reference)))
    pipeline = Pipeline.of(editor, vlm, experience)
    return pipeline.enhance(from_pil(image), intent, _whole_seed(seed), looks)


def _check_text(value: object, name: str, example: str) -> None:
    if not isinstance(value, str):
        raise BadInput(f'The {name} must be a string, such as "{example}", not {value!r:.40}.')


def _whole_seed(seed: int) -> int:
    """Also accepts NumPy integers."""
    try:
        return operator.index(seed)
    except TypeError:
        raise BadInput(f"The seed must be a whole number, such as 0, not {seed!r:.40}.") from None


def _listed(values: object) -> list[Any]:
    """Wraps a single value in a list."""
    if values is None:
        return []
    is_several = isinstance(values, Iterable) and not isinstance(values, str)
    return list(cast(Iterable[Any], values)) if is_several else [values]


def _warn(notes: Sequence[str]) -> None:
    """For functions whose return value cannot hold a warning."""
    for note in notes:
        warnings.warn(note, stacklevel=3)
