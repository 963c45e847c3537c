"""Draws a board's wiring as SVG, from its profile."""

from host_sim.hardware.boards import BOARDS, BoardFacts
from host_sim.simulator import default_wiring

PIN_X, PART_X, GROUND_X, PITCH = 170, 330, 510, 34
GROUND, INK = "#333", "#111"


def _text(x: int, y: int, text: str, anchor: str = "start", colour: str = INK) -> str:
    return f'<text x="{x}" y="{y + 5}" text-anchor="{anchor}" fill="{colour}">{text}</text>'


def _line(path: str, colour: str = GROUND) -> str:
    return f'<path d="{path}" stroke="{colour}" stroke-width="3" fill="none"/>'


def _dot(x: int, y: int) -> str:
    return f'<circle cx="{x}" cy="{y}" r="4.5" fill="{GROUND}"/>'


def _box(x: int, y: int, width: int, height: int, colour: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="8" fill="{colour}"/>'


def _part(role: str, y: int) -> list[str]:
    """A button or the buzzer, and its way to ground."""
    if role == "buzzer":
        body = [_box(PART_X, y - 13, 70, 26, INK), _text(PART_X + 8, y, "+", colour="#fff")]
    else:
        body = [_dot(PART_X, y), _line(f"M{PART_X} {y}l64 -14"), _dot(PART_X + 70, y)]
    wire = _line(f"M{PART_X + 70} {y}H{GROUND_X}")
    return [wire, *body, _dot(GROUND_X, y), _text(PART_X + 88, y - 13, role)]


def wiring_diagram(board: BoardFacts) -> str:
    wiring = default_wiring(board)
    wires = [
        ("3V3", "VCC", "#d22"),
        (board.label(wiring["scl"]), "SCL", "#d90"),
        (board.label(wiring["sda"]), "SDA", "#26c"),
        *((board.label(wiring[role]), role, "#2a5") for role in ("left", "right", "rotate")),
        (board.label(wiring["buzzer"]), "buzzer", "#93c"),
        ("GND", "", GROUND),
    ]
    shapes = [
        _box(0, 0, 540, 350, "#fff"),
        _box(14, 14, PIN_X - 14, 322, "#154"),
        _text(24, 32, board.name, colour="#fff"),
        _box(PART_X, 24, 150, 116, "#237"),
        _text(PART_X + 142, 40, "OLED", "end", "#fff"),
        _text(PART_X + 142, 88, "GND", "end", "#fff"),
    ]
    for index, (pin, role, colour) in enumerate(wires):
        y = 54 + PITCH * index + 24 * (index > 2)
        shapes.append(_text(PIN_X - 8, y, pin, "end", "#fff"))
        shapes.append(_line(f"M{PIN_X} {y}H{PART_X if role else GROUND_X}", colour))
        if index < 3:
            shapes.append(_text(PART_X + 8, y, role, colour="#fff"))
        elif role:
            shapes += _part(role, y)
    shapes.append(_line(f"M{PART_X + 150} 88H{GROUND_X}V{y}"))
    head = 'xmlns="http://www.w3.org/2000/svg" width="540" height="350" font-family="sans-serif"'
    return "\n".join([f"<svg {head}>", *shapes, "</svg>\n"])


def wiring_diagrams() -> dict[str, str]:
    """By file name. Of boards that are wired alike, the first stands for all."""
    first = {
        str(default_wiring(board) | dict.fromkeys(("uart", "tx", "rx"))): board  # not drawn
        for board in reversed(BOARDS)
    }
    return {f"wiring-{board.name}.svg": wiring_diagram(board) for board in first.values()}
