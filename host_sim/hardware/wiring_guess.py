"""Works out from a program's use of its pins how its author had wired them."""

from firmware.boards.names import BUTTON_NAMES
from host_sim.hardware.circuit import IN, PULL_DOWN, Circuit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BUS_WIRES = {"i2c": ("sda", "scl"), "spi": ("sck", "mosi", "dc", "cs", "reset")}
# A word in a variable's name, and the button whose key suits it.
_BUTTON_WORDS = (("left", "left"), ("right", "right"), ("up", "rotate"), ("down", "soft"))
_BUZZER_WORDS = ("buzz", "beep", "piezo", "speak", "sound", "spk", "tone")


class WiringGuess:
    """What the program has not shown stays as the kit has it. Pins go by their port names."""

    def __init__(self, circuit: Circuit, wiring: "dict[str, Any]", names: "dict[str, str]") -> None:
        self._circuit, self._board, self._usage = circuit, circuit.board, circuit.usage
        self._wiring, self._names = wiring, names
        self.obstacle = ""  # why no config can describe it
        self._bus, self._address = wiring["bus"], circuit.panel.address
        self._active_high = wiring["active_high"]
        self._found: dict[str, str | None] = {}  # by role
        if not circuit.panel.on:
            self._find_panel()
        self._find_buttons()
        self.differs = bool(self._found)
        self._find_buzzer()
        for pin in self._found.values():
            if pin in self._board.reserved:
                self.obstacle = "%s uses %s" % (self._board.reserved[pin], pin)

    def i2c_panel(self) -> "dict[str, Any]":
        """The keys of the wiring that move the panel, if it is on I2C and has to move."""
        if "sda" not in self._found:
            return {}
        pins = {role: self._board.pin_id(str(self._found[role])) for role in _BUS_WIRES["i2c"]}
        return dict(pins, bus="i2c", address=self._address, reset=None)

    def as_config(self) -> str:
        pins = self._with_the_kits()
        lines = ["[panel]", 'bus = "%s"' % self._bus]
        if self._wiring["chip"] != "auto":
            lines.append('chip = "%s"' % self._wiring["chip"])
        if self._bus == "i2c" and self._address != 0x3C:
            lines.append("address = 0x%X" % self._address)
        lines += [self._line(role, pins[role]) for role in _BUS_WIRES[self._bus]]
        lines += ["", "[buttons]", 'active = "%s"' % ("high" if self._active_high else "low")]
        lines += [self._line(role, pins[role]) for role in BUTTON_NAMES if pins[role]]
        lines += ["", "[buzzer]", self._line("pin", pins["buzzer"])]
        return "\n".join(lines) + "\n"

    def _line(self, key: str, pin: "str | None") -> str:
        label = self._board.label(self._board.pin_id(pin)) if pin else "none"
        return '%s = "%s"' % (key, label) + (
            "  # " + self._names[pin] if pin in self._names else ""
        )

    def _kit_pin(self, role: str) -> "str | None":
        return self._board.port_name(self._wiring.get(role))

    def _with_the_kits(self) -> "dict[str, str | None]":
        """A part of the kit gives way if the program has another use for its pin."""
        board, pins = self._board, dict(self._found)
        roles = _BUS_WIRES[self._bus] + BUTTON_NAMES + ("buzzer",)
        for role in roles:
            if role not in pins and self._kit_pin(role) not in pins.values():
                pins[role] = self._kit_pin(role)
        taken = list(pins.values()) + list(board.reserved) + board.inputs_only
        free = [pin for pin in board.pins[4:] if pin not in taken]  # the first have other uses
        free.sort(key=lambda pin: bool(self._circuit.lines[pin].function))
        if self._bus == "i2c" and not (pins.get("sda") and pins.get("scl")):
            pairs = [
                (a, b) for a in free for b in free if a != b and board.i2c_bus(b, a) is not None
            ]
            pins["sda"], pins["scl"] = pair = pairs[0]
            free = [pin for pin in free if pin not in pair]
        for role in roles:
            if not pins.get(role):
                pins[role] = free.pop(0) if role in BUTTON_NAMES[:3] + ("dc",) else None
        return pins

    def _find_panel(self) -> None:
        usage, board = self._usage, self._board
        other_address = 0x3C + 0x3D - self._address
        if other_address in usage.unanswered and self._address not in usage.unanswered:
            self._address = other_address
            self._found.update(sda=self._kit_pin("sda"), scl=self._kit_pin("scl"))
        if usage.i2c:
            sda, scl = usage.i2c
            self._bus = "i2c"
            self._found.update(sda=sda, scl=scl)
            if board.port == "rp2" and board.i2c_bus(scl, sda) is None:
                self.obstacle = "SDA on %s and SCL on %s are not an I2C pair" % usage.i2c
        elif usage.spi:
            self._bus = "spi"
            self._found.update(sck=usage.spi[0], mosi=usage.spi[1])
            # While the bus sends, DC goes both ways, CS is low, and RES is high.
            for role, levels in (("dc", {0, 1}), ("cs", {0}), ("reset", {1})):
                able = sorted([pin for pin in usage.levels if usage.levels[pin] == levels])
                named = [pin for pin in able if role[:2] in self._names.get(pin, "").lower()]
                self._found[role] = named[0] if named else able[0] if len(able) == 1 else None
            if board.spi_bus(*usage.spi) is None:
                self.obstacle = "SCK on %s and MOSI on %s are not an SPI pair" % usage.spi
            if all([self._kit_pin(role) == pin for role, pin in self._found.items()]):
                self._found.clear()

    def _find_buttons(self) -> None:
        circuit, lines = self._circuit, self._circuit.lines
        others = [circuit.wire(role) for role in ("sda", "scl")] if circuit.panel.on else []
        inputs = [
            pin
            for pin in self._usage.inputs
            if lines[pin].mode == IN and lines[pin].function in ("", "GPIO")
            if lines[pin].is_alone()
            and not lines[pin].listener
            and lines[pin] not in others
            and pin not in self._found.values()
        ]
        inputs = inputs[: len(BUTTON_NAMES)]  # no config can name more
        watched = [pin for pin in inputs if pin in self._usage.watched]
        pulls = [lines[pin].pull for pin in watched if lines[pin].pull]
        if pulls:
            self._active_high = 2 * pulls.count(PULL_DOWN) > len(pulls)
        of_kit = [self._kit_pin(role) for role in BUTTON_NAMES]
        of_simulator = [circuit.wire(role) for role in BUTTON_NAMES]  # which has all nine
        is_wired = all([lines[pin] in of_simulator for pin in watched])
        is_wired = is_wired and any([pin in of_kit for pin in watched])
        if watched and not (is_wired and self._active_high == self._wiring["active_high"]):
            self._give_roles(inputs)

    def _give_roles(self, pins: "list[str]") -> None:
        for word, role in _BUTTON_WORDS:
            named = [pin for pin in pins if word in self._names.get(pin, "").lower()]
            if named:
                self._found[role] = named[0]
                pins.remove(named[0])
        for role in BUTTON_NAMES:
            if role not in self._found and self._kit_pin(role) in pins:
                self._found[role] = pin = str(self._kit_pin(role))
                pins.remove(pin)
        for role in BUTTON_NAMES:
            if pins and role not in self._found:
                self._found[role] = pins.pop(0)

    def _find_buzzer(self) -> None:
        """An LED or a servo keeps its frequency, and a tune does not."""
        pitches = self._usage.pitches
        for pin in sorted(pitches) if self._kit_pin("buzzer") not in pitches else ():
            name = self._names.get(pin, "").lower()
            if len(pitches[pin]) > 1 or any([word in name for word in _BUZZER_WORDS]):
                self._found["buzzer"] = pin
                self.differs = self.differs or pin in self._usage.pulsed
