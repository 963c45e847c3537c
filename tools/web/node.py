"""Installs the page's npm packages in the user's cache folder, and runs their programs."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from host_sim.errors import ToolError
from host_sim.loading.cpython_loader import root_folder

PAGE = root_folder() / "host_sim" / "front_ends" / "browser" / "page"
HOW_TO_GET = "install Node.js 18 or later, with npm, from nodejs.org or your package manager"


def has_node() -> bool:
    return bool(shutil.which("node") and shutil.which("npm"))


def run(program: str, *arguments: str | Path, folder: Path) -> str:
    """Return its output. `program` is one of the packages', or else on PATH."""
    places = [str(each / "node_modules" / ".bin") for each in (folder, folder.parent)]
    found = next(filter(None, [shutil.which(program, path=place) for place in [*places, None]]), "")
    if not found:
        raise ToolError(f"{program} is missing; {HOW_TO_GET}")
    result = subprocess.run([found, *arguments], cwd=folder, capture_output=True, encoding="utf-8")
    if result.returncode:
        raise ToolError(f"{program} failed:\n{result.stdout}{result.stderr}".rstrip())
    return result.stdout


def installed_packages(for_checks: bool = False) -> Path:
    """The folder that holds node_modules. Each set of pinned versions has its own."""
    if not has_node():
        raise ToolError(f"building the page needs Node.js; {HOW_TO_GET}")
    wanted = (PAGE / "package.json").read_bytes()
    folder = user_cache_path("ak-tetris", False) / "web" / hashlib.sha256(wanted).hexdigest()[:12]
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "install.lock"):
        marks = [folder / "has-checks"] + ([] if for_checks else [folder / "has-packages"])
        if not any(mark.exists() for mark in marks):
            print(f"Fetching the page's packages with npm, into {folder}", file=sys.stderr)
            (folder / "package.json").write_bytes(wanted)
            scope = "--include=dev" if for_checks else "--omit=dev"
            run("npm", "install", scope, "--ignore-scripts", "--no-audit", folder=folder)
            marks[-1].touch()
    return folder
