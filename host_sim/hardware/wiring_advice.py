"""Tells a program's author, once, that it uses other pins or parts than the kit has."""

from firmware.boards.names import BUTTON_NAMES
from host_sim.hardware.circuit import Circuit
from host_sim.hardware.clock import Alarm
from host_sim.hardware.wiring_guess import WiringGuess

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_SETTLING_US = 1_000_000  # for the program to set up the rest of its parts
_ESP32_I2C = (21, 22)


class WiringAdvice:
    def __init__(
        self,
        circuit: Circuit,
        wiring: "dict[str, Any]",
        pin_names: "Callable[[], dict[str, str]]",
        console: "Callable[[str], object]",
    ) -> None:
        """`wiring` is that of a real kit. `pin_names` gives the program's own, by port name."""
        self._circuit, self._board, self._wiring = circuit, circuit.board, wiring
        self._pin_names, self._console = pin_names, console
        self._said: set[str] = set()
        self.has_options = True  # the web page has none, so there the program has to change
        self._later = Alarm(0, 0, lambda _: self.give(), None)
        # Runs the program aside with these changes to the wiring, and returns that run's guess.
        self.rehearse: Callable[[dict[str, Any]], WiringGuess] | None = None
        circuit.usage.is_wanted, circuit.usage.on_change = True, self._plan

    def give(self) -> None:
        for topic in (self._about_pins, self._about_parts):
            text = "" if topic.__name__ in self._said else topic()
            if text:
                self._said.add(topic.__name__)
                self._console(text + "\n")

    def guess(self) -> WiringGuess:
        return WiringGuess(self._circuit, self._wiring, self._pin_names())

    def _plan(self) -> None:
        clock = self._circuit.clock
        if self._later not in clock.events:
            self._later.due_us = clock.now_us + _SETTLING_US
            clock.events.append(self._later)

    def _about_pins(self) -> str:
        guess = self.guess()
        other_board = self._board_meant()
        if self.rehearse and guess.i2c_panel() and not (guess.obstacle or other_board):
            guess = self.rehearse(guess.i2c_panel())  # it may have stopped before its buttons
        if other_board and self.has_options:
            advice = "It seems to be written for another board. Try --board %s." % other_board
        elif not (other_board or guess.differs or self.guess().differs):
            return ""
        elif not self.has_options:
            advice = "Change the program's pins to these."
        elif guess.obstacle:
            advice = "No config fits the program: %s. Change its pins." % guess.obstacle
            if self._board.port == "rp2":
                advice += "\nOr is it for an ESP32, where any pins will do? Try --board esp32."
            elif self._board.name == "esp32":
                advice += "\nOr is it for another ESP32? Try --board esp32-s3 or esp32-c3."
        else:
            advice = "Change the program's pins, or save these lines and name them with --config:"
            advice += "\n\n" + guess.as_config()
        return "\nThis program uses other pins than the kit has.\n%s\n%s" % (self._kit(), advice)

    def _board_meant(self) -> str:
        usage, board = self._circuit.usage, self._board
        if usage.absent_pin in range(40, 49):
            return "esp32-s3"
        is_usual_bus = usage.i2c == tuple([board.label(pin) for pin in _ESP32_I2C])
        is_meant = (board.port == "rp2" and is_usual_bus) or usage.absent_pin in range(32, 40)
        return "esp32" if is_meant or usage.has_esp32_call else ""

    def _kit(self) -> str:
        wiring = self._wiring
        wires = ("sck", "mosi", "dc", "cs", "reset") if wiring["bus"] == "spi" else ("sda", "scl")
        rail = "3V3" if wiring["active_high"] else "GND"
        return "  Panel:   %s, at address 0x%X\n  Buttons: %s, each to %s\n  Buzzer:  %s" % (
            self._places(wires), self._circuit.panel.address,
            self._places(BUTTON_NAMES), rail,
            self._board.label(wiring.get("buzzer")),
        )  # fmt: skip

    def _places(self, roles: "tuple[str, ...]") -> str:
        label, wiring = self._board.label, self._wiring
        wired = [role for role in roles if wiring.get(role) is not None]
        return ", ".join(["%s on %s" % (role, label(wiring[role])) for role in wired])

    def _about_parts(self) -> str:
        panel = self._circuit.panel
        strangers = sorted(self._circuit.usage.unanswered - {0x3C, 0x3D})
        if 0 < len(strangers) < 8:  # more are a scan of the bus
            return (
                "Nothing answers at the I2C address 0x%02X. The kit has only the OLED there; "
                "sensors and other panels are not modelled." % strangers[0]
            )
        if panel.on and self._circuit.usage.i2c:
            return (
                "Nothing is wired to the I2C bus on %s and %s. The kit has one OLED; "
                "sensors and other panels are not modelled." % self._circuit.usage.i2c
            )
        if self._circuit.usage.too_slow_hertz:
            return (
                "At %d Hz that transfer outlasts the I2C timeout, on a board too. "
                "Try freq=400000." % self._circuit.usage.too_slow_hertz
            )
        if panel.has_heard_sh1107 and panel.chip != "sh1107":
            return "The program is for an SH1107, so try --panel sh1107."
        if panel.on and panel.rows < 64:
            return (
                "The program sets up a panel of %d rows. The kit's is 128x64, "
                "and other panels are not modelled." % panel.rows
            )
        if panel.on and not panel.pump and panel.chip == "ssd1306":
            option = " If the program is for another chip, try --panel sh1106 or ssd1309."
            return "The panel stays dark, since its charge pump is off." + option * self.has_options
        return ""
