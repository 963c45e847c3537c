"""Runs ruff, import-linter and mypy. The firmware is checked against each port's own stubs."""

import os
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

from importlinter.cli import lint_imports

ROOT = Path(__file__).resolve().parent.parent
STUBS_VERSION = "1.29.*"
# Without the game's main.py, since mypy takes one module of a name, and the last lesson has one.
BOARD_CODE = (
    "boot.py", "launch.py", "firmware", "lib", "examples", "tools/on_board", "--exclude", "/test_",
)  # fmt: skip
# The firmware that these import is checked with the boards' stubs, and not here.
PC_CODE = ("host_sim", "tools", "scripts", "--exclude", "tools/on_board", "--follow-imports=silent")


def passes(*command: str | Path, **environment: str) -> bool:
    words = [sys.executable, "-m", *command]
    return subprocess.run(words, cwd=ROOT, env=os.environ | environment).returncode == 0


def keeps_import_rules() -> bool:
    with chdir(ROOT):  # where it looks for pyproject.toml and for the packages
        return lint_imports(no_cache=True, no_logo=True) == 0


def stubs_of(port: str) -> Path | None:
    """Each port's stubs have a folder of their own, since all define `machine` and `time`."""
    stubs = ROOT / ".cache" / "stubs" / port
    package = f"micropython-{port}-stubs=={STUBS_VERSION}"
    is_there = stubs.exists() or passes("pip", "install", "--quiet", "--target", stubs, package)
    return stubs if is_there else None


def passes_on_port(port: str) -> bool:
    if not (stubs := stubs_of(port)):
        return False
    print(f"mypy, with the {port} stubs:", flush=True)
    return passes(
        "mypy", "--cache-dir", f".cache/mypy-{port}", "--custom-typeshed-dir", stubs,
        "--no-site-packages", *BOARD_CODE, MYPYPATH=str(stubs),
    )  # fmt: skip


if __name__ == "__main__":
    results = [
        passes("ruff", "check"),
        passes("ruff", "format", "--check"),
        keeps_import_rules(),
        passes("mypy", *PC_CODE),
        passes_on_port("rp2"),
        passes_on_port("stm32"),
        passes_on_port("esp32"),
    ]
    sys.exit(0 if all(results) else 1)
