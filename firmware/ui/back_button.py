"""What the back button does, on a board that has one. An optional part."""

from firmware.gui.button_ids import PAUSE_BUTTON
from firmware.gui.screen import Screen

# Where it leads, if not to the Menu. With "", it does what the pause button does.
_PARENTS = {
    "menu": "",
    "pause": "",
    "controls": "pause",
    "field_size": "setting",
    "help": "setting",
    "dial": "mode",
}


def go_back_from(screen: Screen) -> None:
    parent = _PARENTS.get(screen.navigator.name, "menu")
    if parent and screen.may_sleep:
        screen.navigator.show(parent, screen.argument)
    else:
        screen.press(PAUSE_BUTTON)
