"""Tetris: joins the game and its screens to the kit."""

from micropython import const

from firmware.compat.old_context import add_old_names_to_context
from firmware.game.manager import Manager
from firmware.gui.painter import Painter
from firmware.system.hardware import Hardware
from firmware.system.heap import Heap
from firmware.system.kit import Kit
from firmware.ui.context import Context
from firmware.ui.saves import Saves

_ASK_EVERY_MS = const(20)  # a press wakes the loop by itself, and the link can wait this long

add_old_names_to_context()


class App(Kit):
    context_class: "type[Context]" = Context

    def __init__(
        self,
        hardware: Hardware,
        saves: Saves,
        painter: Painter,
        resident: "list[str] | None" = None,
    ) -> None:
        """The `resident` modules stay loaded: unless they are named, those loaded so far."""
        heap = self._heap = Heap(resident)
        super().__init__(hardware, painter)
        kernel, timers, loop = self.kernel, self.timers, self.loop
        loop.ask_every_ms = _ASK_EVERY_MS
        self.manager = Manager()
        self.ui = self.context_class(
            kernel, timers, self.manager, hardware, saves, painter, heap=heap, loop=loop
        )
        self.use(self.ui)

    def run(self) -> None:
        self.loop.run(self)  # through `step`, which a program may override

    def step(self) -> bool:
        """One step of the loop. Return whether the next is due at once."""
        return not self.loop.step()

    def rescue(self) -> None:
        self._heap.forget()  # or the next App would take the screens for resident
        self.rescue_score()

    def rescue_score(self) -> None:
        """After a crash: keep the score of the game that was running, if it ranks."""
        self.ui.keeper.rescue()
