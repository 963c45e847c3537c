"""A build as a zip, with a note on how to upload it, for someone who has only Thonny."""

import zlib
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from tools.building.build import Build
from tools.building.images.out_file import check_replaceable, write_whole
from tools.building.images.out_folder import LARGEST_FILE

NOTE = "HOW-TO-INSTALL.txt"
_NOTE_TEXT = """\
Putting this on a board with Thonny

Built for: {board}, with MicroPython {oldest} or later.
{before}
1. Unpack this zip. Plug the board in, and choose it at the bottom right of
   Thonny's window. If it has no MicroPython yet, install that from the same menu.
2. Open View > Files. In the upper pane, go to the unpacked folder.
3. The lower pane is the board. If it has a folder named firmware, delete that.
   Download any file of your own that has one of the names below: it will be replaced.
4. In the upper pane select these, right-click, and choose "Upload to {root}":

{names}

5. Close Thonny, which stops the board's program whenever it connects.
   Then unplug the board, and plug it in again.

Saved scores stay on the board.
"""
MAKE_ROOM = Path(__file__).parents[2] / "on_board" / "make_room.py"
_BEFORE_TEXT = f"""
If the board shows up as a drive on your PC, eject that drive first. After step 2,
open {MAKE_ROOM.name} in Thonny and press Run, but do not upload it. Without the room
that it makes, each save may have to erase flash, which a power cut can damage.
"""


def is_zip_name(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def write_zip(build: Build, path: Path) -> None:
    extras = {NOTE: _note(build)}
    if build.board.has_drive():
        extras[MAKE_ROOM.name] = MAKE_ROOM.read_bytes()
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, data in (extras | build.files).items():
            entry = ZipInfo(name)  # with no date, so that equal builds give equal zips
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
    check_replaceable(path, _files_of, buffer.getvalue())
    write_whole(path, buffer.getvalue())


def _note(build: Build) -> bytes:
    names = dict.fromkeys(path.partition("/")[0] for path in build.files)
    text = _NOTE_TEXT.format(
        board=build.board.name,
        before=_BEFORE_TEXT if build.board.has_drive() else "",
        oldest="{}.{}".format(*build.board.oldest),
        root="/flash" if build.board.port == "stm32" else "/",
        names="\n".join(f"      {name}" for name in names),
    )
    return text.replace("\n", "\r\n").encode()


def _files_of(path: Path) -> dict[str, bytes]:
    try:
        with ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > LARGEST_FILE:
                return {}
            files = {name: archive.read(name) for name in archive.namelist()}
    except (BadZipFile, RuntimeError, EOFError, zlib.error):  # RuntimeError: it has a password
        return {}
    files.pop(MAKE_ROOM.name, None)
    return files if files.pop(NOTE, None) else {}
