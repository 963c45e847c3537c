"""How pieces turn. In the pictures, capitals are the falling piece and x is the stack."""

import pytest

from host_sim.simulator import Simulator
from tests.support.handheld import rows

simulator = Simulator()
simulator.power_on()
Manager = simulator.loader.load("firmware.game.manager").Manager
rules_named = simulator.loader.load("firmware.game.rules").rules_named
LETTERS = ".IOTSZJLx"

# The published SRS tables: from and to, with x to the right and y upwards.
SRS = {
    (0, 1): ((0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)),
    (1, 0): ((0, 0), (1, 0), (1, -1), (0, 2), (1, 2)),
    (1, 2): ((0, 0), (1, 0), (1, -1), (0, 2), (1, 2)),
    (2, 1): ((0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)),
    (2, 3): ((0, 0), (1, 0), (1, 1), (0, -2), (1, -2)),
    (3, 2): ((0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)),
    (3, 0): ((0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)),
    (0, 3): ((0, 0), (1, 0), (1, 1), (0, -2), (1, -2)),
}
SRS_I = {
    (0, 1): ((0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)),
    (1, 0): ((0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)),
    (1, 2): ((0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)),
    (2, 1): ((0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)),
    (2, 3): ((0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)),
    (3, 2): ((0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)),
    (3, 0): ((0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)),
    (0, 3): ((0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)),
}


def new_block(rules):
    manager = Manager()
    manager.block.setup(rules_named(rules), 0)
    return manager.board, manager.block


def nudges_tried(rules, letter, position, direction):
    board, block = new_block(rules)
    block.place(LETTERS.index(letter), position, 10 * 32 + 4)
    tried = []
    board.fits = lambda shape, origin: tried.append((origin % 32 - 4, 10 - origin // 32))
    assert not block.turn(direction)
    assert (block.position, block.origin) == (position, 10 * 32 + 4)
    return tuple(tried)


def turned(rules, picture, position=0):
    board, block = new_block(rules)
    lines = rows(picture)
    top = board.floor - len(lines)
    cells = {y * 32 + x: c for y, line in enumerate(lines, top) for x, c in enumerate(line)}
    piece = sorted(place for place, letter in cells.items() if letter.isupper())
    letter = cells[piece[0]]
    for place in (place for place in cells if cells[place] == "x"):
        board.put(place, 8)
    kind = LETTERS.index(letter)
    block.place(kind, position, piece[0] - min(block.shapes[kind - 1][position][0]))
    assert sorted(block.origin + offset for offset in block.shape[0]) == piece
    block.turn(1)
    cells.update(dict.fromkeys(piece, "."))
    cells.update({block.origin + offset: letter for offset in block.shape[0]})
    return ["".join(cells[y * 32 + x] for x in range(10)) for y in range(top, board.floor)]


@pytest.mark.parametrize("letter", "TSZJLI")
def test_srs_tries_the_published_kicks(letter):
    for (start, end), kicks in (SRS_I if letter == "I" else SRS).items():
        assert nudges_tried("kit", letter, start, 1 if end == (start + 1) % 4 else -1) == kicks


def test_custom_tries_its_own_order_either_way():
    order = ((0, 0), (-1, 0), (1, 0), (0, 1), (-2, 0), (2, 0))
    assert nudges_tried("custom", "T", 0, 1) == nudges_tried("custom", "I", 2, -1) == order


@pytest.mark.parametrize("rules", ["brick", "pivot"])
def test_no_kicks(rules):
    assert nudges_tried(rules, "T", 0, 1) == ((0, 0),)


@pytest.mark.parametrize("rules", ["kit", "custom", "brick", "pivot"])
def test_o_stays(rules):
    picture = ".......... ....OO.... ....OO.... .........."
    assert turned(rules, picture) == rows(picture)


@pytest.mark.parametrize("letter", "ITSZJL")
def test_a_pivot_piece_turns_about_one_of_its_cells(letter):
    shapes = new_block("pivot")[1].shapes[LETTERS.index(letter) - 1]
    assert set.intersection(*(set(shape[0]) for shape in shapes))


def test_a_t_kicks_off_the_wall():
    assert turned("kit", """
        T.........
        TT........
        T.........
    """, position=1) == rows("""
        ..........
        TTT.......
        .T........
    """)  # fmt: skip


def test_an_i_kicks_off_the_floor():
    assert turned("kit", """
        ..........
        ..........
        ..........
        ...IIII...
    """) == rows("""
        ......I...
        ......I...
        ......I...
        ......I...
    """)  # fmt: skip


@pytest.mark.parametrize("rules", ["kit", "custom", "brick", "pivot", "modern"])
def test_a_turn_that_fits_nowhere_changes_nothing(rules):
    picture = "xxxx.xxxxx " * 3 + "xxxxIxxxxx " * 4
    assert turned(rules, picture, position=1) == rows(picture)
