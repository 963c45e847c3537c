"""A program that was written against release 1.0 keeps working."""

import pytest

from firmware.compat.moved import MOVED, RETIRED
from host_sim.hardware.boards import board_named
from host_sim.scripting.script import parse_script
from tests.support.programs import write_program
from tools.building.build import make_build
from tools.unix_port import call

OLD_IMPORTS = """
import firmware.ui.font
from firmware.ui import painter
from firmware.gui import font
from firmware.ui.font import SMALL
assert firmware.ui.font.SMALL is SMALL is font.SMALL and painter.Painter
firmware.ui.font.MINE = 1
assert font.MINE == 1
for old, new in %r.items():
    old, new = (__import__(name, None, None, ["_"]) for name in (old, new))
    for name in dir(new):
        assert name[0] == "_" or getattr(old, name) is getattr(new, name)
print("all there")
"""


def test_old_import_paths_give_the_very_same_things(micropython, built, make_handheld, tmp_path):
    main = str(write_program(tmp_path, OLD_IMPORTS % MOVED))
    assert make_handheld(main=main).wait(10).console.startswith("all there")
    said, _ = call(
        micropython,
        built,
        "tests.support.portable.own_program.run_program",
        main,
        parse_script("wait 10"),
    )
    assert said.startswith("all there")


def test_the_names_that_screens_reached_through_ui_still_work(handheld):
    ui = handheld.to_menu().app.ui
    ui.fixed_seed = 77
    assert (ui.new_seed(), ui.name, ui.previous, ui.not_saved) == (77, "menu", "logo", False)
    ui.show("charts", 2)
    assert (handheld.wait(100).screen, ui.current.argument) == ("charts", 2)
    ui.saves.settings["speed"] = 2
    ui.save()
    assert handheld.do("reboot").settings["speed"] == 2
    assert not hasattr(ui, "shwo")


OWN_APP = """
from time import sleep_ms
from firmware.bring_up import bring_up
from firmware.drivers.save_store import SaveStore
from firmware.game.block_task import BlockTask
from firmware.game.board_task import BoardTask
from firmware.game.manager import Manager
from firmware.game.state_task import StateTask
from firmware.kernel.kernel import Kernel
from firmware.kernel.modules import loaded_modules
from firmware.kernel.timers import Timers
from firmware.ui.painter import Painter
from firmware.ui.saves_loader import load_saves
from firmware.ui.screen_task import ScreenTask
from firmware.ui.signals import BUTTON_PRESSED, BUTTON_RELEASED

hardware, kernel, manager = bring_up(), Kernel(), Manager()
timers, saves = Timers(kernel), load_saves(SaveStore())
ui = ScreenTask(kernel, timers, manager, hardware, saves, Painter(hardware.oled), loaded_modules())
for task, kind in enumerate((BlockTask, BoardTask, StateTask), 1):
    kernel.add_task(task, 2, kind(kernel, timers, manager).handle)
kernel.add_task(0, 1, ui.handle)
kernel.add_task(4, 0, ui.sound.handle)
ui.show("game", 4)
report = lambda button, down: kernel.post(0, BUTTON_PRESSED if down else BUTTON_RELEASED, button)
while True:
    timers.post_due()
    hardware.buttons.poll(report)
    kernel.run()
    if not (ui.current.draw() or hardware.oled.work()):
        sleep_ms(1)
"""


def test_a_program_that_joins_the_parts_itself_still_plays_and_saves(make_handheld, tmp_path):
    handheld = make_handheld(main=str(write_program(tmp_path, OWN_APP)))
    handheld.wait(4500).tap("hard pause").wait(200).do("reboot; wait 10")
    assert handheld.simulator.loader.modules["__main__"].saves.charts["modern"][0] > 30


def test_the_signals_under_their_old_module_have_todays_numbers(handheld):
    load = handheld.simulator.loader.load
    homes = {
        "firmware.ui.signals": "firmware.gui.signals",
        "firmware.ui.screen": "firmware.ui.signals",
    }
    for old, new in homes.items():
        for name in RETIRED[old]:
            assert getattr(load(old), name) == getattr(load(new), name)


OVERRIDES = """
from firmware.app import App
from firmware.start import start
from firmware.ui.screen_task import ScreenTask
from firmware.ui.signals import BUTTON_PRESSED

step, handle, show = App.step, ScreenTask.handle, ScreenTask.show


def first_step(self):
    print("step")
    App.step = step
    return step(self)


def handle_but_for_left(self, signal, value):
    if signal == BUTTON_PRESSED and value == 0:
        print("left")
    else:
        handle(self, signal, value)


def show_charts_for_setting(self, name, argument=0):
    show(self, "charts" if name == "setting" else name, argument)
    print(self.name)


App.step = first_step
ScreenTask.handle, ScreenTask.show = handle_but_for_left, show_charts_for_setting
start()
"""


@pytest.mark.parametrize("board", ["pico", "nucleo-l476rg"], ids=["plain", "linked"])
def test_a_programs_overrides_take_effect(micropython, board, tmp_path):
    main = write_program(tmp_path, OVERRIDES)
    build = make_build(board_named(board), main=main)
    assert build.linked == (board != "pico")
    steps = parse_script("wait 1500\ntap left\ntap right\ntap rotate\nwait 100")
    run = "tests.support.portable.own_program.run_program"
    said, _ = call(micropython, build.files, run, str(main), steps, board)
    assert said.split() == ["logo", "step", "menu", "left", "charts"]
