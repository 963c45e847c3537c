"""What Standby does with and without the demo player."""

from micropython import const

from firmware.ui.context import Context

PANEL_OFF_MS = const(300_000)


def wake(ui: Context) -> None:
    """Go back to a paused game, or else to the Menu. The waking press does nothing more."""
    ui.painter.panel.poweron()
    ui.game.quit()
    ui.navigator.show("pause" if ui.navigator.previous in ("pause", "controls") else "menu")
