import re
import shutil
import subprocess
import zlib
from pathlib import Path
from random import Random

import pytest

from host_sim.errors import InputError, ToolError
from host_sim.hardware.boards import BOARDS, board_named
from tests.conftest import ROOT
from tests.support.checkouts import firmware_with
from tools.building.assets import packed_modules
from tools.building.build import (
    _Recipe,
    _search_from_first,
    _search_from_last,
    flash_taken,
    linked_build,
    make_build,
    write_files,
)
from tools.building.compiler import compile_each, compile_linked
from tools.building.layout import OPTIONAL_PARTS, parts_beyond_heap
from tools.building.packing.deflate import deflate

# Each link takes seconds. These have a test below, or in test_attached_board.py.
BUILT_ELSEWHERE = ("nucleo-f411re", "esp32", "esp32-c3")


@pytest.mark.parametrize(
    "board", [b for b in BOARDS if b.name not in BUILT_ELSEWHERE], ids=lambda b: b.name
)
def test_the_game_fits_every_board(tetris, tmp_path, board):
    status, output, _ = tetris("build", "--out", tmp_path, "--board", board.name)
    assert status == 0 and f"of {board.room // 1024}.0 KiB" in output
    assert "Nintendo" in output and ("make_room.py" in output) == board.has_drive()
    left_out = make_build(board).left_out
    if board.room > 47 * 1024:
        assert left_out == parts_beyond_heap(board.heap)
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {path.name for path in files if path.suffix == ".py"} == {"boot.py", "main.py"}
    portable = [path for path in files if path.suffix == ".mpy"]
    assert all(path.read_bytes()[:3] == b"M\6\0" for path in portable)
    on_disk = flash_taken((path.stat().st_size for path in files), board.cluster)
    assert on_disk + 2 * 1024 < make_build(board).used() <= board.room


def test_the_nucleo_f411re_has_room_for_all_that_the_black_pill_gets():
    build = linked_build(
        board_named("nucleo-f411re"), make_build(board_named("blackpill")).left_out
    )
    assert build.used() <= build.room


def test_a_board_with_room_has_every_module_and_tracebacks_with_lines(micropython, built, tmp_path):
    write_files(built, tmp_path)
    program = "import firmware.kernel.trace, firmware.game.rules as r; r.rules_named(None)"
    result = subprocess.run([micropython, "-c", program], cwd=tmp_path, capture_output=True)
    assert re.search(rb'File "firmware/game/rules.py", line \d\d', result.stdout + result.stderr)


def test_a_plain_build_has_the_code_of_packages(tmp_path):
    write_files({"firmware/a/__init__.py": b"X = 1", "firmware/b/__init__.py": b"'Doc'"}, tmp_path)
    assert list(compile_each(tmp_path)) == ["firmware/a/__init__.mpy"]


def test_a_plain_build_that_does_not_fit_gives_way_to_a_linked_one():
    plain = make_build()
    assert not plain.linked and make_build(room=plain.used() - 1).linked
    with pytest.raises(ToolError, match="does not fit"):
        make_build(room=make_build(debug=True).used() - 1, debug=True)


def test_optional_parts_go_one_by_one_and_are_named(tetris, tmp_path):
    board = board_named("blackpill")
    assert linked_build(board).left_out == tuple(OPTIONAL_PARTS)
    usual = make_build(board)
    room = (usual.used() - 1) // 1024
    status, output, _ = tetris("build", "--out", tmp_path, "--board", "blackpill", "--room", room)
    one_more = list(OPTIONAL_PARTS)[: len(usual.left_out) + 1]
    assert status == 0 and f"Left out, to fit: {', '.join(one_more)}" in output


@pytest.mark.parametrize("search", [_search_from_first, _search_from_last])
def test_either_search_finds_the_fullest_build_that_fits(search):
    for count in (1, len(OPTIONAL_PARTS) + 2, len(OPTIONAL_PARTS) + 3):
        for fullest in range(count + 1):
            assert search(count, lambda index, fullest=fullest: index >= fullest) == fullest


def test_a_47_kib_board_has_room_for_a_config_and_its_drivers():
    config = {"bus": "spi", "chip": "sh1107"}
    *_, smallest = _Recipe(board_named("blackpill"), config, False, None).steps
    assert smallest().used() <= 47 * 1024


def test_what_does_not_fit_is_refused(tetris, tmp_path):
    status, _, errors = tetris("build", "--out", tmp_path, "--board", "blackpill", "--room", 30)
    assert status == 1 and "does not fit" in errors and not list(tmp_path.iterdir())


