"""Reads the saves at power-on, and puts defaults in place of what is missing or wrong."""

import json

from micropython import const

from firmware.game.rules import RULE_NAMES, RULE_SETS
from firmware.ui.saves import CHART_PLACES, Saves, is_result
from firmware.ui.settings import SETTINGS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from firmware.gui.ports import Store
    from firmware.ui.saves import StandIns


def load_saves(store: "Store") -> Saves:
    """Keys and values that this release does not know are kept as they are, and written back."""
    document = _document_in(store.load())
    settings, charts = document["settings"], document["charts"]
    stand_ins: StandIns = {}

    def use(section: str, key: str, value: "Any") -> None:
        stored = document[section].get(key, value)
        if stored != value:
            stand_ins[section, key] = stored, list(value) if section == "charts" else value
        document[section][key] = value

    for name, (default, lowest, highest) in SETTINGS.items():
        value = settings.get(name)
        if value is True or value is False:
            value = settings[name] = int(value)
        use(
            "settings",
            name,
            value if type(value) is int and lowest <= value <= highest else default,
        )
    name = settings.get("rules")
    use("settings", "rules", name if name in RULE_NAMES else RULE_NAMES[0])
    for rules in RULE_SETS:
        stored = charts.get(rules.name)
        results = [result for result in stored if is_result(result)] if type(stored) is list else []
        results.sort(reverse=not rules.goal_lines)
        use("charts", rules.name, results[:CHART_PLACES])
    game = document["game"]
    if game.get("rules") in RULE_NAMES and not is_result(game.get("result")):
        game["result"] = 0
    return Saves(store, document, stand_ins)


def _document_in(payload: bytes) -> "dict[str, Any]":
    try:
        document = json.loads(payload)
    except (ValueError, RuntimeError):  # the latter if it is nested too deeply
        document = None
    if not isinstance(document, dict):
        document = {}
    for section in ("settings", "charts", "game"):
        if not isinstance(document.get(section), dict):
            document[section] = {}
    if not _can_be_written(document):
        for holder in (document["settings"], document["charts"], document["game"], document):
            for key in [key for key in holder if not _can_be_written({key: holder[key]})]:
                del holder[key]
    return document


def _can_be_written(value: "Any") -> bool:
    """Not 1e999, say: MicroPython writes that as inf, and could then read none of the saves."""
    try:
        return bool(json.loads(json.dumps([[[[value]]]])))  # with stack to spare, for later
    except (ValueError, RuntimeError):
        return False
