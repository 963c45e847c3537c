"""The screens around the game. The platform does most of their work."""

from program import Program

from firmware.gui.choices import paint_footer
from firmware.gui.font import SMALL
from firmware.gui.initials_screen import InitialsScreen
from firmware.gui.screen import Screen
from firmware.gui.settings_list import Setting, SettingsScreen
from firmware.gui.signals import SCREEN_FRAME
from firmware.gui.top_three_view import paint_top_three


class TitleScreen(Screen):
    program: Program
    choices = ("play", "scores", "settings")  # each is the name of a screen

    def enter(self) -> None:
        self.sound.silence(self.program.sound.value == "off")
        self.frame = 0
        self.navigator.after(SCREEN_FRAME, 200, 200)

    def handle(self, signal: int, value: int) -> None:
        if signal == SCREEN_FRAME:
            self.frame += 1
            self.dirty = True

    def confirm(self) -> None:
        self.navigator.show(self.choices[self.chosen])

    def paint(self) -> None:
        painter, program = self.painter, self.program
        painter.title("Meteors")
        for x, y in ((10, 16), (30, 26), (90, 23), (109, 15)):
            program.rock.draw(painter, x, y, self.frame + x)
        painter.text_centred(SMALL, "Best %d" % program.top_three.best(), 16)
        program.ship.draw(painter, 60, 29, self.frame)
        painter.text_centred(SMALL, "Left, right: fly   Rotate: fire", 45)
        paint_footer(painter, self.choices, self.chosen)


class SignScreen(InitialsScreen):
    """Its argument is the rank of the last game."""

    program: Program

    def enter(self) -> None:
        self.ask(self.program.top_three.last_initials, self.argument, self.program.rules.score)

    def done(self, initials: str) -> None:
        self.program.top_three.sign(self.argument, initials)
        self.navigator.show("scores")


class ScoresScreen(Screen):
    program: Program
    choices = ("back",)

    def confirm(self) -> None:
        self.navigator.show("title")

    def paint(self) -> None:
        top_three = self.program.top_three
        self.painter.title("Top three")
        paint_top_three(self.painter, top_three.results, top_three.owners)
        paint_footer(self.painter, self.choices, self.chosen)


class OptionsScreen(SettingsScreen):
    program: Program

    def enter(self) -> None:
        self.offer(self.program.level, self.program.sound)

    def changed(self, setting: Setting) -> None:
        self.sound.silence(self.program.sound.value == "off")
