"""What the PC knows about each board: its pins, its buses and its room.

The stand-ins refuse by these tables, and `--config` is checked against them.
A pin's *port name* is the chip's own: GP5 on rp2, PB6 on STM32.
"""

from host_sim.errors import InputError


def _pairs(text: str) -> "dict[str, str]":
    return {pair.split("=")[0]: pair.split("=")[1] for pair in text.split()}


def _port_pins(letter: str, numbers: "list[int] | range") -> "list[str]":
    return ["P%s%d" % (letter, number) for number in numbers]


# The timer and channel that give a pin PWM, on the F4 and the L4 alike.
STM32_TIMERS = {
    "PA0": (2, 1), "PA1": (2, 2), "PA2": (2, 3), "PA3": (2, 4), "PA5": (2, 1), "PA6": (3, 1),
    "PA7": (3, 2), "PA8": (1, 1), "PA9": (1, 2), "PA10": (1, 3), "PA15": (2, 1), "PB0": (3, 3),
    "PB1": (3, 4), "PB3": (2, 2), "PB4": (3, 1), "PB5": (3, 2), "PB6": (4, 1), "PB7": (4, 2),
    "PB8": (4, 3), "PB9": (4, 4), "PB10": (2, 3), "PB11": (2, 4), "PC6": (3, 1), "PC7": (3, 2),
    "PC8": (3, 3), "PC9": (3, 4),
}  # fmt: skip
_ADC_PINS = ["GP26", "GP27", "GP28", "GP29", "PB0", "PB1"]
_ADC_PINS += _port_pins("A", range(8)) + _port_pins("C", range(6))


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
    ) -> None:
        """`usual_spi` is where an SPI panel's SCK, MOSI, DC, CS and RES go unless told otherwise.

        `i2c` gives SCL and SDA, and `spi` SCK, MOSI and MISO, for ports that fix them.
        `leds` gives the pin of each LED by its name, and `led_level` lights it.
        """
        self.usual_spi = usual_spi.split()
        self.name = name
        self.module = name.replace("-", "_")
        self.machine = machine
        self.port = "stm32" if "STM32" in machine else "rp2"
        self.room = room_kib * 1024
        self.heap = (85 if self.port == "stm32" else 232) * 1024  # the least of its kind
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
        self.adc_pins = [pin for pin in _ADC_PINS if pin in pins]  # on rp2, by channel

    def port_name(self, pin_id: object) -> "str | None":
        """The pin that `machine.Pin(pin_id)` gives on this board, if any."""
        if self.port == "rp2":
            name = "GP%d" % pin_id if isinstance(pin_id, int) else pin_id
        elif isinstance(pin_id, str):
            name = self.labels.get(pin_id, "P" + pin_id)  # the board's own names win
        else:
            return None
        return str(name) if name in self.pins else None

    def pin_id(self, port_name: str) -> "int | str":
        """How `machine.Pin` knows that pin: by the name printed on the board, if it has one."""
        if self.port == "rp2":
            return int(port_name[2:])
        labels = [label for label, name in self.labels.items() if name == port_name]
        return min(labels, key=lambda label: label[0] == "P") if labels else port_name[1:]

    def label(self, pin_id: object) -> str:
        return "GP%d" % pin_id if isinstance(pin_id, int) else str(pin_id)

    def i2c_bus(self, scl: str, sda: str) -> "int | None":
        """The hardware bus that these two pins can be."""
        if self.port == "rp2":
            clock, data = int(scl[2:]), int(sda[2:])
            return clock >> 1 & 1 if clock & 3 == (data & 3) + 1 and clock & 1 else None
        return ([bus for bus, pins in self.i2c.items() if pins == (scl, sda)] + [None])[0]

    def spi_bus(self, sck: str, mosi: str) -> "int | None":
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


