"""Name: left and right change a letter of the initials, and rotate goes on. An optional part."""

from micropython import const

from firmware.gui.button_ids import LEFT, RIGHT, SOFT
from firmware.gui.font import BOLD, SMALL
from firmware.gui.signals import SCREEN_FRAME
from firmware.ui.art.medals import MEDAL_1, MEDAL_2, MEDAL_3
from firmware.ui.initials import LETTERS
from firmware.ui.screen import Screen
from firmware.ui.views.results import result_text

_REPEAT_DELAY_MS = const(400)
_REPEAT_MS = const(110)
_SLOT_PITCH = const(18)


class NameScreen(Screen):
    """`chosen` is the place in LETTERS of the letter that is being changed."""

    def enter(self) -> None:
        assert self.saves.initials
        self._initials = self.saves.initials
        self._letters = [LETTERS.index(letter) for letter in self._initials.last_used()]
        self._slot = 0
        self.chosen = self._letters[0]

    def leave(self) -> None:
        self._sign()
        self.keeper.save_soon()

    def choice_count(self) -> int:
        return len(LETTERS)

    def press(self, button: int) -> None:
        self.navigator.cancel(SCREEN_FRAME)
        if button in (LEFT, RIGHT, SOFT):
            self._held = button
            self.navigator.after(SCREEN_FRAME, _REPEAT_DELAY_MS, _REPEAT_MS)
        super().press(button)
        self._sign()

    def release(self, button: int) -> None:
        self.navigator.cancel(SCREEN_FRAME)

    def handle(self, signal: int, value: int) -> None:
        if signal == SCREEN_FRAME:
            super().press(self._held)
            self._sign()

    def confirm(self) -> None:
        if self._slot == len(self._letters) - 1:
            self.navigator.show("game_over")
        else:
            self._slot += 1
            self.chosen = self._letters[self._slot]
            self.dirty = True

    def paint(self) -> None:
        painter = self.painter
        painter.title(b"INITIALS")
        result, rank = self.keeper.last_game[:2]
        centre, y = (32, 70) if painter.upright else (96, 29)
        left, top = (32, 18) if painter.upright else (32, 19)
        if rank:
            text = result_text(self.manager.rules, result)
            painter.bitmap((MEDAL_1, MEDAL_2, MEDAL_3)[rank - 1], left - 5, top)
            painter.text_centred(painter.font_for(text, 62), text, top + 17, 1, left)
        else:
            painter.text_centred(SMALL, b"FOR YOUR", top + 7, 1, left)
            painter.text_centred(SMALL, b"NEXT RESULT", top + 15, 1, left)
        for slot in range(len(self._letters)):
            self._paint_slot(slot, centre + (slot - 1) * _SLOT_PITCH, y)
        is_last = self._slot == len(self._letters) - 1
        hint = b"ROTATE: DONE" if is_last else b"ROTATE: NEXT"
        painter.text_centred(SMALL, hint, painter.height - 6)

    def _sign(self) -> None:
        """What is showing counts, even if the player walks away."""
        self._letters[self._slot] = self.chosen
        initials = "".join([LETTERS[place] for place in self._letters])
        self._initials.sign(self.manager.rules.name, self.keeper.last_game[1], initials)
        self.keeper.save_when_quiet()

    def _paint_slot(self, slot: int, x: int, y: int) -> None:
        """The chosen one is a wheel, with the letters before and after it above and below."""
        painter = self.painter
        if slot == self._slot:
            painter.slab(x - 7, y - 3, 14, 13)
            painter.text_centred(BOLD, LETTERS[self.chosen], y, 0, x)
            painter.text_centred(SMALL, LETTERS[self.chosen - 1], y - 11, 1, x)
            painter.text_centred(SMALL, LETTERS[(self.chosen + 1) % len(LETTERS)], y + 13, 1, x)
        else:
            painter.frame(x - 7, y - 3, 14, 13)
            painter.text_centred(BOLD, LETTERS[self._letters[slot]], y, 1, x)


SCREEN = NameScreen
