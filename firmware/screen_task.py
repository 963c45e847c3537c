"""The context of the screens as the App has it: with the heap, and the names of release 1.0."""

from micropython import const

from firmware.game.manager import Manager
from firmware.gui.painter import Painter
from firmware.kernel.kernel import Kernel
from firmware.kernel.timers import Timers
from firmware.parts import HAS_FAST_PATHS
from firmware.system.heap import Heap, is_tight, make_room
from firmware.system.roomy_heap import RoomyHeap
from firmware.ui.context import Context
from firmware.ui.look_ahead import load_screens_for
from firmware.ui.saves import Saves
from firmware.ui.screen import CHOSEN_RULES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from firmware.gui.ports import Devices
    from firmware.gui.screen import Screen

_HAS_OLD_NAMES = const(True)  # a linked build drops them if nothing uses one


class ScreenTask(Context):
    def __init__(
        self,
        kernel: Kernel,
        timers: Timers,
        manager: Manager,
        devices: "Devices",
        saves: Saves,
        painter: Painter,
        resident: "list[str] | None" = None,
    ) -> None:
        """The `resident` modules stay loaded: unless they are named, those loaded so far."""
        self.heap: Any = Heap(resident)
        if HAS_FAST_PATHS and not is_tight:
            self.heap = RoomyHeap(resident)
        self.manager = manager
        super().__init__(kernel, timers, manager, devices, saves, painter)

    if HAS_FAST_PATHS:

        def make_screen(self, name: str, argument: int) -> "Screen":
            if is_tight or not name:
                return super().make_screen(name, argument)
            rival = name == "game" and self.rules_of_game(argument).rival
            if rival:
                self.heap.make_room_for(rival, is_large=True)
            screen = super().make_screen(name, argument)
            self.heap.is_in_menu = screen.may_sleep and not self.match
            if name == "menu" or name == "dial":
                rules = self.rules_of_game(CHOSEN_RULES if name == "menu" else argument)
                self.heap.look_ahead(rules.rival, load_screens_for(rules))
            return screen

        def screen_named(self, name: str) -> "Any":
            if not is_tight:
                self.heap.make_room_for(name)
            return super().screen_named(name)

    def tidy_heap(self, for_play: bool = False) -> None:
        self.heap.tidy(for_play)

    def make_room(self) -> None:
        make_room()

    if _HAS_OLD_NAMES:  # each only passes on to the part that does it now

        def handle(self, signal: int, value: int) -> None:
            self.navigator.handle(signal, value)

        def show(self, name: str, argument: int = 0) -> None:
            self.navigator.show(name, argument)

        def after(self, signal: int, delay_ms: int, period_ms: int = 0) -> None:
            self.navigator.after(signal, delay_ms, period_ms)

        def cancel(self, signal: int) -> None:
            self.navigator.cancel(signal)

        def save(self) -> None:
            self.keeper.save()

        def new_seed(self) -> int:
            return self.seeds.new_seed()

        @property
        def current(self) -> "Screen":
            return self.navigator.current

        @current.setter
        def current(self, value: "Screen") -> None:
            self.navigator.current = value

        @property
        def name(self) -> str:
            return self.navigator.name

        @property
        def previous(self) -> str:
            return self.navigator.previous

        @property
        def quiet_ms(self) -> int:
            return self.navigator.quiet_ms

        @property
        def score_at_risk(self) -> bool:
            return self.keeper.score_at_risk

        @score_at_risk.setter
        def score_at_risk(self, value: bool) -> None:
            self.keeper.score_at_risk = value

        @property
        def last_game(self) -> "tuple[int, int, int, int, int]":
            return self.keeper.last_game

        @last_game.setter
        def last_game(self, value: "tuple[int, int, int, int, int]") -> None:
            self.keeper.last_game = value

        @property
        def fixed_seed(self) -> "int | None":
            return self.seeds.fixed_seed

        @fixed_seed.setter
        def fixed_seed(self, value: "int | None") -> None:
            self.seeds.fixed_seed = value

        @property
        def not_saved(self) -> bool:
            return bool(self.navigator.notice)

        @not_saved.setter
        def not_saved(self, value: bool) -> None:
            self.navigator.notify(b"NOT SAVED" if value else b"")
