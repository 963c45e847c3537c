"""Asks for three initials: left and right change a letter, and rotate goes on."""

from micropython import const

from firmware.gui.button_ids import LEFT, RIGHT, SOFT
from firmware.gui.font import BOLD, SMALL
from firmware.gui.initials_letters import LETTERS
from firmware.gui.medals import MEDAL_1, MEDAL_2, MEDAL_3
from firmware.gui.screen import Screen
from firmware.gui.signals import SCREEN_FRAME

_REPEAT_DELAY_MS = const(400)
_REPEAT_MS = const(110)
_SLOT_PITCH = const(18)


class InitialsScreen(Screen):
    """Call `ask` in `enter`, and override `done`.

    `chosen` is the place in LETTERS of the letter that is being changed.
    """

    def ask(self, initials: str, rank: int, result: "bytes | str | int") -> None:
        """Begin with these initials. The result shows beside them, with the medal of its rank."""
        self._letters = [LETTERS.index(letter) for letter in initials]
        self._rank = rank
        self._result = str(result) if isinstance(result, int) else result
        self._slot = 0
        self.chosen = self._letters[0]

    def changed(self, initials: str) -> None:
        """A letter has been changed."""

    def done(self, initials: str) -> None:
        """The last letter has been confirmed. Show another screen."""

    def initials(self) -> str:
        self._letters[self._slot] = self.chosen
        return "".join([LETTERS[place] for place in self._letters])

    def choice_count(self) -> int:
        return len(LETTERS)

    def press(self, button: int) -> None:
        self.navigator.cancel(SCREEN_FRAME)
        if button in (LEFT, RIGHT, SOFT):
            self._held = button
            self.navigator.after(SCREEN_FRAME, _REPEAT_DELAY_MS, _REPEAT_MS)
            self._turn_wheel()
        else:
            super().press(button)

    def release(self, button: int) -> None:
        self.navigator.cancel(SCREEN_FRAME)

    def handle(self, signal: int, value: int) -> None:
        if signal == SCREEN_FRAME:
            self._turn_wheel()

    def back(self) -> None:
        self.done(self.initials())

    def confirm(self) -> None:
        if self._slot == len(self._letters) - 1:
            self.done(self.initials())
        else:
            self._slot += 1
            self.chosen = self._letters[self._slot]
            self.dirty = True

    def paint(self) -> None:
        painter = self.painter
        painter.title(b"INITIALS")
        centre, y = (32, 70) if painter.upright else (96, 29)
        left, top = (32, 18) if painter.upright else (32, 19)
        if self._rank:
            painter.bitmap((MEDAL_1, MEDAL_2, MEDAL_3)[self._rank - 1], left - 5, top)
            painter.text_centred(
                painter.font_for(self._result, 62), self._result, top + 17, 1, left
            )
        else:
            painter.text_centred(SMALL, b"FOR YOUR", top + 7, 1, left)
            painter.text_centred(SMALL, b"NEXT RESULT", top + 15, 1, left)
        for slot in range(len(self._letters)):
            self._paint_slot(slot, centre + (slot - 1) * _SLOT_PITCH, y)
        is_last = self._slot == len(self._letters) - 1
        hint = b"ROTATE: DONE" if is_last else b"ROTATE: NEXT"
        painter.text_centred(SMALL, hint, painter.height - 6)

    def _turn_wheel(self) -> None:
        super().press(self._held)
        self.changed(self.initials())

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