def test_a_build_replaces_an_earlier_one_and_nothing_else(tetris, tmp_path):
    for name in ("pico", "blackpill"):
        assert tetris("build", "--out", tmp_path, "--board", name)[0] == 0
    found = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.*")}
    assert found == set(make_build(board_named("blackpill")).files)
    (tmp_path / "essay.txt").write_text("mine")
    assert tetris("build", "--out", tmp_path)[0] == 2
    assert (tmp_path / "essay.txt").exists() and (tmp_path / "main.py").exists()


@pytest.mark.parametrize("name", ["main.py", "firmware/app.mpy", "firmware/files.txt"])
def test_a_file_that_was_edited_since_the_last_build_is_kept(tetris, tmp_path, name):
    tetris("build", "--out", tmp_path)
    for backup in (f"{name}.bak", f"{name}.bak2"):
        edited = (tmp_path / name).read_bytes() + backup.encode()
        (tmp_path / name).write_bytes(edited)
        status, output, _ = tetris("build", "--out", tmp_path)
        assert status == 0 and f"kept as {tmp_path / backup}" in output
        assert (tmp_path / backup).read_bytes() == edited
    assert "kept as" not in tetris("build", "--out", tmp_path)[1]
    assert (tmp_path / f"{name}.bak").exists()


def test_a_linked_boards_traceback_is_explained(tetris, micropython, tmp_path):
    tetris("build", "--out", tmp_path / "out", "--board", "pyboard")
    program = "import sys; sys.modules['machine'] = type('M', (), {'Pin': 0, 'I2C': 0})"
    program += "; import firmware.start as s; s.start()"  # which fails, since this is no board
    result = subprocess.run([micropython, "-c", program], cwd=tmp_path / "out", capture_output=True)
    (tmp_path / "crash.txt").write_bytes(result.stdout + result.stderr)
    status, output, _ = tetris("build", "--board", "pyboard", "--explain", tmp_path / "crash.txt")
    assert status == 0 and re.search(r"start \(firmware/start.py, line \d+\)", output)


@pytest.mark.parametrize(
    "data",
    [b"a", bytes(600), bytes(range(256)) * 2, Random(1).randbytes(3000) * 2, Path(__file__)],
    ids=["one byte", "a run", "a cycle", "a repeat beyond the window", "text"],
)
def test_our_deflate_stays_in_its_window_and_is_no_worse_than_zlib(data):
    data = data.read_bytes() if isinstance(data, Path) else data
    stream, inflater, found = deflate(data, 11), zlib.decompressobj(-11), b""
    rest = stream
    while not inflater.eof:  # in small pieces, or zlib would look beyond its window
        found += inflater.decompress(rest, 1)
        rest = inflater.unconsumed_tail
    assert found == data and len(stream) <= len(zlib.compress(data, 9, -11)) * 1.01 + 20


@pytest.mark.parametrize(
    "line, message",
    [
        ("def broken(:", "firmware/game/state.py, line"),
        ("match 1:\n    case _: pass", "cannot compile firmware/game/state.py"),
        ("from firmware.game.rules import NOTHING", "has no NOTHING"),
    ],
)
def test_a_mistake_in_the_firmware_is_named(tmp_path, line, message):
    with pytest.raises(InputError, match=message):
        compile_linked(firmware_with(line, tmp_path), ["pico"], ())


def test_the_packed_assets_are_up_to_date():
    for path, text in packed_modules(ROOT).items():
        assert path.read_text("utf-8") == text, "run: tetris assets"


@pytest.mark.parametrize("name, line", [("tunes", "H9:20"), ("medals", "#o#")])
def test_a_mistake_in_an_asset_is_named_with_its_line(tmp_path, name, line):
    shutil.copytree(ROOT / "assets", tmp_path / "assets")
    with (tmp_path / "assets" / f"{name}.txt").open("a") as file:
        file.write(line + "\n")
    with pytest.raises(InputError, match=f"{name}.txt, line"):
        packed_modules(tmp_path)


@pytest.mark.parametrize("text", ["", "== SMALL\n#.#", "== SMALL\n> A"])
def test_an_asset_with_nothing_to_pack_is_named(tmp_path, text):
    write_files({"assets/glyphs.txt": text.encode()}, tmp_path)
    with pytest.raises(InputError, match="glyphs.txt"):
        packed_modules(tmp_path)
