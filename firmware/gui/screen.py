"""The base of every screen."""

from micropython import const

from firmware.gui.button_ids import LEFT, RIGHT, ROTATE, SOFT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from firmware.gui.surroundings import Surroundings


class Screen:
    """Override the hooks that you need. Set `dirty`, and `paint` is called between events.

    A screen is made anew on each visit, and its timers are removed when it is left.
    """

    # True of menus: presses click, a notice shows, and a minute without input is idleness.
    may_sleep = True
    choices: "tuple[bytes | str, ...]" = ()  # the labels that left and right choose from
    program: "Any"  # the program's own objects, if it has handed them to its Gui
    _painted_choice = 0
    _has_moved = False

    def __init__(self, ui: "Surroundings", argument: int) -> None:
        self.navigator = ui.navigator
        self.painter = ui.painter
        self.sound = ui.sound
        self.argument = argument
        self.dirty = False
        self.chosen = 0

    def enter(self) -> None:
        """SCREEN_ENTRY has arrived."""

    def leave(self) -> None:
        """The screen called `navigator.name` is about to be shown."""

    def press(self, button: int) -> None:
        """Unless overridden, left and right choose, and rotate confirms."""
        if button == ROTATE:
            self.confirm()
        elif button == LEFT or button == RIGHT or button == SOFT:
            self.chosen = (self.chosen + (-1 if button == LEFT else 1)) % self.choice_count()
            self._has_moved = True

    def release(self, button: int) -> None:
        """A button has been let go. It may have been pressed on an earlier screen."""

    def back(self) -> None:
        """The optional back button was pressed. `press` does not hear of it."""

    def choice_count(self) -> int:
        return len(self.choices) or 1

    def confirm(self) -> None:
        """Rotate was pressed on choice number `chosen`."""

    def handle(self, signal: int, value: int) -> None:
        """Any other signal to the screen task."""

    def paint(self) -> None:
        """Draw the whole picture on an empty canvas."""

    def paint_move(self, was: int) -> None:
        """Left or right has chosen anew. Override it to repaint only what differs from `was`."""
        self.dirty = True

    def draw(self) -> bool:
        """Bring the picture up to date. Return True to be called again soon."""
        if not (self.dirty or self._has_moved):
            return False
        if not self.dirty:
            self.paint_move(self._painted_choice)
        if self.dirty:
            self.dirty = False
            self.painter.canvas.fill(0)
            self.paint()
        if self.navigator.notice and self.may_sleep:
            self.painter.canvas.fill_rect(0, 0, 128, 13, 0)
            self.painter.title(self.navigator.notice)
        self.painter.panel.refresh()
        self._has_moved = False
        self._painted_choice = self.chosen
        return False
