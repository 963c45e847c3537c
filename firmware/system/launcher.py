"""Asks which program to start, on a board that has several. launch.py then starts it."""

from time import sleep_ms

import machine
from micropython import const

from firmware.gui.button_ids import ROTATE
from firmware.gui.choices import UNPAINTED
from firmware.gui.painter import Painter
from firmware.gui.screen import Screen
from firmware.gui.scrolling_list import paint_list
from firmware.system.hardware import Hardware
from firmware.system.kit import Kit
from firmware.system.power import Power
from firmware.system.storage import Storage

_LONGEST_NAP_MS = const(5)


class _Choice:
    def __init__(self, names: "list[str]") -> None:
        self.names = names
        self.is_made = False

    def make_kit(self, hardware: Hardware, painter: Painter) -> Kit:
        kit = Kit(hardware, painter)
        self.storage = Storage(kit, "launcher")
        gui = kit.add_screens(launcher=_LauncherScreen)
        gui.program = self
        gui.navigator.show("launcher")
        return kit

    def index(self) -> int:
        last = self.storage.get("last")
        return self.names.index(last) if last in self.names else 0


class _LauncherScreen(Screen):
    program: _Choice

    def enter(self) -> None:
        self.choices = tuple([name.replace("_", " ") for name in self.program.names])
        self.chosen = self.program.index()
        self._is_confirmed = False

    def confirm(self) -> None:
        self.program.storage.set("last", self.program.names[self.chosen])
        self._is_confirmed = True

    def release(self, button: int) -> None:
        """Only now does the program start, or it would take the press for its own."""
        if button == ROTATE and self._is_confirmed:
            self.program.is_made = self.dirty = True

    def paint(self) -> None:
        if not self.program.is_made:
            self.painter.title(b"PROGRAMS")
            self.paint_move(UNPAINTED)

    def paint_move(self, was: int) -> None:
        paint_list(self.painter, self.choices, self.chosen, None, was)


def choose_program(names: "list[str]") -> int:
    """It leaves the panel empty, the buzzer off and the buttons free."""
    choice = _Choice(names)
    power = Power(choice.make_kit)
    try:
        while True:
            wait_ms = power.step()
            if wait_ms:
                if choice.is_made:  # and by now it is stored, and the picture is sent
                    return choice.index()
                sleep_ms(min(wait_ms, _LONGEST_NAP_MS))
    finally:
        power.close()


def show_crash_and_reset(error: Exception) -> None:
    """A reset stops the program's timers and interrupts, and leads to the launcher."""
    from firmware.system.bring_up import bring_up
    from firmware.system.crash import log_crash, show_crash

    log_crash(error)
    Power.crashed = True
    hardware = bring_up()
    show_crash(hardware, Painter(hardware.oled), error)
    machine.reset()
