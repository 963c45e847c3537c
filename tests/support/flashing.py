"""What the tests of `tetris flash` share."""

import json
import zlib
from pathlib import Path

from firmware.boards.names import CONFIG_FILE
from host_sim.errors import ToolError
from tools.building.build import Build
from tools.building.manifest import MANIFEST, write_manifest


def with_manifest(files):
    return files | {MANIFEST: write_manifest({path: zlib.crc32(files[path]) for path in files})}


def backups_on_pc(output, after="Moving to "):
    """The files in the folder that the output names."""
    folder = Path(output.partition(after)[2].splitlines()[0])
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


SMALL_GAME = {"firmware/app.mpy": b"app" * 400, "boot.py": b"# boot\n", "main.py": b"# game\n"}


def stand_in_builds(monkeypatch):
    """The builds to choose from, fullest first. Compiling real ones takes seconds."""
    choices = [dict(SMALL_GAME)]

    def make_build(board, config, room, debug, main, kept_config):
        extras = {CONFIG_FILE: json.dumps(config).encode()} if config else {}
        extras |= {"main.py": main.read_bytes()} if main else {}
        for files in choices:
            build = Build(board, with_manifest(files | extras), room)
            if build.used() <= room:
                return build
        raise ToolError("it does not fit")

    monkeypatch.setattr("tools.board.flash.make_build", make_build)
    return choices
