"""Makes signals of what the buttons do."""

from firmware.drivers.buttons import Buttons
from firmware.gui.signals import BUTTON_PRESSED, BUTTON_RELEASED
from firmware.kernel.kernel import Kernel
from firmware.kernel.source import NOTHING_DUE, Source


class ButtonSource(Source):
    def __init__(self, kernel: Kernel, buttons: Buttons, task: int) -> None:
        self._kernel = kernel
        self._buttons = buttons
        self.tasks = [task]  # each of them hears of every press
        self._report = self.report  # taking a bound method allocates, so do it once

    def poll(self) -> None:
        self._buttons.poll(self._report)

    def wait_ms(self) -> int:
        buttons = self._buttons
        if buttons.edges:
            return 0
        return 1 if buttons.opening or buttons.polled else NOTHING_DUE

    def report(self, button: int, pressed: bool) -> None:
        for task in self.tasks:
            if pressed:
                self._kernel.post_input(task, BUTTON_PRESSED, button)
            else:  # never dropped, or the button would seem held for ever
                self._kernel.post(task, BUTTON_RELEASED, button)
