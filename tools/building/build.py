"""`tetris build`: the files that go on a board, made to fit it."""

import json
import zlib
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import Any

from firmware.boards.names import CONFIG_FILE
from host_sim.boards import BOARDS, BoardFacts
from host_sim.cpython_loader import root_folder, startup_file
from host_sim.errors import InputError, ToolError
from tools.building.compiler import compile_each, compile_linked, compile_source
from tools.building.layout import OPTIONAL_PARTS
from tools.building.manifest import MANIFEST, read_manifest, write_manifest

LARGEST_SAVE = 1536
LARGEST_CRASH_LOG = 512
PLAIN_HEAP = 160 * 1024  # with this much, a board can hold each module as it is
PACKED_FILES = ("firmware/__init__.mpy", "firmware/code.bin")
WINDOW_BITS = 10  # tools/on_board/unpack.py inflates with the same


@dataclass
class Build:
    board: BoardFacts
    files: dict[str, bytes]
    room: int
    packed: bool = False
    left_out: tuple[str, ...] = ()
    linked: bool = False

    def used(self) -> int:
        """Flash taken by the files and their folders, and kept free for saves."""
        sizes = [*map(len, self.files.values()), LARGEST_SAVE, LARGEST_SAVE, LARGEST_CRASH_LOG]
        return flash_taken(sizes + _folder_sizes(self.files, self.board), self.board.cluster)

    def summary(self) -> str:
        text = (
            f"{self.board.name}: {self.used() / 1024:.1f} of {self.room / 1024:.1f} KiB of flash, "
            f"in {self.board.cluster}-byte clusters and with room for saves"
        )
        if self.linked:
            text += "\nThe modules are linked, so tracebacks have no line numbers."
        if self.packed:
            text += "\nThe code is compressed, to fit."
        if self.left_out:
            text += f"\nLeft out, to fit: {', '.join(self.left_out)}."
        return text


