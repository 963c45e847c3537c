"""Whether a wiring leaves the link its pins. A config may have given them to another part."""

from firmware.boards.names import BUTTON_NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PARTS = ("buzzer", "buzzer_enable", "reset", "stick_x", "stick_y")
_BUSES = {"i2c": ("scl", "sda"), "spi": ("sck", "mosi", "miso", "dc", "cs")}


def has_link(wiring: "dict[str, Any]") -> bool:
    taken = [wiring.get(role) for role in BUTTON_NAMES + _PARTS + _BUSES[wiring["bus"]]]
    return wiring.get("uart") is not None and not (wiring["tx"] in taken or wiring["rx"] in taken)
