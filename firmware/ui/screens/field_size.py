"""Field size: left and right change the width, then the height."""

from firmware.gui.button_ids import RIGHT, ROTATE
from firmware.gui.font import BOLD, SMALL
from firmware.ui.setting_page import SettingPage

_SIDES = ("width", "height")


class FieldSizeScreen(SettingPage):
    def press(self, button: int) -> None:
        if button <= RIGHT:
            self.step(_SIDES[self.chosen], 1 if button == RIGHT else -1)
        elif button == ROTATE and self.chosen:
            self.navigator.show("setting")
        elif button == ROTATE:
            self.chosen = 1
            self.dirty = True

    def paint(self) -> None:
        painter = self.painter
        painter.title(b"FIELD")
        centre = 32 if painter.upright else 44
        for index, side in enumerate(_SIDES):
            y = 14 + 21 * index
            painter.text_centred(SMALL, side.upper().encode(), y, 1, centre)
            text = b"%d" % self.saves.settings[side]
            if index == self.chosen:
                painter.slab(centre - 20, y + 7, 40, 11)
                text = b"< " + text + b" >"
            painter.text_centred(BOLD, text, y + 9, index != self.chosen, centre)
        painter.text_centred(SMALL, b"IN CUSTOM RULES", painter.height - 6, 1, centre)
        width = self.saves.settings["width"] * 3 // 2 + 2
        height = self.saves.settings["height"] * 3 // 2 + 2
        x, y = (32, 88) if painter.upright else (102, 38)
        painter.canvas.rect(x - width // 2, y - height // 2, width, height, 1)


SCREEN = FieldSizeScreen
