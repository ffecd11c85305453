"""The loop nodes against the plain driver, which is the one-node agent in the same ComfyUI."""

import importlib
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import corpus
import psutil
from PIL import Image
from speed_meter import FOUR_STEPS, SAMPLE, enlarged, verdict

sys.path += [str(corpus.ROOT / "scripts"), str(corpus.ROOT / "tests")]
graphs = importlib.import_module("graphs")

ROUNDS = 3
WORK = (  # a request, its picture's megapixels, and how many times to run it
    (FOUR_STEPS, 1, ROUNDS),
    (FOUR_STEPS, 24, 5),
    (graphs.EXAMPLE, 1, 1),
)


@contextmanager
def scratch_host(flags: Sequence[str] = ()) -> Iterator[Any]:
    with tempfile.TemporaryDirectory() as base, graphs.probed_host(Path(base), *flags) as host:
        yield host


def seconds(host: Any, image: Image.Image, request: str, looped: bool) -> tuple[float, float]:
    """Wall time, and the host's CPU time. The picture is loaded first, and no cache knows it."""
    graph, process = graphs.Graph(host), psutil.Process(host.process.pid)
    image.putpixel((0, 0), tuple(time.time_ns().to_bytes(8, "little")[:3]))
    link = graph.value(graphs.as_image(image))
    graph.run(graph.add("GetImageSize", image=link)[0])
    end = (
        graph.agent(link, request)
        if looped
        else graph.add("LoupeEditAgent", image=link, request=request)
    )
    wall, cpu = time.perf_counter(), sum(process.cpu_times()[:2])
    assert graph.run(end[2]) == [[True]]
    return time.perf_counter() - wall, sum(process.cpu_times()[:2]) - cpu


def main() -> None:
    with scratch_host(["--cache-classic"]) as host:
        seconds(host, Image.open(SAMPLE), f"{graphs.EXAMPLE}, {FOUR_STEPS}", looped=True)
        for request, megapixels, rounds in WORK:
            image = enlarged(Image.open(SAMPLE), megapixels)
            pairs = [
                (*seconds(host, image, request, True), *seconds(host, image, request, False))
                for _ in range(rounds)
            ]
            loop_wall, loop_cpu, wall, cpu = map(statistics.median, zip(*pairs, strict=True))
            print(
                f"  loop {loop_wall:.2f} s wall, {loop_cpu:.2f} s CPU; driver {wall:.2f}, {cpu:.2f}"
            )
            ratio = loop_cpu / cpu
            print(f'"{request}" on {megapixels} MP: {ratio:.2f}× ({verdict(ratio <= 1.15)})')


if __name__ == "__main__":
    main()
