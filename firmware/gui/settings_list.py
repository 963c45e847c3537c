"""A list of settings: left and right choose a row, and rotate changes it."""

from micropython import const

from firmware.gui.choices import UNPAINTED
from firmware.gui.font import Font
from firmware.gui.painter import Painter
from firmware.gui.screen import Screen
from firmware.gui.scrolling_list import paint_list

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.gui.choices import Labels
    from firmware.gui.ports import Values

_BARS = const(5)


def paint_settings(
    painter: Painter,
    labels: "Labels",
    value_of: "Callable[[int], bytes | str | int]",
    chosen: int,
    was: int = UNPAINTED,
) -> None:
    """`value_of` gets a row's index. It returns text, or a level from 1 to 5, which gets bars."""

    def paint_value(index: int, font: Font, right: int, y: int, ink: int) -> None:
        value = value_of(index)
        if isinstance(value, int):
            for bar in range(_BARS):
                height = font.height if bar < value else 1
                x = right - 24 + 5 * bar
                painter.canvas.fill_rect(x, y + font.height - height, 4, height, ink)
            value, right = b"%d" % value, right - 27
        painter.text_right(font, value, right, y, ink)

    paint_list(painter, labels, chosen, paint_value, was)


class Setting:
    """One of a few words or numbers, kept in a Storage. Until it is changed, it is the first."""

    def __init__(self, storage: "Values", name: str, offers: "tuple[Any, ...]") -> None:
        self._storage = storage
        self.name = name
        self.offers = offers
        stored = storage.get(name)
        self.value = stored if stored in offers else offers[0]

    def choose_next(self) -> None:
        self.value = self.offers[(self.offers.index(self.value) + 1) % len(self.offers)]
        self._storage.set(self.name, self.value)


class SettingsScreen(Screen):
    """Call `offer` in `enter`. Its last row, BACK, leads to the screen that it came from."""

    def offer(self, *settings: Setting) -> None:
        self._settings = settings
        self.choices = tuple([setting.name for setting in settings] + ["back"])

    def changed(self, setting: Setting) -> None:
        """It has a new value."""

    def back(self) -> None:
        self.navigator.show(self.navigator.previous)

    def confirm(self) -> None:
        if self.chosen == len(self._settings):
            self.back()
        else:
            self._settings[self.chosen].choose_next()
            self.changed(self._settings[self.chosen])
            self.dirty = True

    def paint(self) -> None:
        self.painter.title(b"SETTINGS")
        self.paint_move(UNPAINTED)

    def paint_move(self, was: int) -> None:
        paint_settings(self.painter, self.choices, self._value_of, self.chosen, was)

    def _value_of(self, index: int) -> str:
        return str(self._settings[index].value) if index < len(self._settings) else ""
