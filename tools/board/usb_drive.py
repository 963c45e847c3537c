"""Notices that the PC has mounted an STM32's files as a USB drive, as it does on a fresh board."""

from contextlib import suppress
from pathlib import Path

from psutil import disk_usage

from host_sim.errors import ToolError
from tools.board.boot_drive import fat_drives
from tools.board.survey import Survey


class DriveIsMounted(ToolError):
    """Do not restart the board after this: the PC would lose the drive, and mount it again."""


def require_ejected(survey: Survey) -> None:
    """The PC remembers where the drive's files lie, and could write that over our changes."""
    for folder in fat_drives() if "STM32" in survey.machine else ():
        if _is_the_boards(folder, survey):
            raise DriveIsMounted(
                f"the board's USB drive is mounted at {folder}, so the PC could damage what we "
                "write. Eject that drive, leave the board plugged in, and run this again"
            )


def _is_the_boards(folder: Path, survey: Survey) -> bool:
    """Its name tells nothing: a Black Pill's has none."""
    with suppress(OSError):
        return (folder / "pybcdc.inf").exists() or disk_usage(str(folder)).total == survey.room
    return False
