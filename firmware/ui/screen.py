"""The base of every screen."""

from micropython import const

from firmware.ui.button_ids import LEFT, RIGHT, ROTATE, SOFT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.ui.screen_task import ScreenTask

# Game and Charts take a place in RULE_SETS as their argument, or one of these.
CHOSEN_RULES = const(-1)
PAUSED_GAME = const(-2)  # the one that the manager holds


class Screen:
    """Override the hooks that you need. Set `dirty`, and `paint` is called between events.

    A screen is made anew on each visit, and its timers are removed when it is left.
    """

    # Whether a minute without input leads to Standby.
    may_sleep = True

    def __init__(self, ui: "ScreenTask", argument: int) -> None:
        self.ui = ui
        self.argument = argument
        self.painter = ui.painter
        self.saves = ui.saves
        self.dirty = False
        self.chosen = 0

    def enter(self) -> None:
        """SCREEN_ENTRY has arrived."""

    def leave(self) -> None:
        """The screen called `ui.name` is about to be shown."""

    def press(self, button: int) -> None:
        """Unless overridden, left and right choose, and rotate confirms."""
        if button == ROTATE:
            self.confirm()
        elif button == LEFT or button == RIGHT or button == SOFT:
            self.chosen = (self.chosen + (-1 if button == LEFT else 1)) % self.choice_count()
            self.dirty = True

    def release(self, button: int) -> None:
        """A button has been let go. It may have been pressed on an earlier screen."""

    def choice_count(self) -> int:
        return 1

    def confirm(self) -> None:
        """Rotate was pressed on choice number `chosen`."""

    def handle(self, signal: int, value: int) -> None:
        """Any other signal to the screen task."""

    def paint(self) -> None:
        """Draw the whole picture on an empty canvas."""

    def draw(self) -> bool:
        """Bring the picture up to date. Return True to be called again soon."""
        if self.dirty:
            self.dirty = False
            self.painter.canvas.fill(0)
            self.paint()
            if self.ui.not_saved and self.may_sleep:
                self.painter.canvas.fill_rect(0, 0, 128, 13, 0)
                self.painter.title(b"NOT SAVED")
            self.painter.panel.refresh()
        return False
