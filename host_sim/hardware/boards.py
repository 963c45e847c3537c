"""The boards. The stand-ins refuse by these tables, and `--config` is checked against them."""

from firmware.boards.names import PROFILES
from host_sim.errors import InputError
from host_sim.hardware.board_facts import STM32_TIMERS as STM32_TIMERS
from host_sim.hardware.board_facts import BoardFacts as BoardFacts


def _pairs(text: str) -> "dict[str, str]":
    return {pair.split("=")[0]: pair.split("=")[1] for pair in text.split()}


def _port_pins(letter: str, numbers: "list[int] | range") -> "list[str]":
    return ["P%s%d" % (letter, number) for number in numbers]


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


def _gpios(numbers: "list[int] | range", prefix: str = "GPIO") -> "list[str]":
    return [prefix + str(number) for number in numbers]


def _used_by(user: str, pins: "list[str]") -> "dict[str, str]":
    return {pin: user for pin in pins}


_GP = _gpios(range(48), "GP")
_INSIDE_A_PICO = _used_by("the board itself", _gpios([23, 24, 25, 29], "GP"))


def _rp2(name: str, machine: str, room_kib: int, heap_kib: int, led: str = "") -> BoardFacts:
    """They all have the Pico's wiring. Only of a board with a known LED do we know the inside."""
    any_rp2350 = not led and "RP2350" in machine  # it may be an RP2350B
    return BoardFacts(
        name, machine, room_kib, _GP if any_rp2350 else _GP[:30], "GP18 GP19 GP20 GP17 GP21",
        reserved=_INSIDE_A_PICO if led else {}, leds={"LED": led} if led else {},
        heap_kib=heap_kib, profile="rp2350" if "RP2350" in machine else "pico",
        adc_pins=_GP[26:30] + _GP[40:] * any_rp2350,
    )  # fmt: skip


def _esp32(
    name: str,
    machine: str,
    heap_kib: int,
    pins: "list[int]",
    usual_spi: "list[int]",
    reserved: "dict[str, list[int]]",
    adc_pins: "list[int]",
    inputs_only: "list[int]",
) -> BoardFacts:
    return BoardFacts(
        name, machine, 2048, _gpios(pins), " ".join(_gpios(usual_spi)),
        reserved={pin: user for user in reserved for pin in _gpios(reserved[user])},
        heap_kib=heap_kib, adc_pins=_gpios(adc_pins), inputs_only=_gpios(inputs_only),
    )  # fmt: skip


def _span(first: int, last: int) -> "list[int]":
    return list(range(first, last + 1))


# fmt: off
BOARDS = (
    _rp2("pico", "Raspberry Pi Pico with RP2040", 1408, 232, "GP25"),
    _rp2("pico-w", "Raspberry Pi Pico W with RP2040", 848, 180, "WL_GPIO0"),
    _rp2("pico2", "Raspberry Pi Pico2 with RP2350", 3072, 470, "GP25"),
    _rp2("pico2-w", "Raspberry Pi Pico 2 W with RP2350", 2560, 420, "WL_GPIO0"),
    _rp2("rp2040", "A board with RP2040", 1408, 180),
    _rp2("rp2350", "A board with RP2350", 1024, 420),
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
        "nucleo-l476rg", "NUCLEO-L476RG with STM32L476RG", 493, _A + _B + _C,
        "PB13 PB15 PC7 PB6 PA9",
        {1: ("PB8", "PB9"), 2: ("PB10", "PB11"), 3: ("PC0", "PC1")},
        {1: _SPI_C, 2: _SPI_B}, has_usb=True,
    ),
    _esp32(
        "esp32", "Generic ESP32 module with ESP32", 150,
        _span(0, 23) + _span(25, 27) + _span(32, 39), [18, 23, 19, 5, 4],
        {"the flash chip": _span(6, 11), "the serial console": [1, 3]},
        _span(32, 39) + [0, 2, 4, 12, 13, 14, 15, 25, 26, 27], _span(34, 39),
    ),
    _esp32(
        "esp32-c3", "ESP32C3 module with ESP32-C3", 150, _span(0, 13) + _span(18, 21),
        [6, 7, 1, 0, 2],
        {"the flash chip": _span(11, 13), "USB": [18, 19], "the serial console": [20, 21]},
        _span(0, 4), [],
    ),
    _esp32(
        "esp32-s3", "Generic ESP32S3 module with ESP32-S3", 200, _span(0, 21) + _span(26, 48),
        [12, 11, 13, 10, 14],
        {"the flash chip": _span(26, 32), "USB": [19, 20], "the serial console": [43, 44]},
        _span(1, 18), [],
    ),
)
# fmt: on

BOARD_NAMES = tuple(board.name for board in BOARDS)


def board_named(name: str) -> BoardFacts:
    for board in BOARDS:
        if board.name == name.lower().replace("_", "-"):
            return board
    raise InputError("there is no board %r; choose from %s" % (name, ", ".join(BOARD_NAMES)))


def board_called(machine: str) -> "BoardFacts | None":
    """The board that gives itself this name in `os.uname().machine`, if we know it."""
    for board in BOARDS:
        if machine in (board.machine, board.machine + "-RISCV"):
            return board
    if "RP2" in machine:
        return board_named("rp2350" if "RP235" in machine else "rp2040")
    modules = [module for part, module in PROFILES if part in machine + "\n"]
    return ([board for board in BOARDS if board.module in modules[:1]] + [None])[0]
