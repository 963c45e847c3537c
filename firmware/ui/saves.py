"""What outlasts a power cut: the settings, the charts and a paused game."""

import json
from binascii import crc32

from micropython import const

from firmware.game.rules import RULE_NAMES, rules_named

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from firmware.ui.ports import Store

CHART_PLACES = const(3)


class Saves:
    """`load_saves` in saves_loader.py makes one."""

    def __init__(self, store: "Store", document: "dict[str, Any]") -> None:
        self._store = store
        self._document = document
        self.settings: dict[str, Any] = document["settings"]
        self.charts: dict[str, list[int]] = document["charts"]
        self._written = crc32(json.dumps(document).encode())

    def best(self, rules_name: str) -> int:
        results = self.charts[rules_name]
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
        game: dict[str, Any] = self._document["game"]
        if game.get("rules") in RULE_NAMES and isinstance(game.get("result"), int):
            return game
        return None

    def set_paused_game(self, snapshot: "dict[str, Any] | None") -> None:
        self._document["game"] = snapshot or {}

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
