"""Runs a batch's jobs in this process, one after the other."""

import argparse
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from ..agent.router import EDITOR_NODES
from ..editor.diffusion import DiffusersEditor
from ..errors import BadInput
from ..io.pictures import Encoding, read_picture
from ..picture import Picture
from ..picture.pil import region_from_array
from ..pipeline import Pipeline
from ..planning import make_plan
from ..review.entry import Corrections
from ..toolbox import with_pictures
from ..values.trace import Step, Trace
from .batch import JobResult, Results
from .jobs import FileJob
from .mask import read_mask
from .outcome import JobOutcome
from .vlm_options import vlm_from

Maker = Callable[[Picture, FileJob], Trace | Picture]


def work(
    options: argparse.Namespace, jobs: Sequence[FileJob], warn: Callable[[str], None]
) -> Results:
    """An error in the flags is raised once, before any picture is decoded."""
    make = {"edit": _editing, "enhance": _enhancing, "solve": _solving}[options.command](options)
    yield from do_jobs(jobs, make)


def do_jobs(jobs: Sequence[FileJob], make: Maker) -> Results:
    """Each picture is decoded while the one before it is edited."""
    with ThreadPoolExecutor(1) as reader:
        reads = (reader.submit(read_picture, job.source) for job in jobs)
        coming = next(reads, None)
        for job in jobs:
            read, coming = coming, next(reads, None)
            assert read is not None
            yield job, _do_job(job, read, make)


def _do_job(
    job: FileJob, read: Future[tuple[Picture, Encoding]], make: Maker
) -> JobResult | Exception:
    started = time.perf_counter()
    try:
        picture, encoding = read.result()
        result = make(picture, job)
        if isinstance(result, Picture):
            made = JobResult(JobOutcome("done", "Solved."), [result], encoding)
        else:
            steps = list(map(_as_json, result.steps))
            summary = result.summary.replace(EDITOR_NODES, "--editor NAME")
            outcome = JobOutcome("done" if result.done else "not_done", summary, steps)
            outcome = replace(outcome, outcome=result.status, **_confidence(result))
            made = JobResult(outcome, [result.result.full()], encoding.at(result.dpi), result)
    except Exception as error:  # noqa: BLE001 - it loses this picture only
        return error
    seconds = round(time.perf_counter() - started, 2)
    return replace(made, outcome=replace(made.outcome, seconds=seconds))


def _editing(options: argparse.Namespace) -> Maker:
    make_plan(options.request)
    mask = read_mask(options.mask) if options.mask else None
    reverts = options.on_review == "revert"
    pipeline = replace(_pipeline(options), on_review="revert" if reverts else "keep")
    paths = options.logo, options.reference, options.backdrop
    logo, reference, backdrop = (path and read_picture(path)[0] for path in paths)
    tools = with_pictures(pipeline.tools, logo, [reference] if reference else [], backdrop)
    pipeline = replace(pipeline, tools=tools)

    def make(picture: Picture, job: FileJob) -> Trace:
        region, corrections = region_from_array(mask, picture.size), job.decision or Corrections()
        return replace(pipeline, marks=corrections.marks).edit(
            picture, options.request, region, options.seed or 0, picks=corrections.picks
        )

    return make


def _enhancing(options: argparse.Namespace) -> Maker:
    pipeline = _pipeline(options)
    return lambda picture, job: pipeline.enhance(picture, options.intent, options.seed or 0)


def _solving(options: argparse.Namespace) -> Maker:
    from ..puzzles.api import solve_picture

    return lambda picture, job: solve_picture(picture)


def _pipeline(options: argparse.Namespace) -> Pipeline:
    if options.editor_lora and not options.editor:
        raise BadInput("--editor-lora needs the editor that it was trained on. Add --editor NAME.")
    editor = DiffusersEditor(options.editor, lora=options.editor_lora) if options.editor else None
    return Pipeline.of(editor, vlm_from(options), options.experience)


def _as_json(step: Step) -> dict[str, Any]:
    task = step.task
    asked = {"kind": task.kind, "target": task.target, "instruction": task.instruction}
    answer = {"accepted": step.accepted, "tool": step.tool, "reason": step.reason}
    more = {"warnings": list(step.warnings), "status": step.status}
    return asked | answer | more | _confidence(step)


def _confidence(result: Step | Trace) -> dict[str, Any]:
    review = None
    if doubt := result.review:
        box = doubt.place and [round(edge, 3) for edge in doubt.place.relative_edges]
        review = {"text": doubt.text, "box": box}
    return {"confidence": round(result.confidence, 3), "review": review}
