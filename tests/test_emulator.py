"""The built firmware on real MicroPython, on an emulated RP2040."""

import os
from pathlib import Path

import pytest

from tools.bench.emulator import EmulatedPico
from tools.bench.on_pico import boot, paused_game, reach_menu

CHARTS = "import firmware.start\nprint(firmware.start.app.ui.saves.charts['modern'])"


@pytest.fixture
def image():
    name = os.environ.get("TETRIS_IMAGE")
    return Path(name) if name else pytest.skip("name a Pico's MicroPython image in TETRIS_IMAGE")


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
