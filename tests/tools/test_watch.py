"""`tetris watch`, on a Unix MicroPython behind a serial port."""

import json
import random
import re
import signal
import sys
import time
from itertools import islice

import pygame
import pytest
from PIL import Image

from host_sim.hardware.boards import board_named
from host_sim.hardware.config import load_config
from tests.conftest import ROOT
from tests.support.save_files import sealed
from tests.support.terminal_rig import InTerminal, shows_screen
from tools.board.raw_repl import RawRepl
from tools.building.build import make_build
from tools.building.images.out_folder import write_files
from tools.watch import starting
from tools.watch.window import WatchWindow

RELAY = """
import gc, time
from firmware.system.program import run_program
from names import TASK_SLOW, WORK

TASK_CLOCK, BEAT = 1, 100

def set_up(kit):
    def clock(signal, value):
        if signal == BEAT:
            for count in range(COUNT):
                kit.kernel.post(TASK_SLOW, WORK, count - 1)

    def slow(signal, value):
        time.sleep_us(1000 * (value + 2) % 4000)
        kit.oled.fill_rect(0, 0, 64, 8, value & 1)
        kit.oled.refresh()
        EXTRA

    kit.kernel.add_task(TASK_CLOCK, 2, clock)
    kit.kernel.add_task(TASK_SLOW, 0, slow)
    kit.timers.set(TASK_CLOCK, BEAT, 100, 400)
    print("ready", 1, sep="-")

run_program(set_up)
"""
NARROW_GAME = {"settings": {"rules": "custom", "width": 5, "height": 8, "seen_controls": 1}}


@pytest.fixture(autouse=True)
def patient_board(monkeypatch):
    """This board's time runs faster than the PC's, which may be busy."""
    monkeypatch.setattr(starting, "ROOMY_CHOICES", {"PATIENCE": 5000, "LOG_WORDS": 20_000})


def relay(folder, count=3, extra="pass"):
    (folder / "names.py").write_text("TASK_SLOW = 2\nWORK = 101\n")
    (folder / "main.py").write_text(RELAY.replace("COUNT", str(count)).replace("EXTRA", extra))
    return folder / "main.py"


@pytest.fixture
def watch(tetris, board, built):
    """It puts the plain game on the board, unless there are files already."""

    def run(*options, pace=10, **about_board):
        if not (board.folder / "firmware").exists():
            write_files(
                {n: built[n] for n in built if not (board.folder / n).exists()}, board.folder
            )
        board.power_on(pace=pace, **about_board)
        return tetris("watch", "--port", board.port, *options)

    return run


def signals_in(trace):
    return re.findall(r"^ *\d+ (.* from \w+)$", trace, re.M)


def row(table, signal):
    return re.search(rf"^\w+ +{signal} +(\d+) +(\S+) +(\S+)$", table, re.M).groups()


def test_a_program_shows_its_signals_its_slow_handler_and_its_prints(
    watch, board, tetris, tmp_path
):
    main = relay(board.folder)
    status, table, trace = watch("--seconds", 1, "--trace", "--skip", "clock:*")
    (tmp_path / "wait.txt").write_text("wait 1000")
    simulated = tetris("run", tmp_path / "wait.txt", "--main", main, "--only", "slow")[2]
    assert status == 0 and trace.startswith("ready-1\n")
    assert signals_in(trace) == signals_in(simulated) and len(signals_in(trace)) == 9
    assert row(table, "WORK")[1:] == ("2.00", "3.00") and row(table, "BEAT")[1:] == ("0.00", "0.00")
    assert "1 at priority 2, 0 at priority 1, 3 at priority 0" in table
    assert table.startswith("Raspberry Pi Pico with RP2040, MicroPython 1.29")
    assert "Dropped: 0 records. Noise: 0 bytes" in table


def test_the_watcher_allocates_nothing(watch, board):
    weigh = "if value == 1 and not len(heap): gc.disable()\n        heap.append(gc.mem_alloc())"
    weigh += "\n        if len(heap) == 15: print('heap', set(list(heap)[6:]))"
    main = relay(board.folder, extra=weigh)
    start = "from collections import deque\nheap = deque((), 99)\n"
    start += "import machine\nmachine.Timer.circuit.clock.alarms.clear()\n"  # its model allocates
    main.write_text(start + main.read_text())
    assert re.search(r"heap \{\d+\}", watch("--seconds", 2, pace=2)[2])


