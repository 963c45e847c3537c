# The main.py of a board with several programs. They get its globals, so it has few of its own.

# Each has a name, a folder and a first file. `--add` fills this in.
_PROGRAMS: "list[tuple[str, str, str]]" = []


def _launch(programs: "list[tuple[str, str, str]]") -> str:
    """Ask which one to start, and go to its folder. Return its first file."""
    import gc
    import os
    import sys

    top, before = os.getcwd(), list(sys.modules)
    sys.path.append(top)  # so that firmware/ is found from any folder

    def choose() -> int:
        from firmware.system.launcher import choose_program

        return choose_program([name for name, _, _ in programs])

    _, folder, file = programs[choose()]

    # The program gets the heap as it was.
    for name in [name for name in sys.modules if name.startswith("firmware")]:
        if name not in before:
            del sys.modules[name]
            package, _, child = name.rpartition(".")
            if package in before and hasattr(sys.modules[package], child):
                delattr(sys.modules[package], child)
    gc.threshold(-1)
    gc.collect()

    if folder:
        os.chdir(folder)
        sys.path.insert(0, os.getcwd())
    return file


# Not in the function: each call takes some of the stack, and Tetris needs most of a Pico's.
try:
    execfile(_launch(_PROGRAMS), globals())  # noqa: F821 (MicroPython has it)
except Exception as error:  # of a program that has no crash screen of its own
    from firmware.system.launcher import show_crash_and_reset

    show_crash_and_reset(error)
