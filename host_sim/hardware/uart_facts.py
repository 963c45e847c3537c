"""Which UARTs a board has, and the pins that each can use."""

from host_sim.hardware.board_facts import BoardFacts

# TX and RX, which MicroPython fixes for each STM32 board. The L476's UART 5 is on a pin we lack.
_STM32_UARTS = {
    "pyboard": {
        1: ("PB6", "PB7"), 2: ("PA2", "PA3"), 3: ("PB10", "PB11"), 4: ("PA0", "PA1"),
        6: ("PC6", "PC7"),
    },
    "blackpill": {1: ("PA9", "PA10"), 2: ("PA2", "PA3")},
    "nucleo-f411re": {2: ("PA2", "PA3"), 6: ("PC6", "PC7")},
    "nucleo-l476rg": {1: ("PA9", "PA10"), 2: ("PA2", "PA3"), 3: ("PC4", "PC5"), 4: ("PA0", "PA1")},
}  # fmt: skip
_STM32_CONSOLES = {"blackpill": 1, "nucleo-f411re": 2, "nucleo-l476rg": 2}


def usual_pins(board: BoardFacts) -> "dict[int, tuple[str, str]]":
    """For each UART, the TX and RX that it takes unless it is told others."""
    if board.port == "stm32":
        return _STM32_UARTS.get(board.name, {})
    if board.port == "rp2":
        return {0: ("GP0", "GP1"), 1: ("GP4", "GP5")}
    uarts = {0: ("GPIO1", "GPIO3"), 1: ("GPIO10", "GPIO9")}
    if board.name != "esp32-c3":
        uarts[2] = ("GPIO17", "GPIO16")
    return uarts


def console_uart(board: BoardFacts) -> "int | None":
    return 0 if board.port == "esp32" else _STM32_CONSOLES.get(board.name)


def can_serve(board: BoardFacts, uart: int, pin: str, receives: bool) -> bool:
    """Whether the pin can be that UART's RX, or else its TX."""
    if board.port == "stm32":
        return usual_pins(board)[uart][receives] == pin
    if board.port == "esp32":
        return receives or pin not in board.inputs_only
    number = int(pin[2:])
    place = number & (1 if "RP2350" in board.machine else 3)
    return place == receives and number + 4 >> 3 & 1 == uart


def uart_on(board: BoardFacts, tx: str, rx: str) -> "int | None":
    """The UART, other than the console's, that these two pins can be."""
    for uart in sorted(usual_pins(board)):
        fits = can_serve(board, uart, tx, False) and can_serve(board, uart, rx, True)
        if fits and uart != console_uart(board):
            return uart
    return None
