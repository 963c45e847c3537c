"""Standby: something to watch, and after five minutes a dark panel."""

from micropython import const

from firmware.game.board import column_of, row_of
from firmware.gui.font import SMALL
from firmware.gui.signals import SCREEN_FRAME, SCREEN_TIMEOUT
from firmware.ui.screen import Screen
from firmware.ui.sleep import PANEL_OFF_MS, wake

_RAIN_MS = const(150)
_RAIN_CELL = const(4)


class StandbyScreen(Screen):
    """Pieces rain down. A build with the demo player shows that instead."""

    may_sleep = False

    def enter(self) -> None:
        self._frame = 0
        self.navigator.after(SCREEN_TIMEOUT, PANEL_OFF_MS)
        self.navigator.after(SCREEN_FRAME, _RAIN_MS, _RAIN_MS)

    def press(self, button: int) -> None:
        wake(self.ui)

    def handle(self, signal: int, value: int) -> None:
        if signal == SCREEN_TIMEOUT:
            self.navigator.cancel(SCREEN_FRAME)
            self.painter.panel.poweroff()
        else:
            self._frame += 1
            self.dirty = True

    def paint(self) -> None:
        painter = self.painter
        rows = painter.height // _RAIN_CELL + 6
        for lane in range(painter.width // 20):
            fallen = self._frame + lane * lane * 7
            lap = fallen // rows + lane
            shapes = self.manager.block.shapes[lap * 3 % 7]
            for offset in shapes[lap + fallen // 6 & 3][0]:
                x = lane * 21 + column_of(offset) * _RAIN_CELL - 2
                y = (fallen % rows - 5 + row_of(offset)) * _RAIN_CELL
                painter.canvas.rect(x, y, _RAIN_CELL - 1, _RAIN_CELL - 1, 1)
        painter.frame(painter.width // 2 - 31, painter.height // 2 - 8, 62, 15)
        painter.text_centred(SMALL, b"PRESS A BUTTON", painter.height // 2 - 3)


SCREEN = StandbyScreen
