"""The tools get into a board whatever it was running, or name the cause."""

from types import SimpleNamespace

import pytest

from host_sim.errors import ToolError
from tests.support.flashing import SMALL_GAME, with_manifest
from tools.board import board_link
from tools.board.board_link import BoardLink
from tools.building.images.out_folder import write_files

WAITS = "print('running')\nwhile True:\n    wait()\n"
# A thread stands for a timer: Ctrl-C does not stop it.
IN_THE_BACKGROUND = """
import _thread, utime
def tick():
    while True:
        %s
        utime.sleep_ms(2)
_thread.start_new_thread(tick, ())
"""
TICKS = IN_THE_BACKGROUND % "print('tick')"
SWALLOWS = """
for attempt in range(%d):
    try:
        print('running' * (attempt == 0), end='')
        while True:
            wait()
    except KeyboardInterrupt:
        pass
"""


@pytest.fixture
def flash(tetris, board, builds, monkeypatch):
    """Flashes a board that is running these programs."""
    monkeypatch.setattr(board_link, "ENDED_BY_SOFT_RESET", ())
    monkeypatch.setattr("tools.board.raw_repl._GRACE_S", 0.5)
    monkeypatch.setattr("tools.board.raw_repl._RETRY_S", 0.2)

    def run(**programs):
        write_files({f"{name}.py": text.encode() for name, text in programs.items()}, board.folder)
        board.power_on(runs=["boot.py", "main.py"])
        board.wait_for(b"running")
        return tetris("flash", "--port", board.port)

    return run


@pytest.mark.parametrize(
    "programs",
    [
        {"main": TICKS + WAITS},
        {"main": IN_THE_BACKGROUND % "__import__('os').chdir('..')" + WAITS},
        {"main": "while True:\n    print('running' * 500)\n    wait()"},
        {"main": SWALLOWS % 3},
        {"boot": TICKS, "main": WAITS},
        {"boot": WAITS},
    ],
    ids=["timer", "moves away", "floods", "swallows a few", "timer in boot", "boot never ends"],
)
def test_a_board_is_flashed_whatever_it_was_running(flash, board, programs):
    status, _, errors = flash(**programs)
    assert status == 0, errors
    backups = {f"{name}.py.bak": text.encode() for name, text in programs.items()}
    assert board.files() == with_manifest(SMALL_GAME) | backups


@pytest.mark.parametrize("main", [SWALLOWS % 10**6, TICKS + SWALLOWS % 10**6], ids=["mute", "loud"])
def test_a_program_that_ignores_ctrl_c_is_named_with_the_way_past_it(flash, monkeypatch, main):
    monkeypatch.setattr(board_link, "ANSWER_TIMEOUT_S", 0.7)
    status, _, errors = flash(main=main)
    assert status == 1 and "own program (main.py" in errors and "safe mode" in errors


def test_a_program_that_resets_the_board_at_ctrl_c_is_named(flash, board):
    board.unplugs_at_ctrl_c = True
    status, _, errors = flash(main=WAITS)
    assert status == 1 and "own program (main.py) resets it" in errors


def test_a_board_in_safe_mode_is_not_made_to_run_its_boot_py(tetris, board, flash):
    (board.folder / "boot.py").write_text(SWALLOWS % 10**6)
    board.power_on(runs=["boot.py"], safe_mode=True)
    assert tetris("flash", "--port", board.port)[0] == 0


def test_a_flash_opens_the_port_once(flash, monkeypatch):
    opened, plain = [], board_link.RawRepl
    monkeypatch.setattr(board_link, "RawRepl", lambda *how: opened.append(how) or plain(*how))
    assert (flash(main=WAITS)[0], len(opened)) == (0, 1)


@pytest.mark.parametrize("name", ["auto", "id:E661", "port:{}"])
def test_a_port_may_be_named_as_for_mpremote(tetris, board, monkeypatch, name):
    ports = [SimpleNamespace(device=board.port, vid=0x2E8A, serial_number="E661")]
    monkeypatch.setattr(board_link, "comports", lambda: ports)
    assert tetris("scores", "--port", name.format(board.port))[0] == 0
    assert "there is no port id:other" in tetris("scores", "--port", "id:other")[2]


def test_a_time_out_counts_silence_and_not_the_whole_job(board, monkeypatch):
    monkeypatch.setattr(board_link, "ANSWER_TIMEOUT_S", 0.7)
    slow = "import utime\nfor n in range(12):\n    utime.sleep_ms(100)\n    print(%r, n)"
    link, reports = BoardLink(board.port), []
    link.ask(slow % "@tetris", reports.append)
    assert reports == list(range(12))
    with pytest.raises(ToolError, match="has fallen silent"):
        link.ask(slow % "noise", reports.append)


@pytest.mark.parametrize(
    "source, message",
    [
        ("raise OSError(28)", "filesystem is full"),
        ("1 / 0", "reports: ZeroDivisionError"),
        ("x = )\n" + "y = 1\n" * 200, "reports: SyntaxError"),
        ("print('@tetris [1, tick')", "garbled"),
    ],
    ids=["full", "raises", "does not compile", "garbled"],
)
def test_a_failure_on_the_board_is_named_and_the_link_goes_on(board, source, message):
    reports = []
    with BoardLink(board.port) as link:
        with pytest.raises(ToolError, match=message):
            link.run(source)
        link.run("print('@tetris 1')", reports.append)
    assert reports == [1]


def test_nothing_else_can_print_while_a_survey_reports(board):
    calls = "quietly(lambda: print('@tetris 1'))\nprint('@tetris 2')"
    reports = []
    BoardLink(board.port).run(board_link.on_board_source("survey") + calls, reports.append)
    assert reports == [2]