_A = _port_pins("A", list(range(13)) + [15])
_B = _port_pins("B", range(16))
_B_OF_F411 = [pin for pin in _B if pin != "PB11"]
_C = _port_pins("C", range(16))
_SPI_A, _SPI_B, _SPI_C = ("PA5", "PA7", "PA6"), ("PB13", "PB15", "PB14"), ("PB3", "PB5", "PB4")
_USB = {"PA11": "USB", "PA12": "USB"}
_CRYSTAL = {"PC14": "the clock crystal", "PC15": "the clock crystal"}
_PYBOARD = _pairs(
    "X1=PA0 X2=PA1 X3=PA2 X4=PA3 X5=PA4 X6=PA5 X7=PA6 X8=PA7 X9=PB6 X10=PB7 X11=PC4 X12=PC5 "
    "X17=PB3 X18=PC13 X19=PC0 X20=PC1 X21=PC2 X22=PC3 Y1=PC6 Y2=PC7 Y3=PB8 Y4=PB9 Y5=PB12 "
    "Y6=PB13 Y7=PB14 Y8=PB15 Y9=PB10 Y10=PB11 Y11=PB0 Y12=PB1"
)
_ARDUINO_HEADER = _pairs(
    "D0=PA3 D1=PA2 D2=PA10 D3=PB3 D4=PB5 D5=PB4 D6=PB10 D7=PA8 D8=PA9 D9=PC7 D10=PB6 D11=PA7 "
    "D12=PA6 D13=PA5 D14=PB9 D15=PB8 A0=PA0 A1=PA1 A2=PA4 A3=PB0 A4=PC1 A5=PC0"
)


def _nucleo(
    name: str,
    machine: str,
    room_kib: int,
    pins: "list[str]",
    usual_spi: str,
    i2c: "dict[int, tuple[str, str]]",
    spi: "dict[int, tuple[str, str, str]]",
    has_usb: bool,
) -> BoardFacts:
    labels = {pin: pin for pin in pins}
    labels.update(_ARDUINO_HEADER)
    reserved = {"PA2": "the serial console", "PA3": "the serial console"}
    reserved.update(_CRYSTAL)
    return BoardFacts(
        name, machine, room_kib, pins, usual_spi,
        labels=labels, reserved=reserved, i2c=i2c, spi=spi, has_usb=has_usb,
        leds=_pairs("LED_GREEN=PA5 LED_ORANGE=PA5 LED_RED=PA5"),
    )  # fmt: skip


# fmt: off
BOARDS = (
    BoardFacts(
        "pico", "Raspberry Pi Pico with RP2040", 1408, ["GP%d" % n for n in range(30)],
        "GP18 GP19 GP20 GP17 GP21",
        reserved={"GP%d" % n: "the board itself" for n in (23, 24, 25, 29)}, leds={"LED": "GP25"},
    ),
    BoardFacts(
        "pyboard", "PYBv1.1 with STM32F405RG", 95, sorted(_PYBOARD.values()),
        "PA5 PA7 PA4 PA3 PC4", labels=_PYBOARD,
        i2c={1: ("PB6", "PB7"), 2: ("PB10", "PB11")}, spi={1: _SPI_A, 2: _SPI_B},
        leds=_pairs("LED_RED=PA13 LED_GREEN=PA14 LED_YELLOW=PA15 LED_BLUE=PB4"),
    ),
    BoardFacts(
        "blackpill", "WEACT_F411_BLACKPILL with STM32F411CE", 47, _A + _B_OF_F411 + _C[13:],
        "PB3 PB5 PB8 PB9 PB1",
        reserved=dict(list(_USB.items()) + list(_CRYSTAL.items())),
        i2c={1: ("PB6", "PB7"), 2: ("PB10", "PB9"), 3: ("PA8", "PB8")},
        spi={1: _SPI_A, 2: _SPI_B, 3: _SPI_C}, oldest=(1, 25),
        leds={"LED_BLUE": "PC13"}, led_level=0,
    ),
    _nucleo(
        "nucleo-f411re", "NUCLEO-F411RE with STM32F411xE", 47, _A + _B_OF_F411 + _C,
        "PA5 PA7 PC7 PB6 PA9",
        {1: ("PB8", "PB9"), 2: ("PB10", "PB3"), 3: ("PA8", "PC9")},
        {1: _SPI_A, 2: _SPI_B, 3: _SPI_C}, has_usb=False,
    ),
    _nucleo(
        "nucleo-l476rg", "NUCLEO-L476RG with STM32L476RG", 512, _A + _B + _C,
        "PB13 PB15 PC7 PB6 PA9",
        {1: ("PB8", "PB9"), 2: ("PB10", "PB11"), 3: ("PC0", "PC1")},
        {1: _SPI_C, 2: _SPI_B}, has_usb=True,
    ),
)
# fmt: on

BOARD_NAMES = tuple(board.name for board in BOARDS)


def board_named(name: str) -> BoardFacts:
    for board in BOARDS:
        if board.name == name.lower().replace("_", "-"):
            return board
    raise InputError("there is no board %r; choose from %s" % (name, ", ".join(BOARD_NAMES)))