@pytest.mark.parametrize(
    "config, turns",
    [('chip = "sh1106"', 2), ("pico-oled-1.3", 1), ('chip = "ssd1309"\nack = false', 0)],
)
def test_the_picture_is_the_panels(watch, board, tetris, tmp_path, config, turns):
    if "=" in config:
        (tmp_path / "config.toml").write_text(f"[panel]\n{config}")
        config = str(tmp_path / "config.toml")
    wiring = load_config(config, board_named("pico"))
    saves = sealed({"settings": {"turns": turns}}, 0)
    write_files({"config.json": json.dumps(wiring).encode(), "save_a.bin": saves}, board.folder)
    shot, wanted = tmp_path / "board.png", tmp_path / "simulator.png"
    assert watch("--seconds", 2, "--shot", shot, wiring=wiring)[0] == 0
    (tmp_path / "menu.txt").write_text(f"saves {saves.hex()}\nwait 2000\nshot {wanted}")
    tetris("run", tmp_path / "menu.txt", "--config", config)
    assert Image.open(shot).tobytes() == Image.open(wanted).tobytes()
    assert Image.open(shot).getbbox()


def tap(name):
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        yield [pygame.event.Event(kind, key=pygame.key.key_code(name))]
        yield []


def player(session):
    def until(screen):
        while session.screen != screen:
            yield []

    def drop(*keys):
        for key in (*keys, "space"):
            yield from tap(key)

    def handled(name):
        return sum(times.count for (_, it), times in session.figures.handlers.items() if it == name)

    yield from until("menu")
    yield from tap("return")
    while not handled("TT_GAME_SPAWN_BLOCK"):
        yield []
    yield from drop("left", "up")
    yield from tap("p")
    yield from until("pause")
    for key in ("down", "return", "return", "return"):  # by way of Controls, which restores it
        yield from tap(key)
    chance = random.Random(1)
    while not handled("TT_GAME_RESET"):
        yield from drop(*chance.choices(("left", "right", "up"), k=2))


