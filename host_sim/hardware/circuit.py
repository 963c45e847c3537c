"""The parts on the bench and the wires between them. The firmware meets it only at the pins."""

from firmware.boards.link_pins import has_link
from firmware.boards.names import BUTTON_NAMES
from host_sim.errors import InputError
from host_sim.hardware.boards import BoardFacts
from host_sim.hardware.clock import Alarm, Clock
from host_sim.hardware.oled_chip import OledChip
from host_sim.hardware.usage import Usage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

IN, OUT, OPEN_DRAIN = 0, 1, 2
PULL_UP, PULL_DOWN = 1, 2
IRQ_FALLING, IRQ_RISING = 4, 8


class Line:
    """One pin of the chip, and what is attached to it."""

    def __init__(self, name: str, clock: "Clock | None" = None) -> None:
        self.name = name
        self.pulled_to: int | None = None  # by a pressed button
        self.analog: int | None = None  # of 65535, from a knob or a joystick
        self.resistor_to = 0  # its level when nothing drives or pulls it
        self._clock = clock or Clock()
        self._net = [self]  # all the pins that are wired together
        self._has_had_wire = False
        self._seen = 0
        self.reset()

    def reset(self) -> None:
        self.function = ""  # "GPIO", "PWM", "I2C" or "SPI", once a program has given it one
        self.mode = IN
        self.pull: int | None = None
        self.output = 0
        self.pwm_hertz = 0
        self.pwm_duty: int | None = None  # of 65535, while the pin belongs to a timer
        self.handler: Callable[[Any], None] | None = None
        self.handler_argument: Any = None
        self.trigger = self.last_edge = 0
        self.hard = False
        self.listener: Any = None  # what has `hear`, as a SerialReceiver does
        self.settle()

    def level(self) -> int:
        if self.mode == OUT:
            return self.output
        # A floating input reads low here, which a button to ground takes for pressed.
        level = 0 if self.pull else self.resistor_to
        for line in self._net:
            if line.mode == OUT or (line.mode == OPEN_DRAIN and not line.output):
                return line.output
            if line.pulled_to is not None:
                return line.pulled_to
            if line.analog is not None:
                return line.analog >> 15
            if line.pull == PULL_UP:
                level = 1
        return level

    def is_alone(self) -> bool:
        """Whether it has never had a wire to another pin, and has no knob."""
        return not self._has_had_wire and self.analog is None

    def pull_to(self, level: "int | None") -> None:
        self.pulled_to = level
        self.settle()

    def connect(self, other: "Line") -> None:
        """Run a wire to another pin, of this board or of any other."""
        if other not in self._net:
            net = self._net + other._net
            for line in net:
                line._net, line._has_had_wire = net, True
            self.settle()

    def disconnect(self) -> None:
        """Pull all wires from this pin."""
        others, self._net = self._net, [self]
        others.remove(self)
        for line in others + self._net:
            line.settle()

    def send(self, byte: int, delay_us: int, baud_rate: int) -> None:
        """A UART's byte, to whatever listens on this wire. It is whole in `delay_us`."""
        for line in self._net:
            if line.listener:
                line.listener.hear(byte, delay_us, baud_rate)

    def settle(self) -> None:
        """Call it after any change, for the edges that this makes to have their effect."""
        for line in self._net:
            level = line.level()
            if level != line._seen:
                line._seen = level
                if line.mode != OUT:
                    line._clock.stirred = True
                edge = IRQ_RISING if level else IRQ_FALLING
                if line.handler and line.trigger & edge:
                    line.last_edge = edge
                    line._clock.interrupt(line.handler, line.handler_argument, line.hard)


