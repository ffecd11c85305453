"""Memory in one ComfyUI, on 1 MP: over the rounds of one prompt, and over 100 mixed runs.

python benchmarks/soak.py [rounds] [runs] [FLAGS FOR THE HOST]
"""

import argparse
import itertools
import statistics
import time
import uuid
from collections import Counter
from collections.abc import Sequence
from typing import Any

import psutil
import torch
from PIL import Image
from speed_host import graphs, scratch_host
from speed_meter import SAMPLE, verdict

WIDTH, HEIGHT = 1224, 816
RUNS = 100
FLAT = 1.05  # the memory of the last ten rounds or runs over that of the second ten

# Each blur is given to a tool that fails three times, which makes 52 rounds of 32 steps.
EDITS = ("more contrast", "flip it", "less contrast", "rotate it 180°", "warmer", "cooler")
LONG_REQUEST = ", then ".join(
    "blur it" if step % 3 == 2 else EDITS[(step - step // 3) % len(EDITS)] for step in range(32)
)

# A request, what the editor in the loop does (None: there is none), and how the run should end.
MIX = (
    ("brighter, then warmer", None, "done"),
    ("make the cup brighter", "works", "done"),
    ("make the cup brighter", "hang", "cancelled"),
    ("blur the cup, then crop 10% off the left", None, "done"),
    ("make the cup darker", "nan", "not done"),
    ("sepia, then rotate it 7°", None, "done"),
    ("make the cup darker", "out of memory", "error"),
    ("add a hat, then flip the picture", None, "not done"),
    (", ".join(["more contrast", "less contrast"] * 16), None, "cancelled"),
    ("make the cup blue, then sharpen it", None, "done"),
)


def rounds(host: Any) -> None:
    graph, seen = graphs.Graph(host), []

    def tools(tasks: Any) -> list[Any]:
        tasks, rounds_begun = graph.spy(tasks)
        seen.append(rounds_begun)
        toolbox = graph.add("LoupeToolbox", tasks=tasks, blur=False)
        return [toolbox[0], graph.add("ProbeWrongTool", tasks=tasks)[0]]

    graph.add("LoupeReport", trace=graph.agent(graph.value(picture(0)), LONG_REQUEST, tools)[1])
    # With a client, as from the page, the views are drawn too.
    running = host.call("/prompt", {"prompt": graph.nodes, "client_id": "page"})["prompt_id"]
    peaks: dict[int, float] = {}
    while running not in host.call(f"/history/{running}"):
        if number := len(seen[0]()):
            peaks[number] = max(peaks.get(number, 0), megabytes(host))
        time.sleep(0.03)
    assert graphs.error_of(host.wait(running)) is None
    print(f"{max(peaks)} rounds in one prompt. The last, with a Report: {peaks[max(peaks)]:.0f} MB")
    print_growth(list(peaks.values()), "rounds")


def runs(host: Any) -> None:
    sizes, stops = [], []
    started, endings = time.perf_counter(), Counter[str]()
    for number, mix in enumerate(itertools.islice(itertools.cycle(MIX), RUNS)):
        stops.append(run(host, number, *mix))
        endings[mix[2]] += 1
        sizes.append(megabytes(host))
    wall, cpu = time.perf_counter() - started, sum(psutil.Process(host.process.pid).cpu_times()[:2])
    print(f"{RUNS} runs ended as they should: {dict(endings)}")
    print(f"{wall:.0f} s wall, {cpu:.0f} s CPU; slowest cancel {max(filter(None, stops)):.2f} s")
    print_growth(sizes, "runs")


def run(host: Any, number: int, request: str, editor: str | None, ending: str) -> float | None:
    """For a cancelled run, the seconds that it took to stop."""
    graph, prompts, image = graphs.Graph(host), [], picture(number)
    mask = torch.zeros(image.shape[:3])
    mask[:, 220:600, 330:820] = 1
    if editor == "out of memory":
        (host.base / "input" / (editor := uuid.uuid4().hex)).write_text("darker")

    def tools(tasks: Any) -> list[Any]:
        start = graph.add("LoupeEditorIn", tasks=tasks, megapixels=0.1)
        prompt, seen = graph.spy(start[3])
        prompts.append(seen)
        edited = graph.add("ProbeEditor", image=start[1], mask=start[2], prompt=prompt, mode=editor)
        return [graph.add("LoupeEditorOut", jobs=start[0], image=edited[0])[0]]

    grounding = {"mask": graph.value(mask)} if "cup" in request else None
    end = graph.agent(graph.value(image), request, editor and tools, grounding=grounding)
    if ending == "error":
        assert "out of memory" in graph.error(end[2])
    elif ending != "cancelled":
        done, summary = graph.run(end[2], end[3])
        assert done == [ending == "done"], summary
    else:
        running = graph.queue(end[2])
        time.sleep(0.7)
        while prompts and not prompts[0]():
            time.sleep(0.02)
        started = time.perf_counter()
        host.call("/interrupt", {})
        assert "execution_interrupted" in dict(host.wait(running)["status"]["messages"])
        return time.perf_counter() - started
    return None


def picture(number: int) -> torch.Tensor:
    """New to every cache."""
    return graphs.as_image(Image.open(SAMPLE).resize((WIDTH - number % 7, HEIGHT))).roll(number, 2)


def megabytes(host: Any) -> float:
    return psutil.Process(host.process.pid).memory_info().rss / 2**20


def print_growth(sizes: Sequence[float], unit: str) -> None:
    tens = [statistics.median(sizes[start : start + 10]) for start in range(0, len(sizes) - 9, 10)]
    print(f"MB, by tens of {unit}:", *(f"{size:.0f}" for size in tens))
    growth = statistics.median(sizes[-10:]) / tens[1]
    print(f"last ten over second ten: {growth:.3f}× ({verdict(growth <= FLAT)})")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (rounds, runs)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    arguments, flags = parser.parse_known_args()
    for name in arguments.parts:
        with scratch_host(flags) as scratch:
            parts[name](scratch)
