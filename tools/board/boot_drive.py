"""Notices a Pico that is waiting in its boot ROM, where it is a drive and no serial port."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from psutil import disk_partitions

USB_DEVICES = Path("/sys/bus/usb/devices")  # on Linux, where a drive need not be mounted
_DRIVES = {"2e8a:0003": "RPI-RP2", "2e8a:000f": "RP2350"}  # by USB id
_IMAGES = {
    "RPI-RP2": "RPI_PICO, or RPI_PICO_W for a Pico W",
    "RP2350": "RPI_PICO2, or RPI_PICO2_W for a Pico 2 W",
}
_FAT = ("vfat", "msdos", "lifs", "fat")  # on Linux, on macOS in two ways, and on Windows


def drive_advice() -> str:
    """What to do about such a Pico; empty if there is none."""
    drives = [*_mounted()] or [*_on_usb()]
    if not drives:
        return ""
    name, place = drives[0]
    return (
        f"A Pico shows up as the drive {name} ({place}), so it is not running MicroPython.\n"
        "If MicroPython is on it, plug it in again without holding BOOTSEL. If not:\n"
        f"  1. Get its .uf2 file from micropython.org/download: {_IMAGES[name]}.\n"
        "     Another maker's board needs its own: see docs/installing.md.\n"
        "  2. Copy that file onto the drive, which then goes away.\n"
        "  3. Run this again.\n"
        "Or make one file that holds the game too, with tetris uf2, and copy that."
    )


def fat_drives() -> Iterator[Path]:
    """Other drives are not to be opened: one on a network may take minutes to answer."""
    for drive in disk_partitions(all=True):
        folder = Path(drive.mountpoint)
        if drive.fstype.lower() in _FAT or folder.name in _IMAGES:
            yield folder


def _mounted() -> Iterator[tuple[str, str]]:
    for folder in fat_drives():
        with suppress(OSError):
            lines = (folder / "INFO_UF2.TXT").read_text("ascii", "replace").splitlines()
            yield from ((name, f"at {folder}") for name in _IMAGES if f"Board-ID: {name}" in lines)


def _on_usb() -> Iterator[tuple[str, str]]:
    for vendor in sorted(USB_DEVICES.glob("*/idVendor")):
        with suppress(OSError):
            product = vendor.with_name("idProduct")
            if name := _DRIVES.get(f"{vendor.read_text().strip()}:{product.read_text().strip()}"):
                yield name, "not mounted; open it in a file manager, or with udisksctl mount"
