"""What outlasts a power cut: the settings, the charts and a paused game."""

import json
from binascii import crc32

from micropython import const

from firmware.game.rules import RULE_NAMES, rules_named
from firmware.gui.top_three import PLACES, enter_result
from firmware.parts import HAS_INITIALS
from firmware.ui.initials import Initials

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from firmware.gui.ports import Store

    # By section and key: a stored value that this release cannot use, and what it uses instead.
    StandIns = dict[tuple[str, str], tuple[Any, Any]]

CHART_PLACES = PLACES


def is_result(value: "Any") -> bool:
    return type(value) is int and 0 < value <= 999_999_999


class Saves:
    """`load_saves` in saves_loader.py makes one."""

    def __init__(
        self, store: "Store", document: "dict[str, Any]", stand_ins: "StandIns | None" = None
    ) -> None:
        self._store = store
        self._document = document
        self._stand_ins = stand_ins or {}
        self.settings: dict[str, Any] = document["settings"]
        self.charts: dict[str, list[int]] = document["charts"]
        self.initials = Initials(document) if HAS_INITIALS else None
        self._written = crc32(self.payload())
        self._may_tidy = hasattr(store, "tidy")

    def choose(self, setting: str, value: "int | str") -> None:
        self.settings[setting] = value
        self._stand_ins.pop(("settings", setting), None)

    def section(self, name: str, to_write: bool = False) -> "dict[str, Any]":
        """One that an optional part keeps. It is made only when there is something to write."""
        if to_write and type(self._document.get(name)) is not dict:
            self._document[name] = {}
        found = self._document.get(name)
        return found if type(found) is dict else {}

    def best(self, rules_name: str) -> int:
        results = self.charts[rules_name]
        return results[0] if results else 0

    def record(self, rules_name: str, result: int) -> int:
        """Enter a result, and return its rank, or 0. On a tie the older one ranks first."""
        owners = self.initials.of_chart(rules_name) if self.initials else []
        is_a_time = rules_named(rules_name).goal_lines > 0
        rank = enter_result(self.charts[rules_name], result, is_a_time)
        if rank and self.initials:
            owners.insert(rank - 1, self.initials.last_used())
            self.initials.store(rules_name, owners)
        return rank

    def paused_game(self) -> "dict[str, Any] | None":
        game: dict[str, Any] = self._document["game"]
        return game if game.get("rules") in RULE_NAMES else None

    def set_paused_game(self, snapshot: "dict[str, Any] | None") -> None:
        self._document["game"] = snapshot or {}

    def give_up_paused_game(self) -> None:
        """Drop the paused game, if there is one, but keep its score if it ranks."""
        game = self._document["game"]
        name, result = game.get("rules"), game.get("result")
        if is_result(result) and isinstance(name, str):
            if name in RULE_NAMES:
                self.record(name, result)
            elif isinstance(self.charts.setdefault(name, []), list):
                self.charts[name].append(result)  # for the release that knows these rules to rank
        self.set_paused_game(None)

    def write(self, payload: bytes = b"") -> bool:
        """Write to flash if anything has changed. Return False if that failed."""
        payload = payload or self.payload()
        if crc32(payload) != self._written:
            if not self._store.save(payload):
                return False
            self._written = crc32(payload)
        return True

    def would_erase(self) -> bool:
        return self._store.would_erase(len(self.payload()))

    def tidy_flash(self) -> None:
        """Erase now if that is nearly due, so that no later write has to."""
        if self._may_tidy and self._store.needs_tidying():
            self._may_tidy = self._store.tidy(self.payload())  # one that fails would fail again

    def payload(self) -> bytes:
        """What a later release stored goes back as it was, until its stand-in is changed."""
        document = self._document
        for (section, key), (stored, stand_in) in self._stand_ins.items():
            if document[section][key] == stand_in:
                document = dict(document)
                document[section] = dict(document[section])
                document[section][key] = stored
        return json.dumps(document).encode()
