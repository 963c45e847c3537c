"""`tetris build`: the files that go on a board, made to fit it."""

import json
import zlib
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import Any

from firmware.boards.names import CONFIG_FILE
from host_sim.errors import InputError, ToolError
from host_sim.hardware.boards import BOARDS, BoardFacts
from host_sim.litter import paths_in
from host_sim.loading.cpython_loader import root_folder, startup_file
from host_sim.loading.data_files import data_files
from host_sim.loading.program_files import is_launcher
from tools.building.borrowed_tune import has_borrowed_tune
from tools.building.compiler import (
    compile_each,
    compile_linked,
    compile_source,
    link_firmware,
    reaches_tetris,
)
from tools.building.images.out_folder import folders_of, replace_files
from tools.building.layout import OPTIONAL_PARTS, REMOVED_MODULES, parts_beyond_heap
from tools.building.linking.linker import UNIT_PREFIX
from tools.building.linking.tracebacks import LongNames
from tools.building.manifest import MANIFEST, write_manifest
from tools.building.packing.archive import PACKED_FILES, pack
from tools.building.program import (
    MAIN,
    Program,
    ProgramFile,
    check_imported_names,
    read_program,
)
from tools.building.save_room import room_for_saves
from tools.building.sources import is_firmware, parse_text, read_sources
from tools.building.wiring_drivers import drivers_for

PLAIN_HEAP = 160 * 1024  # with this much, a board can hold each module as it is
_CRAMPED_ROOM = 50 * 1024  # with less, the game has to do without most optional parts
PLAIN_GAME_HEAP = 224 * 1024  # and with this much, those of every mode of the game
# littlefs keeps a smaller file inside its folder, and checksums it at every look-up of an import.
_BEYOND_INLINE_BYTES = 513
_TETRIS_TUNES = "firmware/ui/art/tunes.mpy"
_FILLER = b"\n# Filler. On this board, a shorter file here would slow every import down.\n"
# Before main.py runs, so that its first import finds the archive.
_START_UNPACKER = b"\nimport firmware  # its code is compressed, and this unpacks it on demand\n"
_FROM_ANY_FOLDER = b"\nimport os, sys\n\nsys.path.insert(0, os.getcwd())"


@dataclass
class Build:
    board: BoardFacts
    files: dict[str, bytes]
    room: int
    packed: bool = False
    left_out: tuple[str, ...] = ()
    linked: bool = False
    reason_for_long_names: str = ""
    long_names: LongNames = field(default_factory=dict)
    has_borrowed_tune: bool = False

    def used(self) -> int:
        """Flash taken by the files and their folders, and kept free for saves."""
        saves = room_for_saves(self.board)
        sizes = [*map(len, self.files.values()), *saves[: None if self.keeps_crash_log() else -1]]
        return flash_taken(sizes + _folder_sizes(self.files, self.board), self.board.cluster)

    def keeps_crash_log(self) -> bool:
        """The very smallest build gives that room up, for a config and its drivers."""
        return self.left_out != tuple(OPTIONAL_PARTS)

    def summary(self) -> str:
        text = (
            f"{self.board.name}: {self.used() / 1024:.1f} of {self.room / 1024:.1f} KiB of flash, "
            f"in {self.board.cluster}-byte clusters and with room for saves"
        )
        if self.linked:
            text += "\nThe modules are linked, so tracebacks have short names and no lines."
        if self.reason_for_long_names:
            text += f"\nNames stay long, which takes room. See {self.reason_for_long_names}."
        if self.packed:
            text += "\nThe code is compressed, to fit."
        if self.left_out:
            text += f"\nLeft out, to fit: {', '.join(self.left_out)}."
        return text