@pytest.fixture
def in_window(monkeypatch):
    """`person(session)` yields the events of each frame. Then the window is closed."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")

    def seat(person):
        def run(window, plain=WatchWindow.run):
            events = islice(person(window._board._session), 3000)
            quit = [pygame.event.Event(pygame.QUIT)]
            monkeypatch.setattr(pygame.event, "get", lambda: next(events, quit))
            plain(window)

        monkeypatch.setattr(WatchWindow, "run", run)

    return seat


def spoil_line(monkeypatch):
    """Noise in both directions, with Ctrl-C in it, and bytes that are changed or lost."""
    chance, read, write = random.Random(2), RawRepl.read, RawRepl.write

    def spoilt(data):
        if not data or chance.random() > 0.1:
            return data
        place = chance.randrange(len(data))
        return (
            data[:place]
            + chance.choice((b"", b"\x03\xff", chance.randbytes(9)))
            + data[place + 1 :]
        )

    monkeypatch.setattr(RawRepl, "read", lambda repl: spoilt(read(repl)))
    monkeypatch.setattr(RawRepl, "write", lambda repl, data: write(repl, spoilt(data) + data))


def test_a_bare_board_is_played_over_a_noisy_line_and_the_game_replays(
    watch, board, tetris, in_window, monkeypatch, tmp_path
):
    (board.folder / "save_a.bin").write_bytes(sealed(NARROW_GAME, 0))
    in_window(player)
    spoil_line(monkeypatch)
    recording = tmp_path / "game.txt"
    status, table, errors = watch("--record", recording, plugged=False, pace=4)
    assert (status, errors) == (0, "") and "No panel answered" in table
    assert int(re.search(r"Dropped: 0 records. Noise: (\d+) bytes", table)[1]) > 0
    text = recording.read_text()
    assert text.count("\nexpect") == 2 and "GAME_RESTORE" in text
    status, output, trace = tetris("run", recording, "--trace", "--gif", tmp_path / "game.gif")
    assert status == 0, trace
    assert json.loads(output)["status"] == "GAME_OVER"
    assert "TT_GAME_BLOCK_MOVE_LEFT 0 from gestures" in trace
    assert Image.open(tmp_path / "game.gif").n_frames > 5
    recording.write_text(re.sub(r"\nseed \d+", "\nseed 5", text))
    status, _, errors = tetris("run", recording)
    assert status == 1 and "differs from the board in its stack" in errors


def test_a_flood_is_dropped_and_counted_and_holds_nothing_up(watch, board):
    starting.ROOMY_CHOICES["LOG_WORDS"] = 64
    relay(board.folder, count=30, extra="print('x' * 100)")
    status, table, _ = watch("--seconds", 1)
    assert status == 0 and "the counts are too low" in table
    assert "30 at priority 0" in table and not re.search("Dropped: 0 ", table)


def test_a_recording_with_dropped_signals_says_so(watch, board, tetris, in_window, tmp_path):
    def deaf_player(session):
        while session.screen != "menu":
            yield []
        yield from tap("return")
        for _ in range(10):
            if session.recording.gaps:
                return
            time.sleep(0.3)  # with no frame confirmed, and the piece falling
            yield []

    starting.ROOMY_CHOICES["LOG_WORDS"] = 4
    (board.folder / "save_a.bin").write_bytes(sealed(NARROW_GAME, 0))
    in_window(deaf_player)
    status, _, errors = watch("--record", tmp_path / "game.txt")
    assert status == 1 and "game.txt is not whole: the cable was too slow" in errors
    status, _, errors = tetris("run", tmp_path / "game.txt")
    assert status == 1 and "game.txt is not whole: the cable was too slow" in errors


def test_after_a_pulled_cable_the_board_goes_on_and_its_files_are_as_they_were(
    watch, board, built, monkeypatch
):
    def read(repl, plain=RawRepl.read):
        heard.append(plain(repl))
        if b"work" in b"".join(heard):
            raise OSError
        return heard[-1]

    heard = []
    starting.ROOMY_CHOICES["PATIENCE"] = 100
    monkeypatch.setattr(RawRepl, "read", read)
    write_files(built | {"save_a.bin": sealed(NARROW_GAME, 0)}, board.folder)
    relay(board.folder, extra="print('work', kit.kernel.trace)")
    before = board.files()
    status, table, errors = watch("--seconds", 100, pace=20)
    assert status == 1 and "was lost" in errors and "Free heap" in table
    board.wait_for(b"work None\nwork")  # not in frames, and not traced
    assert board.files() == before and board.restarts() == 0


def test_a_linked_boards_crash_has_its_long_names(watch, board, tmp_path):
    main = relay(tmp_path, extra="kit.timers.set(99, WORK, 1)")
    write_files(make_build(board_named("pyboard"), main=main).files, board.folder)
    status, table, errors = watch("--seconds", 1, "--trace", "--main", main, board="pyboard")
    assert status == 1 and "This build is linked" in table
    assert signals_in(errors) == ["clock  BEAT 0 from timer", "slow   WORK -1 from clock"]
    assert "Kernel.check (firmware/kernel/kernel.py" in errors and "task 99 is not" in errors


def test_the_terminal_shows_the_board_and_ctrl_c_leaves(board, built):
    write_files(built, board.folder)
    board.power_on(pace=1)
    command = [sys.executable, "-m", "tools", "watch", "--port", board.port, "--terminal"]
    with InTerminal(command, 130, 60, cwd=ROOT) as terminal:
        terminal.wait_for(lambda: shows_screen(terminal, "menu") and terminal.shows("from timer"))
        terminal.type("k")
        terminal.wait_for(lambda: terminal.shows("Press to pixels: mean"))
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.finish() == 0 and b"watched for" in terminal.output


@pytest.mark.parametrize(
    "options, words",
    [
        (["--seconds", 1, "--terminal"], "not allowed with"),
        (["--seconds", 1, "--shot", "a.gif"], "must end in .png"),
        (["--seconds", 1, "--record", "nowhere/a.txt"], "a folder that exists"),
        (["--seconds", 1, "--only", "a:b:c"], "is no filter"),
    ],
)
def test_bad_options_are_refused_before_the_board_is_touched(tetris, options, words):
    status, _, errors = tetris("watch", "--port", "none", *options)
    assert status == 2 and words in errors


def test_only_tetris_can_be_recorded(watch, board, tmp_path):
    relay(board.folder)
    status, _, errors = watch("--seconds", 1, "--record", tmp_path / "game.txt")
    assert (status, board.restarts()) == (2, 1) and "has another program" in errors
