"""The pieces: their letters, their pictures and their kicks. shapes.py turns the pictures."""

from micropython import const

from firmware.game.rules import TURN_BOX, TURN_SRS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    # The cells as offsets from a piece's origin, then the offsets of the
    # top left and bottom right corners of the smallest box around them.
    Shape = tuple[tuple[int, ...], tuple[int, int]]

# fmt: off
# Each as it appears, in two rows of four. docs/extending.md shows how to add one.
PIECES = (
    ("I", "....",
          "####"),
    ("O", ".##.",
          ".##."),
    ("T", ".#..",
          "###."),
    ("S", ".##.",
          "##.."),
    ("Z", "##..",
          ".##."),
    ("J", "#...",
          "###."),
    ("L", "..#.",
          "###."),
)
# fmt: on
KINDS = len(PIECES)

# A kind is its place in this string. 0 is an empty cell; x is a cell of no piece.
LETTERS = "." + "".join([piece[0] for piece in PIECES]) + "x"
KIND_I = const(1)
KIND_O = const(2)
KIND_T = const(3)

_LEFT = const(-1)
_RIGHT = const(1)
_UP = const(-32)  # one STRIDE
_DOWN = const(32)

# fmt: off
# SRS kicks, tried in order, for the clockwise turn that leaves each of the four positions.
# Turning back tries the same ones in the opposite direction.
_SRS_KICKS = (
    (0, _LEFT,  _LEFT + _UP,    2 * _DOWN, _LEFT + 2 * _DOWN),
    (0, _RIGHT, _RIGHT + _DOWN, 2 * _UP,   _RIGHT + 2 * _UP),
    (0, _RIGHT, _RIGHT + _UP,   2 * _DOWN, _RIGHT + 2 * _DOWN),
    (0, _LEFT,  _LEFT + _DOWN,  2 * _UP,   _LEFT + 2 * _UP),
)
_SRS_KICKS_I = (
    (0, 2 * _LEFT,  _RIGHT,     2 * _LEFT + _DOWN,  _RIGHT + 2 * _UP),
    (0, _LEFT,      2 * _RIGHT, _LEFT + 2 * _UP,    2 * _RIGHT + _DOWN),
    (0, 2 * _RIGHT, _LEFT,      2 * _RIGHT + _UP,   _LEFT + 2 * _DOWN),
    (0, _RIGHT,     2 * _LEFT,  _RIGHT + 2 * _DOWN, 2 * _LEFT + _UP),
)
_BOX_KICKS = (0, _LEFT, _RIGHT, _UP, 2 * _LEFT, 2 * _RIGHT)
_NO_KICKS = (0,)
# fmt: on


def kicks_of(kind: int, turning: int, position: int) -> "tuple[int, ...]":
    """The nudges to try for the clockwise turn that leaves `position`."""
    if turning == TURN_SRS:
        return (_SRS_KICKS_I if kind == KIND_I else _SRS_KICKS)[position]
    return _BOX_KICKS if turning == TURN_BOX else _NO_KICKS
