"""Tetris teaches three buttons. For someone at a keyboard, this draws the keys in their place."""

from host_sim.simulator import Simulator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Each with the name of its key in `caps`.
_ROWS = (
    ("move", "MOVE"), ("turn", "TURN"), ("hard drop", "HARD DROP"), ("soft drop", "SOFT DROP"),
    ("hold", "HOLD PIECE"), ("pause/back", "PAUSE"),
)  # fmt: skip


class KeyCards:
    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator
        self.caps: dict[str, str] = {}  # by action, as in seats.py. None on a touch screen

    def attach(self) -> None:
        """Once for each boot."""
        load = self._simulator.loader.load
        card, game = load("firmware.ui.views.controls_card"), load("firmware.ui.screens.game")
        hint_class = load("firmware.ui.views.hold_hint").HoldHint
        self._font = load("firmware.gui.font").SMALL
        paint_controls, paint_hint = card.paint_controls, hint_class.paint

        def controls(painter: "Any", with_hold: bool, chord: int = 0) -> None:
            if self.caps:
                self._paint_controls(painter, with_hold)
            else:
                paint_controls(painter, with_hold, chord)

        def hint(own: "Any", x: int, y: int, held: int) -> None:
            paint_hint(own, x, y, held)
            if self.caps and not held:
                self._paint_hold_key(own._painter, x, y)

        card.paint_controls = game.paint_controls = controls
        hint_class.paint = hint

    def _paint_controls(self, painter: "Any", with_hold: bool) -> None:
        painter.title(b"CONTROLS")
        rows = [row for row in _ROWS if with_hold or row[0] != "hold"]
        pitch = (painter.height - 10) // len(rows)
        for index, (action, label) in enumerate(rows):
            y = (14 if painter.upright else 12 if with_hold else 13) + index * pitch
            self._paint_caps(painter, self.caps[action], 4 if painter.upright else 22, y)
            x, y = (4, y + 10) if painter.upright else (62, y + 1)
            painter.text(self._font, label, x, y)

    def _paint_hold_key(self, painter: "Any", x: int, y: int) -> None:
        """Over the picture of the rotate button and its half second."""
        width, height, y = (9, 18, y - 30) if painter.upright else (40, 7, y)
        painter.canvas.fill_rect(x, y, width, height, 0)
        self._paint_caps(painter, self.caps["hold"], x, y)

    def _paint_caps(self, painter: "Any", caps: str, x: int, y: int) -> None:
        for cap in caps.split():
            width = self._font.width(cap) + 6
            painter.slab(x, y, width, 7)
            painter.text(self._font, cap, x + 3, y + 1, 0)
            x += width + 2
