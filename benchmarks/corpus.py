"""Where the benchmarks' data lies, and which part of it is kept aside for reported figures."""

import json
import os
import zlib
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
DATA = Path(os.environ.get("LOUPE_DATA", ROOT.parent / "shared" / "data"))
RESULTS = ROOT / "benchmarks" / "results"


def held_out(key: str) -> bool:
    """True for the third of all photos and requests that nothing is tuned on."""
    return zlib.crc32(key.encode()) % 3 == 0


def read_rows(name: str) -> list[dict[str, Any]]:
    lines = (DATA / name).read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines if line.strip()]


def in_order(folder: str) -> list[Path]:
    return sorted((DATA / folder).glob("*.jpg"))


def photos(folder: str, *, reported: bool) -> list[Path]:
    """The held-out photos of a folder, or the ones for tuning."""
    paths = sorted(path for path in (DATA / folder).iterdir() if path.suffix in (".jpg", ".png"))
    return [path for path in paths if held_out(path.name) == reported]