class Circuit:
    def __init__(self, board: BoardFacts, wiring: "dict[str, Any]", panel: OledChip) -> None:
        """`wiring` says where the parts really are, with the keys of the firmware's wiring."""
        self.board = board
        self.panel = panel
        self.clock = Clock()
        self.lines = {
            name: Line(name, self.clock) for name in board.pins + list(board.leds.values())
        }
        self.bus_bytes = 0
        self.longest_write = 0
        self.bus_shorted = False
        self.usage = Usage()
        self.neopixels: list[list[int]] = []  # the colours that were last sent
        self.reset_cause = self._next_reset_cause = "PWRON_RESET"  # a constant of `machine`
        self._scrolling = Alarm(0, 0, self._scroll_panel, None)
        self.serial_number = 1  # for `machine.unique_id`
        self._pressed_level = 1 if wiring["active_high"] else 0
        self._wires: dict[str, Line] = {}
        bus_wires = ("sck", "mosi", "dc", "cs") if wiring["bus"] == "spi" else ("scl", "sda")
        link_wires = ("tx", "rx") if has_link(wiring) else ()
        for part in BUTTON_NAMES + bus_wires + link_wires + ("buzzer", "buzzer_enable", "reset"):
            name = board.port_name(wiring.get(part))
            if name:
                self._wires[part] = self.lines[name]
        for axis in ("stick_x", "stick_y"):
            if wiring.get(axis) is not None:
                self.set_analog(wiring[axis], 32768)
        self.hold_sda(False)
        self._reset_changed_us = 0
        self._was_reset = False

    def power_on(self) -> None:
        self.clock.power_on()
        self.panel.power_on()
        self.bus_bytes = 0
        self.usage.clear()
        self.neopixels = []
        self.reset_cause, self._next_reset_cause = self._next_reset_cause, "PWRON_RESET"
        self._reset_changed_us = self.clock.now_us
        self._was_reset = False
        for line in self.lines.values():
            line.reset()

    def reset_chip(self, cause: str) -> None:
        self._next_reset_cause = cause
        self.clock.cut_power()

    def fit_resistor(self, button: str) -> None:
        """So that the button works even if the program sets no pull."""
        if button in self._wires:
            self._wires[button].resistor_to = 1 - self._pressed_level

    def set_button(self, name: str, pressed: bool) -> None:
        if name not in self._wires:
            raise InputError("this wiring leaves no pin for a %s button" % name)
        self._wires[name].pull_to(self._pressed_level if pressed else None)

    def is_pressed(self, name: str) -> bool:
        return name in self._wires and self._wires[name].pulled_to is not None

    def set_analog(self, pin_id: object, reading: int) -> None:
        """Hold a pin at `reading` / 65535 of 3.3 V. `pin_id` is as for `machine.Pin`."""
        name = self.board.port_name(pin_id)
        if name is None or name not in self.board.adc_pins:
            choices = [self.board.label(self.board.pin_id(pin)) for pin in self.board.adc_pins]
            raise InputError("%s has no ADC; choose from %s" % (pin_id, ", ".join(choices)))
        if not 0 <= reading <= 65535:
            raise InputError("a reading is 0 to 65535")
        self.lines[name].analog = reading
        self.lines[name].settle()

    def led_brightness(self) -> int:
        """Of 65535. Where a board has several LEDs, the brightest counts."""
        brightest = 0
        for name in self.board.leds.values():
            line = self.lines[name]
            if line.pwm_duty is not None or line.mode == OUT:
                high = 65535 * line.output if line.pwm_duty is None else line.pwm_duty
                brightest = max(brightest, high if self.board.led_level else 65535 - high)
        return brightest

    def wire(self, part: str) -> "Line | None":
        return self._wires.get(part)

    def buzzer_hertz(self) -> int:
        line, enable = self._wires.get("buzzer"), self._wires.get("buzzer_enable")
        if enable and not enable.level():
            return 0
        return line.pwm_hertz if line and 0 < (line.pwm_duty or 0) < 65535 else 0

    def buzzer_pin_is_low(self) -> bool:
        line = self._wires["buzzer"]
        return line.pwm_duty == 0 if line.pwm_duty is not None else line.level() == 0

    def buzzer_pin_is_high(self) -> bool:
        line = self._wires["buzzer"]
        return line.pwm_duty == 65535 if line.pwm_duty is not None else line.level() == 1

    def hold_sda(self, held: bool) -> None:
        """As a panel does that was cut off in mid-byte. Otherwise its resistor pulls SDA up."""
        self.sda_is_held = held
        if "sda" in self._wires:
            self._wires["sda"].pull_to(0 if held else 1)

    def drive_reset(self, level: int) -> None:
        """The panel's RES pin has changed to this level."""
        now_us = self.clock.now_us
        self._was_reset = bool(level) and now_us - self._reset_changed_us >= self.panel.reset_us
        self._reset_changed_us = now_us
        if not level:
            self.panel.power_on()

    def panel_is_awake(self) -> bool:
        since_reset_us = self.clock.now_us - self._reset_changed_us
        if self.panel.reset_us and not (self._was_reset and since_reset_us >= self.panel.reset_us):
            return False
        reset = self._wires.get("reset")
        held_in_reset = reset is not None and not (reset.mode == OUT and reset.output)
        return self.clock.now_us >= self.panel.ready_us and not held_in_reset

    def spend_on_bus(self, byte_count: int, bits_each: int, hertz: int) -> None:
        self.bus_bytes += byte_count
        self.longest_write = max(self.longest_write, byte_count)
        if self.panel.scroll.is_on:
            self._keep_scrolling()
        self.clock.spend((byte_count * bits_each + 2) * 1_000_000 // hertz)

    def _keep_scrolling(self) -> None:
        """The panel has no clock of its own."""
        event = self._scrolling
        event.period_us = self.panel.scroll.step_us
        if event not in self.clock.events:
            event.due_us = self.clock.now_us + event.period_us
            self.clock.events.append(event)

    def _scroll_panel(self, _: object) -> None:
        if self.panel.scroll.is_on:
            self.panel.scroll.step(self.panel.ram, self.panel.columns)
            self.panel.changes += 1
        else:
            self.clock.events.remove(self._scrolling)
