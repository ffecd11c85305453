"""Copies of the checkout, as its users get them, and the data beside it."""

import os
import shutil
import subprocess
from pathlib import Path

from environment import ROOT

DATA = Path(os.environ.get("LOUPE_DATA", ROOT.parent / "shared" / "data"))


def shipped_files(*, registry=False):
    """What a clone holds; or the registry's archive, which also heeds `.comfyignore`."""

    def listed(*flags):
        run = subprocess.run(
            ["git", "ls-files", "-z", *flags], cwd=ROOT, capture_output=True, check=True
        )
        return set(run.stdout.decode().split("\0")) - {""}

    everything = "--cached", "--others", "--exclude-standard"
    ignored = listed(*everything, "--ignored", "--exclude-from=.comfyignore") if registry else set()
    return sorted(name for name in listed(*everything) - ignored if (ROOT / name).is_file())


def copy_checkout(target, *, registry=False):
    for name in shipped_files(registry=registry):
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / name, target / name)
    return target