def flash_taken(sizes: Iterable[int], cluster: int) -> int:
    return sum(-(-size // cluster) * cluster for size in sizes)


def folders_of(paths: Iterable[str]) -> list[str]:
    """Each before those inside it."""
    return sorted({str(folder) for path in paths for folder in PurePosixPath(path).parents} - {"."})


def _folder_sizes(paths: Iterable[str], board: BoardFacts) -> list[int]:
    folders = folders_of(paths)
    if board.port == "rp2":
        return [2 * board.cluster] * (len(folders) + 1)  # littlefs keeps a pair of blocks
    sizes = dict.fromkeys(folders, 64)  # FAT: . and .., then 32 bytes for each part of a name
    for path in map(PurePosixPath, [*paths, *folders]):
        if str(path.parent) in sizes:
            sizes[str(path.parent)] += 32 * (1 + -(-len(path.name) // 13))
    return list(sizes.values())


def _packed(modules: Mapping[str, bytes]) -> dict[str, bytes]:
    index, streams = "", b""
    for path, data in modules.items():
        index += f"{path.removeprefix('firmware')} {len(streams):06}"
        compressor = zlib.compressobj(9, zlib.DEFLATED, -WINDOW_BITS, 5)
        streams += compressor.compress(data) + compressor.flush()
    unpacker = (Path(__file__).parent.parent / "on_board" / "unpack.py").read_text("utf-8")
    contents = compile_source(unpacker, "unpack"), index.encode() + b"\n" + streams
    return dict(zip(PACKED_FILES, contents, strict=True))


class _Recipe:
    """What the user has asked for. Each of its builds is smaller than the one before."""

    def __init__(
        self,
        board: BoardFacts | None,
        config: Mapping[str, Any] | None,
        debug: bool,
        main: Path | None,
    ) -> None:
        self._profiles = [each.module for each in BOARDS if board in (None, each)]
        self._board = board or BOARDS[0]
        self._config = config
        self._main = main
        roomy = self._board.heap >= PLAIN_HEAP
        if debug and not roomy:
            raise InputError(f"a --debug build needs more heap than the {self._board.name} has")
        self.steps: list[Callable[[], Build]] = [self._plain] if roomy else []
        if not debug:
            self.steps.append(partial(self._linked, False, ()))
            for count in range(len(OPTIONAL_PARTS) + 1):
                self.steps.append(partial(self._linked, True, tuple(OPTIONAL_PARTS)[:count]))

    def _plain(self) -> Build:
        return Build(
            self._board, self._with_the_rest(compile_each(root_folder())), self._board.room
        )

    def _linked(self, packed: bool, left_out: tuple[str, ...]) -> Build:
        code = compile_linked(root_folder(), self._profiles, left_out)
        files = self._with_the_rest(_packed(code) if packed else code)
        return Build(self._board, files, self._board.room, packed, left_out, linked=True)

    def _with_the_rest(self, code: Mapping[str, bytes]) -> dict[str, bytes]:
        # main.py goes last, so that a first flash which is cut short starts nothing.
        files = dict(code)
        if self._config:
            files[CONFIG_FILE] = json.dumps(self._config, separators=(",", ":")).encode()
        for name in ("boot.py", "main.py"):
            files[name] = startup_file(name).read_text("utf-8").encode()
        if self._main:
            files["main.py"] = self._main.read_bytes()
        files[MANIFEST] = write_manifest({path: zlib.crc32(data) for path, data in files.items()})
        return files


def possible_builds(
    board: BoardFacts | None = None,
    config: Mapping[str, Any] | None = None,
    debug: bool = False,
    main: Path | None = None,
) -> Iterator[Build]:
    """Ever smaller ones. With no board, they have every profile and are sized for the Pico."""
    return (step() for step in _Recipe(board, config, debug, main).steps)


def make_build(
    board: BoardFacts | None = None,
    config: Mapping[str, Any] | None = None,
    room: int | None = None,
    debug: bool = False,
    main: Path | None = None,
) -> Build:
    """The fullest build that fits `room`, or else the board's own."""
    steps = _Recipe(board, config, debug, main).steps

    @cache
    def build(index: int) -> Build:
        made = steps[index]()
        return made if room is None else replace(made, room=room)

    def fits(index: int) -> bool:
        return build(index).used() <= build(index).room

    for index in range(len(steps)):
        if fits(index):
            return build(index)
        if build(index).packed:
            break
    # From here on only parts are left out. There may be many, and each try is a whole link.
    index = bisect_left(range(len(steps)), True, lo=index + 1, key=fits)
    if index < len(steps):
        return build(index)
    smallest = build(len(steps) - 1)
    raise ToolError(
        f"it does not fit: the smallest build takes {smallest.used() / 1024:.1f} KiB, "
        f"and the {smallest.board.name} has room for {smallest.room / 1024:.1f} KiB"
    )


def code_paths() -> set[str]:
    """Those that a build for any board may have, of this release or an earlier one."""
    paths = set(PACKED_FILES)
    for source in root_folder().glob("firmware/**/*.py"):
        paths.add(source.relative_to(root_folder()).with_suffix(".mpy").as_posix())
        paths.add(f"firmware/_{source.stem}.mpy")
    return paths


def write_build(build: Build, folder: Path) -> None:
    """Replace an earlier build in the folder. Refuse a folder that holds anything else."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder")
    manifest = folder / MANIFEST
    ours = {MANIFEST, *read_manifest(manifest.read_bytes() if manifest.is_file() else b"")}
    found = []
    for path in folder.rglob("*"):
        if not path.is_dir() and path.name != ".DS_Store":
            found.append(path)
            if path.relative_to(folder).as_posix() not in ours:
                raise InputError(
                    f"{path} is not from an earlier build; name an empty or a new folder"
                )
    for path in found:
        path.unlink()
    for name in reversed(folders_of(ours)):
        if (folder / name).is_dir() and not any((folder / name).iterdir()):
            (folder / name).rmdir()
    write_files({MANIFEST: b""} | build.files, folder)


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
