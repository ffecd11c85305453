"""Runs lint, types and tests, installing what is missing first. Arguments go on to pytest."""

import os
import sys

from environment import HOME, ROOT, link_checkout, prepare, program, run

WORKERS = 2  # each, with its ComfyUI, takes up to 8 GB
EXTRAS = ("amaze", "dev", "editors", "heic", "ocr", "psd", "raw", "spandrel", "train", "vlm")


def main() -> None:
    prepare(EXTRAS)
    run(program("ruff"), "check", ".", cwd=ROOT)
    run(program("ruff"), "format", "--check", ".", cwd=ROOT)

    # mypy names a package after its folder, and the checkout's name is not the package's.
    typed = HOME / "typed"
    link_checkout(typed / "comfyui_loupe")
    mypy = (program("mypy"), "--config-file", ROOT / "pyproject.toml")
    scripts = sorted([*ROOT.glob("scripts/*.py"), *ROOT.glob("benchmarks/*.py")])
    scripts.append(ROOT / "scripts" / "scenes")
    run(*mypy, "comfyui_loupe/core", "comfyui_loupe/nodes", *scripts, cwd=typed)

    # Into the shared cache, or each of the tests' hosts would download its own copy.
    run(program("loupe"), "models", "--fetch")

    threads = str(max((os.cpu_count() or 1) // WORKERS, 1))
    everything = ["tests", f"--numprocesses={WORKERS}", "--dist=loadfile"]
    # Not `python -m pytest`: with the root on the path, our nodes/ would hide the host's nodes.py.
    pytest = (program("pytest"), "-c", ROOT / "tests" / "pytest.ini")
    run(
        *pytest,
        *(sys.argv[1:] or everything),
        cwd=ROOT,
        env={"OMP_NUM_THREADS": threads, **os.environ},
    )


if __name__ == "__main__":
    main()
