"""`tetris bench`."""

from pathlib import Path

from tools.bench.report import SECTIONS, bench
from tools.commands.arguments import Commands, Options, add_command, number


def _bench(options: Options) -> None:
    bench(options.image, options.only, options.soak_hours)


def add_commands(commands: Commands) -> None:
    benching = add_command(commands, "bench", "measure speed, bus traffic and memory", _bench)
    benching.add_argument(
        "--image",
        type=Path,
        metavar="FILE.uf2",
        help="MicroPython for the Pico, to run in the emulator",
    )
    benching.add_argument(
        "--only", action="append", choices=SECTIONS, help="run just this part; may be repeated"
    )
    benching.add_argument(
        "--soak-hours", type=number(2, 240), default=24, metavar="N", help="of virtual time"
    )
