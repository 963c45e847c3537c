"""The built firmware on real MicroPython, on an emulated RP2040."""

import pytest

from tests.host_sim.test_machine import ON_A_PICO, PICO_PROGRAM
from tests.support.emulated_pair import EmulatedPair
from tests.support.emulated_port import EmulatedPort
from tests.support.save_files import sealed
from tests.support.uf2_files import burn
from tools.bench.emulator import FILESYSTEM_START, EmulatedPico, filesystem_image
from tools.bench.on_pico import boot, paused_game, reach_menu

CHARTS = "import firmware.start\nprint(firmware.start.app.ui.saves.charts['modern'])"

TICKS = "import machine\nmachine.Timer(period=5, callback=lambda timer: print('tick'))\n"
WAITS = "import time\nwhile True: time.sleep_ms(20)"
RUNNING = {
    "timer": ("main.py", TICKS + WAITS),
    "timer in boot": ("boot.py", TICKS),
    "watchdog": ("main.py", "import machine\ndog = machine.WDT(0, 200)\n" + WAITS + "; dog.feed()"),
    "exits at Ctrl-C": (
        "main.py",
        f"import asyncio, sys\ntry: exec({WAITS!r})\nexcept KeyboardInterrupt: sys.exit()",
    ),
}

# Tells each screen's name, and lays a stack for an O when the paused game goes on.
MATCH_PROLOGUE = """
from firmware.game.game import Game
from firmware.gui.navigator import Navigator
from firmware.ui.keeper import Keeper
def set_up(show=Navigator.show, resume=Game.resume, ended=Keeper.game_ended):
    def tell_and_show(navigator, name, argument=0):
        print(name)
        show(navigator, name, argument)
    def lay_and_resume(game):
        board = game.manager.board
        for row in range(board.floor - %d, board.floor):
            for column in %r:
                board.put(row * 32 + column, 1)
        game.manager.block.dealer.upcoming[0] = 2
        print("play")
        resume(game)
    Navigator.show, Game.resume = tell_and_show, lay_and_resume
    Keeper.game_ended = lambda keeper: print("ended") or ended(keeper)
set_up()
"""
RESULT = """import firmware.start
ui = firmware.start.app.ui
print((ui.match.outcome, ui.saves.section('tallies')))"""


def test_boot_play_top_out_reboot_and_the_score_is_there(image):
    pico = boot(image, False, paused_game("/".join(["...xxxx..."] * 14), "modern"))
    reach_menu(pico)
    pico.tap("rotate", 40, 1300)
    before = pico.filesystem()
    for _ in range(10):
        if pico.filesystem() == before:
            pico.set_button("left", True)
            pico.tap("right", 60, 0)
            pico.tap("left", 0, 250)
    pico.run(300)
    (score,) = pico.ask(CHARTS)
    again = EmulatedPico(image, pico.filesystem())
    reach_menu(again)
    assert again.ask(CHARTS) == [score] and score > 0


@pytest.mark.parametrize("name, program", RUNNING.values(), ids=RUNNING)
def test_a_pico_is_flashed_whatever_it_was_running(
    image, tetris, builds, monkeypatch, name, program
):
    port = EmulatedPort(image, filesystem_image({name: program.encode()}), monkeypatch)
    port.pico.run(400)
    status, output, errors = tetris("flash", "--port", "emulated")
    assert status == 0 and f"{name}.bak" in output and port.has_reset, errors


def test_one_uf2_file_starts_the_game_and_a_flash_takes_its_files_for_ours(
    image, tetris, monkeypatch, tmp_path
):
    game = tmp_path / "game.uf2"
    assert tetris("uf2", "--image", image, "--out", game)[0] == 0
    flash = burn(game.read_bytes(), bytes(FILESYSTEM_START) + filesystem_image({"old.py": b"old"}))
    port = EmulatedPort(game, flash[FILESYSTEM_START:], monkeypatch)
    reach_menu(port.pico)
    assert port.pico.ask("import os\nprint(os.listdir())") == ["boot.py", "firmware", "main.py"]
    status, output, errors = tetris("flash", "--port", "emulated")
    assert status == 0 and "Copied 0 file(s)" in output and "ours" not in output, errors


def test_two_picos_play_a_match_with_a_pulled_wire_and_an_attack(image):
    saves = {"save_a.bin": sealed({"settings": {"rules": "versus", "seen_controls": 1}}, 0)}
    one = boot(image, False, saves, MATCH_PROLOGUE % (2, (0, 1, 2, 3, 6, 7, 8, 9)))
    two = boot(image, False, saves, MATCH_PROLOGUE % (18, (0,)))
    pair = EmulatedPair(one, two)

    def both_reach(*words):
        ending = "".join(f"{word}\r\n" for word in words).encode()
        pair.run_until(lambda: all(pico.console.endswith(ending) for pico in pair.picos), 4000)

    both_reach("menu")
    pair.run(300)
    for pico in pair.picos:
        pair.press(pico, "rotate")
    both_reach("link", "game")
    pair.plugged = False  # in the countdown, since each second costs much
    both_reach("pause")
    pair.plugged = True
    both_reach("play")
    pair.run(150)
    for pico in pair.picos:  # a perfect clear, whose rows then push the tower off the top
        pair.press(pico, "left", "right")
        pair.run(200)
    both_reach("ended")
    pair.run(200)
    assert one.ask(RESULT) == ("won", {"versus": [[1, 0]]})
    assert two.ask(RESULT) == ("lost", {"versus": [[0, 1]]})


def test_a_pico_prints_what_the_stand_ins_are_held_to(image):
    source = f"import time\ntime.sleep_ms(500)  # until USB is up\n{PICO_PROGRAM}"
    pico = EmulatedPico(image, filesystem_image({"main.py": source.encode()}))
    pico.run_until(lambda: b"MicroPython v" in pico.console, 5000, "prompt")
    assert pico.console.decode().splitlines()[: len(ON_A_PICO)] == list(ON_A_PICO.values())
