"""A scripted segmenter between Grounding In and Grounding Out."""

import itertools

import pytest
import torch
from graphs import Graph

SEEDS = itertools.count()


def scene(left=20):
    """A bright square on a dark ground, new each time so that no mask is stored for it."""
    noise = torch.rand(1, 96, 128, 3, generator=torch.Generator().manual_seed(next(SEEDS)))
    image = 0.2 + 0.02 * noise
    image[:, 30:70, left : left + 40] += 0.4
    return image


def agent(graph, source, request, sockets=("mask",), **more):
    spies = {}

    def branch(tasks):
        start, masks = graph.add("LoupeGroundingIn", tasks=tasks, name="probe"), {}
        for socket in sockets:
            phrase, spies[socket] = graph.spy(start[2])
            masks[socket] = graph.add("ProbeSegmenter", image=start[1], phrase=phrase, level=0.4)[0]
        return graph.add("LoupeGroundingOut", queries=start[0], **masks)[0]

    return graph.agent(graph.value(source), request, before=branch, **more), spies


def changed(result, source):
    return (result != source).any(-1)


def test_each_picture_is_edited_in_its_own_mask(graph):
    source = torch.cat([scene(10), scene(80)])
    end, spies = agent(graph, source, "make the box darker")
    [result], done = graph.run(end[0], end[2])
    assert done == [True, True]
    assert spies["mask"]() == ["box", "box"]
    assert changed(result, source)[:, 50, [30, 100]].tolist() == [[True, False], [False, True]]


def test_a_branch_runs_only_for_its_steps_and_once_for_a_phrase(graph):
    request = "brighter, make the box darker, then make the box warmer, darken the background"
    end, spies = agent(graph, scene(), request, ("mask", "subject"))
    graph.run(end[2])
    assert (spies["mask"](), spies["subject"]()) == (["box"], ["subject"])


def test_a_step_on_the_whole_picture_runs_no_branch(graph):
    end, spies = agent(graph, scene(), "flip it", ("mask", "subject"))
    assert graph.run(end[2]) == [[True]]
    assert spies["mask"]() == spies["subject"]() == []


def test_no_mask_is_not_found(graph):
    source = scene()
    end, _ = agent(graph, source, "make the giraffe darker")
    [result], done, [summary] = graph.run(end[0], end[2], end[3])
    assert done == [False] and "not found" in summary
    assert torch.equal(result, source)


def test_a_mask_on_sam_grounding_overrides_the_branch(graph):
    source, mask = scene(), torch.zeros(1, 96, 128)
    mask[:, :20] = 1
    end, _ = agent(graph, source, "make the box brighter", grounding={"mask": graph.value(mask)})
    assert torch.equal(changed(graph.run(end[0])[0][0], source), mask > 0)


@pytest.mark.parametrize("sockets", [("mask",), ("subject",)])
def test_the_background_is_all_but_the_subject_without_the_hosts_cache(uncached_host, sockets):
    graph, source = Graph(uncached_host), scene()
    end, _ = agent(graph, source, "brighten by 0.5 stops, then darken the background", sockets)
    [result], done = graph.run(end[0], end[2])
    assert done == [True]
    assert result[0, 50, 40].mean() > source[0, 50, 40].mean()
    assert result[0, 5, 5].mean() < source[0, 5, 5].mean() + 0.02
