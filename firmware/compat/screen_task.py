"""The ScreenTask of release 1.0. Once a program has imported it, the App makes one of these."""

from micropython import const

from firmware.app import App
from firmware.game.manager import Manager
from firmware.gui.painter import Painter
from firmware.gui.signals import TASK_SCREEN
from firmware.kernel.kernel import Kernel
from firmware.kernel.timers import Timers
from firmware.system.heap import Heap
from firmware.system.loop import Loop
from firmware.ui.context import Context
from firmware.ui.saves import Saves

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from firmware.gui.ports import Devices

_SCREEN_PRIORITY = const(1)


class ScreenTask(Context):
    """The parts that do its work now call its methods, so that a program can override them."""

    def __init__(
        self,
        kernel: Kernel,
        timers: Timers,
        manager: Manager,
        devices: "Devices",
        saves: Saves,
        painter: Painter,
        resident: "list[str] | None" = None,
        heap: "Heap | None" = None,
        loop: "Loop | None" = None,
    ) -> None:
        heap = heap or Heap(resident)
        super().__init__(kernel, timers, manager, devices, saves, painter, heap, loop)
        navigator: Any = self.navigator
        keeper: Any = self.keeper
        seeds: Any = self.seeds
        self._show, self._after, self._cancel = navigator.show, navigator.after, navigator.cancel
        self._save, self._new_seed = keeper.save, seeds.new_seed
        # Each looks its method up anew, since a program may replace it at any time.
        kernel.add_task(TASK_SCREEN, _SCREEN_PRIORITY, lambda sig, value: self.handle(sig, value))
        navigator.show = lambda name, argument=0: self.show(name, argument)
        navigator.after = lambda signal, delay_ms, period_ms=0: self.after(
            signal, delay_ms, period_ms
        )
        navigator.cancel = lambda signal: self.cancel(signal)
        keeper.save = lambda payload=b"": self.save()
        seeds.new_seed = lambda: self.new_seed()

    def handle(self, signal: int, value: int) -> None:
        self.navigator.handle(signal, value)

    def show(self, name: str, argument: int = 0) -> None:
        self._show(name, argument)

    def after(self, signal: int, delay_ms: int, period_ms: int = 0) -> None:
        self._after(signal, delay_ms, period_ms)

    def cancel(self, signal: int) -> None:
        self._cancel(signal)

    def save(self) -> None:
        self._save()

    def new_seed(self) -> int:
        return int(self._new_seed())


App.context_class = ScreenTask
