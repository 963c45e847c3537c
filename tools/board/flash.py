"""`tetris flash`: build, copy what has changed, verify, restart."""

import zlib
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from firmware.boards.names import CONFIG_FILE
from host_sim.boards import BoardFacts, board_named
from host_sim.config import load_config
from host_sim.cpython_loader import root_folder, startup_file
from host_sim.errors import ToolError
from tools.board.board_link import BoardLink
from tools.board.survey import Survey, take_survey
from tools.building.build import Build, code_paths, flash_taken, folders_of, make_build
from tools.building.manifest import MANIFEST, read_manifest, write_manifest

STARTUP_FILES = ("boot.py", "main.py")
KEPT_FREE = ("save_a.bin", "save_b.bin", "crash.txt")  # a build counts their room itself
NUCLEO_COPIES_WELL_FROM = (1, 24)


@dataclass
class Leftovers:
    """What is on the board from before."""

    ours: set[str] = field(default_factory=set)  # may be replaced or removed
    in_the_way: dict[str, str] = field(default_factory=dict)  # someone's own, and its new name


def _is_start_of(data: bytes, path: str, survey: Survey) -> bool:
    """Whether the board's file is this one, whole or cut short by a broken copy."""
    size = survey.sizes[path]
    spellings = (data, data.replace(b"\n", b"\r\n"))
    return any(
        size <= len(text) and zlib.crc32(text[:size]) == survey.checksums[path]
        for text in spellings
    )


def sort_leftovers(survey: Survey) -> Leftovers:
    manifest = read_manifest(survey.contents.get(MANIFEST, b""))
    ours = {MANIFEST, *manifest}
    unlisted = [path for path in survey.sizes if path.startswith("firmware/") and path not in ours]
    # On FAT, a flash that is cut while it writes the manifest leaves it short of lines.
    if unlisted and MANIFEST in survey.sizes:
        ours |= code_paths()  # takes a whole build
    leftovers = Leftovers()
    for path in survey.sizes:
        source = startup_file(path) if path in STARTUP_FILES else root_folder() / path
        if path in STARTUP_FILES or (path.startswith("firmware/") and source.is_file()):
            # Source copied by hand would win over our .mpy files. It may have been edited.
            unchanged = _is_start_of(source.read_text("utf-8", "replace").encode(), path, survey)
            if unchanged or "__pycache__" in path or manifest.get(path) == survey.checksums[path]:
                leftovers.ours.add(path)
            else:
                names = (f"{path}.bak{number if number > 1 else ''}" for number in count(1))
                leftovers.in_the_way[path] = next(
                    name for name in names if name not in survey.sizes
                )
        elif path in ours and path.startswith("firmware/"):
            leftovers.ours.add(path)
    return leftovers


def _room(board: BoardFacts, survey: Survey, leftovers: Leftovers, new_config: bool) -> int:
    """What is free now, and what our own files will give back."""
    paths = {*leftovers.ours, *KEPT_FREE, *([CONFIG_FILE] if new_config else [])}
    sizes = [survey.sizes.get(path, 0) for path in paths]
    sizes += [1 for folder in survey.folders if folder.startswith("firmware")]
    return survey.free + flash_taken(sizes, board.cluster)


def flash(
    port: str | None,
    board_name: str | None,
    config_file: str | None,
    debug: bool = False,
    main: Path | None = None,
) -> None:
    if board_name and config_file:  # a bad config is named before the board is touched
        load_config(config_file, board_named(board_name))
    link = BoardLink(port)
    survey = take_survey(link, MANIFEST, CONFIG_FILE)
    print(f"{link.port}: {survey.describe()}")
    leftovers = sort_leftovers(survey)
    try:
        board = survey.profile(board_name)
        survey.require_version(board.oldest)
        config = load_config(config_file, board) if config_file else None
        build = _fitting_build(board, config, survey, leftovers, debug, main)
    except ToolError:
        link.restart()  # nothing has been changed, so let it run as before
        raise
    print(build.summary())
    if board.name.startswith("nucleo") and survey.version < NUCLEO_COPIES_WELL_FROM:
        print("This MicroPython loses serial bytes as it writes. If the copy fails, install 1.24.")
    stale = leftovers.ours - set(build.files)
    if CONFIG_FILE in survey.sizes and config is None:
        print("Keeping the config that is on the board.")
    elif CONFIG_FILE in survey.sizes and not config:
        stale.add(CONFIG_FILE)
    _make_way(link, survey, leftovers, stale, build)
    _copy_changes(link, survey, leftovers, build)
    _verify(link, build)
    link.restart()
    print("Verified. The game is starting.")


def _fitting_build(
    board: BoardFacts,
    config: dict[str, object] | None,
    survey: Survey,
    leftovers: Leftovers,
    debug: bool,
    main: Path | None,
) -> Build:
    room = min(_room(board, survey, leftovers, config is not None), board.room)
    others = set(survey.sizes) - leftovers.ours - {*KEPT_FREE, *STARTUP_FILES, CONFIG_FILE}
    hint = f"Other files take room on the board: {', '.join(sorted(others)[:8])}" if others else ""
    try:
        build = make_build(board, config, room, debug, main)
    except ToolError as error:
        raise type(error)(f"{error}\n{hint}".strip()) from None
    if build.left_out and hint:
        print(hint)
    return build


def _make_way(
    link: BoardLink, survey: Survey, leftovers: Leftovers, stale: set[str], build: Build
) -> None:
    steps = []
    for path, backup in leftovers.in_the_way.items():
        print(f"{path} is not ours; it stays on the board as {backup}")
        steps.append(f"os.rename({path!r}, {backup!r})")
    steps += [f"os.remove({path!r})" for path in sorted(stale)]
    if stale:
        print(f"Removing {len(stale)} stale file(s) of an earlier flash.")
    needed = folders_of(build.files)
    emptied = set(folders_of(stale))
    unused = emptied - {*needed, *folders_of({*survey.sizes, *survey.folders} - stale - emptied)}
    steps += [f"os.rmdir({folder!r})" for folder in sorted(unused, reverse=True)]
    steps += [f"os.mkdir({folder!r})" for folder in needed if folder not in survey.folders]
    for start in range(0, len(steps), 20):  # in small programs, for small heaps
        link.run("import os\n" + "\n".join(steps[start : start + 20]), patience_s=30)


def _copy_changes(link: BoardLink, survey: Survey, leftovers: Leftovers, build: Build) -> None:
    changed = {
        path: data
        for path, data in build.files.items()
        if path in leftovers.in_the_way
        or (survey.sizes.get(path), survey.checksums.get(path)) != (len(data), zlib.crc32(data))
    }
    if MANIFEST in changed:
        # Claim the new files before they exist, in case this flash is cut short.
        claimed = read_manifest(build.files[MANIFEST]) | read_manifest(
            survey.contents.get(MANIFEST, b"")
        )
        link.copy({MANIFEST: write_manifest(claimed)})
    numbers = count(1)
    link.copy(changed, lambda path: print(f"[{next(numbers)}/{len(changed)}] {path}", flush=True))
    print(f"Copied {len(changed)} file(s); {len(build.files) - len(changed)} were up to date.")


def _verify(link: BoardLink, build: Build) -> None:
    link.sync()
    after = take_survey(link, CONFIG_FILE)
    wrong = [
        path for path, data in build.files.items() if after.checksums.get(path) != zlib.crc32(data)
    ]
    if wrong:
        raise ToolError(f"{', '.join(wrong)} did not arrive whole; run tetris flash again")
