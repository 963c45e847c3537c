"""Buttons: what a chord does, how a held button repeats, and which way rotate turns."""

from micropython import const

from firmware.game.rules import rules_named
from firmware.gui.button_ids import ROTATE
from firmware.gui.settings_list import paint_settings
from firmware.ui.setting_page import SettingPage
from firmware.ui.views.controls_card import paint_controls

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_SHOW = const(0)
_BACK = const(5)
# For the rows between those two: the setting, and the words or milliseconds on offer.
_CHANGES: "tuple[tuple[str, Any], ...]" = (
    ("chord", (b"DROPS", b"HARD", b"SOFT", b"OFF")),
    ("repeat_delay_ms", (100, 130, 170, 220, 300)),
    ("repeat_ms", (20, 35, 50, 80, 120)),
    ("turn_back", (b"RIGHT", b"LEFT")),
)


class ButtonsScreen(SettingPage):
    choices = (b"CONTROLS", b"CHORD", b"DELAY", b"REPEAT", b"TURN", b"BACK")
    _shows_card = False

    def press(self, button: int) -> None:
        if self._shows_card:
            self._shows_card = False
            self.dirty = True
        else:
            super().press(button)

    def back(self) -> None:
        if not self._shows_card:
            self.chosen = _BACK
        self.press(ROTATE)

    def confirm(self) -> None:
        self.dirty = True
        if self.chosen == _SHOW:
            self._shows_card = True
        elif self.chosen == _BACK:
            self.navigator.show("mode" if self.navigator.previous == "mode" else "menu")
        else:
            name, offers = _CHANGES[self.chosen - 1]
            wired = self.ui.gestures.wired_ms.get(name)
            if wired:  # the config's time is on offer too, and is stored as 0
                offers += (wired,)
                now = self.saves.settings[name] or wired
                following = min([time for time in offers if time > now] or offers)
                self.saves.choose(name, 0 if following == wired else following)
            else:
                self.step(name, 1)

    def paint(self) -> None:
        if self._shows_card:
            settings = self.saves.settings
            paint_controls(
                self.painter, rules_named(settings["rules"]).guideline, settings["chord"]
            )
        else:
            self.painter.title(b"BUTTONS")
            paint_settings(self.painter, self.choices, self._value_of, self.chosen)

    def paint_move(self, was: int) -> None:
        paint_settings(self.painter, self.choices, self._value_of, self.chosen, was)

    def _value_of(self, index: int) -> bytes:
        if not _SHOW < index < _BACK:
            return b">" if index == _SHOW else b""
        name, offers = _CHANGES[index - 1]
        value = self.saves.settings[name]
        wired = self.ui.gestures.wired_ms.get(name)
        return b"%d MS" % (value or wired) if wired else bytes(offers[value])


SCREEN = ButtonsScreen
