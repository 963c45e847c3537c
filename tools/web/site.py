"""Makes the files of the static site."""

import html
import json
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from firmware.ui.art import tunes
from host_sim.errors import InputError
from host_sim.front_ends.keyboard import KEYS, KIT_KEYS
from host_sim.front_ends.seats import ALONE, SIDE_BY_SIDE, Seat
from host_sim.hardware.boards import board_named
from host_sim.litter import paths_in
from host_sim.mpy_cross_runner import has_mpy_cross
from host_sim.simulator import default_wiring
from tools.board.board_link import BOARD_VENDORS
from tools.building.borrowed_tune import NOTICE, has_borrowed_tune
from tools.building.images.out_folder import earlier_checksums, may_replace, write_files
from tools.building.manifest import write_manifest
from tools.web import node
from tools.web.board_files import packed_board_files
from tools.web.game import Game, find_game
from tools.web.interpreter import suspendable_interpreter
from tools.web.lessons import packed_lessons
from tools.web.python_sources import packed_sources

_BUNDLING = (
    "--outdir=site", "--bundle", "--minify", "--splitting", "--chunk-names=[name]", "--format=esm",
    "--target=es2022", "--log-level=warning",
    # Only Node imports these.
    "--external:node:*", "--external:fs", "--external:path", "--external:url",
)  # fmt: skip
_MANIFEST = "files.txt"
_BUILD_TOOLS = ("binaryen", "esbuild")


@contextmanager
def page_beside(packages: Path) -> Iterator[Path]:
    """A copy of the page's source, in a place from which Node finds the packages."""
    with tempfile.TemporaryDirectory(dir=packages) as folder:
        paths = filter(Path.is_file, paths_in(node.PAGE, "**/*"))
        files = {path.relative_to(node.PAGE).as_posix(): path.read_bytes() for path in paths}
        write_files(files, Path(folder))
        yield Path(folder)


def _seat(seat: Seat) -> dict[str, object]:
    caps = {action: cap for cap, action in seat.legend() if action != "quit"}
    return {"title": seat.title, "caps": caps, "keys": seat.keys}


def _pins() -> dict[str, str]:
    """As a program names them."""
    wiring = default_wiring(board_named("pico"))
    roles = ("sda", "scl", "left", "right", "rotate", "buzzer")
    return {role: f"GP{wiring[role]}" for role in roles} | {"led": '"LED"'}


def _index(game: Game) -> bytes:
    """page/src/site.ts describes the facts."""
    facts = {
        "title": game.title(),
        "program": game.name or None,
        "isPlainTetris": not game.main,
        "hasTetris": game.has_tetris(),
        "hasBoardFiles": has_mpy_cross(),
        "boardVendors": BOARD_VENDORS,
        "keys": [*KEYS, *KIT_KEYS],
        "alone": _seat(ALONE),
        "sideBySide": [_seat(seat) for seat in SIDE_BY_SIDE],
        "pins": _pins(),
    }
    site = json.dumps(facts).replace("<", "\\u003c")  # which could end the script element
    page = (node.PAGE / "index.html").read_text("utf-8")
    heading = html.escape(game.title() if game.name else "AK Tetris")
    return page.replace("{title}", heading).replace('"{site}"', site).encode()


def _licences(packages: Path) -> bytes:
    parts = []
    for name in json.loads((packages / "package.json").read_bytes())["dependencies"]:
        if name not in _BUILD_TOOLS:
            folder = packages / "node_modules" / name
            facts = json.loads((folder / "package.json").read_bytes())
            parts.append(f"{name} {facts['version']} ({facts['license']})\n")
            parts += [path.read_text("utf-8") for path in folder.glob("LICENSE*")]
    return "\n".join(parts).encode()


def make_site(game: Game | None = None) -> dict[str, bytes]:
    game = game or find_game()
    packages = node.installed_packages()
    with page_beside(packages) as page:
        # Apart, or what they share would become a file of its own, which both have to wait for.
        node.run("esbuild", "src/main.ts", "src/style.css", *_BUNDLING, folder=page)
        node.run("esbuild", "src/worker.ts", *_BUNDLING, folder=page)
        bundles = {path.name: path.read_bytes() for path in paths_in(page / "site")}
    if game.name:
        del bundles["editor.js"]
    else:
        bundles["lessons.bin"] = packed_lessons()
    if has_mpy_cross():
        bundles["board.bin"] = packed_board_files(game)
    return bundles | {
        "index.html": _index(game),
        "micropython.wasm": suspendable_interpreter(packages),
        "python.bin": packed_sources(game),
        "licences.txt": _licences(packages),
    }


def write_site(folder: Path, game: Game | None = None) -> None:
    """It replaces only what an earlier run wrote, and leaves all other files, such as .git."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder")
    game = game or find_game()
    files = make_site(game)
    listing = write_manifest({name: zlib.crc32(data) for name, data in files.items()})
    files = {_MANIFEST: listing} | files  # first, so that it names all that a cut leaves
    earlier = earlier_checksums(folder, _MANIFEST)
    present = [name for name in files if (folder / name).exists()]
    for name in present:
        if not may_replace(folder / name, earlier.get(name), files[name]):
            raise InputError(
                f"{folder / name} would be overwritten; move it, or name another folder"
            )
    gone = [name for name in earlier if name not in files and (folder / name).is_file()]
    stale = [name for name in gone if may_replace(folder / name, earlier[name], b"")]
    for name in stale + present[::-1]:  # the earlier list goes last, for the same reason
        (folder / name).unlink()
    write_files(files, folder)
    size = sum(map(len, files.values())) / 1e6
    print(f"The site is in {folder}, and takes {size:.2f} MB. Put it on any static host.")
    if game.has_tetris() and has_borrowed_tune(vars(tunes).values()):
        print(NOTICE)
