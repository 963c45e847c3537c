"""What the PC can know about a board: its pins, its buses and its room.

A pin's *port name* is the chip's own: GP5 on rp2, PB6 on STM32, GPIO5 on ESP32.
"""

# The timer and channel that give a pin PWM, on the F4 and the L4 alike.
STM32_TIMERS = {
    "PA0": (2, 1), "PA1": (2, 2), "PA2": (2, 3), "PA3": (2, 4), "PA5": (2, 1), "PA6": (3, 1),
    "PA7": (3, 2), "PA8": (1, 1), "PA9": (1, 2), "PA10": (1, 3), "PA15": (2, 1), "PB0": (3, 3),
    "PB1": (3, 4), "PB3": (2, 2), "PB4": (3, 1), "PB5": (3, 2), "PB6": (4, 1), "PB7": (4, 2),
    "PB8": (4, 3), "PB9": (4, 4), "PB10": (2, 3), "PB11": (2, 4), "PC6": (3, 1), "PC7": (3, 2),
    "PC8": (3, 3), "PC9": (3, 4),
}  # fmt: skip
_ADC_PINS = "GP26 GP27 GP28 GP29 PB0 PB1 PA0 PA1 PA2 PA3 PA4 PA5 PA6 PA7 PC0 PC1 PC2 PC3 PC4 PC5"

# As mpy-cross calls them, by a part of the name that a board gives itself. The first that fits.
_ARCHITECTURES = (
    ("RP2040", "armv6m"),
    ("-C3", "rv32imc"),
    ("ESP32", "xtensawin"),
    ("", "armv7emsp"),
)


class BoardFacts:
    def __init__(
        self,
        name: str,
        machine: str,
        room_kib: int,
        pins: "list[str]",
        usual_spi: str,
        *,
        labels: "dict[str, str] | None" = None,
        reserved: "dict[str, str] | None" = None,
        i2c: "dict[int, tuple[str, str]] | None" = None,
        spi: "dict[int, tuple[str, str, str]] | None" = None,
        has_usb: bool = True,
        oldest: "tuple[int, int]" = (1, 22),
        leds: "dict[str, str] | None" = None,
        led_level: int = 1,
        heap_kib: int = 85,
        profile: str = "",
        adc_pins: "list[str] | None" = None,
        inputs_only: "list[str] | None" = None,
    ) -> None:
        """`usual_spi` is where an SPI panel's SCK, MOSI, DC, CS and RES go unless told otherwise.

        `i2c` gives SCL and SDA, and `spi` SCK, MOSI and MISO, for ports that fix them.
        `leds` gives the pin of each LED by its name, and `led_level` lights it.
        `profile` is the module in firmware/boards, if that is not named after the board.
        `inputs_only` are pins that have neither a driver nor a pull resistor.
        """
        self.usual_spi = usual_spi.split()
        self.name = name
        self.module = profile or name.replace("-", "_")
        self.machine = machine
        self.port = "stm32" if "STM32" in machine else "esp32" if "ESP32" in machine else "rp2"
        self._prefix = "GPIO" if self.port == "esp32" else "GP"
        self.architecture = [name for chip, name in _ARCHITECTURES if chip in machine][0]
        self.room = room_kib * 1024
        self.heap = heap_kib * 1024
        self.cluster = 512 if self.port == "stm32" else 4096
        self.pins = pins
        self.labels = labels or {}
        self.reserved = reserved or {}
        self.i2c = i2c or {}
        self.spi = spi or {}
        self.has_usb = has_usb
        self.oldest = oldest
        self.leds = leds or {}
        self.led_level = led_level
        self.adc_pins = adc_pins or [pin for pin in _ADC_PINS.split() if pin in pins]
        self.inputs_only = inputs_only or []

    def has_drive(self) -> bool:
        """Whether a fresh one shows its files to the PC, as a USB drive."""
        return self.port == "stm32" and self.has_usb

    def port_name(self, pin_id: object) -> "str | None":
        """The pin that `machine.Pin(pin_id)` gives on this board, if any."""
        if self.port != "stm32" and isinstance(pin_id, int):
            name = self.label(pin_id)
        elif self.port == "rp2":
            name = str(pin_id)
        elif self.port == "stm32" and isinstance(pin_id, str):
            name = self.labels.get(pin_id, "P" + pin_id)  # the board's own names win
        else:
            return None
        return name if name in self.pins else None

    def pin_id(self, port_name: str) -> "int | str":
        """How `machine.Pin` knows that pin: by the name printed on the board, if it has one."""
        if self.port != "stm32":
            return int(port_name[len(self._prefix) :])
        labels = [label for label, name in self.labels.items() if name == port_name]
        return min(labels, key=lambda label: label[0] == "P") if labels else port_name[1:]

    def label(self, pin_id: object) -> str:
        return self._prefix + str(pin_id) if isinstance(pin_id, int) else str(pin_id)

    def i2c_bus(self, scl: str, sda: str) -> "int | None":
        """The hardware bus that these two pins can be."""
        if self.port == "esp32":  # any pin can be switched to any bus
            return 0
        if self.port == "rp2":
            clock, data = int(scl[2:]), int(sda[2:])
            return clock >> 1 & 1 if clock & 3 == (data & 3) + 1 and clock & 1 else None
        return ([bus for bus, pins in self.i2c.items() if pins == (scl, sda)] + [None])[0]

    def spi_bus(self, sck: str, mosi: str) -> "int | None":
        if self.port == "esp32":
            return 1
        if self.port == "rp2":
            clock, data = int(sck[2:]), int(mosi[2:])
            return clock >> 3 & 1 if clock & 3 == 2 and data & 11 == clock & 11 | 1 else None
        return ([bus for bus, pins in self.spi.items() if pins[:2] == (sck, mosi)] + [None])[0]

    def miso_pins(self, bus: int, sck: str) -> "list[str]":
        """The nearest to SCK first."""
        if self.port == "rp2":
            pins = [pin for pin in self.pins if int(pin[2:]) & 11 == bus << 3]
            return sorted(pins, key=lambda pin: abs(int(pin[2:]) - int(sck[2:]) + 2))
        return [self.spi[bus][2]]
