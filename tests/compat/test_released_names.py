"""A program that was written against release 1.0 keeps working."""

import importlib
import inspect
import re

from firmware.moved import MOVED
from host_sim.scripting.script import parse_script
from tests.conftest import ROOT
from tests.support.programs import write_program
from tools.unix_port import call

LINES = (ROOT / "tests" / "samples" / "release-1.0-names.txt").read_text().splitlines()
RELEASED = {module: names for module, *names in map(str.split, LINES[1:])}


def still_takes(function, released):
    """Whether its fullest and its shortest released call would work, names and all."""
    signature = inspect.signature(function)
    first = [None] * ("self" in signature.parameters)
    by_place = [name.rstrip("=") for name in released if name[0] != "*"]
    try:
        for names in (released, [name for name in released if name[-1] != "="]):
            keywords = [name.strip("*=") for name in names if name[0] == "*"]
            signature.bind(*first, *names[: len(names) - len(keywords)], **dict.fromkeys(keywords))
    except TypeError:
        return False
    return list(signature.parameters)[len(first) :][: len(by_place)] == by_place


def is_kept(module, entry):
    path, parameters = re.fullmatch(r"([\w.]+)(?:\((.*)\))?", entry).groups()
    thing = module
    for part in path.split("."):
        if not hasattr(thing, part):
            return False
        thing = getattr(thing, part)
    return parameters is None or still_takes(thing, re.findall(r"[\w*=]+", parameters))


def test_every_released_name_is_there_and_takes_its_arguments(make_handheld):
    handheld = make_handheld(board="pyboard")
    broken = []
    for name, entries in RELEASED.items():
        load = handheld.simulator.loader.load if "firmware." in name else importlib.import_module
        try:
            module = load(name)
        except ModuleNotFoundError as error:
            assert error.name in ("rp2040py", "littlefs")  # the emulator is an extra
            continue
        broken += [f"{name}.{e}" for e in entries if not is_kept(module, e)]
    assert not broken, "\n".join(broken)


OLD_IMPORTS = """
import sys
import firmware.ui.font
from firmware.ui import painter
from firmware.gui import font
from firmware.ui.font import SMALL
assert firmware.ui.font.SMALL is SMALL is font.SMALL and painter.Painter
firmware.ui.font.MINE = 1
assert font.MINE == 1 and "firmware.ui.art.music" not in sys.modules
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