def flash_taken(sizes: Iterable[int], cluster: int) -> int:
    return sum(-(-size // cluster) * cluster for size in sizes)


def _folder_sizes(paths: Iterable[str], board: BoardFacts) -> list[int]:
    folders = folders_of(paths)
    if board.port != "stm32":
        return [2 * board.cluster] * (len(folders) + 1)  # littlefs keeps a pair of blocks
    sizes = dict.fromkeys(folders, 64)  # FAT: . and .., then 32 bytes for each part of a name
    for path in map(PurePosixPath, [*paths, *folders]):
        if str(path.parent) in sizes:
            sizes[str(path.parent)] += 32 * (1 + -(-len(path.name) // 13))
    return list(sizes.values())


class _Recipe:
    """What the user has asked for. Each of its builds is smaller than the one before."""

    def __init__(
        self,
        board: BoardFacts | None,
        config: Mapping[str, Any] | None,
        debug: bool,
        main: Path | None,
        kept_config: Mapping[str, Any] | None = None,
    ) -> None:
        self._profiles = [each.module for each in ([board] if board else BOARDS)]
        self._profiles += drivers_for(board, config or kept_config)
        self._board = board or BOARDS[0]
        self._config = config
        self._debug = debug
        self._program = check_program(main, board) if main else ()
        self._data = data_files(main) if main else {}
        if config and CONFIG_FILE in self._data:
            raise InputError(f"--config would replace the program's own {CONFIG_FILE}")
        roomy = self._board.heap >= PLAIN_HEAP
        if debug and not roomy:
            raise InputError(f"a --debug build needs more heap than the {self._board.name} has")
        imports = {module for file in self._program for _, module, _, _ in file.imports()}
        self.has_the_game = not main or not imports.isdisjoint(("firmware.start", "firmware.app"))
        self._at_boot = _START_UNPACKER
        if main and is_launcher(main):
            self._at_boot = _FROM_ANY_FOLDER + _START_UNPACKER
        if self.has_the_game and not debug:
            roomy = self._board.heap >= PLAIN_GAME_HEAP
        self.steps: list[Callable[[], Build]] = [self._plain] if roomy else []
        if not debug:
            self.steps.append(partial(self.linked, False, ()))
            for count in range(len(OPTIONAL_PARTS) + 1):
                self.steps.append(partial(self.linked, True, tuple(OPTIONAL_PARTS)[:count]))

    def data_bytes(self) -> int:
        return flash_taken(map(len, self._data.values()), self._board.cluster)

    def _plain(self) -> Build:
        imports = (module for file in self._program for _, module, _, _ in file.imports())
        needs_firmware = not self._program or any(map(is_firmware, imports))
        code = compile_each(root_folder()) if needs_firmware else {}
        if self._program and not any(map(reaches_tetris, self._program)):
            code.pop(_TETRIS_TUNES, None)  # one of them is not ours to pass on
        code = {path: data.ljust(_BEYOND_INLINE_BYTES, b"\0") for path, data in code.items()}
        beside = {file.path: file.text for file in self._program[:-1]}
        files, borrows = (
            self._with_the_rest(code | beside, pads=True),
            has_borrowed_tune(code.values()),
        )
        return Build(self._board, files, self._board.room, has_borrowed_tune=borrows)

    def linked(self, packed: bool, left_out: tuple[str, ...]) -> Build:
        unwanted = (*left_out, *parts_beyond_heap(self._board.heap))
        left_out = tuple(part for part in OPTIONAL_PARTS if part in unwanted)
        what = root_folder(), self._profiles, left_out, self._program
        linked, code = link_firmware(*what), compile_linked(*what)
        borrows = has_borrowed_tune(code.values())
        packed = packed and bool(code)
        if packed:
            code = pack(code, [] if self._program else list(linked.sources)[:1])
        code |= dict(map(_compiled_if_portable, self._program[:-1]))
        files = self._with_the_rest(code, self._at_boot if packed and self._program else b"")
        left_out = tuple(part for part in left_out if OPTIONAL_PARTS[part][0] in linked.overridden)
        board, is_linked = self._board, bool(linked.sources)
        reason = linked.reason_for_long_names if is_linked else ""
        return Build(
            board,
            files,
            board.room,
            packed,
            left_out,
            is_linked,
            reason,
            linked.long_names,
            borrows,
        )

    def _with_the_rest(
        self, code: Mapping[str, bytes], at_boot: bytes = b"", pads: bool = False
    ) -> dict[str, bytes]:
        # main.py goes last, so that a first flash which is cut short starts nothing.
        files = self._data | dict(code)
        if self._config:
            files[CONFIG_FILE] = json.dumps(self._config, separators=(",", ":")).encode()
        for name in ("boot.py", MAIN):
            files[name] = startup_file(name).read_text("utf-8").encode()
        files["boot.py"] += at_boot
        if self._program:
            files[MAIN] = self._program[-1].text
        if pads:
            for name in ("boot.py",) if self._program else ("boot.py", MAIN):
                files[name] = (files[name] + _FILLER).ljust(_BEYOND_INLINE_BYTES - 1, b"#") + b"\n"
        files[MANIFEST] = write_manifest({path: zlib.crc32(data) for path, data in files.items()})
        return files


def _compiled_if_portable(file: ProgramFile) -> tuple[str, bytes]:
    """Compiling takes a board's heap. But machine code would suit only one MicroPython release."""
    if file.is_script:
        return file.path, file.text
    try:
        return file.path[:-3] + ".mpy", compile_source(file.text.decode(), file.path, True)
    except InputError:
        return file.path, file.text


def _check_syntax(file: ProgramFile, boards: Iterable[BoardFacts]) -> None:
    """It is enough if it compiles for one of them."""
    errors = []
    for architecture in dict.fromkeys(board.architecture for board in boards):
        try:
            compile_source(file.text.decode(), file.shown_as, True, architecture)
            return
        except InputError as error:
            errors.append(error)
    parse_text(file.text, file.shown_as)  # CPython says more of a mistake, if it sees one too
    raise errors[0]


def check_program(main: Path, board: BoardFacts | None = None) -> Program:
    """A mistake is better named here than by a board that stays dark."""
    sources = read_sources(root_folder())
    program = read_program(main, sources)
    for file in program:
        _check_syntax(file, [board] if board else BOARDS)
        check_imported_names(file, sources)
    return program


def possible_builds(
    board: BoardFacts | None = None,
    config: Mapping[str, Any] | None = None,
    debug: bool = False,
    main: Path | None = None,
) -> Iterator[Build]:
    """Ever smaller ones. With no board, they have every profile and are sized for the Pico."""
    return (step() for step in _Recipe(board, config, debug, main).steps)


def linked_build(
    board: BoardFacts, left_out: Iterable[str] = OPTIONAL_PARTS, packed: bool = True
) -> Build:
    """One of them, without making the others: the smallest, unless fewer parts are named."""
    return _Recipe(board, None, False, None).linked(packed, tuple(left_out))


def _search_from_first(count: int, fits: Callable[[int], bool]) -> int:
    """The first step that fits, or `count`. Each try that leaves out parts is a whole link."""
    with_all_parts = min(max(count - len(OPTIONAL_PARTS), 1), count)
    for index in filter(fits, range(with_all_parts)):
        return index
    return bisect_left(range(count), True, lo=with_all_parts, key=fits)


def _search_from_last(count: int, fits: Callable[[int], bool]) -> int:
    """The same in fewer tries, if it is one of the last."""
    fitting, stride = count, 2
    while fitting > 0 and fits(index := max(fitting - stride, 0)):
        fitting, stride = index, 2 * stride
    return bisect_left(range(fitting), True, lo=max(fitting - stride + 1, 0), key=fits)


def make_build(
    board: BoardFacts | None = None,
    config: Mapping[str, Any] | None = None,
    room: int | None = None,
    debug: bool = False,
    main: Path | None = None,
    kept_config: Mapping[str, Any] | None = None,
) -> Build:
    """The fullest build that fits `room`, or else the board's own.

    `kept_config` is one that stays on the board. The build has its drivers, and not the file.
    """
    recipe = _Recipe(board, config, debug, main, kept_config)
    steps = recipe.steps

    @cache
    def build(index: int) -> Build:
        made = steps[index]()
        return made if room is None else replace(made, room=room)

    def fits(index: int) -> bool:
        return build(index).used() <= build(index).room

    room_for_code = (room or (board or BOARDS[0]).room) - recipe.data_bytes()
    is_cramped = room_for_code < (_CRAMPED_ROOM if recipe.has_the_game else 0)
    index = (_search_from_last if is_cramped else _search_from_first)(len(steps), fits)
    if index < len(steps):
        return build(index)
    smallest = build(len(steps) - 1)
    reason = smallest.reason_for_long_names
    raise ToolError(
        f"it does not fit: the smallest build takes {smallest.used() / 1024:.1f} KiB, "
        f"and the {smallest.board.name} has room for {smallest.room / 1024:.1f} KiB"
        + (f"\nShort names would save room, but see {reason}." if reason else "")
    )


def code_paths() -> set[str]:
    """Those that a build for any board may have, of this release or an earlier one."""
    folder = UNIT_PREFIX.replace(".", "/")
    paths = {*PACKED_FILES, *(f"{folder}{number}.mpy" for number in range(100))}
    for old in (*read_sources(root_folder()).moved, *REMOVED_MODULES):
        paths |= {old.replace(".", "/") + ".mpy", f"{folder}{old.rpartition('.')[2]}.mpy"}
    for source in paths_in(root_folder(), "firmware/**/*.py"):
        paths.add(source.relative_to(root_folder()).with_suffix(".mpy").as_posix())
        paths.add(f"{folder}{source.stem}.mpy")
    return paths


def write_build(build: Build, folder: Path) -> dict[Path, Path]:
    """Replace an earlier build in the folder. Return each edited file, and where it is kept."""
    return replace_files(build.files, folder)
