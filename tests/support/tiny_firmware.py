"""A firmware of a few lines, for the linker and the packer to work on."""

import subprocess
from textwrap import dedent

from tools.building.images.out_folder import write_files
from tools.building.program import ProgramFile


def linked(sources, root, main="import firmware.z"):
    """The program imports `a` through `z`, so that none of a's names need stay."""
    modules = sources if isinstance(sources, dict) else dict(zip("abc", sources, strict=False))
    modules = modules | {"z": "import firmware.a"}
    write_files({f"firmware/{name}.py": dedent(t).encode() for name, t in modules.items()}, root)
    return root, [], (), (ProgramFile("main.py", "main.py", main.encode()),)


def output_of(micropython, folder, program="import firmware.z"):
    result = subprocess.run(
        [micropython, "-c", program], cwd=folder, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout
