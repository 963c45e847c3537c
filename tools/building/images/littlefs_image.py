"""Makes and reads the filesystem of MicroPython's rp2 port."""

from collections.abc import Mapping

from littlefs import LFSConfig, LittleFS, LittleFSError, UserContext

from host_sim.errors import ToolError
from tools.building.images.out_folder import folders_of
from tools.building.images.uf2_format import PAGE, SECTOR

# The newest that MicroPython 1.22 mounts. What it cannot mount, it formats without a word.
DISK_VERSION = 0x0002_0001


class _Chip(UserContext):
    def __init__(self, contents: bytes) -> None:
        super().__init__(buffer=bytearray(contents))
        self.sectors_read: set[int] = set()

    def read(self, cfg: LFSConfig, block: int, off: int, size: int) -> bytearray:
        self.sectors_read.add(block)
        return super().read(cfg, block, off, size)

    def filesystem(self) -> LittleFS:
        """With the sizes that MicroPython uses. It is not yet mounted."""
        return LittleFS(
            self, mount=False, block_size=SECTOR, block_count=len(self.buffer) // SECTOR,
            read_size=32, prog_size=PAGE, cache_size=4 * PAGE, disk_version=DISK_VERSION,
        )  # fmt: skip

    def files(self) -> dict[str, bytes]:
        filesystem, files = self.filesystem(), {}
        filesystem.mount()
        for folder, _, names in filesystem.walk("/"):
            for path in (f"{folder}/{name}".lstrip("/") for name in names):
                with filesystem.open(path, "rb") as file:
                    files[path] = file.read()
        return files


def sectors_holding(files: Mapping[str, bytes], size: int) -> dict[int, bytes]:
    """The sectors of a new filesystem that have to be written, by offset.

    They are all that littlefs reads, blank ones too: a folder is a pair of sectors, and what an
    earlier installation left in the blank one could pass for the newer. The others may hold
    anything, since littlefs erases a sector before it uses it.
    """
    chip = _Chip(b"\xff" * size)
    filesystem = chip.filesystem()
    try:
        filesystem.format()
        filesystem.mount()
        for folder in folders_of(files):
            filesystem.mkdir(folder)
        for path, data in files.items():
            with filesystem.open(path, "wb") as file:
                file.write(data)
        filesystem.unmount()
    except LittleFSError as error:
        raise ToolError(f"it does not fit a filesystem of {size // 1024} KiB: {error}") from None
    chip.sectors_read.clear()
    if chip.files() != files:
        raise ToolError("the filesystem does not read back as it was written")
    offsets = (number * SECTOR for number in sorted(chip.sectors_read))
    return {offset: bytes(chip.buffer[offset : offset + SECTOR]) for offset in offsets}


def files_in(contents: bytes) -> dict[str, bytes]:
    """None at all, if it does not mount."""
    try:
        return _Chip(contents).files()
    except (LittleFSError, OSError, UnicodeError):
        return {}
