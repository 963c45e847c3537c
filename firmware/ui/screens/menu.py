"""Menu: Continue if a game is saved, then Play, Setting, Charts, Exit and Mode."""

from firmware.game.rules import rules_named
from firmware.gui.font import BOLD, SMALL, printable
from firmware.parts import HAS_BUTTONS, HAS_MODE
from firmware.ui.art.icons import (
    ICON_CHARTS,
    ICON_CONTINUE,
    ICON_EXIT,
    ICON_MODE,
    ICON_PLAY,
    ICON_SETTING,
    LOGO_MENU,
)
from firmware.ui.screen import Screen
from firmware.ui.signals import CHOSEN_RULES, PAUSED_GAME
from firmware.ui.views.results import ENDS_PAUSED_GAME, result_text

# Mode leads to Buttons, so that needs an item of its own only in a build with no Mode.
_LAST_ITEM = (b"MODE", ICON_MODE, "mode", 0) if HAS_MODE else (b"BUTTONS", ICON_MODE, "buttons", 0)
# Label, icon, and the screen that it leads to, with its argument.
_ITEMS: "tuple[tuple[bytes, tuple[int, int, bytes], str, int], ...]" = (
    (b"CONTINUE", ICON_CONTINUE, "game", PAUSED_GAME),
    (b"PLAY", ICON_PLAY, "game", CHOSEN_RULES),
    (b"SETTING", ICON_SETTING, "setting", 0),
    (b"CHARTS", ICON_CHARTS, "charts", CHOSEN_RULES),
    (b"EXIT", ICON_EXIT, "standby", 0),
) + ((_LAST_ITEM,) if HAS_BUTTONS else ())


class MenuScreen(Screen):
    def enter(self) -> None:
        self._items = _ITEMS if self.saves.paused_game() else _ITEMS[1:]

    def choice_count(self) -> int:
        return len(self._items)

    def confirm(self) -> None:
        _, _, screen, argument = self._items[self.chosen]
        saved = self.saves.paused_game()
        if saved and argument == PAUSED_GAME:
            self.game.restore(saved)
        self.navigator.show(screen, argument)

    def paint(self) -> None:
        self.painter.bitmap_centred(LOGO_MENU, 1)
        self._paint_items(range(len(self._items)))

    def paint_move(self, was: int) -> None:
        painter = self.painter
        x, y, width = self._frame_of(was)
        painter.canvas.fill_rect(x, y, width, 20 if painter.upright else 22, 0)
        painter.canvas.fill_rect(0, 123 if painter.upright else 46, painter.width, 18, 0)
        self._paint_items((was, self.chosen))

    def _frame_of(self, index: int) -> "tuple[int, int, int]":
        """Its x, y and width."""
        count = len(self._items)
        if self.painter.upright:
            pitch = 108 // count
            return 0, 13 + index * pitch + (pitch - 20) // 2, 64
        return 53 + (2 * index + 1 - count) * (126 // count) // 2, 19, 22

    def _paint_items(self, indexes: "range | tuple[int, int]") -> None:
        painter = self.painter
        for index in indexes:
            label, icon = self._items[index][:2]
            x, y, width = self._frame_of(index)
            if index == self.chosen:
                painter.frame(x, y, width, 20 if painter.upright else 22)
            if painter.upright:
                painter.bitmap(icon, 4, y + 2)
                painter.text(SMALL, label, 24, y + 7)
            else:
                painter.bitmap(icon, x + 3, y + 3)
        if not painter.upright:
            painter.text_centred(BOLD, self._items[self.chosen][0], 46)
        painter.text_centred(SMALL, self._footnote(), painter.height - 5)

    def _footnote(self) -> bytes:
        """The chosen item's rules with their best or the saved result, or else a warning."""
        game = self.saves.paused_game()
        if HAS_MODE and game and self.chosen == 1:
            return ENDS_PAUSED_GAME
        if game and self.chosen == 0:
            name, word, result = game["rules"], b"SCORE ", game["result"]
        else:
            name = self.saves.settings["rules"]
            word, result = b"BEST ", self.saves.best(name)
        if not result:
            return printable(name + " rules")
        gap = b" " if self.painter.upright else b" - " + word
        return printable(name) + gap + result_text(rules_named(name), result)


SCREEN = MenuScreen
