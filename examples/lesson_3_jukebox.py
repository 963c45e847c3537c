"""Lesson 3: a screen and a tune. Choose a song from a list, and watch it play."""

from firmware.gui.font import SMALL
from firmware.gui.screen import Screen
from firmware.gui.scrolling_list import paint_list
from firmware.gui.signals import SCREEN_FRAME
from firmware.gui.tune import tune
from firmware.system.kit import Kit
from firmware.system.program import run_program

# A note is a pitch and a length in 10 ms. 0 is a rest.
SONGS = (
    ("Scale", "C6:20 D6:20 E6:20 F6:20 G6:20 A6:20 B6:20 C7:40 0:40"),
    ("Twinkle", "C6:30 C6:30 G6:30 G6:30 A6:30 A6:30 G6:60 0:30"),
    ("Siren", "1400:40 1050:40"),
)


class ListScreen(Screen):
    """Every screen lets left and right choose from its `choices`, and rotate confirm."""

    choices = tuple([name for name, _ in SONGS])

    def enter(self) -> None:
        self.chosen = self.argument

    def confirm(self) -> None:
        self.navigator.show("song", self.chosen)

    def paint(self) -> None:
        self.painter.title("Jukebox")
        paint_list(self.painter, self.choices, self.chosen)


class SongScreen(Screen):
    """Its argument is a place in SONGS."""

    def enter(self) -> None:
        self.name, notes = SONGS[self.argument]
        self.frame = 0
        self.sound.music(b"", tune(notes))  # no opening, and then the song over and over
        self.navigator.after(SCREEN_FRAME, 100, 100)

    def leave(self) -> None:
        self.sound.stop_music()

    def press(self, button: int) -> None:
        self.navigator.show("list", self.argument)

    def handle(self, signal: int, value: int) -> None:
        if signal == SCREEN_FRAME:
            self.frame += 1
            self.dirty = True  # `paint` will be called

    def paint(self) -> None:
        self.painter.title(self.name)
        for bar in range(8):
            height = 4 + 4 * abs((self.frame + 3 * bar) % 14 - 7)
            self.painter.canvas.fill_rect(18 + 12 * bar, 50 - height, 8, height, 1)
        self.painter.text_centred(SMALL, "Any button stops it", 57)


def set_up(kit: Kit) -> None:
    kit.add_screens(list=ListScreen, song=SongScreen).navigator.show("list")


run_program(set_up)
