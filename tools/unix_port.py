"""Runs a function of ours on Unix MicroPython, beside a build of the firmware."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from filelock import FileLock
from platformdirs import user_cache_path

from host_sim.errors import ToolError
from host_sim.loading.cpython_loader import root_folder
from tools.building.images.out_folder import write_files

_IS_CHECKOUT = (root_folder() / "pyproject.toml").exists()
_CACHE = root_folder() / ".cache" if _IS_CHECKOUT else user_cache_path("ak-tetris", False)
INSTALLED = _CACHE / "micropython" / "bin" / "micropython"  # by us, if it is not on PATH
HOW_TO_GET = "put Unix MicroPython on PATH, or else micromamba, which then installs it"

Process: TypeAlias = "subprocess.Popen[str]"

_PROGRAM = """
import gc, json, sys
if gc.mem_free() < 1 << 20:  # or the simulator would lie scattered all over a tight heap
    gc.threshold(4096)
root, folder, module, function = sys.argv[1:]
sys.path[:] = [root, folder]
from host_sim.loading.micropython_loader import MicroPythonLoader
MicroPythonLoader.folder = folder
with open(folder + "/arguments.json") as file:
    arguments = json.load(file)
function = getattr(__import__(module, None, None, ["*"]), function)
gc.threshold(-1)
print(json.dumps(function(*arguments)))
"""


def find_micropython() -> str | None:
    return shutil.which("micropython") or (str(INSTALLED) if INSTALLED.exists() else None)


def require_micropython() -> str:
    """Find it, or else install it."""
    if not find_micropython() and shutil.which("micromamba"):
        with FileLock(_CACHE / "micropython.lock"):
            if not find_micropython():  # another process may have been quicker
                print(f"Installing MicroPython with micromamba, as {INSTALLED}", file=sys.stderr)
                options = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]
                command = ["micromamba", "create", *options, "--prefix", str(INSTALLED.parents[1])]
                result = subprocess.run([*command, "micropython"], capture_output=True, text=True)
                if result.returncode:
                    raise ToolError(f"micromamba could not install MicroPython:\n{result.stderr}")
    if found := find_micropython():
        return found
    raise ToolError(f"this needs MicroPython: {HOW_TO_GET}")


@contextmanager
def started(
    micropython: str, files: Mapping[str, bytes], name: str, *arguments: Any, heap_kib: int = 32_000
) -> Iterator[Process]:
    """`name` is module.function. The arguments travel as JSON, and the result is the last line."""
    with tempfile.TemporaryDirectory() as folder:
        extras = {
            "arguments.json": json.dumps(arguments, ensure_ascii=False),
            "program.py": _PROGRAM,
        }
        write_files(
            {**files, **{name: text.encode() for name, text in extras.items()}}, Path(folder)
        )
        command = [micropython, "-X", f"heapsize={heap_kib}K", f"{folder}/program.py"]
        with subprocess.Popen(
            [*command, root_folder(), folder, *name.rsplit(".", 1)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as process:
            try:
                yield process
            finally:
                process.kill()


def call(
    micropython: str, files: Mapping[str, bytes], name: str, *arguments: Any, heap_kib: int = 32_000
) -> Any:
    """Run a function to its end, and return its result. See `started`."""
    with started(micropython, files, name, *arguments, heap_kib=heap_kib) as process:
        output = process.communicate()[0]
    if process.returncode:
        raise ToolError(f"{name} failed on {micropython}:\n{output}")
    return json.loads(output.splitlines()[-1])
