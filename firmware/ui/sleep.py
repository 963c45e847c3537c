"""What Standby does with and without the demo player."""

from micropython import const

from firmware.game.phases import OFF
from firmware.ui.screen_task import ScreenTask

PANEL_OFF_MS = const(300_000)


def wake(ui: ScreenTask) -> None:
    """Go back to a paused game, or else to the Menu. The waking press does nothing more."""
    ui.painter.panel.poweron()
    ui.manager.state.enter(OFF)
    ui.show("pause" if ui.previous in ("pause", "controls") else "menu")
