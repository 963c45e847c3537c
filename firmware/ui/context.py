"""Makes the parts that Tetris's screens work with."""

from micropython import const

from firmware.game.game import Game
from firmware.game.manager import Manager
from firmware.game.rules import RULE_SETS, Rules, rules_named
from firmware.gui.gui import Gui
from firmware.gui.painter import Painter
from firmware.gui.sound import Sound
from firmware.kernel.kernel import Kernel
from firmware.kernel.timers import Timers
from firmware.parts import HAS_DEMO, HAS_DUEL, HAS_RELEASED_MENUS
from firmware.ui.art.tunes import TUNE_CLICK
from firmware.ui.gesture_task import GestureTask
from firmware.ui.keeper import Keeper
from firmware.ui.saves import Saves
from firmware.ui.screen import PAUSED_GAME
from firmware.ui.seeds import Seeds
from firmware.ui.signals import TASK_GESTURES, TASK_SAVES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.gui.ports import Devices
    from firmware.gui.screen import Screen
    from firmware.kernel.source import Source
    from firmware.ui.matches.match import Match

_GESTURES_PRIORITY = const(1)  # that of the screen, so that ticks and presses keep their order
_SAVES_PRIORITY = const(0)

# No flash is erased on the way to these, where people are most likely to switch off.
_LAST_SCREENS = ("pause", "controls", "game_over", "name", "standby")
_RELEASED_RULE_SETS = const(7)


class Context(Gui):
    # Set, each list of choices ends where it did in release 1.0, whose recordings count on that.
    released_menus = False

    def __init__(
        self,
        kernel: Kernel,
        timers: Timers,
        manager: Manager,
        devices: "Devices",
        saves: Saves,
        painter: Painter,
    ) -> None:
        self.kernel = kernel
        self.timers = timers
        self.devices = devices
        self.saves = saves
        if HAS_DUEL:
            self.match: Match | None = None
            self.matches: dict[str, Match] = {}  # the open one, and one that is still hanging up
            # The App puts the loop's own lists here, for a rival to add itself to.
            self.sources: list[Source] = []
            self.jobs: list[Callable[[], bool]] = []
        self.seeds = Seeds()
        self.game = Game(kernel, timers, manager)
        self.gestures = GestureTask(kernel, timers, self.game, devices)
        super().__init__(kernel, timers, painter, Sound(timers, devices.buzzer, saves.settings))
        self.sound.click_tune = TUNE_CLICK
        self.navigator.idle_screen = "standby"
        self.keeper = Keeper(timers, self, saves, manager)
        kernel.add_task(TASK_GESTURES, _GESTURES_PRIORITY, self.gestures.handle)
        kernel.add_task(TASK_SAVES, _SAVES_PRIORITY, self.keeper.handle)
        self.keeper.check_paused_game()

    def screen_named(self, name: str) -> "Any":
        """Each is a module of firmware/ui/screens, imported when it is needed."""
        self.gestures.stop()
        self.tidy_heap()
        if self.navigator.name not in _LAST_SCREENS:
            self.saves.tidy_flash()
        module = "demo" if HAS_DEMO and name == "standby" else name
        return __import__("firmware.ui.screens." + module, None, None, ("SCREEN",)).SCREEN

    def make_screen(self, name: str, argument: int) -> "Screen":
        if HAS_DUEL and name:
            rules = self.rules_of_game(argument) if name == "game" else None
            if self.match or rules and rules.rival:
                from firmware.ui.matches.routes import module_for

                name = module_for(self, name, rules)
        return super().make_screen(name, argument)

    def rules_of_game(self, argument: int) -> Rules:
        """Those that the Game screen plays by, given this argument."""
        if argument == PAUSED_GAME:
            return self.game.manager.rules
        return RULE_SETS[argument] if argument >= 0 else rules_named(self.saves.settings["rules"])

    def on_press(self) -> None:
        self.seeds.stir()
        super().on_press()

    def rules_after(self, place: int) -> int:
        """The next place in RULE_SETS, going round."""
        if HAS_RELEASED_MENUS and self.released_menus:
            return (place + 1) % _RELEASED_RULE_SETS
        return (place + 1) % len(RULE_SETS)

    def apply_view(self) -> None:
        self.painter.set_view(self.saves.settings["turns"], self.saves.settings["brightness"])

    def tidy_heap(self, for_play: bool = False) -> None:
        """A good moment for it: between two screens, or just before play."""

    def make_room(self) -> None:
        """A save is about to be written."""
