"""What outlasts a power cut: the settings, the charts and a paused game."""

import json
from binascii import crc32

from micropython import const

from firmware.game.rules import RULE_NAMES, rules_named

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from firmware.ui.ports import Store

# Each setting's default, lowest and highest value. "rules" is a name, and is apart.
SETTINGS = {
    "silent": (0, 0, 1),
    "speed": (1, 1, 5),
    "width": (10, 5, 16),
    "height": (20, 8, 30),
    "ghost": (1, 0, 1),
    "music": (1, 0, 1),
    "turns": (0, 0, 3),
    "brightness": (4, 1, 5),
    "seen_controls": (0, 0, 1),
}
CHART_PLACES = const(3)


def _section(document: "dict[str, Any]", name: str) -> "dict[str, Any]":
    if not isinstance(document.get(name), dict):
        document[name] = {}
    section: dict[str, Any] = document[name]
    return section


class Saves:
    """Keys that this release does not know are kept as they are, and written back."""

    def __init__(self, store: "Store") -> None:
        self._store = store
        try:
            document = json.loads(store.load())
        except ValueError:
            document = None
        self._document: dict[str, Any] = document if isinstance(document, dict) else {}
        self.settings = _section(self._document, "settings")
        self.charts = _section(self._document, "charts")
        self._game = _section(self._document, "game")
        for name, (default, lowest, highest) in SETTINGS.items():
            value = self.settings.get(name)
            if not (isinstance(value, int) and lowest <= value <= highest):
                self.settings[name] = default
        if self.settings.get("rules") not in RULE_NAMES:
            self.settings["rules"] = RULE_NAMES[0]
        for name in RULE_NAMES:
            results = self.charts.get(name)
            if not isinstance(results, list):
                results = []
            self.charts[name] = [x for x in results if isinstance(x, int) and x > 0][:CHART_PLACES]
        self._written = crc32(json.dumps(self._document).encode())

    def best(self, rules_name: str) -> int:
        results: list[int] = self.charts[rules_name]
        return results[0] if results else 0

    def record(self, rules_name: str, result: int) -> int:
        """Enter a result, and return its rank, or 0. On a tie the older one ranks first."""
        results = self.charts[rules_name]
        sign = -1 if rules_named(rules_name).goal_lines else 1  # the shorter time is better
        place = len([other for other in results if sign * other >= sign * result])
        if result <= 0 or place >= CHART_PLACES:
            return 0
        results.insert(place, result)
        del results[CHART_PLACES:]
        return place + 1

    def paused_game(self) -> "dict[str, Any] | None":
        game = self._game
        if game.get("rules") in RULE_NAMES and isinstance(game.get("result"), int):
            return game
        return None

    def set_paused_game(self, snapshot: "dict[str, Any] | None") -> None:
        self._game = self._document["game"] = snapshot or {}

    def give_up_paused_game(self) -> None:
        """Drop the paused game, if there is one, but keep its score if it ranks."""
        game = self.paused_game()
        if game:
            self.record(game["rules"], game["result"])
            self.set_paused_game(None)

    def write(self) -> bool:
        """Write to flash if anything has changed. Return False if that failed."""
        payload = json.dumps(self._document).encode()
        if crc32(payload) != self._written:
            if not self._store.save(payload):
                return False
            self._written = crc32(payload)
        return True
