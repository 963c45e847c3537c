"""What several commands share."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from host_sim.errors import InputError
from host_sim.hardware.boards import BOARD_NAMES
from host_sim.hardware.config import READY_CONFIGS
from host_sim.scripting.script import whole_number

Options = argparse.Namespace
Parser = argparse.ArgumentParser
Commands: TypeAlias = "argparse._SubParsersAction[Parser]"


def add_command(
    commands: Commands,
    name: str,
    does: str,
    action: Callable[[Options], None],
    uses_art: bool = True,
) -> Parser:
    command = commands.add_parser(name, help=does, description=does[0].upper() + does[1:] + ".")
    command.set_defaults(command=action, uses_art=uses_art)
    return command


def number(lowest: int, highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        try:
            if whole_number(text, highest) >= lowest:
                return int(text)
        except InputError:
            pass
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a whole number from {lowest} to {highest}"
        )

    return parse


def add_wiring(command: Parser) -> None:
    command.add_argument("--board", metavar="NAME", help=", ".join(BOARD_NAMES))
    command.add_argument(
        "--config",
        metavar="FILE",
        help=f"your own pins and parts, in TOML; or {', '.join(READY_CONFIGS)}",
    )


def add_program(command: Parser) -> None:
    """With --add, the command gets the launcher as `main`, and the first program as `first`."""
    command.add_argument(
        "--main", type=Path, metavar="FILE", help="your own program, in place of Tetris"
    )
    command.add_argument(
        "--add",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="one more program, behind a launcher; give it once for each",
    )


def add_port(command: "argparse._ActionsContainer") -> None:
    command.add_argument("--port", help="the board's serial port, if it is not found by itself")


def add_filters(command: Parser) -> None:
    command.add_argument("--trace", action="store_true", help="print each signal to standard error")
    for option, does in (("--only", "trace only"), ("--skip", "do not trace")):
        command.add_argument(
            option,
            action="append",
            default=[],
            metavar="NAMES",
            help=f"{does} these tasks or signals, as in 'block,*_TICK'",
        )
