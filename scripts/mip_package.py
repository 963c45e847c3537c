"""Writes package.json, the list of files for `mpremote mip install`."""

import json
import tomllib
from pathlib import Path

from host_sim.litter import paths_in

ROOT = Path(__file__).resolve().parent.parent
COMMAND = "python -m scripts.mip_package"


def package_text(root: Path = ROOT) -> str:
    """mip installs into /lib, where no main.py is run. So each file goes one folder up."""
    version = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    modules = sorted(p.relative_to(root).as_posix() for p in paths_in(root, "firmware/**/*.py"))
    # main.py goes last, so that a first install which is cut short starts nothing.
    rows = [json.dumps([f"../{path}", path]) for path in (*modules, "boot.py", "main.py")]
    urls = ",\n    ".join(rows)
    return f'{{\n  "version": "{version}",\n  "urls": [\n    {urls}\n  ]\n}}\n'


if __name__ == "__main__":
    (ROOT / "package.json").write_text(package_text(), "utf-8", newline="\n")
