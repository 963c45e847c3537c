"""The parts on the bench and the wires between them. The firmware meets it only at the pins."""

from firmware.boards.names import BUTTON_NAMES
from host_sim.boards import BoardFacts
from host_sim.clock import Clock
from host_sim.oled_chip import OledChip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

IN, OUT = 0, 1
PULL_UP, PULL_DOWN = 1, 2
IRQ_FALLING, IRQ_RISING = 4, 8


class Line:
    """One pin of the chip, and what is attached to it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.pulled_to: int | None = None  # by a pressed button
        self.reset()

    def reset(self) -> None:
        self.mode = IN
        self.pull: int | None = None
        self.output = 0
        self.pwm_hertz = 0
        self.pwm_duty: int | None = None  # of 65535, while the pin belongs to a timer
        self.handler: Callable[[Any], None] | None = None
        self.handler_argument: Any = None
        self.trigger = 0

    def level(self) -> int:
        if self.mode == OUT:
            return self.output
        if self.pulled_to is not None:
            return self.pulled_to
        # A floating input reads low here, which a button to ground takes for pressed.
        return 1 if self.pull == PULL_UP else 0

    def pull_to(self, level: "int | None") -> None:
        before = self.level()
        self.pulled_to = level
        if self.handler and self.level() != before:
            if self.trigger & (IRQ_FALLING if before else IRQ_RISING):
                self.handler(self.handler_argument)


class Circuit:
    def __init__(self, board: BoardFacts, wiring: "dict[str, Any]", panel: OledChip) -> None:
        """`wiring` says where the parts really are, with the keys of the firmware's wiring."""
        self.board = board
        self.panel = panel
        self.clock = Clock()
        self.lines = {name: Line(name) for name in board.pins}
        self.bus_bytes = 0
        self.longest_write = 0
        self.bus_shorted = False
        self._pressed_level = 1 if wiring["active_high"] else 0
        self._wires: dict[str, Line] = {}
        bus_wires = ("sck", "mosi", "dc", "cs") if wiring["bus"] == "spi" else ("scl", "sda")
        for part in BUTTON_NAMES + bus_wires + ("buzzer", "reset"):
            name = board.port_name(wiring.get(part))
            if name:
                self._wires[part] = self.lines[name]

    def power_on(self) -> None:
        self.clock.power_on()
        self.panel.power_on()
        self.bus_bytes = 0
        for line in self.lines.values():
            line.reset()

    def set_button(self, name: str, pressed: bool) -> None:
        self._wires[name].pull_to(self._pressed_level if pressed else None)

    def is_pressed(self, name: str) -> bool:
        return self._wires[name].pulled_to is not None

    def wire(self, part: str) -> "Line | None":
        return self._wires.get(part)

    def buzzer_hertz(self) -> int:
        line = self._wires.get("buzzer")
        return line.pwm_hertz if line and 0 < (line.pwm_duty or 0) < 65535 else 0

    def buzzer_pin_is_low(self) -> bool:
        line = self._wires["buzzer"]
        return line.pwm_duty == 0 if line.pwm_duty is not None else line.level() == 0

    def panel_is_awake(self) -> bool:
        reset = self._wires.get("reset")
        held_in_reset = reset is not None and not (reset.mode == OUT and reset.output)
        return self.clock.now_us >= self.panel.ready_us and not held_in_reset

    def spend_on_bus(self, byte_count: int, bits_each: int, hertz: int) -> None:
        self.bus_bytes += byte_count
        self.longest_write = max(self.longest_write, byte_count)
        self.clock.spend((byte_count * bits_each + 2) * 1_000_000 // hertz)
