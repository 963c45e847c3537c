"""Programs of one's own, for the simulator to run in place of the game."""

from textwrap import dedent


def write_program(folder, source, **modules):
    """Return the path of its main.py. `lib__chip` stands for lib/chip.py."""
    for name, text in {"main": source, **modules}.items():
        path = folder / (name.replace("__", "/", 1) + ".py")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text).lstrip("\n"))
    return folder / "main.py"
