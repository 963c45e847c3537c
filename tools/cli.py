"""The `tetris` command. Exit status: 0 done, 1 failed, 2 bad usage or input."""

import argparse
import os
import sys
import tomllib
from collections.abc import Sequence
from importlib import metadata

from host_sim.errors import ToolError
from host_sim.front_ends.options import check_program
from host_sim.loading.cpython_loader import root_folder
from host_sim.loading.staging import with_launcher
from host_sim.piece_check import check_pieces
from tools.building.assets import stale_art_warning
from tools.commands import (
    building,
    inspecting,
    measuring,
    publishing,
    simulating,
    starting,
    watching,
)

Options = argparse.Namespace


def _version() -> str:
    """A checkout is asked first, since it may have changed since it was installed."""
    settings = root_folder() / "pyproject.toml"
    if settings.exists():
        return str(tomllib.loads(settings.read_text("utf-8-sig"))["project"]["version"])
    return metadata.version("ak-tetris")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tetris", description="Tetris for MicroPython boards.", epilog=__doc__
    )
    parser.add_argument("--version", action="version", version=f"tetris {_version()}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for group in (simulating, starting, publishing, building, inspecting, watching, measuring):
        group.add_commands(commands)
    return parser


def _join_programs(options: Options) -> None:
    options.first = options.main
    if options.add:
        for program in filter(None, (options.first, *options.add)):
            check_program(program)
        options.main = with_launcher(options.first, options.add)


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        options = _parser().parse_args(arguments)
        if options.uses_art and (warning := stale_art_warning(root_folder())):
            print(f"tetris: {warning}", file=sys.stderr)
        if options.uses_art:
            check_pieces()
        if hasattr(options, "add"):
            _join_programs(options)
        options.command(options)
    except ToolError as error:
        print(f"tetris: {error}", file=sys.stderr)
        return error.exit_status
    except BrokenPipeError:  # whoever was reading, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(
            f"tetris: {error.filename or 'input or output'}: {error.strerror or error}",
            file=sys.stderr,
        )
        return 1
    except KeyboardInterrupt:
        print("tetris: interrupted", file=sys.stderr)
        return 1
    return 0
