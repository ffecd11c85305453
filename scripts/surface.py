"""Loupe's public surface as plain data. Run it to record additions in the tests' snapshot."""

import argparse
import inspect
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from environment import ROOT
from running_host import Host, running_host

from comfyui_loupe import core
from comfyui_loupe.core.cli import make_parser

SNAPSHOT = ROOT / "tests" / "fixtures" / "surface.json"
WIDGETS = ("INT", "FLOAT", "STRING", "BOOLEAN", "COMBO")
# Their choices are files.
FROM_DISK = ("model", "adapter", "profile", "lora", "lama", "file", "recipe")

Surface = dict[str, list[str]]


def surface(host: Host) -> Surface:
    return dict(sorted([*_nodes(host), *_exports(), *_commands("loupe", make_parser())]))


def breaks(released: Surface, current: Surface) -> Iterator[str]:
    """What a graph or program written against `released` would miss in `current`."""
    for name, old in released.items():
        new = current.get(name, [])
        is_ordered = not name.endswith(("choices", "flags", "keywords"))
        kept = new[: len(old)] == old if is_ordered else set(old) <= set(new)
        if name not in current or not kept:
            yield f"{name} was {old}, and is {new}"
        elif required := [entry for entry in new if entry not in old and entry.endswith("!")]:
            yield f"{name} now requires {required}"


def _nodes(host: Host) -> Iterator[tuple[str, list[str]]]:
    for node_id, node in host.call("/object_info").items():
        if not node_id.startswith("Loupe") or node.get("dev_only"):
            continue
        rows: dict[str, list[str]] = {"sockets": [], "widgets": []}
        for group, mark in (("required", "!"), ("optional", "")):
            for name in node["input_order"].get(group, []):
                kind, options = node["input"][group][name]
                is_widget = kind in WIDGETS and not options.get("forceInput")
                rows["widgets" if is_widget else "sockets"].append(f"{name}: {kind}{mark}")
                if options.get("control_after_generate"):  # it takes a place among the values
                    rows["widgets"].append(f"{name}'s control")
                if kind == "COMBO" and name not in FROM_DISK:
                    yield f"{node_id} {name} choices", list(map(str, options["options"]))
        outputs = zip(node["output_name"], node["output"], node["output_is_list"], strict=True)
        rows["outputs"] = [f"{name}: {kind}{'[]' * many}" for name, kind, many in outputs]
        yield from ((f"{node_id} {name}", row) for name, row in rows.items())


def _exports() -> Iterator[tuple[str, list[str]]]:
    for name in core.__all__:
        export: Any = getattr(core, name)
        is_error = isinstance(export, type) and issubclass(export, Exception)
        rows: dict[str, list[str]] = {"arguments": [], "keywords": []}
        for one in [] if is_error else inspect.signature(export).parameters.values():
            row = rows["keywords" if one.kind is one.KEYWORD_ONLY else "arguments"]
            row.append(one.name + "!" * (one.default is one.empty))
        yield from ((f"core.{name} {kind}", row) for kind, row in rows.items())


def _commands(name: str, parser: argparse.ArgumentParser) -> Iterator[tuple[str, list[str]]]:
    flags, arguments = [], []
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for word, command in action.choices.items():
                yield from _commands(f"{name} {word}", command)
        elif action.option_strings:
            flags += [flag + "!" * action.required for flag in action.option_strings]
        else:
            arguments.append(action.dest + "!" * action.required)
    yield f"{name} flags", flags
    yield f"{name} arguments", arguments


def main() -> None:
    with tempfile.TemporaryDirectory() as base, running_host(Path(base)) as host:
        current = surface(host)
    released = json.loads(SNAPSHOT.read_text("utf-8")) if SNAPSHOT.exists() else {}
    if broken := list(breaks(released, current)):
        raise SystemExit("\n".join(["What was released must stay:", *broken]))
    lines = (f"  {json.dumps(name)}: {json.dumps(row)}" for name, row in current.items())
    SNAPSHOT.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
