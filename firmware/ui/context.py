"""The Context makes the parts that Tetris's screens work with. Each screen gets it as `ui`."""

import sys

from micropython import const

from firmware.game.game import Game
from firmware.game.manager import Manager
from firmware.game.rules import RULE_SETS, Rules, rules_named
from firmware.gui.font import SMALL
from firmware.gui.navigator import Navigator
from firmware.gui.painter import Painter
from firmware.gui.screen import Screen
from firmware.gui.signals import TASK_SCREEN, TASK_SOUND
from firmware.gui.sound import Sound
from firmware.kernel.kernel import Kernel
from firmware.kernel.timers import Timers
from firmware.parts import HAS_DEMO, HAS_DUEL, HAS_EXTRAS
from firmware.ui.art.tunes import TUNE_CLICK
from firmware.ui.back_button import go_back_from
from firmware.ui.gesture_task import GestureTask
from firmware.ui.keeper import Keeper
from firmware.ui.saves import Saves
from firmware.ui.seeds import Seeds
from firmware.ui.signals import PAUSED_GAME, TASK_GESTURES, TASK_SAVES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.gui.ports import Devices
    from firmware.ui.matches.match import Match
    from firmware.ui.ports import Heap, Loop

    ScreenClass = Callable[[Any, int], Screen]

# The game's own tasks have priority 2.
_INPUT_PRIORITY = const(1)  # one for screen and gestures, so that ticks and presses keep order
_BACKGROUND_PRIORITY = const(0)

# What has to be free once its code is loaded. A match also needs room for its other screens.
_GAME_KIB = const(2)
_MATCH_KIB = const(16)

# No flash is erased on the way to these, where people are most likely to switch off.
_LAST_SCREENS = ("pause", "controls", "game_over", "name", "standby")


class Context:
    def __init__(
        self,
        kernel: Kernel,
        timers: Timers,
        manager: Manager,
        devices: "Devices",
        saves: Saves,
        painter: Painter,
        heap: "Heap | None" = None,
        loop: "Loop | None" = None,
    ) -> None:
        self.kernel = kernel
        self.timers = timers
        self.manager = manager
        self.devices = devices
        self.saves = saves
        self.painter = painter
        self.heap = heap
        self.rule_set_count = len(RULE_SETS)
        self.screens: dict[str, ScreenClass] = {}  # by name, any that take the place of ours
        self.match: Match | None = None
        if HAS_DUEL:
            self.matches: dict[str, Match] = {}  # the open one, and one that is still hanging up
            self.sources = loop.sources if loop else []  # a rival adds itself to these
            self.jobs = loop.jobs if loop else []

        self.seeds = Seeds()
        self.game = Game(kernel, timers, manager)
        self.gestures = GestureTask(kernel, timers, self.game, devices)
        self.sound = Sound(timers, devices.buzzer, saves.settings)
        self.sound.click_tune = TUNE_CLICK
        self.navigator = Navigator(kernel, timers, self.make_screen, self.on_press)
        self.navigator.current = Screen(self, 0)
        self.navigator.idle_screen = "standby"
        self.keeper = Keeper(timers, self, saves, manager)

        kernel.add_task(TASK_SCREEN, _INPUT_PRIORITY, self.navigator.handle)
        kernel.add_task(TASK_GESTURES, _INPUT_PRIORITY, self.gestures.handle)
        kernel.add_task(TASK_SOUND, _BACKGROUND_PRIORITY, self.sound.handle)
        kernel.add_task(TASK_SAVES, _BACKGROUND_PRIORITY, self.keeper.handle)
        self.keeper.check_paused_game()

    def make_screen(self, name: str, argument: int) -> Screen:
        """For the navigator. The name "" asks for a blank screen."""
        if not name:
            return Screen(self, argument)
        self.gestures.stop()
        if HAS_EXTRAS and name == "game":
            return self._game_if_there_is_room(argument)
        if HAS_DUEL:
            name = self._in_a_match(name, argument)
        return self.screen_named(name)(self, argument)

    def screen_named(self, name: str) -> "ScreenClass":
        """Each is the SCREEN of a module in firmware/ui/screens, imported when it is needed."""
        module = "firmware.ui.screens." + ("demo" if HAS_DEMO and name == "standby" else name)
        if module not in sys.modules:
            self.tidy_heap()
        if self.navigator.name not in _LAST_SCREENS:
            self.saves.tidy_flash()
        return self.screens.get(name) or __import__(module, None, None, ("SCREEN",)).SCREEN

    def on_press(self) -> None:
        """The navigator calls it before a menu hears of a press."""
        self.seeds.stir()
        self.painter.panel.check()
        self.sound.click()
        self.keeper.save_when_quiet()

    def go_back(self, screen: Screen) -> None:
        if HAS_EXTRAS:
            go_back_from(screen)

    def rules_of_game(self, argument: int) -> Rules:
        """Those that the Game screen plays by, given this argument."""
        if argument == PAUSED_GAME:
            return self.manager.rules
        return RULE_SETS[argument] if argument >= 0 else rules_named(self.saves.settings["rules"])

    def rules_after(self, place: int) -> int:
        """The next place in RULE_SETS, going round."""
        return (place + 1) % self.rule_set_count

    def apply_view(self) -> None:
        self.painter.set_view(self.saves.settings["turns"], self.saves.settings["brightness"])

    def tidy_heap(self, for_play: bool = False) -> None:
        """Before a screen is loaded, or before play."""
        if self.heap:  # a match keeps its screens: there may be no room to load them twice
            self.heap.tidy(for_play, not self.match)

    def make_room(self) -> None:
        """Before a save is written."""
        if self.heap:
            self.heap.make_room()

    def _game_if_there_is_room(self, argument: int) -> Screen:
        had_match = self.match
        try:
            name = self._in_a_match("game", argument) if HAS_DUEL else "game"
            screen_class = self.screen_named(name)
            if self.heap:
                self.heap.need(_MATCH_KIB if self.match and not had_match else _GAME_KIB)
            return screen_class(self, argument)
        except MemoryError:
            self.navigator.notify(b"OUT OF MEMORY")
            self.navigator.show("menu")
            return Screen(self, 0)

    def _in_a_match(self, name: str, argument: int) -> str:
        """A match has its own Game, Pause and Game Over. Return the screen to show for `name`."""
        rules = self.rules_of_game(argument) if name == "game" else None
        if not self.match:
            if not (rules and rules.rival):
                return name
            self._say_loading()
            self.tidy_heap()
        from firmware.ui.matches.routes import module_for

        return module_for(self, name, rules)

    def _say_loading(self) -> None:
        painter = self.painter
        x, y = painter.width // 2 - 20, painter.height // 2 - 8
        painter.canvas.fill_rect(x, y, 40, 16, 0)
        painter.frame(x + 1, y + 1, 38, 13)
        painter.text_centred(SMALL, b"LOADING", y + 5)
        painter.panel.show_box(x, y, x + 39, y + 15)
