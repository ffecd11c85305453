"""Control flow and faults, with a scripted editor between Editor In and Editor Out."""

import time
import uuid

import pytest
import torch
from graphs import Graph, as_image


def wire_editor(graph, tasks, mode="works", **widgets):
    """Editor Out's candidates, and a function that lists the prompts that the editor ran on."""
    start = graph.add("LoupeEditorIn", tasks=tasks, megapixels=0.2, **widgets)
    prompt, prompts = graph.spy(start[3])
    editor = graph.add("ProbeEditor", image=start[1], mask=start[2], prompt=prompt, mode=mode)
    return graph.add("LoupeEditorOut", jobs=start[0], image=editor[0])[0], prompts


def agent(graph, source, request, modes=("works",), toolbox=False, **widgets):
    mask = torch.zeros(1, *source.shape[1:3])
    mask[:, 120:240, 220:380] = 1
    spies = []

    def tools(tasks):
        links = [graph.add("LoupeToolbox", tasks=tasks)[0]] if toolbox else []
        for mode in modes:
            link, prompts = wire_editor(graph, tasks, mode, name=mode, **widgets)
            links.append(link)
            spies.append(prompts)
        return links

    end = graph.agent(graph.value(source), request, tools, grounding={"mask": graph.value(mask)})
    return end, *spies


def test_an_editor_is_stitched_into_its_region(graph, coffee):
    source = as_image(coffee, coffee.transpose(0))
    end, prompts = agent(graph, source, "make the cup brighter")
    [result], done, summaries = graph.run(end[0], end[2], end[3])
    assert done == [True, True]
    assert len(prompts()) == 2
    assert all("editor/works: stitched, corrected shift" in summary for summary in summaries)
    assert torch.equal(result[:, :100], source[:, :100])
    assert (result - source**0.7)[:, 130:230, 230:370].abs().mean() < 0.02


def test_a_branch_that_is_not_routed_does_not_run(graph, coffee):
    end, prompts = agent(graph, as_image(coffee), "sepia, then flip it", toolbox=True)
    assert graph.run(end[2]) == [[True]]
    assert prompts() == []


def test_a_remover_gets_only_removals(graph, coffee):
    end, prompts = agent(graph, as_image(coffee), "make the cup brighter", role="remover")
    assert graph.run(end[2]) == [[False]]
    assert prompts() == []


@pytest.mark.parametrize(
    ("mode", "cause"), [("nan", "NaN"), ("black", "all-black"), ("unchanged", "unchanged")]
)
def test_a_faulty_editor_loses_its_candidate_to_a_rival(graph, coffee, mode, cause):
    end, *_ = agent(graph, as_image(coffee), "make the cup brighter", (mode, "works"))
    done, [text] = graph.run(end[2], graph.add("LoupeReport", trace=end[1])[1])
    assert done == [True]
    assert cause in text.split(f"editor/{mode} failed: ")[1].splitlines()[0]


def test_retries_reword_the_prompt_and_then_give_up(graph, coffee):
    end, prompts = agent(graph, as_image(coffee), "make the cup brighter", ("unchanged",))
    [result], done = graph.run(end[0], end[2])
    assert done == [False]
    assert torch.equal(result, as_image(coffee))
    assert len(prompts()) == 3
    assert prompts()[0] != prompts()[1]


@pytest.mark.parametrize("which", ["host", "uncached_host"])
def test_queueing_again_resumes_after_a_native_error(request, which, coffee):
    graph = Graph(request.getfixturevalue(which))
    fuse = graph.host.base / "input" / uuid.uuid4().hex
    fuse.write_text("darker")
    request = "make the cup brighter, then flip the picture, then make the cup darker"
    end, prompts = agent(graph, as_image(coffee), request, (fuse.name,))
    assert "out of memory" in graph.error(end[2])
    fuse.unlink()
    [[summary]] = graph.run(end[3])
    assert "3. Done" in summary
    assert sum("brighter" in prompt for prompt in prompts()) == 1


def test_changing_the_branch_samples_again(graph, coffee):
    end, _ = agent(graph, as_image(coffee), "make the cup brighter")
    graph.run(end[0])
    [editor] = (node for node in graph.nodes.values() if node["class_type"] == "ProbeEditor")
    editor["inputs"]["mode"] = "nan"
    assert graph.run(end[2]) == [[False]]


def test_cancel_stops_a_loop_and_the_next_run_works(graph, coffee):
    end, prompts = agent(graph, as_image(coffee), "flip it, then brighten the cup", ("hang",), True)
    running = graph.queue(end[2])
    while not prompts() and not graph.host.call(f"/history/{running}"):
        time.sleep(0.02)
    graph.host.call("/interrupt", {})
    assert "execution_interrupted" in dict(graph.host.wait(running)["status"]["messages"])
    again = Graph(graph.host)
    assert again.run(again.agent(again.value(as_image(coffee)), "flip it")[2]) == [[True]]


def test_another_loop_can_be_the_editor(graph, coffee):
    def tools(tasks):
        start = graph.add("LoupeEditorIn", tasks=tasks, megapixels=0.02)
        inner = graph.agent(start[1], "a bit brighter, then a bit brighter")
        return [graph.add("LoupeEditorOut", jobs=start[0], image=inner[0])[0]]

    source = graph.value(as_image(coffee.resize((160, 128))))
    [[summary]] = graph.run(graph.agent(source, "brighter, then brighter", tools)[3])
    assert "2 of 2 steps done" in summary


def test_a_preview_in_a_branch_does_not_run_it_unrouted(graph, coffee):
    request = "flip it, then brighten the cup, then flip the picture"
    end, prompts = agent(graph, as_image(coffee), request, toolbox=True)
    [editor] = (key for key, node in graph.nodes.items() if node["class_type"] == "ProbeEditor")
    graph.add("PreviewImage", images=[editor, 0])
    assert graph.run(end[2]) == [[True]]
    assert len(prompts()) == 1


@pytest.mark.parametrize(
    ("role", "text"), [("outpainter", "extend the left by 20%"), ("upscaler", "zoom in 2x")]
)
def test_a_declared_pair_is_handed_its_own_kind_of_picture(graph, coffee, role, text):
    handed = []

    def tools(tasks):
        start = graph.add("LoupeEditorIn", tasks=tasks, role=role)
        handed.extend([start[1], start[2]])
        doubled = graph.add("ImageScaleBy", image=start[1], upscale_method="bicubic", scale_by=2.0)
        return [graph.add("LoupeEditorOut", jobs=start[0], image=doubled[0])[0]]

    end = graph.agent(graph.value(as_image(coffee)), text, tools)
    [image], [mask], [summary] = graph.run(*handed, end[3])
    if role == "upscaler":
        assert image.shape[1:3] == (200, 300)
        assert "1. Done" in summary
    else:
        assert image.shape[2] / image.shape[1] == pytest.approx(1.8, abs=0.06)
        assert mask[..., :100].all()
        assert not mask[..., 400:].any()
        assert "NOT DONE" in summary  # it gave the blank margin back
