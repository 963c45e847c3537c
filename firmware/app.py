"""Tetris: joins the game and its screens to the kit."""

from firmware.game.manager import Manager
from firmware.gui.painter import Painter
from firmware.parts import HAS_DUEL, HAS_FAST_PATHS
from firmware.screen_task import ScreenTask
from firmware.system.fast_paths import load_native_code, send_in_bursts, wake_at_once
from firmware.system.hardware import Hardware
from firmware.system.heap import is_tight
from firmware.system.kit import Kit
from firmware.ui.play_screen import PlayScreen  # noqa: F401 (stays loaded, so games start fast)
from firmware.ui.saves import Saves


class App(Kit):
    def __init__(
        self,
        hardware: Hardware,
        saves: Saves,
        painter: Painter,
        resident: "list[str] | None" = None,
    ) -> None:
        """The `resident` modules stay loaded: unless they are named, those loaded so far."""
        if HAS_FAST_PATHS and not is_tight:
            load_native_code(hardware.oled)
        super().__init__(hardware, painter)
        self.manager = Manager()
        self.ui = ScreenTask(
            self.kernel, self.timers, self.manager, hardware, saves, painter, resident
        )
        self.use(self.ui)
        if HAS_FAST_PATHS and not is_tight:
            self.loop.jobs.append(self.ui.heap.work)
            wake_at_once(self)
            send_in_bursts(self)
        if HAS_DUEL:
            self.ui.sources, self.ui.jobs = self.loop.sources, self.loop.jobs

    def step(self) -> bool:
        """One step of the loop. Return whether the next is due at once."""
        return not self.loop.step()

    def rescue(self) -> None:
        self.rescue_score()

    def rescue_score(self) -> None:
        """After a crash: keep the score of the game that was running, if it ranks."""
        self.ui.keeper.rescue()
