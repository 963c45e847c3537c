"""Joins kernel, game, screens and drivers, and runs the main loop."""

from time import sleep_ms, ticks_diff, ticks_ms

from micropython import const

from firmware.game.block_task import BlockTask
from firmware.game.board_task import BoardTask
from firmware.game.manager import Manager
from firmware.game.phases import OFF
from firmware.game.signals import TASK_BLOCK, TASK_BOARD, TASK_SCREEN, TASK_STATE
from firmware.game.state_task import StateTask
from firmware.hardware import Hardware
from firmware.kernel.kernel import Kernel
from firmware.kernel.modules import loaded_modules
from firmware.kernel.timers import Timers
from firmware.ui.painter import Painter
from firmware.ui.play_screen import PlayScreen  # noqa: F401 (stays loaded, so games start fast)
from firmware.ui.saves import Saves
from firmware.ui.screen_task import ScreenTask
from firmware.ui.signals import BUTTON_PRESSED, BUTTON_RELEASED, TASK_SOUND

# The game's tasks share the highest priority, so their signals keep the order of posting,
# and a lock runs through to the next piece before any press is looked at.
_GAME_PRIORITY = const(2)
_SCREEN_PRIORITY = const(1)
_SOUND_PRIORITY = const(0)

_DARK_NAP_MS = const(20)


class App:
    def __init__(self, hardware: Hardware, saves: Saves, painter: Painter) -> None:
        resident = loaded_modules()
        self.oled = hardware.oled
        self.buttons = hardware.buttons
        kernel = self.kernel = Kernel()
        timers = self.timers = Timers(kernel)
        manager = self.manager = Manager()
        ui = self.ui = ScreenTask(kernel, timers, manager, hardware, saves, painter, resident)
        kernel.add_task(TASK_BLOCK, _GAME_PRIORITY, BlockTask(kernel, timers, manager).handle)
        kernel.add_task(TASK_BOARD, _GAME_PRIORITY, BoardTask(kernel, timers, manager).handle)
        kernel.add_task(TASK_STATE, _GAME_PRIORITY, StateTask(kernel, timers, manager).handle)
        kernel.add_task(TASK_SCREEN, _SCREEN_PRIORITY, ui.handle)
        kernel.add_task(TASK_SOUND, _SOUND_PRIORITY, ui.sound.handle)
        self._report = self._post_button  # taking a bound method allocates, so do it once
        self._drawing = False

    def run(self) -> None:
        while True:
            if not self.step():
                self._rest()

    def step(self) -> bool:
        """One turn of the main loop. Return whether more work is waiting."""
        self.timers.post_due()
        self.buttons.poll(self._report)
        if self.kernel.run() or self._drawing:
            self._drawing = self.ui.current.draw()
            return True
        return self.oled.work()

    def rescue_score(self) -> None:
        """After a crash: end the game that was running, and keep its score if it ranks."""
        saves = self.ui.saves
        if self.ui.score_at_risk and self.manager.state.phase != OFF:
            saves.record(self.manager.rules.name, self.manager.result())
        saves.write()

    def _post_button(self, button: int, pressed: bool) -> None:
        if pressed:
            self.kernel.post_input(TASK_SCREEN, BUTTON_PRESSED, button)
        else:  # never dropped, or the button would seem held for ever
            self.kernel.post(TASK_SCREEN, BUTTON_RELEASED, button)

    def _rest(self) -> None:
        """Let the CPU sleep until a timer is due or a button stirs."""
        buttons, timers = self.buttons, self.timers
        nap_ms = 1 if self.oled.powered else _DARK_NAP_MS
        while not buttons.edges and ticks_diff(timers.next_due, ticks_ms()) > 0:
            sleep_ms(nap_ms)  # not machine.idle(), which on rp2 1.22 may never return
            if buttons.opening or buttons.polled:
                return
