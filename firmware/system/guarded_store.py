"""Writes to flash with care for the person at the buttons."""

from micropython import const

from firmware.drivers.save_store import SaveStore
from firmware.gui.painter import Painter
from firmware.system.hardware import Hardware

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable


class GuardedStore:
    """The CPU stands still while flash is written, and some chips must not lose power then."""

    def __init__(self, store: SaveStore, hardware: Hardware, painter: Painter) -> None:
        self._store = store
        self._hardware = hardware
        self._painter = painter
        self.load = store.load
        self.would_erase = store.would_erase
        self.needs_tidying = store.needs_tidying

    def save(self, payload: bytes) -> bool:
        return self._write(self._store.save, payload, self._store.would_erase(len(payload)))

    def tidy(self, payload: bytes) -> bool:
        return self._write(self._store.tidy, payload, True)

    def _write(self, write: "Callable[[bytes], bool]", payload: bytes, erases: bool) -> bool:
        self._hardware.buzzer.tone(0)  # or a note would drone on
        try:
            if erases:
                from firmware.system.power_sign import behind_power_sign

                return behind_power_sign(self._hardware.oled, self._painter, write, payload)
            return write(payload)
        finally:
            self._hardware.buttons.catch_up()
