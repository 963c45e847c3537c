"""Parses a script, and checks all of it before anything runs. docs/simulator.md has the format."""

import difflib
import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from firmware.boards.names import BUTTON_NAMES
from host_sim.errors import InputError
from host_sim.scripting.replay_steps import parse_signals, parse_standing
from host_sim.simulator import load_firmware

SCRIPT_LIMIT_KIB = 4096
LONGEST_WAIT_MS = 24 * 3600 * 1000
LARGEST_SEED = 2**30 - 1
# A recording's first line begins with the one, and since format 2 the other is its second.
RECORDING_HEADER = "# Replay with: tetris run THIS_FILE"
RECORDING_FORMAT = "# Recording format 2"

Step = tuple[int, str, Any]  # the line's number, its word, and its checked argument


def suggestion(word: str, choices: Iterable[str]) -> str:
    close = difflib.get_close_matches(word, list(choices), n=1)
    return f"did you mean {close[0]}?" if close else f"choose from {', '.join(choices)}"


def _one_of(what: str, choices: Iterable[str]) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in choices:
            raise InputError(
                f"there is no {what} {text[:40]!r}; {suggestion(text.lower(), choices)}"
            )
        return text.lower()

    return parse


def whole_number(text: str, largest: int) -> int:
    if not re.fullmatch(r"[0-9]{1,12}", text) or int(text) > largest:
        raise InputError(f"{text[:40]!r} is not a whole number from 0 to {largest}")
    return int(text)


@cache
def _piece_letters() -> str:
    return str(load_firmware("firmware.game.pieces").LETTERS[1:-1])


def _pieces(text: str) -> str:
    letters = "".join(text.upper().split())
    known = _piece_letters()
    if not re.fullmatch(f"[{known}]{{1,200}}", letters):
        listed = f"{', '.join(known[:-1])} and {known[-1]}"
        raise InputError(f"pieces takes 1 to 200 of the letters {listed}")
    return letters


def _stack(text: str) -> str:
    rows = [row.strip() for row in text.upper().replace("X", "x").split("/")]
    known = ".x" + _piece_letters()
    for row in rows:
        if not re.fullmatch(f"[{known}]{{5,16}}", row):
            raise InputError(f"the row {row[:40]!r} is not 5 to 16 of: {' '.join(known)}")
        if len(row) != len(rows[0]):
            raise InputError(f"the row {row!r} is not as wide as the first one")
        if "." not in row:
            raise InputError(f"the row {row!r} is full; leave a . in it")
    return "/".join(rows)


def _picture_name(text: str) -> str:
    name = text.strip("\"'")
    if not name.lower().endswith(".png"):
        raise InputError(f"the name {name[:40]!r} must end in .png")
    if Path(name).is_dir() or any(parent.is_file() for parent in Path(name).parents):
        raise InputError(f"{name} cannot be written: a folder or a file is in the way")
    return name


def _save_file(text: str) -> str:
    unseal = load_firmware("firmware.drivers.save_store").unseal
    if not (re.fullmatch(r"(?:[0-9a-fA-F]{2})+", text) and unseal(bytes.fromhex(text))):
        raise InputError("this is not a whole save file, in hex, as --record writes it")
    return text


def _analog(text: str) -> tuple[int | str, int]:
    words = text.upper().split()
    if len(words) != 2:
        raise InputError("analog takes a pin and a reading, as in: analog 26 32768")
    number = re.fullmatch(r"(?:GP)?([0-9]{1,3})", words[0])
    return int(number[1]) if number else words[0], whole_number(words[1], 65535)


def _file(text: str) -> tuple[str, str]:
    found = re.fullmatch(r"([^\s/\\]+)(?:\s+((?:[0-9a-fA-F]{2})+))?", text)
    if not found:
        raise InputError("file takes a name and the contents in hex, as in: file best.txt 3432")
    return unquote(found[1]), found[2] or ""


def parse_script(text: str) -> list[Step]:
    rule_sets = {rules.name: rules for rules in load_firmware("firmware.game.rules").RULE_SETS}
    button = _one_of("button", BUTTON_NAMES)
    grammar: dict[str, tuple[str, Callable[[str], Any] | None]] = {
        "wait": ("500", lambda ms: whole_number(ms, LONGEST_WAIT_MS)),
        "press": ("left", button),
        "release": ("left", button),
        "tap": ("rotate", button),
        "pieces": ("TIO", _pieces),
        "stack": ("xxxx.xxxxx", _stack),
        "start": ("kit", _one_of("rule set", rule_sets)),
        "seed": ("7", lambda seed: whole_number(seed, LARGEST_SEED)),
        "saves": ("414b5356...", _save_file),
        "file": ("best.txt 3432", _file),
        "analog": ("26 32768", _analog),
        "shot": ("game.png", _picture_name),
        "board": ("2", lambda number: int(_one_of("board", ("1", "2"))(number))),
        "wire": ("off", _one_of("state of the wire", ("off", "on"))),
        "replay": ("kit", _one_of("game", [*rule_sets, "paused"])),
        "signal": ("block TT_GAME_BLOCK_ROTATE 0 from gestures", parse_signals),
        "expect": ("100 1 ..OO......", parse_standing),
        "gap": ("the cable was pulled", str),
        "reboot": ("", None),
        "state": ("", None),
    }
    known_word = _one_of("step", grammar)
    steps: list[Step] = []
    for number, line in enumerate(text.split("\n"), 1):
        words = line.partition("#")[0].strip().split(None, 1)
        if not words:
            continue
        try:
            word = known_word(words[0])
            if word == "file" and any(step[1] not in ("file", "seed", "board") for step in steps):
                raise InputError("file steps belong at the top, since they come before power-on")
            example, parse = grammar[word]
            if parse and len(words) == 1:
                raise InputError(f"something must follow {word}, as in: {word} {example}")
            if not parse and len(words) == 2:
                raise InputError(f"nothing may follow {word}")
            steps.append((number, word, parse(words[1]) if parse else None))
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
    _check_stacks(steps, rule_sets)
    if text.lstrip().startswith(RECORDING_HEADER) and RECORDING_FORMAT not in text:
        steps.insert(0, (1, "released_menus", None))
    return steps


def _check_stacks(steps: list[Step], rule_sets: dict[str, Any]) -> None:
    """The size of a custom field is a setting, so that is known only once the script runs."""
    board, stacks = 1, {}
    for number, word, argument in steps:
        if word == "board":
            board = argument
        elif word == "stack":
            stacks[board] = number, argument.split("/")
        elif word == "start" and board in stacks:
            stack_line, rows = stacks.pop(board)
            if not rule_sets[argument].sized_by_player and (len(rows[0]) != 10 or len(rows) > 20):
                raise InputError(
                    f"line {stack_line}: the stack is {len(rows[0])} by {len(rows)}, "
                    f"but the field of {argument} is 10 by 20"
                )
