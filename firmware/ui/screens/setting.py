"""Setting: left and right choose a row, and rotate changes it."""

from firmware.game.rules import RULE_NAMES
from firmware.parts import HAS_HELP, HAS_MUSIC
from firmware.ui.font import BOLD, SMALL, Font, printable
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
_VIEWS = (b"WIDE", b"TALL", b"WIDE FLIP", b"TALL FLIP")


class SettingScreen(SettingPage):
    def enter(self) -> None:
        left_out = ("" if HAS_HELP else "help", "" if HAS_MUSIC else "music")
        self._rows = [row for row in _SETTING_ROWS if row[1] not in left_out]
        for index, (_, name) in enumerate(self._rows):
            if name == self.ui.previous != "menu":
                self.chosen = index

    def choice_count(self) -> int:
        return len(self._rows)

    def confirm(self) -> None:
        name = self._rows[self.chosen][1]
        settings = self.saves.settings
        if name == "rules":
            settings[name] = RULE_NAMES[(RULE_NAMES.index(settings[name]) + 1) % len(RULE_NAMES)]
            self.dirty = True
        elif name in SETTINGS:
            self.step(name, 1)
            self.ui.apply_view()
            if settings["silent"]:
                self.ui.sound.stop()
        else:
            self.ui.show(name)

    def paint(self) -> None:
        painter = self.painter
        painter.title(b"SETTING")
        count = len(self._rows)
        visible, pitch, font = (10, 11, SMALL) if painter.upright else (5, 10, BOLD)
        first = max(min(self.chosen - visible // 2, count - visible), 0)
        width = painter.width
        if count > visible:
            width -= 4
            track = painter.height - 13
            painter.canvas.vline(width + 2, 13, track, 1)
            painter.canvas.fill_rect(
                width + 1, 13 + track * first // count, 3, track * visible // count + 1, 1
            )
        for index in range(first, min(first + visible, count)):
            y = (16 if painter.upright else 13) + (index - first) * pitch
            ink = index != self.chosen
            if not ink:
                painter.slab(0, y + (not painter.upright), width, 9)
            painter.text(font, self._rows[index][0], 2, y + 2, ink)
            self._paint_value(self._rows[index][1], font, width - 2, y + 2, ink)

    def _paint_value(self, name: str, font: Font, right: int, y: int, ink: int) -> None:
        settings = self.saves.settings
        if name == "speed" or name == "brightness":
            for bar in range(5):
                height = font.height if bar < settings[name] else 1
                self.painter.canvas.fill_rect(
                    right - 24 + 5 * bar, y + font.height - height, 4, height, ink
                )
            self.painter.text_right(font, b"%d" % settings[name], right - 27, y, ink)
            return
        if name == "rules":
            text = printable(settings[name])
        elif name == "field_size":
            text = b"%dX%d" % (settings["width"], settings["height"])
        elif name == "turns":
            text = _VIEWS[settings[name]]
        elif name in SETTINGS:
            text = b"ON" if settings[name] else b"OFF"
        else:
            text = b"" if name == "menu" else b">"
        self.painter.text_right(font, text, right, y, ink)


SCREEN = SettingScreen
