"""Runs mpy-cross, MicroPython's compiler. Not every PC has it, and playing does not need it."""

import subprocess
import tempfile
from importlib.util import find_spec
from pathlib import Path

from host_sim.errors import ToolError


def has_mpy_cross() -> bool:
    return find_spec("mpy_cross") is not None


def require_mpy_cross() -> None:
    if not has_mpy_cross():
        raise ToolError(
            "building for a board needs mpy-cross; run: pip install mpy-cross\n"
            "There is none for Windows on ARM. There, use the x64 version of Python."
        )


def run_mpy_cross(source: bytes, name: str, *options: str) -> tuple[bytes, str]:
    """The compiled code, or else nothing and the compiler's message. Both call the file `name`."""
    require_mpy_cross()
    import mpy_cross

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "unit.py")
        path.write_bytes(source)
        process = mpy_cross.run(*options, "-s", name, str(path), stderr=subprocess.PIPE)
        errors = process.communicate()[1].decode(errors="replace")
        if process.returncode:
            return b"", errors.strip().replace(str(path), name)
        return path.with_suffix(".mpy").read_bytes(), ""
