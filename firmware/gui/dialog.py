"""A question with two answers."""

from firmware.gui.choices import paint_footer
from firmware.gui.font import BOLD, SMALL
from firmware.gui.screen import Screen


class Dialog(Screen):
    """Set `title`, and override `lines` and `answer`. It opens on no, the harmless choice."""

    title: "bytes | str" = b"SURE?"
    choices = (b"NO", b"YES")

    def lines(self) -> "tuple[bytes | str, bytes | str, bytes | str]":
        """The question. Its middle line is bold."""
        return b"", b"", b""

    def answer(self, yes: bool) -> None:
        """Act on it, and show another screen."""

    def confirm(self) -> None:
        self.answer(self.chosen == 1)

    def back(self) -> None:
        self.answer(False)

    def paint(self) -> None:
        painter = self.painter
        above, subject, below = self.lines()
        painter.title(self.title)
        y = 34 if painter.upright else 18
        painter.text_centred(SMALL, above, y)
        painter.text_centred(BOLD, subject, y + 9)
        painter.text_centred(SMALL, below, y + 20)
        paint_footer(painter, self.choices, self.chosen)

    def paint_move(self, was: int) -> None:
        paint_footer(self.painter, self.choices, self.chosen, was)
