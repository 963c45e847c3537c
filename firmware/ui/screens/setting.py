"""Setting: left and right choose a row, and rotate changes it."""

from firmware.game.rules import RULE_NAMES, rules_named
from firmware.gui.font import printable
from firmware.gui.settings_list import paint_settings
from firmware.parts import HAS_EXTRAS, HAS_HELP, HAS_MUSIC
from firmware.ui.setting_page import SettingPage
from firmware.ui.settings import SETTINGS

# A row's label, and the setting that it changes or the screen that it opens.
_SETTING_ROWS = (
    (b"SILENT", "silent"),
    (b"SPEED", "speed"),
    (b"RULES", "rules"),
    (b"FIELD", "field_size"),
    (b"GHOST", "ghost"),
    (b"MUSIC", "music"),
    (b"VIEW", "turns"),
    (b"BRIGHT", "brightness"),
    (b"HELP", "help"),
    (b"BACK", "menu"),
)
_LEFT_OUT = ("" if HAS_HELP else "help", "" if HAS_MUSIC else "music")
_VIEWS = (b"WIDE", b"TALL", b"WIDE FLIP", b"TALL FLIP")


class SettingScreen(SettingPage):
    def enter(self) -> None:
        self._rows = [row for row in _SETTING_ROWS if row[1] not in _LEFT_OUT]
        self.choices = tuple([label for label, _ in self._rows])
        for index, (_, name) in enumerate(self._rows):
            if name == self.navigator.previous != "menu":
                self.chosen = index

    def confirm(self) -> None:
        name = self._rows[self.chosen][1]
        settings = self.saves.settings
        if name == "rules":
            following = self.ui.rules_after(RULE_NAMES.index(settings[name]))
            self.saves.choose(name, RULE_NAMES[following])
            self.dirty = True
        elif name in SETTINGS:
            self.step(name, 1)
            self.ui.apply_view()
            if settings["silent"]:
                self.sound.stop()
        else:
            self.navigator.show(name)

    def paint(self) -> None:
        self.painter.title(self._title(self.chosen) if HAS_EXTRAS else b"SETTING")
        paint_settings(self.painter, self.choices, self._value_of, self.chosen)

    def paint_move(self, was: int) -> None:
        if HAS_EXTRAS and self._title(self.chosen) != self._title(was):
            self.painter.title(self._title(self.chosen))
        paint_settings(self.painter, self.choices, self._value_of, self.chosen, was)

    def _title(self, row: int) -> bytes:
        """It says so if the chosen row does nothing under the chosen rules."""
        name = self._rows[row][1]
        rules = rules_named(self.saves.settings["rules"])
        if (name == "speed" and rules.guideline) or (
            name == "field_size" and not rules.sized_by_player
        ):
            return (b"NOT FOR " if self.painter.upright else b"NOT USED IN ") + printable(
                rules.name
            )
        return b"SETTING"

    def _value_of(self, index: int) -> "bytes | int":
        name = self._rows[index][1]
        settings = self.saves.settings
        if name == "rules":
            return printable(settings[name])
        if name == "field_size":
            return b"%dX%d" % (settings["width"], settings["height"])
        if name not in SETTINGS:
            return b"" if name == "menu" else b">"
        value: int = settings[name]
        if name == "turns":
            return _VIEWS[value]
        if SETTINGS[name][2] == 1:
            return b"ON" if value else b"OFF"
        return value


SCREEN = SettingScreen
