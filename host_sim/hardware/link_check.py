"""Checks the [link] of a config, and finds its UART."""

from typing import Any

from host_sim.errors import InputError
from host_sim.hardware.boards import BoardFacts
from host_sim.hardware.uart_facts import uart_on

LINK_PINS = ("tx", "rx")


def link_roles(config: dict[str, Any]) -> tuple[str, ...]:
    """Only a link that the config asks for can clash. The usual one gives way to any part."""
    named = [config[role] for role in LINK_PINS if role in config]
    if None in named:
        if set(named) != {None}:
            raise InputError('[link] needs both tx and rx; to have no link, make both "none"')
        config.update(uart=None, tx=None, rx=None)
    return LINK_PINS if named and None not in named else ()


def link_uart(pins: dict[str, str], board: BoardFacts) -> int:
    """`pins` are those of all the parts, by role."""
    tx, rx = pins["tx"], pins["rx"]
    if (uart := uart_on(board, tx, rx)) is not None:
        return uart

    def label(pin: str) -> str:
        return board.label(board.pin_id(pin))

    taken = [pin for role, pin in pins.items() if role not in LINK_PINS] + list(board.reserved)
    free = [pin for pin in board.pins if pin not in taken]
    pairs = [(a, b) for a in free for b in free if a != b and uart_on(board, a, b) is not None]
    pairs.sort(key=lambda pair: (pair[0] != tx, abs(free.index(pair[1]) - free.index(pair[0]) - 1)))
    if (rx, tx) in pairs:
        fix = "swap them"
    elif pairs:
        fix = f"use, for one, tx = {label(pairs[0][0])} with rx = {label(pairs[0][1])}"
    else:
        fix = "the other parts leave no such pair free"
    raise InputError(f"TX {label(tx)} and RX {label(rx)} are not the pins of a free UART; {fix}")
