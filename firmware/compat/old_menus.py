"""The menus and chords of release 1.0. Its recordings count presses, so no list may be longer."""

from micropython import const

from firmware.game.rules import RULE_SETS
from firmware.ui.gesture_task import CHORD_TIMES
from firmware.ui.screens.game_over import GameOverScreen
from firmware.ui.screens.menu import MenuScreen
from firmware.ui.screens.pause import PauseScreen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_RULE_SET_COUNT = const(7)
_CHORD_TIMES = ((50, 0),)


class _MenuWithoutMode(MenuScreen):
    def enter(self) -> None:
        super().enter()
        self._items = self._items[:-1]


class _PauseWithoutView(PauseScreen):
    choices = PauseScreen.choices[:-1]


class _GameOverWithoutName(GameOverScreen):
    def enter(self) -> None:
        super().enter()
        self.choices = GameOverScreen.choices


_SCREENS = {"menu": _MenuWithoutMode, "pause": _PauseWithoutView, "game_over": _GameOverWithoutName}


def use_old_menus(ui: "Any", old: bool) -> None:
    ui.screens = dict(_SCREENS) if old else {}
    ui.rule_set_count = _RULE_SET_COUNT if old else len(RULE_SETS)
    ui.gestures.chord_times = _CHORD_TIMES if old else CHORD_TIMES
