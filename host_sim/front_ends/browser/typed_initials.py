"""Lets a keyboard type initials, where three buttons have to turn a wheel."""

from host_sim.scripting.probe import Probe
from host_sim.simulator import Simulator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MODULE = "firmware.gui.initials_screen"


class TypedInitials:
    def __init__(self, simulator: Simulator, probe: Probe) -> None:
        self._simulator = simulator
        self._probe = probe

    def screen(self) -> "Any":
        """The InitialsScreen that is showing, or None."""
        module = self._simulator.loader.modules.get(_MODULE)
        if not hasattr(module, "InitialsScreen"):
            return None
        app, own = self._probe.app(), self._simulator.own
        gui = app.ui if app else own and own.gui()
        screen = gui and gui.navigator.current
        return screen if isinstance(screen, module.InitialsScreen) else None

    def take(self, key: str) -> bool:
        """Return whether the key was for the initials. The last letter waits for Enter."""
        screen = self.screen()
        if not screen:
            return False
        letters = self._simulator.loader.modules[_MODULE].LETTERS
        if key == "backspace":
            self._go_to(screen, screen._slot - 1)
        elif len(key) == 1 and key.upper() in letters:
            screen.chosen = letters.index(key.upper())
            screen.changed(screen.initials())
            self._go_to(screen, screen._slot + 1)
        else:
            return False
        return True

    def _go_to(self, screen: "Any", slot: int) -> None:
        initials = screen.initials()
        screen._slot = max(min(slot, len(initials) - 1), 0)
        screen.chosen = screen._letters[screen._slot]
        screen.dirty = True
        signals = self._simulator.loader.load("firmware.gui.signals")
        screen.navigator.after(signals.BUTTON_RELEASED, 0)  # the loop draws only after a signal
