"""Runs a function of ours on Unix MicroPython, beside a build of the firmware."""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from host_sim.errors import ToolError
from host_sim.loading.cpython_loader import root_folder
from tools.building.images.out_folder import write_files

# Where `make test` installs it, if it is not on PATH.
INSTALLED = root_folder() / ".cache" / "micropython" / "bin" / "micropython"
HOW_TO_GET = "put Unix MicroPython on PATH, or install micromamba and run make test"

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


def call(
    micropython: str, files: Mapping[str, bytes], name: str, *arguments: Any, heap_kib: int = 32_000
) -> Any:
    """`name` is module.function. The arguments and the result travel as JSON."""
    with tempfile.TemporaryDirectory() as folder:
        extras = {"arguments.json": json.dumps(arguments), "program.py": _PROGRAM}
        write_files(
            {**files, **{name: text.encode() for name, text in extras.items()}}, Path(folder)
        )
        command = [micropython, "-X", f"heapsize={heap_kib}K", f"{folder}/program.py"]
        result = subprocess.run(
            [*command, root_folder(), folder, *name.rsplit(".", 1)], capture_output=True, text=True
        )
    if result.returncode:
        raise ToolError(f"{name} failed on {micropython}:\n{result.stdout}{result.stderr}")
    return json.loads(result.stdout.splitlines()[-1])
