"""Copies of the project, for tests that edit it as a user would."""

import shutil

from tests.conftest import ROOT


def firmware_with(lines, root):
    """A copy of the firmware, with these lines added to one of its modules."""
    shutil.copytree(ROOT / "firmware", root / "firmware")
    with (root / "firmware" / "game" / "state.py").open("a") as file:
        file.write(lines + "\n")
    return root
