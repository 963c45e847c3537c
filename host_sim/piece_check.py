"""Checks the table of pieces, which a board takes on trust."""

from typing import Any

from host_sim.errors import InputError
from host_sim.simulator import load_firmware

_FIRST_LETTERS = "IOTSZJL"
_MOST_PIECES = 14  # the previews have four bits for a kind


def check_pieces(pieces: Any = None) -> None:
    """Without `pieces`, those of the firmware."""
    if pieces is None:
        pieces = load_firmware("firmware.game.pieces").PIECES
    letters = ""
    for piece in pieces:
        if reason := _fault_of(piece, letters):
            raise InputError(f"firmware/game/pieces.py, the piece {piece!r}: {reason}")
        letters += piece[0]
    if not letters.startswith(_FIRST_LETTERS):
        raise InputError(
            f"firmware/game/pieces.py: the first pieces must stay {' '.join(_FIRST_LETTERS)}, "
            "because saved games know them by their place"
        )


def _fault_of(piece: Any, earlier_letters: str) -> str:
    if [type(part) for part in piece] != [str] * 3 or any(len(row) != 4 for row in piece[1:]):
        return 'write a letter and two rows of four, as in ("V", ".#..", "##..")'
    letter, *rows = piece
    if len(letter) != 1 or letter not in "ABCDEFGHIJKLMNOPQRSTUVWYZ" or letter in earlier_letters:
        return "it needs a capital letter of its own. X stands for garbage"
    if set("".join(rows)) - set("#."):
        return "draw it with # and . only"
    cells = {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"}
    if not 1 <= len(cells) <= 4:
        return f"it has {len(cells)} cells, and a piece has 1 to 4"
    joints = sum(((x + 1, y) in cells) + ((x, y + 1) in cells) for x, y in cells)
    if joints < len(cells) - 1:
        return "its cells must touch, side to side"
    if len(earlier_letters) == _MOST_PIECES:
        return f"there can be {_MOST_PIECES} pieces at most"
    return ""
