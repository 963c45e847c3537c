"""What the page needs to put its game on a Pico: the builds, and the tables of `tetris flash`."""

from pathlib import Path

from firmware.boards.names import CONFIG_FILE
from host_sim.hardware.boards import board_named
from host_sim.litter import paths_in
from host_sim.loading.search_path import DRIVERS
from tools.board.board_link import ENDED_BY_SOFT_RESET, REPORT_MARK, on_board_source
from tools.board.leftovers import COMPILED, claimed_paths
from tools.board.plan import LARGEST_INLINE, NAMES_PER_PAIR, POINTER_BYTES
from tools.building.build import PLAIN_GAME_HEAP, Build, possible_builds
from tools.building.manifest import LINE, MANIFEST
from tools.building.save_room import room_for_saves
from tools.web.game import Game
from tools.web.packing import in_hex, packed

_BOARDS = ("pico", "pico-w", "pico2", "pico2-w")
_ON_BOARD = ("probe", "watchdog", "prepare", "survey", "writer")


def _files_of(build: Build, game: Game) -> dict[str, str]:
    """The page writes the manifest, since it may add a program from its editor."""
    files = {path: data for path, data in build.files.items() if path != MANIFEST}
    files = {path: data for path, data in files.items() if game.needs(path)}
    if any(path.startswith("firmware/") for path in files):
        files |= game.empty_packages()
    return in_hex(files if game.main else game.files | files)


def packed_board_files(game: Game) -> bytes:
    """page/src/install/recipe.ts describes it."""
    ever_smaller = possible_builds(main=game.main)
    builds = {"plain": _files_of(next(ever_smaller), game)}
    if game.has_tetris():
        builds["linked"] = _files_of(next(ever_smaller), game)
    boards = [
        {
            "machines": [board.machine, board.machine + "-RISCV"],
            "oldest": board.oldest,
            "game": "linked" if game.has_tetris() and board.heap < PLAIN_GAME_HEAP else "plain",
            "platform": "plain",
            "bytesForSaves": room_for_saves(board),
        }
        for board in map(board_named, _BOARDS)
    ]
    drivers = {path.name: path.read_bytes() for path in paths_in(Path(DRIVERS), "*.py")}
    recipe = {
        "boards": boards,
        "builds": builds,
        "drivers": in_hex(drivers),
        "onBoard": {name: on_board_source(name) for name in _ON_BOARD},
        "reportMark": REPORT_MARK,
        "endedBySoftReset": ENDED_BY_SOFT_RESET,
        "manifest": MANIFEST,
        "manifestLine": LINE.pattern,
        "config": CONFIG_FILE,
        "claimed": {path: sorted(checksums) for path, checksums in sorted(claimed_paths().items())},
        "compiled": COMPILED.pattern,
        "littlefs": {
            "largestInline": LARGEST_INLINE,
            "pointerBytes": POINTER_BYTES,
            "namesPerPair": NAMES_PER_PAIR,
        },
    }
    return packed(recipe)
