"""Programs of one's own, for the simulator to run in place of the game."""

from textwrap import dedent

from host_sim.litter import paths_in
from host_sim.loading.cpython_loader import root_folder


def write_program(folder, source, **modules):
    """Return the path of its main.py. `lib__chip` stands for lib/chip.py."""
    for name, text in {"main": source, **modules}.items():
        path = folder / (name.replace("__", "/", 1) + ".py")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text).lstrip("\n"), "utf-8", newline="")
    return folder / "main.py"


def firmware_source():
    """The files of a board that has the firmware as source, for `unix_port.call`."""
    root = root_folder()
    paths = [root / "boot.py", root / "main.py", *paths_in(root, "firmware/**/*.py")]
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
