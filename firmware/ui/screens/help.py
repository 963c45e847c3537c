"""Help: the controls, then the points of the chosen rules. An optional part."""

from firmware.game.rules import Rules, rules_named
from firmware.game.state import ALL_CLEAR_POINTS, COMBO_POINTS, MINI_T_SPIN_POINTS, T_SPIN_POINTS
from firmware.gui.button_ids import LEFT
from firmware.gui.font import SMALL, printable
from firmware.ui.setting_page import SettingPage
from firmware.ui.views.controls_card import paint_controls


def _points_rows(rules: Rules) -> "list[tuple[bytes, bytes]]":
    labels = (b"1 LINE", b"2 LINES", b"3 LINES", b"4 LINES")
    rows = [(label, b"%d" % points) for label, points in zip(labels, rules.points)]
    if rules.rival:
        rows.append((b"SENDS", b"0 1 2 4"))
        rows.append((b"LEVEL", b"30 SEC"))
    elif rules.goal_lines:
        rows.append((b"GOAL", b"%d LINES" % rules.goal_lines))
    elif rules.limit_ms:
        rows.append((b"TIME", b"%d SEC" % (rules.limit_ms // 1000)))
    else:
        unit = b" PTS" if rules.level_by_score else b" LINES"
        rows.append((b"LEVEL", b"%d" % rules.level_step + unit))
        if rules.times_level:
            rows.append((b"POINTS", b"X LEVEL"))
    return rows


def _bonus_rows() -> "list[tuple[bytes, bytes]]":
    return [
        (b"T-SPIN", b"%d-%d" % (T_SPIN_POINTS[0], T_SPIN_POINTS[-1])),
        (b"MINI", b"%d-%d" % (MINI_T_SPIN_POINTS[0], MINI_T_SPIN_POINTS[-1])),
        (b"BACK-2-BACK", b"X1.5"),
        (b"COMBO", b"%d EACH" % COMBO_POINTS),
        (b"ALL CLEAR", b"%d+" % ALL_CLEAR_POINTS[1]),
        (b"DROP", b"1-2 A ROW"),
    ]


class HelpScreen(SettingPage):
    def enter(self) -> None:
        self._rules = rules_named(self.saves.settings["rules"])

    def press(self, button: int) -> None:
        self.chosen += -1 if button == LEFT else 1
        self.dirty = True
        if not 0 <= self.chosen < (3 if self._rules.guideline else 2):
            self.navigator.show("setting")

    def paint(self) -> None:
        painter = self.painter
        if self.chosen == 0:
            paint_controls(painter, self._rules.guideline, self.saves.settings["chord"])
            return
        name = self._rules.name if painter.upright else self._rules.name + " points"
        painter.title(printable(name) if self.chosen == 1 else b"BONUSES")
        margin, top, pitch = (0, 22, 17) if painter.upright else (14, 15, 8)
        rows = _points_rows(self._rules) if self.chosen == 1 else _bonus_rows()
        for index, (label, value) in enumerate(rows):
            y = top + index * pitch
            start = painter.text(SMALL, label, margin, y)
            end = painter.width - margin - SMALL.width(value)
            painter.text(SMALL, value, end, y)
            for x in range(start + 2, end - 2, 3):
                painter.canvas.pixel(x, y + 4, 1)


SCREEN = HelpScreen
