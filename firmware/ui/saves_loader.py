"""Reads the saves at power-on, and puts defaults in place of what is missing or wrong."""

import json

from micropython import const

from firmware.game.rules import RULE_NAMES
from firmware.ui.saves import CHART_PLACES, Saves
from firmware.ui.settings import SETTINGS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.ui.ports import Store


def load_saves(store: "Store") -> Saves:
    """Keys that this release does not know are kept as they are, and written back."""
    try:
        document = json.loads(store.load())
    except ValueError:
        document = None
    if not isinstance(document, dict):
        document = {}
    for section in ("settings", "charts", "game"):
        if not isinstance(document.get(section), dict):
            document[section] = {}
    settings, charts = document["settings"], document["charts"]
    for name, (default, lowest, highest) in SETTINGS.items():
        value = settings.get(name)
        if not (isinstance(value, int) and lowest <= value <= highest):
            settings[name] = default
    if settings.get("rules") not in RULE_NAMES:
        settings["rules"] = RULE_NAMES[0]
    for name in RULE_NAMES:
        results = charts.get(name)
        if not isinstance(results, list):
            results = []
        charts[name] = [x for x in results if isinstance(x, int) and x > 0][:CHART_PLACES]
    return Saves(store, document)
